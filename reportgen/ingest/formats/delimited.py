"""CSV, TSV, and text with one label a line.

pyarrow parses each block in which every line is one regular row. Any other block goes to the csv
module, which is slower but knows the line that it is on and notices a quote that never closes;
pyarrow would let such a quote swallow the rest of the file.
"""

import _csv
import importlib.util
import io
import re
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.csv

from reportgen import limits
from reportgen.config.sources import Reading
from reportgen.errors import quoted
from reportgen.headers import loose
from reportgen.ingest.formats.table import HEAD_ROWS, Chunk, Grid, Judge, Row, filled, header_choice
from reportgen.ingest.formats.text import Text, line_ends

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
        heads = {mark: _head(lines[:count], mark)[bool(hint) :] for mark in stated or DELIMITERS}
        self.delimiter = stated or _delimiter(heads, reading, judge, usual)
        head = heads[self.delimiter]
        start = self.take_header(head, reading, judge)
        self.sample = [row for _, row in head[start:] if filled(row)]
        if start and _lacks_a_corner(lines[head[start - 1][0] - 1 : count], self.header, self.sample):
            self.header, self.width = ["", *self.header], self.width + 1
        self.line = head[start][0] if start < len(head) else min(len(lines), count) + 1
        self.block = "\n".join(lines[self.line - 1 :])
        if any("\n" in name and self.delimiter in name.partition("\n")[2] for name in self.header):
            raise self.error(head[start - 1][0], "a quote opens in the header and does not close. Remove it.")

    def chunks(self, wanted: Sequence[int]) -> Iterator[Chunk]:
        block, self.block = self.block or self.text.block(), ""
        # Only the wanted columns are built, until a row turns up that they alone cannot tell from a gap.
        narrow = 0 < len(set(wanted)) < len(self.header)
        while block:
            block = block if block.endswith("\n") else block + "\n"
            chunk = self._regular(block, wanted) if narrow else None
            if chunk and self.is_all_data(chunk, wanted):
                self.line += len(chunk.places)
                yield chunk
            else:
                narrow = False
                yield from (self.data_rows(whole, wanted) for whole in self._whole(block, wanted))
            block = self.text.block()

    def _whole(self, block: str, wanted: Sequence[int]) -> Iterator[Chunk]:
        if self.holds_only_sets and self.header[1:] and re.search(r"(?m)^ *\n", block):
            yield from self.squared(self._without_gaps(self._rows(block, wanted)))
        elif chunk := self._regular(block, range(len(self.header))):
            self.line += len(chunk.places)
            yield chunk
        else:
            yield from self.squared(self._rows(block, wanted))

    def _without_gaps(self, rows: Iterator[tuple[int, Row]]) -> Iterator[tuple[int, Row]]:
        """Arrow reads an empty line as it does a row of empty cells."""
        for place, row in rows:
            if row[1:] or filled(row):
                yield place, row
            else:
                self.skipped["empty"] += 1

    def _regular(self, block: str, wanted: Sequence[int]) -> Chunk | None:
        has_quotes = '"' in block
        if block.startswith("\ufeff") or (has_quotes and (f'{self.delimiter} "' in block or '\n "' in block)):
            return None
        names = [str(n) for n in range(len(self.header))]
        # An unclosed quote shows in the last column.
        kept = list({names[n] for n in [*wanted, -1 if has_quotes else wanted[0]]})
        try:
            table = pyarrow.csv.read_csv(
                pa.py_buffer(block.encode()),
                pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=1 << 28),
                pyarrow.csv.ParseOptions(delimiter=self.delimiter, ignore_empty_lines=False),
                pyarrow.csv.ConvertOptions(
                    column_types=dict.fromkeys(kept, pa.string()), include_columns=kept, check_utf8=False
                ),
            )
        except pa.ArrowInvalid:
            return None
        if has_quotes and (len(table) != line_ends(block) or "\n" in table[names[-1]][-1].as_py()):
            return None
        batch = table.combine_chunks().to_batches()[0]
        return Chunk([batch[names[n]] for n in wanted], np.arange(self.line, self.line + len(table)))

    def _rows(self, block: str, wanted: Sequence[int]) -> Iterator[tuple[int, Row]]:
        """The rows that start in this block; the last may run on into the next."""
        taken: list[str] = []

        def lines() -> Iterator[str]:
            for line in chain(io.StringIO(block), iter(self.text.line, "")):
                taken.append(line)
                yield line

        reader = csv.reader(lines(), delimiter=self.delimiter, skipinitialspace=True)
        end = self.line + block.count("\n")
        usual = {n: {row[n] for row in self.sample if row[n:]} - {""} for n in wanted}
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

    def _is_row(self, line: str, usual: dict[int, set[str]]) -> bool:
        """Whether a line inside quotes has a row's shape, and values that the first rows have too."""
        cells = line.rstrip("\n").split(self.delimiter)
        if len(cells) != len(self.header) or cells[0].endswith('"'):
            return False
        return sum(cells[n] in values for n, values in usual.items()) >= 2


def _delimiter(heads: dict[str, list[tuple[int, Row]]], reading: Reading, judge: Judge, usual: str) -> str:
    if reading.header_row != "none":
        return max(heads, key=lambda mark: (header_choice(heads[mark], reading, judge)[0], mark == usual))
    # A decimal comma also splits every row evenly, so the comma comes late in DELIMITERS.
    widths = {mark: [len(row) for _, row in head if filled(row)] for mark, head in heads.items()}
    return next((mark for mark in heads if min(widths[mark], default=0) > 1), usual)


def _lacks_a_corner(lines: list[str], header: Row, rows: list[Row]) -> bool:
    """Whether each row starts with a name that has no cell in the header, as R's write.table saves it."""
    if len(rows) < 2 or any(len(row) != len(header) + 1 for row in rows) or not any(row[-1] for row in rows):
        return False
    names = {row[0] for row in rows}
    all_quoted = all(line.startswith('"') for line in lines if line)
    return len(names) == len(rows) and (all_quoted or 2 * len(names & set(header)) > len(names))


def _head(lines: list[str], delimiter: str) -> list[tuple[int, Row]]:
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    starts = iter(lambda: reader.line_num + 1, None)
    return list(zip(starts, reader, strict=False))
