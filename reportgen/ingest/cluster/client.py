"""The same counting, run on a Dask cluster: a task per file, or per share of a large one."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from reportgen.errors import InputError, SetupError
from reportgen.ingest.cluster import excerpts, shuffle
from reportgen.ingest.count.join import count_joined
from reportgen.ingest.count.parts import count_parts, count_whole, tasks_of
from reportgen.ingest.formats.text import Excerpt
from reportgen.ingest.plan.model import Plan, Progress
from reportgen.ingest.sources import remote
from reportgen.ingest.sources.model import File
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

    with _client(address, name) as client:
        _require_workers(client, name)
        run = Run(plan, client, name, progress)
        try:
            return merged(run.joined() if plan.is_joined else run.unjoined(may_cut=True))
        except FileChanged:  # one reader can tell a file that grew from one that was overwritten
            return merged(run.unjoined(may_cut=False))


class Run:
    """Gives the tasks' tallies in order, so that sums and the first error are those of the local engine."""

    def __init__(self, plan: Plan, client: Any, name: str, progress: Progress | None) -> None:
        self.plan, self.client, self.name, self.progress = plan, client, name, progress
        self.shared = client.compute(dask.delayed(plan, traverse=False))  # the plan travels once
        self.submitted = self.done = 0

    def joined(self) -> Iterator[Tally]:
        plan, caught = self.plan, dask.delayed(_caught)
        if plan.is_aligned or any(side.by_position for side in plan.sides.values()):
            # One worker reads all: a position depends on every file before it, and models are aligned.
            tasks = [caught(count_joined, self.shared)]
        else:
            notes, buckets = shuffle.by_id(plan, self.shared)
            tasks = [*notes, *(caught(shuffle.count_bucket, self.shared, bucket) for bucket in buckets)]
        self.submitted = len(tasks)
        return map(self.tally, self.client.compute(tasks, optimize_graph=False))

    def unjoined(self, may_cut: bool) -> Iterator[Tally]:
        """A file is cut if it would keep one worker busy for longer than the others."""
        side = self.plan.sides["predictions"]
        share = sum(part.file.size for part in side.parts) / max(2, sum(self.client.nthreads().values()))
        started: list[Callable[[], Tally]] = []
        for parts in tasks_of(side):
            if may_cut and (file := excerpts.cuttable(side.parts[parts[0]], side.reading, share)):
                state = excerpts.state_of(file)
                cuts = self.submit(excerpts.find_excerpts, file, side.reading)
                checksum = self.submit(excerpts.checksum_of, file)  # on another worker, meanwhile
                started.append(partial(self.in_excerpts, parts, file, state, cuts, checksum))
            else:
                started.append(partial(self.tally, self.submit(count_whole, self.shared, parts)))
        return (finish() for finish in started)

    def in_excerpts(self, parts: list[int], file: File, state: object, cuts: Any, checksum: Any) -> Tally:
        """`state` is the file's before any worker read it, and the last two are tasks."""
        tally = merged(self.sections(parts, self.outcome(cuts)))
        tally.checksums[file.name] = self.outcome(checksum)
        if excerpts.state_of(file) != state or tally.checksums[file.name][0] != file.size:
            raise FileChanged
        return tally

    def sections(self, parts: list[int], cuts: list[Excerpt]) -> Iterator[Tally]:
        tasks = [self.submit(_count_excerpt, self.shared, parts, cut) for cut in cuts]
        for cut, task in zip(cuts, tasks, strict=True):
            try:
                yield from map(self.shown, self.outcome(task))
            except InputError:
                if cut.stop is None:
                    raise
                # It may end inside a cell, so the rest is read uncut. Any other fault is soon met again.
                self.client.cancel(tasks)
                yield from self.sections(parts, [replace(cut, stop=None)])
                return

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Any:
        self.submitted += 1
        return self.client.submit(_caught, function, *arguments, pure=False)

    def outcome(self, task: Any) -> Any:
        outcome = _outcome(self.client, task, self.name)
        task.release()
        self.done += 1
        return outcome

    def tally(self, task: Any) -> Tally:
        return self.shown(self.outcome(task))

    def shown(self, tally: Tally) -> Tally:
        if self.progress:
            self.progress("the files on the cluster", tally.file_rows.total(), self.done / self.submitted)
        return tally


class FileChanged(Exception):
    """While several workers read it, so that they may not have seen the same bytes."""


def _count_excerpt(plan: Plan, parts: list[int], excerpt: Excerpt) -> list[Tally]:
    return list(count_parts(plan, parts, excerpt))


def _caught(function: Callable[..., Any], *arguments: Any) -> Any:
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


def _outcome(client: Any, task: Any, name: str) -> Any:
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
