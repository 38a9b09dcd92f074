"""A chunk's cells to clean columns: labels as class keys, numbers as numbers. Errors here know their line."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen import limits
from reportgen.config.slices import Banded
from reportgen.errors import InputError, quoted
from reportgen.ingest.classes import plausibility
from reportgen.ingest.clean import numbers
from reportgen.ingest.clean.answers import UNLISTED, Coded, decide, from_scores
from reportgen.ingest.clean.bands import band_of
from reportgen.ingest.clean.ids import as_numbers, joinable
from reportgen.ingest.clean.labels import as_ids, as_text, distinct, spelling
from reportgen.ingest.clean.meanings import BadLabel, Meaning, Meanings
from reportgen.ingest.clean.times import NO_TIME
from reportgen.ingest.formats.table import Chunk, Table
from reportgen.ingest.plan.model import Answer, Plan, Side
from reportgen.tally import Floats, Ints, Tally

EXAMPLE_LENGTH = 300
LEAST_WEIGHT = 1e-60  # and the inverse is the most, so that sums of squares can be squared again


class Cleaner:
    """Cleans one side's chunks, and notes in the tally how their labels were written."""

    def __init__(self, plan: Plan, side: Side, tally: Tally) -> None:
        self.plan, self.side, self.tally = plan, side, tally
        answers = {answer.role: answer for answer in side.answers}
        self.meanings = {
            role: Meanings(plan.labels, answers.get(role), side.no_truth)
            for role in ("actual", "baseline_actual", *answers)
        }
        self.keys: dict[str, set[str]] = {"actual": set(), "predicted": set(), "baseline": set()}

    def clean(self, table: Table, chunk: Chunk) -> dict[str, pa.Array]:
        """The chunk starts with the side's columns, in their order."""
        self.table, self.places = table, chunk.places
        self.cells = dict(zip(self.side.columns, chunk.columns, strict=False))
        columns = {field: self.field(field, name) for field, name in self.side.fields.items()}
        for answer in self.side.answers:
            columns |= self.answer(answer)
        if sum(map(len, self.keys.values())) > limits.CLASSES:
            plausibility.require_few_classes(table.name, **self.keys)
        return columns

    def error(self, row: int, column: str, message: str) -> InputError:
        return self.table.error(int(self.places[row]), f"column {quoted(column)}: {message}")

    def field(self, field: str, name: str) -> pa.Array:
        column, (kind, _, number) = self.cells[name], field.partition(":")
        if kind == "id":
            is_joined = self.side.by_id and not self.plan.strata
            if is_joined and (whole := as_numbers(column)):
                return whole
            ids = as_ids(column)
            needed = self.side.by_id or self.plan.strata
            if needed and (row := pc.index(ids, "").as_py()) >= 0:
                raise self.error(row, name, "the id is empty. Fill it in, or remove the row.")
            return joinable(ids) if is_joined else ids
        if kind == "group":
            return as_ids(column)
        if kind in ("actual", "baseline_actual"):
            return self.label_column(name, kind)[0].array()
        if kind == "count":
            return pa.array(self.numbers(name, partial(numbers.counts, delimiter=self.table.delimiter)))
        if kind == "time" and self.plan.calendar:
            days = self.numbers(name, self.plan.calendar.clock.days)
            return pa.array(days.astype(np.int32), mask=days == NO_TIME)
        if kind == "amount":
            return pa.array(self.numbers(name, partial(numbers.amounts, delimiter=self.table.delimiter)))
        if kind == "weight":
            return pa.array(self.weights(name))
        if kind == "slice":
            return self.slice_values(name, self.plan.slices[int(number)]).array()
        return (
            pc.utf8_slice_codeunits(as_text(column), 0, EXAMPLE_LENGTH)
            if kind == "example"
            else as_text(column)
        )

    def weights(self, name: str) -> Floats:
        weights = self.numbers(name, partial(numbers.weights, delimiter=self.table.delimiter))
        if np.isnan(weights).any():
            raise self.error(int(np.isnan(weights).argmax()), name, "the weight is missing. Fill it in.")
        if (shift := self.plan.weight_shift) is None:
            return weights
        return np.where(weights > 0, np.ldexp(weights, shift).clip(LEAST_WEIGHT, 1 / LEAST_WEIGHT), 0)

    def slice_values(self, name: str, column: str) -> Coded:
        if isinstance(column, Banded):
            values = self.numbers(name, partial(numbers.measures, delimiter=self.table.delimiter))
            return Coded(band_of(values, column.edges), [*column.bands, ""])
        indices, texts = distinct(self.cells[name])
        most = 5 * limits.SLICE_VALUES
        spelt = [spelling(text)[: limits.LABEL_LENGTH] for text in texts[:most]]
        plausibility.require_few_values(self.table.name, name, texts if texts[most:] else set(spelt))
        return Coded(indices.to_numpy(), spelt)

    def numbers(self, name: str, parse: Callable[[pa.Array], Any] = numbers.scores) -> Any:
        try:
            return parse(self.cells[name])
        except numbers.BadNumber as error:
            raise self.error(error.row, name, f"{error}.") from None

    def scores(self, answer: Answer) -> Floats:
        """A column for each class, in the order of `answer.scores`."""
        names = list(answer.scores.values())
        if answer.in_lists:
            return self.numbers(names[0], partial(numbers.score_lists, width=len(names)))
        try:
            scores = numbers.score_rows([self.cells[name] for name in names]).T
        except numbers.BadNumber as error:
            column, row = divmod(error.row, len(self.places))
            is_list = len(names) == 1 and numbers.holds_lists(self.cells[names[0]])
            raise self.error(row, names[column], f"{error}.{f' {numbers.NEEDS_CLASSES}' * is_list}") from None
        if (gaps := np.isnan(scores)).any() and (some := gaps.any(1) & ~gaps.all(1)).any():
            row = int(some.argmax())
            message = "this score is missing. Give every class a score, or none for no answer."
            raise self.error(row, names[int(gaps[row].argmax())], message)
        return scores

    def answer(self, answer: Answer) -> dict[str, pa.Array]:
        scores = self.scores(answer) if answer.scores else None
        if answer.predicted:
            predicted, why = self.label_column(answer.predicted, answer.role)
        else:
            assert scores is not None
            predicted, why = from_scores(answer, scores)
        decided = decide(
            answer, predicted, why, self.numbers(answer.confidence) if answer.confidence else None, scores
        )
        columns = {answer.role: decided.predicted.array()}
        if answer.role == "predicted":
            columns["why"] = decided.why.array()
            if decided.confidence is not None:
                columns["confidence"] = pa.array(decided.confidence)
            if scores is not None:
                columns |= self.score_columns(answer, scores)
        return columns

    def score_columns(self, answer: Answer, scores: Floats) -> dict[str, pa.Array]:
        by_key = dict(zip(answer.scores, np.ascontiguousarray(scores.T), strict=True))
        return {f"score:{n}": pa.array(by_key[key]) for n, key in enumerate(self.plan.score_keys)}

    def label_column(self, name: str, role: str) -> tuple[Coded, Coded]:
        """Each row's class key, and why it has none."""
        indices, texts = distinct(self.cells[name])
        codes = indices.to_numpy()
        meanings = self.meanings_of(name, role, texts, codes)
        return Coded(codes, [it.key for it in meanings]), Coded(codes, [it.why for it in meanings])

    def meanings_of(
        self, name: str, role: str, texts: list[str], codes: Ints, rows: Ints | None = None
    ) -> list[Meaning]:
        """What each text means. `codes` say where each is written: one for each row, or else for `rows`."""
        try:
            meanings = self.meanings[role].of(texts)
        except BadLabel as error:
            first = int((codes == texts.index(error.text)).argmax())
            raise self.error(first if rows is None else int(rows[first]), name, str(error)) from None
        counted = list(zip(meanings, np.bincount(codes, minlength=len(texts)).tolist(), strict=True))
        if role == "baseline":
            unlisted = Counter[str]()
            for meaning, n in counted:
                if meaning.why.startswith(UNLISTED):
                    unlisted[meaning.why.removeprefix(UNLISTED)] += n
            self.tally.baseline_unlisted.update(unlisted)
        for meaning, n in counted:
            if meaning.key:
                self.tally.spellings[role, meaning.key, meaning.spelling] += n
            elif meaning.extractable:
                self.tally.extractable[role] += n
        self.keys.get(role, set()).update(meaning.key for meaning in meanings)
        return meanings


class ModelsCleaner:
    """Cleans a side of several models: its items once, and each one's answer, as `predicted@0` and so on."""

    def __init__(self, plan: Plan, side: Side, tally: Tally, cleaner: type[Cleaner]) -> None:
        assert plan.models
        notes = tally if side.models[1:] else tally.apart["read", side.models[0]]
        self.items, self.answers = cleaner(plan, replace(side, answers=()), notes), {}
        for n in side.models:
            alone = plan.models.plans[n]
            answering = replace(side, fields={}, marks=[], answers=alone.sides["predictions"].answers)
            self.answers[n] = cleaner(alone, answering, tally.apart["read", n])

    def clean(self, table: Table, chunk: Chunk) -> dict[str, pa.Array]:
        columns = self.items.clean(table, chunk)
        for n, cleaner in self.answers.items():
            for name, column in cleaner.clean(table, chunk).items():
                columns[name if name == "baseline" else f"{name}@{n}"] = column
        return columns
