"""Lists, arrays, Series and tensors of any library, as pandas columns that keep their types and gaps."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from reportgen.errors import InputError


@dataclass(frozen=True)
class Values:
    """What one keyword was given. Its columns are of one length, and indexed by position."""

    keyword: str
    columns: list[Any]
    names: list[str] | None = None  # if the columns have any
    index: Any = None  # if it came from pandas

    def __len__(self) -> int:
        return len(self.columns[0])

    def error(self, message: str) -> InputError:
        return refusal(self.keyword, message)

    def sole(self) -> Any:
        """Its only column."""
        if len(self.columns) > 1:
            raise self.error(f"has {len(self.columns):,} columns. Give one value for each item.")
        return self.columns[0]


def refusal(keyword: str, message: str) -> InputError:
    """The error about a keyword, whose name starts the sentence."""
    return InputError(f"evaluate(): `{keyword}` {message}")


def is_array(value: Any) -> bool:
    """Whether it holds values, as opposed to being a name or a mapping."""
    if isinstance(value, str | bytes | Mapping | np.generic):
        return False
    kinds = ("__len__", "__next__", "__array__", "__arrow_c_stream__", "__arrow_c_array__")
    return any(hasattr(value, kind) for kind in kinds)


def is_numbered(index: Any) -> bool:
    """Whether it is the 0, 1, 2… that pandas makes up for want of labels."""
    return index.names == [None] and index.equals(pd.RangeIndex(len(index)))


def read_values(keyword: str, given: Any) -> Values:
    """One column, or those of a matrix."""
    if isinstance(given, Set):
        raise refusal(keyword, "is a set, which has no order. Give a list.")
    try:
        columns, names = _columns(given)
    except (TypeError, ValueError, RuntimeError, pa.ArrowException) as error:
        advice = "Give a list, an array or a Series."
        raise refusal(
            keyword, f"cannot be read from this {type(given).__name__} ({error}). {advice}"
        ) from None
    if not columns or not len(columns[0]):
        raise refusal(keyword, "is empty, so there is nothing to judge.")
    index = given.index if isinstance(given, pd.Series | pd.DataFrame) else None
    return Values(keyword, columns, names, index)


def read_sets(keyword: str, given: Any) -> Values:
    """As `read_values`, but a list in each cell stays one column: only a two-dimensional array has more."""
    if isinstance(given, Set) or len(getattr(given, "shape", ())) > 1:
        return read_values(keyword, given)
    if isinstance(given, pd.Series):
        column = given.reset_index(drop=True)
    elif isinstance(given, pa.ChunkedArray | pa.Array) or hasattr(given, "to_list"):
        column = pd.Series(given.to_list() if hasattr(given, "to_list") else given.to_pylist(), dtype=object)
    else:
        column = pd.Series(list(given), dtype=object)
    if column.empty:
        raise refusal(keyword, "is empty, so there is nothing to judge.")
    return Values(keyword, [column], index=given.index if isinstance(given, pd.Series) else None)


def _columns(given: Any) -> tuple[list[Any], list[str] | None]:
    if isinstance(given, pd.DataFrame):
        names = None if isinstance(given.columns, pd.RangeIndex) and is_numbered(given.columns) else given
        columns = [column.reset_index(drop=True) for _, column in given.items()]
        return columns, None if names is None else list(map(str, names))
    if isinstance(given, pd.Series | pd.Index | pd.api.extensions.ExtensionArray):
        return _unnested(pd.Series(given).reset_index(drop=True), getattr(given, "name", None))
    if hasattr(given, "__arrow_c_stream__") or hasattr(given, "__arrow_c_array__"):
        array = pa.chunked_array(given if hasattr(given, "__arrow_c_stream__") else [pa.array(given)])
        if pa.types.is_struct(array.type):
            return list(map(from_arrow, array.flatten())), [field.name for field in array.type]
        return _unnested(from_arrow(array), getattr(given, "name", None))
    if hasattr(given, "__array__"):
        return _from_numpy(given if np.ma.isMaskedArray(given) else np.asarray(given)), None
    if hasattr(given, "toarray"):  # scipy's sparse matrices, as OneHotEncoder gives
        return _from_numpy(given.toarray()), None
    return _from_list(list(given)), None


def from_arrow(array: pa.ChunkedArray) -> Any:
    """As a Series. pandas can hold the string views that polars exports, but cannot work on them."""
    if pa.types.is_dictionary(array.type):
        decoded = [
            chunk.dictionary.cast(_without_views(chunk.dictionary.type)).take(chunk.indices)
            for chunk in array.chunks
        ]
        array = pa.chunked_array(decoded, _without_views(array.type.value_type))
    return pd.Series(pd.arrays.ArrowExtensionArray(array.cast(_without_views(array.type))))


def _without_views(kind: pa.DataType) -> pa.DataType:
    return {pa.string_view(): pa.large_string(), pa.binary_view(): pa.large_binary()}.get(kind, kind)


def _unnested(column: Any, name: Any) -> tuple[list[Any], list[str] | None]:
    """A column that holds a list in each cell is a matrix."""
    is_nested = isinstance(column.dtype, pd.ArrowDtype) and pa.types.is_nested(column.dtype.pyarrow_dtype)
    holds_arrays = column.dtype == object and len(column) and is_array(column.iloc[0])
    columns = _from_list(column.tolist()) if is_nested or holds_arrays else [column]
    return columns, [str(name)] if len(columns) == 1 and name not in (None, "") else None


def _from_numpy(array: Any) -> list[Any]:
    if array.ndim not in (1, 2) or array.dtype.names:
        raise ValueError(f"its shape is {array.shape}" if not array.dtype.names else "it holds records")
    if array.ndim == 1 and array.dtype == object:
        return _from_list(array.tolist())
    return [
        pd.Series(pd.array(column.data)).mask(column.mask)
        if np.ma.is_masked(column)
        else pd.Series(np.asarray(column), copy=False)
        for column in (array.T if array.ndim == 2 else [array])
    ]


def _from_list(cells: Sequence[Any]) -> list[Any]:
    """As objects, so that a None beside large whole numbers does not round them to floats."""
    kinds = set(map(type, cells))
    if any(hasattr(kind, "__array__") and not issubclass(kind, np.generic) for kind in kinds):
        cells = list(map(_without_tensor, cells))
        kinds = set(map(type, cells))
    if kinds == {np.ndarray} and len({cell.shape for cell in cells}) == 1:
        return _from_numpy(np.array(cells))
    if kinds <= {list, tuple, np.ndarray, type(None)}:
        widths = {len(cell) for cell in cells if cell is not None}
        if len(widths) == 1:
            gap = [None] * widths.pop()
            cuts = zip(*(gap if cell is None else cell for cell in cells), strict=True)
            return [column for cut in cuts for column in _flat(cut)]
    return [pd.Series(cells, dtype=object)]


def _flat(cells: Sequence[Any]) -> Iterator[Any]:
    if len(columns := _from_list(cells)) > 1:
        raise ValueError("it has three dimensions")
    yield from columns


def _without_tensor(cell: Any) -> Any:
    if cell is np.ma.masked:
        return None
    return np.asarray(cell)[()] if hasattr(cell, "__array__") else cell
