"""Every kind of evidence works with every feature, through the command."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk

from benchmarks.designs import DESIGNS, measure
from tests.compute.helpers import evaluated, scored_frame, values
from tests.spot_checks import audited, fill, sample

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

LABELS = list("abcd")
MIX = {"a": 0.7, "b": 0.1, "c": 0.1, "d": 0.1}


def two_models(items=4000):
    rng = np.random.default_rng(0)
    frame = scored_frame(rng, items).assign(text=lambda rows: "about " + rows.id)
    return frame.assign(old=np.where(rng.random(items) < 0.4, rng.choice(LABELS, items), frame.predicted))


def assert_weighted(metrics, frame, weights):
    """The comparison and the class mix are scikit-learn's, with these weights."""
    for side, answers in (("before", frame.old), ("after", frame.predicted)):
        expected = sk.precision_recall_fscore_support(frame.actual, answers, sample_weight=weights)
        for metric, rates in zip(("precision", "recall", "f1"), expected, strict=False):
            assert [row[metric][side] for row in metrics["comparison"]["classes"]] == pytest.approx(rates)
    assert metrics["comparison"]["accuracy"]["direction"] == "better"
    mixed = weights * frame.actual.map(MIX) / weights.groupby(frame.actual).transform("sum")
    expected = sk.precision_score(frame.actual, frame.predicted, average=None, sample_weight=mixed)
    assert values(metrics["class_mix"]["classes"], "precision") == pytest.approx(expected)


def test_weights_with_a_baseline_and_a_class_mix():
    frame = two_models()
    metrics = evaluated(frame, weight="w", baseline={"columns": {"predicted": "old"}}, class_mix=MIX)
    assert metrics["basis"]["kind"] == "weighted"
    assert_weighted(metrics, frame, frame.w)


@pytest.mark.parametrize("baseline", [{"columns": {"predicted": "old"}}, {"files": "old.csv"}], ids=str)
def test_a_spot_check_with_slices_examples_scores_a_class_mix_and_a_baseline(project, baseline):
    frame = two_models()
    project.write("predictions.csv", frame.drop(columns="actual").to_csv(index=False))
    project.write("old.csv", frame[["id", "actual"]].assign(predicted=frame.old)[::-1].to_csv(index=False))
    config = {
        "predictions": {"files": "predictions.csv", "columns": {"scores": "p_{class}", "example": "text"}},
        "spot_check": {"files": "sheet.csv"},
        "slices": ["region"],
        "baseline": baseline,
        "class_mix": MIX,
    }
    sample(project, "--per-class", 200, config=config)
    ids = [row[0] for row in fill(project, dict(zip(frame.id, frame.actual, strict=True)))]
    metrics = project.build(config, formats="html,md,xlsx")

    checked = frame[frame.id.isin(ids)]
    weights = checked.predicted.map(frame.predicted.value_counts() / 200)
    assert metrics["basis"].items() >= {"kind": "stratified", "reason": "spot_check"}.items()
    assert_weighted(metrics, checked, weights)
    assert {example["id"] for example in metrics["examples"]} < set(ids) and metrics["examples"]
    auc = sk.roc_auc_score(checked.actual == "a", checked.p_a, sample_weight=weights)
    assert metrics["classes"][0]["roc_auc"]["value"] == pytest.approx(auc, abs=1e-3)
    for step in metrics["thresholds"]["trade_offs"]:
        kept = checked.sure >= step["at"]
        right = np.average((checked.actual == checked.predicted)[kept], weights=weights[kept])
        assert step["accuracy_when_answered"]["value"] == pytest.approx(right)
    for part in metrics["slices"]:
        inside, seen = (rows[rows.region == part["value"]] for rows in (frame, checked))
        precisions = (seen.actual == seen.predicted).groupby(seen.predicted).mean()
        assert part["items"] == len(inside)
        assert part["accuracy"]["value"] == pytest.approx(inside.predicted.map(precisions).mean())
    assert len(metrics["slices"]) == 3


def test_a_slice_in_which_chance_left_an_answer_unchecked_still_gets_a_figure(project):
    regions = ["north"] * 500 + ["south"] * 500 + ["north"] * 998 + ["south"] * 2
    frame = pd.DataFrame({"predicted": ["a"] * 1000 + ["b"] * 1000, "region": regions}).rename_axis("id")
    project.write("p.csv", frame.to_csv())
    project.write("sheet.csv", frame.predicted[5:1990:10].rename("actual").to_csv())
    config = {"predictions": {"files": "p.csv"}, "spot_check": {"files": "sheet.csv"}, "slices": ["region"]}
    south = project.build(config)["slices"][1]
    assert (south["items"], south["accuracy"]["value"]) == (502, 1)
    assert south["accuracy"]["low"] < 0.95


def test_an_unchecked_answer_leaves_a_comparison_undecided(project):
    project.write("p.csv", "id,predicted,old\n" + "".join(f"{n},{'ab'[n // 50]},a\n" for n in range(100)))
    project.write("sheet.csv", "id,actual\n" + "".join(f"{n},a\n" for n in range(30)))
    config = {
        "predictions": {"files": "p.csv"},
        "spot_check": {"files": "sheet.csv"},
        "baseline": {"columns": {"predicted": "old"}},
        "gate": {"max_drop": 0.01},
    }
    metrics = project.build(config, formats="html")
    assert metrics["comparison"]["accuracy"]["value"] is metrics["comparison"]["fixed"] is None
    assert metrics["gate"]["checks"][0]["status"] == "unsure"


def test_a_stored_spot_check_is_worth_its_checks_and_not_its_population(project):
    def direction(checks, wrong):
        population, keys = {"a": 10**6, "b": 10**6}, {"baseline": {"result": "out"}}
        for misses, extra in ((checks // 10, {}), (wrong, keys)):
            checked = {"a": {"a": checks - misses, "b": misses}, "b": {"a": 0, "b": checks}}
            metrics = audited(project, population, checked, **extra)
        return metrics["comparison"]["classes"][0]["precision"]["direction"]

    assert (direction(50, 10), direction(1000, 200)) == ("same", "worse")


@pytest.mark.parametrize(
    "name",
    [
        "Spot check: 2 classes, 100 checks each",
        "Weights: by answer",
        "Uneven labels: 100% against 1%",
        "Groups: 20, equal",
    ],
)
@pytest.mark.simulation
def test_the_intervals_hold_in_a_short_simulation(name):
    lowest, *false_alarms = measure(DESIGNS[name], 100)
    assert len(lowest) == 6
    assert min(lowest.values())[0] >= 0.87 and max(false_alarms) <= 0.12, lowest
