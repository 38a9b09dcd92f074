"""A side's files to clean rows, chunk by chunk, with each row's place."""

import json
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial

import numpy as np
import pyarrow as pa

from reportgen.config.sources import CLASS
from reportgen.errors import InputError, quoted
from reportgen.headers import loose
from reportgen.ingest.clean.cells import Cleaner, ModelsCleaner
from reportgen.ingest.clean.id_codes import id_codes
from reportgen.ingest.clean.labels import folded
from reportgen.ingest.clean.set_cells import SetCleaner
from reportgen.ingest.formats import open_table
from reportgen.ingest.formats.table import Chunk, Table, naming
from reportgen.ingest.plan.model import Plan, Progress, Side, locate
from reportgen.ingest.plan.scores import score_columns
from reportgen.ingest.sources.files import File
from reportgen.tally import Tally

PART_SHIFT = 40  # `order` is the part's number above these bits, and the row's place in them
LARGE_FILE = 10_000_000


@cache
def _keep_freed_memory() -> None:
    """glibc hands freed memory back to the system unless it has seen a larger block freed.

    Taking every chunk's buffers from the system afresh costs a fifth of the time that a large file takes.
    """
    bytes(30_000_000)


def place_of(side: Side, order: int, units: dict[str, str]) -> str:
    name = side.parts[order >> PART_SHIFT].file.name
    return f"{name}, {units[name]} {order % (1 << PART_SHIFT)}"


def cleaner_of(plan: Plan, side: Side, tally: Tally) -> Cleaner | ModelsCleaner:
    """For one model or several, and for one label on an item or any number."""
    cleaner = SetCleaner if side.multi_label else Cleaner
    return ModelsCleaner(plan, side, tally, cleaner) if side.models else cleaner(plan, side, tally)


def _one_ahead(chunks: Iterator[Chunk], thread: Executor) -> Iterator[Chunk]:
    """The next chunk is parsed on another core while this one is counted."""
    take = partial(next, chunks, None)
    pending = thread.submit(take)
    while chunk := pending.result():
        pending = thread.submit(take)
        yield chunk


class RowReader:
    """Reads one side, part by part, and notes in the tally what it saw on the way."""

    def __init__(self, plan: Plan, side: Side, tally: Tally, progress: Progress | None = None) -> None:
        self.plan, self.side, self.tally, self.progress = plan, side, tally, progress
        self.cleaner = cleaner_of(plan, side, tally)
        self.length = 0  # in positions, up to the last row that holds something
        self.padded_length = 0  # with the empty lines after it, in a file of one column

    def all_rows(self) -> Iterator[pa.Table]:
        for index in range(len(self.side.parts)):
            yield from self.rows(index)

    def rows(self, index: int) -> Iterator[pa.Table]:
        side, part = self.side, self.side.parts[index]
        start, count = self.length, 0
        if part.file.size > LARGE_FILE:
            _keep_freed_memory()
        if isinstance(part.file, File) and not (part.groups and part.groups.start):
            part = replace(part, file=part.file.hashing())
        with (
            open_table(part, side.reading, naming(side.columns), side.sole) as (table, done),
            ThreadPoolExecutor(1) as thread,
        ):
            table.expect_numbers(side.numeric)
            table.expect_labels(side.label_sets)
            table.drawn_id = side.fields.get("id") if self.plan.strata else None
            wanted = locate(table, side.columns, self.plan.origin)
            self.require_same_scores(table)
            self.require_same_marks(table)
            watched = self.watched(table, wanted)
            for chunk in self.pieces(table, _one_ahead(table.chunks(wanted), thread)):
                if not len(chunk.places):
                    continue
                if watched is not None:
                    self.tally.ids.add(id_codes(chunk.columns[watched]))
                self.tally.units[part.file.name] = table.unit
                columns = self.cleaner.clean(table, chunk)
                is_placed = self.plan.lists_mistakes or side.models or {"example", "group"} & set(columns)
                if side.by_id or side.by_position or is_placed:
                    columns["order"] = pa.array(chunk.places + (index << PART_SHIFT))
                if side.by_position:
                    offsets = (
                        chunk.places - table.span[0] if table.span else count + np.arange(len(chunk.places))
                    )
                    columns["position"], self.length = pa.array(start + offsets), start + int(offsets[-1]) + 1
                count += len(chunk.places)
                yield pa.table(columns)
                if self.progress:
                    self.progress(part.file.name, len(chunk.places), done())
        self.padded_length = start + table.span[1] - table.span[0] + 1 if table.span else self.length
        self.tally.file_rows[side.role, part.file.name] += count
        self.tally.skipped.update(table.skipped)
        self.tally.warnings.update(map(json.dumps, table.warnings))
        if isinstance(part.file, File) and part.file.digest:
            self.tally.checksums[part.file.name] = part.file.checksum()

    def pieces(self, table: Table, chunks: Iterator[Chunk]) -> Iterator[Chunk]:
        """The rows to clean, where a subclass wants other pieces than the format gives."""
        return chunks

    def watched(self, table: Table, wanted: list[int]) -> int | None:
        """The place in `wanted` of the ids that may repeat, if this file has them. They are added to it."""
        name = loose(self.side.watched_id or "")
        found = [n for n, cell in enumerate(table.header) if name and loose(cell) == name]
        if len(found) != 1:
            return None
        if found[0] not in wanted:
            wanted += found
            table.optional.add(table.header[found[0]])
        return wanted.index(found[0])

    def require_same_marks(self, table: Table) -> None:
        """A class that only a later file has a column for would go unread."""
        known = set(map(loose, [*self.side.columns, *self.side.unused, "id"]))
        for marks in filter(None, (self.side.marks, *(answer.marks for answer in self.side.answers))):
            for column in score_columns(table.header, marks[0].pattern) if marks[0].pattern != CLASS else ():
                if loose(column) not in known:
                    raise InputError(
                        f"{table.name}: the column {quoted(column)} is not in "
                        f"{self.side.parts[0].file.name}. Give every file the same classes."
                    )

    def require_same_scores(self, table: Table) -> None:
        for answer in self.side.answers:
            for column, text in score_columns(table.header, answer.pattern).items() if answer.pattern else ():
                if folded(text) not in answer.scores and column.lower() not in map(
                    str.lower, self.side.columns
                ):
                    raise InputError(
                        f"{table.name}: the score column {quoted(column)} is not in "
                        f"{self.side.parts[0].file.name}. Give every file the same classes."
                    )
