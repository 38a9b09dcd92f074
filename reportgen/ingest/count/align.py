"""The rows of several models to one row per item, by id or by position.

The rows wait on disk in buckets, and each bucket is aligned in memory. One SQL join of ten tables of a
million rows each runs out of memory.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.config.fields import tidy
from reportgen.errors import InputError, quoted
from reportgen.ingest.clean.labels import distinct
from reportgen.ingest.clean.rows import RowReader, cleaner_of, place_of
from reportgen.ingest.count.hashes import hashes_of
from reportgen.ingest.count.scratch import plain, scratch_folder
from reportgen.ingest.count.unpaired import require_equal_length
from reportgen.ingest.formats.table import CHUNK_ROWS, Chunk, Table
from reportgen.ingest.plan.model import Plan, Progress, Side
from reportgen.tally import Ints, Subtallies, Tally

BUCKET_BYTES = 8_000_000  # of input files
MOST_BUCKETS = 500
MAY_DIFFER = ("time", "example", "show")  # between models; the first that has the item gives them


class LongReader(RowReader):
    """Reads a long table once, and gives each chunk as one piece for each model in it."""

    def __init__(self, plan: Plan, side: Side, tally: Tally, progress: Progress | None) -> None:
        super().__init__(plan, side, tally, progress)
        assert plan.models and plan.models.column
        self.column = list(side.columns).index(plan.models.column)
        self.places = {name: n for n, name in enumerate(plan.models.names)}
        self.cleaners = [cleaner_of(plan, replace(side, models=[n]), tally) for n in side.models]
        self.model = 0  # of the piece that was given last

    def pieces(self, table: Table, chunks: Iterator[Chunk]) -> Iterator[Chunk]:
        for chunk in chunks:
            codes, names = distinct(chunk.columns[self.column])
            models = np.array([self.places.get(tidy(name), -1) for name in names], np.int8)[codes.to_numpy()]
            for model in np.flatnonzero(np.bincount(models + 1)[1:]).tolist():
                rows = np.flatnonzero(models == model)
                self.model, self.cleaner = model, self.cleaners[model]
                if len(rows) == len(models):
                    yield chunk
                else:
                    yield Chunk([column.take(rows) for column in chunk.columns], chunk.places[rows])
            self.tally.skipped += {"other_models": int(np.count_nonzero(models < 0))}


class Buckets:
    """One table's rows in a file, cut by their key so that each bucket can be read back alone."""

    def __init__(self, path: Path, key: str, number: int, files: ExitStack) -> None:
        self.path, self.key, self.number, self.files = path, key, number, files
        self.waiting: list[pa.Table] = []
        self.writer: pa.RecordBatchFileWriter = None

    def add(self, rows: pa.Table) -> None:
        self.waiting.append(plain(rows))
        if sum(map(len, self.waiting)) >= CHUNK_ROWS // 2:
            self.write()

    def write(self) -> None:
        rows, self.waiting = pa.concat_tables(self.waiting), []
        keys = hashes_of(rows["id"]) if self.key == "id" else rows["position"].to_numpy()
        homes = (keys % self.number).astype(np.int16)
        (batch,) = rows.take(np.argsort(homes, kind="stable")).combine_chunks().to_batches()
        if not self.writer:
            self.writer = self.files.enter_context(pa.ipc.new_file(self.path, rows.schema))
        sizes = np.bincount(homes, minlength=self.number)
        for start, size in zip(sizes.cumsum() - sizes, sizes, strict=True):
            self.writer.write_batch(batch.slice(start, size))

    def read(self) -> Iterator[pa.Table]:
        """Each bucket, with its rows in the order in which they came."""
        with pa.OSFile(str(self.path)) as source:
            file = pa.ipc.open_file(source)
            for bucket in range(self.number):
                yield pa.Table.from_batches(
                    map(file.get_batch, range(bucket, file.num_record_batches, self.number))
                )


