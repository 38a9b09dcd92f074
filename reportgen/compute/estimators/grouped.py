"""Items that come in groups, such as a customer's messages: any estimator, with the group as its unit."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from reportgen.compute.estimates import Estimates
from reportgen.compute.estimators.protocol import Estimator
from reportgen.compute.estimators.weighted import f1_rates
from reportgen.compute.estimators.widened import Widened
from reportgen.compute.label_sets import SetMatrix, item_cells, label_cells
from reportgen.compute.matrix import Matrix
from reportgen.compute.stats.groups import Groups, indicator
from reportgen.compute.stats.intervals import Mass, Rates, clopper_pearson, ratio
from reportgen.tally import PERIOD, WHOLE, Counted, Floats, GroupCounts, Ints

EARLIER = f"slice:{WHOLE}"  # empty in the profiles that the main figures cover
ONE_BLOCK = 500_000  # up to this many entries, all the groups are worked on at once


class Membership:
    """Which groups the items of each cell belong to. `cells_of` reads a table of profiles as cells."""

    def __init__(
        self, counts: GroupCounts, cells_of: Callable[[pa.Table, Mass], Matrix], estimator: Estimator
    ) -> None:
        self.table = counts.profiles.table().sort_by("profile")
        self.blocks = _blocks(counts, self.table["profile"].to_numpy())
        self.profiles = cells_of(self.table, Mass.of(sum(block.sum(axis=0) for block in self.blocks)))
        self.entries = np.sum([np.diff(block.indptr) for block in self.blocks], axis=0)  # by profile
        self.scale = estimator.expansion(self.profiles)
        self._keys = [self.profiles.keys(is_paired) for is_paired in (False, True)]

    @cached_property
    def members(self) -> dict[tuple[int, str], Ints]:
        """The profiles in each slice."""
        numbered = self.table.append_column("row", [np.arange(len(self.table))])
        covered = numbered.filter(pc.field(EARLIER) == "") if EARLIER in numbered.column_names else numbered
        members = {(WHOLE, ""): covered["row"].to_numpy()}
        for name in (
            name for name in self.table.column_names if name.startswith("slice:") and name != EARLIER
        ):
            column = int(name.partition(":")[2])
            by_value = (numbered if column == PERIOD else covered).group_by(name, use_threads=False)
            for value, rows in zip(*by_value.aggregate([("row", "list")]).columns, strict=True):
                members[column, value.as_py()] = rows.values.to_numpy()
        return members

    def groups(self, matrix: Matrix, level: float, correlation: float) -> Groups:
        """How this matrix's cells divide among the groups, each cell keeping the weight that it has here."""
        members = self.members.get(matrix.part, np.zeros(0, np.int64))
        is_paired = bool((matrix.baseline >= 0).all())
        members = members[self.profiles.baseline[members] >= 0] if is_paired else members
        order = np.argsort(ours := matrix.keys(is_paired), kind="stable")
        homes = order[np.searchsorted(ours[order], self._keys[is_paired][members])]
        known, at = np.unique(ours, return_inverse=True)
        there = np.bincount(at[homes], (self.profiles.mass.w * self.scale)[members], len(known))
        scale = self.scale[members] * np.nan_to_num(ratio(np.bincount(at, matrix.mass.w), there))[at[homes]]
        if self.entries[members].sum() > ONE_BLOCK:
            blocks, rows = self.blocks, members
        else:  # so that a slice costs as its own groups do, and not as all the groups
            blocks, rows = [_narrowed(self.blocks, members)], np.arange(len(members))
        cells = sparse.csc_array((scale, (rows, homes)), shape=(blocks[0].shape[1], len(ours)))
        return Groups(blocks, cells, matrix.mass.w, matrix.mass.w2, level, correlation)


class Grouped(Widened):
    def __init__(self, inner: Estimator, counted: Counted, cells: Matrix) -> None:
        super().__init__(inner)
        if (sets := counted.multi_label) and sets.item_groups and sets.class_groups:
            self.of_items = Membership(
                sets.item_groups, lambda table, mass: item_cells(table, cells.by_class, mass), inner
            )
            self.of_labels = Membership(sets.class_groups, partial(label_cells, counted), inner)
        else:
            self.of_items = Membership(counted.tally.groups, partial(Matrix.of, counted), inner)
        whole = inner.estimate(cells)
        groups = self.of_items.groups(whole.matrix, self.level, 1.0)
        right, everything, _ = _overall(whole.matrix)
        residuals = right - everything * np.nan_to_num(whole.accuracy.value)
        seen, most, *_ = groups.measured(residuals, everything)
        self.correlation = float(np.nan_to_num(ratio(seen - 1, most - 1), nan=1).clip(0, 1)[0])
        effect = replace(groups, correlation=self.correlation).design_effect(residuals, everything)[0]
        members = self.of_items.members[WHOLE, ""]
        number = sum(
            np.count_nonzero(np.bincount(block[:, members].indices)) for block in self.of_items.blocks
        )
        worth = float(whole.accuracy.n / effect)
        self.basis = replace(inner.basis, kind="grouped", groups=int(number), effective_items=worth)

    def estimate_pair(self, cells: Matrix) -> tuple[Estimates, Estimates]:
        new, old = self.inner.estimate_pair(cells)
        groups = self._groups(new.matrix)
        return in_groups(new, *groups), in_groups(old, *groups)

    def pair(self, cells: Matrix) -> tuple[Matrix, Matrix]:
        new, old = self.inner.pair(cells)
        groups = self._groups(new)
        return _with_groups(new, *groups), _with_groups(old, *groups)

    def widen(self, estimates: Estimates) -> Estimates:
        if not len(estimates.matrix.actual):
            return estimates
        return in_groups(estimates, *self._groups(estimates.matrix))

    def _groups(self, matrix: Matrix) -> tuple[Groups, Groups]:
        """Of the matrix's own cells, and of those that its classes' rates come from."""
        of_items = self.of_items.groups(matrix, self.level, self.correlation)
        if not isinstance(matrix, SetMatrix):
            return of_items, of_items
        return of_items, self.of_labels.groups(matrix.labels, self.level, self.correlation)


