"""Where it goes wrong: the heatmaps, the commonest mix-ups, and answers that were never given."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from reportgen.narrate import figures, heatmaps, swaps
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence, shortened
from reportgen.narrate.view import Entry, Finding, Recipe, Section, Table, mix_up
from reportgen.result.classes import Cell, ClassResult

ANSWERS_PRINTED = 8
# A mix-up is worth a finding from so many items seen, and these shares of all items and of the mistakes.
LEAST_SEEN, LEAST_OF_ITEMS, LEAST_OF_MISTAKES = 10, 0.005, 0.05
LEAST_OF_CLASS = 0.05
LEAST_CHECKED = 3  # fewer checks are not scaled up into a finding
LEADING, LEADING_SHARE = 3, 0.2  # so many mix-ups head the section if they are this share of the mistakes
SIDE_BY_SIDE = 4  # with no more columns than this, a second heatmap takes no more room


def section(story: Story) -> Section | None:
    if sets := story.result.multi_label:
        return swaps.section(story, sets)
    shown = heatmaps.frame(story, story.mix_ups)
    is_silent = any(cell.predicted is None for cell in story.result.confusion)
    if len(story.classes) == 1 and not is_silent:
        return None
    rows, by_column = story.result.rows, heatmaps.by_column(story, shown)
    return Section(
        "mistakes",
        _heading(story),
        two_kinds=list(_two_kinds(story)),
        heatmaps=[
            heatmaps.by_row(story, shown),
            replace(by_column, only="" if len(by_column.columns) <= SIDE_BY_SIDE else "screen"),
        ],
        mix_ups=_mix_ups(story, shown) if story.mix_ups and len(story.classes) > 2 else None,
        extracted=_extracted(story) if rows.extracted_answers else None,
        unlisted=_unlisted(story) if rows.unlisted_answers else None,
        recipes=[
            *[Recipe(story.words("mistakes.how_extracted"))] * bool(rows.extracted_answers),
            *[Recipe(story.words("mistakes.how_unlisted"))] * bool(rows.unlisted_answers),
        ],
    )


def _wrong(story: Story) -> float:
    return sum(cell.mass for cell in story.mix_ups) or 1


def _heading(story: Story) -> Sentence:
    if not (cells := story.mix_ups):
        return story.words("mistakes.none_seen" if story.estimated else "mistakes.none")
    first = story.commonest(cells, 2)
    if len(first) == 1:
        return story.of_pair("mistakes.heading", cells[0])
    if len(cells) == 1:
        return story.of_pair("mistakes.heading_only", cells[0])
    if (
        first
        and len(cells) > 2
        and (first[0].actual, first[0].predicted) == (first[1].predicted, first[1].actual)
    ):
        return story.of_pair("mistakes.heading_mutual", cells[0])
    share = sum(cell.mass for cell in cells[:LEADING]) / _wrong(story)
    if len(cells) > LEADING and share >= LEADING_SHARE:
        return story.of_pair("mistakes.heading_few", cells[0], n=LEADING, share=figures.percent(share))
    return story.words("mistakes.heading_two" if len(cells) == 2 else "mistakes.heading_even", n=len(cells))


def findings(story: Story) -> Iterator[Finding]:
    if sets := story.result.multi_label:
        yield from (*swaps.findings(story, sets), *_most_unanswered(story))
        return
    for source in (_hollow_accuracy, _worst_mix_ups, _most_unanswered, _commonest_unlisted):
        yield from source(story)


def _hollow_accuracy(story: Story) -> Iterator[Finding]:
    accuracy, commonest = story.result.overall.accuracy.value, story.result.overall.commonest
    if commonest and accuracy is not None and accuracy <= commonest.accuracy < 1:
        is_clear = (story.result.overall.accuracy.high or 1) < commonest.accuracy
        text = story.words(
            "mistakes.finding_commonest" if is_clear else "mistakes.finding_commonest_here",
            name=story.name(commonest.label),
            commonest=figures.percent(commonest.accuracy, places=1),
            accuracy=figures.percent(accuracy, places=1),
        )
        yield Finding(1 - accuracy, text, "record", ("no_gain",))


def _most_unanswered(story: Story) -> Iterator[Finding]:
    checked = {cell.actual: cell.seen for cell in story.result.confusion if cell.predicted is None}

    def stake(class_: ClassResult) -> float:
        return (class_.abstained_share or 0) * story.masses[class_.label] / story.total

    def is_worth_it(class_: ClassResult) -> bool:
        """As for a mix-up; but a small class's share of its own items counts too."""
        if story.estimated and checked.get(class_.label, 0) < LEAST_CHECKED:
            return False
        is_large = stake(class_) >= LEAST_OF_ITEMS or (class_.abstained_share or 0) >= LEAST_OF_CLASS
        return class_ is story.positive or (is_large and (class_.missed.abstained or 0) >= LEAST_SEEN)

    silent = [class_ for class_ in story.result.classes if class_.missed.abstained and class_.support]
    if silent := list(filter(is_worth_it, silent)):
        worst = story.positive if story.positive in silent else max(silent, key=stake)
        name, share = story.name(worst.label), figures.percent(worst.abstained_share)
        unanswered = worst.missed.abstained or 0
        count, missed = story.amount(unanswered), story.amount(unanswered + (worst.missed.misjudged or 0))
        key = "mistakes.finding_silent" if worst.missed.misjudged else "mistakes.finding_only_silent"
        text = story.words(key, name=name, share=share, count=count, missed=missed)
        yield Finding(stake(worst), text, "mistakes", ("no_answer",), worst.label)


