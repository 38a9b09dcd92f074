"""Each of the gate's checks in plain words."""

from reportgen.compute.stats.intervals import SLACK
from reportgen.narrate import figures, gaps
from reportgen.narrate.differences import as_printed, in_points
from reportgen.narrate.sections import trends
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.result.changes import Change, Check
from reportgen.result.values import Status

COUNTS = ("items", "support")
ORDER: dict[Status, int] = {"fail": 0, "unsure": 1, "pass": 2}


def ranked(story: Story) -> list[Check]:
    """The checks: failed, unsure, then passed, and the largest drops first. Chance drops come last."""
    checks = story.result.gate.checks if story.result.gate else ()

    def rank(check: Check) -> tuple[int, bool, float]:
        drop = 1 if check.reason == "new_class" else check.value or 0
        return ORDER[check.status], check.reason == "chance", -drop if check.kind == "drop" else -2

    return sorted(checks, key=rank)


def change(story: Story, check: Check) -> Change | None:
    """What a check of a drop measured."""
    comparison = story.result.comparison
    if not comparison or check.kind != "drop" or check.value is None:
        return None
    holders = (row for row in comparison.classes if row.label == check.label)
    return getattr(comparison if check.label is None else next(holders, None), check.metric, None)


def chance(story: Story) -> Sentence:
    """All the drops that are over the limit and yet ordinary among so many checks, in one sentence."""
    checks = story.result.gate.checks if story.result.gate else ()
    if not (drops := [check for check in checks if check.reason == "chance"]):
        return Sentence()
    return story.words("gate.chance", n=len(drops), limit=story.points(drops[0].limit, drops[0].limit))


def reach(story: Story) -> Sentence:
    """How small a drop this much data could have shown."""
    comparison = story.result.comparison
    if not comparison or comparison.detectable_accuracy is None:
        return Sentence()
    overall, recall = comparison.detectable_accuracy, comparison.detectable_recall
    if overall >= 1:
        return story.words("gate.reach_none")
    if recall is None or recall >= 1:
        return story.words("gate.reach_overall", overall=story.points(overall))
    return story.words("gate.reach", overall=story.points(overall), recall=story.points(recall))


def worded(story: Story, check: Check) -> Sentence:
    """One check as a sentence."""
    words, timeline = story.words, story.result.timeline
    if check.reason == "history":
        return words(f"check.history_{check.status}")
    if check.name == "model_judged":
        return words("traffic.not_judged")
    subject = story.subject(check.metric, check.label)
    if (traffic := story.result.traffic) and check.status == "unsure":
        return words("traffic.not_checked", subject=subject)
    if traffic and check.metric == "items" and not traffic.awaited:
        subject = words("traffic.subject.items")
    comparison = story.result.comparison
    if comparison and comparison.periods and check.kind == "drop" and check.metric != "recall":
        subject = words("trends.restated", subject=subject)
    if check.reason == "labels_pending" and check.kind != "drop":
        return words("check.floor_pending", subject=subject)
    if timeline and check.reason in ("not_ready", "labels_pending"):
        why = trends.not_ready if check.reason == "not_ready" else trends.labels_pending
        return words.joined([words("check.drops_unchecked"), why(story, timeline)])
    if check.kind == "gap":
        return gaps.check(story, check)
    if check.reason == "classes_changed":
        return words("check.classes_changed")
    if check.reason == "no_baseline":
        return words("check.no_baseline")
    if check.reason == "new_class":
        support = story.classes[check.label or ""].support
        if check.status == "fail" and support is not None:
            return words("check.new_class_counted", name=story.name(check.label), count=story.amount(support))
        return words(f"check.new_class_{check.status}", name=story.name(check.label))
    if check.value is None and check.kind == "drop" and check.label is None:
        return words("check.not_compared", subject=subject)
    if check.value is None:
        key = "no_items" if check.reason == "no_items" else f"undefined_{check.status}"
        return words(f"check.{key}", subject=subject)
    if check.kind == "drop":
        key = "no_drop" if check.value <= figures.EXACT else f"drop_{check.status}"
        key = "drop_chance" if check.reason == "chance" else key
        drop, limit = story.points(check.value, check.limit), story.points(check.limit, check.limit)
        if (moved := change(story, check)) and moved.before is not None and moved.after is not None:
            size = as_printed(moved.before, moved.after)[2]  # as the table of changes has it
            if (float(size.lstrip("<>")) > 100 * check.limit + SLACK) == (check.value > check.limit + SLACK):
                drop = in_points(story, size)
        return words(f"check.{key}", subject=subject, drop=drop, limit=limit)
    if check.metric in COUNTS:
        value, low, floor = (figures.count(figure) for figure in (check.value, check.low, check.limit))
    elif check.metric.startswith("kappa"):
        value, low, floor = figures.decimal(check.value, check.limit), "", f"{check.limit:.10g}"
    else:
        value, low = (figures.percent(figure, check.limit, 1) for figure in (check.value, check.low))
        floor = figures.stated(check.limit)
    key = f"floor_{check.status}"
    if check.reason == "unproven":
        key = "no_range" if check.low is None else "unproven"
    return words(f"check.{key}", subject=subject, value=value, low=low, floor=floor)
