"""Class by class."""

from collections.abc import Iterator
from statistics import median_high

from reportgen.narrate import figures
from reportgen.narrate.axes import rate_axis
from reportgen.narrate.cards import card
from reportgen.narrate.story import ADVICE, USES, Story
from reportgen.narrate.view import Axis, Dot, Entry, Finding, Plot, Section, Table, Text, Value
from reportgen.result.classes import ClassResult

ROWS_ON_PAPER, ROWS_OF_MANY = 60, 40
DOTS_NAMED = 20
SETTLED = 0.8  # of the verdicts that would each probably be settled, the share that is promised


def section(story: Story) -> Section:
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
    return Section(
        "classes",
        story.words(f"classes.heading.{key}", n=meeting or likely, more=likely, total=total),
        chart=_chart(story) if total > 2 else None,
        table=_table(story) if total > (story.room.classes if story.paper else 2) else None,
        uses=[story.badge(use) for use in ADVICE if story.uses[use]],
        left_out=story.words.joined(story.only("classes.cards_left_out", story.carded)),
        cards=[card(story, class_) for class_ in story.carded],
    )


def findings(story: Story) -> Iterator[Finding]:
    if story.sole:
        yield Finding(1, story.words("classes.finding_sole"), "classes", ("sole",), urgent=True)
    if story.basis.reason == "spot_check":
        return
    unsettled = [class_ for class_ in story.result.classes if class_.verdict.more_items]
    unknown = [class_ for class_ in story.by_need if class_.verdict.use == "unknown" and class_.support]
    if unsettled:
        is_general = len(unsettled) > 3 and story.positive not in unsettled
        yield _more_of_all(story, unsettled) if is_general else _more_of_one(story, unsettled)
    elif unknown:
        labels = [class_.label for class_ in unknown]
        text = story.words("classes.finding_few", names=story.names(labels, 3))
        stake = sum(story.masses[label] for label in labels) / story.total
        yield Finding(stake, text, "classes", ("evidence",), labels[0])


def _more_of_all(story: Story, unsettled: list[ClassResult]) -> Finding:
    needs = [class_.verdict.more_items or 0 for class_ in unsettled]
    typical = figures.roughly(median_high(needs))
    settled = int(SETTLED * sum(need <= typical for need in needs))
    text = story.words("classes.finding_many", n=settled, more=typical)
    stake = sum(story.masses[class_.label] for class_ in unsettled) / story.total / 50
    return Finding(stake, text, "classes", ("evidence",))


def _more_of_one(story: Story, unsettled: list[ClassResult]) -> Finding:
    unknown = [class_ for class_ in unsettled if class_.verdict.use == "unknown"]
    candidates = [class_ for class_ in unsettled if class_ is story.positive] or unknown or unsettled
    nearest = min(candidates, key=lambda class_: class_.verdict.more_items or 0)
    key = "classes.finding_unknown" if nearest in unknown else "classes.finding_provisional"
    label, more = nearest.label, figures.roughly(nearest.verdict.more_items or 0)
    stake = sum(story.masses[class_.label] for class_ in unknown) / story.total
    return Finding(stake, story.words(key, name=story.name(label), n=more), "classes", ("evidence",), label)


def _table(story: Story) -> Table:
    is_too_long = story.paper and len(story.classes) > ROWS_ON_PAPER
    classes = story.by_need[:ROWS_OF_MANY] if is_too_long else story.result.classes
    rows: list[list[Entry]] = [
        [
            story.link(class_.label, 30 if story.paper else 120),
            story.badge(class_.verdict, class_.label, linked=False),
            Value(
                figures.percent(class_.precision.value, class_.targets.precision, 1),
                order=class_.precision.value,
            ),
            Value(figures.percent(class_.recall.value, class_.targets.recall, 1), order=class_.recall.value),
            Value(story.amount(class_.support), order=class_.support),
        ]
        for class_ in classes
    ]
    header = story.columns("class", "verdict", "precision_plain", "recall_plain", "items")
    return Table(header, rows, 2, story.only("left_out.classes", classes), sortable=not story.paper)


def _chart(story: Story) -> Plot | None:
    words, targets = story.words, story.about.targets
    named = DOTS_NAMED if len(story.classes) <= DOTS_NAMED else 8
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
    return Plot(
        words("classes.chart.title"),
        words("classes.chart.alt", n=len(dots)),
        _axis(words("column.recall_plain"), targets.recall, [dot.x for dot in dots]),
        _axis(words("column.precision_plain"), targets.precision, [dot.y for dot in dots]),
        dots=tuple(dots),
        corner=(targets.recall, targets.precision),
        regions=(
            *((use, words(f"use.{use}")) for use in USES[:3]),
            ("manual", words("classes.chart.neither" if story.uses["first"] else "use.manual")),
        ),
        wide=True,
        caption=words.joined(notes),
    )


def _axis(title: Text, target: float, rates: list[float]) -> Axis:
    return rate_axis(title, [max(0, target - 0.08), 1, *rates], most=7)