def _with_groups(matrix: Matrix, of_items: Groups, of_labels: Groups) -> Matrix:
    if isinstance(matrix, SetMatrix):
        matrix = replace(matrix, labels=replace(matrix.labels, groups=of_labels))
    return replace(matrix, groups=of_items)


def in_groups(estimates: Estimates, of_items: Groups, of_labels: Groups | None = None) -> Estimates:
    """With every interval widened for how the cells divide among the groups."""
    of_classes = of_labels or of_items
    whole, rates = _with_groups(estimates.matrix, of_items, of_classes), estimates.classes
    effects: list[Floats] = []
    matrix = whole.by_class

    def widened(rate: Rates, effect: Floats) -> Rates:
        wider = clopper_pearson(rate.value, rate.n / effect.reshape(np.shape(rate.n)), of_items.level)
        return replace(rate.covering(wider), n=wider.n)

    def of_the_rest(rate: Rates, wrong: Any, others: Any) -> Rates:
        """A rate among all the items but `others`."""
        if matrix.total is None:
            return grouped(rate, -either, -others, 1)
        # The items that it gets right are in no cell, so it goes by how its mistakes gather.
        return widened(rate, np.fmax(of_classes.design_effect(wrong, wrong), np.max(effects, axis=0)))

    def grouped(
        rate: Rates, hits: Any, base: Any, everything: float = 0, groups: Groups = of_classes
    ) -> Rates:
        """With `everything` at 1, both hits and base are all the items less what is given."""
        value = np.nan_to_num(np.atleast_1d(rate.value))
        effects.append(groups.design_effect(hits - base * value, base, everything * (1 - value), everything))
        return widened(rate, effects[-1])

    every = np.ones(len(matrix.actual), bool)
    hits = indicator(matrix.actual, matrix.right, matrix.k)
    actual, predicted = (indicator(side, every, matrix.k) for side in (matrix.actual, matrix.predicted))
    either = actual + predicted - hits
    overlap = grouped(replace(rates.f1, value=rates.f1.value / (2 - rates.f1.value)), hits, either)
    classes = replace(
        rates,
        precision=grouped(rates.precision, hits, predicted),
        recall=grouped(rates.recall, hits, actual),
        f1=replace(rates.f1.covering(f1_rates(rates.f1.value, overlap.n, of_items.level)), n=overlap.n),
        specificity=of_the_rest(rates.specificity, predicted - hits, actual),
        npv=of_the_rest(rates.npv, actual - hits, predicted),
    )
    by_class = np.max(effects, axis=0)
    right, everything, answered = _overall(whole)
    return replace(
        estimates,
        matrix=whole,
        classes=classes,
        accuracy=grouped(estimates.accuracy, right, everything, groups=of_items),
        coverage=grouped(estimates.coverage, answered, everything, groups=of_items),
        accuracy_when_answered=grouped(estimates.accuracy_when_answered, right, answered, groups=of_items),
        design_effect=by_class,
    )


def _overall(matrix: Matrix) -> list[Any]:
    """The right cells, all of them and the answered, each as one column."""
    first = np.zeros(len(matrix.actual), np.int64)
    return [indicator(first, cells, 1) for cells in (matrix.right, first == 0, matrix.answered)]


def _narrowed(blocks: Sequence[Any], profiles: Ints) -> Any:
    """One block of these profiles, with only the groups that have some."""
    block = sparse.vstack([block[:, profiles] for block in blocks], "csc")
    groups, rows = np.unique(block.indices, return_inverse=True)
    return sparse.csc_array((block.data, rows, block.indptr), shape=(len(groups), len(profiles)))


def _blocks(counts: GroupCounts, profiles: Ints) -> Sequence[Any]:
    """Sparse matrices of groups by profiles. The groups' order is that of their hashes, not of the rows."""
    blocks = []
    for table in (bucket.table() for bucket in counts.buckets if bucket):
        groups, rows = np.unique(table["group"].to_numpy(), return_inverse=True)
        at = rows.astype(np.int32), np.searchsorted(profiles, table["profile"].to_numpy()).astype(np.int32)
        blocks.append(sparse.csc_array((table["w"].to_numpy(), at), shape=(len(groups), len(profiles))))
    return [sparse.vstack(blocks, "csc")] if sum(block.nnz for block in blocks) <= ONE_BLOCK else blocks
