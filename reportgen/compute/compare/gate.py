"""Whether a result may ship. A drop blocks only when it is both large and real."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.compute.stats.intervals import SLACK
from reportgen.config.gate import Gate
from reportgen.result import Result
from reportgen.result.changes import Change, Check, Comparison, GateResult
from reportgen.result.values import Estimate


def judge_gate(gate: Gate, result: Result, named: dict[str, int]) -> GateResult:
    checks = list(_floors(gate, result, named))
    if gate.max_drop is not None:
        checks += _drops(gate.max_drop, result.comparison)
    return GateResult(all(check.status != "fail" for check in checks), tuple(checks))


def _floors(gate: Gate, result: Result, named: dict[str, int]) -> Iterator[Check]:
    exact = {"items": result.items, "labelled_share": result.rows.labelled_share}
    for metric, floor in gate.min.model_dump(exclude_none=True).items():
        if metric in exact:
            yield _floor(metric, None, floor, Estimate(exact[metric]), prove=False)
        else:
            yield _floor(metric, None, floor, getattr(result.overall, metric), gate.prove_floors)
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


def _drops(limit: float, comparison: Comparison | None) -> Iterator[Check]:
    if comparison is None:
        yield Check("max_drop", "unsure", "drop", "accuracy", None, limit, None, reason="no_baseline")
        return
    yield _drop("accuracy", None, limit, comparison.accuracy)
    for row in comparison.classes:
        yield _drop("precision", row.label, limit, row.precision)
        yield _drop("recall", row.label, limit, row.recall)
    if comparison.source != "files":
        for label in comparison.classes_only_in_baseline:
            name = f"max_drop.{label}.recall"
            yield Check(name, "unsure", "drop", "recall", label, limit, None, reason="no_items")


def _drop(metric: str, label: str | None, limit: float, change: Change) -> Check:
    name = f"max_drop.{metric}" if label is None else f"max_drop.{label}.{metric}"
    check = Check(name, "pass", "drop", metric, label, limit, None)
    if change.before is None and label is not None:  # there was nothing to drop from
        return replace(check, reason="undefined")
    if change.value is None:
        return replace(check, status="unsure", reason="no_items" if metric == "recall" else "undefined")
    check = replace(check, value=0.0 - change.value)
    if -change.value <= limit + SLACK:
        return check
    if change.direction == "worse":
        return replace(check, status="fail")
    return replace(check, status="unsure", reason="noise")
