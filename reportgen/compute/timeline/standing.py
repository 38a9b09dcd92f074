"""One period against its reference: the tests behind the gate's `usual` rule."""

from collections.abc import Collection
from functools import cached_property

import numpy as np

from reportgen.compute.compare.changes import DROP_ALPHA, RISE_ALPHA, guarded_tests, new_and_missed
from reportgen.compute.stats.intervals import SLACK
from reportgen.compute.stats.significance import holm
from reportgen.compute.stats.usual import UsualRates, usual_rates
from reportgen.compute.timeline.periods import Figures, Periods, UsualMix
from reportgen.tally import Flags, Floats, Ints

# Of the error rates that a single comparison is allowed. An alarm that may ring every night gets less.
ERROR_SHARE = 0.5


class Yardstick:
    """What some good periods say is usual. Its columns are `Periods.names`, then accuracy as measured."""

    def __init__(self, periods: Periods, rows: Ints, guarded: Collection[str]) -> None:
        self.periods, self.rows, self.mix = periods, rows, UsualMix(periods, rows)
        self.occurs: Flags = periods.mass[rows].sum(0) > 0
        self.present = self.occurs | periods.predicted[rows].any(0)
        self.guarded = guarded_tests(periods.labels, guarded)
        self._figures = self.figures(rows)
        self._ranges: dict[bool, UsualRates] = {}

    def figures(self, rows: Ints) -> Figures:
        restated, measured = self.mix.restated(rows), self.periods.accuracy
        return Figures(
            np.column_stack([restated.value, measured.value[rows]]),
            np.column_stack([restated.n, measured.n[rows]]),
        )

    def usual(self, t: int, size: Floats) -> UsualRates:
        """For that period's kind of day, and size."""
        periods, (values, sizes) = self.periods, vars(self._figures).values()
        if (kind := periods.weekend is not None and bool(periods.weekend[t])) not in self._ranges:
            self._ranges[kind] = usual_rates(values, sizes, size, periods.alike(self.rows, t))
        return self._ranges[kind].sized(size)


class Standing:
    """One period's figures, in the columns of a `Yardstick`, and their tests."""

    def __init__(self, yardstick: Yardstick, t: int) -> None:
        self.yardstick, self.t, self.reference = yardstick, t, yardstick.rows
        self.periods = periods = yardstick.periods
        figures = yardstick.figures(np.array([t]))
        self.value, self.usual = figures.value[0], yardstick.usual(t, figures.n[0])
        self.change = self.value - self.usual.centre
        self.here = (periods.mass[t] > 0) | (periods.predicted[t] > 0)
        self.shared = np.flatnonzero(yardstick.present & self.here)
        self.tests = np.concatenate([[0], 1 + self.shared, 1 + periods.k + self.shared])
        self.guarded = yardstick.guarded[self.tests]

    @cached_property
    def p_drop(self) -> Floats:
        """Only a test that would be significant is worth confirming by the counts."""
        p = self.usual.p_fall(self.value)
        among = np.zeros(len(p), bool)
        among[self.tests] = self._significant(p, DROP_ALPHA) | self._significant(1 - p, RISE_ALPHA)
        among[-2] = min(p[-2], 1 - p[-2]) < DROP_ALPHA  # coverage, which is tested apart
        return self.usual.p_confirmed(self.value, p, among) if among.any() else p

    def _significant(self, p: Floats, alpha: float) -> Flags:
        return holm(p[self.tests], ERROR_SHARE * alpha, self.guarded)

    def drops(self, limit: float) -> Ints:
        """The columns that fell by more than the limit, and significantly."""
        large = -self.change[self.tests] > limit + SLACK
        return self.tests[self._significant(self.p_drop, DROP_ALPHA) & large]

    def rises(self, limit: float) -> Ints:
        """The columns that rose by more than the limit, and significantly."""
        large = self.change[self.tests] > limit + SLACK
        return self.tests[self._significant(1 - self.p_drop, RISE_ALPHA) & large]

    def fails(self, limit: float) -> bool:
        """Whether `max_drop` at this limit fails."""
        periods, t = self.periods, self.t
        is_new = (periods.mass[t] > 0) & ~self.yardstick.occurs
        _, firm = new_and_missed(
            is_new, periods.actual[t], periods.predicted[t], periods.recall.value[t], periods.recall.n[t]
        )
        is_suspect = np.any(-self.change > np.maximum(limit, np.sqrt(self.usual.variance)))  # saves time only
        return bool(firm.any() or (is_suspect and len(self.drops(limit))))
