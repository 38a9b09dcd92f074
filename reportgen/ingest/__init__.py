"""In: a Config. Out: a Tally with its classes. This is the only stage that sees rows."""

import datetime as dt
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from reportgen.config import Config
from reportgen.config.model import Engine
from reportgen.config.origin import Origin
from reportgen.errors import InputError
from reportgen.ingest import notes
from reportgen.ingest.checks import doubts, sets
from reportgen.ingest.classes import plausibility
from reportgen.ingest.classes.census import Census
from reportgen.ingest.classes.listed import listed_classes
from reportgen.ingest.clean.labels import Labels, same_booleans
from reportgen.ingest.corrections import Corrections
from reportgen.ingest.count.engine import count
from reportgen.ingest.count.groups import require_enough_groups
from reportgen.ingest.matrix.cells import read_matrix
from reportgen.ingest.plan.model import Mended, Plan, Progress, Strata
from reportgen.ingest.plan.planner import (
    idle_warnings,
    make_plan,
    no_truth_values,
    planned_classes,
    truth_separator,
)
from reportgen.ingest.spot_check import sheets
from reportgen.ingest.spot_check.findings import Findings
from reportgen.ingest.unlabelled import presumed_answer, uneven_warnings
from reportgen.tally import (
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

__all__ = ["Job", "Progress", "Strata", "ingest", "sampling_of", "settled"]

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
    baseline_frame: Any = None
    mistakes: Sequence[str] | None = None  # set to keep every mistake: the columns to keep with each

    @property
    def frames(self) -> dict[str, Any]:
        return {"predictions": self.frame, "baseline": self.baseline_frame}


def ingest(config: Config, job: Job) -> Counted:
    """Read and count every input, and settle which classes there are."""
    inputs: list[Input] = []
    return _ingest(config, job, listed_classes(config.classes, config.origin, job.date, inputs), inputs)


def _ingest(config: Config, job: Job, labels: Labels, inputs: list[Input]) -> Counted:
    warnings: list[Warning] = []
    plan = None
    tally, extra = Tally(), dict[str, str]()
    if config.matrix:
        tally = read_matrix(config.matrix, config.origin, labels, job.date, inputs, warnings)
    source = config.predictions
    sampling: Sampling | None = "spot_check" if config.spot_check or job.draw else None
    corrections = config.corrections and Corrections(
        config.corrections, labels, no_truth_values(config), truth_separator(config)
    )
    mended = corrections.read(config.origin, job.date, inputs) if corrections else None
    if sampling:
        tally, plan, extra = _spot_check(config, labels, job, mended, tally, inputs, warnings)
    elif source:
        plan = replace(make_plan(config, labels, job.date, job.frames, None, job.mistakes), mended=mended)
        tally, sampling = _count_labelled(plan, source.unlabelled, config.engine, job, inputs)
        cells = sets.label_cells(tally) if config.multi_label and sampling else tally.cells.table()
        extra = {key: key for key in cells["predicted"].unique().to_pylist() if key and sampling}
    if corrections and plan:
        corrections.require_fit(tally, planned_classes(plan), is_spot_check=bool(plan.strata))
    outcome = settled(config, job, labels, plan, tally, inputs, sampling, extra, warnings)
    return _ingest(config, job, outcome, []) if isinstance(outcome, Labels) else outcome


def settled(
    config: Config, job: Job, labels: Labels, plan: Plan | None, tally: Tally, inputs: list[Input],
    sampling: Sampling | None = None, extra: dict[str, str] | None = None, noted: Sequence[Warning] = (),
) -> Counted | Labels:  # fmt: skip
    """One model's tally with its classes and warnings; or the labels by which it must be counted again."""
    source, extra, warnings = config.predictions, extra or {}, list(noted)
    inputs.sort(key=lambda file: file.role not in ("predictions", "matrix"))
    labelled = labelled_in(tally.cells.table())
    if job.extend and sampling != "no_truth":
        _require_items(labelled, tally, bool(config.spot_check), config.origin, inputs[0].path)
    if tally.groups.profiles:
        require_enough_groups(tally, config.origin)
    cells = tally.cells.table() if sampling else labelled

    if sampling == "no_truth" and not extra:  # no answer at all, so only earlier runs can name the classes
        extra = {key: label for label in sorted(job.known) if (key := labels.key(label))}
    by_class = sets.label_cells(tally) if config.multi_label else labelled
    census = Census(config, labels, tally, by_class, extra | (planned_classes(plan) if plan else {}))
    same = same_booleans(census.actual, census.predicted) or same_booleans(census.actual, census.baseline)
    if same and not (labels.listed or labels.same or config.spot_check):
        return Labels(same=same)  # which answers are right is counted in, too
    if config.multi_label:
        sets.require_split(census, inputs[0].path)
    if not job.draw and sampling != "no_truth":
        census.require_sense(inputs[0].path)
    if sampling == "no_truth" and not census.keys:
        cause = "no row has an answer or a truth, so there is no class to report on"
        raise InputError(f"{inputs[0].path}: {cause}. Check the columns named, or list `classes`.")
    named = census.named(job.known) if job.extend else {}
    warnings += [
        *idle_warnings(config, plan),
        *census.warnings(),
        *(
            doubts(census, tally, whole, plan)
            if (whole := labelled.filter(pc.field("slice") == WHOLE))
            else ()
        ),
        *notes.file_warnings(tally, inputs),
        *notes.reading_warnings(config, job.date, plan, tally, inputs),
        *(notes.plan_warnings(plan, labelled) if plan else ()),
    ]
    if sampling == "uneven_labels":
        warnings[:0] = uneven_warnings(
            cells, census.spelling, was_asked=source is not None and source.unlabelled == "estimate"
        )
    if presumed := presumed_answer(plan, tally):
        warnings.insert(0, ("default_hides_misses", {"label": census.spelling.get(presumed, presumed)}))
    tally.extracted = census.commonest_answers()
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
) -> tuple[Tally, Sampling | None]:
    """The tally, and whether its labelled items are to be taken as a sample of each answer."""
    by_answer = unlabelled == "estimate" or (unlabelled == "auto" and len(plan.score_keys) <= 2)
    tally = count(replace(plan, scores_by_answer=by_answer), engine, job.progress, inputs)
    sampling = sampling_of(plan, tally, unlabelled, job, inputs[0].path)
    if sampling == "uneven_labels" and not by_answer:
        tally = count(replace(plan, scores_by_answer=True), engine, job.progress, [])
    return tally, sampling


