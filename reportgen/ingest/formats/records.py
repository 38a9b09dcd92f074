"""JSON Lines, and a JSON array of records. Nested fields get dotted names; numbers stay as written."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import chain, islice
from typing import Any

from reportgen import limits
from reportgen.config.fields import tidy
from reportgen.errors import InputError, quoted
from reportgen.headers import loose
from reportgen.ingest.formats.shapes import unfolded
from reportgen.ingest.formats.table import CHUNK_ROWS, Chunk, Judge, Table, chunked
from reportgen.ingest.formats.text import BLOCK, Text
from reportgen.ingest.sources.model import File

HEAD_RECORDS = 50_000
LONG_RECORD = 1_000  # characters. Decoded, one with an embedding takes twenty times the room
# What stands before the first value, between an array's elements, and between other values.
START, COMMA, SPACE = map(re.compile, (r"\s*(\[\s*\]|\[?)\s*", r"\s*([,\]]?)\s*", r"\s*()"))
SAMPLE_BYTES = 250_000
NESTED, REPEATED = (dict, list), object()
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

    def __init__(self, text: Text, judge: Judge, sole: str | None, file: File | None = None) -> None:
        super().__init__(text.name)
        self.text, self.blocks = text, iter(lambda: text.read(BLOCK), "")
        self.file = file
        self.records = self._records(judge, sole)
        self.head: list[tuple[int, Record | str]] = []  # a long record is kept as it is written
        self.keys: set[str] = set()  # of the head's records, whatever they hold
        fields: dict[str, None] = {}
        for line, record, source in islice(self.records, HEAD_RECORDS):
            self.head.append((line, source or record))
            if not record.keys() <= fields.keys():
                self.keys.update(new := record.keys() - fields.keys())
                if not all(isinstance(record[key], NESTED) for key in new):
                    fields |= dict.fromkeys(_fields([record]))
        if not self.head:
            raise InputError(f"{self.name}: the file holds no records. Check the job that writes it.")
        self.header = list(fields)
        self.stated = len(self.header)  # the fields after these are lists, or known only from other parts
        self.borrowed: set[str] = set()
        if file and file.siblings and file.siblings[0].location == file.location:
            self._borrow(_fields(self._sibling_records))  # the first part's header stands for all

    def find(self, name: str) -> int | None:
        """Records may spell one field in several ways; `_cell` reads whichever a record has."""
        if (found := self._index(name)) is not None:
            return found
        is_list = self.may_hold_lists(name)
        if is_list and any(loose(key) == loose(name) for key in self.keys):
            self.header.append(name)
        else:
            fields = _keys(self._sibling_records) if is_list else _fields(self._sibling_records)
            self._borrow(field for field in fields if loose(field) == loose(name))
        return self._index(name)

    def list_columns(self) -> list[str]:
        entries: dict[str, list[Any]] = {}
        for key, value in (pair for _, record in _revived(self.head) for pair in record.items()):
            if isinstance(value, list):
                entries.setdefault(key, []).extend(value)
        return [
            key
            for key, values in entries.items()
            if not any(isinstance(it, NESTED) or re.fullmatch(r"-?\d*\.\d+(e.*)?", str(it)) for it in values)
        ]

    def _index(self, name: str) -> int | None:
        found = (n for form in (tidy, loose) for n, key in enumerate(self.header) if form(key) == form(name))
        return next(found, None)

    def _borrow(self, fields: Iterable[str]) -> None:
        known = set(map(loose, self.header))
        absent = [field for field in fields if loose(field) not in known]
        self.header += absent
        self.borrowed.update(absent)

    @cached_property
    def _sibling_records(self) -> list[Record]:
        """A record with every field of the other parts. Spark omits a null, so a part may lack a field.

        There is none if this part has a field that they lack, since it is then another kind of table.
        """
        siblings = self.file.siblings if self.file else ()
        others = [file for file in siblings if self.file and file.location != self.file.location]
        records = [_sample(file, self.text.encoding) for file in others]
        return (
            records if set(map(loose, self.header[: self.stated])) <= set(map(loose, _keys(records))) else []
        )

    def chunks(self, wanted: Sequence[int]) -> Iterator[Chunk]:
        names = [self.header[n] for n in wanted]
        records, self.head = chain(_revived(self.head), (found[:2] for found in self.records)), []
        rows = ((at, [self._cell(at, record, name, names) for name in names]) for at, record in records)
        absent = self.borrowed.intersection(names)
        for chunk in chunked(rows, CHUNK_ROWS):
            absent = {name for name in absent if not any(chunk.columns[names.index(name)].to_pylist())}
            yield chunk
        self.warnings += [("field_absent", {"file": self.name, "column": name}) for name in sorted(absent)]

    def _cell(self, place: int, record: Record, name: str, names: list[str]) -> Any:
        if name not in record:
            name = next((key for key in record if key not in names and loose(key) == loose(name)), name)
        value = record.get(name)
        if isinstance(value, str):
            return value if value.isascii() else value.encode(errors="backslashreplace").decode()
        if self.label_sets and loose(name) in self.label_sets:
            if value is None:
                return None
            if isinstance(value, list) and not any(isinstance(entry, NESTED) for entry in value):
                return json.dumps([str(entry) for entry in value if entry is not None])
        if isinstance(value, list) and loose(name) in self.numeric:
            return _list_text(value).encode(errors="backslashreplace").decode()
        if isinstance(value, NESTED) or value is REPEATED:
            if name in self.optional:
                return ""
            cause = "appears twice" if value is REPEATED else "holds a list or an object"
            raise self.error(place, f"the field {quoted(name)} {cause}. Give each record one value for it.")
        return "" if value is None else str(value).lower()

    def _records(self, judge: Judge, sole: str | None) -> Iterator[tuple[int, Record, str]]:
        """Each with its place, and with its text if it is long."""
        values = self._values()
        first = list(islice(values, 2))
        if len(first) == 1 and isinstance(only := first[0][1], dict):
            inner = unfolded(only, lambda record: judge([_fields([_flat(record)])]))
            if inner is not None:
                self.unit, first = "record", [(n, value, "") for n, value in enumerate(inner, 1)]
        bare = sole if first and not isinstance(first[0][1], dict) else None
        for line, value, source in chain(first, values):
            value = {bare: value} if bare else value
            if not isinstance(value, dict):
                raise self.error(line, 'expected a record such as {"actual": "a", "predicted": "b"}.')
            if value:
                yield line, _flat(value), "" if bare else source
            else:
                self.skipped["empty"] += 1

    def _values(self) -> Iterator[tuple[int, Any, str]]:
        """Each top-level value, or each element of an array, with its line, and its text if it is long."""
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
                yield line, value, text[at:end] if end - at > LONG_RECORD else ""
                gap = (COMMA if in_array else SPACE).match(text, end)
                end = gap.end()
        if in_array and not gap[1].endswith("]"):
            raise self.error(line, "the array never closes, so the file was cut off. Export it again.")

    def _decoded(self, text: str, at: int, line: int) -> tuple[Any, int]:
        try:
            value, end = DECODER.raw_decode(text, at)
            if end - at <= limits.ROW_CHARACTERS:
                return value, end
        except RecursionError:
            raise self.error(line, "this record is nested too deeply. Mend or remove it.") from None
        except json.JSONDecodeError as error:
            if len(text) - at < limits.ROW_CHARACTERS or "\n" in text[error.pos :].strip():
                cause = f"this record is not valid JSON ({error.msg}). Mend or remove it."
                raise self.error(line, cause) from None
        advice = "Save a large table with one record a line (JSON Lines)."
        raise self.error(line, f"this value is over {limits.ROW_CHARACTERS:,} characters long. {advice}")


def _revived(head: list[tuple[int, Record | str]]) -> Iterator[tuple[int, Record]]:
    return ((line, _flat(DECODER.decode(kept)) if isinstance(kept, str) else kept) for line, kept in head)


def _sample(file: File, encoding: str) -> Record:
    """The first records of a file of JSON Lines, merged into one."""
    merged: Record = {}
    for line in (file.head(SAMPLE_BYTES) or b"").decode(encoding, "replace").split("\n"):
        with suppress(ValueError, RecursionError):  # reading that file will say what is wrong with it
            if isinstance(record := DECODER.decode(line), dict):
                merged |= _flat(record)
    return merged


def _list_text(values: list[Any]) -> str:
    if len(values) == 1 and isinstance(values[0], list):  # a batch of one
        values = values[0]
    return f"[{', '.join('nan' if value in (None, '') else str(value) for value in values)}]"


def _keys(records: Iterable[Record]) -> list[str]:
    return list({key: None for record in records for key in record})


def _fields(records: Iterable[Record]) -> list[str]:
    return list(
        {key: None for record in records for key, value in record.items() if not isinstance(value, NESTED)}
    )


def _flat(record: Record) -> Record:
    if {dict, list}.isdisjoint(map(type, record.values())):
        return record
    flat: Record = {}
    pending: list[tuple[Iterable[str], Collection[Any]]] = [(record, record.values())]
    for names, values in pending:
        if {dict, list}.isdisjoint(map(type, values)) and flat.keys().isdisjoint(names):
            flat.update(zip(names, values, strict=True))  # all at once, for the numbers of an embedding
            continue
        for name, value in zip(names, values, strict=True):
            if isinstance(value, dict):
                pending.append(([f"{name}.{key}" for key in value], value.values()))
            elif isinstance(value, list):
                pending.append((_entry_names(name, len(value)), value))
            flat[name] = REPEATED if name in flat else value
    return flat


@lru_cache(64)
def _entry_names(name: str, length: int) -> list[str]:
    return [f"{name}.{n}" for n in range(length)]
