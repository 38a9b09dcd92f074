"""What is said of one class: what to do, why, how sure that is, and the counts behind it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reportgen.narrate import figures
from reportgen.narrate.advice import concentrates
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Badge
from reportgen.result.classes import Cell, ClassResult
from reportgen.result.values import Estimate


@dataclass(frozen=True)
class Card:
    anchor: str | None
    title: str
    badge: Badge
    advice: Sentence
    text: Sentence
    evidence: Sentence


def card(story: Story, class_: ClassResult) -> Card:
    """A class's paragraph."""
    joined, buys = story.words.joined, _screening(story, class_)
    is_only_use = class_.verdict.use == "screen"
    return Card(
        story.anchors.get(class_.label),
        story.title(class_.label, 120),
        story.badge(class_.verdict, class_.label, linked=False),
        joined([action(story, class_), doubt(story, class_)]),
        joined([_precision(story, class_), recall(story, class_), buys if is_only_use else None]),
        joined([None if is_only_use else buys, *_evidence(story, class_)]),
    )


def action(story: Story, class_: ClassResult) -> Sentence:
    """The advice that a class's verdict amounts to."""
    verdict = class_.verdict
    key: str
    if class_ is story.sole:
        return story.words("answer.sole", name=story.name(class_.label))
    if story.advice[class_.label] == "first":
        return _check_first(story, class_)
    if story.advice[class_.label] == "usual":
        share, slipped = story.masses[class_.label] / story.total, 1 - (class_.specificity.value or 0)
        shares = {"share": figures.percent(share), "slipped": figures.percent(slipped)}
        return story.words("action.usual", name=story.name(class_.label), **shares)
    if is_below_chance(class_):
        key = "below_chance" if class_.recall.value else "always_wrong"
    elif verdict.reason in ("never_occurs", "never_predicted", "no_better_than_chance"):
        key = "never_seen" if verdict.reason == "never_occurs" and story.estimated else verdict.reason
    elif verdict.reason in ("precision_uncertain", "recall_uncertain"):
        key = f"{verdict.use}_{verdict.reason}"
    else:
        key = verdict.use
    return story.words(f"action.{key}", name=story.name(class_.label))


def _check_first(story: Story, class_: ClassResult) -> Sentence:
    name, queue = story.name(class_.label), story.result.review
    if queue and class_ is story.positive and concentrates(queue.recall, queue.recall_at_random):
        recall, random = figures.percent(queue.recall.value), figures.percent(queue.recall_at_random)
        return story.words("action.queued", name=name, recall=recall, random=random)
    flagged = story.given[class_.label]
    recall = figures.percent(class_.recall.value, class_.targets.recall)
    span = story.probably(class_.recall, class_.targets.recall)
    return story.words("action.first", name=name, flagged=figures.percent(flagged), recall=recall, range=span)


def is_below_chance(class_: ClassResult) -> bool:
    """Whether the model clearly gives this answer more readily for other items than for real ones."""
    found, spared = class_.recall.high, class_.specificity.high
    return class_.verdict.use == "manual" and found is not None and spared is not None and found < 1 - spared


def _precision(story: Story, class_: ClassResult) -> Sentence:
    rate, target, name = class_.precision, class_.targets.precision, story.name(class_.label)
    if rate.value is None:
        is_unchecked = story.estimated and class_.predicted
        return story.words("card.precision_unchecked", name=name) if is_unchecked else Sentence()
    split = figures.split(
        [rate.value, 1 - rate.value], class_.predicted if story.basis.plain else None, target
    )
    right, wrong = split.parts
    if not (split.counted or wrong):
        return story.words("card.precision_all", name=name, range=story.probably(rate, target))
    key = "card.precision_counted" if split.counted else "card.precision" if right else "card.precision_none"
    return story.words(key, name=name, **_rate(story, rate, target, split))


