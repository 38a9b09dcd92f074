"""Scores that contradict the answers beside them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from statistics import NormalDist
from typing import Any

import numpy as np
import pyarrow as pa

from reportgen.ingest.plan.model import Answer
from reportgen.tally import Floats, Tally, Warning

ALPHA = 0.001  # shared among the classes
FEWEST = 3  # items on each side of a comparison
BACKWARDS = 0.3  # a right answer is the more confident in fewer than this share of pairs


def doubts(tally: Tally, answer: Answer, names: Mapping[str, str], keys: Sequence[str]) -> Iterator[Warning]:
    """`scores_reversed`, for the classes' scores or else for a column of confidence."""
    clearly = -NormalDist().inv_cdf(ALPHA / max(1, len(keys)))
    if found := [*_lower_when_answered(tally, clearly)]:
        params: dict[str, Any] = {"case": "scores", "column": answer.scores[found[0]]}
        if len(keys) == 2 and not answer.in_lists and set(answer.scores) <= set(keys):
            other = dict(zip(keys, reversed(keys), strict=True))
            columns = {names.get(other[key], other[key]): column for key, column in answer.scores.items()}
            params |= {"case": "two", "mend": {"predictions.columns.scores": columns}}
    elif answer.confidence and tally.confidence:
        found = [*_surer_when_wrong(tally.confidence.table(), clearly)]
        params = {"case": "confidence", "column": answer.confidence}
    if found:
        labels = [names.get(key, key) for key in found]
        yield "scores_reversed", params | {"label": labels[0], "labels": labels}


def _lower_when_answered(tally: Tally, clearly: float) -> Iterator[str]:
    """The classes whose score is lower where they are the answer. This needs no truth."""
    sums = {(row["label"], row["is_answer"]): row for row in tally.score_sums.rows()}
    for key in sorted({key for key, _ in sums}):
        if _shortfall(sums[key, True], sums[key, False]) > clearly:
            yield key


def _shortfall(*groups: Mapping[str, float]) -> float:
    """By how many standard errors the first group's mean is below the second's."""
    n, total, squares = (np.array([group[name] for group in groups]) for name in ("items", "w", "w2"))
    if n.min() < FEWEST:
        return 0
    gap = total[1] / n[1] - total[0] / n[0]
    spreads = np.maximum(squares - total**2 / n, 1e-9 * squares.sum())
    if not (gap > 0 and spreads.all()):
        return 0
    # Fisher's z of the correlation holds for a few items. Welch's t needs more, and sees far more.
    fisher = math.asinh(gap * math.sqrt(n.prod() / n.sum() / spreads.sum())) * math.sqrt(n.sum() - 3)
    return max(fisher, gap / math.sqrt((spreads / n / (n - 1)).sum()) if n.min() >= 5 * FEWEST else 0)


def _surer_when_wrong(table: pa.Table, clearly: float) -> Iterator[str]:
    """The answers whose confidence is clearly higher when they are wrong, by the Mann–Whitney test."""
    table = table.sort_by([("label", "ascending"), ("bin", "ascending")])
    labels = table["label"].combine_chunks().dictionary_encode()
    bins, items, right = (np.asarray(table[name]) for name in ("bin", "items", "right"))
    starts = np.flatnonzero(np.diff(labels.indices.to_numpy())) + 1
    for key, rows in zip(
        labels.dictionary.to_pylist(), np.split(np.arange(len(table)), starts), strict=False
    ):
        rows = rows[np.isfinite(bins[rows])]
        rights, wrongs = items[rows] * right[rows], items[rows] * ~right[rows]
        if min(m := rights.sum(), n := wrongs.sum()) >= FEWEST:
            ahead = _share_ahead(bins[rows], rights, wrongs)
            if ahead < min(BACKWARDS, 0.5 - clearly * math.sqrt((m + n + 1) / (12 * m * n))):
                yield key


def _share_ahead(values: Floats, these: Floats, those: Floats) -> float:
    places = np.unique(values, return_inverse=True)[1]
    these, those = (np.bincount(places, items).astype(np.float64) for items in (these, those))
    return float(these @ (those.cumsum() - those / 2) / (these.sum() * those.sum()))
