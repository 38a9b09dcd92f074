"""One-sided tests, and the correction for making many. A small p says that the rate fell, or is lower."""

import numpy as np
from numpy.typing import ArrayLike

from reportgen.compute.stats.distributions import normal_cdf
from reportgen.compute.stats.intervals import ratio
from reportgen.tally import Flags, Floats

ALPHA = 0.05
FALSE_LEADS = 0.2  # the share of a long list of suspects that may be chance
NORMAL_ENOUGH = 10_000  # past this variance of a count, an exact test and a z-test agree


def error_shares(guarded: Flags) -> Floats:
    """Each test's share of the error rate. The guarded have half, or an even share if that is more."""
    few, tests = np.count_nonzero(guarded), len(guarded)
    if not 0 < few < tests / 2:
        return np.ones(tests) / tests
    return np.where(guarded, 0.5 / few, 0.5 / (tests - few))


def holm(p_values: ArrayLike, alpha: float = ALPHA, guarded: Flags | None = None) -> Flags:
    """Which tests stay significant. An undefined one counts as made, and not significant.

    The tests marked in `guarded` have half of `alpha` to themselves, however many others there are.
    """
    p = np.nan_to_num(np.asarray(p_values, float), nan=1)
    weights = np.ones(len(p)) if guarded is None else error_shares(guarded)
    order = np.argsort(p / weights, kind="stable")
    remaining = np.cumsum(weights[order][::-1])[::-1]
    significant = np.zeros(len(p), bool)
    significant[order] = np.logical_and.accumulate(p[order] <= alpha * weights[order] / remaining)
    return significant


def holm_adjusted(p_values: ArrayLike) -> Floats:
    """The least `alpha` at which `holm` keeps each test. An undefined one stays undefined."""
    given = np.asarray(p_values, float)
    order, adjusted = np.argsort(given, kind="stable"), np.empty(len(given))
    adjusted[order] = np.maximum.accumulate(given[order] * np.arange(len(given), 0, -1)).clip(max=1)
    return adjusted


def suspect(p_values: ArrayLike) -> Flags:
    """Which tests deserve a look: a far milder allowance for their number than Holm's.

    Either chance gives so small a p at most once among them all, or Benjamini and Hochberg's rule picks it.
    """
    p = np.nan_to_num(np.asarray(p_values, float), nan=1)
    ranked = np.sort(p)
    limits = np.maximum(1, FALSE_LEADS * np.arange(1, len(p) + 1)) / len(p)
    return p <= ranked[ranked <= limits].max(initial=-1)


def mcnemar_mid_p(lost: ArrayLike, gained: ArrayLike, chance: ArrayLike = 0.5) -> Floats:
    """P(X > lost) + P(X = lost)/2, for X binomial over lost + gained at this chance."""
    from scipy.special import betainc

    b, c = np.asarray(lost, float), np.asarray(gained, float)
    at_least = np.where(b > 0, betainc(np.fmax(b, 1e-9), c + 1, chance), 1)
    more = np.where(c > 0, betainc(b + 1, np.fmax(c, 1e-9), chance), 0)
    return (at_least + more) / 2


def upper_tail(excess: ArrayLike, variance: ArrayLike) -> Floats:
    z = ratio(excess, np.sqrt(np.maximum(variance, 0)))
    return np.where(np.isnan(z), 0.5, normal_cdf(-z))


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
        counts = np.round([after[at] * n_after[at], n_after[at], before[at] * n_before[at], n_before[at]])
        tail = _hypergeometric_tail(1 if exact else 0.5, *counts)
        p[at] = max(p[at], tail) if p[at] < 0.5 else min(p[at], tail)
    return p


def _hypergeometric_tail(tie: float, hits: float, size: float, other_hits: float, other_size: float) -> float:
    """The chance of fewer hits, plus `tie` times that of as many. scipy.stats' takes hours on billions."""
    both = hits + other_hits
    mean = both * size / max(1, size + other_size)
    reach = min(12 * NORMAL_ENOUGH**0.5, 12 * mean**0.5) + 50
    x = np.arange(max(0, both - other_size, int(mean - reach)), min(size, both, int(mean + reach)) + 1)
    to_next = ((size - x) * (both - x) / ((x + 1) * (other_size - both + x + 1)))[:-1]
    logs = np.append(0, np.log(to_next).cumsum())
    chances = np.exp(logs - logs.max())
    return float(chances @ np.where(x == hits, tie, x < hits) / chances.sum())
