"""Corrections give what mending the truth in its own file would give."""

import pandas as pd
import pytest

from tests.ingest.logs import CLASSES, findings, log, write_parts
from tests.ingest.shortcuts import PREDICTIONS, accuracy, assert_accounted, assert_says, cells, config, table

ROWS = "1,a,a / 2,a,b / 3,b,b / 4,b,a / 5,,a / 6,a,a"


def settings(project, sheet, rows=ROWS, header="id,actual", **keys):
    project.write("p.csv", table(rows, "id,actual,predicted"))
    project.write("mended.csv", table(sheet, header))
    return PREDICTIONS | {"corrections": {"files": "mended.csv"}} | keys


@pytest.mark.parametrize("design", ["plain", "weighted", "uneven", "grouped", "joined", "timed"])
def test_every_figure_is_as_if_the_file_had_been_mended(project, design):
    frame = log(600).assign(customer=lambda frame: frame.index % 40)
    frame["day"] = [f"2026-03-0{1 + n % 4}" for n in frame.index]
    if design == "uneven":
        frame.loc[(frame.predicted == "ash") & (frame.index % 4 > 0), "actual"] = ""
    sheet = frame.sample(80, random_state=0).assign(actual=CLASSES * 20)
    mended = frame.assign(actual=sheet.actual.combine_first(frame.actual))
    roles = {"weighted": {"weight": "weight"}, "grouped": {"group": "customer"}, "timed": {"time": "day"}}
    top = {"slices": ["region"], "baseline": {"columns": {"predicted": "old"}}}
    top |= {"time": {"window": 2}} if design == "timed" else {}
    top |= {"truth": {"files": "log/*.csv"}} if design == "joined" else {}

    def build(rows, **keys):
        columns = {"scores": "p_{class}", "example": "text"} | roles.get(design, {})
        settings = config(write_parts(project, "log", rows, 2), top | keys, columns=columns)
        return project.build(settings, "--date", "2026-03-04")

    write_parts(project, "sheets", sheet[["id", "actual"]], 2)
    before, expected, after = build(frame), build(mended), build(frame, corrections={"files": "sheets/*.csv"})
    ignored = dict.fromkeys(["inputs", "corrections"])
    assert findings(after) | ignored == findings(expected) | ignored
    assert after["basis"]["scaled"] == (design == "uneven")
    assert after["corrections"]["accuracy_before"] == pytest.approx(accuracy(before), abs=1e-12)
    assert after["corrections"]["accuracy_after"] == accuracy(expected) != accuracy(before)


def test_what_each_kind_of_cell_means(project):
    keys = settings(project, "1,A / 2,b / 3, / 4,Cannot tell / 5,b / 6,? / 2,B / 2,cannot tell")
    metrics = project.build(keys | config(no_truth=["?"]))
    assert cells(metrics) == {("a", "a"): 1, ("b", "b"): 2, ("b", "a"): 2}
    assert metrics["corrections"] == {
        "rechecked": 4, "mistakes_rechecked": 2, "only_mistakes": False, "changed": 1, "removed": 1,
        "confirmed": 1, "undecided": 1, "gained": 1, "unmatched": 0,
        "accuracy_before": 0.6, "accuracy_after": 0.6,
    }  # fmt: skip
    assert [(file["role"], file["rows"]) for file in metrics["inputs"]] == [
        ("predictions", 6),
        ("corrections", 8),
    ]
    assert_accounted(metrics)


def test_a_class_that_is_corrected_away_still_counts_before(project):
    metrics = project.build(settings(project, "7,a / 8,b", f"{ROWS} / 7,aa,a / 8,bb,b"))
    assert [each["label"] for each in metrics["classes"]] == ["a", "b"]
    assert (metrics["corrections"]["accuracy_before"], accuracy(metrics)) == pytest.approx((3 / 7, 5 / 7))


def test_a_correction_takes_the_place_of_the_default_and_settles_a_tie(project):
    project.write("t.csv", table("1,b / 1,a / 3,b", "id,actual"))
    truth = {"files": "t.csv", "default": "a", "repeated": "majority"}
    metrics = project.build(settings(project, "1,a / 2,b", truth=truth))
    assert cells(metrics) == {("a", "a"): 4, ("b", "b"): 2}
    assert (metrics["rows"]["truth_by_default"], metrics["rows"]["left_out"]) == (3, {})
    assert metrics["corrections"]["accuracy_before"] == 4 / 5


