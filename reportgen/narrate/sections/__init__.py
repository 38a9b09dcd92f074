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
        return _drawn_once(import_module("reportgen.narrate.traffic").sections(story, traffic))
    made = (import_module(f"{__name__}.{name}").section(story) for name in story.about.look.sections)
    return _with_engineers_parts(story, _drawn_once([section for section in made if section]))


def _drawn_once(sections: list[Section]) -> list[Section]:
    """Without the timeline's copy of the chart that is the picture on page one."""
    parts = {section.name: section.parts for section in sections}
    if (title := getattr(parts.get("summary", {}).get("picture"), "title", None)) and "trends" in parts:
        parts["trends"]["charts"] = [chart for chart in parts["trends"]["charts"] if chart.title != title]
    return sections


def _with_engineers_parts(story: Story, sections: list[Section]) -> list[Section]:
    """With every section's recipes and methods in `record`, which is added if they have no other place."""
    parts = {
        name: [part for section in sections for part in section.parts.get(name, ())]
        for name in ("recipes", "methods")
    }
    if record := next((section for section in sections if section.name == "record"), None):
        record.parts |= parts
    elif any(parts.values()):
        sections.append(Section("record", story.words("record.heading"), **parts))
    return sections
