"""The history: one SQLite file. docs/nightly.md describes its tables for dashboards."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import astuple, dataclass
from pathlib import Path

from reportgen.errors import InputError, SetupError
from reportgen.result import FORMAT_VERSION, Estimate, PastClass, PastRun, Result, Run
from reportgen.store.results import as_json, from_json

SCHEMA_VERSION = 1
APPLICATION_ID = 0x52475054
WAIT_SECONDS = 120
SCHEMA = (
    """CREATE TABLE runs (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL, date TEXT NOT NULL, model TEXT NOT NULL,
        items INTEGER NOT NULL, estimated INTEGER NOT NULL,
        accuracy REAL, accuracy_low REAL, accuracy_high REAL, coverage REAL, macro_f1 REAL,
        gate_passed INTEGER, accepted INTEGER NOT NULL DEFAULT 0, version TEXT NOT NULL,
        UNIQUE (name, date, model))""",
    """CREATE TABLE classes (
        run_id INTEGER NOT NULL REFERENCES runs (id), label TEXT NOT NULL, name TEXT NOT NULL,
        support REAL, predicted INTEGER NOT NULL,
        precision REAL, precision_low REAL, precision_high REAL,
        recall REAL, recall_low REAL, recall_high REAL, f1 REAL, verdict TEXT NOT NULL, firm INTEGER NOT NULL,
        PRIMARY KEY (run_id, label))""",
    "CREATE TABLE results (run_id INTEGER PRIMARY KEY REFERENCES runs (id), metrics_json TEXT NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)


@dataclass(frozen=True)
class Entry:
    id: int
    run: Run
    accuracy: Estimate
    estimated: bool
    accepted: bool

    @property
    def is_standard(self) -> bool:
        return self.run.passed is not False or self.accepted


@dataclass(frozen=True)
class History:
    path: Path
    name: str

    @contextmanager
    def _transaction(self, write: bool) -> Iterator[sqlite3.Connection]:
        """A history that does not exist yet reads as an empty one, and is not created."""
        try:
            if write:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            target = self.path if write or self.path.exists() else ":memory:"
            with closing(sqlite3.connect(target, timeout=WAIT_SECONDS, isolation_level=None)) as db:
                db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                is_new = self._is_new(db)
                if is_new and not write:
                    db.close()
                    db = sqlite3.connect(":memory:")
                for statement in SCHEMA if is_new else ():
                    db.execute(statement)
                yield db
                db.commit()
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname in ("SQLITE_NOTADB", "SQLITE_CORRUPT") or self.path.is_dir():
                raise InputError(
                    f"{self.path}: this is not a history, or it is damaged. Check `history.path`."
                ) from None
            raise SetupError(f"{self.path}: cannot use the history ({error}). It is as it was.") from None

    def _is_new(self, db: sqlite3.Connection) -> bool:
        if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            return True
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise InputError(
                f"{self.path}: this database belongs to another program. Choose another `history.path`."
            )
        if (version := db.execute("PRAGMA user_version").fetchone()[0]) > SCHEMA_VERSION:
            raise InputError(
                f"{self.path}: a newer reportgen wrote this (schema {version}). Upgrade to use it."
            )
        return False

    def entries(self) -> list[Entry]:
        """By date, and within a date in the order that they were first recorded."""
        query = """SELECT id, date, model, items, gate_passed, accuracy, accuracy_low, accuracy_high, estimated, accepted
                   FROM runs WHERE name = ? ORDER BY date, id"""
        with self._transaction(write=False) as db:
            return [
                Entry(
                    id_,
                    Run(date, model or None, items, None if passed is None else bool(passed)),
                    Estimate(*rate),
                    bool(estimated),
                    bool(accepted),
                )
                for id_, date, model, items, passed, *rate, estimated, accepted in db.execute(
                    query, [self.name]
                )
            ]

    def before(self, date: str, model: str | None) -> list[Entry]:
        """The runs that came before this one. Running it again does not make it later."""
        entries = [entry for entry in self.entries() if entry.run.date <= date]
        keys = [(entry.run.date, entry.run.model) for entry in entries]
        return entries[: keys.index((date, model))] if (date, model) in keys else entries

    def result(self, entry: Entry) -> Result:
        with self._transaction(write=False) as db:
            content = db.execute("SELECT metrics_json FROM results WHERE run_id = ?", [entry.id]).fetchone()[
                0
            ]
        return from_json(Result, content, f"{self.path}, run of {entry.run.date}", FORMAT_VERSION)

    def past_run(self, entry: Entry) -> PastRun:
        query = """SELECT label, support, predicted, precision, precision_low, precision_high, recall, recall_low, recall_high
                   FROM classes WHERE run_id = ?"""
        with self._transaction(write=False) as db:
            rows = db.execute(query, [entry.id]).fetchall()
        classes = {row[0]: PastClass(row[1], row[2], Estimate(*row[3:6]), Estimate(*row[6:])) for row in rows}
        return PastRun(entry.run, entry.estimated, entry.accuracy, classes)

    def record(self, result: Result) -> None:
        about, overall = result.report, result.overall
        key = (self.name, about.date, about.model or "")
        values = (
            result.items, result.spot_check is not None or about.weighted, *astuple(overall.accuracy),
            overall.coverage.value, overall.macro_f1.value, result.gate and result.gate.passed,
        )  # fmt: skip
        with self._transaction(write=True) as db:
            query = "SELECT id, accepted, items, accuracy, macro_f1 FROM runs WHERE (name, date, model) = (?, ?, ?)"
            run_id, accepted, *figures = db.execute(query, key).fetchone() or (None, False)
            # An acceptance is of figures that someone saw, so it outlives a re-run only if they stand.
            accepted = accepted and figures == [result.items, overall.accuracy.value, overall.macro_f1.value]
            row = (run_id, *key, *values, accepted, about.version)
            run_id = db.execute(f"INSERT OR REPLACE INTO runs VALUES ({', '.join('?' * 14)})", row).lastrowid
            db.execute("DELETE FROM classes WHERE run_id = ?", [run_id])
            db.executemany(
                f"INSERT INTO classes VALUES ({', '.join('?' * 14)})",
                (
                    (run_id, own.label, own.name, own.support, own.predicted, *astuple(own.precision),
                     *astuple(own.recall), own.f1.value, own.verdict.use, own.verdict.firm)
                    for own in result.classes
                ),
            )  # fmt: skip
            db.execute(
                "INSERT OR REPLACE INTO results VALUES (?, ?)", [run_id, as_json(result, None).decode()]
            )

    def accept(self, entry: Entry) -> None:
        with self._transaction(write=True) as db:
            db.execute("UPDATE runs SET accepted = 1 WHERE id = ?", [entry.id])
