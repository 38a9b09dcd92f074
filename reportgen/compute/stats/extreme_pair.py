"""Which two of several rates lie furthest apart, allowing for their having been picked for that."""

from dataclasses import dataclass

import numpy as np

from reportgen.compute.stats.intervals import Rates, wilson
from reportgen.compute.stats.significance import two_proportion_p
from reportgen.result.values import Estimate
from reportgen.tally import Floats, Ints


@dataclass(frozen=True)
class Candidates:
    """The pairs that could be the widest or the surest, the widest first."""

    lower: Ints
    higher: Ints
    p: Floats  # corrected for all the pairs, in either order

    @classmethod
    def among(cls, rates: Rates) -> "Candidates":
        """Of two or more rates, all defined."""
        ends = _outermost(rates.value, rates.n), _outermost(-rates.value, rates.n)
        lower, higher = (side.ravel() for side in np.meshgrid(*ends))
        is_pair = rates.value[lower] < rates.value[higher]
        lower, higher = (lower[is_pair], higher[is_pair]) if is_pair.any() else np.array([[0], [1]])
        order = np.argsort(rates.value[lower] - rates.value[higher], kind="stable")
        low, high, m = rates[lower[order]], rates[higher[order]], len(rates.n)
        p = two_proportion_p(high.value, high.n, low.value, low.n, exact=True)
        return cls(lower[order], higher[order], np.minimum(p * m * (m - 1), 1))


def _outermost(values: Floats, sizes: Floats) -> Ints:
    """Those for which no other is both lower and larger."""
    order = np.lexsort((-sizes, values))
    return order[sizes[order] > np.maximum.accumulate(np.append(0, sizes[order]))[:-1]]


def for_every_pair(rates: Rates, level: float) -> Rates:
    """With limits wide enough for the gaps between all the pairs to hold at once."""
    pairs = max(1, len(rates.n) * (len(rates.n) - 1) // 2)
    return wilson(rates.value, rates.n, 1 - (1 - level) / pairs).covering(rates)


def gap_between(low: Rates, high: Rates) -> Estimate:
    """With Newcombe's interval, which joins the two rates' own."""
    gap = float(high.value - low.value)
    below, above = np.hypot(high.value - high.low, low.high - low.value), _reach_above(low, high)
    return Estimate(gap, max(gap - float(below), -1), min(gap + float(above), 1))


def largest_allowed(rates: Rates) -> float:
    """The highest upper limit of the gap between any two of these."""
    low, high = rates[:, None], rates[None, :]
    limits = high.value - low.value + _reach_above(low, high)
    np.fill_diagonal(limits, 0)
    return min(float(limits.max()), 1)


def _reach_above(low: Rates, high: Rates) -> Floats:
    return np.hypot(high.high - high.value, low.value - low.low)
