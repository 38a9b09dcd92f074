"""A sequence of periods as arrays, with a row for each period, and their figures at another class mix."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from reportgen.compute.compare.unpaired import same_classes
from reportgen.compute.estimates import Estimates
from reportgen.compute.label_sets import SetMatrix
from reportgen.compute.stats.intervals import Rates, defined, ratio
from reportgen.result.basis import Basis
from reportgen.result.past import Period
from reportgen.result.periods import Every
from reportgen.result.values import Estimate
from reportgen.tally import Flags, Floats, Ints

Name = tuple[str, str | None]  # a metric, and its class


def period_of(
    start: str, estimates: Estimates, labels: Sequence[str], basis: Basis, labelled_share: float, items: int
) -> Period:
    """What the history would give back for a run with these estimates. `items` is the number judged."""
    rates, matrix = estimates.classes, estimates.matrix
    precision, recall = (
        np.column_stack([rate.value, rate.low, rate.high, base])
        for rate, base in ((rates.precision, rates.predicted), (rates.recall, rates.actual))
    )
    cells = np.column_stack([matrix.actual, matrix.predicted, matrix.mass.w])
    is_sets = isinstance(matrix, SetMatrix)
    return Period(
        start, items, labelled_share, estimates.accuracy.estimate(), tuple(labels), precision, recall,
        cells[:0] if is_sets else cells, multi_label=is_sets, estimated=not basis.exact,
        spot_check=basis.reason == "spot_check",
        checks=np.column_stack([matrix.mass.items, matrix.mass.seen]) if basis.scaled else None,
    )  # fmt: skip


@dataclass(frozen=True)
class Figures:
    """Rates and their effective sizes, which are 0 where a rate is undefined."""

    value: Floats
    n: Floats

    @classmethod
    def of(cls, value: Floats, n: Floats) -> "Figures":
        n = np.where(np.isnan(value), 0, np.fmax(n, 0))
        return cls(np.where(n > 0, value, np.nan), n)


class Periods:
    """Oldest first. The classes are the last period's, in its order, and then those of earlier ones only."""

    def __init__(self, periods: Sequence[Period], every: Every, level: float) -> None:
        self.each, self.every, self.starts = periods, every, [period.start for period in periods]
        self.labels, self._places = united([period.labels for period in periods])
        self.k = len(self.labels)
        self.items = np.array([period.items for period in periods], float)
        self.labelled_share = np.array([period.labelled_share for period in periods])
        self.spot_check = np.array([period.spot_check for period in periods])
        self.estimated = np.array([period.estimated for period in periods])
        labelled = np.where(self.spot_check, 1, self.labelled_share)
        self.seen = ratio(self.items, labelled).round()  # with or without a label; NaN if none has one
        self.seen[[period.partial for period in periods]] = np.nan
        self.weekend = ~np.is_busday(np.array(self.starts, "datetime64[D]")) if every == "day" else None

        accuracy = Rates.of((period.accuracy for period in periods), self.items)
        sizes = np.where(self.estimated, accuracy.sized_by_width(level).n, accuracy.n)
        self.accuracy = Figures.of(accuracy.value, sizes)
        self.precision, self.predicted = self._by_class([period.precision for period in periods], level)
        self.recall, self.actual = self._by_class([period.recall for period in periods], level)
        self.multi_label = any(period.multi_label for period in periods)
        # The items that the classes' counts are shares of.
        self.population = self.items if self.multi_label else np.fmax(self.items, self.actual.sum(1))
        self._stack_cells()

    def __len__(self) -> int:
        return len(self.starts)

    def _by_class(self, tables: Sequence[Floats], level: float) -> tuple[Figures, Floats]:
        value, n, items = np.full((len(self), self.k), np.nan), *np.zeros((2, len(self), self.k))
        for t, (table, places) in enumerate(zip(tables, self._places, strict=True)):
            rates, at = Rates(*table.T), places[:-1]
            value[t, at], items[t, at] = rates.value, rates.n
            n[t, at] = rates.sized_by_width(level).n if self.estimated[t] else rates.n
        return Figures.of(value, n), items

    def _stack_cells(self) -> None:
        """Each class's weight, and of it what got no answer; the wrong answers, period after period."""
        self.mass, self.abstained = np.zeros((2, len(self), self.k))
        self.mistakes: list[tuple[Ints, Ints, Floats]] = []
        for t, (period, places) in enumerate(zip(self.each, self._places, strict=True)):
            (actual, predicted), mass = places[period.cells[:, :2].astype(int).T], period.cells[:, 2]
            self.mass[t] = (
                np.nan_to_num(self.actual[t]) if self.multi_label else np.bincount(actual, mass, self.k)
            )
            self.abstained[t] = np.bincount(actual, mass * (predicted == self.k), self.k)
            wrong = (predicted != actual) & (predicted < self.k)
            self.mistakes.append((actual[wrong], predicted[wrong], mass[wrong]))

    def names(self) -> list[Name]:
        """Of the figures that are restated and tested, in their order."""
        by_class = [(metric, label) for metric in ("precision", "recall") for label in self.labels]
        return [("accuracy", None), *by_class, ("coverage", None)]

    def estimate(self, t: int, metric: str, c: int) -> Estimate:
        """One class's precision or recall in one period, as measured."""
        rows = getattr(self.each[t], metric)[self._places[t][:-1] == c]
        return Estimate(*map(defined, rows[0, :3])) if len(rows) else Estimate()

    def alike(self, rows: Ints, t: int) -> Flags | None:
        """Which of those periods are, as that one is, on a weekday or at a weekend."""
        return None if self.weekend is None else self.weekend[rows] == self.weekend[t]

    def shares(self, rows: Ints) -> Floats:
        """The class mix of those periods together."""
        mass = self.mass[rows].sum(0)
        return np.asarray(mass / ((self.items[rows] if self.multi_label else mass).sum() or 1))

    def pooled_recall(self, rows: Ints) -> Floats:
        known = self.mass[rows] * (self.recall.n[rows] > 0)
        return ratio(np.nansum(known * self.recall.value[rows], 0), known.sum(0))

    def by_mix(self, before: Ints, after: Ints) -> float | None:
        """The part of accuracy's move between those periods that restating at the earlier mix takes away."""
        if self.multi_label:
            return None
        was, now = self.pooled_recall(before), self.pooled_recall(after)
        moved = self.shares(after) - self.shares(before)
        return float(np.nansum(moved * np.where(np.isnan(now), was, now)))

    def labelled_by_answer(self, t: int) -> Floats:
        """Two rows: the items that got each answer, or none, and those of them that have a label."""
        period = self.each[t]
        answers, mass = self._places[t][period.cells[:, 1].astype(int)], period.cells[:, 2]
        counts = (mass, mass * period.labelled_share) if period.checks is None else period.checks.T
        return np.array([np.bincount(answers, count, self.k + 1) for count in counts], np.float64)

    def pooled_cells(self, rows: Ints) -> tuple[Ints, Ints, Floats]:
        """The truth, the answer and the weight of every cell of those periods together."""
        actual, predicted = np.hstack(
            [self._places[t][self.each[t].cells[:, :2].astype(int).T] for t in rows]
        )
        cells, cell = np.unique(actual * (self.k + 1) + predicted, return_inverse=True)
        mass = np.bincount(cell, np.concatenate([self.each[t].cells[:, 2] for t in rows]))
        return cells // (self.k + 1), cells % (self.k + 1), mass.astype(np.float64)


