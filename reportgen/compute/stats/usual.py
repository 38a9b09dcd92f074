"""The usual range of a figure that is measured period after period, for many figures at a time.

A period's figure varies by sampling, and by a wobble between periods that more items do not shrink.
The range is a t prediction interval on the sum of the two. docs/methods.md has the error rates.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from reportgen.compute.stats.intervals import ratio, wilson
from reportgen.compute.stats.significance import two_proportion_p
from reportgen.tally import Flags, Floats

LEAST_FREEDOM = 5
KINDS_DIFFER = 2.0  # in standard errors
TINY = 1e-30


@dataclass(frozen=True)
class UsualRange:
    """What earlier periods lead one to expect of a new one. NaN where either side has no items."""

    centre: Floats
    wobble: Floats  # the variance between periods
    doubt: Floats  # the variance of the centre
    per_item: Floats  # the variance of one item
    freedom: Floats
    pooled: Floats  # the items behind the centre
    size: Floats  # the items behind the new figure

    @property
    def variance(self) -> Floats:
        """Of the new figure about the centre."""
        return self.wobble + ratio(self.per_item, self.size) + self.doubt

    def sized(self, size: Floats) -> Self:
        """For a new period with this many items."""
        return replace(self, size=size)

    def p_fall(self, value: Floats) -> Floats:
        """Small if the value is under the range, and near 1 if it is over."""
        from scipy.special import stdtr

        return np.asarray(stdtr(self.freedom, (value - self.centre) / np.sqrt(self.variance + TINY)))

    def reach(self, alpha: Floats | float) -> Floats:
        """How far the range goes to either side, if a new figure passes each end with this chance."""
        from scipy.special import stdtrit

        return np.asarray(stdtrit(self.freedom, 1 - alpha) * np.sqrt(self.variance))


@dataclass(frozen=True)
class UsualRates(UsualRange):
    """Where mistakes are few a rate is far from normal, so a test on the counts must agree."""

    def p_confirmed(self, value: Floats, p: Floats, among: Flags) -> Floats:
        """`p_fall`'s answer, held back for those figures by Fisher's test on their effective counts."""
        p, at = p.copy(), np.flatnonzero(among)
        before, now = (ratio(self.per_item, part)[at] for part in (self.doubt, self.variance - self.doubt))
        is_fall = p[at] < 0.5
        was, is_now = (np.where(is_fall, rate[at], 1 - rate[at]) for rate in (self.centre, value))
        by_counts = two_proportion_p(was, before, is_now, now, exact=True)
        p[at] = np.where(is_fall, np.maximum(p[at], by_counts), np.minimum(p[at], 1 - by_counts))
        return p

    def change_limits(self, value: Floats, level: float) -> tuple[Floats, Floats]:
        """Of the value less the centre, as Newcombe joins two intervals.

        The new period varies by sampling as its own rate does, which after a fall is far more than usual.
        """
        own, change = wilson(value, self.size, level), value - self.centre
        others = self.sized(np.full_like(value, np.inf)).reach((1 - level) / 2)
        return change - np.hypot(value - own.low, others), change + np.hypot(own.high - value, others)

    def limits(self, alpha: Floats | float) -> tuple[Floats, Floats]:
        """The ends of the range: the t limits, or the binomial ones where those lie further out."""
        from scipy.special import bdtrik

        rate, reach = _smoothed(self.centre, self.pooled), self.reach(alpha)
        n = ratio(self.per_item, self.variance)
        low, high = (bdtrik(alpha, n, chance) / n for chance in (rate, 1 - rate))
        return np.fmin(self.centre - reach, low).clip(0, 1), np.fmax(self.centre + reach, 1 - high).clip(0, 1)


def usual_rates(values: Floats, sizes: Floats, size: Floats, alike: Flags | None = None) -> UsualRates:
    """For shares of items. The arguments are those of `usual_range`."""
    pooled = sizes.sum(0)
    rate = _smoothed(ratio((np.nan_to_num(values) * sizes).sum(0), pooled), pooled)
    return UsualRates(**vars(usual_range(values, sizes, size, rate * (1 - rate), alike)))


def usual_counts(counts: Floats, alike: Flags | None = None) -> UsualRange:
    """For the logarithm of counts, such as of a period's items. `counts` has a row for each period."""
    counts = np.maximum(counts, 0.5)
    typical = np.median(counts, axis=0)
    return usual_range(np.log(counts), np.broadcast_to(typical, counts.shape), typical, 1.0, alike)


