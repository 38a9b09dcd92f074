"""How far apart the values of a slice column are, on one figure."""

from dataclasses import dataclass

from reportgen.config.gate import GapMetric
from reportgen.result.values import Count, Estimate, Label, Rate


@dataclass(frozen=True, slots=True)
class GapBefore:
    """The baseline's figures for the same two slices."""

    lowest_rate: float
    highest_rate: float
    gap: Estimate  # below 0 if they stood the other way round


@dataclass(frozen=True, slots=True)
class Gap:
    """The largest gap that chance does not explain; or, if there is none, the largest."""

    column: str
    label: Label | None  # None for accuracy
    metric: GapMetric
    lowest: str
    highest: str
    gap: Estimate
    significant: bool
    lowest_rate: Rate
    highest_rate: Rate
    widest: float  # between any two slices, whatever their size
    at_most: float | None  # the largest gap that the data allows, among the slices that can be judged
    too_small: Count  # the slices that cannot
    shares: tuple[float, float] | None = None  # how much of the lowest and the highest really is the class
    before: GapBefore | None = None
