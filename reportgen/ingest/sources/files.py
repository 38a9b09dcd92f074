"""Patterns in a config to the files that they name, on disk or behind an fsspec URL."""

import datetime as dt
import glob
import os
import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import compress, count, product
from pathlib import Path
from typing import Any

from reportgen.config import dates
from reportgen.config.origin import Origin
from reportgen.config.sources import Reading
from reportgen.errors import listing, nearest, quoted
from reportgen.ingest.sources import folders, remote
from reportgen.ingest.sources.model import File, Frame
from reportgen.ingest.sources.queries import find_queries
from reportgen.tally import Warning

__all__ = ["File", "Files", "Frame", "find_files", "natural"]

UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\udc80-\udcff]")  # controls, and bytes that are not UTF-8
EMPTY_BYTES = 64  # the most that nothing takes, once compressed
SIBLINGS = 20


def natural(text: str) -> tuple[list[Any], str]:
    """A sort key that puts part-2 before part-10."""
    pieces = re.split(r"([0-9]{1,30})", text.lower())
    return [int(piece) if n % 2 else piece for n, piece in enumerate(pieces)], text


class Files(list[File]):
    """The files to read. `left_out` names the hidden ones that a wildcard also found."""

    def __init__(self, files: Iterable[File], left_out: Iterable[str]) -> None:
        super().__init__(files)
        self.left_out = list(left_out)

    @property
    def warnings(self) -> list[Warning]:
        return [("hidden_files", {"n": len(self.left_out), "file": name}) for name in self.left_out[:1]]


def find_files(reading: Reading, section: str, origin: Origin, date: dt.date) -> Files:
    """Every file or query once, oldest day first. A pattern or a day that matches nothing is an error."""
    if reading.query:
        return Files(find_queries(reading, section, origin, date), ())
    if not reading.files:
        raise origin.error((section, "files"), "this key is missing. Name the file to read.")
    found: dict[tuple[str, ...], File] = {}
    left_out: dict[tuple[str, ...], File] = {}
    for day, written in product(dates.period(date, reading.days), reading.files):
        pattern = dates.dated(written, day)
        files, hidden = _match(pattern, origin.folder)
        if not files:
            raise origin.error((section, "files"), _no_match(pattern, origin.folder, hidden))
        if files[0].in_folder and (kind := folders.table_format([file.name for file in hidden])):
            message = (
                f"{quoted(files[0].pattern, 200)} is a {kind} table, whose files also hold deleted rows."
            )
            raise origin.error(
                (section, "files"), f"{message} Export its current rows, and name that folder."
            )
        for file in _as_parts(files):
            found.setdefault(_identity(file), file)
        left_out |= {_identity(file): file for file in hidden}
    unread = _named_apart(file for identity, file in left_out.items() if identity not in found)
    return Files(_named_apart(found.values()), (file.name for file in unread))


def _identity(file: File) -> tuple[str, ...]:
    return (file.name, file.location) if file.url else (os.path.realpath(file.location),)


def _as_parts(files: list[File]) -> list[File]:
    """One pattern's files. Empty ones go last, since the first file's header stands for all."""
    files = [file.stamped() for file in files]
    is_empty = [len(files) > 1 and _is_empty(file) for file in files]
    full = [file for file, empty in zip(files, is_empty, strict=True) if not empty]
    if len(files) == 1 or not full:
        return files
    siblings = tuple(full[:: len(full) // SIBLINGS + 1])
    return [replace(file, siblings=siblings) for file in full] + [
        replace(file, is_empty=True) for file in compress(files, is_empty)
    ]


def _is_empty(file: File) -> bool:
    head = file.head(1000) if file.size <= EMPTY_BYTES else None
    return head is not None and head.strip() in (b"", b"[]", b'""')


def _named_apart(files: Iterable[File]) -> list[File]:
    """Later stages know a file by its name, which two URLs share if only their hidden queries differ."""
    named: dict[str, File] = {}
    for file in files:
        name = UNPRINTABLE.sub(lambda byte: f"\\x{ord(byte[0]) % 256:02x}", file.name)
        if name in named:
            name = next(numbered for n in count(2) if (numbered := f"{name} ({n})") not in named)
        named[name] = replace(file, name=name)
    return list(named.values())


def _no_match(pattern: str, folder: Path, hidden: list[File]) -> str:
    shown = remote.public(pattern)
    message = f"no file matches {quoted(shown, 200)}. "
    finished = "and that the job that writes it has finished."
    if hidden:
        return (
            f"{message}A wildcard leaves out names that start with _ or a dot, here "
            f"{listing((file.name for file in hidden), 3)}. Check that the job that writes it has finished, "
            "or spell out that name."
        )
    if shown != pattern or remote.is_url(pattern):
        return f"{message}Check the address, {finished}"
    parent, name = os.path.split(pattern)
    beside = [Path(file.name).name for file in _match(glob.escape(parent and f"{parent}/") + "*", folder)[0]]
    # Another day's file is not a misspelling of this one.
    others = [other for other in beside if re.sub("[0-9]", "", other) != re.sub("[0-9]", "", name)]
    if close := nearest(name, others, cutoff=0.75):
        message += f"Did you mean {quoted(str(Path(parent, close)), 200)}? "
    return f"{message}Paths are relative to the config; check the path, {finished}"


def _match(pattern: str, folder: Path) -> tuple[list[File], list[File]]:
    """The files that a pattern names, in order, and the hidden ones that it leaves out."""
    is_url = remote.is_url(pattern)
    written, files = _match_remote(pattern) if is_url else _match_local(pattern, folder)
    kept: list[File] = []
    hidden: list[File] = []
    for file in sorted(files, key=lambda file: natural(file.name)):
        path = file.location if is_url else file.name
        if path == written or not folders.is_marker(path):
            (hidden if folders.is_hidden(path, written) else kept).append(file)
    return kept, hidden


def _match_local(pattern: str, folder: Path) -> tuple[str, list[File]]:
    path = os.path.expanduser(pattern)  # noqa: PTH111 - Path's version raises for "~name.csv"
    in_folder = os.path.isdir(folder / path)  # noqa: PTH112 - and these for a name that is too long
    names = [path]
    if not os.path.isfile(folder / path):  # noqa: PTH113
        wildcard = str(Path(glob.escape(path), folders.EVERYTHING)) if in_folder else path
        if "\0" in path:
            return path, []
        names = glob.glob(wildcard, root_dir=folder, recursive=True, include_hidden=True)  # noqa: PTH207
    paths = {name: (folder / name).absolute() for name in names if (folder / name).is_file()}
    return path.replace(os.sep, "/"), [  # so that a file has the same name on every system
        File(str(found), name.replace(os.sep, "/"), found.stat().st_size, pattern, in_folder=in_folder)
        for name, found in paths.items()
    ]


def _match_remote(url: str) -> tuple[str, list[File]]:
    path, in_folder, entries = remote.match(url)
    shown = remote.public(url)
    return path, [File(found, name, size, shown, url, tag, in_folder) for found, name, size, tag in entries]
