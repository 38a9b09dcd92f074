"""Binned scores, highest first, with running sums: what keeping each bin and all above it gives."""

import math
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from reportgen.compute.evaluation import Evaluation
from reportgen.compute.matrix import Matrix
from reportgen.compute.stats.intervals import Mass
from reportgen.tally import Counts, Flags, Floats


def mass_of(model: Evaluation, table: pa.Table) -> Mass:
    """What each row of one of the tally's tables of scores stands for."""
    rows = Matrix.of(model.counted, table)
    mass, effects = rows.mass.scaled(model.estimator.expansion(rows)), model.estimates.design_effect
    if effects is not None:  # items that come in groups vary as fewer, heavier ones would
        mass.sums[:, 3] *= (
            effects[model.counted.places(table["label"])] if "label" in table.column_names else effects.max()
        )
    return mass


@dataclass(frozen=True)
class Ladder:
    at: Floats  # each step's lower edge; -inf holds the rows with no score
    kept: Mass
    right: Mass

    @classmethod
    def of(cls, bins: Floats, right: Flags, mass: Mass) -> "Ladder":
        edges, steps = np.unique(-bins, return_inverse=True)
        kept, hits = (Mass(part.by(steps, len(edges)).sums.cumsum(0)) for part in (mass, mass.where(right)))
        return cls(0.0 - edges, kept, hits)

    def roundest(self, step: int) -> float:
        """The shortest number that keeps the same items as this step's edge does."""
        at, below = float(self.at[step]), self.at[step + 1 : step + 2]
        if not np.isfinite(below).any():
            return at
        # Rounding a bin's edge down gives another edge, so no bin is split.
        shorter = (math.floor(round(at * 10**places, 6)) / 10**places for places in range(7))
        return next((number for number in shorter if below[0] < number <= at), at)


@dataclass(frozen=True)
class Ladders:
    by_class: dict[int, Ladder]  # for each class that the table holds
    together: Ladder

    @classmethod
    def of(cls, model: Evaluation, counts: Counts) -> "Ladders | None":
        """None without scores, and while some answer has no labelled item to stand for it."""
        if not counts or not model.estimates.complete:
            return None
        table = counts.table()
        classes, mass = model.counted.places(table["label"]), mass_of(model, table)
        bins, right = np.asarray(table["bin"]), np.asarray(table["right"])
        order = np.lexsort((right, bins, classes))
        parts = np.split(order, np.flatnonzero(np.diff(classes[order])) + 1)
        *ladders, together = (Ladder.of(bins[rows], right[rows], mass[rows]) for rows in (*parts, order))
        return cls(dict(zip(np.unique(classes).tolist(), ladders, strict=True)), together)
