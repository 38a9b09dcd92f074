"""Drawing lines between two axes, with matplotlib."""

import io
import math
import threading
from collections.abc import Iterator
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure

from reportgen.narrate.text import width
from reportgen.narrate.view import MarkKind, Plot
from reportgen.render import palette
from reportgen.render.axes import Area
from reportgen.render.drawing import POINTS_PER_EM, Drawing, Label, data_uri

LEGEND_KEY = 2.6
FAILED_ROW = 0.6  # above the axes, for the periods that failed their gate
CROWD = 100  # a line of more points than this is drawn thin
DRAWING = threading.Lock()  # matplotlib's settings are the process's: two threads would restore each other's


def draw_plot(chart: Plot, room: float) -> Drawing:
    """The marks as an image, with the ticks and the legend."""
    top = 0.8 + FAILED_ROW * any(mark.kind == "failed" for mark in chart.marks)
    area = Area.of(chart, room, top, height=18 if chart.x.title else 11)
    keys = list(_legend(chart, area.left, area.foot + 0.2, area.across))
    down = keys[-1].top + 1.4 if keys else area.foot
    # Neither the user's matplotlibrc nor chance may change the bytes.
    settings: Any = {key: value for key, value in matplotlib.rcParamsDefault.items() if key != "backend"}
    with DRAWING, matplotlib.rc_context(settings | {"svg.hashsalt": "reportgen"}):
        axes = _canvas(area.across, down)
        _grid(axes, area)
        _band(axes, area, keys)
        _lines(axes, area, keys if any(line.name for line in chart.lines) else [])
        _marks(axes, area, keys[len(keys) - len(chart.mark_names) :])
        image = _as_image(axes)
    return Drawing(area.across, down, image, (0, 0, area.across, down), (*area.labels(), *keys, *_tips(area)))


def _canvas(width: float, height: float) -> Axes:
    """Axes that fill an image of that size, with y running down."""
    figure = Figure((width * POINTS_PER_EM / 72, height * POINTS_PER_EM / 72), frameon=False)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0), autoscale_on=False)
    axes.set_axis_off()
    return axes


def _as_image(axes: Axes) -> str:
    content, no_metadata = io.BytesIO(), dict.fromkeys(("Date", "Creator", "Format", "Type"))
    FigureCanvasSVG(axes.figure.figure).print_svg(content, metadata=no_metadata)
    svg = content.getvalue()
    return data_uri("svg+xml", svg[svg.index(b"<svg") :])


def _grid(axes: Axes, area: Area) -> None:
    ends = np.array([(*line, math.nan, math.nan) for line in area.grid()]).reshape(-1, 2)
    axes.plot(*ends.T, color=palette.RULE, linewidth=0.5)
    if area.chart.diagonal:
        axes.plot(area.x([0, 1]), area.y([0, 1]), color=palette.FAINT, linewidth=0.6, linestyle="dashed")


def _legend(chart: Plot, start: float, top: float, end: float) -> Iterator[Label]:
    left = start
    names = [line.name for line in (*chart.lines, chart.band) if line and line.name]
    for name in (*names, *(name for _, name in chart.mark_names)):
        ems = width(str(name))
        if left > start and left + LEGEND_KEY + ems > end:
            left, top = start, top + 1.4
        yield Label(name, "", left + LEGEND_KEY, top, ems)
        left += LEGEND_KEY + ems + 0.8


def _lines(axes: Axes, area: Area, keys: list[Label]) -> None:
    for n, line in enumerate(area.chart.lines):
        color, dashes = palette.LINES[n % len(palette.LINES)]
        style: dict[str, Any] = {"color": color, "linestyle": dashes, "linewidth": 1.1}
        if area.chart.band and len(line.x) > CROWD:
            style["linewidth"] = 0.6
        low, value, high = area.y([(point.low, point.value, point.high) for point in line.y]).T
        if not np.isnan(low).all():
            axes.fill_between(area.x(line.x), low, high, color=color, alpha=0.14, linewidth=0)
        axes.plot(area.x(line.x), value, marker="o" if line.dotted else "", markersize=2, **style)
        if keys:
            axes.plot([keys[n].left - LEGEND_KEY, keys[n].left - 0.4], [keys[n].top + 0.6] * 2, **style)


def _edges(area: Area, x: tuple[float, ...]) -> Any:
    """Of the strip that belongs to each point."""
    at = area.x(x)
    return np.concatenate([[area.left], (at[:-1] + at[1:]) / 2, [area.right]])


def _band(axes: Axes, area: Area, keys: list[Label]) -> None:
    if not (band := area.chart.band):
        return
    low, high = area.y([(point.low, point.high) for point in band.y]).repeat(2, axis=0).T
    paint: dict[str, Any] = {"color": palette.BAND, "linewidth": 0, "zorder": 0}
    axes.fill_between(_edges(area, band.x).repeat(2)[1:-1], low, high, **paint)
    key = next(key for key in keys if key.text == band.name)
    axes.fill_between([key.left - 1.8, key.left - 0.4], key.top + 0.15, key.top + 1.05, **paint)


def _marks(axes: Axes, area: Area, keys: list[Label]) -> None:
    def draw(kind: MarkKind, x: Any, y: Any) -> None:
        marker, fill, outline = palette.MARKS[kind]
        size = {"failed": 3.4, "shift": 8}.get(kind, 4.2)
        paint: dict[str, Any] = {"markerfacecolor": fill, "markeredgecolor": outline, "markeredgewidth": 0.8}
        axes.plot(x, y, linestyle="", marker=marker, markersize=size, zorder=3, **paint)

    for (kind, _), key in zip(area.chart.mark_names, keys, strict=True):
        marks = [mark for mark in area.chart.marks if mark.kind == kind]
        x = area.x([mark.x for mark in marks])
        draw(kind, key.left - 0.8, key.top + 0.6)
        if kind == "shift":
            axes.vlines(x, area.top, area.bottom, color=palette.MARKS[kind][1], linewidth=0.8)
        elif kind == "failed":
            draw(kind, x, np.full(len(x), area.top - FAILED_ROW - 0.1))
        else:
            draw(kind, x, area.y([mark.y for mark in marks]))


def _tips(area: Area) -> Iterator[Label]:
    if not area.chart.tips:
        return
    edges = _edges(area, area.chart.lines[0].x).tolist()
    for tip, left, right in zip(area.chart.tips, edges, edges[1:], strict=False):
        side = "leftward" if left > (area.left + area.right) / 2 else "rightward"
        yield Label("", f"period {side}", left, area.top, right - left, area.bottom - area.top, tip=tip)
