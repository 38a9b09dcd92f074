"""With several labels on an item: which wrong ones were given to the items that lack one."""

import numpy as np

from reportgen.compute.label_sets import SetMatrix
from reportgen.compute.matrix import Matrix
from reportgen.compute.stats.intervals import Mass
from reportgen.result.label_sets import LabelSets, LabelTotals
from reportgen.tally import Counted


def _swaps(counted: Counted) -> Matrix:
    """Place k is no wrong label."""
    sets = counted.multi_label
    assert sets
    table = sets.swaps.rename_columns({"missed": "actual", "given": "predicted"})
    return Matrix.of(counted, table)


def hits_and_swaps(counted: Counted, matrix: SetMatrix) -> Matrix:
    """In the place of a confusion matrix: each class's hits, and a cell for each missed and wrong label."""
    k, swaps = matrix.k, _swaps(counted)
    actual, predicted = (np.append(np.arange(k), side) for side in (swaps.actual, swaps.predicted))
    mass = Mass(np.vstack([matrix.quadrants.hits.sums, swaps.mass.sums]))
    cells = Matrix(k, actual, predicted, np.full(len(actual), -1), mass)
    return cells.take((mass.seen > 0) & (predicted < k)).merged()


def label_sets(counted: Counted, matrix: SetMatrix) -> LabelSets:
    """The totals that such cells do not add up to."""
    swaps, counts, (hits, false, missed) = _swaps(counted), matrix.quadrants, matrix.counts.T
    left_off = swaps.per_class(swaps.actual, ~swaps.answered)
    columns = counts.actual.w, counts.predicted.w, counts.misses.w, left_off.seen.astype(int), left_off.w
    labels = [info.label for info in counted.classes]
    kinds = matrix.right, hits + missed == 0, (hits + false == 0) & matrix.answered
    exact, none_actual, none_predicted = (int(matrix.weigh(cells).seen) for cells in kinds)
    classes = tuple(map(LabelTotals, labels, *(column.tolist() for column in columns)))
    return LabelSets(exact, none_actual, none_predicted, float(counts.total.w), classes)
