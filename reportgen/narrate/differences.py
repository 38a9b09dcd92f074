"""Two rates and the difference between them, so that they add up as printed."""

from reportgen.narrate import figures
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence


def as_printed(first: float, second: float) -> tuple[str, str, str]:
    """The two in percent, and the points between them as printed. Only a slight change takes more places."""
    for places in (1, 2):
        ends = [figures.out_of(share, places=places) for share in (first, second)]
        gap = abs(figures.exactly(ends[1]) - figures.exactly(ends[0]))
        size = f"{gap:f}" if gap else figures.out_of(abs(second - first), places=places)
        if gap or not size.strip("0"):
            break
    return f"{ends[0]}%", f"{ends[1]}%", size


def in_points(story: Story, size: str) -> Sentence:
    """A printed difference, with its unit."""
    size = size.removesuffix(".0")
    return story.words("points", n=1 if size == "1" else 2, points=size)
