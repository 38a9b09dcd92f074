"""The whole population's figures from a random sample of each of the model's answers."""

from dataclasses import dataclass, replace

import numpy as np

from reportgen.compute.estimates import ClassRates, Estimates
from reportgen.compute.estimators.averages import AVERAGES, agreement, averaged
from reportgen.compute.estimators.weighted import Weighted, weighted_estimates
from reportgen.compute.matrix import Matrix
from reportgen.compute.stats.intervals import defined, ratio
from reportgen.compute.stats.totals import Span, as_rates, share, total
from reportgen.result.values import CLASS_RATES, Estimate
from reportgen.tally import Floats

MISSED_BY_CHANCE = 3  # a slice's part of a stratum may well get no check where it could expect this many


class Sample:
    """Some cells by stratum: the classes as predicted, and then no answer."""

    def __init__(self, cells: Matrix) -> None:
        self.cells, self.labelled = cells, cells.take(cells.actual < cells.k)
        self.sizes, self.checked = (
            part.mass.by(part.predicted, cells.k + 1).items for part in (cells, self.labelled)
        )
        self.expansion = np.nan_to_num(ratio(self.sizes, self.checked))
        self.unchecked = self.sizes * (self.checked == 0)
        self._in_order = self.labelled.merged()

    def hits(self, c: int) -> Floats:
        """How many checked items of each stratum truly are class c."""
        cells = self._in_order.take(np.arange(*np.searchsorted(self._in_order.actual, [c, c + 1])))
        return np.bincount(cells.predicted, cells.mass.items, len(self.sizes)).astype(float)

    def scaled(self, expansion: Floats) -> Matrix:
        """The labelled cells, with each item standing for as many as its stratum's expansion says."""
        mass = self.labelled.mass.scaled(expansion[self.labelled.predicted])
        return replace(self.labelled, mass=mass, heaviest=expansion * (self.sizes > 0))

    def estimates(self, level: float) -> Estimates:
        matrix, k = self.scaled(self.expansion).merged(), self.cells.k
        counts, whole, answered = matrix.quadrants, float(self.sizes.sum()), float(self.sizes[:k].sum())
        spans = [self._class_spans(c, level) for c in range(k)]
        seen = (
            counts.predicted,
            counts.actual,
            counts.actual,
            counts.total - counts.actual,
            counts.total - counts.predicted,
        )
        rates = {
            name: as_rates([found[name] for found in spans], base.seen).sized_by_width(level)
            for name, base in zip(CLASS_RATES, seen, strict=True)
        }
        supports = as_rates([found["support"] for found in spans], counts.actual.seen, np.inf)
        right = total(self.sizes[:k], self.checked[:k], counts.hits.seen, level)
        shares = [right.over(whole), Span(*[answered / whole] * 3), right.over(answered)]
        overall = as_rates(
            shares, np.array([self.checked.sum(), whole, self.checked[:k].sum()])
        ).sized_by_width(level)
        classes = ClassRates(**rates, actual=supports.value, predicted=self.sizes[:k], total=whole)
        return Estimates(
            matrix, classes, overall[0], overall[1], overall[2], supports, not self.unchecked.any()
        )

    def _class_spans(self, c: int, level: float) -> dict[str, Span]:
        hits, predicted, is_own = self.hits(c), float(self.sizes[c]), np.arange(len(self.sizes)) == c
        found, missed = (total(self.sizes * part, self.checked, hits, level) for part in (is_own, ~is_own))
        rejected = missed.rest_of(others := float(self.sizes.sum()) - predicted)
        return {
            "precision": found.over(predicted),
            "recall": share(found, missed),
            "f1": share(found, missed.plus(predicted)).over(0.5),
            "specificity": share(rejected, found.rest_of(predicted)),
            "npv": rejected.over(others),
            "support": total(self.sizes, self.checked, hits, level).over(1),
        }


@dataclass
class Stratified(Weighted):
    whole: Sample

    def estimate(self, cells: Matrix) -> Estimates:
        """A slice is a sample of its own, unless chance left one of its answers unchecked."""
        sample, usual = Sample(cells), self.whole.expansion[cells.places if cells.places is not None else ...]
        if (
            sample.unchecked.any()
            and sample.checked.any()
            and (sample.unchecked <= MISSED_BY_CHANCE * usual).all()
        ):
            estimates = weighted_estimates(sample.scaled(usual).merged(), self.level)
            return replace(estimates, classes=replace(estimates.classes, total=float(sample.sizes.sum())))
        return sample.estimates(self.level)

    def estimate_pair(self, cells: Matrix) -> tuple[Estimates, Estimates]:
        """The sample was not drawn by the baseline's answers, so those are estimated from the weights."""
        sample = Sample(cells)
        new, heaviest = sample.scaled(sample.expansion), np.zeros(cells.k + 2)
        np.maximum.at(heaviest, cells.baseline, sample.expansion[cells.predicted])
        old = replace(new, predicted=new.baseline, baseline=new.predicted, heaviest=heaviest[:-1])
        ours = replace(sample.estimates(self.level), matrix=new)
        return ours, replace(weighted_estimates(old, self.level), complete=ours.complete)

    def averages(self, estimates: Estimates) -> dict[str, Estimate]:
        """They get no limits: no interval for them has been checked for this design."""
        means = {
            name: Estimate(defined(averaged(estimates.matrix, *kind).value))
            for name, kind in AVERAGES.items()
        }
        means |= agreement(estimates.matrix.quadrants)
        return means if estimates.complete else dict.fromkeys(means, Estimate())

    def expansion(self, cells: Matrix) -> Floats:
        return self.whole.expansion[cells.predicted]
