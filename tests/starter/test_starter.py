import io

import pandas as pd
import pytest

from reportgen.config import load_config
from tests.ingest.shortcuts import (
    accuracy,
    assert_says,
    by_label,
    cells,
    labels,
    lines,
    table,
    times,
    warnings,
)
from tests.starter.shortcuts import (
    asked,
    built,
    expected,
    init,
    offered_flags,
    rerun,
    switch_on,
    written,
)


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
    assert written(project).count("\n") < 25
    metrics = project.build(path := switch_on(project))
    assert load_config(path).baseline.history == "usual"
    assert metrics["gate"]
    assert sorted(labels(metrics)) == sorted(odd)
    assert metrics["rows"]["no_answer_causes"] == {"declined": 1}
    assert load_config(path).predictions.columns.confidence == "confidence"


def test_the_path_is_relative_to_the_config(project):
    project.write("data/p.csv", table("a,a"))
    assert project.run("init", "data/p.csv", "--out", "configs/r.yaml").code == 0
    assert load_config(project.folder / "configs/r.yaml").predictions.files == ("../data/p.csv",)


def test_init_never_replaces_a_file(project):
    project.write("made.yaml", "mine")
    assert project.run("init", project.write("p.csv", table("a,a")), "--out", "made.yaml").code == 2
    assert (project.folder / "made.yaml").read_text() == "mine"


def test_init_says_when_the_file_is_missing(project):
    assert_says(project.run("init", "nothing.csv").err, "nothing.csv: there is no such file")


@pytest.mark.parametrize("header", ["label,prediction", "y_true,y_score", "target,probability"])
def test_a_probability_beside_a_truth_of_0_and_1_gets_a_threshold(project, header):
    outcome = init(project, table("1,0.9 / 1,0.2 / 0,0.0", header))
    assert_says(outcome.out, "is 0.5 or more")
    assert cells(built(project, outcome)) == {("0", "0"): 1, ("1", "0"): 1, ("1", "1"): 1}


def test_a_score_is_not_guessed_to_be_for_a_named_class(project):
    message = asked(project, init(project, table("ham,0.9 / spam,0.2", "label,score")))
    assert_says(message, "--positive ham or --positive spam")
    assert accuracy(built(project, rerun(project, "p.csv", "--positive", "ham"))) == 1
    assert_says(asked(project, rerun(project, "p.csv", "--positive", "spm")), "Did you mean 'spam'?")


def test_a_score_for_each_class_stands_in_for_a_prediction(project):
    outcome = init(project, table("cat,0.9,0.1 / dog,0.6,0.4 / dog,0.2,0.8", "label,prob_cat,prob_dog"))
    assert_says(outcome.out, "highest of the scores prob_{class}")
    assert accuracy(built(project, outcome)) == 2 / 3


def test_grouped_rows_get_their_count(project):
    assert built(project, init(project, table("a,a,70 / a,b,30", "actual,predicted,Freq")))["items"] == 100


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


def assert_as_expected(metrics, file):
    known = expected(file)
    assert (metrics["items"], len(metrics["classes"])) == (known["n"], known["n_classes"])
    for name in ("accuracy", "macro_f1", "weighted_f1"):
        assert metrics["overall"][name]["value"] == pytest.approx(known[name], abs=1e-12)
    for label, figures in known["per_class"].items():
        assert (by_label(metrics)[label]["recall"]["value"] or 0) == pytest.approx(
            figures["recall"], abs=1e-12
        )


@pytest.mark.parametrize(
    ("file", "offered"),
    [
        ("cifar10/predictions.csv", '# scores: "prob_{class}"'),
        ("hpc_cv/hpc_cv.csv", '# scores: "{class}"'),
        ("two_class_example/two_class_example.csv", '# scores: "{class}"'),
        ("20news/predictions.parquet", '# scores: "prob_{class}"'),
    ],
)
def test_init_on_public_files(project, data, file, offered):
    outcome = rerun(project, data / file)
    assert_as_expected(built(project, outcome), data / file)
    assert offered in written(project)
    assert outcome.err == ""


def test_a_public_matrix_needs_only_the_flag_that_is_asked_for(project, data):
    file = data / "birds_matrix/confusion_matrix.csv"
    flags = offered_flags(asked(project, rerun(project, file)))
    assert flags == [["--rows", "actual"], ["--rows", "predicted"]]
    assert_as_expected(built(project, rerun(project, file, *flags[0])), file)


def test_two_public_files_whose_ids_overlap_in_part(project, data):
    file = data / "birds_join_by_id/test_pred.csv"
    outcome = rerun(project, file, "--truth", file.with_name("true_labels_test5.csv"))
    assert_as_expected(built(project, outcome), file)
    assert_says(outcome.out, "1 of the ids", "unmatched: no_answer")


