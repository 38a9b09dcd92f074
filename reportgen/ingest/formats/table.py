"""What every format becomes: a header, and chunks of columns that remember where each row was."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen import limits
from reportgen.config.fields import tidy
from reportgen.config.sources import Reading
from reportgen.errors import InputError, quoted
from reportgen.headers import loose
from reportgen.ingest.formats.text import Excerpt
from reportgen.tally import Ints, Warning

HEAD_ROWS = 100
CHUNK_ROWS = 100_000
RULE = re.compile(r"\s*:?[-=][-=+]{2,}:?\s*")  # under the header, in Markdown and from database shells
PADDING = " \t\xa0\u3000\ufeff"  # round a cell
STARTS_PADDING = np.isin(np.arange(256), [sign.encode()[0] for sign in PADDING])  # by a byte of UTF-8

Row = list[str]
# How much the first of these rows looks like the header that the caller wants; 0 for not at all.
Judge = Callable[[Sequence[Row]], float]


@dataclass(frozen=True)
class Naming:
    names: set[str]

    def __call__(self, rows: Sequence[Row]) -> float:
        return len(self.names & {loose(cell) for cell in rows[0][:5000] if len(cell) < 500})


def naming(columns: Iterable[str]) -> Judge:
    """A judge that counts how many of these columns a row names."""
    return Naming({loose(name) for name in columns})


@dataclass(frozen=True)
class Chunk:
    columns: list[pa.Array]
    places: Ints
    section: int = 0  # of a file that is large enough to be counted in several


def concatenated(chunks: Sequence[Chunk]) -> Chunk:
    """Of chunks whose columns have the same types."""
    if len(chunks) == 1:
        return chunks[0]
    columns = zip(*(chunk.columns for chunk in chunks), strict=True)
    return Chunk([*map(pa.concat_arrays, columns)], np.concatenate([chunk.places for chunk in chunks]))


class Table(ABC):
    unit = "row"
    delimiter: str | None = None
    has_header = True
    keeps_empty = False  # whether an empty line in a single column is a row all the same
    share_read = 0.0  # where the format can tell
    # In a single column an empty line is an empty value. These are the first and last such places.
    span: tuple[int, int] | None = None

    def __init__(self, name: str) -> None:
        self.name = name
        self.header: list[str] = []
        self.skipped: Counter[str] = Counter()
        self.warnings: list[Warning] = []  # complete once the table is closed
        self.numeric: set[str] = set()
        self.doubles: set[str] = set()  # of those, the ones that a text format may give as numbers
        self.label_sets: set[str] = set()
        self.optional: set[str] = set()  # columns whose cells are empty where they cannot be read
        self.drawn_id: str | None = None  # the column of a spot check's ids

    def expect_numbers(self, names: Iterable[str]) -> None:
        """Says, before `find`, which columns go to `clean.numbers`.

        These may hold a list in each cell, and only these show a workbook's errors as text.
        """
        self.numeric.update(map(loose, names))

    def expect_labels(self, names: Iterable[str]) -> None:
        """Says, before `find`, which columns go to `clean.sets`. They may hold lists, and nulls."""
        self.label_sets.update(map(loose, names))

    def list_columns(self) -> list[str]:
        """Those whose cells are lists of anything but fractions, where the format has lists."""
        return []

    def may_hold_lists(self, name: str) -> bool:
        return loose(name) in self.numeric or loose(name) in self.label_sets

    @abstractmethod
    def chunks(self, wanted: Sequence[int]) -> Iterator[Chunk]:
        """The wanted columns, in that order. Can be read once."""

    def keep_to(self, excerpt: Excerpt) -> None:
        """Says, before `chunks`, which rows to give. Only CSV has excerpts."""
        raise NotImplementedError

    def error(self, place: int, message: str) -> InputError:
        """An error that names the file and the place."""
        return InputError(f"{self.name}, {self.unit} {place}: {message}")

    def too_long(self, place: int) -> InputError:
        return self.error(place, f"a cell is over {limits.ROW_CHARACTERS:,} characters long. Shorten it.")

    def within_limit(self, chunk: Chunk) -> Chunk:
        """The chunk, unless it has a cell that would be refused in a text file."""
        for column in chunk.columns:
            if pa.types.is_string(column.type) and column.nbytes > limits.ROW_CHARACTERS:
                is_long = pc.greater(pc.utf8_length(column), limits.ROW_CHARACTERS)
                if (row := pc.index(is_long, True).as_py()) >= 0:
                    raise self.too_long(int(chunk.places[row]))
        return chunk

    def find(self, name: str) -> int | None:
        """The column of exactly that name, or else of that name in another case or spacing."""
        for form in (tidy, loose):
            found = _places(tuple(self.header), form).get(form(name), [])
            if len(found) > 1:
                raise InputError(
                    f"{self.name}: columns {found[0] + 1} and {found[1] + 1} are both called "
                    f"{quoted(name)}. Rename one of them."
                )
            if found:
                return found[0]
        return None


@lru_cache(16)
def _places(header: tuple[str, ...], form: Callable[[str], str]) -> dict[str, list[int]]:
    """The columns that have each name, so that finding a thousand does not respell a million."""
    places: dict[str, list[int]] = {}
    for n, cell in enumerate(header):
        if cell.strip():
            places.setdefault(form(cell), []).append(n)
    return places


class Grid(Table):
    """Rows of text as people lay them out: titles above the header, empty rows, empty columns."""

    width = 0  # up to the last column that has a name

    def take_header(self, head: Sequence[tuple[int, Row]], reading: Reading, judge: Judge) -> int:
        """Choose the header among the first rows, and return how many of them come before the data."""
        if not any(filled(row) for _, row in head):
            raise InputError(f"{self.name}: the file is empty. Check the job that writes it.")
        if reading.header_row == "none":
            self.width = max((n for _, row in head for n, cell in enumerate(row, 1) if cell.strip()))
            self.header, self.has_header = [str(n + 1) for n in range(self.width)], False
            return 0
        at = header_choice(head, reading, judge)[1]
        if at is None:
            raise InputError(f"{self.name}: no header in row {reading.header_row}. Check `header_row`.")
        self.header = [tidy(cell) for cell in head[at][1]]
        self.width = max(n for n, cell in enumerate(self.header, 1) if cell)
        self.skipped["above_header"] += sum(1 for _, row in head[:at] if filled(row))
        below = [cell for _, row in head[at + 1 : at + 2] for cell in row if cell.strip()]
        if self.width > 1 and below and all(RULE.fullmatch(cell) for cell in below):
            self.skipped["empty"] += 1
            return at + 2
        return at + 1

    @property
    def holds_only_sets(self) -> bool:
        """Then a row of empty cells is an item with no labels, and no gap."""
        return bool(self.label_sets) and {loose(name) for name in self.header if name} <= self.label_sets

    def squared(self, rows: Iterable[tuple[int, Row]]) -> Iterator[Chunk]:
        """Rows of any length as chunks of the header's width."""
        size = len(self.header)
        fitted = ((place, row if len(row) == size else self._fitted(place, row)) for place, row in rows)
        return chunked(fitted, 5 * CHUNK_ROWS // size + 1)

    def _fitted(self, place: int, row: Row) -> Row:
        size = len(self.header)
        if not filled(row) or (len(row) >= self.width and not filled(row[size:])):
            return (row + [""] * size)[:size]
        if len(row) > size:
            advice = "Put quotes round a cell that holds the delimiter, or give every column a name."
        else:
            advice = f"It starts {quoted(row[0], 30)}. Complete it, or remove it if it is a note."
        cells = f"{len(row)} cell{'s' * (len(row) != 1)}"
        model = "the header has" if self.has_header else "the first rows have"
        raise self.error(place, f"the row has {cells} but {model} {size}. {advice}")

    def is_all_data(self, columns: Sequence[pa.Array], wanted: Sequence[int]) -> bool:
        """Whether the wanted columns alone show that `data_rows` would drop nothing."""
        blank, header = [""] * len(wanted), [self.header[n] for n in wanted]
        return not any(len(_rows_equal_to(columns, row)) for row in (blank, header))

    def data_rows(self, chunk: Chunk, wanted: Sequence[int]) -> Chunk:
        """The wanted columns, without empty rows or the header's repeats in files that were joined up."""
        if len(self.header) == 1:
            self.span = (self.span[0] if self.span else int(chunk.places[0]), int(chunk.places[-1]))
            if self.keeps_empty or self.holds_only_sets:
                return Chunk([chunk.columns[n] for n in wanted], chunk.places)
        drop = np.zeros(len(chunk.places), bool)
        columns = [chunk.columns[n] for n in wanted]
        found = (
            {} if self.holds_only_sets else {"empty": _rows_equal_to(chunk.columns, [""] * len(self.header))}
        )
        if self.has_header and self.width > 1:
            compared = wanted if len(set(wanted)) > 1 else range(self.width)
            found["repeated_header"] = _rows_equal_to(
                [chunk.columns[n] for n in compared], [self.header[n] for n in compared]
            )
        for cause, rows in found.items():
            self.skipped[cause] += len(rows)
            drop[rows] = True
        if not drop.any():
            return Chunk(columns, chunk.places)
        return Chunk([column.filter(~drop) for column in columns], chunk.places[~drop])


def filled(row: Row) -> int:
    """How many of the cells hold something."""
    return sum(1 for cell in row if cell.strip())


def names_all(judge: Judge, row: Row) -> bool:
    """Whether the row names every column that is looked for, so that no later one can be a better header."""
    return isinstance(judge, Naming) and judge([row]) == len(judge.names) > 1


def header_choice(
    head: Sequence[tuple[int, Row]], reading: Reading, judge: Judge
) -> tuple[tuple[float, int], int | None]:
    """The best header's merit and index: the judge's favourite, or else the first of the fullest rows."""
    rows = [row for _, row in head]
    if head and reading.header_row is None and names_all(judge, rows[0]):
        return (judge(rows), filled(rows[0])), 0
    merits = {
        n: (judge(rows[n:]), filled(row))
        for n, (place, row) in enumerate(head)
        if filled(row) and reading.header_row in (None, "none", place)
    }
    if not merits:
        return (0, 0), None
    if max(merits.values())[0] == 0:
        # The header may lack a name for an index column, so it need only be as long as most rows.
        usual = Counter(len(rows[n]) for n in merits).most_common(1)[0][0]
        fullest = max(count for n, (_, count) in merits.items() if len(rows[n]) == usual)
        enough = max(fullest - 1, min(fullest, 2))
        at = next(n for n, (_, count) in merits.items() if len(rows[n]) == usual and count >= enough)
        return (0, fullest), at
    at = max(merits, key=lambda n: (merits[n][0], -n))
    return merits[at], at


def chunked(rows: Iterator[tuple[int, Row]], size: int) -> Iterator[Chunk]:
    """Rows of text with their places, as chunks of columns."""
    while batch := list(islice(rows, size)):
        places, cells = zip(*batch, strict=True)
        yield Chunk([pa.array(column, pa.string()) for column in zip(*cells, strict=True)], np.array(places))


def _rows_equal_to(columns: Sequence[pa.Array], cells: Row) -> Ints:
    rows = _may_equal(columns[0], cells[0])
    for column, cell in zip(columns, cells, strict=True):
        if not len(rows):
            break
        trimmed = pc.utf8_trim(column.take(rows), PADDING)
        rows = rows[np.asarray(pc.equal(pc.ascii_lower(trimmed), cell.encode().lower().decode()))]
    return rows


def _may_equal(column: pa.Array, cell: str) -> Ints:
    """A quick first look at a byte or two of each cell, since nearly all rows are data."""
    _, offsets, data = column.buffers()
    ends = np.frombuffer(offsets, np.int32)[column.offset : column.offset + len(column) + 1]
    if not data or not data.size:
        return np.arange(len(column))
    text, size = np.frombuffer(data, np.uint8), len(cell.encode())
    first = text.take(ends[:-1], mode="clip")
    padded = (first <= ord(" ")) | (first >= 0xC2)
    same_start = (
        (first | 0x20) == (cell.encode()[0] | 0x20) if cell else ends[1:] == ends[:-1]
    )  # in either case
    rows = np.flatnonzero(padded | same_start)
    if not len(rows):
        return rows
    starts = ends[rows]
    ends_there = (ends[rows + 1] - starts == size) | STARTS_PADDING[text.take(starts + size, mode="clip")]
    return rows[STARTS_PADDING[first[rows]] | ends_there]
