"""Several models in what `init` was given: a file each, a column each, or one long table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from reportgen import limits
from reportgen.errors import InputError, listing, quoted
from reportgen.ingest.clean.labels import folded
from reportgen.result import Result
from reportgen.starter import names
from reportgen.starter.draft import Draft
from reportgen.starter.preview import Preview, Source, read_preview
from reportgen.starter.roles import Roles, fitting_roles

FEWEST_SHARED = 20  # ids, among the first rows of long files that are in different orders
PART = re.compile(r"(part|fold|split|shard|batch|chunk)[\W_]*\d", re.IGNORECASE)
NAMING = {"model", "classifier", "algorithm", "estimator", "system", "method", "candidate", "llm", "模型"}
RUNNERS_UP = {"top", "second", "third", "rank", "alt"}  # one model's further guesses


def file_previews(
    source: Source, truths: Preview | None, actual: str | None, predicted: str | None
) -> list[Preview]:
    """One for each file, if they hold answers to the same items; none if they are parts of one set."""
    files = [file for file in source.files if not file.is_empty]
    if not 2 <= len(files) <= limits.MODELS or all(PART.search(name) for name in model_names(source)):
        return []
    previews: list[Preview] = []
    answers: list[dict[str, tuple[str, str]]] = []
    for file in files:
        try:
            preview = read_preview(
                replace(source, path=Path(file.name), more=(), files=[replace(file, siblings=())])
            )
        except InputError:
            return []  # reading them as one will say what is wrong
        previews.append(preview)
        answers.append(_by_item(preview, truths or preview, actual, predicted))
        if len(previews) > 1 and not _are_same_items(previews[0], preview, answers[0], answers[-1], truths):
            return []
    return previews if any(_differ(*pair) for pair in combinations(answers, 2)) else []


def _by_item(
    preview: Preview, truths: Preview, actual: str | None, predicted: str | None
) -> dict[str, tuple[str, str]]:
    """The truth, if it is in this file, and the answer; by id, or else by position."""
    ids = id_column(preview)
    stated = (
        actual and truths.column(actual, "--actual"),
        predicted and preview.column(predicted, "--predicted"),
    )
    if not (
        readings := fitting_roles(
            preview, truths, *stated, [ids, ids] if ids and truths is not preview else ()
        )
    ):
        return {}
    roles, blank = readings[0], [""] * preview.rows
    truth = map(folded, preview.cells(roles.actual)) if truths is preview else blank
    columns = [roles.answer] if roles.answer in preview.columns else list(preview.columns)
    said = map(str, zip(*(preview.columns[name].to_pylist() for name in columns), strict=False))
    keys = preview.cells(ids) if ids else map(str, range(preview.rows))
    return dict(zip(keys, zip(truth, said, strict=False), strict=False))


def _are_same_items(
    first: Preview, other: Preview, ours: dict[str, tuple[str, str]], theirs: dict[str, tuple[str, str]],
    truths: Preview | None,
) -> bool:  # fmt: skip
    """Parts may number their rows afresh, so the truth must agree too."""
    shared = ours.keys() & theirs.keys()
    if not (id_column(first) and id_column(other)):
        is_enough = first.rows == other.rows == (truths or first).rows
    elif first.is_whole and other.is_whole:
        is_enough = 2 * len(shared) > min(len(ours), len(theirs))
    else:
        is_enough = len(shared) >= FEWEST_SHARED
    is_telling = truths is not None or len({ours[key][0] for key in shared}) > 1
    return bool(shared) and is_enough and is_telling and all(ours[key][0] == theirs[key][0] for key in shared)


def _differ(ours: dict[str, tuple[str, str]], theirs: dict[str, tuple[str, str]]) -> bool:
    """Copies of one file, or logs that overlap, do not."""
    return any(ours[key] != theirs[key] for key in ours.keys() & theirs.keys())


def id_column(preview: Preview) -> str | None:
    """The column that is named as the items' ids, and has the most values."""
    found = [name for name in preview.columns if names.is_id(name) and not _names_models(name)]
    best = max(found, key=lambda name: len(preview.labels(name)), default=None)
    return best if best and 2 * limits.MODELS * len(preview.labels(best)) > preview.rows else None


