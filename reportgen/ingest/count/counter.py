"""Clean rows to the tables of a Tally. The same function counts on one machine and on a cluster."""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np
import pyarrow as pa

from reportgen.ingest.classes import plausibility
from reportgen.ingest.clean.answers import EXTRACTED, UNLISTED
from reportgen.ingest.clean.rows import place_of
from reportgen.ingest.count.bins import bin_edges
from reportgen.ingest.count.groups import count_groups
from reportgen.ingest.count.mended import with_corrections
from reportgen.ingest.count.mistakes import keep_mistakes
from reportgen.ingest.count.periods import Placed
from reportgen.ingest.count.queue import count_queue
from reportgen.ingest.count.scores import count_bins, ranks, score_matrix, sum_scores
from reportgen.ingest.count.strata import count_strata
from reportgen.ingest.count.sums import Column, Sums, among, coded, equal, floats
from reportgen.ingest.count.votes import tied_in
from reportgen.ingest.plan.model import Plan
from reportgen.tally import (
    NO_ANSWER,
    NO_TRUTH,
    PERIOD,
    UNDECIDED,
    WHOLE,
    Best,
    Fate,
    Flags,
    Floats,
    Ints,
    Tally,
)

CELL = ("actual", "predicted", "baseline")
EXAMPLES = 3  # of each kind of mistake


