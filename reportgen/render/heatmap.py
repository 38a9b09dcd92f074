"""Drawing a heatmap."""

import io
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Literal

import numpy as np

from reportgen.narrate.text import shortened, width
from reportgen.narrate.view import Heatmap
from reportgen.render import palette
from reportgen.render.drawing import FULL, HALF, Drawing, Label, data_uri

TITLE = 1.9
ROW_TITLE = 10.5  # the height that the title of the rows needs
PIXELS_PER_EM = 10  # enough that a viewer which smooths images still shows sharp cells
MOST_SIDE_BY_SIDE = 4
LINE = 1.2  # the height of a name
BANDED = 36.0  # the height of all the rows, where only their groups are named
Setting = Literal["line", "split", "turned"]


@dataclass(frozen=True)
class Grid:
    left: float
    top: float
    cell_width: float
    cell_height: float
    names: Setting  # how the columns' names are set


def draw_heatmap(chart: Heatmap, room: float) -> Drawing:
    """The cells as an image, with the names and numbers that fit."""
    grid = _grid(chart, room)
    across, down = len(chart.columns) * grid.cell_width, len(chart.rows) * grid.cell_height
    labels = (*_headings(chart, grid, across, down), *_numbers(chart, grid))
    image = _image(chart, grid)
    return Drawing(grid.left + across, grid.top + down, image, (grid.left, grid.top, across, down), labels)


def _grid(chart: Heatmap, room: float) -> Grid:
    columns, rows = len(chart.columns), len(chart.rows)
    if chart.bands:
        longest = max(map(width, chart.bands))
        left = TITLE + 0.6 + min(longest, 15 if room == FULL else 8)
        return Grid(left, TITLE + 0.5 + min(longest, 11), (room - left) / columns, BANDED / rows, "turned")
    is_small = columns <= MOST_SIDE_BY_SIDE
    left = TITLE + 0.6 + min(max(map(width, chart.rows)), 8 if is_small or room < FULL else 13)
    cell_width = min(((HALF if is_small else room) - left) / columns, 11)
    if room < FULL:  # wider than the room is better than names that overlap: it is then shrunk
        cell_width = max(cell_width, LINE)
    tallest = max(ROW_TITLE / rows, 3.2) if rows <= 6 else 2.5 if rows <= 12 else 1.8 if rows <= 30 else 1.2
    names, top = _column_names(chart.columns, cell_width)
    return Grid(left, top, cell_width, min(cell_width, tallest), names)


def _column_names(names: Sequence[str], cell_width: float) -> tuple[Setting, float]:
    """How they are set, and where the cells start below them."""
    widths = [*map(width, names), 0]
    # A long name may reach over a short neighbour's cell.
    if widths[-2] <= cell_width and all(a + b + 0.6 <= 2 * cell_width for a, b in pairwise([0, *widths])):
        return "line", TITLE + 1.5
    too_long = (name.split() for name in names if width(name) > cell_width)
    if all(len(words) == 2 and max(map(width, words)) <= cell_width for words in too_long):
        return "split", TITLE + 2.7
    return "turned", TITLE + 0.5 + min(max(widths), 11)


def _distinct(names: Sequence[str], ems: float) -> list[str]:
    """Shortened, and numbered if that would make two the same."""
    short = [shortened(name, ems) for name in names]
    if max(Counter(short).values()) == 1:
        return short
    return [f"{n}. {shortened(name, ems - 2)}" for n, name in enumerate(names, 1)]


