"""Rows that hold several models' answers to a tally for each model, and one for each pair."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from itertools import combinations

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.ingest.count.counter import RowCounter
from reportgen.ingest.count.groups import count_groups
from reportgen.ingest.count.sums import Column, Sums, among, coded, equal, floats
from reportgen.ingest.count.unpaired import paired_up
from reportgen.ingest.plan.model import Plan
from reportgen.tally import NO_ANSWER, NO_TRUTH, WHOLE, Best, Subtallies, Tally, merged
from reportgen.tally.candidates import HARD_ITEMS_KEPT

HARDEST = Best((), ("doubt", "id", "order"), HARD_ITEMS_KEPT)


def tally_of(model: int, tally: Tally) -> Tally:
    """One model's part of a tally of several, as if it had been read alone."""
    common = copy(tally)
    common.apart = Subtallies()
    return merged([common, *(tally.apart[part, model] for part in ("read", "shared", "unshared"))])


def counter_of(plan: Plan, tally: Tally) -> "RowCounter | ModelsCounter":
    """What adds this plan's rows to the tally."""
    return ModelsCounter(plan, tally) if plan.models else _row_counter(plan, tally)


def _row_counter(plan: Plan, tally: Tally) -> RowCounter:
    """For one model's rows."""
    if not plan.multi_label:
        return RowCounter(plan, tally)
    from reportgen.ingest.count.sets import SetCounter  # only this needs sparse matrices

    return SetCounter(plan, tally)


class ModelsCounter:
    """Adds chunks of rows to a tally. Items that some model lacks are counted apart from the rest."""

    def __init__(self, plan: Plan, tally: Tally) -> None:
        assert plan.models
        self.plan, self.models, self.tally = plan, plan.models, tally
        self.counters = {
            part: [
                _row_counter(replace(alone, weight_shift=plan.weight_shift), tally.apart[part, n])
                for n, alone in enumerate(plan.models.plans)
            ]
            for part in ("shared", "unshared")
        }

    def count(self, rows: pa.Table) -> None:
        views = [self.view(rows, n) for n in range(len(self.models.plans))]
        shared = np.logical_and.reduce([np.asarray(view["has"]) for view in views])
        for part, which in (("shared", shared), ("unshared", ~shared)):
            if not which.any():
                continue
            covered = [
                counter.count(view if which.all() else view.filter(which))
                for counter, view in zip(self.counters[part], views, strict=True)
            ]
            if len(covered[0]) and (labelled := ~equal(coded(covered[0]["actual"]), NO_TRUTH)).any():
                self.count_judged([view if labelled.all() else view.filter(labelled) for view in covered])

    def view(self, rows: pa.Table, model: int) -> pa.Table:
        """The rows as that model alone would have them, with `has` false for an item that it lacks."""
        names, mark, notes = rows.column_names, f"@{model}", self.tally.apart["read", model]
        columns = {name: rows[name] for name in names if "@" not in name}
        columns |= {name.removesuffix(mark): rows[name] for name in names if name.endswith(mark)}
        columns["has"] = columns["order"].is_valid()
        if columns["order"].null_count:
            columns["why"] = columns["why"].fill_null("no_prediction")
            notes.pairings["added"] += columns["order"].null_count - rows["order"].null_count
        if self.models.baseline is not None:
            columns["baseline"] = rows[f"predicted@{self.models.baseline}"]
        view = pa.table(columns)
        return paired_up(self.models.plans[model], view, notes) if "in_predictions" in names else view

    def count_judged(self, views: Sequence[pa.Table]) -> None:
        """Each view holds the same items, and all have a truth."""
        first = views[0]
        items = floats(first["count"]) if "count" in first.column_names else np.ones(len(first))
        for n, view in enumerate(views):
            self.tally.apart["read", n].items["lacking"] += int(items @ ~np.asarray(view["has"]))
        actual, answers = coded(first["actual"]), [coded(view["predicted"]) for view in views]
        self.count_pairs(views, actual, answers)
        truths = among(actual, actual[1])
        if (hard := np.logical_and.reduce([among(said, actual[1]) != truths for said in answers])).any():
            self.tally.items["hard"] += int(items @ hard)
            if not self.plan.multi_label:  # a set of labels is no one answer for models to agree on
                self.keep_hard(first.filter(hard), [(codes[hard], keys) for codes, keys in answers])

    def count_pairs(self, views: Sequence[pa.Table], actual: Column, answers: Sequence[Column]) -> None:
        rows = views[0]
        sums, values = Sums(rows), {WHOLE: (np.zeros(len(rows), np.int64), pa.array([""]))}
        values |= {n: coded(rows[f"slice:{n}"]) for n in range(len(self.plan.slices))}
        items = rows.drop_columns({"predicted", "baseline"} & set(rows.column_names))
        for a, b in combinations(range(len(answers)), 2):
            tally, pair = self.tally.apart["pair", a, b], {"predicted": answers[a], "baseline": answers[b]}
            for n, value in values.items():
                table = sums.by({"value": value, "actual": actual} | pair)
                tally.cells.add(table.add_column(0, "slice", pa.repeat(n, len(table))))
            if self.plan.multi_label:
                from reportgen.ingest.count.sets import count_pair

                count_pair(views[a], views[b], values, tally)
            elif "group" in sums.names:
                both = items
                for name, (codes, keys) in pair.items():
                    both = both.append_column(name, keys.take(codes))
                count_groups(both, tally)

    def keep_hard(self, rows: pa.Table, answers: Sequence[Column]) -> None:
        keys = pa.concat_arrays([pa.array([NO_ANSWER]), *(keys.cast(pa.string()) for _, keys in answers)])
        keys = keys.unique()
        said = np.array([among(answer, keys) for answer in answers])
        agreeing = np.array([(said == answer).sum(0) for answer in said])
        votes = agreeing * (said > 0)
        leader, names = (votes.argmax(0), np.arange(len(rows))), rows.column_names
        texts = {
            name: pc.cast(rows[name], pa.string()) if name in names else pa.nulls(len(rows), pa.string())
            for name in ("id", "actual", "example")
        }
        found = {"answer": keys.take(said[leader]), "models": agreeing[leader], "doubt": -votes[leader]}
        self.tally.hard.add(HARDEST.of(pa.table(texts | found | {"order": rows["order"]})), HARDEST)
