"""Where it goes wrong: the heatmaps, the commonest mix-ups, and answers that were never given."""

from collections.abc import Iterator

from reportgen.narrate import figures, heatmaps
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence, shortened
from reportgen.narrate.view import Entry, Finding, Section, Table
from reportgen.result import Cell


def section(story: Story) -> Section | None:
    words, shown = story.words, heatmaps.frame(story, story.mix_ups)
    is_silent = any(cell.predicted is None for cell in story.result.confusion)
    if len(story.classes) == 1 and not is_silent:
        return None
    if top := next(iter(story.mix_ups), None):
        heading = words(
            "mistakes.heading", actual=story.name(top.actual), predicted=story.name(top.predicted)
        )
    else:
        heading = words("mistakes.none_seen" if story.estimated else "mistakes.none")
    return Section(
        "mistakes",
        heading,
        {
            "two_kinds": list(_two_kinds(story)),
            "heatmaps": [heatmaps.by_row(story, shown), heatmaps.by_column(story, shown)],
            "mix_ups": _mix_ups(story) if story.mix_ups and len(story.classes) > 2 else None,
            "unlisted": _unlisted(story) if story.result.rows.unlisted_answers else None,
        },
    )


def findings(story: Story) -> Iterator[Finding]:
    words, result, overall = story.words, story.result, story.result.overall
    accuracy, commonest = overall.accuracy.value, overall.commonest
    if commonest and accuracy is not None and accuracy <= commonest.accuracy < 1:
        text = words(
            "mistakes.finding_commonest",
            name=story.name(commonest.label),
            commonest=figures.percent(commonest.accuracy, places=1),
            accuracy=figures.percent(accuracy, places=1),
        )
        yield Finding(1 - accuracy, text, "record")
    # The dearest mistake has a finding of its own, and a pair is told once whichever way round.
    told = [{own.actual, own.predicted} for own in result.costs.largest[:1]] if result.costs else []
    most = len(told) + 2
    for cell in _worth_telling(story):
        if len(told) < most and {cell.actual, cell.predicted} not in told:
            told.append({cell.actual, cell.predicted})
            yield _mix_up_finding(story, cell)
    silent = [own for own in result.classes if own.missed.abstained and own.support]
    if silent:
        own = max(
            silent,
            key=lambda own: (own is story.positive, (own.abstained_share or 0) * story.real[own.label]),
        )
        text = words(
            "mistakes.finding_silent",
            name=story.name(own.label),
            share=figures.percent(own.abstained_share),
            unanswered=story.amount(own.missed.abstained),
            misjudged=story.amount(own.missed.misjudged),
        )
        yield Finding(
            (own.abstained_share or 0) * story.real[own.label] / story.total, text, "mistakes", own.label
        )
    if n := result.rows.no_answer_causes.get("unlisted"):
        answers = [words("name", name=shortened(own.text, 16)) for own in result.rows.unlisted_answers[:1]]
        if answers:
            yield Finding(
                n / result.items, words("mistakes.finding_unlisted", n=n, answer=answers[0]), "mistakes"
            )


def _worth_telling(story: Story) -> list[Cell]:
    """The commonest mix-ups; those of the class that matters most come first."""
    positive = story.about.positive
    own = (
        [cell for cell in story.mix_ups if positive in (cell.actual, cell.predicted)][:2] if positive else []
    )
    return [*own, *story.mix_ups[:6]]


def _mix_up_finding(story: Story, cell: Cell) -> Finding:
    back = next(
        (own for own in story.mix_ups if (own.predicted, own.actual) == (cell.actual, cell.predicted)), None
    )
    is_mutual = back is not None and back.mass >= cell.mass / 2 and len(story.classes) > 2
    mass = cell.mass + (back.mass if back and is_mutual else 0)
    text = story.words(
        "mistakes.finding_mutual" if is_mutual else "mistakes.finding",
        actual=story.name(cell.actual),
        predicted=story.name(cell.predicted),
        n=round(cell.count),
        count=story.amount(cell.count),
        back=story.amount(back.count if back else 0),
        share=figures.percent(mass / sum(own.mass for own in story.mix_ups) if mass else 0),
    )
    label = story.about.positive if story.about.positive in (cell.actual, cell.predicted) else cell.actual
    return Finding(mass / story.total, text, "mistakes", label)


def _two_kinds(story: Story) -> Iterator[Sentence]:
    """With two classes there are two ways to be wrong, and each has a name."""
    classes = story.result.classes
    if len(classes) != 2 or not all(own.support for own in classes):
        return
    own = story.positive or min(classes, key=lambda own: own.support or 0)
    other = next(each for each in classes if each is not own)
    for key, truth in (("mistakes.false_alarms", other), ("mistakes.misses", own)):
        wrong = story.taken_for.get(truth.label)
        yield story.words(
            key,
            name=story.name(own.label),
            other=story.name(other.label),
            count=story.amount(truth.missed.misjudged),
            support=story.amount(truth.support),
            share=figures.percent(
                wrong.mass / story.real[truth.label] if wrong and wrong.mass else 0, places=1
            ),
        )
    if own.missed.abstained:
        yield story.words(
            "mistakes.unanswered", name=story.name(own.label), count=story.amount(own.missed.abstained)
        )


def _mix_ups(story: Story) -> Table:
    shown = story.mix_ups[: 8 if len(story.classes) <= heatmaps.MOST_NUMBERED else 12]
    wrong = sum(cell.mass for cell in story.mix_ups) or 1
    rows: list[list[Entry]] = [
        [
            story.link(cell.actual),
            story.title(cell.predicted, 44),
            story.amount(cell.count),
            figures.percent(cell.mass / (story.real[cell.actual] or 1), places=1),
            figures.percent(cell.mass / wrong, places=1),
        ]
        for cell in shown
    ]
    columns = ("really", "called", "items", "of_class", "of_mistakes")
    rest = len(story.mix_ups) - len(shown)
    notes = [story.words("mistakes.rest", n=rest)] if rest else []
    return Table(story.columns(*columns), rows, 2, notes)


def _unlisted(story: Story) -> Table:
    rows = [[shortened(own.text, 90), figures.count(own.items)] for own in story.result.rows.unlisted_answers]
    return Table(
        story.columns("answer", "items"),
        rows,
        1,
        [story.words("mistakes.unlisted_note")],
    )
