import pytest

from benchmarks.gate import FALSE_ALARMS, TRUE_ALARMS, rate_of
from reportgen.compute import Past
from tests.compute.helpers import evaluated, of_matrix, rows

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

COUNTS = [[80, 20, 0, 0], [0, 100, 0, 0], [0, 0, 0, 0]]  # class 2 has no items


def outcomes(counts, past=None, **keys):
    gate = of_matrix(counts, past, **keys).gate
    assert gate.passed == all(check.status != "fail" for check in gate.checks)
    return {check.name: (check.status, check.reason) for check in gate.checks}


def drops(lost, gained, max_drop=0.01):
    """Class a, of 1,000 items, has this many right answers turn into no answer, and the reverse."""
    groups = {("a", "", "a"): lost, ("a", "a", ""): gained, ("a", "a", "a"): 1000 - lost - gained}
    frame = rows(groups | {("b", "b", "b"): 1000}, ("actual", "predicted", "old"))
    gate = evaluated(frame, baseline={"columns": {"predicted": "old"}}, gate={"max_drop": max_drop})["gate"]
    return gate["passed"], {check["name"]: check["status"] for check in gate["checks"]}


@pytest.mark.parametrize(
    ("gate", "expected"),
    [
        ({"min": {"accuracy": 0.9}}, ("pass", "measured")),
        ({"min": {"accuracy": 0.9000001}}, ("fail", "measured")),
        ({"min": {"accuracy": 0.9}, "prove_floors": True}, ("fail", "unproven")),
        ({"min": {"accuracy": 0.85}, "prove_floors": True}, ("pass", "measured")),
        ({"min": {"macro_f1": 0.9}}, ("fail", "measured")),
        ({"min": {"coverage": 1}}, ("pass", "measured")),
        ({"min": {"items": 200}}, ("pass", "measured")),
        ({"min": {"items": 201}}, ("fail", "measured")),
        ({"classes": {"0": {"recall": 0.8}}}, ("pass", "measured")),
        ({"classes": {"1": {"precision": 0.9}}}, ("fail", "measured")),
        ({"classes": {"0": {"support": 100}}}, ("pass", "measured")),
        ({"classes": {"2": {"recall": 0.8}}}, ("unsure", "no_items")),
        ({"classes": {"2": {"support": 1}}}, ("fail", "measured")),
    ],
)
def test_a_floor_compares_the_measured_value_or_with_proof_the_lower_limit(gate, expected):
    assert list(outcomes(COUNTS, gate=gate).values()) == [expected]


def test_an_undefined_rate_of_a_class_with_items_fails_its_floor():
    found = outcomes([[50, 0], [50, 0]], gate={"classes": {"1": {"precision": 0.1}}})
    assert found == {"1.precision": ("fail", "undefined")}


def test_the_labelled_share_counts_rows_without_truth():
    frame = rows({("a", "a"): 70, ("", "a"): 30})
    [check] = evaluated(frame, gate={"min": {"labelled_share": 0.8}})["gate"]["checks"]
    assert (check["status"], check["value"]) == ("fail", 0.7)


@pytest.mark.parametrize(
    ("lost", "gained", "status"),
    [(30, 0, "fail"), (11, 0, "fail"), (10, 0, "pass"), (100, 85, "unsure"), (0, 50, "pass")],
)
def test_a_drop_blocks_only_when_it_is_both_larger_than_the_limit_and_real(lost, gained, status):
    passed, checks = drops(lost, gained)
    assert (passed, checks["max_drop.a.recall"]) == (status != "fail", status)
    assert len(checks) == 5


def test_the_correction_is_over_all_tests_and_not_only_the_large_drops():
    # Five lost and none gained has a mid-p of 1/64: enough alone, but not among five tests.
    assert drops(5, 0, max_drop=0.004)[1]["max_drop.a.recall"] == "unsure"
    assert drops(6, 0, max_drop=0.004)[1]["max_drop.a.recall"] == "fail"


def test_a_class_that_vanished_since_a_stored_baseline_is_unsure():
    past = Past(of_matrix([[90, 10, 0], [10, 90, 0], [0, 0, 100]]))
    keys = {"baseline": {"result": "old.json"}, "gate": {"max_drop": 0.5}}
    for tonight in ([[90, 10], [10, 90]], [[90, 10, 0], [10, 90, 0], [0, 0, 0]]):
        assert outcomes(tonight, past, **keys)["max_drop.2.recall"] == ("unsure", "no_items")


def test_a_historys_first_night_has_nothing_to_drop_from_and_says_so():
    keys = {"history": {"path": "h.sqlite"}, "baseline": {"history": "previous"}, "gate": {"max_drop": 0.01}}
    assert outcomes(COUNTS, Past(None, []), **keys) == {"max_drop": ("unsure", "no_baseline")}


@pytest.mark.parametrize(
    "name", ["Gate, paired: 10 classes", "Gate, stored: 99% accurate, 100 items a class against 2,000"]
)
def test_equally_good_models_seldom_fail(name):
    assert rate_of(FALSE_ALARMS[name], 100) <= 0.1  # 5%, with room for the luck of so few nights


def test_a_five_point_drop_in_one_class_is_caught():
    assert rate_of(TRUE_ALARMS["Gate, paired: one of 10 classes loses 5 points"], 60) >= 0.95


@pytest.mark.parametrize(
    ("metric", "status"),
    [("precision", "fail"), ("f1", "fail"), ("specificity", "fail"), ("recall", "unsure")],
)
def test_a_class_with_no_true_items_is_held_to_every_floor_that_its_false_calls_decide(metric, status):
    [check] = of_matrix([[500, 500], [0, 0]], gate={"classes": {"1": {metric: 0.9}}}).gate.checks
    assert check.status == status
