"""The model against a baseline: on the same items where rows pair up, and rate against rate otherwise."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from reportgen.compute.compare.changes import Shifts, cell_changes
from reportgen.compute.compare.paired import Pairs
from reportgen.compute.compare.unpaired import same_classes, unpaired_shifts
from reportgen.compute.estimates import Estimates
from reportgen.compute.estimators.stored import stored_estimates
from reportgen.compute.evaluation import Evaluation
from reportgen.compute.settings import Settings
from reportgen.compute.verdicts import Judgement
from reportgen.result import Result
from reportgen.result.changes import Comparison
from reportgen.result.values import Use


def comparison(model: Evaluation, settings: Settings, stored: Result | None) -> Comparison | None:
    """None without a baseline, and on the first night of a history."""
    if not (source := settings.baseline) or (stored is None and source.stored):
        return None
    if stored:
        found = _against_stored(model, stored, "history" if source.history else "result")
    else:  # ids are a row's content, which stays out of reports unless `example` lets it in
        found = _against_rows(model, show_ids=bool(settings.columns.example))
    return replace(found, model=source.model or found.model)


def _against_rows(model: Evaluation, show_ids: bool) -> Comparison:
    counted, labels = model.counted, model.labels
    new, old = model.estimator.estimate_pair(model.cells.take(model.cells.baseline >= 0))
    pairs = Pairs(new.matrix, old.matrix, model.level)
    before, after = (Judgement(side.classes, model.judgement.targets).use.tolist() for side in (old, new))
    says, said = model.rates.predicted > 0, np.isin(np.arange(len(labels)), model.cells.baseline)
    answers = counted.cells["baseline"].unique()
    strangers = answers.filter(counted.places(answers) > len(labels)).to_pylist()

    def ids(kind: str) -> tuple[str, ...]:
        return tuple(row["id"] for row in counted.tally.unpaired.rows(kind=kind)) if show_ids else ()

    shifts = pairs.shifts() if new.complete else pairs.shifts().unknown()
    return replace(
        _assembled(
            shifts, labels, before if new.complete else ["unknown"] * len(labels), after, "files", new, old
        ),
        fixed=round(float(pairs.gained.mass.items.sum())) if new.complete else None,
        broken=round(float(pairs.lost.mass.items.sum())) if new.complete else None,
        cells=cell_changes(new.matrix, old.matrix, labels) if new.complete else (),
        baseline_items=int(new.classes.total),
        items_only_here=int(model.rates.total - new.classes.total),
        items_only_in_baseline=counted.tally.pairings["only_baseline"],
        ids_only_here=ids("only_model"),
        ids_only_in_baseline=ids("only_baseline"),
        classes_only_here=tuple(labels[c] for c in np.flatnonzero(says & ~said)),
        classes_only_in_baseline=(
            *(labels[c] for c in np.flatnonzero(said & ~says)),
            *sorted(counted.spelling.get(key, key) for key in strangers),
        ),
    )


def _against_stored(model: Evaluation, stored: Result, source: Literal["result", "history"]) -> Comparison:
    new, k, theirs = (
        model.estimates,
        len(model.labels),
        {row.label: c for c, row in enumerate(stored.classes)},
    )
    old, old_f1 = stored_estimates(stored, model.level)
    shared = same_classes(model.labels, theirs)
    in_new = np.flatnonzero([label in shared for label in model.labels])
    in_old = np.array([theirs[label] for label in shared.values()], np.int64)
    places = np.append(np.full(len(theirs), k + 1), k)  # of their classes, and no answer, among ours
    places[in_old] = in_new
    # Both sides are judged by tonight's targets, so that a verdict changes only if the model did.
    before = Judgement(old.classes, model.judgement.targets[places[:-1].clip(max=k - 1)]).use[in_old].tolist()
    shifts = unpaired_shifts(new, old, (old_f1, model.averages["macro_f1"]), in_new, in_old)
    as_ours = replace(
        old.matrix, k=k, actual=places[old.matrix.actual], predicted=places[old.matrix.predicted]
    )
    return replace(
        _assembled(shifts, list(shared), before, model.judgement.use[in_new].tolist(), source, new, old),
        model=stored.report.model,
        date=stored.report.date,
        cells=cell_changes(new.matrix, as_ours, model.labels) if new.complete and old.complete else (),
        classes_only_here=tuple(label for label in model.labels if label not in shared),
        classes_only_in_baseline=tuple(label for label, c in theirs.items() if places[c] > k),
    )


def _assembled(
    shifts: Shifts, labels: Sequence[str], before: Sequence[Use], after: Sequence[Use],
    source: Literal["files", "result", "history"], new: Estimates, old: Estimates,
) -> Comparison:  # fmt: skip
    accuracy, classes = shifts.tested(labels, before, after)
    return Comparison(
        source, None, None, int(new.classes.total), int(old.classes.total), None, None,
        accuracy, shifts.tested_coverage(), shifts.macro_f1.changes()[0], classes, (), *shifts.detectable(),
    )  # fmt: skip
