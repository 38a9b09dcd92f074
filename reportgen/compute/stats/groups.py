"""How much more a sum varies when its terms come in groups than if they were independent."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import stdtrit

from reportgen.compute.stats.intervals import ratio, z_for
from reportgen.tally import Flags, Floats, Ints

# With this much evidence, a statistic's own design effect and the one that the usual correlation implies
# count equally. Without the latter, a rate with no miss seen would take its items as independent.
USUAL_WORTH = 20


def indicator(columns: Ints, rows: Flags, size: int) -> Any:
    """A sparse matrix with a 1 in each of these rows, at its column."""
    at = np.flatnonzero(rows & (columns < size))
    return sparse.csc_array((np.ones(len(at)), (at, columns[at])), shape=(len(columns), size))


def _by_column(matrix: Any, terms: Floats) -> Floats:
    """Adds up a term for each entry of a CSC matrix. scipy's own arithmetic would sort the entries first."""
    sums, filled = np.zeros(matrix.shape[1]), np.diff(matrix.indptr) > 0
    sums[filled] = np.add.reduceat(terms, matrix.indptr[:-1][filled])
    return sums


class Spread(NamedTuple):
    seen: Floats  # the design effect
    most: Floats  # what it would be if the items of a group were all alike
    groups: Floats  # their effective number
    largest: Floats  # the effective number of those that the variance rests on
    evidence: Floats  # roughly, four times the independent events behind `seen`


@dataclass(frozen=True)
class Groups:
    """A statistic is a column of slopes, one for each cell, with perhaps an offset that every cell adds."""

    blocks: Sequence[Any]  # sparse, groups by profiles: Σw
    cells: Any  # sparse, profiles by cells: what a unit of weight adds
    w: Floats  # by cell
    w2: Floats
    level: float
    correlation: float = 1  # the usual one within a group; at 1, each group counts once

    @cached_property
    def _totals(self) -> list[Floats]:
        """Each group's weight, block by block."""
        return [block @ self.cells.sum(axis=1) for block in self.blocks]

    def _squares(self, slopes: Any, offset: Floats | float) -> tuple[Floats, Floats, Floats]:
        """Σ of the squares of the groups' sums, the same for single items, and Σ of the fourth powers."""
        by_profile, (between, fourth) = self.cells @ slopes, np.zeros((2, slopes.shape[1]))
        for n, block in enumerate(self.blocks):
            sums = (block @ by_profile).tocsc()
            between += _by_column(sums, squares := np.square(sums.data))
            if np.any(offset):
                totals = self._totals[n]
                between += 2 * offset * _by_column(sums, sums.data * totals[sums.indices])
                between += offset**2 * np.square(totals).sum()
                fourth += np.square(totals**2).sum() * offset**4  # as if every item counted, as nearly all do
            else:
                fourth += _by_column(sums, np.square(squares))
        slopes = slopes.tocsc()
        weighted = slopes.data * self.w2[slopes.indices]
        alone = _by_column(slopes, slopes.data * weighted) + 2 * offset * _by_column(slopes, weighted)
        alone += offset**2 * self.w2.sum()
        return np.maximum(between, 0), np.maximum(alone, 0), fourth

    def measured(self, slopes: Any, base: Any, offset: Floats | float = 0, base_offset: float = 0) -> Spread:
        """`base` marks the items that each statistic concerns."""
        between, alone, _ = self._squares(slopes, offset)
        base_between, base_alone, base_fourth = self._squares(base, base_offset)
        groups = ratio((base.T @ self.w + base_offset * self.w.sum()) ** 2, base_between)
        # Residuals are taken from the groups' own mean, which a large group pulls towards itself.
        seen = ratio(between, alone * (1 - 1 / np.maximum(groups, 1.01)))
        evidence = np.fmin(ratio((abs(slopes).T @ self.w) ** 2, between), 4 * groups)
        most, largest = np.fmax(ratio(base_between, base_alone), 1), ratio(base_between**2, base_fourth)
        return Spread(seen, most, groups, largest, np.nan_to_num(evidence * (seen >= 0)))

    def design_effect(
        self, slopes: Any, base: Any, offset: Floats | float = 0, base_offset: float = 0
    ) -> Floats:
        """After Korn and Graubard. What groups add rests on the largest of them, and is widened for that."""
        spread = self.measured(slopes, base, offset, base_offset)
        seen, usual = np.nan_to_num(spread.seen), 1 + (spread.most - 1) * self.correlation
        blended = (spread.evidence * seen + USUAL_WORTH * usual) / (spread.evidence + USUAL_WORTH)
        effect = np.maximum(seen, blended).clip(1)
        widened = np.maximum(
            effect * self._few(spread.groups, 1), 1 + (effect - 1) * self._few(spread.largest, 3)
        )
        return np.minimum(widened, spread.most)

    def _few(self, groups: Floats, least_freedom: float) -> Floats:
        """(t/z)² for a variance that is estimated from so many groups."""
        return (stdtrit(np.fmax(groups - 1, least_freedom), (1 + self.level) / 2) / z_for(self.level)) ** 2

    def of_one(self, slopes: Floats, among: Flags | None = None) -> float:
        """The design effect of one statistic that concerns the items of those cells, or else every item."""
        base = np.ones(len(slopes)) if among is None else among.astype(float)
        columns = (sparse.csc_array(column[:, None]) for column in (slopes, base))
        return float(self.design_effect(*columns)[0])
