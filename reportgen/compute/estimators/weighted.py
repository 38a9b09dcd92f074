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

    def pair(self, cells: Matrix) -> tuple[Matrix, Matrix]:
        new, old = self.estimate_pair(cells)
        return new.matrix, old.matrix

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
    counts, k = matrix.quadrants, matrix.k
    rejections, false_calls = counts.rejections, counts.false_calls
    false_call, miss = counts.unseen_false_call, counts.unseen_miss
    right, answered = matrix.weigh(matrix.right), matrix.weigh(matrix.answered)
    # Hits, their base, and what one more miss might weigh. One call does all, as there may be many slices.
    hits, bases, unseen = zip(
        (counts.hits, counts.predicted, false_call),
        (counts.hits, counts.actual, miss),
        (counts.hits, counts.actual + false_calls, np.fmax(false_call, miss)),
        (rejections, rejections + false_calls, false_call),
        (rejections, rejections + counts.misses, miss),
        (
            _stacked(right, answered, right),
            _stacked(counts.total, counts.total, answered),
            [matrix.unseen] * 3,
        ),
        strict=True,
    )
    rates = proportion(
        _stacked(*hits),
        _stacked(*bases),
        level,
        np.concatenate(unseen),
        by_design=matrix.heaviest is not None,
    )
    precision, recall, overlap, specificity, npv = (rates[n * k : (n + 1) * k] for n in range(5))
    f1 = f1_rates(ratio(2 * counts.hits.w, counts.actual.w + counts.predicted.w), overlap.n, level)
    items = counts.actual.items, counts.predicted.items, float(counts.total.items)
    classes = ClassRates(precision, recall, f1, specificity, npv, *items)
    return Estimates(
        matrix, classes, accuracy=rates[-3], coverage=rates[-2], accuracy_when_answered=rates[-1]
    )


def _stacked(*masses: Mass) -> Mass:
    return Mass(np.vstack([mass.sums for mass in masses]))


def f1_rates(value: Floats, size: Floats, level: float) -> Rates:
    """F1 is 2J/(1 + J), where J is the hits' share of the `size` items that are or are called the class."""
    share = clopper_pearson(value / (2 - value), size, level)
    low, high = (2 * limit / (1 + limit) for limit in (share.low, share.high))
    return Rates(value, np.minimum(low, value), np.maximum(high, value), share.n)
