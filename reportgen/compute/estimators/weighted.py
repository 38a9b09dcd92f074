"""Every metric from a fully labelled matrix. docs/methods.md gives the formulas."""

from dataclasses import dataclass

import numpy as np

from reportgen.compute.matrix import Margins, Matrix, Quadrants
from reportgen.compute.stats.intervals import (
    Rates,
    clopper_pearson,
    defined,
    effective_size,
    proportion,
    ratio,
)
from reportgen.result import Estimate
from reportgen.tally import Floats

# Each is hits/(a·real + (1 − a)·called), for this a.
REAL_SHARE = {"precision": 0.0, "recall": 1.0, "f1": 0.5}
METRICS = tuple(REAL_SHARE)
HARMLESS_BIAS = 0.25  # in standard errors; it costs a 95% interval under one point of coverage


@dataclass(frozen=True)
class ClassRates:
    precision: Rates
    recall: Rates
    f1: Rates
    specificity: Rates
    npv: Rates
    # In items; estimates in a spot check, and NaN where one cannot be made.
    real: Floats
    called: Floats
    total: float


def class_rates(matrix: Matrix, level: float) -> ClassRates:
    own, count = matrix.quadrants, matrix.count
    return ClassRates(
        precision=precision(own, level),
        recall=recall(own, level),
        f1=_f1(own, level),
        specificity=proportion(own.rejections, own.rejections + own.false_calls, level),
        npv=proportion(own.rejections, own.rejections + own.misses, level),
        real=count.real,
        called=count.called,
        total=count.total,
    )


def precision(own: Quadrants, level: float) -> Rates:
    return proportion(own.hits, own.called, level, own.unseen_weight(own.misses))


def recall(own: Quadrants, level: float) -> Rates:
    return proportion(own.hits, own.real, level, own.unseen_weight(own.false_calls))


def _f1(own: Quadrants, level: float) -> Rates:
    """F1 is 2J/(1 + J), where J is the share of hits among the items that are real or called."""
    either = own.real + own.false_calls
    unseen = np.fmax(own.unseen_weight(own.misses), own.unseen_weight(own.false_calls))
    share = clopper_pearson(ratio(own.hits.w, either.w), effective_size(own.hits, either, unseen), level)
    low, high = (2 * each / (1 + each) for each in (share.low, share.high))
    value = ratio(2 * own.hits.w, own.real.w + own.called.w)
    return Rates(value, np.minimum(low, value), np.maximum(high, value), share.n)


def overall_rates(matrix: Matrix, level: float) -> dict[str, Estimate]:
    right, answered, whole = matrix.weigh(matrix.right), matrix.weigh(matrix.answered), matrix.quadrants.total
    rates = {
        "accuracy": proportion(right, whole, level).estimate(),
        "coverage": proportion(answered, whole, level).estimate(),
        "accuracy_when_answered": proportion(right, answered, level).estimate(),
    }
    for metric in METRICS:
        rates[f"macro_{metric}"] = average(matrix, metric, False, level)
        rates[f"weighted_{metric}"] = average(matrix, metric, True, level)
    rates["weighted_recall"] = rates["accuracy"]  # the same figure by definition
    return rates | agreement(matrix.mass)


@dataclass(frozen=True)
class Average:
    value: float
    gradient: Floats  # by each cell's count
    shares: Floats  # each class's part in the mean


def averaged(matrix: Matrix, metric: str, by_support: bool) -> Average:
    """A metric's mean over the classes where it is defined."""
    a, w = REAL_SHARE[metric], matrix.mass
    base = a * w.real + (1 - a) * w.called
    rate = np.nan_to_num(ratio(w.hits, base))
    weight = (w.real if by_support else 1.0) * (base > 0)
    if not (total := weight.sum()):
        return Average(np.nan, np.zeros(len(matrix.w)), np.zeros(matrix.k))
    value = float((weight * rate).sum() / total)
    slope = np.nan_to_num(ratio(weight / total, base))
    gradient = slope[matrix.actual] * (matrix.right - a * rate[matrix.actual])
    gradient -= (1 - a) * matrix.of_predicted(slope * rate)
    if by_support:
        gradient += ((rate - value) * (base > 0) / total)[matrix.actual]
    return Average(value, gradient, weight / total)


def average(matrix: Matrix, metric: str, by_support: bool, level: float) -> Estimate:
    """The delta method gives a variance, that an effective size, and Clopper–Pearson the limits."""
    mean = averaged(matrix, metric, by_support)
    if np.isnan(mean.value):
        return Estimate()
    a, own = REAL_SHARE[metric], matrix.quadrants
    sizes = a * recall(own, level).n + (1 - a) * precision(own, level).n
    # Classes with no mistake seen add no variance, so the size is capped at what their items are worth.
    size = 1 / float(np.nansum(ratio(mean.shares**2, sizes)))
    variance, spread = float((matrix.w2 * mean.gradient**2).sum()), mean.value * (1 - mean.value)
    if variance > 0 and spread > 0:
        size = min(size, spread / variance)
    limits = clopper_pearson(mean.value, size, level)
    harmless = HARMLESS_BIAS * np.sqrt(spread / size)
    biases = _biases(own, a, mean.shares, by_support)
    # Twice the bias, since counts small enough to cause it also understate it.
    low = limits.low - 2 * max(0, max(biases) - harmless)
    high = limits.high + 2 * max(0, -min(biases) - harmless)
    return Estimate(float(limits.value), max(0.0, float(low)), min(1.0, float(high)))


def _biases(own: Quadrants, a: float, shares: Floats, by_support: bool) -> tuple[float, float]:
    """A mean's second-order bias if the items were drawn freely, and if each class's number was fixed.

    A ratio of small counts is slightly biased. Over hundreds of classes the noise averages out and
    the bias does not, so the interval has to reach over it.
    """
    hits, misses, false_calls = own.hits, own.misses, own.false_calls
    from_real, from_others = hits.w + a * misses.w, (1 - a) * false_calls.w
    inverse = ratio(1, from_real + from_others)
    rate = hits.w * inverse
    free = inverse**2 * (rate * (a**2 * misses.w2 + (1 - a) ** 2 * false_calls.w2) - (1 - rate) * hits.w2)
    real_variance = np.nan_to_num(ratio(own.real.typical, own.real.w))
    fixed = free + rate * from_real * from_others * inverse**2 * real_variance
    if by_support:  # a class that happens to have more hits also counts for more
        free = free + ratio(inverse * ((1 - rate) * hits.w2 - a * rate * misses.w2), own.real.w)
    return float(np.nansum(shares * free)), float(np.nansum(shares * fixed))


def agreement(w: Margins) -> dict[str, Estimate]:
    """Cohen's kappa and Matthews' correlation, with no answer as one more thing that can be said.

    They are written as sums over classes, which keep their digits when one class is nearly everything.
    """
    silent, total = w.abstained.sum(), w.total
    gain = w.hits @ w.rejections - (w.real - w.hits) @ (w.called - w.hits)
    said = w.called @ w.not_called + silent * w.called.sum()
    kappa = ratio(gain, w.real @ w.not_called)
    mcc = ratio(gain / total**2, np.sqrt(w.real @ w.others / total**2 * (said / total**2)))
    return {"kappa": Estimate(defined(np.clip(kappa, -1, 1))), "mcc": Estimate(defined(np.clip(mcc, -1, 1)))}
