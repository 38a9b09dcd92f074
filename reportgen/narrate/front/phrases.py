"""Sentences out of clauses, their length, and the figures that several answers share."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from reportgen.compute.stats.intervals import SLACK
from reportgen.narrate import figures
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence, width
from reportgen.narrate.view import Text

HEADLINE_WORDS, HEADLINE_EMS = 25, 88
NAME_WORDS = 6
UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
PLAIN_CHANGE = 0.05  # from this size, a change is told in whole points


def length(*texts: Text) -> int:
    """In words. Where a script has no spaces, two characters count as one."""
    text = " ".join(map(str, texts))
    spaced = (word for word in text.split() if not UNSPACED.search(word))
    return sum(1 for _ in spaced) + math.ceil(len(UNSPACED.findall(text)) / 2)


def sentence(story: Story, clause: Sentence, opening: Sentence | None = None) -> Sentence:
    """A clause as a sentence. An opening goes before it, and is then all that is bold."""
    if opening:
        return story.words("front.opened", opening=opening, clause=unbolded(clause))
    (first, bold), *rest = story.words("front.sentence", clause=clause).runs
    return Sentence(((first[:1].upper() + first[1:], bold), *rest))


def unbolded(text: Sentence) -> Sentence:
    return Sentence(tuple((run, False) for run, _ in text.runs))


def headline(story: Story, clauses: Iterable[Sentence], opening: Sentence | None = None) -> Sentence:
    """Of the first clause that is short enough. Failing all, the opening stands alone."""
    for clause in clauses:
        said = sentence(story, clause, opening)
        if length(said) <= HEADLINE_WORDS and width(said.plain) <= HEADLINE_EMS:
            return said
    return story.words("front.alone", opening=opening) if opening else said


def name(story: Story, label: str | None) -> Sentence:
    """A class's name, cut to what a headline has room for."""
    titles = (story.title(label, ems) for ems in (20, 15, 11, 8, 4))
    return story.words("name", name=next(title for title in titles if length(title) <= NAME_WORDS))


def names(story: Story, labels: Sequence[str], most: int = 3) -> Sentence:
    """Up to `most` of them, the last part counting the others."""
    return story.words.listed([*(name(story, label) for label in labels[:most]), *labels[most:]], most)


def of_accuracy(story: Story, said: Sentence) -> Sentence:
    """A sentence on accuracy, which is no comfort where one class is nearly everything."""
    if not (usual := story.dominant):
        return said
    share = figures.percent(usual.accuracy)
    return story.words.joined(
        [said, story.words("front.why.hollow", name=name(story, usual.label), share=share)]
    )


def target(story: Story, metric: str, label: str | None) -> float | None:
    """What a figure must not be rounded across: a floor that it fails, or else its class's target."""
    for check in story.failed:
        if (check.kind, check.metric, check.label) == ("floor", metric, label):
            return check.limit
    class_ = story.classes.get(label or "")
    return getattr(class_.targets, metric, None) if class_ else None


@dataclass(frozen=True)
class Shift:
    """A rate before and after, out of 100. As printed, the size is the difference between the two."""

    metric: str
    label: str | None
    before: float
    after: float
    was: str
    now: str
    size: str
    places: int


def shift(story: Story, metric: str, label: str | None, before: float, after: float) -> Shift:
    """With places enough for the change to show, and to read as over the gate's limit if it is."""
    checks = story.result.gate.checks if story.result.gate else ()
    limit = next((check.limit for check in checks if check.kind == "drop"), 0)
    least = 100 * limit if before - after > limit + SLACK else 0
    for places in range(0 if abs(after - before) >= PLAIN_CHANGE else 1, 5):
        was, now = (figures.out_of(end, target(story, metric, label), places) for end in (before, after))
        size = abs(figures.exactly(now) - figures.exactly(was))
        if size > least + SLACK or abs(after - before) <= figures.EXACT:
            break
    if places == 1 and all(figures.exactly(end) % 1 == 0 for end in (was, now)):
        was, now, places = was.removesuffix(".0"), now.removesuffix(".0"), 0
    return Shift(metric, label, before, after, was, now, f"{size.normalize():f}", places)
