"""What each cell of a label column means: a class, no truth, or no answer and why."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from reportgen import limits
from reportgen.config.fields import tidy
from reportgen.config.patterns import BY_LABEL
from reportgen.errors import quoted, suggestion
from reportgen.ingest.classes import plausibility
from reportgen.ingest.clean.answers import EXTRACTED, UNLISTED
from reportgen.ingest.clean.extract import Finder, excerpt, first_groups, offer
from reportgen.ingest.clean.labels import Labels, folded, is_fraction, spelling
from reportgen.ingest.plan.model import Answer
from reportgen.tally import NO_ANSWER

REMEMBERED = 2_000_000  # characters of the cells whose meaning is kept for the next chunk


class Meaning(NamedTuple):
    key: str
    why: str = ""  # it has no class; or else the text that its class was taken from
    spelling: str = ""
    extractable: bool = False  # unlisted, though `extract: label` would read it


EMPTY, DECLINED = Meaning(NO_ANSWER, "empty"), Meaning(NO_ANSWER, "declined")


class BadLabel(ValueError):
    """Carries the cell's text; the caller knows its place."""

    def __init__(self, text: str, message: str) -> None:
        super().__init__(message)
        self.text = text


class Meanings:
    """Of one column: a model's answers, or the truth if `answer` is None."""

    def __init__(self, labels: Labels, answer: Answer | None, no_truth: frozenset[str]) -> None:
        self.labels, self.answer = labels, answer
        self.no_class = answer.abstain if answer else no_truth
        self.extract = answer.extract if answer else None
        self.known: dict[str, Meaning] = {}

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.labels.listed, self.no_class)

    def of(self, texts: Sequence[str]) -> list[Meaning]:
        """The meaning of each of a chunk's distinct cells."""
        new = [text for text in texts if text not in self.known]
        parts = first_groups(self.extract, new) if self.extract and self.extract != BY_LABEL else new
        self.known.update(zip(new, map(self._meaning, new, parts), strict=True))
        meanings = [self.known[text] for text in texts]
        if new and sum(map(len, self.known)) > REMEMBERED:
            self.known.clear()
        return meanings

    def _is_no_class(self, text: str) -> bool:
        return bool(self.no_class) and folded(text) in self.no_class and not self.labels.lists(text)

    def _meaning(self, text: str, part: str) -> Meaning:
        """`part` is what a pattern took from the text, or else all of it."""
        if not tidy(text):
            return EMPTY
        if self._is_no_class(text) or (part is not text and tidy(part) and self._is_no_class(part)):
            return DECLINED
        key, end = self.labels.key(part) if tidy(part) else None, 0
        if key is None and self.answer and self.answer.retired and folded(part) in self.answer.retired:
            key = folded(part)
        if key is None and self.extract == BY_LABEL:
            key, end = self.finder.find(text)
            if key == NO_ANSWER:
                return DECLINED
            part = key or part
        elif key and self.extract:
            end = text.rfind(part) + len(part)
        if key is None and self.answer and self.answer.unlisted == "abstain":
            is_extractable = bool(not self.extract and self.labels.listed and self.finder.find(text)[0])
            return Meaning(NO_ANSWER, UNLISTED + excerpt(text), "", is_extractable)
        if key is None or len(tidy(part)) > limits.LABEL_LENGTH:
            raise BadLabel(text, self._refusal(text, part))
        return Meaning(key, EXTRACTED + excerpt(text, end) if self.extract else "", spelling(part))

    def _refusal(self, text: str, part: str) -> str:
        listed = [spec.label for spec in self.labels.listed]
        abstain = "set `unlisted: abstain`" if listed else "list `classes` and set `unlisted: abstain`"
        if self.extract == BY_LABEL:
            return (
                f"{quoted(text)} names none of `classes`, or several. To count such answers as no answer, "
                f"{abstain}; if it means one class, add its words to that class's `aliases`."
            )
        if not tidy(part):
            return (
                f"{quoted(text)} does not match `extract`. Mend the pattern; or, to count such answers as "
                f"no answer, {abstain}."
            )
        if len(tidy(part)) > limits.LABEL_LENGTH:
            return (
                f"{quoted(part)} has over {limits.LABEL_LENGTH:,} characters, too many for a label. Check "
                "the column; for free text, list `classes` and set `extract: label` and `unlisted: abstain`."
            )
        unknown = f"{quoted(part)} is not one of `classes`. {suggestion(part, listed, 'classes')}"
        add = "Add it there, or to a class's `aliases`"
        if not self.answer:
            return f"{unknown} {add}; if it means that the truth is not known, list it under `no_truth`."
        if is_fraction(part) and not any(map(is_fraction, listed)):
            return plausibility.looks_like_scores([part])
        extract = "" if self.extract else offer([tidy(text)], self.labels.listed, are_listed=True)
        add = f"{extract}Or a{add[1:]}" if extract else add
        changed = " If the classes have changed since, name it under `baseline.merge`." * (
            self.answer.role == "baseline"
        )
        return f"{unknown} {add}; if it means no answer, use `abstain` or `unlisted: abstain`.{changed}"
