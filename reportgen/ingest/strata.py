"""The pass over unlabelled predictions that a spot check needs: stratum sizes, and a seeded draw.

An item's place in the draw is a hash of its id and the seed, so the order of rows and files does
not matter. Draw records store sums of these hashes: the hash must never change.
"""

import hashlib
from functools import cache
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from reportgen.ingest.sides import Strata
from reportgen.tally import Best, Tallier

Hashes = NDArray[np.uint64]


def count_strata(rows: pa.Table, strata: Strata, tallier: Tallier) -> None:
    predicted = rows["predicted"].cast(pa.string())
    hashes = _hashes(rows["id"])
    table = pa.table({"predicted": predicted, "items": np.ones(len(rows)), "hash": hashes})
    sums = table.group_by("predicted", use_threads=False).aggregate([("items", "sum"), ("hash", "sum")])
    tallier.add(
        "strata",
        pa.table({"predicted": sums["predicted"], "items": sums["items_sum"], "hash": sums["hash_sum"]}),
    )
    named = np.asarray(pc.is_in(rows["id"], pa.array(strata.ids, pa.string())))
    found = pa.table({"id": rows["id"], "predicted": predicted, "items": table["items"]})
    tallier.add("found", found.filter(named))
    if strata.draw:
        seed = int.from_bytes(hashlib.sha256(str(strata.seed).encode()).digest()[:8], "little")
        shown = {name: rows[name] for name in rows.column_names if name.startswith("show:")}
        candidates = pa.table(
            {"id": rows["id"], "predicted": predicted, "rank": _mixed(hashes ^ np.uint64(seed))} | shown
        )
        best = Best(("predicted",), ("rank",), strata.draw)
        tallier.add("sample", best.of(candidates.filter(~named)), best)


@cache
def _database() -> Any:
    from reportgen.ingest.joining import connect

    return connect()


def _hashes(ids: pa.ChunkedArray) -> Hashes:
    """Eight bytes of each id's MD5, little-endian."""
    with _database().cursor() as cursor:
        cursor.register("ids", pa.table({"id": ids}))
        return np.asarray(cursor.execute("SELECT md5_number_upper(id) AS hash FROM ids").fetchnumpy()["hash"])


def _mixed(values: Hashes) -> Hashes:
    """The SplitMix64 finaliser (Steele, Lea and Flood 2014): each seed gives an unrelated order."""
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        values = (values ^ (values >> np.uint64(shift))) * np.uint64(factor)
    return values ^ (values >> np.uint64(31))
