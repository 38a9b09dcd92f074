"""Where a large CSV file can be cut, so that several workers count it."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from reportgen.config.sources import Reading
from reportgen.errors import InputError
from reportgen.ingest.formats import Part, delimited, format_of, text
from reportgen.ingest.formats.text import Excerpt, Text, is_utf8
from reportgen.ingest.sources import remote
from reportgen.ingest.sources.model import File


def cuttable(part: Part, reading: Reading, least: float) -> File | None:
    """Its file, if that is over so many bytes and a section, and can be read from any line on."""
    file = part.file
    if not isinstance(file, File) or file.size <= max(least, text.BLOCK * delimited.SECTION_BLOCKS):
        return None
    is_plain = not file.compression and is_utf8(reading.encoding)
    return file if is_plain and format_of(file, reading) in ("csv", "tsv") else None


def find_excerpts(file: File, reading: Reading) -> list[Excerpt]:
    """Cuts between sections, but not where the quotes so far suggest that a cell goes on.

    That is a guess. A wrong cut leaves a quote open at the end of the excerpt before it, which is an error.
    """
    starts, is_quoted = [Excerpt()], False
    with suppress(InputError), file.open() as stream:  # the last excerpt meets that error, in its turn
        source = Text(stream, file.name, reading.encoding)
        for block in source.blocks():
            quotes = np.count_nonzero(np.frombuffer(block, np.uint8) == ord('"')) if b'"' in block else 0
            is_quoted = bool(quotes) and is_quoted != bool(quotes % 2)
            if not is_quoted and source.blocks_read % delimited.SECTION_BLOCKS == 0:
                starts.append(Excerpt(source.blocks_read, source.offset, source.lines))
    return [*(replace(start, stop=after.block) for start, after in pairwise(starts)), starts[-1]]


def checksum_of(file: File) -> tuple[int, str]:
    return file.hashing().checksum()


def state_of(file: File) -> tuple[int, int | str]:
    """What changes whenever the file is written to."""
    with file.failures():
        if file.url:
            return remote.state(file.url, file.location)
        now = Path(file.location).stat()
    return now.st_size, now.st_mtime_ns
