"""Rules between keys: what needs what, and what cannot be combined soundly.

Nothing is accepted and then ignored, so a key that would have no effect is an error too.
"""

import re
from collections.abc import Iterator
from typing import Any

from reportgen.config import dates
from reportgen.config.model import Config
from reportgen.config.origin import Key
from reportgen.config.sources import Baseline

Problem = tuple[Key, str]

# (key, the key that it needs, why)
NEEDS = [
    ("truth", "predictions", "truth is joined to the rows of a prediction file"),
    ("slices", "predictions", "slices are columns of a prediction file"),
    ("baseline.history", "history", "that is where earlier runs are kept"),
    ("predictions.threshold", "predictions.columns.scores", "the threshold applies to that score"),
    ("predictions.threshold", "positive", "that class is predicted at or above the threshold"),
]

# (key, a key that it cannot be combined with, why); docs/config.md lists the same pairs.
CONFLICTS = [
    ("matrix", "predictions", "a matrix takes the place of prediction files"),
    ("classes.numbered_from", "classes.columns.label", "each would give the labels"),
    ("baseline.result", "baseline.history", "there is one baseline"),
    ("predictions.threshold", "predictions.columns.predicted", "each would decide the prediction"),
    ("spot_check.population", "predictions", "the population is counted from the prediction files"),
    ("spot_check.files", "matrix", "the matrix already holds the checked items"),
    ("spot_check.columns.predicted", "predictions", "the prediction files say what each item was called"),
    ("spot_check", "truth", "the checked sheet is the truth"),
    ("spot_check", "predictions.columns.actual", "the checked sheet is the truth"),
    ("spot_check", "baseline", "the sample was drawn by this model's answers, so it cannot compare two"),
    ("spot_check", "slices", "the sample was not drawn to represent each slice"),
    ("spot_check", "class_mix", "a spot check already estimates the production mix"),
    ("spot_check", "predictions.columns.weight", "the stratum sizes are the weights"),
    ("spot_check", "predictions.columns.count", "each drawn item needs its own id"),
    ("spot_check", "predictions.columns.example", "the sheet, not the report, shows the checked items"),
    ("predictions.columns.count", "truth", "grouped rows have no single id or position to join on"),
    ("predictions.columns.count", "baseline.files", "grouped rows have no single id or position to pair on"),
    ("predictions.columns.weight", "baseline", "the tests of a change count items, not weights"),
    ("predictions.columns.weight", "class_mix", "each would set how much a class counts"),
]


def problems(config: Config) -> Iterator[Problem]:
    if not (config.predictions or config.matrix or _get(config, "spot_check.population")):
        yield (), "there is nothing to read. Add `predictions: {files: predictions.csv}`, or `matrix`."
    for key, other, why in NEEDS:
        if _is_set(config, key) and not _is_set(config, other):
            yield _key(key), f"this needs `{other}`, because {why}. Add it."
    for key, other, why in CONFLICTS:
        if _is_set(config, key) and _is_set(config, other):
            yield _key(key), f"this cannot be combined with `{other}`: {why}. Remove one of them."
    for rule in (_files, _answers, _truth, _baseline, _gate, _others):
        yield from rule(config)


def _key(dotted: str) -> Key:
    return tuple(dotted.split("."))


def _get(config: Config, dotted: str) -> Any:
    value: Any = config
    for part in dotted.split("."):
        value = getattr(value, part, None)
    return value


def _is_set(config: Config, dotted: str) -> bool:
    return _get(config, dotted) not in (None, ())


def _files(config: Config) -> Iterator[Problem]:
    for key, source in config.sources.items():
        # Predictions given as a DataFrame have no files; the reader checks those.
        optional = key in ("predictions", "baseline") or (key == "spot_check" and config.matrix)
        if not source.files and not optional:
            yield (key, "files"), "this key is missing. Name the file to read."
        if any(re.search(r"[\x00-\x1f]", path) for path in source.files):
            yield (key, "files"), "a backslash is special in double quotes. Write the path with /."
        if any(map(dates.is_malformed, source.files)):
            yield (key, "files"), "write the date as {date}, {date-30d} or {date:%Y/%m/%d}."
        if source.days > 1 and source.files and not any("{date" in path for path in source.files):
            yield (key, "days"), "`files` has no {date}, so there are no days to go through. Add it."


