"""A matrix file as tools lay it out, to its labels and counts: without totals, rates, notes or titles."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from reportgen.config.fields import tidy
from reportgen.config.sources import Matrix
from reportgen.errors import InputError, quoted
from reportgen.ingest.classes.plausibility import TOTALS
from reportgen.ingest.clean import numbers
from reportgen.ingest.clean.labels import Labels, folded
from reportgen.ingest.formats.table import Row, Table, filled, loose
from reportgen.ingest.formats.whole_file import whole_rows
from reportgen.ingest.sources.files import File
from reportgen.tally import Input

NO_ANSWER_NAMES = {"noanswer", "(noanswer)", "abstain", "abstained", "未作答"}
AXES = {
    axis: re.compile(rf"(?<![a-z])(y_?)?({words})(?![a-z])", re.IGNORECASE)
    for axis, words in (
        ("actual", "actual|true|truth|observed|obs|reference|gold|真实|实际"),
        ("predicted", "predicted|predictions?|pred|预测"),
    )
}
# Lines that tools print beside the counts. They count as such only when the other axis lacks them.
SUMS = re.compile(r"support|n|(row|col|column)(total|sum)s?")
RATES = re.compile(
    r"(precision|recall|sensitivity|specificity|f1(score)?|class\.error|errorrate|.*accuracy)[(%)]*"
)
NUMBER = re.compile(r"[-+−]?[.,]?\d[\d.,\s'’%eE+-]*")
ZEROS = {"", "-", "–", "—"}  # accounting formats show a dash
TOO_MANY_FOR_CHANCE = 30
UNLABELLED = (
    "A matrix needs the classes' labels in its first row and its first column. For rows of actual, predicted "
    "and a count, use `predictions` with a `count` column."
)


@dataclass(frozen=True)
class Crosstab:
    table: Table
    corner: str  # what heads the row labels
    rows: list[str]
    places: list[int]
    columns: list[str]
    counts: np.ndarray  # the cells' text at first
    left_out: int = 0  # rows of totals or rates

    def only(self, rows: Sequence[int], columns: Sequence[int]) -> "Crosstab":
        """These rows and columns; the other rows count as left out."""
        return replace(
            self,
            rows=[self.rows[r] for r in rows],
            places=[self.places[r] for r in rows],
            columns=[self.columns[c] for c in columns],
            counts=self.counts.take(rows, 0).take(columns, 1),
            left_out=self.left_out + len(self.rows) - len(rows),
        )


def read_crosstab(file: File, source: Matrix, labels: Labels, inputs: list[Input]) -> Crosstab:
    """The file's labels and counts. The file is added to `inputs`."""
    read = list(whole_rows(file, "matrix", source, _judge, lambda table: range(len(table.header)), inputs))
    cells = np.array([[cell.strip() for cell in row] for *_, row in read], object)
    sheet = _without_notes(_labelled(read[0][0], [place for _, place, _ in read], cells))
    sheet.table.skipped["empty"] += sheet.left_out
    inputs[-1] = replace(inputs[-1], rows=len(sheet.rows))
    return _without_totals(_counted(replace(sheet, left_out=0), labels), labels)


def _labelled(table: Table, places: list[int], cells: np.ndarray) -> Crosstab:
    at = _label_column(table, _bare(table.header), cells.T.tolist())
    header, names = table.header, [tidy(cell) for cell in cells[:, at]]
    # pandas names the row axis below the corner, where the first label would be.
    corner = header[at] if filled(cells[0]) > 1 else names[0]
    if set(map(folded, header)) & set(map(folded, names)) <= {"", *TOTALS}:
        corner = corner if names == _bare(names) else names[0]
        header, names = _bare(header), _bare(names)
    return Crosstab(table, corner, names, places, header[:at] + header[at + 1 :], np.delete(cells, at, 1))


def _without_notes(sheet: Crosstab) -> Crosstab:
    """A column of words holds remarks. A row without counts is a note, or the name of the row axis."""
    classes = set(map(folded, sheet.rows)) - {""}
    columns = [
        c for c, (name, cells) in enumerate(zip(sheet.columns, sheet.counts.T, strict=True))
        if folded(name) in classes or _has_count(cells) or (name and not any(cells))
    ]  # fmt: skip
    classes, cells = {folded(sheet.columns[c]) for c in columns} - {""}, sheet.counts[:, columns]
    rows = [r for r, name in enumerate(sheet.rows) if folded(name) in classes or set(cells[r]) - ZEROS]
    return sheet.only(rows, columns)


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


def _judge(rows: Sequence[Row]) -> float:
    """A matrix's header repeats the labels that start the rows below it."""
    header = rows[0]
    if len(header) < 2 or not any(rows[1:]):
        return 0
    names = {folded(cell) for cell in _bare(header[:300])} - {""}
    at = next((n for n, cell in enumerate(header) if cell.strip()), 0)
    # The labels are under the header's first name or just left of it; a row of counts is no header.
    for column in {max(0, at - 1), at}:
        starts = set(map(folded, _bare([row[column] for row in rows[1:] if len(row) > column + 1]))) - {""}
        shared = len(starts & names)
        if shared and 2 * shared >= min(len(names) - 1, len(starts)):
            is_named = column < at or not NUMBER.fullmatch(header[at].strip())
            if is_named or len(rows[1]) > len(header):
                return 1
    return 0


def _bare(names: Sequence[str]) -> list[str]:
    """Labels without a word that each of an axis starts with, as in `Predicted cat` and `pred:cat`."""
    for axis in AXES.values():
        rests = [name[word.end() :] if (word := axis.match(name)) else "" for name in names]
        rests = [rest[1:].strip() if rest[:1] in " _:=" else "" for rest in rests]
        if sum(map(bool, rests)) >= max(2, sum(map(bool, names)) - 2):
            return [rest or name for rest, name in zip(rests, names, strict=True)]
    return list(names)


def _has_count(cells: Iterable[str]) -> bool:
    return any(NUMBER.match(cell) for cell in cells)


def _label_column(table: Table, header: list[str], cells: list[list[str]]) -> int:
    """Usually the first, but Parquet puts an index last and a spreadsheet may title the axis beside it."""
    names = set(map(folded, header)) - {""}
    last = len(header) - 1
    fits = {
        n: len(names & set(map(folded, _bare(cells[n]))))
        for n in range(len(header))
        if (n < 3 or n == last or not _has_count(cells[n]))
        and any(cells[n])
        and not NUMBER.fullmatch(header[n])
        and folded(header[n]) not in TOTALS
        and loose(header[n]) not in NO_ANSWER_NAMES
    }
    if not fits:
        raise InputError(f"{table.name}: there are only numbers. {UNLABELLED}")
    return max(fits, key=lambda n: (fits[n], not _has_count(cells[n]), -n))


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
