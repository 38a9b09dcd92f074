"""The rows that `reportgen mistakes` lists. This is the one pass that keeps rows, and it keeps only these."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.ingest.clean.rows import place_of
from reportgen.ingest.count.buckets import plain
from reportgen.ingest.plan.model import Side
from reportgen.tally import NO_ANSWER, Flags, Tally

KEPT = ("id", "order", "actual", "predicted", "confidence", "baseline", "count", "show", "set")


def keep_mistakes(rows: pa.Table, labelled: Flags, side: Side, tally: Tally) -> None:
    """The wrong answers, and whatever else the model may have fixed or broken.

    Of sets of labels, every item that is not wholly right, answered or not.
    """
    actual, predicted = (
        rows[name].cast(pa.string()).fill_null(NO_ANSWER) for name in ("actual", "predicted")
    )
    right = pc.equal(predicted, actual)
    keep = ~np.asarray(right) & (side.multi_label | np.asarray(pc.not_equal(predicted, NO_ANSWER)))
    if "baseline" in rows.column_names:
        differs = pc.not_equal(rows["baseline"].cast(pa.string()), predicted)
        keep = keep | np.asarray(differs.fill_null(False))
    if "count" in rows.column_names:
        keep = keep & (rows["count"].to_numpy() > 0)
    kept = rows.select([name for name in rows.column_names if name.partition(":")[0] in KEPT])
    if not len(kept := kept.filter(keep & labelled)):
        return
    columns = dict(zip(kept.column_names, plain(kept).columns, strict=True))
    if "id" not in columns:
        places = [order and place_of(side, order, tally.units) for order in kept["order"].to_pylist()]
        columns["place"] = pa.array(places, pa.string())
    tally.mistakes.append(pa.table(columns))
