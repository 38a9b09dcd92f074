"""Rows whose truth and answers are sets of labels to the tables that `tally.multilabel` describes."""

from collections.abc import Mapping
from functools import reduce
from operator import add
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from reportgen.ingest.clean.sets import GAP
from reportgen.ingest.count.counter import CELL, RowCounter
from reportgen.ingest.count.groups import add_profiles, count_groups, weights_of
from reportgen.ingest.count.hashes import Hashes
from reportgen.ingest.count.periods import Placed
from reportgen.ingest.count.scores import count_bins, score_matrix
from reportgen.ingest.count.sums import Column, Sums, coded
from reportgen.tally import NO_ANSWER, NO_TRUTH, PERIOD, WHOLE, Flags, Ints, Tally
from reportgen.tally.multilabel import NO_LABEL, RIGHT, WRONG

ANSWERS = pa.array([False, True, None])


class Sets:
    """A chunk's sets, each side as a sparse matrix of rows by labels. Label 0 is NO_LABEL, which none has."""

    def __init__(self, rows: pa.Table, unlabelled: bool = False) -> None:
        texts = {
            side: rows[f"set:{side}"].combine_chunks() for side in CELL if f"set:{side}" in rows.schema.names
        }
        lists = {side: pc.split_pattern(column.fill_null(""), GAP) for side, column in texts.items()}
        self.labels = pa.chunked_array([[NO_LABEL], *(found.flatten() for found in lists.values())]).unique()
        self.of = {side: self._matrix(found) for side, found in lists.items()}
        self.has = {
            side: np.asarray(pc.not_equal(column, "").fill_null(False)) for side, column in texts.items()
        }
        self.unpaired = np.asarray(texts["baseline"].is_null()) if "baseline" in texts else None
        self.rows, self.counted = rows, self.has["actual"] | unlabelled
        entries = reduce(add, (matrix * 2**n for n, matrix in enumerate(self.of.values()))).tocoo()
        # A row and a label for each class that any side names, with a bit for each side that does.
        self.at, self.label, self.bits = (part.astype(np.int64) for part in (*entries.coords, entries.data))
        self.items = self._item_keys()
        self.classes = self._class_keys()

    def _matrix(self, lists: pa.Array) -> Any:
        rows, labels = (
            pc.list_parent_indices(lists).to_numpy(),
            pc.index_in(lists.flatten(), self.labels).to_numpy(),
        )
        at = rows[labels > 0], labels[labels > 0]
        return sparse.csr_array((np.ones(len(at[0]), np.int8), at), shape=(len(lists), len(self.labels)))

    def _how_many(self, mask: int, bits: int, unknown: Flags | None = None) -> Column:
        """Of each row's labels, those that have these bits under the mask."""
        counts = np.bincount(self.at[self.bits & mask == bits], minlength=len(self.rows))
        most = int(counts.max(initial=0))
        return counts if unknown is None else np.where(unknown, most + 1, counts), pa.array(
            [*range(most + 1), None]
        )

    def _item_keys(self) -> dict[str, Column]:
        keys = {"answered": (self.has["predicted"].astype(np.int64), ANSWERS)}
        keys |= {name: self._how_many(3, bits) for name, bits in (("hits", 3), ("false", 2), ("missed", 1))}
        if self.unpaired is not None:
            keys["baseline_hits"] = self._how_many(5, 5, self.unpaired)
            keys["baseline_false"] = self._how_many(5, 4, self.unpaired)
            keys["baseline_answered"] = np.where(self.unpaired, 2, self.has["baseline"]), ANSWERS
        return keys

    def _class_keys(self) -> dict[str, Column]:
        keys = {"answered": (self.items["answered"][0][self.at], ANSWERS), "label": (self.label, self.labels)}
        keys |= {side: (self.bits >> n & 1, ANSWERS) for n, side in enumerate(self.of)}
        if self.unpaired is not None:
            keys["baseline"] = np.where(self.unpaired[self.at], 2, keys["baseline"][0]), ANSWERS
        return keys

    def count(self, values: Mapping[int, Column], tally: Tally, use: Flags | None = None) -> None:
        """By item and by class, for these slices."""
        use = self.counted if use is None else use & self.counted
        by_item, by_class = Sums(self.rows), Sums(self.rows, self.at)
        for n, (codes, names) in values.items():
            for counts, table in (
                (tally.set_items, by_item.by({"value": (codes, names)} | self.items, use)),
                (
                    tally.set_classes,
                    by_class.by({"value": (codes[self.at], names)} | self.classes, use[self.at]),
                ),
            ):
                counts.add(table.add_column(0, "slice", pa.repeat(n, len(table))))

    def count_swaps(self, tally: Tally) -> None:
        """Each missed label beside each wrong one of the same item."""
        missed, false = (np.flatnonzero(self.bits & 3 == bits) for bits in (1, 2))
        faultless = np.flatnonzero(self.items["false"][0] == 0)
        at = np.append(self.at[false], faultless), np.append(self.label[false], faultless * 0)
        shape, sums = (len(self.rows), len(self.labels)), Sums(self.rows)
        given = sparse.csr_array((np.ones(len(at[0])), at), shape=shape)

        def pairs(mass: Any) -> Any:
            return (
                sparse.csr_array((mass[self.at[missed]], (self.label[missed], self.at[missed])), shape[::-1])
                @ given
            )

        counts = np.ones(len(self.rows)) if sums.counts is None else sums.counts
        found = pairs(counts).tocoo()
        w = w2 = found.data
        if sums.weights is not None and found.nnz:
            w, w2 = (pairs(counts * sums.weights**power)[found.coords] for power in (1, 2))
        keys = dict(zip(("missed", "given"), map(self.labels.take, found.coords), strict=True))
        tally.swaps.add(pa.table(keys | {"items": found.data, "w": w, "w2": w2}))

    def count_given(self, tally: Tally) -> None:
        """The answered items with each label, and all of them, by whether they have a truth."""
        given, answered = self.bits & 2 > 0, np.flatnonzero(self.has["predicted"])
        at, labels = np.append(self.at[given], answered), np.append(self.label[given], answered * 0)
        keys = {
            "label": (labels, self.labels),
            "labelled": (self.has["actual"][at].astype(np.int64), ANSWERS),
        }
        tally.given.add(Sums(self.rows, at).by(keys))

    def count_groups(self, groups: Hashes, tally: Tally) -> None:
        """Every row has a truth."""
        slices = {
            name: coded(self.rows[name]) for name in self.rows.column_names if name.startswith("slice:")
        }
        w = weights_of(self.rows)
        for counts, keys, at in (
            (tally.item_groups, self.items, np.arange(len(self.rows))),
            (tally.class_groups, self.classes, self.at),
        ):
            keys = keys | {name: (codes[at], values) for name, (codes, values) in slices.items()}
            add_profiles(counts, keys, groups[at], w[at])


