"""Figures over all the classes: means of their rates, kappa and MCC. docs/methods.md gives the formulas."""

from dataclasses import dataclass

import numpy as np

from reportgen.compute.estimates import Estimates
from reportgen.compute.matrix import Matrix, Quadrants
from reportgen.compute.stats.intervals import clopper_pearson, defined, ratio
from reportgen.result.values import Estimate
from reportgen.tally import Floats

# Each is hits/(a·actual + (1 − a)·predicted), for this a.
ACTUAL_SHARE = {"precision": 0.0, "recall": 1.0, "f1": 0.5}
AVERAGES = {
    f"{kind}_{metric}": (metric, kind == "weighted")
    for metric in ACTUAL_SHARE
    for kind in ("macro", "weighted")
}
HARMLESS_BIAS = 0.25  # in standard errors; it costs a 95% interval under one point of coverage


@dataclass(frozen=True)
class Average:
    value: float
    gradient: Floats  # by each cell's count
    shares: Floats  # each class's part in the mean


def averaged(matrix: Matrix, metric: str, by_support: bool) -> Average:
    """A metric's mean over the classes where it is defined."""
    a, counts = ACTUAL_SHARE[metric], matrix.quadrants
    base = a * counts.actual.w + (1 - a) * counts.predicted.w
    rate = np.nan_to_num(ratio(counts.hits.w, base))
    weight = (counts.actual.w if by_support else 1.0) * (base > 0)
    if not (total := weight.sum()):
        return Average(np.nan, np.zeros(len(matrix.actual)), np.zeros(matrix.k))
    value = float((weight * rate).sum() / total)
    slope = np.nan_to_num(ratio(weight / total, base))
    gradient = matrix.of_actual(slope) * (matrix.right - a * matrix.of_actual(rate))
    gradient -= (1 - a) * matrix.of_predicted(slope * rate)
    if by_support:
        gradient += matrix.of_actual((rate - value) * (base > 0) / total)
    return Average(value, gradient, weight / total)


def average(
    estimates: Estimates, metric: str, by_support: bool, level: float, overlap: float = 1
) -> Estimate:
    """The delta method gives a variance, that an effective size, and Clopper–Pearson the limits.

    `overlap` is how many times the variance grows because the classes share their items.
    """
    matrix, rates = estimates.matrix.by_class, estimates.classes
    mean = averaged(matrix, metric, by_support)
    if np.isnan(mean.value):
        return Estimate()
    a, counts = ACTUAL_SHARE[metric], matrix.quadrants
    sizes = a * rates.recall.n + (1 - a) * rates.precision.n
    # Classes with no mistake seen add no variance, so the size is capped at what their items are worth.
    size = 1 / float(np.nansum(ratio(mean.shares**2, sizes)))
    variance, spread = float((matrix.mass.w2 * mean.gradient**2).sum()), mean.value * (1 - mean.value)
    if matrix.groups:
        variance *= matrix.groups.of_one(mean.gradient)
    if variance > 0 and spread > 0:
        size = min(size, spread / variance)
    size /= overlap
    limits = clopper_pearson(mean.value, size, level)
    harmless = HARMLESS_BIAS * np.sqrt(spread / size)
    biases = _biases(counts, a, mean.shares, by_support)
    # Twice the bias, since counts small enough to cause it also understate it.
    low = limits.low - 2 * max(0, max(biases) - harmless)
    high = limits.high + 2 * max(0, -min(biases) - harmless)
    return Estimate(float(limits.value), max(0.0, float(low)), min(1.0, float(high)))


def _biases(counts: Quadrants, a: float, shares: Floats, by_support: bool) -> tuple[float, float]:
    """A mean's second-order bias if the items were drawn freely, and if each class's number was fixed.

    A ratio of small counts is slightly biased. Over hundreds of classes the noise averages out and
    the bias does not, so the interval has to reach over it.
    """
    hits, misses, false_calls = counts.hits, counts.misses, counts.false_calls
    from_class, from_others = hits.w + a * misses.w, (1 - a) * false_calls.w
    inverse = ratio(1, from_class + from_others)
    rate = hits.w * inverse
    free = inverse**2 * (rate * (a**2 * misses.w2 + (1 - a) ** 2 * false_calls.w2) - (1 - rate) * hits.w2)
    size_variance = np.nan_to_num(ratio(counts.actual.typical(), counts.actual.w))
    fixed = free + rate * from_class * from_others * inverse**2 * size_variance
    if by_support:  # a class that happens to have more hits also counts for more
        free = free + ratio(inverse * ((1 - rate) * hits.w2 - a * rate * misses.w2), counts.actual.w)
    return float(np.nansum(shares * free)), float(np.nansum(shares * fixed))


def agreement(counts: Quadrants) -> dict[str, Estimate]:
    """Cohen's kappa and Matthews' correlation, with no answer as one more thing that can be said.

    They are written as sums over classes, which keep their digits when one class is nearly everything.
    """
    actual, predicted, total = counts.actual.w, counts.predicted.w, counts.total.w
    if not total:
        return {"kappa": Estimate(), "mcc": Estimate()}
    others, not_predicted = (counts.total - counts.actual).w, (counts.total - counts.predicted).w
    gain = counts.hits.w @ counts.rejections.w - counts.misses.w @ counts.false_calls.w
    said = predicted @ not_predicted + counts.abstained.w.sum() * predicted.sum()
    kappa = ratio(gain, actual @ not_predicted)
    mcc = ratio(gain / total**2, np.sqrt(actual @ others / total**2 * (said / total**2)))
    return {"kappa": Estimate(defined(np.clip(kappa, -1, 1))), "mcc": Estimate(defined(np.clip(mcc, -1, 1)))}
