"""The model against a baseline: on the same items where rows pair up, and rate against rate otherwise."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from reportgen.compute.compare.changes import Shifts, cell_changes, guarded_tests, new_and_missed
from reportgen.compute.compare.class_lists import in_answers, in_sizes
from reportgen.compute.compare.merge import (
    Merged,
    Merging,
    baseline_answers,
    names_of,
    never_given,
    resolved,
    with_answers_placed,
)
from reportgen.compute.compare.paired import Pairs
from reportgen.compute.compare.unpaired import same_classes, unpaired_shifts
from reportgen.compute.estimates import Estimates
from reportgen.compute.estimators.averages import average
from reportgen.compute.estimators.stored import stored_estimates
from reportgen.compute.evaluation import Evaluation
from reportgen.compute.settings import Settings
from reportgen.compute.verdicts import Judgement
from reportgen.result import Result
from reportgen.result.changes import Change, Comparison, MissedClass
from reportgen.result.merge import ClassesChanged
from reportgen.result.values import Estimate, Use
from reportgen.tally import Flags

Source = Literal["files", "result", "history"]


def comparison(model: Evaluation, settings: Settings, stored: Result | None) -> Comparison | None:
    """None without a baseline, and on the first night of a history."""
    if not (source := settings.baseline) or (stored is None and source.stored):
        return None
    theirs = [row.label for row in stored.classes] if stored else [*baseline_answers(model.counted).values()]
    merged = resolved(source.merge or {}, model.labels, theirs, settings.origin, bool(source.history))
    if stored:
        found = _against_stored(model, stored, settings, merged)
    else:
        found = _against_rows(model, settings, merged)
    return replace(found, model=source.model or found.model)


def guarded_labels(model: Evaluation, settings: Settings) -> frozenset[str]:
    """`positive`, and the classes that the gate names."""
    named = [*filter(None, [settings.positive]), *(settings.gate.classes if settings.gate else ())]
    return frozenset(model.labels[model.counted.named[text]] for text in named)


def _against_rows(model: Evaluation, settings: Settings, merged: Merged) -> Comparison:
    counted, answers = model.counted, baseline_answers(model.counted)
    guarded = names_of([*guarded_labels(model, settings)], merged)
    if changed := in_answers(counted, merged, guarded):
        items = int(model.cells.weigh(model.cells.baseline >= 0).items)
        return not_compared(changed, "files", items, items)
    if (placed := with_answers_placed(counted, merged)) is not counted:
        model = Evaluation(placed, settings)
    sides = model.estimator.estimate_pair(model.cells.paired())
    merging = _merging(model, [*answers.values()], merged)
    labels, targets = merging.labels, model.judgement.targets[merging.firsts]
    new, old = (merging.estimates(side, model.level) for side in sides)
    pairs = Pairs(new.matrix, old.matrix, model.level)
    before, after = (Judgement(side.classes, targets).use.tolist() for side in (old, new))
    says = dict.fromkeys(merging.names[c] for c in np.flatnonzero(model.rates.predicted > 0))
    said = set(names_of([*answers.values()], merged))

    def ids(kind: str) -> tuple[str, ...]:
        """They are a row's content, which stays out of reports unless `example` lets it in."""
        rows = counted.tally.unpaired.rows(kind=kind) if settings.columns.example else ()
        return tuple(row["id"] for row in rows)

    fixed, broken = (round(float(items.items)) for items in pairs.traded())
    shifts = pairs.shifts() if new.complete else pairs.shifts().unknown()
    before = before if new.complete else ["unknown"] * len(labels)
    return replace(
        assembled(shifts, labels, before, after, "files", new, old, guarded),
        fixed=fixed if new.complete else None,
        broken=broken if new.complete else None,
        cells=cell_changes(new.matrix, old.matrix, labels)
        if new.complete and not counted.multi_label
        else (),
        new_and_missed=missed_classes(model, sides[1].matrix.quadrants.actual.w > 0),
        baseline_items=int(new.classes.total),
        items_only_here=int(model.rates.total - sides[0].classes.total),
        items_only_in_baseline=counted.tally.pairings["only_baseline"],
        ids_only_here=ids("only_model"),
        ids_only_in_baseline=ids("only_baseline"),
        classes_only_here=tuple(label for label in labels if label in says and label not in said),
        classes_only_in_baseline=(
            *(label for label in labels if label in said and label not in says),
            *sorted(said.difference(labels)),
        ),
        merged=merged,
        apart=merging.left_out(sides[0].matrix),
    )


