"""What the scores add."""

from dataclasses import dataclass, field
from typing import Annotated

from reportgen.result.values import Count, Estimate, Label, Rate, Sparse


@dataclass(frozen=True, slots=True)
class CutOff:
    label: Label
    at: float | None  # None when no cut-off meets the target
    predicted: Count | None = None
    correct: Count | None = None
    precision: Rate = field(default_factory=Estimate)
    recall: Rate = field(default_factory=Estimate)


@dataclass(frozen=True, slots=True)
class TradeOff:
    at: float
    answered: int
    wrong: int
    coverage: float
    accuracy_when_answered: Rate
    gives_up: tuple[Label, ...] = ()  # the classes that lose most of what is found of them now


@dataclass(frozen=True, slots=True)
class Thresholds:
    trade_offs: tuple[TradeOff, ...]
    cut_offs: tuple[CutOff, ...]
    min_confidence: dict[str, float]  # the config value that applies every cut-off


@dataclass(frozen=True, slots=True)
class Curve:
    label: Label
    recall: tuple[float, ...]
    precision: tuple[float, ...]
    false_alarms: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Band:
    claimed: float
    items: Count
    right: Rate
    off: bool


@dataclass(frozen=True, slots=True)
class Scores:
    roc_auc: Rate
    average_precision: Rate
    top_k: dict[str, Estimate]
    curves: tuple[Curve, ...]
    calibration: tuple[Band, ...]
    calibrated_label: Label | None  # set when the bands are of one class's score, not of the answer's
    implied_threshold: Annotated[float | None, Sparse] = None  # on the score of `positive`; gives its answers


@dataclass(frozen=True, slots=True)
class Example:
    actual: Label
    predicted: Label
    id: str
    confidence: float | None
    text: str