def usual_range(
    values: Floats, sizes: Floats, size: Floats, per_item: Floats | float, alike: Flags | None = None
) -> UsualRange:
    """For means over items.

    `values` has a row for each earlier period and a column for each figure, and `sizes` the effective
    number of items behind each: 0 where the value is undefined. `size` is the same for the new period,
    and `per_item` the variance of one item. `alike` marks the periods of the new one's kind, such as
    weekend days; they alone give the centre of a figure in which the two kinds differ.
    """
    values, counted = np.where(sizes > 0, values, 0), np.count_nonzero(sizes, axis=0)
    # With wobble, one huge period says little more than an ordinary one.
    weights = np.minimum(sizes, sizes.sum(0) / np.maximum(counted, 1))
    whole = _Level.of(values, weights, sizes)
    level, freedom, wobble = whole, counted - 1, _wobble(per_item, whole)
    if alike is not None and 2 <= alike.sum() <= len(alike) - 2:
        same, other = (_Level.of(values[rows], weights[rows], sizes[rows]) for rows in (alike, ~alike))
        within = _wobble(per_item, same, other)
        doubt = same.variance(within, per_item) + other.variance(within, per_item)
        apart = (same.mean - other.mean) ** 2 > KINDS_DIFFER**2 * doubt
        level = _Level(*np.where(apart, [*vars(same).values()], [*vars(whole).values()]))
        freedom, wobble = freedom - apart, np.where(apart, within, wobble)
    doubt, freedom = level.variance(wobble, per_item), np.maximum(freedom, LEAST_FREEDOM)
    return UsualRange(level.mean, wobble, doubt, per_item + 0 * wobble, freedom, level.items, size)


@dataclass(frozen=True)
class _Level:
    """A weighted mean over periods. Each `by_` is what a unit of that variance adds to a sum."""

    mean: Floats
    items: Floats
    squares: Floats  # about the mean
    squares_by_wobble: Floats
    squares_by_item: Floats
    variance_by_wobble: Floats  # of the mean
    variance_by_item: Floats

    @classmethod
    def of(cls, values: Floats, weights: Floats, sizes: Floats) -> "_Level":
        total, per_size = weights.sum(0), weights / (sizes + TINY)
        shares = weights / np.where(total > 0, total, np.nan)
        mean, by_wobble, by_item = (
            (shares * values).sum(0),
            (shares * weights).sum(0),
            (shares * per_size).sum(0),
        )
        squares = (weights * (values - mean) ** 2).sum(0)
        expected = total - by_wobble, per_size.sum(0) - by_item
        return cls(mean, sizes.sum(0), squares, *expected, ratio(by_wobble, total), ratio(by_item, total))

    def variance(self, wobble: Floats, per_item: Floats | float) -> Floats:
        return wobble * self.variance_by_wobble + per_item * self.variance_by_item


def _wobble(per_item: Floats | float, *levels: _Level) -> Floats:
    """The variance between periods: DerSimonian and Laird's estimate, from the scatter beyond sampling."""
    excess = sum(level.squares - per_item * level.squares_by_item for level in levels)
    return np.fmax(ratio(excess, sum(level.squares_by_wobble for level in levels)), 0)


def _smoothed(rate: Floats, items: Floats) -> Floats:
    """With half a hit and half a miss, since a rate of 0 or 1 would have no variance."""
    return (rate * items + 0.5) / (items + 1)
