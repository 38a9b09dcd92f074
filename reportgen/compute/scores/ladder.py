"""Binned scores, highest first, with running sums: what keeping each bin and all above it gives."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from reportgen.compute.stats.intervals import Mass
from reportgen.tally import Counted, Flags, Floats


@dataclass(frozen=True)
class Ladder:
    at: Floats  # each step's lower edge; -inf holds the rows with no score
    items: Floats
    right_items: Floats
    kept: Mass
    right: Mass

    @classmethod
    def of(cls, bins: Floats, right: Flags, items: Floats, w: Floats, w2: Floats) -> "Ladder":
        edges, steps = np.unique(-bins, return_inverse=True)

        def running(values: Floats) -> Floats:
            return np.bincount(steps, values).astype(np.float64).cumsum()

        kept, hits = Mass(running(w), running(w2)), Mass(running(w * right), running(w2 * right))
        return cls(0.0 - edges, running(items), running(items * right), kept, hits)


@dataclass(frozen=True)
class Ladders:
    by_class: dict[int, Ladder]  # for each class that the table holds
    together: Ladder

    @classmethod
    def of(cls, counted: Counted, table: pa.Table) -> "Ladders":
        classes = counted.places(table["label"])
        columns = [np.asarray(table[name]) for name in ("bin", "right", "items", "w", "w2")]
        order = np.lexsort((columns[1], columns[0], classes))
        groups = np.split(order, np.flatnonzero(np.diff(classes[order])) + 1)
        by_class = {int(classes[rows[0]]): Ladder.of(*(each[rows] for each in columns)) for rows in groups}
        return cls(by_class, Ladder.of(*(each[order] for each in columns)))
