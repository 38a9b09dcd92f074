"""Scores and weights in the less usual forms."""

import numpy as np
import pandas as pd
import pytest

import reportgen
from tests.ingest.shortcuts import accuracy, assert_says, cells, lines, read, refusal, table, times

SCORES = [[0.1, 0.9], [0.8, 0.2], [0.3, 0.7], None]
ACTUAL = ["cat", "dog", "dog", "dog"]


@pytest.mark.parametrize("cut_off", [{"ok": 0.7, "fraud": 0.7}, 0.7])
def test_the_confidence_in_the_other_class_is_the_rest(project, cut_off):
    keys = {
        "top": {"positive": "fraud"},
        "columns": {"scores": "p"},
        "threshold": 0.5,
        "min_confidence": cut_off,
    }
    assert accuracy(read(project, table("ok,.01 / ok,.02 / fraud,.99 / fraud,.98", "actual,p"), **keys)) == 1
    metrics = read(project, table("ok,.3 / ok,.31 / fraud,.69 / fraud,.7", "actual,p"), **keys)
    assert (accuracy(metrics), metrics["rows"]["no_answer_causes"]) == (0.5, {"unsure": 2})


def test_a_half_precision_confidence_meets_its_cut_off():
    frame = pd.DataFrame({"actual": ["a", "b"], "predicted": ["a", "b"], "c": np.float16([0.9, 0.899])})
    assert accuracy(reportgen.evaluate(frame, confidence="c", min_confidence=0.9).to_dict()) == 0.5


@pytest.mark.parametrize("positive", [None, "cat"])
@pytest.mark.parametrize("name", ["p.csv", "p.parquet", "p.jsonl"])
def test_a_list_holds_a_score_for_each_class_in_order(project, name, positive):
    frame = pd.DataFrame({"actual": ACTUAL, "p": SCORES})
    content = {
        "p.csv": frame.to_csv(),
        "p.parquet": frame.to_parquet(),
        "p.jsonl": lines(frame.to_dict("records")),
    }
    top = {"classes": ["dog", "cat"], "positive": positive}
    metrics = read(project, content[name], name, top, columns={"scores": "p"})
    assert cells(metrics) == {("cat", "cat"): 1, ("dog", "dog"): 1, ("dog", "cat"): 1, ("dog", None): 1}


@pytest.mark.parametrize(
    ("top", "says"),
    [
        ({}, "order of `classes`"),
        ({"positive": "a"}, "order of `classes`"),
        ({"classes": list("abc")}, "3 scores"),
    ],
)
def test_a_list_needs_its_classes(project, top, says):
    assert_says(refusal(project, table('a,"[0.1, 0.9]"', "actual,p"), top=top, columns={"scores": "p"}), says)


@pytest.mark.parametrize("exponent", [-200, -310, 99, -80])
def test_the_size_of_the_weights_does_not_matter(project, exponent):
    def figures(suffix):
        rows = times("30 a,a,1@,.9,x / 9 a,b,3@,.6,y / 25 b,b,10@,.8,y / 4 b,a,2@,.7,x / 2 b,,1@,,x")
        content = table(rows.replace("@", suffix), "actual,predicted,w,c,s")
        metrics = read(project, content, top={"slices": "s"}, columns={"weight": "w", "confidence": "c"})
        rates = (
            metrics["overall"]["accuracy"],
            metrics["overall"]["macro_f1"],
            metrics["slices"][0]["accuracy"],
        )
        return [rate[end] for rate in rates for end in ("value", "low", "high")]

    assert figures(f"e{exponent}") == pytest.approx(figures(""))


@pytest.mark.parametrize("large", ["1", "1e100"])
def test_weights_that_are_far_apart_give_a_result(project, large):
    content = table(
        times(f"9 a,a,{large} / 1 a,b,{large} / 8 c,c,1e-200 / 2 c,b,1e-200"), "actual,predicted,w"
    )
    metrics = read(project, content, columns={"weight": "w"})
    assert accuracy(metrics) == pytest.approx(0.9)
    recall = metrics["classes"][2]["recall"]
    assert recall["value"] == pytest.approx(0.8)
    assert recall["low"] < 0.6 < 0.9 < recall["high"]


def test_a_bad_score_among_many_columns_is_found_by_its_line_and_column(project):
    frame = pd.DataFrame(0.5, range(1000), [f"p_{n}" for n in range(70)]).astype(object).assign(actual=1)
    frame.loc[700, "p_65"] = "high"
    message = refusal(project, frame.to_csv(index=False), columns={"scores": "p_{class}"})
    assert_says(message, "line 702", "'p_65'", "'high' is not a number")


@pytest.mark.parametrize(
    ("line", "judged", "unanswered"),
    [("0,.9,.1", 1, 0), ("0, .9 ,.1", 1, 0), ('0,"0,9",10%', 1, 0), ("0,,", 1, 1), ("0,NA,nan", 1, 1),
     (",,", 0, 0), ("actual,0,1", 0, 0)],
)  # fmt: skip
def test_an_odd_line_in_a_long_file_of_scores_reads_as_in_a_short_one(project, line, judged, unanswered):
    content = "actual,0,1\n" + "1,0.25,0.75\n" * 20_000 + f"{line}\n"
    metrics = read(project, content, top={"classes": ["0", "1"]}, columns={"scores": "{class}"})
    expected = {("1", "1"): 20_000} | ({("0", None if unanswered else "0"): 1} if judged else {})
    assert cells(metrics) == expected
