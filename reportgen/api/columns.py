"""Keywords that hold values become columns, so that a config can name them."""

from collections.abc import Mapping, Sequence, Set, Sized
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from reportgen.api.arrays import Values, from_arrow, is_array, read_sets, read_values, refusal
from reportgen.api.rows import Rows
from reportgen.errors import listing
from reportgen.ingest.clean.labels import folded

LABELS = ("actual", "predicted")


class Placer:
    """Adds arrays to the rows. `classes` is the keyword, which says whose each column of a matrix is."""

    def __init__(self, rows: Rows, classes: Any, multi_label: bool) -> None:
        self.rows, self.classes, self.multi_label = rows, classes, multi_label
        self.truth: Any = "actual"  # its column's name
        self.matrix_classes: list[str] = []  # those of a matrix, once there has been one

    def role(self, keyword: str, role: str, given: Any, name: str) -> Any:
        """What a config would say for this role. An array's column gets the name, if that is free.

        For a matrix of scores, the name may be a pattern.
        """
        if role == "scores" and isinstance(given, Mapping):
            return {
                label: self.role(f"{keyword}[{label!r}]", "score", column, f"{keyword}[{label}]")
                for label, column in given.items()
            }
        if isinstance(given, Mapping):
            raise refusal(keyword, "takes a column's name or its values, not a dict.")
        if self.multi_label and role in LABELS and is_array(given):
            return self._sets(read_sets(keyword, given), role, name)
        return self._placed(read_values(keyword, given), role, name) if is_array(given) else given

    def baseline(self, given: Any) -> dict[str, Any]:
        """A baseline's `columns`, from its answers or its matrix of scores."""
        if not is_array(given):
            return {"predicted": given}
        values = (read_sets if self.multi_label else read_values)("baseline", given)
        if self.multi_label and (not values.columns[1:] or _is_binary(values)):
            return {"predicted": self._sets(values, "predicted", "baseline")}
        role = "scores" if values.columns[1:] else "predicted"
        return {role: self._placed(values, role, "baseline")}

    def is_matrix_of_marks(self, given: Any) -> bool:
        """Whether a frame is one model's answers, with a column named after each class."""
        names = list(map(str, given.columns)) if isinstance(given, pd.DataFrame) else []
        return self.multi_label and bool(names) and set(names) == set(self.matrix_classes)

    def _sets(self, values: Values, role: str, name: str) -> str:
        """A column with each item's labels. Those of a matrix are the classes that it marks."""
        column = self.rows.admit(values).columns[0]
        if values.columns[1:]:
            if not _is_binary(values):
                advice = "Give scores as `scores`, with a `threshold`; and labels as a list for each item."
                raise values.error(f"has {len(values.columns):,} columns, and not only 0 and 1. {advice}")
            rows, places = np.nonzero(np.column_stack([it.isin([1, True]) for it in values.columns]))
            offsets = pa.array(np.searchsorted(rows, np.arange(len(values) + 1)), pa.int32())
            lists = pa.ListArray.from_arrays(offsets, pa.array(self._classes_of(values)).take(places))
            column = from_arrow(pa.chunked_array([lists]))
        return self.rows.add(name.replace("{class}", role), column)

    def _placed(self, values: Values, role: str, name: str) -> Any:
        self.rows.admit(values)
        if role == "scores" and len(values.columns) > 1:
            pairs = zip(self._classes_of(values), values.columns, strict=True)
            pattern = name if "{class}" in name else f"{name}[{{class}}]"
            return {
                label: self.rows.add(pattern.replace("{class}", label), column) for label, column in pairs
            }
        column = self._from_one_hot(values, role) if role in LABELS and values.columns[1:] else values.sole()
        if role == "predicted":
            column = _coded_alike(column, self.rows.column(self.truth))
        return self.rows.add(name.replace("{class}", role), column)

    def slices(self, given: Any) -> Any:
        """The entries of `slices`, with a column's name in the place of each array."""
        if isinstance(given, Mapping):
            if "column" not in given and all(map(is_array, given.values())):
                return [self._slice(column, str(name)) for name, column in given.items()]
            is_given = is_array(given.get("column"))
            return [{**given, "column": self._slice(given["column"])} if is_given else given]
        if not is_array(given):
            return [given]
        if isinstance(given, Set) or hasattr(given, "__next__"):
            given = list(given)
        if isinstance(given, Sequence) and (not given or any(_holds_many(entry) for entry in given[:100])):
            return [entry for part in given for entry in self._entries(part)]
        is_empty = isinstance(given, Sized) and getattr(given, "shape", None) != () and not len(given)
        values = None if is_empty else read_values("slices", given)
        if values is None or self._names_columns(values):
            return list(given)
        return self._slices_of(values)

    def _entries(self, part: Any) -> list[Any]:
        return self._slices_of(read_values("slices", part)) if is_array(part) else self.slices(part)

    def _names_columns(self, values: Values) -> bool:
        """A list may be the names of columns, or one value for each row."""
        if self.rows.frame is None or values.columns[1:] or not values.columns[0].is_unique:
            return len(values) < min(self.rows.lengths.values(), default=0) and self._are_columns(values)
        return len(values) != len(self.rows.frame) or self._are_columns(values)

    def _are_columns(self, values: Values) -> bool:
        return all(map(self.rows.has, values.columns[0]))

    def _slices_of(self, values: Values) -> list[str]:
        names = self.rows.admit(values).names or ["slice"] * len(values.columns)
        return [self._add_slice(name, column) for name, column in zip(names, values.columns, strict=True)]

    def _slice(self, given: Any, name: str | None = None) -> str:
        values = self.rows.admit(read_values("slices", given))
        return self._add_slice(name or (values.names or ["slice"])[0], values.sole())

    def _add_slice(self, name: str, column: Any) -> str:
        """`slices=frame.region` is that column, and keeps its name in the report."""
        there = self.rows.column(name)
        is_there = there is not None and there.reset_index(drop=True).equals(column)
        return name if is_there else self.rows.add(name, column)

    def _classes_of(self, values: Values) -> list[str]:
        """Whose each column is: by its name if it has one, and else by its place in `classes`."""
        listed, width = _labels(self.classes), len(values.columns)
        labels = values.names or listed
        if self.multi_label and not labels:  # as scikit-learn numbers them
            labels = self.matrix_classes or list(map(str, range(width)))
        if not labels:
            raise values.error(
                f"has {width:,} columns, and nothing says whose each is. Add classes=model.classes_, "
                "or list the classes in the order of the columns."
            )
        if len(labels) != width:
            raise values.error(
                f"has {len(values):,} rows and {width:,} columns, but `classes` lists {len(labels):,}. "
                "Give each class a column, in that order; one of zeros if the model never saw the class."
            )
        if len(set(labels)) < width:
            raise values.error(f"has two columns for one class ({listing(labels)}). Give each class one.")
        if values.names and listed and not set(map(folded, labels)) & set(map(folded, listed)):
            raise values.error(
                f"has the columns {listing(labels, 5)}, which are not the `classes`. Rename them, or pass "
                "its to_numpy() if they are in that order."
            )
        self.matrix_classes = list(dict.fromkeys([*self.matrix_classes, *labels]))
        return labels

    def _from_one_hot(self, values: Values, role: str) -> Any:
        marks = [column.isin([1, True]) for column in values.columns]
        if not _is_binary(values):
            advice = (
                "Give them as `scores`, with `classes`, if they are scores; or else one label for each item."
            )
            shape = f"has {len(values.columns):,} columns, and is not one-hot."
            raise values.error(
                f"{shape} {advice if role == 'predicted' else 'Give one label for each item.'}"
            )
        matrix = np.column_stack(marks).astype(bool)
        if (odd := np.flatnonzero(matrix.sum(axis=1) != 1)).size:
            raise values.error(
                f"is not one-hot: its row {odd[0] + 1:,} marks {matrix[odd[0]].sum()} classes. "
                "Give one label for each item, or add multi_label=True."
            )
        return pd.Series(pd.Categorical.from_codes(matrix.argmax(axis=1), self._classes_of(values)))


def _is_binary(values: Values) -> bool:
    return all(column.isin([0, 1, True, False]).all() for column in values.columns)


def _holds_many(entry: Any) -> bool:
    return is_array(entry) or isinstance(entry, Mapping)


def _labels(classes: Any) -> list[str]:
    if isinstance(classes, Set):
        raise refusal("classes", "is a set, which has no order. Give a list, in the order of the columns.")
    entries = classes if is_array(classes) else ()
    return [str(entry.get("label") if isinstance(entry, Mapping) else entry) for entry in entries]


def _coded_alike(answers: Any, truth: Any) -> Any:
    """True is 1 in Python, so `scores > 0.5` answers a truth of 0 and 1, and the other way round."""
    if truth is None:
        return answers
    kinds = (getattr(column.dtype, "categories", column) for column in (answers, truth))
    ours, theirs = map(pd.api.types.infer_dtype, kinds)
    numbers = ("integer", "floating", "mixed-integer-float")
    if ours == "boolean" and theirs in numbers:
        return answers.astype("boolean").astype("Int8")
    if theirs == "boolean" and ours in numbers and answers.dropna().isin([0, 1]).all():
        return answers.astype("Float64").astype("boolean")
    return answers
