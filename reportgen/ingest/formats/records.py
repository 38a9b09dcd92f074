"""JSON Lines, and a JSON array of records. Nested fields get dotted names; numbers stay as written."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from reportgen import limits
from reportgen.config.fields import tidy
from reportgen.errors import InputError, quoted
from reportgen.ingest.formats.shapes import unfolded
from reportgen.ingest.formats.table import CHUNK_ROWS, Chunk, Judge, Table, chunked, loose
from reportgen.ingest.formats.text import BLOCK, Text

HEAD_RECORDS = 50_000
# What stands before the first value, between an array's elements, and between other values.
START, COMMA, SPACE = map(re.compile, (r"\s*(\[\s*\]|\[?)\s*", r"\s*([,\]]?)\s*", r"\s*()"))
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
        self.text, self.blocks = text, iter(lambda: text.read(BLOCK), "")
        self.records = self._records(judge, sole)
        self.head = list(islice(self.records, HEAD_RECORDS))
        if not self.head:
            raise InputError(f"{self.name}: the file holds no records. Check the job that writes it.")
        self.header = _fields(record for _, record in self.head)

    def find(self, name: str) -> int | None:
        """Records may spell one field in several ways; `_cell` reads whichever a record has."""
        found = (n for form in (tidy, loose) for n, key in enumerate(self.header) if form(key) == form(name))
        return next(found, None)

    def chunks(self, wanted: Sequence[int]) -> Iterator[Chunk]:
        names = [self.header[n] for n in wanted]
        records, self.head = chain(self.head, self.records), []
        rows = ((at, [self._cell(at, record, name, names) for name in names]) for at, record in records)
        return chunked(rows, CHUNK_ROWS)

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
            value = {bare: value} if bare else value
            if not isinstance(value, dict):
                raise self.error(line, 'expected a record such as {"actual": "a", "predicted": "b"}.')
            if value:
                yield line, _flat(value)
            else:
                self.skipped["empty"] += 1

    def _values(self) -> Iterator[tuple[int, Any]]:
        """Each top-level value, or each element of an array, with its line."""
        text, at, line = self.text.read(limits.ROW_CHARACTERS + BLOCK), 0, 1
        gap: Any = START.match(text)
        end, in_array = gap.end(), bool(gap[1])
        while True:
            line, at = line + text.count("\n", at, end), end
            # With room for the longest value ahead, none is cut by the end of a block.
            if len(text) - at < limits.ROW_CHARACTERS and (more := next(self.blocks, "")):
                text, at = text[at:] + more, 0
                end = len(text) - len(text.lstrip())
            elif at == len(text):
                break
            elif in_array and gap[1] not in ("[", ","):
                raise self.error(line, f"this is not valid JSON (unexpected {text[at]!r}). Mend the file.")
            else:
                value, end = self._decoded(text, at, line)
                yield line, value
                gap = (COMMA if in_array else SPACE).match(text, end)
                end = gap.end()
        if in_array and not gap[1].endswith("]"):
            raise self.error(line, "the array never closes, so the file was cut off. Export it again.")

    def _decoded(self, text: str, at: int, line: int) -> tuple[Any, int]:
        try:
            return DECODER.raw_decode(text, at)
        except RecursionError:
            raise self.error(line, "this record is nested too deeply. Mend or remove it.") from None
        except json.JSONDecodeError as error:
            cause = f"this record is not valid JSON ({error.msg}). Mend or remove it."
            if len(text) - at >= limits.ROW_CHARACTERS and "\n" not in text[error.pos :].strip():
                advice = "Save a large table with one record a line (JSON Lines)."
                cause = f"this value is over {limits.ROW_CHARACTERS:,} characters long. {advice}"
            raise self.error(line, cause) from None


def _fields(records: Iterable[Record]) -> list[str]:
    return list({key: None for record in records for key, value in record.items() if value is not NESTED})


def _flat(record: Record) -> Record:
    if {dict, list}.isdisjoint(map(type, record.values())):
        return record
    flat: Record = {}
    pending: list[tuple[str, Any]] = [("", record.items())]
    for prefix, pairs in pending:
        for key, value in pairs:
            name = f"{prefix}{key}"
            if isinstance(value, (dict, list)):
                pending.append((f"{name}.", value.items() if isinstance(value, dict) else enumerate(value)))
                value = NESTED
            flat[name] = REPEATED if name in flat else value
    return flat
