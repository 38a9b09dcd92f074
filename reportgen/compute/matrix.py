"""The confusion matrix as arrays of its non-zero cells. Nothing here is dense in classes squared."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.compute.stats.intervals import Mass, ratio
from reportgen.tally import WHOLE, Counted, Flags, Floats, Ints


@dataclass(frozen=True)
class Quadrants:
    """Each class as a yes-or-no question. Verdicts, floors and cut-offs need nothing else."""

    hits: Mass
    actual: Mass
    predicted: Mass
    abstained: Mass
    total: Mass
    heaviest: Floats | None  # see Matrix

    @property
    def misses(self) -> Mass:
        return self.actual - self.hits

    @property
    def false_calls(self) -> Mass:
        return self.predicted - self.hits

    @property
    def rejections(self) -> Mass:
        return (self.total + self.hits) - (self.actual + self.predicted)

    @property
    def unseen_false_call(self) -> Floats:
        """What one more would weigh: if other classes were thinned out, as much as they, seen or not."""
        return self._opposite_of(self.misses) if self.heaviest is None else self.heaviest[:-1]

    @property
    def unseen_miss(self) -> Floats:
        """What one more would weigh: if the sample was drawn by answer, as much as the other answers."""
        if self.heaviest is None:
            return self._opposite_of(self.false_calls)
        second, first = np.sort(self.heaviest)[-2:]
        return np.where(self.heaviest[:-1] == first, second, first)

    def _opposite_of(self, mistakes: Mass) -> Floats:
        """If weights go by class and by answer, miss × false call = hit × rejection."""
        hit, rejection = self.hits.typical(), self.rejections.typical()
        return np.fmin(ratio(hit * rejection, mistakes.typical()), np.fmax(hit, rejection))


@dataclass(frozen=True)
class Matrix:
    """The cells of one slice. Place k is no answer, or no truth; above it, a baseline's own class."""

    k: int
    actual: Ints
    predicted: Ints
    baseline: Ints  # its answer to the same items; -1 where there is none to pair with
    mass: Mass
    # Where a sample's design says so: the most that an item with each answer weighs, seen or not.
    heaviest: Floats | None = None
    places: Ints | None = None  # once compacted: where each class, and no answer, stood before

    @classmethod
    def of(cls, counted: Counted, table: pa.Table) -> "Matrix":
        """In the table's own order of rows. A key that the table lacks is -1 throughout."""
        actual, predicted, baseline = (
            counted.places(table[name]) if name in table.column_names else np.full(len(table), -1)
            for name in ("actual", "predicted", "baseline")
        )
        mass = Mass.of(table["items"], table["w"], table["w2"])
        return cls(len(counted.classes), actual, predicted, baseline, mass)

    @classmethod
    def whole(cls, counted: Counted) -> "Matrix":
        """Of all the items, in an order that the files' does not change."""
        cells = cls.of(counted, counted.cells.filter(pc.field("slice") == WHOLE))
        return cells.take(np.lexsort((cells.baseline, cells.predicted, cells.actual)))

    def take(self, rows: Ints | Flags) -> "Matrix":
        keys = {name: getattr(self, name)[rows] for name in ("actual", "predicted", "baseline", "mass")}
        return replace(self, **keys)

    def merged(self) -> "Matrix":
        """The model's own matrix: in order, each cell once."""
        cells, rows = np.unique(self.actual * (self.k + 2) + self.predicted, return_inverse=True)
        actual, predicted = np.divmod(cells, self.k + 2)
        mass, unpaired = self.mass.by(rows, len(cells)), np.full(len(cells), -1)
        return replace(self, actual=actual, predicted=predicted, baseline=unpaired, mass=mass)

    def compacted(self) -> "Matrix":
        """Over only the classes that it holds, which in a slice may be few of many."""
        places = np.union1d(np.append(self.actual, self.k), self.predicted)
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
        return Quadrants(hits, actual, predicted, abstained, self.mass.sum(), self.heaviest)

    @property
    def unseen(self) -> float:
        """What one more item of any kind might weigh, if the design says."""
        return 0 if self.heaviest is None else float(self.heaviest.max())

    def per_class(self, classes: Ints, cells: Flags) -> Mass:
        return self.mass[cells].by(classes[cells], self.k)

    def weigh(self, cells: Flags) -> Mass:
        return self.mass[cells].sum()

    def of_predicted(self, per_class: Floats) -> Floats:
        """A per-class value for each cell's column; 0 where the column is no class."""
        return np.append(per_class, 0)[np.minimum(self.predicted, self.k)]
