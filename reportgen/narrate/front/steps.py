"""What to do: the most valuable findings of all the sections, one for each cause."""

from reportgen.narrate import figures
from reportgen.narrate.front.phrases import names
from reportgen.narrate.front.view import Answer
from reportgen.narrate.sections import (
    audit,
    classes,
    costs,
    mistakes,
    mix,
    record,
    review,
    scores,
    slices,
    thresholds,
    trends,
)
from reportgen.narrate.story import Story
from reportgen.narrate.view import Finding

SOURCES = (review, trends, audit, slices, mix, costs, thresholds, mistakes, scores, classes, record)
STEPS = 3
TRIVIAL = 0.07  # of the largest stake


def steps(story: Story, answer: Answer) -> list[Finding]:
    """What the headline calls for, what cannot wait, what concerns `positive`, then by what is at stake."""
    positive, called_for = story.about.positive, {step.cause for step in answer.steps if step.urgent}
    if story.result.traffic or answer.is_of_input or ("no_answer",) in called_for:
        found = [finding for finding in record.findings(story) if finding.urgent]
    else:
        found = [finding for source in SOURCES for finding in source.findings(story)]
    found += answer.steps
    found.sort(
        key=lambda finding: (
            finding.cause not in called_for,
            not finding.urgent,
            positive is not None and finding.label != positive and finding not in answer.steps,
            -finding.stake,
        )
    )
    least = TRIVIAL * max((finding.stake for finding in found if not finding.urgent), default=0)
    by_cause: dict[tuple[str, ...], Finding] = {}
    for finding in found:
        is_of_positive = positive is not None and finding.label == positive
        if finding.urgent or is_of_positive or finding.stake >= least or finding.section == "classes":
            by_cause.setdefault(finding.cause, finding)
    # Beside a failed gate there is no verdict for more evidence to settle.
    needless = [*answer.told, *[("evidence",)] * bool(story.failed and story.basis.plain)]
    to_do = [finding for cause, finding in by_cause.items() if cause not in needless]
    return to_do[:STEPS] or [_otherwise(story)]


def _otherwise(story: Story) -> Finding:
    """For when no section has a finding."""
    if story.failed:
        return Finding(0, story.words("front.step.mend"), "changes", ("gate",))
    return _by_hand(story) or Finding(0, story.words("front.step.recheck"), "record", ("evidence",))


def _by_hand(story: Story) -> Finding | None:
    """What checking the answers of the classes to do by hand would take, and what it would catch."""
    given = {class_.label: story.given[class_.label] for class_ in story.result.classes if class_.predicted}
    rates = {label: story.classes[label].precision.value for label in given}
    wrong = {label: given[label] * (1 - rate) for label, rate in rates.items() if rate is not None}
    manual = [label for label, use in story.advice.items() if use == "manual"]
    caught = sum(wrong.get(label, 0) for label in manual)
    if not caught or len(wrong) < len(given) or len(manual) == len(story.classes):
        return None
    text = story.words(
        "front.step.by_hand",
        names=names(story, manual) if len(manual) <= 3 else story.words("front.step.manual", n=len(manual)),
        share=figures.percent(sum(given.get(label, 0) for label in manual) / sum(given.values())),
        caught=figures.percent(caught / sum(wrong.values())),
    )
    return Finding(0, text, "classes", ("manual",))
