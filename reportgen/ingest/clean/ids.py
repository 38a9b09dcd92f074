"""One spelling for an id that exports write in several ways, so that two files can be joined."""

from contextlib import suppress

import pyarrow as pa
import pyarrow.compute as pc

from reportgen.ingest.clean.labels import text_bytes

DECIMAL = r"^(-?(?:0|[1-9][0-9]*))\.0+$|^(0)E-[0-9]+$"
MOMENT = r"^([0-9]{4}-[0-9]{2}-[0-9]{2})[T ]([0-9]{2}:[0-9]{2}:[0-9]{2})(?:(\.[0-9]*[1-9])0*|\.0+)?"
OFFSET = r"(Z|[-+][0-9]{2}(?::?[0-9]{2})?)$"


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
