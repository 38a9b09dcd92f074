"""The first rows of a file or a folder, and what kind of values each column holds."""

import datetime as dt
import json
import re
from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa

from reportgen import limits
from reportgen.config import config_from
from reportgen.config.origin import Origin
from reportgen.config.sources import MODEL, Reading
from reportgen.errors import InputError, listing, quoted, suggestion
from reportgen.headers import loose
from reportgen.ingest.clean import numbers
from reportgen.ingest.clean.labels import as_text, folded, is_fraction, spelling
from reportgen.ingest.formats import KEYS, Part, format_of, open_table
from reportgen.ingest.formats.table import Row, naming
from reportgen.ingest.sources.files import File, find_files
from reportgen.starter import names
from reportgen.tally import Floats

ROWS = 20_000
CELLS = 2_000_000
GLANCE = 200  # cells that are enough to tell a column's kind


@dataclass(frozen=True)
class Source:
    """A path as it was given, the reading keys for it, and the files that it names."""

    path: Path
    keys: dict[str, str]
    files: Sequence[File]
    stated: tuple[str, ...] = ()  # the columns that flags name
    more: tuple[Path, ...] = ()  # further paths

    @property
    def reading(self) -> Reading:
        return Reading.model_validate(self.keys)

    def judge(self, rows: Sequence[Row]) -> float:
        """How much the first of these rows looks like a header."""
        cells = [cell for cell in rows[0][:5000] if len(cell) < 200 and loose(cell) not in ("true", "y")]
        roles = sum(
            any(names.states(role, cell) or ("_" in cell and names.hints(role, cell)) for cell in cells)
            for role in names.NAMES
        )
        is_usual = any(loose(cell) in {*names.LIKELY_TRUTH, "id", "score"} for cell in cells)
        is_series = rows[0] == ["", "0"]  # as pandas saves one
        return 3 * naming(self.stated)(rows) + roles + (is_usual or is_series) / 2

    def chunks(self, only: str | None = None) -> Generator[dict[str, pa.Array], None, None]:
        """Every column that has a name of its own, or only one. A column that cannot be read is empty."""
        wanted = [only] if only else []
        sole = "1" if self.keys.get("header_row") == "none" or self.is_json_list(b'"-0123456789') else None
        for file in (file for file in self.files if not file.is_empty):
            with open_table(Part(file), self.reading, self.judge, sole) as (table, _):
                uses = Counter(table.header)
                lists = [name for name in table.list_columns() if names.may_be_labels(name)]
                table.expect_labels(lists)
                wanted = wanted or [
                    name
                    for name in dict.fromkeys([*uses, *lists])
                    if name and name.rpartition(".")[0] not in lists
                ]
                table.expect_numbers(filter(names.may_be_scores, wanted))
                table.optional.update(name for name in wanted if not names.states("actual", name))
                places = {
                    name: table.header.index(name) if uses[name] else table.find(name) for name in wanted
                }
                found = {name: place for name, place in places.items() if place is not None}
                for chunk in table.chunks(list(found.values())) if found else ():
                    yield {
                        name: _printed(column) if name in lists else column
                        for name, column in zip(found, chunk.columns, strict=True)
                    }

    def is_json_list(self, entry: bytes) -> bool:
        """Whether it is a JSON array whose first entry starts with one of these characters."""
        head = self.files[0].head(100) if format_of(self.files[0], self.reading) == "json" else None
        return bool(re.match(rb"\s*\[\s*[%b]" % re.escape(entry), head or b""))


def _printed(column: pa.Array) -> pa.Array:
    """Lists of labels, as a text file would hold them."""
    if not pa.types.is_nested(column.type):
        return column
    cells = (cell if cell is None else json.dumps(cell) for cell in column.to_pylist())
    return pa.array(cells, pa.string())


def find_source(
    paths: Sequence[Path], keys: dict[str, str], stated: Sequence[str | None], date: dt.date
) -> Source:
    """`stated` holds what the flags say of each column wanted; numbers mean that there is no header."""
    for path in paths:
        if not any(mark in str(path) for mark in "*?[{") and not path.exists():
            raise InputError(f"{path}: there is no such file. Check the path.")
    path, *more = paths
    if all(re.fullmatch(r"[1-9][0-9]*", name or "") for name in stated):
        keys = keys | {"header_row": "none"}
    config = config_from(
        {"name": "init", "predictions": {"files": [str(path).replace(MODEL, "*") for path in paths], **keys}},
        Origin("reportgen init"),
    )
    assert config.predictions
    files = find_files(config.predictions, "predictions", config.origin, date)
    endings = Counter(file.suffix for file in files)
    if path.is_dir() and len(endings) > 1:
        pattern = (path / "**" / f"*{endings.most_common(1)[0][0]}").as_posix()
        raise InputError(
            f"{path}: the folder holds several kinds of file ({listing(endings)}). Name the ones to read "
            f"with a pattern in quotes, such as {quoted(pattern, 200)}."
        )
    return Source(path, keys, files, tuple(filter(None, stated)), tuple(more))


