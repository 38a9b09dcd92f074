"""What the values of the two sides are: classes, other codes for them, free text, or no truth."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from itertools import islice

import numpy as np

from reportgen.config.model import ClassSpec
from reportgen.ingest.checks import codes
from reportgen.ingest.checks.pairs import Pairs
from reportgen.ingest.clean.extract import Finder, first_groups, wrapping
from reportgen.ingest.clean.labels import folded

YES = {"1", "true", "t", "yes", "y", "positive", "pos", "是"}
NO = {"0", "-1", "false", "f", "no", "n", "negative", "neg", "否"}
MARKS = re.compile(r"""[,:;!?*"`()\[\]{}<>@=\n。，：！？]|\.(?=\s|$)|(?<!\w)'""")
ADDRESS = re.compile(r"\w@\w|://")
MOST_CLASSES = 2_000
TRIED = 500  # distinct answers that are searched for the classes


def positive_of(labels: Collection[str]) -> str | None:
    """The label that means yes, if there are two and the other means no."""
    if len(labels) != 2 or not any(folded(label) in NO for label in labels):
        return None
    return next((label for label in labels if folded(label) in YES), None)


def meaning_no_truth(truths: Collection[str], answers: Collection[str] | None = None) -> list[str]:
    """The true labels that stand for "not labelled". Without `answers`, the other labels stand in."""
    if answers is None:
        answers = set(truths) - set(meaning_no_truth(truths, ["0", "1"]))
    spelt = {folded(label): label for label in truths}
    said = _pairs({(text := spelt.get(folded(answer), answer), text): 1 for answer in answers}, truths)
    return [params["label"] for _, params in codes.null_like_truth(said, (), None, ())]


def _pairs(items: Mapping[tuple[str, str], float], others: Iterable[str] = ()) -> Pairs:
    places = {label: n for n, label in enumerate(sorted({label for pair in items for label in pair}))}
    actual, predicted = (np.array([places[pair[side]] for pair in items], np.int64) for side in (0, 1))
    return Pairs(
        list(places), actual, predicted, np.array([*items.values()], float), unanswered=frozenset(others)
    )


def named_in(answers: Collection[str], classes: Collection[str]) -> dict[str, str | None]:
    """The one class that each of the first answers names, as `extract: label` would read it."""
    if not 0 < len(classes) <= MOST_CLASSES or not answers:
        return {}
    finder = Finder([ClassSpec.model_construct(label=label) for label in classes])
    return {answer: finder.find(answer)[0] for answer in islice(answers, TRIED)}


def names_classes(answers: Collection[str], classes: Collection[str]) -> bool:
    """Whether at least half of these answers name a class."""
    found = named_in(answers, classes)
    return 2 * sum(map(bool, found.values())) >= len(found) > 0


def are_free_text(strangers: Collection[str], classes: Collection[str]) -> bool:
    """Whether answers that are no true class hold sentences or marks, and not just further classes."""
    marks = {mark for label in classes for mark in MARKS.findall(label)}
    most_words = max(3, 2 + max(len(label.split()) for label in classes))
    longest = max(40, 2 * max(map(len, classes)))
    if any(
        len(text) > longest or len(text.split()) > most_words or set(MARKS.findall(text)) - marks
        for text in strangers
    ):
        return True
    if sum(not text.isdigit() for text in strangers) > max(20, 3 * len(classes)):
        return True
    return len(strangers) >= max(3, len(classes)) and names_classes(strangers, classes)


def is_row_text(label: str, rows: int) -> bool:
    """Whether a value of the truth reads as one row's own text, which must stay out of a config."""
    return rows < 3 and (len(label) > 60 or len(label.split()) > 8 or bool(ADDRESS.search(label)))


def unwrapping(strangers: Collection[str], classes: Collection[str]) -> str | None:
    """The `extract` for answers such as `LABEL_1`, where `extract: label` sees one word."""
    if len(strangers) > len(classes) or all(named_in(strangers, classes).values()):
        return None
    pattern = wrapping(strangers, classes)
    if not pattern or " " in pattern or ADDRESS.search(pattern):
        return None
    return pattern if {*map(folded, first_groups(pattern, [*strangers]))} <= {*map(folded, classes)} else None


def aliases_by_meaning(classes: Collection[str], answers: Collection[str]) -> dict[str, str]:
    """Each answer to its class, where the two sides have different words for yes and no."""
    yes, said = positive_of(classes), positive_of(answers)
    if not (yes and said):
        return {}
    (no,) = set(classes) - {yes}
    meant = {answer: yes if answer == said else no for answer in sorted(answers)}
    return {answer: label for answer, label in meant.items() if folded(answer) != folded(label)}


def aliases_in_text(classes: Collection[str], answers: Collection[str]) -> dict[str, str]:
    """For a truth of yes and no: the other two words for them that free-text answers use, if they do."""
    for words in (("yes", "no"), ("true", "false"), ("positive", "negative")) if positive_of(classes) else ():
        if names_classes(answers, words):
            return aliases_by_meaning(classes, words)
    return {}


def aliases_by_agreement(items: Mapping[tuple[str, str], float]) -> dict[str, str]:
    """Each answer that is never true to the class that it goes with, if that is clearly no accident."""
    pairs = _pairs(items)
    params = dict(codes.doubts(pairs, is_listed=False)).get("codings_differ", {})
    if "mend" not in params:
        return {}
    meant = dict(zip(params["answers"], params["labels"], strict=True))
    places = {pairs.labels.index(answer): pairs.labels.index(label) for answer, label in meant.items()}
    return meant if pairs.relabelled(places).z >= codes.CLEARLY else {}


def label_separator(truths: Counter[str]) -> str | None:
    """The mark between labels, if many of the truth's values are several of its other values joined."""
    for mark in "|;,":
        joined = [
            text
            for text in truths
            if mark in text and all(part.strip() in truths for part in text.split(mark))
        ]
        if len(joined) >= max(2, len(truths) / 4):
            return mark
    return None
