"""Totals and their ratios from a stratified sample.

The textbook (Wald) interval gives a stratum with no hits seen no variance, and so misses badly for
rare classes. These limits add one hit where it would matter most. They are this project's own
construction and rest on simulation, not proof: see docs/spot-checks.md.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import betaincinv

from reportgen.tally import Floats


class Span(NamedTuple):
    value: float
    low: float
    high: float

    def over(self, whole: float) -> "Span":
        return Span(*(each / whole for each in self)) if whole else UNKNOWN

    def plus(self, amount: float) -> "Span":
        return Span(*(each + amount for each in self))

    def rest_of(self, whole: float) -> "Span":
        return Span(whole - self.value, whole - self.high, whole - self.low)


UNKNOWN = Span(math.nan, math.nan, math.nan)


def total(sizes: Floats, checked: Floats, hits: Floats, level: float) -> Span:
    """ΣN·x/n over these strata. One with items and no checks makes it unknown."""
    sizes, checked, hits = (each[sizes > 0] for each in (sizes, checked, hits))
    if not checked.all():
        return UNKNOWN
    whole, value = float(sizes.sum()), float((sizes * hits / checked).sum())
    if (checked >= sizes).all():
        return Span(*[float(hits.sum())] * 3)
    high = min(_upper(sizes, checked, hits, level), whole - (checked - hits).sum())
    low = max(whole - _upper(sizes, checked, checked - hits, level), hits.sum())
    return Span(value, min(float(low), value), max(float(high), value))


def _upper(sizes: Floats, checked: Floats, hits: Floats, level: float) -> float:
    """Suppose one more check and one more hit, where that moves the total most; then a Beta quantile."""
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


def share(a: Span, b: Span) -> Span:
    """A/(A + B) for independent totals, by the method of variance estimates recovery (MOVER)."""
    if not a.value + b.value > 0:
        return UNKNOWN
    value = a.value / (a.value + b.value)
    return Span(value, min(_lowest_share(a, b), value), max(1 - _lowest_share(b, a), value))


def _lowest_share(a: Span, b: Span) -> float:
    s, product = a.low * (2 * a.value - a.low), a.value * b.value
    if s <= 0:
        return 0
    return s / (s + product + math.sqrt(max(0, product**2 - s * b.high * (2 * b.value - b.high))))
