"""Several labels give scikit-learn's figures from every layout, through `init` and from Python."""

import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from scipy import sparse
from sklearn.metrics import f1_score

import reportgen
from tests.starter.shortcuts import init, made, rerun

FIGURES = [
    "hamming_loss",
    "micro_precision",
    "micro_recall",
    "micro_f1",
    "macro_f1",
    "samples_f1",
    "weighted_f1",
]


@pytest.mark.parametrize("name", ["joined.csv", "indicators.csv.gz", "lists.parquet"])
def test_goemotions_in_each_layout(project, data, name):
    outcome = rerun(project, data / "goemotions" / name)
    assert outcome.code == 0, outcome.err
    metrics = project.build(project.folder / "made.yaml")
    expected = json.loads((data / "goemotions/expected.json").read_text(encoding="utf-8"))
    assert (metrics["items"], len(metrics["classes"]), metrics["warnings"]) == (5427, 28, [])
    assert metrics["overall"]["accuracy"]["value"] == pytest.approx(expected["exact_match"], abs=1e-12)
    for figure in FIGURES:
        assert metrics["overall"][figure]["value"] == pytest.approx(expected[figure], abs=1e-12), figure
    for row in metrics["classes"]:
        theirs = expected["per_class"][row["label"]]
        assert row["support"] == theirs["support"]
        for rate in ("precision", "recall", "f1"):
            assert (row[rate]["value"] or 0) == pytest.approx(theirs[rate], abs=1e-12)


CLASSES = np.array(["a", "b", "c", "d"])
SCORES = np.random.default_rng(0).random((60, 4))
TRUE, GIVEN = (np.random.default_rng(1).random((60, 4)) < SCORES**2).astype(int), (SCORES >= 0.5).astype(int)


def lists(marks):
    return [CLASSES[row > 0].tolist() for row in marks]


def assert_agrees(overall):
    assert overall["accuracy"]["value"] == pytest.approx((TRUE == GIVEN).all(axis=1).mean())
    assert overall["micro_f1"]["value"] == pytest.approx(f1_score(TRUE, GIVEN, average="micro"))


FORMS = {
    "array": lambda marks: marks,
    "booleans": lambda marks: marks > 0,
    "sparse": sparse.csr_matrix,
    "frame": lambda marks: pd.DataFrame(marks, columns=CLASSES),
    "lists of marks": lambda marks: marks.tolist(),
    "lists": lists,
    "sets": lambda marks: pd.Series(map(set, lists(marks))),
    "arrays": lambda marks: [CLASSES[row > 0] for row in marks],
    "arrow": lambda marks: pa.array(lists(marks)),
    "joined": lambda marks: list(map("|".join, lists(marks))),
}


@pytest.mark.parametrize("form", FORMS)
def test_python_takes_lists_and_matrices(form):
    sides = {"actual": FORMS[form](TRUE), "predicted": FORMS[form](GIVEN)}
    metrics = reportgen.evaluate(**sides, classes=CLASSES, multi_label=True).to_dict()
    assert_agrees(metrics["overall"])
    assert [row["support"] for row in metrics["classes"]] == TRUE.sum(axis=0).tolist()


def test_python_takes_scores_and_a_baseline_and_numbers_the_classes():
    report = reportgen.evaluate(actual=TRUE, scores=SCORES, threshold=0.5, baseline=TRUE, multi_label=True)
    metrics = report.to_dict()
    assert_agrees(metrics["overall"])
    assert [row["label"] for row in metrics["classes"]] == ["0", "1", "2", "3"]
    assert metrics["comparison"]
    with pytest.raises(reportgen.InputError, match="Give scores as `scores`"):
        reportgen.evaluate(actual=TRUE, predicted=SCORES, multi_label=True)


def test_lists_of_one_length_are_labels_and_none_is_no_truth():
    actual, predicted = [["a", "b"], ["b", "c"], None], [["b", "a"], ["a", "c"], ["a", "b"]]
    metrics = reportgen.evaluate(actual=actual, predicted=predicted, multi_label=True).to_dict()
    assert (metrics["items"], metrics["overall"]["micro_f1"]["value"]) == (2, 0.75)


def columns(values, prefix):
    return pd.DataFrame(values, columns=CLASSES).add_prefix(prefix)


LISTS = pd.DataFrame({"id": range(60), "y_true": lists(TRUE), "y_pred": lists(GIVEN)})
FILES = {
    "printed.csv": LISTS.to_csv(index=False),
    "lists.jsonl": LISTS.to_json(orient="records", lines=True),
    "scores.csv": columns(SCORES, "p_").assign(actual=list(map(";".join, lists(TRUE)))).to_csv(index=False),
    "marks.csv": columns(TRUE, "label_").join(columns(SCORES, "score_")).to_csv(index=False),
    "apart.csv": columns(SCORES, "").rename_axis("id").to_csv(),
}


@pytest.mark.parametrize("name", FILES)
def test_init_sets_the_key(project, name):
    project.write("truth.csv", columns(TRUE, "").rename_axis("id")[::-1].to_csv())
    outcome = init(project, FILES[name], *["--truth", "truth.csv"] * (name == "apart.csv"), name=name)
    assert outcome.code == 0, outcome.err
    assert made(project).multi_label
    assert_agrees(project.build(project.folder / "made.yaml")["overall"])
