import numpy as np
import pytest
from sklearn import metrics as sk

from reportgen import InputError
from tests.compute.helpers import evaluated, of_matrix, rows, scored_frame, values

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

BALANCED = [[9500, 500], [200, 9800]]


def test_a_balanced_test_set_flatters_a_rare_class():
    result = of_matrix(BALANCED, class_mix={"0": 0.01})
    own = result.class_mix.classes[0]
    assert own.precision.value == pytest.approx(0.01 * 0.95 / (0.01 * 0.95 + 0.99 * 0.02))
    assert (own.measured_share, own.share) == (0.5, 0.01)
    assert (result.classes[0].verdict.use, own.verdict.use, own.verdict.firm) == ("both", "screen", True)


def test_restated_rates_agree_with_scikit_learn_on_reweighted_rows():
    frame = scored_frame(np.random.default_rng(0))
    frame.loc[::11, "predicted"] = ""
    found = evaluated(frame, class_mix={"a": 0.7, "b": 0.01})["class_mix"]
    sizes = frame.actual.value_counts()
    shares = {"a": 0.7, "b": 0.01, **(0.29 * sizes[["c", "d"]] / sizes[["c", "d"]].sum())}
    keys = {"sample_weight": frame.actual.map(shares) / frame.actual.map(sizes)}
    assert {own["label"]: own["share"] for own in found["classes"]} == pytest.approx(shares)
    expected = sk.precision_score(frame.actual, frame.predicted, labels=list("abcd"), average=None, **keys)
    assert values(found["classes"], "precision") == pytest.approx(expected, abs=1e-12)
    assert found["accuracy"] == pytest.approx(sk.accuracy_score(frame.actual, frame.predicted, **keys))


def test_no_false_call_in_a_small_test_does_not_prove_precision_for_a_rare_class():
    own = of_matrix([[100, 0], [0, 100]], class_mix={"0": 0.001}).class_mix.classes[0]
    assert own.precision.value == 1
    assert own.precision.low < 0.001 / (0.001 + 0.999 / 100)  # what a single false call would give
    assert (own.verdict.use, own.verdict.can_label) == ("screen", None)


def test_being_no_better_than_chance_is_judged_against_the_expected_others():
    counts = [[900, 50, 50], [900, 100, 0], [0, 0, 1000]]  # class 1 is mostly called 0
    result = of_matrix(counts, class_mix={"0": 0.95, "1": 0.049})
    assert result.classes[0].verdict.reason == "targets"
    assert result.class_mix.classes[0].verdict.reason == "no_better_than_chance"


def test_a_class_expected_never_to_occur_gets_no_verdict():
    absent, whole = of_matrix(BALANCED, class_mix={"0": 0}).class_mix.classes
    assert (absent.verdict.reason, whole.share, whole.precision.value) == ("never_occurs", 1, 1)


def test_rounded_shares_of_every_class_are_scaled_to_one():
    found = of_matrix(np.diag([5, 6, 7]), class_mix=dict.fromkeys("012", 0.33)).class_mix
    assert [own.share for own in found.classes] == pytest.approx([1 / 3] * 3)


@pytest.mark.parametrize(
    ("shares", "cause"),
    [
        ({"a": 0.5, "b": 0.3}, "add up to 0.8"),
        ({"c": 0.1}, "no items here"),
        ({"a": 0.1, "A": 0.2}, "same class"),
    ],
)
def test_shares_that_the_data_cannot_support_are_refused(shares, cause):
    with pytest.raises(InputError, match=cause):
        evaluated(rows({("a", "a"): 5, ("b", "c"): 5}), class_mix=shares)
