"""The Python interface."""

import datetime as dt
import json
from collections.abc import Mapping, Sequence
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

from reportgen import pipeline, render
from reportgen.config import config_from, load_config
from reportgen.config.origin import Origin
from reportgen.config.sources import Answers, Columns, Reading
from reportgen.errors import InputError
from reportgen.result import Result
from reportgen.store.results import as_json, load_result

AnyPath = str | PathLike[str]
ANSWER_KEYS = set(Answers.model_fields) - set(Reading.model_fields)


class Report:
    """A computed result. Get one from `build`, `evaluate` or `load`."""

    def __init__(self, result: Result) -> None:
        self._result = result

    @property
    def classes(self) -> Any:
        """A pandas DataFrame with a row per class, indexed by label."""
        import pandas as pd

        rows = []
        for own in self._result.classes:
            row: dict[str, Any] = {
                "label": own.label,
                "name": own.name,
                "support": own.support,
                "predicted": own.predicted,
            }
            for metric in ("precision", "recall", "f1", "specificity", "npv"):
                rate = getattr(own, metric)
                for suffix, value in (("", rate.value), ("_low", rate.low), ("_high", rate.high)):
                    row[metric + suffix] = float("nan") if value is None else value
            row |= {"misjudged": own.missed.misjudged, "abstained": own.missed.abstained}
            rows.append(row | {"verdict": own.verdict.use, "firm": own.verdict.firm})
        return pd.DataFrame(rows).set_index("label")

    @property
    def matrix(self) -> Any:
        """A pandas DataFrame of counts: rows are actual, columns predicted, then "(no answer)" if any had none."""
        import numpy as np
        import pandas as pd

        result, labels = self._result, [own.label for own in self._result.classes]
        places = {label: n for n, label in enumerate([*labels, None])}
        columns = labels + ["(no answer)"] * any(cell.predicted is None for cell in result.confusion)
        counts = np.zeros((len(labels), len(columns)), float if result.spot_check else np.int64)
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
        return self._result.gate is None or self._result.gate.passed

    def to_dict(self) -> dict[str, Any]:
        """The content of metrics.json."""
        return json.loads(as_json(self._result, None))

    def save(self, folder: AnyPath, formats: Sequence[str] = ("html", "pdf")) -> list[Path]:
        """Write metrics.json and these formats, and return their paths."""
        return _complete(pipeline.write(self._result, Path(folder), formats)).paths

    def __repr__(self) -> str:
        result = self._result
        return f"<Report {result.report.name!r}: {result.items:,} items, {len(result.classes):,} classes>"

    def _repr_html_(self) -> str:
        """In a frame of its own, so that its styles and the notebook's leave each other alone."""
        page = render.render(self._result, ["html"]).files["report.html"].decode()
        return (
            f'<iframe title="{escape(self._result.report.title)}" srcdoc="{escape(page)}" sandbox="allow-scripts" '
            'style="width:100%;height:900px;border:0"></iframe>'
        )


def build(
    config: AnyPath, *, out: AnyPath | None = None, formats: Sequence[str] | None = None,
    date: str | dt.date | None = None, overrides: Mapping[str, Any] | None = None, history: bool = True,
) -> Report:  # fmt: skip
    """Do what `reportgen build` does. A failed gate raises nothing: see `Report.passed`."""
    loaded = load_config(Path(config), overrides or {})
    day = pipeline.report_date(None if date is None else str(date))
    return Report(_complete(pipeline.build(loaded, day, Path(out) if out else None, formats, history)).result)


def evaluate(frame: Any, **keys: Any) -> Report:
    """Judge a pandas DataFrame, and write nothing.

    Keywords are config keys. Column roles (`actual`, `predicted`, `scores`, …) and the keys of
    `predictions` (`abstain`, `threshold`, …) are given directly.
    """
    if not hasattr(frame, "iloc") or not hasattr(frame, "columns"):
        raise InputError(
            f"evaluate() takes a pandas DataFrame, not {type(frame).__name__}. For files, use build()."
        )
    for key in sorted(set(keys) & {"predictions", "matrix", "history"}):
        raise InputError(f"evaluate(): `{key}` is for reports built from files. Use build() with a config.")
    columns = keys.pop("columns", {}) | {
        key: keys.pop(key) for key in list(keys) if key in Columns.model_fields
    }
    answers = {key: keys.pop(key) for key in list(keys) if key in ANSWER_KEYS}
    config = config_from(
        {"name": "report", **keys, "predictions": answers | {"columns": columns}}, Origin("evaluate()")
    )
    return Report(pipeline.evaluate(config, pipeline.report_date(None), frame))


def load(path: AnyPath) -> Report:
    """Open a metrics.json."""
    return Report(load_result(Path(path)))


def _complete(written: pipeline.Written) -> pipeline.Written:
    if written.shortfall:
        raise written.shortfall
    return written
