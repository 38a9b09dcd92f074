import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.meta_analysis import combine_effects

from reportgen.compute.stats.usual import usual_counts, usual_range, usual_rates

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_on_large_periods_it_is_the_textbook_prediction_interval():
    values = np.random.default_rng(0).normal(0.9, 0.01, (20, 3))
    usual = usual_rates(values, np.full((20, 3), 1e6), np.full(3, 1e6))
    assert usual.centre == pytest.approx(values.mean(0))
    assert usual.reach(0.01) == pytest.approx(stats.t.ppf(0.99, 19) * values.std(0, ddof=1) * 1.05**0.5)


def test_the_wobble_is_dersimonian_and_lairds():
    values = np.random.default_rng(1).normal(5, 0.6, 15)
    usual = usual_range(values[:, None], np.full((15, 1), 50.0), np.array([50.0]), 2.0)
    assert usual.wobble[0] == pytest.approx(combine_effects(values, np.full(15, 2 / 50), method_re="dl").tau2)


@pytest.mark.parametrize(("rate", "wobble", "size"), [(0.9, 0.01, 10**5), (0.9, 0.01, 300), (0.99, 0, 50)])
def test_a_new_period_seldom_leaves_the_range_whatever_the_sizes(rate, wobble, size):
    rng = np.random.default_rng(2)
    sizes = rng.integers(size // 3, size * 3, (29, 4000))
    values = rng.binomial(sizes, rng.normal(rate, wobble, sizes.shape)) / sizes
    low, high = usual_rates(values[:-1], sizes[:-1] * 1.0, sizes[-1] * 1.0).limits(0.01)
    assert max(np.mean(values[-1] < low), np.mean(values[-1] > high)) < 0.016


def test_a_kind_of_day_has_its_own_centre_only_where_the_kinds_differ():
    weekend = np.arange(28) % 7 > 4
    values = np.column_stack([0.9 - 0.03 * weekend, np.resize([0.89, 0.91], 28)])
    usual = usual_rates(values, np.full((28, 2), 1e5), np.full(2, 1e5), weekend)
    assert usual.centre == pytest.approx([0.87, 0.9])
    assert usual.pooled.tolist() == [8e5, 28e5]


def test_counts_that_never_varied_still_have_the_range_of_chance():
    usual = usual_counts(np.full((28, 1), 100.0))
    assert usual.p_fall(np.log([90]))[0] > 0.1 > 0.001 > usual.p_fall(np.log([60]))[0]


def test_a_figure_with_no_items_has_no_range():
    usual = usual_rates(np.full((9, 1), np.nan), np.zeros((9, 1)), np.ones(1))
    assert np.isnan([usual.centre, usual.p_fall(np.ones(1)), *usual.limits(0.01)]).all()


@pytest.mark.parametrize(
    ("usual", "now", "wobble", "size"),
    [(0.97, 0.58, 0, 100), (0.9, 0.71, 0.01, 300), (0.9, 0.9, 0.02, 10**4), (0.6, 0.97, 0, 50)],
)
def test_the_range_of_a_change_holds_the_true_one_however_large(usual, now, wobble, size):
    rng = np.random.default_rng(3)
    sizes = np.full((29, 4000), size)
    values = rng.binomial(sizes, rng.normal([[usual]] * 28 + [[now]], wobble, sizes.shape)) / sizes
    low, high = usual_rates(values[:-1], sizes[:-1] * 1.0, sizes[-1] * 1.0).change_limits(values[-1], 0.95)
    assert 0.935 < np.mean((low <= now - usual) & (now - usual <= high)) < 0.99
