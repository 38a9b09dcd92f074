"""In: a Config. Out: a Tally with its classes. This is the only stage that sees rows."""

import datetime as dt
import json
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from reportgen.config import Config
from reportgen.config.model import Engine
from reportgen.config.origin import Origin
from reportgen.errors import InputError
from reportgen.ingest.classes import plausibility
from reportgen.ingest.classes.census import SHOWN, Census
from reportgen.ingest.classes.listed import listed_classes
from reportgen.ingest.clean.labels import Labels, look_alikes, spelling
from reportgen.ingest.count import join, unpaired
from reportgen.ingest.count.counter import count_part
from reportgen.ingest.count.groups import require_enough_groups
from reportgen.ingest.matrix.cells import read_matrix
from reportgen.ingest.plan.model import Plan, Progress, Strata
from reportgen.ingest.plan.planner import idle_warnings, make_plan
from reportgen.ingest.plan.scores import score_columns
from reportgen.ingest.sources.files import find_files
from reportgen.ingest.spot_check import sheets
from reportgen.ingest.spot_check.findings import Findings
from reportgen.ingest.unlabelled import labelled_by_answer, presumed_answer, uneven_warnings
from reportgen.tally import (
    NO_TRUTH,
    WHOLE,
    Counted,
    Draw,
    Input,
    Sampling,
    Tally,
    Warning,
    labelled_in,
    merged,
)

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
    is_uneven: Callable[[Tally], bool] = lambda tally: False  # whether leaving out the unlabelled misleads


def ingest(config: Config, job: Job) -> Counted:
    """Read and count every input, and settle which classes there are."""
    inputs: list[Input] = []
    warnings: list[Warning] = []
    labels, plan = listed_classes(config.classes, config.origin, job.date, inputs), None
    tally, extra = Tally(), dict[str, str]()
    if config.matrix:
        tally = read_matrix(config.matrix, config.origin, labels, job.date, inputs, warnings)
    source = config.predictions
    sampling: Sampling | None = "spot_check" if config.spot_check or job.draw else None
    if sampling:
        tally, plan, extra = _spot_check(config, labels, job, tally, inputs, warnings)
    elif source:
        plan = make_plan(config, labels, job.date, job.frame, None)
        tally, is_sample = _count_labelled(plan, source.unlabelled, config.engine, job, inputs)
        if is_sample:
            sampling, extra = (
                "uneven_labels",
                {key: key for key in labelled_by_answer(tally.cells.table())[1] if key},
            )
    inputs.sort(key=lambda file: file.role not in ("predictions", "matrix"))
    labelled = labelled_in(tally.cells.table())
    if job.extend:
        _require_items(labelled, tally, bool(config.spot_check), config.origin, inputs[0].path)
    if tally.groups.profiles:
        require_enough_groups(tally, config.origin)
    cells = tally.cells.table() if sampling else labelled

    census = Census(config, labels, tally, labelled, extra | (_planned_classes(plan) if plan else {}))
    if not job.draw:
        census.require_sense(inputs[0].path)
    named = census.named(job.known) if job.extend else {}
    warnings += [
        *idle_warnings(config, plan),
        *census.warnings(),
        *_file_warnings(tally, inputs),
        *_reading_warnings(config, job.date, plan, tally, inputs),
        *(_plan_warnings(plan, labelled) if plan else ()),
    ]
    if sampling == "uneven_labels":
        warnings[:0] = uneven_warnings(
            cells, census.spelling, was_asked=source is not None and source.unlabelled == "estimate"
        )
    if presumed := presumed_answer(plan, tally):
        warnings.insert(0, ("default_hides_misses", {"label": census.spelling.get(presumed, presumed)}))
    truth_slices = plan.truth_slices if plan else frozenset()
    return Counted(
        tally,
        cells,
        census.classes(),
        inputs,
        named,
        warnings,
        census.spelling,
        sampling,
        truth_slices,
        presumed,
    )


def _count_labelled(
    plan: Plan, unlabelled: str, engine: Engine, job: Job, inputs: list[Input]
) -> tuple[Tally, bool]:
    """The tally, and whether its labelled items are to be taken as a sample of each answer."""
    by_answer = unlabelled == "estimate" or (unlabelled == "auto" and len(plan.score_keys) <= 2)
    tally = _count(replace(plan, scores_by_answer=by_answer), engine, job.progress, inputs)
    if unlabelled == "leave_out" or not (tally.items["no_truth"] and tally.items["judged"]):
        return tally, False
    if unlabelled == "auto" and not job.is_uneven(tally):
        return tally, False
    if pc.any(pc.is_nan(tally.cells.table()["w"])).as_py():
        message = "unlabelled items have no weight to be estimated by. Move the weights to the predictions."
        raise plan.origin.error(("predictions", "unlabelled"), message)
    return tally if by_answer else _count(
        replace(plan, scores_by_answer=True), engine, job.progress, []
    ), True


