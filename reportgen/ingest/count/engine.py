"""A plan to its tally, on the engine that the config names."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from reportgen.config.model import Engine
from reportgen.errors import InputError
from reportgen.ingest.classes import plausibility
from reportgen.ingest.clean.cells import LEAST_WEIGHT
from reportgen.ingest.count import join, unpaired
from reportgen.ingest.count.models import tally_of
from reportgen.ingest.count.parts import count_here
from reportgen.ingest.plan.model import Plan, Progress
from reportgen.tally import (
    Input,
    Tally,
    merged,
)


def count(plan: Plan, engine: Engine, progress: Progress | None, inputs: list[Input]) -> Tally:
    """Count every row, and refuse what shows only once all are counted. The files are added to `inputs`."""
    tally = count_rows(plan, engine, progress)
    require_whole(plan, tally, inputs)
    return tally


def count_rows(plan: Plan, engine: Engine, progress: Progress | None) -> Tally:
    """The tally, with nothing asked of it yet."""
    tally = _run(plan, engine, progress)
    if (shift := _weight_shift(tally_of(0, tally) if plan.models else tally)) is not None:
        tally = _run(replace(plan, weight_shift=shift), engine, progress)
    return tally


def require_whole(plan: Plan, tally: Tally, inputs: list[Input]) -> None:
    """Of one model: refuse empty files and rows that did not pair. The files are added to `inputs`."""
    for role, side in plan.sides.items():
        files = {part.file.name: part.file.pattern for part in side.parts}
        by_pattern: Counter[str] = Counter()
        for name, pattern in files.items():
            size, digest = tally.checksums.get(name, (None, None))
            inputs.append(Input(role, name, size, tally.file_rows[role, name], digest))
            by_pattern[pattern] += inputs[-1].rows
        for name in (name for name, pattern in files.items() if not by_pattern[pattern]):
            raise InputError(f"{name}: there are no rows below the header. Check the job that writes it.")
    unpaired.require_paired(plan, tally)
    for column, values in slice_values(plan, tally.cells.table()) if plan.slices else ():
        plausibility.require_few_values(inputs[-1].path, column, values)


def _run(plan: Plan, engine: Engine, progress: Progress | None) -> Tally:
    if engine.kind == "dask":
        from reportgen.ingest.cluster.client import count_on_cluster

        return count_on_cluster(plan, engine.address, progress)
    if plan.is_joined:
        return join.count_joined(plan, progress)
    return merged(count_here(plan, progress))


def _weight_shift(tally: Tally) -> int | None:
    """The power of 2 that brings the weights near 1, if any is too small or too large to be squared."""
    if not tally.cells:
        return None
    cells = tally.cells.table().filter(pc.field("w") > 0)
    means = cells["w"].to_numpy() / cells["items"].to_numpy()
    if not len(means) or LEAST_WEIGHT <= means.min() <= means.max() <= 1 / LEAST_WEIGHT:
        return None
    return -math.frexp(means.max())[1]


def slice_values(plan: Plan, cells: pa.Table) -> Iterator[tuple[str, list[str]]]:
    """Each slice column, with the values that these cells have in it."""
    for n, column in enumerate(plan.slices):
        yield column, cells.filter(pc.field("slice") == n)["value"].unique().to_pylist()
