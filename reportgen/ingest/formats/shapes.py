"""A table saved as one JSON object, in the layouts that pandas and web services write, to its records."""

from collections.abc import Callable, Iterator
from typing import Any


def unfolded(whole: dict[str, Any], merit: Callable[[dict[str, Any]], float]) -> list[Any] | None:
    """The layout whose records have most of the wanted fields; None if the object is itself the record."""
    layouts = [records for records in _layouts(whole) if records and isinstance(records[0], dict)]
    merits = [merit(records[0]) for records in layouts]
    best = max(merits, default=0)
    # Two lists that fit equally, such as a training and a test set, are not ours to choose between.
    return layouts[merits.index(best)] if merits.count(best) == 1 and best > merit(whole) else None


def _layouts(whole: dict[str, Any]) -> Iterator[list[Any]]:
    values = list(whole.values())
    yield from (value for value in values if isinstance(value, list))
    names, rows = whole.get("columns"), whole.get("data")
    if isinstance(names, list) and isinstance(rows, list):
        if all(isinstance(row, list) and len(row) == len(names) for row in rows):
            yield [dict(zip(map(str, names), row, strict=True)) for row in rows]
    elif all(isinstance(value, list) and len(value) == len(values[0]) for value in values):
        yield [dict(zip(whole, row, strict=True)) for row in zip(*values, strict=True)]
    elif all(isinstance(value, dict) for value in values):
        yield [{"key": key} | record for key, record in whole.items()]
        if all(column.keys() == values[0].keys() for column in values):
            yield [{"key": key} | {name: column[key] for name, column in whole.items()} for key in values[0]]
    elif not any(isinstance(value, dict | list) for value in values):
        yield [{"key": key, "value": value} for key, value in whole.items()]
