"""Figures over all the labels of items that have several. The item is the unit of every interval."""

import numpy as np

from reportgen.compute.estimates import Estimates
from reportgen.compute.estimators.averages import AVERAGES, average
from reportgen.compute.label_sets import SET_FIGURES, SetMatrix
from reportgen.compute.stats.intervals import clopper_pearson, ratio
from reportgen.result.values import Estimate


def set_averages(estimates: Estimates, matrix: SetMatrix, level: float) -> dict[str, Estimate]:
    """By their names in the result. Kappa and MCC need one label an item, and are undefined."""
    means = {figure: _over_items(matrix, figure, level) for figure in SET_FIGURES}
    for name, (metric, by_support) in AVERAGES.items():
        overlap = matrix.overlap(*matrix.residuals(f"micro_{metric}"))
        means[name] = average(estimates, metric, by_support, level, overlap)
    return means | {"weighted_recall": means["micro_recall"], "kappa": Estimate(), "mcc": Estimate()}


def _over_items(matrix: SetMatrix, figure: str, level: float) -> Estimate:
    """A ratio's variance between items gives an effective size, and Clopper–Pearson the limits.

    Few mistakes cannot show how far they go together. So the size passes that of the items themselves
    only as far as it would with one more item, all of whose labels go the rarer way.
    """
    (top, bottom), mass = matrix.terms(figure), matrix.mass
    if not (base := float(bottom @ mass.w)):
        return Estimate()
    value = float(top @ mass.w) / base
    residuals, spread = top - value * bottom, value * (1 - value) * base**2
    squares = float(mass.w2 @ residuals**2)
    at_stake = top + matrix.counts[:, 0] if figure == "hamming_loss" else bottom
    one_more = matrix.unseen * max(value, 1 - value) * ratio(mass.w @ at_stake**2, mass.w @ at_stake)
    as_items = base**2 / float(mass.w2 @ bottom**2)
    size = np.fmax(as_items, ratio(spread, squares + one_more**2))
    if spread > 0:
        size = np.fmin(size, ratio(spread, squares))
    if matrix.groups:
        size = size / matrix.groups.of_one(residuals)
    return clopper_pearson(value, size, level).estimate()
