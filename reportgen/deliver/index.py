"""index.html, beside the dated folders: which reports there are, and what each decided.

The folders are the truth, and are listed anew each time. The page ends with what it read from each
metrics.json, so that only a new or changed one is opened.
"""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError

from reportgen.deliver.index_page import Entry, Summary, index_html
from reportgen.narrate.digest import digest
from reportgen.result import Result
from reportgen.result.record import Notice
from reportgen.result.values import adapter
from reportgen.store.folder import INDEX, MARKS, revise_index
from reportgen.store.results import METRICS, parse_result

REMEMBERED = re.compile(rb'<script type="application/json">(.*)</script>')
ENTRIES = adapter(list[Entry])


def update(root: Path, folder: Path, result: Result) -> Notice | None:
    """List the reports under `root`, of which `folder` holds this one. It is written, so this only warns."""

    def revised(page: bytes) -> bytes:
        entries = list(_entries(root, len(folder.relative_to(root).parts), _remembered(page)))
        entries.sort(key=lambda entry: (entry.summary.date if entry.summary else "", entry.folder))
        return index_html(entries, result, ENTRIES.dump_json(entries))

    try:
        return None if revise_index(root, revised) else Notice("index_kept", {"file": str(root / INDEX)})
    except OSError as error:
        return Notice("index_failed", {"file": str(root / INDEX), "cause": error.strerror})


def _remembered(page: bytes) -> list[Entry]:
    with suppress(ValidationError):
        if found := REMEMBERED.search(page):
            return ENTRIES.validate_json(found[1])
    return []


def _entries(root: Path, depth: int, known: list[Entry]) -> Iterator[Entry]:
    by_folder = {entry.folder: entry for entry in known}
    by_content = {entry.checksum: entry for entry in known}  # for folders that were copied, with new times
    for name in by_folder.keys() | _dated_folders(root, depth):
        with suppress(OSError):  # it is gone, holds no report, or is being replaced by a run that comes next
            state = (folder := root / name).joinpath(METRICS).stat()
            stamp, entry = f"{state.st_size}-{state.st_mtime_ns}", by_folder.get(name)
            if not entry or entry.stamp != stamp:
                content = (folder / METRICS).read_bytes()
                if not re.search(MARKS[METRICS], content):
                    continue
                checksum = hashlib.sha256(content).hexdigest()[:16]
                if checksum not in by_content:
                    by_content[checksum] = Entry(name, stamp, checksum, _summary(content))
                entry = by_content[checksum]
            files = set(os.listdir(folder))  # noqa: PTH208 - names are enough, and three times quicker
            yield replace(entry, folder=name, stamp=stamp, files=tuple(own for own in MARKS if own in files))


def _dated_folders(root: Path, depth: int) -> set[str]:
    """Not a link or a copy with a name such as `latest`, which would list a report twice."""
    names = [""]
    for _ in range(depth):
        names = [f"{name}/{child}".lstrip("/") for name in names for child in _subfolders(root / name)]
    return {name for name in names if re.search(r"\d", name)}


def _subfolders(folder: Path) -> Iterator[str]:
    with suppress(OSError), os.scandir(folder) as children:
        yield from (
            own.name for own in children if own.is_dir(follow_symlinks=False) and own.name.isprintable()
        )


def _summary(content: bytes) -> Summary | None:
    """None for a file that is damaged, or from a later release. It must not cost tonight's run its index."""
    with suppress(Exception):
        result = parse_result(content, METRICS)
        about, accuracy = result.report, result.overall.accuracy
        last = result.timeline and result.timeline.periods[-1]
        return Summary(
            date=about.date,
            title=about.title,
            language=about.language,
            decision=digest(result).headline.plain,
            passed=result.gate.passed if result.gate else None,
            items=result.items,
            accuracy=accuracy,
            usual=last.usual if last and last.items == result.items else None,
        )
    return None
