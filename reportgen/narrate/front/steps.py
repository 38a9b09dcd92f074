"""What to do: the most valuable findings of all the sections, one for each cause."""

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
    """What cannot wait, then what concerns the class that matters most, then by what is at stake."""
    positive = story.about.positive
    if story.result.traffic or answer.is_of_input:
        found = [finding for finding in record.findings(story) if finding.urgent]
    else:
        found = [finding for source in SOURCES for finding in source.findings(story)]
    found += answer.steps
    found.sort(
        key=lambda finding: (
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
    return [finding for cause, finding in by_cause.items() if cause not in needless][:STEPS]
