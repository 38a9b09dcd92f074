import numpy as np
import pandas as pd
import pytest

from tests.ingest.shortcuts import accuracy, assert_says, cells, lines, table, times, warnings
from tests.starter.shortcuts import asked, built, init, made, offered_flags, rerun

LABELS = times("8 cat,cat / 2 cat,dog / 9 dog,dog / 1 dog,cat")


@pytest.mark.parametrize(
    "header",
    [
        "y_true,y_pred_svm", "gold_intent,bert_prediction", "species,predicted_species",
        "human_label,llm_label",
        "trueClassId,predictedClassId", "ground_truth,output", "label,model_output", "answer,prediction",
        "y_true,label", "y_test,yhat", "真实意图,预测意图", "y_true,svm", "Survived,prediction",
    ],
)  # fmt: skip
def test_the_truth_and_the_answer_are_told_apart(project, header):
    assert cells(built(project, init(project, table(LABELS, header))))["cat", "dog"] == 2


def test_what_is_about_a_prediction_is_not_one(project):
    rows = LABELS.replace(" /", ",v1,12,yes /") + ",v1,9,no"
    outcome = init(project, table(rows, "truth,pred_svm,model_version,prediction_ms,pred_correct"))
    assert accuracy(built(project, outcome)) == 0.85


def test_each_reading_that_fits_is_offered_with_its_flags(project):
    rows = times("8 a,a,a / 2 b,b,a")
    message = asked(project, init(project, table(rows, "y_true,y_pred,Predicted Label")))
    assert_says(message, "10 of 10 rows", "8 of 10 rows")
    assert [
        accuracy(built(project, rerun(project, "p.csv", *flags))) for flags in offered_flags(message)
    ] == [1, 0.8]


@pytest.mark.parametrize("header", ["baseline,predicted", "gold,human_label", "first,second"])
def test_two_models_or_two_people_are_not_taken_for_a_truth_and_a_model(project, header):
    assert offered_flags(asked(project, init(project, table(LABELS, header))))


@pytest.mark.parametrize(
    ("header", "yes", "no"),
    [
        ("is_fraud,fraud_score", "1", "0"),
        ("is_fraud,fraud_score", "True", "False"),
        ("churned,churn_probability", "yes", "no"),
        ("Class,p", "1", "-1"),
        ("defaulted,pd_score", "1.0", "0.0"),
        ("label,p_spam", "spam", "ham"),
        ("label,p_not_spam", "not spam", "spam"),
        ("target,prob_0", "0", "1"),
    ],
)
def test_one_probability_is_cut_at_a_half(project, header, yes, no):
    rows = times(f"6 {yes},0.9 / 2 {yes},0.2 / 11 {no},0.1 / 1 {no},0.5")
    assert accuracy(built(project, init(project, table(rows, header)))) == 0.85
    assert made(project).positive == yes.removesuffix(".0")


def test_a_column_that_only_has_the_look_of_the_truth_is_asked_about(project):
    rows = times("10 1,0.9 / 10 1,0.2 / 10 0,0.9 / 10 0,0.2")
    flags = offered_flags(asked(project, init(project, table(rows, "is_mobile,score"))))
    assert flags == [["--actual", "is_mobile", "--predicted", "score"]]


@pytest.mark.parametrize("scores", [(2.5, -0.5, -3, 0), (90, 20, 10, 50)])
def test_logits_and_percentages_are_cut_at_even_odds(project, scores):
    outcome = init(project, table(times("6 1,{} / 2 1,{} / 11 0,{} / 1 0,{}".format(*scores)), "label,score"))
    assert accuracy(built(project, outcome)) == 0.85
    assert_says(outcome.out, "check its `threshold`")


def test_a_pipeline_of_many_classes_beside_a_truth_of_any_name(project):
    rows = times("9 a,a,0.9,n / 9 b,b,0.4,s / 8 c,c,0.5,n / 2 c,a,0.4,s")
    outcome = init(project, table(rows, "intent,label,score,region"))
    assert cells(built(project, outcome))["c", "a"] == 2
    assert_says(outcome.out, "'intent' was chosen for its values")


