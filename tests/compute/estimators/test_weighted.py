import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.stats import beta
from sklearn import metrics as sk

from tests.compute.helpers import (
    REAL,
    as_dict,
    by_label,
    evaluated,
    of_matrix,
    real_set,
    rows,
    scored_frame,
    values,
)

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

FRUIT = pd.DataFrame(  # rows predicted
    [[90, 7, 3, 1], [5, 80, 2, 2], [2, 8, 95, 0], [3, 5, 0, 97]],
    *[["apple", "pear", "plum", "strawberry"]] * 2,
)
matrices = (
    st.integers(1, 6)
    .flatmap(lambda k: arrays(np.int64, (k, k + 1), elements=st.sampled_from([0, 0, 0, 1, 2, 7, 90, 1000])))
    .filter(np.any)
)


def same(ours, theirs):
    np.testing.assert_allclose(np.array(ours, float), theirs, rtol=0, atol=1e-9)


def assert_agrees_with_scikit_learn(result, actual, predicted, weights=None):
    """No answer is "" in `predicted`."""
    classes, overall = result["classes"], result["overall"]
    labels, data = [own["label"] for own in classes], (np.asarray(actual, str), np.asarray(predicted, str))
    keys = {"labels": labels, "sample_weight": weights, "zero_division": np.nan}
    with warnings.catch_warnings(action="ignore"):
        per_class = sk.precision_recall_fscore_support(*data, **keys)
        means = {
            kind: sk.precision_recall_fscore_support(*data, average=kind, **keys)
            for kind in ("macro", "weighted")
        }
        tn, fp, fn, _ = (
            sk.multilabel_confusion_matrix(*data, labels=labels, sample_weight=weights).reshape(-1, 4).T
        )
        same(values(classes, "specificity"), tn / (tn + fp))
        same(values(classes, "npv"), tn / (tn + fn))
        same(overall["kappa"]["value"], sk.cohen_kappa_score(*data, sample_weight=weights))
        same(overall["mcc"]["value"] or 0, sk.matthews_corrcoef(*data, sample_weight=weights))
        table = sk.confusion_matrix(*data, labels=[*labels, ""], sample_weight=weights)
    for n, metric in enumerate(("precision", "recall", "f1")):
        same(values(classes, metric), per_class[n])
        same(overall[f"macro_{metric}"]["value"], means["macro"][n])
        if per_class[3][~np.isnan(per_class[n])].any():  # or else every weight of the mean is 0
            same(overall[f"weighted_{metric}"]["value"], means["weighted"][n])
    same(overall["accuracy"]["value"], sk.accuracy_score(*data, sample_weight=weights))
    same(overall["coverage"]["value"], np.average(data[1] != "", weights=weights))
    same(overall["commonest"]["accuracy"], per_class[3].max() / per_class[3].sum())
    ours, place = np.zeros(table.shape), {label: n for n, label in enumerate([*labels, None])}
    for cell in result["confusion"]:
        ours[place[cell["actual"]], place[cell["predicted"]]] = cell.get("weight", cell["count"])
    same(ours, table)


@pytest.mark.parametrize("name", REAL)
def test_real_predictions_agree_with_scikit_learn(project, data, name):
    frame, section = real_set(data, name)
    del section["columns"]["scores"]
    result = project.build({"predictions": section})
    assert result["items"] == len(frame)
    assert_agrees_with_scikit_learn(result, frame.actual, frame.predicted)


@pytest.mark.parametrize("name", REAL)
def test_real_predictions_with_weights_agree_with_scikit_learn(project, data, name):
    frame = real_set(data, name)[0][["actual", "predicted"]]
    frame["w"] = np.random.default_rng(0).lognormal(size=len(frame))
    project.write("p.csv", frame.to_csv(index=False))
    result = project.build({"predictions": {"files": "p.csv", "columns": {"weight": "w"}}})
    assert_agrees_with_scikit_learn(result, frame.actual, frame.predicted, frame.w)
    assert sum(cell["count"] for cell in result["confusion"]) == result["items"] == len(frame)


def test_a_real_matrix_agrees_with_scikit_learn(project, data):
    path = data / "birds_matrix/confusion_matrix.csv"
    cells = pd.read_csv(path, index_col=0).stack()
    result = project.build({"matrix": {"files": str(path), "rows": "actual"}})
    assert_agrees_with_scikit_learn(result, *zip(*cells.index, strict=True), cells.to_numpy())


@given(matrices)
def test_random_tallies_agree_with_scikit_learn(counts):
    labels, at = np.array([*map(str, range(len(counts))), ""]), np.nonzero(counts)
    assert_agrees_with_scikit_learn(as_dict(of_matrix(counts)), labels[at[0]], labels[at[1]], counts[at])


@given(matrices, st.sampled_from([1, 10**6, 10**11]), st.sampled_from([0.5, 0.95, 0.9999]))
def test_every_interval_holds_its_value_and_every_class_adds_up(counts, scale, level):
    result = as_dict(of_matrix(counts * scale, interval_level=level))
    for part in (result["overall"], *result["classes"]):
        for name, own in part.items():
            if isinstance(own, dict) and "low" in own and name not in ("kappa", "mcc"):
                assert set(own.values()) == {None} or 0 <= own["low"] <= own["value"] <= own["high"] <= 1
    for own in result["classes"]:
        assert own["correct"] + sum(own["missed"].values()) == own["support"]


