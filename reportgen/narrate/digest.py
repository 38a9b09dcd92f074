"""Page one in brief, for the terminal and summary.md."""

from dataclasses import dataclass

from reportgen.narrate import answer, figures, gate, traffic
from reportgen.narrate.sections import review, summary, trends
from reportgen.narrate.standings import Standings, standings
from reportgen.narrate.story import Room, Story
from reportgen.narrate.text import Sentence
from reportgen.result import Result
from reportgen.result.traffic import Traffic

ROOM = Room(classes=24, findings=4, checks=10, names=50)


@dataclass(frozen=True)
class Digest:
    title: str
    byline: str
    headline: Sentence  # the decision
    why: Sentence
    failures: list[Sentence]  # of the gate, one for each cause
    basis: Sentence  # what the figures rest on
    gate: list[Sentence]  # the decision, then each failed or unsure check, then notes
    answer: list[Sentence]
    header: list[str]
    rows: list[list[str]]
    notes: list[Sentence]
    findings: list[Sentence]
    queue: list[list[str]]  # a header and a row for each capacity, if there are several; one column is text
    text_columns: int = 2  # of `rows`
    standings: Standings | None = None  # of several models, which comes before all the rest


def digest(result: Result) -> Digest:
    """Page one's sentences and table, free of any format."""
    story = Story(result, room=ROOM)
    words, shown = story.words, summary.shown_classes(story)
    decided = []
    if decision := gate.decision(story, ROOM.checks):
        checks = (words("gate.line", status=status, check=check) for _, status, check in decision.checks)
        decided = [decision.headline, *checks, *decision.notes]
    if result.traffic:
        return _without_labels(story, result.traffic, decided)
    basis = words.joined([None if story.positive else answer.overall_sentence(story), *summary.basis(story)])
    answers, news = answer.answer(story), [summary.news(story), trends.recap(story)]
    rows = [
        [
            story.title(class_.label, 24),
            words("use.marked", verdict=badge.text).plain if badge.provisional else str(badge.text),
            figures.percent(class_.precision.value, class_.targets.precision, 1),
            figures.percent(class_.recall.value, class_.targets.recall, 1),
            story.amount(class_.support),
        ]
        for class_ in shown
        for badge in [story.badge(class_.verdict, class_.label)]
    ]
    ranked = standings(story)
    headline, *why = [*(ranked.answer if ranked else []), *decided[:1], *answers]
    return Digest(
        result.report.title,
        " · ".join(part.plain for part in answer.byline(story)),
        headline,
        words.joined(why[:1]),
        _failures(story),
        basis,
        decided,
        [*filter(None, [*answers, basis, *news] if result.review else [*news, *answers, basis])],
        [title.plain for title in story.columns("class", "verdict", "precision", "recall", "items")],
        rows,
        [*story.only("summary.neediest", shown), *summary.extremes(story), *summary.meanings(story)],
        [finding.text for finding in summary.findings(story)],
        _queue(story),
        standings=ranked,
    )


def _failures(story: Story) -> list[Sentence]:
    return [gate.worded(story, check) for check in gate.ranked(story) if check.status == "fail"]


def _queue(story: Story) -> list[list[str]]:
    if not (story.result.review and story.result.review.other_capacities):
        return []
    table = review.table(story, story.result.review)
    return [[str(getattr(entry, "text", entry)) for entry in row] for row in (table.header, *table.rows)]


def _without_labels(story: Story, found: Traffic, decided: list[Sentence]) -> Digest:
    table, words = traffic.table(story, found, ROOM.classes), story.words
    said = traffic.unjudged(story, found), [*traffic.news(story, found), traffic.recap(story, found)]
    header, *rows = (
        [str(getattr(entry, "text", entry)) for entry in row] for row in (table.header, *table.rows)
    )
    return Digest(
        story.about.title,
        " · ".join(part.plain for part in answer.byline(story)),
        said[0][0],
        words.joined(said[1]),
        _failures(story),
        words("traffic.why"),
        decided,
        list(map(words.joined, said)),
        header,
        rows,
        [*table.notes, *traffic.ways_to_a_verdict(story, found)],
        traffic.steps(story, found),
        [],
        text_columns=table.text_columns,
    )
