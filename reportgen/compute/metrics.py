"""Every metric from a fully labelled matrix. docs/methods.md gives the formulas."""

from dataclasses import dataclass

import numpy as np

from reportgen.compute.intervals import Rates, clopper_pearson, defined, effective_size, proportion, ratio
from reportgen.compute.matrix import Margins, Matrix
from reportgen.result import Estimate
from reportgen.tally import Floats

METRICS = ("precision", "recall", "f1")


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
    w, w2 = matrix.mass, matrix.square
    union, union2 = w.real + w.called - w.hits, w2.real + w2.called - w2.hits
    jaccard = clopper_pearson(ratio(w.hits, union), effective_size(union, union2), level)
    f1 = ratio(2 * w.hits, w.real + w.called)
    low, high = (2 * each / (1 + each) for each in (jaccard.low, jaccard.high))
    return ClassRates(
        precision=proportion(w.hits, w.called, w2.called, level),
        recall=proportion(w.hits, w.real, w2.real, level),
        f1=Rates(f1, np.minimum(low, f1), np.maximum(high, f1), jaccard.n),
        specificity=proportion(w.rejections, w.others, w2.others, level),
        npv=proportion(w.rejections, w.not_called, w2.not_called, level),
        real=matrix.count.real,
        called=matrix.count.called,
        total=matrix.count.total,
    )


def overall_rates(matrix: Matrix, level: float) -> dict[str, Estimate]:
    w, w2 = matrix.mass, matrix.square
    right, answered = matrix.w[matrix.right].sum(), matrix.w[matrix.answered].sum()
    rates = {
        "accuracy": proportion(right, w.total, w2.total, level).estimate(),
        "coverage": proportion(answered, w.total, w2.total, level).estimate(),
        "accuracy_when_answered": proportion(
            right, answered, matrix.w2[matrix.answered].sum(), level
        ).estimate(),
    }
    for metric in METRICS:
        rates[f"macro_{metric}"] = average(matrix, metric, False, level)
        rates[f"weighted_{metric}"] = average(matrix, metric, True, level)
    rates["weighted_recall"] = rates["accuracy"]  # the same figure by definition
    return rates | agreement(w)


@dataclass(frozen=True)
class Average:
    value: float
    gradient: Floats  # by each cell's count
    most_items: float  # the effective size if every class's rate were a plain proportion


def averaged(matrix: Matrix, metric: str, by_support: bool) -> Average:
    """A metric's mean over the classes where it is defined. Each is hits/(a·real + b·called)."""
    a, b = {"precision": (0, 1), "recall": (1, 0), "f1": (0.5, 0.5)}[metric]
    w, w2 = matrix.mass, matrix.square
    base = a * w.real + b * w.called
    inverse = np.nan_to_num(ratio(1, base))
    rate = w.hits / np.where(base > 0, base, 1)
    weight = (w.real if by_support else 1.0) * (base > 0)
    if not (total := weight.sum()):
        return Average(np.nan, np.zeros(len(matrix.w)), 0)
    value = float((weight * rate).sum() / total)
    slope = weight / total * inverse
    gradient = slope[matrix.actual] * (matrix.right - a * rate[matrix.actual]) - b * matrix.of_predicted(
        slope * rate
    )
    if by_support:
        gradient += ((rate - value) * (base > 0) / total)[matrix.actual]
    return Average(value, gradient, 1 / float((slope**2 * (a * w2.real + b * w2.called)).sum()))


def average(matrix: Matrix, metric: str, by_support: bool, level: float) -> Estimate:
    """The delta method gives a variance, that an effective size, and Clopper–Pearson the limits."""
    mean = averaged(matrix, metric, by_support)
    variance = float((matrix.w2 * mean.gradient**2).sum())
    spread = mean.value * (1 - mean.value)
    size = min(spread / variance, mean.most_items) if variance > 0 and spread > 0 else mean.most_items
    return clopper_pearson(mean.value, size, level).estimate()


def agreement(w: Margins) -> dict[str, Estimate]:
    """Cohen's kappa and Matthews' correlation, with no answer as one more thing that can be said."""
    real, called = w.real / w.total, w.called / w.total
    chance = float(real @ called)
    gain = w.hits.sum() / w.total - chance
    said = np.append(called, w.abstained.sum() / w.total)
    varies = np.count_nonzero(real) > 1 and np.count_nonzero(said) > 1
    spread = np.sqrt(max(0, (1 - real @ real) * (1 - said @ said))) * varies
    kappa = ratio(gain, (1 - chance) * (chance < 1 - 1e-15))
    return {
        name: Estimate(defined(np.clip(value, -1, 1)))
        for name, value in (("kappa", kappa), ("mcc", ratio(gain, spread)))
    }
