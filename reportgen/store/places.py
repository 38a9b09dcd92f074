"""Where a config's output, history and stored baseline are."""

import datetime as dt
import os
import re
import zlib
from pathlib import Path

from reportgen.config import Config, dates
from reportgen.config.origin import Key
from reportgen.store.history import History

NAME_BYTES = 200  # file systems allow 255


def output_folder(config: Config, date: dt.date) -> Path:
    stated = config.output.dir
    base = local_path(config, ("output", "dir"), stated, date) if stated else default_folder(config.name)
    return base / date.isoformat() if config.nightly and "{date" not in (stated or "") else base


def default_folder(name: str) -> Path:
    """A name is text, not a path."""
    safe = re.sub(r'[\x00-\x1f\x7f/\\:*?"<>|]', "_", name).strip(". ") or "report"
    if len(encoded := os.fsencode(safe)) > NAME_BYTES:
        safe = f"{safe[: NAME_BYTES // 4]}-{zlib.crc32(encoded):08x}"
    return Path("output") / safe


def history_of(config: Config) -> History | None:
    if not config.history:
        return None
    return History(local_path(config, ("history", "path"), config.history.path, None), config.name)


def local_path(config: Config, key: Key, stated: str, date: dt.date | None) -> Path:
    """A path of the config's on this machine. Without a date, it must be the same every night."""
    if re.match(r"\w\w+://", stated) or "\0" in stated or not stated.strip():
        raise config.origin.error(key, "this must be a path on this machine. Copy to or from there yourself.")
    if date is None and "{date" in stated:
        raise config.origin.error(key, "one file holds every night, so it takes no {date}. Remove that.")
    if dates.is_malformed(stated):
        raise config.origin.error(key, "write the date as {date}, {date-30d} or {date:%Y/%m/%d}.")
    path = dates.dated(stated, date) if date else stated
    return config.origin.folder / os.path.expanduser(path)  # noqa: PTH111 - Path's raises for "~name"
