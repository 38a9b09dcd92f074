"""What can be said of a model without labels: how many items it saw, and how it answered them."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from reportgen.result.periods import Every, Reference, Run
from reportgen.result.values import Count, Day, Estimate

Metric = Literal["items", "no_answer", "confidence", "answer"]


@dataclass(frozen=True, slots=True)
class Confidence:
    """Over the items that have one."""

    items: Annotated[Count, Field(gt=0)]
    mean: float
    variance: float


@dataclass(frozen=True, slots=True)
class Reading:
    """One figure in one period."""

    value: float | None
    usual: Estimate | None = None  # the usual value, and the ends of its range
    unusual: bool = False


@dataclass(frozen=True, slots=True)
class Figure:
    metric: Metric
    label: str | None  # of an answer, which may be one that only earlier periods have
    now: Reading
    since: Day | None = None  # if it is unusual: the first of the periods in a row that were, on that side
    earlier: tuple[Reading, ...] = ()  # of a few figures: one for each period but the last


@dataclass(frozen=True, slots=True)
class TrafficPeriod:
    start: Day
    items: Count
    judged: bool  # it had a usual range
    unusual: tuple[Metric, ...]
    partial: bool = False  # not all its days are in


@dataclass(frozen=True, slots=True)
class Traffic:
    every: Every
    periods: Annotated[tuple[TrafficPeriod, ...], Field(min_length=1)]  # the last is the one reported on
    figures: Annotated[tuple[Figure, ...], Field(min_length=1)]  # the unusual first
    reference: Reference | None  # None with neither a history nor a time column
    confidence: Confidence | None  # of all the report's items
    awaited: bool = False  # the config has a truth, which has not arrived for this period
    last_labelled: Run | None = None
    multi_label: bool = False  # an item has any number of labels, so the answers' shares need not add up
