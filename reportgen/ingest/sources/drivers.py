"""Three ways to a database. Each connects read-only, commits nothing, and gives cells as exports do."""

import json
import logging
import os
import re
import sqlite3
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import pyarrow as pa

from reportgen.errors import InputError, SetupError, quoted
from reportgen.ingest.sources import mysql

Batches = Generator[pa.RecordBatch, None, None]
Run = Callable[[str], Batches]

CONNECT_SECONDS = 10
BATCH_BYTES = 4_000_000
BATCH_CELLS = 100_000  # where each is a Python object
# The PostgreSQL types that mean in Arrow just what they do as text, and that travel faster so.
AS_THEY_ARE = {b"int2", b"int4", b"int8", b"float8", b"text", b"varchar"}
ISO_DATES = "SET LOCAL DateStyle = ISO"
PACKAGES = {"psycopg": "'psycopg[binary]'", "psycopg2": "psycopg2-binary", "MySQLdb": "mysqlclient"}


def connected(url: str, folder: Path, in_words: bool) -> AbstractContextManager[Run]:
    """A function that runs one statement there. A relative path starts from `folder`.

    PostgreSQL's booleans are t and f, or `in_words` true and false.
    """
    if not (address := re.match(r"(?s)([a-zA-Z][\w+]*)://(.*)", url)):
        raise InputError(
            "this is not a URL. Write sqlite:///path or postgresql://user@host/name, or ${NAME} for a "
            "variable that holds one."
        )
    scheme, rest = address[1].lower(), address[2]
    if scheme in ("sqlite", "sqlite+pysqlite"):
        return _sqlite(rest, folder)
    if re.match(r"[^:/]*:[^/?@]*@[^/?]*@", rest):  # or a part of it would be looked up as a host
        raise InputError("the password holds an @. Write that as %40.")
    if scheme in ("postgresql", "postgres"):
        return _postgres(_with_timeouts(f"postgresql://{rest}"), in_words)
    return _sqlalchemy(
        _with_timeouts(url) if scheme.startswith("postgresql+psycopg") else url, scheme, in_words
    )


@contextmanager
def _sqlite(rest: str, folder: Path) -> Iterator[Run]:
    if not rest.startswith("/"):
        raise InputError("write sqlite:///path with three slashes, or with four for a path from the root.")
    names = rest[1:], unquote(rest[1:].removeprefix("file:").partition("?")[0])  # as written, or as a URI
    paths = [folder / os.path.expanduser(name) for name in names]  # noqa: PTH111 - Path's may raise
    if not (found := next(filter(os.path.isfile, paths), None)):
        raise InputError(
            f"there is no file {quoted(str(paths[1]), 200)}. After sqlite:/// a path is relative to the "
            "config, and one from the root starts with a fourth slash."
        )
    with _sqlite_file(found.resolve()) as connection:
        connection.execute("PRAGMA query_only = ON")
        connection.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)  # ATTACH and VACUUM INTO would make a file
        connection.set_progress_handler(lambda: 0, 1_000_000)  # lets Python hear of a Ctrl-C

        def run(statement: str) -> Batches:
            try:
                cursor = connection.execute(statement)
                yield from _batches(cursor, [column[0] for column in cursor.description])
            except sqlite3.OperationalError as error:
                if str(error) == "interrupted":
                    raise KeyboardInterrupt from None
                raise

        yield run


@contextmanager
def _sqlite_file(path: Path) -> Iterator[sqlite3.Connection]:
    """A reader in WAL mode makes two files beside it. Where it cannot, it takes no lock, and checks after."""
    uri = f"file:{quote(os.fsencode(path), safe='')}?mode=ro"  # as_uri gives a share a host
    connect = partial(sqlite3.connect, timeout=CONNECT_SECONDS, uri=True, check_same_thread=False)
    written = path.stat().st_mtime_ns
    with closing(connect(uri)) as connection:
        try:
            connection.execute("PRAGMA schema_version").close()  # fails if the file is no database
        except sqlite3.OperationalError as error:
            is_whole = not any(os.path.exists(f"{path}-{log}") for log in ("wal", "journal"))  # noqa: PTH110
            if not (is_whole and error.sqlite_errorname in ("SQLITE_READONLY_DIRECTORY", "SQLITE_CANTOPEN")):
                raise
        else:
            yield connection
            return
    with closing(connect(f"{uri}&immutable=1")) as connection:
        yield connection
    if path.stat().st_mtime_ns != written:
        raise SetupError(
            "the file changed while it was read. Try again, or let this user write in its folder."
        )


@contextmanager
def _postgres(url: str, in_words: bool) -> Iterator[Run]:
    try:  # not their `dbapi`, which imports pandas
        from adbc_driver_manager import AdbcConnection, AdbcStatement
        from adbc_driver_postgresql import connect
    except ImportError:
        raise _lacks("PostgreSQL needs its ADBC driver", "postgres") from None
    with (
        connect(url) as database,
        AdbcConnection(database) as connection,
        AdbcStatement(connection) as cursor,
    ):
        for setting in ("BEGIN READ ONLY", ISO_DATES):
            cursor.set_sql_query(setting)
            cursor.execute_update()
        cursor.set_options(**{"adbc.postgresql.batch_size_hint_bytes": str(BATCH_BYTES)})

        def run(statement: str) -> Batches:
            cursor.set_sql_query(statement)
            schema = pa.schema(_interruptible(cursor.execute_schema, cursor.cancel))  # it is not run for this
            kept = [(field.metadata or {}).get(b"POSTGRESQL:type") in AS_THEY_ARE for field in schema]
            cursor.set_sql_query(_as_exported(statement, kept, in_words))
            stream, _ = _interruptible(cursor.execute_query, cursor.cancel)
            with pa.RecordBatchReader.from_stream(stream) as batches:
                for batch in batches:
                    yield batch.rename_columns(schema.names)

        yield run


