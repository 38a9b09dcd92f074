import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest, hypergeom

from reportgen.compute.stats.totals import share, total


def of(*strata, level=0.95):
    """Each stratum is (items, checked, hits)."""
    return total(*np.array(strata, float).T, level)


@st.composite
def strata(draw):
    found = []
    for _ in range(draw(st.integers(1, 5))):
        size = draw(st.integers(1, 30) | st.integers(1, 10**9))
        checked = draw(st.integers(1, min(size, 500)))
        found.append((size, checked, draw(st.integers(0, checked))))
    return found


@given(strata())
def test_limits_hold_the_estimate_and_stay_within_what_is_possible(found):
    value, low, high, *_ = of(*found)
    assert value == pytest.approx(sum(size * hits / n for size, n, hits in found))
    least, most = sum(hits for *_, hits in found), sum(size - n + hits for size, n, hits in found)
    assert least - 1e-6 <= low <= value <= high <= most + 1e-6


@given(strata())
def test_misses_mirror_hits(found):
    misses = of(*((size, n, n - hits) for size, n, hits in found))
    assert of(*found).rest_of(sum(size for size, *_ in found)) == pytest.approx(misses, abs=1e-3)


@given(strata())
def test_the_order_of_strata_does_not_matter(found):
    assert of(*found) == pytest.approx(of(*found[::-1]), abs=1e-3)


@given(strata())
def test_a_higher_level_gives_a_wider_interval(found):
    usual, wary = of(*found), of(*found, level=0.99)
    assert wary.low <= usual.low and usual.high <= wary.high


@given(strata(), strata())
def test_a_share_and_the_rest_add_up_to_one(one, other):
    a, b = of(*one), of(*other)
    if a.value + b.value:
        own, rest = share(a, b), share(b, a)
        assert 0 <= own.low <= own.value <= own.high <= 1
        assert (own.low, own.high) == pytest.approx((1 - rest.high, 1 - rest.low))


@pytest.mark.parametrize("hits", [0, 1, 10, 50, 99, 100])
def test_one_huge_stratum_gives_clopper_pearson(hits):
    exact = binomtest(hits, 100).proportion_ci(method="exact")
    assert of((1e12, 100, hits)).over(1e12)[1:] == pytest.approx(tuple(exact), abs=1e-8)


def test_a_large_stratum_with_no_hit_seen_may_still_hold_many():
    assert of((100, 100, 90), (1_000_000, 200, 0)).high > 15_000


def test_a_census_has_no_doubt():
    a, b = of((7, 7, 3), (11, 11, 2)), of((13, 13, 1))
    assert a[:3] == (5, 5, 5)
    assert share(a, b) == (5 / 6, 5 / 6, 5 / 6)


def test_an_unchecked_stratum_makes_the_total_unknown_but_an_empty_one_does_not():
    assert all(map(math.isnan, of((100, 10, 5), (50, 0, 0))[:3]))
    assert of((100, 10, 5), (0, 0, 0)) == of((100, 10, 5))


def outcomes(size, checked, hits):
    """Each number of hits that the checks can find, with its probability."""
    chances = hypergeom.pmf(range(checked + 1), size, hits, checked)
    return [(of((size, checked, seen)), chance) for seen, chance in enumerate(chances) if chance > 1e-9]


@pytest.mark.parametrize(("size", "checked"), [(25, 20), (60, 5), (100, 50)])
def test_exact_coverage_in_one_stratum_is_95_percent_whatever_the_truth(size, checked):
    for hits in range(size // 2 + 1):
        spans = outcomes(size, checked, hits)
        assert sum(chance for span, chance in spans if span.low <= hits <= span.high) >= 0.95


@pytest.mark.parametrize(
    ("found", "missed"),
    [
        ((140, 110, 138), (51, 46, 1)),
        ((55, 27, 54), (14, 13, 1)),
        ((24, 20, 22), (23, 20, 6)),
        ((10_000, 200, 9000), (990_000, 200, 990)),
    ],
    ids=["most checked", "all but one checked", "tiny", "rare"],
)
def test_exact_coverage_of_a_share(found, missed):
    truth = found[2] / (found[2] + missed[2])
    pairs = itertools.product(outcomes(*found), outcomes(*missed))
    assert sum(p * q for (a, p), (b, q) in pairs if (own := share(a, b)).low <= truth <= own.high) >= 0.95
