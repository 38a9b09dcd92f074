"""A stratified sample that we drew ourselves, and so can say where to draw further."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.compute import allocation
from reportgen.compute.estimates import Estimates
from reportgen.compute.estimators.stratified import Sample, Stratified
from reportgen.compute.stats.intervals import ratio
from reportgen.compute.verdicts import FEW_ITEMS, ClassTargets, Judgement
from reportgen.result.basis import Audit, Stratum
from reportgen.tally import Flags, Floats

WARINESS = 5  # a further round judges at 99% what the report judges at 95%
LEAST_SLOPE = 0.05  # a recall seen as 0 or 1 still depends on every stratum
LEAST_ROUND = 20
MOST_GROWTH, MOST_CHECKS = 5, 3000  # no round is suggested that is larger than both


@dataclass
class SpotCheck(Stratified):
    blanks: Sequence[tuple[int, int]]  # each stratum's rows that are unfilled, and that say "cannot tell"

    def audit(self, estimates: Estimates, judgement: Judgement, labels: Sequence[str]) -> Audit:
        sizes, checked = self.whole.sizes, self.whole.checked
        further, _ = self._next_round(estimates, judgement)
        correct = [*estimates.matrix.quadrants.hits.seen, 0]
        strata = (
            Stratum(label, int(sizes[h]), int(checked[h]), int(correct[h]), *self.blanks[h], int(further[h]))
            for h, label in enumerate([*labels, None])
            if sizes[h]
        )
        return Audit(int(checked.sum()), tuple(strata))

    def to_settle(self, estimates: Estimates, judgement: Judgement) -> Floats:
        """The size of the suggested round, for each verdict that it would probably settle."""
        further, settles = self._next_round(estimates, judgement)
        return np.where(np.isinf(judgement.growth_to_settle(self.level)), np.inf, further.sum() * settles)

    def _next_round(self, estimates: Estimates, judgement: Judgement) -> tuple[Floats, Flags]:
        """Each stratum's further checks, and the verdicts that those would probably settle.

        It is the least round that settles all that a sensible one can; failing any, as many checks again.
        """
        sizes, checked = self.whole.sizes, self.whole.checked
        pull, needed = (
            further_pull(self.whole, judgement.targets, self.level),
            judgement.growth_to_settle(self.level),
        )
        # With a stratum unchecked there is no interval to go by, and no check adds to a class of a few items.
        hopeful = (
            ~judgement.firm & np.isfinite(needed) & (judgement.rates.actual >= FEW_ITEMS) & estimates.complete
        )
        classes = np.flatnonzero(hopeful).tolist()
        parts = {c: _variance_parts(self.whole, judgement, c) for c in classes}

        def tried(budget: int) -> tuple[Floats, Flags]:
            further, settles = allocation.spread(budget, pull, sizes, checked), np.zeros(len(needed), bool)
            now, then = (np.nan_to_num(ratio(1, n) - ratio(1, sizes)) for n in (checked, checked + further))
            for c in classes:
                settles[c] = all(part @ then * needed[c] <= part @ now for part in parts[c])
            return further, settles

        most = max(MOST_CHECKS, MOST_GROWTH * int(checked.sum()))
        if not (within_reach := tried(most)[1]).any():
            return tried(max(int(checked.sum()), LEAST_ROUND))[0], within_reach
        # Of two significant digits, as a number that is only "about" should be.
        budgets = sorted({n * 10**power for power in range(len(str(most)) - 1) for n in range(10, 100)})
        enough = bisect_left(budgets, True, key=lambda budget: bool(tried(budget)[1][within_reach].all()))
        return tried(budgets[min(enough, len(budgets) - 1)])


def _variance_parts(sample: Sample, judgement: Judgement, c: int) -> list[Floats]:
    """Each stratum's weight in the variance of each rate that keeps this class's verdict open."""
    is_own, p = np.arange(len(sample.sizes)) == c, (sample.hits(c) + 0.5) / (sample.checked + 1)
    recall, support, parts = judgement.rates.recall.value[c], judgement.rates.actual[c], []
    # With neither rate open, the doubt is whether the class beats chance, and that rests on both.
    if judgement.precision.open[c] or not judgement.recall.open[c]:
        parts.append(is_own * p * (1 - p))
    if support > 0 and (judgement.recall.open[c] or not judgement.precision.open[c]):
        slope = np.maximum(np.where(is_own, 1 - recall, recall), LEAST_SLOPE) / support
        parts.append((slope * sample.sizes) ** 2 * p * (1 - p))
    return parts


def further_pull(sample: Sample, targets: ClassTargets, level: float) -> Floats:
    """Each stratum's weight in the variances of the rates that keep a verdict open.

    Checks in proportion to the square roots of these make the sum of those variances least.
    A verdict that is only just firm counts as open. Otherwise the luckiest rounds would be the very
    ones never added to, and a rate that lies on its target would be covered only 91% of the time.
    """
    sizes, checked = sample.sizes, sample.checked
    judgement = Judgement(sample.estimates(1 - (1 - level) / WARINESS).classes, targets)
    pull = np.zeros(len(sizes))
    worth_checking = (judgement.reason != "never_occurs") | judgement.precision.open
    for c in np.flatnonzero(~judgement.firm & worth_checking).tolist():
        pull += sum(_variance_parts(sample, judgement, c))
    pull[(checked == 0) & (sizes > 0)] = max(pull.max(), 0.25)
    return np.asarray(pull * (checked < sizes))
