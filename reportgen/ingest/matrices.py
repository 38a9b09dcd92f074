"""A ready confusion matrix to the cells of a Tally."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from reportgen import limits
from reportgen.config import Config
from reportgen.config.fields import tidy
from reportgen.config.sources import Matrix
from reportgen.errors import InputError, quoted, suggestion
from reportgen.ingest import numbers
from reportgen.ingest.files import File, find_files
from reportgen.ingest.formats.records import Records
from reportgen.ingest.formats.table import Row, Table, filled, loose
from reportgen.ingest.labels import Labels, folded, spelling
from reportgen.ingest.sanity import TOTALS
from reportgen.ingest.small import whole_rows
from reportgen.tally import NO_ANSWER, Floats, Input, Tallier, Tally

NO_ANSWER_NAMES = {"noanswer", "(noanswer)", "abstain", "abstained", "未作答"}


@dataclass
class _Sheet:
    table: Table
    rows: list[str]
    places: list[int]
    columns: list[str]
    counts: Floats


def read_matrix(config: Config, labels: Labels, date: dt.date, inputs: list[Input]) -> Tally:
    source = config.matrix
    assert source
    if source.header_row == "none":
        raise config.origin.error(
            ("matrix", "header_row"), "a matrix needs its labels in a header row. Add them."
        )
    tallier = Tallier()
    for file in find_files(source, "matrix", config.origin, date):
        sheet = _read(file, source, inputs)
        tallier.notes["file", "matrix", file.name] += inputs[-1].rows
        _drop_totals(sheet, labels, tallier)
        by_row, by_column = sheet.rows, sheet.columns
        actual, predicted = (by_row, by_column) if source.rows == "actual" else (by_column, by_row)
        counts = sheet.counts if source.rows == "actual" else sheet.counts.T
        truths = {folded(text) for text, row in zip(actual, counts, strict=True) if row.any()}
        # A class that really occurs may be called "abstain", as in a table of votes.
        silent = {folded(text) for text in predicted if loose(text) in NO_ANSWER_NAMES} - truths
        silent |= set(map(folded, source.abstain))
        keys = [
            _keys(sheet, axis, role, labels, silent, tallier)
            for axis, role in ((actual, "actual"), (predicted, "predicted"))
        ]
        misplaced = [text for text in actual if loose(text) in NO_ANSWER_NAMES and text not in predicted]
        for text, key, row in zip(actual, keys[0], counts, strict=True):
            if row.any() and (key == NO_ANSWER or (text in misplaced and not labels.lists(text))):
                raise config.origin.error(
                    ("matrix", "rows"),
                    f"in {file.name}, {quoted(text)} is on the side of the truth, but only a prediction can be "
                    "no answer. The matrix is probably the other way round: change `rows`.",
                )
        at = np.nonzero(counts)
        sides = {
            name: pa.array(keys[n], pa.string()).take(at[n]) for n, name in enumerate(("actual", "predicted"))
        }
        tallier.add("cells", pa.table(sides | dict.fromkeys(("items", "w", "w2"), counts[at])))
        tallier.notes["rows", "judged"] += len(sheet.rows)
        tallier.notes["items", "judged"] += int(counts.sum())
        tallier.notes["unanswered", "declined"] += int(counts[:, [key == NO_ANSWER for key in keys[1]]].sum())
    return tallier.tally()


def _judge(rows: Sequence[Row]) -> float:
    """A matrix's header repeats the labels that start the rows below it, and comes before them."""
    header, below = rows[0], [row for row in rows[1:] if filled(row) > 1]
    starts = {folded(next(cell for cell in row if cell.strip())) for row in below}
    names = [folded(cell) for cell in header if cell.strip()]
    shared = len(starts & set(names))
    return float(len(header) > 1 and shared > 0 and 2 * shared >= min(len(names) - 1, len(starts)))


def _is_number(text: str) -> bool:
    return not text.strip() or text.strip().lstrip("-")[:1].isdigit()


