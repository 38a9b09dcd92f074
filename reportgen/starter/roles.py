"""Which readings of the columns fit their names and their cells. Nothing is chosen here."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from reportgen.config.sources import CLASS
from reportgen.headers import loose
from reportgen.ingest.clean.labels import folded
from reportgen.ingest.plan.model import SEPARATOR
from reportgen.starter import names, sets
from reportgen.starter.labels import meaning_no_truth, names_classes, positive_of
from reportgen.starter.preview import Preview

MOST_TRIED = 50  # columns whose names say nothing


@dataclass(frozen=True)
class Roles:
    """One reading: the column of the truth, and what gives the model's answer."""

    actual: str
    answer: str  # a column, or a pattern of score columns
    kind: str = "label"  # or "score", of one of two classes; "pattern"; or "list", of scores
    guessed: str | None = None  # a column that was taken for its cells alone
    is_sure: bool = True  # whether it may be taken unasked, if no other reading fits
    separator: str | None = (
        None  # set if an item has several labels; `kind` may then be "marks", a pattern too
    )


def fitting_roles(
    answers: Preview, truths: Preview, actual: str | None, predicted: str | None, ids: Sequence[str] = ()
) -> list[Roles]:
    """The readings that fit best. With one file, `answers` is `truths`; with two, `ids` join them."""
    free = [
        name
        for name in truths.columns
        if name not in ids[1:] and not (truths is answers and name == predicted)
    ]
    is_named = actual or any(names.states("actual", name) for name in free)
    if not is_named and (marks := sets.true_marks(truths, free, truths is not answers)):
        pattern, classes = marks
        ours = {pattern.replace(CLASS, label) for label in classes if truths is answers}
        others = [name for name in answers.columns if name not in {*ours, *ids[:1]}]
        if found := _of_sets(answers, others, Roles(pattern, "", separator=SEPARATOR), classes, predicted):
            return found
    for columns, evidence in [([actual], "stated")] if actual else _truth_columns(truths, free, answers):
        searches = [_Search(answers, truths, column, evidence, ids[:1]) for column in columns]
        found = [roles for search in searches for roles in search.readings(predicted)]
        if evidence == "cells" and all(roles.kind == "score" for roles in found):
            found = [roles for roles in found if positive_of(truths.labels(roles.actual))] or found
        if found or (columns and evidence == "stated"):
            return found
    return []


def _of_sets(
    answers: Preview, free: Sequence[str], truth: Roles, classes: Collection[str], stated: str | None
) -> list[Roles]:
    """The readings where an item has several labels: a column of them, of 0 and 1 for each, or of scores."""
    if stated:
        return [replace(truth, answer=stated)]
    plain = [name for name in free if not answers.holds_fractions(name)]
    if pattern := score_pattern([name for name in plain if sets.holds_marks(answers, name)], classes):
        return [replace(truth, answer=pattern, kind="marks")]
    plain = [name for name in plain if not sets.holds_marks(answers, name)]
    for found in (
        [name for name in plain if names.states("predicted", name)],
        [name for name in plain if names.hints("predicted", name) or loose(name) == loose(truth.actual)],
    ):
        if found:
            return [replace(truth, answer=name) for name in found]
    pattern = score_pattern(free, classes)
    return [replace(truth, answer=pattern, kind="pattern")] if pattern else []


def _truth_columns(truths: Preview, free: list[str], answers: Preview) -> Iterator[tuple[list[str], str]]:
    """The candidates, from the likeliest kind down, with the evidence for them."""
    yield [name for name in free if names.states("actual", name) and truths.labels(name, True)], "stated"
    free = [name for name in free if not truths.holds_fractions(name) and truths.labels(name)]
    free = [name for name in free if not names.hints("predicted", name)]
    if truths is answers and _is_pipeline_output(answers):
        free = [name for name in free if loose(name) not in names.EITHER]
    yield [name for name in free if names.hints("actual", name)], "stated"
    yield [name for name in free if loose(name) in names.LIKELY_TRUTH], "likely"
    others = list(answers.columns)
    if len(free) > 1 or truths is answers:
        free = [name for name in free[:MOST_TRIED] if truths.holds_labels(name)]
    if truths is not answers:
        yield [name for name in free if loose(name) in map(loose, others)], "likely"
    yield [name for name in free if names.is_outcome(name, others)], "likely"
    yield free, "cells"


