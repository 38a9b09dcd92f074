"""Putting mended labels in the place of the recorded truth, chunk by chunk."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen import references
from reportgen.ingest.clean.ids import joinable
from reportgen.ingest.count.sums import floats
from reportgen.ingest.plan.model import Mended
from reportgen.tally import NO_ANSWER, NO_TRUTH, UNDECIDED, Flags, Tally


def with_corrections(rows: pa.Table, mended: Mended, covered: Flags, tally: Tally) -> pa.Table:
    """The rows with their mended truth. Each one that a correction names is noted in the tally.

    Only those that the main figures have `covered` count towards what the corrections changed.
    """
    ids = rows["id"].cast(pa.string()).combine_chunks()
    places = pc.index_in(joinable(ids), mended.ids, skip_nulls=True)
    if mended.ids.null_count:
        refs = pa.array([item and references.reference(item) for item in ids.to_pylist()], pa.string())
        places = pc.coalesce(places, pc.index_in(refs, mended.refs, skip_nulls=True))
    if places.null_count == len(rows):
        return rows
    recorded, said = rows["actual"].cast(pa.string()).fill_null(NO_TRUTH), mended.truths.take(places)
    is_decided = pc.not_equal(said, UNDECIDED).fill_null(False)
    actual, names = pc.if_else(is_decided, said, recorded), rows.column_names
    noted = {
        "correction": places,
        "id": ids,
        "recorded": recorded,
        "said": said,
        "predicted": rows["predicted"].cast(pa.string()).fill_null(NO_ANSWER),
        "items": covered * (floats(rows["count"]) if "count" in names else 1.0),
        "has_weight": rows["weight"].is_valid() if "weight" in names else np.ones(len(rows), bool),
    }
    tally.corrected.append(pa.table(noted).filter(places.is_valid()))
    if "in_truth" in names:  # a row that the truth files lack has a truth only by default
        by_default = pc.and_(pc.invert(rows["in_truth"]), pc.not_equal(recorded, NO_TRUTH))
        tally.pairings["by_default"] -= pc.sum(pc.and_(by_default, is_decided)).as_py()
    return rows.set_column(names.index("actual"), "actual", actual)
