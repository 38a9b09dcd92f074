"""Page one, which must be enough to decide by.

A report can be asked several questions, and each has a module that answers it. The one that most needs a
decision gives the headline, its reason and the picture; the others keep a line at most.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reportgen.narrate.front import caveats, night, queue, ranking, release, unlabelled, uses
from reportgen.narrate.front.causes import Cause, causes, clauses
from reportgen.narrate.front.classes import Lines
from reportgen.narrate.front.phrases import length
from reportgen.narrate.front.steps import steps
from reportgen.narrate.front.view import Answer, Bars, Classes, Decision, Page, Picture, Squares
from reportgen.narrate.league import League
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence, shortened
from reportgen.narrate.view import Badge, Table, Text, Value

# How many lines of classes, steps and remarks the page tries to hold, until its words are within the budget.
FILLINGS = ((8, 3, 3), (8, 2, 3), (3, 3, 3), (3, 2, 3), (3, 1, 3), (3, 1, 0), (0, 1, 0), (0, 0, 0))
NOTE_WORDS = 30  # a longer note is its author's choice, and does not empty the page
LINES = 11  # of bars and classes together
FAILURES = 2


def byline(story: Story) -> list[Sentence]:
    """The line under the title: the model, the items and the date."""
    words, about = story.words, story.about
    parts = [words("byline.model", model=about.model)] if about.model else []
    if story.result.ranking:
        parts = [words("byline.models", total=len(story.result.ranking.models))]
    parts.append(words("byline.items", n=story.population))
    if story.result.traffic:
        parts.append(words("traffic.byline"))
    elif story.estimated:
        key = "byline.checked" if story.basis.reason == "spot_check" else "byline.labelled"
        parts.append(words(key, n=story.checked))
    end = words.date(about.date)
    if about.period_start:
        return [*parts, words("byline.period", start=words.date(about.period_start), end=end)]
    return [*parts, words("byline.date", date=end)]


def decide(story: Story, failed: Sequence[Cause]) -> Decision:
    """Given the causes for which the gate failed."""
    answers, league = _answers(story, failed), League.of(story)
    lead = next((answer for answer in answers if answer.urgent), answers[0])
    said = [caveat for answer in answers for caveat in answer.caveats]
    others = [answer for answer in answers if answer is not lead]
    doubts = [answer.brief for answer in others if answer.tone == "doubt"]
    remarks = [answer.brief for answer in others if answer.tone != "doubt"]
    if story.result.traffic:
        said += doubts
    else:
        said = [*caveats.of_the_figures(story), *said, release.undecided(story), *doubts]
        said += night.early_falls(story)
        remarks += [night.not_ready(story), *(() if failed else caveats.of_near_misses(story))]
    lead = (overruled := caveats.overruled(story, lead)) or lead
    told = 0 if league or (overruled and not overruled.is_of_input) else 1
    first = "front.model_failed" if league else "front.failed"
    model = league.name(story.about.model or league.leader.model) if league else ""
    further = [
        story.words("front.also_failed" if told or n else first, model=model, clause=clause)
        for n, clause in enumerate(next(clauses(story, cause)) for cause in failed[told:])
    ]
    return Decision(
        ranking.checks(league) if league else release.checks(story),
        lead,
        further,
        list(filter(None, said)),
        list(filter(None, remarks)),
    )


def _answers(story: Story, failed: Sequence[Cause]) -> list[Answer]:
    """In the order in which they lead, unless a later one is urgent."""
    if traffic := story.result.traffic:
        last, others = unlabelled.answer(story, traffic), []
    else:
        last, compared = uses.answer(story), release.compared(story)
        others = [queue.answer(story), night.answer(story)]
        others = [*others, compared] if story.about.nightly else [compared, *others]
    first = ranking.answer(story) or (release.failed(story, failed[0], last.picture) if failed else None)
    if first and traffic:
        first = replace(first, steps=last.steps)
    return list(filter(None, [first, *others, last]))


def page(story: Story) -> Page:
    """As full as the story's room allows."""
    for filled in _ever_shorter(story):
        if words_on(story, filled) <= story.room.words:
            break
    return filled


def _ever_shorter(story: Story) -> Iterator[Page]:
    """What could change the decision is the last to go."""
    failed = causes(story)
    decision, lines, traffic = decide(story, failed), Lines(story, failed), story.result.traffic
    to_do, more = steps(story, decision.answer), len(decision.further) - FAILURES
    further = [*decision.further[:FAILURES], *[story.words("front.more_failures", n=more)] * (more > 0)]
    asides = [story.words.joined(further)] * bool(further) + list(decision.caveats)
    drawn = len(picture.rows) if isinstance(picture := decision.answer.picture, Bars) else 0
    # At a gate that failed, every class's fate is worth more than a second step.
    fillings = [*FILLINGS[:2], *[(8, 1, 3)] * bool(lines.at_gate), *FILLINGS[2:]]
    for wanted, findings, remarks in fillings:
        rows = min(wanted, LINES - drawn)
        classes = unlabelled.classes(story, traffic, rows) if traffic else lines.on_page(rows)
        basis = caveats.basis(story, not lines.at_gate, has_bars=bool(classes and classes.table))
        yield Page(decision, [*asides, *decision.remarks[:remarks]], classes, to_do[:findings], basis)
    basis = caveats.basis(story, has_verdicts=False, has_bars=False)
    for most in range(len(asides), -1, -1):
        yield Page(decision, asides[:most], None, (), basis)


def words_on(story: Story, page: Page) -> int:
    """All that is printed, from the title to the footer."""
    words, about, decision = story.words, story.about, page.decision
    texts: list[Text] = [
        shortened(about.title, 110),
        " · ".join(map(str, byline(story))),
        decision.checks,
        decision.answer.headline,
        decision.answer.why,
        *page.asides,
        *_drawn(decision.answer.picture),
        *_listed(page.classes),
        page.basis,
        shortened(about.title, 50),
        words("page.number", page=1, pages=1),
    ]
    if page.steps:
        texts += [
            words("front.steps"),
            *(f"1. {step.text} {words('page.see_page', page=1)}" for step in page.steps),
        ]
    note = min(length(words("page.note"), about.look.note), NOTE_WORDS) if about.look.note else 0
    return length(*texts) + note


def _drawn(picture: Picture) -> list[Text]:
    if isinstance(picture, Squares):
        parts = (f"{part.figure} {part.name}" for row in picture.rows for part in row.parts)
        return [*(row.title for row in picture.rows), *parts]
    if isinstance(picture, Bars):
        bars = (f"{bar.name} {bar.figure} {bar.mark.text if bar.mark else ''}" for bar in picture.rows)
        return [picture.title, picture.note, *picture.ticks, *bars]
    named = [*picture.lines, *filter(None, [picture.band])]
    ticks = (text for _, text in (*picture.x.ticks, *picture.y.ticks))
    marks = (text for _, text in picture.mark_names)
    return [picture.title, *ticks, *marks, *(line.name for line in named)]


def _listed(classes: Classes | None) -> Iterator[Text]:
    tables: list[Table] = list(filter(None, [classes.tally, classes.table])) if classes else []
    yield classes.heading if classes and tables else ""
    for table in tables:
        yield from (*table.header, *table.notes)
        for entry in (entry for row in table.rows for entry in row):
            yield getattr(entry, "text", entry)  # type: ignore[arg-type]
            yield (
                entry.provisional
                if isinstance(entry, Badge)
                else entry.range
                if isinstance(entry, Value)
                else ""
            )