def _commonest_unlisted(story: Story) -> Iterator[Finding]:
    words, rows = story.words, story.result.rows
    if (n := rows.no_answer_causes.get("unlisted")) and rows.unlisted_answers:
        answer = words("name", name=shortened(rows.unlisted_answers[0].text, 16))
        counts = [unlisted.items for unlisted in rows.unlisted_answers]
        is_first = len(counts) == 1 or story.clear_firsts(counts, counts)
        key = "mistakes.finding_unlisted" if is_first else "mistakes.finding_unlisted_even"
        text = words(key, n=n, answer=answer)
        yield Finding(n / story.population, text, "mistakes", ("unlisted",))


def _worst_mix_ups(story: Story) -> Iterator[Finding]:
    """The two commonest; those of the class that matters most come first."""
    positive, costs = story.about.positive, story.result.costs
    of_positive = [cell for cell in story.mix_ups if positive in (cell.actual, cell.predicted)]
    # The dearest mistake has a finding of its own, and a pair is told once whichever way round.
    pairs = [{dearest.actual, dearest.predicted} for dearest in costs.largest[:1]] if costs else []
    most = len(pairs) + 2
    for cell in [*of_positive[:2], *story.mix_ups[:6]]:
        if len(pairs) < most and {cell.actual, cell.predicted} not in pairs:
            pairs.append({cell.actual, cell.predicted})
            yield from _mix_up_finding(story, cell)


def _mix_up_finding(story: Story, cell: Cell) -> Iterator[Finding]:
    """Unless it is too slight to be worth the work. Nothing that concerns the positive class is."""
    back = next(
        (
            other
            for other in story.mix_ups
            if (other.predicted, other.actual) == (cell.actual, cell.predicted)
        ),
        None,
    )
    is_mutual = back is not None and back.mass >= cell.mass / 2 and len(story.classes) > 2
    mass = cell.mass + (back.mass if back and is_mutual else 0)
    seen, share = cell.seen + (back.seen if back and is_mutual else 0), mass / _wrong(story)
    is_slight = seen < LEAST_SEEN or mass / story.total < LEAST_OF_ITEMS or share < LEAST_OF_MISTAKES
    is_of_positive = story.about.positive in (cell.actual, cell.predicted)
    if (is_slight and not is_of_positive) or (story.estimated and seen < LEAST_CHECKED):
        return
    text = story.of_pair(
        "mistakes.finding_mutual" if is_mutual else "mistakes.finding",
        cell,
        n=round(cell.count),
        count=story.amount(cell.count),
        share=figures.percent(share),
    )
    yield Finding(
        mass / story.total, text, "mistakes", mix_up(cell.actual, cell.predicted), story.concerned(cell)
    )


def _two_kinds(story: Story) -> Iterator[Sentence]:
    """With two classes there are two ways to be wrong, and each has a name."""
    classes = story.result.classes
    if len(classes) != 2 or not all(class_.support for class_ in classes):
        return
    sought, other = sorted(classes, key=lambda class_: (class_ is not story.positive, class_.support))
    for key, truth in (("mistakes.false_alarms", other), ("mistakes.misses", sought)):
        yield story.words(
            key,
            name=story.name(sought.label),
            other=story.name(other.label),
            count=story.amount(truth.missed.misjudged),
            support=story.amount(truth.support),
            share=figures.percent(sum(map(story.share, story.taken_for[truth.label])), places=1),
        )
    if unanswered := sought.missed.abstained:
        yield story.words(
            "mistakes.unanswered", name=story.name(sought.label), count=story.amount(unanswered)
        )


def _mix_ups(story: Story, frame: heatmaps.Frame) -> Table:
    """Paper has it only where the heatmap has no numbers."""
    is_in_heatmap = len(frame.labels) <= heatmaps.MOST_NUMBERED
    shown = story.mix_ups[:8]
    wrong = _wrong(story)
    rows: list[list[Entry]] = [
        [
            story.link(cell.actual),
            story.title(cell.predicted, 44),
            story.amount(cell.count),
            figures.percent(story.share(cell), places=1),
            figures.percent(cell.mass / wrong, places=1),
        ]
        for cell in shown
    ]
    columns = ("really", "called", "items", "of_class", "of_mistakes")
    rest = len(story.mix_ups) - len(shown)
    notes = [story.words("mistakes.rest", n=rest)] if rest else []
    return Table(story.columns(*columns), rows, 2, notes, only="screen" if is_in_heatmap else "")


def _extracted(story: Story) -> Table:
    by_class = groupby(story.result.rows.extracted_answers, lambda answer: answer.label)
    rows: list[list[Entry]] = [
        ["" if n else story.link(answer.label, 20), shortened(answer.text, 60), figures.count(answer.items)]
        for _, group in by_class
        for n, answer in enumerate(group)
    ]
    shown, notes = story.first(rows)
    header = [story.words("mistakes.read_as"), *story.columns("answer", "items")]
    return Table(header, shown, 2, notes, only="screen")


def _unlisted(story: Story) -> Table:
    rows = [
        [shortened(answer.text, 90), figures.count(answer.items)]
        for answer in story.result.rows.unlisted_answers
    ]
    table = Table(story.columns("answer", "items"), rows, 1, [story.words("mistakes.unlisted_note")])
    return story.cut(table, ANSWERS_PRINTED)
