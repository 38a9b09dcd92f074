"""Parquet, Arrow and DataFrames. Columns keep their types; nested fields get dotted names."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.errors import InputError, quoted
from reportgen.ingest.formats.table import CHUNK_ROWS, Chunk, Table
from reportgen.ingest.sources.files import Bytes


def _paths(fields: Iterable[pa.Field], prefix: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    for field in fields:
        if pa.types.is_struct(field.type):
            yield from _paths(field.type, (*prefix, field.name))
        else:
            yield (*prefix, field.name)


class Columnar(Table):
    def __init__(self, name: str, schema: pa.Schema) -> None:
        super().__init__(name)
        self.paths = list(_paths(schema))
        self.header = [".".join(path) for path in self.paths]
        self.row = 1

    def chunk(self, batch: pa.RecordBatch, wanted: Sequence[int]) -> Chunk:
        columns = []
        for first, *rest in (self.paths[n] for n in wanted):
            if batch.schema.names.count(first) > 1:
                raise InputError(f"{self.name}: two columns are called {quoted(first)}. Rename one of them.")
            column = pc.struct_field(batch[first], rest) if rest else batch[first]
            columns.append(_plain(column, self.name, first))
        self.row += len(batch)
        return Chunk(columns, np.arange(self.row - len(batch), self.row))


class Parquet(Columnar):
    def __init__(self, stream: Bytes, name: str, groups: range | None) -> None:
        import pyarrow.parquet

        self.file = pyarrow.parquet.ParquetFile(stream, page_checksum_verification=True, pre_buffer=False)
        super().__init__(name, self.file.schema_arrow)
        self.sizes = [self.file.metadata.row_group(n).num_rows for n in range(self.file.num_row_groups)]
        self.groups = groups or range(len(self.sizes))
        self.row += sum(self.sizes[: self.groups.start])

    def chunks(self, wanted: Sequence[int]) -> Iterator[Chunk]:
        names = list({self.paths[n][0] for n in wanted})
        size = max(1000, min(CHUNK_ROWS, 20 * CHUNK_ROWS // len(wanted)))
        for group in self.groups:
            for batch in self.file.iter_batches(size, [group], names, use_threads=False):
                self.share_read = (self.row - 1 + len(batch)) / max(1, sum(self.sizes))
                yield self.chunk(batch, wanted)
        if self.row - 1 != sum(self.sizes[: self.groups.stop]):
            raise pa.ArrowInvalid("it holds another number of rows than its footer says")


class Arrow(Columnar):
    def __init__(self, stream: Bytes, name: str) -> None:
        is_file = stream.read(6) == b"ARROW1"
        stream.seek(0)
        reader = pa.ipc.open_file(stream) if is_file else pa.ipc.open_stream(stream)
        super().__init__(name, reader.schema)
        self.batches = (reader.get_batch(n) for n in range(reader.num_record_batches)) if is_file else reader

    def chunks(self, wanted: Sequence[int]) -> Iterator[Chunk]:
        for batch in self.batches:
            batch.validate(full=True)
            for start in range(0, len(batch), CHUNK_ROWS):
                yield self.chunk(batch.slice(start, CHUNK_ROWS), wanted)


class DataFrame(Table):
    def __init__(self, frame: Any, name: str) -> None:
        super().__init__(name)
        self.frame = frame
        self.header = [str(column) for column in frame.columns]

    def chunks(self, wanted: Sequence[int]) -> Iterator[Chunk]:
        for start in range(0, len(self.frame), CHUNK_ROWS):
            rows = self.frame.iloc[start : start + CHUNK_ROWS]
            columns = [_plain(_from_series(rows.iloc[:, n]), self.name, self.header[n]) for n in wanted]
            yield Chunk(columns, np.arange(start + 1, start + 1 + len(rows)))


def _from_series(series: Any) -> pa.Array:
    """What Arrow cannot hold plainly (mixed values, periods, intervals) is read as pandas prints it."""
    with suppress(pa.ArrowException, OverflowError):
        array = pa.array(series)
        if not isinstance(getattr(array.type, "value_type", array.type), pa.ExtensionType):
            return array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array
    return pa.array(series.astype(object).map(str, na_action="ignore"), pa.string(), from_pandas=True)


def _plain(column: pa.Array, file: str, name: str) -> pa.Array:
    """Whole numbers, doubles or text, as the same table would read from CSV."""
    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    if isinstance(column.type, pa.UuidType):
        return pa.array([uuid and str(uuid) for uuid in column.to_pylist()], pa.string())
    if pa.types.is_nested(column.type):
        raise InputError(f"{file}: the column {quoted(name)} holds lists. Give each row one value in it.")
    if pa.types.is_integer(column.type) or pa.types.is_float64(column.type):
        return column
    if pa.types.is_floating(column.type):
        # By way of its shortest decimal, so that a 32-bit 0.9 is not just under a cut-off of 0.9.
        return column.cast(pa.string()).cast(pa.float64())
    try:
        column = column.cast(pa.string())
        column.validate(full=True)
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        raise InputError(
            f"{file}: the column {quoted(name)} holds neither numbers nor UTF-8 text. Export it as text."
        ) from None
    return column
