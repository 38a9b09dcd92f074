"""A matrix, a table of predictions, or one with its truth in another: each to a draft."""

import datetime as dt
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from reportgen.errors import InputError, quoted
from reportgen.headers import loose
from reportgen.ingest.formats import KEYS, format_of
from reportgen.ingest.matrix.crosstab import looks_like_matrix
from reportgen.narrate.figures import percent
from reportgen.result import Result
from reportgen.starter import extras, models, names, questions
from reportgen.starter.answers import Prove, with_labels, with_scores, with_sets
from reportgen.starter.draft import Draft
from reportgen.starter.join import Join, find_join
from reportgen.starter.preview import Preview, Source, find_source, read_preview
from reportgen.starter.request import Request
from reportgen.starter.roles import Roles, fitting_roles

TOO_MANY_FOR_CHANCE = 20
FAIR_KAPPA = 0.2

WithModels = Callable[[Draft], Draft]


def drafted(request: Request, date: dt.date, prove: Prove) -> Draft:
    """The keys for the one reading that fits."""
    draft = Draft({"title": request.title, "item": {"one": "item", "many": "items"}})
    draft = draft.setting({"positive": request.positive})
    if request.truth:
        return _from_two_files(draft, request, request.truth, date, prove)
    source = find_source(request.files, request.reading, [request.actual, request.predicted], date)
    matrix = None if source.stated else looks_like_matrix(source.files[0], source.reading)
    if request.rows or (matrix and not _has_named_columns(source, matrix[0])):
        layout, rows = ("none", None) if source.is_json_list(b"[") else matrix or ("both", None)
        if not (rows := request.rows or rows):
            raise questions.which_rows(request.file)
        keys = {"matrix.rows": rows, "matrix.labels": None if layout == "both" else layout}
        notes = [
            "The file has no labels, so its classes are numbered. To name them, list `classes` in order."
        ]
        return draft.setting(_files("matrix", source) | keys, *notes * (layout == "none"))
    by_file = models.file_previews(source, None, request.actual, request.predicted)
    preview = by_file[0] if by_file else read_preview(source)
    roles, with_models = _reading(request, source, by_file or [preview], None, Join())
    draft = draft.setting(
        _files("predictions", preview.source) | {"predictions.columns.actual": roles.actual}
    )
    if roles.kind == "label" and not (by_file or roles.separator):
        draft = extras.with_count(draft, preview, roles)
    return _ranking(draft, preview, with_models, prove, partial(_completed, request, preview, preview, roles))


def _reading(
    request: Request, source: Source, previews: Sequence[Preview], truths: Preview | None, join: Join
) -> tuple[Roles, WithModels | None]:
    """The first model's columns, and what adds the others if each has a file or a column."""
    found = [_readings(request, preview, truths or preview, join, len(previews) == 1) for preview in previews]
    readings = [roles for some in found for roles in some]
    if previews[1:]:
        return readings[0], partial(models.with_files, source=source, previews=previews, readings=readings)
    return readings[0], partial(models.with_columns, readings=readings) if readings[1:] else None


def _ranking(
    draft: Draft, preview: Preview, with_models: WithModels | None, prove: Prove,
    complete: Callable[[Draft, Prove], Draft],
) -> Draft:  # fmt: skip
    """The completed draft. If there are several models, every step of it is proved on them all."""
    if with_models:
        return with_models(complete(draft, lambda step: prove(with_models(step))))
    for long in models.long_tables(draft, preview):
        with suppress(InputError):
            if models.share_items(prove(long := complete(long, prove))):
                return long
    return complete(draft, prove)


def _has_named_columns(source: Source, layout: str) -> bool:
    """Whether what has the shape of a matrix is a few predictions."""
    with suppress(InputError):
        preview = read_preview(source)
        readings = [roles for roles in fitting_roles(preview, preview, None, None) if not roles.guessed]
        return len(readings) == 1 and (
            layout != "both"
            or bool(readings[0].separator)
            or any(map(preview.holds_probabilities, preview.columns))
        )
    return False


