"""Clean rows to the table of a review queue: sums by period and by bin of what orders the queue."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.config.origin import Origin
from reportgen.config.review import Period, Review
from reportgen.errors import quoted
from reportgen.ingest.count.bins import bin_edges
from reportgen.ingest.count.periods import period_starts
from reportgen.tally import NO_ANSWER, NO_TRUTH, UNDECIDED, Counts, Floats, summed
from reportgen.tally.coarse import coarse

LARGEST_QUEUE = 2  # times the capacity


@dataclass(frozen=True)
class QueuePlan:
    review: Review
    positive: str  # the class's key
    origin: Origin


def count_queue(rows: pa.Table, plan: QueuePlan, score_keys: Sequence[str], queue: Counts) -> None:
    """Add a chunk, labelled or not. An amount that is empty or negative counts as 0, and is not `priced`."""
    review, actual = plan.review, _texts(rows["actual"])
    count, weight = (_numbers(rows, name, 1) for name in ("count", "weight"))
    weight, amount = np.nan_to_num(weight), _numbers(rows, "amount", 0)
    priced = amount >= 0
    amount = np.where(priced, amount, 0)
    keys = {
        "period": _periods(rows["time"], review.per) if review.per else np.zeros(len(rows), np.int32),
        "bin": _bins(rows, plan, score_keys, amount) if review.capacity else np.zeros(len(rows)),
        "predicted": _texts(rows["predicted"]),
        **({"baseline": rows["baseline"].cast(pa.string())} if "baseline" in rows.column_names else {}),
        "labelled": pc.invert(pc.is_in(actual, pa.array([NO_TRUTH, UNDECIDED]))),
        "right": pc.equal(actual, plan.positive),
        "priced": priced,
    }
    sums = {"items": count, "w": count * weight, "w2": count * weight**2}
    sums |= {"amount": sums["w"] * amount, "amount2": sums["w2"] * amount**2}
    table = summed(pa.table(keys | sums))
    queue.add(_within_reach(table, LARGEST_QUEUE * review.capacity) if review.capacity else table)


def _texts(column: pa.ChunkedArray) -> pa.ChunkedArray:
    return column.cast(pa.string()).fill_null("")


def _numbers(rows: pa.Table, name: str, default: float) -> Floats:
    if name not in rows.column_names:
        return np.full(len(rows), default, np.float64)
    return np.asarray(rows[name].to_numpy(), dtype=np.float64)


def _periods(days: pa.ChunkedArray, per: Period) -> pa.Array:
    """A number for each row's period; null for a row with no time."""
    numbers = period_starts(days.fill_null(0).to_numpy().astype(np.int64), per)
    return pa.array(numbers.astype(np.int32), mask=np.asarray(days.is_null()))


def _bins(rows: pa.Table, plan: QueuePlan, score_keys: Sequence[str], amount: Floats) -> Floats:
    """Rows with no score come last, at -inf."""
    scores = _scores(rows, plan, score_keys)
    if plan.review.by == "amount":
        if (scores < 0).any():
            message = "a score below 0 cannot be multiplied by an amount. Give probabilities."
            raise plan.origin.error(("review", "by"), message)
        scores = scores * amount
    return np.where(np.isnan(scores), -np.inf, bin_edges(np.nan_to_num(scores)))


def _scores(rows: pa.Table, plan: QueuePlan, score_keys: Sequence[str]) -> Floats:
    """The positive class's score. With two classes, what the other's confidence leaves is that too."""
    if plan.positive in score_keys:
        return _numbers(rows, f"score:{score_keys.index(plan.positive)}", np.nan)
    if score_keys:
        message = f"there is no score for {quoted(plan.positive)}, by which to order the queue. Add it."
        raise plan.origin.error(("predictions", "columns", "scores"), message)
    confidence, answers = _numbers(rows, "confidence", np.nan), _texts(rows["predicted"])
    flagged, silent = (np.asarray(pc.equal(answers, key)) for key in (plan.positive, NO_ANSWER))
    return np.select([np.isnan(confidence), flagged, silent], [np.nan, confidence, 0.5], 1 - confidence)


def _within_reach(table: pa.Table, places: int) -> pa.Table:
    """What so many items outrank in this chunk alone can never be checked, so a coarse bin will do."""
    table = table.sort_by([("period", "ascending"), ("bin", "descending")])
    periods, bins, w = (np.asarray(table[name]) for name in ("period", "bin", "w"))
    new_period = np.append(True, periods[1:] != periods[:-1])
    new_bin, before = new_period | np.append(True, bins[1:] != bins[:-1]), w.cumsum() - w
    ahead = np.maximum.accumulate(before * new_bin) - np.maximum.accumulate(before * new_period)
    bins = np.where(ahead > places, coarse(bins), bins)
    return summed(table.set_column(table.column_names.index("bin"), "bin", pa.array(bins)))
