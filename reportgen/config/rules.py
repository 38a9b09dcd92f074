"""Rules between keys: what needs what, what cannot be combined soundly, and what has no effect."""

import re
from collections.abc import Iterator

from reportgen.config import dates
from reportgen.config.families import family_problems
from reportgen.config.gate import Floors, Gate, gap_problems
from reportgen.config.merge import merge_problems
from reportgen.config.model import Config
from reportgen.config.multilabel import multi_label_problems
from reportgen.config.origin import Key
from reportgen.config.patterns import BY_LABEL
from reportgen.config.queries import query_problems
from reportgen.config.review import review_problems
from reportgen.config.sources import Baseline, Predictions, Truth

Problem = tuple[str | Key, str]  # a key, dotted or in parts, and what to say about it

# (key, the key that it needs, why)
NEEDS = [
    ("truth", "predictions", "truth is joined to the rows of a prediction file"),
    ("corrections", "predictions", "a correction names a row of a prediction file by its id"),
    ("slices", "predictions", "slices are columns of a prediction file"),
    ("time.zone", "predictions.columns.time", "that is what it applies to"),
    ("time.every", "predictions.columns.time", "that is what it applies to"),
    ("time.window", "predictions.columns.time", "that is what it applies to"),
    ("time.order", "predictions.columns.time", "that is what it applies to"),
    ("gate.max_drop", "baseline", "a drop is measured from one, such as `baseline: {history: usual}`"),
    ("predictions.threshold", "predictions.columns.scores", "the threshold applies to that score"),
]
NEEDS_POSITIVE = ("predictions.threshold", "positive", "that class is predicted at or above the threshold")

# (key, a key that it cannot be combined with, why); docs/config.md lists the same pairs.
CONFLICTS = [
    ("matrix", "predictions", "a matrix takes the place of prediction files"),
    ("classes.numbered_from", "classes.columns.label", "each would give the labels"),
    ("baseline.result", "baseline.history", "there is one baseline"),
    ("predictions.threshold", "predictions.columns.predicted", "each would decide the prediction"),
    ("spot_check.population", "predictions", "the population is counted from the prediction files"),
    ("spot_check.files", "matrix", "the matrix already holds the checked items"),
    ("spot_check.columns.predicted", "predictions", "the prediction files say what each item was called"),
    ("spot_check", "truth", "each would give the truth, and the estimates rest on the drawn sample"),
    ("spot_check", "predictions.columns.actual", "each would give the truth"),
    ("spot_check", "predictions.columns.weight", "the draw already sets how many items a check stands for"),
    ("spot_check", "predictions.columns.count", "a draw picks single items, and a grouped row holds many"),
    ("spot_check", "predictions.no_truth", "the truth comes from the sheets, where an empty cell means none"),
    ("spot_check", "predictions.columns.time", "the checks were not drawn to give each period enough"),
    ("predictions.columns.count", "truth", "grouped rows have no single id or position to join on"),
]


def problems(config: Config) -> Iterator[Problem]:
    """Each key that the config is refused for."""
    if not (config.predictions or config.matrix or config.states("spot_check.population")):
        yield "", "there is nothing to read. Add `predictions: {files: predictions.csv}`, or `matrix`."
    yield from multi_label_problems(config)
    for key, other, why in NEEDS if config.multi_label else [*NEEDS, NEEDS_POSITIVE]:
        if config.states(key) and not config.states(other):
            yield key, f"this needs `{other}`, because {why}. Add it."
    for key, other, why in CONFLICTS:
        if config.states(key) and config.states(other):
            yield key, f"this cannot be combined with `{other}`: {why}. Remove one of them."
    yield from query_problems(config)
    yield from _files(config)
    yield from _answers(config.predictions, bool(config.classes)) if config.predictions else ()
    for key, answers in (("predictions", config.predictions), ("baseline", config.baseline)):
        if answers and answers.extract == BY_LABEL and not config.classes:
            yield f"{key}.extract", "`label` needs `classes`, to know which words to look for. Add it."
    yield from _truth(config.truth, config.states("predictions.columns.actual")) if config.truth else ()
    yield from _baseline(config.baseline, config.predictions) if config.baseline else ()
    yield from _gate(config.gate) if config.gate else ()
    yield from review_problems(config.review, config.states)
    yield from gap_problems(config.gate, config.slices, config.positive) if config.gate else ()
    if config.baseline and config.baseline.merge:
        yield from merge_problems(config.baseline.merge, config.baseline.history)
    yield from family_problems(config)
    yield from _time(config)
    yield from _without_truth(config) if config.unlabelled else ()
    yield from _others(config)


