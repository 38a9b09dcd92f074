"""Clean rows to the tables of a Tally. The same function counts on one machine and on a cluster."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.ingest.classes import plausibility
from reportgen.ingest.clean.answers import EXTRACTED, UNLISTED
from reportgen.ingest.clean.rows import RowReader, place_of
from reportgen.ingest.count.bins import bin_edges
from reportgen.ingest.count.groups import count_groups
from reportgen.ingest.count.strata import count_strata
from reportgen.ingest.plan.model import Plan, Progress
from reportgen.tally import NO_ANSWER, NO_TRUTH, UNDECIDED, WHOLE, Best, Fate, Flags, Floats, Ints, Tally

CELL = ("actual", "predicted", "baseline")
EXAMPLES = 3  # of each kind of mistake
LOWEST_RANK = 10

Column = tuple[Ints, pa.Array]  # an index per row, into these values


def count_part(plan: Plan, index: int, progress: Progress | None = None) -> Tally:
    """Count one part of the prediction files, when nothing has to be joined to it."""
    counter = RowCounter(plan, Tally())
    for rows in RowReader(plan, plan.sides["predictions"], counter.tally, progress).rows(index):
        counter.count(rows)
    return counter.tally


class RowCounter:
    """Adds chunks of clean rows to a tally."""

    def __init__(self, plan: Plan, tally: Tally) -> None:
        self.plan, self.tally = plan, tally
        self.answer = plan.sides["predictions"].answers[0]
        self.slice_values: list[set[str]] = [set() for _ in plan.slices]

    def count(self, rows: pa.Table) -> None:
        if not len(rows):
            return
        if self.plan.strata:
            rows = rows.append_column("actual", count_strata(rows, self.plan.strata, self.tally))
        sums = _Sums(rows)
        cell = {name: _coded(rows[name], name == "baseline") for name in CELL if name in sums.names}
        labelled, answered = (
            ~_equal(cell["actual"], NO_TRUTH, UNDECIDED),
            ~_equal(cell["predicted"], NO_ANSWER),
        )
        self.count_cells(rows, sums, cell)
        if not self.plan.strata:  # a spot check accounts for the rows of its sheets
            self.account(rows, sums, labelled, answered)
        if self.answer.predicted and self.plan.score_keys:
            self.sum_scores(rows, cell["predicted"], answered)
        if not labelled.any():
            return
        if self.answer.predicted and self.answer.extract:
            self.keep_answers(
                sums.by({"key": cell["predicted"], "why": _coded(rows["why"])}, labelled & answered)
            )
        if "group" in sums.names:
            count_groups(rows if labelled.all() else rows.filter(labelled), self.tally)
        # The scores of a sample are scaled up by the answers that it was drawn by.
        strata = {name: cell[name] for name in cell if name != "actual" and self.plan.scores_by_answer}
        if {"confidence", "example"} & sums.names:
            right = _among(cell["predicted"], cell["actual"][1]) == _among(cell["actual"], cell["actual"][1])
            if "confidence" in sums.names:
                keys = {"label": cell["predicted"]} | strata | _binned(_floats(rows["confidence"]), right)
                self.tally.confidence.add(sums.by(keys, labelled & answered))
            if "example" in sums.names:
                self.keep_examples(rows.filter(labelled & answered & ~right))
        if self.plan.score_keys:
            truth = _among(cell["actual"], pa.array(self.plan.score_keys))
            self.count_scores(rows, sums, strata, truth, labelled)

    def count_cells(self, rows: pa.Table, sums: "_Sums", cell: dict[str, Column]) -> None:
        for n in range(WHOLE, len(self.plan.slices)):
            table = sums.by(cell if n == WHOLE else {"value": _coded(rows[f"slice:{n}"])} | cell)
            if n == WHOLE:
                table = table.add_column(0, "value", pa.repeat("", len(table)))
            else:
                self.slice_values[n].update(table["value"].unique().to_pylist())
                file = self.plan.sides["predictions"].parts[0].file.name
                plausibility.require_few_values(file, self.plan.slices[n], self.slice_values[n])
            self.tally.cells.add(table.add_column(0, "slice", pa.repeat(n, len(table))))

    def account(self, rows: pa.Table, sums: "_Sums", labelled: Flags, answered: Flags) -> None:
        fates: dict[Fate, Flags] = {
            "judged": labelled,
            "no_truth": ~labelled,
            "unanswered": labelled & ~answered,
        }
        for fate, which in fates.items():
            n = int(np.count_nonzero(which))
            self.tally.rows[fate] += n
            self.tally.items[fate] += n if sums.counts is None else int(sums.counts[which].sum())
        if fates["unanswered"].any():
            causes, unlisted = sums.by({"why": _coded(rows["why"])}, fates["unanswered"]), Counter[str]()
            for why, items in zip(causes["why"].to_pylist(), causes["items"].to_pylist(), strict=True):
                self.tally.no_answers[why.partition(":")[0]] += int(items)
                if why.startswith(UNLISTED):
                    unlisted[why.removeprefix(UNLISTED)] += int(items)
            self.tally.unlisted.update(unlisted)

    def keep_answers(self, answers: pa.Table) -> None:
        found = Counter[tuple[str, str]]()
        for key, why, items in zip(
            *answers.select(["key", "why", "items"]).to_pydict().values(), strict=True
        ):
            found[key, why.removeprefix(EXTRACTED)] += int(items)
        self.tally.extracted.update(found)

    def sum_scores(self, rows: pa.Table, predicted: Column, answered: Flags) -> None:
        """Each class's score where that class is the answer, and where another is."""
        keys = self.plan.score_keys
        use = answered & ~np.isnan(_floats(rows["score:0"]))
        answers, sums = _among(predicted, pa.array(keys))[use], []
        for n in range(len(keys)):
            scores = _floats(rows[f"score:{n}"])[use].clip(-1e100, 1e100)
            for some in (scores[answers == n], scores[answers != n]):
                sums.append((len(some), some.sum(), np.square(some).sum()))
        columns = dict(zip(("items", "w", "w2"), np.array(sums, np.float64).T, strict=True))
        labels = {"label": np.repeat(keys, 2), "is_answer": [True, False] * len(keys)}
        self.tally.score_sums.add(pa.table(labels | columns))

    def count_scores(
        self, rows: pa.Table, sums: "_Sums", strata: dict[str, Column], truth: Ints, labelled: Flags
    ) -> None:
        keys = self.plan.score_keys
        scores = np.column_stack([_floats(rows[f"score:{n}"]) for n in range(len(keys))])
        scored, first = ~np.isnan(scores[:, 0]), np.zeros(len(rows), np.int64)
        for n, key in enumerate(keys):
            by = {"label": (first, pa.array([key]))} | strata | _binned(scores[:, n], truth == n)
            self.tally.scores.add(sums.by(by, scored & labelled))
        # As in scikit-learn, a tie goes to the class that sorts later.
        true_score = scores[np.arange(len(rows)), truth][:, None]
        ahead = (scores > true_score) | ((scores == true_score) & (np.arange(len(keys)) > truth[:, None]))
        ranks = np.where((truth >= 0) & scored, np.minimum(ahead.sum(axis=1), LOWEST_RANK), LOWEST_RANK)
        self.tally.ranks.add(
            sums.by(strata | {"rank": (ranks, pa.array(range(1, LOWEST_RANK + 2)))}, labelled)
        )

    def keep_examples(self, mistakes: pa.Table) -> None:
        if not len(mistakes):
            return
        has = mistakes.column_names
        doubt = -_floats(mistakes["confidence"]) if "confidence" in has else np.zeros(len(mistakes)) * np.nan
        columns = {
            name: mistakes[name].cast(pa.string())
            for name in ("actual", "predicted", "example", "id")
            if name in has
        }
        table = pa.table(
            columns | {"doubt": np.where(np.isnan(doubt), np.inf, doubt), "order": mistakes["order"]}
        )
        # Ties go by content, so that the order of rows and files does not change the report.
        ties = ("id", "example") if "id" in has else ("example", "order")
        best = Best(("actual", "predicted"), ("doubt", *ties), EXAMPLES)
        table = best.of(table)
        if "id" not in has:
            side, units = self.plan.sides["predictions"], self.tally.units
            places = [place_of(side, order, units) for order in table["order"].to_pylist()]
            table = table.append_column("id", pa.array(places))
        self.tally.examples.add(table, best)


