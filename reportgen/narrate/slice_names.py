"""What a slice is called."""

from reportgen.config.slices import edge_text
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence, shortened
from reportgen.result.slices import Slice


def condition(story: Story, group: Slice) -> Sentence:
    """What follows “where”, such as: region is “north”."""
    column = shortened(group.column, 16)
    if group.band:
        return story.words("slices.group_band", column=column, band=value(story, group))
    key = "slices.group" if group.value else "slices.group_empty"
    return story.words(key, column=column, value=shortened(group.value, 20))


def value(story: Story, group: Slice) -> str:
    """Its value alone, for a table."""
    if band := group.band:
        low, high = ("" if end is None else edge_text(end, group.column) for end in (band.low, band.high))
        key = "between" if low and high else "above" if low else "below"
        return story.words(f"slices.band.{key}", low=low, high=high).plain
    return shortened(group.value, 30) or story.words("slices.empty").plain
