"""JSON Lines, and a JSON array of records. Nested fields get dotted names; numbers stay as written."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

import numpy as np
import pyarrow as pa

from reportgen import limits
from reportgen.config.fields import tidy
from reportgen.errors import InputError, quoted
from reportgen.ingest.formats.shapes import unfolded
from reportgen.ingest.formats.table import CHUNK_ROWS, Chunk, Judge, Table, loose
from reportgen.ingest.formats.text import BLOCK, Text

HEAD_RECORDS = 50_000
SPACE = re.compile(r"\s*")
NESTED, REPEATED = object(), object()
Record = dict[str, Any]


def _object(pairs: list[tuple[str, Any]]) -> Record:
    record: Record = {}
    for key, value in pairs:
        record[key] = REPEATED if key in record else value
    return record


DECODER = json.JSONDecoder(
    object_pairs_hook=_object,
    parse_float=str,
    parse_int=str,
    parse_constant=lambda name: "" if name == "NaN" else name,
)


class Records(Table):
    unit = "line"

    def __init__(self, text: Text, judge: Judge, sole: str | None) -> None:
        super().__init__(text.name)
        self.text = text
        self.records = self._records(judge, sole)
        self.head = list(islice(self.records, HEAD_RECORDS))
        if not self.head:
            raise InputError(f"{self.name}: the file holds no records. Check the job that writes it.")
        self.header = _fields(record for _, record in self.head)

    def find(self, name: str) -> int | None:
        """Records may spell one field in several ways; `_cell` reads whichever a record has."""
        for form in (tidy, loose):
            for n, own in enumerate(self.header):
                if form(own) == form(name):
                    return n
        return None

    def chunks(self, wanted: Sequence[int]) -> Iterator[Chunk]:
        names = [self.header[n] for n in wanted]
        records = chain(self.head, self.records)
        self.head = []
        while rows := [
            (place, [self._cell(place, record, name, names) for name in names])
            for place, record in islice(records, CHUNK_ROWS)
        ]:
            places, cells = zip(*rows, strict=True)
            yield Chunk(
                [pa.array(column, pa.string()) for column in zip(*cells, strict=True)], np.array(places)
            )

    def _cell(self, place: int, record: Record, name: str, names: list[str]) -> str:
        if name not in record:
            name = next((key for key in record if key not in names and loose(key) == loose(name)), name)
        value = record.get(name)
        if value is NESTED or value is REPEATED:
            cause = "holds a list or an object" if value is NESTED else "appears twice"
            raise self.error(place, f"the field {quoted(name)} {cause}. Give each record one value for it.")
        if isinstance(value, str):
            return value if value.isascii() else value.encode(errors="backslashreplace").decode()
        return "" if value is None else str(value).lower()

    def _records(self, judge: Judge, sole: str | None) -> Iterator[tuple[int, Record]]:
        values = self._values()
        first = list(islice(values, 2))
        if len(first) == 1 and isinstance(only := first[0][1], dict):
            inner = unfolded(only, lambda record: judge([_fields([_flat(record)])]))
            if inner is not None:
                self.unit, first = "record", list(enumerate(inner, 1))
        bare = sole if first and not isinstance(first[0][1], dict) else None
        for line, value in chain(first, values):
            if bare:
                value = {bare: value}
            if not isinstance(value, dict):
                raise self.error(line, 'expected a record such as {"actual": "a", "predicted": "b"}.')
            if value:
                yield line, _flat(value)
            else:
                self.skipped["empty"] += 1

    def _invalid(self, line: int, error: Exception, too_long: bool) -> InputError:
        if not isinstance(error, json.JSONDecodeError):
            return self.error(line, "this record is nested too deeply. Mend or remove it.")
        if too_long and "\n" not in error.doc[error.pos :].strip():
            advice = "Save a large table with one record a line (JSON Lines)."
            return self.error(line, f"this value is over {limits.ROW_CHARACTERS:,} characters long. {advice}")
        return self.error(line, f"this record is not valid JSON ({error.msg}). Mend or remove it.")

    def _values(self) -> Iterator[tuple[int, Any]]:
        """Each top-level value or array element with its line, holding one block in memory."""
        text, at, line = self.text.read(BLOCK).removeprefix("\ufeff"), 0, 1
        state = "start"  # then lines; or opened, value, comma and closed, within an array
        while True:
            start = SPACE.match(text, at).end()  # type: ignore[union-attr]
            line, at = line + text.count("\n", at, start), start
            if at == len(text):
                text, at = self.text.read(BLOCK), 0
                if text:
                    continue
                if state in ("opened", "value", "comma"):
                    raise self.error(
                        line, "the array never closes, so the file was cut off. Export it again."
                    )
                return
            step = (state, text[at])
            if step in (("start", "["), ("value", ","), ("value", "]"), ("opened", "]")):
                state, at = {"[": "opened", ",": "comma", "]": "closed"}[text[at]], at + 1
                continue
            if state in ("value", "closed"):
                raise self.error(line, f"this is not valid JSON (unexpected {text[at]!r}). Mend the file.")
            try:
                value, end = DECODER.raw_decode(text, at)
            except (json.JSONDecodeError, RecursionError) as error:
                if len(text) - at < limits.ROW_CHARACTERS and (more := self.text.read(BLOCK)):
                    text, at = text[at:] + more, 0
                    continue
                raise self._invalid(line, error, too_long=len(text) - at >= limits.ROW_CHARACTERS) from None
            if len(text) - end < 3 and not isinstance(value, dict) and (more := self.text.read(BLOCK)):
                text, at = text[at:] + more, 0  # a bare number may go on in the next block
                continue
            yield line, value
            line, at = line + text.count("\n", at, end), end
            state = "lines" if state in ("start", "lines") else "value"


def _fields(records: Iterable[Record]) -> list[str]:
    return list({key: None for record in records for key, value in record.items() if value is not NESTED})


def _flat(record: Record) -> Record:
    flat: Record = {}
    pending: list[tuple[str, Any]] = [("", record.items())]
    for prefix, pairs in pending:
        for key, value in pairs:
            name = f"{prefix}{key}"
            if isinstance(value, dict | list):
                pending.append((f"{name}.", value.items() if isinstance(value, dict) else enumerate(value)))
                value = NESTED
            flat[name] = REPEATED if name in flat else value
    return flat
