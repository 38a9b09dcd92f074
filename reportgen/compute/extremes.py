"""What stands apart from the rest by more than chance: the best and weakest classes, the largest count."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from reportgen.compute.estimates import ClassRates
from reportgen.compute.stats.intervals import Rates, z_for
from reportgen.tally import Floats


def extremes(rates: ClassRates, labels: Sequence[str], level: float) -> dict[str, Any]:
    """By F1, under their names in the result's `overall`. Each is None unless it stands apart."""
    occurring = np.flatnonzero(rates.actual > 0)
    ends = zip(("best", "weakest"), apart(rates.f1[occurring], 1), strict=True)
    return {name: labels[occurring[places[0]]] if places else None for name, places in ends}


def apart(rates: Rates, most: int) -> tuple[list[int], list[int]]:
    """The places of the fewest rates, up to `most`, that are clearly above all the others; and below."""
    down, up = rates.value - rates.low, rates.high - rates.value
    return _leaders(rates.value, down, up, most), _leaders(-rates.value, up, down, most)


def clear_firsts(amounts: Sequence[float], seen: Sequence[float], level: float, most: int = 1) -> list[int]:
    """The same for the largest amounts, each of which rests on so many independent items."""
    values = np.array(amounts, float)
    reach = z_for(level) * values / np.sqrt(np.fmax(seen, 1e-9))
    return _leaders(values, reach, reach, most)


def _leaders(values: Floats, down: Floats, up: Floats, most: int) -> list[int]:
    """A difference's limit combines the reaches of the two intervals, as in Newcombe's method."""
    order = np.argsort(-values, kind="stable")[: np.count_nonzero(~np.isnan(values))]
    for size in range(1, min(most, len(order) - 1) + 1):
        first, rest = order[:size, None], order[size:]
        if (values[first] - values[rest] > np.hypot(down[first], up[rest])).all():
            return list(map(int, order[:size]))
    return []
