"""A Counted of multi-label items from Python sets, counted one item at a time."""

import numpy as np
import pyarrow as pa

from reportgen.ingest.count.bins import bin_edges
from reportgen.tally import PERIOD, WHOLE, ClassInfo, Counted, Input, Tally, labelled_in
from reportgen.tally.multilabel import NO_LABEL, RIGHT, WRONG

TYPES = dict.fromkeys(("items", "w", "w2", "bin"), pa.float64()) | {
    "profile": pa.uint64(),
    "group": pa.uint64(),
}


def table_of(rows):
    return pa.table({name: pa.array([row[name] for row in rows], TYPES.get(name)) for name in rows[0]})


def counted_sets(
    actual, predicted, *, baseline=None, classes=None, slices=(), periods=None, weights=None, groups=None,
    scores=None,
):  # fmt: skip
    """Each argument has an entry for each item, and `slices` has such a list for each column.

    None is no truth, no answer, or an item that the baseline lacks. `scores` are mappings by class.
    """
    labels = classes or sorted(set().union(*filter(None, [*actual, *predicted])))
    tally, rows, profiles = Tally(), {}, {}
    numbers = {name: n for n, name in enumerate(dict.fromkeys(() if groups is None else groups))}
    for n, (truth, answer) in enumerate(zip(actual, predicted, strict=True)):
        w = 1.0 if weights is None else float(weights[n])
        sums, old = {"items": 1.0, "w": w, "w2": w * w}, None if baseline is None else baseline[n]
        parts = {WHOLE: ""} | {c: column[n] for c, column in enumerate(slices)}
        parts |= {} if periods is None else {PERIOD: periods[n]}
        keys = _keys(truth, answer, old, baseline is not None)
        for name, found in keys.items():
            places = [{"slice": c, "value": value} for c, value in parts.items()]
            rows.setdefault(name, []).extend(place | key | sums for place in places for key in found)
        fate = "no_truth" if truth is None else "judged"
        tally.rows[fate] += 1
        tally.items[fate] += 1
        if truth is None:
            continue
        given = answer or set()
        swaps = [{"missed": a, "given": b} for a in truth - given for b in given - truth or [NO_LABEL]]
        rows.setdefault("swaps", []).extend(swap | sums for swap in swaps)
        for label, score in scores[n].items() if scores is not None else ():
            key = {"place": 0, "bin": bin_edges(np.array([score]))[0], "right": label in truth}
            tally.scores[label,].add(table_of([key | sums]))
        for name, found in keys.items() if groups is not None else ():
            where = {f"slice:{c}": value for c, value in parts.items() if c != WHOLE or periods is not None}
            profiles.setdefault(name, []).extend((key | where, numbers[groups[n]], w) for key in found)
    for name, found in rows.items():
        swap = {"missed": "", "given": "", "items": 0, "w": 0, "w2": 0}
        getattr(tally, name).add(table_of(found or [swap])[: len(found)])
    homes = {"cells": tally.groups, "set_items": tally.item_groups, "set_classes": tally.class_groups}
    for name, found in profiles.items():
        codes = {}
        entries = [
            {"group": group, "profile": codes.setdefault(tuple(key.items()), len(codes)), "w": w}
            for key, group, w in found
        ]
        homes[name].profiles.add(table_of([dict(key) | {"profile": code} for key, code in codes.items()]))
        homes[name].add(table_of(entries))
    infos = [ClassInfo(label, label, label) for label in labels]
    inputs = [Input("predictions", "sets", None, len(actual), None)]
    named, spelling = {label: n for n, label in enumerate(labels)}, {label: label for label in labels}
    return Counted(tally, labelled_in(tally.cells.table()), infos, inputs, named, spelling=spelling)


def _keys(truth, answer, old, is_paired):
    """The rows that one item is in, by table."""
    cell = {"actual": "" if truth is None else RIGHT}
    cell["predicted"] = "" if answer is None else RIGHT if answer == truth else WRONG
    if is_paired:
        cell["baseline"] = None if old is None else RIGHT if old == truth else WRONG
    if truth is None:
        return {"cells": [cell]}
    given, answered = answer or set(), {"answered": answer is not None}
    item = answered | {"hits": len(truth & given), "false": len(given - truth), "missed": len(truth - given)}
    if is_paired:
        counts = (None,) * 3 if old is None else (len(old & truth), len(old - truth), True)
        item |= dict(zip(("baseline_hits", "baseline_false", "baseline_answered"), counts, strict=True))
    classes = [
        answered
        | {"label": label, "actual": label in truth, "predicted": label in given}
        | ({"baseline": None if old is None else label in old} if is_paired else {})
        for label in truth | given | (old or set())
    ]
    return {"cells": [cell], "set_items": [item], "set_classes": classes}
