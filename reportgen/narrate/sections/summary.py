"""Page one."""

from reportgen.narrate import front
from reportgen.narrate.story import Story
from reportgen.narrate.view import Section


def section(story: Story) -> Section:
    page = front.page(story)
    return Section("summary", story.words("summary.heading"), page=page, picture=page.decision.answer.picture)
