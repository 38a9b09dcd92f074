"""What leaving unsure items unanswered would buy."""

import json
from collections.abc import Iterator

from reportgen.narrate import figures
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Entry, Finding, Section, Table, Text
from reportgen.result import CutOff, Estimate, Thresholds


def section(story: Story) -> Section | None:
    words, found = story.words, story.result.thresholds
    if not found or not (found.cut_offs or (found.trade_offs and story.mix_ups)):
        return None
    usable, hopeless = _usable(story, found), [own.label for own in found.cut_offs if own.at is None]
    if usable:
        heading = words("thresholds.heading", n=len(usable), name=story.name(usable[0].label))
    else:
        heading = words("thresholds.heading_none" if hopeless else "thresholds.heading_overall")
    shown, more = story.first(usable, 12)
    return Section(
        "thresholds",
        heading,
        {
            "lead": words("thresholds.lead") if found.cut_offs else None,
            "cut_offs": [*(_worded(story, own) for own in shown), *more],
            "hopeless": words("thresholds.hopeless", names=story.names(hopeless, 8)) if hopeless else None,
            "config": _config(found, {own.label for own in usable[len(shown) :]}) if usable else None,
            "overall_heading": words("thresholds.overall") if found.cut_offs else None,
            "overall_lead": _overall(story, found) if found.trade_offs else None,
            "trade_offs": _trade_offs(story, found) if found.trade_offs else None,
        },
    )


def findings(story: Story) -> Iterator[Finding]:
    for own in _usable(story, story.result.thresholds)[:1] if story.result.thresholds else ():
        text = story.words("thresholds.finding", **_facts(story, own))
        # Doubled: unlike the other findings, this one is a remedy that needs no new model.
        yield Finding(2 * _avoided(story, own) / story.result.items, text, "thresholds", own.label)


def _avoided(story: Story, own: CutOff) -> float:
    """The wrong answers that the cut-off withholds, scaled by how much of the class it keeps."""
    now = story.classes[own.label]
    withheld = now.predicted - (now.correct or 0) - ((own.predicted or 0) - (own.correct or 0))
    return withheld * (own.correct or 0) / (now.correct or 1)


def _usable(story: Story, found: Thresholds) -> list[CutOff]:
    usable = [own for own in found.cut_offs if own.at is not None]
    return sorted(usable, key=lambda own: (own.label != story.about.positive, -_avoided(story, own)))


def _facts(story: Story, own: CutOff) -> dict[str, object]:
    now = story.classes[own.label]
    return {
        "name": story.name(own.label),
        "at": figures.cut_off(own.at or 0),
        "right": figures.out_of(own.precision.value or 0, now.targets.precision),
        "right_now": figures.out_of(now.precision.value or 0, now.targets.precision),
        "found": figures.out_of(own.recall.value or 0, now.targets.recall),
        "found_now": figures.out_of(now.recall.value or 0, now.targets.recall),
    }


def _worded(story: Story, own: CutOff) -> Sentence:
    correct, predicted = story.amount(own.correct), story.amount(own.predicted)
    return story.words("thresholds.cut_off", **_facts(story, own), correct=correct, predicted=predicted)


def _config(found: Thresholds, left_out: set[str]) -> str:
    lines = (
        f"    {json.dumps(label, ensure_ascii=False)}: {figures.cut_off(at)}"
        for label, at in found.min_confidence.items()
        if label not in left_out
    )
    return "\n".join(["predictions:", "  min_confidence:", *lines])


def _overall(story: Story, found: Thresholds) -> Sentence:
    step = found.trade_offs[min(1, len(found.trade_offs) - 1)]
    return story.words(
        "thresholds.overall_lead",
        at=figures.cut_off(step.at),
        coverage=figures.percent(step.coverage),
        right=figures.percent(step.accuracy_when_answered.value, places=1),
        now=figures.percent(story.result.overall.accuracy_when_answered.value, places=1),
    )


def _trade_offs(story: Story, found: Thresholds) -> Table:
    overall = story.result.overall
    wrong = sum(cell.count for cell in story.mix_ups)
    steps: list[tuple[Text, float | None, Estimate, float]] = [
        (story.words("thresholds.as_now"), overall.coverage.value, overall.accuracy_when_answered, wrong),
        *(
            (figures.cut_off(own.at), own.coverage, own.accuracy_when_answered, own.wrong)
            for own in found.trade_offs
        ),
    ]
    rows: list[list[Entry]] = [
        [at, figures.percent(coverage, places=1), story.value(right), story.amount(wrong)]
        for at, coverage, right, wrong in steps
    ]
    columns = ("cut_off", "coverage_plain", "right_when_answered", "wrong_answers")
    return Table(story.columns(*columns), rows)
