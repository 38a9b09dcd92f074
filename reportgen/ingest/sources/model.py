"""What rows are read from: a file, or a frame in its place."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pyarrow as pa

from reportgen.errors import InputError
from reportgen.ingest.sources import remote
from reportgen.ingest.sources.streams import DAMAGE, DECOMPRESSORS, Bytes, Digest, Reader, fingerprint
from reportgen.tally import Warning


@dataclass(frozen=True)
class File:
    location: str
    name: str  # as shown: printable, unique in its section, and without credentials
    size: int
    pattern: str = ""  # what matched it, with the date filled in
    url: str | None = field(default=None, repr=False)  # as written, if `location` is a path behind it
    version: str = ""  # when it was found: its fingerprint, or behind a URL the server's tag
    in_folder: bool = False  # found by naming its folder
    is_empty: bool = False  # a part with nothing in it, among parts that have something
    siblings: tuple["File", ...] = field(default=(), compare=False, repr=False)  # some parts of its pattern
    digest: Digest | None = field(default=None, compare=False)

    @cached_property
    def compression(self) -> str | None:
        suffix = Path(remote.public(self.location)).suffix.lower()
        return suffix if suffix in DECOMPRESSORS else None

    @cached_property
    def suffix(self) -> str:
        return Path(remote.public(self.location).lower().removesuffix(self.compression or "")).suffix

    @contextmanager
    def open(self, warnings: list[Warning] | None = None) -> Iterator["io.BufferedReader[Any]"]:
        """Its bytes. On closing, a file that was overwritten is refused, and one that grew adds a warning."""
        with self._source() as source:
            written = None if self.url else os.fstat(source.fileno())
            try:
                yield io.BufferedReader(Reader(source, self.digest, self.failures))
            except InputError:
                self._has_grown(source, written)  # a mix of two versions often looks like a bad row
                raise
            if self._has_grown(source, written) and warnings is not None:
                warnings.append(("file_grew", {"file": self.name}))

    def _source(self, block: int | None = None) -> Any:
        with self.failures():
            return remote.open_file(self.url, self.location, block) if self.url else io.FileIO(self.location)

    def _has_grown(self, source: Any, written: os.stat_result | None) -> bool:
        """Any other change since it was found is an error. `written` is a local file's state on opening."""
        with self.failures():
            if written:
                now = os.fstat(source.fileno())
                size, touched = now.st_size, now.st_mtime_ns != written.st_mtime_ns
                intact = size >= self.size and self.version in ("", fingerprint(source, self.size))
                intact &= not touched or size > written.st_size
            else:
                size, version = remote.state(self.url or "", self.location)
                touched = (size, version) != (self.size, self.version)
                intact = not touched or size > self.size
        if intact and touched and self.digest:
            with nullcontext(source) if written else self._source() as current, self.failures():
                intact = self.digest.fits(current)
        if not intact:
            raise remote.overwritten(self.name)
        return size > self.size > 0

    @contextmanager
    def failures(self) -> Iterator[None]:
        try:
            with remote.failures(self.name) if self.url else nullcontext():
                yield
        except OSError as error:
            raise InputError(f"{self.name}: cannot open it ({error.strerror}). Check the file.") from None

    def decompressed(self, raw: Bytes) -> Bytes:
        """The content of the opened file."""
        return DECOMPRESSORS[self.compression](raw) if self.compression else raw

    def head(self, size: int) -> bytes | None:
        """The start of its content. None if it is damaged, which reading it will report."""
        with self._source(size) as source:
            try:
                return self.decompressed(io.BufferedReader(Reader(source, None, self.failures))).read(size)
            except DAMAGE:
                return None

    def hashing(self) -> "File":
        """This file, hashed while it is read, so that `checksum` need not fetch it again."""
        return replace(self, digest=Digest())

    def checksum(self) -> tuple[int, str]:
        """The size and the SHA-256 of a file that is `hashing`."""
        assert self.digest
        if not self.digest.whole:
            with self.open() as stream:
                stream.seek(self.digest.size)
                while stream.read(1 << 20):
                    pass
        return self.digest.size, self.digest.sha256.hexdigest()

    def stamped(self) -> "File":
        """With the version that it has now, by which a later change shows."""
        if self.url:
            return self
        with self._source() as source, self.failures():
            return replace(self, version=fingerprint(source, self.size))


@dataclass(frozen=True)
class Frame:
    """A pandas DataFrame, or anything with the Arrow stream protocol, that stands in for a file."""

    data: Any
    name: str = "DataFrame"
    size: int = 0
    pattern: str = "DataFrame"

    def __post_init__(self) -> None:
        if hasattr(self.data, "iloc"):
            return
        try:  # a stream can be read only once, and a frame is opened several times
            object.__setattr__(self, "data", pa.RecordBatchReader.from_stream(self.data).read_all())
        except (pa.ArrowInvalid, pa.ArrowNotImplementedError, TypeError) as error:
            raise InputError(
                f"{self.name}: cannot read this {type(self.data).__name__} as a table ({error}). "
                "Give a pandas or polars DataFrame, or an Arrow table."
            ) from None
