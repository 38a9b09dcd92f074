"""What each class can be used for. The rules, in the order that they apply, are in docs/verdicts.md."""

from dataclasses import dataclass
from typing import cast

import numpy as np

from reportgen.compute.intervals import SLACK, Rates, ratio, z_for
from reportgen.compute.metrics import ClassRates
from reportgen.result import Reason, Screening, Use, Verdict
from reportgen.tally import Flags, Floats

FEW_ITEMS = 10
WIDE = 0.40
LEAST_LIFT = 1.25
TOO_CLOSE = 0.01
PILE = 0.9
TABLE = np.array(["manual", "screen", "label", "both"])


@dataclass(frozen=True)
class Aims:
    """Each class's targets."""

    precision: Floats
    recall: Floats


@dataclass(frozen=True)
class Standing:
    """Where one rate stands against its targets."""

    meets: Flags
    open: Flags  # the interval holds values on both sides of the target
    uncertain: Flags  # too much so to use

    @classmethod
    def of(cls, rates: Rates, target: Floats, unknown: Flags) -> "Standing":
        straddles = (rates.low < target - SLACK) & (rates.high >= target - SLACK)
        thin = (rates.n < FEW_ITEMS) | (rates.high - rates.low > WIDE)
        return cls(rates.value >= target - SLACK, straddles | unknown, (straddles & thin) | unknown)


class Judgement:
    def __init__(self, rates: ClassRates, aims: Aims) -> None:
        self.rates, self.aims = rates, aims
        precision, recall, specificity = rates.precision, rates.recall, rates.specificity
        self.precision = p = Standing.of(
            precision, aims.precision, np.isnan(precision.value) & (rates.called > 0)
        )
        self.recall = r = Standing.of(recall, aims.recall, np.isnan(rates.real))
        absent = (rates.real == 0) | (np.isnan(recall.value) & ~np.isnan(rates.real))
        testable = (rates.real >= FEW_ITEMS) & (rates.total - rates.real >= FEW_ITEMS)
        chance = testable & (recall.value < LEAST_LIFT * (1 - specificity.value) - SLACK)
        rules: list[tuple[Flags, Reason, object]] = [
            (absent, "never_occurs", "unknown"),
            (chance, "no_better_than_chance", "manual"),
            (
                r.uncertain & ~p.open & (rates.called > 0),
                "recall_uncertain",
                np.where(p.meets, "label", "manual"),
            ),
            (p.uncertain & ~r.open, "precision_uncertain", np.where(r.meets, "screen", "manual")),
            (p.uncertain | r.uncertain, "too_uncertain", "unknown"),
            (rates.called == 0, "never_predicted", TABLE[1 * r.meets]),
        ]
        fits = [rule[0] for rule in rules]
        self.reason = np.select(fits, [rule[1] for rule in rules], "targets")
        self.use = np.select(fits, [np.asarray(rule[2]) for rule in rules], TABLE[2 * p.meets + r.meets])

        surely_chance = testable & (recall.high < LEAST_LIFT * (1 - specificity.high))
        maybe_chance = testable & (recall.low < LEAST_LIFT * (1 - specificity.low))
        settled = ~p.open & ~r.open
        holds = np.where(
            self.use == "manual", surely_chance | (settled & ~p.meets & ~r.meets), settled & ~maybe_chance
        )
        self.firm = holds & (self.use != "unknown") & (rates.real >= FEW_ITEMS)

    def items_to_settle(self, level: float) -> Floats:
        """How many more items of each class would move its Wilson intervals off the targets."""
        growth = np.ones(len(self.use))
        for rates, target, standing in self.both():
            needed = ratio(z_for(level) ** 2 * target * (1 - target), (rates.value - target) ** 2)
            growth = np.fmax(growth, np.where(standing.open, ratio(needed, rates.n), 1))
        return np.fmax(self.rates.real * (growth - 1), FEW_ITEMS - self.rates.real)

    def both(self) -> list[tuple[Rates, Floats, Standing]]:
        return [
            (self.rates.precision, self.aims.precision, self.precision),
            (self.rates.recall, self.aims.recall, self.recall),
        ]

    def verdicts(self, more: Floats) -> list[Verdict]:
        close = np.zeros(len(self.use), bool)
        for rates, target, standing in self.both():
            close |= standing.open & (np.abs(rates.value - target) < TOO_CLOSE - SLACK) & ~standing.uncertain
        verdicts = []
        columns = (self.use, self.firm, self.reason, np.nan_to_num(np.ceil(more)), close)
        for use, firm, reason, extra, near in zip(*(column.tolist() for column in columns), strict=True):
            can_label = (
                None if use == "unknown" or reason == "precision_uncertain" else use in ("both", "label")
            )
            can_screen = (
                None if use == "unknown" or reason == "recall_uncertain" else use in ("both", "screen")
            )
            open_ = not firm and reason != "never_occurs"
            countable = open_ and not near and extra > 0
            verdicts.append(
                Verdict(
                    cast(Use, use),
                    firm,
                    can_label,
                    can_screen,
                    reason,
                    int(extra) if countable else None,
                    open_ and near,
                )
            )
        return verdicts


def screening(recall: float | None, specificity: float | None) -> Screening | None:
    if not recall or specificity is None:
        return None
    return Screening(PILE * recall / (PILE * recall + (1 - PILE) * (1 - specificity)), 1 - recall)
