"""Whether the values of a slice column are treated alike, on the figures that matter for a class."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from reportgen.compute.estimates import Estimates
from reportgen.compute.evaluation import Evaluation
from reportgen.compute.parts import Part
from reportgen.compute.settings import Settings
from reportgen.compute.stats.extreme_pair import Candidates, for_every_pair, gap_between, largest_allowed
from reportgen.compute.stats.intervals import Rates, proportion, ratio, wilson
from reportgen.compute.stats.significance import error_shares
from reportgen.config.gate import GAP_METRICS, GapMetric, Gate
from reportgen.result import Result
from reportgen.result.changes import Comparison
from reportgen.result.gaps import Gap, GapBefore
from reportgen.result.slices import Slice
from reportgen.result.values import Estimate

ALPHA = 0.04  # the chance of any false gap in one report
WIDEST_RANGE = 0.4  # a slice whose figure is less certain than this is too small to be judged
UNKNOWN = Rates(*np.full((4, 1), np.nan))[0]

Subject = tuple[str, str | None, GapMetric]  # a column, a class and a figure


@dataclass(frozen=True)
class _Contest:
    """One figure in those slices of a column that have it."""

    subject: Subject
    place: int | None  # the class's
    parts: Sequence[Part]
    rates: Rates
    slices: int  # all the column's


def gaps(
    model: Evaluation, settings: Settings, comparison: Comparison | None, stored: Result | None
) -> tuple[Gap, ...]:
    """For each slice column: in accuracy, and in four figures of `positive` and each class of the gate's."""
    if not settings.slices or not (contests := list(_contests(model, settings))):
        return ()
    labels = {text: model.labels[c] for text, c in model.counted.named.items()}
    limited = gap_limits(
        settings.gate or Gate(), settings.slices, labels, labels.get(settings.positive or "")
    )
    shares = error_shares(np.array([contest.subject in limited for contest in contests]))
    found = []
    for contest, share in zip(contests, shares, strict=True):
        gap, ends = _gap(contest, ALPHA * share, model.level)
        if comparison and _is_comparable(gap, comparison):
            was = _stored(gap, stored, model.level) if stored else _paired(contest, ends, model)
            gap = replace(gap, before=_before(was))
        found.append(gap)
    return tuple(found)


def gap_limits(
    gate: Gate, columns: Sequence[str], labels: Mapping[str, str], positive: str | None
) -> dict[Subject, float]:
    """What `max_gap` asks for. `labels` has the class for each text of the config; `positive` is a class."""
    limits: dict[Subject, float] = {}
    for entry in gate.max_gap:
        column, label = entry.column_among(columns), labels[entry.label] if entry.label else positive
        for metric, limit in entry.limits.items():
            subject = column or entry.column, None if metric == "accuracy" else label, metric
            limits[subject] = min(limit, limits.get(subject, 1))
    return limits


def _contests(model: Evaluation, settings: Settings) -> Iterator[_Contest]:
    gate = settings.gate
    named = [settings.positive, *([entry.label for entry in gate.max_gap] + [*gate.classes] if gate else ())]
    places = dict.fromkeys(model.counted.named[text] for text in named if text)
    figures: list[tuple[int | None, GapMetric]] = [(c, metric) for c in places for metric in GAP_METRICS[:-1]]
    for n, column in enumerate(settings.slices):
        parts = [part for part in model.parts if part.column == n]
        for c, metric in (*figures, (None, GAP_METRICS[-1])) if parts[1:] else ():
            rates = Rates.stacked([_in_part(part, c, metric, model.level) for part in parts])
            known = np.flatnonzero((rates.n > 0) & ~np.isnan(rates.value))
            if len(known) > 1:
                subject = str(column), None if c is None else model.labels[c], metric
                yield _Contest(subject, c, [parts[at] for at in known], rates[known], len(parts))


def _in_part(part: Part, place: int | None, metric: GapMetric, level: float) -> Rates:
    if place is None:
        return part.estimates.accuracy
    if place in part.present:
        return _rate(part.estimates, int(np.searchsorted(part.present, place)), metric, level)
    if metric in ("recall", "precision") or not part.estimates.complete:
        return UNKNOWN
    return _flagged(part.estimates, -1, level)  # no item here is the class, and none is called so


def _rate(estimates: Estimates, place: int | None, metric: GapMetric, level: float) -> Rates:
    if place is None:
        return estimates.accuracy
    if metric == "flagged":
        return _flagged(estimates, place, level) if estimates.complete else UNKNOWN
    if metric == "false_alarms":
        spared = estimates.classes.specificity[place]
        return Rates(1 - spared.value, 1 - spared.high, 1 - spared.low, spared.n)
    return (estimates.classes.recall if metric == "recall" else estimates.classes.precision)[place]


