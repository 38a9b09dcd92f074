"""Prediction files that nothing is joined to, in the tasks that both engines count them in.

Sums of weights depend on their order in the last digit, so both engines must add up the same tallies.
"""

from collections.abc import Iterator
from itertools import groupby

from reportgen.ingest.clean import rows
from reportgen.ingest.clean.rows import RowReader, is_small
from reportgen.ingest.count.models import counter_of
from reportgen.ingest.formats.text import Excerpt
from reportgen.ingest.plan.model import Plan, Progress, Side
from reportgen.tally import Tally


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
