"""The gate's failed checks, gathered by what caused them. One class that slips can fail many."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from reportgen.narrate import baseline, figures, gate
from reportgen.narrate.front.phrases import Shift, name, shift
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence, shortened
from reportgen.result.changes import CellChange, Check

MOST, NEARLY_ALL = 0.6, 0.9  # of a fall
MEASURED = ("accuracy", "coverage", "precision", "recall", "items", "support", "labelled_share")


@dataclass
class Cause:
    check: Check  # the one that tells it best
    fall: Shift | None  # if that is of a drop
    effects: list[Check] = field(default_factory=list)  # the others that it explains


def causes(story: Story) -> list[Cause]:
    """Too little data first, since it explains anything; then the class that matters most; then by size."""
    found: list[Cause] = []
    for check in sorted(story.failed, key=lambda check: (check.kind != "drop", check.metric != "recall")):
        if cause := next((cause for cause in found if _explains(story, cause, check)), None):
            cause.effects.append(check)
        else:
            found.append(Cause(check, _fall(story, check)))

    def gravity(cause: Cause) -> tuple[bool, bool, float]:
        check, size = cause.check, cause.fall.before - cause.fall.after if cause.fall else 0
        is_of_positive = check.label is not None and check.label == story.about.positive
        is_of_data = check.metric in ("items", "labelled_share")
        return not is_of_data, not is_of_positive, -1 if check.reason == "new_class" else -size

    return sorted(found, key=gravity)


def _fall(story: Story, check: Check) -> Shift | None:
    change = gate.change(story, check)
    if not change or change.before is None or change.after is None:
        return None
    return shift(story, check.metric, check.label, change.before, change.after)


def _explains(story: Story, cause: Cause, check: Check) -> bool:
    """Whether the check is of the same figure, or of one that the cause's missed items pulled down."""
    if check.kind == "gap" or cause.check.kind == "gap":
        return check.column == cause.check.column
    if (check.metric, check.label) == (cause.check.metric, cause.check.label):
        return True
    if check.kind == "floor":  # which the baseline met, and a drop that is already explained broke
        same = (drop for drop in cause.effects if (drop.metric, drop.label) == (check.metric, check.label))
        return any((check.value or 0) + (drop.value or 0) >= check.limit for drop in same)
    if not (fall := cause.fall) or fall.metric != "recall" or not check.value:
        return False
    share = sum(story.masses.get(label or "", 0) for label in story.members(fall.label)) / story.total
    if check.metric == "accuracy":
        return share * (fall.before - fall.after) >= MOST * check.value
    sent = sum(cell.change for cell in _leaks(story, fall) if cell.predicted == check.label)
    given = sum(story.given.get(label, 0) for label in story.members(check.label))
    return check.metric == "precision" and 0 < MOST * check.value * given <= share * sent


def _leaks(story: Story, fall: Shift) -> list[CellChange]:
    """Where more of the class's items go than did before."""
    comparison = story.result.comparison
    cells = comparison.cells if comparison and not story.result.multi_label else ()
    return [cell for cell in cells if cell.actual == fall.label != cell.predicted and cell.change > 0]


def main_leak(story: Story, fall: Shift) -> CellChange | None:
    """Where most of the newly missed items go, if they mostly go one way."""
    leaks = _leaks(story, fall) if fall.metric == "recall" else []
    largest = max(leaks, key=lambda cell: cell.change, default=None)
    return largest if largest and largest.change >= MOST * _leaked(story, fall) else None


def _leaked(story: Story, fall: Shift) -> float:
    return max(fall.before - fall.after, sum(cell.change for cell in _leaks(story, fall)))


def of_fall(story: Story, fall: Shift) -> Iterator[Sentence]:
    """A fall as a clause: with where the items now go, and then without."""
    key = fall.metric if fall.label else "accuracy"
    clause = story.words(f"front.fall.{key}", size=fall.size, name=name(story, fall.label))
    if leak := main_leak(story, fall):
        how_many = "all" if leak.change >= NEARLY_ALL * _leaked(story, fall) else "most"
        where = "unanswered" if leak.predicted is None else "taken"
        yield story.words(f"front.leak.{where}.{how_many}", clause=clause, name=name(story, leak.predicted))
    yield clause


def clauses(story: Story, cause: Cause) -> Iterator[Sentence]:
    """A cause as a clause, in ever fewer words."""
    words, check, comparison = story.words, cause.check, story.result.comparison
    named = name(story, check.label)
    if cause.fall:
        yield from of_fall(story, cause.fall)
    elif check.kind == "gap":
        yield words("front.cause.gap", column=shortened(check.column or "", 12))
    elif check.reason == "classes_changed" and comparison:
        yield words("front.cause.classes_changed", baseline=baseline.name(story, comparison))
    elif check.reason in ("new_class", "history"):
        yield words(f"front.cause.{check.reason}", name=named)
    elif check.value is None:
        yield words("front.cause.undefined", subject=story.subject(check.metric, check.label))
    else:
        value, floor = floor_figures(check)
        key = check.metric if check.metric in MEASURED else "any"
        subject = story.subject(check.metric, check.label)
        measure = words(f"front.measure.{key}", value=value, name=named, subject=subject)
        key = "unproven" if check.reason == "unproven" else "floor"
        yield words(f"front.cause.{key}", figure=measure, floor=floor)


def floor_figures(check: Check) -> tuple[str, str]:
    """What was measured, and what the gate requires."""
    if check.metric in gate.COUNTS:
        return figures.count(check.value), figures.count(check.limit)
    if check.metric.startswith("kappa"):
        return figures.decimal(check.value, check.limit), f"{check.limit:.10g}"
    return figures.percent(check.value, check.limit), figures.stated(check.limit)
