"""A typed column as whole numbers, doubles or text, as the same table would read from CSV."""

import json

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

PERIOD = "pandas.period"
IN_CACHE = 20_000  # values that several passes can go over without leaving the processor
POWERS = np.array([float(10**n) for n in range(20)])


def plain(column: pa.Array, field: pa.Field | None = None, lists: bool = False) -> pa.Array:
    """A TypeError finishes the sentence "the column …". With `lists`, a column of lists stays one."""
    if frequency := _frequency(column, field):
        return _periods(getattr(column, "storage", column), frequency)
    if isinstance(column.type, pa.UuidType):
        return pa.array([uuid and str(uuid) for uuid in column.to_pylist()], pa.string())
    if isinstance(column.type, pa.FixedShapeTensorType):
        return plain(column.storage, lists=lists)
    if pa.types.is_dictionary(column.type):
        return plain(column.dictionary, lists=lists).take(column.indices)
    if pa.types.is_run_end_encoded(column.type):
        return plain(pc.run_end_decode(column), lists=lists)
    if pa.types.is_nested(column.type):
        if not lists or not hasattr(column.type, "value_type"):
            raise TypeError("holds lists. Give each row one value in it.")
        return _lists(column)
    if pa.types.is_integer(column.type) or pa.types.is_float64(column.type):
        return column
    return _shortest(column) if pa.types.is_floating(column.type) else _text(column)


def _frequency(column: pa.Array, field: pa.Field | None) -> str | None:
    """A Period column's. Until pandas has registered that type, only the field's metadata tells of it."""
    if getattr(column.type, "extension_name", None) == PERIOD:
        return column.type.freq
    notes = (field.metadata if field is not None else None) or {}
    if notes.get(b"ARROW:extension:name") == PERIOD.encode():
        return json.loads(notes[b"ARROW:extension:metadata"])["freq"]
    return None


def _periods(ordinals: pa.Array, frequency: str) -> pa.Array:
    import pandas as pd

    encoded = ordinals.dictionary_encode()
    periods = pd.PeriodIndex.from_ordinals(encoded.dictionary.to_numpy(), freq=frequency)
    return pa.array([str(period) for period in periods], pa.string()).take(encoded.indices)


def _lists(column: pa.Array) -> pa.Array:
    offsets = np.append(0, pc.list_value_length(column).fill_null(0).to_numpy().cumsum())
    return pa.ListArray.from_arrays(
        pa.array(offsets, pa.int32()), plain(column.flatten()), mask=column.is_null()
    )


def _shortest(column: pa.Array) -> pa.Array:
    """By way of its shortest decimal, so that a 0.9 of 16 or 32 bits is not just under a cut-off of 0.9."""
    if pa.types.is_float32(column.type):
        starts = range(0, max(1, len(column)), IN_CACHE)
        return pa.concat_arrays([_shortest_of_32_bits(column.slice(start, IN_CACHE)) for start in starts])
    encoded = column.cast(pa.float32()).dictionary_encode()
    exact = encoded.dictionary.to_numpy()
    short = exact.astype(np.float16).astype(str).astype(float)
    return pa.array(np.where(exact == np.round(exact), exact, short)).take(encoded.indices)


def _shortest_of_32_bits(column: pa.Array) -> pa.Array:
    """The fewest digits that still give the same 32 bits. Going through text takes far longer."""
    single = column.to_numpy(zero_copy_only=False)
    usual = (np.abs(single) > 1e-14) & (np.abs(single) < 1e6)  # where a double holds the power of ten exactly
    exact = np.where(usual, single, 1).astype(np.float64)
    scale, short = POWERS[5 - np.floor(np.log10(np.abs(exact))).astype(np.intp)], np.zeros(len(exact))
    for more in (1000, 100, 10, 1):  # nine digits always do; with six, rounding finds any shorter form
        rounded = np.rint(exact * (scale * more)) / (scale * more)
        short = np.where(rounded.astype(np.float32) == single, rounded, short)
    if not usual.all():
        short[~usual] = pa.array(single[~usual]).cast(pa.string()).cast(pa.float64())
    return pa.array(short, mask=np.asarray(column.is_null()) if column.null_count else None)


def _text(column: pa.Array) -> pa.Array:
    try:
        text = column.cast(pa.string())
        text.validate(full=True)
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        raise TypeError("holds neither numbers nor UTF-8 text. Export it as text.") from None
    if pa.types.is_decimal(column.type) and pc.any(pc.match_substring(text, "E")).as_py():
        encoded = column.dictionary_encode()  # Arrow writes 0E-9 for 0.000000000
        values = [f"{value:f}" for value in encoded.dictionary.to_pylist()]
        return pa.array(values, pa.string()).take(encoded.indices)
    if pa.types.is_timestamp(column.type) or pa.types.is_time(column.type):
        # The unit leaves no trace, and an offset is written as ISO 8601 has it beside a time with colons.
        text = pc.replace_substring_regex(text, r"(?:(\.[0-9]*[1-9])0*|\.0+)($|[-+Z])", r"\1\2")
        if getattr(column.type, "tz", None):
            text = pc.replace_substring(text, "Z", "+0000")
            return pc.utf8_replace_slice(text, -2, -2, ":")
    return text
