"""Groups of items on which the model does worse, or earns another verdict."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.narrate import figures, gaps, slice_names
from reportgen.narrate.story import USES, Story
from reportgen.narrate.text import Sentence, shortened
from reportgen.narrate.view import Entry, Finding, Recipe, Section, Table, Value
from reportgen.result.slices import Slice, SliceClass

MOST_PAIRS, PAIRS_PRINTED, GROUPS_PRINTED = 400, 4, 6


def section(story: Story) -> Section | None:
    if not (slices := story.result.slices):
        return None
    words, weak, differing = story.words, _weak(story), _differing(story)
    (clear, more), heading = story.first(gaps.clear(story), 20), _heading(story)
    told = [
        gaps.evidence(story, gap) if gaps.heading(story, gap) == heading else gaps.worded(story, gap)
        for gap in clear
    ]
    columns = list(dict.fromkeys(group.column for group in slices))
    pairs = [(group, class_) for group in slices for class_ in group.classes]
    return Section(
        "slices",
        heading,
        gaps=[*told, *more],
        lead=words.joined([*(_worded(story, group) for group in weak[:1]), *gaps.compared(story)]),
        gap_table=gaps.table(story),
        tables=[_table(story, [group for group in slices if group.column == column]) for column in columns],
        differing=story.cut(_classes(story, differing), PAIRS_PRINTED) if differing else None,
        every_pair=_classes(story, pairs) if pairs else None,
        recipes=[Recipe(words("gaps.how"))] if story.result.gaps and not gaps.classes(story) else [],
        methods=[words("slices.method"), *([words("gaps.method")] if gaps.classes(story) else [])],
    )


def _heading(story: Story) -> Sentence:
    clear, weak = gaps.clear(story), _weak(story)
    if clear and (gaps.is_unequal_treatment(clear[0]) or not weak):
        return gaps.heading(story, clear[0])
    if weak:
        return story.words("slices.heading_weak", group=slice_names.condition(story, weak[0]))
    return story.words("slices.heading_differs" if _differing(story) else "slices.heading_even")


def findings(story: Story) -> Iterator[Finding]:
    yield from filter(None, [gaps.finding(story)])
    # A column in which a class is treated unequally needs no second finding.
    told = {gap.column for gap in gaps.clear(story)[:1] if gaps.is_unequal_treatment(gap)}
    if weak := next((group for group in _weak(story) if group.column not in told), None):
        stake = _at_stake(weak) / story.result.items
        yield Finding(stake, _worded(story, weak), "slices", ("groups", weak.column), urgent=True)
        return
    worse = [
        (group, class_)
        for group, class_ in _differing(story)
        if group.column not in told
        and USES.index(class_.use) > USES.index(story.classes[class_.label].verdict.use)
    ]
    if worse:
        group, class_ = max(worse, key=lambda pair: pair[1].support)
        where, verdict = slice_names.condition(story, group), story.badge(class_.use, class_.label).text
        text = story.words(
            "slices.finding_differs", name=story.name(class_.label), group=where, verdict=verdict
        )
        yield Finding(
            class_.support / story.result.items, text, "slices", ("groups", group.column), class_.label
        )


def _at_stake(group: Slice) -> float:
    return group.items * ((group.accuracy_elsewhere or 0) - (group.accuracy.value or 0))


def _weak(story: Story) -> list[Slice]:
    return sorted((group for group in story.result.slices if group.weak), key=lambda group: -_at_stake(group))


def _differing(story: Story) -> list[tuple[Slice, SliceClass]]:
    return [(group, class_) for group in story.result.slices for class_ in group.classes if class_.differs]


def _worded(story: Story, group: Slice) -> Sentence:
    named, items = slice_names.condition(story, group), story.amount(group.items)
    here, elsewhere = figures.percent(group.accuracy.value), figures.percent(group.accuracy_elsewhere)
    return story.words("slices.weak", group=named, n=items, here=here, elsewhere=elsewhere)


def _table(story: Story, slices: list[Slice]) -> Table:
    """One column's groups, the weakest first unless they are bands. Paper has it only if they differ."""
    words, is_banded = story.words, any(group.band for group in slices)
    by_accuracy = sorted(slices, key=lambda group: (not group.weak, group.accuracy.value or 0))
    shown, notes = story.first(slices if is_banded else by_accuracy)
    overall = story.result.overall.accuracy.value or 0
    has_weak, has_silence = (
        any(group.weak for group in slices),
        any(group.coverage.value != 1 for group in slices),
    )
    rows: list[list[Entry]] = [
        [
            slice_names.value(story, group),
            *[Value(words("slices.mark"), tone="bad") if group.weak else ""] * has_weak,
            story.amount(group.items),
            replace(story.value(group.accuracy), bar=(group.accuracy, overall)),
            *[figures.percent(group.coverage.value, places=1)] * has_silence,
        ]
        for group in shown
    ]
    header = story.columns(
        *["standing"] * has_weak, "items", "accuracy_plain", *["coverage_plain"] * has_silence
    )
    table = Table(
        [shortened(slices[0].column, 30), *header], rows, 1 + has_weak, [words("slices.bars"), *notes]
    )
    telling = {group.column for group in _weak(story)} | {gap.column for gap in gaps.clear(story)}
    if slices[0].column not in telling:
        return story.cut(table, 0)
    return table if is_banded else story.cut(table, GROUPS_PRINTED)


def _classes(story: Story, pairs: list[tuple[Slice, SliceClass]]) -> Table:
    shown, notes = story.first(pairs, MOST_PAIRS)
    rows: list[list[Entry]] = [
        [
            story.words(
                "slices.pair", column=shortened(group.column, 14), value=slice_names.value(story, group)
            ),
            story.link(class_.label, 20),
            story.badge(story.classes[class_.label].verdict.use, class_.label).text,
            story.badge(class_.use, class_.label, linked=False),
            story.value(class_.precision, story.classes[class_.label].targets.precision),
            story.value(class_.recall, story.classes[class_.label].targets.recall),
            story.amount(class_.support),
        ]
        for group, class_ in shown
    ]
    columns = (
        "group",
        "class",
        "verdict_overall",
        "verdict_there",
        "precision_family",
        "recall_family",
        "items",
    )
    return Table(story.columns(*columns), rows, 4, notes)