def _against_stored(model: Evaluation, stored: Result, settings: Settings, merged: Merged) -> Comparison:
    source: Source = "history" if settings.baseline and settings.baseline.history else "result"
    (old, old_f1), new_f1 = stored_estimates(stored, model.level), model.averages["macro_f1"]
    stored_labels = [row.label for row in stored.classes]
    if changed := in_sizes(model.labels, model.estimates, stored_labels, old, merged):
        found = not_compared(changed, source, int(model.rates.total), int(old.classes.total))
        return replace(found, model=stored.report.model, date=stored.report.date)
    had_items = {row.label for row, w in zip(stored.classes, old.matrix.quadrants.actual.w, strict=True) if w}
    had_items = {*same_classes(names_of(model.labels, merged), names_of([*had_items], merged))}
    merging = _merging(model, [row.label for row in stored.classes if row.predicted], merged)
    theirs = Merging(stored_labels, merged, same_classes(merging.apart, stored_labels).values())
    new, old = merging.estimates(model.estimates, model.level), theirs.estimates(old, model.level)
    if merged:
        old_f1, new_f1 = (
            average(side, "f1", False, model.level) if side.complete else Estimate() for side in (old, new)
        )
    labels, k, numbers = (
        merging.labels,
        len(merging.labels),
        {label: c for c, label in enumerate(theirs.labels)},
    )
    shared = same_classes(labels, numbers)
    in_new = np.flatnonzero([label in shared for label in labels])
    in_old = np.array([numbers[label] for label in shared.values()], np.int64)
    places = np.append(
        np.full(len(numbers), k + 1), [k, k + 1]
    )  # of their classes, and no answer, among ours
    places[in_old] = in_new
    # Both sides are judged by tonight's targets, so that a verdict changes only if the model did.
    targets = model.judgement.targets[merging.firsts]
    before = Judgement(old.classes, targets[places[:-2].clip(max=k - 1)]).use[in_old].tolist()
    after = Judgement(new.classes, targets).use[in_new].tolist()
    shifts = unpaired_shifts(new, old, (old_f1, new_f1), in_new, in_old)
    guarded = names_of([*guarded_labels(model, settings)], merged)
    has_cells = new.complete and old.complete and not (model.counted.multi_label or stored.multi_label)
    return replace(
        assembled(shifts, list(shared), before, after, source, new, old, guarded),
        new_and_missed=missed_classes(model, np.array([name in had_items for name in merging.names])),
        model=stored.report.model,
        date=stored.report.date,
        cells=cell_changes(new.matrix, old.matrix.renumbered(places, k), labels) if has_cells else (),
        classes_only_here=tuple(label for label in labels if label not in shared),
        classes_only_in_baseline=tuple(label for label, c in numbers.items() if places[c] > k),
        merged=merged,
        apart=merging.left_out(model.matrix),
    )


def _merging(model: Evaluation, given: Sequence[str], merged: Merged) -> Merging:
    """The model's classes, against a baseline that has `given` these answers."""
    items = model.matrix.quadrants.actual.w
    return Merging(model.labels, merged, never_given(model.labels, items, given, merged) if merged else ())


def not_compared(changed: ClassesChanged, source: Source, items: int, baseline_items: int) -> Comparison:
    """A comparison with no figure, because the classes have changed."""
    unknown = Change(None, None, None, None, None)
    return Comparison(
        source, None, None, items, baseline_items, None, None, unknown, unknown, unknown, (), (), None, None,
        classes_changed=changed,
    )  # fmt: skip


def missed_classes(model: Evaluation, in_baseline: Flags) -> tuple[MissedClass, ...]:
    """The sizeable classes that have no rate to drop from, and of which nothing is found."""
    rates, items = model.rates, model.matrix.quadrants.actual
    is_new, n = (items.w > 0) & ~in_baseline, np.fmin(items.seen, rates.recall.n)
    missed, firm = new_and_missed(is_new, items.items, rates.predicted, rates.recall.value, n)
    return tuple(MissedClass(model.labels[c], bool(firm[c])) for c in np.flatnonzero(missed))


def assembled(
    shifts: Shifts, labels: Sequence[str], before: Sequence[Use], after: Sequence[Use],
    source: Source, new: Estimates, old: Estimates, guarded: Collection[str],
) -> Comparison:  # fmt: skip
    """What every kind of comparison has: the changes, tested."""
    tests = guarded_tests(labels, guarded)
    accuracy, classes = shifts.tested(labels, before, after, tests)
    return Comparison(
        source, None, None, int(new.classes.total), int(old.classes.total), None, None,
        accuracy, shifts.tested_coverage(tests), shifts.macro_f1.changes()[0], classes, (),
        *shifts.detectable(tests), guarded=tuple(label for label in labels if label in guarded),
    )  # fmt: skip
