"""Where a matrix has its labels: on both axes, in the header alone, or nowhere."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from reportgen.config.fields import tidy
from reportgen.config.sources import Reading
from reportgen.errors import InputError
from reportgen.headers import loose
from reportgen.ingest.classes.plausibility import TOTALS
from reportgen.ingest.clean.labels import Labels, folded
from reportgen.ingest.formats import format_of
from reportgen.ingest.formats.table import Judge, Row, Table, filled, naming
from reportgen.ingest.sources.files import File

NO_ANSWER_NAMES = {"noanswer", "(noanswer)", "abstain", "abstained", "未作答"}
AXES = {
    axis: re.compile(rf"(?<![a-z])(y_?)?({words})(?![a-z])", re.IGNORECASE)
    for axis, words in (
        ("actual", "actual|true|truth|observed|obs|reference|gold|真实|实际"),
        ("predicted", "predicted|predictions?|predict|pred|预测"),
    )
}
# A label with its axis's word before or after it. A minus before a digit belongs to the label.
AFFIXED = [
    re.compile(form.format(word=word.pattern), re.IGNORECASE | re.DOTALL)
    for form in (
        r"{word}(?:[ _.]as(?=[ _.:])|为)?\s*(?:[_:=.：]|-(?!\d))?\s*(?P<label>.+)",
        r"(?P<label>.+?)[ _.]*[ _.(（]{word}[)）]?",
    )
    for word in AXES.values()
]
# Lines that tools print beside the counts. They count as such only when the other axis lacks them.
SUMS = re.compile(r"support|n|(row|col|column)(total|sum)s?")
RATES = re.compile(
    r"(precision|recall|sensitivity|specificity|f1(score)?|class\.error|errorrate|.*accuracy)[(%)]*"
)
NUMBER = re.compile(r"[-+−]?[.,]?\d[\d.,\s'’%eE+-]*")
ZEROS = {"", "-", "–", "—"}  # accounting formats show a dash
UNLABELLED = (
    "A matrix needs the classes' labels in its first row and its first column. If it has only the first row, "
    "set `matrix.labels: header`; if it has neither, `matrix.labels: none`. For rows of actual, predicted "
    "and a count, use `predictions` with a `count` column."
)

Layout = Literal["both", "header", "none"]  # which axes have labels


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


def how_to_read(file: File, source: Reading, layout: Layout) -> tuple[Reading, Judge, str | None]:
    """The reading keys, the judge of headers and the name of a sole column, for `open_table`."""
    if layout == "none":
        return source.model_copy(update={"header_row": source.header_row or "none"}), naming(()), "counts"
    sole = "counts" if format_of(file, source) == "json" else None  # an array of arrays
    return source, _judge if layout == "both" else naming(()), sole


def every_column(table: Table, layout: Layout) -> range:
    """Chooses all of the table's columns, to be read as counts."""
    table.expect_numbers(table.header)  # an error read as empty would count as 0
    table.has_header &= layout == "both"  # else a row of counts could pass for the header's repeat
    return range(len(table.header))


def laid_out(table: Table, rows: list[tuple[int, Row]], layout: Layout, labels: Labels) -> Crosstab:
    """Rows of text, with their places, to both axes' labels and the cells between them."""
    places = [place for place, _ in rows]
    if layout == "none":
        return _unlabelled(table, places, [row for _, row in rows], labels)
    cells = np.array([[cell.strip() for cell in row] for _, row in rows], object)
    if layout == "header":
        return _headed(table, places, cells)
    sheet = _labelled(table, places, cells)
    is_square = len(rows) == len(table.header) and all(table.header)
    if is_square and all(NUMBER.fullmatch(name) and labels.key(name) is None for name in sheet.rows):
        raise InputError(
            f"{table.name}: the first column holds numbers that are not in `classes`. {UNLABELLED}"
        )
    return _without_notes(sheet)


def row_axis(corner: str) -> str | None:
    """What the corner says that the rows are. In `actual \\ predicted`, the rows come first."""
    named = [axis for axis, word in AXES.items() if word.search(corner.partition("\\")[0])]
    return named[0] if len(named) == 1 else None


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


def _headed(table: Table, places: list[int], cells: np.ndarray) -> Crosstab:
    """The rows are the header's classes, in its order."""
    names = columns = _bare(table.header)
    if len(names) != len(places):
        names = [name for name in columns if not _is_extra(name)]
    if len(names) != len(places) or not all(columns):
        raise InputError(
            f"{table.name}: with `matrix.labels: header`, each column needs a label and each label a row, "
            f"but there are {filled(names)} labels and {len(places)} rows. If the rows have labels too, "
            "remove the key."
        )
    return Crosstab(table, "", names, places, columns, cells)


def _is_extra(name: str) -> bool:
    name = loose(name)
    return bool(name in TOTALS or name in NO_ANSWER_NAMES or SUMS.fullmatch(name) or RATES.fullmatch(name))


def _unlabelled(table: Table, places: list[int], rows: list[Row], labels: Labels) -> Crosstab:
    """Both axes are `classes` in order, or else 0, 1, 2 and so on."""
    if len(table.header) == 1:  # as numpy saves or prints it
        rows = [re.split(r"[\s,;]+", row[0].strip("[], \t")) for row in rows]
    size, widths = len(rows), sorted({len(row) for row in rows})
    start = f"{table.name}: with `matrix.labels: none`,"
    if widths != [size]:
        raise InputError(
            f"{start} the counts must form a square, but there are {size} rows of "
            f"{' or '.join(map(str, widths))}. If the first row holds labels, set `matrix.labels: header`."
        )
    cells = np.array([[cell.strip() for cell in row] for row in rows], object)
    if size > 2 and not cells[0, 0] and set(cells[0, 1:]) == set(cells[1:, 0]) and len(set(cells[0])) == size:
        raise InputError(
            f"{start} every cell is a count, but the first row and column look like labels. Remove the key."
        )
    names = [spec.label for spec in labels.listed] or [str(n) for n in range(size)]
    if len(names) != size:
        raise InputError(
            f"{start} `classes` names the {size} rows in order, but lists {len(names)}. List {size}."
        )
    return Crosstab(table, "", names, places, names, cells)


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
    """Labels without a word that all of an axis share, as in `Predicted cat`, `pred:cat` and `cat (true)`."""
    for form in AFFIXED:
        rests = [found["label"].strip() if (found := form.fullmatch(name[:2000])) else "" for name in names]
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
