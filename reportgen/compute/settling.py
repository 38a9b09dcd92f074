"""How much more evidence would probably make a verdict firm, from its rates and what they are worth.

The present estimate is itself uncertain, so the plan is predictive: it averages over where the true rate
may lie. Rates are taken on the arcsine scale, on which n items give a variance of 1/n at any rate.
"""

from collections.abc import Callable

import numpy as np

from reportgen.compute.stats.distributions import normal_cdf
from reportgen.compute.stats.intervals import Rates, ratio, z_for
from reportgen.tally import Floats

ASSURANCE = 0.9  # the predictive chance of a firm verdict that a plan must have
NEAR = 0.03  # a rate that is open may lie this near its target, however far off it was measured
POWER = 0.85  # with which a plan must settle such a rate
STEPS = 14  # of bisection, which leave the answer within a thousandth


def _angle(rate: Floats) -> Floats:
    return np.asarray(2 * np.arcsin(np.sqrt(np.clip(rate, 0, 1))))


def sides(gap: Floats, error: Floats, reach: Floats, growth: Floats) -> tuple[Floats, Floats]:
    """The chances that, with `growth` times the evidence, an interval lies wholly below 0, and wholly above.

    It is now centred on `gap` with this standard error, and extends by `reach` either way.
    """
    drift, needed = np.fmax(error * np.sqrt(1 - 1 / growth), 1e-12), reach / np.sqrt(growth)
    return normal_cdf((-gap - needed) / drift), normal_cdf((gap - needed) / drift)


def sides_of_target(rates: Rates, target: Floats, level: float, growth: Floats) -> tuple[Floats, Floats]:
    """As `sides`. A rate that is undefined meets no target."""
    centre = (rates.value * rates.n + 0.5) / (rates.n + 1)
    error = np.sqrt(ratio(1, rates.n)) * (rates.high > rates.low)
    below, above = sides(_angle(centre) - _angle(target), error, z_for(level) * error, growth)
    return np.nan_to_num(below, nan=1), np.nan_to_num(above)


def size_to_resolve(target: Floats, level: float) -> Floats:
    """The items that it takes to tell from its target a rate that is NEAR it, on the harder side."""
    gap = np.abs(_angle(target - np.where(target > 0.5, NEAR, -NEAR)) - _angle(target))
    return np.asarray(((z_for(level) + z_for(2 * POWER - 1)) / gap) ** 2)


def least_growth(chance: Callable[[Floats], Floats], least: Floats, most: Floats) -> Floats:
    """The growth within these limits at which the chance reaches ASSURANCE; inf if it does not."""
    low, high = least, np.fmax(least, most)
    possible = chance(high) >= ASSURANCE
    for _ in range(STEPS):
        middle = np.sqrt(low * high)
        enough = chance(middle) >= ASSURANCE
        low, high = np.where(enough, low, middle), np.where(enough, middle, high)
    return np.where(possible, high, np.inf)