@dataclass(frozen=True, eq=False)
class Preview:
    source: Source
    columns: dict[str, pa.Array]  # text, or lists of scores
    is_whole: bool
    _counts: dict[tuple[str, bool], Counter[str]] = field(default_factory=dict)
    _numbers: dict[str, Floats | None] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return str(self.source.path)

    @property
    def rows(self) -> int:
        return max(map(len, self.columns.values()), default=0)

    def column(self, name: str, flag: str) -> str:
        """The column that a flag names, in whatever case or spacing."""
        for form in (str, loose):
            if found := [column for column in self.columns if form(column) == form(name)]:
                return found[0]
        hint = suggestion(name, list(self.columns), "columns", 30)
        raise InputError(f"{flag}: {self.name} has no column {quoted(name)}. {hint}")

    def cells(self, name: str, most: int | None = None) -> list[str]:
        """The column's first cells as text; a list is none."""
        column = self.columns[name][:most]
        return [""] * len(column) if pa.types.is_nested(column.type) else column.to_pylist()

    def labels(self, name: str, everywhere: bool = False) -> Counter[str]:
        """How often each label occurs here or, with `everywhere`, in all rows until there are too many."""
        key = name, everywhere and not self.is_whole
        if key not in self._counts:
            counts = Counter[str]()
            for chunk in self.source.chunks(name) if key[1] else [self.columns]:
                if not pa.types.is_nested(chunk[name].type):
                    for entry in as_text(chunk[name]).value_counts().to_pylist():
                        counts[spelling(entry["values"])] += entry["counts"]
                if len(counts) > limits.CLASSES:
                    break
            spelt = {folded(text): text for text, _ in reversed(counts.most_common())}
            self._counts[key] = Counter()
            for text, n in counts.items():
                self._counts[key][spelt[folded(text)]] += n
            del self._counts[key][""]
        return self._counts[key]

    def numbers(self, name: str) -> Floats | None:
        """The column as numbers, with NaN for an empty cell; None unless it holds some, and nothing else."""
        if name not in self._numbers:
            self._numbers[name] = None
            with suppress(numbers.BadNumber):
                numbers.scores(self.columns[name][:GLANCE])  # the quick way to rule out a column of text
                values = numbers.scores(self.columns[name])
                self._numbers[name] = None if np.isnan(values).all() else values
        return self._numbers[name]

    def holds_fractions(self, name: str) -> bool:
        """Whether its numbers are measured, and not codes or counts."""
        values = self.numbers(name)
        return values is not None and bool((values % 1 > 0).any())

    def holds_probabilities(self, name: str) -> bool:
        values = self.numbers(name)
        return values is not None and self.holds_fractions(name) and not ((values < 0) | (values > 1)).any()

    def midpoint(self, name: str) -> float | None:
        """Where a score stands for even odds: 0.5, or by a score's name 0 for logits and 50 for percent."""
        if self.holds_probabilities(name):
            return 0.5
        if (values := self.numbers(name)) is None or not names.is_score(name) or len(np.unique(values)) < 4:
            return None
        low, high = np.nanmin(values), np.nanmax(values)
        return 0 if low < 0 < high else 50 if low >= 0 and 50 < high <= 100 else None

    def holds_labels(self, name: str) -> bool:
        """Whether a few short values repeat, as classes do."""
        glance = self.cells(name, GLANCE)
        if (
            names.is_id(name)
            or any(map(is_fraction, glance))
            or 2 * sum(len(cell) > 60 for cell in glance) > len(glance)
        ):
            return False
        labels = self.labels(name)
        return 1 < len(labels) <= max(10, 0.6 * labels.total())

    def list_length(self, name: str) -> int:
        """How many scores each cell holds, if the cells are lists of them; else 0."""
        column = self.columns[name][:GLANCE]
        try:
            return numbers.score_lists(column).shape[1] if numbers.holds_lists(column) else 0
        except numbers.BadNumber:
            return 0


def read_preview(source: Source) -> Preview:
    """With `header_row: none` among the source's keys, if the first row turns out to be data."""
    preview = _first_rows(source)
    kind = format_of(source.files[0], source.reading)
    if "header_row" in KEYS[kind] - source.keys.keys() and not source.judge([list(preview.columns)]):
        is_list = kind == "text" and len(preview.columns) == 1 and preview.rows
        if is_list or _has_data_for_header(preview):
            bare = _first_rows(replace(source, keys=source.keys | {"header_row": "none"}, stated=()))
            if all(bare.cells(name, 1) != [""] for name in bare.columns):  # else it heads an index
                return bare
    return preview


def _first_rows(source: Source) -> Preview:
    pieces: dict[str, list[pa.Array]] = {}
    rows, is_whole = 0, True
    with closing(source.chunks()) as chunks:
        for chunk in chunks:
            size, room = len(next(iter(chunk.values()))), min(ROWS, CELLS // len(chunk)) - rows
            for name in pieces or chunk:
                column = chunk.get(name, pa.nulls(size))[: max(0, room)]
                pieces.setdefault(name, []).append(
                    column if pa.types.is_nested(column.type) else as_text(column)
                )
            rows += size
            if size > room:
                is_whole = False
                break
    if not rows:
        raise InputError(f"{source.path}: there are no items, so there is nothing to judge. Check the file.")
    columns = {
        name: pa.concat_arrays([part for part in parts if part.type == parts[0].type])
        for name, parts in pieces.items()
    }
    return Preview(source, columns, is_whole)


def _has_data_for_header(preview: Preview) -> bool:
    """A name does not recur in its column, and is no number over numbers."""
    is_numeric = all(
        re.fullmatch(r"-?[\d.]+(e[-+]?\d+)?", name) and preview.numbers(name) is not None
        for name in preview.columns
    )
    return is_numeric or any(spelling(name) in preview.labels(name) for name in islice(preview.columns, 20))
