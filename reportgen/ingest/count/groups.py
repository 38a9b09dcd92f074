"""What each group of items adds to each cell, for the variance between groups."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.config.origin import Origin
from reportgen.ingest.count.hashes import Hashes, hashes_of, mixed
from reportgen.ingest.count.sums import Column, coded
from reportgen.ingest.threads import in_order
from reportgen.tally import Counts, Floats, GroupCounts, Tally

FEWEST_GROUPS = 10


def count_groups(rows: pa.Table, tally: Tally) -> Hashes:
    """Of labelled rows, whose groups it gives. One with no group is a group of its own."""
    keys = [
        name
        for name in rows.column_names
        if name.partition(":")[0] in ("actual", "predicted", "baseline", "slice")
    ]
    # As in the cells, only the baseline's nulls differ from an empty value.
    columns = {name: coded(rows[name], keep_nulls=name == "baseline") for name in keys}
    groups = _groups(rows, tally)
    add_profiles(tally.groups, columns, groups, weights_of(rows))
    return groups


def weights_of(rows: pa.Table) -> Floats:
    """What each row weighs, with all the items that it stands for."""
    w = np.ones(len(rows))
    for name in {"count", "weight"} & set(rows.column_names):
        w = w * rows[name].to_numpy()
    return w


def add_profiles(counts: GroupCounts, columns: dict[str, Column], groups: Hashes, w: Floats) -> None:
    """The rows that are alike in every column have one profile."""
    profiles = np.zeros(len(w), np.uint64)
    for codes, values in columns.values():
        hashes = hashes_of(pa.chunked_array([values.cast(pa.string()).fill_null("\0")]))
        profiles = mixed(profiles + np.uint64(1) ^ hashes[codes])
    distinct = pa.array(profiles).dictionary_encode()
    rows = np.zeros(len(distinct.dictionary), np.int64)  # one with each profile
    rows[distinct.indices.to_numpy()] = np.arange(len(w))
    described = {name: values.take(codes[rows]) for name, (codes, values) in columns.items()}
    counts.profiles.add(pa.table(described | {"profile": distinct.dictionary}))
    sums = pa.table({"group": groups, "profile": profiles, "w": w})
    counts.add(sums if w.min(initial=1) > 0 else sums.filter(w > 0))


def _groups(rows: pa.Table, tally: Tally) -> Hashes:
    names = rows["group"].fill_null("")
    groups, alone = hashes_of(names), np.asarray(pc.equal(names, ""))
    if alone.any():
        tally.rows["no_group"] += int(alone.sum())
        # Only a row that a join added has no place in the predictions, and that has an id.
        places = [
            rows[name].filter(alone).cast(pa.string())
            for name in ("order", "id")
            if name in rows.column_names
        ]
        groups[alone] = ~hashes_of(pc.coalesce(*places))
    return groups


def require_enough_groups(tally: Tally, origin: Origin) -> None:
    """So few say next to nothing of how much groups differ."""
    list(in_order(Counts.table, filter(None, tally.groups.buckets)))  # their last fold, on every core
    if (n := tally.groups.number()) < FEWEST_GROUPS:
        raise origin.error(
            ("predictions", "columns", "group"),
            f"the labelled items fall into {n} {'group' if n == 1 else 'groups'}, and it takes "
            f"{FEWEST_GROUPS} to tell how much groups differ. Did you mean `slices`, which gives figures for "
            "each value? Otherwise name a column such as the customer's id.",
        )
