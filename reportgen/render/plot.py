"""Drawing lines and dots between two axes."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from reportgen.narrate.text import width
from reportgen.narrate.view import Axis, MarkKind, Plot
from reportgen.render import palette
from reportgen.render.drawing import FULL, HALF, Drawing, Label, as_image, canvas

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Box = tuple[float, float, float, float]  # left, top, right, bottom
LEGEND_KEY = 2.6
MARGIN = 2.2  # to the right of the axes
FAILED_ROW = 0.6  # above the axes, for the periods that failed their gate
CROWD = 100  # more dots than this are drawn small


@dataclass(frozen=True)
class Area:
    """The box between the axes."""

    chart: Plot
    left: float
    top: float
    right: float
    bottom: float

    def x(self, value: Any) -> Any:
        return self.left + _along(self.chart.x, value) * (self.right - self.left)

    def y(self, value: Any) -> Any:
        return self.bottom - _along(self.chart.y, value) * (self.bottom - self.top)

    def point(self, x: float, y: float) -> tuple[float, float]:
        return float(self.x(x)), float(self.y(y))

    def has_room_for(self, box: Box) -> bool:
        left, top, right, foot = box
        return self.left <= left and right <= self.right + MARGIN and self.top <= top and foot <= self.bottom


def _along(axis: Axis, value: Any) -> Any:
    return (np.asarray(value, float) - axis.low) / (axis.high - axis.low)


def draw_plot(chart: Plot) -> Drawing:
    """The marks as an image, with the ticks, the legend and the names of the dots."""
    across = FULL if chart.wide else HALF
    left = 0.7 + max(width(text) for _, text in chart.y.ticks) + 1.9 * bool(chart.y.title)
    top, height = (2.0, 27) if chart.regions else (0.8, 18 if chart.x.title else 11)
    top += FAILED_ROW * any(mark.kind == "failed" for mark in chart.marks)
    area = Area(chart, left, top, across - MARGIN, top + (chart.height or height))
    foot = area.bottom + 2.0 + 1.6 * bool(chart.x.title)
    keys = list(_legend(chart, area.left, foot + 0.2, across))
    down = keys[-1].top + 1.4 if keys else foot
    axes = canvas(across, down)
    labels = [*_frame(axes, area), *_regions(axes, area), *keys]
    _band(axes, area, keys)
    _lines(axes, area, keys if any(line.name for line in chart.lines) else [])
    _marks(axes, area, keys[len(keys) - len(chart.mark_names) :])
    labels += _tips(area)
    _dots(axes, area)
    labels += _dot_names(axes, area, [_box(label) for label in labels if "region" in label.style])
    return Drawing(across, down, as_image(axes), (0, 0, across, down), tuple(labels))


def _frame(axes: "Axes", area: Area) -> Iterator[Label]:
    chart, xs, ys = area.chart, [], []
    for value, text in chart.y.ticks:
        xs += [area.left, area.right, math.nan]
        ys += [area.y(value)] * 2 + [math.nan]
        yield Label(text, "end faint", area.left - 0.5 - width(text), float(area.y(value)) - 0.6, width(text))
    for value, text in chart.x.ticks:
        xs += [area.x(value)] * 2 + [math.nan]
        ys += [area.top if chart.x.title else area.bottom, area.bottom + 0.4, math.nan]
        centred = float(area.x(value)) - width(text) / 2
        left = min(max(centred, 0), area.right + MARGIN - width(text))
        style = "centre" if left == centred else "end" if left < centred else ""
        yield Label(text, f"{style} faint", left, area.bottom + 0.6, width(text))
    axes.plot(xs, ys, color=palette.RULE, linewidth=0.5)
    if chart.diagonal:
        axes.plot(area.x([0, 1]), area.y([0, 1]), color=palette.FAINT, linewidth=0.6, linestyle="dashed")
    if chart.x.title:
        yield Label(chart.x.title, "axis centre", area.left, area.bottom + 2.2, area.right - area.left)
    if chart.y.title:
        yield Label(chart.y.title, "axis centre turned", 0, area.bottom, area.bottom - area.top)


def _regions(axes: "Axes", area: Area) -> Iterator[Label]:
    if not area.chart.corner:
        return
    x, y = area.point(*area.chart.corner)
    for use, name in area.chart.regions:
        is_right, is_top, ems = use in ("both", "screen"), use in ("both", "label"), width(name.plain) + 1.6
        sides, ends = (x, area.right if is_right else area.left), (y, area.top if is_top else area.bottom)
        tint = palette.mixed(palette.rgb(palette.USES[use]), 0.08)
        axes.fill_between(sides, *ends, color=tint, linewidth=0, zorder=0)
        left = area.right - 0.4 - ems if is_right else area.left + 0.4
        top = area.top - 1.7 if is_top else area.bottom - 1.6
        yield Label(name, f"region {use}{' end' * is_right}", left, top, ems)
    across, down = [x, x, math.nan, area.left, area.right], [area.top, area.bottom, math.nan, y, y]
    axes.plot(across, down, color=palette.FAINT, linewidth=0.7)


def _legend(chart: Plot, start: float, top: float, end: float) -> Iterator[Label]:
    left = start
    names = [line.name for line in (*chart.lines, chart.band) if line and line.name]
    for name in (*names, *(name for _, name in chart.mark_names)):
        ems = width(str(name))
        if left > start and left + LEGEND_KEY + ems > end:
            left, top = start, top + 1.4
        yield Label(name, "", left + LEGEND_KEY, top, ems)
        left += LEGEND_KEY + ems + 0.8


def _lines(axes: "Axes", area: Area, keys: list[Label]) -> None:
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


def _band(axes: "Axes", area: Area, keys: list[Label]) -> None:
    if not (band := area.chart.band):
        return
    low, high = area.y([(point.low, point.high) for point in band.y]).repeat(2, axis=0).T
    paint: dict[str, Any] = {"color": palette.BAND, "linewidth": 0, "zorder": 0}
    axes.fill_between(_edges(area, band.x).repeat(2)[1:-1], low, high, **paint)
    key = next(key for key in keys if key.text == band.name)
    axes.fill_between([key.left - 1.8, key.left - 0.4], key.top + 0.15, key.top + 1.05, **paint)


def _marks(axes: "Axes", area: Area, keys: list[Label]) -> None:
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


def _dots(axes: "Axes", area: Area) -> None:
    dots = area.chart.dots
    for use, (marker, _) in palette.SHAPES.items():
        # Dots that would print on top of each other are drawn once.
        places = np.array([area.point(dot.x, dot.y) for dot in dots if dot.use == use]).reshape(-1, 2)
        places = np.unique((places * 3).round() / 3, axis=0) if len(dots) > CROWD else places
        if len(places):
            color, size = palette.USES[use], 3.2 if len(dots) > CROWD else 6
            face, edge, rim = ("white", color, 0.9) if use == "unknown" else (color, "white", 0.3)
            paint: dict[str, Any] = {"markerfacecolor": face, "markeredgecolor": edge, "markeredgewidth": rim}
            axes.plot(*places.T, linestyle="", marker=marker, markersize=size, **paint)


def _dot_names(axes: "Axes", area: Area, taken: list[Box]) -> Iterator[Label]:
    named = [(dot.name, *area.point(dot.x, dot.y)) for dot in area.chart.dots if dot.name]
    taken = [*taken, *((x - 0.45, y - 0.45, x + 0.45, y + 0.45) for _, x, y in named)]
    if area.chart.corner:
        x, y = area.point(*area.chart.corner)
        taken += [(x, area.top, x, area.bottom), (area.left, y, area.right, y)]
    for name, x, y in named:
        for label, distance in _places(name, x, y):
            box = _box(label)
            if area.has_room_for(box) and not any(_overlap(box, other) for other in taken):
                taken.append(box)
                yield label
                if distance > 1:
                    ends = [x, np.clip(x, box[0], box[2])], [y, np.clip(y, box[1], box[3])]
                    axes.plot(*ends, color=palette.FAINT, linewidth=0.4, zorder=1)
                break


def _places(name: str, x: float, y: float) -> Iterator[tuple[Label, float]]:
    """Where a dot's name might go, nearest first."""
    ems = width(name)
    for distance in (0.7, 1.6, 2.6, 3.8, 5.2, 7):
        for degrees in (0, 180, 270, 90, 325, 35, 215, 145, 300, 60, 240, 120):
            across, down = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
            side = 0 if across > 0.1 else 1 if across < -0.1 else 0.5
            left, top = x + distance * across - side * ems, y + (distance + 0.5) * down - 0.6
            yield Label(name, {0: "", 0.5: "centre", 1: "end"}[side], left, top, ems), distance


def _box(label: Label) -> Box:
    return label.left, label.top, label.left + label.width, label.top + label.height


def _overlap(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