class Aligner:
    """Gives rows as if every model were a column of one table. `order@n` is null where a model has none."""

    def __init__(self, plan: Plan, tally: Tally, progress: Progress | None) -> None:
        assert plan.models
        self.plan, self.models, self.tally = plan, plan.models, tally
        self.readers = [
            (LongReader if plan.models.column else RowReader)(
                replace(
                    plan.models.plans[side.models[0]], models=plan.models, weight_shift=plan.weight_shift
                ),
                side,
                Tally(),
                progress,
            )
            for side in plan.models.tables
        ]
        self.key = "position" if plan.models.tables[0].by_position else "id"
        # The tables to align: one for each side, or for each model of a long one.
        self.sides = [
            replace(side, models=models)
            for side in plan.models.tables
            for models in ([[n] for n in side.models] if plan.models.column else [side.models])
        ]
        self.units: dict[str, str] = {}

    def rows(self) -> Iterator[pa.Table]:
        with scratch_folder() as folder:
            start = 0
            for tables in zip(*(buckets.read() for buckets in self.staged(folder)), strict=True):
                rows = self.aligned(tables)
                rows = rows.append_column("order", pa.array(np.arange(start, start := start + len(rows))))
                yield from (rows.slice(at, CHUNK_ROWS) for at in range(0, len(rows), CHUNK_ROWS))

    def staged(self, folder: Path) -> list[Buckets]:
        """Read every table to disk. Nothing comes back if one has no rows, which is reported later."""
        size = sum({part.file.name: part.file.size for side in self.sides for part in side.parts}.values())
        number = min(1 + size // BUCKET_BYTES, MOST_BUCKETS)
        with ExitStack() as files:
            staged = [Buckets(folder / str(n), self.key, number, files) for n in range(len(self.sides))]
            for n, reader in enumerate(self.readers):
                for rows in reader.all_rows():
                    staged[reader.model if isinstance(reader, LongReader) else n].add(rows)
                self.keep_notes(reader)
                if self.key == "position":
                    require_equal_length(reader.plan, self.readers[0], reader)
            for buckets in (buckets for buckets in staged if buckets.waiting):
                buckets.write()
        return staged if all(buckets.writer for buckets in staged) else []

    def keep_notes(self, reader: RowReader) -> None:
        """What was seen in a table's files concerns only its own models."""
        self.tally.apart.update(reader.tally.apart)
        reader.tally.apart = Subtallies()
        for n in reader.side.models:
            self.tally.apart["read", n].update(reader.tally)
        self.units |= reader.tally.units

    def aligned(self, tables: Sequence[pa.Table]) -> pa.Table:
        keys = pa.chunked_array(chain(*(table[self.key].chunks for table in tables)))
        codes = keys.combine_chunks().dictionary_encode().indices.to_numpy().astype(np.int64)
        ends = np.cumsum([len(table) for table in tables])[:-1]
        if self.models.in_runs:
            runs = np.concatenate([_earlier(some) for some in np.split(codes, ends)])
            codes = np.unique(runs * len(codes) + codes, return_inverse=True)[1]
        items = int(codes.max(initial=-1)) + 1
        taken = [
            table.take(self.rows_by_item(side, table, some, items))
            for side, table, some in zip(self.sides, tables, np.split(codes, ends), strict=True)
        ]
        columns: dict[str, pa.ChunkedArray] = {}
        for side, table in zip(self.sides, taken, strict=True):
            columns |= {f"order@{n}": table["order"] for n in side.models}
            columns |= {name: table[name] for name in table.column_names if "@" in name}
        names = dict.fromkeys(name for table in taken for name in table.column_names)
        return pa.table(
            columns
            | {name: self.agreed(name, taken) for name in names if "@" not in name and name != "order"}
        )

    def rows_by_item(self, side: Side, table: pa.Table, codes: Ints, items: int) -> pa.Array:
        """Each item's row in the table, or null. Of rows that share an id, that is the last."""
        rows = np.full(items, -1)
        rows[codes] = np.arange(len(codes))
        if len(revised := np.flatnonzero(rows[codes] != np.arange(len(codes)))):
            if side.repeated == "error":
                first, last = (self.place(side, table, row) for row in (revised[0], rows[codes[revised[0]]]))
                raise InputError(
                    f"{last}: the id {quoted(table['id'][revised[0]].as_py())} is also in {first}. Keep one, "
                    "or set `repeated: last` under `predictions` if later rows revise earlier ones. If they "
                    "are repeated runs of one item, name its id as `columns.group`."
                )
            for n in side.models:
                self.tally.apart["read", n].revised["predictions"] += len(revised)
        return pa.array(rows, mask=rows < 0)

    def agreed(self, field: str, tables: Sequence[pa.Table]) -> pa.ChunkedArray:
        """What the tables say of each item. One may leave a cell empty, but not give another value."""
        having = [
            (side, table)
            for side, table in zip(self.sides, tables, strict=True)
            if field in table.schema.names
        ]
        columns = [table[field] for _, table in having]
        if all(column.equals(columns[0]) for column in columns[1:]):
            return columns[0]
        stated = pc.coalesce(*columns)
        if pa.types.is_string(stated.type) or pa.types.is_large_string(stated.type):
            columns = [pc.if_else(pc.equal(column, ""), None, column) for column in columns]
        elif pa.types.is_floating(stated.type):
            columns = [pc.if_else(pc.is_nan(column), None, column) for column in columns]
        value = pc.coalesce(*columns, stated)
        for (side, table), column in zip(having, columns, strict=True):
            row = pc.index(pc.not_equal(column, value), True).as_py()
            if row >= 0 and field.partition(":")[0] not in MAY_DIFFER:
                first = next(n for n, earlier in enumerate(columns) if earlier[row].is_valid)
                advice = (
                    "Paired by position, the files must list the items in one order. Sort them alike, or "
                    "match by id."
                    if self.key == "position"
                    else f"Both have the id {quoted(table['id'][row].as_py())}, and the models must be "
                    "judged on the same items. Mend one, or move the column to `truth` files."
                )
                raise InputError(
                    f"{self.place(side, table, row)}: column {quoted(side.fields.get(field, field))} has "
                    f"{quoted(str(column[row].as_py()))}, but {self.place(*having[first], row)} has "
                    f"{quoted(str(value[row].as_py()))}. {advice}"
                )
        return value

    def place(self, side: Side, table: pa.Table, row: int) -> str:
        return place_of(side, table["order"][row].as_py(), self.units)


def _earlier(codes: Ints) -> Ints:
    """For each row, how many before it have the same code."""
    order = np.argsort(codes, kind="stable")
    earlier = np.empty_like(codes)
    earlier[order] = np.arange(len(codes)) - np.searchsorted(codes[order], codes[order])
    return earlier
