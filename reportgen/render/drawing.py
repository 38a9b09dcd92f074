"""What all charts share. The marks are an image, and the words are laid over them as HTML.

That way any script is shaped and falls back to another font as it does in the text, stays
selectable, and is never parsed as chart markup. Lengths are in ems of a chart's text.
"""

import base64
from dataclasses import dataclass

from reportgen.narrate.view import Text

POINTS_PER_EM = 7.5
FULL, HALF = 65.0, 31.0  # the width of a page's text, and of one of two charts side by side
PHONE = 36.0  # the width that a phone shows at a size that can be read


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


def data_uri(kind: str, content: bytes) -> str:
    """An image of that kind, such as "png"."""
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
