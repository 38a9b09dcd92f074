"""A file's cells to clean rows: labels as class keys, numbers as numbers. Errors here know their line."""

import json
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen import limits
from reportgen.config.fields import tidy
from reportgen.errors import InputError, quoted, suggestion
from reportgen.ingest.classes import plausibility
from reportgen.ingest.clean import numbers
from reportgen.ingest.clean.answers import UNLISTED, Coded, decide, from_scores
from reportgen.ingest.clean.ids import joinable
from reportgen.ingest.clean.labels import as_ids, as_text, distinct, folded, is_fraction, spelling
from reportgen.ingest.formats import open_table
from reportgen.ingest.formats.table import Chunk, Table, naming
from reportgen.ingest.plan.model import Answer, Plan, Progress, Side, locate
from reportgen.ingest.plan.scores import score_columns
from reportgen.ingest.sources.files import File
from reportgen.tally import NO_ANSWER, Floats, Tally

PART_SHIFT = 40  # `order` is the part's number above these bits, and the row's place in them
LARGE_FILE = 10_000_000
EXAMPLE_LENGTH = 300
ANSWER_LENGTH = 80


@cache
def _keep_freed_memory() -> None:
    """glibc hands freed memory back to the system unless it has seen a larger block freed.

    Taking every chunk's buffers from the system afresh costs a fifth of the time that a large file takes.
    """
    bytes(30_000_000)


def place_of(side: Side, order: int, units: dict[str, str]) -> str:
    name = side.parts[order >> PART_SHIFT].file.name
    return f"{name}, {units[name]} {order % (1 << PART_SHIFT)}"


def _one_ahead(chunks: Iterator[Chunk], thread: Executor) -> Iterator[Chunk]:
    """The next chunk is parsed on another core while this one is counted."""
    take = partial(next, chunks, None)
    pending = thread.submit(take)
    while chunk := pending.result():
        pending = thread.submit(take)
        yield chunk


class RowReader:
    """Reads one side, part by part, and notes in the tally what it saw on the way."""

    def __init__(self, plan: Plan, side: Side, tally: Tally, progress: Progress | None = None) -> None:
        self.plan, self.side, self.tally, self.progress = plan, side, tally, progress
        self.meanings: dict[str, dict[str, tuple[str, str, str]]] = {}
        self.keys: dict[str, set[str]] = {"actual": set(), "predicted": set(), "baseline": set()}
        self.length = 0  # in positions, up to the last row that holds something
        self.padded_length = 0  # with the empty lines after it, in a file of one column

    def all_rows(self) -> Iterator[pa.Table]:
        for index in range(len(self.side.parts)):
            yield from self.rows(index)

    def rows(self, index: int) -> Iterator[pa.Table]:
        side, part = self.side, self.side.parts[index]
        start, count = self.length, 0
        if part.file.size > LARGE_FILE:
            _keep_freed_memory()
        if isinstance(part.file, File) and not (part.groups and part.groups.start):
            part = replace(part, file=part.file.hashing())
        with (
            open_table(part, side.reading, naming(side.columns), side.sole) as (table, done),
            ThreadPoolExecutor(1) as thread,
        ):
            table.expect_numbers(side.numeric)
            table.drawn_id = side.fields.get("id") if self.plan.strata else None
            wanted = locate(table, side.columns, self.plan.origin)
            self.require_same_scores(table)
            for chunk in _one_ahead(table.chunks(wanted), thread):
                if not len(chunk.places):
                    continue
                self.tally.units[part.file.name] = table.unit
                columns = _Cleaner(self, table, chunk).columns()
                if side.by_id or side.by_position or {"example", "group"} & set(columns):
                    columns["order"] = pa.array(chunk.places + (index << PART_SHIFT))
                if side.by_position:
                    offsets = (
                        chunk.places - table.span[0] if table.span else count + np.arange(len(chunk.places))
                    )
                    columns["position"], self.length = pa.array(start + offsets), start + int(offsets[-1]) + 1
                count += len(chunk.places)
                yield pa.table(columns)
                if self.progress:
                    self.progress(part.file.name, len(chunk.places), done())
        self.padded_length = start + table.span[1] - table.span[0] + 1 if table.span else self.length
        self.tally.file_rows[side.role, part.file.name] += count
        self.tally.skipped.update(table.skipped)
        self.tally.warnings.update(map(json.dumps, table.warnings))
        if isinstance(part.file, File) and part.file.digest:
            self.tally.checksums[part.file.name] = part.file.checksum()

    def require_same_scores(self, table: Table) -> None:
        for answer in self.side.answers:
            for column, text in score_columns(table.header, answer.pattern).items() if answer.pattern else ():
                if folded(text) not in answer.scores and column.lower() not in map(
                    str.lower, self.side.columns
                ):
                    raise InputError(
                        f"{table.name}: the score column {quoted(column)} is not in "
                        f"{self.side.parts[0].file.name}. Give every file the same classes."
                    )


