"""What a Report gives to trackers, tests and the console."""

import math
import posixpath
import re
import zlib

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from sklearn import metrics as sk

from reportgen import evaluate
from reportgen.api.metrics import _prefixes

PETS = {"actual": ["cat"] * 10 + ["dog"] * 10, "predicted": ["cat"] * 13 + ["dog"] * 7}


def mlflow_accepts(key):
    """The rule of mlflow.utils.validation, in its stricter form for Windows, and as one file's name."""
    is_own_path = posixpath.normpath(key) == key and not key.startswith("..")
    return re.fullmatch(r"[\w.\- ]+", key) and is_own_path and len(key.encode()) <= 250


def test_the_metrics_are_scikit_learns():
    rng = np.random.default_rng(1)
    actual, old = rng.integers(4, size=(2, 500))
    scores = rng.dirichlet(np.ones(4), 500).round(3) + np.eye(4)[actual] / 4
    predicted = scores.argmax(axis=1)
    metrics = evaluate(actual=actual, scores=scores, classes=range(4), baseline=old).metrics
    expected = {
        "items": 500,
        "accuracy": sk.accuracy_score(actual, predicted),
        "accuracy_change": sk.accuracy_score(actual, predicted) - sk.accuracy_score(actual, old),
        "kappa": sk.cohen_kappa_score(actual, predicted),
        "mcc": sk.matthews_corrcoef(actual, predicted),
    }
    for name, row in sk.classification_report(actual, predicted, output_dict=True).items():
        prefix = name.replace(" avg", "_") if " " in name else f"{name}."
        for metric, value in row.items() if name != "accuracy" else ():
            if metric != "support" or " " not in name:
                expected[prefix + metric.removesuffix("-score")] = value
    assert {key: metrics[key] for key in expected} == pytest.approx(expected)
    top_2 = sk.top_k_accuracy_score(actual, scores, k=2)
    assert metrics["top_2_accuracy"] == pytest.approx(top_2)


def test_the_metrics_hold_only_what_is_defined_whatever_the_labels():
    labels = ["<=50K", ">=50K", "C++", "a/b", "..", ".", "accuracy", "猫", "x" * 300, "x" * 301, "never"]
    metrics = evaluate(actual=labels, predicted=[*labels[:-1], "猫"], classes=labels).metrics
    assert all(type(value) is float and math.isfinite(value) for value in metrics.values())
    assert all(map(mlflow_accepts, metrics))
    assert sum(key.endswith(".recall") for key in metrics) == len(labels)
    assert (metrics["猫.precision"], metrics["never.recall"], "never.precision" in metrics) == (0.5, 0, False)
    assert set(evaluate(actual=["C++"], predicted=["C++"]).metrics) <= set(metrics)


@given(st.lists(st.text(min_size=1) | st.text("./_猫", min_size=1, max_size=300), unique=True))
@example(["a/b", f"a_b_{zlib.crc32(b'a/b') >> 8:06x}"])
def test_any_labels_get_distinct_keys_that_mlflow_accepts(labels):
    keys = {f"{prefix}.average_precision" for prefix in _prefixes(labels)}
    assert len(keys) == len(labels)
    assert all(map(mlflow_accepts, keys))


def test_require_gives_every_failed_check_and_no_other():
    labels = [f"class {n}" for n in range(15)]
    gate = {"min": {"coverage": 1}, "classes": {label: {"recall": 0.9} for label in labels}}
    with pytest.raises(AssertionError) as raised:
        evaluate(actual=labels * 2, predicted=labels + labels[:1] * 15, gate=gate).require()
    headline, counts, *reasons = str(raised.value).split("\n")
    assert headline.startswith("Hold the release") and "16 required checks: 14 failed and 2 passed" in counts
    assert [re.search(r"class \d+", reason)[0] for reason in reasons] == labels[1:]
    assert all("50" in reason and "90%" in reason for reason in reasons)


def test_require_passes_only_with_a_gate_and_if_strict_only_with_a_sure_one():
    evaluate(**PETS, gate={"min": {"accuracy": 0.8}}).require(strict=True)
    with pytest.raises(AssertionError, match="no gate"):
        evaluate(**PETS).require()
    unsure = evaluate(**PETS, baseline=PETS["actual"], gate={"max_drop": 0.01})
    unsure.require()
    with pytest.raises(AssertionError, match=r"(?s)strict=True.*15 points"):
        unsure.require(strict=True)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_printing_gives_what_the_command_prints(project, language):
    frame = pd.DataFrame(PETS).replace("dog", "d\x1b[2Jog")
    frame.loc[0, "predicted"] = "unknown"
    frame.to_csv("pets.csv")
    keys = {"name": "pets", "language": language, "gate": {"min": {"accuracy": 0.9}}}
    config = project.write("pets.yaml", keys | {"predictions": {"files": "pets.csv"}})
    outcome = project.run("build", config, "--out", "out", "--format", "json")
    text = str(evaluate(frame, **keys))
    assert text.split() == (outcome.out.replace("out/metrics.json", "") + outcome.err).split()
    assert ("80" in text, "warning:" in text, "\x1b" in text) == (True, True, False)


def test_an_answer_with_no_labelled_item_has_no_counts():
    predicted = ["a"] * 100 + ["b"] * 100 + [None] * 50
    actual = ["a"] * 40 + ["b"] * 10 + [None] * 200
    matrix = evaluate(actual=actual, predicted=predicted, classes=["a", "b", "c"]).matrix
    assert list(matrix.columns) == ["a", "b", "c", "(no answer)"]
    np.testing.assert_allclose(matrix, [[count, np.nan, 0, np.nan] for count in (80, 20, 0)])
