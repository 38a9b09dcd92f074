"""The most confident mistakes behind each top mix-up."""

from itertools import groupby

from reportgen.narrate import figures
from reportgen.narrate.story import Story
from reportgen.narrate.text import shortened
from reportgen.narrate.view import Entry, Section, Table


def section(story: Story) -> Section | None:
    if not (examples := story.result.examples):
        return None
    words = story.words
    has_id, has_confidence = (
        any(own.id for own in examples),
        any(own.confidence is not None for own in examples),
    )
    rows: list[list[Entry]] = []
    for (actual, predicted), group in groupby(examples, lambda own: (own.actual, own.predicted)):
        for n, own in enumerate(list(group)[: 3 if story.paper else None]):
            pair: list[Entry] = ["", ""] if n else [story.link(actual, 20), story.title(predicted, 20)]
            confidence = figures.DASH if own.confidence is None else f"{own.confidence:.6g}"
            text = shortened(own.text, 130 if story.paper else 400)
            rows.append([*pair, text, *[shortened(own.id, 40)] * has_id, *[confidence] * has_confidence])
    columns = ("recorded", "called", "example", *["id"] * has_id, *["confidence"] * has_confidence)
    table = Table(story.columns(*columns), rows, 3 + has_id)
    kind = "confident" if has_confidence else "plain"
    parts = {"lead": words(f"examples.lead_{kind}"), "table": table}
    return Section("examples", words(f"examples.heading_{kind}"), parts)
