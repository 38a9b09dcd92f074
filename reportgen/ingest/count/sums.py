"""Sums over a chunk's rows, by columns that are coded as an index into a few values."""

import math
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.tally import Flags, Floats, Ints

Column = tuple[Ints, pa.Array]  # an index per row, into these values


class Sums:
    """Adds up items, weights and squared weights over groups of one chunk's rows."""

    def __init__(self, rows: pa.Table, at: Ints | slice = slice(None)) -> None:
        """With `at`, over those rows, each as often as it is named."""
        self.names = set(rows.column_names)
        self.counts = floats(rows["count"])[at] if "count" in rows.column_names else None
        self.weights = floats(rows["weight"])[at] if "weight" in rows.column_names else None

    def each(self, rows: Ints) -> dict[str, Floats]:
        """What each of these rows adds. Without weights that is only its items."""
        items = np.ones(len(rows)) if self.counts is None else self.counts[rows]
        if self.weights is None:
            return {"items": items}
        mass = self.weights[rows] * items
        return {"items": items, "w": mass, "w2": mass * self.weights[rows]}

    def by(self, keys: dict[str, Column], use: Flags | None = None) -> pa.Table:
        rows = slice(None) if use is None or use.all() else use
        sizes = [len(values) for _, values in keys.values()]
        packed = _packed([codes for codes, _ in keys.values()], sizes)[rows]
        if math.prod(sizes) <= 4 * len(packed):
            groups = np.arange(math.prod(sizes))
        else:
            groups, packed = np.unique(packed, return_inverse=True)
        counts = None if self.counts is None else self.counts[rows]
        items = w = w2 = np.bincount(packed, counts, len(groups)).astype(np.float64)
        if self.weights is not None:
            weights = self.weights[rows]
            mass = weights if counts is None else weights * counts
            w, w2 = (
                np.bincount(packed, column, len(groups)).astype(np.float64)
                for column in (mass, mass * weights)
            )
        seen = np.flatnonzero(items)
        places = np.unravel_index(groups[seen], sizes)
        columns = {
            name: values.take(at) for (name, (_, values)), at in zip(keys.items(), places, strict=True)
        }
        return pa.table(columns | {"items": items[seen], "w": w[seen], "w2": w2[seen]})


def _packed(codes: Sequence[Ints], sizes: Sequence[int]) -> Ints:
    packed = codes[0].astype(np.int64)
    for more, size in zip(codes[1:], sizes[1:], strict=True):
        packed *= size
        packed += more
    return packed


def coded(column: pa.ChunkedArray | pa.Array, keep_nulls: bool = False) -> Column:
    """A null, from a side of a join that lacks the row, is an empty value unless it is kept."""
    if isinstance(column, pa.ChunkedArray):
        column = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    if not pa.types.is_dictionary(column.type):
        column = column.fill_null("") if column.null_count and not keep_nulls else column
        column = column.dictionary_encode(null_encoding="encode")
    return column.indices.to_numpy(), column.dictionary


def floats(column: pa.ChunkedArray) -> Floats:
    return np.asarray(column.to_numpy(), dtype=np.float64)


def equal(column: Column, *values: str) -> Flags:
    matches = np.asarray(pc.is_in(column[1], pa.array(values)))
    return matches[column[0]] if matches.any() else np.zeros(len(column[0]), bool)


def among(column: Column, values: pa.Array) -> Ints:
    """Each row's first index in `values`, or -1."""
    return np.asarray(pc.index_in(column[1], values).fill_null(-1), dtype=np.int64)[column[0]]
