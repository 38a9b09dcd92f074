"""CSV, TSV, and text with one label a line.

pyarrow parses each block in which every line is one regular row, or whose quotes are seen to be sound.
Any other block goes to the csv module, which is slower but knows the line that it is on and notices a
quote that never closes; pyarrow would let such a quote swallow the rest of the file.
"""

import _csv
import importlib.util
import io
import re
from codecs import BOM_UTF8
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.csv

from reportgen import limits
from reportgen.config.sources import Reading
from reportgen.errors import quoted
from reportgen.headers import loose
from reportgen.ingest.formats.layout import layout_of
from reportgen.ingest.formats.table import (
    HEAD_ROWS,
    Chunk,
    Grid,
    Judge,
    Row,
    filled,
    header_choice,
    names_all,
)
from reportgen.ingest.formats.text import Excerpt, Text, line_ends
from reportgen.ingest.threads import in_order

SECTION_BLOCKS = 32  # A section is counted by itself, here as on a cluster, so both add up in one order.
TINY_BLOCK = 20_000  # bytes, which are split sooner than Arrow starts its reader
DELIMITERS = ("\t", ";", ",", "|")
SEPARATOR_LINE = re.compile(r'"?sep=([\t !#-~])"?[,;]*')  # tells Excel the delimiter
# What heads a list of labels, and is hardly ever a label itself.
HEADING = re.compile(
    r"(true|actual|pred|predicted|gold|class)?labels?|y(true|pred)|pred(s|icted|ictions?)?|actual|classnames?"
)

# Our own instance of the csv module's core, since its limit on a cell holds for everyone who shares it.
csv = importlib.util.module_from_spec(_csv.__spec__)
_csv.__loader__.exec_module(csv)  # type: ignore[union-attr]
csv.field_size_limit(2 * limits.ROW_CHARACTERS)  # more than a block, so that our own message comes first


class Lines(Grid):
    """Each line is one value, whatever it holds."""

    unit = "line"

    def __init__(self, text: Text, block: str, column: str, reading: Reading) -> None:
        super().__init__(text.name)
        self.text, self.block = text, block
        self.header, self.width = [column], 1
        self.skip = reading.header_row if isinstance(reading.header_row, int) else 0
        first = block.partition("\n")[0]
        if reading.header_row is None and loose(first) == loose(column) and not column.isdigit():
            self.skip = 1
        elif reading.header_row is None and HEADING.fullmatch(loose(first)):
            advice = "Add `header_row: 1` if it is, and `header_row: none` if it is a label."
            raise self.error(1, f"{quoted(first)} looks like a header. {advice}")

    def find(self, name: str) -> int | None:
        return 0 if name in (self.header[0], "1") else None

    def chunks(self, wanted: Sequence[int]) -> Iterator[Chunk]:
        line, block = self.skip + 1, "".join(self.block.split("\n", self.skip)[self.skip :])
        while block:
            values = block.removesuffix("\n").split("\n")
            yield self.data_rows(Chunk([pa.array(values)], np.arange(line, line + len(values))), wanted)
            line, block = line + len(values), self.text.block()


@dataclass(frozen=True)
class Block:
    data: bytes
    section: int
    columns: list[pa.Array] | None = None  # if every line is one regular row
    is_narrow: bool = False  # they are the wanted columns, and no row is to be dropped; or else they are all


