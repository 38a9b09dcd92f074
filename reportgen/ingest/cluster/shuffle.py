"""A join by id on a cluster: parts are cut into buckets by id, and each bucket is joined on its own.

Dask's shuffle moves the pieces. Each is an Arrow stream in one cell of a DataFrame, so that pandas
never changes a column's type.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import pandas as pd
import pyarrow as pa

from reportgen.errors import InputError
from reportgen.ingest.clean.rows import RowReader
from reportgen.ingest.count.buckets import concatenated, cut
from reportgen.ingest.count.join import join_and_count
from reportgen.ingest.count.parts import tasks_of
from reportgen.ingest.plan.model import Plan
from reportgen.tally import Tally

BUCKET_BYTES = 64_000_000  # of input files
MOST_BUCKETS = 1_000
BATCH_BYTES = 64_000_000  # of rows, cut at a time


def by_id(plan: Plan, shared: Any) -> tuple[list[Any], list[Any]]:
    """Delayed values: the notes of each reading task, and each bucket's pieces. `shared` is the plan."""
    import dask.dataframe

    tasks = [(role, parts) for role, side in plan.sides.items() for parts in tasks_of(side)]
    sizes = {part.file.name: part.file.size for side in plan.sides.values() for part in side.parts}
    buckets = min(2 + sum(sizes.values()) // BUCKET_BYTES, MOST_BUCKETS)
    cuts = [dask.delayed(_cut, nout=2)(shared, role, parts, buckets) for role, parts in tasks]
    with dask.config.set({"dataframe.convert-string": False}):
        pieces = dask.dataframe.from_delayed([cut[1] for cut in cuts], meta=_frame([]), verify_meta=False)
        shuffled = pieces.shuffle("bucket", npartitions=buckets, shuffle_method="tasks", on_index=False)
        return [cut[0] for cut in cuts], shuffled.to_delayed()


def count_bucket(plan: Plan, pieces: pd.DataFrame) -> Tally:
    def tables(role: str) -> Iterator[pa.Table]:
        """In the order of the files, which the shuffle does not keep."""
        own = pieces[pieces["role"] == role].sort_values("order")
        return (pa.ipc.open_stream(rows).read_all() for rows in own["rows"])

    tally = Tally()
    join_and_count(plan, {role: tables(role) for role in plan.sides}, tally)
    return tally


def _cut(plan: Plan, role: str, parts: list[int], buckets: int) -> tuple[Tally | InputError, pd.DataFrame]:
    """Every bucket gets a piece, even an empty one, so that each knows the columns."""
    tally, pieces = Tally(), []
    try:
        for table in _batches(RowReader(plan, plan.sides[role], tally).rows(parts)):
            order = table["order"][0].as_py()
            pieces += [(n, role, order, _packed(rows)) for n, rows in enumerate(cut(table, "id", buckets))]
    except InputError as error:
        return error, _frame([])
    return tally, _frame(pieces)


def _batches(tables: Iterable[pa.Table]) -> Iterator[pa.Table]:
    batch: list[pa.Table] = []
    for table in tables:
        if sum(piece.nbytes for piece in batch) > BATCH_BYTES:
            yield concatenated(batch)
            batch.clear()
        batch.append(table)
    if batch:
        yield concatenated(batch)


def _packed(rows: pa.RecordBatch) -> bytes:
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, rows.schema, options=pa.ipc.IpcWriteOptions(compression="lz4")) as stream:
        stream.write_batch(rows)
    return sink.getvalue().to_pybytes()


def _frame(pieces: list[tuple[int, str, int, bytes]]) -> pd.DataFrame:
    types = {"bucket": "int64", "role": object, "order": "int64", "rows": object}
    return pd.DataFrame(pieces, columns=list(types)).astype(types)
