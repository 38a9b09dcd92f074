import json

import numpy as np
import pytest
from sklearn import metrics as sk

from benchmarks.gate import FALSE_ALARMS, rate_of, sliced_report
from tests.compute.helpers import evaluated, mended_wilson, real_set, rows, scored_frame, values

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def sliced(groups, **keys):
    frame = rows(groups, ("region", "actual", "predicted"))
    return {each["value"]: each for each in evaluated(frame, slices=["region"], **keys)["slices"]}


def test_accuracy_by_fold_agrees_with_the_published_figures(project, data):
    expected = json.loads((data / "hpc_cv/expected.json").read_text())["accuracy_by_Resample"]
    found = project.build({"predictions": real_set(data, "hpc_cv")[1], "slices": ["Resample"]})["slices"]
    assert {each["value"]: each["accuracy"]["value"] for each in found} == pytest.approx(expected, abs=1e-12)
    assert not any(each["weak"] for each in found)


@pytest.mark.parametrize("weighted", [False, True])
def test_each_slice_agrees_with_scikit_learn_and_an_empty_value_is_one(weighted):
    frame = scored_frame(np.random.default_rng(0)).assign(half=lambda own: own.index % 2)
    frame.loc[::9, "predicted"] = ""
    frame["w"] = frame.w if weighted else 1
    found = evaluated(frame, slices=["region", "half"], **{"weight": "w"} if weighted else {})["slices"]
    assert [each["value"] for each in found] == ["", "north", "south", "0", "1"]
    for each in found:
        inside = frame[each["column"]].astype(str) == each["value"]
        part, rest = frame[inside], frame[~inside]
        assert each["items"] == len(part)
        assert each["accuracy"]["value"] == pytest.approx(
            np.average(part.actual == part.predicted, weights=part.w)
        )
        assert each["accuracy_elsewhere"] == pytest.approx(
            np.average(rest.actual == rest.predicted, weights=rest.w)
        )
        assert each["coverage"]["value"] == pytest.approx(np.average(part.predicted != "", weights=part.w))
        expected = sk.precision_recall_fscore_support(
            part.actual, part.predicted, labels=list("abcd"), sample_weight=part.w
        )
        assert values(each["classes"], "precision") == pytest.approx(expected[0])
        assert values(each["classes"], "recall") == pytest.approx(expected[1])


def test_a_planted_weak_slice_is_the_only_one_named():
    found = sliced_report(np.random.default_rng(0), [300] * 50, drop=0.15).slices
    assert [each.value for each in found if each.weak] == ["0"]


@pytest.mark.parametrize(
    "name",
    [
        pytest.param("Slices: 50 of 200 items", marks=pytest.mark.simulation),
        "Slices: 50 of 5 to 2,000 items, 99% accurate",
    ],
)
def test_fifty_slices_that_do_not_differ_are_seldom_named(name):
    assert rate_of(FALSE_ALARMS[name], 34) <= 0.06


def test_a_tiny_slice_with_one_mistake_is_not_weak():
    found = sliced({("big", "a", "a"): 950, ("big", "a", ""): 50, ("tiny", "a", ""): 1})
    assert (found["tiny"]["accuracy"]["value"], found["tiny"]["weak"]) == (0, False)
    assert found["tiny"]["accuracy"]["high"] == pytest.approx(mended_wilson(0, 1)[1])


@pytest.mark.parametrize(("right", "weak"), [(895, False), (890, True)])
def test_among_billions_of_items_a_gap_must_reach_a_point(right, weak):
    frame = {"region": list("xxyy"), "actual": ["a"] * 4, "predicted": ["a", ""] * 2}
    frame["n"] = np.array([right, 1000 - right, 900, 100]) * 10**9
    assert [each["weak"] for each in evaluated(frame, count="n", slices=["region"])["slices"]] == [
        weak,
        False,
    ]


def test_a_column_with_one_value_has_nothing_to_be_weaker_than():
    only = sliced({("x", "a", "a"): 5, ("x", "b", "a"): 50})["x"]
    assert (only["accuracy_elsewhere"], only["weak"]) == (None, False)


def test_a_verdict_differs_in_a_slice_only_when_chance_does_not_explain_it():
    groups = {(region, "b", "b"): 200 for region in ("broken", "unlucky", "usual")}
    for region, found, items in (("broken", 100, 200), ("unlucky", 31, 40), ("usual", 4400, 5000)):
        groups |= {(region, "a", "a"): found, (region, "a", ""): items - found}
    verdicts = {
        value: (own["classes"][0]["use"], own["classes"][0]["differs"])
        for value, own in sliced(groups).items()
    }
    assert verdicts == {"broken": ("label", True), "unlucky": ("label", False), "usual": ("both", False)}
