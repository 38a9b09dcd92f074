"""Rates with their intervals, many at a time. NaN is undefined."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaincinv

from reportgen.result import Estimate
from reportgen.tally import Floats

# Sums of weights carry rounding in their last digits; a rate this near a limit meets it.
SLACK = 1e-12
# Kish's effective size stands unless it understates the variance by more than this factor.
KISH_TOLERANCE = 1.1


@dataclass(frozen=True)
class Rates:
    value: Floats
    low: Floats
    high: Floats
    n: Floats  # how many items each rests on

    def __getitem__(self, rows: Any) -> "Rates":
        return Rates(self.value[rows], self.low[rows], self.high[rows], self.n[rows])

    def estimates(self) -> list[Estimate]:
        columns = (np.atleast_1d(each).tolist() for each in (self.value, self.low, self.high))
        return [Estimate(*map(defined, row)) for row in zip(*columns, strict=True)]

    def estimate(self) -> Estimate:
        return self.estimates()[0]


@dataclass(frozen=True)
class Mass:
    """Σw and Σw² of groups of items. Without weights, both are the count."""

    w: Floats
    w2: Floats

    def __getitem__(self, rows: Any) -> "Mass":
        return Mass(self.w[rows], self.w2[rows])

    def __add__(self, other: "Mass") -> "Mass":
        return Mass(self.w + other.w, self.w2 + other.w2)

    def __sub__(self, part: "Mass") -> "Mass":
        return Mass(difference(self.w, part.w), difference(self.w2, part.w2))

    def sum(self) -> "Mass":
        return Mass(np.asarray(self.w.sum()), np.asarray(self.w2.sum()))

    @property
    def typical(self) -> Floats:
        """The weight of an item picked in proportion to its weight."""
        return ratio(self.w2, self.w)


def difference(whole: Any, part: Floats) -> Floats:
    """Sums of weights that should cancel leave a trace, which must not pass for items."""
    rest = whole - part
    is_trace = (rest < 1e-12 * whole) & ((rest < 0.5) | (whole > 2.0**53))
    return np.where(is_trace, 0, rest)


def defined(value: Any) -> float | None:
    return None if value is None or value != value else float(value)


def ratio(top: ArrayLike, bottom: ArrayLike) -> Floats:
    return np.asarray(np.divide(top, np.where(np.greater(bottom, 0), bottom, np.nan), dtype=np.float64))


def z_for(level: float) -> float:
    return NormalDist().inv_cdf((1 + level) / 2)


def effective_size(hits: Mass, whole: Mass, unseen: ArrayLike = 0) -> Floats:
    """How many unweighted items would measure hits/whole as well. Without weights it is the count.

    Kish's (Σw)²/Σw² assumes that hits and misses weigh alike. Where the rarer of the two is the
    heavier, the rate's linearised variance is larger, and sets the size instead. Each kind's weight
    is judged with one more item of that kind; `unseen` is what a further miss might weigh.
    """
    usual, misses = whole.typical, whole - hits
    heavy = np.fmax(usual, unseen)
    per_hit = (hits + Mass(usual, usual**2)).typical
    per_miss = (misses + Mass(heavy, heavy**2)).typical
    share = ratio(hits.w, whole.w)
    per_item = (1 - share) * per_hit + share * per_miss
    return np.fmax(ratio(whole.w, np.where(per_item > KISH_TOLERANCE * usual, per_item, usual)), 0)


def proportion(hits: Mass, whole: Mass, level: float, unseen: ArrayLike = 0) -> Rates:
    return wilson(ratio(hits.w, whole.w), effective_size(hits, whole, unseen), level)


def wilson(share: ArrayLike, size: ArrayLike, level: float) -> Rates:
    p, n, z = np.clip(np.asarray(share, float), 0, 1), np.asarray(size, float), z_for(level)
    centre = (n * p + z * z / 2) / (n + z * z)
    half = z * np.sqrt(n * p * (1 - p) + z * z / 4) / (n + z * z)
    high = np.where(p == 1, 1, np.clip(centre + half, p, 1))
    return Rates(p, np.clip(centre - half, 0, p), high, n)


def clopper_pearson(share: ArrayLike, size: ArrayLike, level: float) -> Rates:
    p, n, tail = np.clip(np.asarray(share, float), 0, 1), np.asarray(size, float), (1 - level) / 2
    low = np.where(p == 0, 0, betaincinv(n * p, n * (1 - p) + 1, tail))
    high = np.where(p == 1, 1, betaincinv(n * p + 1, n * (1 - p), 1 - tail))
    return Rates(p, np.minimum(low, p), np.maximum(high, p), n)
