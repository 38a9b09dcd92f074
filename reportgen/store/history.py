"""The history: one SQLite file. docs/nightly.md describes its tables for dashboards."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import ValidationError

from reportgen.errors import InputError, SetupError, quoted
from reportgen.result import Result
from reportgen.result.classes import ClassResult
from reportgen.result.past import Answers, Period
from reportgen.result.periods import Run
from reportgen.result.traffic import Confidence
from reportgen.result.values import Estimate, adapter, as_json
from reportgen.store.folder import require_folder
from reportgen.store.results import parse_result
from reportgen.tally import Floats

SCHEMA_VERSION = 1
APPLICATION_ID = 0x52475054
WAIT_SECONDS = 120
TABLES = {"runs", "classes", "results"}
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
# What SQLite says of a file that is no database, of a broken one, and of a missing table or column.
DAMAGE = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR)
NO_RUN = "there is no run of {} on {}. `reportgen history` lists the runs."

CLASS_ROWS = """SELECT label, precision, precision_low, precision_high, predicted,
    recall, recall_low, recall_high, support FROM classes WHERE run_id = ? ORDER BY rowid"""
BEYOND_THE_TABLES = """SELECT json_extract(metrics_json, '$.confusion', '$.rows.labelled_share',
    '$.spot_check.checked', '$.basis.population', '$.traffic.confidence', '$.multi_label.mass',
    '$.traffic.multi_label', '$.rows.no_answer_causes')
    FROM results WHERE run_id = ?"""
# Only a run with no accuracy can be one with no labels, so few results need to be opened.
RUNS = """SELECT *, CASE WHEN accuracy IS NOT NULL THEN 1 ELSE
    (SELECT json_extract(metrics_json, '$.basis.reason') FROM results WHERE run_id = id) IS NOT 'no_truth'
    END AS labelled FROM runs"""
NEARLY_ALL = 0.99  # of the items: with fewer labelled, their answers may not be those of the rest

Row = dict[str, Any]
Figure = float | None
ClassRow = tuple[str, Figure, Figure, Figure, int, Figure, Figure, Figure, Figure]
Extract = tuple[
    list[Row],
    float,
    int | None,
    int | None,
    Confidence | None,
    float | None,
    bool | None,
    dict[str, int] | None,
]


@dataclass(frozen=True)
class Entry:
    id: int
    run: Run
    accuracy: Estimate
    estimated: bool
    accepted: bool
    labelled: bool = True

    @property
    def is_standard(self) -> bool:
        """Whether later runs may be held to this one."""
        return self.labelled and (self.run.passed is not False or self.accepted)


@dataclass(frozen=True)
class History:
    """The runs of one report. Several reports may share the file."""

    path: Path
    name: str

    def entries(self) -> list[Entry]:
        """By date, and within a date in the order that they were first recorded."""
        with self._transaction(write=False) as db:
            rows = db.execute(f"{RUNS} WHERE name = ? ORDER BY date, id", [self.name])
            return [_entry(row) for row in rows]

    def result(self, entry: Entry) -> Result:
        """That run's whole metrics.json."""
        with self._transaction(write=False) as db:
            row = db.execute("SELECT metrics_json FROM results WHERE run_id = ?", [entry.id]).fetchone()
        if row is None:
            raise self._damaged(f"the run of {entry.run.date} has no row in `results`")
        return parse_result(row["metrics_json"], f"{self.path}, run of {entry.run.date}")

    def periods(self, entries: Sequence[Entry]) -> tuple[Period, ...]:
        """As much of those runs as the timeline needs."""
        with self._transaction(write=False) as db:
            return tuple(self._period(db, entry) for entry in entries)

    def _period(self, db: sqlite3.Connection, entry: Entry) -> Period:
        run = entry.run
        if (stored := db.execute(BEYOND_THE_TABLES, [entry.id]).fetchone()) is None:
            raise self._damaged(f"the run of {run.date} has no row in `results`")
        extract = adapter(Extract).validate_json(stored[0])
        cells, labelled_share, spot_check, population, confidence, of_sets, sets_unjudged, causes = extract
        silent = sum((causes or {}).values()) if sets_unjudged or of_sets is not None else None
        cells = cells if of_sets is None else []
        rows = adapter(list[ClassRow]).validate_python(list(map(tuple, db.execute(CLASS_ROWS, [entry.id]))))
        labels, figures = (
            tuple(row[0] for row in rows),
            np.array([row[1:] for row in rows], float).reshape(-1, 8),
        )
        places = {label: n for n, label in enumerate([*labels, None])}
        masses = adapter(list[tuple[int, int, float]]).validate_python(
            [
                (places[cell["actual"]], places[cell["predicted"]], cell.get("weight", cell["count"]))
                for cell in cells
            ]
        )
        checks = adapter(list[tuple[float, float]]).validate_python(
            [(cell["count"], cell["checked"]) for cell in cells if "checked" in cell]
        )
        population = population or (run.items if spot_check is not None else None)
        answers = _answers(entry, labels, figures[:, 3], labelled_share, population, confidence, silent)
        # Accepting a run that judged nothing must not make a worse model the usual one.
        items, accepted = run.items * entry.labelled, entry.accepted and entry.labelled
        return Period(
            run.date, items, labelled_share, entry.accuracy, labels, figures[:, :4], figures[:, 4:],
            np.array(masses, float).reshape(-1, 3), entry.estimated, spot_check is not None, accepted,
            run.model, run.passed, np.array(checks) if len(checks) == len(cells) > 0 else None,
            answers=answers, multi_label=of_sets is not None,
        )  # fmt: skip

    @property
    def is_cut_off(self) -> bool:
        """Whether the file is there with no bytes in it, which SQLite takes for a new database."""
        return self.path.is_file() and not self.path.stat().st_size

    def record(self, result: Result) -> None:
        """Add the run, or replace the one of the same date and model, unless only that one has labels."""
        run = _run_row(self.name, result)
        with self._transaction(write=True) as db:
            query = f"{RUNS} WHERE (name, date, model) = (:name, :date, :model)"
            if old := db.execute(query, run).fetchone():
                if result.traffic and old["labelled"]:
                    return
                # An acceptance is of figures that someone saw, so it outlives a re-run only if they stand.
                stands = all(old[key] == run[key] for key in ("items", "accuracy", "coverage", "macro_f1"))
                run |= {"id": old["id"], "accepted": old["accepted"] and stands}
            _put(db, "runs", [run])
            run_id = db.execute(query, run).fetchone()["id"]
            db.execute("DELETE FROM classes WHERE run_id = ?", [run_id])
            _put(db, "classes", [_class_row(run_id, cls) for cls in result.classes])
            _put(db, "results", [{"run_id": run_id, "metrics_json": as_json(result, None).decode()}])

    def accept(self, day: str, model: str | None) -> None:
        """Make that day's failed run a standard."""
        runs = [entry for entry in self.entries() if entry.run.date == day]
        if not (chosen := [entry for entry in runs if model in (None, entry.run.model or "")]):
            whose = f"model {quoted(model or '')}" if runs else quoted(self.name)
            raise InputError(f"{self.path}: {NO_RUN.format(whose, day)}")
        if len(failed := [entry.id for entry in chosen if entry.run.passed is False]) > 1:
            raise InputError(f"{self.path}: {len(failed)} runs failed on {day}. Choose one with --model.")
        for run_id in failed:
            with self._transaction(write=True) as db:
                db.execute("UPDATE runs SET accepted = 1 WHERE id = ? AND NOT gate_passed", [run_id])

    @contextmanager
    def _transaction(self, write: bool) -> Iterator[sqlite3.Connection]:
        """A history that does not exist yet reads as an empty one, and reading does not create it."""
        if self.path.is_dir():
            raise InputError(f"{self.path}: this is a folder. Name a file in `history.path`.")
        require_folder(self.path.parent, "`history.path`")
        if write:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with ExitStack() as stack:
                target = self.path.absolute() if write or self.path.exists() else ":memory:"
                db = _begin(stack, target, write)
                if self._is_new(db):
                    db = db if write else _begin(stack, ":memory:", write)
                    for statement in SCHEMA:
                        db.execute(statement)
                yield db
                db.commit()
        except (ValidationError, LookupError):
            raise self._damaged("a value is missing or of the wrong kind") from None
        except sqlite3.DatabaseError as error:
            # An error with no code is Python's own, about text that is not UTF-8.
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in DAMAGE:
                raise self._damaged(str(error)[:100]) from None
            raise SetupError(f"{self.path}: cannot use the history ({error}). It is as it was.") from None

    def _is_new(self, db: sqlite3.Connection) -> bool:
        names = {row["name"] for row in db.execute("SELECT name FROM sqlite_master")}
        if not names:
            return True
        # A copy restored from an SQL dump has the tables but not the id.
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID and not names >= TABLES:
            raise InputError(
                f"{self.path}: this database belongs to another program. Choose another `history.path`."
            )
        if (version := db.execute("PRAGMA user_version").fetchone()[0]) > SCHEMA_VERSION:
            raise InputError(
                f"{self.path}: a newer reportgen wrote this (schema {version}). Upgrade to use it."
            )
        return False

    def _damaged(self, cause: str) -> InputError:
        return InputError(
            f"{self.path}: this is not a history, or it is damaged ({cause}). "
            "Restore it from a backup, or choose another `history.path`."
        )


