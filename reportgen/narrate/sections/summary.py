"""Page one, which must be enough to decide by."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from reportgen.narrate import answer, figures, gate
from reportgen.narrate.sections import (
    audit,
    changes,
    classes,
    costs,
    mistakes,
    mix,
    record,
    scores,
    slices,
    thresholds,
    trends,
)
from reportgen.narrate.story import USES, Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Entry, Finding, Section, Table, Value
from reportgen.result import ClassResult

SOURCES = (trends, audit, slices, mix, costs, thresholds, mistakes, scores, classes, record)
TRIVIAL = 0.07  # of the largest stake


def section(story: Story) -> Section:
    words, every = story.words, len(story.classes) <= story.room.classes
    uses = Counter(own.verdict.use for own in story.result.classes)
    table = _table(story, shown_classes(story))
    return Section(
        "summary",
        words("summary.heading"),
        {
            "gate": gate.decision(story, story.room.checks),
            "news": news(story),
            "answer": answer.answer(story),
            "note": story.about.look.note,
            "tiles": answer.tiles(story),
            "basis": words.joined(basis(story)),
            "uses_heading": words("summary.uses" if every else "summary.uses_of_many"),
            "counts": [] if every else [(story.badge(use), figures.count(uses[use])) for use in USES],
            "table": table,
            "meanings": words.joined(meanings(story)),
            "findings": findings(story),
        },
    )


def shown_classes(story: Story) -> list[ClassResult]:
    if len(story.classes) <= story.room.classes:
        return sorted(story.result.classes, key=lambda own: own is not story.positive)
    needy = [own for own in story.by_need if own.verdict.use != "both" or own is story.positive]
    return (needy or story.by_need)[: max(2, story.room.classes - 4)]


def news(story: Story) -> Sentence:
    return story.words.joined([changes.news(story), *trends.news(story)])


def basis(story: Story) -> Iterator[Sentence]:
    """What the figures rest on, where that is not simply every row."""
    result, words = story.result, story.words
    if story.positive and len(story.classes) > 1:
        yield answer.overall_sentence(story)
    left_out = sum(result.rows.left_out.get(cause, 0) for cause in ("no_truth", "revised"))
    if left_out and not story.estimated:
        yield words("summary.left_out", n=left_out)
    if not story.basis.exact:
        yield words(f"summary.basis.{story.basis.reason}", n=story.checked, total=result.items)


def meanings(story: Story) -> Iterator[Sentence]:
    words, about = story.words, story.about
    yield story.with_targets("summary.meanings", about.targets)
    if about.default_targets:
        yield words(
            f"summary.default_{'both' if len(about.default_targets) > 1 else about.default_targets[0]}"
        )
    if own := [each.label for each in story.result.classes if each.targets != about.targets]:
        yield words("summary.own_targets", n=len(own), names=story.names(own, 3))
    if any(each.verdict.provisional for each in shown_classes(story)):
        yield words("summary.provisional")


def extremes(story: Story) -> list[Sentence]:
    overall = story.result.overall
    if overall.best is None or len(story.classes) <= 2:
        return []
    return [
        story.words("summary.extremes", best=story.name(overall.best), weakest=story.name(overall.weakest))
    ]


def findings(story: Story) -> list[Finding]:
    """What cannot wait, then what concerns the class that matters most, then by what is at stake."""
    found = [finding for source in SOURCES for finding in source.findings(story)]
    positive = story.about.positive
    found.sort(key=lambda own: (not own.urgent, positive is not None and own.label != positive, -own.stake))
    least = TRIVIAL * max((own.stake for own in found if not own.urgent), default=0)
    worthwhile = [
        own
        for own in found
        if own.urgent
        or own.stake >= least
        or own.section == "classes"
        or (positive is not None and own.label == positive)
    ]
    return worthwhile[: story.room.findings]


def _table(story: Story, shown: list[ClassResult]) -> Table:
    words = story.words

    def row(own: ClassResult) -> list[Entry]:
        bars = (
            replace(story.value(rate, target, 0), range="", bar=(rate, target))
            for rate, target in ((own.precision, own.targets.precision), (own.recall, own.targets.recall))
        )
        return [
            story.link(own.label, 26),
            story.badge(own.verdict, own.label),
            *bars,
            Value(story.amount(own.support)),
        ]

    notes = [words("summary.bars")]
    if len(shown) < len(story.classes):
        notes.insert(0, words("summary.neediest", n=len(shown), total=len(story.classes)))
    notes += extremes(story)
    header = story.columns("class", "verdict", "precision_plain", "recall_plain", "items")
    return Table(header, list(map(row, shown)), 2, notes)
