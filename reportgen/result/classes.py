"""Each class's figures and verdict, and those over all classes."""

from dataclasses import dataclass
from typing import Annotated

from reportgen.result.values import Amount, Count, Estimate, Items, Label, Rate, Reason, Sparse, Use


@dataclass(frozen=True, slots=True)
class Targets:
    precision: float
    recall: float


@dataclass(frozen=True, slots=True)
class Verdict:
    use: Use
    firm: bool
    can_label: bool | None
    can_screen: bool | None
    reason: Reason
    more_items: int | None = None  # how many more would probably settle it; in a spot check, checks
    too_close: bool = False

    @property
    def provisional(self) -> bool:
        """`unknown` is no verdict yet, so it is neither firm nor provisional."""
        return not self.firm and self.use != "unknown"


@dataclass(frozen=True, slots=True)
class Missed:
    misjudged: Amount | None
    abstained: Amount | None


@dataclass(frozen=True, slots=True)
class Screening:
    """What keeping only this class's calls does to a pile that is 90% this class."""

    purity: float
    lost: float


@dataclass(frozen=True, slots=True)
class ClassResult:
    label: str
    name: str
    support: Items | None
    predicted: Count
    correct: Items | None
    precision: Rate
    recall: Rate
    f1: Rate
    specificity: Rate
    npv: Rate
    missed: Missed
    abstained_share: float | None
    targets: Targets
    verdict: Verdict
    screening: Screening | None = None
    roc_auc: Annotated[Rate | None, Sparse] = None
    average_precision: Annotated[Rate | None, Sparse] = None
    support_range: Annotated[Estimate | None, Sparse] = None
    parent: Annotated[str | None, Sparse] = None


@dataclass(frozen=True, slots=True)
class Commonest:
    """What always giving the commonest answer would score."""

    label: Label
    accuracy: float


@dataclass(frozen=True, slots=True)
class Overall:
    accuracy: Rate
    coverage: Rate
    accuracy_when_answered: Rate
    macro_precision: Rate
    macro_recall: Rate
    macro_f1: Rate
    weighted_precision: Rate
    weighted_recall: Rate
    weighted_f1: Rate
    kappa: Estimate
    mcc: Estimate
    commonest: Commonest | None
    macro_left_out: dict[str, int]
    best: Label | None  # by F1, and None unless it stands apart
    weakest: Label | None
    accuracy_by_parent: Annotated[Rate | None, Sparse] = None
    # Only where an item has any number of labels. Accuracy is then the share of exact matches.
    micro_precision: Annotated[Rate | None, Sparse] = None
    micro_recall: Annotated[Rate | None, Sparse] = None
    micro_f1: Annotated[Rate | None, Sparse] = None
    samples_f1: Annotated[Rate | None, Sparse] = None
    hamming_loss: Annotated[Rate | None, Sparse] = None


@dataclass(frozen=True, slots=True)
class Cell:
    actual: Label
    predicted: Label | None
    count: Items
    weight: Annotated[float | None, Sparse] = None
    checked: Annotated[Count | None, Sparse] = None

    @property
    def seen(self) -> float:
        """The items with a truth that it rests on."""
        return self.count if self.checked is None else self.checked

    @property
    def mass(self) -> float:
        return self.count if self.weight is None else self.weight
