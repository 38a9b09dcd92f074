"""Each period judged in turn against the good ones before it. No recorded decision is relied on."""

from bisect import bisect_left
from dataclasses import dataclass, field

import numpy as np

from reportgen.compute.stats.intervals import SLACK, Rates, ratio
from reportgen.compute.stats.usual import UsualRates, usual_rates
from reportgen.compute.timeline.periods import Periods
from reportgen.compute.timeline.standing import Standing, Yardstick
from reportgen.result.values import Status
from reportgen.tally import Flags, Floats, Ints

READY = 7  # good periods
GAP = 7  # the latest periods stay out of the reference, or a slow slide would take it along
FEWEST, MOST = 14, 28
LEAST_CHANGE = 0.01
BAND_ALPHA = 0.003  # at each end
PENDING_SHARE, PENDING_ALPHA = 0.9, 0.01


@dataclass(frozen=True)
class Rule:
    """What makes a period good."""

    max_drop: float | None = None  # None if no gate holds the periods to the usual range
    guarded: frozenset[str] = frozenset()  # the labels whose tests have half of the error rate
    floors: dict[tuple[str, str | None], float] = field(default_factory=dict)  # by metric and label
    since: str | None = None

    @property
    def limit(self) -> float:
        return LEAST_CHANGE if self.max_drop is None else self.max_drop


class Replay:
    """The decisions, a row for each period, and the last period's `reference` and `standing`."""

    def __init__(self, periods: Periods, rule: Rule) -> None:
        self.periods, self.rule = periods, rule
        self._since = bisect_left(periods.starts, rule.since or "")
        self.pending, self.usual_share = _labels_pending(periods, self._since)
        self.decisions: list[Status] = []
        self.level_began = 0
        self.standing: Standing | None = None  # None while there is no good period at all
        self._bands = np.full((7, len(periods)), np.nan)
        self.usable = _usable(periods, rule) & ~self.pending
        self._run()
        usual = UsualRates(*self._bands)
        self.band = Rates(usual.centre, *usual.limits(BAND_ALPHA), usual.pooled)
        accuracy = periods.accuracy.value
        self.unusual = ((accuracy < self.band.low) | (accuracy > self.band.high)) & ~self.pending

    @property
    def ready(self) -> bool:
        """Whether the last period has enough good ones before it."""
        return len(self.reference) >= READY

    def _run(self) -> None:
        good: list[int] = []
        failing: list[int] = []
        for t, period in enumerate(self.periods.each):
            if t == self._since:
                good, failing, self.level_began = [], [], t
            self.decisions.append(decision := self._judged(t, good))
            if t == len(self.periods) - 1:
                break
            if period.accepted:
                good, failing, self.level_began = [t] * (not self.pending[t]), [], t
            elif self.usable[t] and decision != "fail":
                good, failing = [*good[-MOST - 2 * GAP :], t], []
            elif self.usable[t]:
                failing.append(t)
            if self.rule.max_drop is None and len(failing) == READY:  # there is no failed gate to accept
                good, failing = failing, []

    def _judged(self, t: int, good: list[int]) -> Status:
        self.reference = reference_for(good, t)
        if not (self.ready or (good and t == len(self.periods) - 1)):
            self.standing = None
            return "unsure"
        if self.standing and np.array_equal(self.standing.reference, self.reference):
            self.standing = Standing(self.standing.yardstick, t)
        else:
            self.standing = Standing(Yardstick(self.periods, self.reference, self.rule.guarded), t)
        if self.ready:
            self._bands[:, t] = [figures[-1] for figures in vars(self.standing.usual).values()]
        if not self.ready or self.pending[t]:
            return "unsure"
        return "fail" if self.standing.fails(self.rule.limit) else "pass"


def reference_for(good: list[int], t: int) -> Ints:
    """The latest good periods before the gap; while those are few, the earliest within it too.

    It moves on a whole gap at a time, which saves most of the work.
    """
    return np.array(good[: max(bisect_left(good, t - t % GAP - GAP), FEWEST)][-MOST:], np.int64)


def _usable(periods: Periods, rule: Rule) -> Flags:
    """The periods that have figures, and meet each floor that can be told from them."""
    overall = {
        "accuracy": periods.accuracy.value, "items": periods.items, "labelled_share": periods.labelled_share,
    }  # fmt: skip
    by_class = {
        "precision": periods.precision.value,
        "recall": periods.recall.value,
        "support": periods.actual,
    }
    usable = periods.accuracy.n > 0
    for (metric, label), floor in rule.floors.items():
        if label is None and metric in overall:
            usable &= ~(overall[metric] < floor - SLACK)
        elif label is not None and metric in by_class:
            usable &= ~(by_class[metric][:, periods.labels.index(label)] < floor - SLACK)
    return usable


def _labels_pending(periods: Periods, since: int) -> tuple[Flags, Floats]:
    """The periods whose labelled share is clearly under the usual, and that usual share.

    The usual share is a median over pending periods too, so a share that stays low becomes the usual one.
    """
    share, pending = periods.labelled_share, np.zeros(len(periods), bool)
    usual, seen = np.full(len(periods), np.nan), np.fmax(periods.seen, 1)
    for t in np.flatnonzero(~periods.spot_check & (share < PENDING_SHARE)).tolist():
        earlier = np.arange(max(t - MOST, since if t >= since else 0), t)
        earlier = earlier[~periods.spot_check[earlier]]
        if (alike := periods.alike(earlier, t)) is not None and alike.sum() >= 4:
            earlier = earlier[alike]
        pending[t] = share[t] == 0
        if len(settled := earlier[~pending[earlier]]):
            usual[t] = np.fmin(np.median(share[earlier]), _share_for_its_answers(periods, t, settled))
            expected = usual_rates(share[settled, None], seen[settled, None], seen[[t]])
            pending[t] |= share[t] < PENDING_SHARE * usual[t] and expected.p_fall(share[t])[0] < PENDING_ALPHA
    return pending, usual


def _share_for_its_answers(periods: Periods, t: int, earlier: Ints) -> float:
    """Where some answers get more labels, a model that stops giving them must not pass for late labels."""
    if periods.each[t].checks is None:
        return np.nan
    items, labelled = np.sum([periods.labelled_by_answer(row) for row in earlier], axis=0)
    now = periods.labelled_by_answer(t)[0]
    return float(ratio(np.nansum(now * ratio(labelled, items)), now.sum()))
