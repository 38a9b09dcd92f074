"""Rows become counts as early as possible, and counts add up.

A Tally is a few sparse tables and small counters, each merged by addition or by keeping its best few
rows, so files can be counted anywhere and in any order. Classes appear in it by key. The empty key is no
answer, and as `actual` it is no truth: such items are counted too, since a sample is scaled up to them.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from reportgen.tally.bounded import Commonest, Extracted, IdSample
from reportgen.tally.multilabel import MultiLabel

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Warning = tuple[str, dict[str, Any]]  # a code, and what its message is filled in with
Fate = Literal[
    "judged", "unanswered", "no_truth", "totals", "unfilled", "cannot_tell", "checked_twice", "no_group",
    "no_time", "undated", "after_date", "before_window", "tied", "lacking", "hard",
]  # fmt: skip
# How the labelled items came to be a sample, if there are any.
Sampling = Literal["spot_check", "uneven_labels", "no_truth"]
Pairing = Literal[
    "matched", "added", "no_prediction", "unmatched", "by_default", "no_weight",
    "only_model", "only_baseline", "other_truth", "checked_default", "presumed", "unknown_correction",
]  # fmt: skip

NO_ANSWER = NO_TRUTH = ""
UNDECIDED = "\0"  # as `actual`: a checker looked, and could not tell
WHOLE = -1  # the `slice` of the cells that hold every item
PERIOD = -2  # the `slice` of each period's cells, whose `value` is its first day
SUMS = ("items", "w", "w2", "hash", "amount", "amount2")
GROUP_BUCKETS = 16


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


def summed(table: pa.Table) -> pa.Table:
    """One row for each set of keys. Every column that is not one of SUMS is a key."""
    sums = [column for column in table.column_names if column in SUMS]
    keys = [column for column in table.column_names if column not in SUMS]
    groups = table.group_by(keys, use_threads=False).aggregate([(column, "sum") for column in sums])
    return groups.rename_columns([*keys, *sums]).select(table.column_names)


class Counts:
    """A sparse table, collected in pieces that are folded together whenever they pile up."""

    def __init__(self) -> None:
        self.pieces: list[pa.Table] = []
        self.best: Best | None = None
        self._folded: pa.Table = None

    def __bool__(self) -> bool:
        return any(self.pieces)

    def add(self, table: pa.Table, best: Best | None = None) -> None:
        """Rows with the same keys are summed; or, with `best`, only the best are kept."""
        self.best = best
        self.pieces.append(table)
        if len(self.pieces) > 500 or sum(map(len, self.pieces)) > 2 * len(self.pieces[0]) + 100_000:
            self.table()

    def update(self, other: "Counts") -> None:
        if other.pieces:
            self.add(other.table(), other.best)
            self._folded = other.table()  # if it is the only piece, there is nothing to fold

    def table(self) -> pa.Table:
        if len(self.pieces) > 1 or self.pieces[0] is not self._folded:
            self._folded = self.fold(pa.concat_tables(self.pieces))
            self.pieces = [self._folded]
        return self._folded

    def fold(self, table: pa.Table) -> pa.Table:
        return self.best.of(table) if self.best else summed(table)

    def rows(self, **equal: object) -> list[dict[str, Any]]:
        rows = self.table().to_pylist() if self else []
        return [row for row in rows if equal.items() <= row.items()]


class Kept(list[pa.Table]):
    """Single rows, in pieces. Only those that someone asked for are kept: mistakes, and corrected items."""

    update = list.extend


class GroupCounts:
    """Σw for each group and profile, both by hash. A profile is a cell with its value in every slice column.

    This alone can grow with the rows, so it is kept in buckets of groups, and worked on one at a time.
    """

    def __init__(self) -> None:
        self.profiles = Counts()  # profile, actual, predicted, baseline, slice:0, slice:1, …
        self.buckets = [Counts() for _ in range(GROUP_BUCKETS)]  # group, profile

    def add(self, sums: pa.Table) -> None:
        homes = (sums["group"].to_numpy() % GROUP_BUCKETS).astype(np.uint8)
        ends = np.bincount(homes, minlength=GROUP_BUCKETS).cumsum()
        for bucket, rows in zip(
            self.buckets, np.split(np.argsort(homes, kind="stable"), ends[:-1]), strict=True
        ):
            bucket.add(sums.take(rows))

    def update(self, other: "GroupCounts") -> None:
        """The other's buckets are taken as they are: folding them first would seldom make them smaller."""
        self.profiles.update(other.profiles)
        for ours, theirs in zip(self.buckets, other.buckets, strict=True):
            if theirs.pieces:
                ours.add(pa.concat_tables(theirs.pieces))

    def number(self) -> int:
        return sum(len(bucket.table()["group"].unique()) for bucket in self.buckets if bucket)


