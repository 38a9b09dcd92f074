import numpy as np
import pytest
from scipy.signal import lfilter

from reportgen.compute.stats.steps import steps
from reportgen.compute.timeline.shifts import ALPHA

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

DAYS = np.arange(365)
WEEKEND = DAYS % 7 > 4


def found(change, likeness=0.0, years=1):
    """For each year of a rate that wobbles by a point."""
    noise = np.random.default_rng(0).normal(0, 0.01 * np.sqrt(1 - likeness**2), (years, 365))
    series = 0.9 + lfilter([1], [1, -likeness], noise) + change
    return [steps(values, np.full(365, 1e-6), WEEKEND, ALPHA) for values in series]


@pytest.mark.parametrize("likeness", [0, 0.5, 0.8])
def test_a_steady_year_has_none_and_a_step_is_dated(likeness):
    assert np.mean(list(map(bool, found(-0.03 * WEEKEND, likeness, 60)))) <= 0.05
    years = found(-0.05 * (DAYS >= 200), likeness, 30)
    assert np.mean([any(abs(step.at - 200) <= 2 for step in year) for year in years]) >= 0.9


def test_a_fall_and_its_mending_are_two_steps_with_their_levels():
    [[fall, rise]] = found(-0.06 * ((DAYS >= 100) & (DAYS < 140)))
    assert (fall.at, rise.at) == (100, 140)
    assert [fall.before, fall.after, rise.after] == pytest.approx([0.9, 0.84, 0.9], abs=0.004)


@pytest.mark.parametrize("days", [[100], [100, 101], [363, 364], [362, 363, 364]])
def test_a_dreadful_day_or_two_is_no_step(days):
    assert found(-0.4 * np.isin(DAYS, days)) == [[]]


def test_a_slide_is_one_gradual_change():
    [[slide]] = found(-0.003 * np.maximum(DAYS - 330, 0))
    assert (slide.gradual, slide.at) == (True, pytest.approx(330, abs=3))
    assert (slide.before, slide.after) == pytest.approx((0.9, 0.798), abs=0.01)


def test_a_series_that_never_moves():
    assert steps(np.ones(50), np.full(50, 1e-9), None, ALPHA) == []
