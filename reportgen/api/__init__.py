"""The Python interface."""

import datetime as dt
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from reportgen import pipeline, render
from reportgen.api.report import AnyPath, Report
from reportgen.config import load_config
from reportgen.config.dates import report_date
from reportgen.errors import InputError
from reportgen.store.results import load_result

__all__ = ["Report", "build", "evaluate", "load"]

UNSET: Any = ...  # since None removes a key of the config


def build(
    config: AnyPath,
    *,
    out: AnyPath | None = None,
    formats: Sequence[str] | None = None,
    date: str | dt.date | None = None,
    overrides: Mapping[str, Any] | None = None,
    history: bool = True,
) -> Report:
    """Do what `reportgen build` does. A failed gate raises nothing: see `Report.passed`."""
    if not isinstance(config, str | PathLike):
        raise InputError(
            f"build() takes the path of a YAML config, not {type(config).__name__}. "
            "For a DataFrame, use evaluate()."
        )
    loaded = load_config(Path(config), overrides or {})
    day = _day(date)
    formats = render.checked_formats(loaded.output.formats if formats is None else formats)
    return Report(pipeline.build(loaded, day, None if out is None else Path(out), formats, history)[0])


def evaluate(
    frame: Any = None,
    *,
    actual: Any = UNSET,
    predicted: Any = UNSET,
    scores: Any = UNSET,
    classes: Any = UNSET,
    positive: Any = UNSET,
    threshold: float | Mapping[Any, float] | None = UNSET,
    multi_label: bool | None = UNSET,
    confidence: Any = UNSET,
    weight: Any = UNSET,
    group: Any = UNSET,
    id: Any = UNSET,
    example: Any = UNSET,
    slices: Any = UNSET,
    abstain: Any = UNSET,
    baseline: Any = UNSET,
    models: Any = UNSET,
    targets: Mapping[str, float] | None = UNSET,
    gate: Mapping[str, Any] | None = UNSET,
    title: str | None = UNSET,
    language: str | None = UNSET,
    config: AnyPath | None = None,
    date: str | dt.date | None = None,
    **keys: Any,
) -> Report:
    """Judge predictions that are in memory, and write nothing.

        evaluate(actual=y_test, predicted=model.predict(X_test))
        evaluate(actual=y_test, scores=model.predict_proba(X_test), classes=model.classes_)
        evaluate(frame, actual="label", predicted="guess", config="gate.yaml")

    Where a column is asked for, give its name in `frame`, or its values as a list, an array or a Series.

    Args:
        frame: A pandas or polars DataFrame, or an Arrow table, with a row for each item.
        actual: The column of true labels.
        predicted: The column of the model's answers. Without it, `scores` decide.
        scores: A matrix with a column for each of `classes`, a pattern such as "p_{class}", a dict from
            class to column, or the column of the `positive` class's score.
        classes: Every class, in the order of a matrix's columns.
        positive: The class that matters most.
        threshold: With two classes, `positive` is predicted at or above this score. With `multi_label`,
            any class is, and a dict gives each its own.
        multi_label: An item has any number of labels. `actual` and `predicted` then hold a list or a set for
            each item, or are 0/1 matrices with a column for each of `classes`.
        confidence: The column of the predicted class's score.
        weight: The column of sample weights.
        group: A column whose equal values mark items that are not independent, such as one customer's.
        id: The column of ids, which pairs the rows with those of a baseline.
        example: A column to show with the mistakes.
        slices: Columns to break the figures down by: one, a list, or a dict from a name to values.
        abstain: Predictions that mean "no answer".
        baseline: The model to compare with: the column of its answers, its frame, or its Report.
        models: Several models to rank: a list of columns, or a dict from each name to its answers. For one
            long table, give `model_column` and `id`.
        targets: What a class must reach, such as {"precision": 0.9, "recall": 0.8}.
        gate: What `Report.require` checks, such as {"min": {"accuracy": 0.9}, "max_drop": 0.01}.
        title: The report's heading.
        language: "en" or "zh".
        config: A YAML config. These rows take the place of its prediction files, and each keyword that of
            its key; None removes the key.
        date: The report's date. Today by default.
        **keys: Any other column role, key of `predictions` or top-level key of a config. A role with the
            name of a top-level key ends in `_column`.

    Raises:
        InputError: A keyword or the data is wrong. The message says where, why and what to do.
    """
    given = {key: value for key, value in (locals() | keys).items() if value is not UNSET}
    from reportgen.api.call import Call  # which loads pandas

    for reserved in ("frame", "config", "date", *["keys"] * ("keys" not in keys)):
        del given[reserved]
    return Report(Call(frame, config, given).result(_day(date)))


def load(path: AnyPath) -> Report:
    """Open a metrics.json."""
    return Report(load_result(Path(path)))


def _day(date: str | dt.date | None) -> dt.date:
    date = f"{date:%Y-%m-%d}" if isinstance(date, dt.date) else date
    return report_date(None if date is None else str(date))
