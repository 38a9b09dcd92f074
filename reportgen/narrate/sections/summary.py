"""Page one, which must be enough to decide by."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.compute.extremes import apart
from reportgen.compute.stats.intervals import Rates
from reportgen.narrate import answer, figures, gate, traffic
from reportgen.narrate.basis import rests_on
from reportgen.narrate.sections import (
    audit,
    changes,
    classes,
    costs,
    mistakes,
    mix,
    record,
    review,
    scores,
    slices,
    thresholds,
    trends,
)
from reportgen.narrate.standings import standings
from reportgen.narrate.story import ADVICE, USES, Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Advice, Badge, Entry, Finding, Section, Table, Value
from reportgen.result.classes import ClassResult

SOURCES = (review, trends, audit, slices, mix, costs, thresholds, mistakes, scores, classes, record)
EXTREMES_NAMED = 3
TRIVIAL = 0.07  # of the largest stake


def section(story: Story) -> Section:
    if story.result.traffic:
        return traffic.summary(story, story.result.traffic)
    words, every = story.words, len(story.classes) <= story.room.classes
    return Section(
        "summary",
        words("summary.heading"),
        standings=standings(story),
        gate=gate.decision(story, story.room.checks),
        news=news(story),
        chart=trends.chart(story),
        answer=answer.answer(story),
        answer_first=story.result.review is not None,
        note=story.about.look.note,
        tiles=answer.tiles(story),
        basis=words.joined([_for_the_tiles(story), *basis(story)]),
        uses_heading=words("summary.uses" if every else "summary.uses_of_many"),
        counts=[]
        if every
        else [
            (_counted_badge(story, use), figures.count(story.uses[use]))
            for use in ADVICE
            if use in USES or story.uses[use]
        ],
        table=_table(story, shown_classes(story)),
        meanings=words.joined(meanings(story)),
        findings=findings(story),
    )


def _for_the_tiles(story: Story) -> Sentence:
    """The three figures over all labels, where a ranking or a chart takes the tiles' room."""
    result = story.result
    is_crowded = result.ranking or (story.room.spacing == "tight" and trends.chart(story))
    return (
        answer.overall_sentence(story)
        if result.multi_label and is_crowded and not story.positive
        else Sentence()
    )


def _counted_badge(story: Story, use: Advice) -> Badge:
    """A verdict, marked with how many of the classes that have it do so provisionally."""
    badge, n = story.badge(use), story.provisional[use]
    return replace(badge, provisional=story.words("use.some_provisional", n=n)) if n else badge


def shown_classes(story: Story) -> list[ClassResult]:
    """The classes in page one's table: all, or those that most need attention."""
    if len(story.classes) <= story.room.classes:
        return story.positive_first
    needy = [class_ for class_ in story.by_need if class_.verdict.use != "both" or class_ is story.positive]
    return (needy or story.by_need)[: max(2, story.room.classes - 4)]


def news(story: Story) -> Sentence:
    """What has changed since the baseline or the last run."""
    return story.words.joined([changes.news(story), *trends.news(story)])


def basis(story: Story) -> Iterator[Sentence]:
    """What the figures rest on, where that is not simply every row."""
    if story.result.review and story.result.review.capacity:
        yield story.words("summary.apart_from_queue")
    yield thresholds.in_use(story)
    if story.positive and len(story.classes) > 1:
        yield answer.overall_sentence(story)
    if story.uses["usual"] and (commonest := story.result.overall.commonest):
        share = figures.percent(commonest.accuracy)
        yield story.words("summary.always", name=story.name(commonest.label), share=share)
    yield from rests_on(story)


def meanings(story: Story) -> Iterator[Sentence]:
    """What the verdicts mean, at these targets."""
    words, about = story.words, story.about
    yield story.with_targets("summary.meanings", about.targets)
    if story.targets_raised:
        yield words("summary.targets_raised")
    yield from (words(f"summary.meaning_{use}") for use in ("first", "usual") if story.uses[use])
    if about.default_targets:
        yield words(
            f"summary.default_{'both' if len(about.default_targets) > 1 else about.default_targets[0]}"
        )
    if own := [class_.label for class_ in story.result.classes if class_.targets != about.targets]:
        yield words("summary.own_targets", n=len(own), names=story.names(own, 3))
    if story.provisional:
        yield words("summary.provisional")


def extremes(story: Story) -> list[Sentence]:
    """The best classes and the weakest, where one or a few stand apart from the rest."""
    classes = [class_ for class_ in story.result.classes if class_.support]
    if len(classes) <= 2:
        return []
    f1 = Rates.of((class_.f1 for class_ in classes), [class_.support or 0 for class_ in classes])
    groups = ([classes[c] for c in places] for places in apart(f1, min(EXTREMES_NAMED, len(classes) // 2)))
    ends = {
        end: story.names(class_.label for class_ in group)
        for end, group in zip(("best", "weakest"), groups, strict=True)
        if group and story.fit(group) and all(story.advice[class_.label] != "usual" for class_ in group)
    }
    key = "extremes" if len(ends) == 2 else "best" if "best" in ends else "weakest"
    return [story.words(f"summary.{key}", **ends)] if ends else []


def findings(story: Story) -> list[Finding]:
    """What cannot wait, then what concerns the class that matters most, then by what is at stake."""
    found = [finding for source in SOURCES for finding in source.findings(story)]
    positive = story.about.positive
    found.sort(
        key=lambda finding: (
            not finding.urgent,
            positive is not None and finding.label != positive,
            -finding.stake,
        )
    )
    least = TRIVIAL * max((finding.stake for finding in found if not finding.urgent), default=0)

    def is_worthwhile(finding: Finding) -> bool:
        is_of_positive = positive is not None and finding.label == positive
        return finding.urgent or is_of_positive or finding.stake >= least or finding.section == "classes"

    return list(filter(is_worthwhile, found))[: story.room.findings]


def _table(story: Story, shown: list[ClassResult]) -> Table:
    def row(class_: ClassResult) -> list[Entry]:
        bars = (
            replace(story.value(rate, target, 0), range="", bar=(rate, target))
            for rate, target in (
                (class_.precision, class_.targets.precision),
                (class_.recall, class_.targets.recall),
            )
        )
        name, badge = story.link(class_.label, 26), story.badge(class_.verdict, class_.label)
        return [name, badge, *bars, Value(story.amount(class_.support))]

    notes = [*story.only("summary.neediest", shown), story.words("summary.bars"), *extremes(story)]
    header = story.columns("class", "verdict", "precision_plain", "recall_plain", "items")
    return Table(header, list(map(row, shown)), 2, notes)
