"""Work on several cores whose results, and failures, come in the order that one core would give them."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from threading import Event
from typing import TypeVar

import pyarrow as pa

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")
# Beyond these, the steps that must take the rows in order set the pace, and only memory would grow.
MOST_THREADS = 4


def in_order(
    work: Callable[[Item], Outcome], items: Iterable[Item], stopped: Event | None = None
) -> Generator[Outcome, None, None]:
    """As `map`, working a few items ahead. The first is done here, so a single one costs no thread.

    `stopped` is set once no more results are wanted, for work that is long enough to look at it.
    """
    items = iter(items)
    yield from map(work, islice(items, 1))
    threads = min(pa.cpu_count(), MOST_THREADS)
    pool, pending = ThreadPoolExecutor(threads), deque[Future[Outcome]]()

    def submitted() -> Iterator[Future[Outcome]]:
        try:
            yield from (pool.submit(work, item) for item in items)
        except Exception as error:  # it waits its turn, since an earlier item may fail too
            failure = Future[Outcome]()
            failure.set_exception(error)
            yield failure

    try:
        for future in submitted():
            pending.append(future)
            if len(pending) > threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        if stopped:
            stopped.set()
        pool.shutdown(cancel_futures=True)


def one_ahead(items: Iterator[Item]) -> Generator[Item, None, None]:
    """The next item is made on another core while this one is used. No item may be None."""
    with ThreadPoolExecutor(1) as thread:
        pending = thread.submit(next, items, None)
        while (item := pending.result()) is not None:
            pending = thread.submit(next, items, None)
            yield item
