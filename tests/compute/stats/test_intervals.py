import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom
from statsmodels.stats.proportion import proportion_confint

from benchmarks.intervals import GROUPS, measure
from reportgen.compute.stats.intervals import clopper_pearson, wilson
from tests.compute.helpers import evaluated, mended_wilson, of_matrix, rows

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_limits_agree_with_newcombes_table(project, data):
    table = json.loads((data / "tables/newcombe1998.json").read_text())
    for case, published in zip(table["inputs"]["cases"], table["published"], strict=True):
        k, n = case["k"], case["n"]
        project.write("m.csv", f",a,b\na,{k},{n - k}\nb,1,1\n")
        recall = project.build({"matrix": {"files": "m.csv", "rows": "actual"}})["classes"][0]["recall"]
        assert [round(recall[end], 4) for end in ("low", "high")] == (
            [0.0018, 0.1718] if (k, n) == (1, 29) else published["wilson"]
        )
        exact = clopper_pearson(k / n, n, 0.95).estimate()
        assert [round(exact.low, 4), round(exact.high, 4)] == published["clopper_pearson"]


@given(st.integers(0, 10**9), st.integers(1, 10**9), st.sampled_from([0.8, 0.95, 0.999]))
def test_a_proportion_has_wilsons_limits_at_any_size_and_level(hits, misses, level):
    recall = of_matrix([[hits, misses]], interval_level=level).classes[0].recall
    expected = mended_wilson(hits, hits + misses, level)
    assert (recall.low, recall.high) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(("n", "least"), [(10, 0.915), (50, 0.915), (100, 0.926), (1000, 0.927)])
def test_no_true_rate_is_covered_much_less_than_promised(n, least):
    """Coverage is lowest just outside a limit. Without the mend it falls to 83.8%."""
    hits = np.arange(n + 1)
    limits = wilson(hits / n, np.full(n + 1, n), 0.95)
    rates = np.append(limits.low[1:] - 1e-9, limits.high[:-1] + 1e-9)[:, None]
    held = binom.pmf(hits, n, rates) * ((limits.low <= rates) & (rates <= limits.high))
    assert held.sum(1).min() >= least


def test_weights_unrelated_to_the_answers_give_wilson_on_kishs_size():
    groups = {(a, p, w): 90 if a == p else 10 for a in "ab" for p in "ab" for w in (1, 2, 9)}
    frame = rows(groups, ("actual", "predicted", "w"))
    accuracy = evaluated(frame, weight="w")["overall"]["accuracy"]
    size = frame.w.sum() ** 2 / (frame.w**2).sum()
    assert (accuracy["low"], accuracy["high"]) == pytest.approx(
        proportion_confint(0.9 * size, size, 0.05, "wilson")
    )


def test_no_false_call_among_heavily_thinned_others_does_not_prove_precision():
    groups = {("fraud", "fraud", 1): 180, ("fraud", "ok", 1): 20, ("ok", "ok", 100): 200}
    precision = evaluated(rows(groups, ("actual", "predicted", "w")), weight="w")["classes"][0]["precision"]
    one_false_call = 180 / (180 + 100)
    assert precision["value"] == 1
    assert precision["low"] < one_false_call


def test_a_sample_drawn_by_the_models_answers_keeps_its_plain_precision_interval():
    groups = {("fraud", "fraud", 1): 200, ("fraud", "ok", 100): 2, ("ok", "ok", 100): 200}
    precision = evaluated(rows(groups, ("actual", "predicted", "w")), weight="w")["classes"][0]["precision"]
    assert precision["low"] == pytest.approx(proportion_confint(200, 200, 0.05, "wilson")[0])


@pytest.mark.parametrize(
    ("group", "name"),
    [
        ("Full labels", "no answers"),
        pytest.param("Full labels", "rare class", marks=pytest.mark.simulation),
        pytest.param("Full labels", "many classes", marks=pytest.mark.simulation),
        ("Weights", "by true class"),
        pytest.param("Weights", "by answer", marks=pytest.mark.simulation),
        pytest.param("class_mix", "rare class", marks=pytest.mark.simulation),
        pytest.param("Change", "paired, 2,000 items", marks=pytest.mark.simulation),
        ("Change", "paired, near-perfect"),
        pytest.param("Change", "stored, rare class", marks=pytest.mark.simulation),
    ],
)
def test_intervals_hold_the_truth_in_simulation(group, name):
    coverage, width = np.array(list(measure(GROUPS[group][name], 200).values())).T
    assert coverage.min() >= 0.9  # three standard errors below 95%
    assert width.max() < 0.8
