"""Colours and shapes. A verdict has both, so that it survives a grey print."""

from reportgen.narrate.view import Advice, Hue, MarkKind

RGB = tuple[float, float, float]

ACCENT = "#1f4e79"
INK, FAINT, RULE = "#1c2430", "#566070", "#d9dee5"
HUES: dict[Hue, str] = {"right": "#1f4e79", "wrong": "#c9610a", "silent": "#5f6670"}
USES: dict[Advice, str] = {
    "both": "#146c43", "label": "#1a5aa6", "screen": "#8a5a00", "manual": "#b3261e", "unknown": "#566070",
    "first": "#7a3e9d", "usual": "#566070",
}  # fmt: skip
# Each shape as an SVG path in a box of 10 by 10.
SHAPES: dict[Advice, str] = {
    "both": "M5 .5a4.5 4.5 0 1 0 .01 0z",
    "label": "M1 1h8v8H1z",
    "screen": "M0 1h10L5 9.5z",
    "manual": "M2.2 .4 5 3.2 7.8 .4 9.6 2.2 6.8 5 9.6 7.8 7.8 9.6 5 6.8 2.2 9.6 .4 7.8 3.2 5 .4 2.2z",
    "unknown": "M5 .5a4.5 4.5 0 1 0 .01 0zM5 2.2a2.8 2.8 0 1 1-.01 0z",
    "first": "M0 9h10L5 .5z",
    "usual": "M5 0 10 5 5 10 0 5z",
}
BAND = "#d5e0ec"
# Each as a matplotlib marker, with its fill and its outline.
MARKS: dict[MarkKind, tuple[str, str, str]] = {
    "low": ("v", USES["manual"], USES["manual"]),
    "high": ("^", USES["both"], USES["both"]),
    "unusual": ("D", HUES["wrong"], HUES["wrong"]),
    "pending": ("o", "white", FAINT),
    "failed": ("x", INK, INK),
    "threshold": ("D", HUES["wrong"], INK),
    "shift": ("|", HUES["wrong"], HUES["wrong"]),
}
LINES = (
    ("#1f4e79", "solid"),
    ("#c9610a", "dashed"),
    ("#146c43", "dashdot"),
    ("#7a3e9d", "dotted"),
    ("#8b939e", "solid"),
)


def rgb(color: str) -> RGB:
    """From #rrggbb or #rgb."""
    digits = color[1:] if len(color) == 7 else "".join(digit * 2 for digit in color[1:])
    red, green, blue = (channel / 255 for channel in bytes.fromhex(digits))
    return red, green, blue


def css(color: RGB) -> str:
    """As #rrggbb."""
    return "#" + bytes(round(255 * channel) for channel in color).hex()


def mixed(color: RGB, strength: float, ground: float = 1.0) -> RGB:
    """That much of the colour on white, or on another grey."""
    red, green, blue = (ground + (channel - ground) * strength for channel in color)
    return red, green, blue


def shade(hue: Hue, strength: float) -> RGB:
    """Mistakes are small shares, so their scale is stretched to keep them visible beside the diagonal."""
    return mixed(rgb(HUES[hue]), 0.06 + 0.94 * min(1, strength) ** (1 if hue == "right" else 0.6))


def contrast_with_white(color: RGB) -> float:
    """By the formula of WCAG 2."""
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in color)
    return 1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05)


def readable(color: str) -> str:
    """The colour, darkened until text in it has enough contrast on the palest tints."""
    darkened = rgb(color)
    while contrast_with_white(darkened) < 5.2:
        darkened = mixed(darkened, 0.95, ground=0)
    return css(darkened)
