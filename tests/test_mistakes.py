"""`reportgen mistakes`, against a sort of the same rows in pandas."""

from functools import partial

import openpyxl
import pandas as pd
import pytest

from reportgen import mistakes
from tests.ingest.logs import CLASSES, log, write_parts
from tests.ingest.shortcuts import PREDICTIONS, accuracy, assert_says, config, table

HEADER = "id,actual,predicted"


def listing(project, settings, *arguments, out="m.csv", code=0):
    outcome = project.run("mistakes", project.write("report.yaml", settings), "--out", out, *arguments)
    assert outcome.code == code, outcome.err
    return outcome.err if code else outcome.out


def sheet(name="m.csv"):
    read = pd.read_csv if name.endswith(".csv") else partial(pd.read_excel, engine="openpyxl")
    return read(name, dtype=str, keep_default_na=False)


def scored_log():
    frame = log()
    return frame.assign(p=frame.filter(like="p_").max(axis=1))


@pytest.mark.parametrize("out", ["m.csv", "m.xlsx"])
def test_every_wrong_answer_is_listed_and_the_most_confident_first(project, out):
    frame = scored_log()
    settings = config(write_parts(project, "log", frame, 3), columns={"confidence": "p", "example": "text"})
    said = listing(project, settings, "--show", "region", "--show", "text", out=out)

    judged = frame[frame.actual != ""]
    wrong = judged[(judged.predicted != "") & (judged.predicted != judged.actual)]
    wrong, listed = wrong.sort_values("p", ascending=False, kind="stable"), sheet(out)
    assert list(listed) == ["id", "recorded", "predicted", "confidence", "text", "region", "actual"]
    expected = wrong[["id", "actual", "predicted", "p", "text", "region"]].assign(empty="")
    assert listed.astype({"confidence": float}).to_numpy().tolist() == expected.to_numpy().tolist()
    silent = (judged.predicted == "").sum()
    assert_says(
        said, f"{len(wrong)} mistakes", "most confident", f"Not listed: {silent} items", "corrections"
    )


def test_the_fixed_and_the_broken_are_those_that_the_report_counts(project):
    frame = log()
    settings = {
        "predictions": {"files": write_parts(project, "new", frame[["id", "predicted"]], 2)},
        "truth": {"files": write_parts(project, "truth", frame[["id", "actual", "region"]][::-1], 2)},
        "baseline": {"files": write_parts(project, "old", frame[50:], 1), "columns": {"predicted": "old"}},
    }
    said = listing(project, settings, "--show", "region")
    listed, paired = sheet().set_index("id"), frame[50:].query("actual != ''").set_index("id")
    fixed = paired.query("predicted == actual and old != actual")
    broken = paired.query("predicted != actual and old == actual")
    assert (
        list(listed.index[-len(fixed) :])
        == list(listed.query("change == 'fixed'").index)
        == list(fixed.index)
    )
    assert set(listed.query("change == 'broken'").index) == set(broken.index)
    assert listed.region.equals(frame.set_index("id").region[listed.index].astype(listed.region.dtype))
    comparison = project.build(settings)["comparison"]
    assert (comparison["fixed"], comparison["broken"]) == (len(fixed), len(broken))
    assert_says(said, f"{len(broken)} as broken", f"{len(fixed)} as fixed", "in the order of the files")


def test_the_marks_go_by_merged_classes_and_wait_for_them(project):
    kinds = {
        "invoice,invoice,billing": 20, "refund,invoice,billing": 3, "refund,login,billing": 4,
        "refund,,billing": 1, "login,login,login": 20, "login,login,billing": 2, "privacy,privacy,login": 5,
    }  # fmt: skip
    rows = [kind for kind, n in kinds.items() for _ in range(n)]
    project.write("p.csv", table(" / ".join(f"{n},{row}" for n, row in enumerate(rows)), f"{HEADER},old"))
    baseline = {"columns": {"predicted": "old"}}
    assert "Set `baseline.merge`" in listing(
        project, PREDICTIONS | {"baseline": baseline}, out="unmerged.csv"
    )
    assert (len(sheet("unmerged.csv")), "change" in sheet("unmerged.csv")) == (7, False)

    settings = PREDICTIONS | {"baseline": baseline | {"merge": {"billing": ["invoice", "refund"]}}}
    listing(project, settings)
    assert list(sheet().change) == [""] * 3 + ["broken"] * 5 + ["fixed"] * 2
    comparison = project.build(settings)["comparison"]
    assert (comparison["broken"], comparison["fixed"]) == (5, 2)


