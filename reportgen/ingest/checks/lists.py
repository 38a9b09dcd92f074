"""Cells that hold several labels, each combination of which was counted as a class."""

import re
from collections.abc import Iterator, Sequence

from reportgen.ingest.checks.pairs import Pairs
from reportgen.tally import Warning

SEPARATOR = re.compile(
    r"[|,;]|['\"]\s+['\"]"
)  # the last is between the entries of an array, as numpy prints it
WRAPPING = " '\"[]{}()"
COMBINATIONS = 3  # fewer may well be classes of their own, such as "red, white"


def combinations(texts: Sequence[str]) -> list[int]:
    """The places of those that are lists of labels that also occur alone, if there are several."""
    parts = [{part.strip(WRAPPING) for part in SEPARATOR.split(label)} - {""} for label in texts]
    alone = {label for labels in parts if len(labels) == 1 for label in labels}
    lists = [n for n, labels in enumerate(parts) if len(labels) > 1 and labels <= alone]
    return lists if len(lists) >= COMBINATIONS else []


def separator_in(lists: Sequence[str]) -> str:
    """The commonest mark between their labels. A list in brackets needs none but the usual one."""
    marks = [mark for text in lists if text[0] not in "[({" for mark in re.findall("[|,;]", text)]
    return max("|,;", key=marks.count)


def looks_multi_label(pairs: Pairs, has_rows: bool) -> Iterator[Warning]:
    """Several classes are such lists. Only rows can be read as sets; a matrix cannot."""
    if lists := combinations(pairs.labels):
        commonest = max(lists, key=lambda n: pairs.truths[n] + pairs.answers[n])
        mark = separator_in([pairs.labels[n] for n in lists])
        mend = {"multi_label": True} | ({} if mark == "|" else {"predictions.separator": mark})
        how: dict[str, object] = (
            {"case": "rows" if mark == "|" else "separator", "mend": mend, "mark": mark}
            if has_rows
            else {"case": "counts"}
        )
        yield "looks_multi_label", {"label": pairs.labels[commonest], "n": len(lists)} | how
