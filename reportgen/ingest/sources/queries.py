"""A query in the place of a file. A run sends it once, however often it reads the rows."""

import datetime as dt
import re
import tempfile
import threading
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import count
from typing import IO

import pyarrow as pa

from reportgen.config import Config, dates, sql
from reportgen.config.origin import Origin
from reportgen.config.sources import Reading
from reportgen.errors import HIDDEN, SetupError, masked
from reportgen.ingest.sources import remote
from reportgen.ingest.sources.model import File

SHOWN = 90  # characters of a query in its name


class Spool:
    """Batches, fetched when first asked for and then kept on disk, so that every pass sees the same."""

    def __init__(self, batches: Generator[pa.RecordBatch, None, None]) -> None:
        self.batches, self.lock = batches, threading.Lock()
        self.file: IO[bytes] | None = None
        self.ends = [0]
        self.failure: BaseException | None = None

    def __iter__(self) -> Iterator[pa.RecordBatch]:
        for n in count():
            with self.lock:
                batch = self._kept(n) if n + 1 < len(self.ends) else self._fetched()
            if batch is None:
                return
            yield batch

    def _fetched(self) -> pa.RecordBatch | None:
        if self.failure:  # or a later pass would take the rows so far for all
            raise self.failure
        try:
            if (batch := next(self.batches, None)) is not None:
                self._keep(batch)
        except BaseException as error:
            self.failure = error
            raise
        return batch

    def _keep(self, batch: pa.RecordBatch) -> None:
        try:
            self.file = self.file or tempfile.TemporaryFile(prefix="reportgen-")  # noqa: SIM115
            self.file.seek(self.ends[-1])
            with pa.ipc.new_stream(self.file, batch.schema) as writer:
                writer.write_batch(batch)
            self.file.flush()
        except OSError as error:
            raise SetupError(
                f"There is no room for a query's rows ({error.strerror}). They wait in "
                f"{tempfile.gettempdir()}: free some space there, or name another folder in TMPDIR."
            ) from None
        self.ends.append(self.file.tell())

    def _kept(self, n: int) -> pa.RecordBatch:
        assert self.file
        self.file.seek(self.ends[n])
        return pa.ipc.open_stream(self.file.read(self.ends[n + 1] - self.ends[n])).read_next_batch()

    def close(self) -> None:
        with self.lock, self.file or ExitStack():
            self.batches.close()


@dataclass(frozen=True, kw_only=True)
class Query(File):
    """It has no bytes and no checksum. Its `location` is in the config's folder, where draw records lie."""

    text: str  # as it is sent, but for any password in it
    rows: Spool = field(compare=False, repr=False)

    def hashing(self) -> "Query":
        return self


Sent = dict[tuple[str, str], Query]  # by database and statement
_run: ContextVar[tuple[Config, Sent]] = ContextVar("run")


@contextmanager
def one_run(config: Config) -> Iterator[Sent]:
    """Within this, a query gives the same rows each time. At its end every connection is closed."""
    sent: Sent = {}
    token = _run.set((config, sent))
    try:
        yield sent
    finally:
        _run.reset(token)
        with ExitStack() as spools:
            for query in sent.values():
                spools.enter_context(closing(query.rows))


def find_queries(reading: Reading, section: str, origin: Origin, date: dt.date) -> list[Query]:
    """Every statement once, oldest day first. Only within `one_run`; nothing is sent until it is read."""
    from reportgen.ingest.sources.databases import fetch

    assert reading.database and reading.query
    (config, sent), database = _run.get(), reading.database
    days = dates.period(date, reading.days)
    statements = dict.fromkeys(sql.statement(dates.dated(reading.query, day)) for day in days)
    for statement in (statement for statement in statements if (database, statement) not in sent):
        text = re.sub(r"(?i)(?<=password=)[^\s']+", HIDDEN, masked(statement))  # as dblink takes one
        name = _name(database, text, {query.name for query in sent.values()})
        rows = Spool(fetch(database, statement, text, section, origin, _names_true(config)))
        sent[database, statement] = Query(str(origin.folder / "query"), name, 0, name, text=text, rows=rows)
    return [sent[database, statement] for statement in statements]


def _names_true(config: Config) -> bool:
    """Whether it calls a class true or false, so that a boolean is to be spelt out."""
    listed = [spec.label for spec in config.classes] if isinstance(config.classes, tuple) else []
    return any(label.lower() in ("true", "false") for label in (config.positive or "", *listed))


def _name(database: str, text: str, taken: set[str]) -> str:
    """The database is as the config has it, so that nothing from the environment is shown."""
    line = "".join(filter(str.isprintable, " ".join(text.split())))
    line = line if len(line) <= SHOWN else f"{line[: SHOWN // 2]}…{line[-SHOWN // 2 :]}"
    name = f"{remote.public(masked(database))} ({line})"
    return next(free for n in count(1) if (free := name + f" ({n})" * (n > 1)) not in taken)