def test_a_workbook_keeps_text_as_text_and_offers_the_classes(project):
    rows = '007,a,b,0.5,=1+1 / 12345678901234567890,b,a,0.25,"{=A1}" / 3,a,a,1,x / 4,b,b,1,x'
    project.write("p.csv", table(rows, "id,actual,predicted,p,recorded"))
    classes = [{"label": "a", "name": "Ash"}, "b"]
    settings = config(top={"classes": classes}, columns={"confidence": "p"})
    listing(project, settings, "--show", "recorded", "--show", "actual", out="m.xlsx")
    items, guide = openpyxl.load_workbook("m.xlsx")
    assert list(items.values) == [
        ("id", "recorded", "predicted", "confidence", "recorded (shown)", "actual (shown)", "actual"),
        ("007", "Ash", "b", 0.5, "=1+1", "a", None),
        ("12345678901234567890", "b", "Ash", 0.25, "{=A1}", "b", None),
    ]
    assert {cell.data_type for cell in items["E"]} == {"s"}
    (drop_down,) = items.data_validations.dataValidation
    assert str(drop_down.sqref) == "G2:G3"
    choices = guide[drop_down.formula1.partition("!")[2].replace("$", "")]
    assert [cell.value for (cell,) in choices] == ["Ash", "b", "cannot tell"]


def test_a_csv_file_holds_no_formula(project):
    project.write("p.csv", table("=A1,@a,b,+cmd / 2,b,b,x / 3,@a,@a,x", f"{HEADER},text"))
    listing(project, PREDICTIONS, "--show", "text")
    assert sheet().iloc[0, :5].tolist() == ["'=A1", "'@a", "b", "'+cmd", ""]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_filled_workbook_is_read_back_and_the_next_lists_what_is_left(project, language):
    frame = log(300)
    settings = config(write_parts(project, "log", frame, 1), {"language": language})
    listing(project, settings, out="m.xlsx")
    book = openpyxl.load_workbook("m.xlsx")
    rows = list(book.worksheets[0].iter_rows(min_row=2))
    for row in rows[:10]:
        row[-1].value = row[2].value
    rows[10][-1].value = book.worksheets[1].cell(len(CLASSES) + 2, 3).value  # cannot tell
    book.save("m.xlsx")

    before, settings = project.build(settings), settings | {"corrections": {"files": "m.xlsx"}}
    after = project.build(settings)
    assert accuracy(after) == pytest.approx(accuracy(before) + 10 / before["items"])
    assert after["corrections"]["undecided"] == 1
    listing(project, settings)
    assert list(sheet().id) == [row[0].value for row in rows[10:]]


def test_the_date_and_overrides_choose_the_rows(project):
    for day, rows in (("01", "1,a,b,a / 2,b,b,a"), ("02", "3,a,a,b / 4,b,a,b")):
        project.write(f"2026-03-{day}.csv", table(rows, f"{HEADER},other"))
    listing(
        project, config("{date}.csv"), "--date", "2026-03-02", "--set", "predictions.columns.predicted=other"
    )
    assert list(sheet().id) == ["3"]


def test_a_log_gives_the_mistakes_of_the_periods_that_the_report_covers(project):
    rows = (f"{n},a,b,2026-03-0{n} / {n}0,a,a,2026-03-0{n}" for n in range(1, 6))
    project.write("p.csv", table(" / ".join(rows), f"{HEADER},day"))
    settings = config(top={"time": {"lag": 1, "window": 2}}, columns={"time": "day"})
    listing(project, settings, "--date", "2026-03-05")
    assert list(sheet().id) == ["3", "4"]


