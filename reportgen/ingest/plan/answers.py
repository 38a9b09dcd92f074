"""How a model's answer is got from its columns: a label, the highest score, or a threshold."""

from dataclasses import dataclass, replace

from reportgen.config.sources import CLASS, Predictions
from reportgen.errors import quoted, suggestion
from reportgen.ingest.clean.labels import folded
from reportgen.ingest.clean.numbers import NEEDS_CLASSES
from reportgen.ingest.formats.table import Table
from reportgen.ingest.plan.columns import need
from reportgen.ingest.plan.marks import cut_offs, need_marks
from reportgen.ingest.plan.model import SEPARATOR, Answer, Side
from reportgen.ingest.plan.scores import Classes, need_scores


@dataclass(frozen=True)
class Model:
    """One model's keys, and what the run wants of it."""

    role: str  # predicted or baseline
    section: str
    source: Predictions
    ranked: bool = False  # its scores are wanted even where they do not decide the answer
    by_scores: bool = False  # a column that is merely called "predicted" is not its answer
    retired: frozenset[str] = frozenset()  # see Answer


def plan_answer(model: Model, side: Side, table: Table, classes: Classes) -> Answer:
    """Have the side read the columns that give this model's answer, and say how they do."""
    source, section = model.source, model.section
    named, cut_off = source.columns, source.min_confidence
    if isinstance(cut_off, dict):
        cut_off = {classes.key(name, (section, "min_confidence", name)): at for name, at in cut_off.items()}
    for n, value in enumerate(source.abstain):
        if classes.labels.lists(value):
            message = f"{quoted(value)} is also one of `classes`. Remove it from one of the two."
            raise classes.origin.error((section, "abstain", n), message)
    wants_scores = model.ranked or cut_off is not None
    predicted, confidence = _label_column(model, table), named.confidence if wants_scores else None
    marks = []
    if predicted and CLASS in predicted:
        key = (section, "columns", "predicted")
        marks, predicted = need_marks(side, predicted, table.header, classes, key), None
    for name, column in (("predicted", predicted), ("confidence", confidence)):
        if column:
            need(side, column, (section, "columns", name))
    abstain = frozenset(map(folded, source.abstain))
    answer = Answer(
        model.role, predicted, confidence, min_confidence=cut_off, abstain=abstain, unlisted=source.unlisted,
        extract=source.extract, retired=model.retired, separator=source.separator or SEPARATOR, marks=marks,
    )  # fmt: skip
    unknowable = named.scores == "{class}" and not (classes.labels.listed or "actual" in classes.truth.fields)
    is_idle = (unknowable and not classes.truth.marks) or not model.ranked
    if not named.scores or ((predicted or marks) and cut_off is None and is_idle):
        return answer
    scores, pattern = need_scores(side, named, table.header, classes, (section, "columns", "scores"))
    answer = replace(answer, scores=scores, pattern=pattern, in_lists=len(set(scores.values())) < len(scores))
    if side.multi_label:
        return answer if predicted or marks else _with_cut_offs(answer, model, classes)
    answer = replace(answer, threshold=_threshold(model, set(scores), classes))
    _require_enough_scores(answer, classes, section)
    return answer


def _with_cut_offs(answer: Answer, model: Model, classes: Classes) -> Answer:
    if (given := model.source.threshold) is None:
        message = (
            "with `multi_label`, the highest score is not the answer. Add `threshold: 0.5` beside `files`."
        )
        raise classes.origin.error((model.section, "columns", "scores"), message)
    return replace(
        answer, cut_offs=cut_offs(given, list(answer.scores), classes, (model.section, "threshold"))
    )


def _label_column(model: Model, table: Table) -> str | None:
    """The column of predicted labels, or None where scores decide."""
    named = model.source.columns
    if named.predicted or model.source.threshold is not None:
        return named.predicted
    by_scores = named.scores and (model.by_scores or table.find("predicted") is None)
    return None if by_scores else "predicted"


def _threshold(model: Model, scored: set[str], classes: Classes) -> tuple[float, str, str] | None:
    if not isinstance(at := model.source.threshold, float) or not classes.positive:
        return None
    positive = classes.key(classes.positive, ("positive",))
    if positive not in scored:
        message = f"there is no score for {quoted(positive)}, the `positive` class. Add it."
        raise classes.origin.error((model.section, "columns", "scores"), message)
    listed = {spec.label for spec in classes.labels.listed}
    keys = listed or (scored if len(scored) > 1 else classes.in_truth())
    others = sorted(keys - {positive})
    if len(others) == 2 and positive not in keys:
        hint = suggestion(positive, others, "classes")
        raise classes.origin.error(("positive",), f"{quoted(positive)} is not a class. {hint}")
    if len(others) != 1:
        message = f"this needs exactly two classes, and there are {len(others) + 1}. List them in `classes`."
        raise classes.origin.error((model.section, "threshold"), message)
    return at, positive, others[0]


def _require_enough_scores(answer: Answer, classes: Classes, section: str) -> None:
    if not (answer.predicted or answer.threshold) and len(answer.scores) < max(2, len(classes.labels.listed)):
        message = "each class needs a score column. Add them; with two classes, set `threshold`."
        message += f" {NEEDS_CLASSES}" * (len(answer.scores) == 1 and not classes.labels.listed)
        raise classes.origin.error((section, "columns", "scores"), message)
    is_partial = len(answer.scores) == 1 and not (answer.confidence or answer.complement)
    if is_partial and isinstance(answer.min_confidence, float):
        message = "one score column gives a confidence for that class only. Set `min_confidence` by class."
        raise classes.origin.error((section, "min_confidence"), message)
