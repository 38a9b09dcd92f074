"""What people find when they check the items that the model puts first."""

from dataclasses import dataclass
from typing import Literal

from reportgen.config.review import Order, Period
from reportgen.result.values import Count, Items, Label, Rate

Unlabelled = Literal["queue", "rest"]


@dataclass(frozen=True, slots=True)
class Queue:
    """The queue at one capacity. Counts and amounts are totals over all the periods."""

    capacity: Count | None  # None when all that is flagged is checked
    reviewed: Items
    found: Items | None
    amount_found: float | None
    precision: Rate
    recall: Rate
    amount_recall: Rate  # the share of the class's amount that is found
    recall_at_random: float | None  # of checking as many in each period, picked blindly
    amount_recall_at_random: float | None


@dataclass(frozen=True, slots=True)
class Review(Queue):
    label: Label
    per: Period | None
    by: Order
    periods: Count
    items: Items  # all that could be checked, labelled or not
    support: Items | None  # how many of them are the class
    amount: float | None  # what those are worth
    estimated: bool = False  # some items have no truth, and the labelled ones stand for them
    unlabelled: Unlabelled | None = None  # where too few have one to stand for the others
    no_score: Count = 0
    no_amount: Count = 0  # empty or negative, where that matters
    other_capacities: tuple[Queue, ...] = ()
