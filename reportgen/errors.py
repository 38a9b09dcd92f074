"""The errors that reach users, and the phrases that their messages share."""

import difflib
from collections.abc import Iterable, Sequence


class InputError(Exception):
    """The config or an input is wrong. The message says where, why and what to do."""


class SetupError(Exception):
    """The machine lacks something: a system library, an optional extra, a reachable cluster."""


def quoted(text: str, most: int = 60) -> str:
    """In quotes, and cut short if it is long."""
    return repr(text if len(text) <= most else text[:most] + "…")


def listing(values: Iterable[str], most: int = 12) -> str:
    """The first few in quotes, and how many more there are."""
    values = list(values)
    shown = ", ".join(quoted(value) for value in values[:most])
    return shown if len(values) <= most else f"{shown} and {len(values) - most:,} more"


def nearest(word: str, options: Sequence[str], cutoff: float = 0.6) -> str | None:
    """The option that the word may be a misspelling of."""
    by_lower = {option.lower(): option for option in options}
    close = difflib.get_close_matches(word.lower()[:100], by_lower, n=1, cutoff=cutoff)
    return by_lower[close[0]] if close else None


def suggestion(word: str, options: Sequence[str], plural: str, most: int = 12) -> str:
    """The nearest valid word, if one is near, and then the valid ones."""
    close = nearest(word, options)
    guess = f"Did you mean {quoted(close)}? " if close is not None else ""
    return f"{guess}The {plural} are {listing(options, most)}."
