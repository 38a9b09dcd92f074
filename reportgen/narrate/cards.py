"""What is said of one class alone: how far its answer is right, how much of it is found, and the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from reportgen.compute.verdicts import FEW_ITEMS
from reportgen.narrate import figures
from reportgen.narrate.advice import concentrates
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Badge, Medium
from reportgen.result.classes import Cell, ClassResult
from reportgen.result.values import Estimate

REMARKED = (
    "never_occurs",
    "never_predicted",
    "no_better_than_chance",
    "precision_uncertain",
    "recall_uncertain",
)


@dataclass(frozen=True)
class Card:
    anchor: str | None
    title: str
    badge: Badge
    answers: Sentence  # how often its answer is right, and what is wrongly given it
    real_ones: Sentence  # how much of it is found, and what it is mistaken for
    remarks: Sentence  # what its verdict's advice does not say
    evidence: Sentence
    only: Medium


def card(story: Story, class_: ClassResult, wrongly_given: Sequence[Cell], only: Medium) -> Card:
    """A class's paragraph. `wrongly_given` are the mix-ups with its answer, the largest first."""
    joined, has_own_targets = story.words.joined, class_.targets != story.about.targets
    targets = story.with_targets("card.own_targets", class_.targets) if has_own_targets else None
    return Card(
        story.anchors.get(class_.label),
        story.title(class_.label, 120),
        story.badge(class_.verdict, class_.label, linked=False),
        _precision(story, class_, wrongly_given),
        recall(story, class_),
        joined([_remark(story, class_), targets, doubt(story, class_)]),
        joined(_evidence(story, class_)),
        only,
    )


def _remark(story: Story, class_: ClassResult) -> Sentence:
    """Why the class has its verdict, where the targets do not explain it; or what the verdict is worth."""
    words, advice, reason = story.words, story.advice[class_.label], class_.verdict.reason
    queue = story.result.review
    if class_ is story.sole:
        return words("card.sole")
    if advice == "usual":
        share, slipped = story.masses[class_.label] / story.total, 1 - (class_.specificity.value or 0)
        shares = {"share": figures.percent(share), "slipped": figures.percent(slipped)}
        return words("card.usual", name=story.name(class_.label), **shares)
    if (
        advice == "first"
        and queue
        and class_ is story.positive
        and concentrates(queue.recall, queue.recall_at_random)
    ):
        recall, random = figures.percent(queue.recall.value), figures.percent(queue.recall_at_random)
        return words("card.queued", recall=recall, random=random)
    if is_below_chance(class_):
        return words("card.below_chance" if class_.recall.value else "card.always_wrong")
    is_first_pass = advice == "screen" or (advice == "first" and class_ is story.positive)
    key = "never_seen" if reason == "never_occurs" and story.estimated else reason
    why = words(f"card.reason.{key}") if reason in REMARKED else _may_guess(story, class_)
    return words.joined([_workload(story, class_) if is_first_pass else None, why])


def _may_guess(story: Story, class_: ClassResult) -> Sentence:
    """What keeps a useful verdict open, when neither rate is in doubt."""
    rates = (class_.precision, class_.targets.precision), (class_.recall, class_.targets.recall)
    is_settled = not any(
        (rate.low or 0) < target <= (rate.high or 1) + figures.EXACT for rate, target in rates
    )
    is_open = (
        class_.verdict.provisional and class_.verdict.use != "manual" and (class_.support or 0) >= FEW_ITEMS
    )
    return story.words("card.may_guess") if is_open and is_settled else Sentence()


def _workload(story: Story, class_: ClassResult) -> Sentence:
    """What a first pass leaves to a person, at the class's real share."""
    if not (story.result.overall.commonest or story.result.multi_label):  # the shares are unknown
        return Sentence()
    shares = story.masses[class_.label] / story.total, story.given[class_.label]
    base = figures.base_for(min(shares))
    real, flagged = (figures.out_of(share, base=base) for share in shares)
    return story.words("card.workload", name=story.name(class_.label), base=base, real=real, flagged=flagged)


def is_below_chance(class_: ClassResult) -> bool:
    """Whether the model clearly gives this answer more readily for other items than for real ones."""
    found, spared = class_.recall.high, class_.specificity.high
    return class_.verdict.use == "manual" and found is not None and spared is not None and found < 1 - spared


