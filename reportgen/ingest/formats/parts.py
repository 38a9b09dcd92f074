"""Tables that are one part of a folder: an empty one, and one whose path holds more columns."""

from collections.abc import Iterator, Sequence

import pyarrow as pa

from reportgen.headers import loose
from reportgen.ingest.formats.table import Chunk, Table
from reportgen.ingest.formats.text import Excerpt


class Empty(Table):
    """It has no rows, so it lacks no column."""

    def find(self, name: str) -> int:
        if name not in self.header:
            self.header.append(name)
        return self.header.index(name)

    def chunks(self, wanted: Sequence[int]) -> Iterator[Chunk]:
        return iter(())


class Partitioned(Table):
    """A table with a column for each partition that it has no column for.

    Unless they are `listed`, partitions join the header only when asked for by name, so that a dated folder
    such as p_day=2027-01-04 is not taken for a score column.
    """

    def __init__(self, table: Table, partitions: dict[str, str], listed: bool) -> None:
        vars(self).update(vars(table), unit=table.unit)  # the same counts, warnings and `numeric`
        self.table, self.partitions, self.header = table, partitions, list(table.header)
        self.sources: list[int | str] = list(range(len(table.header)))  # a column's index, or a partition
        for name in partitions if listed else ():
            self.find(name)

    def find(self, name: str) -> int | None:
        source: int | str | None = self.table.find(name)
        if source is None:
            source = next((key for key in self.partitions if loose(key) == loose(name)), None)
        if source is None:
            return None
        if source not in self.sources:
            self.sources.append(source)
            self.header.append(source if isinstance(source, str) else self.table.header[source])
        return self.sources.index(source)

    def keep_to(self, excerpt: Excerpt) -> None:
        self.table.keep_to(excerpt)

    def chunks(self, wanted: Sequence[int]) -> Iterator[Chunk]:
        sources = [self.sources[n] for n in wanted]
        stored = [source for source in sources if isinstance(source, int)]
        table = self.table
        table.keeps_empty = len(stored) < len(sources)
        table.has_header = self.has_header
        for chunk in table.chunks(stored or [0]):
            self.span, self.share_read = table.span, table.share_read
            columns, size = iter(chunk.columns), len(chunk.places)
            yield Chunk(
                [
                    pa.repeat(self.partitions[at], size) if isinstance(at, str) else next(columns)
                    for at in sources
                ],
                chunk.places,
                chunk.section,
            )