class ScoreBins(Counts):
    """Of a few classes. They share most bins, so a count in a grid takes half the time of `summed`."""

    def fold(self, table: pa.Table) -> pa.Table:
        sums = [name for name in table.column_names if name in SUMS]
        bins = table["bin"].combine_chunks().dictionary_encode()
        width = len(bins.dictionary)
        if "predicted" in table.column_names or 3 * width > len(table):  # the grid would be mostly empty
            return summed(table)
        rows = 2 * table["place"].to_numpy() + table["right"].to_numpy()
        cells = rows.astype(np.intp) * width + bins.indices.to_numpy()
        grids = {name: np.bincount(cells, table[name].to_numpy()) for name in sums}
        seen = np.flatnonzero(grids["items"] > 0)
        rows, at = np.divmod(seen, width)
        keys = {"place": rows.astype(np.int8) // 2, "bin": bins.dictionary.take(at), "right": rows % 2 == 1}
        return pa.table(keys | {name: grid[seen] for name, grid in grids.items()}, schema=table.schema)


class ScoreCounts(dict[tuple[str, ...], Counts]):
    """Each class's items by `bin` of its score and by whether it is `right`, in buckets of a few classes.

    A thousand classes have millions of bins. So a bucket is small enough to fold in the processor's cache,
    a class is only its `place` among the bucket's keys, and there is no Σw or Σw² without weights.
    """

    def __missing__(self, keys: tuple[str, ...]) -> Counts:
        return self.setdefault(keys, ScoreBins())

    def update(self, other: "ScoreCounts") -> None:  # type: ignore[override]
        for keys, counts in other.items():
            for piece in counts.pieces:  # as they are, which saves a fold
                self[keys].add(piece)


class Subtallies(dict[tuple[str | int, ...], "Tally"]):
    """With several models, what is kept apart for each model and each pair."""

    def __missing__(self, key: tuple[str | int, ...]) -> "Tally":
        return self.setdefault(key, Tally())

    def update(self, other: "Subtallies") -> None:  # type: ignore[override]
        for key, tally in other.items():
            self[key].update(tally)


class Tally:
    """All that is kept of the rows. The first tables hold items, Σw and Σw² by the keys shown."""

    def __init__(self) -> None:
        self.cells = Counts()  # slice, value, actual, and each model's answer: predicted, baseline
        self.confidence = Counts()  # label, bin, right: by the predicted class's score
        self.scores = ScoreCounts()
        self.ranks = Counts()  # rank: the true class's place in the scores
        self.queue = Counts()  # period, bin, answers, labelled, right, priced; also Σw·amount and its square
        self.sureness = Counts()  # value: a period, or empty for the whole; a confidence in the place of w
        self.groups = GroupCounts()
        self.score_sums = Counts()  # label, is_answer: answered rows, with the score in the place of w
        self.ids = IdSample()
        self.examples = Counts()  # the most confident few of each mistake
        self.strata = Counts()  # by answer: its items, and the sum of their ids' hashes
        self.sample = Counts()  # by answer: the first few by a seeded hash of the id
        self.found = Counts()  # the id and the answer of each row that a spot-check sheet names
        self.uncorrected = Counts()  # actual, predicted: by the truth as it was before any corrections
        self.corrected = Kept()  # each row that a correction names, with what was recorded and what it said
        self.mistakes = Kept()  # only for `reportgen mistakes`
        self.unpaired = Counts()  # the first few ids of each Pairing
        self.rows = Counter[Fate]()
        self.items = Counter[Fate]()
        self.pairings = Counter[Pairing]()
        self.no_answers = Counter[str]()  # items, by cause
        self.unlisted = Commonest()  # items, by an answer that is no class
        self.baseline_unlisted = Commonest()  # rows, likewise
        self.extracted = Extracted()  # items, by class and the answer that it was taken from
        self.extractable = Counter[str]()  # unlisted rows that `extract: label` would read, by role
        self.skipped = Counter[str]()  # lines that are not data, by cause
        self.revised = Counter[str]()  # rows that a later one replaced, by role
        self.repeated_truth = Counter[str]()  # ids with several truth rows; of those, disagreeing and tied
        self.further_votes = Counter[str]()  # rows past an id's first under `majority`, by role
        self.blanks = Counter[tuple[Fate, str]]()  # a sheet's rows without a class, by stratum
        self.spellings = Counter[tuple[str, str, str]]()  # rows, by role, key and text
        self.file_rows = Counter[tuple[str, str]]()  # by role and file
        self.warnings: set[str] = set()  # of the files' readers, each as JSON
        self.checksums: dict[str, tuple[int, str]] = {}
        self.units: dict[str, str] = {}  # what a place in each file is: a line or a row
        self.apart = Subtallies()
        self.hard = Counts()  # a few of the items that none of several models gets right
        # With several labels on an item; MultiLabel describes them.
        self.set_items, self.set_classes, self.swaps = Counts(), Counts(), Counts()
        self.item_groups, self.class_groups = GroupCounts(), GroupCounts()
        self.given = Counts()  # label, labelled: the items given each label; under the empty one, all

    def update(self, other: "Tally") -> None:
        for name, part in vars(other).items():
            getattr(self, name).update(part)

    def add_cells(self, counts: Mapping[tuple[str, str], float]) -> None:
        """Items that were counted elsewhere, by their actual and predicted keys."""
        keys = {"slice": pa.int64(), "value": pa.string(), "actual": pa.string(), "predicted": pa.string()}
        sides = ([cell[n] for cell in counts] for n in (0, 1))
        columns = [
            [WHOLE] * len(counts),
            [""] * len(counts),
            *sides,
            *[list(map(float, counts.values()))] * 3,
        ]
        self.cells.add(pa.table(columns, schema=pa.schema(keys | dict.fromkeys(SUMS[:3], pa.float64()))))


def labelled_in(cells: pa.Table) -> pa.Table:
    return cells.filter(~pc.field("actual").isin([NO_TRUTH, UNDECIDED]))


def merged(tallies: Iterable[Tally]) -> Tally:
    """Their sum. They stay as they were."""
    total = Tally()
    for tally in tallies:
        total.update(tally)
        del tally  # or it would stay in memory while the next is counted
    return total


@dataclass(frozen=True)
class ClassInfo:
    key: str
    label: str
    name: str
    precision_target: float | None = None
    recall_target: float | None = None
    parent: str | None = None


@dataclass(frozen=True)
class Counted:
    """All that leaves the ingest stage: the tally, and what its keys stand for."""

    tally: Tally
    cells: pa.Table  # the tally's; without the unlabelled, unless the labelled are a sample of them
    classes: Sequence[ClassInfo]
    inputs: Sequence[Input]
    named: dict[str, int]  # each label that the config mentions, to its place in `classes`
    warnings: Sequence[Warning] = ()
    spelling: dict[str, str] = field(default_factory=dict)  # key to label, a baseline's own classes too
    sampling: Sampling | None = None
    truth_slices: frozenset[int] = frozenset()  # the slice columns that only labelled items have a value in
    presumed: str | None = None  # an answer whose every truth is merely `truth.default`

    @property
    def multi_label(self) -> MultiLabel | None:
        """The counts by class and by item, if an item has any number of labels."""
        tally = self.tally
        if not tally.set_items:
            return None
        groups = (tally.item_groups, tally.class_groups) if tally.item_groups.profiles else ()
        return MultiLabel(tally.set_items.table(), tally.set_classes.table(), tally.swaps.table(), *groups)

    def places(self, keys: pa.ChunkedArray) -> Ints:
        """Each key's place among the classes; then the empty key; then any stranger. Null is -1."""
        known = pa.array([*(info.key for info in self.classes), NO_ANSWER], pa.string())
        places = np.asarray(pc.index_in(keys, known).fill_null(len(known)), dtype=np.int64)
        return np.where(keys.is_null(), -1, places) if keys.null_count else places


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
