"""How the rates changed since a stored result, which has no rows to pair."""

from collections.abc import Collection, Sequence

import numpy as np

from reportgen.compute.compare.changes import Shift, Shifts, reach
from reportgen.compute.estimators.weighted import average, class_rates
from reportgen.compute.matrix import Matrix
from reportgen.compute.stats.intervals import Rates, proportion, ratio
from reportgen.compute.stats.significance import two_proportion_p
from reportgen.result import Result
from reportgen.tally import Floats, Ints


def same_classes(ours: Sequence[str], theirs: Collection[str]) -> dict[str, str]:
    """Their label for each of our classes that they have. Its case can change from one night to the next."""
    exact = set(ours).intersection(theirs)
    spare = {label.lower(): label for label in theirs if label not in exact}
    found = {label: label if label in exact else spare.pop(label.lower(), None) for label in ours}
    return {label: other for label, other in found.items() if other is not None}


def stored_matrix(result: Result, places: dict[str, int], k: int) -> Matrix:
    """A stored result's cells, with its labels in these places, and no answer at k."""
    cells = result.confusion
    actual = np.array([places[cell.actual] for cell in cells], np.int64)
    predicted = np.array(
        [k if cell.predicted is None else places[cell.predicted] for cell in cells], np.int64
    )
    items = np.array([cell.count for cell in cells], np.float64)
    return Matrix(k, actual, predicted, items, items, items)


def unpaired_shifts(new: Matrix, old: Matrix, in_new: Ints, in_old: Ints, level: float) -> Shifts:
    """`in_new` and `in_old` are the places of the classes that both sides have."""
    was, now = class_rates(old, level), class_rates(new, level)
    accuracy, coverage, macro_f1 = zip(_overall(old, level), _overall(new, level), strict=True)
    recall = was.recall[in_old], now.recall[in_new]
    return Shifts(
        accuracy=_shift(*accuracy),
        coverage=_shift(*coverage),
        macro_f1=_shift(*macro_f1, is_proportion=False),
        precision=_shift(was.precision[in_old], now.precision[in_new]),
        recall=_shift(*recall),
        f1=_shift(was.f1[in_old], now.f1[in_new], is_proportion=False),
        detectable_accuracy=_detectable(*accuracy, len(in_new)),
        detectable_recall=_detectable(*recall, len(in_new)),
    )


def _overall(matrix: Matrix, level: float) -> list[Rates]:
    """Accuracy, coverage and macro F1, each as an array of one."""
    whole, f1 = matrix.quadrants.total, average(matrix, "f1", False, level)
    shares = [
        proportion(matrix.weigh(cells), whole, level)[None] for cells in (matrix.right, matrix.answered)
    ]
    return [*shares, Rates(*np.array([[f1.value], [f1.low], [f1.high], [whole.w]], float))]


def _shift(before: Rates, after: Rates, is_proportion: bool = True) -> Shift:
    """With Newcombe's interval, which joins the two rates' own."""
    change = after.value - before.value
    low = change - np.hypot(after.value - after.low, before.high - before.value)
    high = change + np.hypot(after.high - after.value, before.value - before.low)
    p = two_proportion_p(before.value, before.n, after.value, after.n) if is_proportion else None
    return Shift(before.value, after.value, low, high, p)


def _detectable(before: Rates, after: Rates, classes: int) -> Floats:
    """The drop d at which d² = z²·p(1 − p)(1/n + 1/m), where p, the pooled rate, falls with d."""
    p, pull = before.value, ratio(after.n, before.n + after.n)
    scale = reach(classes) ** 2 * (ratio(1, before.n) + ratio(1, after.n))
    a, b, c = 1 + scale * pull**2, scale * pull * (2 * p - 1), scale * p * (1 - p)
    drop = (b + np.sqrt(b**2 + 4 * a * c)) / (2 * a)
    return np.where(drop >= p, 1, drop)  # no drop that the rate has room for would show
