"""Both sides of a comparison over the same classes, where `baseline.merge` takes several as one.

Classes are merged after they are estimated, since a sample's strata are the model's own answers.
"""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.compute.estimates import Estimates
from reportgen.compute.estimators.weighted import f1_rates, weighted_estimates
from reportgen.compute.matrix import Matrix
from reportgen.compute.stats.intervals import Rates, ratio, wilson
from reportgen.config.merge import KEY
from reportgen.config.origin import Origin
from reportgen.errors import nearest, quoted, suggestion
from reportgen.result.merge import ClassApart
from reportgen.result.values import CLASS_RATES
from reportgen.tally import Counted, Counts, Floats, Ints, summed

Merged = dict[str, tuple[str, ...]]  # each merged class, and the labels of either side that it holds


def resolved(
    merge: Mapping[str, Sequence[str]], ours: Sequence[str], theirs: Sequence[str], origin: Origin,
    is_nightly: bool,
) -> Merged:  # fmt: skip
    """The config's entries as the two sides spell them. From night to night, a class may be on neither."""
    if not merge:
        return {}
    known = list(dict.fromkeys([*ours, *theirs]))

    def spelt(text: str) -> list[str]:
        sides = ([text] if text in side else _alike(text, side) for side in (ours, theirs))
        return [label for side in sides for label in side]

    merged = {
        name: tuple(dict.fromkeys(label for text in (name, *texts) for label in spelt(text)))
        for name, texts in merge.items()
    }
    homes: dict[str, str] = {}
    for name, label in ((name, label) for name, labels in merged.items() for label in labels):
        if (home := homes.setdefault(label, name)) != name:
            message = f"{quoted(label)} is already merged under {quoted(home)}. Join the two entries."
            raise origin.error((*KEY, name), message)
    unexplained = sorted(set(ours).symmetric_difference(theirs) - homes.keys())
    for name, texts in merge.items():
        for text in (text for text in (name, *texts) if not spelt(text)):
            is_new_name = text == name and len(merged[name]) > 1
            if nearest(text, unexplained, 0.75) or not (is_nightly or is_new_name):
                message = f"{quoted(text)} is a class of neither the model nor the baseline."
                raise origin.error((*KEY, name), f"{message} {suggestion(text, known, 'classes')}")
        if not is_nightly and set(ours).isdisjoint(merged[name]):
            message = f"only the baseline has these. Add what they are now. {suggestion('', ours, 'classes')}"
            raise origin.error((*KEY, name), message)
    return {name: labels for name, labels in merged.items() if labels[1:] and set(ours) & set(labels)}


def _alike(text: str, labels: Sequence[str]) -> list[str]:
    return [label for label in labels if label.lower() == text.lower()]


def names_of(labels: Sequence[str], merged: Merged) -> list[str]:
    """What each of these is called once they are merged."""
    homes = {label: name for name, members in merged.items() for label in members}
    return [homes.get(label, label) for label in labels]


def baseline_answers(counted: Counted) -> dict[str, str]:
    """The label of each answer that a paired baseline gives, by its key."""
    sets = counted.multi_label
    answers = sets.classes.filter(pc.field("baseline"))["label"] if sets else counted.cells["baseline"]
    keys = answers.unique().drop_null().to_pylist()
    labels = counted.spelling | {info.key: info.label for info in counted.classes}
    return {key: labels.get(key, key) for key in keys if key}


def with_answers_placed(counted: Counted, merged: Merged) -> Counted:
    """With each merged answer that only the baseline has turned into one of the classes that it joins."""
    keys = {info.label: info.key for info in counted.classes}
    homes = dict(zip(names_of(list(keys), merged), keys.values(), strict=True))
    answers = {key: label for key, label in baseline_answers(counted).items() if label not in keys}
    names = zip(answers, names_of(list(answers.values()), merged), strict=True)
    if not (moves := {key: homes[name] for key, name in names if name in merged}):
        return counted

    def placed(table: pa.Table) -> pa.Table:
        moved = pa.array(moves.values()).take(pc.index_in(table["baseline"], pa.array(list(moves))))
        at = table.column_names.index("baseline")
        return table.set_column(at, "baseline", pc.coalesce(moved, table["baseline"]))

    tally = copy(counted.tally)
    if tally.groups.profiles:
        tally.groups = copy(tally.groups)
        tally.groups.profiles = Counts()
        tally.groups.profiles.add(placed(counted.tally.groups.profiles.table()))
    return replace(counted, tally=tally, cells=summed(placed(counted.cells)))


