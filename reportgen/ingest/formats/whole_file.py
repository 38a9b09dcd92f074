"""Files that are small by nature and are read whole: class names, matrices, checked sheets."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from reportgen.config.sources import Reading
from reportgen.errors import InputError
from reportgen.ingest.clean.labels import as_text
from reportgen.ingest.formats import Part, open_table
from reportgen.ingest.formats.table import Judge, Row, Table
from reportgen.ingest.sources.model import File
from reportgen.tally import Input


def whole_rows(
    file: File, role: str, reading: Reading, judge: Judge, choose: Callable[[Table], Sequence[int]],
    inputs: list[Input], sole: str | None = None,
) -> Iterator[tuple[Table, int, Row]]:  # fmt: skip
    """Each row as text with its place. The file is added to `inputs` once it has been read."""
    # Its folder's name is no column of it, and it may not be empty.
    count, file = 0, replace(file.hashing(), in_folder=False, is_empty=False)
    with open_table(Part(file), reading, judge, sole) as (table, _):
        for chunk in table.chunks(choose(table)):
            columns = [as_text(column).to_pylist() for column in chunk.columns]
            for place, *row in zip(chunk.places.tolist(), *columns, strict=True):
                count += 1
                yield table, place, row
    if not count:
        raise InputError(f"{file.name}: there are no rows below the header. Check the job that writes it.")
    size, digest = file.checksum() if file.digest else (None, None)
    inputs.append(Input(role, file.name, size, count, digest))