def _precision(story: Story, class_: ClassResult, cells: Sequence[Cell]) -> Sentence:
    """How often its answer is right, and what the rest really are."""
    words, rate, target, name = (
        story.words,
        class_.precision,
        class_.targets.precision,
        story.name(class_.label),
    )
    if rate.value is None:
        is_unchecked = story.estimated and class_.predicted
        return words("card.precision_unchecked", name=name) if is_unchecked else Sentence()
    split = figures.rate_and_rest(rate.value, [1], class_.predicted if story.basis.plain else None, target)
    right, wrong = split.parts
    if not (split.counted or wrong):
        span = story.probably(rate, target)
        return words("card.precision_all" if span else "card.precision_all_seen", name=name, range=span)
    key = "card.precision_counted" if split.counted else "card.precision" if right else "card.precision_none"
    told = words(key, name=name, **_rate(story, rate, target, split))
    return words.joined([told, _wrongly_given(story, cells, wrong) if wrong else None])


def _named(story: Story, cells: Sequence[Cell]) -> tuple[str, Sequence[Cell]]:
    """Which cells a sentence names: one with a clear lead, all of a few, or two of many."""
    if len(cells) > 1 and story.commonest(cells):
        return "lead", cells[:1]
    return "all" if len(cells) <= 2 else "some", cells[:2]


def _wrongly_given(story: Story, cells: Sequence[Cell], wrong: Decimal) -> Sentence:
    kind, named = _named(story, cells)
    names = story.names(cell.actual for cell in named)
    if not story.result.multi_label:
        return story.words(f"card.wrong.{kind}", n=wrong, names=names)
    key = "alone" if not cells else "lead" if kind == "lead" else "some"
    return story.words(f"card.given_wrongly.{key}", n=wrong, names=names)


def _rate(story: Story, rate: Estimate, target: float, split: figures.Parts) -> dict[str, object]:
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
    rest = [silent, max(0, 1 - rate.value - silent)]
    split = figures.rate_and_rest(rate.value, rest, class_.support if story.basis.plain else None, target)
    key = "card.recall_counted" if split.counted else "card.recall"
    found = words(key, name=name, **_rate(story, rate, target, split))
    return words.joined([found, _missed(story, class_, *split.parts[1:])])


def _missed(story: Story, class_: ClassResult, unanswered: Decimal, misjudged: Decimal) -> Sentence:
    words, cells = story.words, story.taken_for[class_.label]
    kind, named = _named(story, cells)
    taken = story.names(cell.predicted for cell in named)
    if story.result.multi_label and (missed := unanswered + misjudged):
        instead = words(f"card.instead.{'lead' if kind == 'lead' else 'some'}", taken=taken)
        return words.joined([words("card.left_off", missed=missed), instead if cells else None])
    if not (misjudged and cells):
        return words("card.missed_silent", unanswered=unanswered) if unanswered else Sentence()
    key = f"card.missed_{'both' if unanswered else 'wrong'}.{kind}"
    return words(key, unanswered=unanswered, misjudged=misjudged, taken=taken)


def doubt(story: Story, class_: ClassResult) -> Sentence:
    """What would settle a verdict that is not firm. For a spot check, `audit` says that once for all."""
    verdict = class_.verdict
    if verdict.more_items and story.basis.reason != "spot_check":
        return story.words(
            "card.more_items", n=figures.roughly(verdict.more_items), name=story.name(class_.label)
        )
    return Sentence()


def _evidence(story: Story, class_: ClassResult) -> Iterator[Sentence]:
    words = story.words
    yield words(
        "card.evidence" if story.basis.plain or story.estimated else "card.evidence_weighted",
        correct=story.amount(class_.correct),
        predicted=class_.predicted,
        support=story.amount(class_.support),
    )
    if class_.missed.abstained:
        missed = round(class_.support or 0) - round(class_.correct or 0)
        parts = figures.apportioned([class_.missed.abstained, class_.missed.misjudged or 0], missed)
        yield words(
            "card.evidence_missed", unanswered=story.amount(parts[0]), misjudged=story.amount(parts[1])
        )
    if stratum := story.strata.get(class_.label):
        yield words("card.evidence_checked", checked=stratum.checked, correct=stratum.correct)
