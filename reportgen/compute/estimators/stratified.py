"""The whole population's figures from a random sample of each of the model's answers."""

from dataclasses import dataclass, field, replace

import numpy as np

from reportgen.compute.estimates import Estimates
from reportgen.compute.estimators.averages import AVERAGES, agreement, averaged
from reportgen.compute.estimators.sample import Sample as Sample
from reportgen.compute.estimators.sample import strata_of
from reportgen.compute.estimators.weighted import Weighted, weighted_estimates
from reportgen.compute.matrix import Matrix
from reportgen.compute.stats.intervals import Rates, defined
from reportgen.result.values import Estimate
from reportgen.tally import Floats

MISSED_BY_CHANCE = 3  # a slice's part of a stratum may well get no check where it could expect this many


@dataclass
class Stratified(Weighted):
    whole: Sample
    truth_slices: frozenset[int] = field(default=frozenset(), kw_only=True)

    def estimate(self, cells: Matrix) -> Estimates:
        """A slice is a sample of its own, if the size of each of its strata is known and each has a check."""
        if cells.part[0] in self.truth_slices:
            return self._of_labelled(Sample(cells.take(cells.actual < cells.k), self.whole.splits))
        sample = Sample(cells, self.whole.splits)
        by_chance = (sample.unchecked <= MISSED_BY_CHANCE * self._expansions(cells)).all()
        if sample.unchecked.any() and by_chance and sample.checked.any() and not sample.undecided.any():
            estimates = weighted_estimates(sample.scaled(self._expansions(cells)).merged(), self.level)
            return replace(estimates, classes=replace(estimates.classes, total=float(sample.sizes.sum())))
        return self._of_sample(sample)

    def _of_sample(self, sample: Sample) -> Estimates:
        return sample.estimates(self.level)

    def _expansions(self, cells: Matrix) -> Floats:
        """The whole sample's, for the strata of these cells."""
        if cells.places is None:
            return self.whole.expansion
        return np.append(self.whole.expansion[cells.places], self.whole.expansion[self.whole.cells.k + 1 :])

    def _of_labelled(self, sample: Sample) -> Estimates:
        """Where only labelled items say which slice they are in, any answer may hold more of it."""
        matrix, whole = sample.scaled(self._expansions(sample.cells)).merged(), self.whole
        heaviest = whole.heaviest(whole.cells.predicted, whole.expansion)
        estimates = weighted_estimates(
            replace(matrix, heaviest=np.append(heaviest[matrix.places][:-1], heaviest.max())), self.level
        )
        if not whole.unchecked.any():
            return estimates
        unknown = Rates(*np.full((4, matrix.k), np.nan))
        classes = replace(estimates.classes, recall=unknown, actual=unknown.value)
        return replace(estimates, classes=classes, accuracy=unknown[0], coverage=unknown[0], complete=False)

    def estimate_pair(self, cells: Matrix) -> tuple[Estimates, Estimates]:
        """The sample was not drawn by the baseline's answers, so both are estimated from the weights."""
        sample, expansion, complete = (
            Sample(cells, self.whole.splits),
            self.whole.expansion,
            not self.whole.unchecked.any(),
        )
        new = sample.scaled(expansion)
        old = replace(
            new,
            predicted=new.baseline,
            baseline=new.predicted,
            heaviest=sample.heaviest(cells.baseline, expansion),
        )
        is_whole = len(cells.actual) == len(self.whole.cells.actual)
        ours = self._of_sample(sample) if is_whole else weighted_estimates(new, self.level)
        return replace(ours, matrix=new, complete=complete), replace(
            weighted_estimates(old, self.level), complete=complete
        )

    def averages(self, estimates: Estimates) -> dict[str, Estimate]:
        """They get no limits: no interval for them has been checked for this design."""
        means = {
            name: Estimate(defined(averaged(estimates.matrix, *kind).value))
            for name, kind in AVERAGES.items()
        }
        means |= agreement(estimates.matrix.quadrants)
        return means if estimates.complete else dict.fromkeys(means, Estimate())

    def expansion(self, cells: Matrix) -> Floats:
        return self.whole.expansion[strata_of(cells, self.whole.splits)[0]]
