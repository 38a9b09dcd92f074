"""The AUC's variance and interval."""

import numpy as np
import pytest

from benchmarks.claims import auc_covered
from reportgen.compute.scores.ladder import Ladder
from reportgen.compute.scores.ranking import delong, roc_area
from reportgen.compute.stats.intervals import Mass


def scored(seed, items, w=1.0, w2=1.0):
    rng = np.random.default_rng(seed)
    right = rng.random(items) < 0.3
    scores, ones = (rng.normal(size=items) + right).round(1), np.ones(items)
    return scores[right], scores[~right], Ladder.of(scores, right, Mass.of(ones, w * ones, w2 * ones))


@pytest.mark.parametrize("seed", range(3))
def test_the_variance_is_delongs_from_every_pair(seed):
    real, others, ladder = scored(seed, 200)
    wins = (np.sign(real[:, None] - others) + 1) / 2
    variance = wins.mean(1).var(ddof=1) / len(real) + wins.mean(0).var(ddof=1) / len(others)
    assert delong(ladder) == pytest.approx((wins.mean(), variance))


def test_with_many_items_the_interval_is_delongs():
    area, variance = delong(ladder := scored(0, 5000)[2])
    found = roc_area(ladder, 0.95)
    assert (found.low, found.high) == pytest.approx(area + np.array([-1.96, 1.96]) * variance**0.5, abs=5e-4)


def test_the_interval_goes_by_what_the_items_are_worth_and_not_by_their_weight():
    def width(**weights):
        found = roc_area(scored(0, 5000, **weights)[2], 0.95)
        return found.high - found.low

    assert width(w=10, w2=100) == pytest.approx(width())
    assert width(w2=4) == pytest.approx(2 * width(), rel=0.02)


@pytest.mark.parametrize("case", [(0.8, 5, 200, "normal"), (0.99, 30, 30, "normal"), (0.95, 30, 300, "lost")])
def test_the_interval_covers_with_few_items_and_near_one(case):
    rng = np.random.default_rng(0)
    assert np.mean([auc_covered(rng, *case) for _ in range(300)]) >= 0.93
