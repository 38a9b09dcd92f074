"""Two axes, with their ticks, titles and grid."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, pairwise
from typing import Any

import numpy as np

from reportgen.narrate.text import width
from reportgen.narrate.view import Axis, Plot
from reportgen.render.drawing import HALF, Label

Box = tuple[float, float, float, float]  # left, top, right, bottom
MARGIN = 2.2  # to the right of the axes


@dataclass(frozen=True)
class Area:
    """The box between the axes."""

    chart: Plot
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def of(cls, chart: Plot, room: float, top: float, height: float) -> "Area":
        left = 0.7 + max(width(text) for _, text in chart.y.ticks) + 1.9 * bool(chart.y.title)
        return cls(chart, left, top, (room if chart.wide else HALF) - MARGIN, top + (chart.height or height))

    @property
    def across(self) -> float:
        """The width of the whole chart."""
        return self.right + MARGIN

    @property
    def foot(self) -> float:
        """Below the ticks and the title."""
        return self.bottom + 2.0 + 1.6 * bool(self.chart.x.title)

    def x(self, value: Any) -> Any:
        return self.left + _along(self.chart.x, value) * (self.right - self.left)

    def y(self, value: Any) -> Any:
        return self.bottom - _along(self.chart.y, value) * (self.bottom - self.top)

    def point(self, x: float, y: float) -> tuple[float, float]:
        return float(self.x(x)), float(self.y(y))

    def grid(self) -> Iterator[Box]:
        """The two ends of each line."""
        for value, _ in self.chart.y.ticks:
            yield self.left, self.y(value), self.right, self.y(value)
        top = self.top if self.chart.x.title else self.bottom
        for value, _ in self.chart.x.ticks:
            yield self.x(value), top, self.x(value), self.bottom + 0.4

    def labels(self) -> Iterator[Label]:
        chart = self.chart
        for value, text in chart.y.ticks:
            left = self.left - 0.5 - width(text)
            yield Label(text, "end faint", left, float(self.y(value)) - 0.6, width(text))
        yield from _thinned([self._beneath(value, text) for value, text in chart.x.ticks])
        if chart.x.title:
            yield Label(chart.x.title, "axis centre", self.left, self.bottom + 2.2, self.right - self.left)
        if chart.y.title:
            yield Label(chart.y.title, "axis centre turned", 0, self.bottom, self.bottom - self.top)

    def _beneath(self, value: float, text: str) -> Label:
        centred = float(self.x(value)) - width(text) / 2
        left = min(max(centred, 0), self.across - width(text))
        style = "centre" if left == centred else "end" if left < centred else ""
        return Label(text, f"{style} faint", left, self.bottom + 0.6, width(text))


def _along(axis: Axis, value: Any) -> Any:
    return (np.asarray(value, float) - axis.low) / (axis.high - axis.low)


def _thinned(ticks: list[Label]) -> list[Label]:
    """Every one, or the first and every second or third after it if they would overlap."""
    choices = (sorted(ticks[::step], key=lambda tick: tick.left) for step in count(1))
    return next(kept for kept in choices if all(a.left + a.width <= b.left for a, b in pairwise(kept)))
