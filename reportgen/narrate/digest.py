"""Page one as text, for the terminal, summary.md, mail and chat."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from reportgen.narrate import figures, front, standings, traffic
from reportgen.narrate.front import caveats
from reportgen.narrate.front.causes import causes
from reportgen.narrate.front.classes import RATES, Lines
from reportgen.narrate.front.phrases import target
from reportgen.narrate.front.steps import steps
from reportgen.narrate.league import League
from reportgen.narrate.sections import review, trends
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Badge, Entry, Table
from reportgen.result import Result
from reportgen.result.classes import ClassResult

CLASSES = 24


@dataclass(frozen=True)
class Grid:
    heading: Sentence
    header: list[str]
    rows: list[list[str]]
    text_columns: int
    notes: Sentence
    narrow_notes: Sentence  # those that hold where only the first two columns are shown


@dataclass(frozen=True)
class Digest:
    title: str
    byline: str
    checks: Sentence  # how the gate went, in counts
    headline: Sentence  # the decision
    why: Sentence  # with whatever could overturn it
    further: list[Sentence]  # the causes of a failed gate that the headline does not tell
    grids: list[Grid]  # the models or the queue's sizes, if there are several; and last, the classes
    findings: list[Sentence]
    basis: Sentence  # what the figures rest on

    @property
    def decision(self) -> list[Sentence]:
        """The top of the page, as paragraphs."""
        return list(filter(None, [self.headline, self.why, *self.further, self.checks]))


def digest(result: Result) -> Digest:
    """Page one's sentences and tables, free of any format and of its limit on words."""
    story = Story(result)
    failed = causes(story)
    decision, lines = front.decide(story, failed), Lines(story, failed)
    return Digest(
        result.report.title,
        " · ".join(part.plain for part in front.byline(story)),
        decision.checks,
        decision.answer.headline,
        story.words.joined([decision.answer.why, *decision.caveats, *decision.remarks]),
        list(decision.further),
        [_grid(story, *titled) for titled in _tables(story, lines)],
        [finding.text for finding in steps(story, decision.answer)],
        story.words.joined([_recap(story), caveats.basis(story, not lines.at_gate, has_bars=False)]),
    )


def _recap(story: Story) -> Sentence:
    """What a chart over time would show."""
    return traffic.recap(story, story.result.traffic) if story.result.traffic else trends.recap(story)


def _tables(story: Story, lines: Lines) -> Iterable[tuple[Sentence, Table]]:
    if found := story.result.traffic:
        yield story.words("traffic.figures"), traffic.table(story, found, CLASSES)
        return
    if league := League.of(story):
        yield story.words("workbook.ranking"), standings.table(league)
    if (queue := story.result.review) and queue.other_capacities:
        yield story.words("workbook.review"), replace(review.table(story, queue), notes=())
    yield lines.heading, _classes(story, lines)


def _classes(story: Story, lines: Lines) -> Table:
    """With a baseline, each rate has a column for before and one for now."""
    words, shown = story.words, lines.shown(CLASSES)
    is_compared = bool(story.result.comparison and story.result.comparison.has_figures)

    def rates(class_: ClassResult, metric: str) -> list[Entry]:
        own = figures.percent(getattr(class_, metric).value, target(story, metric, class_.label), 1)
        if not (change := lines.change(class_, metric)):
            return [*[figures.DASH] * is_compared, own]
        before, now = (
            figures.percent(end, target(story, metric, class_.label), 1)
            for end in (change[0].before, change[0].after)
        )
        return [before, words(f"front.changed.{change[0].direction}", rate=now)]

    header = [words("column.class"), lines.standing_title]
    for metric in RATES:
        keys = [f"{metric}_before", f"{metric}_after"] if is_compared else [metric]
        header += [words(f"front.column.{key}") for key in keys]
    rows = [
        [
            story.title(class_.label, 24),
            lines.standing(class_),
            *(cell for metric in RATES for cell in rates(class_, metric)),
            story.amount(class_.support),
        ]
        for class_ in shown
    ]
    return Table([*header, words("column.items")], rows, 2, [lines.left_out(shown), *lines.marked])


def _grid(story: Story, heading: Sentence, table: Table) -> Grid:
    def text(entry: Entry) -> str:
        if isinstance(entry, Badge) and entry.provisional:
            return story.words("use.marked", verdict=entry.text).plain
        return str(getattr(entry, "text", entry))

    header, *rows = (list(map(text, row)) for row in (table.header, *table.rows))
    words = story.words
    narrow = [note for note in table.notes if note != words("front.classes.marked")]
    return Grid(heading, header, rows, table.text_columns, words.joined(table.notes), words.joined(narrow))
