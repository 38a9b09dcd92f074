"""The keys of `review`, and what they need of the rest of a config."""

from collections.abc import Callable, Iterator
from typing import Annotated, Literal

from pydantic import Field

from reportgen.config.fields import Section

Period = Literal["day", "week", "month"]
Order = Literal["score", "amount"]
COLUMNS = "predictions.columns"


class Review(Section):
    capacity: Annotated[int, Field(ge=1, le=10**15)] | None = None
    """How many items people check, from the top. Without it, they check all that is called `positive`."""
    per: Period | None = None
    """The period that the capacity is for. Without it, all the items are one period."""
    by: Order = "score"
    """What orders the queue: the score of `positive`, or that score times the amount."""


def review_problems(review: Review | None, states: Callable[[str], bool]) -> Iterator[tuple[str, str]]:
    """Each dotted key that is refused, and why. `states` says whether the config has a dotted key."""
    if review is None:
        return
    if not states("positive"):
        yield "review", "this needs `positive`, the class that people look for. Add it."
    if review.capacity and not (states(f"{COLUMNS}.scores") or states(f"{COLUMNS}.confidence")):
        message = f"the top items are chosen by score. Name a `scores` or `confidence` column in `{COLUMNS}`"
        yield "review.capacity", f"{message}, or remove this key to have all that is flagged checked."
    if review.per and not states(f"{COLUMNS}.time"):
        yield "review.per", f"this needs `{COLUMNS}.time`, to tell each item's {review.per}. Add it."
    if review.by == "amount" and not states(f"{COLUMNS}.amount"):
        yield "review.by", f"this needs `{COLUMNS}.amount`, to tell what each item is worth. Add it."
    if review.by == "amount" and not review.capacity:
        yield "review.by", "all that is flagged is checked, so the order has no effect. Add `capacity`."
