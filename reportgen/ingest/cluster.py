"""The same counting, run on a Dask cluster: a task per file or run of Parquet row groups."""

import logging
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np
import pyarrow as pa

from reportgen.errors import InputError, SetupError
from reportgen.ingest.counting import count_part
from reportgen.ingest.joining import count_joined, join_and_count, plain
from reportgen.ingest.rows import RowReader
from reportgen.ingest.sides import Plan
from reportgen.tally import Tallier, Tally, merged

CONNECT_SECONDS = 5
WORKER_SECONDS = 30
BUCKET_BYTES = 64_000_000  # of input files for each partition of a join


def count_on_cluster(plan: Plan, address: str | None) -> Tally:
    with _client(address) as client:
        if len(plan.sides) == 1:
            parts = range(len(plan.sides["predictions"].parts))
            tasks = [client.submit(_caught, count_part, plan, n, pure=False) for n in parts]
        elif any(side.by_position for side in plan.sides.values()):
            # A row's position depends on every file before it, so one worker reads them in turn.
            tasks = [client.submit(_caught, count_joined, plan, pure=False)]
        else:
            tasks = _join_tasks(client, plan)
        # In order, so that sums and the first error are those of the local engine.
        return merged(_raised(task.result()) for task in tasks)


@contextmanager
def _client(address: str | None) -> Iterator[Any]:
    try:
        from distributed import Client, LocalCluster
    except ImportError:
        raise SetupError(
            "`engine: {kind: dask}` needs the extra. From the checkout: pip install '.[dask]'"
        ) from None
    shown = re.sub(r"(?<=://).*@", "", address or "a local cluster")
    with ExitStack() as stack:
        try:
            cluster = address or stack.enter_context(
                LocalCluster(
                    host="127.0.0.1", threads_per_worker=1, dashboard_address=None, silence_logs=logging.ERROR
                )
            )
            client = stack.enter_context(Client(cluster, timeout=CONNECT_SECONDS, set_as_default=False))
        except (OSError, ValueError):
            raise SetupError(
                f"No Dask scheduler answers at {shown}. Check `engine.address`, and that the scheduler is running."
            ) from None
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            raise SetupError(
                f"The Dask scheduler at {shown} has no workers. Start one with `dask worker`."
            ) from None
        yield client


def _caught(function: Callable[..., Any], *arguments: Any) -> Any:
    """Bad input comes back as a value, so that Dask neither logs it nor cancels the earlier parts."""
    try:
        return function(*arguments)
    except InputError as error:
        return error


def _raised(outcome: Tally | InputError) -> Tally:
    if isinstance(outcome, InputError):
        raise outcome
    return outcome


def _join_tasks(client: Any, plan: Plan) -> list[Any]:
    """Each part is cut into buckets by id; Dask's shuffle brings each bucket's pieces together."""
    import dask
    import dask.dataframe

    parts = [(role, n) for role, side in plan.sides.items() for n in range(len(side.parts))]
    sizes = {part.file.name: part.file.size for side in plan.sides.values() for part in side.parts}
    buckets = max(2, sum(sizes.values()) // BUCKET_BYTES)
    cuts = [dask.delayed(_cut, nout=2)(plan, role, n, buckets) for role, n in parts]
    with dask.config.set({"dataframe.convert-string": False, "dataframe.shuffle.method": "tasks"}):
        pieces = dask.dataframe.from_delayed([cut[1] for cut in cuts], meta=_pieces([]), verify_meta=False)
        shuffled = pieces.shuffle("bucket", npartitions=buckets).to_delayed(optimize_graph=False)
        joins = [dask.delayed(_join)(plan, partition) for partition in shuffled]
        return list(client.compute([cut[0] for cut in cuts] + joins, optimize_graph=False))


def _pieces(rows: list[tuple[int, str, bytes]]) -> Any:
    import pandas as pd

    return pd.DataFrame(rows, columns=["bucket", "role", "rows"]).astype(
        {"bucket": "int64", "role": object, "rows": object}
    )


def _cut(plan: Plan, role: str, index: int, buckets: int) -> tuple[Tally | InputError, Any]:
    """A part's notes, and its rows as Arrow streams. Every bucket gets one, so that each knows the columns."""
    tallier, pieces = Tallier(), []
    try:
        for table in map(plain, RowReader(plan, plan.sides[role], tallier).rows(index)):
            homes = (
                np.fromiter(map(zlib.crc32, table["id"].cast(pa.binary()).to_pylist()), np.int64) % buckets
            )
            for bucket in range(buckets):
                sink = pa.BufferOutputStream()
                with pa.ipc.new_stream(
                    sink, table.schema, options=pa.ipc.IpcWriteOptions(compression="lz4")
                ) as stream:
                    stream.write_table(table.filter(homes == bucket))
                pieces.append((bucket, role, sink.getvalue().to_pybytes()))
    except InputError as error:
        return error, _pieces([])
    return tallier.tally(), _pieces(pieces)


def _join(plan: Plan, pieces: Any) -> Tally:
    def tables(role: str) -> Iterator[pa.Table]:
        return (pa.ipc.open_stream(rows).read_all() for rows in pieces["rows"][pieces["role"] == role])

    tallier = Tallier()
    join_and_count(plan, {role: tables(role) for role in plan.sides}, tallier)
    return tallier.tally()
