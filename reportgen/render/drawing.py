"""What all charts share. matplotlib draws the marks, and the words are laid over them as HTML.

That way any script is shaped and falls back to another font as it does in the text, stays
selectable, and is never parsed as chart markup. Lengths are in ems of a chart's text.
"""

import base64
import io
from dataclasses import dataclass
from typing import TYPE_CHECKING

from reportgen.narrate.view import Text

if TYPE_CHECKING:
    from matplotlib.axes import Axes

POINTS_PER_EM = 7.5
FULL, HALF = 65.0, 31.0  # the width of a page's text, and of one of two charts side by side


@dataclass(frozen=True, slots=True)
class Label:
    """A box of text. `style` names classes of the stylesheet."""

    text: Text
    style: str
    left: float
    top: float
    width: float
    height: float = 1.2
    beneath: str = ""
    cell: int | None = None  # which of a heatmap's cells this is
    tip: Text = ""  # shown on hover


@dataclass(frozen=True)
class Drawing:
    width: float
    height: float
    image: str  # a data: URI
    frame: tuple[float, float, float, float]  # where the image goes: left, top, width, height
    labels: tuple[Label, ...]


def canvas(width: float, height: float) -> "Axes":
    """Axes that fill an image of that size, with y running down."""
    from matplotlib.figure import Figure

    figure = Figure((width * POINTS_PER_EM / 72, height * POINTS_PER_EM / 72), frameon=False)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0), autoscale_on=False)
    axes.set_axis_off()
    return axes


def as_image(axes: "Axes") -> str:
    """What was drawn, as an SVG in a data: URI."""
    from matplotlib.backends.backend_svg import FigureCanvasSVG

    content, no_metadata = io.BytesIO(), dict.fromkeys(("Date", "Creator", "Format", "Type"))
    FigureCanvasSVG(axes.figure.figure).print_svg(content, metadata=no_metadata)
    svg = content.getvalue()
    return "data:image/svg+xml;base64," + base64.b64encode(svg[svg.index(b"<svg") :]).decode()
