"""Files that parse, but cannot be what was meant; and the limits."""

import pytest

from reportgen import limits
from tests.ingest.shortcuts import assert_says, labels, read, refusal, table


@pytest.mark.parametrize("top", [{}, {"classes": [0, 1]}])
@pytest.mark.parametrize("rows", ["0,0.12 / 1,0.93 / 1,0.55", "0,0.0 / 1,1.0 / 1,5e-3", "0,12% / 1,93%"])
def test_scores_in_the_place_of_predictions_are_refused(project, rows, top):
    assert_says(refusal(project, table(rows), top=top), "look like scores", "`scores`", "threshold")


def test_half_star_ratings_are_classes(project):
    assert labels(read(project, table("3.5,3.5 / 4,4.5"))) == ["3.5", "4", "4.5"]


@pytest.mark.parametrize("rows", ["cat,0 / dog,1", "2,True / 0,False", "1,tensor(1) / 0,tensor(0)"])
def test_columns_that_share_no_label_are_refused(project, rows):
    assert_says(refusal(project, table(rows)), "p.csv", "share no label", "aliases")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("a,a / b,a / Total,2", "a row of totals"),
        ("a,a / predicted,actual / b,a", "a second table"),
        ('a,"a / b,b / c,c" / d,d', "stray pair of quotes"),
    ],
)
def test_a_stray_row_does_not_become_a_class(project, rows, cause):
    assert_says(refusal(project, table(rows)), "p.csv", cause, "`classes`")


def test_a_class_may_be_named_like_a_total_or_a_column(project):
    rows = table("total,total / actual,actual / total,actual")
    assert labels(read(project, rows)) == ["actual", "total"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("\n \n", "is empty"),
        ("actual,predicted\n", "no rows"),
        (table(",a"), "no row has a truth"),
    ],
)
def test_a_file_with_nothing_to_judge_is_refused(project, content, cause):
    assert_says(refusal(project, content), "p.csv", cause)


def test_one_column_cannot_be_both_truth_and_prediction(project):
    message = refusal(project, table("a,b"), columns={"predicted": "Actual"})
    assert_says(message, "predictions.columns.predicted", "two different columns")


def test_too_many_classes_are_refused(project):
    rows = table(" / ".join(f"c{n},c{n}" for n in range(limits.CLASSES + 1)))
    assert_says(refusal(project, rows), "p.csv", "over 50,000 classes")


def test_too_many_classes_are_refused_across_files(project, monkeypatch):
    monkeypatch.setattr(limits, "CLASSES", 3)
    project.write("p2.csv", table("c,c / d,d"))
    project.write("p1.csv", table("a,a / b,b"))
    assert_says(project.refuses({"predictions": {"files": "p?.csv"}}), "over 3 classes")


def test_a_slice_column_may_have_a_thousand_values_and_no_more(project):
    def rows(values):
        return table(" / ".join(f"a,a,{n}" for n in range(values)), "actual,predicted,shop")

    assert len(read(project, rows(1000), top={"slices": "shop"})["slices"]) == 1000
    assert_says(refusal(project, rows(1001), top={"slices": "shop"}), "'shop'", "over 1,000 values")


def test_a_label_may_have_a_thousand_characters_and_no_more(project):
    assert "x" * 1000 in labels(read(project, table(f"a,a / {'x' * 1000},a")))
    message = refusal(project, table(f"a,a / {'x' * 1001},a"))
    assert_says(message, "p.csv, line 3", "1,000 characters")
    assert len(message) < 400


@pytest.mark.parametrize("name", ["p.csv", "p.json"])
def test_an_endless_line_is_refused(project, monkeypatch, name):
    monkeypatch.setattr(limits, "ROW_CHARACTERS", 1000)
    assert_says(refusal(project, '{"a": [' + "1," * 4_100_000, name), name, "over 1,000 characters")
