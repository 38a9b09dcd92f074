"""How the figures were estimated."""

from dataclasses import dataclass
from typing import Literal

from reportgen.result.values import Count, Label


@dataclass(frozen=True, slots=True)
class Stratum:
    label: Label | None
    size: Count
    checked: Count
    correct: Count
    unfilled: int
    cannot_tell: int
    next_checks: int  # this stratum's share of a suggested further round


@dataclass(frozen=True, slots=True)
class Audit:
    checked: Count
    strata: tuple[Stratum, ...]


@dataclass(frozen=True, slots=True)
class Basis:
    """Which estimator turned the counts into figures, and why."""

    kind: Literal["counted", "weighted", "stratified", "grouped"] = "counted"  # the last that applies
    reason: Literal["labels", "weights", "spot_check", "uneven_labels", "no_truth"] = "labels"
    scaled: bool = False  # the counts are estimates for all the items, from those that have a truth
    population: Count | None = None  # how many items that is
    groups: Count | None = None
    effective_items: float | None = None  # with groups: how many independent items accuracy is worth

    @property
    def plain(self) -> bool:
        """Whether each rate is a ratio of the counts shown."""
        return self.reason == "labels"

    @property
    def exact(self) -> bool:
        """Whether, moreover, it rests on as many independent items."""
        return self.plain and self.kind == "counted"
