"""What each class can be used for. The rules, in the order that they apply, are in docs/verdicts.md."""

from dataclasses import dataclass, replace

import numpy as np

from reportgen.compute.estimates import ClassRates
from reportgen.compute.stats.intervals import SLACK, Rates, wilson
from reportgen.result.classes import Screening, Verdict
from reportgen.result.values import Reason, Use
from reportgen.tally import Flags, Floats, Ints

FEW_ITEMS = 10
WIDE = 0.40
LEAST_LIFT = 1.25
TOO_CLOSE = 0.01
MOST_GROWTH = 1e5  # a verdict that this many times the data would not settle is too close to call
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
    def __init__(self, rates: ClassRates, targets: ClassTargets, growth: Floats | float = 1) -> None:
        """`growth` says that the rates stand for that many times the items in `rates.actual` and `total`."""
        self.rates, self.targets = rates, targets
        precision, recall = rates.precision, rates.recall
        unchecked = np.isnan(precision.value) & (rates.predicted > 0)
        self.precision = p = Standing.of(precision, targets.precision, unchecked)
        self.recall = r = Standing.of(recall, targets.recall, np.isnan(rates.actual))
        enough = rates.actual * growth >= FEW_ITEMS
        testable = enough & ((rates.total - rates.actual) * growth >= FEW_ITEMS)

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
        """How many more items of each class would make its verdict firm, if its rates held; inf if none."""
        rates = self.rates

        def is_firm(growth: Floats) -> Flags:
            precision, recall, specificity = (
                wilson(rate.value, rate.n * growth, level)
                for rate in (rates.precision, rates.recall, rates.specificity)
            )
            grown = replace(rates, precision=precision, recall=recall, specificity=specificity)
            return Judgement(grown, self.targets, growth).firm

        support = np.maximum(rates.actual, 1)
        too_few, plenty = np.zeros(len(support)), np.where(self.firm, 0, support * MOST_GROWTH)
        possible = is_firm(1 + plenty / support)
        while (possible & (plenty - too_few > np.maximum(1, plenty / 1000))).any():
            middle = np.floor(np.sqrt((too_few + 1) * plenty))
            firm = is_firm(1 + middle / support)
            too_few, plenty = np.where(firm, too_few, middle), np.where(firm, middle, plenty)
        return np.where(possible, plenty, np.inf)

    def both(self) -> list[tuple[Rates, Floats, Standing]]:
        return [
            (self.rates.precision, self.targets.precision, self.precision),
            (self.rates.recall, self.targets.recall, self.recall),
        ]

    def verdicts(self, more: Floats) -> list[Verdict]:
        """`more` is how many items would settle each: inf if no number would, and 0 if that is not known."""
        close = np.isinf(more)
        for rates, target, standing in self.both():
            close |= standing.open & (np.abs(rates.value - target) < TOO_CLOSE - SLACK)
        provisional = ~self.firm & (self.reason != "never_occurs")
        extra = np.where(provisional & ~close, np.nan_to_num(np.ceil(more)), 0)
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
