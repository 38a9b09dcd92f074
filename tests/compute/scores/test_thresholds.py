import numpy as np
import pytest
from statsmodels.stats.proportion import proportion_confint

from tests.compute.helpers import by_label, evaluated, real_set, rows, scored_frame

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

COLUMNS = ("actual", "predicted", "sure")


def assert_promises_are_kept(build):
    """`build` takes keys of `predictions`, and returns metrics.json."""
    found = build()["thresholds"]
    promised = [each for each in found["cut_offs"] if each["at"] is not None]
    assert promised
    applied = by_label(build(min_confidence=found["min_confidence"])["classes"])
    for promise in promised:
        own = applied[promise["label"]]
        assert (own["predicted"], own["correct"]) == (promise["predicted"], promise["correct"])
        for metric in ("precision", "recall"):
            assert own[metric]["value"] == pytest.approx(promise[metric]["value"], abs=1e-12)
        assert promise["precision"]["low"] >= own["targets"]["precision"]
    for promise in found["trade_offs"][::2]:
        result = build(min_confidence=promise["at"])
        answered, right = (sum(own[key] for own in result["classes"]) for key in ("predicted", "correct"))
        assert (answered, answered - right) == (promise["answered"], promise["wrong"])
        assert result["overall"]["coverage"]["value"] == pytest.approx(promise["coverage"], abs=1e-12)


@pytest.mark.parametrize(
    ("name", "target"), [("cifar10", 0.95), ("20news", 0.95), ("hpc_cv", 0.8), ("two_class_example", 0.9)]
)
def test_cut_offs_put_into_the_config_give_exactly_the_promised_counts(project, data, name, target):
    section = real_set(data, name)[1]
    assert_promises_are_kept(
        lambda **keys: project.build({"predictions": section | keys, "targets": {"precision": target}})
    )


@pytest.mark.parametrize(
    ("scale", "keys"),
    [
        (lambda p: np.log(p / (1 - p)) - 3, {}),
        (lambda p: np.ceil(p * 10), {}),
        (lambda p: p * 100, {}),
        (lambda p: p.astype(np.float32), {}),
        (lambda p: p.where(p.index % 7 > 0), {}),
        (lambda p: p, {"weight": "w"}),
        (lambda p: p, {"min_confidence": 0.5123456}),
        (lambda p: p, {"min_confidence": {"a": 0.99, "b": 0.45}}),
    ],
    ids=[
        "logits",
        "ranks",
        "percent",
        "float32",
        "some missing",
        "weights",
        "one in force",
        "several in force",
    ],
)
def test_the_promise_holds_for_any_kind_of_confidence(scale, keys):
    frame = scored_frame(np.random.default_rng(0), 3000)
    frame["sure"] = scale(frame.sure)
    assert_promises_are_kept(lambda **more: evaluated(frame, confidence="sure", **keys | more))


def test_cut_offs_chosen_on_half_of_cifar10_reach_the_target_on_the_other_half(data):
    frame, section = real_set(data, "cifar10")
    keys = {"scores": section["columns"]["scores"], "targets": {"precision": 0.95}}
    for chosen, held_out in ((frame[:5000], frame[5000:]), (frame[5000:], frame[:5000])):
        cut_offs = evaluated(chosen, **keys)["thresholds"]["min_confidence"]
        classes = evaluated(held_out, min_confidence=cut_offs, **keys)["classes"]
        assert sum(own["precision"]["value"] >= 0.95 for own in classes) >= 8


def test_the_cut_off_is_the_lowest_whose_lower_limit_meets_the_target():
    groups = {
        ("a", "a", 0.9): 200,
        ("a", "a", 0.8): 95,
        ("b", "a", 0.8): 5,
        ("a", "a", 0.7): 80,
        ("b", "a", 0.7): 30,
    }
    groups |= {("b", "a", 0.6): 100, ("b", "b", 0.9): 500}
    [found] = evaluated(rows(groups, COLUMNS), confidence="sure")["thresholds"]["cut_offs"]
    assert proportion_confint(375, 410, method="wilson")[0] < 0.9 < 375 / 410  # so 0.7 only seems enough
    assert (found["label"], found["at"], found["predicted"], found["correct"]) == ("a", 0.8, 300, 295)
    assert found["recall"]["value"] == 295 / 375


def test_it_says_so_when_no_cut_off_would_do():
    groups = {("a", "a", 0.9): 60, ("b", "a", 0.9): 40, ("a", "a", 0.99): 5, ("b", "b", 0.6): 100}
    found = evaluated(rows(groups, COLUMNS), confidence="sure")["thresholds"]
    assert [(each["label"], each["at"]) for each in found["cut_offs"]] == [("a", None)]
    assert found["min_confidence"] == {}


def test_one_score_and_a_threshold_give_a_cut_off_for_the_positive_class_alone():
    frame = scored_frame(np.random.default_rng(0), 2000, "ab", skill=1.2)[["actual", "p_a"]]
    keys = {"scores": "p_a", "positive": "a", "threshold": 0.5}
    assert_promises_are_kept(lambda **more: evaluated(frame, **keys, **more))
    found = evaluated(frame, **keys)["thresholds"]
    assert (list(found["min_confidence"]), found["trade_offs"]) == (["a"], [])