def _rate(story: Story, rate: Estimate, target: float, split: figures.Split) -> dict[str, object]:
    """What a sentence on precision or recall is filled in with."""
    return {
        "n": split.base if split.counted else split.parts[0],
        "right": split.parts[0],
        "base": split.base,
        "percent": figures.percent(rate.value, target),
        "range": story.probably(rate, target, None if split.counted else split.base),
    }


def recall(story: Story, class_: ClassResult) -> Sentence:
    """How much of a class is found, and what becomes of the rest."""
    words, rate, target, name = story.words, class_.recall, class_.targets.recall, story.name(class_.label)
    if rate.value is None:
        return words("card.recall_unchecked", name=name) if class_.support is None else Sentence()
    silent = class_.abstained_share or 0
    shares = [rate.value, silent, max(0, 1 - rate.value - silent)]
    split = figures.split(shares, class_.support if story.basis.plain else None, target)
    key = "card.recall_counted" if split.counted else "card.recall"
    found = words(key, name=name, **_rate(story, rate, target, split))
    return words.joined([found, _missed(story, class_, *split.parts[1:])])


def _missed(story: Story, class_: ClassResult, unanswered: int, misjudged: int) -> Sentence:
    cells = story.taken_for[class_.label]
    if story.result.multi_label:
        return _left_off(story, cells, unanswered + misjudged)
    if not (misjudged and cells):
        return story.words("card.missed_silent", unanswered=unanswered) if unanswered else Sentence()
    if len(cells) > 1 and story.commonest(cells):
        kind, named = "several", cells[:1]
    else:
        kind, named = ("one", cells) if len(cells) <= 2 else ("scattered", cells[:2])
    key = f"card.missed_{'both' if unanswered else 'wrong'}_{kind}"
    taken = story.names(cell.predicted for cell in named)
    return story.words(key, unanswered=unanswered, misjudged=misjudged, taken=taken)


def _left_off(story: Story, cells: Sequence[Cell], missed: int) -> Sentence:
    if not missed:
        return Sentence()
    instead = [
        story.words("card.instead", taken=story.name(cell.predicted)) for cell in story.commonest(cells)
    ]
    return story.words.joined([story.words("card.left_off", missed=missed), *instead])


def _screening(story: Story, class_: ClassResult) -> Sentence:
    if not (class_.verdict.can_screen and class_.screening) or story.advice[class_.label] == "usual":
        return Sentence()
    split = figures.split([1 - class_.screening.lost, class_.screening.lost], target=class_.targets.recall)
    return story.words(
        "card.screening" if split.parts[1] else "card.screening_lossless",
        name=story.name(class_.label),
        purity=figures.percent(class_.screening.purity),
        lost=split.parts[1],
        base=split.base,
    )


def doubt(story: Story, class_: ClassResult) -> Sentence:
    """Why a verdict is not firm, and what would settle it."""
    verdict = class_.verdict
    if verdict.firm or verdict.reason == "never_occurs":
        return Sentence()
    if verdict.more_items is None:
        is_near_target = verdict.too_close and verdict.reason != "no_better_than_chance"
        key = "doubt.too_close" if is_near_target else "doubt.open"
        return Sentence() if verdict.use == "unknown" else story.words(key)
    state = "unknown" if verdict.use == "unknown" else "provisional"
    if story.basis.reason == "spot_check":
        return story.words(f"doubt.{state}_checks", n=verdict.more_items)
    more = figures.roughly(verdict.more_items)
    return story.words(f"doubt.{state}_items", n=more, name=story.name(class_.label))


def _evidence(story: Story, class_: ClassResult) -> Iterator[Sentence]:
    words = story.words
    yield words(
        "card.evidence" if story.basis.plain or story.estimated else "card.evidence_weighted",
        correct=story.amount(class_.correct),
        predicted=class_.predicted,
        support=story.amount(class_.support),
    )
    if class_.missed.abstained:
        yield story.of_misses("card.evidence_missed", class_)
    if stratum := story.strata.get(class_.label):
        yield words("card.evidence_checked", checked=stratum.checked, correct=stratum.correct)
    if class_.targets != story.about.targets:
        yield story.with_targets("card.own_targets", class_.targets)
