"""The confusion matrix as arrays of its non-zero cells. Nothing here is dense in classes squared."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.compute.stats.intervals import Mass, ratio
from reportgen.tally import WHOLE, Counted, Flags, Floats, Ints

if TYPE_CHECKING:
    from reportgen.compute.stats.groups import Groups


@dataclass(frozen=True)
class Quadrants:
    """Each class as a yes-or-no question. Verdicts, floors and cut-offs need nothing else."""

    hits: Mass
    actual: Mass
    predicted: Mass
    abstained: Mass
    total: Mass
    unseen_false_call: Floats  # what one more would weigh
    unseen_miss: Floats

    @property
    def misses(self) -> Mass:
        return self.actual - self.hits

    @property
    def false_calls(self) -> Mass:
        return self.predicted - self.hits

    @property
    def rejections(self) -> Mass:
        return (self.total + self.hits) - (self.actual + self.predicted)


@dataclass(frozen=True)
class Matrix:
    """The cells of one slice. Place k is no answer, or no truth.

    Above it is an answer that only the baseline has, or a truth that the checker could not decide.
    """

    k: int
    actual: Ints
    predicted: Ints
    baseline: Ints  # its answer to the same items; -1 where there is none to pair with
    mass: Mass
    # Where a sample's design says so: the most that an item with each answer weighs, seen or not.
    heaviest: Floats | None = None
    places: Ints | None = None  # once compacted: where each class, and no answer, stood before
    part: tuple[int, str] = (WHOLE, "")  # the slice's column and value
    groups: "Groups | None" = None  # how the cells divide among groups, unless items are independent
    total: Mass | None = None  # of the items, where one may be in several cells or in none

    @classmethod
    def of(cls, counted: Counted, table: pa.Table, mass: Mass | None = None) -> "Matrix":
        """In the table's own order of rows. A key that the table lacks is -1 throughout."""
        actual, predicted, baseline = (
            counted.places(table[name]) if name in table.column_names else np.full(len(table), -1)
            for name in ("actual", "predicted", "baseline")
        )
        mass = mass or Mass.of(table["items"], table["w"], table["w2"])
        return cls(len(counted.classes), actual, predicted, baseline, mass)

    @classmethod
    def whole(cls, counted: Counted) -> "Matrix":
        """Of all the items, in an order that the files' does not change."""
        cells = cls.of(counted, counted.cells.filter(pc.field("slice") == WHOLE))
        return cells.take(np.lexsort((cells.baseline, cells.predicted, cells.actual)))

    def take(self, rows: Ints | Flags) -> "Matrix":
        keys = {name: getattr(self, name)[rows] for name in ("actual", "predicted", "baseline", "mass")}
        if groups := self.groups:
            keys["groups"] = replace(
                groups, cells=groups.cells[:, rows], w=groups.w[rows], w2=groups.w2[rows]
            )
        return replace(self, **keys)

    @property
    def by_class(self) -> "Matrix":
        """The cells that the classes' rates come from: these, unless an item has several labels."""
        return self

    def paired(self) -> "Matrix":
        """Only the items that the baseline has too."""
        return self.take(self.baseline >= 0)

    def turned(self) -> "Matrix":
        """The baseline's matrix of the same items, cell for cell."""
        return replace(self, predicted=self.baseline, baseline=self.predicted)

    def keys(self, is_paired: bool) -> Ints:
        """A number for each cell that is the same in every slice, compacted or not."""
        k = self.k if self.places is None else int(self.places[-1])
        places = np.arange(k + 3) if self.places is None else self.places
        return (places[self.actual] * (k + 3) + places[self.predicted]) * (k + 3) + self.baseline * is_paired

    def renumbered(self, places: Ints, k: int) -> "Matrix":
        """The same cells among `k` other classes. `places` are those of its own, of no answer, and beyond."""
        heaviest = None
        if self.heaviest is not None:
            np.maximum.at(heaviest := np.zeros(k + 1), places[: self.k + 1].clip(max=k), self.heaviest)
        baseline = np.where(self.baseline < 0, -1, places[self.baseline])
        actual, predicted = places[self.actual], places[self.predicted]
        return replace(self, k=k, actual=actual, predicted=predicted, baseline=baseline, heaviest=heaviest)

    def merged(self) -> "Matrix":
        """The model's own matrix: in order, each cell once."""
        cells, rows = np.unique(self.actual * (self.k + 2) + self.predicted, return_inverse=True)
        actual, predicted = np.divmod(cells, self.k + 2)
        mass, unpaired = self.mass.by(rows, len(cells)), np.full(len(cells), -1)
        return replace(self, actual=actual, predicted=predicted, baseline=unpaired, mass=mass)

    def compacted(self) -> "Matrix":
        """Over only the classes that it holds, which in a slice may be few of many."""
        places = np.union1d(np.append(np.minimum(self.actual, self.k), self.k), self.predicted)
        actual, predicted = np.searchsorted(places, self.actual), np.searchsorted(places, self.predicted)
        return replace(self, k=len(places) - 1, actual=actual, predicted=predicted, places=places)

    @cached_property
    def right(self) -> Flags:
        return np.asarray(self.actual == self.predicted)

    @cached_property
    def answered(self) -> Flags:
        return np.asarray(self.predicted != self.k)

    @cached_property
    def quadrants(self) -> Quadrants:
        hits, abstained = (self.per_class(self.actual, cells) for cells in (self.right, ~self.answered))
        actual, predicted = self.mass.by(self.actual, self.k), self.mass.by(self.predicted, self.k)
        counts = Quadrants(
            hits, actual, predicted, abstained, self.total or self.mass.sum(), *np.zeros((2, self.k))
        )
        if self.heaviest is None:
            false_call = self._unseen(counts, counts.misses, self.predicted)
            miss = self._unseen(counts, counts.false_calls, self.actual)
        else:
            second, first = sorted([0.0, *self.heaviest.tolist()])[-2:]
            false_call = self.heaviest[:-1]
            miss = np.where(false_call == first, second, first)
        return replace(counts, unseen_false_call=false_call, unseen_miss=miss)

    def _unseen(self, counts: Quadrants, opposite: Mass, classes: Ints) -> Floats:
        """As much as the class's heaviest, or as the weights imply if they go by class and by answer.

        In that case, miss × false call = hit × rejection, whether or not such a mistake was seen.
        """
        hit, rejection, heaviest = counts.hits.typical(), counts.rejections.typical(), np.zeros(self.k + 2)
        np.fmax.at(heaviest, classes, self.mass.typical())
        return np.fmax(
            np.fmin(ratio(hit * rejection, opposite.typical()), np.fmax(hit, rejection)), heaviest[:-2]
        )

    @property
    def unseen(self) -> float:
        """What one more item of any kind might weigh."""
        return float(
            np.fmax.reduce(self.mass.typical() if self.heaviest is None else self.heaviest, initial=0)
        )

    def per_class(self, classes: Ints, cells: Flags) -> Mass:
        return self.mass[cells].by(classes[cells], self.k)

    def weigh(self, cells: Flags) -> Mass:
        return self.mass[cells].sum()

    def of_actual(self, per_class: Floats) -> Floats:
        """A per-class value for each cell's row; 0 where the row is no class."""
        return np.append(per_class, 0)[np.minimum(self.actual, self.k)]

    def of_predicted(self, per_class: Floats) -> Floats:
        """A per-class value for each cell's column; 0 where the column is no class."""
        return np.append(per_class, 0)[np.minimum(self.predicted, self.k)]
