"""The `traffic` of a result: the last period's figures, and a few of them over time."""

import datetime as dt
from collections.abc import Sequence

import numpy as np

from reportgen.compute.stats.intervals import defined
from reportgen.compute.timeline.replay import READY
from reportgen.compute.timeline.watch import CONFIDENCE, FIRST_ANSWER, ITEMS, NO_ANSWER, Watch
from reportgen.config.dates import later
from reportgen.result.periods import Every, Reference
from reportgen.result.traffic import Figure, Reading, TrafficPeriod
from reportgen.result.values import Estimate
from reportgen.tally import Floats

ANSWERS_CHARTED = 4
WEIGHT = {ITEMS: 0, NO_ANSWER: 1, CONFIDENCE: 3}  # among unusual figures; the answers stand at 2


def figures(watch: Watch, first: int, positive: str | None) -> tuple[Figure, ...]:
    """The unusual ones, then the rest. Those that are charted go back to period `first`."""
    last, value, side = len(watch.periods) - 1, watch.values[-1], watch.sides[-1]
    now = watch.range(last, np.arange(len(watch.names)))
    change, current = np.abs(value - now[0]).round(9), FIRST_ANSWER + len(watch.periods[-1].labels)

    def rank(c: int) -> tuple[float, ...]:
        is_other = positive is None or watch.names[c][1] != positive
        if side[c]:
            return 0, WEIGHT.get(c, 2), is_other, -change[c], -side[c]
        return 1, min(c, FIRST_ANSWER), is_other, -value[c]

    # An answer that was last given long ago is no longer worth a row.
    listed = sorted(
        (c for c in np.flatnonzero(~np.isnan(value)).tolist() if c < current or now[0, c] > 0), key=rank
    )
    answers = [c for c in listed if c >= FIRST_ANSWER][
        : 1 if len(watch.names) == FIRST_ANSWER + 2 else ANSWERS_CHARTED
    ]
    charted = [c for c in listed if c < FIRST_ANSWER and (watch.values[first:, c] > 0).any()] + answers
    earlier: dict[int, list[Reading]] = {c: [] for c in charted}
    for t in range(first, last):
        usual = watch.range(t, np.array(charted))
        for c in charted:
            earlier[c].append(_reading(watch, t, c, usual))
    return tuple(
        Figure(*watch.names[c], _reading(watch, last, c, now), _since(watch, c), tuple(earlier.get(c, ())))
        for c in listed
    )


def periods(watch: Watch, first: int) -> tuple[TrafficPeriod, ...]:
    """From that one on, each with the kinds of figure that were unusual in it."""
    return tuple(
        TrafficPeriod(
            period.start, period.items, bool(watch.judged[t]),
            tuple(dict.fromkeys(watch.names[c][0] for c in np.flatnonzero(watch.sides[t]))), period.partial,
        )
        for t, period in enumerate(watch.periods[first:], first)
    )  # fmt: skip


def reference(watch: Watch, every: Every) -> Reference:
    """The periods that the last one is held to."""
    starts: Sequence[str] = [watch.periods[t].start for t in watch.references[-1]]
    today, missing = dt.date.fromisoformat(watch.periods[-1].start), max(READY - len(starts), 1)
    ready_on = None if watch.judged[-1] else later(today, missing, every).isoformat()
    first, last = (starts[0], starts[-1]) if starts else (None, None)
    return Reference(len(starts), first, last, ready_on, None)


def _reading(watch: Watch, t: int, c: int, usual: Floats) -> Reading:
    band = None if np.isnan(usual[0, c]) else Estimate(*usual[:, c].tolist())
    return Reading(defined(watch.values[t, c]), band, bool(watch.sides[t, c]))


def _since(watch: Watch, c: int) -> str | None:
    if not (side := watch.sides[-1, c]):
        return None
    return watch.periods[np.flatnonzero(watch.sides[:, c] != side)[-1] + 1].start
