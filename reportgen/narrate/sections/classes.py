"""Class by class: each verdict's advice once, and then a card for each class."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from statistics import median_high

from reportgen.compute.extremes import apart
from reportgen.compute.stats.intervals import Rates
from reportgen.narrate import figures
from reportgen.narrate.axes import rate_axis
from reportgen.narrate.cards import Card, card
from reportgen.narrate.story import ADVICE, FEW_CLASSES, USES, Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Axis, Dot, Entry, Finding, Plot, Section, Table, Text, Value
from reportgen.result.classes import Cell, ClassResult

LEAST_PRINTED = 3  # cards
MOST_LISTED = 60  # with more classes than this, a verdict names only a few of its own, and the chart none
CHARTED_ON_PAPER = 15  # page one has a line for each of fewer classes
EXTREMES_NAMED = 3
LABEL_ROOM = 0.13  # of the chart's height: kept free of dots, for the names of the lower regions
DOTS_NAMED = 20
MOST_ASKED = 100_000  # items: nobody would label more, and ten times what they have, to settle some verdicts
SETTLED = 0.8  # of the verdicts that would each probably be settled, the share that is promised


def section(story: Story) -> Section:
    cards = _cards(story)
    return Section(
        "classes",
        _heading(story),
        lead=story.words.joined(_lead(story)),
        advice=None if story.sole else _advice(story),
        chart=_chart(story) if len(story.classes) > 2 else None,
        table=_table(story) if len(story.classes) > 2 else None,
        uses=[story.badge(use) for use in ADVICE if story.uses[use]],
        left_out=story.words.joined(
            story.only("classes.cards_left_out", [card for card in cards if not card.only])
        ),
        cards=cards,
    )


def _heading(story: Story) -> Sentence:
    both = [class_ for class_ in story.result.classes if class_.verdict.use == "both"]
    total, likely = len(story.classes), sum(class_.verdict.provisional for class_ in both)
    meeting = len(both) - likely
    if total == 1:
        key = "sole"
    elif both and not story.uses["both"]:
        key = "usual"
    elif likely:
        key = "some_and_likely" if meeting else "likely"
    else:
        key = "every" if meeting == total else "some" if meeting else "none"
    return story.words(f"classes.heading.{key}", n=meeting or likely, more=likely, total=total)


def _lead(story: Story) -> Iterator[Sentence]:
    """What the verdicts go by."""
    words, about, queue = story.words, story.about, story.result.review
    yield story.with_targets("classes.targets", about.targets)
    if story.targets_raised:
        yield words("classes.targets_raised")
    if defaults := about.default_targets:
        yield words(f"classes.default.{'both' if len(defaults) > 1 else defaults[0]}")
    if own := [class_.label for class_ in story.result.classes if class_.targets != about.targets]:
        yield words("classes.own_targets", n=len(own), names=story.names(own, 3))
    if queue and queue.capacity:
        yield words("classes.apart_from_queue")
    if (at := story.threshold) is not None:
        key = "thresholds.implied" if story.result.threshold is None else "thresholds.in_use"
        yield words(key, name=story.name(about.positive), at=figures.cut_off(at))
    yield _extremes(story)


def _extremes(story: Story) -> Sentence:
    """The best classes and the weakest, where one or a few stand apart from the rest."""
    classes = [class_ for class_ in story.result.classes if class_.support]
    if len(classes) <= 2:
        return Sentence()
    f1 = Rates.of((class_.f1 for class_ in classes), [class_.support or 0 for class_ in classes])
    groups = (
        [classes[c].label for c in places] for places in apart(f1, min(EXTREMES_NAMED, len(classes) // 2))
    )
    ends = {
        end: story.names(labels)
        for end, labels in zip(("best", "weakest"), groups, strict=True)
        if labels and all(story.advice[label] != "usual" for label in labels)
    }
    key = "extremes" if len(ends) == 2 else "best" if "best" in ends else "weakest"
    return story.words(f"classes.{key}", **ends) if ends else Sentence()


def _advice(story: Story) -> Table:
    """Each verdict that is given, with its classes and what to do about them."""
    words, is_listed = story.words, len(story.classes) <= MOST_LISTED
    titles = defaultdict(list)
    for class_ in story.positive_first if is_listed else story.by_need:
        titles[story.advice[class_.label]].append(story.title(class_.label, 16))
    rows: list[list[Entry]] = [
        [
            story.badge(use),
            words.listed(titles[use], MOST_LISTED if is_listed else 4),
            words(f"classes.advice.{use}"),
        ]
        for use in ADVICE
        if story.uses[use]
    ]
    return Table(story.columns("verdict", "members", "advice"), rows, 3, list(_doubts(story)))


def _doubts(story: Story) -> Iterator[Sentence]:
    provisional = [class_ for class_ in story.by_need if class_.verdict.provisional]
    close = [
        class_
        for class_ in provisional
        if class_.verdict.too_close and class_.verdict.reason != "no_better_than_chance"
    ]
    for key, classes in (("provisional", provisional), ("too_close", close)):
        if classes:
            yield story.words(f"classes.{key}", names=story.names(class_.label for class_ in classes))


def _cards(story: Story) -> list[Card]:
    """Paper has every one of a few, or else those that need attention."""
    needy = sum(class_.verdict.use != "both" or class_ is story.positive for class_ in story.carded)
    printed = (
        FEW_CLASSES if len(story.classes) <= FEW_CLASSES else min(max(needy, LEAST_PRINTED), FEW_CLASSES)
    )
    wrongly_given: dict[str | None, list[Cell]] = defaultdict(list)
    for cell in story.mix_ups:
        wrongly_given[cell.predicted].append(cell)
    return [
        card(story, class_, wrongly_given[class_.label], "" if n < printed else "screen")
        for n, class_ in enumerate(story.carded)
    ]


def findings(story: Story) -> Iterator[Finding]:
    if story.sole:
        yield Finding(1, story.words("classes.finding_sole"), "classes", ("sole",), urgent=True)
    if story.basis.reason == "spot_check":
        return
    unsettled = [class_ for class_ in story.result.classes if class_.verdict.more_items]
    unknown = [class_ for class_ in story.by_need if class_.verdict.use == "unknown" and class_.support]
    if story.positive and story.positive in unknown and story.positive not in unsettled:
        unsettled = []  # more of another class would not help the one that matters
    if unsettled:
        is_general = len(unsettled) > 3 and story.positive not in unsettled
        yield from _more_of_all(story, unsettled) if is_general else [_more_of_one(story, unsettled)]
    elif unknown:
        labels = [class_.label for class_ in unknown]
        text = story.words("classes.finding_few", names=story.names(labels, 3))
        stake = sum(story.masses[label] for label in labels) / story.total
        yield Finding(stake, text, "classes", ("evidence",), labels[0])


def _more_of_all(story: Story, unsettled: list[ClassResult]) -> Iterator[Finding]:
    needs = [class_.verdict.more_items or 0 for class_ in unsettled]
    typical = figures.roughly(median_high(needs))
    if typical * len(story.classes) > max(MOST_ASKED, 10 * story.result.items):
        return
    settled = int(SETTLED * sum(need <= typical for need in needs))
    text = story.words("classes.finding_many", n=settled, more=typical)
    stake = sum(story.masses[class_.label] for class_ in unsettled) / story.total / 50
    yield Finding(stake, text, "classes", ("evidence",))


def _more_of_one(story: Story, unsettled: list[ClassResult]) -> Finding:
    unknown = [class_ for class_ in unsettled if class_.verdict.use == "unknown"]
    candidates = [class_ for class_ in unsettled if class_ is story.positive] or unknown or unsettled
    nearest = min(candidates, key=lambda class_: class_.verdict.more_items or 0)
    key = "classes.finding_unknown" if nearest in unknown else "classes.finding_provisional"
    label, more = nearest.label, figures.roughly(nearest.verdict.more_items or 0)
    stake = sum(story.masses[class_.label] for class_ in unknown) / story.total
    return Finding(stake, story.words(key, name=story.name(label), n=more), "classes", ("evidence",), label)


def _table(story: Story) -> Table:
    rows: list[list[Entry]] = [
        [
            story.link(class_.label, 120),
            story.badge(class_.verdict, class_.label, linked=False),
            Value(
                figures.percent(class_.precision.value, class_.targets.precision, 1),
                order=class_.precision.value,
            ),
            Value(figures.percent(class_.recall.value, class_.targets.recall, 1), order=class_.recall.value),
            Value(story.amount(class_.support), order=class_.support),
        ]
        for class_ in story.result.classes
    ]
    header = story.columns("class", "verdict", "precision_plain", "recall_plain", "items")
    return Table(header, rows, 2, sortable=True, only="screen")


def _chart(story: Story) -> Plot | None:
    words, targets = story.words, story.about.targets
    named = DOTS_NAMED if len(story.classes) <= DOTS_NAMED else 8 if len(story.classes) <= MOST_LISTED else 0
    dots = [
        Dot(recall, precision, story.advice[class_.label], story.title(class_.label, 12) if n < named else "")
        for n, class_ in enumerate(story.by_need)
        if (recall := class_.recall.value) is not None and (precision := class_.precision.value) is not None
    ]
    if not dots:
        return None
    notes = [words("classes.chart.caption")]
    if len(dots) < len(story.classes):
        notes.append(words("classes.chart.undefined", n=len(story.classes) - len(dots)))
    if any(class_.targets != targets for class_ in story.result.classes):
        notes.append(words("classes.chart.own_targets"))
    up = _axis(words("column.precision_plain"), targets.precision, [dot.y for dot in dots])
    return Plot(
        words("classes.chart.title"),
        words("classes.chart.alt", n=len(dots)),
        _axis(words("column.recall_plain"), targets.recall, [dot.x for dot in dots]),
        replace(up, low=up.low - LABEL_ROOM * (up.high - up.low)),
        dots=tuple(dots),
        corner=(targets.recall, targets.precision),
        regions=(
            *((use, words(f"use.{use}")) for use in USES[:3]),
            ("manual", words("classes.chart.neither" if story.uses["first"] else "use.manual")),
        ),
        wide=True,
        caption=words.joined(notes),
        height=22,
        only="" if len(story.classes) >= CHARTED_ON_PAPER else "screen",
    )


def _axis(title: Text, target: float, rates: list[float]) -> Axis:
    return rate_axis(title, [max(0, target - 0.08), 1, *rates], most=7)
