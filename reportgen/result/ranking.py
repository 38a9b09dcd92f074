"""Several models on the same items: their order, and which of the differences are more than chance."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from reportgen.result.values import Count, Direction, Estimate, Use

# `clear`: one stands above the rest. `tied`: chance explains its lead. `lacking`: items that a model lacks
# may explain it. `unknown`: under two models have the figure.
Outcome = Literal["clear", "tied", "lacking", "unknown"]


@dataclass(frozen=True, slots=True)
class ModelClass:
    label: str
    precision: float | None
    recall: float | None
    f1: float | None
    use: Use
    firm: bool


@dataclass(frozen=True, slots=True)
class RankedModel:
    model: str
    rank: Count
    value: Estimate
    tied_with_best: bool  # true of the first itself
    items_lacked: Count = 0
    shared_value: float | None = None  # on the items that every model has, if some model lacks any
    passed: bool | None = None  # its gate
    against_baseline: Direction | None = None
    classes: tuple[ModelClass, ...] = ()


@dataclass(frozen=True, slots=True)
class Pair:
    """`a` ranks above `b`. The counts are of right answers; the rest is of the figure that ranks."""

    a: str
    b: str
    only_a: Count
    only_b: Count
    p: float | None
    p_adjusted: float | None
    lead: Estimate  # how much better `a` is; for a cost, how much cheaper
    significant: bool


@dataclass(frozen=True, slots=True)
class Choice:
    """Among the models that pass the gate; or among all, if none does or there is no gate."""

    outcome: Outcome
    models: Annotated[tuple[str, ...], Field(min_length=1)]  # the leader, then any that may be as good
    largest_difference: float | None = None  # between two of those, that the data still allows


@dataclass(frozen=True, slots=True)
class ClassUpset:
    """A model that does better than the leader on one class, beyond chance."""

    model: str
    label: str
    metric: Literal["precision", "recall"]
    value: float
    leader_value: float


@dataclass(frozen=True, slots=True)
class SliceUpset:
    """A model that does better than the leader in one slice, beyond chance."""

    model: str
    column: str
    slice: str
    items: Count
    value: float
    leader_value: float


@dataclass(frozen=True, slots=True)
class Disagreement:
    """Items that the leader and the runner-up answer differently. None is no answer."""

    actual: str
    leader: str | None
    runner_up: str | None
    items: Count


@dataclass(frozen=True, slots=True)
class HardItem:
    """An item that no model gets right, with the answer that most of them give."""

    actual: str
    answer: str | None
    models: Count
    id: str | None = None
    text: str | None = None


@dataclass(frozen=True, slots=True)
class Ranking:
    by: str  # as `rank_by` writes it
    metric: str
    label: str | None
    models: Annotated[tuple[RankedModel, ...], Field(min_length=2)]
    pairs: tuple[Pair, ...]
    choice: Choice
    runner_up: str  # the model that the leader's answers are set against
    paired: bool = True  # False for a review queue, whose figures are compared through their ranges
    shared_items: Count | None = None  # that every model has, if some model lacks any
    baseline_by: str | None = None  # the metric of `against_baseline`: that of the ranking, or accuracy
    class_upsets: tuple[ClassUpset, ...] = ()
    slice_upsets: tuple[SliceUpset, ...] = ()
    disagreements: tuple[Disagreement, ...] = ()
    hard_items: Count = 0
    hard_sample: tuple[HardItem, ...] = ()
