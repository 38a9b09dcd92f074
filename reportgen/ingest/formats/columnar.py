"""Parquet, Arrow and DataFrames. Columns keep their types; nested fields get dotted names."""

import json
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.errors import InputError, quoted
from reportgen.headers import loose
from reportgen.ingest.formats.table import CHUNK_ROWS, Chunk, Table, concatenated
from reportgen.ingest.formats.typed import plain
from reportgen.ingest.sources.streams import Bytes

COLUMNS_AT_ONCE = 50
# A chunk that is under both costs less to clean and count than the calls that do it.
FEW_ROWS, FEW_BYTES = 20_000, 2_000_000


def _leaves(
    fields: Iterable[pa.Field], prefix: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], pa.Field]]:
    for field in fields:
        if pa.types.is_struct(field.type):
            yield from _leaves(field.type, (*prefix, field.name))
        else:
            yield (*prefix, field.name), field


def _rows_at_once(cells: int) -> int:
    """For rows of so many cells, counting each value in a list. Memory should not grow with the width."""
    return max(100, min(CHUNK_ROWS, 20 * CHUNK_ROWS // max(1, cells)))


def _joined(chunks: Iterable[Chunk]) -> Iterator[Chunk]:
    """Runs of small chunks as one. A writer that flushes every few rows leaves thousands."""
    for _, alike in groupby(chunks, lambda chunk: [column.type for column in chunk.columns]):
        waiting, rows, size = list[Chunk](), 0, 0
        for chunk in alike:
            waiting.append(chunk)
            rows, size = rows + len(chunk.places), size + sum(column.nbytes for column in chunk.columns)
            if rows >= FEW_ROWS or size >= FEW_BYTES:
                yield concatenated(waiting)
                waiting, rows, size = [], 0, 0
        if waiting:
            yield concatenated(waiting)


class Typed(Table):
    def plain(self, column: pa.Array, index: int, field: pa.Field | None = None) -> pa.Array:
        name = self.header[index]
        is_respelt = pa.types.is_temporal(column.type) or pa.types.is_decimal(column.type)
        if is_respelt and loose(name) == loose(self.drawn_id or ""):
            return column.cast(pa.string())  # as draw records hold such ids, and hash them
        try:
            return plain(column, field, lists=self.may_hold_lists(name))
        except TypeError as error:
            if name in self.optional:
                return pa.nulls(len(column), pa.string())
            raise InputError(f"{self.name}: the column {quoted(name)} {error}") from None


class Columnar(Typed):
    def __init__(self, name: str, schema: pa.Schema) -> None:
        super().__init__(name)
        self.leaves = list(_leaves(schema))
        self.header = [".".join(path) for path, _ in self.leaves]
        self.row = 1

    def list_columns(self) -> list[str]:
        kinds = {".".join(path): field.type for path, field in self.leaves if pa.types.is_nested(field.type)}
        return [name for name, kind in kinds.items() if not pa.types.is_floating(kind.field(0).type)]

    def chunks(self, wanted: Sequence[int]) -> Iterator[Chunk]:
        return _joined(self.chunk(batch, wanted) for batch in self.batches(wanted))

    @abstractmethod
    def batches(self, wanted: Sequence[int]) -> Iterator[pa.RecordBatch]:
        """As they are stored, or cut up if they are large. They have at least the wanted columns."""

    def chunk(self, batch: pa.RecordBatch, wanted: Sequence[int]) -> Chunk:
        columns = []
        for n in wanted:
            (first, *rest), field = self.leaves[n]
            if len(batch.schema.get_all_field_indices(first)) > 1:
                raise InputError(f"{self.name}: two columns are called {quoted(first)}. Rename one of them.")
            columns.append(
                self.plain(pc.struct_field(batch[first], rest) if rest else batch[first], n, field)
            )
        self.row += len(batch)
        return self.within_limit(Chunk(columns, np.arange(self.row - len(batch), self.row)))


class Parquet(Columnar):
    def __init__(self, stream: Bytes, name: str, groups: range | None) -> None:
        import pyarrow.parquet

        self.file = pyarrow.parquet.ParquetFile(stream, page_checksum_verification=True, pre_buffer=False)
        super().__init__(name, self.file.schema_arrow)
        self.sizes = [self.file.metadata.row_group(n).num_rows for n in range(self.file.num_row_groups)]
        self.groups = groups or range(len(self.sizes))
        self.row += sum(self.sizes[: self.groups.start])

    def batches(self, wanted: Sequence[int]) -> Iterator[pa.RecordBatch]:
        names = list({self.leaves[n][0][0] for n in wanted})
        total = max(1, sum(self.sizes))
        for group in self.groups:
            for batch in self.of_group(group, names):
                self.share_read = (self.row - 1 + len(batch)) / total
                yield batch
        if self.row - 1 != sum(self.sizes[: self.groups.stop]):
            raise pa.ArrowInvalid("it holds another number of rows than its footer says")

    def of_group(self, group: int, names: list[str]) -> Iterable[pa.RecordBatch]:
        stored, named = self.file.metadata.row_group(group), set(names)
        paths = enumerate(self.file.reader.column_paths)
        values = [stored.column(n).num_values for n, path in paths if path[0] in named]
        size = _rows_at_once(sum(values) // max(1, stored.num_rows))
        if len(names) <= COLUMNS_AT_ONCE or max(values) > CHUNK_ROWS:
            return self.file.iter_batches(size, [group], names, use_threads=False)
        # Short columns are smaller than their readers' buffers, so they are read whole, a few at a time.
        tables = [
            self.file.read_row_group(group, names[at : at + COLUMNS_AT_ONCE], use_threads=False)
            for at in range(0, len(names), COLUMNS_AT_ONCE)
        ]
        columns = [column for table in tables for column in table.columns]
        return pa.table(columns, [name for table in tables for name in table.column_names]).to_batches(size)


class Arrow(Columnar):
    def __init__(self, name: str, schema: pa.Schema, batches: Iterable[pa.RecordBatch]) -> None:
        super().__init__(name, schema)
        self.stored = batches

    @classmethod
    def read(cls, stream: Bytes, name: str) -> "Arrow":
        """From an Arrow file or stream."""
        is_file = stream.read(6) == b"ARROW1"
        stream.seek(0)
        reader = pa.ipc.open_file(stream) if is_file else pa.ipc.open_stream(stream)
        batches = map(reader.get_batch, range(reader.num_record_batches)) if is_file else reader
        return cls(name, reader.schema, batches)

    @classmethod
    def of(cls, table: pa.Table, name: str) -> "Arrow":
        """From a table in memory."""
        return cls(name, table.schema, table.to_batches())

    def batches(self, wanted: Sequence[int]) -> Iterator[pa.RecordBatch]:
        lists = {path[0] for path, field in (self.leaves[n] for n in wanted) if field.type.num_fields}
        for batch in self.stored:
            batch.validate(full=True)
            listed = sum(batch.column(name).nbytes for name in lists) // 4  # at most so many values
            size = _rows_at_once(len(wanted) + listed // max(1, len(batch)))
            for start in range(0, len(batch), size):
                yield batch.slice(start, size)


class DataFrame(Typed):
    def __init__(self, frame: Any, name: str) -> None:
        super().__init__(name)
        self.frame = frame
        self.header = [str(column) for column in frame.columns]

    def chunks(self, wanted: Sequence[int]) -> Iterator[Chunk]:
        first = self.frame.iloc[:1, list(wanted)].to_numpy(object).flat
        size = _rows_at_once(sum(len(cell) if isinstance(cell, list | np.ndarray) else 1 for cell in first))
        for start in range(0, len(self.frame), size):
            rows = self.frame.iloc[start : start + size]
            columns = [self.plain(self.cells(rows.iloc[:, n], n), n) for n in wanted]
            yield self.within_limit(Chunk(columns, np.arange(start + 1, start + 1 + len(rows))))

    def cells(self, series: Any, index: int) -> pa.Array:
        if series.dtype != object or loose(self.header[index]) not in self.label_sets:
            return _from_series(series)
        return _from_series(series.map(_labels_text, na_action="ignore"))


def _labels_text(cell: Any) -> str:
    """As JSON if it is a collection, since Arrow holds no column of mixed lists, sets and single labels."""
    cell = cell.tolist() if hasattr(cell, "tolist") else cell
    is_many = isinstance(cell, Iterable) and not isinstance(cell, str | bytes | dict)
    return json.dumps([str(it) for it in cell if it is not None and it == it]) if is_many else str(cell)


def _from_series(series: Any) -> pa.Array:
    """What Arrow cannot hold plainly (mixed values, periods, intervals) is read as pandas prints it."""
    with suppress(pa.ArrowException, OverflowError):
        array = pa.array(series)
        if not isinstance(getattr(array.type, "value_type", array.type), pa.ExtensionType):
            return array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array
    return pa.array(series.astype(object).map(str, na_action="ignore"), pa.string(), from_pandas=True)