def _answers(
    entry: Entry,
    labels: tuple[str, ...],
    predicted: Floats,
    labelled_share: float,
    population: int | None,
    confidence: Confidence | None,
    silent: int | None,
) -> Answers:
    """With a `population`, `predicted` counts all of it; otherwise only the labelled items.

    The `silent` items, with no answer, are given for sets of labels, whose counts do not add up to the rest.
    """
    counted = population or entry.run.items
    counts = np.append(predicted, max(counted - predicted.sum(), 0) if silent is None else silent)
    is_whole = bool(population) or labelled_share >= NEARLY_ALL
    items = population or round(counted / (labelled_share or 1))
    among = None if silent is None else counted * is_whole
    return Answers(entry.run.date, items, labels, counts * is_whole, confidence, entry.accepted, among=among)


def _begin(stack: ExitStack, target: Path | str, write: bool) -> sqlite3.Connection:
    db = stack.enter_context(closing(sqlite3.connect(target, timeout=WAIT_SECONDS, isolation_level=None)))
    db.row_factory = sqlite3.Row
    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    return db


def _put(db: sqlite3.Connection, table: str, rows: list[Row]) -> None:
    columns, values = ", ".join(rows[0]), ", ".join(f":{column}" for column in rows[0])
    db.executemany(f"INSERT OR REPLACE INTO {table} ({columns}) VALUES ({values})", rows)


