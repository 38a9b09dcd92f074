"""Every class's score to the tally's tables of scores, a few classes at a time."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from reportgen.ingest.count.bins import bin_edges
from reportgen.ingest.count.sums import Column, Sums
from reportgen.tally import Flags, Floats, Ints, Tally

LOWEST_RANK = 10
BUCKET_CLASSES = 16


def score_matrix(rows: pa.Table, classes: int) -> Floats:
    """A row for each class and a column for each item, which is all NaN if the item has no scores."""
    columns = rows.select([f"score:{n}" for n in range(classes)]).combine_chunks()
    return columns.to_batches()[0].to_tensor(null_to_nan=True, row_major=False).to_numpy().T


def sum_scores(scores: Floats, keys: Sequence[str], answers: Ints, answered: Flags, tally: Tally) -> None:
    """Each class's score where that class is the answer, and where another is."""
    use = answered & ~np.isnan(scores[0])
    kept = scores.compress(use, axis=1).clip(-1e100, 1e100)
    is_answer = answers[use] == np.arange(len(keys))[:, None]
    sides = []
    for side in (is_answer, ~is_answer):
        some = kept * side
        sides.append([side.sum(axis=1), some.sum(axis=1), np.vecdot(some, some)])
    sums = dict(zip(("items", "w", "w2"), np.hstack(sides), strict=True))
    labels = {"label": [*keys, *keys], "is_answer": np.repeat([True, False], len(keys))}
    tally.score_sums.add(pa.table(labels | sums))


def count_bins(
    scores: Floats, right: Flags, keys: Sequence[str], strata: dict[str, Column], sums: Sums, labelled: Flags,
    tally: Tally,
) -> None:  # fmt: skip
    """`right` has the shape of `scores`, and says which items truly have each class."""
    use = np.flatnonzero(labelled & ~np.isnan(scores[0]) & (sums.counts is None or sums.counts > 0))
    if not len(use):
        return
    # What is the same for every class is repeated once, and shared by the buckets.
    repeated = np.tile(use, min(len(keys), BUCKET_CLASSES))
    shared = pa.table(
        {"place": (np.arange(len(repeated)) // len(use)).astype(np.int8)}
        | {name: values.take(codes[repeated]) for name, (codes, values) in strata.items()}
        | sums.each(repeated)
    )
    for start in range(0, len(keys), BUCKET_CLASSES):
        classes = slice(start, start + BUCKET_CLASSES)
        bins = bin_edges(scores[classes].take(use, axis=1).ravel())
        rights = right[classes].take(use, axis=1).ravel()
        table = shared[: len(bins)].append_column("bin", [bins]).append_column("right", [rights])
        tally.scores[tuple(keys[classes])].add(table)


def ranks(scores: Floats, truth: Ints) -> Column:
    """The true class's place in each item's scores. As in scikit-learn, a tie goes to the later class."""
    true_score = scores[truth, np.arange(len(truth))]
    ahead = (scores > true_score) | ((scores == true_score) & (np.arange(len(scores))[:, None] > truth))
    places = np.where((truth >= 0) & ~np.isnan(true_score), ahead.sum(axis=0), LOWEST_RANK)
    return np.minimum(places, LOWEST_RANK), pa.array(range(1, LOWEST_RANK + 2))
