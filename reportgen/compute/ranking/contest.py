"""The models in order, every pair tested, and who may be the best."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations

import numpy as np

from reportgen.compute.estimators import choose
from reportgen.compute.label_sets import whole_cells
from reportgen.compute.matrix import Matrix
from reportgen.compute.ranking.criterion import Criterion, Lead, unpaired_lead
from reportgen.compute.stats.intervals import SLACK, defined
from reportgen.compute.stats.significance import ALPHA, holm_adjusted
from reportgen.result import Result
from reportgen.result.ranking import Choice, Outcome, Pair
from reportgen.tally.candidates import Candidates


class Duel:
    """Two models on the same items, whichever way round they were counted."""

    def __init__(self, candidates: Candidates, first: int, second: int, criterion: Criterion) -> None:
        self.counted, self.is_turned = (
            candidates.pairs[min(first, second), max(first, second)],
            first > second,
        )
        self.labels, self.cells = [info.label for info in self.counted.classes], whole_cells(self.counted)
        settings = criterion.settings
        self.estimator = choose(self.counted, self.cells, bool(settings.columns.weight), settings.level)

    def sides(self, cells: Matrix | None = None) -> tuple[Matrix, Matrix]:
        """The first's matrix and the second's, over all the items or in the cells of a slice."""
        one, other = self.estimator.pair(cells or self.cells)
        return (other, one) if self.is_turned else (one, other)


class Contest:
    """A model is its place in `candidates`."""

    def __init__(self, candidates: Candidates, results: Sequence[Result], criterion: Criterion) -> None:
        self.candidates, self.results, self.criterion = candidates, results, criterion
        self.names = candidates.names
        self.values = list(map(criterion.estimate, results, candidates.counted))
        self.order = sorted(range(len(results)), key=self._place)
        self.leads: dict[tuple[int, int], Lead] = {}
        self._only: dict[tuple[int, int], tuple[int, int]] = {}
        for pair in combinations(self.order, 2):
            self._test(*pair)
        adjusted = holm_adjusted([lead.p for lead in self.leads.values()]).tolist()
        self.adjusted = dict(zip(self.leads, adjusted, strict=True))

    def _place(self, model: int) -> float:
        """Those with no figure come last. Rounding in the last digits does not part equals."""
        value = self.values[model].value
        return np.inf if value is None else -self.criterion.sign * float(f"{value:.12g}")

    def duel(self, first: int, second: int) -> Duel:
        return Duel(self.candidates, first, second, self.criterion)

    def _test(self, a: int, b: int) -> None:
        duel, criterion = self.duel(a, b), self.criterion
        first, second = duel.sides()
        only_a, only_b = first.right & ~second.right, second.right & ~first.right
        self._only[a, b] = round(float(first.weigh(only_a).items)), round(float(first.weigh(only_b).items))
        if criterion.is_paired:
            self.leads[a, b] = criterion.lead(first, second, duel.counted)
        else:
            self.leads[a, b] = unpaired_lead(self.values[a], self.values[b], criterion.settings.level)

    def pairs(self) -> tuple[Pair, ...]:
        return tuple(
            Pair(
                self.names[a], self.names[b], *self._only[a, b],
                defined(lead.p), defined(self.adjusted[a, b]), lead.estimate(), self._is_apart(a, b),
            )
            for (a, b), lead in self.leads.items()
        )  # fmt: skip

    @cached_property
    def shared_values(self) -> list[float]:
        """On the items that all have; NaN if there are none, or no model lacks any."""
        return list(map(self.criterion.value, self.candidates.shared)) or [np.nan] * len(self.names)

    def _owed_to_lacking(self, a: int, b: int) -> bool:
        """Whether the lead of `a` fails on the shared items.

        Where leaving out mistakes would improve the figure, the lead there must also be more than chance.
        """
        lacking, lead = self.candidates.lacking, self.leads[a, b]
        if not (lacking[a] or lacking[b]):
            return False
        margin = lead.value - lead.low if lacking[a] and self.criterion.rewards_silence else 0
        return not self.criterion.sign * (self.shared_values[a] - self.shared_values[b]) > margin + SLACK

    def _is_apart(self, a: int, b: int) -> bool:
        return bool(self.adjusted[a, b] <= ALPHA and self.leads[a, b].value > 0)

    def leaders(self, among: Sequence[int]) -> list[int]:
        """The first of these, and the others that have a figure and cannot be told from it."""
        first, *rest = among
        rest = [model for model in rest if self.values[model].value is not None]
        return [first, *(b for b in rest if not self._is_apart(first, b) or self._owed_to_lacking(first, b))]

    @cached_property
    def eligible(self) -> list[int]:
        """In order, the models that pass the gate; or all, if none does."""
        return [model for model in self.order if self.results[model].passed] or self.order

    def choice(self) -> Choice:
        first, *level = leaders = self.leaders(self.eligible)
        outcome: Outcome = "tied" if level else "clear"
        if any(self._is_apart(first, b) for b in level):
            outcome = "lacking"
        if self.eligible[1:] and self.values[self.eligible[1]].value is None:
            outcome = "unknown"
        leads = [self.leads[pair] for pair in combinations(leaders, 2)]
        largest = max((max(lead.high, -lead.low) for lead in leads), default=np.nan)
        return Choice(outcome, tuple(self.names[model] for model in leaders), defined(largest))