def test_the_fruit_matrix_gives_the_textbook_figures_either_way_round(project):
    project.write("by-answer.csv", FRUIT.to_csv())
    project.write("by-truth.csv", FRUIT.T.to_csv())
    result = project.build({"matrix": {"files": "by-answer.csv", "rows": "predicted"}})
    assert values(result["classes"], "recall").tolist() == [0.9, 0.8, 0.95, 0.97]
    assert values(result["classes"], "precision").tolist() == [90 / 101, 80 / 89, 95 / 105, 97 / 105]
    assert result["classes"][0]["f1"]["value"] == 180 / 201
    assert result["overall"]["accuracy"]["value"] == 0.905
    assert (result["overall"]["best"], result["overall"]["weakest"]) == (None, None)  # too few to tell
    turned = project.build({"matrix": {"files": "by-truth.csv", "rows": "actual"}})
    assert all(turned[key] == result[key] for key in ("overall", "classes", "confusion"))


def test_no_answer_lowers_recall_leaves_precision_and_is_told_from_a_mistake(project):
    notes = rows({("real", "real"): 800, ("real", "unsure"): 150, ("real", "fake"): 50})
    project.write("p.csv", notes.to_csv(index=False))
    result = project.build({"predictions": {"files": "p.csv", "abstain": ["unsure"]}})
    real = by_label(result["classes"])["real"]
    assert (real["recall"]["value"], real["precision"]["value"]) == (0.8, 1)
    assert real["missed"] == {"misjudged": 50, "abstained": 150}
    assert result["overall"]["coverage"]["value"] == 0.85
    assert result["overall"]["accuracy_when_answered"]["value"] == 800 / 850


def test_a_class_never_predicted_has_no_precision_and_an_f1_of_zero():
    result = as_dict(of_matrix([[30, 0], [20, 0]]))
    assert result["classes"][1]["precision"] == {"value": None, "low": None, "high": None}
    assert result["classes"][1]["f1"]["value"] == 0
    assert result["overall"]["macro_precision"]["value"] == 0.6
    assert result["overall"]["macro_left_out"] == {"precision": 1, "recall": 0, "f1": 0}
    assert result["overall"]["mcc"]["value"] is None


def test_a_model_that_answers_nothing_is_never_right_and_has_no_precision():
    overall = of_matrix([[0, 0, 30], [0, 0, 20]]).overall
    assert (overall.accuracy.value, overall.coverage.value, overall.macro_f1.value) == (0, 0, 0)
    assert overall.accuracy_when_answered.value is overall.macro_precision.value is overall.best is None


def test_agreement_keeps_its_digits_when_one_class_is_a_trillion_times_the_other():
    overall = of_matrix([[3, 1], [1, 4 * 10**12]]).overall
    same([overall.kappa.value, overall.mcc.value], 0.75)


def test_the_f1_interval_is_clopper_pearson_on_hits_among_the_real_or_called():
    f1 = of_matrix([[40, 7, 3], [6, 50, 0]]).classes[0].f1
    shares = np.array([beta.ppf(0.025, 40, 17), beta.ppf(0.975, 41, 16)])
    same([f1.low, f1.high], 2 * shares / (1 + shares))


def test_the_macro_f1_interval_follows_its_formula():
    counts = FRUIT.to_numpy().T
    sizes = counts.sum(0) + counts.sum(1)
    each = 2 * np.diag(counts) / sizes
    slopes = (np.diag(2 / sizes) - (each / sizes)[:, None] - each / sizes) / 4
    f = each.mean()
    n = min(f * (1 - f) / (counts * slopes**2).sum(), 16 / (2 / sizes).sum())
    found = of_matrix(counts).overall.macro_f1
    same(
        [found.low, found.high],
        [beta.ppf(0.025, n * f, n * (1 - f) + 1), beta.ppf(0.975, n * f + 1, n * (1 - f))],
    )


@pytest.mark.parametrize("weight", [1e-30, 0.1, 7, 1e30])
def test_equal_weights_of_any_size_change_nothing(weight):
    frame = scored_frame(np.random.default_rng(1)).assign(w=weight)
    plain, weighted = evaluated(frame), evaluated(frame, weight="w")
    for ours, theirs in zip(
        *([each["overall"], *each["classes"]] for each in (weighted, plain)), strict=True
    ):
        for name, own in ours.items():
            assert own == (
                pytest.approx(theirs[name], abs=1e-9) if isinstance(own, dict | float) else theirs[name]
            )


def test_rows_of_zero_weight_count_for_nothing():
    groups = {("a", "a", 0.1): 40, ("a", "b", 0.0): 40, ("b", "b", 0.3): 40, ("c", "a", 0.0): 40}
    frame = rows(groups, ("actual", "predicted", "w"))
    result, without = (evaluated(each, weight="w") for each in (frame, frame[frame.w > 0]))
    a, _, c = result["classes"]
    assert result["overall"]["accuracy"]["value"] == a["precision"]["value"] == a["recall"]["value"] == 1
    assert a["recall"] == pytest.approx(without["classes"][0]["recall"])
    assert (c["support"], c["recall"]["value"], c["verdict"]["reason"]) == (40, None, "never_occurs")


def test_weights_that_are_all_zero_are_refused(project):
    project.write("p.csv", "actual,predicted,w\na,a,0\nb,a,0\n")
    assert "every weight is 0" in project.refuses(
        {"predictions": {"files": "p.csv", "columns": {"weight": "w"}}}
    )