def _columns(name: str, estimate: Estimate) -> Row:
    return {name: estimate.value, f"{name}_low": estimate.low, f"{name}_high": estimate.high}


def _estimate(name: str, row: sqlite3.Row) -> Row:
    return {"value": row[name], "low": row[f"{name}_low"], "high": row[f"{name}_high"]}


def _run_row(name: str, result: Result) -> Row:
    return {
        "name": name,
        "date": result.report.date,
        "model": result.report.model or "",
        "items": result.items,
        "estimated": not result.basis.exact,
        **_columns("accuracy", result.overall.accuracy),
        "coverage": result.overall.coverage.value,
        "macro_f1": result.overall.macro_f1.value,
        "gate_passed": result.gate.passed if result.gate else None,
        "version": result.report.version,
    }


def _class_row(run_id: int, cls: ClassResult) -> Row:
    row = {name: getattr(cls, name) for name in ("label", "name", "support", "predicted")}
    row |= _columns("precision", cls.precision) | _columns("recall", cls.recall)
    return row | {"run_id": run_id, "f1": cls.f1.value, "verdict": cls.verdict.use, "firm": cls.verdict.firm}


def _entry(row: sqlite3.Row) -> Entry:
    """Through pydantic, since SQLite lets anyone put anything in any column."""
    run = dict(row) | {"model": row["model"] or None, "passed": row["gate_passed"]}
    return adapter(Entry).validate_python(dict(row) | {"run": run, "accuracy": _estimate("accuracy", row)})
