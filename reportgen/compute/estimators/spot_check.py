"""A stratified sample that we drew ourselves, and so can say where to draw further."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.compute import allocation
from reportgen.compute.estimates import Estimates
from reportgen.compute.estimators.stratified import Sample, Stratified
from reportgen.compute.stats.intervals import Rates, ratio
from reportgen.compute.verdicts import LEAST_LIFT, ClassTargets, Judgement
from reportgen.result.basis import Audit, Stratum
from reportgen.tally import Flags, Floats

WARINESS = 5  # a further round judges at 99% what the report judges at 95%
LEAST_SLOPE = 0.05  # a recall seen as 0 or 1 still depends on every stratum


@dataclass
class SpotCheck(Stratified):
    blanks: Sequence[tuple[int, int]]  # each stratum's rows that are unfilled, and that say "cannot tell"

    def audit(self, estimates: Estimates, judgement: Judgement, labels: Sequence[str]) -> Audit:
        sizes, checked = self.whole.sizes, self.whole.checked
        pull = further_pull(self.whole, judgement.targets, self.level)
        further = allocation.spread(max(int(checked.sum()), 20), pull, sizes, checked)
        correct = [*estimates.matrix.quadrants.hits.seen, 0]
        strata = (
            Stratum(label, int(sizes[h]), int(checked[h]), int(correct[h]), *self.blanks[h], int(further[h]))
            for h, label in enumerate([*labels, None])
            if sizes[h]
        )
        return Audit(int(checked.sum()), tuple(strata))

    def to_settle(self, estimates: Estimates, judgement: Judgement) -> Floats:
        """Roughly: an interval shrinks with the square root of the checks that it rests on."""

        def more(reach: Floats, gap: Floats, checks: Floats, most: Floats) -> Floats:
            return np.fmin(checks * (ratio(reach, np.abs(gap)) ** 2 - 1), most)

        def reach(rates: Rates, downwards: Flags) -> Floats:
            return np.where(downwards, rates.value - rates.low, rates.high - rates.value)

        sizes, checked = self.whole.sizes, self.whole.checked
        k, left = self.whole.cells.k, sizes - checked
        its_own, every = (checked[:k], left[:k]), (checked.sum(), left.sum())
        needed = np.zeros(k)
        for (rates, target, standing), base in zip(judgement.both(), (its_own, every), strict=True):
            gap = rates.value - target
            needed = np.fmax(needed, np.where(standing.open, more(reach(rates, gap >= 0), gap, *base), 0))
        # What else can keep a verdict open is whether the class is told apart better than by chance.
        recall, specificity = judgement.rates.recall, judgement.rates.specificity
        gap = recall.value - LEAST_LIFT * (1 - specificity.value)
        doubt = reach(recall, gap >= 0) + LEAST_LIFT * reach(specificity, gap >= 0)
        needed = np.fmax(needed, np.where(doubt > np.abs(gap), more(doubt, gap, *every), 0))
        # With a stratum unchecked there is no interval to go by.
        return needed * estimates.complete


def further_pull(sample: Sample, targets: ClassTargets, level: float) -> Floats:
    """Each stratum's weight in the variances of the rates that keep a verdict open.

    Checks in proportion to the square roots of these make the sum of those variances least.
    A verdict that is only just firm counts as open. Otherwise the luckiest rounds would be the very
    ones never added to, and a rate that lies on its target would be covered only 91% of the time.
    """
    sizes, checked = sample.sizes, sample.checked
    judgement = Judgement(sample.estimates(1 - (1 - level) / WARINESS).classes, targets)
    strata, pull = np.arange(len(sizes)), np.zeros(len(sizes))
    worth_checking = (judgement.reason != "never_occurs") | judgement.precision.open
    for c in np.flatnonzero(~judgement.firm & worth_checking).tolist():
        p = (sample.hits(c) + 0.5) / (checked + 1)
        recall, support = judgement.rates.recall.value[c], judgement.rates.actual[c]
        # With neither rate open, the doubt is whether the class beats chance, and that rests on both.
        if judgement.precision.open[c] or not judgement.recall.open[c]:
            pull[c] += p[c] * (1 - p[c])
        if support > 0 and (judgement.recall.open[c] or not judgement.precision.open[c]):
            slope = np.maximum(np.where(strata == c, 1 - recall, recall), LEAST_SLOPE) / support
            pull += (slope * sizes) ** 2 * p * (1 - p)
    pull[(checked == 0) & (sizes > 0)] = max(pull.max(), 0.25)
    return np.asarray(pull * (checked < sizes))