class _Sums:
    """Adds up items, weights and squared weights over groups of one chunk's rows."""

    def __init__(self, rows: pa.Table) -> None:
        self.names = set(rows.column_names)
        self.counts = _floats(rows["count"]) if "count" in rows.column_names else None
        self.weights = _floats(rows["weight"]) if "weight" in rows.column_names else None

    def by(self, keys: dict[str, Column], use: Flags | None = None) -> pa.Table:
        rows = slice(None) if use is None or use.all() else use
        sizes = [len(values) for _, values in keys.values()]
        packed = _packed([codes for codes, _ in keys.values()], sizes)[rows]
        if math.prod(sizes) <= 4 * len(packed):
            groups = np.arange(math.prod(sizes))
        else:
            groups, packed = np.unique(packed, return_inverse=True)
        counts = None if self.counts is None else self.counts[rows]
        items = w = w2 = np.bincount(packed, counts, len(groups)).astype(np.float64)
        if self.weights is not None:
            weights = self.weights[rows]
            mass = weights if counts is None else weights * counts
            w, w2 = (
                np.bincount(packed, each, len(groups)).astype(np.float64) for each in (mass, mass * weights)
            )
        seen = np.flatnonzero(items)
        places = np.unravel_index(groups[seen], sizes)
        columns = {
            name: values.take(at) for (name, (_, values)), at in zip(keys.items(), places, strict=True)
        }
        return pa.table(columns | {"items": items[seen], "w": w[seen], "w2": w2[seen]})


