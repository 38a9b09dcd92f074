"""The keys of `gate`."""

from pydantic import Field

from reportgen.config.fields import Count, Label, Section, Share


class Floors(Section):
    accuracy: Share | None = None
    accuracy_when_answered: Share | None = None
    coverage: Share | None = None
    macro_precision: Share | None = None
    macro_recall: Share | None = None
    macro_f1: Share | None = None
    weighted_f1: Share | None = None
    items: Count | None = None
    labelled_share: Share | None = None


class ClassFloors(Section):
    precision: Share | None = None
    recall: Share | None = None
    f1: Share | None = None
    specificity: Share | None = None
    npv: Share | None = None
    support: Count | None = None


class Gate(Section):
    min: Floors = Field(default_factory=Floors)
    classes: dict[Label, ClassFloors] = Field(default_factory=dict)
    prove_floors: bool = False
    """The interval's lower limit must clear each floor."""
    max_drop: Share | None = None
