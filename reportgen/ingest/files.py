"""Patterns in a config to the files that they name, on disk or behind an fsspec URL."""

import bz2
import datetime as dt
import glob
import gzip
import hashlib
import lzma
import os
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from reportgen.config import dates
from reportgen.config.origin import Origin
from reportgen.config.sources import Reading
from reportgen.errors import InputError, SetupError, quoted

Bytes = IO[bytes]


def _unzipped(raw: Bytes) -> Bytes:
    archive = zipfile.ZipFile(raw)
    members = [name for name in archive.namelist() if not name.startswith("__MACOSX/") and name[-1] != "/"]
    if len(members) != 1:
        raise zipfile.BadZipFile(f"the archive must hold one file, and holds {len(members)}")
    return archive.open(members[0])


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
    name: str  # as shown: relative to the config, and without credentials
    size: int
    pattern: str = ""  # what matched it, with the date filled in

    @property
    def compression(self) -> str | None:
        suffix = Path(self.name).suffix.lower()
        return suffix if suffix in DECOMPRESSORS else None

    @property
    def suffix(self) -> str:
        return Path(Path(self.name).stem if self.compression else self.name).suffix.lower()

    @contextmanager
    def open(self) -> Iterator[Bytes]:
        if _is_url(self.location):
            with _remote(self.location) as (system, path):
                raw = system.open(path, "rb")
        else:
            try:
                raw = Path(self.location).open("rb")  # noqa: SIM115
            except OSError as error:
                raise InputError(f"{self.name}: cannot open it ({error.strerror}). Check the file.") from None
        with raw:
            yield raw

    def checksum(self) -> tuple[int, str]:
        digest, size = hashlib.sha256(), 0
        with self.open() as raw:
            while block := raw.read(1 << 20):
                digest.update(block)
                size += len(block)
        return size, digest.hexdigest()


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
    found: dict[str, File] = {}
    for day in dates.period(date, reading.days):
        for pattern in (dates.dated(written, day) for written in reading.files):
            files = _match_remote(pattern) if _is_url(pattern) else _match_local(pattern, origin.folder)
            if not files:
                raise origin.error(
                    (section, "files"),
                    f"no file matches {quoted(_public(pattern), 200)}. Paths are relative to the config; "
                    "check the path, and that the job that writes it has finished.",
                )
            for file in sorted(files, key=lambda file: natural(file.name)):
                found.setdefault(file.location if _is_url(pattern) else os.path.realpath(file.location), file)
    return list(found.values())


def _match_local(pattern: str, folder: Path) -> list[File]:
    if "\0" in pattern:
        return []
    expanded = os.path.expanduser(pattern)  # noqa: PTH111 - Path's version raises for "~name.csv"
    if os.path.isfile(folder / expanded):  # noqa: PTH113 - and this one for a name that is too long
        names = [expanded]
    else:
        matches = glob.glob(expanded, root_dir=folder, recursive=True)  # noqa: PTH207
        names = [name for name in matches if not Path(name).name.startswith("~$")]  # Excel's lock files
    paths = {os.fsencode(name).decode(errors="replace"): (folder / name).absolute() for name in names}
    return [
        File(str(path), name, path.stat().st_size, pattern) for name, path in paths.items() if path.is_file()
    ]


def _match_remote(pattern: str) -> list[File]:
    with _remote(pattern) as (system, path):
        if not re.search(r"[*\[]|\?(?!.*=)", pattern):
            info = system.info(path)
            is_file = info["type"] == "file"
            return [File(pattern, _public(pattern), info["size"] or 0, _public(pattern))] if is_file else []
        return [
            File(url := system.unstrip_protocol(name), _public(url), info["size"] or 0, _public(pattern))
            for name, info in system.glob(path, detail=True).items()
            if info["type"] == "file"
        ]


def _is_url(location: str) -> bool:
    return re.match(r"[a-z][a-z0-9+]+://", location) is not None


def _public(location: str) -> str:
    """A URL without its user, password and signed query."""
    return re.sub(r"(?<=://).*@|\?[^?]*=.*", "", location) if _is_url(location) else location


@contextmanager
def _remote(url: str) -> Iterator[tuple[Any, str]]:
    if url.startswith(("s3://", "s3a://")) and re.match(r"\w+://[^/]*:.*@", url):
        raise InputError(f"{_public(url)}: the URL holds credentials. Put them in the environment instead.")
    try:
        import fsspec

        yield fsspec.core.url_to_fs(url, use_listings_cache=False)
    except ImportError:
        raise SetupError(
            f"Reading {_public(url)} needs fsspec and the package for that protocol. "
            "For S3, install the extra from the checkout: pip install '.[s3]'"
        ) from None
    except Exception as error:
        # Each backend has its own errors, and their text may repeat the credentials.
        raise InputError(
            f"{_public(url)}: cannot open it ({type(error).__name__}). Check the address, that the file "
            "is there, and the credentials in the environment."
        ) from None