def test_a_score_that_points_the_wrong_way_is_warned_of(project):
    outcome = init(project, table(times("30 1,0.1 / 30 0,0.9"), "y_true,score"))
    assert "looks_swapped" in warnings(built(project, outcome))


@pytest.mark.parametrize("truth", ["true_label", "target", "sentiment"])
def test_a_pipelines_label_is_the_answer_and_its_score_the_confidence(project, truth):
    rows = times("30 t,1,POSITIVE,0.99 / 30 t,0,NEGATIVE,0.98 / 4 t,0,POSITIVE,0.6")
    outcome = init(project, table(rows, f"text,{truth},label,score"))
    assert cells(built(project, outcome)) == {("1", "1"): 30, ("0", "0"): 30, ("0", "1"): 4}
    assert made(project).predictions.columns.confidence == "score"
    assert_says(outcome.out, "'POSITIVE' as '1'")


@pytest.mark.parametrize(
    ("high", "low", "scores", "positive"),
    [(0.9, 0.2, "prediction", "1"), (0.1, 0.8, {"0": "prediction"}, None)],
)
def test_a_probability_beside_a_label_is_the_score_of_the_class_that_it_follows(
    project, high, low, scores, positive
):
    rows = times(f"8 1,1,{high} / 2 1,0,{low} / 10 0,0,{low}")
    metrics = built(project, init(project, table(rows, "target,pred_label,prediction")))
    assert (accuracy(metrics), warnings(metrics)) == (0.9, {})
    assert (made(project).predictions.columns.scores, made(project).positive) == (scores, positive)


@pytest.mark.parametrize("name", ["p.csv", "p.parquet", "p.jsonl"])
def test_a_list_of_scores_gives_the_answer(project, name):
    frame = pd.DataFrame({"label": [0, 2, 2, 0], "probs": [[0.8, 0.1, 0.1], [0.1, 0.2, 0.7]] * 2})
    content = {
        "p.csv": frame.to_csv(),
        "p.parquet": frame.to_parquet(),
        "p.jsonl": lines(frame.to_dict("records")),
    }
    assert accuracy(built(project, init(project, content[name], name=name))) == 0.5


def own_answers():
    scores = np.random.default_rng(0).random(40).round(3)
    return {
        "pipeline": pd.DataFrame({"text": "t", "label": ["POSITIVE", "NEGATIVE"] * 20, "score": 0.99}),
        "numbered": pd.DataFrame({"label": [1, 0] * 20, "score": 0.5 + scores / 2}),
        "many": pd.DataFrame({"label": [*"abcd"] * 10, "score": scores}),
        "cut": pd.DataFrame({"label": (scores >= 0.5).astype(int), "score": scores}),
        "cut elsewhere": pd.DataFrame({"label": (scores >= 0.2).astype(int), "score": scores}),
        "highest": pd.DataFrame(
            {"label": np.where(scores > 0.5, "a", "b"), "p_a": scores, "p_b": 1 - scores}
        ),
        "alone": pd.DataFrame({"prediction": [*"ab"] * 20, "region": [*"nsew"] * 10}),
        "unfilled": pd.DataFrame({"actual": "", "predicted": [*"ab"] * 20}),
    }


@pytest.mark.parametrize("case", own_answers())
def test_a_model_is_never_judged_against_itself(project, case):
    message = asked(project, init(project, own_answers()[case].to_csv(index_label="id")))
    assert_says(message, "there is no truth", "--truth FILE", "spot check")


def test_the_spot_check_that_is_offered_can_be_drawn(project):
    message = asked(project, init(project, own_answers()["pipeline"].to_csv(index_label="review_id")))
    project.write("made.yaml", message.split("\n\n")[1])
    assert project.run(*message.split("`")[1].split()[1:]).code == 0
    assert (project.folder / "checks.xlsx").exists()


def test_a_truth_that_always_agrees_can_be_confirmed(project):
    assert_says(asked(project, init(project, own_answers()["cut"].to_csv(index=False))), "--actual label")
    assert_says(rerun(project, "p.csv", "--actual", "label").out, "100% right", "Every answer is right")