class RowCounter:
    """Adds chunks of clean rows to a tally."""

    def __init__(self, plan: Plan, tally: Tally) -> None:
        self.plan, self.tally = plan, tally
        self.answer = plan.sides["predictions"].answers[0]
        self.slice_values: list[set[str]] = [set() for _ in plan.slices]

    def count(self, rows: pa.Table) -> pa.Table:
        """Gives the rows that the main figures cover, with their truth as it was counted."""
        if not len(rows):
            return rows
        if self.plan.strata:
            rows = rows.append_column("actual", count_strata(rows, self.plan.strata, self.tally))
        elif self.plan.unlabelled:
            rows = rows.append_column("actual", pa.repeat(NO_TRUTH, len(rows)).dictionary_encode())
        placed = self.plan.calendar.place(rows["time"]) if self.plan.calendar else None
        covered = placed.covered if placed else np.ones(len(rows), bool)
        if self.plan.mended:
            recorded = self.as_cells(rows.drop_columns({"baseline"} & set(rows.column_names)))
            self.tally.uncorrected.add(Sums(rows).by(_cell(recorded), covered & ~tied_in(rows)))
            rows = with_corrections(rows, self.plan.mended, covered, self.tally)
        rows = self.as_cells(rows)
        if (tied := tied_in(rows)).any():
            self.tally.rows["tied"] += int(np.count_nonzero(tied & covered))
            if placed:
                placed = replace(placed, in_period=placed.in_period & ~tied, covered=covered & ~tied)
            else:
                rows = rows.filter(~tied)
        if placed:
            rows = self.count_periods(rows, placed)
        if len(rows):
            self.count_covered(rows)
        return rows

    def as_cells(self, rows: pa.Table) -> pa.Table:
        """With the truth and the answers as the tally's cells have them."""
        return rows

    def count_periods(self, rows: pa.Table, placed: Placed) -> pa.Table:
        """Gives the rows that the main figures cover."""
        self.tally.rows.update({fate: int(np.count_nonzero(which)) for fate, which in placed.fates.items()})
        cell = _cell(rows)
        table = Sums(rows).by({"value": coded(placed.period)} | cell, placed.in_period)
        self.tally.cells.add(table.add_column(0, "slice", pa.repeat(PERIOD, len(table))))
        if self.plan.unlabelled:
            self.sum_confidence(rows, coded(placed.period), placed.in_period)
        elif "group" in rows.column_names:
            # The whole is a slice too: the rows that it leaves out have another value than the empty one.
            whole = pa.array(["earlier", ""]).take(placed.covered.astype(np.int8))
            sliced = rows.append_column(f"slice:{PERIOD}", placed.period).append_column(
                f"slice:{WHOLE}", whole
            )
            self.count_groups(
                sliced.filter((placed.in_period | placed.covered) & ~equal(cell["actual"], NO_TRUTH))
            )
        return rows if placed.covered.all() else rows.filter(placed.covered)

    def count_groups(self, rows: pa.Table) -> None:
        count_groups(rows, self.tally)

    def sum_confidence(self, rows: pa.Table, value: Column, use: Flags) -> None:
        if "confidence" in rows.column_names:
            sure = floats(rows["confidence"]).clip(-1e100, 1e100)
            weighted = rows.drop_columns({"weight"} & set(rows.column_names)).append_column("weight", [sure])
            self.tally.sureness.add(Sums(weighted).by({"value": value}, use & ~np.isnan(sure)))

    def count_covered(self, rows: pa.Table) -> None:
        sums, cell = Sums(rows), _cell(rows)
        labelled, answered = (
            ~equal(cell["actual"], NO_TRUTH, UNDECIDED),
            ~equal(cell["predicted"], NO_ANSWER),
        )
        self.count_cells(rows, sums, cell)
        if self.plan.queue:
            count_queue(rows, self.plan.queue, self.plan.score_keys, self.tally.queue)
        if not self.plan.strata:  # a spot check accounts for the rows of its sheets
            self.account(rows, sums, labelled, answered)
        if self.answer.predicted and self.plan.score_keys:
            self.sum_scores(rows, cell["predicted"], answered)
        if self.plan.unlabelled:
            self.sum_confidence(
                rows, (np.zeros(len(rows), np.int64), pa.array([""])), np.ones(len(rows), bool)
            )
        if labelled.any():
            self.count_labelled(rows, sums, cell, labelled, answered)

    def count_labelled(
        self, rows: pa.Table, sums: Sums, cell: dict[str, Column], labelled: Flags, answered: Flags
    ) -> None:
        if self.plan.lists_mistakes:
            keep_mistakes(rows, labelled, self.plan.sides["predictions"], self.tally)
        if self.answer.predicted and self.answer.extract:
            self.keep_answers(
                sums.by({"key": cell["predicted"], "why": coded(rows["why"])}, labelled & answered)
            )
        if "group" in sums.names and not self.plan.calendar:
            self.count_groups(rows if labelled.all() else rows.filter(labelled))
        # The scores of a sample are scaled up by the answers that it was drawn by.
        strata = {name: cell[name] for name in cell if name != "actual" and self.plan.scores_by_answer}
        if {"confidence", "example"} & sums.names:
            right = among(cell["predicted"], cell["actual"][1]) == among(cell["actual"], cell["actual"][1])
            if "confidence" in sums.names:
                keys = {"label": cell["predicted"]} | strata | _binned(floats(rows["confidence"]), right)
                self.tally.confidence.add(sums.by(keys, labelled & answered))
            if "example" in sums.names:
                self.keep_examples(rows.filter(labelled & answered & ~right))
        if self.plan.score_keys:
            truth = among(cell["actual"], pa.array(self.plan.score_keys))
            self.count_scores(rows, sums, strata, truth, labelled)

    def count_cells(self, rows: pa.Table, sums: Sums, cell: dict[str, Column]) -> None:
        for n in range(WHOLE, len(self.plan.slices)):
            table = sums.by(cell if n == WHOLE else {"value": coded(rows[f"slice:{n}"])} | cell)
            if n == WHOLE:
                table = table.add_column(0, "value", pa.repeat("", len(table)))
            else:
                self.slice_values[n].update(table["value"].unique().to_pylist())
                file = self.plan.sides["predictions"].parts[0].file.name
                plausibility.require_few_values(file, self.plan.slices[n], self.slice_values[n])
            self.tally.cells.add(table.add_column(0, "slice", pa.repeat(n, len(table))))

    def account(self, rows: pa.Table, sums: Sums, labelled: Flags, answered: Flags) -> None:
        fates: dict[Fate, Flags] = {
            "judged": labelled,
            "no_truth": ~labelled,
            "unanswered": (labelled | self.plan.unlabelled) & ~answered,
        }
        for fate, which in fates.items():
            n = int(np.count_nonzero(which))
            self.tally.rows[fate] += n
            self.tally.items[fate] += n if sums.counts is None else int(sums.counts[which].sum())
        if fates["unanswered"].any():
            causes, unlisted = sums.by({"why": coded(rows["why"])}, fates["unanswered"]), Counter[str]()
            for why, items in zip(causes["why"].to_pylist(), causes["items"].to_pylist(), strict=True):
                self.tally.no_answers[why.partition(":")[0]] += int(items)
                if why.startswith(UNLISTED):
                    unlisted[why.removeprefix(UNLISTED)] += int(items)
            self.tally.unlisted.update(unlisted)

    def keep_answers(self, answers: pa.Table) -> None:
        found = defaultdict[tuple[str, str], int](int)
        for key, why, items in zip(
            *(answers[name].to_numpy().tolist() for name in ("key", "why", "items")), strict=True
        ):
            found[key, why.removeprefix(EXTRACTED)] += int(items)
        self.tally.extracted.update(found)

    def sum_scores(self, rows: pa.Table, predicted: Column, answered: Flags) -> None:
        keys = self.plan.score_keys
        sum_scores(
            score_matrix(rows, len(keys)), keys, among(predicted, pa.array(keys)), answered, self.tally
        )

    def count_scores(
        self, rows: pa.Table, sums: Sums, strata: dict[str, Column], truth: Ints, labelled: Flags
    ) -> None:
        keys = self.plan.score_keys
        scores = score_matrix(rows, len(keys))
        count_bins(scores, truth == np.arange(len(keys))[:, None], keys, strata, sums, labelled, self.tally)
        self.tally.ranks.add(sums.by(strata | {"rank": ranks(scores, truth)}, labelled))

    def keep_examples(self, mistakes: pa.Table) -> None:
        if not len(mistakes):
            return
        has = mistakes.column_names
        doubt = -floats(mistakes["confidence"]) if "confidence" in has else np.zeros(len(mistakes)) * np.nan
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


def _cell(rows: pa.Table) -> dict[str, Column]:
    return {name: coded(rows[name], name == "baseline") for name in CELL if name in rows.column_names}


def _binned(scores: Floats, right: Flags) -> dict[str, Column]:
    """Rows without a score stay in the table, in a bin below every cut-off."""
    edges = np.where(np.isnan(scores), -np.inf, bin_edges(np.nan_to_num(scores)))
    return {"bin": coded(pa.array(edges)), "right": (right.astype(np.int64), pa.array([False, True]))}
