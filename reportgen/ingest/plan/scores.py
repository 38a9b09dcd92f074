"""Which column holds the score of which class."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from reportgen import limits
from reportgen.config.origin import Key, Origin
from reportgen.config.sources import Columns
from reportgen.errors import quoted, suggestion
from reportgen.headers import loose
from reportgen.ingest.clean import numbers
from reportgen.ingest.clean.labels import Labels, distinct, folded, spelling
from reportgen.ingest.formats import open_table
from reportgen.ingest.formats.table import naming
from reportgen.ingest.plan.columns import need
from reportgen.ingest.plan.model import Side, locate


@dataclass(frozen=True)
class Classes:
    """What can be known of the classes before the rows are counted."""

    origin: Origin
    labels: Labels
    positive: str | None
    truth: Side  # in a spot check it has no `actual`
    default: str | None  # `truth.default`
    any_column: bool = False  # every column that fits a bare pattern is a class's

    def key(self, label: str, place: Key) -> str:
        """The key of the class that the config names at this place."""
        if (found := self.labels.key(label)) is None:
            hint = suggestion(label, [spec.label for spec in self.labels.listed], "classes")
            raise self.origin.error(place, f"{quoted(label)} is not a class. {hint}")
        return found

    def in_truth(self) -> set[str]:
        """The classes in the truth. This reads it once more, which listing `classes` avoids."""
        side, keys = self.truth, {folded(self.default or "")}
        if side.marks:
            return {mark.key for mark in side.marks}
        if not (column := side.fields.get("actual")) or side.multi_label:
            kind = "columns" if side.multi_label else "scores"
            message = f"the {kind} do not tell which classes there are. List them here."
            raise self.origin.error(("classes",), message)
        for part in side.parts:
            with open_table(part, side.reading, naming(side.columns), column) as (table, _):
                for chunk in table.chunks(locate(table, {column: side.columns[column]}, self.origin)):
                    keys.update(map(folded, distinct(chunk.columns[0])[1]))
                    if len(keys) > limits.CLASSES:
                        return keys - {"", *side.no_truth}
        return keys - {"", *side.no_truth}


def score_columns(header: Sequence[str], pattern: str) -> dict[str, str]:
    """Columns that fit a pattern such as "p_{class}", each with the text in the place of {class}."""
    before, _, after = pattern.partition("{class}")
    fits = re.compile(f"{re.escape(before)}(.+){re.escape(after)}", re.IGNORECASE)
    return {column: match[1] for column in header if (match := fits.fullmatch(column.strip()))}


def need_scores(
    side: Side, named: Columns, header: Sequence[str], classes: Classes, key: Key
) -> tuple[dict[str, str], str | None]:
    """Have the side read the scores. Gives each class's column, and the pattern if that found the classes."""
    given, pattern = named.scores or "", None
    if isinstance(given, dict):
        scores = _by_mapping(given, classes, key)
    elif "{class}" in given:
        taken = {loose(name) for name in [*side.columns, named.confidence or "", named.id or "", "id"]}
        scores = by_pattern(given, [name for name in header if loose(name) not in taken], classes, key)
        pattern = None if classes.labels.listed or given == "{class}" else given
    elif len(classes.labels.listed) > 1 and _holds_lists(side, given):
        scores = {spec.label: given for spec in classes.labels.listed}
    elif classes.positive:
        scores = {classes.key(classes.positive, ("positive",)): given}
    else:
        message = 'write a pattern such as "p_{class}", or say with `positive` whose score it is.'
        raise classes.origin.error(key, f"{message} {numbers.NEEDS_CLASSES}")
    for column in scores.values():
        need(side, column, key)
    return scores, pattern


def _holds_lists(side: Side, column: str) -> bool:
    """By the first cells that hold anything."""
    for part in side.parts:
        with open_table(part, side.reading, naming([*side.columns, column])) as (table, _):
            table.expect_numbers([column])
            if (place := table.find(column)) is None:
                return False
            for chunk in table.chunks([place]):
                if numbers.holds_lists(cells := chunk.columns[0]):
                    return True
                if any(distinct(cells)[1]):
                    return False
    return False


def _by_mapping(columns: dict[str, str], classes: Classes, key: Key) -> dict[str, str]:
    scores: dict[str, str] = {}
    for label, column in columns.items():
        found = classes.key(label, (*key, label))
        if found in scores or column in scores.values():
            message = "this class or its column is already listed. Give each class one column of its own."
            raise classes.origin.error((*key, label), message)
        scores[found] = column
    return scores


def by_pattern(pattern: str, header: list[str], classes: Classes, key: Key) -> dict[str, str]:
    """Each class's column among those that fit."""
    labels, error = classes.labels, classes.origin.error
    names = {spec.name.lower(): spec.label for spec in labels.listed if spec.name}
    # A bare "{class}" fits every column, so only the truth can tell which are classes.
    known = classes.in_truth() if pattern == "{class}" and not (labels.listed or classes.any_column) else None
    scores: dict[str, str] = {}
    for column, text in score_columns(header, pattern).items():
        found = labels.key(text) or names.get(text.lower())
        if found is None and pattern != "{class}":
            message = f"the column {quoted(column)} fits, but is not in `classes`."
            raise error(key, f"{message} List it, or map each class to its column.")
        if found and (known is None or found in known) and scores.setdefault(found, column) != column:
            message = f"{quoted(scores[found])} and {quoted(column)} are the same class."
            raise error(key, f"{message} List both in `classes`.")
    if not scores:
        hint = suggestion(pattern, header, "other columns", 30)
        raise error(key, f"no column fits {quoted(pattern)}. {hint}")
    return scores


def tie_order(scores: dict[str, str]) -> list[str]:
    """Classes as scikit-learn sorts them: numbers by value, and text by code point."""
    spelt = {}
    for key, column in scores.items():
        at = column.lower().rfind(key.lower())
        spelt[key] = spelling(column[at : at + len(key)]) if at >= 0 else key
    if all(re.fullmatch(r"-?[0-9]{1,18}", key) for key in spelt):
        return sorted(spelt, key=int)
    return sorted(spelt, key=spelt.__getitem__)