def _is_pipeline_output(preview: Preview) -> bool:
    """As Hugging Face's pipelines give it: the model's `label`, and its `score` for that label."""
    scores = [
        name for name in preview.columns if loose(name) == "score" or names.CONFIDENCE.fullmatch(loose(name))
    ]
    is_answered = any(
        names.hints("predicted", name) or names.is_output(name)
        for name in preview.columns
        if name not in scores
    )
    is_scored = sum(map(preview.holds_fractions, preview.columns)) == 1
    has_many = any(len(preview.labels(name)) > 2 for name in preview.columns if loose(name) == "label")
    is_sure = any(
        preview.holds_probabilities(name) and (has_many or is_confidence(preview, name)) for name in scores
    )
    return is_scored and is_sure and not is_answered


@dataclass(frozen=True)
class _Search:
    """For the model's answer, given a column of the truth."""

    answers: Preview
    truths: Preview
    actual: str
    evidence: str  # for `actual`: its name has "stated" it or made it "likely", or only its "cells" have
    ids: Sequence[str]

    @property
    def is_joined(self) -> bool:
        return self.truths is not self.answers

    @property
    def is_firm(self) -> bool:
        """Whether the truth cannot be the model's own output."""
        return self.evidence == "stated" or self.is_joined

    @cached_property
    def free(self) -> list[str]:
        taken = self.ids if self.is_joined else [self.actual]
        return [name for name in self.answers.columns if name not in taken]

    @cached_property
    def labels(self) -> set[str]:
        return set(self.truths.labels(self.actual, everywhere=self.evidence != "cells"))

    @cached_property
    def classes(self) -> set[str]:
        return self.labels - set(meaning_no_truth(self.labels))

    @cached_property
    def pattern(self) -> str | None:
        if self.truths.rows <= len(self.labels):  # with a row for each class, that is a confusion matrix
            return None
        return score_pattern(self.free, self.labels) or score_pattern(self.free, self.classes)

    def readings(self, stated: str | None) -> list[Roles]:
        counts = self.truths.labels(self.actual, everywhere=self.evidence != "cells")
        said = [
            self.answers.labels(name)
            for name in self.free
            if name == stated or names.states("predicted", name)
        ]
        if self.evidence != "cells" and (mark := sets.separator_of(counts, *said)):
            truth = Roles(self.actual, "", separator=mark)
            if found := _of_sets(self.answers, self.free, truth, sets.split(counts, mark), stated):
                return found
        for columns, is_named in [([stated], True)] if stated else self._candidates():
            if self.evidence == "cells" and not self.is_joined:
                columns = [name for name in columns if self._kind(name) != "label" or self._is_alike(name)]
            if columns:
                return [self._roles(name, is_named) for name in columns]
        return []

    def _candidates(self) -> Iterator[tuple[list[str], bool]]:
        """From the likeliest kind down, and whether their names speak for them."""
        answers = self.answers
        scores = [name for name in self.free if self._kind(name) == "score"]
        plain = [name for name in self.free if not answers.holds_fractions(name) or self._is_alike(name)]
        yield [name for name in plain if names.states("predicted", name)], True
        plain = [name for name in plain if not self._is_in_pattern(name) and answers.labels(name)]
        hinted = [name for name in plain if names.hints("predicted", name) and self._kind(name) == "label"]
        yield [name for name in hinted if self._is_alike(name)] or hinted, True
        yield [name for name in plain if self._is_output(name)], True
        yield [self.pattern] if self.pattern else [], True
        yield [name for name in self.free if self._kind(name) == "list"], True
        scores = [] if _is_pipeline_output(answers) and not self.is_firm else scores
        crossing = [name for name in scores if not is_confidence(answers, name)]
        yield from self._scores(crossing)
        yield [name for name in plain[:MOST_TRIED] if self._is_alike(name) and not names.is_id(name)], False
        if self.is_firm or (self.evidence == "likely" and loose(self.actual) not in names.EITHER):
            yield from self._scores([name for name in scores if not names.CONFIDENCE.fullmatch(loose(name))])
        yield self.free if self.is_joined and len(self.free) == 1 else [], False

    def _scores(self, columns: list[str]) -> Iterator[tuple[list[str], bool]]:
        yield [name for name in columns if names.states("predicted", name) or self._is_namesake(name)], True
        yield [name for name in columns if names.SCORE.fullmatch(loose(name))], True
        yield [name for name in columns if names.may_be_scores(name)], True
        yield columns if self.evidence != "cells" else [], False

    def _kind(self, name: str) -> str:
        if name not in self.answers.columns:
            return "pattern"
        if len(self.classes) == 2 and self.answers.midpoint(name) is not None and not self._is_alike(name):
            return "score"
        return "list" if names.may_be_scores(name) and self.answers.list_length(name) > 1 else "label"

    def _is_in_pattern(self, name: str) -> bool:
        before, mark, after = (self.pattern or "").lower().partition("{class}")
        return bool(mark) and name.lower().removeprefix(before).removesuffix(after) in map(
            folded, self.labels
        )

    def _is_namesake(self, name: str) -> bool:
        """As in a Kaggle submission, whose answers have the name of the truth."""
        return self.is_joined and loose(name) == loose(self.actual)

    def _is_alike(self, name: str) -> bool:
        """Whether it holds the truth's labels, or other words for its yes and no."""
        if self.answers.holds_fractions(name) and not self.truths.holds_fractions(self.actual):
            return False
        counts, known = self.answers.labels(name), set(map(folded, self.classes))
        shared = sum(n for label, n in counts.items() if folded(label) in known)
        is_few = len(counts) <= 2 * len(known) + 2 and len(known) > 1
        return (is_few and 2 * shared > counts.total()) or bool(positive_of(counts) and positive_of(known))

    def _is_output(self, name: str) -> bool:
        """Whether a name that could mean many things is here the model's answer."""
        if self._is_namesake(name):
            return True
        if names.is_output(name):
            is_prose = not self._is_alike(name) and names_classes(self.answers.labels(name), self.classes)
            is_plain = self.is_firm or names.is_model(name)
            return is_prose or (is_plain and self._is_alike(name))
        if loose(name) not in names.EITHER or (loose(self.actual) in names.EITHER and not self.is_joined):
            return False
        is_label = loose(name) == "label" and (self.is_firm or _is_pipeline_output(self.answers))
        return is_label or (self.is_firm and self._is_alike(name))

    def _roles(self, answer: str, is_named: bool) -> Roles:
        guessed = self.actual if self.evidence == "cells" else None if is_named else answer
        if not guessed:
            return Roles(self.actual, answer, self._kind(answer))
        if self.is_joined:
            return Roles(self.actual, answer, self._kind(answer), is_sure=not names.hints("actual", answer))

        is_anchored = (is_named if guessed == self.actual else self.is_firm) or self._kind(answer) == "score"
        is_miscast = names.is_model(self.actual) or names.hints("actual", answer)
        return Roles(self.actual, answer, self._kind(answer), guessed, is_anchored and not is_miscast)


def is_confidence(preview: Preview, name: str) -> bool:
    """Whether a probability is that of whichever class was answered: by its name, or as it is never low."""
    values = preview.numbers(name)
    if values is None or (midpoint := preview.midpoint(name)) is None:
        return False
    return bool(names.CONFIDENCE.fullmatch(loose(name))) or bool(np.nanmin(values) >= midpoint)


def score_pattern(columns: Sequence[str], labels: Collection[str]) -> str | None:
    """A pattern such as "p_{class}", if exactly one gives every class a column."""
    classes = set(map(folded, labels))
    if not 2 <= len(classes) <= len(columns):
        return None
    known, longest = {name.lower() for name in columns}, max(sorted(classes), key=len)
    patterns = []
    for name in columns:
        if (at := name.lower().rfind(longest)) >= 0:
            before, after = name[:at], name[at + len(longest) :]
            if all(f"{before}{label}{after}".lower() in known for label in classes):
                patterns.append(f"{before}{{class}}{after}")
    return patterns[0] if len(patterns) == 1 else None
