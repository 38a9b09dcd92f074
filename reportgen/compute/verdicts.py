"""What each class can be used for. The rules, in the order that they apply, are in docs/verdicts.md."""

from dataclasses import dataclass

import numpy as np

from reportgen.compute import settling
from reportgen.compute.estimates import ClassRates
from reportgen.compute.stats.intervals import SLACK, Rates, ratio, z_for
from reportgen.result.classes import Screening, Verdict
from reportgen.result.values import Reason, Use
from reportgen.tally import Flags, Floats, Ints

FEW_ITEMS = 10
WIDE = 0.40
LEAST_LIFT = 1.25
LEAST_PRECISION = 0.5  # whatever the target, an answer that is mostly wrong is not taken unchecked
TOO_CLOSE = 0.01
LEAST_GROWTH = 2  # with less, a verdict that is all but firm is as likely to slip back
# No sensible plan is larger than both of these: times the present evidence, and items behind an open rate.
MOST_GROWTH, MOST_ITEMS = 20, 10_000
PILE = 0.9
TABLE = np.array(["manual", "screen", "label", "both"])


@dataclass(frozen=True)
class ClassTargets:
    precision: Floats
    recall: Floats

    def __getitem__(self, classes: Ints) -> "ClassTargets":
        return ClassTargets(self.precision[classes], self.recall[classes])


@dataclass(frozen=True)
class Standing:
    """Where one rate stands against its targets."""

    meets: Flags
    open: Flags  # the interval holds values on both sides of the target
    uncertain: Flags  # too much so to use

    @classmethod
    def of(cls, rates: Rates, target: Floats, unknown: Flags) -> "Standing":
        straddles = (rates.low < target - SLACK) & (rates.high >= target - SLACK)
        thin = (rates.n < FEW_ITEMS - 1e-9) | (rates.high - rates.low > WIDE)
        return cls(rates.value >= target - SLACK, straddles | unknown, (straddles & thin) | unknown)