def _from_two_files(draft: Draft, request: Request, truth: Path, date: dt.date, prove: Prove) -> Draft:
    answers = _preview(request.files, request, request.predicted, date)
    truths = _preview([truth], request, request.actual, date)
    if unused := sorted(request.reading.keys() - answers.source.keys.keys() - truths.source.keys.keys()):
        raise InputError(f"--{unused[0]} has no effect on files of these formats. Remove it.")
    source = answers.source
    if source.files[1:]:  # a folder or a pattern may hold the truth too
        places = {Path(file.location).resolve() for file in truths.source.files}
        source = replace(source, files=[f for f in source.files if Path(f.location).resolve() not in places])
    by_file = models.file_previews(source, truths, request.actual, request.predicted)
    answers = by_file[0] if by_file else answers
    join = find_join(answers, truths)
    roles, with_models = _reading(request, source, by_file or [answers], truths, join)
    complete = partial(_completed, request, answers, truths, roles)
    draft = draft.setting(_files("predictions", answers.source) | _files("truth", truths.source))
    draft = draft.setting({"truth.columns.actual": roles.actual})
    for preview in (answers, truths):
        if "header_row" in preview.source.keys:
            draft = draft.setting({}, f"{preview.name} has no header, so its first row is an item.")
    if not join.ids:
        cause = (
            "{} and {} have no id in common".format(*map(quoted, join.unshared))
            if join.unshared
            else "The files share no ids"
        )
        note = f"{cause}, so rows are paired by position. Check that both files are in the same order."
        return _ranking(
            draft.setting({"truth.match": "position"}, note), answers, with_models, prove, complete
        )
    keys = {
        "predictions.columns.id": join.ids[0],
        "truth.columns.id": join.ids[1],
        "truth.unmatched": "ignore",
    }
    draft = _ranking(draft.setting(keys), answers, with_models, prove, complete)
    result = prove(draft)
    if n := result.rows.truth_left_out.get("no_prediction"):
        strict = prove(draft.setting({"truth.unmatched": "no_answer"}))
        if strict.items > result.items:
            note = (
                f"{n:,} of the ids in {truth} {'has' if n == 1 else 'have'} no prediction, and "
                f"{'is' if n == 1 else 'are'} left out. To count that against the model, set "
                f"`unmatched: no_answer`; it is then {percent(strict.overall.accuracy.value)} right."
            )
            return draft.setting({}, note)
    # Left unset, the key stops a later build in which predictions go missing.
    return draft.without("truth.unmatched")


def _preview(paths: Sequence[Path], request: Request, column: str | None, date: dt.date) -> Preview:
    """Of one of two files, with those of the reading keys that suit its format."""
    source = find_source(paths, request.reading, [column], date)
    suited = KEYS[format_of(source.files[0], source.reading)]
    keys = {key: value for key, value in source.keys.items() if key in suited}
    return read_preview(replace(source, keys=keys))


def _files(section: str, source: Source) -> dict[str, object]:
    paths = [source.path, *source.more] if source.more else source.path
    return {f"{section}.{key}": value for key, value in {"files": paths, **source.keys}.items()}


def _readings(request: Request, answers: Preview, truths: Preview, join: Join, is_only: bool) -> list[Roles]:
    """The one that fits; or, in the only table of answers, one for each model's column."""
    actual = truths.column(request.actual, "--actual") if request.actual else None
    predicted = answers.column(request.predicted, "--predicted") if request.predicted else None
    readings = fitting_roles(answers, truths, actual, predicted, join.ids)
    if (len(readings) == 1 and readings[0].is_sure) or (
        is_only and models.are_columns(answers, truths, readings)
    ):
        return readings
    if (
        not readings
        and not actual
        and truths is answers
        and (answer := predicted or questions.own_answer(answers))
    ):
        raise questions.no_truth(answers, answer, request.config)
    raise questions.which_columns(answers, truths, readings)


def _completed(
    request: Request, answers: Preview, truths: Preview, roles: Roles, draft: Draft, prove: Prove
) -> Draft:
    """With the keys that one reading needs."""
    if roles.separator:
        return extras.with_time(with_sets(draft, roles), answers, roles, prove)
    if roles.kind == "label":
        draft = with_labels(draft, answers, truths, roles, prove)
        classes = [entry.label for entry in prove(draft).classes if entry.support]
        draft = extras.with_probability(draft, answers, roles, classes, prove)
    else:
        draft = with_scores(draft, answers, truths, roles, request.positive)
    result = prove(draft)
    if truths is answers:
        _require_borne_out(request, answers, roles, result)
    if roles.guessed:
        draft = draft.setting(
            {}, f"{quoted(roles.guessed)} was chosen for its values, not its name. Check that."
        )
    if result.items >= TOO_MANY_FOR_CHANCE and result.overall.accuracy.value == 1:
        draft = draft.setting({}, "Every answer is right. Check that neither column was made from the other.")
    return extras.with_time(draft, answers, roles, prove)


def _require_borne_out(request: Request, preview: Preview, roles: Roles, result: Result) -> None:
    """A guess must agree more than chance would. A truth with a vague name may not follow from the scores."""
    is_vague = not request.actual and (loose(roles.actual) in names.EITHER or roles.guessed == roles.actual)
    follows = roles.kind != "label" and result.overall.accuracy.value == 1
    if roles.kind == "score":  # at whatever threshold; a few round scores show nothing
        is_parted = any(entry.roc_auc and entry.roc_auc.value == 1 for entry in result.classes)
        follows = (follows or is_parted) and len(preview.labels(roles.answer)) >= TOO_MANY_FOR_CHANCE / 2
    if is_vague and follows and result.items >= TOO_MANY_FOR_CHANCE:
        raise questions.no_truth(
            preview, roles.actual, request.config, ": it follows from the scores in every row"
        )
    if roles.guessed and (result.overall.kappa.value or 0) < max(FAIR_KAPPA, 2 / result.items**0.5):
        raise questions.which_columns(preview, preview, [roles])
