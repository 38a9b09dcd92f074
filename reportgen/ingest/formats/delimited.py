"""CSV, TSV, and text with one label a line.

pyarrow parses each block in which every line is one regular row. Any other block goes to the csv
module, which is slower but knows the line that it is on and notices a quote that never closes;
pyarrow would let such a quote swallow the rest of the file.
"""

import csv
import io
from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.csv

from reportgen import limits
from reportgen.config.sources import Reading
from reportgen.ingest.formats.table import HEAD_ROWS, Chunk, Grid, Judge, Row, header_choice
from reportgen.ingest.formats.text import Text

DELIMITERS = ("\t", ";", ",", "|")


class Lines(Grid):
    """Each line is one value, whatever it holds."""

    unit = "line"

    def __init__(self, text: Text, block: str, column: str, reading: Reading) -> None:
        super().__init__(text.name)
        self.text, self.block = text, block
        self.header, self.width = [column], 1
        self.skip = reading.header_row if isinstance(reading.header_row, int) else 0

    def find(self, name: str) -> int | None:
        return 0 if name in (self.header[0], "1") else None

    def chunks(self, wanted: Sequence[int]) -> Iterator[Chunk]:
        line, block = self.skip + 1, self.block.split("\n", self.skip)[-1]
        while block:
            values = block.removesuffix("\n").split("\n")
            yield self.data_rows(Chunk([pa.array(values)], np.arange(line, line + len(values))), wanted)
            line, block = line + len(values), self.text.block()


class Delimited(Grid):
    unit = "line"
    delimiter: str

    def __init__(self, text: Text, block: str, reading: Reading, judge: Judge, usual: str) -> None:
        super().__init__(text.name)
        csv.field_size_limit(limits.ROW_CHARACTERS)
        self.text = text
        count = HEAD_ROWS + (reading.header_row if isinstance(reading.header_row, int) else 0)
        lines = block.split("\n", count)
        heads = {each: _head(lines[:count], each) for each in reading.delimiter or (*DELIMITERS, usual)}
        if reading.header_row == "none":
            # A decimal comma also splits every row evenly, so the comma comes late in DELIMITERS.
            even = (each for each in heads if min((len(row) for _, row in heads[each] if row), default=0) > 1)
            self.delimiter = next(even, reading.delimiter or usual)
        else:
            self.delimiter = max(
                heads, key=lambda d: (header_choice(heads[d], reading, judge)[0], d == usual)
            )
        head = heads[self.delimiter]
        start = self.take_header(head, reading, judge)
        self.line = head[start][0] if start < len(head) else min(len(lines), count) + 1
        self.block = "\n".join(lines[self.line - 1 :])
        if any("\n" in name and self.delimiter in name.partition("\n")[2] for name in self.header):
            raise self.error(head[start - 1][0], "a quote opens in the header and does not close. Remove it.")

    def chunks(self, wanted: Sequence[int]) -> Iterator[Chunk]:
        block, self.block = self.block or self.text.block(), ""
        while block:
            block = block if block.endswith("\n") else block + "\n"
            regular = self._regular(block)
            for chunk in [regular] if regular else self.squared(self._rows(block)):
                yield self.data_rows(chunk, wanted)
            block = self.text.block()

    def _regular(self, block: str) -> Chunk | None:
        has_quotes = '"' in block
        if block.startswith("\ufeff") or (has_quotes and (f'{self.delimiter} "' in block or '\n "' in block)):
            return None
        names = [str(n) for n in range(len(self.header))]
        try:
            table = pyarrow.csv.read_csv(
                pa.py_buffer(block.encode()),
                pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=1 << 28),
                pyarrow.csv.ParseOptions(delimiter=self.delimiter, ignore_empty_lines=False),
                pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
            )
        except pa.ArrowInvalid:
            return None
        if has_quotes and (len(table) != block.count("\n") or "\n" in table[-1][-1].as_py()):
            return None
        self.line += len(table)
        columns = [each.chunk(0) if each.num_chunks == 1 else each.combine_chunks() for each in table.columns]
        return Chunk(columns, np.arange(self.line - len(table), self.line))

    def _rows(self, block: str) -> Iterator[tuple[int, Row]]:
        """The rows that start in this block; the last may run on into the next."""
        taken: list[str] = []

        def lines() -> Iterator[str]:
            for source in (io.StringIO(block), iter(self.text.line, "")):
                for line in source:
                    taken.append(line)
                    yield line

        reader = csv.reader(lines(), delimiter=self.delimiter, skipinitialspace=True)
        end = self.line + block.count("\n")
        while self.line < end:
            try:
                row = next(reader)
                if len(taken) > 1 or (row and "\n" in row[-1]):
                    list(csv.reader(taken, delimiter=self.delimiter, skipinitialspace=True, strict=True))
            except csv.Error:
                raise self.error(
                    self.line,
                    "a quote opens here and is not closed at the end of its cell, so it would swallow the "
                    'rows after it. Close it, or write a quote inside quotes as "".',
                ) from None
            yield self.line, row
            self.line += len(taken)
            taken.clear()


def _head(lines: list[str], delimiter: str) -> list[tuple[int, Row]]:
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    for row in reader:
        rows.append((line, row))
        line = reader.line_num + 1
    return rows
