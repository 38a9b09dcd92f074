"""A result, as Python users meet it."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

from reportgen import pipeline, render
from reportgen.api.metrics import flat_metrics
from reportgen.narrate import gate
from reportgen.narrate.digest import digest
from reportgen.narrate.story import Story
from reportgen.narrate.text import printable
from reportgen.result import Result
from reportgen.result.classes import ClassResult
from reportgen.result.values import CLASS_RATES, as_json

AnyPath = str | PathLike[str]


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
        unknown = _unlabelled_answers(result)
        has_silence = any(cell.predicted is None for cell in result.confusion)
        columns = labels + ["(no answer)"] * (has_silence or (None in unknown and not result.spot_check))
        counts = np.zeros((len(labels), len(columns)), float if result.basis.scaled else np.int64)
        for cell in result.confusion:
            counts[places[cell.actual], places[cell.predicted]] = cell.count
        for place in (places[answer] for answer in unknown if places[answer] < len(columns)):
            counts[:, place] = np.nan
        return pd.DataFrame(
            counts, pd.Index(labels, name="actual"), pd.Index(columns, name="predicted"), copy=False
        )

    @property
    def metrics(self) -> dict[str, float]:
        """The figures that are defined, flat: `accuracy`, `fraud.recall`, …, as MLflow takes them."""
        return flat_metrics(self._result)

    @property
    def passed(self) -> bool:
        """False only if there is a gate and it failed."""
        return self._result.passed

    def require(self, *, strict: bool = False) -> None:
        """Raise AssertionError, with the reasons, if the gate failed, or there is no gate or no label.

        With `strict`, a check that is unsure counts as failed.
        """
        __tracebackhide__ = True  # pytest then points at the caller's line
        if reasons := _objections(self._result, strict):
            raise AssertionError("\n".join(map(printable, reasons)))

    def to_dict(self) -> dict[str, Any]:
        """The content of metrics.json."""
        return json.loads(as_json(self._result, None))

    def save(self, folder: AnyPath, formats: Sequence[str] = ("html", "pdf")) -> list[Path]:
        """Write metrics.json and these formats, and return their paths."""
        return pipeline.write(self._result, Path(folder), render.checked_formats(formats))[1]

    def __repr__(self) -> str:
        result = self._result
        return f"<Report {result.report.name!r}: {result.items:,} items, {len(result.classes):,} classes>"

    def __str__(self) -> str:
        """The decision, the main figures and the warnings."""
        return "\n\n".join("\n".join(map(printable, lines)) for lines in _paragraphs(self._result) if lines)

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


def _unlabelled_answers(result: Result) -> set[str | None]:
    """The answers that the model gave, of whose items none has a truth."""
    if result.spot_check:
        return {stratum.label for stratum in result.spot_check.strata if not stratum.checked}
    if not result.basis.scaled:
        return set()
    sizes: dict[str | None, int] = {cls.label: cls.predicted for cls in result.classes}
    sizes[None] = (result.basis.population or 0) - sum(sizes.values())
    labelled = {cell.predicted for cell in result.confusion if cell.seen}
    return {answer for answer, size in sizes.items() if size > 0} - labelled


def _objections(result: Result, strict: bool) -> list[str]:
    """Why the result may not ship; nothing if it may."""
    story = Story(result)
    if not (result.gate or result.traffic):
        example = 'gate={"min": {"accuracy": 0.9}}'
        return [f"The report has no gate, so nothing was checked. Give it one, such as {example}."]
    lines = [
        story.words(
            "gate.line", status=story.words(f"status.{check.status}"), check=gate.worded(story, check)
        ).plain
        for check in gate.ranked(story)
        if check.status == "fail" or (check.status == "unsure" and (strict or result.traffic))
    ]
    if result.passed and not result.traffic:
        return ["With strict=True, a check that is unsure does not pass.", *lines] if lines else []
    if not result.gate:
        return [story.words("traffic.not_judged").plain]
    short = digest(result)
    return [short.headline.plain, short.checks.plain, *lines]


def _paragraphs(result: Result) -> Iterator[list[str]]:
    import pandas as pd

    short = digest(result)
    yield [short.title, short.byline]
    yield [sentence.plain for sentence in short.decision]
    for grid in (grid for grid in short.grids if grid.rows):
        names, *columns = zip(*([printable(cell) for cell in row] for row in grid.rows), strict=True)
        table = pd.DataFrame(
            zip(*columns, strict=True), names, pd.Index(grid.header[1:], name=grid.header[0])
        )
        with pd.option_context("display.unicode.east_asian_width", True):
            lines = table.to_string().split("\n")
        yield [grid.heading.plain, *lines, *filter(None, [grid.notes.plain])]
    yield [short.basis.plain]
    yield [f"warning: {warning.text}" for warning in result.warnings]