class Merging:
    """One side's classes, as they are compared."""

    def __init__(self, labels: Sequence[str], merged: Merged, apart: Collection[str]) -> None:
        """`apart` are the classes, by their merged names, whose items are left out."""
        self.names, self.is_idle = names_of(labels, merged), not (merged or apart)
        self.apart = [name for name in dict.fromkeys(self.names) if name in apart]
        self.labels = [name for name in dict.fromkeys(self.names) if name not in apart]
        k, places = len(self.labels), {label: c for c, label in enumerate(self.labels)}
        self.places = np.array([*(places.get(name, k + 1) for name in self.names), k, k + 1], np.int64)
        self.firsts: Ints = np.unique(self.places, return_index=True)[1][:k]  # a member of each

    def estimates(self, estimates: Estimates, level: float) -> Estimates:
        """Each is worth as much less than its count as the least sure of those that it comes from."""
        if self.is_idle:
            return estimates
        k, matrix = len(self.labels), estimates.matrix
        matrix = matrix.take(self.places[matrix.actual] < k).renumbered(self.places, k)
        plain, joined = (weighted_estimates(cells, level) for cells in (estimates.matrix, matrix))
        usual = ratio(plain.accuracy.n, estimates.accuracy.n)
        is_joined = np.bincount(self.places)[:k] > 1

        def size(metric: str) -> Floats:
            effects = np.full(k + 2, np.nan)
            sizes = (getattr(side.classes, metric).n for side in (plain, estimates))
            np.fmax.at(effects, self.places[:-2], ratio(*sizes))
            effects = np.where(is_joined | np.isnan(effects[:k]), np.fmax(effects[:k], usual), effects[:k])
            return np.nan_to_num(ratio(getattr(joined.classes, metric).n, effects))

        rates = {name: wilson(getattr(joined.classes, name).value, size(name), level) for name in CLASS_RATES}
        rates["f1"] = f1_rates(joined.classes.f1.value, size("f1"), level)

        def overall(name: str) -> Rates:
            was, counted, now = (getattr(side, name) for side in (estimates, plain, joined))
            return wilson(now.value, now.n * ratio(was.n, counted.n), level)

        return Estimates(
            matrix,
            replace(joined.classes, **rates),  # type: ignore[arg-type]
            overall("accuracy"),
            overall("coverage"),
            overall("accuracy_when_answered"),
            complete=estimates.complete,
        )

    def left_out(self, matrix: Matrix) -> tuple[ClassApart, ...]:
        """The classes that are apart, of those that occur in these cells."""
        if not (apart := self.apart):
            return ()
        numbers = {name: n for n, name in enumerate(apart)}
        among = np.array([*(numbers.get(name, len(apart)) for name in self.names), *[len(apart)] * 2])
        cells = matrix.renumbered(among, len(apart))
        items, found, taken = (
            cells.per_class(side, rows).items.round().astype(int).tolist()
            for side, rows in (
                (cells.actual, cells.actual >= 0),
                (cells.actual, cells.right),
                (cells.predicted, cells.actual == cells.k),
            )
        )
        return tuple(row for row in map(ClassApart, apart, items, found, taken) if row.items or row.taken)


def never_given(model_labels: Sequence[str], items: Floats, given: Sequence[str], merged: Merged) -> set[str]:
    """The classes that a merged comparison sets apart; none if no item would be left."""
    names = names_of(model_labels, merged)
    answers = {name.lower() for name in names_of(given, merged)}
    apart = {name for name in names if name.lower() not in answers}
    return apart if any(n and name not in apart for name, n in zip(names, items, strict=True)) else set()
