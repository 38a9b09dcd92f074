"""Rates with their intervals, many at a time. NaN is undefined."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from reportgen.compute.stats.distributions import beta_odds, gamma_quantile
from reportgen.result.values import Estimate
from reportgen.tally import Flags, Floats, Ints

# Sums of weights carry rounding in their last digits; a rate this near a limit meets it.
SLACK = 1e-12
# Kish's effective size stands unless it understates the variance by more than this factor.
KISH_TOLERANCE = 1.1


@dataclass(frozen=True)
class Rates:
    value: Floats
    low: Floats
    high: Floats
    n: Floats  # how many independent items of equal weight each is worth

    @classmethod
    def of(cls, estimates: Iterable[Estimate], n: ArrayLike) -> "Rates":
        value, low, high = np.array([(e.value, e.low, e.high) for e in estimates], float).reshape(-1, 3).T
        return cls(value, low, high, np.asarray(n, float))

    @classmethod
    def stacked(cls, parts: Sequence["Rates"]) -> "Rates":
        return cls(*map(np.hstack, zip(*(vars(part).values() for part in parts), strict=True)))

    def __getitem__(self, rows: Any) -> "Rates":
        return Rates(self.value[rows], self.low[rows], self.high[rows], self.n[rows])

    def covering(self, other: "Rates") -> "Rates":
        """Wide enough to hold the other's interval too, wherever that has one."""
        known = self.value * 0
        return replace(
            self, low=np.fmin(self.low, other.low) + known, high=np.fmax(self.high, other.high) + known
        )

    def sized_by_width(self, level: float) -> "Rates":
        """With `n` no larger than the count for which Wilson's interval would reach as far."""
        far = np.where(self.value - self.low > self.high - self.value, self.low, self.high)
        return replace(
            self, n=np.fmin(self.n, ratio(z_for(level) ** 2 * far * (1 - far), (far - self.value) ** 2))
        )

    def estimates(self) -> list[Estimate]:
        columns = (np.atleast_1d(column).tolist() for column in (self.value, self.low, self.high))
        return [Estimate(*map(defined, row)) for row in zip(*columns, strict=True)]

    def estimate(self) -> Estimate:
        return self.estimates()[0]


@dataclass(frozen=True)
class Mass:
    """Sums over sets of items: how many were seen, how many those stand for, Σw and Σw².

    For plain counts all four are the same.
    """

    sums: Floats  # the four, along the last axis

    seen = property(lambda self: self.sums[..., 0])
    items = property(lambda self: self.sums[..., 1])
    w = property(lambda self: self.sums[..., 2])
    w2 = property(lambda self: self.sums[..., 3])

    @classmethod
    def of(cls, items: ArrayLike, w: ArrayLike | None = None, w2: ArrayLike | None = None) -> "Mass":
        weights = (items, items) if w is None or w2 is None else (w, w2)
        return cls(np.stack([np.asarray(column, float) for column in (items, items, *weights)], axis=-1))

    def __getitem__(self, rows: Any) -> "Mass":
        return Mass(self.sums[rows])

    def __add__(self, other: "Mass") -> "Mass":
        return Mass(self.sums + other.sums)

    def __sub__(self, part: "Mass") -> "Mass":
        return Mass(difference(self.sums, part.sums))

    def where(self, kept: Flags) -> "Mass":
        return Mass(self.sums * kept[:, None])

    def scaled(self, factor: Floats) -> "Mass":
        """With each item standing for this many."""
        return Mass(self.sums * factor[:, None] ** np.array([0, 1, 1, 2]))

    def sum(self) -> "Mass":
        return Mass(self.sums.sum(axis=0))

    def by(self, places: Ints, size: int) -> "Mass":
        """Added up in `size` places. What lies beyond them is left out."""
        return Mass(
            np.stack([np.bincount(places, sums, size)[:size] for sums in self.sums.T], -1, dtype=float)
        )

    def typical(self, unseen: Floats | float = 0) -> Floats:
        """The weight of an item picked in proportion to its weight, from these and one more."""
        return ratio(self.w2 + unseen**2, self.w + unseen)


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


def effective_size(hits: Mass, whole: Mass, unseen: ArrayLike = 0, by_design: bool = False) -> Floats:
    """How many unweighted items would measure hits/whole as well. Without weights it is the count.

    Kish's (Σw)²/Σw² assumes that hits and misses weigh alike. Where the rarer of the two is the
    heavier, the rate's linearised variance is larger, and sets the size instead. Each kind's weight
    is judged with one more item of that kind; `unseen` is what a further miss might weigh.
    If that is known `by_design`, the variance sets the size also where it is smaller than Kish's.
    """
    usual, share = whole.typical(), ratio(hits.w, whole.w)
    heavy = np.where(np.greater(unseen, 0) & by_design, unseen, np.fmax(usual, unseen))
    per_item = (1 - share) * hits.typical(usual) + share * (whole - hits).typical(heavy)
    return np.fmax(
        ratio(whole.w, np.where((per_item > KISH_TOLERANCE * usual) | by_design, per_item, usual)), 0
    )


def proportion(
    hits: Mass, whole: Mass, level: float, unseen: ArrayLike = 0, by_design: bool = False
) -> Rates:
    """The share of `whole` that `hits` are, with Wilson's interval on the effective size."""
    return wilson(ratio(hits.w, whole.w), effective_size(hits, whole, unseen, by_design), level)


def wilson(share: ArrayLike, size: ArrayLike, level: float) -> Rates:
    """Wilson's interval, mended within a few events of 0 and 1."""
    p, n, z = np.clip(np.asarray(share, float), 0, 1), np.asarray(size, float), z_for(level)
    centre = (n * p + z * z / 2) / (n + z * z)
    half = z * np.sqrt(n * p * (1 - p) + z * z / 4) / (n + z * z)
    low, high = np.clip(centre - half, 0, p), np.where(p == 1, 1, np.clip(centre + half, p, 1))
    return Rates(
        p, np.fmin(low, _poisson_limit(p, n, level)), np.fmax(high, 1 - _poisson_limit(1 - p, n, level)), n
    )


def _poisson_limit(share: Floats, size: Floats, level: float) -> Floats:
    """Brown, Cai and DasGupta's lower limit for a few events, where Wilson's is too high; NaN elsewhere."""
    events = np.asarray(share * size)
    is_few = (events > 0) & (events < np.where(size > 50, 3.5, 2.5))
    limits = np.full(np.shape(events), np.nan)
    if len(few := events[is_few]):  # a count is made whole again, so that its limit is remembered
        limits[is_few] = gamma_quantile(np.where(abs(few - few.round()) < 1e-7, few.round(), few), 1 - level)
    return limits / size


def clopper_pearson(share: ArrayLike, size: ArrayLike, level: float) -> Rates:
    p, n, tail = np.clip(np.asarray(share, float), 0, 1), np.asarray(size, float), (1 - level) / 2
    counts = np.array([n * p, n * (1 - p)])
    of_hit, of_miss = beta_odds(counts, counts[::-1] + 1, tail)  # the least odds of each
    low, high = np.where(p == 0, 0, of_hit / (1 + of_hit)), np.where(p == 1, 1, 1 / (1 + of_miss))
    return Rates(p, np.minimum(low, p), np.maximum(high, p), n)
