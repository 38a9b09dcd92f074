"""Class by class."""

from collections import Counter
from collections.abc import Iterator
from statistics import median_high

from reportgen.narrate import figures
from reportgen.narrate.axes import rate_axis
from reportgen.narrate.cards import card
from reportgen.narrate.story import USES, Story
from reportgen.narrate.view import Dot, Entry, Finding, Plot, Section, Table, Value

ROWS_ON_PAPER, ROWS_OF_MANY = 60, 40
DOTS_NAMED = 20


def section(story: Story) -> Section:
    words, total = story.words, len(story.classes)
    uses = Counter(own.verdict.use for own in story.result.classes)
    key = "every" if uses["both"] == total else "some" if uses["both"] else "none"
    left = total - len(story.carded)
    return Section(
        "classes",
        words(f"classes.heading.{key}", n=uses["both"], total=total)
        if total > 1
        else words("classes.heading.sole"),
        {
            "chart": _chart(story) if total > 2 else None,
            "table": _table(story) if total > (story.room.classes if story.paper else 2) else None,
            "uses": [story.badge(use) for use in USES if uses[use]],
            "left_out": words("classes.cards_left_out", n=len(story.carded), total=total) if left else None,
            "cards": [card(story, own) for own in story.carded],
        },
    )


def findings(story: Story) -> Iterator[Finding]:
    classes, words = story.result.classes, story.words
    if story.sole:
        yield Finding(1, words("classes.finding_sole"), "classes", urgent=True)
    if story.estimated:
        return
    open_ = [own for own in classes if own.verdict.more_items]
    open_.sort(
        key=lambda own: (own is not story.positive, own.verdict.use != "unknown", own.verdict.more_items)
    )
    if len(open_) > 3 and open_[0] is not story.positive:
        typical = figures.roughly(median_high(own.verdict.more_items or 0 for own in open_))
        settled = sum((own.verdict.more_items or 0) <= typical for own in open_)
        text = words("classes.finding_many", n=settled, more=typical)
        yield Finding(sum(story.real[own.label] for own in open_) / story.total / 50, text, "classes")
    elif open_:
        own = open_[0]
        text = words(
            "classes.finding_unknown" if own.verdict.use == "unknown" else "classes.finding_provisional",
            name=story.name(own.label), n=figures.roughly(own.verdict.more_items or 0),
        )  # fmt: skip
        at_stake = sum(story.real[each.label] for each in open_ if each.verdict.use == "unknown")
        yield Finding(at_stake / story.total, text, "classes", own.label)


def _table(story: Story) -> Table:
    classes, notes = list(story.result.classes), []
    if story.paper and len(classes) > ROWS_ON_PAPER:
        classes = story.by_need[:ROWS_OF_MANY]
        notes = [story.words("left_out.classes", n=len(classes), total=len(story.classes))]
    rows: list[list[Entry]] = [
        [
            story.link(own.label, 30 if story.paper else 120),
            story.badge(own.verdict),
            Value(figures.percent(own.precision.value, own.targets.precision, 1), order=own.precision.value),
            Value(figures.percent(own.recall.value, own.targets.recall, 1), order=own.recall.value),
            Value(story.amount(own.support), order=own.support),
        ]
        for own in classes
    ]
    columns = ("class", "verdict", "precision_plain", "recall_plain", "items")
    return Table(story.columns(*columns), rows, 2, notes, sortable=not story.paper)


def _chart(story: Story) -> Plot | None:
    words, targets = story.words, story.about.targets
    named = DOTS_NAMED if len(story.classes) <= DOTS_NAMED else 8
    dots = [
        Dot(
            own.recall.value,
            own.precision.value,
            own.verdict.use,
            story.title(own.label, 12) if n < named else "",
        )
        for n, own in enumerate(story.by_need)
        if own.recall.value is not None and own.precision.value is not None
    ]
    if not dots:
        return None
    notes = [words("classes.chart.caption")]
    if len(dots) < len(story.classes):
        notes.append(words("classes.chart.undefined", n=len(story.classes) - len(dots)))
    if any(own.targets != targets for own in story.result.classes):
        notes.append(words("classes.chart.own_targets"))
    return Plot(
        words("classes.chart.title"),
        words("classes.chart.alt", n=len(dots)),
        rate_axis(
            words("column.recall_plain"), [max(0, targets.recall - 0.08), 1, *(dot.x for dot in dots)], most=7
        ),
        rate_axis(
            words("column.precision_plain"),
            [max(0, targets.precision - 0.08), 1, *(dot.y for dot in dots)],
            most=7,
        ),
        dots=tuple(dots),
        corner=(targets.recall, targets.precision),
        regions=tuple((use, words(f"use.{use}")) for use in USES[:4]),
        wide=True,
        caption=words.joined(notes),
    )
