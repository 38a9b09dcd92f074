"""A run with no labels: its traffic is held to the usual range, and the model is not judged."""

import copy
from collections.abc import Sequence
from dataclasses import replace

import pyarrow.compute as pc

from reportgen.compute.settings import Settings
from reportgen.compute.timeline import traffic
from reportgen.compute.timeline.column import answer_counts, column_answers, confidences
from reportgen.compute.timeline.watch import Watch
from reportgen.result import Past, Result
from reportgen.result.changes import Check, GateResult
from reportgen.result.past import Answers
from reportgen.result.periods import Run
from reportgen.result.record import Notice
from reportgen.result.traffic import Traffic
from reportgen.result.values import HISTORY_SHOWN
from reportgen.tally import NO_ANSWER, WHOLE, Counted, Counts, Floats


def without_judging(settings: Settings, past: Past) -> tuple[Settings, Past]:
    """Less what needs a truth. A lost history is still noticed, and here any run that passed will do."""
    has_standard = any(
        run.passed is not False or (run.answers and run.answers.accepted) for run in past.periods or ()
    )
    baseline = settings.baseline if settings.against_usual else None
    return (
        replace(settings, baseline=baseline, slices=(), class_mix=None, costs=None, review=None),
        replace(past, baseline=None, has_standard=past.has_standard or has_standard),
    )


def without_sets(counted: Counted) -> Counted:
    """With every set of labels as the first class, which keeps right how many items are answered.

    `with_traffic` puts in how often each label was given.
    """
    if not counted.multi_label:
        return counted
    tally, cells = copy.copy(counted.tally), counted.cells
    tally.set_items = Counts()
    answers = pc.if_else(pc.equal(cells["predicted"], NO_ANSWER), NO_ANSWER, counted.classes[0].key)
    return replace(
        counted, tally=tally, cells=cells.drop_columns("predicted").append_column("predicted", answers)
    )


def with_traffic(result: Result, counted: Counted, settings: Settings, past: Past) -> Result:
    """The result with its `traffic`, and with no advice on how many more labels would settle a verdict."""
    (given,), _ = answer_counts(counted, WHOLE, [""])
    periods, every = _answers(result, given, counted, settings, past), settings.time.every
    watch = Watch(periods, every, settings.time.since)
    first = 0 if settings.columns.time else max(0, len(periods) - HISTORY_SHOWN)
    found = Traffic(
        every,
        traffic.periods(watch, first),
        traffic.figures(watch, first, result.report.positive),
        traffic.reference(watch, every) if settings.columns.time or past.periods is not None else None,
        confidences(counted).get(""),
        awaited=not settings.unlabelled,
        last_labelled=_last_labelled(result, past),
        multi_label=counted.multi_label is not None,
    )
    classes = tuple(
        replace(row, predicted=int(n), verdict=replace(row.verdict, more_items=None))
        for row, n in zip(result.classes, given[:-1], strict=True)
    )
    warnings = result.warnings + (Notice("labelled_run_kept", {}),) * past.was_labelled
    gate = result.gate and _unjudged(result.gate, found.awaited)
    return replace(result, traffic=found, classes=classes, warnings=warnings, gate=gate)


def _answers(
    result: Result, given: Floats, counted: Counted, settings: Settings, past: Past
) -> Sequence[Answers]:
    earlier, date = [run.answers for run in past.periods or () if run.answers], result.report.date
    if settings.columns.time:
        accepted = [run.start for run in earlier if run.accepted]
        return column_answers(counted, settings.time.every, date, accepted)
    labels, sure = tuple(row.label for row in result.classes), confidences(counted).get("")
    return [*earlier, Answers(date, result.items, labels, given, sure, among=result.items)]


def _last_labelled(result: Result, past: Past) -> Run | None:
    """The latest period that has labels. Once accepted, a failed one counts as neither passed nor failed."""
    if result.timeline:
        gates = {"pass": True, "fail": False}
        runs = [
            Run(row.start, None, row.items, None if row.accepted else gates.get(row.gate or ""))
            for row in result.timeline.periods
            if not row.labels_pending
        ]
    else:
        runs = [
            Run(run.start, run.model, run.items, None if run.accepted else run.passed)
            for run in past.periods or ()
            if run.labelled_share
        ]
    return runs[-1] if runs else None


def _unjudged(gate: GateResult, awaited: bool) -> GateResult:
    """Whatever else holds, a check that is never passed says that the model was not judged."""
    unjudged = Check("model_judged", "unsure", "floor", "labelled_share", None, 0, 0, reason="no_truth")
    if not awaited:
        return replace(gate, checks=(unjudged, *gate.checks))
    checks = tuple(map(_awaiting, (unjudged, *gate.checks)))
    return GateResult(all(check.status != "fail" for check in checks), checks)


def _awaiting(check: Check) -> Check:
    """Where labels are expected, the floor on `items` is on those judged, so it tells when labels stop."""
    if check.metric == "items":
        return replace(check, value=0, status="fail" if check.limit else "pass")
    return replace(check, reason="labels_pending") if check.status == "unsure" else check
