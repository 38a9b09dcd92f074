"""The table that `evaluate` judges: a frame, arrays, or both, with every row paired rightly."""

from itertools import count
from os import PathLike
from typing import Any

import pandas as pd
import pyarrow as pa

from reportgen.api.arrays import Values, from_arrow, is_numbered
from reportgen.errors import InputError
from reportgen.headers import loose
from reportgen.ingest.sources.model import Frame

FRAMES = "a pandas or polars DataFrame, or an Arrow table"


def is_frame(value: Any) -> bool:
    """Whether it is a table with named columns, as opposed to a column or a matrix."""
    is_column = hasattr(type(value), "dtype") or isinstance(value, pa.ChunkedArray)
    streams = hasattr(type(value), "__arrow_c_stream__") and not is_column
    return isinstance(value, pd.DataFrame) or _is_lazy(value) or streams


def _is_lazy(value: Any) -> bool:
    return hasattr(type(value), "collect_schema") and hasattr(type(value), "collect")


class Rows:
    """The user's frame is never changed."""

    def __init__(self, frame: Any, keyword: str = "frame") -> None:
        self.frame: Any = None if frame is None else _table(frame)
        self.added: dict[str, Any] = {}
        self.lengths: dict[str, int] = {} if self.frame is None else {keyword: len(self.frame)}
        self.indexes: dict[str, Any] = {keyword: frame.index} if isinstance(frame, pd.DataFrame) else {}
        names = (
            self.frame.column_names
            if isinstance(self.frame, pa.Table)
            else getattr(self.frame, "columns", ())
        )
        self.names = {loose(str(name)): name for name in names}

    def has(self, name: Any) -> bool:
        """Whether there is such a column, in any case or spacing."""
        return loose(str(name)) in self.names

    def column(self, name: Any) -> Any:
        """That column as a pandas Series, or None if there is no one such column."""
        found = self.names.get(loose(str(name)))
        if found is None or found in self.added:
            return self.added.get(found or "")
        if isinstance(self.frame, pa.Table):
            return from_arrow(self.frame[found]) if self.frame.column_names.count(found) == 1 else None
        column = self.frame[found]
        return column if isinstance(column, pd.Series) else None

    def admit(self, values: Values) -> Values:
        """The values, if they pair with the other rows by position."""
        self.require_paired(values.keyword, len(values), values.index)
        return values

    def require_paired(self, keyword: str, length: int, index: Any) -> None:
        """Refuse another length, or an index which says that position is not what pairs these rows."""
        for other, expected in self.lengths.items():
            if length != expected:
                raise InputError(
                    f"evaluate(): `{other}` has {expected:,} rows, but `{keyword}` has {length:,}. "
                    "Give each the same items, in the same order."
                )
        for other, theirs in self.indexes.items() if index is not None else ():
            if _disagree(index, theirs):
                raise InputError(
                    f"evaluate(): `{other}` and `{keyword}` have different indexes, so their rows may not be "
                    "the same items. To pair them by index, use reindex(); by position, "
                    "reset_index(drop=True) on both."
                )
        self.lengths.setdefault(keyword, length)
        if index is not None:
            self.indexes[keyword] = index

    def add(self, name: str, column: Any) -> str:
        """Add a column under this name, or a like one if that is taken, and return the name."""
        if self.has(name):
            name = next(numbered for n in count(2) if not self.has(numbered := f"{name} ({n})"))
        self.names[loose(name)], self.added[name] = name, column
        return name

    def table(self) -> Any:
        """Everything, as the pipeline reads it."""
        if not self.added:
            return self.frame
        added = pd.DataFrame(self.added, copy=False)
        if self.frame is None:
            return added
        frame = self.frame
        if isinstance(frame, pa.Table):
            frame = frame.to_pandas(types_mapper=pd.ArrowDtype, ignore_metadata=True)
        frame = frame.reset_index(drop=True)
        return pd.concat([frame.set_axis(list(map(str, frame.columns)), axis=1), added], axis=1)


def _disagree(one: Any, other: Any) -> bool:
    """A made-up index, as of pd.Series(y_pred), says nothing unless the other is a shuffle of it."""
    if one.equals(other):
        return False
    for made_up, real in ((one, other), (other, one)):
        if is_numbered(made_up):
            return real.nlevels == 1 and real.is_unique and bool(real.isin(made_up).all())
    return True


def _table(frame: Any) -> Any:
    if isinstance(frame, pd.DataFrame):
        levels = [n for n, name in enumerate(frame.index.names) if name is not None and name not in frame]
        return frame.reset_index(levels, allow_duplicates=True) if levels else frame
    if not is_frame(frame):
        library, kind = type(frame).__module__.partition(".")[0], type(frame).__name__
        kind = f"{library}'s {kind}" if kind == "DataFrame" else kind
        raise InputError(f"evaluate() takes {FRAMES}, not {kind}. {_instead(frame)}")
    table = Frame(frame.collect() if _is_lazy(frame) else frame).data
    while any(pa.types.is_struct(field.type) for field in table.schema):
        table = table.flatten()
    return table


def _instead(given: Any) -> str:
    if isinstance(given, str | PathLike):
        return "For files, use build()."
    return "Convert it, or give arrays by keyword: evaluate(actual=y_true, predicted=y_pred)."
