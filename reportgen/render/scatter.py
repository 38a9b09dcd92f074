"""Drawing the classes as dots, over the regions of the verdicts. Its few shapes are written as SVG."""

import math
from collections.abc import Iterable, Iterator

from reportgen.narrate.text import width
from reportgen.narrate.view import Plot
from reportgen.render import palette
from reportgen.render.axes import Area, Box
from reportgen.render.drawing import POINTS_PER_EM, Drawing, Label, data_uri

CROWD = 100  # more dots than this are drawn small


def draw_scatter(chart: Plot, room: float) -> Drawing:
    """The dots as an image, with the ticks, and the names of the regions and the dots."""
    area = Area.of(chart, room, top=2.0, height=27)
    regions = dict(_regions(area))
    names = dict(_dot_names(area, [*map(_box, regions)]))
    shapes = [
        *regions.values(),
        _strokes(area.grid(), palette.RULE, 0.5),
        _strokes(_targets(area), palette.FAINT, 0.7),
        _strokes(filter(None, names.values()), palette.FAINT, 0.4),
        *_dots(area),
    ]
    box = f"0 0 {area.across:.2f} {area.foot:.2f}"
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{"".join(shapes)}</svg>'
    image, labels = data_uri("svg+xml", svg.encode()), (*area.labels(), *regions, *names)
    return Drawing(area.across, area.foot, image, (0, 0, area.across, area.foot), labels)


def _strokes(lines: Iterable[Box], color: str, points: float) -> str:
    path = "".join("M{:.2f} {:.2f}L{:.2f} {:.2f}".format(*ends) for ends in lines)
    return f'<path d="{path}" stroke="{color}" stroke-width="{points / POINTS_PER_EM:.3f}"/>' if path else ""


def _regions(area: Area) -> Iterator[tuple[Label, str]]:
    """Each one's name and tint."""
    if not area.chart.corner:
        return
    x, y = area.point(*area.chart.corner)
    for use, name in area.chart.regions:
        is_right, is_top, ems = use in ("both", "screen"), use in ("both", "label"), width(name.plain) + 1.6
        side, end = area.right if is_right else area.left, area.top if is_top else area.bottom
        tint = palette.css(palette.mixed(palette.rgb(palette.USES[use]), 0.08))
        left = area.right - 0.4 - ems if is_right else area.left + 0.4
        top = area.top - 1.7 if is_top else area.bottom - 1.6
        shape = f'<path d="M{x:.2f} {y:.2f}H{side:.2f}V{end:.2f}H{x:.2f}z" fill="{tint}"/>'
        yield Label(name, f"region {use}{' end' * is_right}", left, top, ems), shape


def _targets(area: Area) -> list[Box]:
    if not area.chart.corner:
        return []
    x, y = area.point(*area.chart.corner)
    return [(x, area.top, x, area.bottom), (area.left, y, area.right, y)]


def _dots(area: Area) -> Iterator[str]:
    dots = area.chart.dots
    size, steps = (0.48, 3) if len(dots) > CROWD else (0.9, 100)  # in ems, and to an em
    rim = "" if len(dots) > CROWD else ' stroke="#fff" stroke-width=".4"'
    for use, shape in palette.SHAPES.items():
        points = (area.point(dot.x, dot.y) for dot in dots if dot.use == use)
        # Dots that would print on top of each other are drawn once.
        for x, y in sorted({(round(x * steps) / steps, round(y * steps) / steps) for x, y in points}):
            place = f"translate({x - size / 2:.2f} {y - size / 2:.2f}) scale({size / 10:g})"
            paint = f'fill="{palette.USES[use]}" fill-rule="evenodd"{rim}'
            yield f'<path d="{shape}" transform="{place}" {paint}/>'


def _dot_names(area: Area, taken: list[Box]) -> Iterator[tuple[Label, Box | None]]:
    """Those that there is room for, each with a line to its dot if that is far."""
    dots = [(dot.name, *area.point(dot.x, dot.y)) for dot in area.chart.dots]
    taken = [*taken, *((x - 0.45, y - 0.45, x + 0.45, y + 0.45) for _, x, y in dots), *_targets(area)]
    for name, x, y in (dot for dot in dots if dot[0]):
        for label, distance in _places(name, x, y):
            left, top, right, foot = box = _box(label)
            is_inside = area.left <= left and right <= area.across and area.top <= top and foot <= area.bottom
            if is_inside and not any(_overlap(box, other) for other in taken):
                taken.append(box)
                leader = (x, y, min(max(x, left), right), min(max(y, top), foot))
                yield label, leader if distance > 1 else None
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
