"""The answer in a sentence or two, and the three figures beneath it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reportgen.narrate import cards, figures
from reportgen.narrate.cautions import cautions
from reportgen.narrate.sections import order, parents, review
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Hue, Text
from reportgen.result.classes import ClassResult
from reportgen.result.review import Review
from reportgen.result.values import Estimate

UNBELIEVABLE = 0.5  # a precision below this means that an answer is more often wrong than right
SEVERITY = {"usual": -1, "both": 0, "unknown": 0, "label": 1, "screen": 2, "first": 3, "manual": 3}


@dataclass(frozen=True)
class Tile:
    hue: Hue
    figure: Text
    meaning: Sentence
    detail: Text = ""


def byline(story: Story) -> list[Sentence]:
    """The line under the title: the model, the items and the date."""
    words, about = story.words, story.about
    parts = [words("byline.model", model=about.model)] if about.model else []
    if ranking := story.result.ranking:
        parts = [words("byline.models", total=len(ranking.models))]
    parts.append(words("byline.items", n=story.population))
    if story.result.traffic:
        parts.append(words("traffic.byline"))
    elif story.estimated:
        key = "byline.checked" if story.basis.reason == "spot_check" else "byline.labelled"
        parts.append(words(key, n=story.checked))
    end = words.date(about.date)
    if about.period_start:
        return [*parts, words("byline.period", start=words.date(about.period_start), end=end)]
    return [*parts, words("byline.date", date=end)]


def answer(story: Story) -> list[Sentence]:
    """What the model can be used for, as paragraphs."""
    judged = *story.result.classes, *story.result.parents
    gate, is_usable = story.result.gate, any(class_.verdict.can_label for class_ in judged)
    families, grades = (story.words.joined(part.in_brief(story)) for part in (parents, order))
    caution = [story.words("answer.despite_gate")] if gate and not gate.passed and is_usable else []
    return [*cautions(story), *_advice(story), *filter(None, [families, *caution, grades])]


def _advice(story: Story) -> list[Sentence]:
    """Of one or two classes, each one's advice in full; the class that matters most comes first."""
    classes, words = story.result.classes, story.words
    if story.sole:
        return [cards.action(story, story.sole), cards.recall(story, story.sole)]
    if story.result.review:
        return review.headline(story, story.result.review)
    if not (leader := story.positive or _neediest_of_two(story)):
        usual = [class_ for class_ in classes if story.advice[class_.label] == "usual"]
        if not usual:
            return [words.joined(_uses(story, classes, "all"))]
        leader = usual[0]
    others = [other for other in classes if other is not leader]
    lead = words.joined([*_of_one(story, leader), cards.doubt(story, leader)])
    return [lead, *([_of_others(story, others)] if others else [])]


def _of_one(story: Story, class_: ClassResult, bold: bool = True) -> list[Sentence]:
    """A warning comes before the advice, unless the advice is to check these very answers."""
    action, warnings = cards.action(story, class_), list(_unbelievable(story, [class_]))
    action = action if bold else _plain(action)
    return [action, *map(_plain, warnings)] if story.advice[class_.label] == "first" else [*warnings, action]


def _of_others(story: Story, others: Sequence[ClassResult]) -> Sentence:
    usual = [class_ for class_ in others if story.advice[class_.label] == "usual"]
    rest = [class_ for class_ in others if class_ not in usual]
    said = [_plain(cards.action(story, class_)) for class_ in usual]
    if len(rest) == 1:
        doubt = story.words("doubt.open") if rest[0].verdict.provisional else Sentence()
        said += [*_of_one(story, rest[0], bold=False), doubt]
    elif rest:
        said += map(_plain, _uses(story, rest, "rest"))
    return story.words.joined(said)


def _neediest_of_two(story: Story) -> ClassResult | None:
    """None if there are more classes, or if one sentence does for both."""
    if len(story.classes) > 2 or 2 in (story.uses["both"], story.uses["unknown"]):
        return None
    return max(story.result.classes, key=lambda class_: SEVERITY[story.advice[class_.label]])


