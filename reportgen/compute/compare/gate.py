"""Whether a result may ship. A drop or a gap blocks only when it is both large and real."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from reportgen.compute.gaps import gap_limits
from reportgen.compute.stats.intervals import SLACK
from reportgen.compute.stats.significance import suspect
from reportgen.config.gate import ORDINAL_FLOORS, Gate
from reportgen.result import Result
from reportgen.result.changes import Change, Check, Comparison, GateResult
from reportgen.result.gaps import Gap
from reportgen.result.periods import Timeline
from reportgen.result.values import Estimate, Status

ON_THE_DATA = ("items", "labelled_share")  # floors that are there to catch missing labels
UNSEEN_GAP = 2  # a limit is not checked unless the data rules out a gap so many times as large
FEW_GUARDED = 5  # of more classes than this, not every wobble is worth a look


def judge_gate(
    gate: Gate,
    result: Result,
    named: dict[str, int],
    against_usual: bool = False,
    has_standard: bool | None = None,
) -> GateResult:
    """`has_standard` says whether there is an earlier run to go by; it is None unless one is required."""
    checks = list(_floors(gate, result, named))
    if gate.max_drop is not None:
        checks += _drops(gate.max_drop, result)
    checks += _gaps(gate, result, named)
    if against_usual and result.timeline:
        checks = [_in_time(check, result.timeline) for check in checks]
    if has_standard is not None:
        status: Status = "pass" if has_standard else "fail"
        checks.insert(0, Check("history.required", status, "floor", "runs", None, 1, None, reason="history"))
    return GateResult(all(check.status != "fail" for check in checks), tuple(checks))


def _in_time(check: Check, timeline: Timeline) -> Check:
    """Against the usual range, a period raises no alarm about the model until its labels are in."""
    is_open = check.reason == "no_baseline" or (check.status == "fail" and check.metric not in ON_THE_DATA)
    if timeline.periods[-1].labels_pending and is_open:
        return replace(check, status="unsure", reason="labels_pending")
    return replace(check, reason="not_ready") if check.reason == "no_baseline" else check


def _floors(gate: Gate, result: Result, named: dict[str, int]) -> Iterator[Check]:
    exact = {"items": result.items, "labelled_share": result.rows.labelled_share}
    for metric, floor in gate.min.model_dump(exclude_none=True).items():
        if metric in exact:
            yield _floor(metric, None, floor, Estimate(exact[metric]), prove=False)
        else:
            figures = result.ordinal if metric in ORDINAL_FLOORS else result.overall
            yield _floor(metric, None, floor, getattr(figures, metric, None) or Estimate(), gate.prove_floors)
    for text, floors in gate.classes.items():
        row = result.classes[named[text]]
        for metric, floor in floors.model_dump(exclude_none=True).items():
            if metric == "support":
                prove = gate.prove_floors and row.support_range is not None
                yield _floor(metric, row.label, floor, row.support_range or Estimate(row.support), prove)
            elif row.support == 0 and (metric == "recall" or not row.predicted):
                name = f"{row.label}.{metric}"
                yield Check(name, "unsure", "floor", metric, row.label, floor, None, reason="no_items")
            else:
                yield _floor(metric, row.label, floor, getattr(row, metric), gate.prove_floors)


def _floor(metric: str, label: str | None, floor: float, estimate: Estimate, prove: bool) -> Check:
    name = metric if label is None else f"{label}.{metric}"
    check = Check(name, "fail", "floor", metric, label, floor, estimate.value, estimate.low)
    if estimate.value is None:
        return replace(check, reason="undefined")
    if estimate.value < floor - SLACK:
        return check
    if prove and (estimate.low is None or estimate.low < floor - SLACK):
        return replace(check, reason="unproven")
    return replace(check, status="pass")


def _gaps(gate: Gate, result: Result, named: dict[str, int]) -> Iterator[Check]:
    found = {(gap.column, gap.label, gap.metric): gap for gap in result.gaps}
    columns = list({row.column for row in result.slices})
    labels = {text: result.classes[c].label for text, c in named.items()}
    for subject, limit in gap_limits(gate, columns, labels, result.report.positive).items():
        column, label, metric = subject
        name = ".".join(filter(None, ["max_gap", *subject]))
        check = Check(name, "unsure", "gap", metric, label, limit, None, reason="too_few", column=column)
        yield _gap(check, found[subject]) if subject in found else check


def _gap(check: Check, gap: Gap) -> Check:
    limit, check = check.limit + SLACK, replace(check, value=gap.gap.value, low=gap.gap.low)
    if gap.significant and (gap.gap.value or 0) > limit:
        return replace(check, status="fail", reason="measured")
    if gap.widest > limit:
        return replace(check, reason="noise")
    if gap.at_most is None or gap.at_most > UNSEEN_GAP * limit:
        return check
    return replace(check, status="pass", reason="measured")


def _drops(limit: float, result: Result) -> Iterator[Check]:
    if (comparison := result.comparison) is None:
        yield Check("max_drop", "unsure", "drop", "accuracy", None, limit, None, reason="no_baseline")
        return
    if comparison.classes_changed:
        yield Check("max_drop", "fail", "drop", "accuracy", None, limit, None, reason="classes_changed")
        return
    yield _drop("accuracy", None, limit, comparison.accuracy, worth_a_look=True)
    checks = {(check.metric, check.label): check for check in _class_drops(limit, comparison)}

    def of_recall(label: str) -> Check:
        return Check(f"max_drop.{label}.recall", "unsure", "drop", "recall", label, limit, None)

    absent = {row.label for row in result.classes if row.support == 0} - comparison.merged.keys()
    absent |= {
        row.label for row in comparison.classes if row.label in comparison.merged and row.recall.after is None
    }
    gone = [row.label for row in comparison.classes if row.label in absent and row.recall.before is not None]
    for label in (*gone, *(comparison.classes_only_in_baseline if comparison.source != "files" else ())):
        checks["recall", label] = replace(of_recall(label), reason="no_items")
    for new in comparison.new_and_missed:
        checks["recall", new.label] = replace(
            of_recall(new.label), status="fail" if new.firm else "unsure", reason="new_class"
        )
    yield from checks.values()


def _class_drops(limit: float, comparison: Comparison) -> Iterator[Check]:
    """With no figure at all there are none: the check of accuracy says so once."""
    if not comparison.has_figures:
        return
    tests = [(metric, row) for row in comparison.classes for metric in ("precision", "recall")]
    p = np.array([getattr(row, metric).p_drop for metric, row in tests], float)
    guarded = np.array([row.label in comparison.guarded for _, row in tests], bool)
    worth_a_look = suspect(p)
    worth_a_look[guarded] |= len(comparison.guarded) <= FEW_GUARDED or suspect(p[guarded])
    for (metric, row), is_worth in zip(tests, worth_a_look, strict=True):
        yield _drop(metric, row.label, limit, getattr(row, metric), is_worth)


def _drop(metric: str, label: str | None, limit: float, change: Change, worth_a_look: bool) -> Check:
    name = f"max_drop.{metric}" if label is None else f"max_drop.{label}.{metric}"
    check = Check(name, "pass", "drop", metric, label, limit, None)
    if change.before is None and label is not None:  # there was nothing to drop from
        return replace(check, reason="undefined")
    if change.value is None:
        return replace(check, status="unsure", reason="undefined")
    check = replace(check, value=0.0 - change.value)
    if -change.value <= limit + SLACK:
        return check
    if change.direction == "worse":
        return replace(check, status="fail")
    return (
        replace(check, status="unsure", reason="noise") if worth_a_look else replace(check, reason="chance")
    )
