"""The model against a baseline: on the same items where rows pair up, and rate against rate otherwise."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from reportgen.compute.compare.changes import Shifts, cell_changes, guarded_tests, new_and_missed
from reportgen.compute.compare.paired import Pairs
from reportgen.compute.compare.unpaired import same_classes, unpaired_shifts
from reportgen.compute.estimates import Estimates
from reportgen.compute.estimators.stored import stored_estimates
from reportgen.compute.evaluation import Evaluation
from reportgen.compute.settings import Settings
from reportgen.compute.verdicts import Judgement
from reportgen.result import Result
from reportgen.result.changes import Comparison, MissedClass
from reportgen.result.values import Use
from reportgen.tally import Flags


def comparison(model: Evaluation, settings: Settings, stored: Result | None) -> Comparison | None:
    """None without a baseline, and on the first night of a history."""
    if not (source := settings.baseline) or (stored is None and source.stored):
        return None
    guarded = guarded_labels(model, settings)
    if stored:
        found = _against_stored(model, stored, "history" if source.history else "result", guarded)
    else:  # ids are a row's content, which stays out of reports unless `example` lets it in
        found = _against_rows(model, guarded, show_ids=bool(settings.columns.example))
    return replace(found, model=source.model or found.model)


def guarded_labels(model: Evaluation, settings: Settings) -> frozenset[str]:
    """`positive`, and the classes that the gate names."""
    named = [*filter(None, [settings.positive]), *(settings.gate.classes if settings.gate else ())]
    return frozenset(model.labels[model.counted.named[text]] for text in named)


def _against_rows(model: Evaluation, guarded: Collection[str], show_ids: bool) -> Comparison:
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
        assembled(
            shifts,
            labels,
            before if new.complete else ["unknown"] * len(labels),
            after,
            "files",
            new,
            old,
            guarded,
        ),
        fixed=round(float(pairs.gained.mass.items.sum())) if new.complete else None,
        broken=round(float(pairs.lost.mass.items.sum())) if new.complete else None,
        cells=cell_changes(new.matrix, old.matrix, labels) if new.complete else (),
        new_and_missed=missed_classes(model, old.matrix.quadrants.actual.w > 0),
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


def _against_stored(
    model: Evaluation, stored: Result, source: Literal["result", "history"], guarded: Collection[str]
) -> Comparison:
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
    had_items = np.isin(np.arange(k), in_new[old.matrix.quadrants.actual.w[in_old] > 0])
    return replace(
        assembled(
            shifts, list(shared), before, model.judgement.use[in_new].tolist(), source, new, old, guarded
        ),
        new_and_missed=missed_classes(model, had_items),
        model=stored.report.model,
        date=stored.report.date,
        cells=cell_changes(new.matrix, as_ours, model.labels) if new.complete and old.complete else (),
        classes_only_here=tuple(label for label in model.labels if label not in shared),
        classes_only_in_baseline=tuple(label for label, c in theirs.items() if places[c] > k),
    )


def missed_classes(model: Evaluation, in_baseline: Flags) -> tuple[MissedClass, ...]:
    """The sizeable classes that have no rate to drop from, and of which nothing is found."""
    rates, items = model.rates, model.matrix.quadrants.actual
    is_new, n = (items.w > 0) & ~in_baseline, np.fmin(items.seen, rates.recall.n)
    missed, firm = new_and_missed(is_new, items.items, rates.predicted, rates.recall.value, n)
    return tuple(MissedClass(model.labels[c], bool(firm[c])) for c in np.flatnonzero(missed))


def assembled(
    shifts: Shifts, labels: Sequence[str], before: Sequence[Use], after: Sequence[Use],
    source: Literal["files", "result", "history"], new: Estimates, old: Estimates, guarded: Collection[str],
) -> Comparison:  # fmt: skip
    """What every kind of comparison has: the changes, tested."""
    tests = guarded_tests(labels, guarded)
    accuracy, classes = shifts.tested(labels, before, after, tests)
    return Comparison(
        source, None, None, int(new.classes.total), int(old.classes.total), None, None,
        accuracy, shifts.tested_coverage(tests), shifts.macro_f1.changes()[0], classes, (),
        *shifts.detectable(tests), guarded=tuple(label for label in labels if label in guarded),
    )  # fmt: skip
