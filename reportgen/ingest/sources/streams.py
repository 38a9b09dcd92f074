"""A file's bytes on their way in: hashed, and decompressed."""

import bz2
import gzip
import hashlib
import io
import lzma
import os
import zipfile
import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import IO, Any

import pyarrow as pa

Bytes = IO[bytes]
# What reading a file raises when it is cut off or is something else.
DAMAGE = (OSError, EOFError, UnicodeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, pa.ArrowException)
EDGE = 4096


def _unzipped(raw: Bytes) -> Bytes:
    archive = zipfile.ZipFile(raw)
    members = [name for name in archive.namelist() if not name.startswith("__MACOSX/") and name[-1] != "/"]
    if len(members) != 1:
        raise zipfile.BadZipFile(f"the archive must hold one file, and holds {len(members)}")
    try:
        return archive.open(members[0])
    except RuntimeError:
        raise zipfile.BadZipFile("the archive has a password, or is packed by an unknown method") from None


DECOMPRESSORS: dict[str, Callable[[Bytes], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zip": _unzipped,
    ".zst": lambda raw: pa.CompressedInputStream(raw, "zstd"),
    ".lz4": lambda raw: pa.CompressedInputStream(raw, "lz4"),
}


def fingerprint(source: Any, size: int) -> str:
    """A hash of both ends of the first `size` bytes. Rows added to a file leave it as it was."""
    edges = hashlib.sha256()
    for start in (0, size - EDGE) if size > EDGE else (0,):
        source.seek(start)
        edges.update(source.read(min(size, EDGE)))
    return edges.hexdigest()


class Digest:
    """The hash of a file's first `size` bytes."""

    def __init__(self) -> None:
        self.sha256, self.size, self.whole = hashlib.sha256(), 0, False

    def saw(self, start: int, data: memoryview) -> None:
        if start <= self.size < start + len(data):
            self.sha256.update(data[self.size - start :])
            self.size = start + len(data)
        elif start == self.size:
            self.whole = True

    def fits(self, source: Any) -> bool:
        """Whether the file still starts with the bytes that were hashed."""
        again = Digest()
        source.seek(0)
        while data := source.read(min(1 << 20, self.size - again.size)):
            again.saw(again.size, memoryview(data))
        return again.sha256.digest() == self.sha256.digest()


class Reader(io.RawIOBase):
    """Every byte passes through here, to be hashed, and so that a failed read names the file."""

    def __init__(
        self, source: Any, digest: Digest | None, failures: Callable[[], AbstractContextManager[None]]
    ) -> None:
        self.source, self.digest, self.failures = source, digest, failures

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self.source.seek(offset, whence)
        return self.source.tell()

    def readinto(self, buffer: Any) -> int:
        start = self.source.tell()
        with self.failures():
            size = self.source.readinto(buffer)
        if self.digest:
            self.digest.saw(start, memoryview(buffer)[:size])
        return size
