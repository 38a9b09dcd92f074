"""Predictions to their truth and their baseline, by id or by position, spilling to disk.

Only our own field names reach the SQL; users' text travels as Arrow data.
"""

import glob
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

import pyarrow as pa

from reportgen.ingest.clean.rows import RowReader
from reportgen.ingest.count.align import Aligner
from reportgen.ingest.count.models import counter_of
from reportgen.ingest.count.scratch import plain, scratch_folder
from reportgen.ingest.count.unpaired import note_ids, paired_up, require_equal_length
from reportgen.ingest.count.votes import BY_MAJORITY, count_votes
from reportgen.ingest.formats.table import CHUNK_ROWS
from reportgen.ingest.plan.model import Plan, Progress, Side
from reportgen.tally import Tally

KEYS = ("id", "position", "order")
LABELS = ("actual", "predicted", "why", "baseline", "baseline_actual")
SETTINGS: dict[str, Any] = {
    "memory_limit": "360MB",
    "threads": 2,
    "preserve_insertion_order": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
}


def count_part(plan: Plan, index: int, progress: Progress | None = None) -> Tally:
    """Count one part of the prediction files, when nothing has to be joined to it."""
    tally = Tally()
    counter = counter_of(plan, tally)
    for rows in RowReader(plan, plan.sides["predictions"], tally, progress).rows(index):
        counter.count(rows)
    return tally


def count_joined(plan: Plan, progress: Progress | None = None) -> Tally:
    tally = Tally()
    readers = {role: RowReader(plan, side, tally, progress) for role, side in plan.sides.items()}
    if aligned := Aligner(plan, tally, progress) if plan.is_aligned else None:
        readers["predictions"] = aligned.readers[0]

    def rows(role: str) -> Iterator[pa.Table]:
        yield from aligned.rows() if aligned and role == "predictions" else readers[role].all_rows()
        if role != "predictions" and plan.sides[role].by_position:
            require_equal_length(plan, readers["predictions"], readers[role])

    if aligned and len(readers) == 1:
        counter = counter_of(plan, tally)
        for table in aligned.rows():
            counter.count(table)
    else:
        join_and_count(plan, {role: rows(role) for role in readers}, tally)
    return tally


def join_and_count(plan: Plan, sides: Mapping[str, Iterable[pa.Table]], tally: Tally) -> None:
    """Ids that cannot be paired are left in the tally, for `require_paired` to judge once all is merged."""
    with _scratch_database() as (database, folder):
        fields = {role: _stage(database, folder, role, tables) for role, tables in sides.items()}
        if not all(fields.values()):
            return  # a side has no rows at all, which is reported with the inputs
        if not all(_made_unique(database, side, tally) for side in plan.sides.values()):
            return
        fields = {role: database.table(role).columns for role in fields}  # a vote adds `tied`
        counter = counter_of(plan, tally)
        size = min(CHUNK_ROWS, max(2_000, 20 * CHUNK_ROWS // sum(map(len, fields.values()))))
        for batch in database.sql(_query(plan, fields)).to_arrow_reader(size):
            rows = pa.Table.from_batches([batch])
            counter.count(rows if plan.models else paired_up(plan, rows, tally))  # several pair up one by one


@contextmanager
def _scratch_database() -> Iterator[tuple[Any, Path]]:
    import duckdb

    with (
        scratch_folder(duckdb.IOException, duckdb.OutOfMemoryException) as folder,
        duckdb.connect(config=SETTINGS | {"temp_directory": str(folder)}) as database,
    ):
        database.execute("SET enable_progress_bar = false")
        yield database, folder


def _stage(database: Any, folder: Path, role: str, tables: Iterable[pa.Table]) -> list[str]:
    """Write a side to disk, as the view `all_<role>`, and return its fields; none if it has no rows."""
    import pyarrow.parquet

    chunks, path = map(plain, tables), folder / f"{role}.parquet"
    if (first := next(chunks, None)) is None:
        return []
    repetitive = [name for name in first.column_names if name.partition("@")[0] in LABELS or "slice:" in name]
    with pyarrow.parquet.ParquetWriter(
        path, first.schema, compression="lz4", use_dictionary=repetitive, write_statistics=False
    ) as writer:
        for table in chain([first], chunks):
            writer.write_table(table, CHUNK_ROWS)
    database.read_parquet(glob.escape(str(path)), hive_partitioning=False).create_view(f"all_{role}")
    return first.column_names


def _made_unique(database: Any, side: Side, tally: Tally) -> bool:
    """Make the view `<role>`, with one row for each id, unless an id repeats and may not."""
    role, rows = side.role, f"FROM all_{side.role} AS own"
    if side.by_id:
        # Grouping the hashes first takes less than half as long as grouping all the ids.
        database.execute(
            f"""CREATE TABLE repeats_{role} AS
                SELECT id, min("order") AS first, max("order") AS last, count(*) - 1 AS earlier {rows}
                WHERE hash(id) IN (SELECT hash(id) AS code {rows} GROUP BY code HAVING count(*) > 1)
                GROUP BY id HAVING earlier > 0"""
        )
        if repeat := database.execute(f"FROM repeats_{role} ORDER BY id LIMIT 1").fetchone():
            if role == "truth":
                count_votes(database, tally)
            if side.repeated == "error":
                note_ids(tally, f"repeated_{role}", pa.array([repeat[0]]), *repeat[1:3])
                return False
            (revised,) = database.execute(f"SELECT sum(earlier) FROM repeats_{role}").fetchone()
            if side.repeated == "majority":
                tally.further_votes[role] += revised
                rows = BY_MAJORITY
            else:
                tally.revised[role] += revised
                rows += (
                    f' ANTI JOIN repeats_{role} AS other ON own.id = other.id AND own."order" < other.last'
                )
    database.execute(f"CREATE VIEW {role} AS {rows}")
    return True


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
    weighted = any({"weight", "amount"} & set(names) for names in fields.values())
    order = " ORDER BY " + ", ".join(f'{role}."order"' for role in fields) if weighted else ""
    return f"SELECT {', '.join(columns)} FROM {tables}{order}"