def _answers(config: Config) -> Iterator[Problem]:
    if not (answers := config.predictions):
        return
    if answers.unlisted == "abstain" and not config.classes:
        yield ("predictions", "unlisted"), "this needs `classes`, to tell which answers are listed. Add it."
    if answers.min_confidence is not None and not (answers.columns.confidence or answers.columns.scores):
        yield ("predictions", "min_confidence"), "this needs a `confidence` or `scores` column. Name one."
    joins = [config.truth, config.baseline if _has_own_rows(config.baseline) else None]
    if "repeated" in answers.model_fields_set and not any(each and each.match == "id" for each in joins):
        yield ("predictions", "repeated"), "ids are compared only when files are joined by id. Remove it."
    if answers.columns.count and answers.columns.count == answers.columns.weight:
        yield ("predictions", "columns", "weight"), "this is the `count` column, so it would count twice."


def _has_own_rows(baseline: Baseline | None) -> bool:
    return baseline is not None and bool(baseline.model_fields_set & {"files", "sheet", "days"})


def _truth(config: Config) -> Iterator[Problem]:
    if not (truth := config.truth):
        return
    if _is_set(config, "predictions.columns.actual") and not truth.columns.actual:
        yield (
            ("predictions", "columns", "actual"),
            "the truth is in other files. Move this to `truth.columns`.",
        )
    if truth.match == "position":
        for key in ("unmatched", "default", "repeated", "columns.id"):
            if key.partition(".")[0] in truth.model_fields_set and _is_set(config, f"truth.{key}"):
                yield _key(f"truth.{key}"), "this is about ids, but `match` is position. Remove it."


def _baseline(config: Config) -> Iterator[Problem]:
    baseline = config.baseline
    if baseline is None:
        if _is_set(config, "gate.max_drop"):
            yield (
                ("gate", "max_drop"),
                "there is no `baseline` to drop from. Add one, such as `baseline: {history: previous}`.",
            )
    elif baseline.stored:
        for key in sorted(baseline.model_fields_set - {"result", "history", "model"}):
            if _is_set(config, f"baseline.{key}"):
                yield ("baseline", key), "a stored baseline has no files to read. Remove this key."
    elif not config.predictions:
        yield ("baseline",), "a matrix has no rows to pair. Use `baseline: {result: old/metrics.json}`."
    elif not baseline.files:
        for key in sorted(baseline.model_fields_set & {"match", "repeated"}):
            if not _has_own_rows(baseline):
                yield ("baseline", key), "the baseline is on the same rows, so nothing is joined. Remove it."
        inherited = baseline.inheriting(config.predictions)
        if inherited.model_dump() == config.predictions.model_dump():
            yield ("baseline",), "this is the model itself. Give `files`, `columns`, `result` or `history`."
        own = baseline.columns
        if own.predicted and inherited.min_confidence is not None and not (own.confidence or own.scores):
            yield (
                ("baseline", "columns"),
                "the baseline inherits `min_confidence` but has no confidence column of its own. "
                "Name one, or set `min_confidence: null` under `baseline`.",
            )


def _gate(config: Config) -> Iterator[Problem]:
    if not (gate := config.gate):
        return
    for label, floors in gate.classes.items():
        if not floors.model_dump(exclude_none=True):
            yield ("gate", "classes", label), "the class has no floor. Add one, such as {recall: 0.9}."
    floors_set = {key for each in (gate.min, *gate.classes.values()) for key, at in each if at is not None}
    if gate.max_drop is None and not floors_set:
        yield ("gate",), "the gate has no check, so it could never fail. Add `min`, `classes` or `max_drop`."
    if gate.prove_floors and not floors_set - {"items", "support", "labelled_share"}:
        yield ("gate", "prove_floors"), "no floor here has an interval. Add one, or remove this key."


def _others(config: Config) -> Iterator[Problem]:
    if config.classes == ():
        yield ("classes",), "the list is empty. Name the classes, or remove the key."
    if config.spot_check and config.matrix and not config.spot_check.population:
        yield ("spot_check", "population"), "this key is missing. Say how many items got each answer."
    if config.spot_check and config.matrix:
        for key in sorted(config.spot_check.model_fields_set - {"population"}):
            yield ("spot_check", key), "the matrix holds the checks, so no sheet is read. Remove this key."
    if config.class_mix and sum(config.class_mix.values()) > 1 + 1e-9:
        yield ("class_mix",), "the shares add up to more than 1. Lower them."
    if config.engine.kind == "dask" and not config.predictions:
        yield ("engine", "kind"), "a cluster counts prediction files, and there are none. Remove `engine`."
    if config.engine.address and config.engine.kind != "dask":
        yield ("engine", "address"), "only a cluster has an address. Add `kind: dask`."
    for key, values in (("slices", config.slices), ("output.sections", config.output.sections)):
        if len(set(map(str.lower, values))) < len(values):
            yield _key(key), "an entry is listed twice. Keep one."
