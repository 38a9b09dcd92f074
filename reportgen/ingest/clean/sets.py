"""Cells that hold any number of labels to one text for each set, which is then joined like a single label.

The text is the set's class keys, in order and each once, with GAP between them.
"""

import ast
import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.errors import quoted
from reportgen.ingest.clean.labels import Labels, as_text, distinct, folded, spelling
from reportgen.ingest.clean.numbers import MISSING, BadNumber
from reportgen.tally import Flags, Floats, Ints

GAP = NO_LABELS = "\x1f"  # no key is empty, so the gap alone can be the empty set
MARKS = dict.fromkeys(("1", "true", "yes", "t", "y"), 1.0) | dict.fromkeys(
    ("0", "false", "no", "f", "n"), 0.0
)
# As JSON, Python, numpy, Spark and PostgreSQL print a list, a set or a tuple.
OPENING = r"^\s*(?:array\(|tensor\(|frozenset\(|set\(|[\[({])"
LIST = re.compile(r"(?s)(?:array\(|tensor\(|frozenset\()?([\[({])(.*?)[\])}](?:(?:,\s*[a-z_]+=.*)?\))?")
QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
ENTRY = re.compile(rf"""\s*(?:np\.\w+\(({QUOTED}|[^()]*)\)|({QUOTED})|([^,'"\[\]{{}}][^,\[\]{{}}]*))\s*,?""")
NUMBERS = re.compile(r"[-0-9.\s]+|(?:\s*(?:True|False))+\s*")


class Listed(NamedTuple):
    """Every label of a column, as its row and its index among the texts."""

    rows: Ints
    codes: Ints
    texts: list[str]


def labels_in(column: pa.Array, separator: str, labels: Labels) -> Listed:
    """Of lists, of the texts of lists, or of labels joined by the separator."""
    if not pa.types.is_nested(column.type):
        column = _split(as_text(column), separator, labels)
    codes, texts = distinct(column.flatten())
    rows = np.repeat(np.arange(len(column)), pc.list_value_length(column).fill_null(0).to_numpy())
    return Listed(rows, codes.to_numpy().astype(np.int64), texts)


def labels_of(cell: str, separator: str, labels: Labels) -> list[str]:
    """Of one cell, as they are written."""
    found = as_marks(labels_in(pa.array([cell]), separator, labels), labels)
    return [text for code in found.codes if spelling(text := found.texts[code])]


def as_cell(labels: Sequence[str], separator: str) -> str:
    """What `labels_of` reads back: joined, or as a list if there are none or joining would be misread."""
    joined = separator.join(labels)
    is_plain = joined.split(separator) == list(labels) and not re.match(OPENING, joined)
    return joined if is_plain else json.dumps(labels, ensure_ascii=False)


def set_text(keys: Iterable[str]) -> str:
    """The text of one set."""
    return GAP.join(sorted(set(keys))) or NO_LABELS


def keys_of(text: str) -> list[str]:
    """The class keys in the text of a set."""
    return [key for key in text.split(GAP) if key]


def _split(column: pa.Array, separator: str, labels: Labels) -> pa.Array:
    if not pc.any(pc.match_substring_regex(column, OPENING)).as_py():
        return pc.split_pattern(column, separator)
    codes, texts = distinct(column)
    lists = []
    for n, text in enumerate(texts):
        try:
            entries = None if labels.listed and labels.lists(text) else _entries(text.strip(), separator)
        except ValueError as error:
            raise BadNumber(pc.index(codes, n).as_py(), f"{quoted(text)} {error}") from None
        lists.append(text.split(separator) if entries is None else entries)
    return pa.array(lists, pa.list_(pa.string())).take(codes)


