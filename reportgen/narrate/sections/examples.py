"""The most confident mistakes behind each top mix-up."""

from itertools import groupby

from reportgen.narrate import figures
from reportgen.narrate.story import Story
from reportgen.narrate.text import shortened
from reportgen.narrate.view import Section, Table


def section(story: Story) -> Section | None:
    if not (examples := story.result.examples):
        return None
    words = story.words
    has_id, has_confidence = (
        any(own.id for own in examples),
        any(own.confidence is not None for own in examples),
    )
    header = [
        words(f"column.{name}") for name in ("id",) * has_id + ("example",) + ("confidence",) * has_confidence
    ]
    groups = []
    for (actual, predicted), group in groupby(examples, lambda own: (own.actual, own.predicted)):
        rows = [
            [
                *[shortened(own.id, 40)] * has_id,
                shortened(own.text, 130 if story.paper else 400),
                *[figures.DASH if own.confidence is None else f"{own.confidence:.6g}"] * has_confidence,
            ]
            for own in list(group)[: 3 if story.paper else None]
        ]
        title = words("examples.group", actual=story.name(actual), predicted=story.name(predicted))
        groups.append((title, Table(header, rows, 1 + has_id)))
    kind = "confident" if has_confidence else "plain"
    return Section(
        "examples",
        words(f"examples.heading_{kind}"),
        {"lead": words(f"examples.lead_{kind}"), "groups": groups},
    )
