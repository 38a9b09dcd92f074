"""One-sided tests, and the correction for making many. A small p says that the rate fell, or is lower."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betainc, ndtr

from reportgen.compute.stats.intervals import ratio
from reportgen.tally import Flags, Floats

ALPHA = 0.05
NORMAL_ENOUGH = 10_000  # past this variance of a count, an exact test and a z-test agree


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


def two_proportion_p(
    before: Floats, n_before: Floats, after: Floats, n_after: Floats, exact: bool = False
) -> Floats:
    """The pooled z-test, held back by the hypergeometric tail wherever that is the more cautious.

    The z-test alone cries wolf when the groups differ in size and mistakes are rare. The tail is a
    mid-p, so that 1 − p tests for a rise; with `exact` it is Fisher's, for a fall only.
    """
    before, n_before, after, n_after = np.broadcast_arrays(before, n_before, after, n_after)
    pooled = ratio(before * n_before + after * n_after, n_before + n_after)
    p = upper_tail(before - after, pooled * (1 - pooled) * (ratio(1, n_before) + ratio(1, n_after)))
    variance = pooled * (1 - pooled) * ratio(n_before * n_after, n_before + n_after)
    for at in np.flatnonzero((np.minimum(p, 1 - p) <= ALPHA) & (variance < NORMAL_ENOUGH)):
        tail = _hypergeometric_tail(after[at], n_after[at], before[at], n_before[at], 1 if exact else 0.5)
        p[at] = max(p[at], tail) if p[at] < 0.5 else min(p[at], tail)
    return p


def _hypergeometric_tail(rate: float, size: float, other_rate: float, other_size: float, tie: float) -> float:
    """The chance of fewer hits in the first group, plus `tie` times that of as many, if both share a rate."""
    seen, n = round(rate * size), round(size)
    hits, whole = seen + round(other_rate * other_size), n + round(other_size)
    if n in (0, whole):
        return 0.5
    mean = n * hits / whole
    reach = 12 * math.sqrt(mean * (1 - hits / whole) * (1 - n / whole)) + 50
    x = np.arange(max(0, n + hits - whole, int(mean - reach)), min(n, hits, int(mean + reach)) + 1.0)
    steps = (n - x[:-1]) * (hits - x[:-1]) / ((x[:-1] + 1) * (whole - n - hits + x[:-1] + 1))
    logs = np.append(0, np.log(steps).cumsum())
    chances = np.exp(logs - logs.max())
    return float((chances[x < seen].sum() + tie * chances[x == seen].sum()) / chances.sum())
