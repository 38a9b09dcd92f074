"""Predictions to their truth and their baseline, by id or by position, spilling to disk.

Only our own field names reach the SQL; users' text travels as Arrow data.
"""

import tempfile
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.errors import InputError, listing, quoted
from reportgen.ingest.counting import RowCounter
from reportgen.ingest.rows import RowReader, place_of
from reportgen.ingest.sides import Plan, Progress
from reportgen.tally import Best, Flags, Tallier, Tally

ODDITIES = Best(("kind",), ("id",), 5)
KEYS = ("id", "position", "order")
SETTINGS = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}


def connect(**settings: Any) -> Any:
    import duckdb

    connection = duckdb.connect(config=SETTINGS | settings)
    connection.execute("SET enable_progress_bar = false")
    return connection


def count_joined(plan: Plan, progress: Progress | None = None) -> Tally:
    tallier = Tallier()
    readers = {role: RowReader(plan, side, tallier, progress) for role, side in plan.sides.items()}

    def rows(role: str) -> Iterator[pa.Table]:
        yield from readers[role].all_rows()
        if role != "predictions" and plan.sides[role].by_position:
            _require_equal_length(plan, readers["predictions"], readers[role])

    join_and_count(plan, {role: rows(role) for role in readers}, tallier)
    return tallier.tally()


def join_and_count(plan: Plan, sides: Mapping[str, Iterable[pa.Table]], tallier: Tallier) -> None:
    """Ids that cannot be paired are left in the tally, for `require_paired` to judge once all is merged."""
    with (
        tempfile.TemporaryDirectory(prefix="reportgen-") as folder,
        connect(
            temp_directory=folder, memory_limit="480MB", threads=2, preserve_insertion_order=False
        ) as database,
    ):
        fields = {role: _stage(database, role, tables) for role, tables in sides.items()}
        if not all(fields.values()):
            return  # a side has no rows at all, which is reported with the inputs
        if not all([_made_unique(database, plan, role, tallier) for role in sides if plan.sides[role].by_id]):  # noqa: C419
            return
        counter = RowCounter(plan, tallier)
        for batch in database.sql(_query(plan, fields)).to_arrow_reader(100_000):
            counter.count(_settled(plan, pa.Table.from_batches([batch]), tallier))


def plain(table: pa.Table) -> pa.Table:
    """Without dictionary columns, whose dictionaries differ from chunk to chunk."""
    fields = [
        field.with_type(pa.string()) if pa.types.is_dictionary(field.type) else field
        for field in table.schema
    ]
    return table.cast(pa.schema(fields))


def _stage(database: Any, role: str, tables: Iterable[pa.Table]) -> list[str]:
    fields: list[str] = []
    for table in tables:
        database.register("chunk", plain(table))
        database.execute(f"INSERT INTO {role} FROM chunk" if fields else f"CREATE TABLE {role} AS FROM chunk")
        fields = table.column_names
    return fields


def _made_unique(database: Any, plan: Plan, role: str, tallier: Tallier) -> bool:
    database.execute(
        f"""CREATE OR REPLACE TABLE repeats AS SELECT id, min("order") AS first, max("order") AS last
            FROM {role} GROUP BY id HAVING count(*) > 1"""
    )
    if plan.sides[role].keep_last:
        query = f'DELETE FROM {role} USING repeats WHERE {role}.id = repeats.id AND "order" < last'
        tallier.notes["revised", role] += database.execute(query).fetchone()[0]
        return True
    repeat = database.execute("FROM repeats ORDER BY id LIMIT 1").fetchone()
    if repeat:
        _note_oddities(tallier, f"repeated_{role}", pa.array([repeat[0]]), *repeat[1:])
    return not repeat


def _query(plan: Plan, fields: dict[str, list[str]]) -> str:
    columns = [f'{role}."{name}"' for role, names in fields.items() for name in names if name not in KEYS]
    columns += [f'{role}."order" IS NOT NULL AS in_{role}' for role in fields]
    columns.append('predictions."order"')
    if with_ids := [f"{role}.id" for role in fields if "id" in fields[role]]:
        columns.append(f"coalesce({', '.join(with_ids)}) AS id")
    tables, joined = "predictions", ["predictions"]
    for role in list(fields)[1:]:
        key = "id" if plan.sides[role].by_id else "position"
        left = ", ".join(f"{other}.{key}" for other in joined if key in fields[other])
        tables += f" FULL JOIN {role} ON coalesce({left}) = {role}.{key}"
        joined.append(role)
    # Sums of weights depend on their order in the last digit, and the same input must give the same bytes.
    weighted = any("weight" in names for names in fields.values())
    order = " ORDER BY " + ", ".join(f'{role}."order"' for role in fields) if weighted else ""
    return f"SELECT {', '.join(columns)} FROM {tables}{order}"


