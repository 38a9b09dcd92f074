"""A matrix file as tools lay it out, to its labels and counts: without totals, rates, notes or titles."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import get_args

import numpy as np
import pyarrow as pa

from reportgen.config.sources import Reading
from reportgen.errors import InputError, quoted
from reportgen.headers import loose
from reportgen.ingest.classes.plausibility import TOTALS
from reportgen.ingest.clean import numbers
from reportgen.ingest.clean.labels import Labels, as_text, folded
from reportgen.ingest.formats import Part, open_table
from reportgen.ingest.formats.table import Row, Table
from reportgen.ingest.formats.whole_file import whole_rows
from reportgen.ingest.matrix.layouts import (
    AXES,
    NO_ANSWER_NAMES,
    NUMBER,
    RATES,
    SUMS,
    UNLABELLED,
    ZEROS,
    Crosstab,
    Layout,
    every_column,
    how_to_read,
    laid_out,
    row_axis,
)
from reportgen.ingest.sources.files import File
from reportgen.tally import Input

__all__ = ["AXES", "NO_ANSWER_NAMES", "UNLABELLED", "Crosstab", "looks_like_matrix", "read_crosstab"]

TOO_MANY_FOR_CHANCE = 30
MOST_EXTRA_ROWS = 100


def read_crosstab(
    file: File, source: Reading, labels: Labels, inputs: list[Input], layout: Layout = "both"
) -> Crosstab:
    """The file's labels and counts. The file is added to `inputs`."""
    reading, judge, sole = how_to_read(file, source, layout)
    read = list(
        whole_rows(file, "matrix", reading, judge, partial(every_column, layout=layout), inputs, sole)
    )
    sheet = laid_out(read[0][0], [(place, row) for _, place, row in read], layout, labels)
    sheet.table.skipped["empty"] += sheet.left_out
    inputs[-1] = replace(inputs[-1], rows=len(sheet.rows))
    return _without_totals(_counted(replace(sheet, left_out=0), labels), labels)


def looks_like_matrix(file: File, reading: Reading) -> tuple[Layout, str | None] | None:
    """If the file has a matrix's shape: its `labels`, and its `rows` if the corner says which they are."""
    for layout in get_args(Layout):
        with suppress(InputError):
            if (sheet := _if_small(file, reading, layout)) and _is_matrix(sheet, layout):
                return layout, row_axis(sheet.corner)
    return None


def _if_small(file: File, reading: Reading, layout: Layout) -> Crosstab | None:
    """None, and after one chunk, if there are far more rows than columns."""
    rows: list[tuple[int, Row]] = []
    with open_table(Part(replace(file, in_folder=False)), *how_to_read(file, reading, layout)) as (table, _):
        for chunk in table.chunks(every_column(table, layout)):
            if len(rows) + len(chunk.places) > 2 * len(table.header) + MOST_EXTRA_ROWS:
                return None
            columns = [as_text(column).to_pylist() for column in chunk.columns]
            rows += zip(chunk.places.tolist(), map(list, zip(*columns, strict=True)), strict=True)
    return laid_out(table, rows, layout, Labels()) if rows else None


def _is_matrix(sheet: Crosstab, layout: Layout) -> bool:
    rows, columns = set(map(folded, sheet.rows)), set(map(folded, sheet.columns))
    shared = rows & columns - {""}
    if len(shared) < 2 or 2 * len(shared) < min(len(rows), len(columns)) or len(rows) < len(sheet.rows) - 1:
        return False
    if layout == "header" and all(any(map(word.search, columns)) for word in AXES.values()):
        return False  # a few predictions, with numbers for labels
    cells = sheet.counts[[folded(name) in shared for name in sheet.rows]]
    cells = cells[:, [folded(name) in shared for name in sheet.columns]]
    return all(cell in ZEROS or NUMBER.fullmatch(cell) for cell in cells.flat)


