"""Cells as a sample of each stratum, and the totals that follow from that."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reportgen.compute.estimates import ClassRates, Estimates
from reportgen.compute.matrix import Matrix
from reportgen.compute.stats.intervals import Mass, Rates, ratio
from reportgen.compute.stats.totals import Span, as_rates, share, total
from reportgen.result.values import CLASS_RATES
from reportgen.tally import Flags, Floats, Ints

Splits = Sequence[tuple[int, int]]  # pairs of the model's answer and the baseline's


def strata_of(cells: Matrix, splits: Splits) -> tuple[Ints, Ints]:
    """Each cell's stratum, and each stratum's answer. Strata are the classes, no answer, then the splits."""
    places = np.arange(cells.k + 1) if cells.places is None else cells.places
    strata, answers = cells.predicted.copy(), np.arange(cells.k + 1 + len(splits))
    for n, (predicted, baseline) in enumerate(splits, cells.k + 1):
        strata[(places[cells.predicted] == predicted) & (cells.baseline == baseline)] = n
        answers[n] = np.searchsorted(places, predicted)
    return strata, answers


class Sample:
    def __init__(self, cells: Matrix, splits: Splits = ()) -> None:
        self.cells, self.splits = cells, splits
        self.strata, self.answers = strata_of(cells, splits)
        self.is_labelled = cells.actual < cells.k
        self.sizes, self.checked = self._sum(cells.actual >= 0).items, self._sum(self.is_labelled).items
        self.undecided = self._sum(cells.actual > cells.k).items
        self.expansion = np.nan_to_num(ratio(self.sizes, self.checked))
        self.unchecked = self.sizes * (self.checked == 0)
        self.usual_weight = np.nan_to_num(self._sum(self.is_labelled).typical(), nan=1)
        self._by_class = np.argsort(cells.actual, kind="stable")
        self._starts = np.searchsorted(cells.actual[self._by_class], np.arange(cells.k + 1))

    def _sum(self, cells: Flags | Ints) -> Mass:
        return self.cells.mass[cells].by(self.strata[cells], len(self.answers))

    def hits(self, c: int) -> Floats:
        """How many checked items of each stratum truly are class c."""
        return self._sum(self._by_class[self._starts[c] : self._starts[c + 1]]).items

    def heaviest(self, answers: Ints, expansion: Floats) -> Floats:
        """The most that an item weighs, labelled or not, by each cell's answer here."""
        weights = np.zeros(self.cells.k + 2)
        np.maximum.at(weights, answers, (expansion * self.usual_weight)[self.strata])
        return weights[:-1]

    def scaled(self, expansion: Floats) -> Matrix:
        """The labelled cells, with each item standing for as many as its stratum's expansion says."""
        cells = replace(self.cells, mass=self.cells.mass.scaled(expansion[self.strata])).take(
            self.is_labelled
        )
        return replace(cells, heaviest=self.heaviest(self.cells.predicted, expansion))

    def estimates(self, level: float) -> Estimates:
        """Of the items at hand, so that a census has no width."""
        matrix, k = self.scaled(self.expansion).merged(), self.cells.k
        counts, whole = matrix.quadrants, float(self.sizes.sum())
        spans = [self._class_spans(c, level) for c in range(k)]
        bases = (
            counts.predicted,
            counts.actual,
            counts.actual,
            counts.total - counts.actual,
            counts.total - counts.predicted,
        )
        rates = {
            name: as_rates([found[name] for found in spans], base.seen).sized_by_width(level)
            for name, base in zip(CLASS_RATES, bases, strict=True)
        }
        supports = as_rates([found["support"] for found in spans], counts.actual.seen, np.inf)
        predicted = np.bincount(self.answers, self.sizes)[:k].astype(float)
        classes = ClassRates(**rates, actual=supports.value, predicted=predicted, total=whole)
        overall = self._overall(level)
        return Estimates(
            matrix, classes, overall[0], overall[1], overall[2], supports, not self.unchecked.any()
        )

    def _overall(self, level: float) -> Rates:
        """Accuracy, coverage, and accuracy when answered."""
        sizes, whole = self.sizes * (self.answers < self.cells.k), float(self.sizes.sum())
        hits, answered = self._sum(self.cells.right & self.is_labelled).items, float(sizes.sum())
        right = _hull([total(sizes, *outcome, level).over(1) for outcome in self._outcomes(hits, sizes > 0)])
        shares = [right.over(whole), Span(*[answered / whole] * 3), right.over(answered)]
        return as_rates(
            shares, np.array([self.checked.sum(), whole, self.checked[sizes > 0].sum()])
        ).sized_by_width(level)

    def _outcomes(self, hits: Floats, *strata: Flags) -> list[tuple[Floats, Floats]]:
        """Checks and hits without the undecided; then with them, as hits in these strata or in the others."""
        extremes = [side for which in strata for side in (which, ~which)] if self.undecided.any() else []
        looked_at = self.checked + self.undecided
        return [(self.checked, hits), *((looked_at, hits + self.undecided * side) for side in extremes)]

    def _class_spans(self, c: int, level: float) -> dict[str, Span]:
        is_own = self.answers == c
        predicted, others = float(self.sizes[is_own].sum()), float(self.sizes[~is_own].sum())
        spans: dict[str, list[Span]] = {name: [] for name in (*CLASS_RATES, "support")}
        for checked, hits in self._outcomes(self.hits(c), is_own, self.sizes > 0):
            found, missed = (total(self.sizes * part, checked, hits, level) for part in (is_own, ~is_own))
            rejected = missed.rest_of(others)
            spans["precision"].append(found.over(predicted))
            spans["recall"].append(share(found, missed))
            spans["f1"].append(share(found, missed.plus(predicted)).over(0.5))
            spans["specificity"].append(share(rejected, found.rest_of(predicted)))
            spans["npv"].append(rejected.over(others))
            spans["support"].append(total(self.sizes, checked, hits, level).over(1))
        return {name: _hull(outcomes) for name, outcomes in spans.items()}


def _hull(spans: Sequence[Span]) -> Span:
    """The first one's value, within limits that hold them all. NaN stays NaN only if it is the first."""
    return Span(spans[0].value, min(span.low for span in spans), max(span.high for span in spans))
