"""Items that come in groups, such as a customer's messages: any estimator, with the group as its unit."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow.compute as pc
from scipy import sparse

from reportgen.compute.estimates import Estimates
from reportgen.compute.estimators.protocol import Estimator
from reportgen.compute.estimators.weighted import f1_rates
from reportgen.compute.estimators.widened import Widened
from reportgen.compute.matrix import Matrix
from reportgen.compute.stats.groups import Groups, indicator
from reportgen.compute.stats.intervals import Mass, Rates, clopper_pearson, ratio
from reportgen.tally import PERIOD, WHOLE, Counted, Ints

EARLIER = f"slice:{WHOLE}"  # empty in the profiles that the main figures cover
ONE_BLOCK = 500_000  # up to this many entries, all the groups are worked on at once


class Grouped(Widened):
    def __init__(self, inner: Estimator, counted: Counted, cells: Matrix) -> None:
        super().__init__(inner)
        self.table = counted.tally.groups.profiles.table().sort_by("profile")
        self.blocks = _blocks(counted, self.table["profile"].to_numpy())
        w = sum(block.sum(axis=0) for block in self.blocks)
        self.profiles = Matrix.of(counted, self.table, Mass.of(w))
        self.scale, self.correlation = inner.expansion(self.profiles), 1.0
        whole = inner.estimate(cells)
        groups, (right, everything, _) = self._groups(whole.matrix), _overall(whole.matrix)
        residuals = right - everything * np.nan_to_num(whole.accuracy.value)
        seen, most, *_ = groups.measured(residuals, everything)
        self.correlation = float(np.nan_to_num(ratio(seen - 1, most - 1), nan=1).clip(0, 1)[0])
        effect = replace(groups, correlation=self.correlation).design_effect(residuals, everything)[0]
        number = sum(len(np.unique(block[:, self._members[WHOLE, ""]].indices)) for block in self.blocks)
        worth = float(whole.accuracy.n / effect)
        self.basis = replace(inner.basis, kind="grouped", groups=number, effective_items=worth)

    def estimate_pair(self, cells: Matrix) -> tuple[Estimates, Estimates]:
        new, old = self.inner.estimate_pair(cells)
        groups = self._groups(new.matrix)
        return in_groups(new, groups), in_groups(old, groups)

    def widen(self, estimates: Estimates) -> Estimates:
        return (
            in_groups(estimates, self._groups(estimates.matrix))
            if len(estimates.matrix.actual)
            else estimates
        )

    @cached_property
    def _members(self) -> dict[tuple[int, str], Ints]:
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

    def _groups(self, matrix: Matrix) -> Groups:
        """How this matrix's cells divide among the groups, each cell keeping the weight that it has here."""
        members, size = self._members[matrix.part], self.profiles.k + 3
        is_paired = bool((matrix.baseline >= 0).all())
        members = members[self.profiles.baseline[members] >= 0] if is_paired else members

        def keys(cells: Matrix) -> Ints:
            places = np.arange(size) if cells.places is None else cells.places
            return (places[cells.actual] * size + places[cells.predicted]) * size + cells.baseline * is_paired

        order = np.argsort(ours := keys(matrix), kind="stable")
        theirs = keys(self.profiles.take(members))
        homes = order[np.searchsorted(ours[order], theirs)]
        known, at = np.unique(ours, return_inverse=True)
        there = np.bincount(at[homes], (self.profiles.mass.w * self.scale)[members], len(known))
        scale = self.scale[members] * np.nan_to_num(ratio(np.bincount(at, matrix.mass.w), there))[at[homes]]
        cells = sparse.csc_array((scale, (members, homes)), shape=(len(self.table), len(ours)))
        return Groups(self.blocks, cells, matrix.mass.w, matrix.mass.w2, self.level, self.correlation)


def in_groups(estimates: Estimates, groups: Groups) -> Estimates:
    """With every interval widened for how the cells divide among the groups."""
    matrix, rates, effects = replace(estimates.matrix, groups=groups), estimates.classes, []

    def grouped(rate: Rates, hits: Any, base: Any, everything: float = 0) -> Rates:
        """With `everything` at 1, both hits and base are all the items less what is given."""
        value = np.nan_to_num(np.atleast_1d(rate.value))
        effects.append(groups.design_effect(hits - base * value, base, everything * (1 - value), everything))
        wider = clopper_pearson(rate.value, rate.n / effects[-1].reshape(np.shape(rate.n)), groups.level)
        return replace(rate.covering(wider), n=wider.n)

    every = np.ones(len(matrix.actual), bool)
    hits = indicator(matrix.actual, matrix.right, matrix.k)
    actual, predicted = (indicator(side, every, matrix.k) for side in (matrix.actual, matrix.predicted))
    either = actual + predicted - hits
    overlap = grouped(replace(rates.f1, value=rates.f1.value / (2 - rates.f1.value)), hits, either)
    classes = replace(
        rates,
        precision=grouped(rates.precision, hits, predicted),
        recall=grouped(rates.recall, hits, actual),
        f1=replace(rates.f1.covering(f1_rates(rates.f1.value, overlap.n, groups.level)), n=overlap.n),
        specificity=grouped(rates.specificity, -either, -actual, 1),
        npv=grouped(rates.npv, -either, -predicted, 1),
    )
    by_class = np.max(effects, axis=0)
    right, everything, answered = _overall(matrix)
    return replace(
        estimates,
        matrix=matrix,
        classes=classes,
        accuracy=grouped(estimates.accuracy, right, everything),
        coverage=grouped(estimates.coverage, answered, everything),
        accuracy_when_answered=grouped(estimates.accuracy_when_answered, right, answered),
        design_effect=by_class,
    )


def _overall(matrix: Matrix) -> list[Any]:
    """The right cells, all of them and the answered, each as one column."""
    first = np.zeros(len(matrix.actual), np.int64)
    return [indicator(first, cells, 1) for cells in (matrix.right, first == 0, matrix.answered)]


def _blocks(counted: Counted, profiles: Ints) -> Sequence[Any]:
    """Sparse matrices of groups by profiles. The groups' order is that of their hashes, not of the rows."""
    blocks = []
    for table in (bucket.table() for bucket in counted.tally.groups.buckets if bucket):
        groups, rows = np.unique(table["group"].to_numpy(), return_inverse=True)
        at = rows.astype(np.int32), np.searchsorted(profiles, table["profile"].to_numpy()).astype(np.int32)
        blocks.append(sparse.csc_array((table["w"].to_numpy(), at), shape=(len(groups), len(profiles))))
    return [sparse.vstack(blocks, "csc")] if sum(block.nnz for block in blocks) <= ONE_BLOCK else blocks
