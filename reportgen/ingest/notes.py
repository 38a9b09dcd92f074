"""Warnings about the files that were read, and about their columns."""

import datetime as dt
import json
from collections import Counter
from collections.abc import Iterator

import pyarrow as pa

from reportgen.config import Config
from reportgen.ingest.classes.census import SHOWN
from reportgen.ingest.clean.labels import look_alikes
from reportgen.ingest.count.engine import slice_values
from reportgen.ingest.plan.model import Plan
from reportgen.ingest.sources.files import find_files
from reportgen.tally import (
    NO_TRUTH,
    Input,
    Tally,
    Warning,
)


def file_warnings(tally: Tally, inputs: list[Input]) -> list[Warning]:
    """Of files and rows that were counted, though perhaps not as was meant."""
    digests = Counter(it.sha256 for it in inputs if it.role == "predictions" and it.rows and it.sha256)
    counts = {
        "empty_files": sum(not file.rows for file in inputs),
        "identical_files": digests.total() - len(digests),
        "no_time": tally.rows["no_time"],
        "undated": tally.rows["undated"],
        "no_group": tally.rows["no_group"],
        "other_truth": tally.pairings["other_truth"],
        "no_confidence": tally.no_answers["no_confidence"],
    }
    return [(code, {"n": n}) for code, n in counts.items() if n]


def reading_warnings(
    config: Config, date: dt.date, plan: Plan | None, tally: Tally, inputs: list[Input]
) -> Iterator[Warning]:
    """Of the files that were left out, and the first few of each kind from those that were read."""
    for side in plan.sides.values() if plan else ():
        yield from side.warnings
    for role in sorted({"classes", "spot_check", "corrections"} & {file.role for file in inputs}):
        yield from find_files(config.sources[role], role, config.origin, date).warnings
    shown: Counter[str] = Counter()
    for code, params in map(json.loads, sorted(tally.warnings)):
        shown[code] += 1
        if shown[code] <= SHOWN:
            yield code, params


def plan_warnings(plan: Plan, cells: pa.Table) -> Iterator[Warning]:
    """Of slice values that look alike, and of classes that the scores leave out."""
    for column, values in slice_values(plan, cells):
        for texts in look_alikes(sorted(values))[:1]:
            yield "similar_values", {"column": column, "spellings": texts[:SHOWN]}
    answer = plan.sides["predictions"].answers[0]
    if answer.scores and not (answer.predicted or answer.threshold or plan.multi_label):
        for key in sorted(set(cells["actual"].unique().to_pylist()) - {NO_TRUTH, *answer.scores})[:SHOWN]:
            yield "no_score_column", {"label": key}
