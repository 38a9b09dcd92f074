"""Every item is labelled and independent. Plain counts are the case in which each weighs 1."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from reportgen.compute.estimates import ClassRates, Estimates
from reportgen.compute.estimators.averages import AVERAGES, agreement, average
from reportgen.compute.matrix import Matrix, Quadrants
from reportgen.compute.stats.intervals import Rates, clopper_pearson, effective_size, proportion, ratio
from reportgen.compute.verdicts import Judgement
from reportgen.result.basis import Audit, Basis
from reportgen.result.values import Estimate
from reportgen.tally import Floats


@dataclass
class Weighted:
    basis: Basis
    level: float

    def estimate(self, cells: Matrix) -> Estimates:
        return weighted_estimates(cells.merged(), self.level)

    def estimate_pair(self, cells: Matrix) -> tuple[Estimates, Estimates]:
        old = replace(cells, predicted=cells.baseline, baseline=cells.predicted)
        return weighted_estimates(cells, self.level), weighted_estimates(old, self.level)

    def averages(self, estimates: Estimates) -> dict[str, Estimate]:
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
    counts, rejections = matrix.quadrants, matrix.quadrants.rejections
    false_call, miss = counts.unseen_false_call, counts.unseen_miss
    classes = ClassRates(
        precision=proportion(counts.hits, counts.predicted, level, false_call),
        recall=proportion(counts.hits, counts.actual, level, miss),
        f1=_f1(counts, level),
        specificity=proportion(rejections, rejections + counts.false_calls, level, false_call),
        npv=proportion(rejections, rejections + counts.misses, level, miss),
        actual=counts.actual.items,
        predicted=counts.predicted.items,
        total=float(counts.total.items),
    )
    right, answered = matrix.weigh(matrix.right), matrix.weigh(matrix.answered)
    shares = (right, counts.total), (answered, counts.total), (right, answered)
    accuracy, coverage, when_answered = (proportion(*share, level, matrix.unseen) for share in shares)
    return Estimates(matrix, classes, accuracy, coverage, when_answered)


def _f1(counts: Quadrants, level: float) -> Rates:
    """F1 is 2J/(1 + J), where J is the share of hits among the items that are, or are called, the class."""
    either = counts.actual + counts.false_calls
    size = effective_size(counts.hits, either, np.fmax(counts.unseen_false_call, counts.unseen_miss))
    share = clopper_pearson(ratio(counts.hits.w, either.w), size, level)
    low, high = (2 * limit / (1 + limit) for limit in (share.low, share.high))
    value = ratio(2 * counts.hits.w, counts.actual.w + counts.predicted.w)
    return Rates(value, np.minimum(low, value), np.maximum(high, value), share.n)
