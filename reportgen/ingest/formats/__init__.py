"""In: a file and its reading keys. Out: a Table, whatever the format."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from reportgen.config.origin import Origin
from reportgen.config.sources import Reading, suffix_format
from reportgen.errors import InputError, quoted
from reportgen.ingest.formats.columnar import Arrow, DataFrame, Parquet
from reportgen.ingest.formats.delimited import Delimited, Lines
from reportgen.ingest.formats.parts import Empty, Partitioned
from reportgen.ingest.formats.records import Records
from reportgen.ingest.formats.table import Judge, Table
from reportgen.ingest.formats.text import Text
from reportgen.ingest.formats.workbook import Workbook
from reportgen.ingest.sources import folders, remote
from reportgen.ingest.sources.model import File, Frame
from reportgen.ingest.sources.queries import Query
from reportgen.ingest.sources.streams import DAMAGE, Bytes
from reportgen.tally import Warning

# The reading keys that mean something in each format.
TEXT_KEYS = {"encoding", "delimiter", "header_row"}
KEYS = {
    "csv": TEXT_KEYS,
    "tsv": TEXT_KEYS,
    "text": TEXT_KEYS,
    "lines": {"encoding", "header_row"},
    "json": {"encoding"},
    "excel": {"sheet", "header_row"},
    "parquet": set(),
    "arrow": set(),
}


@dataclass(frozen=True)
class Part:
    """The unit of work: a file, or some row groups of a Parquet file."""

    file: File | Frame
    groups: range | None = None


def format_of(file: File, reading: Reading) -> str:
    """The `format` key, or else what the file's ending says, or else CSV."""
    if isinstance(file, Query):
        return "arrow"
    named = "text" if file.suffix == ".txt" else suffix_format(file.suffix.removeprefix("."))
    return reading.format or (named if named in KEYS else "csv")


def require_used_keys(
    reading: Reading, written: set[str], files: Sequence[File], section: str, origin: Origin
) -> None:
    """Refuses a reading key that means nothing in any of these files' formats."""
    used = set().union(*(KEYS[format_of(file, reading)] for file in files))
    unused = [key for key in sorted(written & {"sheet", *TEXT_KEYS} - used) if getattr(reading, key)]
    if unused:
        message = f"{quoted(files[0].name, 200)} is read as {format_of(files[0], reading)}, where this key"
        raise origin.error((section, unused[0]), f"{message} has no effect. Remove it, or set `format`.")


@contextmanager
def open_table(
    part: Part, reading: Reading, judge: Judge, sole: str | None = None
) -> Iterator[tuple[Table, Callable[[], float]]]:
    """The table, and a function for the share of it read. `sole` names a column of bare labels."""
    file = part.file
    if isinstance(file, Frame):
        is_pandas = hasattr(file.data, "iloc")
        yield DataFrame(file.data, file.name) if is_pandas else Arrow.of(file.data, file.name), lambda: 0.0
        return
    if isinstance(file, Query):
        yield Arrow(file.name, next(iter(file.rows)).schema, file.rows), lambda: 0.0
        return
    if file.is_empty:
        yield Empty(file.name), lambda: 1.0
        return
    grew: list[Warning] = []
    with file.open(grew) as raw:
        try:
            if not file.size and not raw.peek(1):
                raise InputError(f"{file.name}: the file is empty. Check the job that writes it.")
            table = _table(file.decompressed(raw), file, part.groups, reading, judge, sole)
            if partitions := folders.partitions(file.name):
                table = Partitioned(table, partitions, listed=file.in_folder)
            yield table, lambda: table.share_read or raw.tell() / max(1, file.size)
        except MemoryError:  # pyarrow's is also an ArrowException
            raise
        except DAMAGE as error:
            cause = str(error).strip().partition("\n")[0][:200] or type(error).__name__
            raise InputError(
                f"{file.name}: the file is damaged, cut off, or not what its name says ({cause}). "
                "Export it again, or set `format`."
            ) from None
    if grew and format_of(file, reading) in ("parquet", "excel"):  # these grow only by being written anew
        raise remote.overwritten(file.name)
    table.warnings.extend(grew)


def _table(
    stream: Bytes, file: File, groups: range | None, reading: Reading, judge: Judge, sole: str | None
) -> Table:
    kind = format_of(file, reading)
    if kind in ("parquet", "arrow", "excel"):
        stream = io.BytesIO(stream.read()) if file.compression else stream
        if kind == "excel":
            return Workbook(stream, file.name, reading, judge)
        return Parquet(stream, file.name, groups) if kind == "parquet" else Arrow.read(stream, file.name)
    text = Text(stream, file.name, reading.encoding)
    if kind == "json":
        return Records(text, judge, sole, file)
    block = text.block()
    may_be_list = kind == "text" and sole and not reading.delimiter
    if kind == "lines" or (may_be_list and not _has_columns(block, reading, judge)):
        return Lines(text, block, sole or "1", reading)
    return Delimited(text, block, reading, judge, "\t" if kind == "tsv" else ",")


def _has_columns(block: str, reading: Reading, judge: Judge) -> bool:
    """Whether a .txt file is a table, as spreadsheets save them, and not a list of labels."""
    lines = block.split("\n", 10)[:10]
    if reading.header_row == "none":
        return "\t" in lines[0]
    split = [line.replace('"', "").split(mark) for line in lines for mark in "\t;," if mark in line]
    return any(judge([row]) for row in split)