def _counted(sheet: Crosstab, labels: Labels) -> Crosstab:
    """With numbers in the place of text, and without the lines that hold rates."""
    table, cells, names, header = sheet.table, sheet.counts, sheet.rows, sheet.columns
    rows = [r for r, name in enumerate(names) if not _is_rate(table, name, cells[r], header, labels)]
    columns = [c for c, name in enumerate(header) if not _is_rate(table, name, cells[:, c], names, labels)]
    if not columns or not rows:
        raise InputError(f"{table.name}: there are no counts. {UNLABELLED}")
    sheet = sheet.only(rows, columns)
    texts = ["" if cell in ZEROS else cell for cell in sheet.counts.flat]
    try:
        counts = numbers.counts(pa.array(texts, pa.string()), table.delimiter, empty=0)
    except numbers.BadNumber as error:
        r, c = divmod(error.row, len(columns))
        is_label = texts[error.row] in names and not NUMBER.fullmatch(texts[error.row])
        message = f"column {quoted(sheet.columns[c])}: {error}." + f" {UNLABELLED}" * is_label
        raise table.error(sheet.places[r], message) from None
    return replace(sheet, counts=counts.reshape(sheet.counts.shape))


def _is_rate(table: Table, name: str, cells: Iterable[str], across: Sequence[str], labels: Labels) -> bool:
    if not RATES.fullmatch(loose(name)) or labels.lists(name) or name in across:
        return False
    if not any(re.search("[.,%]", cell) for cell in cells):
        raise InputError(
            f"{table.name}: {quoted(name)} may hold a rate or the counts of a class. Remove it, or list it "
            "in `classes`."
        )
    return True


def _without_totals(sheet: Crosstab, labels: Labels) -> Crosstab:
    counts = sheet.counts
    rows, columns = _totals(sheet.rows, sheet.columns, labels), _totals(sheet.columns, sheet.rows, labels)
    if not (rows and columns) and _has_margins(sheet, labels):
        rows, columns = [len(sheet.rows) - 1], [len(sheet.columns) - 1]
    kept_rows = [n for n in range(len(sheet.rows)) if n not in rows]
    kept_columns = [n for n in range(len(sheet.columns)) if n not in columns]
    inner = counts[kept_rows][:, kept_columns]
    claims = [(r, c, total) for r in rows for c, total in zip(kept_columns, inner.sum(0), strict=True)]
    claims += [(r, c, total) for c in columns for r, total in zip(kept_rows, inner.sum(1), strict=True)]
    claims += [(r, c, inner.sum()) for r in rows for c in columns if counts[r, c]]
    for r, c, total in claims:
        if counts[r, c] != total:
            raise sheet.table.error(
                sheet.places[r],
                f"column {quoted(sheet.columns[c])}: the total is {counts[r, c]:,.0f} but the counts add up "
                f"to {total:,.0f}. Mend the counts; if this is a class, list it in `classes`.",
            )
    return sheet.only(kept_rows, kept_columns)


def _totals(names: list[str], across: list[str], labels: Labels) -> list[int]:
    """The place of the line that is named as the totals, if there is one."""
    named = [n for n, name in enumerate(names) if folded(name).rstrip(":") in TOTALS - {"all"}]
    # These could as well be classes, so they count only in the last place.
    last = names[-1]
    if len(names) > 2 and (folded(last) == "all" or (SUMS.fullmatch(loose(last)) and last not in across)):
        named.append(len(names) - 1)
    return [n for n in named if not labels.lists(names[n])][-1:]


def _has_margins(sheet: Crosstab, labels: Labels) -> bool:
    """Under any name, a last row and a last column that both hold the sums of the others are totals."""
    counts, name = sheet.counts, sheet.rows[-1]
    if (
        min(counts.shape) < 3
        or labels.lists(name)
        or not counts[-1, -1]
        or not np.array_equal(counts[:-1].sum(0), counts[-1])
        or not np.array_equal(counts[:, :-1].sum(1), counts[:, -1])
    ):
        return False
    if counts[-1, -1] < TOO_MANY_FOR_CHANCE and not labels.listed:
        raise sheet.table.error(
            sheet.places[-1],
            f"{quoted(name)} holds the sums of the other rows and columns. If it is the totals, call it "
            "`Total`; if it is a class, list it in `classes`.",
        )
    return True
