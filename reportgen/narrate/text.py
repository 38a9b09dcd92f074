"""Finished wording, kept apart from markup so that users' text stays text in every format."""

import re
import unicodedata
from dataclasses import dataclass

from markupsafe import escape

# Control codes, direction overrides, lone surrogates, and what XML forbids.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def printable(text: str) -> str:
    """The text with a space for each character that could break or reorder its surroundings."""
    return UNPRINTABLE.sub(" ", text)


def width(text: str) -> float:
    """Roughly how many ems the text takes, erring wide."""
    return sum(
        1 if unicodedata.east_asian_width(char) in "WF" or char in "MWmw@%…"
        else 0.36 if char in "iljtfr.,:;'|! ()-" else 0.72 if char.isupper() else 0.62
        for char in text
    )  # fmt: skip


def shortened(text: str, ems: float) -> str:
    """Cut in the middle, since long names often differ only at one end."""
    if len(text) <= ems or width(text) <= ems:
        return text
    keep = min(len(text) - 1, int(ems / 0.36))
    while keep > 2 and width(f"{text[: keep - keep // 3]}…{text[len(text) - keep // 3 :]}") > ems:
        keep -= 1
    return f"{text[: keep - keep // 3].rstrip()}…{text[len(text) - keep // 3 :].lstrip()}"


def as_html(text: str) -> str:
    """Escaped, and isolated if it runs right to left."""
    html = str(escape(printable(text)))
    return f"<bdi>{html}</bdi>" if RIGHT_TO_LEFT.search(text) else html


@dataclass(frozen=True, slots=True)
class Sentence:
    """Runs of text, and whether each is bold."""

    runs: tuple[tuple[str, bool], ...] = ()

    @property
    def plain(self) -> str:
        return printable("".join(text for text, _ in self.runs))

    def __bool__(self) -> bool:
        return bool(self.runs)

    def __str__(self) -> str:
        return self.plain

    def __html__(self) -> str:
        html = "".join(f"<b>{as_html(text)}</b>" if bold else as_html(text) for text, bold in self.runs)
        return html.replace("</b><b>", "")
