"""Any estimates, restated for other shares of the classes. How each class is answered stays as measured."""

from dataclasses import replace

import numpy as np

from reportgen.compute.estimates import ClassRates, Estimates
from reportgen.compute.stats.intervals import effective_size, ratio
from reportgen.compute.stats.totals import as_rates, share, total
from reportgen.tally import Floats

ENDLESS = 1e18  # production is a stream, so no finite-population correction applies


def restated(estimates: Estimates, shares: Floats, level: float) -> ClassRates:
    """With new precision and specificity. The items are taken as a sample stratified by true class."""
    matrix, rates, counts = estimates.matrix, estimates.classes, estimates.matrix.quadrants
    order = np.argsort(matrix.predicted, kind="stable")
    columns = np.split(order, np.searchsorted(matrix.predicted[order], np.arange(1, matrix.k + 1)))
    sizes, precision, specificity = shares * ENDLESS, [], []
    effects = estimates.design_effect
    for c, (rows, unseen) in enumerate(zip(columns, counts.unseen_false_call, strict=False)):
        calls, is_own = matrix.mass[rows].by(matrix.actual[rows], matrix.k), np.arange(matrix.k) == c
        checked = effective_size(counts.actual - calls, counts.actual, unseen, matrix.heaviest is not None)
        checked = np.where(is_own, rates.recall.n, checked / (1 if effects is None else effects[c]))
        hits = checked * np.nan_to_num(ratio(calls.w, counts.actual.w))
        right, wrong = (total(sizes * part, checked, hits, level) for part in (is_own, ~is_own))
        others = float(sizes[~is_own].sum())
        precision.append(share(right, wrong))
        specificity.append(wrong.rest_of(others).over(others))
    return replace(
        rates,
        precision=as_rates(precision, rates.precision.n),
        specificity=as_rates(specificity, rates.specificity.n),
        actual=rates.actual * (shares > 0),
    )
