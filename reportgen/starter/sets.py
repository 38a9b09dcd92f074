"""Whether items have several labels: in joined cells, in lists, or in a 0/1 column for each class."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress

import pyarrow as pa

from reportgen.config.sources import CLASS
from reportgen.ingest.clean.labels import Labels, is_fraction, spelling
from reportgen.ingest.clean.numbers import BadNumber
from reportgen.ingest.clean.sets import labels_in, marks_of
from reportgen.ingest.plan.model import SEPARATOR
from reportgen.starter import names
from reportgen.starter.labels import label_separator
from reportgen.starter.preview import Preview


def separator_of(*sides: Counter[str]) -> str | None:
    """What to split these columns' cells by, if they hold several labels. The truth comes first."""
    if sides[0] and all(text[0] + text[-1] in ("[]", "{}") or text == "set()" for text in sides[0]):
        with suppress(BadNumber):
            found = labels_in(pa.array(list(sides[0])), SEPARATOR, Labels())
            if len(found.rows) > len(set(found.rows)) and not any(map(is_fraction, found.texts)):
                return SEPARATOR
    return label_separator(sides[0]) or label_separator(sum(sides, Counter[str]()))


def split(cells: Collection[str], separator: str) -> set[str]:
    """The labels in these cells."""
    return set(map(spelling, labels_in(pa.array(list(cells), pa.string()), separator, Labels()).texts)) - {""}


def holds_marks(preview: Preview, name: str) -> bool:
    """Whether the column is of 0 and 1."""
    try:
        return bool(preview.labels(name)) and marks_of(preview.columns[name], frozenset()) is not None
    except BadNumber:
        return False


def true_marks(truths: Preview, free: Sequence[str], is_apart: bool) -> tuple[str, list[str]] | None:
    """A pattern such as "true_{class}" and its classes. In a file `is_apart`, the bare names may be those."""
    patterns = defaultdict[str, dict[str, str]](dict)
    for name in free:
        for gap in re.finditer(r"[_. :-](?=.)", name[:200]):
            before, after = name[: gap.start()], name[gap.end() :]
            if _names_truth(before):
                patterns[f"{before}{gap[0]}{CLASS}"][after] = name
            elif _names_truth(after):
                patterns[f"{CLASS}{gap[0]}{after}"][before] = name
    if is_apart and not patterns:
        patterns[CLASS] = {name: name for name in free}
    for pattern, columns in patterns.items():
        if len(columns) > 1 and all(holds_marks(truths, name) for name in columns.values()):
            return pattern, list(columns)
    return None


def _names_truth(name: str) -> bool:
    return names.states("actual", name) or name.lower() in ("label", "target", "y")
