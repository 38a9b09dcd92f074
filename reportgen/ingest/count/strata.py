"""The pass over unlabelled predictions that a spot check needs: stratum sizes, and a seeded draw.

An item's place in the draw is a hash of its id and the seed, so the order of rows and files does
not matter. Draw records store sums of these hashes: the hash must never change.
"""

import hashlib

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from reportgen.ingest.plan.model import Strata
from reportgen.tally import Best, Tallier

Hashes = NDArray[np.uint64]
LOW_BYTES = np.array([256**n - 1 for n in range(9)], np.uint64)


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


def _hashes(ids: pa.ChunkedArray) -> Hashes:
    """From its length in bytes, each id mixes in its UTF-8 eight bytes at a time, little-endian."""
    column = ids.cast(pa.large_string()).combine_chunks()
    ends = np.frombuffer(column.buffers()[1], np.int64)[column.offset :][: len(column) + 1]
    text = column.buffers()[2].to_pybytes() + bytes(8)
    words = np.ndarray(len(text) - 7, "<u8", text, strides=1)  # one starts at every byte
    hashes = _mixed(np.diff(ends).astype(np.uint64))
    rows, at = np.arange(len(column)), ends[:-1]
    while len(rows):
        left = ends[rows + 1] - at
        hashes[rows] = _mixed(hashes[rows] ^ (words[at] & LOW_BYTES[np.minimum(left, 8)]))
        rows, at = rows[left > 8], at[left > 8] + 8
    return hashes


def _mixed(values: Hashes) -> Hashes:
    """The SplitMix64 finaliser (Steele, Lea and Flood 2014): each seed gives an unrelated order."""
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        values = (values ^ (values >> np.uint64(shift))) * np.uint64(factor)
    return values ^ (values >> np.uint64(31))
