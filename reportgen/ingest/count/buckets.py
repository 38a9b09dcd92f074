"""Tables too large for memory, cut by a key into buckets on disk so that each bucket can be joined alone."""

import tempfile
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain, count, groupby, islice
from pathlib import Path
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.errors import SetupError
from reportgen.ingest.clean.id_codes import id_codes
from reportgen.ingest.clean.ids import MOST_DIGITS
from reportgen.ingest.threads import in_order
from reportgen.tally import Floats, Ints
from reportgen.tally.bounded import Codes

Outcome = TypeVar("Outcome")
Piece = tuple[str, pa.Table]  # some rows, with the name of the table that they belong to
Tables = dict[str, pa.Table]

RUN_BYTES = 16_000_000  # of rows that are cut at a time. If there are no more, they stay in memory
BUCKET_BYTES = 4_000_000  # larger ones outgrow the cache, and smaller ones cost more calls
FIRST_CUT = 64  # buckets, while it is not known how many rows will come
MOST_BUCKETS = 1_000
OVERFULL = 6  # times BUCKET_BYTES: such a bucket is cut again


def by_bucket(
    work: Callable[[Tables], Outcome], pieces: Iterable[Piece], key: str
) -> Generator[Outcome, None, None]:
    """Does the work on each bucket, which has every table's rows with some of the keys.

    Rows with one key stay in the order in which they came. The buckets depend on the rows alone.
    """
    runs = _runs(pieces)
    first = list(islice(runs, 2))
    if len(first) < 2:
        yield from map(work, first)
        return
    runs = chain((first.pop(0) for _ in range(2)), runs)
    with _spilled(runs, key, FIRST_CUT, round_=1) as spill:
        if spill.sizes.max() <= OVERFULL * BUCKET_BYTES:
            yield from spill.map(work)
            return
        for bucket, size in enumerate(spill.sizes):
            number = min(1 + int(size // BUCKET_BYTES), MOST_BUCKETS)
            with _spilled(_runs(spill.pieces([bucket])), key, number, round_=2) as finer:
                yield from finer.map(work)


def cut(rows: pa.Table, key: str, number: int, round_: int = 0) -> list[pa.RecordBatch]:
    """The rows of each of so many buckets. Each round, from 0 to 2, parts what the others left together."""
    columns = [column.combine_chunks() for column in rows.columns]
    # Every bucket would carry the whole of a dictionary, so a long one costs more than it saves.
    columns = [
        column.dictionary_decode()
        if pa.types.is_dictionary(column.type) and len(column.dictionary) * number > len(column)
        else column
        for column in columns
    ]
    batch = pa.record_batch(columns, rows.column_names)
    digits = (_codes(batch[key]) >> np.uint64(48 - 16 * round_)).astype(np.uint16)
    homes = (digits % number).astype(np.min_scalar_type(number))  # numpy sorts small types in one pass
    batch, sizes = batch.take(np.argsort(homes, kind="stable")), np.bincount(homes, minlength=number)
    empty = batch.take(np.zeros(0, int))  # Arrow would write an empty slice with all the text of the batch
    return [batch.slice(end - n, n) if n else empty for end, n in zip(sizes.cumsum(), sizes, strict=True)]


def _codes(keys: pa.Array) -> Codes:
    """The same for an id whether its table holds it as a number or as text."""
    if pa.types.is_integer(keys.type):
        return id_codes(keys.fill_null(0) if keys.null_count else keys)
    codes = id_codes(keys)
    is_number = pc.and_(pc.ascii_is_decimal(keys), pc.less_equal(pc.binary_length(keys), MOST_DIGITS))
    codes[np.asarray(is_number)] = id_codes(keys.filter(is_number).cast(pa.int64()))
    return codes


def comparable(columns: list[pa.ChunkedArray]) -> list[pa.ChunkedArray]:
    """One field of several tables, as text if it is coded, or held as numbers by only some."""
    if pa.types.is_dictionary(kind := columns[0].type) or any(column.type != kind for column in columns):
        return [column.cast(pa.string()) for column in columns]
    return columns


def numbered(columns: list[pa.ChunkedArray]) -> tuple[pa.Array, list[Ints]]:
    """The distinct keys in the order of their first rows, and for each column its rows' places among them."""
    columns = comparable(columns)
    keys = pa.chunked_array(
        [chunk for column in columns for chunk in column.chunks], columns[0].type
    ).combine_chunks()
    if keys.null_count:  # rows that a join by id added have no position, and pair with nothing
        keys = pc.coalesce(keys, pa.array(-1 - np.arange(len(keys))))
    encoded = keys.dictionary_encode()
    ends = np.cumsum([len(column) for column in columns])
    return encoded.dictionary, np.split(encoded.indices.to_numpy().astype(np.int64), ends[:-1])


def plain(table: pa.Table) -> pa.Table:
    """With text in the place of dictionaries, and of ids that are held as numbers."""
    fields = [
        field.with_type(pa.string()) if pa.types.is_dictionary(field.type) or field.name == "id" else field
        for field in table.schema
    ]
    return table.cast(pa.schema(fields))


def with_gaps(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """As the counters take a column that some rows may lack."""
    return column.cast(pa.string()) if column.null_count and pa.types.is_dictionary(column.type) else column


def _gathered(pieces: Iterable[Piece]) -> Tables:
    named: dict[str, list[pa.Table]] = {}
    for name, rows in pieces:
        named.setdefault(name, []).append(rows)
    return {name: concatenated(tables) for name, tables in named.items()}


def concatenated(tables: Sequence[pa.Table]) -> pa.Table:
    """A column may be plain in only some of the tables, or be missing from some."""
    are_alike = all(table.schema == tables[0].schema for table in tables)
    return pa.concat_tables(tables if are_alike else map(plain, tables), promote_options="default")


def _runs(pieces: Iterable[Piece]) -> Iterator[Tables]:
    waiting, size = list[Piece](), 0
    for piece in pieces:
        waiting.append(piece)
        if (size := size + piece[1].nbytes) >= RUN_BYTES:
            yield _gathered(waiting)
            waiting, size = [], 0
    if waiting:
        yield _gathered(waiting)


@dataclass
class Spill:
    """A file for each table of each run, with a batch for each bucket."""

    files: list[tuple[str, Path]]
    sizes: Floats  # of the buckets, in bytes

    def pieces(self, buckets: Sequence[int]) -> Iterator[Piece]:
        for name, path in self.files:
            with pa.OSFile(str(path)) as source:
                rows = pa.Table.from_batches(map(pa.ipc.open_file(source).get_batch, buckets))
            yield name, rows

    def map(self, work: Callable[[Tables], Outcome]) -> Iterator[Outcome]:
        """Small buckets are taken several at a time."""
        starts = self.sizes.cumsum() - self.sizes
        together = (
            list(some) for _, some in groupby(range(len(starts)), lambda n: starts[n] // BUCKET_BYTES)
        )
        return in_order(lambda buckets: work(_gathered(self.pieces(buckets))), together)


@contextmanager
def _spilled(runs: Iterable[Tables], key: str, number: int, round_: int) -> Iterator[Spill]:
    with tempfile.TemporaryDirectory(prefix="reportgen-") as folder:
        spill, paths = Spill([], np.zeros(number)), (Path(folder, str(n)) for n in count())
        tables = ((name, rows, next(paths)) for run in runs for name, rows in run.items())
        with closing(in_order(partial(_write, key, number, round_), tables)) as written:
            for name, path, sizes in written:
                spill.files.append((name, path))
                spill.sizes += sizes
        yield spill


def _write(key: str, number: int, round_: int, table: tuple[str, pa.Table, Path]) -> tuple[str, Path, Floats]:
    name, rows, path = table
    batches = cut(rows, key, number, round_)
    try:
        with pa.OSFile(str(path), "wb") as file, pa.ipc.new_file(file, batches[0].schema) as writer:
            for batch in batches:
                writer.write_batch(batch)
    except OSError as error:
        raise SetupError(
            f"The join ran out of room ({str(error).splitlines()[0]}). "
            f"It works in {path.parent.parent}: free some space there, or name another folder in TMPDIR."
        ) from None
    return name, path, np.array([len(batch) for batch in batches]) * (rows.nbytes / max(1, len(rows)))
