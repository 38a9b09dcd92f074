"""Where a series changed its level for good. Neighbouring periods may resemble each other."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from reportgen.tally import Flags, Floats

LASTING = 5  # periods on each side of a step
MOST_STEPS = 8
WORTH_A_LOOK = 3.5  # standard errors, by the noise between neighbours alone
BLOCK = 7
MOST_LIKENESS = 0.95
TINY = 1e-12


@dataclass(frozen=True)
class Step:
    at: int  # the first period of the new level, or of the slope
    before: float
    after: float
    gradual: bool = False  # a slope that reaches `after` in the last period


def steps(values: Floats, sampling: Floats, weekend: Flags | None, alpha: float) -> list[Step]:
    """In order. `sampling` is each value's sampling variance; a steady series has any with chance `alpha`."""
    if len(values) < 2 * LASTING:
        return []
    values = _without_weekends(values, weekend)
    noise = max(float(np.mean(np.diff(values) ** 2)) / 2, float(np.median(sampling)), TINY)
    weights = 1 / np.maximum(1, 1 + (sampling - np.median(sampling)) / noise)
    series = _Series(values, weights, float(np.mean(weights * sampling)))
    if not (cuts := series.candidates(noise)):
        return []
    while cuts and (p := series.p_steps(cuts)).max() > alpha:
        del cuts[int(p.argmax())]
        cuts = series.refined(cuts)
    if (slope := series.slope(cuts, alpha)) is not None:
        return [slope]
    levels = series.levels(cuts)[0].tolist()
    return [Step(at, *pair) for at, pair in zip(cuts, pairwise(levels), strict=True)]


def _without_weekends(values: Floats, weekend: Flags | None) -> Floats:
    """With the weekly rhythm evened out, as the moves into and out of weekends show it."""
    if weekend is None or np.count_nonzero(moves := np.diff(weekend.astype(float))) < 4:
        return values
    dip = np.median((np.diff(values) * moves)[moves != 0])
    evened = values - dip * (weekend - weekend.mean())
    return np.asarray(evened) if np.diff(evened).var() < 0.9 * np.diff(values).var() else values


