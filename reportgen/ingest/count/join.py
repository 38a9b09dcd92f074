"""Predictions to their truth and their baseline, by id or by position, one bucket at a time.

The joined rows' ids may be integers, so whatever shows or compares them casts them to text.
"""

from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.ingest.clean.rows import RowReader
from reportgen.ingest.count.align import Aligner
from reportgen.ingest.count.buckets import Tables, by_bucket, numbered, with_gaps
from reportgen.ingest.count.models import counter_of
from reportgen.ingest.count.unpaired import note_ids, paired_up, require_equal_length
from reportgen.ingest.count.votes import by_majority
from reportgen.ingest.formats.table import CHUNK_ROWS
from reportgen.ingest.plan.model import Plan, Progress, Side
from reportgen.tally import Ints, Tally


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
    joined = (
        rows.append_column("in_predictions", pa.repeat(True, len(rows))) for rows in sides["predictions"]
    )
    others = [side for side in plan.sides.values() if side.role != "predictions"]
    by_id = {side.role: sides[side.role] for side in others if side.by_id}
    by_position = {side.role: sides[side.role] for side in others if side.by_position}
    if by_id or plan.sides["predictions"].by_id:  # the predictions alone may still repeat an id
        joined = _joined(plan, "id", {"predictions": joined} | by_id, tally)
    if by_position:
        joined = _joined(plan, "position", {"predictions": joined} | by_position, tally)
    counter = counter_of(plan, tally)
    with closing(joined):
        for bucket in joined:
            size = min(CHUNK_ROWS, max(2_000, 20 * CHUNK_ROWS // bucket.num_columns))
            for rows in (bucket.slice(at, size) for at in range(0, len(bucket), size)):
                counter.count(
                    rows if plan.models else paired_up(plan, rows, tally)
                )  # several pair up one by one


def _joined(
    plan: Plan, key: str, sides: Mapping[str, Iterable[pa.Table]], tally: Tally
) -> Generator[pa.Table, None, None]:
    pieces = ((role, rows) for role, tables in sides.items() for rows in tables)
    work = partial(_join_bucket, [plan.sides[role] for role in sides], key)
    with closing(by_bucket(work, pieces, key)) as buckets:
        for rows, notes in buckets:
            tally.update(notes)
            if rows:
                yield rows


def _join_bucket(sides: list[Side], key: str, bucket: Tables) -> tuple[pa.Table | None, Tally]:
    """A row for each key that any side has, in the predictions' order. None if the input will be refused."""
    notes = Tally()
    if len(bucket) < len(sides):
        return None, notes  # a side has no rows at all, which is reported with the inputs
    tables = [bucket[side.role].combine_chunks() for side in sides]
    keys, codes = numbered([table[key] for table in tables])
    if any(repeats := [np.bincount(some).max(initial=0) > 1 for some in codes]):
        for n in np.flatnonzero(repeats):
            tables[n] = _made_unique(sides[n], tables[n], codes[n], notes)
        if notes.unpaired:
            return None, notes
        keys, codes = numbered([table[key] for table in tables])
    columns = {key: keys}
    for side, table, some in zip(sides, tables, codes, strict=True):
        is_main = side.role == "predictions"
        rows = np.full(len(keys), -1)
        rows[some] = np.arange(len(some))
        table = table.drop_columns([key] if is_main else [key, "order"])
        if not is_main or len(table) < len(keys):
            table = table.take(pa.array(rows, mask=rows < 0 if len(table) < len(keys) else None))
        for name, column in zip(table.column_names, table.columns, strict=True):
            columns[name] = column.fill_null(False) if name.startswith("in_") else with_gaps(column)
        columns.setdefault(f"in_{side.role}", pa.array(rows >= 0))
    return pa.table(columns), notes


def _made_unique(side: Side, table: pa.Table, codes: Ints, notes: Tally) -> pa.Table:
    """One row for each id. If ids may not repeat, the lowest that does is noted as unpaired."""
    rows, last = np.arange(len(codes)), np.zeros(codes.max() + 1, np.int64)
    np.maximum.at(last, codes, rows)
    is_last = last[codes] == rows
    if side.role == "truth":
        winners = by_majority(table, codes, notes)
        if side.repeated == "majority":
            notes.further_votes[side.role] += len(table) - len(winners)
            return winners
    if side.repeated == "error":
        ids = table["id"].cast(pa.string())
        lowest = pc.min(ids.filter(~is_last)).as_py()
        places = table["order"].filter(pc.equal(ids, lowest)).to_pylist()
        note_ids(notes, f"repeated_{side.role}", pa.array([lowest]), places[0], places[-1])
    else:
        notes.revised[side.role] += int(np.count_nonzero(~is_last))
    return table.filter(is_last)
