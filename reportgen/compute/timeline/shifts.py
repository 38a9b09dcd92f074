"""The changes that lasted: in accuracy as measured, and in each class's recall and precision."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.compute.stats.intervals import SLACK
from reportgen.compute.stats.steps import Step, steps
from reportgen.compute.timeline.periods import Periods, UsualMix
from reportgen.compute.timeline.replay import LEAST_CHANGE, MOST
from reportgen.result.periods import LastingShift
from reportgen.tally import Floats, Ints

ALPHA = 0.004  # for accuracy, and as much again for all the classes together
SAME_TIME = 3  # periods


def lasting_shifts(periods: Periods, rows: Ints) -> list[LastingShift]:
    """Among those periods, in order of date, and within a date the largest fall first."""
    restated, names = UsualMix(periods, rows).restated(rows), periods.names()[:-1]
    values, sizes = restated.value.T.copy(), restated.n.T.copy()
    values[0], sizes[0] = periods.accuracy.value[rows], periods.accuracy.n[rows]
    found = [
        (t, LastingShift(periods.starts[t], *name, step.before, step.after, step.gradual))
        for name, value, n in zip(names, values, sizes, strict=False)
        for t, step in _steps(periods, rows, value, n, ALPHA / (2 * periods.k if name[1] is not None else 1))
    ]
    kept = [(t, shift) for t, shift in found if not _is_echo(t, shift, found)]
    shifts = [_with_mix(periods, rows, t, shift, kept) for t, shift in kept]
    return sorted(shifts, key=lambda shift: (shift.began, shift.after - shift.before))


def _steps(
    periods: Periods, rows: Ints, value: Floats, n: Floats, alpha: float
) -> Iterator[tuple[int, Step]]:
    rows, value, n = rows[n > 0], value[n > 0], n[n > 0]
    rate = (value @ n + 0.5) / (n.sum() + 1)
    weekend = None if periods.weekend is None else periods.weekend[rows]
    for step in steps(value, rate * (1 - rate) / n, weekend, alpha):
        if abs(step.after - step.before) >= LEAST_CHANGE - SLACK:
            yield int(rows[step.at]), step


def _is_echo(t: int, shift: LastingShift, found: list[tuple[int, LastingShift]]) -> bool:
    """What one class loses is called another, so a smaller move in precision at that time is no news."""
    change = shift.after - shift.before
    return shift.metric == "precision" and any(
        other.metric == "recall"
        and (abs(t - when) <= SAME_TIME or shift.gradual or other.gradual)
        and (other.after - other.before) / change >= 0.5
        for when, other in found
    )


def _with_mix(
    periods: Periods, rows: Ints, t: int, shift: LastingShift, found: list[tuple[int, LastingShift]]
) -> LastingShift:
    if shift.label is not None:
        return shift
    edges = [0, *(when for when, other in found if other.label is None), len(periods)]
    start, end = edges[edges.index(t, 1) - 1], edges[edges.index(t, 1) + 1]
    before, after = rows[(start <= rows) & (rows < t)], rows[(t <= rows) & (rows < end)]
    if shift.gradual:  # from where the slope starts to where it has got
        before, after = rows[rows <= t + 1][-MOST:], after[-3:]
    return replace(shift, by_mix=periods.by_mix(before, after))
