import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk

from tests.compute.helpers import REAL, evaluated, real_set, rows, scored_frame

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

SCORES = [f"p_{label}" for label in "abcd"]


def assert_agrees_with_scikit_learn(result, frame, pattern, weights=None, within=(1e-4, 1e-3)):
    labels = sorted(own["label"] for own in result["classes"])
    scores = frame[[pattern.replace("{class}", label) for label in labels]].set_axis(labels, axis=1)
    measures = {"roc_auc": sk.roc_auc_score, "average_precision": sk.average_precision_score}
    for (name, measure), tolerance in zip(measures.items(), within, strict=True):
        ours = {own["label"]: own[name]["value"] for own in result["classes"]}
        theirs = {
            label: measure(frame.actual == label, scores[label], sample_weight=weights) for label in labels
        }
        assert ours == pytest.approx(theirs, abs=tolerance)
        assert result["scores"][name]["value"] == pytest.approx(np.mean(list(theirs.values())), abs=tolerance)
    top_k = result["scores"]["top_k"]
    assert list(top_k) == [str(k) for k in (1, 2, 3, 5, 10) if k < len(labels)]
    for k, own in top_k.items():
        if len(labels) == 2:  # scikit-learn then takes one column
            expected = sk.top_k_accuracy_score(frame.actual, scores[labels[1]], k=1, sample_weight=weights)
        else:
            expected = sk.top_k_accuracy_score(frame.actual, scores, k=int(k), sample_weight=weights)
        assert own["value"] == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("name", REAL)
def test_real_scores_agree_with_scikit_learn(project, data, name):
    frame, section = real_set(data, name)
    result = project.build({"predictions": section})
    assert_agrees_with_scikit_learn(result, frame, section["columns"]["scores"])
    assert sum(band["items"] for band in result["scores"]["calibration"]) == len(frame)


def test_weighted_scores_agree_with_scikit_learn():
    frame = scored_frame(np.random.default_rng(0), 3000)
    frame.loc[frame.p_a.nlargest(20).index, "w"] = 0
    result = evaluated(frame, scores="p_{class}", weight="w")
    assert_agrees_with_scikit_learn(result, frame, "p_{class}", frame.w)
    assert all(curve["precision"][0] > 0.5 for curve in result["scores"]["curves"])


@pytest.mark.parametrize(
    ("scale", "within"),
    [
        (lambda p: np.log(p / (1 - p)), (1e-4, 1e-3)),
        (np.log, (1e-4, 1e-3)),
        (lambda p: np.ceil(p * 10), (1e-12, 1e-12)),
        (np.round, (1e-12, 1e-12)),
    ],
    ids=["logits", "log-probabilities", "ranks with ties", "votes"],
)
def test_other_scores_rank_as_well_but_get_no_calibration(scale, within):
    frame = scored_frame(np.random.default_rng(0), 3000)
    frame[SCORES] = scale(frame[SCORES])
    result = evaluated(frame, scores="p_{class}", classes=list("cadb"))
    assert_agrees_with_scikit_learn(result, frame, "p_{class}", within=within)
    assert result["scores"]["calibration"] == []


def test_curves_are_points_of_scikit_learns_curves_and_lead_with_the_positive_class():
    frame = scored_frame(np.random.default_rng(0)).round(2)
    curve = evaluated(frame, scores="p_{class}", positive="c")["scores"]["curves"][0]
    alarms, recall, _ = sk.roc_curve(frame.actual == "c", frame.p_c, drop_intermediate=False)
    precision = sk.precision_recall_curve(frame.actual == "c", frame.p_c)[0][::-1]
    ours = np.column_stack([curve[name] for name in ("false_alarms", "recall", "precision")])
    assert np.abs(ours[:, None] - np.column_stack([alarms, recall, precision])).max(2).min(1).max() < 1e-5
    assert (curve["label"], curve["recall"][-1], curve["false_alarms"][-1]) == ("c", 1, 1)


