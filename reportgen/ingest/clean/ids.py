"""One spelling for an id that exports write in several ways, so that two files can be joined."""

from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.ingest.clean.labels import text_bytes

MOST_DIGITS = 18  # of an id that is held as a number
DECIMAL = r"^(-?(?:0|[1-9][0-9]*))\.0+$|^(0)E-[0-9]+$"
MOMENT = r"^([0-9]{4}-[0-9]{2}-[0-9]{2})[T ]([0-9]{2}:[0-9]{2}:[0-9]{2})(?:(\.[0-9]*[1-9])0*|\.0+)?"
OFFSET = r"(Z|[-+][0-9]{2}(?::?[0-9]{2})?)$"


def as_numbers(ids: pa.Array) -> pa.Array | None:
    """The ids as integers, which join much sooner than text, if each is written as its number is."""
    if ids.null_count or not (pa.types.is_string(ids.type) or pa.types.is_integer(ids.type)):
        return None
    if pa.types.is_string(ids.type):
        ends = np.frombuffer(ids.buffers()[1], np.int32)[ids.offset :][: len(ids) + 1]
        if not (lengths := np.diff(ends)).all():
            return None
        first = np.frombuffer(ids.buffers()[2], np.uint8).take(ends[:-1])
        if not ((first <= ord("9")) & ((first > ord("0")) | (lengths == 1))).all():
            return None
    try:
        numbers = ids.cast(pa.int64())
    except pa.ArrowInvalid:
        return None
    return numbers if 0 <= numbers.to_numpy().min() <= numbers.to_numpy().max() < 10**MOST_DIGITS else None


def joinable(ids: pa.Array) -> pa.Array:
    """Whole decimals lose their zeros, timestamps their unit and midnight its time. A zone becomes UTC."""
    content = text_bytes(ids)
    if (b"." in content and b".0" in content) or (
        b"E" in content and b"0E-" in content
    ):  # one byte is found far faster
        ids = pc.replace_substring_regex(ids, DECIMAL, r"\1\2")
    if b":" not in content:
        return ids
    if pc.any(is_zoned := pc.match_substring_regex(ids, MOMENT + OFFSET)).as_py():
        with suppress(pa.ArrowInvalid):  # no such day: an id all the same
            moments = pc.if_else(is_zoned, ids, None).cast(pa.timestamp("ns", "UTC"))
            ids = pc.coalesce(moments.cast(pa.string()), ids)
    ids = pc.replace_substring_regex(ids, MOMENT + "(Z?)$", r"\1 \2\3\4")
    return pc.replace_substring_regex(ids, r"^([0-9]{4}-[0-9]{2}-[0-9]{2}) 00:00:00$", r"\1")
