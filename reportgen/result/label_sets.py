"""What only items with any number of labels have."""

from dataclasses import dataclass

from reportgen.result.values import Count, Items, Label


@dataclass(frozen=True, slots=True)
class LabelTotals:
    """One class. The masses are numbers of items, or with weights the sums of theirs."""

    label: Label
    actual_mass: Items
    predicted_mass: Items
    missed_mass: Items
    left_off: Count  # items that lack the label, and got no wrong one
    left_off_mass: Items


@dataclass(frozen=True, slots=True)
class LabelSets:
    exact_matches: Count
    none_actual: Count  # items to which no label belongs
    none_predicted: Count  # answered items that were given none
    mass: Items  # of all the items
    classes: tuple[LabelTotals, ...]
