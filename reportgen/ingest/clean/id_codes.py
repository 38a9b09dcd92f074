"""Ids to numbers that are spread evenly, for the sample that shows whether they repeat.

Every row of a large file passes here, so this does less than the hash that draws a spot check.
"""

import numpy as np
import pyarrow as pa

from reportgen.ingest.clean.labels import as_text
from reportgen.tally.bounded import Codes

ODD = np.uint64(0x9E3779B97F4A7C15)
LOW_BYTES = np.array([256**n - 1 for n in range(9)], np.uint64)


def id_codes(ids: pa.Array) -> Codes:
    """A code for each cell that is not empty."""
    if pa.types.is_integer(ids.type) or pa.types.is_floating(ids.type):
        values = ids.drop_null().to_numpy()
        if values.dtype.kind == "f":
            return _mixed(values[~np.isnan(values)].view(np.uint64))
        return values.astype(np.int64, copy=False).view(np.uint64) * ODD  # enough to spread whole numbers
    column = ids if pa.types.is_string(ids.type) and not ids.null_count else as_text(ids)
    _, offsets, data = column.buffers()
    ends = np.frombuffer(offsets, np.int32)[column.offset :][: len(column) + 1].astype(np.intp)
    at, left = ends[:-1], np.diff(ends)
    if not left.all():
        at, left = at[left > 0], left[left > 0]
    if not len(at):
        return np.zeros(0, np.uint64)
    text = data.to_pybytes() + bytes(8)
    words = np.ndarray(len(text) - 7, "<u8", text, strides=1)  # one starts at every byte
    codes = _mixed(words[at] & LOW_BYTES.take(left, mode="clip"))
    rows, start = np.flatnonzero(left > 8), 8
    while len(rows):
        rest = left[rows] - start
        codes[rows] = _mixed(codes[rows] ^ (words[at[rows] + start] & LOW_BYTES.take(rest, mode="clip")))
        rows, start = rows[rest > 8], start + 8
    return codes


def _mixed(values: Codes) -> Codes:
    """One to one, so ids of up to eight bytes never share a code."""
    codes = values * ODD
    codes ^= codes >> np.uint64(32)
    codes *= ODD
    return codes