class UsualMix:
    """The class mix of some periods, at which any period can be restated."""

    def __init__(self, periods: Periods, reference: Ints) -> None:
        self.periods, self.shares = periods, periods.shares(reference)
        self._recall = np.fmax(periods.pooled_recall(reference), 0)
        self._answered = np.fmax(
            1 - ratio(periods.abstained[reference].sum(0), periods.mass[reference].sum(0)), 0
        )

    def restated(self, rows: Ints) -> Figures:
        """In the columns of `Periods.names`. How each class is answered stays as measured."""
        periods, shares = self.periods, self.shares
        if periods.multi_label:  # an item is of no one class, so there is no mix to restate it at
            sides = periods.accuracy, periods.precision, periods.recall
            return Figures(
                np.column_stack([*(side.value[rows] for side in sides), np.full(len(rows), np.nan)]),
                np.column_stack([*(side.n[rows] for side in sides), np.zeros(len(rows))]),
            )
        mass, recall, n = periods.mass[rows], periods.recall.value[rows], periods.recall.n[rows]
        scale = np.divide(shares, mass, out=np.zeros_like(mass), where=mass > 0)
        answered = 1 - periods.abstained[rows] / np.where(n > 0, mass, np.nan)
        accuracy, coverage = (
            self._overall(rows, recall, self._recall),
            self._overall(rows, answered, self._answered),
        )
        precision = self._precision(rows, shares * recall, scale)
        return Figures(
            np.column_stack([accuracy.value, precision.value, recall, coverage.value]),
            np.column_stack([accuracy.n, precision.n, n, coverage.n]),
        )

    def _overall(self, rows: Ints, rates: Floats, usual: Floats) -> Figures:
        """The mean of a rate over the classes. One that a period lacks stands at its usual rate."""
        shares, n = self.shares, self.periods.recall.n[rows]
        value, centre = np.where(n > 0, rates, usual) @ shares, usual @ shares
        variance = np.divide(usual * (1 - usual), n, out=np.zeros_like(n), where=n > 0) @ shares**2
        size = np.fmin(ratio(centre * (1 - centre), variance), self.periods.accuracy.n[rows])
        return Figures.of(value.clip(0, 1), size * ((n > 0) @ shares > 0))

    def _precision(self, rows: Ints, right: Floats, scale: Floats) -> Figures:
        """`scale` is what each true class's weight is multiplied by."""
        measured, wrong, squares = sums = np.zeros((3, *scale.shape))
        for row, t in enumerate(rows.tolist()):
            actual, predicted, mass = self.periods.mistakes[t]
            factor = scale[row][actual]
            parts = mass, mass * factor, mass * factor**2
            sums[:, row] = [np.bincount(predicted, part, len(self.shares)) for part in parts]
        value = ratio(right, right + wrong)
        # Uneven factors cost precision, as weights do.
        per_item = (1 - value) * scale + value * np.where(wrong > 0, ratio(squares, wrong), scale)
        kept = ratio(right + wrong, per_item * (ratio(right, scale) + measured))
        n = self.periods.precision.n[rows] * np.minimum(kept, 1)
        return Figures.of(np.where(scale > 0, value, np.nan), n)


def united(periods: Sequence[tuple[str, ...]]) -> tuple[list[str], list[Ints]]:
    """All the labels, and for each period where its own stand among them, followed by no answer's place."""
    places: dict[str, int] = {}

    @cache
    def placed(labels: tuple[str, ...]) -> list[int]:
        ours = {theirs: label for label, theirs in same_classes(list(places), labels).items()}
        return [places.setdefault(ours.get(label, label), len(places)) for label in labels]

    latest_first = [placed(labels) for labels in reversed(periods)]
    return list(places), [np.array([*found, len(places)]) for found in reversed(latest_first)]
