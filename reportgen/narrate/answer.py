"""The answer in a sentence or two, and the three figures beneath it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reportgen.narrate import cards, figures
from reportgen.narrate.story import USES, Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Hue, Text
from reportgen.result import ClassResult, Estimate

UNBELIEVABLE = 0.5  # a precision below this means that an answer is more often wrong than right


@dataclass(frozen=True)
class Tile:
    hue: Hue
    figure: Text
    meaning: Sentence
    detail: Text = ""


def byline(story: Story) -> list[Sentence]:
    words, about, result = story.words, story.about, story.result
    parts = [words("byline.model", model=about.model)] if about.model else []
    parts.append(words("byline.items", n=result.items))
    if story.estimated:
        parts.append(words("byline.checked", n=story.checked))
    if about.period_start:
        return [
            *parts,
            words("byline.period", start=words.date(about.period_start), end=words.date(about.date)),
        ]
    return [*parts, words("byline.date", date=words.date(about.date))]


def answer(story: Story) -> list[Sentence]:
    gate, is_usable = story.result.gate, any(own.verdict.can_label for own in story.result.classes)
    caution = [story.words("answer.despite_gate")] if gate and not gate.passed and is_usable else []
    return [*_advice(story), *caution]


def _advice(story: Story) -> list[Sentence]:
    """Of one or two classes, each one's advice in full; the class that matters most comes first."""
    classes, words = story.result.classes, story.words
    if story.sole:
        return [cards.action(story, story.sole), cards.recall(story, story.sole)]
    is_alike = len({own.verdict.use for own in classes}) == 1 and classes[0].verdict.use in (
        "both",
        "unknown",
    )
    if not story.positive and (len(classes) > 2 or (len(classes) == 2 and is_alike)):
        return [words.joined(_uses(story, classes, "all"))]
    own = story.positive or max(
        classes, key=lambda own: USES[:4].index(own.verdict.use) if own.verdict.use != "unknown" else 0
    )
    lead = words.joined([*_unbelievable(story, [own]), cards.action(story, own), cards.doubt(story, own)])
    others = [each for each in classes if each is not own]
    if len(others) == 1:
        return [lead, words.joined([*_unbelievable(story, others), _plain(cards.action(story, others[0]))])]
    return [lead, _plain(words.joined(_uses(story, others, "rest")))] if others else [lead]


def _unbelievable(story: Story, classes: Sequence[ClassResult]) -> list[Sentence]:
    wrong = [own for own in classes if own.precision.high is not None and own.precision.high < UNBELIEVABLE]
    return [
        story.words(
            "answer.unbelievable", name=story.name(own.label), right=figures.percent(own.precision.value)
        )
        for own in wrong
        if len(wrong) <= 2 and not own.verdict.can_label
    ]


def _plain(sentence: Sentence) -> Sentence:
    return Sentence(tuple((text, False) for text, _ in sentence.runs))


def _uses(story: Story, classes: Sequence[ClassResult], scope: str) -> Iterator[Sentence]:
    def said(key: str, group: Sequence[ClassResult]) -> Sentence:
        if not group:
            return Sentence()
        if not story.fit(group):
            return story.words(f"answer.{key}.counted", n=len(group), total=len(classes))
        names = story.names((own.label for own in group), len(group))
        return story.words(f"answer.{key}.named", n=len(group), total=len(classes), names=names)

    def having(use: str) -> list[ClassResult]:
        return [own for own in classes if own.verdict.use == use]

    trusted = [own for own in classes if own.verdict.can_label]
    if len(trusted) == len(classes):
        yield story.words(f"answer.{scope}.every", n=len(classes))
    elif trusted:
        yield said(f"{scope}.some", trusted)
    elif len(having("unknown")) == len(classes):
        yield story.words(f"answer.{scope}.unknown")
        return
    else:
        yield story.words(f"answer.{scope}.none")
    yield said("incomplete", [own for own in trusted if own.verdict.can_screen is False])
    yield said("screen", having("screen"))
    yield said("manual", having("manual"))
    yield from _unbelievable(story, having("manual"))
    yield said("unknown", having("unknown"))
    open_ = sum(own.verdict.provisional for own in classes)
    if open_:
        yield story.words(
            "answer.provisional_all" if open_ == len(classes) else "answer.provisional", n=open_
        )