def _entries(text: str, separator: str) -> list[str] | None:
    """None if this is not a list as programs print one."""
    if text in ("set()", "frozenset()"):
        return []
    is_quoted = bool(re.match(r"""[\[({]\s*['"]""", text))
    if match := LIST.fullmatch(text):
        inner = match[2].strip()
        if match[1] == "(" and inner and "," not in inner and not is_quoted:
            return None
        if re.search(r"(?:^|[\s,])\.\.\.(?:[\s,]|$)", re.sub(QUOTED, "", inner) if "..." in inner else ""):
            raise ValueError("was cut short when it was printed. Export the lists in full")
        if NUMBERS.fullmatch(inner):
            return inner.split()
        entries, at = list[str](), 0
        while entry := ENTRY.match(inner, at):
            found, at = entry[1] or entry[2], entry.end()
            entries += [_unquoted(found)] if found else entry[3].split(separator)
        is_mapping = is_quoted and any(entry.startswith(":") for entry in entries)
        if at == len(inner) and not is_mapping:
            return entries
    if is_quoted or text.startswith("[["):
        raise ValueError("is not a whole list of labels. Write one like ['a', 'b']")
    return None


def _unquoted(entry: str) -> str:
    if entry[0] not in "'\"":
        return entry
    if "\\" in entry:
        for read in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError):
                return str(read(entry)).encode(errors="backslashreplace").decode()
    return entry[1:-1]


def as_marks(listed: Listed, labels: Labels) -> Listed:
    """Lists that hold a 0 or a 1 for each class are the classes that they mark; others stay as they are."""
    marks = [MARKS.get(folded(text)) if len(text) > 1 or text.isdigit() else None for text in listed.texts]
    lengths = np.unique(listed.rows, return_counts=True)[1] if None not in marks else np.zeros(0, np.int64)
    width = len(labels.listed)
    is_foreign = bool(width) and any(labels.key(text) is None for text in listed.texts[:4])
    if not len(lengths) or lengths.min() != lengths.max() or lengths[0] < 2:
        return listed
    if lengths[0] == 2 and not is_foreign and (listed.codes[::2] != listed.codes[1::2]).all():
        return listed  # the classes 0 and 1, each named once
    if lengths[0] != width:
        message = (
            f"the list holds a 0 or a 1 for each of {lengths[0]} classes. List those, in order, in `classes`"
        )
        raise BadNumber(int(listed.rows[0]), message)
    marked = np.flatnonzero(np.array(marks)[listed.codes])
    return Listed(listed.rows[marked], marked % width, [spec.label for spec in labels.listed])


def marks_of(column: pa.Array, unknown: frozenset[str]) -> Floats:
    """1 or 0 for each cell of a class's column; NaN where it is empty, or one of the `unknown` values."""
    codes, texts = distinct(column)
    values = MARKS | dict.fromkeys([*MISSING.to_pylist(), *unknown], np.nan)
    for n, text in enumerate(texts):
        if folded(text) not in values:
            advice = (
                "Name scores as `scores`, with a `threshold`; if this is no class's column, list `classes`"
            )
            raise BadNumber(pc.index(codes, n).as_py(), f"{quoted(text)} is neither 0 nor 1. {advice}")
    return np.array([values[folded(text)] for text in texts], np.float32)[codes.to_numpy()]


def set_texts(rows: Ints, codes: Ints, keys: Sequence[str], lacking: Flags) -> pa.Array:
    """The text of each row's set; empty for those that are `lacking`. An empty key is no label."""
    known = sorted({"", *keys})
    place = {key: n for n, key in enumerate(known)}
    ranks = np.array([place[key] for key in keys], np.int64)[codes]
    packed = np.sort((rows * len(known) + ranks)[ranks > 0])
    rows, ranks = np.divmod(packed[np.diff(packed, prepend=-1) > 0], len(known))
    sizes = np.bincount(rows, minlength=len(lacking))
    offsets = pa.array(np.append(0, sizes.cumsum()), pa.int32())
    texts = pc.binary_join(pa.ListArray.from_arrays(offsets, pa.array(known, pa.string()).take(ranks)), GAP)
    return pc.if_else(lacking, "", pc.if_else(sizes == 0, NO_LABELS, texts))
