"""A config to a Plan: which files are read, and how they are joined."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from reportgen.config import Config, sql
from reportgen.config.queries import UNORDERED
from reportgen.config.sources import CLASS, Answers, Truth
from reportgen.errors import quoted
from reportgen.ingest.clean.labels import Labels, folded, spelling
from reportgen.ingest.clean.numbers import BadNumber
from reportgen.ingest.clean.sets import labels_of, set_text
from reportgen.ingest.count.queue import QueuePlan
from reportgen.ingest.formats import Part, format_of, open_table, require_used_keys
from reportgen.ingest.formats.table import naming
from reportgen.ingest.plan import columns
from reportgen.ingest.plan.answers import Model, plan_answer
from reportgen.ingest.plan.calendar import plan_calendar
from reportgen.ingest.plan.marks import need_true_marks
from reportgen.ingest.plan.model import SEPARATOR, Plan, Side, Strata
from reportgen.ingest.plan.scores import Classes, score_columns, tie_order
from reportgen.ingest.sources.files import File, Frame, find_files

PARQUET_PART_ROWS = 1_000_000


def make_plan(
    config: Config, labels: Labels, date: dt.date, frames: Mapping[str, Any], strata: Strata | None,
    show: Sequence[str] | None = None,
) -> Plan:  # fmt: skip
    """What to read. `frames` take the place of a section's files; `strata` is for a spot check.

    With `show`, the mistakes are listed, with those columns beside them.
    """
    if drawing := bool(strata and strata.draw):
        config = config.model_copy(update={"baseline": None, "slices": (), "review": None})
    source, truth, origin = config.predictions, config.truth, config.origin
    assert source
    _require_not_listed(config, labels)
    main = _side(config, "predictions", source, date, frames.get("predictions"))
    sides = {"predictions": main} | ({"truth": _side(config, "truth", truth, date)} if truth else {})
    truth_side, default = sides.get("truth", main), truth.default if truth else None
    classes = Classes(origin, labels, config.positive, truth_side, default)
    if CLASS in (actual := (truth or source).columns.actual or ""):
        need_true_marks(truth_side, actual, config, classes)
    elif not strata and not config.unlabelled:
        columns.need_roles(truth_side, (truth or source).columns, "actual")
    model, baseline = Model("predicted", "predictions", source, ranked=not drawing), _baseline(config)

    with columns.peek(main, source) as (table, _):
        ids = None if strata or main.by_id else columns.id_column(source.columns, table)
        if ids and main.repeated == "last" and not main.by_position:
            main = replace(main, by_id=True)  # the join is what keeps each id's last row
        elif ids and not (source.columns.group or source.columns.count):
            main = replace(main, watched_id=ids)
        if config.corrections:
            columns.require_id_to_correct(source.columns, table, origin)
        columns.need_id(
            main, source.columns, table, origin, bool(strata or config.corrections), show is not None
        )
        for field, column, key in columns.item_columns(source.columns, config.slices, strata, show or ()):
            columns.need(truth_side if table.find(column) is None else main, column, key, field)
        on_these_rows = [model, baseline] if baseline and "baseline" not in config.joins else [model]
        answers = [plan_answer(answering, main, table, classes) for answering in on_these_rows]
        if not (ids or strata or main.by_id or main.by_position):
            columns.need_count_of_groups(main, table)
        sides["predictions"] = replace(main, answers=answers, unused=columns.unused_columns(main, table))
        columns.require_found(sides["predictions"], table, origin)
    if baseline and "baseline" in config.joins:
        sides["baseline"] = _with_answer(
            _side(config, "baseline", baseline.source, date, frames.get("baseline")), baseline, classes
        )
    defaults = {
        classes.key(label, ("truth", "default")): spelling(label)
        for label in _default_labels(truth, truth_side, classes)
    }
    default = set_text(defaults) if default else ""
    plan = Plan(origin, labels, sides, truth, default, config.slices, tie_order(answers[0].scores), strata)
    for side in (side for side in sides.values() if "time" in side.fields):
        plan = replace(plan, calendar=plan_calendar(config.time, config.window, date, side, origin))
    if config.review and config.positive:
        positive = classes.key(config.positive, ("positive",))
        plan = replace(plan, queue=QueuePlan(config.review, positive, origin))
    return replace(
        plan, unlabelled=config.unlabelled, lists_mistakes=show is not None, default_classes=defaults
    )


def _default_labels(truth: Truth | None, side: Side, classes: Classes) -> list[str]:
    """Those of `truth.default`, as they are written."""
    if not (truth and truth.default):
        return []
    try:
        return (
            labels_of(truth.default, side.separator, classes.labels) if side.multi_label else [truth.default]
        )
    except BadNumber as error:
        raise classes.origin.error(("truth", "default"), f"{error}.") from None


def idle_warnings(config: Config, plan: Plan | None) -> list[tuple[str, dict[str, str]]]:
    """A warning for each key that has no effect: the config's, and those that only the headers show."""
    idle, sides = dict(config.idle_keys), plan.sides.values() if plan else ()
    labelled = {answer.role for side in sides for answer in side.answers if answer.predicted or answer.marks}
    # A baseline inherits these, so the predictions' keys may serve it alone.
    for section, used in (("predictions", labelled), ("baseline", "baseline" in labelled)):
        idle |= {
            f"{section}.{key}": "scores_decide" for key in ("abstain", "unlisted", "extract") if not used
        }
    if not any(side.label_sets for side in sides):
        idle["predictions.separator"] = "no_joined_cells"
    if not (plan and plan.sides["predictions"].by_id):
        idle["predictions.repeated"] = "no_join_by_id"
    if not any("baseline_actual" in side.fields for side in sides):
        idle["baseline.columns.actual"] = "not_read"
    return [("no_effect", {"key": key, "reason": why}) for key, why in idle.items() if config.states(key)]


