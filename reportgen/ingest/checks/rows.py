"""Rows that are not one item each: several for one id, or one for many items."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.errors import InputError
from reportgen.headers import loose
from reportgen.ingest.clean.labels import as_text, folded, is_fraction, spelling
from reportgen.ingest.formats import open_table
from reportgen.ingest.formats.table import naming
from reportgen.ingest.plan.model import Plan
from reportgen.tally import Warning
from reportgen.tally.bounded import IdSample

COUNT_NAME = re.compile(
    r"n|(n|num|row|item)?(count|cnt)s?(\(.*\)|star\(\))?|freq(uency)?|(n|num)(rows|items|obs)|total|size"
    r"|数量|计数|个数|次数|频数"
)
OTHER_NAME = re.compile(r"|.*id|index|idx|unnamed:\d+|.*(percent|pct|share|prop|%).*")
THOUSANDS = re.compile(r"(?<=[0-9])[, ](?=[0-9]{3}\b)")
ROWS_SEEN = 20_000


def repeated_ids(sample: IdSample, plan: Plan) -> Iterator[Warning]:
    """From the sample of ids that was taken as the rows went by."""
    side = plan.sides["predictions"]
    if side.watched_id and (sample.rows > 1).any():
        scale = sample.scale
        ids, rows = round(len(sample.rows) * scale), round(int(sample.rows.sum()) * scale)
        params = {"column": side.watched_id, "ids": ids, "rows": rows, "share": 1 - ids / rows}
        case = "by_position" if side.by_position else "counted" if scale == 1 else "sampled"
        yield "repeated_ids", params | {"case": case, "mend": {"predictions.columns.group": side.watched_id}}


def looks_counted(plan: Plan, whole: pa.Table) -> Iterator[Warning]:
    """The first rows are read again, but only if the tally or a column's name gives cause."""
    side = plan.sides["predictions"]
    actual, predicted = side.fields.get("actual"), side.answers[0].predicted
    if not (actual and predicted and side.unused) or "count" in side.fields or side.watched_id or side.by_id:
        return
    is_once = pc.max(whole["items"]).as_py() <= len(side.parts)
    if not is_once and not any(COUNT_NAME.fullmatch(loose(name)) for name in side.unused):
        return
    try:
        with open_table(side.parts[0], side.reading, naming(side.columns)) as (table, _):
            places = {name: table.find(name) for name in [*side.columns, *side.unused[:30]]}
            chunk = next(table.chunks([n for n in places.values() if n is not None]))
            cells = [as_text(column[:ROWS_SEEN]).to_pylist() for column in chunk.columns]
            columns = dict(zip(places, cells, strict=True))
    except (InputError, StopIteration):  # columns that the report does not use need not be readable
        return
    if name := count_column(columns, actual, predicted, side.unused):
        yield "looks_counted", {"column": name, "mend": {"predictions.columns.count": name}}


def count_column(
    columns: Mapping[str, Sequence[str]], actual: str, predicted: str, candidates: Sequence[str]
) -> str | None:
    """The candidate that seems to say how many items each row stands for. `columns` hold cells as text."""
    pairs = list(zip(map(folded, columns[actual]), map(folded, columns[predicted]), strict=True))
    if len(pairs) < 3:
        return None
    is_right = np.array([truth == answer for truth, answer in pairs])
    counts = _whole_columns(columns, candidates)
    # As a matrix's cells are: each pair once, several to a class, and most classes with a right answer.
    classes = len({truth for truth, _ in pairs})
    is_matrix = len(set(pairs)) == len(pairs) > classes and 2 * is_right.sum() > classes
    for name, values in sorted(counts.items(), key=lambda count: not COUNT_NAME.fullmatch(loose(count[0]))):
        is_named = name == "0" or bool(COUNT_NAME.fullmatch(loose(name)))  # 0 is pandas' name for it
        leans = 0 < is_right.mean() < 1 and values[is_right].mean() >= 3 * values[~is_right].mean()
        if (is_matrix and (is_named or leans)) or (is_named and _is_grouped(columns, name, leans)):
            return name
    return None


def _whole_columns(columns: Mapping[str, Sequence[str]], names: Sequence[str]) -> dict[str, np.ndarray]:
    """Those that could hold counts."""
    found = {}
    for name in names:
        cells = [THOUSANDS.sub("", spelling(cell)) for cell in columns.get(name, [""])]
        if not OTHER_NAME.fullmatch(loose(name)) and all(re.fullmatch("[0-9]{1,15}", cell) for cell in cells):
            values = np.array(cells, np.float64)
            if values.max() > 1 and not (np.diff(values) == 1).all():
                found[name] = values
    return found


def _is_grouped(columns: Mapping[str, Sequence[str]], count: str, leans: bool) -> bool:
    """Whether no two rows are alike, though no column tells the rows apart as an id or a text would.

    That can be luck, unless the count `leans` to the right answers or most combinations have their row.
    """
    keys = [cells for name, cells in columns.items() if name != count and not any(map(is_fraction, cells))]
    rows, sizes = len(columns[count]), [len(set(cells)) for cells in keys]
    is_unique = len(set(zip(*keys, strict=True))) == rows >= 2 * max(sizes, default=rows)
    return is_unique and (leans or 2 * rows >= math.prod(sizes))