def _files(config: Config) -> Iterator[Problem]:
    for key, source in config.sources.items():
        # Predictions given as a DataFrame have no files; the reader checks those.
        optional = key in ("predictions", "baseline") or (key == "spot_check" and config.matrix)
        if not source.has_place and not optional:
            yield f"{key}.files", "this key is missing. Name the file to read."
        if any(re.search(r"[\x00-\x1f]", path) for path in source.files):
            yield f"{key}.files", "a backslash is special in double quotes. Write the path with /."
        if any(map(dates.is_malformed, source.files)):
            yield f"{key}.files", "write the date as {date}, {date-30d} or {date:%Y/%m/%d}."
        if source.days > 1 and source.files and not source.dated:
            yield f"{key}.days", "`files` has no {date}, so there are no days to go through. Add it."


def _answers(answers: Predictions, has_classes: bool) -> Iterator[Problem]:
    if answers.unlisted == "abstain" and not has_classes:
        yield "predictions.unlisted", "this needs `classes`, to tell which answers are listed. Add it."
    if answers.min_confidence is not None and not (answers.columns.confidence or answers.columns.scores):
        yield "predictions.min_confidence", "this needs a `confidence` or `scores` column. Name one."
    if answers.columns.count and answers.columns.count == answers.columns.weight:
        yield "predictions.columns.weight", "this is the `count` column, so it would count twice."


def _truth(truth: Truth, named_in_predictions: bool) -> Iterator[Problem]:
    if named_in_predictions and not truth.columns.actual:
        yield "predictions.columns.actual", "the truth is in other files. Move this to `truth.columns`."
    for key in ("unmatched", "default", "repeated", "columns.id"):
        if truth.match == "position" and truth.states(key):
            yield f"truth.{key}", "this is about ids, but `match` is position. Remove it."


def _baseline(baseline: Baseline, predictions: Predictions | None) -> Iterator[Problem]:
    if baseline.stored:
        for key in sorted(
            {*filter(baseline.states, Baseline.model_fields)} - {"result", "history", "model", "merge"}
        ):
            yield f"baseline.{key}", "a stored baseline has no files to read. Remove this key."
    elif not predictions:
        yield "baseline", "counts alone have no rows to pair. Use `baseline: {result: old/metrics.json}`."
    else:
        inherited, named = baseline.inheriting(predictions), baseline.columns
        if predictions.columns.count and baseline.has_own_rows(predictions):
            message = "grouped rows have no single id or position to pair with a baseline's rows."
            yield "predictions.columns.count", f"{message} Give each item a row, or use `baseline.result`."
        if inherited.threshold is not None and not (inherited.columns.scores or named.predicted):
            yield "baseline.threshold", "this needs a `scores` column to apply to. Name one."
        if not baseline.has_place and inherited.model_dump() == predictions.model_dump():
            yield "baseline", "this is the model itself. Give `files`, `columns`, `result` or `history`."
        has_confidence = baseline.has_place or named.confidence or named.scores
        if named.predicted and inherited.min_confidence is not None and not has_confidence:
            message = "the baseline inherits `min_confidence` but has no confidence column of its own."
            yield "baseline.columns", f"{message} Name one, or set `min_confidence: null` under `baseline`."


def _gate(gate: Gate) -> Iterator[Problem]:
    for label, floors in gate.classes.items():
        if not floors.model_dump(exclude_none=True):
            yield f"gate.classes.{label}", "the class has no floor. Add one, such as {recall: 0.9}."
    floors_set = {key for part in (gate.min, *gate.classes.values()) for key, at in part if at is not None}
    if gate.max_drop is None and not gate.max_gap and not floors_set:
        yield (
            "gate",
            "the gate has no check, so it could never fail. Add `min`, `classes`, `max_drop` or `max_gap`.",
        )
    if gate.prove_floors and not floors_set - {"items", "support", "labelled_share"}:
        yield "gate.prove_floors", "no floor here has an interval. Add one, or remove this key."