def _binned(scores: Floats, right: Flags) -> dict[str, Column]:
    """Rows without a score stay in the table, in a bin below every cut-off."""
    edges = np.where(np.isnan(scores), -np.inf, bin_edges(np.nan_to_num(scores)))
    return {"bin": _coded(pa.array(edges)), "right": (right.astype(np.int64), pa.array([False, True]))}


def _packed(codes: Sequence[Ints], sizes: Sequence[int]) -> Ints:
    packed = codes[0].astype(np.int64)
    for more, size in zip(codes[1:], sizes[1:], strict=True):
        packed *= size
        packed += more
    return packed


def _coded(column: pa.ChunkedArray | pa.Array, keep_nulls: bool = False) -> Column:
    """A null, from a side of a join that lacks the row, is an empty value unless it is kept."""
    if isinstance(column, pa.ChunkedArray):
        column = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    if not pa.types.is_dictionary(column.type):
        column = column.fill_null("") if column.null_count and not keep_nulls else column
        column = column.dictionary_encode(null_encoding="encode")
    return column.indices.to_numpy(), column.dictionary


def _floats(column: pa.ChunkedArray) -> Floats:
    return np.asarray(column.to_numpy(), dtype=np.float64)


def _equal(column: Column, *values: str) -> Flags:
    matches = np.asarray(pc.is_in(column[1], pa.array(values)))
    return matches[column[0]] if matches.any() else np.zeros(len(column[0]), bool)


def _among(column: Column, values: pa.Array) -> Ints:
    """Each row's first index in `values`, or -1."""
    return np.asarray(pc.index_in(column[1], values).fill_null(-1), dtype=np.int64)[column[0]]