class _Series:
    """A cut is the place of the first value after a step."""

    def __init__(self, values: Floats, weights: Floats, least_variance: float) -> None:
        self.values, self.weights, self.least_variance = values, weights, max(least_variance, TINY)
        self.size = len(values)
        self.sums, self.mass = (np.append(0, np.cumsum(part)) for part in (weights * values, weights))

    def candidates(self, noise: float) -> list[int]:
        """By binary segmentation, and generously."""
        cuts: list[int] = []
        while len(cuts) < MOST_STEPS:
            gain, at = max(self._best_cut(*ends) for ends in pairwise([0, *cuts, self.size]))
            if gain < WORTH_A_LOOK**2 * noise:
                break
            cuts = sorted([*cuts, at])
        return self.refined(cuts)

    def refined(self, cuts: list[int]) -> list[int]:
        """Each at its best place between its neighbours."""
        edges = [0, *cuts, self.size]
        for n in range(1, len(edges) - 1):
            edges[n] = self._best_cut(edges[n - 1], edges[n + 1])[1]
        return edges[1:-1]

    def _best_cut(self, start: int, end: int) -> tuple[float, int]:
        if not len(at := np.arange(start + LASTING, end - LASTING + 1)):
            return 0, start
        left, right = self.mass[at] - self.mass[start], self.mass[end] - self.mass[at]
        change = (self.sums[end] - self.sums[at]) / right - (self.sums[at] - self.sums[start]) / left
        gain = change**2 / (1 / left + 1 / right)
        return float(gain.max()), int(at[gain.argmax()])

    def levels(self, cuts: list[int]) -> tuple[Floats, Floats, Floats]:
        """Each stretch's mean and weight, and what the means leave."""
        edges = np.array([0, *cuts, self.size])
        mass = np.diff(self.mass[edges])
        means = np.diff(self.sums[edges]) / mass
        return means, mass, (self.values - np.repeat(means, np.diff(edges))) * np.sqrt(self.weights)

    def p_steps(self, cuts: list[int]) -> Floats:
        """The medians must differ as the means do, so that a few dreadful days make no step."""
        means, mass, residuals = self.levels(cuts)
        stretches = np.split(self.values, cuts)
        by_mean, by_median = np.diff(means), np.diff([np.median(stretch) for stretch in stretches])
        change = np.where(
            by_median * by_mean > by_mean**2 / 2, by_mean, by_median * (by_median * by_mean > 0)
        )
        # A step that has only just been taken may yet be a blip: each of its periods must be on its side.
        for n, stretch in enumerate(stretches[1:]):
            change[n] *= len(stretch) > LASTING or np.all(
                (stretch - means[n]) * by_mean[n] > by_mean[n] ** 2 / 3
            )
        return self._p(change**2 / (1 / mass[:-1] + 1 / mass[1:]), residuals, 2 * len(cuts) + 1)

    def slope(self, cuts: list[int], alpha: float) -> Step | None:
        """A level and then a straight line, if that is real and fits better than these steps."""
        time, knots = np.arange(self.size, dtype=np.float64), np.arange(self.size - 2 * LASTING + 1)
        mean, total = self.sums[-1] / self.mass[-1], self.mass[-1]

        def onward(terms: Floats) -> Floats:
            return np.cumsum((self.weights * terms)[::-1])[::-1][knots]

        count, centred = onward(np.ones(self.size)), self.values - mean
        x = onward(time) - knots * count
        spread = onward(time * time) - 2 * knots * x - knots**2 * count - x**2 / total
        covariance = onward(centred * time) - knots * onward(centred)
        knot = int(np.argmax(gain := covariance**2 / spread))
        rate = covariance[knot] / spread[knot]
        fit = mean + rate * (np.maximum(time - knot, 0) - x[knot] / total)
        residuals, by_steps = (self.values - fit) * np.sqrt(self.weights), self.levels(cuts)[2]
        price = self.size ** (2 * (len(cuts) - 1) / self.size)  # Schwarz's, for each further step
        if (residuals**2).sum() >= price * (by_steps**2).sum() or self._p(gain[knot], residuals, 3) > alpha:
            return None
        # Most of its later half must have made the journey, or a few dreadful days would pass for a slope.
        later = slice((knot + self.size) // 2, None)
        if np.quantile((self.values[later] - fit[0]) / (fit[later] - fit[0]), 0.25) < 1 / 3:
            return None
        return Step(knot + (knot > 0), float(fit[0]), float(np.clip(fit[-1], 0, 1)), gradual=True)

    def _p(self, gain: Floats, residuals: Floats, fitted: int) -> Floats:
        """For a fit that removes this much of the sum of squares, having been tried at every place."""
        from scipy.special import stdtr

        variance, freedom = _long_run(residuals, fitted)
        if self.size >= 10 * BLOCK:  # slow swings can hide under day-to-day noise
            blocks = residuals[self.size % BLOCK :].reshape(-1, BLOCK).sum(1) / np.sqrt(BLOCK)
            variance = max(variance, _long_run(blocks, fitted)[0])
        t2 = gain / max(variance, self.least_variance)
        places = 1 + t2 * np.log(self.size / LASTING - 1)  # Miller and Siegmund's allowance
        return np.where(t2 > 1, 2 * stdtr(freedom, -np.sqrt(t2)) * places, 1 + 1 / (1 + t2))


def _long_run(residuals: Floats, fitted: int) -> tuple[float, float]:
    """n times the variance of a mean of n values that follow an AR(1), and its degrees of freedom."""
    squares, size = float(residuals @ residuals), len(residuals)
    likeness = max(0, float(residuals[1:] @ residuals[:-1]) / (squares + TINY))
    likeness = min(likeness + fitted * (1 + likeness) / size, MOST_LIKENESS)  # fitting hides some of it
    left = max(size - fitted, 1)
    return squares / left * (1 + likeness) / (1 - likeness), max(left * (1 - likeness) / (1 + likeness), 3)
