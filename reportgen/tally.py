"""Rows become counts as early as possible, and counts add up.

A Tally is a few sparse tables, each merged by addition or by keeping its best few rows, so files can
be counted anywhere and in any order. Classes appear in it by key; the empty key is no answer.

    table       key                                   holds
    cells       actual, predicted                     items, w, w2
    pairs       actual, predicted, baseline           the same, for items that both models saw
    slices      column, value, actual, predicted      the same
    confidence  label, bin, right                     the same, by the predicted class's score
    scores      label, bin, right                     the same, by every class's score
    ranks       rank                                  the same, by the true class's place in the scores
    strata      predicted                             items, and the sum of their ids' hashes
    examples    actual, predicted                     the most confident few
    sample      predicted                             the first few by a seeded hash of the id
    found       id, predicted                         the rows that a spot-check sheet names
    oddities    kind                                  the first few ids that a join could not pair
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

NO_ANSWER = ""
SUMS = ("items", "w", "w2", "hash")
UNLISTED_KEPT = 10_000


@dataclass(frozen=True)
class Best:
    """Keep the first `n` rows of each group, in ascending `order`."""

    group: tuple[str, ...]
    order: tuple[str, ...]
    n: int

    def of(self, table: pa.Table) -> pa.Table:
        groups = np.zeros(len(table), np.int64)
        for name in self.group:
            column = table[name].combine_chunks().dictionary_encode()
            groups = groups * len(column.dictionary) + column.indices.to_numpy()
        keys = table.select(list(self.order)).append_column("group", pa.array(groups))
        order = pc.sort_indices(keys, [(name, "ascending") for name in ("group", *self.order)]).to_numpy()
        groups = groups[order]
        return table.take(order[np.arange(len(groups)) - np.searchsorted(groups, groups) < self.n])


@dataclass(frozen=True)
class Input:
    role: str
    path: str
    bytes: int | None
    rows: int
    sha256: str | None


@dataclass(frozen=True)
class Tally:
    tables: dict[str, pa.Table] = field(default_factory=dict)
    best: dict[str, Best] = field(default_factory=dict)
    # Small counts by (kind, *key): what became of rows, how labels were spelt, rows per file.
    notes: Counter[tuple[str, ...]] = field(default_factory=Counter)
    unlisted: Counter[str] = field(default_factory=Counter)
    checksums: dict[str, tuple[int, str]] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)  # what a place in each file is: a line or a row

    def noted(self, kind: str) -> dict[Any, int]:
        """The notes of one kind, by the rest of their key."""
        return {key[1] if len(key) == 2 else key[1:]: n for key, n in self.notes.items() if key[0] == kind}

    def oddities(self, kind: str) -> list[dict[str, Any]]:
        rows = self.tables["oddities"].to_pylist() if "oddities" in self.tables else []
        return [row for row in rows if row["kind"] == kind]


class Tallier:
    """Collects pieces of a Tally, and folds them together whenever they pile up."""

    def __init__(self) -> None:
        self.pieces: dict[str, list[pa.Table]] = {}
        self.best: dict[str, Best] = {}
        self.notes: Counter[tuple[str, ...]] = Counter()
        self.unlisted: Counter[str] = Counter()
        self.checksums: dict[str, tuple[int, str]] = {}
        self.units: dict[str, str] = {}

    def add(self, name: str, table: pa.Table, best: Best | None = None) -> None:
        if best:
            self.best[name] = best
        pieces = self.pieces.setdefault(name, [])
        pieces.append(table)
        if len(pieces) > 500 or sum(map(len, pieces)) > 2 * len(pieces[0]) + 100_000:
            self.pieces[name] = [self._folded(name)]

    def add_unlisted(self, answers: dict[str, int]) -> None:
        """Free text has no bound, so rare answers are let go and the rest count as "at least"."""
        self.unlisted.update(answers)
        if len(self.unlisted) > 5 * UNLISTED_KEPT:
            self.unlisted = Counter(dict(self.unlisted.most_common(UNLISTED_KEPT)))

    def merge(self, tally: Tally) -> None:
        for name, table in tally.tables.items():
            self.add(name, table, tally.best.get(name))
        self.notes.update(tally.notes)
        self.add_unlisted(tally.unlisted)
        self.checksums |= tally.checksums
        self.units |= tally.units

    def tally(self) -> Tally:
        tables = {name: self._folded(name) for name in self.pieces}
        return Tally(tables, self.best, self.notes, self.unlisted, self.checksums, self.units)

    def _folded(self, name: str) -> pa.Table:
        table = pa.concat_tables(self.pieces[name])
        if name in self.best:
            return self.best[name].of(table)
        sums = [column for column in table.column_names if column in SUMS]
        keys = [column for column in table.column_names if column not in SUMS]
        summed = table.group_by(keys, use_threads=False).aggregate([(column, "sum") for column in sums])
        return pa.table({key: summed[key] for key in keys} | {name: summed[f"{name}_sum"] for name in sums})


def merged(tallies: Iterable[Tally]) -> Tally:
    tallier = Tallier()
    for tally in tallies:
        tallier.merge(tally)
    return tallier.tally()


@dataclass(frozen=True)
class ClassInfo:
    key: str
    label: str
    name: str
    precision_target: float | None = None
    recall_target: float | None = None


@dataclass(frozen=True)
class Counted:
    """All that leaves the ingest stage: the tally, and what its keys stand for."""

    tally: Tally
    classes: Sequence[ClassInfo]
    inputs: Sequence[Input]
    named: dict[str, int]  # each label that the config mentions, to its place in `classes`
    warnings: Sequence[tuple[str, dict[str, Any]]] = ()
    spelling: dict[str, str] = field(default_factory=dict)  # key to label, a baseline's own classes too
    population: dict[str, int] | None = None  # in a spot check, the size of each stratum

    def places(self, keys: pa.ChunkedArray) -> Ints:
        """Each key's place among the classes. No answer comes after the last, and a stranger after that."""
        known = pa.array([*(info.key for info in self.classes), NO_ANSWER], pa.string())
        return np.asarray(pc.index_in(keys, known).fill_null(len(known)), dtype=np.int64)


@dataclass(frozen=True)
class DrawnStratum:
    label: str | None  # None for no answer
    size: int
    hash: str  # the sum of its ids' hashes, in hexadecimal
    ids: tuple[str, ...]


@dataclass(frozen=True)
class Draw:
    """The record of one round of a spot check, kept beside its sheet."""

    format_version: int
    seed: int
    date: str
    strata: tuple[DrawnStratum, ...]
