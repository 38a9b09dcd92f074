"""The estimates of a stored result, which has its figures but no rows."""

import numpy as np

from reportgen.compute.estimates import ClassRates, Estimates
from reportgen.compute.estimators.averages import average
from reportgen.compute.estimators.weighted import weighted_estimates
from reportgen.compute.label_sets import of_totals
from reportgen.compute.matrix import Matrix
from reportgen.compute.stats.intervals import Mass, Rates
from reportgen.result import Result
from reportgen.result.values import CLASS_RATES, Estimate


def stored_estimates(result: Result, level: float) -> tuple[Estimates, Estimate]:
    """With its macro F1. Counts are estimated anew; any other figure is worth what its interval says."""
    matrix = _matrix(result)
    if result.basis.exact and not result.multi_label:
        return (estimates := weighted_estimates(matrix, level)), average(estimates, "f1", False, level)

    def sized(figures: list[Estimate], seen: Mass) -> Rates:
        return Rates.of(figures, np.resize(seen.seen, len(figures))).sized_by_width(
            result.report.interval_level
        )

    counts, overall = matrix.quadrants, result.overall
    bases = counts.predicted, counts.actual, counts.actual, counts.total, counts.total
    rates = {
        name: sized([getattr(row, name) for row in result.classes], base)
        for name, base in zip(CLASS_RATES, bases, strict=True)
    }
    actual, predicted = np.array([(row.support, row.predicted) for row in result.classes], float).T
    classes = ClassRates(
        **rates, actual=actual, predicted=predicted, total=result.basis.population or result.items
    )
    shares = sized([overall.accuracy, overall.coverage, overall.accuracy_when_answered], counts.total)
    complete = not np.isnan(actual).any()
    return Estimates(matrix, classes, shares[0], shares[1], shares[2], complete=complete), overall.macro_f1


def _matrix(result: Result) -> Matrix:
    if result.multi_label:
        totals = np.array([(row.correct, row.support, row.predicted) for row in result.classes], float)
        return of_totals(totals[:, 0], totals[:, 1], totals[:, 2], result.items)
    places = {label: n for n, label in enumerate([*(row.label for row in result.classes), None])}
    cells = np.array([(places[cell.actual], places[cell.predicted]) for cell in result.confusion]).T
    sums = np.array(
        [(cell.checked or cell.count, cell.count, cell.mass, cell.mass) for cell in result.confusion], float
    )
    return Matrix(len(result.classes), cells[0], cells[1], np.full(len(sums), -1), Mass(sums))
