import io
import json
import re

import pandas as pd
import pytest

from reportgen.config import load_config
from tests.ingest.shortcuts import accuracy, assert_says, cells, labels, lines, table


def init(project, content, *arguments, name="p.csv"):
    project.write(name, content)
    return project.run("init", name, "--out", "made.yaml", *arguments)


def built(project, outcome):
    assert outcome.code == 0, outcome.err
    return project.build(project.folder / "made.yaml")


@pytest.mark.parametrize(
    ("actual", "predicted"),
    [
        ("actual", "predicted"),
        ("y_true", "y_pred"),
        ("True Label", "Predicted Label"),
        ("label", "prediction"),
        ("ground_truth", "model_guess"),
        ("truth", ".pred_class"),
        ("真实标签", "预测标签"),
    ],
)
def test_init_finds_the_columns_and_says_which(project, actual, predicted):
    outcome = init(project, table("0,a,a,x / 1,b,a,y", f",{predicted},{actual},text"))
    assert_says(outcome.out, f"(actual): {actual}", f"(predicted): {predicted}", "reportgen build made.yaml")
    assert cells(built(project, outcome)) == {("a", "a"): 1, ("a", "b"): 1}


@pytest.mark.parametrize(
    "header", ["x,y,z", "expected,actual,id", "label,output,id", "actual,pred,guess", "label,target,pred"]
)
def test_init_asks_rather_than_guesses(project, header):
    outcome = init(project, table("a,a,a / b,a,b", header))
    assert outcome.code == 2
    assert_says(outcome.err, "--actual", "--predicted", *(f"'{name}'" for name in header.split(",")))
    assert not (project.folder / "made.yaml").exists()


def test_columns_can_be_named_or_numbered(project):
    assert_says(init(project, table("a,a", "x,y"), "--actual", "xx").err, "--actual", "Did you mean 'x'?")
    outcome = init(project, table("a,a / b,a", "x,y"), "--actual", "Y", "--predicted", "x")
    assert cells(built(project, outcome)) == {("a", "a"): 1, ("a", "b"): 1}
    (project.folder / "made.yaml").unlink()
    outcome = init(project, "a,a\nb,a\n", "--actual", "2", "--predicted", "1")
    assert cells(built(project, outcome)) == {("a", "a"): 1, ("a", "b"): 1}


def test_every_commented_key_works_once_it_is_switched_on(project):
    odd = ["yes", "null", "010", "a: b", "#1", "[x]", "- y", "é", "a\\b", "x\u2028y", "'", "*", "-1", "a #b"]
    rows = " / ".join(f"{label},{label},0.9" for label in odd) + " / yes,N/A,0.1"
    assert init(project, table(rows, "actual,predicted,confidence"), name="a: b #c.csv").code == 0
    path = project.folder / "made.yaml"
    text = path.read_text(encoding="utf-8")
    assert text.count("\n") < 25
    path.write_text(re.sub(r"(?m)^( *)# (?=[a-z]+: )", r"\1", text), encoding="utf-8")
    metrics = project.build(path)
    assert sorted(labels(metrics)) == sorted(odd)
    assert metrics["rows"]["no_answer_causes"] == {"declined": 1}
    assert load_config(path).predictions.columns.confidence == "confidence"


def test_the_path_is_relative_to_the_config(project):
    project.write("data/p.csv", table("a,a"))
    assert project.run("init", "data/p.csv", "--out", "configs/r.yaml").code == 0
    assert load_config(project.folder / "configs/r.yaml").predictions.files == ("../data/p.csv",)


def test_init_never_replaces_a_file(project):
    project.write("made.yaml", "mine")
    assert init(project, table("a,a")).code == 2
    assert (project.folder / "made.yaml").read_text() == "mine"


def test_init_says_when_the_file_is_missing(project):
    assert_says(project.run("init", "nothing.csv").err, "nothing.csv: there is no such file")


@pytest.mark.parametrize("header", ["label,prediction", "y_true,y_score", "target,probability"])
def test_a_probability_beside_a_truth_of_0_and_1_gets_a_threshold(project, header):
    outcome = init(project, table("1,0.9 / 1,0.2 / 0,0.0", header))
    assert_says(outcome.out, "is 0.5 or more")
    assert cells(built(project, outcome)) == {("0", "0"): 1, ("1", "0"): 1, ("1", "1"): 1}


def test_a_score_is_not_guessed_to_be_for_a_named_class(project):
    assert init(project, table("ham,0.9 / spam,0.2", "label,score")).code == 2


def test_a_score_for_each_class_stands_in_for_a_prediction(project):
    outcome = init(project, table("cat,0.9,0.1 / dog,0.6,0.4 / dog,0.2,0.8", "label,prob_cat,prob_dog"))
    assert_says(outcome.out, "highest of the scores prob_{class}")
    assert accuracy(built(project, outcome)) == 2 / 3


def test_grouped_rows_get_their_count(project):
    assert built(project, init(project, table("a,a,70 / a,b,30", "actual,predicted,Freq")))["items"] == 100


def test_a_matrix_is_not_taken_for_predictions(project):
    assert_says(init(project, table("a,5,2 / b,1,3", "actual,a,b")).err, "`matrix: ")


def test_init_reads_other_formats_and_keeps_the_reading_keys(project):
    def again(content, *arguments, name):
        (project.folder / "made.yaml").unlink(missing_ok=True)
        return cells(built(project, init(project, content, *arguments, name=name)))

    out = io.BytesIO()
    with pd.ExcelWriter(out) as book:
        for sheet, label in (("March", "a"), ("April", "猫")):
            pd.DataFrame({"actual": [label], "predicted": [label]}).to_excel(book, sheet_name=sheet)
    expected = {("猫", "猫"): 1}
    assert again(out.getvalue(), "--sheet", "April", name="p.xlsx") == expected
    assert again(table("猫,猫").encode("gb18030"), "--encoding", "gb18030", name="p.csv") == expected
    assert again(lines([{"gold": "猫", "model": {"prediction": "猫"}}]), name="p.jsonl") == expected


@pytest.mark.parametrize(
    ("file", "offered"),
    [
        ("cifar10/predictions.csv", '# scores: "prob_{class}"'),
        ("hpc_cv/hpc_cv.csv", '# scores: "{class}"'),
        ("20news/predictions.parquet", '# scores: "prob_{class}"'),
    ],
)
def test_init_on_public_files(project, data, file, offered):
    metrics = built(project, project.run("init", data / file, "--out", "made.yaml"))
    expected = json.loads((data / file).with_name("expected.json").read_text(encoding="utf-8"))
    assert accuracy(metrics) == pytest.approx(expected["accuracy"], abs=1e-12)
    assert offered in (project.folder / "made.yaml").read_text(encoding="utf-8")
