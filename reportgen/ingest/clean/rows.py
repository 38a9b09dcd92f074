"""A side's files to clean rows, chunk by chunk, with each row's place."""

import json
from collections.abc import Iterable, Iterator
from contextlib import closing, nullcontext, suppress
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pyarrow as pa

from reportgen.config.slices import Banded
from reportgen.config.sources import CLASS
from reportgen.errors import InputError, quoted
from reportgen.headers import loose
from reportgen.ingest.clean.cells import Cleaner, ModelsCleaner
from reportgen.ingest.clean.id_codes import id_codes
from reportgen.ingest.clean.labels import folded
from reportgen.ingest.clean.set_cells import SetCleaner
from reportgen.ingest.formats import Part, open_table
from reportgen.ingest.formats.table import CHUNK_ROWS, Chunk, Table, concatenated, naming
from reportgen.ingest.formats.text import Excerpt
from reportgen.ingest.plan.model import Plan, Progress, Side, locate
from reportgen.ingest.plan.scores import score_columns
from reportgen.ingest.sources.files import File
from reportgen.ingest.threads import one_ahead
from reportgen.tally import Ints, Tally

PART_SHIFT = 40  # `order` is the part's number above these bits, and the row's place in them
SMALL_FILE = 250_000  # bytes
SMALL_FILES = 100  # that are cleaned and counted together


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


def is_small(part: Part) -> bool:
    """Whether its rows cost less to clean and count than the calls that do it."""
    return isinstance(part.file, File) and 0 < part.file.size <= SMALL_FILE  # a query has no size


@dataclass(frozen=True)
class Taken:
    """A chunk that is read, and not yet cleaned."""

    table: Table
    chunk: Chunk
    order: Ints
    watched: int | None

    @property
    def kind(self) -> tuple[object, ...]:
        """What chunks must share to be cleaned as one."""
        return self.table.delimiter, self.watched, *(column.type for column in self.chunk.columns)


class RowReader:
    """Reads one side, part by part, and notes in the tally what it saw on the way."""

    def __init__(self, plan: Plan, side: Side, tally: Tally, progress: Progress | None = None) -> None:
        self.plan, self.side, self.tally, self.progress = plan, side, tally, progress
        self.cleaner = cleaner_of(plan, side, tally)
        self.judge = naming(side.columns)
        self.length = 0  # in positions, up to the last row that holds something
        self.padded_length = 0  # with the empty lines after it, in a file of one column
        self.section = 0  # of the rows that were given last
        self.waiting: list[Taken] = []  # of small files
        self.waiting_size = 0  # in rows

    def all_rows(self) -> Iterator[pa.Table]:
        return self.rows(range(len(self.side.parts)))

    def rows(self, parts: Iterable[int], excerpt: Excerpt | None = None) -> Iterator[pa.Table]:
        """With `excerpt`, only those rows of a CSV file, and no checksum."""
        try:
            for index in parts:
                yield from self.part_rows(index, excerpt)
        except InputError:
            list(self.waiting_rows())  # an earlier file's fault comes first
            raise
        yield from self.waiting_rows()

    def part_rows(self, index: int, excerpt: Excerpt | None) -> Iterator[pa.Table]:
        side, part = self.side, self.side.parts[index]
        start, count = self.length, 0
        if part.file.size > SMALL_FILE:
            _keep_freed_memory()
        if isinstance(part.file, File) and not (excerpt or (part.groups and part.groups.start)):
            part = replace(part, file=part.file.hashing())
        with open_table(part, side.reading, self.judge, side.sole) as (table, done):
            wanted, watched = self.prepared(table)
            if excerpt:
                table.keep_to(excerpt)
            chunks = table.chunks(wanted)
            with nullcontext(chunks) if is_small(part) else closing(one_ahead(chunks)) as read:
                for chunk in (chunk for chunk in self.pieces(table, read) if len(chunk.places)):
                    self.tally.units[part.file.name] = table.unit
                    taken = Taken(table, chunk, chunk.places + (index << PART_SHIFT), watched)
                    if is_small(part) and self.may_wait(taken):
                        yield from self.wait(taken)
                    else:
                        yield from self.waiting_rows()
                        self.section = chunk.section
                        yield self.with_positions(self.cleaned(taken), taken, start, count)
                    count += len(chunk.places)
                    if self.progress:
                        self.progress(part.file.name, len(chunk.places), done())
        self.padded_length = start + table.span[1] - table.span[0] + 1 if table.span else self.length
        self.tally.file_rows[side.role, part.file.name] += count
        self.tally.skipped.update(table.skipped)
        self.tally.warnings.update(map(json.dumps, table.warnings))
        if isinstance(part.file, File) and part.file.digest:
            self.tally.checksums[part.file.name] = part.file.checksum()

    def prepared(self, table: Table) -> tuple[list[int], int | None]:
        """The columns to read, and the place among them of the ids that are watched."""
        table.expect_numbers(self.side.numeric)
        table.doubles |= table.numeric
        table.expect_labels(self.side.label_sets)
        table.drawn_id = self.side.fields.get("id") if self.plan.strata else None
        wanted = locate(table, self.side.columns, self.plan.origin)
        self.require_same_scores(table)
        self.require_same_marks(table)
        return wanted, self.watched(table, wanted)

    def cleaned(self, taken: Taken) -> pa.Table:
        side = self.side
        if taken.watched is not None:
            self.tally.ids.add(id_codes(taken.chunk.columns[taken.watched]))
        columns = self.cleaner.clean(taken.table, taken.chunk)
        is_placed = self.plan.lists_mistakes or side.models or {"example", "group"} & set(columns)
        if side.by_id or side.by_position or is_placed:
            columns["order"] = pa.array(taken.order)
        return pa.table(columns)

    def with_positions(self, rows: pa.Table, taken: Taken, start: int, earlier: int) -> pa.Table:
        """`start` is the position of the file's first row, and `earlier` how many it gave before these."""
        if not self.side.by_position:
            return rows
        span = taken.table.span
        offsets = taken.chunk.places - span[0] if span else earlier + np.arange(len(rows))
        self.length = start + int(offsets[-1]) + 1
        return rows.append_column("position", pa.array(start + offsets))

    def may_wait(self, taken: Taken) -> bool:
        """Not if a file's own cells decide how its others are read, as with lists of 0 and 1, or 1.500."""
        if self.side.by_position or self.side.multi_label:
            return False
        return taken.table.delimiter != ";" or not any(isinstance(it, Banded) for it in self.plan.slices)

    def wait(self, taken: Taken) -> Iterator[pa.Table]:
        if self.waiting and self.waiting[0].kind != taken.kind:
            yield from self.waiting_rows()
        self.waiting.append(taken)
        self.waiting_size += len(taken.order)
        if len(self.waiting) >= SMALL_FILES or self.waiting_size >= CHUNK_ROWS:
            yield from self.waiting_rows()

    def waiting_rows(self) -> Iterator[pa.Table]:
        """Cleaned as one chunk. If that fails they go one by one, which names the file and the line."""
        waiting, self.waiting, self.waiting_size = self.waiting, [], 0
        if len(waiting) > 1:
            chunk = concatenated([it.chunk for it in waiting])
            order = np.concatenate([it.order for it in waiting])
            trial = RowReader(self.plan, self.side, Tally())  # whose notes count only if it succeeds
            with suppress(InputError):
                yield trial.cleaned(replace(waiting[0], chunk=chunk, order=order))
                self.tally.update(trial.tally)
                return
        yield from map(self.cleaned, waiting)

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