def model_names(source: Source) -> list[str]:
    """Each file's path, without the folders and the endings that all share."""
    paths = [Path(file.name).parts for file in source.files if not file.is_empty]
    stems = [(*folders, re.sub(r"(?<=.)(\.[a-zA-Z]\w*)+$", "", name)) for *folders, name in paths]
    paths = stems if len(set(stems)) == len(stems) else paths
    for end, rest in ((0, slice(1, None)), (-1, slice(-1))):
        while all(path[1:] and path[end] == paths[0][end] for path in paths):
            paths = [path[rest] for path in paths]
    return ["/".join(path) for path in paths]


def with_files(draft: Draft, source: Source, previews: Sequence[Preview], readings: Sequence[Roles]) -> Draft:
    """With a model for each file. `readings` are the files' own, and the draft's keys are for the first."""
    entries, first = (
        [],
        {"actual": readings[0].actual, "id": id_column(previews[0]), "predicted": readings[0].answer},
    )
    for name, preview, roles in zip(model_names(source), previews, readings, strict=True):
        if roles.kind != readings[0].kind or (roles.kind != "label" and roles.answer != readings[0].answer):
            raise InputError(
                f"{previews[0].name} and {preview.name} hold the same items, but give their answers in "
                "different ways. Run init on one, and add the other under `models` (docs/models.md)."
            )
        own = {"actual": roles.actual, "id": id_column(preview), "predicted": roles.answer}
        columns = {role: column for role, column in own.items() if column and column != first[role]}
        entries.append(
            {"model": name, "files": preview.source.path} | ({"columns": columns} if columns else {})
        )
    note = "The files hold the same items, so each is taken as a model."
    if "truth.files" in draft.keys or all(map(id_column, previews)):
        keys = {} if "truth.files" in draft.keys else {"predictions.columns.id": first["id"]}
    else:
        keys, note = (
            {"predictions.match": "position"},
            f"{note} They have no ids, so rows are paired by position.",
        )
    return draft.without("predictions.files").setting({"models": entries, **keys}, note)


def are_columns(preview: Preview, truths: Preview, readings: Sequence[Roles]) -> bool:
    """Whether the readings differ only in the column of answers, each with the truth's labels."""
    if not 2 <= len(readings) <= limits.MODELS or len({roles.actual for roles in readings}) > 1:
        return False
    classes = set(map(folded, truths.labels(readings[0].actual)))
    return all(
        roles.kind == "label"
        and roles.is_sure
        and not names.states("predicted", roles.answer)  # `pred` beside `guess` names no model
        and not RUNNERS_UP & set(names.words(roles.answer))
        and classes & set(map(folded, preview.labels(roles.answer)))
        for roles in readings
    )


def with_columns(draft: Draft, readings: Sequence[Roles]) -> Draft:
    """With a model for each reading's column."""
    columns = [roles.answer for roles in readings]
    note = f"{listing(columns, 5)} are each taken as a model. To judge only one, name it with --predicted."
    entries = [{"model": name, "columns": {"predicted": name}} for name in columns]
    for role in ("predicted", "confidence", "scores"):  # nothing says whose a probability is
        draft = draft.without(f"predictions.columns.{role}")
    return draft.setting({"models": entries}, note)


def long_tables(draft: Draft, preview: Preview) -> Iterator[Draft]:
    """With each column that may name the rows' models."""
    ids = draft.keys.get("predictions.columns.id") or id_column(preview)
    for name in filter(_names_models, preview.columns) if ids else ():
        if (
            name not in draft.keys.values()
            and 2 <= len(preview.labels(name, everywhere=True)) <= limits.MODELS
        ):
            note = f"The same ids recur for each value of {quoted(name)}, so each value is taken as a model."
            yield draft.setting({"predictions.columns.id": ids, "predictions.columns.model": name}, note)


def share_items(result: Result) -> bool:
    """Whether its models answered mostly the same items, which those in a log of releases did not."""
    return (
        all(2 * model.items_lacked < result.items for model in result.ranking.models)
        if result.ranking
        else False
    )


def _names_models(column: str) -> bool:
    words = set(names.words(column))
    return bool(words & NAMING) and words <= NAMING | {"name", "id", "version", "type"}
