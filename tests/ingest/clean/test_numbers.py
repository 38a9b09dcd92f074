import math

import numpy as np
import pyarrow as pa
import pytest

from reportgen.ingest.clean import numbers
from tests.ingest.shortcuts import assert_accounted, assert_says, cells, read, refusal, table


@pytest.mark.parametrize(
    "text", ["0.93", "0,93", " .93 ", "93%", "93 %", "93,0\xa0%", "9.3E-1", "０．９３", "+0.93"]
)
def test_a_score_as_people_write_it(text):
    assert numbers.scores(pa.array([text, "0.5"])).tolist() == [0.93, 0.5]


@pytest.mark.parametrize("text", ["", " ", "NA", "n/a", "NaN", "null", "#N/A", "\\N"])
def test_a_missing_score(text):
    assert math.isnan(numbers.scores(pa.array([text, "0.5"]))[0])


@pytest.mark.parametrize("text", ["high", "inf", "1e999", "0.9.1", "1,234.5", "#DIV/0!", "about 0.9", "%"])
def test_what_is_no_score_names_its_row(text):
    with pytest.raises(numbers.BadNumber) as caught:
        numbers.scores(pa.array(["0.5", text]))
    assert caught.value.row == 1


@pytest.mark.parametrize(
    ("text", "delimiter", "count"),
    [
        ("12", ",", 12),
        ("12.0", ",", 12),
        ("12,0", ";", 12),
        ("1.2e3", ",", 1200),
        ("1,234", ",", 1234),
        ("1\xa0234", ";", 1234),
        ("1'234", ";", 1234),
        ("1.234.567", ";", 1234567),
        ("1,234,567", "\t", 1234567),
        ("1.234,00", ";", 1234),
    ],
)
def test_a_count_as_people_write_it(text, delimiter, count):
    assert numbers.counts(pa.array([text]), delimiter).tolist() == [count]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1.000", "thousands or a decimal"),
        ("1,234", "thousands or a decimal"),
        ("2.5", "not a whole number"),
        ("-1", "negative"),
        ("12%", "percentage"),
        ("1e30", "too large"),
        ("", "not a count"),
        ("many", "not a count"),
    ],
)
def test_what_is_no_count_is_refused_with_its_line(project, text, cause):
    message = refusal(project, f"actual;predicted;n\na;a;1\na;a;{text}\n", columns={"count": "n"})
    assert_says(message, "p.csv, line 3", "column 'n'", cause)


def test_grouped_rows_count_as_their_items(project):
    rows = table("a,a,800 / a,,150 / a,b,50 / b,b,0 / a,a,1 / ,a,7", "actual,predicted,n")
    metrics = read(project, rows, columns={"count": "n"})
    assert cells(metrics) == {("a", "a"): 801, ("a", "b"): 50, ("a", None): 150}
    assert metrics["rows"]["labelled_share"] == 1001 / 1008
    assert_accounted(metrics)


@pytest.mark.parametrize(("text", "cause"), [("-1", "0 or more"), ("", "missing"), ('"1,234"', "thousands")])
def test_what_is_no_weight_is_refused(project, text, cause):
    message = refusal(project, table(f"a,a,1 / a,a,{text}", "actual,predicted,w"), columns={"weight": "w"})
    assert_says(message, "line 3", cause)


@pytest.mark.parametrize(
    "text",
    [
        "[0.1, 0.9]", "[0.1 0.9]", " [ 0.1\n 0.9 ]", "[1.e-01 9.e-01]", "(0.1,0.9)", "{0.1,0.9}",
        "[[0.1 0.9]]", "[np.float32(0.1), np.float32(0.9)]", "array([0.1, 0.9], dtype=float32)",
        "tensor([0.1000, 0.9000], device='cuda:0')",
    ],
)  # fmt: skip
def test_a_list_of_scores_as_tools_print_it(text):
    column = pa.array(["", text, None, "NA", "[]"])
    assert numbers.holds_lists(column)
    assert not numbers.holds_lists(pa.array(["0,9", "0.1", ""]))
    expected = np.full((5, 2), np.nan)
    expected[1] = 0.1, 0.9
    np.testing.assert_array_equal(numbers.score_lists(column), expected)


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("[0.1, 0.2, 0.7]", "does not hold 2 scores"),
        ("[0.1, high]", "not a number"),
        ("[0,1 9]", "not a number"),
        ("[0.1, nan]", "lacks a score"),
        ("[0.1, inf]", "not a"),
        ("0.9", "not a list"),
        ("[0.1, 0.", "not a list"),
    ],
)
def test_a_bad_list_of_scores_is_refused_with_its_row(cell, cause):
    with pytest.raises(numbers.BadNumber, match=cause) as caught:
        numbers.score_lists(pa.array(["", cell, "[1, 0]", "[0, 1]"]))
    assert caught.value.row == 1


def test_lists_keep_to_a_given_width_even_when_all_are_empty():
    assert numbers.score_lists(pa.array([None], pa.string()), 3).shape == (1, 3)
    with pytest.raises(numbers.BadNumber, match="3 scores"):
        numbers.score_lists(pa.array([[0.1, 0.9]]), 3)
    with pytest.raises(numbers.BadNumber, match="is a list"):
        numbers.scores(pa.array([[0.1, 0.9]]))
