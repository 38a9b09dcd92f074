"""The model on parts of the items."""

from dataclasses import dataclass

from reportgen.result.values import Count, Label, Rate, Use


@dataclass(frozen=True, slots=True)
class SliceClass:
    label: Label
    support: Count
    predicted: Count
    precision: Rate
    recall: Rate
    use: Use
    differs: bool  # the verdict is not the overall one, and chance does not explain it


@dataclass(frozen=True, slots=True)
class Band:
    low: float | None  # included; None is open
    high: float | None


@dataclass(frozen=True, slots=True)
class Slice:
    column: str
    value: str
    items: Count
    accuracy: Rate
    coverage: Rate
    accuracy_elsewhere: float | None
    weak: bool
    classes: tuple[SliceClass, ...]
    band: Band | None = None