def _flagged(estimates: Estimates, place: int, level: float) -> Rates:
    matrix = estimates.matrix.by_class
    is_flagged = matrix.predicted == place
    share = proportion(matrix.weigh(is_flagged), matrix.quadrants.total, level)
    # Where some items are in no cell, the slopes cannot be centred, which errs wide.
    centre = 0 if matrix.total else np.nan_to_num(share.value)
    effect = matrix.groups.of_one(is_flagged * 1.0 - centre) if matrix.groups else 1
    return wilson(share.value, share.n / effect, level)


def _gap(contest: _Contest, alpha: float, level: float) -> tuple[Gap, list[Part]]:
    """With the two slices that it lies between."""
    rates, pairs = contest.rates, Candidates.among(contest.rates)
    pick = int(np.argmax(pairs.p <= alpha))
    low, high = int(pairs.lower[pick]), int(pairs.higher[pick])
    wide, ends = for_every_pair(rates, level), [contest.parts[low], contest.parts[high]]
    judged = rates.high - rates.low <= WIDEST_RANGE
    gap = Gap(
        *contest.subject,
        lowest=ends[0].value,
        highest=ends[1].value,
        gap=gap_between(wide[low], wide[high]),
        significant=bool(pairs.p[pick] <= alpha),
        lowest_rate=rates[low].estimate(),
        highest_rate=rates[high].estimate(),
        widest=float(np.ptp(rates.value)),
        at_most=largest_allowed(wide[judged]) if judged.sum() > 1 else None,
        too_small=contest.slices - int(judged.sum()),
    )
    if contest.place is not None and all(part.estimates.complete for part in ends):
        gap = replace(gap, shares=(_share(ends[0], contest.place), _share(ends[1], contest.place)))
    return gap, ends


def _share(part: Part, place: int) -> float:
    counts = part.estimates.matrix.quadrants
    return float(counts.actual.w[part.present == place].sum() / counts.total.w)


def _is_comparable(gap: Gap, comparison: Comparison) -> bool:
    """Whether the figure means for the baseline what it means for the model."""
    if not comparison.has_figures or comparison.periods:
        return False
    if gap.label is None:
        return not comparison.merged
    is_merged = any(gap.label in labels for labels in comparison.merged.values())
    return not is_merged and any(row.label == gap.label for row in comparison.classes)


def _before(rates: Sequence[Rates]) -> GapBefore | None:
    low, high = rates
    if np.isnan(low.value + high.value + low.low + high.low):
        return None
    return GapBefore(float(low.value), float(high.value), gap_between(low, high))


def _paired(contest: _Contest, ends: Sequence[Part], model: Evaluation) -> list[Rates]:
    def of(part: Part) -> Rates:
        cells = part.cells.paired()
        if not cells.mass.w[cells.actual < cells.k].any():
            return UNKNOWN
        return _rate(model.estimator.estimate_pair(cells)[1], contest.place, contest.subject[2], model.level)

    return list(map(of, ends))


def _stored(gap: Gap, stored: Result, level: float) -> list[Rates]:
    """From its gap in the same figure where that names the slice, or else from its slices."""
    rates: dict[str, Estimate] = {
        row.value: _in_stored(row, gap, stored.basis.exact, level)
        for row in stored.slices
        if row.column == gap.column and row.value in (gap.lowest, gap.highest)
    }
    for old in stored.gaps:
        if (old.column, old.label, old.metric) == (gap.column, gap.label, gap.metric):
            rates |= {old.lowest: old.lowest_rate, old.highest: old.highest_rate}
    return [Rates.of([rates.get(value, Estimate())], [0])[0] for value in (gap.lowest, gap.highest)]


def _in_stored(row: Slice, gap: Gap, is_counted: bool, level: float) -> Estimate:
    if gap.label is None:
        return row.accuracy
    if not (class_ := next((class_ for class_ in row.classes if class_.label == gap.label), None)):
        return Estimate()
    if gap.metric in ("recall", "precision"):
        return class_.recall if gap.metric == "recall" else class_.precision
    if not is_counted:
        return Estimate()
    wrong = round(class_.predicted * (1 - (class_.precision.value or 0)))
    hits, base = (
        (class_.predicted, row.items) if gap.metric == "flagged" else (wrong, row.items - class_.support)
    )
    return wilson(ratio(hits, base), base, level).estimate()
