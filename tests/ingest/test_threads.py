"""Work on several cores, whose results and failures keep their order."""

import threading
from itertools import count

import pyarrow as pa
import pytest

from reportgen.ingest.threads import MOST_THREADS, in_order


@pytest.fixture(autouse=True)
def many_cores(monkeypatch):
    monkeypatch.setattr(pa, "cpu_count", lambda: 64)


def test_results_keep_their_order_though_a_later_one_is_ready_first():
    third_done = threading.Event()

    def work(n):
        assert n != 1 or third_done.wait(30)
        if n == 2:
            third_done.set()
        return n

    assert list(in_order(work, range(20))) == list(range(20))


def test_an_earlier_items_failure_comes_before_that_of_making_a_later_one():
    def items():
        yield from "12x"
        raise OSError

    with pytest.raises(ValueError, match="'x'"):
        list(in_order(int, items()))
    results = in_order(str, items())
    assert [next(results) for _ in range(3)] == ["1", "2", "x"]
    with pytest.raises(OSError):
        next(results)


def test_few_items_are_taken_ahead_and_closing_ends_the_threads():
    before, items = set(threading.enumerate()), count()
    results = in_order(str, items)
    assert [next(results), next(results)] == ["0", "1"]
    results.close()
    assert next(items) == 2 + MOST_THREADS
    assert set(threading.enumerate()) <= before


def test_long_work_is_told_to_stop_when_an_earlier_item_fails():
    stopped, started, told = threading.Event(), threading.Event(), []

    def work(n):
        if n == 1 and started.wait(30):
            raise KeyboardInterrupt
        if n == 2:
            started.set()
            told.append(stopped.wait(30))

    with pytest.raises(KeyboardInterrupt):
        list(in_order(work, range(3), stopped))
    assert told == [True]
