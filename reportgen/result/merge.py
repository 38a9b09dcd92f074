"""What a comparison says of classes that differ between the model and its baseline."""

from dataclasses import dataclass

from reportgen.result.values import Count, Label

CLASSES_CHANGED = "classes_changed"  # the warning's code


@dataclass(frozen=True, slots=True)
class ClassApart:
    """A class that the baseline never gives. Its items are left out of a merged comparison."""

    label: Label
    items: Count
    found: Count  # of those, by the model
    taken: Count  # the compared items that the model gives this answer


@dataclass(frozen=True, slots=True)
class ClassesChanged:
    """The baseline has classes that the truth does not, so nothing was compared."""

    labels: tuple[str, ...]
    merge: dict[str, tuple[str, ...]]  # the `baseline.merge` that the data suggests
