"""The errors that reach users, and the phrases that their messages share."""

import difflib
import re
import shlex
import subprocess
import sys
from collections.abc import Iterable, Sequence

HIDDEN = "***"
SECRET_PARAMETER = re.compile(
    r"(?i)((?:password|passwd|passphrase|pwd|token|secret|[_-]key|apikey|credentials|signature|[?&](?:key|sig|pass))"
    r" ?= ?)('[^']*'|\{[^}]*\}|[^&;\s]+)"
)


class InputError(Exception):
    """The config or an input is wrong. The message says where, why and what to do."""


class SetupError(Exception):
    """The machine lacks something: a system library, an optional extra, a reachable cluster."""


def masked(text: str) -> str:
    """Without the password or tokens of any URL in it."""

    def url(match: re.Match[str]) -> str:
        return re.sub(r"^([^:/]*:).*@", rf"\1{HIDDEN}@", SECRET_PARAMETER.sub(rf"\1{HIDDEN}", match[0]))

    return re.sub(r"(?<=://)(?:[^\s:/]*:(?!\d+\b)[^\n@]{0,200}@)?\S*", url, text)


def quoted(text: str, most: int = 60) -> str:
    """In quotes, without a URL's secrets, and cut short if it is long."""
    text = masked(text[: most + 1000])
    return repr(text if len(text) <= most else text[:most] + "…")


def shell_word(text: str) -> str:
    """As it must be typed in a command. Windows' shell knows only double quotes."""
    return subprocess.list2cmdline([text]) if sys.platform == "win32" else shlex.quote(text)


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
