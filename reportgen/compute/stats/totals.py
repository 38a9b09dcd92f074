"""Totals and their ratios from a stratified sample.

The textbook (Wald) interval gives a stratum with no hits seen no variance, and so misses badly for
rare classes. These limits add one hit where it would matter most. They are this project's own
construction and rest on simulation, not proof: see docs/methods.md.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from reportgen.compute.stats.intervals import Rates
from reportgen.tally import Floats

ROUNDING = 1e-6  # of an item


class Span(NamedTuple):
    value: float
    low: float
    high: float

    def over(self, whole: float) -> "Span":
        return Span(*(end / whole for end in self)) if whole else UNKNOWN


UNKNOWN = Span(math.nan, math.nan, math.nan)


def as_rates(spans: Sequence[Span], n: Floats, top: float = 1) -> Rates:
    value, low, high = np.clip(np.array(spans, dtype=np.float64).reshape(-1, 3).T, 0, top)
    return Rates(value, low, high, n)


class Total(NamedTuple):
    value: float
    low: float
    high: float
    # What it is if none, or all, of the unchecked items are hits.
    least: float
    most: float

    def over(self, whole: float) -> Span:
        return Span(self.value, self.low, self.high).over(whole)

    def plus(self, amount: float) -> "Total":
        return Total(*(figure + amount for figure in self))

    def rest_of(self, whole: float) -> "Total":
        return Total(*(whole - end for end in (self.value, self.high, self.low, self.most, self.least)))


def total(sizes: Floats, checked: Floats, hits: Floats, level: float) -> Total:
    """ΣN·x/n over these strata. One with items and no checks makes it unknown."""
    sizes, checked, hits = (counts[sizes > 0] for counts in (sizes, checked, hits))
    whole, least = float(sizes.sum()), float(hits.sum())
    most = least + float((sizes - checked).sum())
    if not checked.all():
        return Total(*UNKNOWN, least, most)
    if (checked >= sizes).all():
        return Total(*[least] * 5)
    value = float((sizes * hits / checked).sum())
    low = max(whole - _upper(sizes, checked, checked - hits, level), least)
    high = min(_upper(sizes, checked, hits, level), most)
    return Total(value, min(low, value), max(high, value), least, most)


def _upper(sizes: Floats, checked: Floats, hits: Floats, level: float) -> float:
    """Suppose one more check and one more hit, where that moves the total most; then a Beta quantile."""
    from scipy.special import betaincinv

    whole, rates = sizes.sum(), hits / checked
    value, variances = float((sizes * rates).sum()), _variance(sizes, checked, rates)
    room = np.where(checked < sizes, sizes * (1 - rates) / (checked + 1), 0)
    if not room.any():
        return value
    moved = np.flatnonzero(room >= room.max() * (1 - 1e-12))  # each of a tie is tried
    raised = _variance(sizes[moved], checked[moved] + 1, (hits[moved] + 1) / (checked[moved] + 1))
    q = (value + room.max()) / whole
    v = np.unique(variances.sum() - variances[moved] + raised) / whole**2
    k = q * (1 - q) / v[v > 0]
    limits = betaincinv(k * q, k * (1 - q), (1 + level) / 2).tolist() + [q] * int(v[0] <= 0)
    return max(value, float(whole * max(limits)))


def _variance(sizes: Floats, checked: Floats, rates: Floats) -> Floats:
    return sizes * (sizes - checked) * rates * (1 - rates) / checked


def share(a: Total, b: Total) -> Span:
    """A/(A + B) for independent totals, by the method of variance estimates recovery (MOVER)."""
    if not a.value + b.value > 0:
        return UNKNOWN
    value = a.value / (a.value + b.value)
    if a.low == a.high and b.low == b.high:
        return Span(value, value, value)
    return Span(value, min(_lowest_share(a, b), value), max(1 - _lowest_share(b, a), value))


def _lowest_share(a: Total, b: Total) -> float:
    s, product = a.low * (2 * a.value - a.low), a.value * b.value
    if s <= 0:
        return 0
    # MOVER takes it to be unlikely that a total lies at its limit. Where most items were checked, a limit
    # can be the very count that was seen, which is likely; then both limits must be allowed at once.
    if a.low <= a.least + ROUNDING or b.high >= b.most - ROUNDING:
        return a.low / (a.low + b.high)
    return s / (s + product + math.sqrt(max(0, product**2 - s * b.high * (2 * b.value - b.high))))