def test_a_counted_row_is_corrected_whole(project):
    keys = settings(project, "2,b") | config(columns={"count": "n"})
    project.write("p.csv", table("1,a,a,7 / 2,a,b,3", "id,actual,predicted,n"))
    mended = project.build(keys)["corrections"]
    assert (mended["changed"], mended["accuracy_before"], mended["accuracy_after"]) == (3, 0.7, 1)


def test_a_spot_check_takes_a_second_opinion_but_no_further_item(project):
    project.write("checked.csv", table("1,a / 2,a / 3,b / 4,a", "id,actual"))
    keys = settings(project, "2,b", spot_check={"files": "checked.csv"})
    mended = project.build(keys)["corrections"]
    assert (mended["accuracy_before"], mended["accuracy_after"]) == pytest.approx((5 / 6, 1))
    project.write("mended.csv", table("5,a", "id,actual"))
    assert_says(project.refuses(keys), "mended.csv, line 2", "picked by hand")


def test_ids_that_a_spreadsheet_changed_are_restored(project):
    ids = ["007", "7", "12345678901234567890", "=x", "MAR1"]
    keys = settings(project, "", " / ".join(f"{item},a,b" for item in ids) + " / 8,a,a / 9,b,b")
    assert project.run("mistakes", project.write("r.yaml", PREDICTIONS), "--out", "m.csv").code == 0
    saved = pd.read_csv("m.csv", dtype=str).assign(
        id=["7", "7", "1.23457E+19", "'=x", "1-Mar"], actual=["b", "a", "b", "b", "b"]
    )
    saved.to_csv("mended.csv", index=False)
    assert cells(project.build(keys)) == {("a", "a"): 1, ("a", "b"): 1, ("b", "b"): 5}
    saved.assign(id=saved.id[::-1].to_list()).to_csv("mended.csv", index=False)
    assert_says(project.refuses(keys), "does not belong with the ref", "sorted without")


@pytest.mark.parametrize(
    ("sheet", "keys", "phrases"),
    [
        (
            "2,b / 77,a / 78,a",
            {},
            ["line 3", "'77' is not in the predictions, nor is '78'", "unmatched: ignore"],
        ),
        ("2,b / 4,a / 2,a", {}, ["line 4", "corrected to 'a' here, but to 'b' in mended.csv, line 2"]),
        ("2,bb", {}, ["line 2", "'bb' is not a class", "Did you mean 'b'", "list all of `classes`"]),
        ("2,c", {"classes": ["a", "b"]}, ["line 2", "'c' is not a class"]),
        (",b", {}, ["line 2", "no id"]),
        ("2,b", {"rows": f"{ROWS} / 2,a,a"}, ["line 2", "more than once"]),
        ("2,b", {"header": "id,label"}, ["mended.csv has no column 'actual'"]),
    ],
)
def test_a_correction_that_fits_no_item_or_class_is_refused(project, sheet, keys, phrases):
    assert_says(project.refuses(settings(project, sheet, **keys)), *phrases)


def test_one_sheet_may_serve_many_nights_and_be_read_with_the_usual_keys(project):
    keys = settings(project, "2;b / 77;z", header="ticket;team")
    keys["corrections"] |= {
        "unmatched": "ignore",
        "delimiter": ";",
        "columns": {"id": "ticket", "actual": "team"},
    }
    mended = project.build(keys)["corrections"]
    assert (mended["changed"], mended["unmatched"]) == (1, 1)


def test_without_rows_or_ids_there_is_nothing_to_correct(project):
    keys = settings(project, "2,b")
    project.write("p.csv", table("a,a / a,b"))
    assert_says(project.refuses(keys), "corrections", "p.csv has no column 'id'")
    matrix = {"matrix": {"files": "p.csv", "rows": "actual"}, "corrections": keys["corrections"]}
    assert_says(project.refuses(matrix), "corrections", "needs `predictions`")


def test_an_item_that_gains_a_truth_needs_a_weight(project):
    project.write("t.csv", table("1,a,2 / 3,b,1", "id,actual,w"))
    keys = settings(project, "2,b", truth={"files": "t.csv"}) | config(columns={"weight": "w"})
    assert_says(project.refuses(keys), "'2' has no weight")
