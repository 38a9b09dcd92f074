"""In: a Config. Out: a Tally with its classes. This is the only stage that sees rows."""

import datetime as dt
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any

import pyarrow.compute as pc

from reportgen.config import Config
from reportgen.errors import InputError
from reportgen.ingest.classes import plausibility
from reportgen.ingest.classes.census import SHOWN, Census, Warning
from reportgen.ingest.classes.listed import listed_classes
from reportgen.ingest.clean.labels import Labels, look_alikes, spelling
from reportgen.ingest.count import join, unpaired
from reportgen.ingest.count.counter import count_part
from reportgen.ingest.matrix.cells import read_matrix
from reportgen.ingest.plan.model import Plan, Progress, Strata
from reportgen.ingest.plan.planner import make_plan, score_columns
from reportgen.ingest.spot_check import sheets
from reportgen.tally import Counted, Input, Tallier, Tally, merged

__all__ = ["Job", "Progress", "Strata", "ingest"]

EXACT_ITEMS = 2**53


@dataclass(frozen=True)
class Job:
    """What one run adds to its config."""

    date: dt.date
    frame: Any = None  # a DataFrame in the place of prediction files
    known: Collection[str] = ()  # the labels of a stored baseline
    find_draws: sheets.FindDraws = lambda sheet, ids: ()
    draw: Strata | None = None  # set when drawing a sample
    extend: bool = True  # False for a first draw, whose sheet does not exist yet
    progress: Progress | None = None


def ingest(config: Config, job: Job) -> Counted:
    inputs: list[Input] = []
    labels = listed_classes(config, job.date, inputs)
    plan, population = None, None
    warnings: list[Warning] = []
    if config.spot_check or job.draw:
        tally, plan, population = _spot_check(config, labels, job, inputs, warnings)
    elif config.matrix:
        tally = read_matrix(config, labels, job.date, inputs)
    else:
        plan = make_plan(config, labels, job.date, job.frame, None)
        tally = _count(plan, config, job, inputs)
    inputs.sort(key=lambda each: each.role not in ("predictions", "matrix"))
    if not job.draw or job.extend:
        _require_items(config, tally, inputs[0].path)

    extra = {key: key for key in population or () if key} | (_score_classes(plan) if plan else {})
    if plan and plan.default and config.truth and config.truth.default:
        extra[plan.default] = spelling(config.truth.default)
    census = Census(config, labels, tally, extra)
    if not job.draw:
        census.require_sense(inputs[0].path)
    named = census.named(job.known) if not job.draw or job.extend else {}
    warnings += [*census.warnings(), *_warnings(plan, tally, inputs)]
    return Counted(tally, census.classes(), inputs, named, warnings, census.spelling, population)


def _count(plan: Plan, config: Config, job: Job, inputs: list[Input]) -> Tally:
    if config.engine.kind == "dask":
        from reportgen.ingest.cluster.client import count_on_cluster

        tally = count_on_cluster(plan, config.engine.address, job.progress)
    elif len(plan.sides) > 1:
        tally = join.count_joined(plan, job.progress)
    else:
        tally = merged(count_part(plan, n, job.progress) for n in range(len(plan.sides["predictions"].parts)))
    rows = tally.noted("file")
    for role, side in plan.sides.items():
        files = {part.file.name: part.file.pattern for part in side.parts}
        by_pattern: Counter[str] = Counter()
        for name, pattern in files.items():
            size, digest = tally.checksums.get(name, (None, None))
            inputs.append(Input(role, name, size, rows.get((role, name), 0), digest))
            by_pattern[pattern] += inputs[-1].rows
        for name in (name for name, pattern in files.items() if not by_pattern[pattern]):
            raise InputError(f"{name}: there are no rows below the header. Check the job that writes it.")
    unpaired.require_paired(plan, tally)
    for column, values in _slice_values(plan, tally):
        plausibility.require_few_values(inputs[-1].path, column, len(values))
    return tally