class Judgement:
    def __init__(self, rates: ClassRates, targets: ClassTargets) -> None:
        self.rates, self.targets = rates, targets
        self.precision_needed = np.maximum(targets.precision, LEAST_PRECISION)
        precision, recall = rates.precision, rates.recall
        unchecked = np.isnan(precision.value) & (rates.predicted > 0)
        self.precision = p = Standing.of(precision, self.precision_needed, unchecked)
        self.recall = r = Standing.of(recall, targets.recall, np.isnan(rates.actual))
        enough = rates.actual >= FEW_ITEMS
        testable = enough & (rates.total - rates.actual >= FEW_ITEMS)

        def is_chance(recall: Floats, specificity: Floats) -> Flags:
            return np.asarray(testable & (recall < LEAST_LIFT * (1 - specificity) - SLACK))

        absent = (rates.actual == 0) | (np.isnan(recall.value) & ~np.isnan(rates.actual))
        answers = rates.predicted > 0
        rules: list[tuple[Flags, Reason, object]] = [
            (absent, "never_occurs", "unknown"),
            (is_chance(recall.value, rates.specificity.value), "no_better_than_chance", "manual"),
            (r.uncertain & ~p.open & answers, "recall_uncertain", np.where(p.meets, "label", "manual")),
            (p.uncertain & ~r.open, "precision_uncertain", np.where(r.meets, "screen", "manual")),
            (p.uncertain | r.uncertain, "too_uncertain", "unknown"),
            (~answers, "never_predicted", "manual"),
        ]
        fits = [rule[0] for rule in rules]
        self.reason = np.select(fits, [rule[1] for rule in rules], "targets")
        self.use = np.select(fits, [np.asarray(rule[2]) for rule in rules], TABLE[2 * p.meets + r.meets])

        settled = ~p.open & ~r.open
        stays_manual = is_chance(recall.high, rates.specificity.high) | (settled & ~p.meets & ~r.meets)
        stays_useful = settled & ~is_chance(recall.low, rates.specificity.low)
        holds = np.where(self.use == "manual", stays_manual, stays_useful)
        self.firm = holds & (self.use != "unknown") & enough

    def items_to_settle(self, level: float) -> Floats:
        """How many more items of each class, with the others in proportion, give `growth_to_settle`."""
        return np.asarray(np.fmax(self.rates.actual, 1) * (self.growth_to_settle(level) - 1))

    def growth_to_settle(self, level: float) -> Floats:
        """How many times the evidence would probably make each verdict firm; inf if nothing sensible."""
        least, most = (
            np.fmax(LEAST_GROWTH, ratio(FEW_ITEMS, self.rates.actual)),
            np.full(len(self.firm), 1.0 * MOST_GROWTH),
        )
        for rates, target, standing in self.both():
            size = np.where(standing.open, rates.n, np.nan)
            least = np.fmax(least, ratio(settling.size_to_resolve(target, level), size))
            most = np.fmax(most, ratio(MOST_ITEMS, size))
        growth = settling.least_growth(lambda growth: self._chance_firm(level, growth), least, most)
        return np.where(self.firm, 1, growth)

    def _chance_firm(self, level: float, growth: Floats) -> Floats:
        """The chance that `firm` holds with that many times the evidence, taking its parts as independent."""
        (p_below, p_above), (r_below, r_above) = (
            settling.sides_of_target(rates, target, level, growth) for rates, target, _ in self.both()
        )
        recall, specificity = self.rates.recall, self.rates.specificity
        lift = recall.value - LEAST_LIFT * (1 - specificity.value)
        found = np.abs(recall.value - np.where(lift < 0, recall.high, recall.low))
        alarms = LEAST_LIFT * np.abs(
            specificity.value - np.where(lift < 0, specificity.high, specificity.low)
        )
        guesses, beats = settling.sides(lift, np.hypot(found, alarms) / z_for(level), found + alarms, growth)
        guesses, beats = np.nan_to_num(guesses), np.nan_to_num(beats, nan=1)
        settled, neither = (p_below + p_above) * (r_below + r_above), p_below * r_below
        return np.asarray(guesses + (1 - guesses) * neither + beats * (settled - neither))

    def both(self) -> list[tuple[Rates, Floats, Standing]]:
        return [
            (self.rates.precision, self.precision_needed, self.precision),
            (self.rates.recall, self.targets.recall, self.recall),
        ]

    def verdicts(self, more: Floats) -> list[Verdict]:
        """`more` is how many items would settle each: inf if no sensible number would, and 0 if unknown."""
        gaps = [np.where(at.open, np.abs(rates.value - target), np.nan) for rates, target, at in self.both()]
        nearest, hopeless = np.fmin(*gaps), np.isinf(more)
        close = (nearest < TOO_CLOSE - SLACK) | (hopeless & ~(nearest > settling.NEAR))
        provisional = ~self.firm & (self.reason != "never_occurs")
        extra = np.where(provisional & ~close & ~hopeless, np.nan_to_num(np.ceil(more)), 0)
        columns = (self.use, self.firm, self.reason, extra, provisional & close)
        return list(map(_verdict, *(column.tolist() for column in columns)))


def _verdict(use: Use, firm: bool, reason: Reason, more: float, too_close: bool) -> Verdict:
    can_label = None if use == "unknown" or reason == "precision_uncertain" else use in ("both", "label")
    can_screen = None if use == "unknown" or reason == "recall_uncertain" else use in ("both", "screen")
    return Verdict(use, firm, can_label, can_screen, reason, int(more) if more > 0 else None, too_close)


def screening(recall: float | None, specificity: float | None) -> Screening | None:
    if not recall or specificity is None:
        return None
    return Screening(PILE * recall / (PILE * recall + (1 - PILE) * (1 - specificity)), 1 - recall)
