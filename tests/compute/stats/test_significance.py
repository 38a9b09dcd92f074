import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom, fisher_exact
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportions_ztest

from reportgen.compute.stats.significance import holm, mcnemar_mid_p, suspect, two_proportion_p
from tests.compute.helpers import rows


def p_of(before, n_before, after, n_after, **keys):
    columns = np.array([[before / n_before], [n_before], [after / n_after], [n_after]], float)
    return two_proportion_p(*columns, **keys)[0]


@pytest.mark.parametrize("study", ["bentur", "cavo"])
def test_twice_the_smaller_mid_p_agrees_with_fagerlands_table(project, data, study):
    table = json.loads((data / "tables/fagerland2013_mcnemar.json").read_text())
    (both, b), (c, neither) = table["inputs"][study]
    groups = {("y", "y", "y"): both, ("y", "y", "n"): b, ("y", "n", "y"): c, ("y", "n", "n"): neither}
    project.write("p.csv", rows(groups, ("actual", "predicted", "old")).to_csv(index=False))
    config = {"predictions": {"files": "p.csv"}, "baseline": {"columns": {"predicted": "old"}}}
    change, published = project.build(config)["comparison"]["accuracy"], table["published"][study]
    two_sided = 2 * min(change["p_drop"], 1 - change["p_drop"])
    assert two_sided == pytest.approx(published["mid_p"], abs=1e-4)
    assert two_sided == pytest.approx(table["recomputed"][study]["mid_p"], abs=1e-12)
    if study == "cavo":
        assert round(change["value"], 4) == published["difference"]
        assert [round(change[end], 4) for end in ("low", "high")] == published["bonett_price_ci"]


@given(st.integers(0, 300), st.integers(0, 300))
def test_the_mid_p_is_a_binomial_tail_with_half_of_the_tie(lost, gained):
    tosses = binom(lost + gained, 0.5)
    assert mcnemar_mid_p(lost, gained) == pytest.approx(tosses.sf(lost) + tosses.pmf(lost) / 2, rel=1e-9)


def test_holm_agrees_with_statsmodels():
    rng = np.random.default_rng(0)
    for size in (1, 3, 8, 21):
        p = rng.random(size) ** 4 / 10
        assert holm(p).tolist() == multipletests(p, 0.05, "holm")[0].tolist()


def test_an_undefined_test_still_counts_among_those_made():
    assert holm([0.03]).tolist() == [True]
    assert holm([0.03, np.nan]).tolist() == [False, False]


@pytest.mark.parametrize(
    "counts", [(900, 1000, 885, 1000), (900, 1000, 800, 1000), (9e8, 1e9, 9e8 - 3e4, 1e9)]
)
def test_like_sized_groups_get_the_pooled_z_test(counts):
    expected = proportions_ztest(counts[::2], counts[1::2], alternative="larger")[1]
    assert p_of(*counts) == pytest.approx(expected, rel=1e-6)


def test_one_miss_in_a_tiny_group_is_not_overwhelming_evidence():
    assert proportions_ztest([990, 1], [1000, 2], alternative="larger")[1] < 1e-9
    assert p_of(990, 1000, 1, 2) > 0.01
    assert p_of(1, 2, 990, 1000) == pytest.approx(1 - p_of(990, 1000, 1, 2))


@pytest.mark.parametrize("counts", [(990, 1000, 1, 2), (9000, 10_000, 160, 200), (20, 20, 3, 10)])
def test_the_exact_form_is_fishers_test(counts):
    before, n_before, after, n_after = counts
    expected = fisher_exact([[after, n_after - after], [before, n_before - before]], "less").pvalue
    assert p_of(*counts, exact=True) == pytest.approx(expected, rel=1e-9)


def test_guarded_tests_have_half_of_the_error_rate_however_many_others_there_are():
    guarded, rest = np.arange(302) < 2, [0.5] * 299
    assert holm([0.0124, 0.5, 0.5, *rest], 0.05, guarded)[0]
    assert not holm([0.0126, 0.5, 0.5, *rest], 0.05, guarded).any()
    assert holm([0.5, 0.5, 0.024 / 300, *rest], 0.05, guarded)[2]
    assert not holm([0.5, 0.5, 0.026 / 300, *rest], 0.05, guarded).any()


@pytest.mark.parametrize("few", [0, 3, 5])
def test_guarding_none_or_most_of_the_tests_is_plain_holm(few):
    assert holm([0.0099, 0.012, 0.02, 0.5, 0.5], 0.05, np.arange(5) < few).tolist() == [1, 1, 0, 0, 0]


def test_suspects_are_rare_by_chance_or_many_together():
    assert suspect([0.009, 0.011, np.nan, *[0.6] * 97]).sum() == 1
    assert suspect([0.03] * 20 + [0.6] * 80).sum() == 20
