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
from reportgen.tally import NO_TRUTH, Best, Tally, summed

Hashes = NDArray[np.uint64]
LOW_BYTES = np.array([256**n - 1 for n in range(9)], np.uint64)


def count_strata(rows: pa.Table, strata: Strata, tally: Tally) -> pa.DictionaryArray:
    """Also gives each row's truth, as the sheets have it."""
    predicted, hashes = rows["predicted"].cast(pa.string()), _hashes(rows["id"])
    table = pa.table({"predicted": predicted, "items": np.ones(len(rows))})
    tally.strata.add(summed(table.append_column("hash", pa.array(hashes))))
    places = pc.index_in(rows["id"], pa.array(list(strata.truths), pa.string())).combine_chunks()
    named = np.asarray(places.is_valid())
    tally.found.add(table.append_column("id", rows["id"]).filter(named))
    if strata.draw:
        seed = int.from_bytes(hashlib.sha256(str(strata.seed).encode()).digest()[:8], "little")
        shown = {name: rows[name] for name in rows.column_names if name.startswith("show:")}
        candidates = pa.table(
            {"id": rows["id"], "predicted": predicted, "rank": _mixed(hashes ^ np.uint64(seed))} | shown
        )
        best = Best(("predicted",), ("rank",), strata.draw)
        tally.sample.add(best.of(candidates.filter(~named)), best)
    truths = pa.array([*strata.truths.values(), NO_TRUTH]).dictionary_encode()
    return truths.take(places.fill_null(len(strata.truths)))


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
