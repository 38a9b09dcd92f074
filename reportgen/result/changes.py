"""The model against its baseline, and the gate."""

from dataclasses import dataclass, field
from typing import Literal

from reportgen.result.merge import ClassApart, ClassesChanged
from reportgen.result.values import Amount, Count, Day, Direction, Label, Status, Use


@dataclass(frozen=True, slots=True)
class Change:
    before: float | None
    after: float | None
    value: float | None
    low: float | None
    high: float | None
    direction: Direction = "same"  # after correcting for the number of tests
    p_drop: float | None = None


@dataclass(frozen=True, slots=True)
class ClassChange:
    label: Label
    precision: Change
    recall: Change
    f1: Change
    use_before: Use
    use_after: Use


@dataclass(frozen=True, slots=True)
class CellChange:
    actual: Label
    predicted: Label | None
    change: float  # in the share of the true class


@dataclass(frozen=True, slots=True)
class MissedClass:
    """A class that the baseline has no item of, and of which the model finds none."""

    label: Label
    firm: bool  # enough of its items were labelled to say so


@dataclass(frozen=True, slots=True)
class Comparison:
    source: Literal["files", "result", "history"]
    model: str | None
    date: Day | None
    items: Count
    baseline_items: int
    fixed: Count | None
    broken: Count | None
    accuracy: Change
    coverage: Change
    macro_f1: Change
    classes: tuple[ClassChange, ...]
    cells: tuple[CellChange, ...]
    # The smallest drops that the gate's tests would catch four times in five.
    detectable_accuracy: float | None
    detectable_recall: float | None
    items_only_here: int = 0
    items_only_in_baseline: int = 0
    ids_only_here: tuple[str, ...] = ()
    ids_only_in_baseline: tuple[str, ...] = ()
    classes_only_here: tuple[str, ...] = ()
    classes_only_in_baseline: tuple[str, ...] = ()
    guarded: tuple[str, ...] = ()  # the classes whose tests have half of the error rate
    new_and_missed: tuple[MissedClass, ...] = ()
    periods: Count | None = None  # how many are behind the usual range, if that is the baseline
    merged: dict[str, tuple[str, ...]] = field(default_factory=dict)  # each merged class, with its labels
    apart: tuple[ClassApart, ...] = ()
    classes_changed: ClassesChanged | None = None

    @property
    def has_figures(self) -> bool:
        """Whether any rate could be compared."""
        changes = (change for row in self.classes for change in (row.precision, row.recall))
        return any(change.value is not None for change in (self.accuracy, *changes))


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    status: Status
    kind: Literal["floor", "drop", "gap"]
    metric: str
    label: str | None
    limit: float
    value: Amount | None  # the measured value, the drop or the gap
    low: float | None = None
    reason: Literal[
        "measured", "unproven", "undefined", "no_items", "noise", "no_baseline", "chance", "new_class",
        "not_ready", "labels_pending", "history", "classes_changed", "too_few", "no_truth",
    ] = "measured"  # fmt: skip
    column: str | None = None  # of a gap


@dataclass(frozen=True, slots=True)
class GateResult:
    passed: bool
    checks: tuple[Check, ...]
