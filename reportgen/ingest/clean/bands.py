"""A numeric slice column to its bands, and round edges to offer for one that has none."""

import math
from collections.abc import Collection

import numpy as np
import pyarrow as pa

from reportgen.ingest.clean import numbers
from reportgen.tally import Floats, Ints


def band_of(values: Floats, edges: Collection[float]) -> Ints:
    """Each value's band, counted from the lowest; one past the highest where there is no value."""
    return np.where(np.isnan(values), len(edges) + 1, np.searchsorted(list(edges), values, "right"))


def round_edges(texts: Collection[str]) -> list[float]:
    """Near the quartiles, with as few digits as keep them apart. Empty unless the texts are numbers."""
    try:
        values = numbers.scores(pa.array(list(texts), pa.string()))
    except numbers.BadNumber:
        return []
    low, middle, high = np.nanquantile(values, [0.25, 0.5, 0.75]).tolist()
    if not (gap := min(middle - low, high - middle)) > 0:
        return []
    power = math.floor(math.log10(gap))
    step = max(size for size in (1, 2, 5) if size * 10.0**power <= gap * (1 + 1e-9)) * 10.0**power
    return sorted({round(round(edge / step) * step, -power) + 0.0 for edge in (low, middle, high)})
