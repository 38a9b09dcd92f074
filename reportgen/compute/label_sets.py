"""The cells of items that have any number of labels: by how each item fared, and class by class."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.compute.matrix import Matrix, Quadrants
from reportgen.compute.stats.intervals import Mass, ratio
from reportgen.tally import PERIOD, WHOLE, Counted, Flags, Floats, Ints

MICRO = {"micro_precision": 0.0, "micro_recall": 1.0, "micro_f1": 0.5}  # the actual labels' part of the base
SET_FIGURES = (*MICRO, "samples_f1", "hamming_loss")
RADIX = 1_000_003


@dataclass(frozen=True, kw_only=True)
class SetMatrix(Matrix):
    """A cell holds the items that fared alike. Its truth is 0, and so is an answer that is wholly right."""

    counts: Ints  # by cell: an item's hits, false labels and missed labels
    baseline_counts: Ints
    labels: Matrix = field(repr=False)  # an item is in a cell for each class that it has or is given

    @property
    def by_class(self) -> Matrix:
        return self.labels

    @cached_property
    def quadrants(self) -> Quadrants:
        return self.labels.quadrants

    def take(self, rows: Ints | Flags) -> Matrix:
        raise NotImplementedError("the classes' cells cannot follow an arbitrary choice of items")

    def paired(self) -> "SetMatrix":
        rows = self.baseline >= 0
        names = ("actual", "predicted", "baseline", "mass", "counts", "baseline_counts")
        labels = replace(self.labels.paired(), total=self.weigh(rows))
        return replace(self, **{name: getattr(self, name)[rows] for name in names}, labels=labels)

    def turned(self) -> "SetMatrix":
        return replace(
            self, predicted=self.baseline, baseline=self.predicted, counts=self.baseline_counts,
            baseline_counts=self.counts, labels=self.labels.turned(),
        )  # fmt: skip

    def merged(self) -> "SetMatrix":
        return self

    def compacted(self) -> "SetMatrix":
        return replace(self, places=np.arange(self.k + 1))

    def keys(self, is_paired: bool) -> Ints:
        keys = np.zeros(len(self.actual), np.int64)
        for column in (self.predicted, *self.counts.T, *(self.baseline, *self.baseline_counts.T) * is_paired):
            keys = keys * RADIX + column  # it may wrap around
        return keys

    def terms(self, figure: str) -> tuple[Floats, Floats]:
        """What an item of each cell adds to one of SET_FIGURES, above the line and below it."""
        hits, false, missed = self.counts.T.astype(float)
        if figure == "hamming_loss":
            return false + missed, np.full(len(hits), float(self.k))
        if figure == "samples_f1":  # giving no label where none belongs is wholly right
            f1 = np.nan_to_num(ratio(2 * hits, 2 * hits + false + missed))
            return np.where(self.right, 1.0, f1), np.ones(len(hits))
        return hits, hits + MICRO[figure] * missed + (1 - MICRO[figure]) * false

    def residuals(self, figure: str) -> tuple[Floats, Floats]:
        """A micro average's slopes by the items' cells, and by the classes'."""
        (top, bottom), labels, a = self.terms(figure), self.labels, MICRO[figure]
        scale = np.nan_to_num(ratio(1, bottom @ self.mass.w))
        value, actual, given = top @ self.mass.w * scale, labels.actual < self.k, labels.predicted < self.k
        return (top - value * bottom) * scale, (
            actual * given - value * (a * actual + (1 - a) * given)
        ) * scale

    def overlap(self, by_item: Floats, by_class: Floats) -> float:
        """How many times a variance grows because an item's labels go right or wrong together."""
        if self.labels.groups:  # an item lies within its group, which allows for that
            return 1.0
        return float(np.fmax(ratio(self.mass.w2 @ by_item**2, self.labels.mass.w2 @ by_class**2), 1))


def _column(table: pa.Table, name: str) -> Ints:
    """-1 for null, and throughout if the table lacks it."""
    if name not in table.column_names:
        return np.full(len(table), -1)
    return np.asarray(table[name].cast(pa.int64()).fill_null(-1))


