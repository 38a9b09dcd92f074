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


@dataclass(frozen=True)
class Rates:
    value: Floats
    low: Floats
    high: Floats
    n: Floats  # how many items each rests on

    def estimates(self) -> list[Estimate]:
        columns = (np.atleast_1d(each).tolist() for each in (self.value, self.low, self.high))
        return [Estimate(*map(defined, row)) for row in zip(*columns, strict=True)]

    def estimate(self) -> Estimate:
        return self.estimates()[0]


def defined(value: Any) -> float | None:
    return None if value is None or value != value else float(value)


def ratio(top: ArrayLike, bottom: ArrayLike) -> Floats:
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(np.asarray(bottom) > 0, np.divide(top, bottom, dtype=np.float64), np.nan)


def z_for(level: float) -> float:
    return NormalDist().inv_cdf((1 + level) / 2)


def effective_size(w: ArrayLike, w2: ArrayLike) -> Floats:
    """Kish's (Σw)²/Σw². Without weights it is the count."""
    return np.nan_to_num(np.asarray(w) * ratio(w, w2))


def wilson(share: ArrayLike, size: ArrayLike, level: float) -> Rates:
    p, n, z = np.clip(np.asarray(share, float), 0, 1), np.asarray(size, float), z_for(level)
    with np.errstate(invalid="ignore"):
        centre = (n * p + z * z / 2) / (n + z * z)
        half = z * np.sqrt(n * p * (1 - p) + z * z / 4) / (n + z * z)
    low, high = (
        np.where(p == 0, 0, np.clip(centre - half, 0, p)),
        np.where(p == 1, 1, np.clip(centre + half, p, 1)),
    )
    return Rates(p, low, high, n)


def proportion(hits: ArrayLike, w: ArrayLike, w2: ArrayLike, level: float) -> Rates:
    return wilson(ratio(hits, w), effective_size(w, w2), level)


def clopper_pearson(share: ArrayLike, size: ArrayLike, level: float) -> Rates:
    p, n, tail = np.clip(np.asarray(share, float), 0, 1), np.asarray(size, float), (1 - level) / 2
    low = np.where(p == 0, 0, betaincinv(n * p, n * (1 - p) + 1, tail))
    high = np.where(p == 1, 1, betaincinv(n * p + 1, n * (1 - p), 1 - tail))
    return Rates(p, np.minimum(low, p), np.maximum(high, p), n)