class Delimited(Grid):
    unit = "line"
    delimiter: str

    def __init__(self, text: Text, block: str, reading: Reading, judge: Judge, usual: str) -> None:
        super().__init__(text.name)
        self.text = text
        count = HEAD_ROWS + (reading.header_row if isinstance(reading.header_row, int) else 0)
        lines = block.split("\n", count)
        stated = reading.delimiter
        if hint := SEPARATOR_LINE.fullmatch(lines[0]):
            stated, lines[0] = stated or hint[1], ""
            self.skipped["above_header"] += 1
        self.delimiter, head = _delimiter(lines[:count], bool(hint), stated, reading, judge, usual)
        start = self.take_header(head, reading, judge)
        self.sample = [row for _, row in head[start:] if "".join(row).strip()]
        if start and _lacks_a_corner(lines[head[start - 1][0] - 1 : count], self.header, self.sample):
            self.header, self.width = ["", *self.header], self.width + 1
        self.line = head[start][0] if start < len(head) else min(len(lines), count) + 1
        self.first = "\n".join(lines[self.line - 1 :]).encode()
        # Only the wanted columns are built, until a row turns up that they alone cannot tell from a gap.
        self.tries_narrow = True
        self.doubles_at: set[int] = set()  # the columns that Arrow is to parse as numbers, while it can
        self.rest: Block | None = None  # what a row that ran on into a block has left of it
        if any("\n" in name and self.delimiter in name.partition("\n")[2] for name in self.header):
            raise self.error(head[start - 1][0], "a quote opens in the header and does not close. Remove it.")

    def keep_to(self, excerpt: Excerpt) -> None:
        """Give only these rows. What stands above the header is noted by the file's first excerpt."""
        self.text.keep_to(excerpt)
        if excerpt.block:
            self.first, self.line = b"", excerpt.lines + 1
            self.skipped.clear()

    def chunks(self, wanted: Sequence[int]) -> Iterator[Chunk]:
        """Blocks are parsed ahead, on other cores, as if each began with a row. Nearly all do."""
        self.doubles_at = {n for n in wanted if self.doubles and loose(self.header[n]) in self.doubles}
        with closing(in_order(partial(self._parsed, wanted), self._blocks())) as blocks:
            for block in blocks:
                yield from self._chunks_of(block, blocks, wanted)
                while rest := self.rest:
                    self.rest = None
                    yield from self._chunks_of(self._parsed(wanted, rest), blocks, wanted)

    def _blocks(self) -> Iterator[Block]:
        first, self.first = self.first, b""
        for data in filter(None, chain([first], self.text.blocks())):
            section = (self.text.blocks_read - 1) // SECTION_BLOCKS
            yield Block(data if data.endswith(b"\n") else data + b"\n", section)

    def _parsed(self, wanted: Sequence[int], block: Block) -> Block:
        if doubles := self.doubles_at:
            if columns := self._with_doubles(block.data, wanted, doubles):
                return Block(block.data, block.section, columns, is_narrow=True)
            self.doubles_at = set()  # from here on as text, which reads to the same numbers
        if self.tries_narrow and 0 < len(set(wanted)) < len(self.header):
            columns = self._regular(block.data, wanted)
            if columns and self.is_all_data(columns, wanted):
                return Block(block.data, block.section, columns, is_narrow=True)
        if self._has_gaps(block):
            return block
        return Block(block.data, block.section, self._regular(block.data, range(len(self.header))))

    def _with_doubles(self, block: bytes, wanted: Sequence[int], doubles: set[int]) -> list[pa.Array] | None:
        """If those columns hold only plain numbers, and the others show that every row is data."""
        texts = [at for at, n in enumerate(wanted) if n not in doubles]
        columns = self._regular(block, wanted, doubles) if texts else None
        if not columns or not self.is_all_data([columns[at] for at in texts], [wanted[at] for at in texts]):
            return None
        numbers = pa.chunked_array([column for column in columns if column.type != pa.string()], pa.float64())
        is_finite = not np.isinf(numbers.to_numpy()).any()  # a refusal quotes the cell as it is written
        return columns if is_finite else None

    def _has_gaps(self, block: Block) -> bool:
        return self.holds_only_sets and len(self.header) > 1 and bool(re.search(rb"(?m)^ *\n", block.data))

    def _chunks_of(self, block: Block, later: Iterator[Block], wanted: Sequence[int]) -> Iterator[Chunk]:
        self.tries_narrow &= block.is_narrow
        if block.columns:
            first, self.line = self.line, self.line + len(block.columns[0])
            chunks: Iterable[Chunk] = [Chunk(block.columns, np.arange(first, self.line))]
        elif self._has_gaps(block):
            chunks = self.squared(self._without_gaps(self._rows(block, later, wanted)))
        else:
            whole, rest = self._quoted_rows(block, wanted)
            chunks = chain(whole, self.squared(self._rows(rest, later, wanted)))
        for chunk in chunks:
            yield replace(chunk if block.is_narrow else self.data_rows(chunk, wanted), section=block.section)

    def _quoted_rows(self, block: Block, wanted: Sequence[int]) -> tuple[list[Chunk], Block]:
        """The block's whole rows, if `_rows` would find nothing to refuse or mend, and what is left."""
        data, size = block.data, len(self.header)
        layout = layout_of(data, self.delimiter) if b'"' in data and not data.startswith(BOM_UTF8) else None
        if not layout or layout.longest_row > limits.ROW_CHARACTERS:
            return [], block
        usual, end = self._usual(wanted), int(layout.offsets[-1])
        if any(self._is_row(data[line].decode(), usual) for line in layout.inner_lines(size)):
            return [], block
        if not (batch := self._by_arrow(data[:end], range(size))):
            return [], block
        first, self.line = self.line, self.line + layout.lines
        chunk = Chunk([batch[str(n)] for n in range(size)], first + layout.starts)
        return [chunk], Block(data[end:], block.section)

    def _without_gaps(self, rows: Iterator[tuple[int, Row]]) -> Iterator[tuple[int, Row]]:
        """Arrow reads an empty line as it does a row of empty cells."""
        for place, row in rows:
            if row[1:] or filled(row):
                yield place, row
            else:
                self.skipped["empty"] += 1

    def _regular(
        self, block: bytes, wanted: Sequence[int], doubles: Collection[int] = ()
    ) -> list[pa.Array] | None:
        has_quotes = b'"' in block
        if block.startswith(BOM_UTF8) or (has_quotes and self._has_spaced_quote(block)):
            return None
        if len(block) < TINY_BLOCK and not has_quotes:
            # Each line end becomes a cell of its own, so regular rows have one at every so many cells.
            cells = block.decode().replace("\n", f"{self.delimiter}\n{self.delimiter}").split(self.delimiter)
            step, lines = len(self.header) + 1, block.count(b"\n")
            if len(cells) == step * lines + 1 and cells[step - 1 :: step] == ["\n"] * lines:
                return [pa.array(cells[n:-1:step], pa.string()) for n in wanted]
        last = len(self.header) - 1  # the column in which an unclosed quote shows
        if not (batch := self._by_arrow(block, [*wanted, last] if has_quotes else wanted, doubles)):
            return None
        if has_quotes and (len(batch) != line_ends(block) or "\n" in str(batch[str(last)][-1].as_py())):
            return None
        return [batch[str(n)] for n in wanted]

    def _by_arrow(
        self, block: bytes, wanted: Iterable[int], doubles: Collection[int] = ()
    ) -> pa.RecordBatch | None:
        """The columns are named by their numbers. None if a row has too many cells or too few."""
        names = [str(n) for n in range(len(self.header))]
        kept = list({names[n] for n in wanted})
        types = dict.fromkeys(kept, pa.string()) | {names[n]: pa.float64() for n in doubles}
        try:
            table = pyarrow.csv.read_csv(
                pa.py_buffer(block),
                pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=1 << 28),
                pyarrow.csv.ParseOptions(delimiter=self.delimiter, ignore_empty_lines=False),
                pyarrow.csv.ConvertOptions(
                    column_types=types, include_columns=kept, check_utf8=False, null_values=[""]
                ),
            )
        except pa.ArrowInvalid:
            return None
        return table.combine_chunks().to_batches()[0]

    def _has_spaced_quote(self, block: bytes) -> bool:
        """Whether a cell may start with a space and then a quote, which only the csv module takes as one."""
        if b" " not in block:
            return False
        codes = np.frombuffer(block, np.uint8)  # in prose, a search for the three bytes is far slower
        spaces = np.flatnonzero((codes[1:-1] == ord(" ")) & (codes[2:] == ord('"'))) + 1
        return bool(np.isin(codes[spaces - 1], [ord(self.delimiter), ord("\n")]).any())

    def _rows(self, block: Block, later: Iterator[Block], wanted: Sequence[int]) -> Iterator[tuple[int, Row]]:
        """The rows that start in this block; the last may run on into later ones."""
        taken: list[str] = []
        last, unread = block, io.StringIO()

        def lines() -> Iterator[str]:
            nonlocal last, unread
            for last in chain([block], later):
                for line in (unread := io.StringIO(last.data.decode())):
                    taken.append(line)
                    yield line

        reader = csv.reader(lines(), delimiter=self.delimiter, skipinitialspace=True)
        end = self.line + line_ends(block.data)
        usual = self._usual(wanted)
        while self.line < end:
            try:
                row = next(reader)
                if len(taken) > 1 or (row and "\n" in row[-1]):
                    list(csv.reader(taken, delimiter=self.delimiter, skipinitialspace=True, strict=True))
                    if any(self._is_row(line, usual) for line in taken[1:]):
                        raise csv.Error  # a stray quote further down happened to close it
            except csv.Error:
                raise self.error(
                    self.line,
                    "a quote opens here and is not closed at the end of its cell, so it would swallow the "
                    'rows after it. Close it, or write a quote inside quotes as "".',
                ) from None
            if len(taken) > 1 and max(map(len, row)) > limits.ROW_CHARACTERS:
                raise self.too_long(self.line)
            yield self.line, row
            self.line += len(taken)
            taken.clear()
        if rest := unread.read():
            self.rest = Block(rest.encode(), last.section)

    def _usual(self, wanted: Sequence[int]) -> dict[int, set[str]]:
        return {n: {row[n] for row in self.sample if row[n:]} - {""} for n in wanted}

    def _is_row(self, line: str, usual: dict[int, set[str]]) -> bool:
        """Whether a line inside quotes has a row's shape, and values that the first rows have too."""
        cells = line.rstrip("\n").split(self.delimiter)
        if len(cells) != len(self.header) or cells[0].endswith('"'):
            return False
        return sum(cells[n] in values for n, values in usual.items()) >= 2


