"""What the figures rest on, in words."""

from collections.abc import Iterator

from reportgen.narrate import figures
from reportgen.narrate.corrections import before_and_after, repeated_truth
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence


def rests_on(story: Story) -> Iterator[Sentence]:
    """Where that is not simply every row."""
    result, words, basis = story.result, story.words, story.basis
    yield from before_and_after(story)
    if (repeats := result.rows.repeated_truth) and repeats.disagreeing:
        yield from repeated_truth(story)
    left_out = sum(result.rows.left_out.get(cause, 0) for cause in ("no_truth", "revised"))
    if left_out and not story.estimated:
        yield words("summary.left_out", n=left_out)
    if not basis.plain:
        yield words(f"summary.basis.{basis.reason}", n=story.checked, total=basis.population or result.items)
    if basis.groups and basis.effective_items:
        n = story.checked if basis.scaled else result.items
        effective = min(n, round(float(f"{basis.effective_items:.2g}")))
        yield words("summary.groups", n=n, groups=basis.groups, effective=effective)


def assumptions(story: Story) -> Iterator[Sentence]:
    """For the method: how the ranges were made, and what they take for granted."""
    basis, words = story.basis, story.words
    yield words(f"method.basis.{basis.reason}", level=figures.stated(story.about.interval_level))
    if story.result.rows.left_out.get("cannot_tell"):
        yield words("method.undecided")
    if basis.groups:
        yield words("method.grouped")
    elif not story.result.spot_check:  # whose items were drawn one by one
        yield words("method.independent")