def _settled(plan: Plan, rows: pa.Table, tallier: Tallier) -> pa.Table:
    """Decide what becomes of each row that one side lacks."""
    has = {role: np.asarray(rows[f"in_{role}"]) for role in plan.sides}

    def note(kind: str, which: Flags) -> None:
        if which.any():
            tallier.notes["join", kind] += int(which.sum())
            if "id" in rows.column_names:
                _note_oddities(tallier, kind, rows["id"].filter(which).drop_null())

    keep = has["predictions"]
    if truth := plan.truth:
        alone = ~keep & has["truth"]
        usable = alone & np.asarray(pc.not_equal(rows["actual"].fill_null(""), ""))
        added = usable & (truth.unmatched == "no_answer" or truth.match == "position")
        note("added", added)
        note("no_prediction", alone & ~added)
        note("unmatched", usable & ~added & (truth.unmatched is None))
        note("by_default", keep & ~has["truth"] & bool(plan.default))
        note("matched", keep & has["truth"])
        keep = keep | added
        for name, value in (("actual", plan.default), ("why", "no_prediction")):
            rows = rows.set_column(rows.column_names.index(name), name, rows[name].fill_null(value))
        if "weight" in rows.column_names:
            judged = keep & np.asarray(pc.not_equal(rows["actual"], ""))
            note("no_weight", judged & np.asarray(rows["weight"].is_null()))
    if "baseline" in has:
        if plan.sides["baseline"].by_position:
            rows = rows.set_column(
                rows.column_names.index("baseline"), "baseline", rows["baseline"].fill_null("")
            )
        else:
            note("only_baseline", has["baseline"] & ~keep)
            note("only_model", keep & ~has["baseline"])
        if "baseline_actual" in rows.column_names:
            ours, theirs = (rows[name].fill_null("") for name in ("actual", "baseline_actual"))
            both = np.asarray(pc.not_equal(ours, "")) & np.asarray(pc.not_equal(theirs, ""))
            note("other_truth", both & np.asarray(pc.not_equal(ours, theirs)))
    return rows if keep.all() else rows.filter(keep)


def _note_oddities(tallier: Tallier, kind: str, ids: pa.Array, first: int = 0, last: int = 0) -> None:
    if len(ids) and kind != "matched":
        ids = ids.take(pc.bottom_k_unstable(ids, ODDITIES.n)).to_pylist()
        table = pa.Table.from_pylist(
            [{"kind": kind, "id": each, "first": first, "last": last} for each in ids]
        )
        tallier.add("oddities", table, ODDITIES)


def _require_equal_length(plan: Plan, ours: RowReader, theirs: RowReader) -> None:
    if ours.length != theirs.length and ours.padded_length != theirs.padded_length:
        role = theirs.side.role
        raise plan.origin.error(
            (role, "match"),
            f"rows are paired by position, but {ours.side.parts[0].file.name} has {ours.length:,} and "
            f"{theirs.side.parts[0].file.name} has {theirs.length:,}. Make them equal, or match by id.",
        )


def require_paired(plan: Plan, tally: Tally) -> None:
    counts = tally.noted("join")
    for role, side in plan.sides.items():
        for repeat in tally.oddities(f"repeated_{role}")[:1]:
            raise InputError(
                f"{place_of(side, repeat['last'])}: the id {quoted(repeat['id'])} is also in "
                f"{place_of(side, repeat['first'])}. Keep one, or set `repeated: last` under `{role}` "
                "if later rows revise earlier ones."
            )

    def ids(kind: str) -> str:
        return listing(row["id"] for row in tally.oddities(kind))

    truth = plan.sides["truth"].parts[0].file.name if plan.truth else ""
    if plan.truth and not counts.get("matched") and (counts.get("added") or counts.get("no_prediction")):
        raise plan.origin.error(
            ("truth", "columns", "id"),
            f"no id in {truth} ({ids('added') or ids('no_prediction')}) is among the predictions. "
            "Check that the two id columns hold the same kind of id, written the same way.",
        )
    if n := counts.get("unmatched"):
        raise plan.origin.error(
            ("truth", "unmatched"),
            f"{n:,} of the ids in {truth} {'has' if n == 1 else 'have'} no prediction ({ids('unmatched')}). "
            "Set `unmatched: no_answer` to count that against the model, or `unmatched: ignore` to leave it out.",
        )
    if counts.get("no_weight"):
        raise plan.origin.error(
            ("predictions", "columns", "weight"),
            f"ids that one file lacks have no weight ({ids('no_weight')}). Move the column to the file that has every id.",
        )
    if (n := counts.get("other_truth")) and plan.sides["baseline"].by_position:
        raise plan.origin.error(
            ("baseline", "match"),
            f"paired by position, {n:,} rows have another truth in the baseline, so the files are in different "
            "orders. Sort them alike, or match by id.",
        )
