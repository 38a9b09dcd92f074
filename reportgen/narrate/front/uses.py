"""What can the model be used for? This leads when no other question does."""

from collections.abc import Iterator, Sequence
from functools import reduce

from reportgen.narrate import cards, figures
from reportgen.narrate.front import pictures
from reportgen.narrate.front.phrases import headline, name, names, sentence, unbolded
from reportgen.narrate.front.view import Answer, Picture, Squares
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.result.classes import ClassResult

NAMED = 5  # in one clause
USABLE = ("both", "label", "usual", "screen", "first")
UNBELIEVABLE = 0.5  # a precision below this means that an answer is more often wrong than right


def answer(story: Story) -> Answer:
    gate, class_ = story.result.gate, _that_matters(story)
    is_usable = any(
        story.advice[row.label] in USABLE for row in ([class_] if class_ else story.result.classes)
    )
    key = "front.open.passed" if is_usable else "front.open.passed_look"
    opening = story.words(key) if gate and gate.passed else None
    return Answer(
        headline(story, clauses(story), opening),
        _why_of_one(story, class_) if class_ else _why(story),
        pictures.of_class(story, class_) if class_ else _picture(story),
        told=[("sole",)],
    )


def _picture(story: Story) -> Picture:
    """Of the answer that the reason is about, if one cannot be believed."""
    worst = None if story.result.multi_label else _unbelievable(story)
    return Squares([pictures.false_alarms(story, worst)]) if worst else pictures.overall(story)


def clauses(story: Story) -> Iterator[Sentence]:
    """What to do with which classes, in ever fewer words. None leaves a class to be taken as trusted."""
    if class_ := _that_matters(story):
        return _of_one(story, class_)
    return _of_all(story)


def _that_matters(story: Story) -> ClassResult | None:
    """The only class, or `positive`, or of two the one that is not the usual answer."""
    unusual = [class_ for class_ in story.result.classes if story.advice[class_.label] != "usual"]
    return story.sole or story.positive or (unusual[0] if len(unusual) == 1 else None)


def _of_one(story: Story, class_: ClassResult) -> Iterator[Sentence]:
    verdict = class_.verdict
    key: str = story.advice[class_.label]
    if class_ is story.sole:
        key = "sole"
    elif key in ("label", "first") and verdict.can_screen is None:
        key = f"{key}_so_far"
    elif key == "manual" and cards.is_below_chance(class_):
        key = "below_chance"
    elif key == "manual" and verdict.reason != "targets":
        key = verdict.reason
    clause = story.words(f"front.one.{key}", name=name(story, class_.label))
    is_open = verdict.provisional and key not in ("sole", "usual")
    yield story.words("front.provisionally", clause=clause) if is_open else clause
    yield from _of_all(story)


def _having(story: Story, *advice: str) -> list[str]:
    return [label for label, given in story.advice.items() if given in advice]


def _of_all(story: Story) -> Iterator[Sentence]:
    words, trusted = story.words, _having(story, "both", "label")
    if story.uses["unknown"] == len(story.classes):
        yield words("front.all.too_few")
        return

    def said(key: str, labels: Sequence[str]) -> Sentence:
        return words(f"front.all.{key}", names=names(story, labels, NAMED)) if labels else Sentence()

    def together(first: Sentence, *parts: Sentence) -> Sentence:
        return reduce(
            lambda a, b: words("front.clauses", first=a, second=unbolded(b)), filter(None, parts), first
        )

    checked = {use: _having(story, use) for use in ("screen", "first", "manual")}
    unknown, others = _having(story, "unknown"), [said(*pair) for pair in checked.items() if pair[1]]
    named, counted = _trust(story, trusted)
    unjudged = said("unknown", unknown) if len(unknown) <= NAMED else words("front.all.rest_unknown")
    rest = words("front.all.rest") if others or unknown else Sentence()
    if others and max(map(len, checked.values())) <= NAMED:
        if named and (worst := _unbelievable(story)) and checked["manual"] == [worst.label]:
            yield together(said("disbelieve", [worst.label]), named, *others[:-1], unjudged)
        if named or not story.uses["usual"]:
            yield together(named or words("front.all.unchecked"), *others, unjudged)
        else:
            yield together(words("front.bold", clause=others[0]), *others[1:], unjudged)
        if not (named or story.uses["usual"]):
            yield together(words("front.all.unchecked"), *others)
    if not trusted:
        yield words("front.all.none_but_usual" if story.uses["usual"] else "front.all.none")
        return
    incomplete = [label for label in trusted if story.classes[label].verdict.can_screen is False]
    if not others:
        yield together(named, unjudged or said("incomplete", incomplete))
    if named != counted:
        yield together(named, rest)
    if 2 * len(trusted) < len(story.classes) and not story.uses["usual"]:
        yield together(words("front.all.most"), counted)
    yield together(counted, rest)


