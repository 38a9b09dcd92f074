"""`init` reads local files. For a database or any other URL, it shows the config to start from."""

import os
import re
import sqlite3
from contextlib import suppress
from pathlib import Path

from reportgen.config.environment import VARIABLE
from reportgen.errors import InputError, listing, quoted
from reportgen.ingest.sources import drivers

SQLITE_MARK = b"SQLite format 3\0"
SCHEME = re.compile(r"(?i)([a-z][\w+]+):/")  # as a path, a URL has lost its double slashes
FILE_SCHEMES = re.compile("s3a?|gc?s|az|abfss?|hdfs|https?|s?ftp|file")
TABLES = """select t.name as "table", c.name from sqlite_master t, pragma_table_info(t.name) c
    where t.type in ('table', 'view') and t.name not like 'sqlite!_%' escape '!' order by t.name, c.cid"""
MOST_TABLES = 10


def require_file(path: Path, config: Path | None) -> None:
    """No part of a URL is shown, not even in the config's name, since it may hold a password."""
    text, out = path.as_posix(), config or Path("database.yaml")
    scheme = found[1].lower() if (found := SCHEME.match(text)) and not os.path.lexists(path) else ""
    if scheme.startswith("sqlite"):
        name = text.partition(":/")[2]
        if not (file := next(filter(os.path.isfile, (name, f"/{name}")), None)):
            raise InputError(f"there is no file {quoted(name.rpartition('@')[2], 200)}. Check the path.")
        raise _sqlite_advice(Path(file), out)
    if _is_sqlite(path):
        raise _sqlite_advice(path, out)
    if FILE_SCHEMES.fullmatch(scheme):
        raise InputError(
            "init reads local files, and this is a URL. Give it a copy of one file, and then put the URL "
            "under `files` in the config that it writes."
        )
    if scheme:
        raise _advice("${DATABASE_URL}", out, "Put the URL in the environment variable DATABASE_URL.")
    if VARIABLE.fullmatch(text):
        raise _advice(text, out, "The URL is read from that environment variable.")


def _is_sqlite(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():  # and no pipe, which would lose these bytes
            with path.open("rb") as file:
                return file.read(len(SQLITE_MARK)) == SQLITE_MARK
    return False


def _sqlite_advice(file: Path, out: Path) -> InputError:
    tables: dict[str, list[str]] = {}
    with suppress(sqlite3.Error), drivers.connected(f"sqlite:///{file}", Path(), False) as run:
        for row in (row for batch in run(TABLES) for row in batch.to_pylist()):
            tables.setdefault(row["table"], []).append(row["name"])
    lines = [f"The table {quoted(name)} has {listing(columns, 30)}." for name, columns in tables.items()]
    lines[MOST_TABLES:] = [f"There are {len(lines):,} tables in all."] * (len(lines) > MOST_TABLES)
    place = file if file.is_absolute() else Path(os.path.relpath(file, out.parent))
    return _advice(f"sqlite:///{place.as_posix()}", out, "\n".join(lines))


def _advice(database: str, out: Path, more: str) -> InputError:
    value = database.replace("'", "''")
    return InputError(
        f"init reads files, and this is a database. Save this as {out}, fill in TRUTH, ANSWER and TABLE, "
        f"and try it with `reportgen check`:\n\npredictions:\n  database: '{value}'\n"
        f"  query: select TRUTH as actual, ANSWER as predicted from TABLE\n\n{more}".rstrip()
    )
