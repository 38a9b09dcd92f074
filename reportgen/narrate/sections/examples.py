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
    has_id = any(example.id for example in examples)
    has_confidence = any(example.confidence is not None for example in examples)
    rows: list[list[Entry]] = []
    for (actual, predicted), group in groupby(examples, lambda example: (example.actual, example.predicted)):
        for n, example in enumerate(list(group)[: 3 if story.paper else None]):
            pair: list[Entry] = ["", ""] if n else [story.link(actual, 20), story.title(predicted, 20)]
            confidence = figures.DASH if example.confidence is None else f"{example.confidence:.6g}"
            text = shortened(example.text, 130 if story.paper else 400)
            rows.append([*pair, text, *[shortened(example.id, 40)] * has_id, *[confidence] * has_confidence])
    columns = ("recorded", "called", "example", *["id"] * has_id, *["confidence"] * has_confidence)
    table = Table(story.columns(*columns), rows, 3 + has_id)
    kind = "confident" if has_confidence else "plain"
    n = int(sum(cell.seen for cell in story.mix_ups))
    total = words("examples.total_checked" if story.estimated else "examples.total", n=n)
    lead = words.joined([words(f"examples.lead_{kind}"), total])
    return Section("examples", words(f"examples.heading_{kind}"), lead=lead, table=table)