def _unbelievable(story: Story, classes: Sequence[ClassResult]) -> Iterator[Sentence]:
    wrong = [
        class_
        for class_ in classes
        if class_.precision.high is not None and class_.precision.high < UNBELIEVABLE
    ]
    for class_ in wrong:
        if len(wrong) <= 2 and not class_.verdict.can_label:
            right = figures.percent(class_.precision.value)
            key = "answer.unbelievable" if class_.precision.value else "answer.never_right"
            yield story.words(key, name=story.name(class_.label), right=right)


def _plain(sentence: Sentence) -> Sentence:
    return Sentence(tuple((text, False) for text, _ in sentence.runs))


def _uses(story: Story, classes: Sequence[ClassResult], scope: str) -> Iterator[Sentence]:
    def said(key: str, group: Sequence[ClassResult], beside: Sequence[ClassResult] = ()) -> Sentence:
        if not group:
            return Sentence()
        if not story.fit([*beside, *group]):
            return story.words(f"answer.{key}.counted", n=len(group), total=len(classes))
        names = story.names((class_.label for class_ in group), len(group))
        return story.words(f"answer.{key}.named", n=len(group), total=len(classes), names=names)

    def having(use: str) -> list[ClassResult]:
        return [class_ for class_ in classes if story.advice[class_.label] == use]

    trusted = [class_ for class_ in classes if class_.verdict.can_label]
    firm = [class_ for class_ in trusted if class_.verdict.firm]
    if len(firm) == len(classes):
        yield story.words(f"answer.{scope}.every", n=len(classes))
    elif firm:
        yield said(f"{scope}.some", firm)
        yield said("also", [class_ for class_ in trusted if not class_.verdict.firm], firm)
    elif trusted:
        yield said(f"{scope}.likely", trusted)
    elif len(having("unknown")) == len(classes):
        yield story.words(f"answer.{scope}.unknown")
        return
    else:
        yield story.words(f"answer.{scope}.none")
    yield said("incomplete", [class_ for class_ in trusted if class_.verdict.can_screen is False])
    yield said("screen", having("screen"))
    yield said("first", having("first"))
    yield said("manual", having("manual"))
    yield from _unbelievable(story, having("manual"))
    yield said("below_chance", list(filter(cards.is_below_chance, classes)))
    yield said("unknown", having("unknown"))
    if (n := sum(class_.verdict.provisional for class_ in classes)) > len(trusted) - len(firm):
        yield story.words("answer.provisional_all" if n == len(classes) else "answer.provisional", n=n)


def tiles(story: Story) -> list[Tile]:
    """The three large figures: of the review queue, or of the class that matters most, or else overall."""
    if (queue := story.result.review) and queue.reviewed and queue.recall.value is not None:
        return _of_queue(story, queue)
    if story.positive:
        return [*_found_and_missed(story, story.positive), _false_alarms(story, story.positive)]
    return _of_labels(story) if story.result.multi_label else _overall(story)


def _of_labels(story: Story) -> list[Tile]:
    """The labels found, the labels that are right, and the items that are wholly right."""
    overall, classes = story.result.overall, story.result.classes

    def tile(key: str, rate: Estimate | None, among: float) -> Tile:
        if not rate or rate.value is None:
            return Tile("right", figures.DASH, story.words(key))
        split = _split(story, [rate.value, 1 - rate.value], among)
        return Tile("right", _figure(story, split, 0), story.words(key), _probably(story, rate))

    return [
        tile("tile.labels_found", overall.micro_recall, sum(class_.support or 0 for class_ in classes)),
        tile("tile.labels_right", overall.micro_precision, sum(class_.predicted for class_ in classes)),
        tile("tile.wholly_right", overall.accuracy, story.result.items),
    ]