def _trust(story: Story, trusted: Sequence[str]) -> tuple[Sentence, Sentence]:
    """The classes whose labels can be taken: by name if they are few, and by number."""
    if not trusted:
        return Sentence(), Sentence()
    words, total = story.words, len(story.classes)
    firm = [label for label in trusted if story.classes[label].verdict.firm]
    likely = [label for label in trusted if not story.classes[label].verdict.firm]
    kind = "both" if firm and likely else "firm" if firm else "likely"
    if len(firm or likely) == total != 2:
        return (every := words(f"front.every.{kind}", n=total)), every
    counted = words(f"front.counted.{kind}", n=len(firm or likely), more=len(likely), total=total)
    if max(len(firm), len(likely)) > NAMED:
        return counted, counted
    return words(
        f"front.named.{kind}", firm=names(story, firm, NAMED), likely=names(story, likely, NAMED)
    ), counted


def _why_of_one(story: Story, class_: ClassResult) -> Sentence:
    words, found, right = story.words, Sentence(), Sentence()
    if class_.recall.value is not None:
        found = pictures.rate_clause(story, "recall", class_.recall, class_)
    if class_.precision.value is not None and class_ is not story.sole:
        right = pictures.rate_clause(story, "precision", class_.precision, class_)
    if found and right:
        return sentence(story, words("front.why.both", first=found, second=right))
    return sentence(story, found or right) if found or right else _why(story)


def _why(story: Story) -> Sentence:
    """How often it is right, and the one fact that most changes how to read that."""
    words, overall = story.words, story.result.overall
    if overall.accuracy.value is None:
        return words("front.why.unknown")
    if (
        (found := overall.micro_recall)
        and (true := overall.micro_precision)
        and None not in (found.value, true.value)
    ):
        finds = pictures.rate_clause(story, "labels_due", found)
        gives = pictures.rate_clause(story, "labels_given", true)
        return sentence(story, words("front.why.both", first=finds, second=gives))
    gets = pictures.rate_clause(story, "items", overall.accuracy)
    if worst := _unbelievable(story):
        right = pictures.rate_clause(story, "precision", worst.precision, worst)
        return sentence(story, right if story.dominant else words("front.why.both", first=right, second=gets))
    if usual := story.dominant:
        named, share = name(story, usual.label), figures.percent(usual.accuracy)
        return sentence(story, words("front.why.usual", gets=gets, name=named, share=share))
    partial = [story.classes[label] for label in _having(story, "label")]
    if len(partial) == 1 and partial[0].verdict.can_screen is False:
        share = figures.percent(partial[0].recall.value, partial[0].targets.recall)
        named = name(story, partial[0].label)
        return sentence(story, words("front.why.incomplete", gets=gets, name=named, share=share))
    rates = [story.classes[label].precision.value for label in _having(story, "both", "label")]
    if 0 < len(rates) < len(story.classes) and set(rates) != {1}:
        least = figures.percent(min(rate or 0 for rate in rates), story.about.targets.precision)
        return words("front.why.trusted", gets=gets, least=least)
    return sentence(story, gets)


def _unbelievable(story: Story) -> ClassResult | None:
    """Of a few classes' answers that are surely more often wrong than right, the one given most."""
    if len(story.classes) > NAMED or story.uses["usual"]:
        return None
    wrong = (
        class_
        for class_ in story.result.classes
        if class_.precision.high is not None and class_.precision.high < UNBELIEVABLE and class_.support
    )
    return max(wrong, key=lambda class_: class_.predicted, default=None)