class _Cleaner:
    """Works on one chunk."""

    def __init__(self, reader: RowReader, table: Table, chunk: Chunk) -> None:
        self.reader, self.table, self.places = reader, table, chunk.places
        self.labels = reader.plan.labels
        self.cells = dict(zip(reader.side.columns, chunk.columns, strict=True))

    def error(self, row: int, column: str, message: str) -> InputError:
        return self.table.error(int(self.places[row]), f"column {quoted(column)}: {message}")

    def columns(self) -> dict[str, pa.Array]:
        side, columns = self.reader.side, {}
        for field, name in side.fields.items():
            columns[field] = self.field(field.partition(":")[0], name)
        for answer in side.answers:
            columns |= self.answer(answer)
        if sum(map(len, self.reader.keys.values())) > limits.CLASSES:
            plausibility.require_few_classes(self.table.name, **self.reader.keys)
        return columns

    def field(self, kind: str, name: str) -> pa.Array:
        column = self.cells[name]
        if kind == "id":
            ids = as_ids(column)
            needed = self.reader.side.by_id or self.reader.plan.strata
            if needed and (row := pc.index(ids, "").as_py()) >= 0:
                raise self.error(row, name, "the id is empty. Fill it in, or remove the row.")
            return joinable(ids) if self.reader.side.by_id and not self.reader.plan.strata else ids
        if kind == "group":
            return as_ids(column)
        if kind in ("actual", "baseline_actual"):
            return self.label_column(name, kind, None)[0].array()
        if kind == "count":
            return pa.array(self.numbers(name, partial(numbers.counts, delimiter=self.table.delimiter)))
        if kind == "weight":
            weights = self.numbers(name, partial(numbers.weights, delimiter=self.table.delimiter))
            if np.isnan(weights).any():
                raise self.error(int(np.isnan(weights).argmax()), name, "the weight is missing. Fill it in.")
            return pa.array(weights)
        if kind == "slice":
            indices, texts = distinct(column)
            values = [spelling(text)[: limits.LABEL_LENGTH] for text in texts[: 5 * limits.SLICE_VALUES]]
            plausibility.require_few_values(self.table.name, name, max(len(set(values)), len(texts) // 5))
            return Coded(indices.to_numpy(), values).array()
        return (
            pc.utf8_slice_codeunits(as_text(column), 0, EXAMPLE_LENGTH)
            if kind == "example"
            else as_text(column)
        )

    def numbers(self, name: str, parse: Callable[[pa.Array], Floats] = numbers.scores) -> Floats:
        try:
            return parse(self.cells[name])
        except numbers.BadNumber as error:
            raise self.error(error.row, name, f"{error}.") from None

    def answer(self, answer: Answer) -> dict[str, pa.Array]:
        by_key = {key: self.numbers(name) for key, name in answer.scores.items()}
        scores = np.column_stack(list(by_key.values())) if by_key else None
        if (
            scores is not None
            and (gaps := np.isnan(scores)).any()
            and (some := gaps.any(1) & ~gaps.all(1)).any()
        ):
            row = int(some.argmax())
            name = list(answer.scores.values())[int(gaps[row].argmax())]
            raise self.error(
                row, name, "this score is missing. Give every class a score, or none for no answer."
            )
        if answer.predicted:
            predicted, why = self.label_column(answer.predicted, answer.role, answer)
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
            columns |= {
                f"score:{n}": pa.array(by_key[key]) for n, key in enumerate(self.reader.plan.score_keys)
            }
        return columns

    def label_column(self, name: str, role: str, answer: Answer | None) -> tuple[Coded, Coded]:
        """Each row's class key, and why it has none."""
        indices, texts = distinct(self.cells[name])
        codes = indices.to_numpy()
        known = self.reader.meanings.setdefault(role, {})
        if len(known) > 4 * limits.CLASSES:
            known.clear()
        keys, whys = [], []
        for code, (text, rows) in enumerate(zip(texts, np.bincount(codes).tolist(), strict=True)):
            if text not in known:
                try:
                    known[text] = self.meaning(text, answer)
                except ValueError as error:
                    raise self.error(int((codes == code).argmax()), name, str(error)) from None
            key, why, spelt = known[text]
            keys.append(key)
            whys.append(why)
            if key:
                self.reader.tally.spellings[role, key, spelt] += rows
        self.reader.keys.get(role, set()).update(keys)
        return Coded(codes, keys), Coded(codes, whys)

    def meaning(self, text: str, answer: Answer | None) -> tuple[str, str, str]:
        """A cell's class key, why it has none, and its spelling."""
        if not tidy(text):
            return NO_ANSWER, "empty", ""
        if answer and folded(text) in answer.abstain and not self.labels.lists(text):
            return NO_ANSWER, "declined", ""
        key = self.labels.key(text)
        if key is None and answer and answer.unlisted == "abstain":
            return NO_ANSWER, UNLISTED + " ".join(tidy(text).split())[:ANSWER_LENGTH], ""
        if len(tidy(text)) > limits.LABEL_LENGTH:
            raise ValueError(
                f"{quoted(text)} has over {limits.LABEL_LENGTH:,} characters, too many for a label. "
                "Check the column; for free text, list `classes` and set `unlisted: abstain`."
            )
        if key is None:
            listed = [spec.label for spec in self.labels.listed]
            if answer and is_fraction(text) and not any(map(is_fraction, listed)):
                raise ValueError(plausibility.looks_like_scores([text]))
            raise ValueError(
                f"{quoted(text)} is not one of `classes`. {suggestion(text, listed, 'classes')} "
                "Add it there, or to a class's `aliases`"
                + ("; if it means no answer, use `abstain` or `unlisted: abstain`." if answer else ".")
            )
        return key, "", spelling(text)
