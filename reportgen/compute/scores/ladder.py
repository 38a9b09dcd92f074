"""Binned scores, highest first, with running sums: what keeping each bin and all above it gives."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from reportgen.compute.evaluation import Evaluation
from reportgen.compute.matrix import Matrix
from reportgen.compute.stats.intervals import Mass
from reportgen.tally import Flags, Floats, Ints


def mass_of(model: Evaluation, table: pa.Table, classes: Ints | int | None = None) -> Mass:
    """What each row of one of the tally's tables of scores stands for. `classes` are the scores' own."""
    mass = Mass.of(*(table[name] for name in ("items", "w", "w2") if name in table.column_names))
    if ((expansion := model.estimator.expansion(Matrix.of(model.counted, table, mass))) != 1).any():
        mass = mass.scaled(expansion)
    # Items that come in groups vary as fewer, heavier ones would.
    if (effects := model.estimates.design_effect) is not None:
        mass.sums[:, 3] *= effects.max() if classes is None else effects[classes]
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


class ClassLadders(Mapping[int, Ladder]):
    """Each class's own score. A ladder is built when it is asked for, since a thousand would fill memory."""

    def __init__(self, model: Evaluation) -> None:
        # There is nothing to say while some answer has no labelled item to stand for it.
        buckets = model.counted.tally.scores.items() if model.estimates.complete else ()
        homes = {key: (counts, place) for keys, counts in buckets for place, key in enumerate(keys)}
        self.model = model
        self.classes = {c: homes[it.key] for c, it in enumerate(model.counted.classes) if it.key in homes}

    def __iter__(self) -> Iterator[int]:
        return iter(self.classes)

    def __len__(self) -> int:
        return len(self.classes)

    def __getitem__(self, c: int) -> Ladder:
        return Ladder.of(*self._rows(c))

    def outline(self, c: int) -> Ladder:
        """With one step for all the bins between two that hold the class. The ends stay as they are.

        It has the same AUC and average precision, and for one class in a thousand, far fewer steps.
        """
        bins, right, mass = self._rows(c)
        marks = np.unique(np.append(bins[right], [bins.min(), bins.max()]))
        below = np.searchsorted(marks, bins, "right") - 1
        return Ladder.of(
            np.where(marks[below] == bins, bins, np.nextafter(marks, marks[-1])[below]), right, mass
        )

    def _rows(self, c: int) -> tuple[Floats, Flags, Mass]:
        counts, place = self.classes[c]
        table = counts.table().filter(np.asarray(counts.table()["place"]) == place)
        return np.asarray(table["bin"]), np.asarray(table["right"]), mass_of(self.model, table, c)


@dataclass(frozen=True)
class Answers:
    """The confidence in the answers."""

    by_class: dict[int, Ladder]  # for each class that is given
    together: Ladder

    @classmethod
    def of(cls, model: Evaluation) -> "Answers | None":
        """None without a confidence, and while some answer has no labelled item to stand for it."""
        if not (counts := model.counted.tally.confidence) or not model.estimates.complete:
            return None
        table = counts.table()
        classes = model.counted.places(table["label"])
        bins, right, mass = (
            np.asarray(table["bin"]),
            np.asarray(table["right"]),
            mass_of(model, table, classes),
        )
        order = np.lexsort((right, bins, classes))
        parts = np.split(order, np.flatnonzero(np.diff(classes[order])) + 1)
        *ladders, together = (Ladder.of(bins[rows], right[rows], mass[rows]) for rows in (*parts, order))
        return cls(dict(zip(np.unique(classes).tolist(), ladders, strict=True)), together)
