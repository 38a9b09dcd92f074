"""Patterns in a config to the files that they name, on disk or behind an fsspec URL."""

import bz2
import datetime as dt
import glob
import gzip
import hashlib
import io
import lzma
import os
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from itertools import count, product
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from reportgen.config import dates
from reportgen.config.origin import Origin
from reportgen.config.sources import Reading
from reportgen.errors import InputError, nearest, quoted
from reportgen.ingest.sources import remote

Bytes = IO[bytes]
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\udc80-\udcff]")  # controls, and bytes that are not UTF-8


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


@dataclass(frozen=True)
class File:
    location: str
    name: str  # as shown: printable, unique in its section, and without credentials
    size: int
    pattern: str = ""  # what matched it, with the date filled in
    url: str | None = field(default=None, repr=False)  # as written, if `location` is a path behind it
    digest: "_Digest | None" = field(default=None, compare=False)

    @property
    def compression(self) -> str | None:
        suffix = Path(remote.public(self.location)).suffix.lower()
        return suffix if suffix in DECOMPRESSORS else None

    @property
    def suffix(self) -> str:
        return Path(remote.public(self.location).lower().removesuffix(self.compression or "")).suffix

    @contextmanager
    def open(self) -> Iterator["io.BufferedReader[Any]"]:
        with self.failures():
            source = remote.open_file(self.url, self.location) if self.url else io.FileIO(self.location)
        with source, io.BufferedReader(_Reader(self, source)) as stream:
            yield stream

    @contextmanager
    def failures(self) -> Iterator[None]:
        try:
            with remote.failures(self.name) if self.url else nullcontext():
                yield
        except OSError as error:
            raise InputError(f"{self.name}: cannot open it ({error.strerror}). Check the file.") from None

    def hashing(self) -> "File":
        """This file, hashed while it is read, so that `checksum` need not fetch it again."""
        return replace(self, digest=_Digest())

    def checksum(self) -> tuple[int, str]:
        """The size and the SHA-256 of a file that is `hashing`."""
        assert self.digest
        if not self.digest.whole:
            with self.open() as stream:
                stream.seek(self.digest.size)
                while stream.read(1 << 20):
                    pass
        return self.digest.size, self.digest.sha256.hexdigest()


class _Digest:
    """The hash of a file's first `size` bytes."""

    def __init__(self) -> None:
        self.sha256, self.size, self.whole = hashlib.sha256(), 0, False

    def saw(self, start: int, data: memoryview) -> None:
        if start <= self.size < start + len(data):
            self.sha256.update(data[self.size - start :])
            self.size = start + len(data)
        elif start == self.size:
            self.whole = True


class _Reader(io.RawIOBase):
    """Every byte passes through here, to be hashed, and so that a failed read names the file."""

    def __init__(self, file: File, source: Any) -> None:
        self.file, self.source = file, source

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self.source.seek(offset, whence)
        return self.source.tell()

    def readinto(self, buffer: Any) -> int:
        start = self.source.tell()
        with self.file.failures():
            size = self.source.readinto(buffer)
        if self.file.digest:
            self.file.digest.saw(start, memoryview(buffer)[:size])
        return size


@dataclass(frozen=True)
class Frame:
    """A DataFrame that stands in for a file."""

    data: Any
    name: str = "DataFrame"
    size: int = 0
    pattern: str = "DataFrame"


def natural(text: str) -> tuple[list[Any], str]:
    """A sort key that puts part-2 before part-10."""
    pieces = re.split(r"([0-9]{1,30})", text.lower())
    return [int(piece) if n % 2 else piece for n, piece in enumerate(pieces)], text


def find_files(reading: Reading, section: str, origin: Origin, date: dt.date) -> list[File]:
    """Every file once, oldest day first. A pattern or a day that matches nothing is an error."""
    if not reading.files:
        raise origin.error((section, "files"), "this key is missing. Name the file to read.")
    found: dict[tuple[str, ...], File] = {}
    for day, written in product(dates.period(date, reading.days), reading.files):
        pattern = dates.dated(written, day)
        if not (files := _match(pattern, origin.folder)):
            raise origin.error((section, "files"), _no_match(pattern, origin.folder))
        for file in sorted(files, key=lambda file: natural(file.name)):
            identity = (file.name, file.location) if file.url else (os.path.realpath(file.location),)
            found.setdefault(identity, file)
    return _named_apart(found.values())


def _named_apart(files: Iterable[File]) -> list[File]:
    """Later stages know a file by its name, which two URLs share if only their hidden queries differ."""
    named: dict[str, File] = {}
    for file in files:
        name = UNPRINTABLE.sub(lambda byte: f"\\x{ord(byte[0]) % 256:02x}", file.name)
        if name in named:
            name = next(numbered for n in count(2) if (numbered := f"{name} ({n})") not in named)
        named[name] = replace(file, name=name)
    return list(named.values())


def _no_match(pattern: str, folder: Path) -> str:
    shown = remote.public(pattern)
    message = f"no file matches {quoted(shown, 200)}. "
    finished = "and that the job that writes it has finished."
    if shown != pattern or remote.is_url(pattern):
        return f"{message}Check the address, which for a folder ends in a glob such as /*.parquet, {finished}"
    if inside := _match(f"{glob.escape(pattern)}/[!_]*", folder):
        suffix = Counter(Path(file.name).suffix for file in inside).most_common(1)[0][0]
        wanted = f"{pattern.rstrip('/')}/*{suffix}"
        return f"{quoted(pattern, 200)} is a folder. To read the files in it, write {quoted(wanted, 220)}."
    parent, name = os.path.split(pattern)
    beside = [Path(file.name).name for file in _match(glob.escape(parent and f"{parent}/") + "*", folder)]
    # Another day's file is not a misspelling of this one.
    others = [other for other in beside if re.sub("[0-9]", "", other) != re.sub("[0-9]", "", name)]
    if close := nearest(name, others, cutoff=0.75):
        message += f"Did you mean {quoted(str(Path(parent, close)), 200)}? "
    return f"{message}Paths are relative to the config; check the path, {finished}"


def _match(pattern: str, folder: Path) -> list[File]:
    if remote.is_url(pattern):
        return [File(*found, remote.public(pattern), pattern) for found in remote.match(pattern)]
    if "\0" in pattern:
        return []
    names = [os.path.expanduser(pattern)]  # noqa: PTH111 - Path's version raises for "~name.csv"
    if not os.path.isfile(folder / names[0]):  # noqa: PTH113 - and this one for a name that is too long
        matches = glob.glob(names[0], root_dir=folder, recursive=True)  # noqa: PTH207
        names = [name for name in matches if not Path(name).name.startswith("~$")]  # Excel's lock files
    paths = {name: (folder / name).absolute() for name in names if (folder / name).is_file()}
    return [File(str(path), name, path.stat().st_size, pattern) for name, path in paths.items()]
