"""Where it goes wrong when an item has any number of labels: what is left off, and what is given instead."""

from collections import Counter
from collections.abc import Iterator

from reportgen.narrate import figures
from reportgen.narrate.heatmaps import numbers
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Entry, Finding, HeatCell, Heatmap, Hue, Section, Table, mix_up
from reportgen.result.classes import Cell, ClassResult
from reportgen.result.label_sets import LabelSets

MOST_DRAWN, MOST_LISTED = 14, 8
SIZEABLE = 0.1  # of the mistakes; a class with fewer is named only if it stands apart
TOO_OFTEN_BARE = 2  # times as many items are given no label as really have none


def missed(class_: ClassResult) -> int:
    """How many items lack the label though it belongs."""
    return round((class_.support or 0) - (class_.correct or 0))


def _wrong(class_: ClassResult) -> int:
    return round(class_.predicted - (class_.correct or 0))


def section(story: Story, sets: LabelSets) -> Section:
    """The `mistakes` section."""
    return Section(
        "mistakes",
        _heading(story),
        two_kinds=list(_totals(story, sets)),
        heatmaps=[_heatmap(story, sets)] if story.mix_ups else [],
        mix_ups=_table(story, sets) if story.mix_ups else None,
    )


def _heading(story: Story) -> Sentence:
    left_off, added = (sum(map(count, story.result.classes)) for count in (missed, _wrong))
    if not (left_off or added):
        return story.words("swaps.heading.none")
    key = "swaps.heading.counts" if min(left_off, added) > 1 else "swaps.heading.few"
    return story.words(key, missed=left_off, wrong=added)


def _totals(story: Story, sets: LabelSets) -> Iterator[Sentence]:
    classes, items = story.result.classes, story.result.items
    real, given = sum(class_.support or 0 for class_ in classes), sum(class_.predicted for class_ in classes)
    yield story.words("swaps.per_item", real=f"{real / items:.2f}", given=f"{given / items:.2f}")
    if sets.none_predicted or sets.none_actual:
        yield story.words("swaps.bare", n=sets.none_predicted, real=sets.none_actual)
    if story.commonest(story.mix_ups):
        yield story.of_pair("swaps.commonest", story.mix_ups[0])


def _share(sets: LabelSets, cell: Cell) -> float:
    """Of the items that lack the cell's label."""
    return cell.mass / (next(row.missed_mass for row in sets.classes if row.label == cell.actual) or 1)


def _heatmap(story: Story, sets: LabelSets) -> Heatmap:
    """The labels that are missed most, against the wrong ones that those items got most."""
    words, lacking = story.words, [row for row in sets.classes if row.missed_mass]
    rows = sorted(lacking, key=lambda row: -row.missed_mass)[:MOST_DRAWN]
    given: Counter[str | None] = Counter()
    for row in rows:
        given.update({cell.predicted: cell.mass for cell in story.taken_for[row.label]})
    columns = [label for label, _ in given.most_common(MOST_DRAWN)]

    def drawn(cell: Cell, row: int, column: int) -> HeatCell:
        share, key = _share(sets, cell), "swaps.tip_bare" if cell.predicted is None else "swaps.tip"
        tip = story.of_pair(key, cell, count=story.amount(cell.count), share=figures.percent(share))
        hue: Hue = "silent" if cell.predicted is None else "wrong"
        return HeatCell(row, column, hue, share, numbers(story, cell.count), "", tip)

    cells = []
    for n, row in enumerate(rows):
        swaps = (cell for cell in story.taken_for[row.label] if cell.predicted in columns)
        cells += [drawn(cell, n, columns.index(cell.predicted)) for cell in swaps]
        if row.left_off:
            cells.append(drawn(Cell(row.label, None, row.left_off, row.left_off_mass), n, len(columns)))
    notes = [words("swaps.chart.some", rows=len(rows), columns=len(columns))] * (
        len(rows) < len(lacking) or len(columns) < len(given)
    )
    notes += [] if story.basis.plain else [words("heatmap.basis.weights")]
    return Heatmap(
        words("swaps.chart.title"),
        words.joined([words("swaps.chart.caption"), *notes]),
        words("swaps.chart.alt", n=len(rows)),
        words("swaps.missed"),
        words("swaps.given"),
        tuple(story.title(row.label, 60) for row in rows),
        (*(story.title(label, 60) for label in columns), words("swaps.no_wrong_label").plain),
        tuple(cells),
        (("wrong", words("swaps.chart.swapped")), ("silent", words("swaps.chart.left_off"))),
    )


def _table(story: Story, sets: LabelSets) -> Table:
    shown = story.mix_ups[:MOST_LISTED]
    rows: list[list[Entry]] = [
        [
            story.link(cell.actual), story.title(cell.predicted, 44), story.amount(cell.count),
            figures.percent(_share(sets, cell), places=1),
        ]
        for cell in shown
    ]  # fmt: skip
    words, rest = story.words, len(story.mix_ups) - len(shown)
    header = [words("swaps.missed"), words("swaps.given"), *story.columns("items"), words("swaps.of_misses")]
    return Table(header, rows, 2, [words("mistakes.rest", n=rest)] if rest else [], only="screen")


def findings(story: Story, sets: LabelSets) -> Iterator[Finding]:
    """A stake is a share of the items, as with one label."""
    words, items = story.words, story.result.items
    if sets.none_predicted > TOO_OFTEN_BARE * sets.none_actual:
        given, real = (figures.percent(n / items) for n in (sets.none_predicted, sets.none_actual))
        text = words(
            "swaps.finding.bare" if sets.none_actual else "swaps.finding.bare_wrongly", given=given, real=real
        )
        yield Finding((sets.none_predicted - sets.none_actual) / items, text, "mistakes", ("no_label",))
    for key, count in (("missed", missed), ("wrong", _wrong)):
        is_positive = story.positive is not None and count(story.positive) > 0
        worst = story.positive if story.positive and is_positive else max(story.result.classes, key=count)
        n, counts = count(worst), sorted(map(count, story.result.classes), reverse=True)
        if n and (is_positive or n >= SIZEABLE * sum(counts) or story.clear_firsts(counts, counts)):
            share = figures.percent(n / sum(counts))
            text = words(f"swaps.finding.{key}", name=story.name(worst.label), n=n, share=share)
            yield Finding(n / items, text, "mistakes", (key, worst.label), worst.label)
    for cell in story.commonest(story.mix_ups):
        text = story.of_pair("swaps.finding.swap", cell, n=round(cell.count))
        cause = mix_up(cell.actual, cell.predicted)
        yield Finding(cell.mass / story.total, text, "mistakes", cause, story.concerned(cell))
