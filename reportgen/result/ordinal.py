"""How far off the answers are, where the classes run from low to high."""

from dataclasses import dataclass
from typing import Literal

from reportgen.result.values import Estimate, Items, Rate

Lean = Literal["high", "low"]


@dataclass(frozen=True, slots=True)
class Step:
    """The items whose answer is so many places above the truth; below it, if negative."""

    step: int
    items: Items
    share: Rate


@dataclass(frozen=True, slots=True)
class OfMistakes:
    """Shares of the wrong answers. No answer is not one of them."""

    too_high: Rate
    one_off: Rate
    one_too_high: Rate
    one_too_low: Rate


@dataclass(frozen=True, slots=True)
class Ordinal:
    # Shares of all the items.
    within_one: Rate
    too_high: Rate
    too_low: Rate
    far_off: Rate
    # Of the items that got an answer.
    mean_steps: Estimate
    kappa_linear: Estimate
    kappa_quadratic: Estimate
    of_mistakes: OfMistakes
    lean: Lean | None  # None unless it is beyond chance
    steps: tuple[Step, ...]