def _count(plan: Plan, engine: Engine, progress: Progress | None, inputs: list[Input]) -> Tally:
    if engine.kind == "dask":
        from reportgen.ingest.cluster.client import count_on_cluster

        tally = count_on_cluster(plan, engine.address, progress)
    elif len(plan.sides) > 1:
        tally = join.count_joined(plan, progress)
    else:
        tally = merged(count_part(plan, n, progress) for n in range(len(plan.sides["predictions"].parts)))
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
    for column, values in _slice_values(plan, tally.cells.table()) if plan.slices else ():
        plausibility.require_few_values(inputs[-1].path, column, len(values))
    return tally


def _slice_values(plan: Plan, cells: pa.Table) -> Iterator[tuple[str, list[str]]]:
    for n, column in enumerate(plan.slices):
        yield column, cells.filter(pc.field("slice") == n)["value"].unique().to_pylist()


def _spot_check(
    config: Config, labels: Labels, job: Job, tally: Tally, inputs: list[Input], warnings: list[Warning]
) -> tuple[Tally, Plan | None, dict[str, str]]:
    """With the sheets as the truth, or the matrix in `tally`. Also gives the classes that have a stratum."""
    source, plan = config.spot_check, None
    checks: list[sheets.Check] = []
    draws: list[Draw] = []
    if source and source.files and job.extend:
        find_draws = job.find_draws if config.predictions else None
        checks, draws = sheets.read_checks(source, config.origin, job.date, inputs, find_draws)
    findings = Findings(checks, labels, config.matrix.abstain if config.matrix else (), config.origin)
    if source and source.population:
        population = findings.against_population(source.population, tally)
    else:
        strata = replace(job.draw or Strata(), truths=findings.truths(draws))
        plan = replace(make_plan(config, labels, job.date, job.frame, strata), scores_by_answer=True)
        tally = _count(plan, config.engine, job.progress, inputs)
        population = findings.against_predictions(tally, draws)
        if not labels.listed and len(population) > 20:
            plausibility.require_labels_not_scores(inputs[-1].path, (), population)
        if not all(check.drawn or check.is_blank for check in checks):
            warnings.append(("no_draw_record", {}))
    return merged([tally, findings.tally]), plan, {key: key for key in population if key}


def _require_items(labelled: pa.Table, tally: Tally, is_sample: bool, origin: Origin, file: str) -> None:
    cells = labelled.filter(pc.field("slice") == WHOLE)
    if not cells and is_sample:
        raise origin.error(("spot_check",), "no item has been checked yet. Fill in the `actual` column.")
    if not cells:
        cause = "no row has a truth" if tally.rows["no_truth"] else "there are no items"
        raise InputError(
            f"{file}: {cause}, so there is nothing to judge. Check the file and the columns named."
        )
    if pc.sum(cells["items"]).as_py() > EXACT_ITEMS:
        raise InputError(f"{file}: the counts add up to more than can be counted exactly. Check the counts.")
    if not pc.sum(cells["w"]).as_py():
        raise origin.error(("predictions", "columns", "weight"), "every weight is 0. Check the column.")
    if "baseline" in cells.column_names and cells["baseline"].null_count == len(cells):
        raise origin.error(
            ("baseline",), "it shares no judged item with the predictions. Check the id columns."
        )


def _planned_classes(plan: Plan) -> dict[str, str]:
    """Those that have a score column or are the default truth, by key, with their spelling."""
    answer = plan.sides["predictions"].answers[0]
    spelt = score_columns(list(answer.scores.values()), answer.pattern or "{class}")
    classes = {
        key: spelling(spelt[column]) if answer.pattern else key for key, column in answer.scores.items()
    }
    return classes | (
        {plan.default: spelling(plan.truth.default)} if plan.truth and plan.truth.default else {}
    )


def _file_warnings(tally: Tally, inputs: list[Input]) -> list[Warning]:
    digests = Counter(file.sha256 for file in inputs if file.role == "predictions" and file.rows)
    counts = {
        "empty_files": sum(not file.rows for file in inputs),
        "identical_files": digests.total() - len(digests),
        "no_group": tally.rows["no_group"],
        "other_truth": tally.pairings["other_truth"],
        "no_confidence": tally.no_answers["no_confidence"],
    }
    return [(code, {"n": n}) for code, n in counts.items() if n]


def _reading_warnings(
    config: Config, date: dt.date, plan: Plan | None, tally: Tally, inputs: list[Input]
) -> Iterator[Warning]:
    """Of the files that were left out, and the first few of each kind from those that were read."""
    for side in plan.sides.values() if plan else ():
        yield from side.warnings
    for role in sorted({"classes", "spot_check"} & {file.role for file in inputs}):
        yield from find_files(config.sources[role], role, config.origin, date).warnings
    shown: Counter[str] = Counter()
    for code, params in map(json.loads, sorted(tally.warnings)):
        shown[code] += 1
        if shown[code] <= SHOWN:
            yield code, params


def _plan_warnings(plan: Plan, cells: pa.Table) -> Iterator[Warning]:
    for column, values in _slice_values(plan, cells):
        for texts in look_alikes(sorted(values))[:1]:
            yield "similar_values", {"column": column, "spellings": texts[:SHOWN]}
    answer = plan.sides["predictions"].answers[0]
    if answer.scores and not answer.predicted and not answer.threshold:
        for key in sorted(set(cells["actual"].unique().to_pylist()) - {NO_TRUTH, *answer.scores})[:SHOWN]:
            yield "no_score_column", {"label": key}
