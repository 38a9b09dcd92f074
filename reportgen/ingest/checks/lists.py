"""Cells that hold several labels, each combination of which was counted as a class."""

import re
from collections.abc import Iterator

from reportgen.ingest.checks.pairs import Pairs
from reportgen.tally import Warning

SEPARATOR = re.compile(
    r"[|,;]|['\"]\s+['\"]"
)  # the last is between the entries of an array, as numpy prints it
WRAPPING = " '\"[]{}()"
COMBINATIONS = 3  # fewer may well be classes of their own, such as "red, white"


def looks_multi_label(pairs: Pairs) -> Iterator[Warning]:
    """Several classes are lists of labels that also occur alone."""
    parts = [{part.strip(WRAPPING) for part in SEPARATOR.split(label)} - {""} for label in pairs.labels]
    alone = {label for labels in parts if len(labels) == 1 for label in labels}
    lists = [n for n, labels in enumerate(parts) if len(labels) > 1 and labels <= alone]
    if len(lists) >= COMBINATIONS:
        commonest = max(lists, key=lambda n: pairs.truths[n] + pairs.answers[n])
        yield "looks_multi_label", {"label": pairs.labels[commonest], "n": len(lists)}
