"""What is said of one class: what to do, why, how sure that is, and the counts behind it."""

from collections.abc import Iterator
from dataclasses import dataclass

from reportgen.narrate import figures
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Badge
from reportgen.result import ClassResult


@dataclass(frozen=True)
class Card:
    anchor: str | None
    title: str
    badge: Badge
    advice: Sentence
    text: Sentence
    evidence: Sentence


def card(story: Story, own: ClassResult) -> Card:
    joined, buys = story.words.joined, screening(story, own)
    is_only_use = own.verdict.use == "screen"
    return Card(
        story.anchors.get(own.label),
        story.title(own.label, 120),
        story.badge(own.verdict),
        joined([action(story, own), doubt(story, own)]),
        joined([precision(story, own), recall(story, own), buys if is_only_use else None]),
        joined([None if is_only_use else buys, *_evidence(story, own)]),
    )


def action(story: Story, own: ClassResult) -> Sentence:
    verdict = own.verdict
    key: str
    if own is story.sole:
        return story.words("answer.sole", name=story.name(own.label))
    if verdict.reason in ("never_occurs", "never_predicted", "no_better_than_chance"):
        key = "never_seen" if verdict.reason == "never_occurs" and story.estimated else verdict.reason
    elif verdict.reason in ("precision_uncertain", "recall_uncertain"):
        key = f"{verdict.use}_{verdict.reason}"
    else:
        key = verdict.use
    return story.words(f"action.{key}", name=story.name(own.label))


def precision(story: Story, own: ClassResult) -> Sentence:
    rate, target, name = own.precision, own.targets.precision, story.name(own.label)
    if rate.value is None:
        return (
            story.words("card.precision_unchecked", name=name)
            if story.estimated and own.predicted
            else Sentence()
        )
    split = figures.split([rate.value, 1 - rate.value], own.predicted if story.basis.exact else None, target)
    if split.counted:
        return story.words(
            "card.precision_counted",
            name=name,
            n=split.base,
            right=split.parts[0],
            percent=figures.percent(rate.value, target),
            range=story.probably(rate, target),
        )
    if not split.parts[1]:
        return story.words("card.precision_all", name=name, range=story.probably(rate, target))
    return story.words(
        "card.precision" if split.parts[0] else "card.precision_none",
        name=name,
        base=split.base,
        n=split.parts[0],
        range=story.probably(rate, target, split.base),
    )


def recall(story: Story, own: ClassResult) -> Sentence:
    words, rate, target, name = story.words, own.recall, own.targets.recall, story.name(own.label)
    if rate.value is None:
        return words("card.recall_unchecked", name=name) if own.support is None else Sentence()
    silent = own.abstained_share or 0
    split = figures.split(
        [rate.value, silent, max(0, 1 - rate.value - silent)],
        own.support if story.basis.exact else None,
        target,
    )
    found, unanswered, misjudged = split.parts
    if split.counted:
        said = words(
            "card.recall_counted",
            name=name,
            n=split.base,
            found=found,
            percent=figures.percent(rate.value, target),
            range=story.probably(rate, target),
        )
    else:
        said = words(
            "card.recall",
            name=name,
            base=split.base,
            found=found,
            range=story.probably(rate, target, split.base),
        )
    cell = story.taken_for.get(own.label)
    if not (misjudged and cell):
        return words.joined(
            [said, words("card.missed_silent", unanswered=unanswered) if unanswered else None]
        )
    is_sole = cell.count == own.missed.misjudged
    key = f"card.missed_{'both' if unanswered else 'wrong'}_{'one' if is_sole else 'several'}"
    return words.joined(
        [said, words(key, unanswered=unanswered, misjudged=misjudged, taken=story.name(cell.predicted))]
    )


def screening(story: Story, own: ClassResult) -> Sentence:
    if not (own.verdict.can_screen and own.screening):
        return Sentence()
    split = figures.split([1 - own.screening.lost, own.screening.lost], target=own.targets.recall)
    return story.words(
        "card.screening" if split.parts[1] else "card.screening_lossless",
        name=story.name(own.label),
        purity=figures.percent(own.screening.purity),
        lost=split.parts[1],
        base=split.base,
    )


def doubt(story: Story, own: ClassResult) -> Sentence:
    verdict = own.verdict
    if verdict.firm or verdict.reason == "never_occurs":
        return Sentence()
    if verdict.more_items is None:
        key = "doubt.too_close" if verdict.too_close else "doubt.open"
        return Sentence() if verdict.use == "unknown" else story.words(key)
    state, more = (
        "unknown" if verdict.use == "unknown" else "provisional",
        "checks" if story.estimated else "items",
    )
    return story.words(
        f"doubt.{state}_{more}", n=figures.roughly(verdict.more_items), name=story.name(own.label)
    )


def _evidence(story: Story, own: ClassResult) -> Iterator[Sentence]:
    words = story.words
    yield words(
        "card.evidence" if story.basis.exact or story.estimated else "card.evidence_weighted",
        correct=story.amount(own.correct),
        predicted=own.predicted,
        support=story.amount(own.support),
    )
    if own.missed.abstained:
        yield words(
            "card.evidence_missed",
            unanswered=story.amount(own.missed.abstained),
            misjudged=story.amount(own.missed.misjudged),
        )
    if stratum := story.strata.get(own.label):
        yield words("card.evidence_checked", checked=stratum.checked, correct=stratum.correct)
    if own.targets != story.about.targets:
        yield story.with_targets("card.own_targets", own.targets)
