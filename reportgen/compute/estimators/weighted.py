"""Every item is labelled and independent. Plain counts are the case in which each weighs 1."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.compute.estimates import ClassRates, Estimates
from reportgen.compute.estimators.averages import AVERAGES, agreement, average
from reportgen.compute.estimators.set_averages import set_averages
from reportgen.compute.label_sets import SetMatrix
from reportgen.compute.matrix import Matrix
from reportgen.compute.stats.intervals import Mass, Rates, clopper_pearson, proportion, ratio
from reportgen.compute.verdicts import Judgement
from reportgen.result.basis import Audit, Basis
from reportgen.result.values import Estimate
from reportgen.tally import Floats


@dataclass
class Weighted:
    basis: Basis
    level: float
    items: int

    def estimate(self, cells: Matrix) -> Estimates:
        return weighted_estimates(cells.merged(), self.level)

    def estimate_pair(self, cells: Matrix) -> tuple[Estimates, Estimates]:
        return weighted_estimates(cells, self.level), weighted_estimates(cells.turned(), self.level)

    def averages(self, estimates: Estimates) -> dict[str, Estimate]:
        if isinstance(estimates.matrix, SetMatrix):
            return set_averages(estimates, estimates.matrix, self.level)
        means = {name: average(estimates, *kind, self.level) for name, kind in AVERAGES.items()}
        means["weighted_recall"] = estimates.accuracy.estimate()  # the same figure by definition
        return means | agreement(estimates.matrix.quadrants)

    def expansion(self, cells: Matrix) -> Floats:
        return np.ones(len(cells.actual))

    def to_settle(self, estimates: Estimates, judgement: Judgement) -> Floats:
        return judgement.items_to_settle(self.level)

    def audit(self, estimates: Estimates, judgement: Judgement, labels: Sequence[str]) -> Audit | None:
        return None


def weighted_estimates(matrix: Matrix, level: float) -> Estimates:
    """From the cells' weights alone, whatever gave them those."""
    counts, rejections, by_design = matrix.quadrants, matrix.quadrants.rejections, matrix.heaviest is not None
    false_call, miss = counts.unseen_false_call, counts.unseen_miss

    def share(hits: Mass, whole: Mass, unseen: Floats | float) -> Rates:
        return proportion(hits, whole, level, unseen, by_design)

    either = counts.actual + counts.false_calls
    overlap = share(counts.hits, either, np.fmax(false_call, miss))
    classes = ClassRates(
        precision=share(counts.hits, counts.predicted, false_call),
        recall=share(counts.hits, counts.actual, miss),
        f1=f1_rates(ratio(2 * counts.hits.w, counts.actual.w + counts.predicted.w), overlap.n, level),
        specificity=share(rejections, rejections + counts.false_calls, false_call),
        npv=share(rejections, rejections + counts.misses, miss),
        actual=counts.actual.items,
        predicted=counts.predicted.items,
        total=float(counts.total.items),
    )
    right, answered = matrix.weigh(matrix.right), matrix.weigh(matrix.answered)
    shares = (right, counts.total), (answered, counts.total), (right, answered)
    accuracy, coverage, when_answered = (share(*parts, matrix.unseen) for parts in shares)
    return Estimates(matrix, classes, accuracy, coverage, when_answered)


def f1_rates(value: Floats, size: Floats, level: float) -> Rates:
    """F1 is 2J/(1 + J), where J is the hits' share of the `size` items that are or are called the class."""
    share = clopper_pearson(value / (2 - value), size, level)
    low, high = (2 * limit / (1 + limit) for limit in (share.low, share.high))
    return Rates(value, np.minimum(low, value), np.maximum(high, value), share.n)
