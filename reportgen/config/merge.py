"""The key `baseline.merge`: classes that a comparison takes as one."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

from reportgen.config.fields import ByClass, Filled, Label, Scalar, listed
from reportgen.config.origin import Key
from reportgen.errors import quoted

KEY = ("baseline", "merge")
Merge = ByClass[Annotated[tuple[Label, ...], Filled, listed(Scalar)]]


def merge_problems(merge: Mapping[str, Sequence[str]], history: object) -> Iterator[tuple[Key, str]]:
    """Each key that is refused, and why. `history` is the baseline's."""
    if history == "usual":
        message = "the usual range is kept class by class, so its classes cannot be merged. Set `time.since`"
        yield KEY, f"{message} to the day of the change, or use `history: previous`."
    homes: dict[str, str] = {}
    for name, labels in merge.items():
        if set(labels) == {name}:
            yield (*KEY, name), "this merges the class with itself. List the classes to join it."
        for label in (name, *labels):
            if (home := homes.setdefault(label, name)) != name:
                message = f"{quoted(label)} is already merged under {quoted(home)}. Join the two entries."
                yield (*KEY, name), message