def _mass(table: pa.Table) -> Mass:
    return Mass.of(table["items"], table["w"], table["w2"])


def label_cells(counted: Counted, table: pa.Table, mass: Mass | None = None) -> Matrix:
    """From `MultiLabel.classes`. Place k + 1 is "not this class", as a truth or as an answer."""
    k, label = len(counted.classes), counted.places(table["label"])
    actual, predicted, baseline = (_column(table, name) for name in ("actual", "predicted", "baseline"))
    return Matrix(
        k,
        np.where(actual > 0, label, k + 1),
        np.where(predicted > 0, label, k + _column(table, "answered")),
        np.select([baseline > 0, baseline == 0], [label, k + 1], -1),
        mass or _mass(table),
    )


def item_cells(table: pa.Table, labels: Matrix, mass: Mass | None = None) -> SetMatrix:
    """From `MultiLabel.items`, with the cells of the same items' classes."""
    k, mass = labels.k, mass or _mass(table)
    counts = np.column_stack([_column(table, name) for name in ("hits", "false", "missed")])
    hits, false = _column(table, "baseline_hits"), _column(table, "baseline_false")
    before = np.column_stack([hits, false, counts[:, 0] + counts[:, 2] - hits])

    def answers(counts: Ints, answered: Ints) -> Ints:
        return np.select([answered < 0, answered == 0, counts[:, 1:].any(1)], [-1, k, k + 1], 0)

    return SetMatrix(
        k, np.zeros(len(table), np.int64), answers(counts, _column(table, "answered")),
        answers(before, _column(table, "baseline_answered")), mass, part=labels.part,
        counts=counts, baseline_counts=before, labels=replace(labels, total=mass.sum()),
    )  # fmt: skip


def set_parts(counted: Counted, chosen: pc.Expression) -> Iterator[SetMatrix]:
    """The cells of each chosen slice or period that has labelled items, by column and then by value."""
    sets = counted.multi_label
    assert sets
    items, classes = (_by_part(table.filter(chosen)) for table in (sets.items, sets.classes))
    for part, table in items.items():
        labels = label_cells(counted, classes.get(part, sets.classes[:0]))
        yield item_cells(table, replace(labels, part=part))


def _by_part(table: pa.Table) -> dict[tuple[int, str], pa.Table]:
    """Each in an order that the files' does not change."""
    names = dict.fromkeys(["slice", "value", *table.column_names])
    table = table.sort_by([(name, "ascending") for name in names])
    sizes = table.group_by(["slice", "value"], use_threads=False).aggregate([([], "count_all")])
    parts, start = {}, 0
    for column, value, size in sorted(zip(*sizes.to_pydict().values(), strict=True)):
        parts[column, value], start = table.slice(start, size), start + size
    return parts


def whole_cells(counted: Counted) -> Matrix:
    """The cells of all the items, whether they have one label each or any number."""
    if not counted.multi_label:
        return Matrix.whole(counted)
    return next(set_parts(counted, pc.field("slice") == WHOLE))


def period_cells(counted: Counted, start: str) -> Matrix | None:
    """The same for the period that starts then; None if it has no cell."""
    chosen = (pc.field("slice") == PERIOD) & (pc.field("value") == start)
    if counted.multi_label:
        return next(set_parts(counted, chosen), None)
    table = counted.cells.filter(chosen)
    return replace(Matrix.of(counted, table), part=(PERIOD, start)) if len(table) else None


def of_totals(hits: Floats, actual: Floats, predicted: Floats, items: float) -> Matrix:
    """The classes' cells from each one's totals, as an earlier run has them."""
    k, classes = len(hits), np.arange(len(hits))
    other, mass = np.full(k, k + 1), np.concatenate([hits, actual - hits, predicted - hits]).clip(0)
    sides = np.concatenate([classes, classes, other]), np.concatenate([classes, other, classes])
    return Matrix(k, *sides, np.full(3 * k, -1), Mass.of(mass), total=Mass.of(items))
