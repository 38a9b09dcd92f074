"""A config and its files' headers to a Plan: which column plays which role."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from reportgen import limits
from reportgen.config import Config
from reportgen.config.origin import Key
from reportgen.config.sources import Predictions, Reading
from reportgen.errors import quoted, suggestion
from reportgen.ingest.clean.labels import Labels, distinct, folded, spelling
from reportgen.ingest.formats import Part, format_of, open_table, require_used_keys
from reportgen.ingest.formats.table import Table, loose, naming
from reportgen.ingest.plan.model import Answer, Plan, Side, Strata, locate
from reportgen.ingest.sources.files import File, Frame, find_files

PARQUET_PART_ROWS = 1_000_000


def make_plan(config: Config, labels: Labels, date: dt.date, frame: Any, strata: Strata | None) -> Plan:
    return _Planner(config, labels, date, strata).plan(frame)


def score_columns(header: Sequence[str], pattern: str) -> dict[str, str]:
    """Columns that fit a pattern such as "p_{class}", each with the text in the place of {class}."""
    before, _, after = pattern.partition("{class}")
    fits = re.compile(f"{re.escape(before)}(.+){re.escape(after)}", re.IGNORECASE)
    return {column: match[1] for column in header if (match := fits.fullmatch(column.strip()))}


class _Draft:
    """A Side while its columns are being chosen."""

    def __init__(self, role: str, reading: Reading, files: Sequence[File | Frame]) -> None:
        self.role, self.reading = role, reading
        self.parts = [part for file in files for part in _parts(file, reading)]
        self.columns: dict[str, Key] = {}
        self.fields: dict[str, str] = {}
        self.answers: list[Answer] = []

    def need(self, column: str, key: Key, field: str | None = None) -> str:
        self.columns.setdefault(column, key)
        if field:
            self.fields[field] = column
        return column

    def side(self, matches: set[str], repeated: str) -> Side:
        by_id, by_position, last = "id" in matches, "position" in matches, repeated == "last"
        return Side(
            self.role,
            self.parts,
            self.reading,
            self.columns,
            self.fields,
            self.answers,
            by_id,
            by_position,
            last,
        )


def _parts(file: File | Frame, reading: Reading) -> Iterator[Part]:
    if isinstance(file, Frame) or format_of(file, reading) != "parquet" or file.compression:
        yield Part(file)
        return
    with open_table(Part(file), reading, naming(())) as (table, _):
        sizes = getattr(table, "sizes", [])
    start = rows = 0
    for end, size in enumerate(sizes[:-1], 1):
        if (rows := rows + size) >= PARQUET_PART_ROWS:
            yield Part(file, range(start, end))
            start, rows = end, 0
    yield Part(file, range(start, len(sizes)))


class _Planner:
    def __init__(self, config: Config, labels: Labels, date: dt.date, strata: Strata | None) -> None:
        self.config, self.labels, self.date, self.strata = config, labels, date, strata
        self.origin = config.origin
        self.actual: tuple[_Draft, str] | None = None

    def plan(self, frame: Any) -> Plan:
        config, truth, source = self.config, self.config.truth, self.config.predictions
        assert source
        files = [Frame(frame)] if frame is not None else self.files(source, "predictions")
        main = _Draft("predictions", source, files)
        gold = _Draft("truth", truth, self.files(truth, "truth")) if truth else None
        other = config.baseline.inheriting(source) if config.baseline and not config.baseline.stored else None
        paired = config.baseline if other and self.has_own_rows(other, source) else None
        matches: set[str] = {each.match for each in (truth, paired) if each}

        if gold and truth:
            self.actual = (
                gold,
                gold.need(truth.columns.actual or "actual", ("truth", "columns", "actual"), "actual"),
            )
            if truth.match == "id":
                gold.need(truth.columns.id or "id", ("truth", "columns", "id"), "id")
        elif not self.strata:
            key = ("predictions", "columns", "actual")
            self.actual = main, main.need(source.columns.actual or "actual", key, "actual")
        with self.peek(main, source) as table:
            if (
                "id" in matches
                or self.strata
                or source.columns.id
                or (source.columns.example and _has(table, "id"))
            ):
                main.need(source.columns.id or "id", ("predictions", "columns", "id"), "id")
            self.extras(main, gold, source, table)
            main.answers.append(self.answer("predicted", source, main, table))
            if other and not paired:
                main.answers.append(self.answer("baseline", other, main, table))
            locate(table, main.columns, self.origin)
            self.require_distinct(main, table)
        if not (self.strata or "id" in matches or source.columns.example):
            self.forget_id(main)

        sides = {"predictions": main.side(matches, source.repeated)}
        if gold and truth:
            sides["truth"] = gold.side({truth.match}, truth.repeated)
        if other and paired:
            sides["baseline"] = self.baseline(other, paired.match)
        return Plan(
            self.origin, self.labels, sides, truth,
            default=self.key(truth.default, ("truth", "default")) if truth and truth.default else "",
            slices=config.slices,
            score_keys=_tie_order(main.answers[0]),
            strata=self.strata,
        )  # fmt: skip

    def files(self, reading: Reading, section: str) -> list[File | Frame]:
        files = find_files(reading, section, self.origin, self.date)
        # What a baseline only inherits need not suit its own format.
        own = self.config.sources[section].model_fields_set
        require_used_keys(reading, own, files, section, self.origin)
        return list(files)

    @staticmethod
    def has_own_rows(baseline: Predictions, predictions: Predictions) -> bool:
        return any(getattr(baseline, key) != getattr(predictions, key) for key in ("files", "sheet", "days"))

    @staticmethod
    def forget_id(draft: _Draft) -> None:
        """Nothing uses the ids, so they are checked for in the header and not read."""
        column = draft.fields.pop("id", None)
        if column and column not in draft.fields.values():
            del draft.columns[column]

    @contextmanager
    def peek(self, draft: _Draft, source: Predictions) -> Iterator[Table]:
        """The first file's header."""
        named = source.columns.model_dump(exclude={"scores"}, exclude_none=True)
        scores = source.columns.scores
        extra = scores.values() if isinstance(scores, dict) else [scores or "predicted"]
        judge = naming([*draft.columns, *named.values(), *extra, "id"])
        sole = (source.columns.predicted or "predicted") if not draft.columns and not scores else None
        with open_table(draft.parts[0], source, judge, sole) as (table, _):
            yield table

    def extras(self, main: _Draft, gold: _Draft | None, source: Predictions, table: Table) -> None:
        wanted: list[tuple[str, str, Key]] = [
            (role, column, ("predictions", "columns", role))
            for role in ("count", "weight", "example")
            if (column := getattr(source.columns, role))
        ]
        wanted += [(f"slice:{n}", column, ("slices", n)) for n, column in enumerate(self.config.slices)]
        wanted += [
            (f"show:{n}", name, ("--show",)) for n, name in enumerate(self.strata.show if self.strata else ())
        ]
        for field, column, key in wanted:
            (gold if gold and not _has(table, column) else main).need(column, key, field)

    def require_distinct(self, draft: _Draft, table: Table) -> None:
        actual, predicted = draft.fields.get("actual"), draft.answers[0].predicted
        if actual and predicted and table.find(actual) == table.find(predicted):
            message = f"{quoted(predicted)} is also the column of the truth. Name two different columns."
            raise self.origin.error(("predictions", "columns", "predicted"), message)

    def baseline(self, source: Predictions, match: str) -> Side:
        draft = _Draft("baseline", source, self.files(source, "baseline"))
        if match == "id":
            draft.need(source.columns.id or "id", ("baseline", "columns", "id"), "id")
        with self.peek(draft, source) as table:
            # Its own copy of the truth, if it has one, shows whether the rows were paired rightly.
            if _has(table, actual := source.columns.actual or "actual"):
                draft.need(actual, ("baseline", "columns", "actual"), "baseline_actual")
            draft.answers.append(self.answer("baseline", source, draft, table))
        return draft.side({match}, source.repeated)

    def answer(self, field: str, source: Predictions, draft: _Draft, table: Table) -> Answer:
        section, columns = "predictions" if field == "predicted" else "baseline", source.columns
        cut_off = source.min_confidence
        answer = Answer(
            field,
            predicted=columns.predicted,
            min_confidence=cut_off
            if not isinstance(cut_off, dict)
            else {self.key(label, (section, "min_confidence", label)): at for label, at in cut_off.items()},
            abstain=frozenset(map(folded, source.abstain)),
            unlisted=source.unlisted,
        )
        for n, value in enumerate(source.abstain):
            if self.labels.lists(value):
                message = f"{quoted(value)} is also one of `classes`. Remove it from one of the two."
                raise self.origin.error((section, "abstain", n), message)
        own = self.config.baseline.columns if field == "baseline" and self.config.baseline else None
        by_default = not columns.scores or (_has(table, "predicted") and not (own and own.scores))
        if not columns.predicted and source.threshold is None and by_default:
            answer = replace(answer, predicted="predicted")
        if answer.predicted:
            draft.need(answer.predicted, (section, "columns", "predicted"))
        # A baseline gives its answers only, and a spot check has no use for scores either.
        wants_scores = cut_off is not None or (field == "predicted" and not self.strata)
        if columns.confidence and wants_scores:
            answer = replace(
                answer, confidence=draft.need(columns.confidence, (section, "columns", "confidence"))
            )
        if columns.scores and (wants_scores or not answer.predicted):
            answer = self.with_scores(answer, source, draft, table, section)
        return answer

    def with_scores(
        self, answer: Answer, source: Predictions, draft: _Draft, table: Table, section: str
    ) -> Answer:
        key, given = (section, "columns", "scores"), source.columns.scores
        assert given
        positive = self.key(self.config.positive, ("positive",)) if self.config.positive else None
        if isinstance(given, dict):
            scores = self.by_mapping(given, key)
        elif "{class}" in given:
            taken = {loose(name) for name in [*draft.columns, source.columns.confidence or "", "id"]}
            scores = self.by_pattern(given, [name for name in table.header if loose(name) not in taken], key)
            if not self.labels.listed and given != "{class}":
                answer = replace(answer, pattern=given)
        elif positive:
            scores = {positive: given}
        else:
            raise self.origin.error(
                key, 'write a pattern such as "p_{class}", or say with `positive` whose score it is.'
            )
        for column in scores.values():
            draft.need(column, key)

        if source.threshold is not None and positive:
            if positive not in scores:
                raise self.origin.error(
                    key, f"there is no score for {quoted(positive)}, the `positive` class. Add it."
                )
            listed = [spec.label for spec in self.labels.listed]
            keys = listed or list({*scores} if len(scores) > 1 else {positive, *self.truth_keys()})
            if len(keys) == 3 and not listed and len(scores) == 1 and positive not in self.truth_keys():
                hint = suggestion(positive, sorted(set(keys) - {positive}), "classes")
                raise self.origin.error(("positive",), f"{quoted(positive)} is not a class. {hint}")
            if len(keys) != 2:
                message = (
                    f"this needs exactly two classes, and there are {len(keys)}. List them in `classes`."
                )
                raise self.origin.error((section, "threshold"), message)
            answer = replace(answer, threshold=(source.threshold, positive, keys[keys[0] == positive]))
        elif not answer.predicted and len(scores) < max(2, len(self.labels.listed)):
            message = "each class needs a score column. Add them; with two classes, set `threshold`."
            raise self.origin.error(key, message)
        if len(scores) == 1 and isinstance(answer.min_confidence, float) and not answer.confidence:
            message = (
                "one score column gives a confidence for that class only. Set `min_confidence` by class."
            )
            raise self.origin.error((section, "min_confidence"), message)
        return replace(answer, scores=scores)

    def by_mapping(self, columns: dict[str, str], key: Key) -> dict[str, str]:
        scores: dict[str, str] = {}
        for label, column in columns.items():
            found = self.key(label, (*key, label))
            if found in scores or column in scores.values():
                message = "this class or its column is already listed. Give each class one column of its own."
                raise self.origin.error((*key, label), message)
            scores[found] = column
        return scores

    def by_pattern(self, pattern: str, header: list[str], key: Key) -> dict[str, str]:
        names = {spec.name.lower(): spec.label for spec in self.labels.listed if spec.name}
        # A bare "{class}" fits every column, so only the truth can tell which are classes.
        known = self.truth_keys() if pattern == "{class}" and not self.labels.listed else None
        scores: dict[str, str] = {}
        for column, text in score_columns(header, pattern).items():
            found = self.labels.key(text) or names.get(text.lower())
            if found is None and pattern != "{class}":
                message = f"the column {quoted(column)} fits, but is not in `classes`."
                raise self.origin.error(key, f"{message} List it, or map each class to its column.")
            if found and (known is None or found in known) and scores.setdefault(found, column) != column:
                message = f"{quoted(scores[found])} and {quoted(column)} are the same class."
                raise self.origin.error(key, f"{message} List both in `classes`.")
        if not scores:
            raise self.origin.error(
                key, f"no column fits {quoted(pattern)}. {suggestion(pattern, header, 'other columns', 30)}"
            )
        return scores

    def truth_keys(self) -> set[str]:
        """The classes in the truth. This reads it once more, which listing `classes` avoids."""
        if not self.actual:
            raise self.origin.error(
                ("classes",), "the scores do not tell which classes there are. List them here."
            )
        draft, column = self.actual
        default = self.config.truth.default if self.config.truth else None
        keys = {folded(default or "")}
        for part in draft.parts:
            with open_table(part, draft.reading, naming(draft.columns), column) as (table, _):
                for chunk in table.chunks(locate(table, {column: draft.columns[column]}, self.origin)):
                    keys.update(map(folded, distinct(chunk.columns[0])[1]))
                    if len(keys) > limits.CLASSES:
                        return keys - {""}
        return keys - {""}

    def key(self, label: str, key: Key) -> str:
        if (found := self.labels.key(label)) is None:
            hint = suggestion(label, [spec.label for spec in self.labels.listed], "classes")
            raise self.origin.error(key, f"{quoted(label)} is not a class. {hint}")
        return found


def _has(table: Table, column: str) -> bool:
    return table.find(column) is not None


def _tie_order(answer: Answer) -> list[str]:
    """Classes as scikit-learn sorts them: numbers by value, and text by code point."""
    spelt = {}
    for key, column in answer.scores.items():
        at = column.lower().rfind(key.lower())
        spelt[key] = spelling(column[at : at + len(key)]) if at >= 0 else key
    if all(re.fullmatch(r"-?[0-9]{1,18}", key) for key in spelt):
        return sorted(spelt, key=int)
    return sorted(spelt, key=spelt.__getitem__)