def _time(config: Config) -> Iterator[Problem]:
    is_timed, run = config.states("predictions.columns.time"), config.baseline and config.baseline.history
    if run and not config.history and not (is_timed and run == "usual"):
        other = ", or a time column" * (run == "usual")
        yield (
            "baseline.history",
            f"this needs `history`{other}, because that is where earlier runs are kept. Add it.",
        )
    if config.time.since and not (config.history or is_timed):
        yield "time.since", "this needs `history` or a time column, for earlier periods to be in. Add one."
    for n, destination in enumerate(config.deliver):
        if destination.when == "changed" and not (config.nightly or is_timed):
            why = "`changed` needs earlier reports to compare with"
            yield ("deliver", n, "when"), f"{why}. Add `history: {{path: history.sqlite}}`."
    if config.time.lag and not (is_timed or any(source.dated for source in config.sources.values())):
        message = "without a time column, or a {date} in `files` or `query`, there is no earlier day to read."
        yield "time.lag", f"{message} Remove this key."


def _without_truth(config: Config) -> Iterator[Problem]:
    if not config.predictions:
        yield "truth", "`truth: none` is for the rows of a prediction file. Add `predictions`."
    keys = ["spot_check", "corrections", "slices", "class_mix", "costs", "review", "targets"]
    keys += [f"predictions.{key}" for key in ("no_truth", "unlabelled")]
    keys += [f"predictions.columns.{role}" for role in ("actual", "group", "weight", "example")]
    keys += [f"gate.{key}" for key in ("classes", "max_drop", "max_gap")]
    keys += [f"gate.min.{floor}" for floor in Floors.model_fields if floor not in ("items", "coverage")]
    keys += ["baseline"] * bool(config.baseline and config.baseline.history != "usual")
    for key in filter(config.states, keys):
        yield (
            key,
            "with `truth: none` no answer is right or wrong, so this has nothing to go by. Remove it.",
        )


def _others(config: Config) -> Iterator[Problem]:
    if config.classes == ():
        yield "classes", "the list is empty. Name the classes, or remove the key."
    if config.spot_check and config.matrix:
        if not config.spot_check.population:
            yield "spot_check.population", "this key is missing. Say how many items got each answer."
        for key in sorted(config.spot_check.model_fields_set - {"population"}):
            yield f"spot_check.{key}", "the matrix holds the checks, so no sheet is read. Remove this key."
    if config.class_mix and sum(config.class_mix.values()) > 1 + 1e-9:
        yield "class_mix", "the shares add up to more than 1. Lower them."
    if config.engine.kind == "dask" and not config.predictions:
        yield "engine.kind", "a cluster counts prediction files, and there are none. Remove `engine`."
    if config.engine.address and config.engine.kind != "dask":
        yield "engine.address", "only a cluster has an address. Add `kind: dask`."
    for key, values in (("slices", config.slices), ("output.sections", config.output.sections)):
        if len(set(map(str.lower, values))) < len(values):
            yield key, "an entry is listed twice. Keep one."


def idle_when(config: Config) -> Iterator[tuple[str, str, object]]:
    """Keys that may have no effect: the key, a code for the reason, and whether that holds here."""
    joins, model = config.joins, config.predictions
    yield "predictions.columns.amount", "no_review", not config.review
    yield "predictions.columns.actual", "truth_elsewhere", set(joins) == {"truth"}
    is_bare = model and model.columns.scores == "{class}"
    yield "predictions.columns.scores", "no_classes", is_bare and config.spot_check and not config.classes
    if not (config.baseline and model) or config.baseline.stored:
        return
    baseline, same_rows = config.baseline.inheriting(model), "baseline" not in joins
    named, no_cut_off = baseline.columns, baseline.min_confidence is None
    new, old = (keys.model_dump(exclude={"repeated": True, "columns": {"id"}}) for keys in (model, baseline))
    yield "baseline", "same_model", new == old
    yield "baseline.days", "no_date", baseline.days > 1 and not baseline.dated
    yield "baseline.match", "same_rows", same_rows
    for key in ("format", "encoding", "delimiter", "header_row"):
        yield f"baseline.{key}", "same_rows", same_rows and getattr(baseline, key) != getattr(model, key)
    yield "baseline.repeated", "no_join_by_id", joins.get("baseline") != "id"
    yield "baseline.unlisted", "no_classes", baseline.unlisted == "abstain" and not config.classes
    yield "baseline.threshold", "not_applied", named.predicted or not (config.positive or config.multi_label)
    yield "baseline.min_confidence", "no_confidence", not (named.confidence or named.scores)
    yield "baseline.columns.confidence", "no_cut_off", no_cut_off
    yield "baseline.columns.scores", "labels_decide", named.predicted and (no_cut_off or named.confidence)
