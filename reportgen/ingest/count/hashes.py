"""Texts to 64-bit hashes. Draw records store sums of these, so the hash must never change."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]
LOW_BYTES = np.array([256**n - 1 for n in range(9)], np.uint64)


def hashes_of(ids: pa.ChunkedArray) -> Hashes:
    """From its length in bytes, each id mixes in its UTF-8 eight bytes at a time, little-endian."""
    column = ids.cast(pa.large_string()).combine_chunks()
    ends = np.frombuffer(column.buffers()[1], np.int64)[column.offset :][: len(column) + 1]
    text = column.buffers()[2].to_pybytes() + bytes(8)
    words = np.ndarray(len(text) - 7, "<u8", text, strides=1)  # one starts at every byte
    hashes = mixed(np.diff(ends).astype(np.uint64))
    rows, at = np.arange(len(column)), ends[:-1]
    while len(rows):
        left = ends[rows + 1] - at
        hashes[rows] = mixed(hashes[rows] ^ (words[at] & LOW_BYTES[np.minimum(left, 8)]))
        rows, at = rows[left > 8], at[left > 8] + 8
    return hashes


def mixed(values: Hashes) -> Hashes:
    """The SplitMix64 finaliser (Steele, Lea and Flood 2014): each seed gives an unrelated order."""
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        values = (values ^ (values >> np.uint64(shift))) * np.uint64(factor)
    return values ^ (values >> np.uint64(31))
