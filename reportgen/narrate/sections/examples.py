"""The most confident mistakes behind each top mix-up."""

from collections.abc import Sequence
from itertools import groupby

from reportgen.narrate import figures
from reportgen.narrate.story import Story
from reportgen.narrate.text import shortened
from reportgen.narrate.view import Entry, Medium, Recipe, Section, Table
from reportgen.result.scores import Example

PRINTED = 6


def section(story: Story) -> Section | None:
    if not (examples := story.result.examples):
        return None
    words = story.words
    groups = [list(group) for _, group in groupby(examples, lambda row: (row.actual, row.predicted))]
    printed = [group[: max(1, PRINTED // len(groups))] for group in groups[:PRINTED]]
    kind = "confident" if any(example.confidence is not None for example in examples) else "plain"
    n = int(sum(cell.seen for cell in story.mix_ups))
    total = words("examples.total_checked" if story.estimated else "examples.total", n=n)
    command = f"reportgen mistakes CONFIG{' --set model=MODEL' * bool(story.result.ranking)} --out SHEET"
    return Section(
        "examples",
        words(f"examples.heading_{kind}"),
        lead=words.joined([words(f"examples.lead_{kind}"), total]),
        tables=[_table(story, groups, 400, "screen"), _table(story, printed, 100, "paper")],
        recipes=[Recipe(words("examples.how"), command)],
    )


def _table(story: Story, groups: Sequence[Sequence[Example]], ems: int, only: Medium) -> Table:
    has_id = any(example.id for example in story.result.examples)
    has_confidence = any(example.confidence is not None for example in story.result.examples)
    rows: list[list[Entry]] = []
    for group in groups:
        for n, example in enumerate(group):
            pair: list[Entry] = (
                ["", ""] if n else [story.link(example.actual, 20), story.title(example.predicted, 20)]
            )
            confidence = figures.DASH if example.confidence is None else f"{example.confidence:.6g}"
            text = shortened(example.text, ems)
            rows.append([*pair, text, *[shortened(example.id, 40)] * has_id, *[confidence] * has_confidence])
    columns = ("recorded", "called", "example", *["id"] * has_id, *["confidence"] * has_confidence)
    return Table(story.columns(*columns), rows, 3 + has_id, only=only)
