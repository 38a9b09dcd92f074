"""How much more a sum varies when its terms come in groups than if they were independent."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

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


@dataclass(frozen=True)
class Groups:
    """A statistic is a column of slopes, one for each cell, with perhaps an offset that every cell adds."""

    blocks: Sequence[Any]  # sparse, groups by profiles: Σw
    cells: Any  # sparse, profiles by cells: what a unit of weight adds
    w: Floats  # by cell
    w2: Floats
    level: float
    correlation: float = 1  # the usual one within a group; at 1, each group counts once

    def _squares(self, slopes: Any, offset: Floats | float) -> tuple[Floats, Floats]:
        """The sum of the squares of the groups' sums, and that of the single items'."""
        by_profile, between = self.cells @ slopes, np.zeros(slopes.shape[1])
        for block in self.blocks:
            sums = block @ by_profile
            between += sums.power(2).sum(axis=0)
            if np.any(offset):
                totals = block @ self.cells.sum(axis=1)
                between += 2 * offset * (sums.T @ totals) + offset**2 * (totals @ totals)
        alone = slopes.power(2).T @ self.w2 + 2 * offset * (slopes.T @ self.w2) + offset**2 * self.w2.sum()
        return np.maximum(between, 0), np.maximum(alone, 0)

    def measured(
        self, slopes: Any, base: Any, offset: Floats | float = 0, base_offset: float = 0
    ) -> tuple[Floats, ...]:
        """The design effect seen, the most it could be, the groups' effective number, and the evidence."""
        between, alone = self._squares(slopes, offset)
        base_between, base_alone = self._squares(base, base_offset)
        groups = ratio((base.T @ self.w + base_offset * self.w.sum()) ** 2, base_between)
        # Residuals are taken from the groups' own mean, which a large group pulls towards itself.
        seen = ratio(between, alone * (1 - 1 / np.maximum(groups, 1.01)))
        evidence = np.fmin(ratio((abs(slopes).T @ self.w) ** 2, between), 4 * groups)
        return (
            seen,
            np.fmax(ratio(base_between, base_alone), 1),
            groups,
            np.nan_to_num(evidence * (seen >= 0)),
        )

    def design_effect(
        self, slopes: Any, base: Any, offset: Floats | float = 0, base_offset: float = 0
    ) -> Floats:
        """After Korn and Graubard, with (t/z)² for the number of groups. `base` marks the items concerned."""
        seen, most, groups, evidence = self.measured(slopes, base, offset, base_offset)
        seen, usual = np.nan_to_num(seen), 1 + (most - 1) * self.correlation
        effect = np.fmax(seen, (evidence * seen + USUAL_WORTH * usual) / (evidence + USUAL_WORTH))
        few = (stdtrit(np.fmax(groups - 1, 1), (1 + self.level) / 2) / z_for(self.level)) ** 2
        return np.minimum(np.fmax(effect, 1) * few, most)

    def of_one(self, slopes: Floats) -> float:
        """The design effect of one statistic that concerns every item."""
        columns = (sparse.csc_array(column[:, None]) for column in (slopes, np.ones(len(slopes))))
        return float(self.design_effect(*columns)[0])
