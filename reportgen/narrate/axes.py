"""Axes for rates."""

import math
from collections.abc import Iterable

from reportgen.narrate import figures
from reportgen.narrate.view import Axis, Text

STEPS = (0.0001, 0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.25)


def rate_axis(
    title: Text, values: Iterable[float | None] = (0, 1), least_span: float = 0.04, most: int = 5
) -> Axis:
    """Round percentages that take in all the values."""
    known = [value for value in values if value is not None] or [0, 1]
    spare = max(0, least_span - (max(known) - min(known))) / 2
    low, high = max(0, min(known) - spare), min(1, max(known) + spare)
    for step in STEPS:
        first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
        if last - first <= most:
            break
    ticks = tuple((n * step, figures.stated(n * step)) for n in range(first, last + 1))
    return Axis(title, first * step, last * step, ticks)
