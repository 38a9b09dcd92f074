"""One-sided tests, and the correction for making many. A small p says that the rate fell, or is lower."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betainc, gammaln, ndtr

from reportgen.compute.intervals import ratio
from reportgen.tally import Flags, Floats

ALPHA = 0.05


def holm(p_values: ArrayLike, alpha: float = ALPHA) -> Flags:
    """Which tests stay significant. An undefined one counts as made, and not significant."""
    p = np.nan_to_num(np.asarray(p_values, float), nan=1)
    order = np.argsort(p, kind="stable")
    significant = np.zeros(len(p), bool)
    significant[order] = np.logical_and.accumulate(p[order] <= alpha / np.arange(len(p), 0, -1))
    return significant


def mcnemar_mid_p(lost: ArrayLike, gained: ArrayLike) -> Floats:
    """P(X > lost) + P(X = lost)/2, for X binomial over lost + gained at one half."""
    b, c = np.asarray(lost, float), np.asarray(gained, float)
    at_least = np.where(b > 0, betainc(np.maximum(b, 1), c + 1, 0.5), 1)
    more = np.where(c > 0, betainc(b + 1, np.maximum(c, 1), 0.5), 0)
    return (at_least + more) / 2


def upper_tail(excess: ArrayLike, variance: ArrayLike) -> Floats:
    z = ratio(excess, np.sqrt(np.maximum(variance, 0)))
    return np.where(np.isnan(z), 0.5, ndtr(-z))


def paired_precision_p(b: Floats, c: Floats, e: Floats, r: Floats, pooled: Floats) -> Floats:
    """b and c are right calls lost and gained; e and r are false calls added and removed."""
    u, w = 1 - pooled, pooled
    return upper_tail(u * (b - c) + w * (e - r), u**2 * (b + c) + w**2 * (e + r))


def two_proportion_p(before: Floats, n_before: Floats, after: Floats, n_after: Floats) -> Floats:
    pooled = ratio(before * n_before + after * n_after, n_before + n_after)
    return upper_tail(before - after, pooled * (1 - pooled) * (ratio(1, n_before) + ratio(1, n_after)))


def fisher_p(hits: float, n: float, other_hits: float, other_n: float) -> float:
    """The chance of this few hits or fewer in the first group, if both groups share one rate."""
    x, n, total_hits, whole = (
        round(hits),
        round(n),
        round(hits) + round(other_hits),
        round(n) + round(other_n),
    )
    if n in (0, whole) or x * whole >= n * total_hits:
        return 1.0  # not below its share, so never significant
    below = np.arange(max(0, n + total_hits - whole, x - 10 * math.isqrt(n) - 50), x + 1)
    return float(
        np.exp(_choose(total_hits, below) + _choose(whole - total_hits, n - below) - _choose(whole, n)).sum()
    )


def _choose(n: int, k: ArrayLike) -> Floats:
    return np.asarray(gammaln(n + 1) - gammaln(np.add(k, 1)) - gammaln(np.subtract(n + 1, k)))