class SetCounter(RowCounter):
    """Counts whether each item is wholly right as a single label is counted, and the sets beside that."""

    def as_cells(self, rows: pa.Table) -> pa.Table:
        """The rows that it gives have their sets in `set:actual` and so on."""
        sets = {side: rows[side].cast(pa.string()) for side in CELL if side in rows.column_names}
        for side, column in sets.items():
            exact = pc.if_else(pc.equal(column, sets["actual"].fill_null(NO_TRUTH)), RIGHT, WRONG)
            exact = pc.if_else(pc.equal(column, ""), NO_ANSWER, exact)
            rows = rows.drop_columns(side).append_column(side, exact).append_column(f"set:{side}", column)
        return rows

    def count_periods(self, rows: pa.Table, placed: Placed) -> pa.Table:
        Sets(rows, self.plan.unlabelled).count({PERIOD: coded(placed.period)}, self.tally, placed.in_period)
        return super().count_periods(rows, placed)

    def count_cells(self, rows: pa.Table, sums: Sums, cell: dict[str, Column]) -> None:
        super().count_cells(rows, sums, cell)
        self.sets = Sets(rows, self.plan.unlabelled)
        values = {n: coded(rows[f"slice:{n}"]) for n in range(len(self.plan.slices))}
        self.sets.count({WHOLE: (np.zeros(len(rows), np.int64), pa.array([""]))} | values, self.tally)
        self.sets.count_swaps(self.tally)
        self.sets.count_given(self.tally)

    def count_groups(self, rows: pa.Table) -> None:
        if len(rows):
            Sets(rows).count_groups(count_groups(rows, self.tally), self.tally)

    def sum_scores(self, rows: pa.Table, predicted: Column, answered: Flags) -> None:
        """There is no one answer to hold the scores against."""

    def count_scores(
        self, rows: pa.Table, sums: Sums, strata: dict[str, Column], truth: Ints, labelled: Flags
    ) -> None:
        keys = self.plan.score_keys
        places = pc.index_in(pa.array(keys), self.sets.labels).fill_null(0).to_numpy()
        right = (self.sets.of["actual"].tocsc()[:, places] > 0).toarray().T
        count_bins(score_matrix(rows, len(keys)), right, keys, {}, sums, labelled, self.tally)


def count_pair(first: pa.Table, second: pa.Table, values: Mapping[int, Column], tally: Tally) -> None:
    """Of two models' rows for the same judged items, with the second as the baseline."""
    rows = first.drop_columns({"baseline", "set:baseline"} & set(first.column_names))
    rows = rows.append_column("baseline", second["predicted"].fill_null(NO_ANSWER))
    sets = Sets(rows.append_column("set:baseline", second["set:predicted"].fill_null(NO_ANSWER)))
    sets.count(values, tally)
    sets.count_swaps(tally)
    if "group" in rows.column_names:
        sets.count_groups(count_groups(rows, tally), tally)
