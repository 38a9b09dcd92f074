"""The value of `extract`. A pattern runs on RE2, whose time is linear in the text whatever the pattern."""

import re
import warnings
from typing import Annotated

from pydantic import AfterValidator

from reportgen.config.fields import Text

BY_LABEL = "label"
GROUP = "answer"
# RE2's own classes hold only ASCII.
CLASSES = {r"\w": r"\pL\pM\pN_", r"\d": r"\p{Nd}", r"\s": r"\s\pZ"}
ESCAPE = r"\\u[0-9a-fA-F]{4}|\\."
PIECE = re.compile(rf"{ESCAPE}|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\?P<\w+>|\((?!\?)|\{{,(?=\d+\}})", re.DOTALL)


def for_arrow(pattern: str) -> str:
    """A pattern in Python's syntax, as Arrow takes it: with GROUP as its first group, and no other."""
    openings = iter([f"(?P<{GROUP}>"])

    def escape(text: str) -> str:
        return rf"\x{{{text[2:]}}}" if text.startswith(r"\u") else CLASSES.get(text, text)

    def piece(match: re.Match[str]) -> str:
        text = match[0]
        if text[0] == "(":
            return next(openings, "(?:")
        if text[0] == "[":
            return re.sub(ESCAPE, lambda inner: escape(inner[0]), text)
        if text.lower() in CLASSES:
            return f"[{'^' * text.isupper()}{CLASSES[text.lower()]}]"
        return {r"\Z": r"\z", "{,": "{0,"}.get(text) or escape(text)

    return PIECE.sub(piece, pattern)


def _usable(pattern: str) -> str:
    if pattern == BY_LABEL:
        return pattern
    import pyarrow as pa
    import pyarrow.compute as pc

    if "\b" in pattern:
        raise ValueError("a backslash is special in double quotes. Put the pattern in single quotes")
    try:
        with warnings.catch_warnings(action="ignore"):
            groups = re.compile(pattern).groups
    except (re.error, OverflowError, RecursionError) as error:
        raise ValueError(f"this is not a regular expression ({error}). Mend it, or write `label`") from None
    if not groups:
        raise ValueError(
            "write `label`, or a regular expression with the answer in round brackets, "
            r"such as 'Answer: (\w+)'"
        )
    try:
        pc.extract_regex(pa.array([""]), for_arrow(pattern))
    except pa.ArrowInvalid as error:
        raise ValueError(
            f"this pattern cannot be used ({str(error).partition(': ')[2][:80]}). Lookarounds and "
            "backreferences are left out, so that no pattern can run for ever. Match the text round the "
            "answer instead; for the last match, start with (?s).*"
        ) from None
    return pattern


Extract = Annotated[Text, AfterValidator(_usable)]