def sampling_of(plan: Plan, tally: Tally, unlabelled: str, job: Job, file: str) -> Sampling | None:
    """How the labelled items of this tally stand to the rest, if they are not simply all that count."""
    if plan.calendar:
        plan.calendar.require_rows(tally, file)
    # A period whose labels have not come yet is no mistake, as long as earlier ones have some.
    is_waiting = plan.calendar and not tally.items["judged"] and labelled_in(tally.cells.table())
    if is_waiting and plan.multi_label:
        message = "no item of the period has a truth yet, so there is nothing to judge. Set `time.lag`."
        raise plan.origin.error(("time",), message)
    if tally.items["no_truth"] and (plan.unlabelled or is_waiting):
        return "no_truth"
    if unlabelled == "leave_out" or not (tally.items["no_truth"] and tally.items["judged"]):
        return None
    if plan.multi_label:
        sets.require_even_labels(plan, tally)
        return None
    if unlabelled == "auto" and not job.is_uneven(tally):
        return None
    if pc.any(pc.is_nan(tally.cells.table()["w"])).as_py():
        message = "unlabelled items have no weight to be estimated by. Move the weights to the predictions."
        raise plan.origin.error(("predictions", "unlabelled"), message)
    return "uneven_labels"


def _spot_check(
    config: Config,
    labels: Labels,
    job: Job,
    mended: Mended | None,
    tally: Tally,
    inputs: list[Input],
    warnings: list[Warning],
) -> tuple[Tally, Plan | None, dict[str, str]]:
    """With the sheets as the truth, or the matrix in `tally`. Also gives the classes that have a stratum."""
    source, plan = config.spot_check, None
    checks: list[sheets.Check] = []
    draws: list[Draw] = []
    if source and source.has_place and job.extend:
        find_draws = job.find_draws if config.predictions else None
        checks, draws = sheets.read_checks(source, config.origin, job.date, inputs, find_draws)
    findings = Findings(checks, labels, config.matrix.abstain if config.matrix else (), config.origin)
    if source and source.population:
        population = findings.against_population(source.population, tally)
    else:
        strata = replace(job.draw or Strata(), truths=findings.truths(draws))
        plan = make_plan(config, labels, job.date, job.frames, strata, job.mistakes)
        plan = replace(plan, scores_by_answer=True, mended=mended)
        tally = count(plan, config.engine, job.progress, inputs)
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
        advice = " To watch a model that has no labels yet, set `truth: none`." * bool(tally.rows["no_truth"])
        raise InputError(
            f"{file}: {cause}, so there is nothing to judge. Check the file and the columns named.{advice}"
        )
    if pc.sum(cells["items"]).as_py() > EXACT_ITEMS:
        raise InputError(f"{file}: the counts add up to more than can be counted exactly. Check the counts.")
    if not pc.sum(cells["w"]).as_py():
        raise origin.error(("predictions", "columns", "weight"), "every weight is 0. Check the column.")
    if "baseline" in cells.column_names and cells["baseline"].null_count == len(cells):
        raise origin.error(
            ("baseline",), "it shares no judged item with the predictions. Check the id columns."
        )