def test_init_ends_with_what_the_config_gives_and_its_warnings(project):
    outcome = init(project, table(times("1169 a,a / 238 b,a / 1 b,B")))
    assert_says(outcome.out, "1,408 items, 2 classes, 83% right")
    assert_says(outcome.err, "warning: ", "differ only in case")


def test_a_refusal_comes_with_the_config_to_mend_and_leaves_no_folder(project):
    project.write("p.csv", table("a,a / b,b / Total,"))
    outcome = project.run("init", "p.csv", "--out", "new/r.yaml")
    assert outcome.code == 2
    assert not (project.folder / "new").exists()
    message, keys = outcome.err.split("\n\n")
    assert_says(message, "row of totals", "new/r.yaml")
    assert project.build(project.write("new/r.yaml", keys + "classes: [a, b, Total]"))["items"] == 3


@pytest.mark.parametrize(
    ("content", "flags", "counted"),
    [
        ("actual,a,b\na,5,2\nb,1,3\n", [], {("a", "b"): 2, ("b", "a"): 1}),
        ("predicted \\ actual,a,b\na,5,2\nb,1,3\n", [], {("a", "b"): 1, ("b", "a"): 2}),
        ("actual,pred_a,pred_b\na,5,2\nb,1,3\n", [], {("a", "b"): 2, ("b", "a"): 1}),
        (",a,b,All\na,5,2,7\nb,1,3,4\nAll,6,5,11\n", ["--rows", "predicted"], {("a", "b"): 1}),
        ("a,b\n5,2\n1,3\n", ["--rows", "actual"], {("a", "b"): 2}),
        ("true,false\n5,2\n1,3\n", ["--rows", "actual"], {("true", "false"): 2}),
        ("5,2\n1,3\n", ["--rows", "predicted"], {("0", "1"): 1}),
        ("[[5 2]\n [1 3]]\n", ["--rows", "actual"], {("0", "1"): 2}),
    ],
)
def test_a_matrix_is_read_the_way_that_its_corner_or_the_flag_says(project, content, flags, counted):
    if flags:
        assert flags in offered_flags(asked(project, init(project, content)))
    metrics = built(project, init(project, content, *flags))
    assert metrics["items"] == 11
    assert counted.items() <= cells(metrics).items()


def test_a_matrix_as_a_json_array_has_numbered_classes(project):
    outcome = init(project, "[[5, 2], [1, 3]]", "--rows", "actual", name="m.json")
    assert cells(built(project, outcome))["0", "1"] == 2


def test_a_flag_against_the_corner_is_followed_with_a_warning(project):
    outcome = init(project, "actual,a,b\na,5,2\nb,1,3\n", "--rows", "predicted")
    assert "matrix_rows" in warnings(built(project, outcome))


@pytest.mark.parametrize(
    "flags", [["--rows", "true"], ["--rows", "actual", "--actual", "actual"], ["--truth", "p.csv"]]
)
def test_flags_that_make_no_sense_are_refused(project, flags):
    assert_says(asked(project, init(project, table("a,a"), *flags)), flags[0])


def test_a_folder_is_read_whole_even_if_it_is_parted_by_the_truth(project):
    frame = pd.DataFrame({"label": [*"aabbc"], "prediction": [*"abbbc"]})
    frame.to_parquet(project.folder / "scored", partition_cols=["label"])
    project.write("scored/_SUCCESS", "")
    assert project.run("init", "scored/").code == 0
    assert accuracy(project.build(project.folder / "scored.yaml")) == 4 / 5
    assert_says(project.run("init", "scored", "--out", "scored/r.yaml").err, "be read as data")


def test_a_folder_of_several_kinds_of_file_is_offered_a_pattern(project):
    project.write("runs/1.csv", table("a,a"))
    project.write("runs/2.csv", table("b,a"))
    project.write("runs/README.md", "# Runs")
    assert_says(asked(project, rerun(project, "runs")), "'runs/**/*.csv'")
    assert project.run("init", "runs/**/*.csv").code == 0
    assert project.build(project.folder / "runs.yaml")["items"] == 2


def test_a_truth_that_cannot_be_read_is_not_called_missing(project):
    frame = pd.DataFrame({"actual": [["a"], ["b"]], "predicted": [*"ab"]})
    assert_says(asked(project, init(project, frame.to_parquet(), name="p.parquet")), "holds lists")


def test_columns_that_cannot_be_read_are_passed_over(project):
    frame = pd.DataFrame(
        {"image": [b"\xff", b"\xfe"], "tokens": [["a"], []], "gold": [*"ab"], "pred": [*"aa"]}
    )
    assert accuracy(built(project, init(project, frame.to_parquet(), name="p.parquet"))) == 0.5
