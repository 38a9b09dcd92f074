"""The confusion matrix as arrays of its non-zero cells. Nothing here is dense in classes squared."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from reportgen.compute.stats.intervals import Mass, difference, ratio
from reportgen.tally import Counted, Flags, Floats, Ints


@dataclass(frozen=True)
class Margins:
    """One quantity (items, Σw or Σw²) summed per class."""

    hits: Floats
    real: Floats
    called: Floats
    abstained: Floats
    total: float

    @property
    def others(self) -> Floats:
        return difference(self.total, self.real)

    @property
    def not_called(self) -> Floats:
        return difference(self.total, self.called)

    @property
    def rejections(self) -> Floats:
        return difference(self.total + self.hits, self.real + self.called)


@dataclass(frozen=True)
class Quadrants:
    """Each class against all the rest."""

    hits: Mass
    real: Mass
    called: Mass
    total: Mass

    def __getitem__(self, classes: Ints) -> "Quadrants":
        return Quadrants(self.hits[classes], self.real[classes], self.called[classes], self.total)

    @property
    def misses(self) -> Mass:
        return self.real - self.hits

    @property
    def false_calls(self) -> Mass:
        return self.called - self.hits

    @property
    def rejections(self) -> Mass:
        return (self.total + self.hits) - (self.real + self.called)

    def unseen_weight(self, opposite: Mass) -> Floats:
        """What one more mistake might weigh, given the mistakes of the opposite kind.

        If the other classes were thinned out, a false call weighs as much as they do, though none
        may have been seen. If the sample was drawn by the model's answers, it is a miss that does.
        """
        return self.rejections.typical * np.fmin(ratio(self.hits.typical, opposite.typical), 1)


@dataclass(frozen=True)
class Matrix:
    """`predicted` is k for no answer, and above that for a class that only a baseline has."""

    k: int
    actual: Ints
    predicted: Ints
    items: Floats
    w: Floats
    w2: Floats

    @classmethod
    def of(cls, counted: Counted, table: pa.Table, predicted: str = "predicted") -> "Matrix":
        """In the table's own order of rows."""
        sums = (np.asarray(table[name], dtype=np.float64) for name in ("items", "w", "w2"))
        return cls(
            len(counted.classes), counted.places(table["actual"]), counted.places(table[predicted]), *sums
        )

    def take(self, rows: Ints | Flags) -> "Matrix":
        return Matrix(
            self.k, self.actual[rows], self.predicted[rows], self.items[rows], self.w[rows], self.w2[rows]
        )

    def in_order(self) -> "Matrix":
        return self.take(np.lexsort((self.predicted, self.actual)))

    @cached_property
    def right(self) -> Flags:
        return np.asarray(self.actual == self.predicted)

    @cached_property
    def answered(self) -> Flags:
        return np.asarray(self.predicted != self.k)

    def per_class(self, classes: Ints, values: Floats) -> Floats:
        return np.bincount(classes, values, self.k)[: self.k].astype(np.float64)

    def margins(self, values: Floats) -> Margins:
        return Margins(
            hits=self.per_class(self.actual, values * self.right),
            real=self.per_class(self.actual, values),
            called=self.per_class(self.predicted, values),
            abstained=self.per_class(self.actual, values * ~self.answered),
            total=float(values.sum()),
        )

    @cached_property
    def count(self) -> Margins:
        return self.margins(self.items)

    @cached_property
    def mass(self) -> Margins:
        return self.margins(self.w)

    @cached_property
    def square(self) -> Margins:
        return self.margins(self.w2)

    @cached_property
    def quadrants(self) -> Quadrants:
        w, w2 = self.mass, self.square
        total = Mass(np.asarray(w.total), np.asarray(w2.total))
        return Quadrants(Mass(w.hits, w2.hits), Mass(w.real, w2.real), Mass(w.called, w2.called), total)

    def weigh(self, cells: Flags) -> Mass:
        return Mass(self.w * cells, self.w2 * cells).sum()

    def of_predicted(self, per_class: Floats) -> Floats:
        """A per-class value for each cell's column; 0 where the column is no class."""
        return np.append(per_class, 0)[np.minimum(self.predicted, self.k)]
