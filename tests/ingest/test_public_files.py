"""Real prediction files, against the answers that scikit-learn gave for them."""

import json

import pandas as pd
import pytest

from tests.ingest.shortcuts import accuracy, assert_accounted, by_label, cells, config


def expected(folder):
    return json.loads((folder / "expected.json").read_text(encoding="utf-8"))


def test_birds_joined_by_id(project, data):
    folder = data / "birds_join_by_id"
    truth = {
        "files": str(folder / "true_labels_test5.csv"),
        "columns": {"id": "Filename", "actual": "True Label"},
        "unmatched": "no_answer",
    }
    columns = {"id": "Filename", "predicted": "Predicted Label"}
    metrics = project.build(config(str(folder / "test_pred.csv"), {"truth": truth}, columns=columns))
    assert (metrics["items"], metrics["rows"]["unanswered"]) == (157, 1)
    assert metrics["rows"]["left_out"] == {"no_truth": 108}
    answered = metrics["overall"]["accuracy_when_answered"]["value"]
    assert answered == pytest.approx(expected(folder)["accuracy"], abs=1e-12)
    assert_accounted(metrics)


def test_imagenet_shows_its_class_names(project, data):
    folder = data / "imagenet"
    classes = {"files": str(folder / "class_names.csv"), "columns": {"label": "index", "name": "name"}}
    columns = {"actual": "true_label", "predicted": "predicted_label"}
    metrics = project.build(config(str(folder / "predictions.csv"), {"classes": classes}, columns=columns))
    names = pd.read_csv(folder / "class_names.csv")["name"]
    assert by_label(metrics)["0"]["name"] == "tench"
    assert all(each["name"].startswith(name) for each, name in zip(metrics["classes"], names, strict=True))
    assert len({each["name"] for each in metrics["classes"]}) == 1000
    assert accuracy(metrics) == pytest.approx(expected(folder)["accuracy"], abs=1e-12)


def test_a_published_matrix(project, data):
    path = data / "birds_matrix/confusion_matrix.csv"
    counts = pd.read_csv(path, index_col=0).stack()
    metrics = project.build({"matrix": {"files": str(path), "rows": "actual"}})
    assert cells(metrics) == counts[counts > 0].to_dict()
    assert not metrics["warnings"]


@pytest.mark.parametrize(
    ("file", "actual", "predicted", "scores"),
    [
        ("cifar10/predictions.csv", "true_label", "predicted_label", "prob_{class}"),
        ("20news/predictions.parquet", "true_label", "predicted_label", "prob_{class}"),
        ("hpc_cv/hpc_cv.csv", "obs", "pred", "{class}"),
        ("two_class_example/two_class_example.csv", "truth", "predicted", "{class}"),
    ],
)
def test_the_highest_scores_give_the_published_predictions(project, data, file, actual, predicted, scores):
    frame = (pd.read_parquet if file.endswith("parquet") else pd.read_csv)(data / file)
    project.write("p.parquet", frame.drop(columns=predicted).to_parquet())
    metrics = project.build(config("p.parquet", columns={"actual": actual, "scores": scores}))
    assert cells(metrics) == frame.value_counts([actual, predicted]).to_dict()
