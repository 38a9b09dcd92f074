"""Groups of items on which the model does worse, or earns another verdict."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.narrate import figures
from reportgen.narrate.story import USES, Story
from reportgen.narrate.text import Sentence, shortened
from reportgen.narrate.view import Entry, Finding, Section, Table, Value
from reportgen.result import Slice, SliceClass

PAIRS_ON_SCREEN = 400


def section(story: Story) -> Section | None:
    if not (slices := story.result.slices):
        return None
    words, weak, differing = story.words, _weak(story), _differing(story)
    if weak:
        heading = words("slices.heading_weak", group=_group(story, weak[0]))
    else:
        heading = words("slices.heading_differs" if differing else "slices.heading_even")
    columns = list(dict.fromkeys(own.column for own in slices))
    pairs = [(own, each) for own in slices for each in own.classes]
    return Section(
        "slices",
        heading,
        {
            "lead": words.joined([*(_worded(story, own) for own in weak[:3]), words("slices.lead")]),
            "tables": [_table(story, [own for own in slices if own.column == column]) for column in columns],
            "differing": _classes(story, differing, 15) if differing else None,
            "every_pair": _classes(story, pairs, 0) if pairs and not story.paper else None,
        },
    )


def findings(story: Story) -> Iterator[Finding]:
    if weak := _weak(story):
        others = story.words("slices.others", n=len(weak) - 1) if weak[1:] else None
        text = story.words.joined([_worded(story, weak[0]), others])
        yield Finding(_at_stake(weak[0]) / story.result.items, text, "slices", urgent=True)
        return
    worse = [
        (own, each)
        for own, each in _differing(story)
        if USES.index(each.use) > USES.index(story.classes[each.label].verdict.use)
    ]
    if worse:
        own, each = max(worse, key=lambda pair: pair[1].support)
        text = story.words(
            "slices.finding_differs", name=story.name(each.label), group=_group(story, own),
            verdict=story.words(f"use.{each.use}"),
        )  # fmt: skip
        yield Finding(each.support / story.result.items, text, "slices", each.label)


def _at_stake(own: Slice) -> float:
    return own.items * ((own.accuracy_elsewhere or 0) - (own.accuracy.value or 0))


def _weak(story: Story) -> list[Slice]:
    return sorted((own for own in story.result.slices if own.weak), key=lambda own: -_at_stake(own))


def _differing(story: Story) -> list[tuple[Slice, SliceClass]]:
    return [(own, each) for own in story.result.slices for each in own.classes if each.differs]


def _group(story: Story, own: Slice) -> Sentence:
    key = "slices.group" if own.value else "slices.group_empty"
    return story.words(key, column=shortened(own.column, 16), value=shortened(own.value, 20))


def _value(story: Story, own: Slice) -> str:
    return shortened(own.value, 30) or story.words("slices.empty").plain


def _worded(story: Story, own: Slice) -> Sentence:
    group, items = _group(story, own), story.amount(own.items)
    here, elsewhere = figures.percent(own.accuracy.value), figures.percent(own.accuracy_elsewhere)
    return story.words("slices.weak", group=group, n=items, here=here, elsewhere=elsewhere)


def _table(story: Story, slices: list[Slice]) -> Table:
    words = story.words
    shown, notes = story.first(sorted(slices, key=lambda own: (not own.weak, own.accuracy.value or 0)), 12)
    overall = story.result.overall.accuracy.value or 0
    rows: list[list[Entry]] = [
        [
            _value(story, own),
            Value(words("slices.mark"), tone="bad") if own.weak else "",
            story.amount(own.items),
            replace(story.value(own.accuracy), bar=(own.accuracy, overall)),
            story.value(own.coverage),
        ]
        for own in shown
    ]
    header = story.columns("standing", "items", "accuracy_plain", "coverage_plain")
    return Table([shortened(slices[0].column, 30), *header], rows, 2, [words("slices.bars"), *notes])


def _classes(story: Story, pairs: list[tuple[Slice, SliceClass]], on_paper: int) -> Table:
    shown, notes = story.first(pairs, on_paper, PAIRS_ON_SCREEN)
    rows: list[list[Entry]] = [
        [
            story.words("slices.pair", column=shortened(own.column, 14), value=_value(story, own)),
            story.link(each.label, 20),
            story.badge(story.classes[each.label].verdict.use),
            story.badge(each.use),
            story.value(each.precision, story.classes[each.label].targets.precision),
            story.value(each.recall, story.classes[each.label].targets.recall),
            story.amount(each.support),
        ]
        for own, each in shown
    ]
    columns = ("group", "class", "verdict_overall", "verdict_there", "precision", "recall", "items")
    return Table(story.columns(*columns), rows, 4, notes)