def test_honest_probabilities_have_no_band_off_and_boastful_ones_do():
    frame = scored_frame(np.random.default_rng(0), 20_000)
    honest = evaluated(frame, confidence="sure")["scores"]["calibration"]
    assert not any(band["off"] for band in honest)
    ninety = frame[(frame.sure >= 0.85) & (frame.sure < 0.95)]
    [band] = [each for each in honest if 0.85 < each["claimed"] < 0.95]
    assert (band["items"], band["right"]["value"]) == (
        len(ninety),
        (ninety.actual == ninety.predicted).mean(),
    )
    assert band["claimed"] == pytest.approx(ninety.sure.mean(), abs=1e-3)
    boastful = evaluated(frame.assign(sure=frame.sure**0.25), confidence="sure")["scores"]["calibration"]
    assert all(band["off"] for band in boastful if band["items"] > 500 and band["claimed"] < 0.99)


def test_one_mistake_among_a_few_sure_answers_is_not_miscalibration():
    frame = rows({("a", "a", 0.99): 4, ("b", "a", 0.99): 1}, ("actual", "predicted", "sure"))
    assert [band["off"] for band in evaluated(frame, confidence="sure")["scores"]["calibration"]] == [False]


def test_the_positive_classs_score_alone_gives_its_own_curve_and_calibration():
    frame = scored_frame(np.random.default_rng(0), 3000, "ab")
    result = evaluated(frame, scores="p_b", positive="b")
    found = result["scores"]
    assert found["roc_auc"]["value"] == pytest.approx(sk.roc_auc_score(frame.actual, frame.p_b), abs=1e-4)
    assert (found["calibrated_label"], found["top_k"]) == ("b", {})
    assert found["calibration"][0]["right"]["value"] == (frame.actual[frame.p_b < 0.05] == "b").mean()
    assert "roc_auc" not in result["classes"][0]


def test_scores_for_only_some_of_the_answers_give_no_top_k():
    result = evaluated(scored_frame(np.random.default_rng(0)), scores={"a": "p_a", "b": "p_b"})
    assert (result["scores"]["top_k"], len(result["scores"]["curves"])) == ({}, 2)


def test_ranking_is_measured_even_when_a_cut_off_leaves_everything_unanswered():
    frame = scored_frame(np.random.default_rng(0), 3000)
    result = evaluated(frame, scores="p_{class}", min_confidence=2)
    assert result["overall"]["coverage"]["value"] == 0
    assert_agrees_with_scikit_learn(result, frame, "p_{class}")


def test_a_scored_class_with_no_items_has_no_area_and_stays_out_of_the_mean():
    frame = scored_frame(np.random.default_rng(0)).query("actual != 'd'")
    result = evaluated(frame, scores="p_{class}")
    *areas, missing = (own["roc_auc"]["value"] for own in result["classes"])
    assert missing is None
    assert result["scores"]["roc_auc"]["value"] == pytest.approx(np.mean(areas))


@pytest.mark.parametrize("weight", [None, "w"])
def test_the_scores_of_many_classes_in_several_files_agree_with_scikit_learn(project, weight):
    frame = scored_frame(np.random.default_rng(1), 900, "abcdefghijklmnopqrs").round(3)  # a bin for each
    for n in range(3):
        frame[n::3].to_csv(f"part{n}.csv", index=False)
    columns = {"scores": "p_{class}"} | ({"weight": weight} if weight else {})
    result = project.build({"predictions": {"files": "part*.csv", "columns": columns}})
    assert_agrees_with_scikit_learn(result, frame, "p_{class}", frame.w if weight else None, (1e-12, 1e-12))


def test_the_score_of_a_row_that_counts_for_no_item_changes_nothing():
    frame = scored_frame(np.random.default_rng(2), 200).assign(n=1)
    frame.loc[0, ["n", "p_a"]] = 0, 7.0
    with_it, without = (evaluated(it, scores="p_{class}", count="n")["scores"] for it in (frame, frame[1:]))
    assert with_it == without
    assert with_it["calibration"]


@pytest.mark.parametrize(("others", "is_calibrated"), [([0, 0], False), ([0, 0.5], True), ([-2, 0.5], False)])
def test_the_other_items_scores_decide_too_whether_scores_are_chances(others, is_calibrated):
    frame = pd.DataFrame({"actual": [*"aabbb"], "predicted": [*"aabbb"], "p": [1, 1, 0, *others]})
    result = evaluated(frame, scores="p", positive="a")
    assert bool(result["scores"]["calibration"]) == is_calibrated
