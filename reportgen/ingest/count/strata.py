"""The pass over unlabelled predictions that a spot check needs: stratum sizes, and a seeded draw.

An item's place in the draw is a hash of its id and the seed, so the order of rows and files does
not matter.
"""

import hashlib

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.ingest.count.hashes import hashes_of, mixed
from reportgen.ingest.plan.model import Strata
from reportgen.tally import NO_TRUTH, Best, Tally, summed


def count_strata(rows: pa.Table, strata: Strata, tally: Tally) -> pa.DictionaryArray:
    """Also gives each row's truth, as the sheets have it."""
    predicted, hashes = rows["predicted"].cast(pa.string()), hashes_of(rows["id"])
    table = pa.table({"predicted": predicted, "items": np.ones(len(rows))})
    tally.strata.add(summed(table.append_column("hash", pa.array(hashes))))
    places = pc.index_in(rows["id"], pa.array(list(strata.truths), pa.string())).combine_chunks()
    named = np.asarray(places.is_valid())
    tally.found.add(table.append_column("id", rows["id"]).filter(named))
    if strata.draw:
        seed = int.from_bytes(hashlib.sha256(str(strata.seed).encode()).digest()[:8], "little")
        shown = {name: rows[name] for name in rows.column_names if name.startswith("show:")}
        candidates = pa.table(
            {"id": rows["id"], "predicted": predicted, "rank": mixed(hashes ^ np.uint64(seed))} | shown
        )
        best = Best(("predicted",), ("rank",), strata.draw)
        tally.sample.add(best.of(candidates.filter(~named)), best)
    truths = pa.array([*strata.truths.values(), NO_TRUTH]).dictionary_encode()
    return truths.take(places.fill_null(len(strata.truths)))