def _slice_values(plan: Plan | None, tally: Tally) -> Iterator[tuple[str, list[str]]]:
    if plan and (slices := tally.tables.get("slices")):
        for n, column in enumerate(plan.slices):
            yield column, slices.filter(pc.field("column") == n)["value"].unique().to_pylist()


def _spot_check(
    config: Config, labels: Labels, job: Job, inputs: list[Input], warnings: list[Warning]
) -> tuple[Tally, Plan | None, dict[str, int]]:
    tallier, plan = Tallier(), None
    has_sheet = config.spot_check is not None and not config.matrix and job.extend
    rows, draws = sheets.read_checks(config, job.date, inputs, job.find_draws) if has_sheet else ([], [])
    if config.predictions:
        ids = {check.id for check in rows} | {
            item for draw in draws for each in draw.strata for item in each.ids
        }
        plan = make_plan(config, labels, job.date, job.frame, replace(job.draw or Strata(), ids=sorted(ids)))
        counted = _count(plan, config, job, inputs)
        population = sheets.counted_population(counted, draws, config)
        if not labels.listed:
            plausibility.require_labels_not_scores(
                inputs[-1].path, (), population if len(population) > 20 else ()
            )
        tallier.merge(counted)
        if any(not (row.drawn or row.is_blank) for row in rows):
            warnings.append(("no_draw_record", {}))
    else:
        population = sheets.stated_population(config, labels, tallier)
    if config.matrix:
        tallier.merge(read_matrix(config, labels, job.date, inputs))
    else:
        sheets.tally_checks(config, labels, rows, draws, tallier)
    tally = tallier.tally()
    sheets.require_enough_items(config, tally, population)
    return tally, plan, population


def _require_items(config: Config, tally: Tally, file: str) -> None:
    cells = tally.tables.get("cells")
    if not cells:
        if config.spot_check:
            raise config.origin.error(
                ("spot_check",), "no item has been checked yet. Fill in the `actual` column."
            )
        cause = "no row has a truth" if tally.notes["rows", "no_truth"] else "there are no items"
        raise InputError(
            f"{file}: {cause}, so there is nothing to judge. Check the file and the columns named."
        )
    if pc.sum(cells["items"]).as_py() > EXACT_ITEMS:
        raise InputError(f"{file}: the counts add up to more than can be counted exactly. Check the counts.")
    if not pc.sum(cells["w"]).as_py():
        raise config.origin.error(
            ("predictions", "columns", "weight"), "every weight is 0. Check the column."
        )
    if "pairs" in tally.tables and not tally.tables["pairs"]:
        raise config.origin.error(
            ("baseline",), "it shares no judged item with the predictions. Check the id columns."
        )


def _score_classes(plan: Plan) -> dict[str, str]:
    answer = plan.sides["predictions"].answers[0]
    spelt = score_columns(list(answer.scores.values()), answer.pattern or "{class}")
    return {key: spelling(spelt[column]) if answer.pattern else key for key, column in answer.scores.items()}


def _warnings(plan: Plan | None, tally: Tally, inputs: list[Input]) -> Iterator[Warning]:
    if empty := sum(1 for each in inputs if not each.rows):
        yield "empty_files", {"n": empty}
    digests = Counter(each.sha256 for each in inputs if each.role == "predictions" and each.rows)
    if copies := sum(n - 1 for n in digests.values()):
        yield "identical_files", {"n": copies}
    if n := tally.notes["join", "other_truth"]:
        yield "other_truth", {"n": n}
    if n := tally.notes["unanswered", "no_confidence"]:
        yield "no_confidence", {"n": n}
    for column, values in _slice_values(plan, tally):
        for texts in look_alikes(sorted(values))[:1]:
            yield "similar_values", {"column": column, "spellings": texts[:SHOWN]}
    if (
        plan
        and (answer := plan.sides["predictions"].answers[0]).scores
        and not answer.predicted
        and not answer.threshold
    ):
        unscored = set(tally.tables["cells"]["actual"].unique().to_pylist()) - set(answer.scores)
        for key in sorted(unscored)[:SHOWN]:
            yield "no_score_column", {"label": key}
