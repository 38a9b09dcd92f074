"""What each group of items adds to each cell, for the variance between groups."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.config.origin import Origin
from reportgen.ingest.count.hashes import Hashes, hashes_of, mixed
from reportgen.tally import Tally

FEWEST_GROUPS = 10


def count_groups(rows: pa.Table, tally: Tally) -> None:
    """Of labelled rows. One with no group is a group of its own."""
    keys = [
        name
        for name in rows.column_names
        if name.partition(":")[0] in ("actual", "predicted", "baseline", "slice")
    ]
    # As in the cells, only the baseline's nulls differ from an empty value.
    columns = {name: rows[name].cast(pa.string()) for name in keys}
    columns = {
        name: column if name == "baseline" else column.fill_null("") for name, column in columns.items()
    }
    profiles = np.zeros(len(rows), np.uint64)
    for column in columns.values():
        profiles = mixed(profiles + np.uint64(1) ^ _hashed(column.fill_null("\0")))
    w = np.ones(len(rows))
    for name in {"count", "weight"} & set(rows.column_names):
        w = w * rows[name].to_numpy()
    first = np.unique(profiles, return_index=True)[1]
    tally.groups.profiles.add(pa.table(columns | {"profile": profiles}).take(first))
    tally.groups.add(pa.table({"group": _groups(rows, tally), "profile": profiles, "w": w}).filter(w > 0))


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


def _hashed(column: pa.ChunkedArray) -> Hashes:
    coded = column.combine_chunks().dictionary_encode()
    return hashes_of(pa.chunked_array([coded.dictionary]))[coded.indices.to_numpy()]


def require_enough_groups(tally: Tally, origin: Origin) -> None:
    """So few say next to nothing of how much groups differ."""
    if (n := tally.groups.number()) < FEWEST_GROUPS:
        raise origin.error(
            ("predictions", "columns", "group"),
            f"the labelled items fall into {n} {'group' if n == 1 else 'groups'}, and it takes "
            f"{FEWEST_GROUPS} to tell how much groups differ. Did you mean `slices`, which gives figures for "
            "each value? Otherwise name a column such as the customer's id.",
        )
