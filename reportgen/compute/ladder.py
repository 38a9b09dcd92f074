"""Binned scores, highest first, with running sums: what keeping each bin and all above it gives."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from reportgen.tally import Counted, Flags, Floats


@dataclass(frozen=True)
class Ladder:
    at: Floats  # each step's lower edge; -inf holds the rows with no score
    items: Floats
    right_items: Floats
    w: Floats
    right_w: Floats
    w2: Floats

    @classmethod
    def of(cls, bins: Floats, right: Flags, items: Floats, w: Floats, w2: Floats) -> "Ladder":
        edges, steps = np.unique(-bins, return_inverse=True)
        sums = (
            np.bincount(steps, each).astype(np.float64).cumsum()
            for each in (items, items * right, w, w * right, w2)
        )
        return cls(0.0 - edges, *sums)


def ladders(counted: Counted, table: pa.Table) -> tuple[dict[int, Ladder], Ladder]:
    """One for each class that the table holds, and one for them all together."""
    classes = counted.places(table["label"])
    columns = [np.asarray(table[name]) for name in ("bin", "right", "items", "w", "w2")]
    order = np.lexsort((columns[1], columns[0], classes))
    groups = np.split(order, np.flatnonzero(np.diff(classes[order])) + 1)
    each = {
        int(classes[rows[0]]): Ladder.of(*(column[rows] for column in columns))
        for rows in groups
        if len(rows)
    }
    return each, Ladder.of(*(column[order] for column in columns))
