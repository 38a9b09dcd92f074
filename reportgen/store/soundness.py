"""How the parts of every result that we write agree, and so what shows that a stored one was damaged.

Only certainties belong here: a rule that one honest result breaks makes that result unreadable.
"""

import math
from collections import Counter
from collections.abc import Iterator

from reportgen.errors import quoted
from reportgen.result import Result

Fault = tuple[str, str]  # where, and what is wrong


def faults(result: Result) -> Iterator[Fault]:
    """Where one field is at odds with another. The types in result.py check single fields."""
    label, times = Counter(cls.label for cls in result.classes).most_common(1)[0]
    if times > 1:
        yield "classes", f"{quoted(label)} is listed twice"
    if not result.basis.scaled:
        yield from _count_faults(result)
    if (gate := result.gate) and gate.passed == any(check.status == "fail" for check in gate.checks):
        yield "gate.passed", "the checks say otherwise"
    if (trend := result.history) and any(len(series.points) != len(trend.runs) for series in trend.series):
        yield "history.series", "there is not one point for each run"
    if (timeline := result.timeline) and any(
        not 0 < len(series.points) <= len(timeline.periods) for series in timeline.series
    ):
        yield "timeline.series", "the points do not fit the periods"
    if (result.basis.reason == "no_truth") != (result.traffic is not None):
        yield "traffic", "a result has this if it has no labels, and only then"
    if (traffic := result.traffic) and any(
        len(figure.earlier) not in (0, len(traffic.periods) - 1) for figure in traffic.figures
    ):
        yield "traffic.figures", "the readings do not fit the periods"


def _count_faults(result: Result) -> Iterator[Fault]:
    """The totals and rates that a later comparison rests on follow from the cells."""
    actual, predicted, right = Counter[str](), Counter[str | None](), Counter[str]()
    for cell in result.confusion:
        actual[cell.actual] += int(cell.count)
        predicted[cell.predicted] += int(cell.count)
        right[cell.actual] += int(cell.count) * (cell.actual == cell.predicted)
    exact = right.total()
    if sets := result.multi_label:  # the cells then add up only to each class's hits
        actual = Counter({cls.label: int(cls.support or 0) for cls in result.classes})
        predicted, exact = Counter({cls.label: cls.predicted for cls in result.classes}), sets.exact_matches
        if [row.label for row in sets.classes] != [cls.label for cls in result.classes]:
            yield "multi_label.classes", "they are not those of `classes`"
    elif actual.total() != result.items:
        yield "items", f"`confusion` holds {actual.total():,}"
    rates = [("overall.accuracy", result.overall.accuracy, exact, result.items)]
    for n, cls in enumerate(result.classes):
        if (cls.support, cls.predicted) != (actual[cls.label], predicted[cls.label]):
            yield f"classes.{n}", f"the counts of {quoted(cls.label)} are not those in `confusion`"
        rates.append((f"classes.{n}.precision", cls.precision, right[cls.label], cls.predicted))
        rates.append((f"classes.{n}.recall", cls.recall, right[cls.label], actual[cls.label]))
    for where, rate, hits, size in rates if result.basis.plain else ():
        if size and (rate.value is None or not math.isclose(rate.value, hits / size, abs_tol=1e-6)):
            yield where, f"`confusion` gives {hits:,} of {size:,}"