def _read(file: File, source: Matrix, inputs: list[Input]) -> _Sheet:
    read = list(whole_rows(file, "matrix", source, _judge, lambda table: range(len(table.header)), inputs))
    table = read[0][0]
    used = [n for n, name in enumerate(table.header) if name or any(row[n].strip() for *_, row in read)]
    # Labels come first, except where a format puts its index last or sorts its fields.
    worded = [n for n in used if table.header[n] == "__index_level_0__" or not _is_number(read[0][2][n])]
    unordered = isinstance(table, Records) or file.suffix not in (".csv", ".tsv", ".txt")
    first = worded[0] if len(worded) == 1 and (unordered or worded[0] == used[-1]) else used[0]
    columns = [n for n in used if n != first]
    names = [table.header[n] for n in columns]
    # pandas writes the name of the row axis on a row of its own.
    read = [
        each
        for each in read
        if filled(each[2]) > 1 or folded(each[2][first]) in map(folded, names) or not each[2][first].strip()
    ]
    if not columns or not read:
        raise InputError(
            f"{table.name}: a matrix needs labels in its first row and column, with counts between. Add them."
        )
    try:
        cells = pa.array([row[n] for *_, row in read for n in columns], pa.string())
        counts = numbers.counts(cells, table.delimiter, empty=0).reshape(len(read), len(columns))
    except numbers.BadNumber as error:
        row, column = divmod(error.row, len(columns))
        raise table.error(read[row][1], f"column {quoted(names[column])}: {error}.") from None
    return _Sheet(
        table, [tidy(row[first]) for *_, row in read], [place for _, place, _ in read], names, counts
    )


def _drop_totals(sheet: _Sheet, labels: Labels, tallier: Tallier) -> None:
    counts = sheet.counts
    # Under any name, a last row and a last column that both hold the sums of the others are totals.
    margins = (
        min(counts.shape) > 2
        and np.array_equal(counts[:-1].sum(0), counts[-1])
        and np.array_equal(counts[:, :-1].sum(1), counts[:, -1])
    )

    def totals(names: list[str]) -> list[int]:
        return [
            n for n, name in enumerate(names)
            if not labels.lists(name) and (folded(name).rstrip(":") in TOTALS or (margins and n == len(names) - 1))
        ][-1:]  # fmt: skip

    rows, columns = totals(sheet.rows), totals(sheet.columns)
    inner = np.delete(np.delete(counts, rows, 0), columns, 1)
    kept_rows = [n for n in range(len(sheet.rows)) if n not in rows]
    kept_columns = [n for n in range(len(sheet.columns)) if n not in columns]
    claims = [(r, c, total) for r in rows for c, total in zip(kept_columns, inner.sum(0), strict=True)]
    claims += [(r, c, total) for c in columns for r, total in zip(kept_rows, inner.sum(1), strict=True)]
    claims += [(r, c, inner.sum()) for r in rows for c in columns if counts[r, c]]
    for r, c, total in claims:
        if counts[r, c] != total:
            raise sheet.table.error(
                sheet.places[r],
                f"column {quoted(sheet.columns[c])}: the total is {counts[r, c]:,.0f} but the counts add up to "
                f"{total:,.0f}. Mend the counts; if this is a class and not a total, list it in `classes`.",
            )
    tallier.notes["rows", "totals"] += len(rows)
    sheet.rows, sheet.places = [sheet.rows[n] for n in kept_rows], [sheet.places[n] for n in kept_rows]
    sheet.columns, sheet.counts = [sheet.columns[n] for n in kept_columns], inner


def _keys(
    sheet: _Sheet, axis: list[str], role: str, labels: Labels, silent: set[str], tallier: Tallier
) -> list[str]:
    keys, seen = [], set()
    for n, text in enumerate(axis):
        key = NO_ANSWER if folded(text) in silent and not labels.lists(text) else labels.key(text)
        problem = None
        if not text or len(text) > limits.LABEL_LENGTH:
            problem = f"a label needs 1 to {limits.LABEL_LENGTH:,} characters. Name it; for no answer, write `no answer`."
        elif text in seen:
            problem = f"{quoted(text)} is there twice. Merge the two."
        elif key is None:
            hint = suggestion(text, [spec.label for spec in labels.listed], "classes")
            problem = f"{quoted(text)} is not one of `classes`. {hint} Add it there, or to `abstain`."
        if problem or key is None:
            if axis is sheet.rows:
                raise sheet.table.error(sheet.places[n], str(problem))
            raise InputError(f"{sheet.table.name}, column {n + 2} of the header: {problem}")
        seen.add(text)
        keys.append(key)
        if key:
            tallier.notes["spelling", role, key, spelling(text)] += 1
    return keys
