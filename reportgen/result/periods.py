"""The model over time."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from reportgen.result.values import Count, Day, Estimate, Sparse, Status

Every = Literal["day", "week", "month"]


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
    since: Day  # the last period before it
    began: Day | None = None
    lasting: bool = False  # it is one of the timeline's shifts, and `after` is the new level
    items: float | None = None  # how many of the last period's items the change amounts to
    by_mix: float | None = None  # the part of a change in accuracy that the mix of classes explains


@dataclass(frozen=True, slots=True)
class Trend:
    runs: tuple[Run, ...]
    series: tuple[Series, ...]
    signals: tuple[Signal, ...]


@dataclass(frozen=True, slots=True)
class TimelinePeriod:
    start: Day
    items: Count
    labelled_share: float
    accuracy: Estimate
    unusual: bool
    usual: Annotated[Estimate | None, Sparse] = None  # the usual accuracy, and the ends of its range
    gate: Annotated[Status | None, Sparse] = None  # of `max_drop` against the usual range
    passed: Annotated[bool | None, Sparse] = None  # the gate, as an earlier run recorded it
    labels_pending: bool = False
    accepted: bool = False


@dataclass(frozen=True, slots=True)
class LastingShift:
    began: Day
    metric: str
    label: str | None
    before: float
    after: float
    gradual: bool = False  # a slope, which has reached `after` by the last period
    by_mix: float | None = None


@dataclass(frozen=True, slots=True)
class Reference:
    """The earlier periods that say what is usual for the last one."""

    periods: Count
    first: Day | None
    last: Day | None
    ready_on: Day | None  # while they are too few: the first period that can have enough
    labelled_share: float | None  # the usual one


@dataclass(frozen=True, slots=True)
class Timeline:
    every: Every
    zone: str | None  # None for a history, whose dates are the runs'
    periods: Annotated[tuple[TimelinePeriod, ...], Field(min_length=1)]  # the last is the one judged
    shifts: tuple[LastingShift, ...]
    reference: Reference
    signals: tuple[Signal, ...]  # what stands out in the last period
    series: tuple[Series, ...]  # of a few classes, over the last periods
