import html
import unicodedata

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reportgen.ingest.clean.labels import as_ids, folded, spelling
from tests.ingest.shortcuts import (
    PREDICTIONS,
    accuracy,
    assert_accounted,
    assert_says,
    by_label,
    cells,
    labels,
    read,
    refusal,
    table,
    warnings,
)

MARKUP = ["$5-$10", "<b>x</b>", "{{ 7*7 }}", "=1+1", "_x", "a|b", "50%"]


def test_a_class_without_items_does_not_shift_the_names(project):
    classes = [{"label": n, "name": name} for n, name in enumerate(["ash", "birch", "cedar"])]
    metrics = read(project, table("0,0 / 2,2 / 2,0"), top={"classes": classes})
    found = [(each["name"], each["support"], each["recall"]["value"]) for each in metrics["classes"]]
    assert found == [("ash", 1, 1), ("birch", 0, None), ("cedar", 2, 0.5)]


def test_listed_classes_keep_their_order(project):
    order = ["low", "mid", "high"]
    metrics = read(project, table("low,low / low,mid / mid,mid / high,low"), top={"classes": order})
    assert labels(metrics) == order
    assert list(cells(metrics)) == [("low", "low"), ("low", "mid"), ("mid", "mid"), ("high", "low")]


def test_found_classes_are_sorted_with_numbers_by_value(project):
    found = ["10", "b2", "-1", "B10", "2", "0.5", "a"]
    metrics = read(project, table(" / ".join(f"{label},{label}" for label in found)))
    assert labels(metrics) == ["-1", "0.5", "2", "10", "a", "b2", "B10"]


def test_actual_and_predicted_are_not_swapped(project):
    assert cells(read(project, table("a,b / a,b / b,b"))) == {("a", "b"): 2, ("b", "b"): 1}


@pytest.mark.parametrize(
    ("rows", "classes", "right"),
    [
        ("1,1.0 / 2,2.0 / 2,1.0 / other,other", ["1", "2", "other"], 0.75),
        ("01,01 / 1,01 / 3.1,3.1 / 3.10,3.1", ["01", "1", "3.1", "3.10"], 0.5),
        ("NA,NA / EU,NA / None,None / null,EU", ["EU", "NA", "None", "null"], 0.5),
        ("1.000000000000000000e+00,1 / 0.000000000000000000e+00,-0.0", ["0", "1"], 1),
        ('1,"1,0" / -2,-2.00', ["-2", "1"], 1),
        (" a ,a / b,\xa0b\t / a,\u200ba", ["a", "b"], 1),
        ("café,cafe\u0301 / b,b", ["b", "café"], 1),
        ("a b,a\xa0b / a b,a  b / c,c", ["a b", "c"], 1),
        ("猫,猫 / 狗,猫 / 鸟,鸟", ["狗", "猫", "鸟"], 2 / 3),
    ],
)
def test_which_spellings_are_one_class(project, rows, classes, right):
    metrics = read(project, table(rows))
    assert sorted(labels(metrics)) == sorted(classes)
    assert accuracy(metrics) == right
    assert metrics["items"] == rows.count(" / ") + 1


def test_spellings_that_differ_in_case_merge_with_a_warning(project):
    metrics = read(project, table("Cat,cat / Cat,CAT / dog,dog"))
    assert cells(metrics) == {("Cat", "Cat"): 2, ("dog", "dog"): 1}
    assert warnings(metrics) == {"case_merged": {"spellings": ["CAT", "Cat", "cat"]}}


def test_booleans_from_different_tools_are_two_classes(project):
    metrics = read(project, table("True,TRUE / False,true / False,false"))
    assert cells(metrics) == {("False", "False"): 1, ("False", "True"): 1, ("True", "True"): 1}


@pytest.mark.parametrize(("one", "other"), [("a", "A"), ("3", "3.0"), ("a b", "a  b")])
def test_what_is_listed_separately_stays_separate(project, one, other):
    metrics = read(project, table(f"{one},{one} / {other},{one}"), top={"classes": [one, other]})
    assert cells(metrics) == {(one, one): 1, (other, one): 1}
    assert not metrics["warnings"]


def test_a_spelling_between_two_listed_classes_is_refused(project):
    message = refusal(project, table("ab,ab / Ab,AB"), top={"classes": ["ab", "AB"]})
    assert_says(message, "line 3", "'Ab' is not one of `classes`")


@pytest.mark.parametrize(
    ("usual", "slip"),
    [
        ("refund", "refund."),
        ("refund", "ｒｅｆｕｎｄ"),
        ("refund", "['refund']"),
        ("refund", "b'refund'"),
        ("tech support", "tech_support"),
        ("café", "cafe"),
        ("1", "+1"),
        ("7", "007"),
    ],
)
def test_labels_that_look_alike_stay_apart_with_a_warning(project, usual, slip):
    metrics = read(project, table(f"{usual},{usual} / {usual},{slip}"))
    assert accuracy(metrics) == 0.5
    assert sorted(warnings(metrics)["similar_labels"]["spellings"]) == sorted([usual, slip])


