import numpy as np
import pytest

from benchmarks.gate import FALSE_ALARMS, TRUE_ALARMS, UNSURE, rare_class_collapses, rate_of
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
    "name",
    [
        "Gate, paired: 10 classes",
        pytest.param(
            "Gate, stored: 99% accurate, 100 items a class against 2,000", marks=pytest.mark.simulation
        ),
    ],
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


@pytest.mark.parametrize("is_paired", [True, False])
def test_a_rare_positive_class_cannot_collapse_among_many(is_paired):
    assert rare_class_collapses(np.random.default_rng(0), is_paired, "positive")


def test_a_class_named_in_the_gate_is_guarded_and_others_are_not():
    groups = {(f"c{c}", f"c{c}", f"c{c}"): 5 for c in range(148)} | {("a", "", "a"): 9, ("b", "", "b"): 9}
    gate = {"max_drop": 0.1, "classes": {"A": {"support": 1}}}
    frame = rows(groups, ("actual", "predicted", "old"))
    found = evaluated(frame, baseline={"columns": {"predicted": "old"}}, gate=gate)
    statuses = {check["name"]: check["status"] for check in found["gate"]["checks"]}
    assert (statuses["max_drop.a.recall"], statuses["max_drop.b.recall"]) == ("fail", "unsure")
    assert found["comparison"]["guarded"] == ["a"]


@pytest.mark.parametrize(
    "old",
    [[[900, 0], [0, 900]], [[900, 0, 0], [0, 900, 0], [0, 0, 0]], [[899, 0, 1], [0, 900, 0], [0, 0, 0]]],
)
@pytest.mark.parametrize(("row", "fails"), [([10, 10, 0], True), ([10, 9, 0], False), ([10, 10, 1], False)])
def test_a_new_class_of_twenty_items_fails_if_wholly_missed(old, row, fails):
    keys = {"baseline": {"result": "old.json"}, "gate": {"max_drop": 0.5}}
    found = outcomes([[900, 0, 0], [0, 900, 0], row], Past(of_matrix(old)), **keys)
    failed = {name: reason for name, (status, reason) in found.items() if status == "fail"}
    assert failed == ({"max_drop.2.recall": "new_class"} if fails else {})


def test_a_class_that_the_baseline_missed_too_has_not_dropped():
    counts = [[900, 0], [50, 0]]
    assert of_matrix(
        counts, Past(of_matrix(counts)), baseline={"result": "o"}, gate={"max_drop": 0}
    ).gate.passed


def test_a_class_is_new_to_a_paired_baseline_that_lacks_all_its_items(project):
    project.write("old.csv", "id,predicted\n" + "".join(f"{n},a\n" for n in range(50)))
    project.write("new.csv", "id,actual,predicted\n" + "".join(f"{n},{'ab'[n >= 50]},a\n" for n in range(70)))
    config = {"predictions": {"files": "new.csv"}, "baseline": {"files": "old.csv"}, "gate": {"max_drop": 0}}
    checks = project.build(config, code=1)["gate"]["checks"]
    assert [(c["label"], c["reason"]) for c in checks if c["status"] != "pass"] == [("b", "new_class")]


@pytest.mark.parametrize(("checked", "status", "code"), [(2, "unsure", 0), (60, "fail", 1)])
def test_an_estimated_new_class_fails_only_on_enough_labelled_items(project, checked, status, code):
    project.write("old.csv", "actual,predicted\na,a\nb,b\n")
    project.build({"predictions": {"files": "old.csv"}})
    project.write("checks.csv", f",a,b,c\na,300,0,{checked}\nb,0,300,0\n")
    config = {
        "matrix": {"files": "checks.csv", "rows": "predicted"},
        "spot_check": {"population": {"a": 9000, "b": 9000}},
        "baseline": {"result": "out/metrics.json"},
        "gate": {"max_drop": 0.5},
    }
    checks = project.build(config, code=code)["gate"]["checks"]
    assert [(c["label"], c["status"]) for c in checks if c["reason"] == "new_class"] == [("c", status)]


@pytest.mark.parametrize("name", [name for name in UNSURE if "150" in name and "positive" in name])
def test_equal_models_leave_few_checks_unsure(name):
    assert rate_of(UNSURE[name], 5) <= 3


@pytest.mark.simulation
def test_equal_models_seldom_fail_with_guarded_classes():
    assert (
        rate_of(FALSE_ALARMS["Gate, stored: 10 classes of 1,000 items, `positive` and 3 named"], 100) <= 0.1
    )


def test_a_drop_that_chance_often_gives_passes_under_its_own_reason_unless_guarded():
    old, new = (np.column_stack([np.eye(30, dtype=int) * 90, [10] * 30]) for _ in range(2))
    new[0, [0, 30]], new[1, [1, 30]] = (86, 14), (77, 23)
    keys = {"baseline": {"result": "old.json"}, "gate": {"max_drop": 0.01}}
    found = outcomes(new, Past(of_matrix(old)), **keys)
    assert (found["max_drop.0.recall"], found["max_drop.1.recall"]) == (
        ("pass", "chance"),
        ("unsure", "noise"),
    )
    assert outcomes(new, Past(of_matrix(old)), positive="0", **keys)["max_drop.0.recall"] == (
        "unsure",
        "noise",
    )
