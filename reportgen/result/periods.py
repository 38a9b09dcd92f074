"""The model over time."""

from dataclasses import dataclass
from typing import Literal

from reportgen.result.values import Count, Day, Estimate


@dataclass(frozen=True, slots=True)
class Run:
    date: Day
    model: str | None
    items: Count
    passed: bool | None


@dataclass(frozen=True, slots=True)
class Series:
    metric: str
    label: str | None
    points: tuple[Estimate, ...]  # one per run


@dataclass(frozen=True, slots=True)
class Signal:
    kind: Literal["drop", "rise", "decline", "volume", "mix"]
    metric: str
    label: str | None
    before: float
    after: float
    since: Day


@dataclass(frozen=True, slots=True)
class Trend:
    runs: tuple[Run, ...]
    series: tuple[Series, ...]
    signals: tuple[Signal, ...]


@dataclass(frozen=True, slots=True)
class PastClass:
    support: float | None
    predicted: int
    precision: Estimate
    recall: Estimate


@dataclass(frozen=True, slots=True)
class PastRun:
    """As much of an earlier result as trends need."""

    run: Run
    estimated: bool
    accuracy: Estimate
    classes: dict[str, PastClass]