def test_labels_that_differ_by_a_meaningful_mark_get_no_warning(project):
    classes = ["C", "C++", "C#", "A+", "A-", "1", "-1", "1-2", "12", "1.2", "+", "-", ".", "*", "か", "が"]
    assert not read(project, table(" / ".join(f"{label},{label}" for label in classes)))["warnings"]


@pytest.mark.parametrize("word", ["NA", "None", "null", "nan", "\\N", "#N/A"])
def test_a_word_for_missing_among_predictions_points_to_abstain(project, word):
    rows = table(f"a,a / a,{word}")
    metrics = read(project, rows)
    assert cells(metrics) == {("a", "a"): 1, ("a", word): 1}
    assert "`abstain`" in metrics["warnings"][0]["text"]
    assert cells(read(project, rows, abstain=[word])) == {("a", "a"): 1, ("a", None): 1}


def test_a_word_for_missing_in_the_truth_gets_a_warning(project):
    assert warnings(read(project, table("a,a / nan,a")))["null_like_truth"]["label"] == "nan"


def test_yaml_words_and_numbers_are_labels_as_typed(project):
    typed = ["yes", "no", "on", "010", "1.10", "null", "~", "1e3", "12:30", "2027-01-04"]
    project.write("p.csv", table(" / ".join(f"{label},{label}" for label in typed) + " / no,yes"))
    metrics = project.build(f"predictions: {{files: p.csv}}\nclasses: [{', '.join(typed)}]\npositive: no")
    assert labels(metrics) == typed
    assert metrics["report"]["positive"] == "no"
    assert by_label(metrics)["yes"]["precision"]["value"] == 0.5


def test_a_class_that_is_never_predicted_has_no_precision(project):
    metrics = read(project, table("a,a / a,a / b,a"))
    assert [by_label(metrics)["b"][name]["value"] for name in ("precision", "recall", "f1")] == [None, 0, 0]
    assert metrics["overall"]["macro_f1"]["value"] == pytest.approx(0.4)


def test_a_class_that_is_only_predicted_has_no_recall(project):
    metrics = read(project, table("x,x / y,z / y,y"))
    assert labels(metrics) == ["x", "y", "z"]
    assert by_label(metrics)["z"]["recall"]["value"] is None


def test_one_class_alone_gives_a_report(project):
    overall = read(project, table("x,x / x,x"))["overall"]
    assert overall["accuracy"] == {"value": 1, "low": pytest.approx(0.178, abs=5e-4), "high": 1}
    assert overall["kappa"]["value"] is None


def test_empty_cells_are_no_answer_or_no_truth(project):
    metrics = read(project, table("a,a / a, / b,b / ,b / , /  "))
    assert metrics["items"] == 3
    assert metrics["overall"]["coverage"]["value"] == 2 / 3
    assert metrics["rows"]["left_out"] == {"no_truth": 1}
    assert metrics["rows"]["skipped"] == {"empty": 2}
    assert metrics["rows"]["labelled_share"] == 0.75
    assert_accounted(metrics)


def test_aliases_join_spellings(project):
    classes = [{"label": "cat", "aliases": [0, "kitten"]}, {"label": "dog", "aliases": 1}]
    metrics = read(project, table("cat,0.0 / Kitten,1 / dog,1"), top={"classes": classes})
    assert cells(metrics) == {("cat", "cat"): 1, ("cat", "dog"): 1, ("dog", "dog"): 1}


def test_a_label_outside_classes_names_its_line_and_the_nearest_class(project):
    message = refusal(project, table("cat,cat / dog,dgo"), top={"classes": ["cat", "dog"]})
    assert_says(message, "p.csv, line 3", "'dgo'", "Did you mean 'dog'?", "unlisted: abstain")


def test_markup_in_labels_is_shown_literally(project):
    project.write("p.csv", table(" / ".join(f"{label},{label}" for label in MARKUP)))
    assert sorted(labels(project.build(PREDICTIONS, formats="html"))) == sorted(MARKUP)
    page = (project.folder / "out/report.html").read_text(encoding="utf-8")
    assert "<b>x</b>" not in page
    assert [label for label in MARKUP if label not in html.unescape(page)] == []


@given(st.text(max_size=12))
def test_spaces_and_composition_never_change_the_class(text):
    assert folded(f" {unicodedata.normalize('NFD', text)}\xa0") == folded(text)
    assert spelling(spelling(text)) == spelling(text)


def test_an_id_does_not_depend_on_the_ids_beside_it():
    ids = ["1.0", "1.00", " 7 ", "A", "a", "1.5e+03"]
    alone = as_ids(pa.array(ids)).to_pylist()
    assert alone == ["1", "1.00", "7", "A", "a", "1.5e+03"]
    assert as_ids(pa.array([*ids, "e\u0301"])).to_pylist() == [*alone, "é"]


@pytest.mark.parametrize("slip", ["NORTH", "north.", "ｎｏｒｔｈ"])
def test_slice_values_that_look_alike_get_a_warning(project, slip):
    rows = table(f"a,a,north / a,b,{slip} / b,b,south", "actual,predicted,region")
    found = warnings(read(project, rows, top={"slices": "region"}))
    assert found == {"similar_values": {"column": "region", "spellings": sorted(["north", slip])}}
