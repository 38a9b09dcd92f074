"""Numbers as people write them: decimal commas, percent signs, thousands separators."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from itertools import groupby, islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.errors import quoted
from reportgen.ingest.clean.labels import distinct
from reportgen.tally import Floats

MISSING = pa.array(["", "na", "n/a", "nan", "null", "none", "#n/a", "<na>", "\\n"])
NUMBER = r"^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,3})?$"
LARGEST_COUNT = 10**15
CELLS_AT_ONCE = 30_000  # enough to repay a call, and few enough to stay in the processor's cache
NEEDS_CLASSES = "A list of scores is read in the order of `classes`, so list those."
# As JSON, Python, numpy, PyTorch and PostgreSQL print a list.
LIST = r"(?s)^(?:array\(|tensor\()?[\[({]+\s*(?P<scores>.*?)\s*[\])}]+(?:,\s*[a-z_]+=.*\))?$"


class BadNumber(ValueError):
    """Carries the row within the chunk; the caller knows the file and the column."""

    def __init__(self, row: int, message: str) -> None:
        super().__init__(message)
        self.row = row


def scores(column: pa.Array) -> Floats:
    """Finite numbers, with NaN where a cell is empty."""
    if pa.types.is_nested(column.type):
        _refuse(np.asarray(column.is_valid()), column, "is a list. Give each row one number here")
        return np.full(len(column), np.nan)
    if pa.types.is_string(column.type) and pc.min(pc.binary_length(column)).as_py() == 0:
        column = pc.if_else(pc.equal(column, ""), None, column)  # or one empty cell would fail the quick cast
    try:
        values = column.cast(pa.float64(), safe=False)
    except pa.ArrowInvalid:
        text = pc.utf8_lower(pc.utf8_trim_whitespace(pc.utf8_normalize(column, "NFKC")))
        text = pc.if_else(pc.is_in(text, MISSING), None, text)
        text = pc.replace_substring(pc.replace_substring(text, ",", "."), "−", "-")
        text = pc.replace_substring_regex(text, r" ?%$", "e-2")
        is_number = pc.match_substring_regex(text, NUMBER).fill_null(True)
        _refuse(~np.asarray(is_number), column, "is not a number. Write one like 0.93")
        values = text.cast(pa.float64())
    numbers: Floats = values.to_numpy(zero_copy_only=False)
    _refuse(np.isinf(numbers), column, "is not a finite number. Replace it")
    return numbers


def score_rows(columns: Sequence[pa.Array]) -> Floats:
    """A row of `scores` for each column. A bad number's row is counted on through the columns."""
    rows, start = len(columns[0]), 0
    values = np.empty(len(columns) * rows)
    for _, alike in groupby(columns, lambda column: column.type):
        while some := list(islice(alike, 1 + CELLS_AT_ONCE // max(1, rows))):
            try:
                values[start : start + len(some) * rows] = scores(pa.concat_arrays(some))
            except BadNumber as error:
                raise BadNumber(start + error.row, str(error)) from None
            start += len(some) * rows
    return values.reshape(len(columns), rows)


def holds_lists(column: pa.Array) -> bool:
    """Whether a column is for `score_lists`, and not for `scores`."""
    if pa.types.is_string(column.type):
        return bool(pc.any(pc.match_substring_regex(pc.utf8_trim_whitespace(column), LIST)).as_py())
    return bool(pa.types.is_nested(column.type))


def score_lists(column: pa.Array, width: int | None = None) -> Floats:
    """A row of scores for each cell, which is a list or a list's text; all NaN where the cell is empty.

    Every list must have `width` scores, or without that as many as most have.
    """
    lists = column if pa.types.is_nested(column.type) else _split(column.cast(pa.string()))
    lengths = pc.list_value_length(lists).fill_null(0).to_numpy()
    width = width or int(np.bincount(lengths[lengths > 0], minlength=2)[1:].argmax()) + 1
    _refuse(
        (lengths > 0) & (lengths != width), column, f"does not hold {width} scores. Give one for each class"
    )
    filled = np.flatnonzero(lengths)
    values = np.full((len(column), width), np.nan)
    try:
        values[filled] = scores(lists.flatten()).reshape(-1, width)
    except BadNumber as error:
        raise BadNumber(int(filled[error.row // width]), str(error)) from None
    gaps = np.isnan(values)
    _refuse(gaps.any(1) & ~gaps.all(1), column, "lacks a score. Give every class one, or none for no answer")
    return values


def _split(column: pa.Array) -> pa.Array:
    text = pc.utf8_trim_whitespace(column)
    text = pc.if_else(pc.is_in(pc.utf8_lower(text), MISSING), None, text)
    text = pc.replace_substring_regex(text, r"np\.(?:float|int)[0-9]+\(([^)]*)\)", r"\1")
    inner = pc.struct_field(pc.extract_regex(text, LIST), "scores")
    is_other = np.asarray(text.is_valid()) & np.asarray(inner.is_null())
    _refuse(is_other, column, "is not a list of scores. Write one like [0.1, 0.9]")
    inner = pc.if_else(pc.equal(inner, ""), None, inner)
    # Spaces part the scores only where no comma does, so that decimal commas are refused and not misread.
    spaced = pc.replace_substring_regex(inner, r"\s+", ",")
    commas = pc.replace_substring_regex(inner, r"\s*,\s*", ",")
    return pc.split_pattern(pc.if_else(pc.match_substring(inner, ","), commas, spaced), ",")


def amounts(column: pa.Array, delimiter: str | None) -> Floats:
    """As `scores`, for numbers that may run into the thousands."""
    if pa.types.is_string(column.type) and delimiter != ";":
        unclear = pc.match_substring_regex(column, r"^\s*-?[1-9][0-9]{0,2},[0-9]{3}\s*$").fill_null(False)
        _refuse(np.asarray(unclear), column, "may be thousands or a decimal. Write it without the comma")
    return scores(column)


def measures(column: pa.Array, delimiter: str | None) -> Floats:
    """As `amounts`. Beside semicolons a point may part thousands too, unless another cell shows otherwise."""
    if pa.types.is_string(column.type) and delimiter == ";":
        unclear = np.asarray(pc.match_substring_regex(column, r"^\s*-?[1-9][0-9]{0,2}\.[0-9]{3}\s*$"))
        if unclear.sum() == pc.sum(pc.match_substring(column, ".")).as_py():
            _refuse(unclear, column, "may be thousands or a decimal. Write it as 1500 or as 1,5")
    return amounts(column, delimiter)


def weights(column: pa.Array, delimiter: str | None) -> Floats:
    """Numbers of 0 or more, with NaN where a cell is empty."""
    numbers = amounts(column, delimiter)
    _refuse((numbers < 0) | (numbers > 1e100), column, "cannot be a weight. Use a number of 0 or more")
    return numbers


def counts(column: pa.Array, delimiter: str | None, empty: int | None = None) -> Floats:
    """Whole numbers of 0 or more. `empty` is what an empty cell counts as, if it may be empty."""
    indices, texts = distinct(column)
    values = np.zeros(len(texts))
    for n, text in enumerate(texts):
        try:
            values[n] = _count(text, delimiter, empty)
        except ValueError as error:
            raise BadNumber(pc.index(indices, n).as_py(), f"{quoted(text)} {error}") from None
    return values[indices.to_numpy()]


def _count(text: str, delimiter: str | None, empty: int | None) -> int:
    text = unicodedata.normalize("NFKC", text).strip().replace("−", "-")
    if not text and empty is not None:
        return empty
    if grouped := re.fullmatch(r"[1-9][0-9]{0,2}([,. '’])[0-9]{3}((?:\1[0-9]{3})*)((?!\1)[.,]0+)?", text):
        mark, more, fraction = grouped.groups()
        if mark in ".," and not more and not fraction and not (mark == "," and delimiter == ","):
            raise ValueError("may be thousands or a decimal. Write whole counts without separators")
        text = text.removesuffix(fraction or "").replace(mark, "")
    if text.endswith("%"):
        raise ValueError("is a percentage, and shares cannot give intervals. Export the counts")
    if not re.match(NUMBER, text.replace(",", ".")):
        raise ValueError("is not a count. Write a whole number")
    number = Decimal(text.replace(",", "."))
    if number < 0:
        raise ValueError("is negative. A count is 0 or more")
    if number > LARGEST_COUNT:
        raise ValueError("is too large to count exactly. Check the column")
    if number != int(number):
        raise ValueError("is not a whole number. Export counts, not shares or percentages")
    return int(number)


def _refuse(bad: np.ndarray, column: pa.Array, why: str) -> None:
    if bad.any():
        row = int(bad.argmax())
        raise BadNumber(row, f"{quoted(str(column[row].as_py()))} {why}")
