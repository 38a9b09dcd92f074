"""What page one says before any verdict, because the verdicts cannot be read rightly without it."""

from reportgen.narrate import figures
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.warnings import is_decisive

UNUSABLE = ("declined", "empty", "unlisted")  # as opposed to an answer that a cut-off held back
NOTICEABLE = 0.05  # of the items


def cautions(story: Story) -> list[Sentence]:
    """One paragraph, or none."""
    doubts = [
        story.words(f"caution.{notice.code}") for notice in story.result.warnings if is_decisive(notice)
    ]
    text = story.words.joined([*doubts[:1], _mostly_unanswered(story)])
    return [text] if text else []


def _mostly_unanswered(story: Story) -> Sentence | None:
    """If refusals, empty answers and unreadable ones are over half of what the model does not get right."""
    words, overall, causes = story.words, story.result.overall, story.result.rows.no_answer_causes
    unusable = {cause: causes[cause] for cause in UNUSABLE if causes.get(cause)}
    right, answered = overall.accuracy.value, overall.coverage.value
    if not unusable or right is None or answered is None:
        return None
    share = (1 - answered) * sum(unusable.values()) / sum(causes.values())
    if round(share, 12) < NOTICEABLE or round(2 * share + right, 12) <= 1:
        return None
    parts = [
        words(f"caution.cause.{cause}", n=n)
        for cause, n in sorted(unusable.items(), key=lambda pair: -pair[1])
    ]
    if not answered:
        return words("caution.never_answers", causes=words.listed(parts))
    return words(
        "caution.mostly_unanswered",
        share=figures.percent(share),
        causes=words.listed(parts),
        right=figures.percent(overall.accuracy_when_answered.value),
    )