def _headings(chart: Heatmap, grid: Grid, across: float, down: float) -> Iterator[Label]:
    yield Label(chart.column_title, "axis centre", grid.left, 0, across)
    yield Label(chart.row_title, "axis centre turned", 0, grid.top + down, down)
    if chart.bands:
        yield from _band_names(chart, grid)
        return
    room = grid.left - TITLE - 0.5
    for n, name in enumerate(_distinct(chart.rows, room)):
        yield Label(name, "end", TITLE, grid.top + (n + 0.5) * grid.cell_height - 0.6, room)
    room = grid.top - TITLE - 0.4
    for n, name in enumerate(_distinct(chart.columns, room) if grid.names == "turned" else chart.columns):
        left = grid.left + n * grid.cell_width
        if grid.names == "turned":
            yield Label(name, "turned", left + grid.cell_width / 2 - 0.6, grid.top - 0.4, room)
        elif grid.names == "line" or width(name) <= grid.cell_width:
            spare = max(0, width(name) - grid.cell_width)
            yield Label(name, "centre", left - spare / 2, grid.top - 1.5, grid.cell_width + spare)
        else:
            first, second = name.split()
            yield Label(first, "centre", left, grid.top - 2.7, grid.cell_width, beneath=second)


def _band_names(chart: Heatmap, grid: Grid) -> Iterator[Label]:
    room = grid.left - TITLE - 0.5
    for name, middle in _spaced(_distinct(chart.bands, room), chart.groups, grid.cell_height):
        yield Label(name, "end", TITLE, grid.top + middle - 0.6, room)
    room = grid.top - TITLE - 0.4
    for name, middle in _spaced(_distinct(chart.bands, room), chart.groups, grid.cell_width):
        yield Label(name, "turned", grid.left + middle - 0.6, grid.top - 0.4, room)


def _spaced(names: Sequence[str], sizes: Sequence[int], cell: float) -> list[tuple[str, float]]:
    """Each group's name and middle. Where two names would overlap, the larger group keeps its own."""
    middles = [(end - size / 2) * cell for size, end in zip(sizes, accumulate(sizes), strict=True)]
    kept: list[int] = []
    for n in sorted(range(len(sizes)), key=lambda n: -sizes[n]):
        if all(abs(middles[n] - middles[other]) >= LINE for other in kept):
            kept.append(n)
    return [(names[n], middles[n]) for n in sorted(kept)]


def _numbers(chart: Heatmap, grid: Grid) -> Iterator[Label]:
    """In reading order. Cells too narrow for 100 get no number, or only the least would have one."""
    room = grid.cell_width - 0.1 if grid.cell_width - 0.1 >= width("100") else 0
    for n, cell in sorted(enumerate(chart.cells), key=lambda pair: (pair[1].row, pair[1].column)):
        text = next((text for text in cell.texts if width(text) <= room), "")
        has_room = grid.cell_height >= 2.5 and width(cell.beneath) <= grid.cell_width
        beneath = cell.beneath if text and has_room else ""
        is_dark = palette.contrast_with_white(palette.shade(cell.hue, cell.strength)) >= 4.58
        side = "east" if 2 * cell.column >= len(chart.columns) - 1 else "west"
        edge = "south" if 2 * cell.row >= len(chart.rows) else "north"
        style = f"cell {side} {edge}{' dark' * is_dark}{' two' * bool(beneath)}"
        left, top = grid.left + cell.column * grid.cell_width, grid.top + cell.row * grid.cell_height
        yield Label(text, style, left, top, grid.cell_width, grid.cell_height, beneath, n)


def _image(chart: Heatmap, grid: Grid) -> str:
    from PIL import Image

    colors = np.full((len(chart.rows), len(chart.columns), 3), 0.975)
    for cell in chart.cells:
        colors[cell.row, cell.column] = palette.shade(cell.hue, cell.strength)
    tall, wide = (max(1, round(size * PIXELS_PER_EM)) for size in (grid.cell_height, grid.cell_width))
    pixels = (255 * colors).round().astype(np.uint8).repeat(tall, axis=0).repeat(wide, axis=1)
    if not chart.bands:  # such cells are too small to part
        pixels[::tall] = pixels[:, ::wide] = 255
    for start, end in pairwise([0, *accumulate(chart.groups)]):
        group = pixels[start * tall : end * tall + 1, start * wide : end * wide + 1]
        group[[0, -1]] = group[:, [0, -1]] = 255 * np.array(palette.rgb(palette.INK))
    Image.fromarray(pixels).save(content := io.BytesIO(), "PNG")
    return data_uri("png", content.getvalue())