def _baseline(config: Config) -> Model | None:
    if not config.baseline or config.baseline.stored or not config.predictions:
        return None
    source = config.baseline.inheriting(config.predictions)
    merged = {
        folded(label) for name, labels in (config.baseline.merge or {}).items() for label in (name, *labels)
    }
    by_scores = config.states("baseline.columns.scores")
    return Model("baseline", "baseline", source, by_scores=by_scores, retired=frozenset(merged))


def _with_answer(side: Side, model: Model, classes: Classes) -> Side:
    """The side of a model that has rows of its own."""
    columns.need_roles(side, model.source.columns)
    with columns.peek(side, model.source) as (table, _):
        # Its copy of the truth, if it has one, shows whether the rows were paired rightly.
        if table.find(actual := model.source.columns.actual or "actual") is not None:
            columns.need(side, actual, (side.role, "columns", "actual"), "baseline_actual")
        return replace(side, answers=[plan_answer(model, side, table, classes)])


def _side(config: Config, role: str, reading: Answers | Truth, date: dt.date, frame: Any = None) -> Side:
    """A section's files and how they are joined, with no column chosen yet."""
    if frame is None:
        files = find_files(reading, role, config.origin, date)
        # What a baseline only inherits need not suit its own format.
        require_used_keys(reading, config.sources[role].model_fields_set, files, role, config.origin)
        parts, warnings = [part for file in files for part in _parts(file, reading)], files.warnings
    else:
        parts, warnings = [Part(Frame(frame))], []
    matches = {match for section, match in config.joins.items() if role in (section, "predictions")}
    if role == "predictions" and config.predictions and config.predictions.match:
        matches.add(config.predictions.match)
    by_id, by_position, no_truth = "id" in matches, "position" in matches, no_truth_values(config)
    if frame is None and reading.query and not sql.is_ordered(reading.query):
        if by_position:
            raise config.origin.error((role, "query"), f"the rows are paired by position, {UNORDERED}")
        if reading.repeated == "last":
            raise config.origin.error((role, "query"), f"`repeated: last` keeps the later row, {UNORDERED}")
    side = Side(role, parts, reading, {}, {}, (), by_id, by_position, reading.repeated, warnings, no_truth)
    return replace(side, multi_label=config.multi_label, separator=_separator(config, reading))


def _separator(config: Config, reading: Answers | Truth | None) -> str:
    return next(
        (part.separator for part in (reading, config.predictions) if part and part.separator), SEPARATOR
    )


def truth_separator(config: Config) -> str | None:
    """What stands between the true labels of an item; None if it has only one."""
    return _separator(config, config.truth) if config.multi_label else None


def no_truth_values(config: Config) -> frozenset[str]:
    """The values of `actual` that mean no truth, folded."""
    sources = (config.predictions, config.truth)
    return frozenset(folded(value) for source in sources if source for value in source.no_truth)


def _require_not_listed(config: Config, labels: Labels) -> None:
    for section, source in (("predictions", config.predictions), ("truth", config.truth)):
        for n, value in enumerate(source.no_truth if source else ()):
            if labels.lists(value):
                message = f"{quoted(value)} is also one of `classes`. Remove it from one of the two."
                raise config.origin.error((section, "no_truth", n), message)


def _parts(file: File, reading: Answers | Truth) -> Iterator[Part]:
    if format_of(file, reading) != "parquet" or file.compression:
        yield Part(file)
        return
    with open_table(Part(file), reading, naming(())) as (table, _):
        sizes = getattr(table, "sizes", [])
    start = rows = 0
    for end, size in enumerate(sizes[:-1], 1):
        if (rows := rows + size) >= PARQUET_PART_ROWS:
            yield Part(file, range(start, end))
            start, rows = end, 0
    yield Part(file, range(start, len(sizes)))


def planned_classes(plan: Plan) -> dict[str, str]:
    """Those that have a score column or are the default truth, by key, with their spelling."""
    answer = plan.sides["predictions"].answers[0]
    spelt = score_columns(list(answer.scores.values()), answer.pattern or "{class}")
    classes = {
        key: spelling(spelt[column]) if answer.pattern else key for key, column in answer.scores.items()
    }
    marks = [*answer.marks, *(mark for side in plan.sides.values() for mark in side.marks)]
    classes |= {mark.key: mark.spelling for mark in marks}
    return classes | plan.default_classes
