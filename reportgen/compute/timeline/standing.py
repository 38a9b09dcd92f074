"""One period against its reference: the tests behind the gate's `usual` rule."""

from collections.abc import Collection
from functools import cached_property

import numpy as np

from reportgen.compute.compare.changes import DROP_ALPHA, RISE_ALPHA, guarded_tests, new_and_missed
from reportgen.compute.stats.intervals import SLACK
from reportgen.compute.stats.significance import holm
from reportgen.compute.stats.usual import usual_rates
from reportgen.compute.timeline.periods import Periods
from reportgen.tally import Flags, Floats, Ints

# Of the error rates that a single comparison is allowed. An alarm that may ring every night gets less.
ERROR_SHARE = 0.6


class Standing:
    """Each array has the columns of `Periods.names`, at the reference's class mix, then accuracy as measured."""

    def __init__(self, periods: Periods, t: int, reference: Ints, guarded: Collection[str]) -> None:
        self.periods, self.t, self.reference = periods, t, reference
        rows = np.append(reference, t)
        restated = periods.restated(rows, reference)
        values = np.column_stack([restated.value, periods.accuracy.value[rows]])
        sizes = np.column_stack([restated.n, periods.accuracy.n[rows]])
        self.value = values[-1]
        self.usual = usual_rates(values[:-1], sizes[:-1], sizes[-1], periods.alike(reference, t))
        self.change = self.value - self.usual.centre

        present = (periods.mass[rows] > 0) | (periods.predicted[rows] > 0)
        self.in_reference, self.here = present[:-1].any(0), present[-1]
        self.shared = np.flatnonzero(self.in_reference & self.here)
        self.tests = np.concatenate([[0], 1 + self.shared, 1 + periods.k + self.shared])
        self.guarded = guarded_tests([periods.labels[c] for c in self.shared.tolist()], guarded)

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
        is_new = (periods.mass[t] > 0) & ~periods.mass[self.reference].any(0)
        _, firm = new_and_missed(
            is_new, periods.actual[t], periods.predicted[t], periods.recall.value[t], periods.recall.n[t]
        )
        return bool(firm.any() or len(self.drops(limit)))

    def behind_the_band(self) -> Ints:
        """The periods that the usual accuracy is the mean of: all, or those on the same kind of day."""
        is_all = np.isclose(self.usual.pooled[-1], self.periods.accuracy.n[self.reference].sum())
        return self.reference if is_all else self.reference[self.periods.alike(self.reference, self.t)]
