"""What the figures rest on, in words."""

from collections.abc import Iterator

from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence


def rests_on(story: Story) -> Iterator[Sentence]:
    """For page one, where that is not simply every row."""
    result, words = story.result, story.words
    left_out = sum(result.rows.left_out.get(cause, 0) for cause in ("no_truth", "revised"))
    if left_out and not story.estimated:
        yield words("summary.left_out", n=left_out)
    if not story.basis.plain:
        yield words(f"summary.basis.{story.basis.reason}", n=story.checked, total=result.items)
