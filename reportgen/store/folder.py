"""Putting a run's files in the output folder, so that a crash or a full disk leaves the earlier ones whole.

Every file is written in full under a temporary name before any takes its place. metrics.json is away
while they do, so where it is present, all of ours beside it belong to it. A file is ours if it carries
our mark; no other file is ever replaced or removed.
"""

import os
import re
import signal
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from reportgen.errors import InputError, SetupError
from reportgen.store.results import METRICS, SET_ASIDE, same_result

INDEX = "index.html"
INDEX_MARK = rb'<meta name="generator" content="reportgen index"'
MARKS = {
    "report.html": rb'<meta name="generator" content="reportgen',
    "report.pdf": rb"/ID \[\(reportgen-",
    "summary.md": rb"\n<!-- reportgen -->\s*$",
    "tables.xlsx": rb"reportgen$",
    "junit.xml": rb"<testsuites[^>]*>\s*<!-- reportgen -->",
    METRICS: rb'^\W*format_version"\s*:\s*\d+,\s*"report"|"default_targets"',
}


def is_ours(path: Path) -> bool:
    mark = INDEX_MARK if path.name == INDEX else MARKS[path.name]
    return path.is_file() and not path.is_symlink() and bool(re.search(mark, path.read_bytes()))


def require_folder(folder: Path, setting: str) -> None:
    """It is a folder, or can become one."""
    for path in (folder, *folder.parents):
        if os.path.lexists(path) and not path.is_dir():
            raise InputError(f"{path}: this is not a folder, so nothing can go in. Choose another {setting}.")


def require_free(folder: Path, names: list[str]) -> None:
    """Nothing in the folder has one of these names, unless it is ours."""
    require_folder(folder, "`--out`")
    for path in (folder / name for name in names):
        if os.path.lexists(path) and not is_ours(path):
            raise InputError(
                f"{path}: reportgen did not write this file, or it was saved again since, so it will not be "
                "replaced. Move it, or choose another `--out`."
            )


def publish(folder: Path, files: Mapping[str, bytes], add: bool, commit: Callable[[], None]) -> list[Path]:
    """Put these files in the place of the last run's.

    `commit` runs once all is on disk and nothing is replaced yet. With `add`, other formats of the
    same result stay.
    """
    require_free(folder, list(files))
    with _explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as until_unlocked, _locked(folder):
        adds = add and holds(folder, files[METRICS])
        try:
            with _explained(folder):
                for name, content in files.items():
                    _write(_staged(folder, name), content)
            until_unlocked.enter_context(_uninterrupted())
            commit()
            _swap(folder, list(files), adds)
        finally:
            for name in MARKS:  # also what a killed run left
                with suppress(OSError):
                    _staged(folder, name).unlink()
    return [folder / name for name in files]


def write_new(files: Mapping[Path, bytes]) -> None:
    """All of these files or none, and never over an existing one."""
    made: list[Path] = []
    try:
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                made.append(path)
                file.write(content)
    except BaseException as error:
        for path in made:
            path.unlink()
        if isinstance(error, FileExistsError):
            raise InputError(
                f"{error.filename}: this file exists, and will not be replaced. Choose another name."
            ) from None
        raise


def holds(folder: Path, metrics: bytes) -> bool:
    """Whether the report that is there is of this result."""
    return is_ours(folder / METRICS) and same_result((folder / METRICS).read_bytes(), metrics)


def _swap(folder: Path, names: list[str], adds: bool) -> None:
    """Give the staged files their names. Unless they add to the result that is there, it goes first."""
    stale = [] if adds else [name for name in MARKS if name not in names and is_ours(folder / name)]
    try:
        if not adds and (folder / METRICS).exists():
            (folder / METRICS).replace(folder / SET_ASIDE)  # it may be the only copy of what is being drawn
        for name in stale:
            (folder / name).unlink()
        for name in sorted(names, key=lambda name: name == METRICS):
            _staged(folder, name).replace(folder / name)
    except OSError as error:
        raise SetupError(
            f"{error.filename2 or error.filename}: cannot replace it ({error.strerror}), so the report is "
            "not whole. Close any program that has it open, and run this again."
        ) from None
    (folder / SET_ASIDE).unlink(missing_ok=True)


def revise_index(folder: Path, revised: Callable[[bytes], bytes]) -> bool:
    """Replace the index with what is made of it, one run at a time. False if it is someone else's."""
    path, staged = folder / INDEX, _staged(folder, INDEX)
    with _locked(folder):
        if (exists := os.path.lexists(path)) and not is_ours(path):
            return False
        try:
            _write(staged, revised(path.read_bytes() if exists else b""))
            staged.replace(path)
        finally:
            staged.unlink(missing_ok=True)
    return True


def _staged(folder: Path, name: str) -> Path:
    return folder / f".{name}.reportgen-tmp"


def _write(path: Path, content: bytes) -> None:
    path.unlink(missing_ok=True)
    with path.open("xb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetupError(
            f"{folder}: cannot write the report ({error.strerror}). Nothing was replaced."
        ) from None


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    from filelock import FileLock

    lock = FileLock(path := folder / ".reportgen-lock", fallback_to_soft=False)
    with suppress(OSError):  # some network file systems have no locks
        lock.acquire()
    try:
        yield
    finally:
        with suppress(OSError):  # while it is held, so that whoever waits locks a new file
            path.unlink()
        lock.release()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold a polite request to stop until the history and the folder agree."""
    with ExitStack() as resend, ExitStack() as restore:
        with suppress(ValueError):  # only the main thread may handle signals
            for number in (signal.SIGINT, signal.SIGTERM):
                if signal.getsignal(number) is not None:  # one set outside Python could not be put back
                    usual = signal.signal(number, lambda held, _: resend.callback(signal.raise_signal, held))
                    restore.callback(signal.signal, number, usual)
        yield
