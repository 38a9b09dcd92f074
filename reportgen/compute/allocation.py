"""How many items a spot check draws from each stratum, and what that can tell."""

import math
from dataclasses import dataclass

import numpy as np

from reportgen.compute.intervals import ratio, z_for
from reportgen.compute.totals import share, total
from reportgen.tally import Floats

# What a plan assumes of a model that nobody has checked yet.
ASSUMED_PRECISION = 0.9
ASSUMED_RECALL = 0.9


def spread(budget: int, pull: Floats, sizes: Floats, checked: Floats) -> Floats:
    """Half evenly, which pins each precision, and half by Neyman's rule, which serves the recalls."""
    room = (sizes - checked) * (pull > 0)
    even = _poured(
        min(budget, max(budget // 2, int(np.count_nonzero(room)))), np.sign(room), room, np.zeros(len(room))
    )
    return even + _poured(budget - int(even.sum()), np.sqrt(pull), room - even, checked + even)


def _poured(budget: int, weights: Floats, room: Floats, filled: Floats) -> Floats:
    """Whole additions within `room` that bring `filled` as near to the weights' proportions as they can."""
    if budget >= room.sum():
        return room
    low, high = 0.0, float(np.nanmax(ratio(room + filled + 1, weights)))
    for _ in range(100):
        middle = (low + high) / 2
        low, high = (
            (middle, high) if np.clip(middle * weights - filled, 0, room).sum() <= budget else (low, middle)
        )
    exact = np.clip(low * weights - filled, 0, room)
    whole: Floats = np.floor(exact)
    by_remainder = np.argsort(np.where(whole < room, whole - exact, 1), kind="stable")
    whole[by_remainder[: budget - int(whole.sum())]] += 1
    return whole


def first_pull(sizes: Floats) -> Floats:
    """As SpotCheck.pull, before any check: each class's misses are taken to lie evenly in the other strata."""
    called = sizes[:-1]
    elsewhere = sizes.sum() - called
    per_class = np.nan_to_num(ratio(ASSUMED_RECALL**2 * (1 - ASSUMED_RECALL), called * elsewhere))
    pull = sizes**2 * (per_class.sum() - np.append(per_class, 0))
    return (pull + ASSUMED_PRECISION * (1 - ASSUMED_PRECISION)) * (sizes > 0)


def most_for_margin(margin: float, level: float) -> int:
    return math.ceil(z_for(level) ** 2 / 4 / margin**2 + 1 / margin)


def for_margin(margin: float, size: float, level: float) -> int:
    """The fewest checks at which precision's interval is within the margin, whatever the precision."""
    low, high = 1, int(min(size, most_for_margin(margin, level)))
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if widest_margin(size, middle, level) <= margin else (middle + 1, high)
    return high


def widest_margin(size: float, checks: float, level: float) -> float:
    span = total(np.array([size]), np.array([checks], float), np.array([checks / 2]), level).over(size)
    return (span.high - span.low) / 2


@dataclass(frozen=True)
class Outlook:
    precision_margin: float  # at worst
    recall: tuple[float, float]  # the interval to expect if the model is as assumed


def outlook(c: int, sizes: Floats, checks: Floats, level: float) -> Outlook:
    own = np.arange(len(sizes)) == c
    misses = sizes[c] * ASSUMED_PRECISION * (1 - ASSUMED_RECALL) / ASSUMED_RECALL
    hits = checks * np.where(own, ASSUMED_PRECISION, min(1, misses / max(1, sizes.sum() - sizes[c])))
    recall = share(total(sizes * own, checks, hits, level), total(sizes * ~own, checks, hits, level))
    return Outlook(widest_margin(sizes[c], checks[c], level), (recall.low, recall.high))
