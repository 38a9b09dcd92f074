"""How many items a spot check draws from each stratum, and what that can tell."""

import math

import numpy as np

from reportgen.compute.stats.intervals import ratio, z_for
from reportgen.compute.stats.totals import share, total
from reportgen.tally import Floats

# What a plan assumes of a model that nobody has checked yet.
ASSUMED_PRECISION = 0.9
ASSUMED_RECALL = 0.9
# A margin wider than VAGUE tells little, and the plan then says what a USEFUL one would take.
VAGUE = 0.15
USEFUL = 0.1


def spread(budget: int, pull: Floats, sizes: Floats, checked: Floats) -> Floats:
    """Half evenly, which pins each precision, and half by Neyman's rule, which serves the recalls."""
    room = (sizes - checked) * (pull > 0)
    half = min(budget, max(budget // 2, int(np.count_nonzero(room))))  # at least one each, if it reaches
    even = _apportioned(half, np.sign(room), room, np.zeros(len(room)))
    return even + _apportioned(budget - int(even.sum()), np.sqrt(pull), room - even, checked + even)


def _apportioned(budget: int, weights: Floats, room: Floats, filled: Floats) -> Floats:
    """Whole additions within `room` that bring `filled` as near to the weights' proportions as they can."""
    if budget >= room.sum():
        return room
    low, high = 0.0, float(np.nanmax(ratio(room + filled + 1, weights)))
    for _ in range(100):
        middle = (low + high) / 2
        fits = np.clip(middle * weights - filled, 0, room).sum() <= budget
        low, high = (middle, high) if fits else (low, middle)
    exact = np.clip(low * weights - filled, 0, room)
    whole: Floats = np.floor(exact)
    by_remainder = np.argsort(np.where(whole < room, whole - exact, 1), kind="stable")
    whole[by_remainder[: budget - int(whole.sum())]] += 1
    return whole


def first_pull(sizes: Floats) -> Floats:
    """As SpotCheck.pull, before any check: a class's misses are taken to lie evenly in the other strata."""
    predicted = sizes[:-1]
    elsewhere = sizes.sum() - predicted
    per_class = np.nan_to_num(ratio(ASSUMED_RECALL**2 * (1 - ASSUMED_RECALL), predicted * elsewhere))
    pull = sizes**2 * (per_class.sum() - np.append(per_class, 0))
    return (pull + ASSUMED_PRECISION * (1 - ASSUMED_PRECISION)) * (sizes > 0)


def most_for_margin(margin: float, level: float) -> int:
    """No stratum needs more checks than this, however large."""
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


def assumed_rates(c: int, sizes: Floats) -> Floats:
    """The share of each stratum that is truly class c, if the model is as assumed.

    Its misses are taken to lie evenly among the other answers, and to be no more than half of those.
    """
    misses = sizes[c] * ASSUMED_PRECISION * (1 - ASSUMED_RECALL) / ASSUMED_RECALL
    elsewhere = min(0.5, misses / max(1, sizes.sum() - sizes[c]))
    return np.where(np.arange(len(sizes)) == c, ASSUMED_PRECISION, elsewhere)


def recall_margin(c: int, sizes: Floats, checks: Floats, rates: Floats, level: float) -> float:
    """Half the width to expect of class c's recall, if it makes up these shares of the strata."""
    is_own = np.arange(len(sizes)) == c
    recall = share(*(total(sizes * part, checks, checks * rates, level) for part in (is_own, ~is_own)))
    return (recall.high - recall.low) / 2


def checks_for_recall(c: int, sizes: Floats, checks: Floats, rates: Floats, level: float) -> int:
    """About how many checks in all, spread as these are, would bring that margin down to USEFUL."""

    def grown(by: float) -> Floats:
        return np.minimum(np.ceil(checks * by), sizes)

    low, high = 1.0, float(sizes.max())
    while high > 1.02 * low:
        middle = math.sqrt(low * high)
        enough = recall_margin(c, sizes, grown(middle), rates, level) <= USEFUL
        low, high = (low, middle) if enough else (middle, high)
    return int(min(float(f"{grown(high).sum():.2g}"), sizes.sum()))
