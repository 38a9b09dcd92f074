"""What holds in every result that we write, and so shows that a stored one was damaged.

Only certainties belong here: a rule that one honest result breaks makes that result unreadable.
"""

import datetime as dt
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import Any

from reportgen.errors import quoted
from reportgen.result import Check, Estimate, Result, Series, Signal

Fault = tuple[str, str]  # where, and what is wrong

LABELS = {"label", "actual", "predicted", "positive", "best", "weakest", "calibrated_label"}
DATES = {"date", "period_start", "since"}
COUNTS = {"items", "count", "support", "predicted", "correct", "checked", "size", "fixed", "broken"}
NOT_RATES = {"kappa", "mcc", "support_range"}
ROUNDING = 1e-9


def faults(result: Result) -> Iterator[Fault]:
    labels = Counter(own.label for own in result.classes)
    yield from (("classes", f"{quoted(label)} is listed twice") for label in labels if labels[label] > 1)
    yield from _field_faults(result, "", labels)
    if not 0 < result.report.interval_level < 1:
        yield "report.interval_level", "this is not between 0 and 1"
    if not result.items:
        yield "items", "there are none"
    if not result.spot_check:
        yield from _count_faults(result)
    if (gate := result.gate) and gate.passed == any(check.status == "fail" for check in gate.checks):
        yield "gate.passed", "the checks say otherwise"
    if (trend := result.history) and any(len(each.points) != len(trend.runs) for each in trend.series):
        yield "history.series", "there is not one point for each run"


def _field_faults(node: Any, prefix: str, labels: Counter[str]) -> Iterator[Fault]:
    for field in fields(node):
        name, value = field.name, getattr(node, field.name)
        where = prefix + name
        if isinstance(value, Estimate):
            if name not in NOT_RATES and not _is_rate(value):
                yield where, "this is not a rate between 0 and 1"
        elif is_dataclass(value):
            yield from _field_faults(value, f"{where}.", labels)
        elif isinstance(value, tuple) and value and is_dataclass(value[0]):
            for n, each in enumerate(value):
                yield from _field_faults(each, f"{where}.{n}.", labels)
        elif isinstance(value, str):
            # The gate and the trend may speak of a class that only an earlier run has.
            if name in LABELS and value not in labels and not isinstance(node, Check | Series | Signal):
                yield where, f"{quoted(value)} is missing from `classes`"
            if name in DATES and not is_date(value):
                yield where, f"{quoted(value)} is not a date"
        elif name in COUNTS and isinstance(value, int | float) and not -ROUNDING <= value < 2**63:
            yield where, "this is not a count"


def _is_rate(estimate: Estimate) -> bool:
    numbers = (estimate.value, estimate.low, estimate.high)
    return all(each is None or -ROUNDING <= each <= 1 + ROUNDING for each in numbers)


def is_date(text: str) -> bool:
    try:
        return dt.date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


def _count_faults(result: Result) -> Iterator[Fault]:
    """With full labels, the totals and rates that a later comparison rests on follow from the cells."""
    real, called, right = Counter[str](), Counter[str | None](), Counter[str]()
    for cell in result.confusion:
        real[cell.actual] += int(cell.count)
        called[cell.predicted] += int(cell.count)
        right[cell.actual] += int(cell.count) * (cell.actual == cell.predicted)
    if real.total() != result.items:
        yield "items", f"`confusion` holds {real.total():,}"
    rates = [("overall.accuracy", result.overall.accuracy, right.total(), result.items)]
    for n, own in enumerate(result.classes):
        if (own.support, own.predicted) != (real[own.label], called[own.label]):
            yield f"classes.{n}", f"the counts of {quoted(own.label)} are not those in `confusion`"
        rates.append((f"classes.{n}.precision", own.precision, right[own.label], called[own.label]))
        rates.append((f"classes.{n}.recall", own.recall, right[own.label], real[own.label]))
    for where, rate, hits, size in () if result.report.weighted else rates:
        if size and (rate.value is None or not math.isclose(rate.value, hits / size, abs_tol=1e-6)):
            yield where, f"`confusion` gives {hits:,} of {size:,}"
