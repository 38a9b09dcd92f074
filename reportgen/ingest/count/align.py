"""The rows of several models to one row per item, by id or by position, one bucket at a time."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.config.fields import tidy
from reportgen.errors import InputError, quoted
from reportgen.ingest.clean.labels import distinct
from reportgen.ingest.clean.rows import RowReader, Taken, cleaner_of, place_of
from reportgen.ingest.count.buckets import Piece, Tables, by_bucket, comparable, numbered, with_gaps
from reportgen.ingest.count.unpaired import require_equal_length
from reportgen.ingest.formats.table import CHUNK_ROWS, Chunk, Table
from reportgen.ingest.plan.model import Plan, Progress, Side
from reportgen.tally import Ints, Subtallies, Tally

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

    def may_wait(self, taken: Taken) -> bool:
        return False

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
        start = 0
        with closing(by_bucket(self.aligned, self.pieces(), self.key)) as buckets:
            for rows, notes in filter(None, buckets):
                self.tally.update(notes)
                rows = rows.append_column("order", pa.array(np.arange(start, start := start + len(rows))))
                yield from (rows.slice(at, CHUNK_ROWS) for at in range(0, len(rows), CHUNK_ROWS))

    def pieces(self) -> Iterator[Piece]:
        """Every table's rows, named by its place in `sides`."""
        for n, reader in enumerate(self.readers):
            for rows in reader.all_rows():
                yield str(reader.model if isinstance(reader, LongReader) else n), rows
            self.keep_notes(reader)
            if self.key == "position":
                require_equal_length(reader.plan, self.readers[0], reader)

    def keep_notes(self, reader: RowReader) -> None:
        """What was seen in a table's files concerns only its own models."""
        self.tally.apart.update(reader.tally.apart)
        reader.tally.apart = Subtallies()
        for n in reader.side.models:
            self.tally.apart["read", n].update(reader.tally)
        self.units |= reader.tally.units

    def aligned(self, bucket: Tables) -> tuple[pa.Table, Tally] | None:
        """The items, and notes on them. None if a table has no rows at all, which is reported later."""
        if len(bucket) < len(self.sides):
            return None
        tables, notes = [bucket[str(n)].combine_chunks() for n in range(len(self.sides))], Tally()
        keys, by_table = numbered([table[self.key] for table in tables])
        if self.models.in_runs:
            runs = [pa.chunked_array([_earlier(some) * len(keys) + some]) for some in by_table]
            keys, by_table = numbered(runs)
        taken = [
            table.take(self.rows_by_item(side, table, some, len(keys), notes))
            for side, table, some in zip(self.sides, tables, by_table, strict=True)
        ]
        columns: dict[str, pa.ChunkedArray] = {}
        for side, table in zip(self.sides, taken, strict=True):
            columns |= {f"order@{n}": table["order"] for n in side.models}
            columns |= {name: with_gaps(table[name]) for name in table.column_names if "@" in name}
        names = dict.fromkeys(name for table in taken for name in table.column_names)
        columns |= {name: self.agreed(name, taken) for name in names if "@" not in name and name != "order"}
        return pa.table(columns), notes

    def rows_by_item(self, side: Side, table: pa.Table, codes: Ints, items: int, notes: Tally) -> pa.Array:
        """Each item's row in the table, or null. Of rows that share an id, that is the last."""
        rows = np.full(items, -1)
        rows[codes] = np.arange(len(codes))
        if len(revised := np.flatnonzero(rows[codes] != np.arange(len(codes)))):
            if side.repeated == "error":
                first, last = (self.place(side, table, row) for row in (revised[0], rows[codes[revised[0]]]))
                raise InputError(
                    f"{last}: the id {_id(table, revised[0])} is also in {first}. Keep one, "
                    "or set `repeated: last` under `predictions` if later rows revise earlier ones. If they "
                    "are repeated runs of one item, name its id as `columns.group`."
                )
            for n in side.models:
                notes.apart["read", n].revised["predictions"] += len(revised)
        return pa.array(rows, mask=rows < 0)

    def agreed(self, field: str, tables: Sequence[pa.Table]) -> pa.ChunkedArray:
        """What the tables say of each item. One may leave a cell empty, but not give another value."""
        having = [
            (side, table)
            for side, table in zip(self.sides, tables, strict=True)
            if field in table.schema.names
        ]
        columns = comparable([table[field] for _, table in having])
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
                    else f"Both have the id {_id(table, row)}, and the models must be "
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


def _id(table: pa.Table, row: int) -> str:
    return quoted(str(table["id"][row].as_py()))


def _earlier(codes: Ints) -> Ints:
    """For each row, how many before it have the same code."""
    order = np.argsort(codes, kind="stable")
    earlier = np.empty_like(codes)
    earlier[order] = np.arange(len(codes)) - np.searchsorted(codes[order], codes[order])
    return earlier
