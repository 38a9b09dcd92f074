"""The normal distribution, and the beta and gamma quantiles behind the intervals of every report.

scipy has them too, and the tests hold these to it, but importing scipy.special takes longer than
all of a small report's arithmetic. What only some reports need is imported from scipy where it is used.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from reportgen.tally import Floats

# ∫ f from 0 to ∞ is about WEIGHTS · f(NODES), if f fades within a few units: Takahasi and Mori's rule.
_STEP = 1 / 9
_GRID = np.arange(-3.3, 3.7, _STEP)
NODES = np.exp(_GRID - np.exp(-_GRID))
WEIGHTS = _STEP * NODES * (1 + np.exp(-_GRID))
SETTLED = 1e-4  # a step of Halley's that mends a relative error this small leaves about its cube
MOST_STEPS = 50
VAST = 1e30  # at this b, b times Beta(a, b) is Gamma(a) to every digit


def normal_cdf(z: ArrayLike) -> Floats:
    return _each(math.erfc, np.divide(z, -math.sqrt(2))) / 2


def normal_quantile(chance: ArrayLike) -> Floats:
    return _each(NormalDist().inv_cdf, chance)


def gamma_quantile(shape: Floats, tail: float) -> Floats:
    """The value that Gamma(shape) is under with chance `tail`, which is a half at most. For shapes over 0."""
    shapes, places = np.unique(shape, return_inverse=True)
    return _gamma_quantiles(shapes.tobytes(), tail)[places]


@lru_cache
def _gamma_quantiles(shapes: bytes, tail: float) -> Floats:
    """Every slice asks for the same few counts."""
    return VAST * beta_odds(np.frombuffer(shapes), VAST, tail)


def beta_odds(a: ArrayLike, b: ArrayLike, tail: float) -> Floats:
    """x/(1 − x) for the x that Beta(a, b) is under with chance `tail`. Odds keep their digits near 0 and 1.

    For a tail of a half at most. NaN unless a > 0 and b ≥ 1.
    """
    pairs = np.asarray(np.add(a, np.multiply(b, 1j)))  # as complex numbers, so that each is solved once
    odds, known = np.full(pairs.shape, np.nan), (pairs.real > 0) & (pairs.imag >= 1) & np.isfinite(pairs)
    distinct, places = np.unique(pairs[known], return_inverse=True)
    with np.errstate(over="ignore"):  # far out in the tail, where the density is 0
        odds[known] = _odds(np.maximum(distinct.real, 1 / VAST), distinct.imag, tail)[places]
    return odds


def _odds(a: Floats, b: Floats, tail: float) -> Floats:
    """Halley's method on the logarithm of the tail's area, which is concave in the log odds.

    `at` is the log odds less their mode, log(a/b). It starts at a normal quantile, moved for the skew.
    """
    z, variance = NormalDist().inv_cdf(tail), 1 / a + 1 / b
    skew, normal = (z * z + 2) / 6, z * np.sqrt(variance)
    at = normal - skew / a + np.minimum(skew / b, -normal / 2)
    of_both, of_a, of_b = _stirling(np.array([a + b, a, b]))
    log_peak = of_both - of_a - of_b - np.log(math.tau * variance) / 2
    rows = np.arange(len(a))
    for _ in range(MOST_STEPS):
        if not len(rows):
            break
        log_height, slope, width = _tail_shape(a[rows], b[rows], at[rows])
        excess = log_peak[rows] + log_height + np.log(width / tail)
        at[rows] -= excess * width / np.maximum(1 + excess * (1 - slope * width) / 2, 0.5)
        rows = rows[abs(excess) > SETTLED]
    return a / b * np.exp(at)


def _tail_shape(a: Floats, b: Floats, at: Floats) -> tuple[Floats, Floats, Floats]:
    """At `at`: log(density / that at the mode), its slope, and the area to the left over the density."""
    both, odds = a + b, a / b * np.exp(at)
    slope, bend = (a - b * odds) / (1 + odds), both * odds / (1 + odds) ** 2
    reach = 1 / (abs(slope) + np.sqrt(bend))
    # Seen from the side of the smaller shape, so that no two huge terms have to cancel.
    small, side = np.minimum(a, b)[:, None], np.where(a <= b, 1, -1)[:, None]
    places = side * (at[:, None] - reach[:, None] * np.append(0, NODES))
    logs = small * places - both[:, None] * np.log1p(small / both[:, None] * np.expm1(places))
    return logs[:, 0], slope, reach * (WEIGHTS * np.exp(logs[:, 1:] - logs[:, :1])).sum(axis=1)


def _stirling(x: Floats) -> Floats:
    """What Stirling's formula leaves of log Γ(x). Its series takes over before the difference blurs."""
    rest, few = 1 / (12 * x) - 1 / (360 * x**3) + 1 / (1260 * x**5), x[x < 50]
    rest[x < 50] = _each(math.lgamma, few) - (few - 0.5) * np.log(few) + few - math.log(math.tau) / 2
    return rest


def _each(function: Callable[[float], float], values: ArrayLike) -> Floats:
    return np.fromiter(map(function, np.ravel(values).tolist()), float).reshape(np.shape(values))
