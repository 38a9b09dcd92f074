"""Predictions from scores, cut-offs and free text."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix

from tests.ingest.shortcuts import (
    assert_accounted,
    assert_says,
    cells,
    labels,
    read,
    refusal,
    table,
    warnings,
)

SCORED = table("a,0.2,0.8 / b,0.7,0.3 / b,0.5,0.5 / a,,", "actual,p_b,p_a")
BINARY = table("1,0.5 / 1,0.49 / 0,0.1 / 0,", "actual,score")
CONFIDENT = table("a,a,0.6 / a,a,0.59 / b,b,0.1 / b,b, / a,,0.9", "actual,predicted,p")


@pytest.mark.parametrize("top", [{}, {"classes": ["a", "b"]}])
@pytest.mark.parametrize("scores", ["p_{class}", "P_{class}", {"b": "p_b", "a": "p_a"}])
def test_the_highest_score_wins_by_name_and_a_tie_goes_to_the_first_column(project, scores, top):
    metrics = read(project, SCORED, top=top, columns={"scores": scores})
    assert cells(metrics) == {("a", "a"): 1, ("b", "b"): 2, ("a", None): 1}
    assert_accounted(metrics)


def test_files_with_their_score_columns_in_different_orders_agree_with_argmax(project):
    rng = np.random.default_rng(0)
    truth, scores = rng.integers(0, 4, 300), rng.normal(size=(300, 4))
    frame = pd.DataFrame(scores).add_prefix("logit").assign(actual=truth)
    project.write("p1.csv", frame[:100].to_csv())
    project.write("p2.csv", frame[100:].iloc[:, ::-1].to_csv(sep=";", decimal=","))
    metrics = project.build({"predictions": {"files": "p?.csv", "columns": {"scores": "logit{class}"}}})
    expected = confusion_matrix(truth, scores.argmax(axis=1))
    assert cells(metrics) == {(str(a), str(p)): n for (a, p), n in np.ndenumerate(expected)}


def test_score_columns_may_carry_the_class_names(project):
    classes = [{"label": 0, "name": "Ash"}, {"label": 1, "name": "Elm"}]
    content = table("0,0.1,0.9", "actual,p_elm,p_ash")
    assert cells(read(project, content, top={"classes": classes}, columns={"scores": "p_{class}"})) == {
        ("0", "0"): 1
    }


def test_a_true_class_without_a_score_column_gets_a_warning(project):
    metrics = read(project, SCORED + "c,0.1,0.9\n", columns={"scores": "p_{class}"})
    assert warnings(metrics) == {"no_score_column": {"label": "c"}}


def test_a_threshold_predicts_positive_at_or_above_it(project):
    metrics = read(project, BINARY, top={"positive": 1}, columns={"scores": "score"}, threshold=0.5)
    assert cells(metrics) == {("1", "1"): 1, ("1", "0"): 1, ("0", "0"): 1, ("0", None): 1}


def test_a_threshold_on_a_night_with_one_class_needs_classes(project):
    content, keys = table("1,0.9 / 1,0.1", "actual,score"), {"columns": {"scores": "score"}, "threshold": 0.5}
    assert_says(refusal(project, content, top={"positive": 1}, **keys), "exactly two classes", "`classes`")
    metrics = read(project, content, top={"positive": 1, "classes": [0, 1]}, **keys)
    assert cells(metrics) == {("1", "1"): 1, ("1", "0"): 1}


def test_a_positive_class_that_the_truth_lacks_is_named(project):
    message = refusal(project, BINARY, top={"positive": "yes"}, columns={"scores": "score"}, threshold=0.5)
    assert_says(message, "positive", "'yes' is not a class", "'0', '1'")


@pytest.mark.parametrize(
    ("content", "scores", "top", "phrases"),
    [
        (SCORED, "prob_{class}", {}, ["no column fits", "'p_b', 'p_a'"]),
        (SCORED, "p_a", {}, ["`positive`"]),
        (SCORED, "p_{class}", {"classes": ["a", "b", "c"]}, ["each class needs a score column"]),
        (SCORED, "p_{class}", {"classes": ["a", "c"]}, ["'p_b' fits"]),
        (SCORED, {"a": "p_a", "b": "p_a"}, {}, ["scores.b", "already listed"]),
        (SCORED, {"a": "p_a", "A": "p_b"}, {}, ["scores.A", "already listed"]),
        (SCORED + "a,0.1,\n", "p_{class}", {}, ["line 6", "'p_a'", "missing"]),
        (SCORED + "a,0.1,high\n", "p_{class}", {}, ["line 6", "'high' is not a number"]),
    ],
    ids=range(8),
)
def test_scores_that_cannot_decide_are_refused(project, content, scores, top, phrases):
    assert_says(refusal(project, content, top=top, columns={"scores": scores}), *phrases)


def test_a_later_file_with_another_class_of_scores_is_refused(project):
    project.write("p1.csv", SCORED)
    project.write("p2.csv", table("a,0,0,1", "actual,p_a,p_b,p_c"))
    message = project.refuses({"predictions": {"files": "p?.csv", "columns": {"scores": "p_{class}"}}})
    assert_says(message, "p2.csv", "'p_c'")


def test_below_the_cut_off_or_without_a_confidence_is_no_answer(project):
    metrics = read(project, CONFIDENT, columns={"confidence": "p"}, min_confidence=0.6)
    assert cells(metrics) == {("a", "a"): 1, ("a", None): 2, ("b", None): 2}
    assert metrics["rows"]["no_answer_causes"] == {"unsure": 2, "no_confidence": 1, "empty": 1}
    assert warnings(metrics) == {"no_confidence": {"n": 1}}


def test_a_cut_off_by_class_leaves_the_other_classes_alone(project):
    metrics = read(project, CONFIDENT, columns={"confidence": "p"}, min_confidence={"A": 0.6})
    assert cells(metrics) == {("a", "a"): 1, ("a", None): 2, ("b", "b"): 2}


def test_a_cut_off_applies_to_the_score_of_the_predicted_class(project):
    content = table("a,a,0.8,0.2 / a,b,0.8,0.2", "actual,predicted,p_a,p_b")
    metrics = read(project, content, columns={"scores": "p_{class}"}, min_confidence=0.5)
    assert cells(metrics) == {("a", "a"): 1, ("a", None): 1}


def test_free_text_outside_the_classes_is_no_answer_and_the_commonest_are_kept(project):
    rows = f'a,A / a,I cannot say / b,"I  cannot\nsay" / b,{"x" * 5000} / b,skip / b,b'
    metrics = read(project, table(rows), top={"classes": ["a", "b"]}, unlisted="abstain", abstain="SKIP")
    assert labels(metrics) == ["a", "b"]
    assert metrics["rows"]["no_answer_causes"] == {"unlisted": 3, "declined": 1}
    assert metrics["rows"]["unlisted_answers"] == [
        {"text": "I cannot say", "items": 2},
        {"text": "x" * 80, "items": 1},
    ]
    assert_accounted(metrics)


def test_unlisted_never_excuses_the_truth_or_a_wrong_column(project):
    keys = {"top": {"classes": ["a", "b"]}, "unlisted": "abstain"}
    assert_says(refusal(project, table("a,a / c,a"), **keys), "line 3", "'c' is not one of `classes`")
    assert_says(refusal(project, table("a,0 / b,1"), **keys), "share no label")


def test_a_word_for_no_answer_cannot_be_a_listed_class(project):
    message = refusal(project, table("a,a"), top={"classes": ["a", "other"]}, abstain="other")
    assert_says(message, "predictions.abstain", "also one of `classes`")
    assert "abstain_in_truth" in warnings(read(project, table("a,a / other,other"), abstain="other"))
