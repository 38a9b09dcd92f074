"""One module per section of the report.

Each has `section(story)`, which is None when there is nothing to say. Those that can put something
on page one also have `findings(story)`.
"""

from importlib import import_module

from reportgen.narrate.story import Story
from reportgen.narrate.view import Section


def narrated(story: Story) -> list[Section]:
    """The sections that the config asks for and that have something to say, in its order."""
    if traffic := story.result.traffic:
        return list(import_module("reportgen.narrate.traffic").sections(story, traffic))
    sections = (import_module(f"{__name__}.{name}").section(story) for name in story.about.look.sections)
    return [section for section in sections if section]
