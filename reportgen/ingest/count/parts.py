"""Prediction files that nothing is joined to, in the tasks that both engines count them in.

Sums of weights depend on their order in the last digit, so both engines must add up the same tallies.
"""

from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from functools import partial
from itertools import groupby
from threading import Event

from reportgen.ingest.clean import rows
from reportgen.ingest.clean.rows import RowReader, is_small
from reportgen.ingest.count.models import counter_of
from reportgen.ingest.formats import format_of
from reportgen.ingest.formats.text import Excerpt
from reportgen.ingest.plan.model import Plan, Progress, Side
from reportgen.ingest.sources.model import File
from reportgen.ingest.threads import in_order
from reportgen.tally import Tally, merged

MIDDLING_FILE = 8_000_000  # bytes: too few blocks to share among the cores


def tasks_of(side: Side) -> Iterator[list[int]]:
    """The parts of each task: a single one, or a run of small files."""
    for are_small, run in groupby(range(len(side.parts)), lambda n: is_small(side.parts[n])):
        parts, size = list(run), rows.SMALL_FILES if are_small else 1
        yield from (parts[at : at + size] for at in range(0, len(parts), size))


def count_parts(
    plan: Plan, parts: list[int], excerpt: Excerpt | None = None, progress: Progress | None = None
) -> Iterator[Tally]:
    """To be merged: a tally for each section, and then one of what was noted in reading."""
    reader = RowReader(plan, plan.sides["predictions"], Tally(), progress)
    for _, section in groupby(reader.rows(parts, excerpt), lambda _: reader.section):
        tally = Tally()
        tally.units = reader.tally.units
        counter = counter_of(plan, tally)
        for table in section:
            counter.count(table)
        yield tally
    yield reader.tally


def count_whole(plan: Plan, parts: list[int], progress: Progress | None = None) -> Tally:
    return merged(count_parts(plan, parts, progress=progress))


def count_here(plan: Plan, progress: Progress | None) -> Iterator[Tally]:
    """Each task's tally. The cores share the blocks of a large file, and take a middling file each."""
    side = plan.sides["predictions"]
    for are_middling, tasks in groupby(tasks_of(side), lambda parts: _is_middling(side, parts[0])):
        if are_middling:
            yield from _side_by_side(plan, tasks, progress)
        else:
            yield from (count_whole(plan, parts, progress) for parts in tasks)


def _is_middling(side: Side, part: int) -> bool:
    """Only in a format that Arrow reads, since Python runs on one core at a time."""
    file = side.parts[part].file
    if not isinstance(file, File) or not rows.SMALL_FILE < file.size <= MIDDLING_FILE:
        return False
    return format_of(file, side.reading) in ("csv", "tsv", "parquet")


def _side_by_side(plan: Plan, tasks: Iterable[list[int]], progress: Progress | None) -> Iterator[Tally]:
    stopped = Event()

    def go_on(*_: object) -> None:
        """Told of each chunk, so that an error or Ctrl-C need not wait for whole files."""
        if stopped.is_set():
            raise CancelledError

    for tally in in_order(partial(count_whole, plan, progress=go_on), tasks, stopped):
        for (_, name), read in tally.file_rows.items():
            if progress:
                progress(name, read, 1.0)
        yield tally
