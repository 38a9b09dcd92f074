"""The model's estimates for each value of each slice column."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pyarrow.compute as pc

from reportgen.compute.estimates import Estimates
from reportgen.compute.estimators.protocol import Estimator
from reportgen.compute.label_sets import set_parts
from reportgen.compute.matrix import Matrix
from reportgen.tally import PERIOD, Counted, Ints


@dataclass(frozen=True)
class Part:
    column: int
    value: str
    cells: Matrix  # over all the classes, with the baseline's answers
    estimates: Estimates  # of the classes present only
    present: Ints


def parts(counted: Counted, estimator: Estimator, periods: bool = False) -> Iterator[Part]:
    """By column, and then by value. With `periods`, the time column's instead."""
    for cells in part_cells(counted, periods):
        compact = cells.compacted()
        assert compact.places is not None
        yield Part(*cells.part, cells, estimator.estimate(compact), compact.places[:-1])


def part_cells(counted: Counted, periods: bool = False) -> Iterator[Matrix]:
    """The cells of each of `parts`."""
    chosen = pc.field("slice") == PERIOD if periods else pc.field("slice") >= 0
    return set_parts(counted, chosen) if counted.multi_label else _cells(counted, chosen)


def _cells(counted: Counted, chosen: pc.Expression) -> Iterator[Matrix]:
    table = counted.cells.filter(chosen)
    table = table.sort_by([(name, "ascending") for name in table.column_names])
    cells, values = Matrix.of(counted, table), table["value"].combine_chunks().dictionary_encode()
    columns, codes = table["slice"].to_numpy(), values.indices.to_numpy()
    for rows in np.split(np.arange(len(table)), np.flatnonzero(np.diff(columns) | np.diff(codes)) + 1):
        where = int(columns[rows[0]]), values[int(rows[0])].as_py()
        if where[0] in counted.truth_slices and (cells.actual[rows] == cells.k).all():
            continue  # items with no truth have no value in such a column
        yield replace(cells.take(rows), part=where)
