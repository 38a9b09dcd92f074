import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special

from reportgen.compute.stats.distributions import beta_odds, gamma_quantile, normal_cdf, normal_quantile

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def powers_of_ten(least, most):
    return st.floats(least, most).map(lambda power: 10**power)


def closely(expected, digits=10):
    return pytest.approx(expected, rel=10.0**-digits, abs=1e-280, nan_ok=True)


@settings(max_examples=300)
@given(powers_of_ten(-1.5, 8), powers_of_ten(0, 8), powers_of_ten(-5, np.log10(0.25)))
def test_a_beta_quantile_is_scipys(a, b, tail):
    odds = special.betaincinv(a, b, tail) / special.betainccinv(b, a, tail)
    assert beta_odds(a, b, tail) == closely(odds)


@pytest.mark.parametrize("tail", [0.25, 0.025, 5e-5, 1e-12])
def test_beta_quantiles_of_up_to_ten_billion_items_are_scipys(tail):
    a, b = np.meshgrid(np.geomspace(1e-3, 1.1e10, 40), np.geomspace(1.1, 1.2e10, 31))
    odds = special.betaincinv(a, b, tail) / special.betainccinv(b, a, tail)
    assert beta_odds(a, b, tail) == closely(odds, digits=9)


@pytest.mark.parametrize("tail", [0.25, 0.025, 5e-5])
def test_with_one_hit_or_no_miss_the_quantile_is_a_root(tail):
    n = np.geomspace(1, 1e15, 46)
    assert beta_odds(n, 1, tail) == closely(1 / np.expm1(-np.log(tail) / n))
    assert beta_odds(1, n, tail) == closely(np.expm1(-np.log1p(-tail) / n))


def test_exactly_a_thousand_hits_in_billions_have_poissons_limit():
    """Here scipy 1.17's betaincinv is out by a factor of two."""
    assert 1e10 * beta_odds(1000, 1e10, 0.025) == closely(special.gammaincinv(1000, 0.025), digits=7)


@settings(max_examples=200)
@given(st.lists(powers_of_ten(-3, 4), max_size=5), powers_of_ten(-12, np.log10(0.25)))
def test_a_gamma_quantile_is_scipys(shapes, tail):
    assert gamma_quantile(np.array(shapes), tail) == closely(special.gammaincinv(shapes, tail))


def test_so_is_a_gamma_median():
    shapes = np.geomspace(0.01, 4, 50)
    assert gamma_quantile(shapes, 0.5) == closely(special.gammaincinv(shapes, 0.5), digits=9)


def test_a_quantile_does_not_depend_on_what_is_asked_beside_it():
    a, b = np.geomspace(0.01, 1e9, 30), np.geomspace(1e6, 1, 30)
    alone = [float(beta_odds(*shapes, 0.025)) for shapes in zip(a, b, strict=True)]
    assert beta_odds(a, b, 0.025).tolist() == alone


def test_shapes_that_mean_nothing_give_nan_and_a_trace_of_weight_gives_0():
    odds = beta_odds([0, -1, np.nan, 1, 1, 1e-300], [1, 1, 1, 0, np.nan, 1], 0.025)
    assert odds == closely([np.nan] * 5 + [0])


def test_the_normal_distribution_is_scipys_far_into_its_tails():
    z = np.append(np.linspace(-36, 9, 997), [np.nan, -np.inf, np.inf]).reshape(-1, 2)
    assert normal_cdf(z) == closely(special.ndtr(z), digits=12)
    chances = np.append(np.geomspace(1e-200, 0.4, 100), [0.8, 0.999999])
    assert normal_quantile(chances) == closely(special.ndtri(chances), digits=13)