def test_the_config_may_already_name_the_sheet_and_its_columns(project):
    project.write("p.csv", table("1,a,b / 2,b,b / 3,a,a", HEADER))
    settings = PREDICTIONS | {"corrections": {"files": "m.csv", "columns": {"id": "key", "actual": "really"}}}
    listing(project, settings)
    assert list(sheet()) == ["key", "recorded", "predicted", "really"]
    assert project.build(settings)["corrections"]["rechecked"] == 0


def test_a_counted_row_is_listed_once_with_its_count(project):
    project.write("p.csv", table("a,a,9 / a,b,4 / b,a,0 / b,b,3", "actual,predicted,n"))
    assert "4 mistakes" in listing(project, config(columns={"count": "n"}))
    assert sheet()[["recorded", "predicted", "count"]].to_numpy().tolist() == [["a", "b", "4"]]


def test_without_ids_rows_go_by_their_place_and_there_is_nothing_to_fill_in(project):
    project.write("p.csv", table("a,a / a,b / b,b"))
    assert "cannot read this sheet back" in listing(project, PREDICTIONS)
    assert sheet().to_dict("records") == [{"place": "p.csv, line 3", "recorded": "a", "predicted": "b"}]


def test_ids_that_repeat_are_pointed_out_before_anyone_fills_in_the_sheet(project):
    project.write("p.csv", table("1,a,b / 1,b,a / 2,a,a", HEADER))
    assert "cannot read this sheet back" in listing(project, PREDICTIONS)


def test_of_a_spot_check_only_the_checked_items_are_listed(project):
    project.write("p.csv", table("1,a / 2,a / 3,b / 4,b / 5,b", "id,predicted"))
    project.write("checked.csv", table("1,b / 2,a / 3,cannot tell / 4,b", "id,actual"))
    listing(project, PREDICTIONS | {"spot_check": {"files": "checked.csv"}})
    assert list(sheet().id) == ["1"]


def test_with_no_mistakes_no_sheet_is_written(project):
    project.write("p.csv", table("1,a,a / 2,b,b / 3,b,", HEADER))
    assert_says(listing(project, PREDICTIONS), "No sheet was written", "1 item with no answer")
    assert not (project.folder / "m.csv").exists()


def test_what_cannot_be_listed_is_refused(project, monkeypatch):
    project.write("p.csv", table("1,a,b / 2,b,a / 3,a,a", HEADER))
    project.write("matrix.csv", table("a,1,2 / b,3,4", ",a,b"))
    matrix = {"matrix": {"files": "matrix.csv", "rows": "actual"}}
    assert_says(listing(project, matrix, code=2), "matrix", "which items were wrong")
    assert_says(listing(project, PREDICTIONS | {"truth": "none"}, code=2), "with no truth")
    assert_says(listing(project, PREDICTIONS, "--show", "nope", code=2), "--show", "no column 'nope'")
    assert_says(listing(project, PREDICTIONS, out="m.txt", code=2), ".xlsx or .csv")
    assert_says(listing(project, PREDICTIONS, out="p.csv", code=2), "exists")
    monkeypatch.setattr(mistakes, "WORKSHEET_ROWS", 1)
    assert_says(listing(project, PREDICTIONS, out="m.xlsx", code=2), "2 rows", "Write a .csv")
    assert not list(project.folder.glob("m.*"))
    listing(project, PREDICTIONS)
    assert len(sheet()) == 2


def test_on_public_data_the_order_is_that_of_the_top_score(project, data):
    frame = pd.read_parquet(path := data / "20news/predictions.parquet")
    columns = {"actual": "true_label", "predicted": "predicted_label", "scores": "prob_{class}"}
    listing(project, config(str(path), columns=columns))
    wrong = frame[frame.true_label != frame.predicted_label].filter(like="prob_").max(axis=1)
    assert list(sheet().confidence.astype(float)) == pytest.approx(sorted(wrong, reverse=True))
