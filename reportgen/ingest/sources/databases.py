"""One statement to its rows, or to one message. No driver's error gets out, since it may hold a password."""

import re
import sqlite3
from collections.abc import Generator
from contextlib import closing

import pyarrow as pa

from reportgen.config import sql
from reportgen.config.environment import expanded, without_secrets
from reportgen.config.origin import Origin
from reportgen.errors import InputError, SetupError
from reportgen.ingest.sources import drivers

# SQLSTATEs of a lost connection, a conflict, a full or failing server, and a query that was stopped.
OUTAGE_STATES = ("08", "40", "53", "55P03", "57", "58", "XX")
# MySQL's numbers for the same, and those of its client. Its SQLSTATEs say too little.
OUTAGE_NUMBERS = {1021, 1037, 1038, 1040, 1041, 1053, 1114, 1203, 1205, 1213, 1226, 1317, 1927, 1969, 3024}
OUTAGE_NUMBERS |= {2002, 2003, 2005, 2006, 2013, 2055}
OUTAGE = re.compile(
    r"(?i)timeout expired|(statement|lock) timeout|timed out|connection refused|is unreachable"
    r"|no route|(translate|resolve) host|can't connect"
    r"|closed the connection|connection (is |was )?(lost|closed|reset)|lost connection|gone away|eof detected"
    r"|terminating connection|starting up|shutting down|recovery mode|not (yet )?accepting|too many c"
    r"|slots are reserved|database is locked|disk i/o|on socket .* no such file"
)
NO_ROWS = "the query gave no rows. Check it, and that the job that writes them has finished."
REFUSED_WRITE = re.compile(r"(?i)read.?only (transaction|database)|read-write mode")


def fetch(
    database: str, statement: str, shown: str, section: str, origin: Origin, in_words: bool
) -> Generator[pa.RecordBatch, None, None]:
    """At least one batch, and none that is empty. `shown` is the statement, for messages."""
    url, rows, is_connected = expanded(database, origin, (section, "database")), 0, False
    try:
        with drivers.connected(url, origin.folder, in_words) as run:
            is_connected = True
            with closing(run(statement)) as batches:
                for batch in filter(len, batches):
                    rows += len(batch)
                    yield batch
    except MemoryError:
        raise
    except Exception as error:
        kind, message = _explained(error, database, is_connected, rows, shown)
    else:
        if rows:
            return
        kind, message = InputError, NO_ROWS + _sent(shown)
    raise kind(f"{origin.place((section, 'query' if is_connected else 'database'))}: {message}")


def _explained(
    error: Exception, database: str, is_connected: bool, rows: int, shown: str
) -> tuple[type[Exception], str]:
    if isinstance(error, InputError | SetupError):
        return type(error), str(error)
    error = getattr(error, "orig", None) or error  # SQLAlchemy's wraps the driver's
    message = error.args[1] if _is_numbered(error) else str(error) or type(error).__name__
    said = _own_words(without_secrets(message, database))
    if _is_outage(error):
        what = f"the query was cut off after {rows:,} rows" if rows else "the database failed to answer"
        return SetupError, f"{what} ({said}). Try again later; if it lasts, check the server and the network."
    if not is_connected:
        advice = "the address, the user and the password"
        if isinstance(error, sqlite3.Error):
            advice = (
                "that it is an SQLite file, and that this user may read it and any -wal or -shm beside it"
            )
        return InputError, f"cannot open the database ({said}). Check {advice}."
    if REFUSED_WRITE.search(said):
        return InputError, f"{sql.ONLY_READS} The database refused it ({said}).{_sent(shown)}"
    return InputError, f"the database refused the query ({said}). Mend it.{_sent(shown)}"


def _is_numbered(error: Exception) -> bool:
    """As MySQL's are."""
    return [*map(type, error.args)] == [int, str]


def _is_outage(error: Exception) -> bool:
    """Whether the server or the way to it failed, and not the request."""
    if (error.args[0] if _is_numbered(error) else getattr(error, "errno", None)) in OUTAGE_NUMBERS:
        return True
    state = str(getattr(error, "sqlstate", None) or getattr(error, "pgcode", None) or "")
    if state.strip("0") and state != "HY000":  # which is any error at all
        return state.startswith(OUTAGE_STATES)
    is_cut_off = isinstance(error, OSError) and "ERROR:" not in str(error)  # as an Arrow stream tells of it
    return is_cut_off or bool(OUTAGE.search(str(error).partition("\n")[0]))


def _own_words(message: str) -> str:
    """The cause and any hint, without what the drivers wrap them in."""
    first, *rest = message.strip().splitlines() or [""]
    first = re.sub(r"^.*?\b(ERROR|FATAL):  |^[A-Z_]+: (\[libpq\] )?(Failed to connect: )?", "", first)
    hints = [line.removeprefix("HINT:").strip() for line in rest if line.startswith("HINT:")]
    return "; ".join(part.rstrip(". ")[:300] for part in (first, *hints))


def _sent(statement: str) -> str:
    return "\nThe query, as it was sent:\n" + "\n".join(f"    {line}" for line in statement.splitlines())
