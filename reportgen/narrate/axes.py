"""Axes for rates and for dates."""

import datetime as dt
import math
from collections.abc import Iterable, Sequence

from reportgen.narrate import figures
from reportgen.narrate.view import Axis, Text
from reportgen.narrate.words import Words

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


def date_axis(words: Words, days: Sequence[float], every: str, most_steps: int) -> Axis:
    """For day numbers in order. The ticks count back from the last, and are written as every date is."""
    places = days if every != "day" else range(int(days[0]), int(days[-1]) + 1)
    step = math.ceil((len(places) - 1) / most_steps) or 1
    ticks = tuple(
        (float(day), words.date(dt.date.fromordinal(int(day)).isoformat())) for day in places[::-step]
    )
    margin = max(days[-1] - days[0], 1) / (2 * max(len(places) - 1, 1))
    return Axis("", days[0] - margin, days[-1] + margin, ticks)
