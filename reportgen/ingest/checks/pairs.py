"""One model's answers against the truth, in the form that the checks read."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.tally import NO_ANSWER, Floats, Ints, summed


@dataclass(frozen=True)
class Pairs:
    """The cells of the answered items. With weights, `items` add up to the effective number."""

    labels: list[str]
    actual: Ints
    predicted: Ints
    items: Floats
    answered: float = 1  # their share of all the items
    unanswered: frozenset[str] = frozenset()  # the true labels of the others

    @classmethod
    def of(cls, cells: pa.Table, role: str, spelling: Mapping[str, str]) -> "Pairs":
        """From a tally's cells, for the answers in the column `role`."""
        every = summed(cells.select(["actual", role, "w", "w2"]).drop_null())
        table = every.filter(pc.field(role) != NO_ANSWER).sort_by(
            [("actual", "ascending"), (role, "ascending")]
        )
        keys = sorted({*table["actual"].unique().to_pylist(), *table[role].unique().to_pylist()})
        actual, predicted = (
            np.asarray(pc.index_in(table[side], pa.array(keys, pa.string())), np.int64)
            for side in ("actual", role)
        )
        w, w2 = table["w"].to_numpy(), table["w2"].to_numpy().sum()
        silent = every.filter(pc.field(role) == NO_ANSWER)["actual"].to_pylist()
        return cls(
            [spelling.get(key, key) for key in keys],
            actual,
            predicted,
            w * (w.sum() / w2 if w2 else 0),
            float(w.sum() / (every["w"].to_numpy().sum() or 1)),
            frozenset(spelling.get(key, key) for key in silent),
        )

    @cached_property
    def total(self) -> float:
        return float(self.items.sum())

    @cached_property
    def truths(self) -> Floats:
        return np.bincount(self.actual, self.items, len(self.labels)).astype(np.float64)

    @cached_property
    def answers(self) -> Floats:
        return np.bincount(self.predicted, self.items, len(self.labels)).astype(np.float64)

    @property
    def right(self) -> float:
        """The share of the answers that are right."""
        return float(self.items[self.actual == self.predicted].sum()) / self.total

    @property
    def ceiling(self) -> float:
        """The share that would be right if each answer were read as its commonest truth."""
        most = np.zeros(len(self.labels))
        np.maximum.at(most, self.predicted, self.items)
        return float(most.sum()) / self.total

    @property
    def chance(self) -> float:
        """The share that would be right if the same answers were dealt out at random."""
        return float(self.truths @ self.answers) / self.total**2

    @property
    def z(self) -> float:
        """How many standard errors `right` is above `chance` (Fleiss, Cohen and Everitt 1969)."""
        p, q, chance = self.truths / self.total, self.answers / self.total, self.chance
        variance = (chance + chance**2 - float(p * q @ (p + q))) / self.total
        return (self.right - chance) / math.sqrt(variance) if variance > 1e-30 else 0

    def relabelled(self, meant: Mapping[int, int]) -> "Pairs":
        """With each of these answers read as another."""
        places = np.arange(len(self.labels))
        places[list(meant)] = list(meant.values())
        return Pairs(self.labels, self.actual, places[self.predicted], self.items, self.answered)

    def best_relabelling(self) -> dict[int, int]:
        """The one-to-one reading of the answers that gets most right, without those that stay."""
        from scipy import sparse
        from scipy.sparse.csgraph import min_weight_full_bipartite_matching

        size = len(self.labels)
        # Whole numbers, on which the matching always ends. Each answer also has a spare class of its own.
        gains = np.r_[2 + np.round(self.items / self.items.max() * 1e9), np.ones(size)]
        places = np.r_[self.predicted, np.arange(size)], np.r_[self.actual, size + np.arange(size)]
        graph = sparse.csr_matrix((gains, places), (size, 2 * size))
        answers, truths = min_weight_full_bipartite_matching(graph, maximize=True)
        return {
            int(said): int(true) for said, true in zip(answers, truths, strict=True) if said != true < size
        }