def _interruptible(wait: Callable[[], Any], cancel: Callable[[], None]) -> Any:
    """Python hears of a Ctrl-C only while its main thread is outside the driver."""
    with ThreadPoolExecutor(1) as thread:
        try:
            return thread.submit(wait).result()
        except KeyboardInterrupt:
            cancel()
            raise


@contextmanager
def _sqlalchemy(url: str, scheme: str, in_words: bool) -> Iterator[Run]:
    try:
        import sqlalchemy
    except ImportError:
        raise _lacks(f"{scheme}:// needs SQLAlchemy", "sql") from None
    try:
        engine = sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool, pool_logging_name="reportgen")
    except ImportError as error:
        package = PACKAGES.get(name := (error.name or "DRIVER").partition(".")[0], name)
        raise SetupError(f"{scheme}:// needs its driver. Install it: pip install {package}") from None
    except sqlalchemy.exc.NoSuchModuleError:
        raise SetupError(
            f"SQLAlchemy knows no {scheme}://. Check the spelling, or install that database's dialect: "
            "pip install PACKAGE, as listed in SQLAlchemy's manual under Dialects."
        ) from None
    # It would log a driver's traceback when a connection is lost.
    logging.getLogger("sqlalchemy.pool.impl.NullPool.reportgen").disabled = True
    with engine.connect() as connection:
        if engine.name in ("postgresql", "oracle"):
            connection.exec_driver_sql("SET TRANSACTION READ ONLY")
        as_written = {"no_parameters": True}  # so that % and :name are no placeholders
        streamed = {"stream_results": engine.driver not in mysql.ENDS_SILENTLY}

        def run(statement: str) -> Batches:
            names = None
            if engine.name == "postgresql":
                connection.exec_driver_sql(ISO_DATES)
                no_rows = f"SELECT * FROM (\n{statement}\n) AS q LIMIT 0"
                names = list(connection.exec_driver_sql(no_rows, None, as_written).keys())
                statement = _as_exported(statement, [False] * len(names), in_words)
            with mysql.reading(connection, statement) if engine.name in mysql.NAMES else nullcontext():
                result = connection.exec_driver_sql(statement, None, as_written | streamed)
                yield from _batches(result, names or list(result.keys()))

        yield run


def _lacks(what: str, extra: str) -> SetupError:
    return SetupError(f"{what}. Install the extra from the checkout: pip install '.[{extra}]'")


def _with_timeouts(url: str) -> str:
    """Left alone, libpq waits for ever on a silent server, and for two hours on one that has vanished."""
    defaults = {"keepalives_idle": 60, "keepalives_interval": 10, "client_encoding": "UTF8"}
    defaults |= {} if "PGCONNECT_TIMEOUT" in os.environ else {"connect_timeout": CONNECT_SECONDS}
    added = "&".join(f"{name}={value}" for name, value in defaults.items() if f"{name}=" not in url)
    return f"{url}{'&' if re.search(r'[?][^@]*$|[?][a-z_]+=', url) else '?'}{added}".rstrip("&?")


def _as_exported(statement: str, kept: Sequence[bool], in_words: bool) -> str:
    """PostgreSQL spells each cell that is not `kept`, as COPY would. A cast does too, but for booleans."""
    text = "CAST({0} AS text)" if in_words else "CASE WHEN {0} IS NULL THEN NULL ELSE concat({0}) END"
    names = [f"c{n}" for n in range(len(kept))]
    cells = (name if is_kept else text.format(name) for name, is_kept in zip(names, kept, strict=True))
    return f"SELECT {', '.join(cells)} FROM (\n{statement}\n) AS q ({', '.join(names)})"


def _batches(cursor: Any, names: list[str]) -> Batches:
    while rows := cursor.fetchmany(BATCH_CELLS // len(names) + 1):
        yield pa.record_batch([_texts(cells) for cells in zip(*rows, strict=True)], names)


def _texts(cells: Sequence[Any]) -> pa.Array:
    """Text is the one type that a column keeps from batch to batch: SQLite lets each cell have its own."""
    if set(map(type, cells)) - {type(None)} <= {str}:
        return pa.array(cells, pa.string())
    return pa.array([SPELLINGS.get(type(cell), str)(cell) for cell in cells], pa.string())


def _of_bytes(cell: bytes) -> str:
    try:
        return str(cell, "utf-8")
    except UnicodeDecodeError:
        return cell.hex()


def _as_json(cell: object) -> str:
    return json.dumps(cell, ensure_ascii=False, default=str)


SPELLINGS: dict[type, Callable[[Any], str | None]] = {
    type(None): lambda cell: None,
    bool: _as_json,
    Decimal: "{:f}".format,
    **dict.fromkeys((bytes, bytearray, memoryview), _of_bytes),
    **dict.fromkeys((list, tuple, dict), _as_json),
}