def _of_queue(story: Story, queue: Review) -> list[Tile]:
    def tile(key: str, rate: Estimate) -> Tile:
        meaning = story.words(key, name=story.name(queue.label))
        return Tile("right", figures.percent(rate.value), meaning, _probably(story, rate))

    checked = story.words("review.tile.checked", per=review.per_period(story, queue))
    share = story.words("review.tile.share", share=figures.percent(queue.reviewed / queue.items, places=1))
    return [
        Tile("silent", review.checks(queue, queue), checked, share),
        tile("review.tile.found", queue.recall),
        tile("review.tile.precision", queue.precision)
        if queue.amount_recall.value is None
        else tile("review.tile.money", queue.amount_recall),
    ]


def _overall_split(story: Story) -> figures.Split | None:
    """Right, wrong and unanswered."""
    right, answered = story.result.overall.accuracy.value, story.result.overall.coverage.value
    if right is None or answered is None:
        return None
    return _split(story, [right, max(0, answered - right), 1 - answered], story.result.items)


def _split(
    story: Story, shares: list[float], items: float | None, target: float | None = None
) -> figures.Split:
    return figures.split(shares, items if story.basis.plain and (items or 0) >= 100 else None, target)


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
    if not (split := _overall_split(story)):
        return [Tile("right", figures.DASH, words("tile.right"), words("tile.unchecked"))]
    wrong = sum(cell.count for cell in story.mix_ups)
    silent = sum(cell.count for cell in story.result.confusion if cell.predicted is None)

    def counted(items: float) -> Text:
        return (
            words("byline.items", n=int(items)) if story.basis.plain and items and not split.counted else ""
        )

    return [
        Tile("right", _figure(story, split, 0), words("tile.right"), _probably(story, overall.accuracy)),
        Tile("wrong", _figure(story, split, 1), words("tile.wrong"), counted(wrong)),
        Tile("silent", _figure(story, split, 2), words("tile.silent"), counted(silent)),
    ]


def _found_and_missed(story: Story, class_: ClassResult) -> list[Tile]:
    found, missed = (story.words(f"tile.{key}", name=story.name(class_.label)) for key in ("found", "missed"))
    if (recall := class_.recall.value) is None:
        return [Tile("right", figures.DASH, found), Tile("wrong", figures.DASH, missed)]
    split = _split(story, [recall, 1 - recall], class_.support, class_.targets.recall)
    causes = story.of_misses("tile.causes", class_) if class_.missed.abstained else ""
    return [
        Tile(
            "right", _figure(story, split, 0), found, _probably(story, class_.recall, class_.targets.recall)
        ),
        Tile("wrong", _figure(story, split, 1), missed, causes),
    ]


def _false_alarms(story: Story, class_: ClassResult) -> Tile:
    meaning = story.words("tile.false_alarms", name=story.name(class_.label))
    if (precision := class_.precision.value) is None:
        return Tile("wrong", figures.DASH, meaning)
    split = _split(story, [precision, 1 - precision], class_.predicted, class_.targets.precision)
    low, high = class_.precision.low, class_.precision.high
    rest = Estimate() if low is None or high is None else Estimate(1 - precision, 1 - high, 1 - low)
    return Tile("wrong", _figure(story, split, 1), meaning, _probably(story, rest))


def overall_sentence(story: Story) -> Sentence:
    """How many items get the right answer, a wrong one and none; or with several labels, the tiles'."""
    overall = story.result.overall
    if overall.micro_recall and overall.micro_precision:
        rates = overall.micro_recall, overall.micro_precision, overall.accuracy
        found, right_labels, exact = (figures.percent(rate.value) for rate in rates)
        key = "answer.overall_exact" if figures.DASH in (found, right_labels) else "answer.overall_labels"
        return story.words(key, found=found, right=right_labels, exact=exact)
    if not (split := _overall_split(story)):
        return Sentence()
    right, wrong, silent = split.parts
    key = "answer.overall_silent" if silent else "answer.overall"
    return story.words(key, base=split.base, right=right, wrong=wrong, silent=silent)
