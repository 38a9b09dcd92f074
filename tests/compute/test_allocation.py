import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.proportion import proportion_confint

from reportgen.compute import allocation
from reportgen.compute.stats.totals import total


def floats(*values):
    return np.array(values, float)


def first_round(budget, *sizes):
    sizes = floats(*sizes)
    return allocation.spread(budget, allocation.first_pull(sizes), sizes, 0 * sizes)


STRATUM = st.tuples(st.integers(0, 50), st.integers(0, 10**6), st.sampled_from([0, 1e-9, 0.01, 1, 1e4]))


@given(st.integers(1, 5000), st.lists(STRATUM, min_size=1, max_size=12))
def test_a_budget_is_spent_exactly_in_whole_items_that_exist(budget, strata):
    checked, left, pull = np.array(strata, float).T
    room = left * (pull > 0)
    added = allocation.spread(budget, pull, checked + left, checked)
    assert added.sum() == min(budget, room.sum())
    assert (added == added.round()).all() and (added >= 0).all() and (added <= room).all()
    if budget >= np.count_nonzero(room):
        assert added[room > 0].all()


def test_half_is_even_and_the_rest_comes_as_near_to_neyman_as_it_can():
    sizes, none = floats(1e6, 1e6), floats(0, 0)
    assert allocation.spread(1000, floats(4, 9), sizes, none).tolist() == [400, 600]
    assert allocation.spread(1000, floats(1, 1e6), sizes, none).tolist() == [250, 750]


def test_a_further_round_makes_up_for_what_was_checked_already():
    assert allocation.spread(400, floats(1, 1), floats(1e6, 1e6), floats(1000, 0)).tolist() == [100, 300]


def test_equal_classes_get_equal_shares():
    assert first_round(300, 5000, 5000, 5000, 0).tolist() == [100, 100, 100, 0]


def test_a_rare_class_sends_checks_to_the_other_answers_and_its_recall_gains():
    sizes = floats(10_000, 990_000, 0)
    checks, rates = first_round(2000, *sizes), allocation.assumed_rates(0, sizes)
    assert checks.tolist() == [500, 1500, 0]
    spread, even = (allocation.recall_margin(0, sizes, n, rates, 0.95) for n in (checks, floats(1e3, 1e3, 0)))
    assert spread < 0.85 * even


@pytest.mark.parametrize("size", [3, 40, 1000, 10**7])
@pytest.mark.parametrize(("margin", "level"), [(0.05, 0.95), (0.2, 0.95), (0.1, 0.99), (0.1, 0.5)])
def test_a_margin_holds_whatever_the_checks_find(size, margin, level):
    n = allocation.for_margin(margin, size, level)
    spans = [total(floats(size), floats(n), floats(hits), level).over(size) for hits in range(n + 1)]
    assert max(span.high - span.low for span in spans) / 2 <= margin + 1e-9


def test_a_margin_takes_the_fewest_checks_that_clopper_pearson_would():
    def half_width(n):
        low, high = proportion_confint(n / 2, n, method="beta")
        return (high - low) / 2

    n = allocation.for_margin(0.05, 1e12, 0.95)
    assert half_width(n) <= 0.05 < half_width(n - 1)
    assert allocation.for_margin(0.05, 500, 0.95) < 0.6 * n


def test_the_checks_said_to_pin_a_recall_do_so():
    sizes, checks = floats(10_000, 990_000, 0), floats(200, 200, 0)
    rates = allocation.assumed_rates(0, sizes)
    needed = allocation.checks_for_recall(0, sizes, checks, rates, 0.95)
    margin = allocation.recall_margin(0, sizes, checks * needed / 400, rates, 0.95)
    assert margin == pytest.approx(0.1, abs=0.005)
