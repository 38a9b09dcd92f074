"""Clean rows to the tables of a Tally. The same function counts on one machine and on a cluster."""

import math
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.ingest.classes import plausibility
from reportgen.ingest.clean.answers import UNLISTED
from reportgen.ingest.clean.rows import RowReader, place_of
from reportgen.ingest.count.bins import bin_edges
from reportgen.ingest.count.strata import count_strata
from reportgen.ingest.plan.model import Plan, Progress
from reportgen.tally import Best, Flags, Floats, Ints, Tallier, Tally

EXAMPLES = 3  # of each kind of mistake
LOWEST_RANK = 10

Column = tuple[Ints, pa.Array]  # an index per row, into these values


def count_part(plan: Plan, index: int, progress: Progress | None = None) -> Tally:
    """Count one part of the prediction files, when nothing has to be joined to it."""
    tallier = Tallier()
    counter = RowCounter(plan, tallier)
    for rows in RowReader(plan, plan.sides["predictions"], tallier, progress).rows(index):
        counter.count(rows)
    return tallier.tally()


class RowCounter:
    def __init__(self, plan: Plan, tallier: Tallier) -> None:
        self.plan, self.tallier = plan, tallier
        self.slice_values: list[set[str]] = [set() for _ in plan.slices]

    def count(self, rows: pa.Table) -> None:
        if self.plan.strata:
            count_strata(rows, self.plan.strata, self.tallier)
            return
        lacks_truth = _equal(_coded(rows["actual"]), "")
        if lacks_truth.any():
            self.note("no_truth", rows.filter(lacks_truth))
            rows = rows.filter(~lacks_truth)
        if not len(rows):
            return
        self.note("judged", rows)
        sums = _Sums(rows)
        cell = {"actual": _coded(rows["actual"]), "predicted": _coded(rows["predicted"])}
        self.tallier.add("cells", sums.by(cell))
        answered = ~_equal(cell["predicted"], "")
        if not answered.all():
            self.count_causes(sums.by({"why": _coded(rows["why"])}, ~answered), int((~answered).sum()))
        if "baseline" in rows.column_names:
            both = np.asarray(rows["baseline"].is_valid())
            self.tallier.add("pairs", sums.by(cell | {"baseline": _coded(rows["baseline"])}, both))
        for n in range(len(self.plan.slices)):
            self.count_slice(n, sums.by({"value": _coded(rows[f"slice:{n}"])} | cell))
        if {"confidence", "example"} & set(rows.column_names):
            right = _among(cell["predicted"], cell["actual"][1]) == _among(cell["actual"], cell["actual"][1])
            if "confidence" in rows.column_names:
                self.count_scores(
                    "confidence", sums, cell["predicted"], _floats(rows["confidence"]), right, answered
                )
            if "example" in rows.column_names:
                self.keep_examples(rows.filter(answered & ~right))
        if self.plan.score_keys:
            self.count_all_scores(rows, sums, _among(cell["actual"], pa.array(self.plan.score_keys)))

    def note(self, fate: str, rows: pa.Table) -> None:
        self.tallier.notes["rows", fate] += len(rows)
        items = pc.sum(rows["count"]).as_py() if "count" in rows.column_names else len(rows)
        self.tallier.notes["items", fate] += int(items)

    def count_causes(self, causes: pa.Table, rows: int) -> None:
        self.tallier.notes["rows", "unanswered"] += rows
        unlisted: dict[str, int] = {}
        for why, items in zip(causes["why"].to_pylist(), causes["items"].to_pylist(), strict=True):
            self.tallier.notes["unanswered", why.partition(":")[0]] += int(items)
            if why.startswith(UNLISTED):
                answer = why.removeprefix(UNLISTED)
                unlisted[answer] = unlisted.get(answer, 0) + int(items)
        self.tallier.add_unlisted(unlisted)

    def count_slice(self, n: int, table: pa.Table) -> None:
        self.slice_values[n].update(table["value"].unique().to_pylist())
        name = self.plan.sides["predictions"].parts[0].file.name
        plausibility.require_few_values(name, self.plan.slices[n], len(self.slice_values[n]))
        self.tallier.add("slices", table.add_column(0, "column", pa.array(np.full(len(table), n))))

    def count_scores(
        self, name: str, sums: "_Sums", label: Column, scores: Floats, right: Flags, use: Flags
    ) -> None:
        # Rows without a score stay in the table, in a bin below every cut-off.
        edges = np.where(np.isnan(scores), -np.inf, bin_edges(np.nan_to_num(scores)))
        keys = {
            "label": label,
            "bin": _coded(pa.array(edges)),
            "right": (right.astype(np.int64), pa.array([False, True])),
        }
        self.tallier.add(name, sums.by(keys, use))

    def count_all_scores(self, rows: pa.Table, sums: "_Sums", truth: Ints) -> None:
        keys = self.plan.score_keys
        scores = np.column_stack([_floats(rows[f"score:{n}"]) for n in range(len(keys))])
        scored, first = ~np.isnan(scores[:, 0]), np.zeros(len(rows), np.int64)
        for n, key in enumerate(keys):
            self.count_scores("scores", sums, (first, pa.array([key])), scores[:, n], truth == n, scored)
        # As in scikit-learn, a tie goes to the class that sorts later.
        own = scores[np.arange(len(rows)), truth][:, None]
        ahead = (scores > own) | ((scores == own) & (np.arange(len(keys)) > truth[:, None]))
        ranks = np.where((truth >= 0) & scored, np.minimum(ahead.sum(axis=1), LOWEST_RANK), LOWEST_RANK)
        self.tallier.add("ranks", sums.by({"rank": (ranks, pa.array(range(1, LOWEST_RANK + 2)))}))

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
            side, units = self.plan.sides["predictions"], self.tallier.units
            places = [place_of(side, order, units) for order in table["order"].to_pylist()]
            table = table.append_column("id", pa.array(places))
        self.tallier.add("examples", table, best)


class _Sums:
    """Adds up items, weights and squared weights over groups of one chunk's rows."""

    def __init__(self, rows: pa.Table) -> None:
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


def _packed(codes: Sequence[Ints], sizes: Sequence[int]) -> Ints:
    packed = codes[0].astype(np.int64)
    for more, size in zip(codes[1:], sizes[1:], strict=True):
        packed *= size
        packed += more
    return packed


def _coded(column: pa.ChunkedArray | pa.Array) -> Column:
    if isinstance(column, pa.ChunkedArray):
        column = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    if not pa.types.is_dictionary(column.type):
        column = (column.fill_null("") if column.null_count else column).dictionary_encode()
    return column.indices.to_numpy(), column.dictionary


def _floats(column: pa.ChunkedArray) -> Floats:
    return np.asarray(column.to_numpy(), dtype=np.float64)


def _equal(column: Column, value: str) -> Flags:
    matches = np.asarray(pc.equal(column[1], value))
    return matches[column[0]] if matches.any() else np.zeros(len(column[0]), bool)


def _among(column: Column, values: pa.Array) -> Ints:
    """Each row's first index in `values`, or -1."""
    return np.asarray(pc.index_in(column[1], values).fill_null(-1), dtype=np.int64)[column[0]]