def tiles(story: Story) -> list[Tile]:
    return _of_class(story, story.positive) if story.positive else _overall(story)


def overall_split(story: Story) -> figures.Split | None:
    """Right, wrong and unanswered."""
    right, answered = story.result.overall.accuracy.value, story.result.overall.coverage.value
    if right is None or answered is None:
        return None
    return _split(story, [right, max(0, answered - right), 1 - answered], story.result.items)


def _split(
    story: Story, shares: list[float], items: float | None, target: float | None = None
) -> figures.Split:
    return figures.split(shares, items if story.basis.exact and (items or 0) >= 100 else None, target)


def _figure(story: Story, split: figures.Split, part: int) -> Sentence:
    return story.words("tile.counted" if split.counted else "tile.rate", n=split.parts[part], base=split.base)


def _probably(story: Story, rate: Estimate, target: float | None = None) -> Text:
    if not (ends := figures.limits(rate, target)):
        return ""
    return story.words(
        "tile.range", percent=figures.percent(rate.value, target, 1), low=ends[0], high=ends[1]
    )


def _overall(story: Story) -> list[Tile]:
    words, overall = story.words, story.result.overall
    if not (split := overall_split(story)):
        return [Tile("right", figures.DASH, words("tile.right"), words("tile.unchecked"))]
    wrong = sum(cell.count for cell in story.mix_ups)
    silent = sum(cell.count for cell in story.result.confusion if cell.predicted is None)

    def counted(items: float) -> Text:
        return (
            words("byline.items", n=int(items)) if story.basis.exact and items and not split.counted else ""
        )

    return [
        Tile("right", _figure(story, split, 0), words("tile.right"), _probably(story, overall.accuracy)),
        Tile("wrong", _figure(story, split, 1), words("tile.wrong"), counted(wrong)),
        Tile("silent", _figure(story, split, 2), words("tile.silent"), counted(silent)),
    ]


def _of_class(story: Story, own: ClassResult) -> list[Tile]:
    words, name = story.words, story.name(own.label)
    found, missed, alarms = (words(f"tile.{key}", name=name) for key in ("found", "missed", "false_alarms"))
    shown = [Tile("right", figures.DASH, found), Tile("wrong", figures.DASH, missed)]
    if (recall := own.recall.value) is not None:
        split = _split(story, [recall, 1 - recall], own.support, own.targets.recall)
        causes = words(
            "tile.causes",
            unanswered=story.amount(own.missed.abstained),
            misjudged=story.amount(own.missed.misjudged),
        )
        shown = [
            Tile(
                "right",
                _figure(story, split, 0),
                found,
                _probably(story, own.recall, own.targets.recall),
            ),
            Tile("wrong", _figure(story, split, 1), missed, causes if own.missed.abstained else ""),
        ]
    if (precision := own.precision.value) is None:
        return [*shown, Tile("wrong", figures.DASH, alarms)]
    split = _split(story, [precision, 1 - precision], own.predicted, own.targets.precision)
    low, high = own.precision.low, own.precision.high
    rest = Estimate() if low is None or high is None else Estimate(1 - precision, 1 - high, 1 - low)
    return [*shown, Tile("wrong", _figure(story, split, 1), alarms, _probably(story, rest))]


def overall_sentence(story: Story) -> Sentence:
    if not (split := overall_split(story)):
        return Sentence()
    right, wrong, silent = split.parts
    key = "answer.overall_silent" if silent else "answer.overall"
    return story.words(key, base=split.base, right=right, wrong=wrong, silent=silent)
