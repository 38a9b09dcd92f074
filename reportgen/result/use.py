"""The model in use: at another class mix, and at a price."""

from dataclasses import dataclass
from typing import Annotated

from reportgen.result.classes import Verdict
from reportgen.result.values import Estimate, Label, Rate, Sparse


@dataclass(frozen=True, slots=True)
class MixedClass:
    label: Label
    measured_share: float
    share: float
    precision: Rate
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class Mix:
    accuracy: float
    classes: tuple[MixedClass, ...]


@dataclass(frozen=True, slots=True)
class CostItem:
    actual: Label | None  # None, with `predicted`, for all the unanswered items together
    predicted: Label | None
    each: float
    per_1000: float


@dataclass(frozen=True, slots=True)
class NoModel:
    """The cheapest answer to give to every item."""

    label: Label
    per_1000: float


@dataclass(frozen=True, slots=True)
class Cheapest:
    """The threshold on this class's score at which the mistakes cost least."""

    label: Label
    at: float
    per_1000: float
    precision: float | None
    recall: float | None
    clear: bool  # it saves more, against the answers as they are, than chance explains


@dataclass(frozen=True, slots=True)
class Costs:
    per_1000: float | None
    by_hand_per_1000: float | None
    unit: str | None
    largest: tuple[CostItem, ...]
    per_1000_at_mix: float | None = None  # at the shares of `class_mix`
    per_1000_range: Annotated[Estimate | None, Sparse] = None
    no_model: Annotated[NoModel | None, Sparse] = None
    cheapest: Annotated[Cheapest | None, Sparse] = None