def _delimiter(
    lines: list[str], skip: bool, stated: str | None, reading: Reading, judge: Judge, usual: str
) -> tuple[str, list[tuple[int, Row]]]:
    """Also gives the rows that it makes of the first lines; with `skip`, of all but the very first."""
    first = stated or usual
    head, text = _head(lines, first)[skip:], "".join(lines)
    is_alone = not any(mark in text for mark in DELIMITERS if mark != first)
    if stated or (is_alone and head and reading.header_row is None and names_all(judge, head[0][1])):
        return first, head
    heads = {mark: head if mark == first else _head(lines, mark)[skip:] for mark in DELIMITERS}
    if reading.header_row != "none":
        best = max(heads, key=lambda mark: (header_choice(heads[mark], reading, judge)[0], mark == usual))
    else:  # A decimal comma also splits every row evenly, so the comma comes late in DELIMITERS.
        widths = {mark: [len(row) for _, row in head if filled(row)] for mark, head in heads.items()}
        best = next((mark for mark in heads if min(widths[mark], default=0) > 1), usual)
    return best, heads[best]


def _lacks_a_corner(lines: list[str], header: Row, rows: list[Row]) -> bool:
    """Whether each row starts with a name that has no cell in the header, as R's write.table saves it."""
    if len(rows) < 2 or any(len(row) != len(header) + 1 for row in rows) or not any(row[-1] for row in rows):
        return False
    names = {row[0] for row in rows}
    all_quoted = all(line.startswith('"') for line in lines if line)
    return len(names) == len(rows) and (all_quoted or 2 * len(names & set(header)) > len(names))


def _head(lines: list[str], delimiter: str) -> list[tuple[int, Row]]:
    reader = csv.reader([line + "\n" for line in lines], delimiter=delimiter, skipinitialspace=True)
    if '"' not in "".join(lines):  # then each line is a row
        return list(enumerate(reader, 1))
    starts = iter(lambda: reader.line_num + 1, None)
    return list(zip(starts, reader, strict=False))
