"""The Python interface."""

import datetime as dt
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

from reportgen import pipeline, render
from reportgen.config import Config, config_from, load_config
from reportgen.config.dates import report_date
from reportgen.config.origin import Origin
from reportgen.config.sources import Columns, Predictions, Reading
from reportgen.errors import InputError, quoted, suggestion
from reportgen.result import Result
from reportgen.result.classes import ClassResult
from reportgen.result.values import CLASS_RATES, as_json
from reportgen.store.results import load_result

AnyPath = str | PathLike[str]
ANSWER_KEYS = [key for key in Predictions.model_fields if key not in (*Reading.model_fields, "columns")]
FILE_KEYS = {"predictions", "matrix", "history", "engine", *Reading.model_fields}
KEYWORDS = [
    key for key in (*Columns.model_fields, *ANSWER_KEYS, *Config.model_fields) if key not in FILE_KEYS
]


class Report:
    """A computed result. Get one from `build`, `evaluate` or `load`."""

    def __init__(self, result: Result) -> None:
        self._result = result

    @property
    def classes(self) -> Any:
        """A pandas DataFrame with a row per class, indexed by label."""
        import pandas as pd

        return pd.DataFrame(map(_class_row, self._result.classes)).set_index("label")

    @property
    def matrix(self) -> Any:
        """A pandas DataFrame of counts: rows actual, columns predicted, then "(no answer)" if it occurs."""
        import numpy as np
        import pandas as pd

        result, labels = self._result, [cls.label for cls in self._result.classes]
        places = {label: n for n, label in enumerate([*labels, None])}
        columns = labels + ["(no answer)"] * any(cell.predicted is None for cell in result.confusion)
        counts = np.zeros((len(labels), len(columns)), float if result.basis.scaled else np.int64)
        for cell in result.confusion:
            counts[places[cell.actual], places[cell.predicted]] = cell.count
        for stratum in result.spot_check.strata if result.spot_check else ():
            if not stratum.checked and places[stratum.label] < len(columns):
                counts[:, places[stratum.label]] = np.nan
        return pd.DataFrame(
            counts, pd.Index(labels, name="actual"), pd.Index(columns, name="predicted"), copy=False
        )

    @property
    def passed(self) -> bool:
        """False only if there is a gate and it failed."""
        return self._result.passed

    def to_dict(self) -> dict[str, Any]:
        """The content of metrics.json."""
        return json.loads(as_json(self._result, None))

    def save(self, folder: AnyPath, formats: Sequence[str] = ("html", "pdf")) -> list[Path]:
        """Write metrics.json and these formats, and return their paths."""
        return pipeline.write(self._result, Path(folder), render.checked_formats(formats))[1]

    def __repr__(self) -> str:
        result = self._result
        return f"<Report {result.report.name!r}: {result.items:,} items, {len(result.classes):,} classes>"

    def _repr_html_(self) -> str:
        """In a frame of its own, so that its styles and the notebook's leave each other alone."""
        page = render.render(self._result, ["html"])[1]["report.html"].decode()
        return (
            f'<iframe title="{escape(self._result.report.title)}" srcdoc="{escape(page)}" '
            'sandbox="allow-scripts" style="width:100%;height:900px;border:0"></iframe>'
        )


def _class_row(cls: ClassResult) -> dict[str, Any]:
    row = {name: getattr(cls, name) for name in ("label", "name", "support", "predicted")}
    for metric in CLASS_RATES:
        rate = getattr(cls, metric)
        for suffix, value in (("", rate.value), ("_low", rate.low), ("_high", rate.high)):
            row[metric + suffix] = float("nan") if value is None else value
    return row | asdict(cls.missed) | {"verdict": cls.verdict.use, "firm": cls.verdict.firm}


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
    date = f"{date:%Y-%m-%d}" if isinstance(date, dt.date) else date
    day = report_date(None if date is None else str(date))
    formats = render.checked_formats(loaded.output.formats if formats is None else formats)
    return Report(pipeline.build(loaded, day, None if out is None else Path(out), formats, history)[0])


def evaluate(frame: Any, **keys: Any) -> Report:
    """Judge a pandas DataFrame, and write nothing.

    Keywords are config keys. Column roles (`actual`, `predicted`, `scores`, …) and the keys of
    `predictions` (`abstain`, `threshold`, …) are given directly.
    """
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        advice = "Call its to_pandas()." if hasattr(frame, "to_pandas") else "For files, use build()."
        raise InputError(f"evaluate() takes a pandas DataFrame, not {type(frame).__name__}. {advice}")
    config = config_from(_nested(keys | {"name": keys.get("name") or "report"}), Origin("evaluate()"))
    for key in sorted(config.output.model_fields_set & {"dir", "formats"}):
        raise config.origin.error(("output", key), "evaluate() writes nothing. Give this to save().")
    if levels := [n for n, name in enumerate(frame.index.names) if name is not None and name not in frame]:
        frame = frame.reset_index(levels, allow_duplicates=True)
    return Report(pipeline.evaluate(config, report_date(None), frame))


def _nested(keys: dict[str, Any]) -> dict[str, Any]:
    """evaluate()'s flat keywords, as a config holds them."""
    for key, value in keys.items():
        _require_keyword(key, value)
    if hasattr(keys.get("classes"), "tolist"):  # such as a model's classes_
        keys["classes"] = keys["classes"].tolist()
    if hasattr(keys.get("class_mix"), "to_dict"):  # such as value_counts(normalize=True)
        keys["class_mix"] = keys["class_mix"].to_dict()
    columns = {key: keys.pop(key) for key in list(keys) if key in Columns.model_fields}
    answers = {key: keys.pop(key) for key in list(keys) if key in ANSWER_KEYS}
    return keys | {"predictions": answers | {"columns": columns}}


def _require_keyword(key: str, value: Any) -> None:
    if key in FILE_KEYS:
        raise InputError(f"evaluate(): `{key}` is for reports built from files. Use build() with a config.")
    if key not in KEYWORDS:
        hint = suggestion(key, KEYWORDS, "keywords", len(KEYWORDS))
        raise InputError(f"evaluate(): there is no keyword {quoted(key)}. {hint}")
    if key in Columns.model_fields and hasattr(value, "__len__") and not isinstance(value, str | dict):
        advice = "Put the values in the DataFrame, and name their column."
        if key == "scores":
            advice = 'For several, give a pattern such as "p_{class}", or a dict from class to column.'
        raise InputError(f"evaluate(): `{key}` takes a column's name, not {type(value).__name__}. {advice}")


def load(path: AnyPath) -> Report:
    """Open a metrics.json."""
    return Report(load_result(Path(path)))
