import json
import shutil
from pathlib import Path

import pytest

from tests.conftest import ROOT
from tests.spot_checks import CONFIG, as_csv, checked_cells, fill, pile, rows_of, sample

# Written by the first release and filled in. Never write them again: users have files like these.
STORED = ROOT / "tests/fixtures/draw-v1"


@pytest.fixture
def stored(project):
    shutil.copytree(STORED, project.folder, dirs_exist_ok=True)


def naming(*sheets):
    return CONFIG | {"spot_check": {"files": list(sheets)}}


@pytest.mark.parametrize("sheet", ["sheet.csv", "sheet.xlsx"])
def test_a_stored_sheet_and_its_record_of_format_1_still_build(project, stored, sheet):
    metrics = project.build(naming(sheet))
    assert checked_cells(metrics) == {("cat", "cat"): 3, ("cat", "狗"): 1, ("狗", "狗"): 3, (None, "cat"): 3}
    assert [own["support"] for own in metrics["classes"]] == [15, 15]
    assert (metrics["warnings"], metrics["rows"]["left_out"]) == ([], {"cannot_tell": 1, "unfilled": 1})


def test_the_same_seed_still_draws_the_same_items_and_writes_the_same_record(project, stored):
    sample(project, "--per-class", 4, "--seed", 7, "--date", "2027-01-04", out="again.csv")
    assert json.loads(Path("again.draw.json").read_bytes()) == json.loads(
        Path("sheet.draw.json").read_bytes()
    )
    assert [row[-1] for row in rows_of(project, "again.csv")] == [row[-1] for row in rows_of(project)]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda text: text[:100], "cut off"),
        (lambda text: text.replace('"format_version": 1', '"format_version": 2'), "a newer reportgen"),
        (lambda text: text.replace('"size"', '"count"'), "strata.0.size"),
    ],
)
def test_a_record_that_cannot_be_read_is_refused(project, stored, edit, message):
    project.write("sheet.draw.json", edit(Path("sheet.draw.json").read_text(encoding="utf-8")))
    said = project.refuses(CONFIG)
    assert "sheet.draw.json" in said and message in said


def test_another_sheets_broken_record_is_no_concern(project, stored):
    project.write("other.draw.json", "{")
    assert project.build(CONFIG)["spot_check"]["checked"] == 10


def test_a_sheet_renamed_and_split_between_checkers_finds_its_record(project, stored):
    header, *rows = rows_of(project)
    project.write("one.csv", as_csv([header, *rows[:3]]))
    project.write("two.csv", as_csv([header, *rows[3:]]))
    split, whole = project.build(naming("one.csv", "two.csv")), project.build(CONFIG)
    assert (split["spot_check"], split["warnings"]) == (whole["spot_check"], [])


@pytest.fixture
def truth(project):
    return pile(project, {("a", "a"): 180, ("a", "b"): 20, ("b", "b"): 200})


def test_a_renamed_sheet_is_not_taken_for_a_larger_trial_draw(project, truth):
    sample(project, "--per-class", 20, out="a-trial.csv")
    sample(project, "--per-class", 10)
    fill(project, truth)
    Path("sheet.csv").rename("done.csv")
    metrics = project.build(naming("done.csv"))
    assert (metrics["rows"]["left_out"], metrics["warnings"]) == ({}, [])


def test_two_rounds_pasted_into_one_sheet_find_both_records(project, truth):
    sample(project, "--per-class", 10)
    first = fill(project, truth)
    sample(project, "--extend", "--size", 30, out="second.csv")
    project.write("sheet.csv", as_csv(first + fill(project, truth, "second.csv")[1:]))
    metrics = project.build(CONFIG)
    assert (metrics["spot_check"]["checked"], metrics["warnings"]) == (50, [])


def test_a_record_of_other_items_is_not_applied_to_a_sheet_of_ones_own(project, truth):
    sample(project, "--per-class", 10, out="old.csv")
    shared = rows_of(project, "old.csv")[1][0]
    own = {shared, *list(truth)[::40]}
    project.write("sheet.csv", as_csv([("id", "actual"), *((item, truth[item]) for item in own)]))
    assert [warning["code"] for warning in project.build(CONFIG)["warnings"]] == ["no_draw_record"]
