"""The same counting, run on a Dask cluster: a task per file or run of Parquet row groups."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import Any

from reportgen.errors import InputError, SetupError
from reportgen.ingest.cluster import shuffle
from reportgen.ingest.count.join import count_joined, count_part
from reportgen.ingest.plan.model import Plan, Progress
from reportgen.ingest.sources import remote
from reportgen.tally import Tally, merged
from reportgen.version import __version__

try:
    import dask
    import distributed
except ImportError:
    raise SetupError(
        "`engine: {kind: dask}` needs Dask. Install the extra from the checkout: pip install '.[dask]'"
    ) from None

CONNECT_SECONDS = 5
WORKER_SECONDS = 30
# Loopback only, on ports that the system picks.
LOCAL_CLUSTER = {
    "host": "127.0.0.1",
    "dashboard_address": None,
    "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    "threads_per_worker": 1,
    "silence_logs": logging.ERROR,
}


def count_on_cluster(plan: Plan, address: str | None, progress: Progress | None = None) -> Tally:
    name = f"Dask scheduler at {remote.public(address)}" if address else "local Dask cluster"

    def tallies(client: Any) -> Iterator[Tally]:
        """In order, so that sums and the first error are those of the local engine."""
        tasks = client.compute(_tasks(plan), optimize_graph=False)
        for done, task in enumerate(tasks, 1):
            yield (tally := _outcome(client, task, name))
            task.release()
            if progress:
                progress("the files on the cluster", tally.file_rows.total(), done / len(tasks))

    with _client(address, name) as client:
        _require_workers(client, name)
        return merged(tallies(client))


def _tasks(plan: Plan) -> list[Any]:
    """Each gives a Tally or an InputError."""
    shared, caught = dask.delayed(plan, traverse=False), dask.delayed(_caught)  # the plan travels once
    if not plan.is_joined:
        return [caught(count_part, shared, n) for n in range(len(plan.sides["predictions"].parts))]
    if plan.is_aligned or any(side.by_position for side in plan.sides.values()):
        # One worker reads all: a position depends on every file before it, and models are aligned on disk.
        return [caught(count_joined, shared)]
    notes, buckets = shuffle.by_id(plan, shared)
    return [*notes, *(caught(shuffle.count_bucket, shared, bucket) for bucket in buckets)]


def _caught(function: Callable[..., Tally], *arguments: Any) -> Tally | InputError:
    """Bad input comes back as a value, so that no worker logs it as a crash."""
    try:
        return function(*arguments)
    except InputError as error:
        return error


@contextmanager
def _client(address: str | None, name: str) -> Iterator[Any]:
    with ExitStack() as stack:
        cluster = address or stack.enter_context(distributed.LocalCluster(**LOCAL_CLUSTER))
        try:
            if address:
                with ThreadPoolExecutor(1) as thread:  # a notebook's own thread already runs a loop
                    thread.submit(asyncio.run, _greet(address)).result()
            client = distributed.Client(cluster, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError):
            raise SetupError(
                f"No {name} answers. Check `engine.address`, and that the scheduler is running."
            ) from None
        yield stack.enter_context(client)


async def _greet(address: str) -> None:
    """Dask's own timeout does not cover its handshake, so a port that accepts and stays silent would hang."""
    security = distributed.Security().get_connection_args("client")
    connection = await asyncio.wait_for(distributed.comm.connect(address, **security), CONNECT_SECONDS)
    await connection.close()


def _require_workers(client: Any, name: str) -> None:
    try:
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
    except TimeoutError:
        raise SetupError(f"The {name} has no workers. Start one with `dask worker`.") from None

    def installed() -> str:
        """Nested, so that it travels whole: a worker without reportgen could not look it up."""
        import reportgen

        return reportgen.__version__

    for worker, version in client.run(installed, on_error="return").items():
        if version != __version__ and not isinstance(version, OSError):  # Dask replaces a lost worker
            found = f"has reportgen {version}" if isinstance(version, str) else "cannot import reportgen"
            raise SetupError(f"The Dask worker at {worker} {found}. Install reportgen {__version__} on it.")


def _outcome(client: Any, task: Any, name: str) -> Tally:
    """Dask runs a lost worker's tasks again, but would wait for ever once no worker is left."""
    while True:
        try:
            outcome = task.result(timeout=WORKER_SECONDS)
        except TimeoutError:
            if task.done():
                raise
            _require_workers(client, name)
            continue
        except distributed.KilledWorker:
            raise SetupError(
                f"Workers of the {name} keep dying on the same task. Look in their logs; if memory ran "
                "out, give them more or split the files."
            ) from None
        except (CancelledError, OSError):
            if task.status == "error":  # the task's own failure, and not the connection's
                raise
            raise SetupError(f"The {name} went away during the run. Start it and run again.") from None
        if isinstance(outcome, InputError):
            raise outcome
        return outcome
