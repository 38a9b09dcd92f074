import json
import random
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from scipy.stats import chisquare

from reportgen.ingest.count.strata import count_strata
from reportgen.ingest.plan.model import Strata
from reportgen.tally import Tally
from tests.conftest import ROOT
from tests.spot_checks import (
    CONFIG,
    as_csv,
    by_label,
    checked_cells,
    counts,
    drawn,
    fill,
    pile,
    rows_of,
    sample,
)

PETS = {("cat", "cat"): 280, ("cat", "dog"): 20, ("dog", "dog"): 600, ("", "cat"): 30, ("emu", "emu"): 4}
BOTH_ROUNDS = CONFIG | {"spot_check": {"files": ["sheet.csv", "second.csv"]}}


@pytest.fixture
def truth(project):
    return pile(project, PETS)


@pytest.mark.parametrize("name", ["sheet.csv", "sheet.xlsx"])
def test_the_whole_loop(project, truth, name):
    config = CONFIG | {"spot_check": {"files": name}}
    sample(project, "--per-class", 20, out=name, config=config)
    ids = drawn(project)
    assert counts(ids) == {"cat": 20, "dog": 20, "emu": 4, None: 20}
    header, *rows = rows_of(project, name)
    assert header == ["id", "actual"]
    assert sorted(rows) == sorted([item, ""] for own in ids.values() for item in own)

    fill(project, truth, name)
    metrics = project.build(config)
    assert checked_cells(metrics) == Counter((label, truth[item]) for label in ids for item in ids[label])
    assert (metrics["items"], metrics["warnings"]) == (934, [])
    cats = 300 * sum(truth[item] == "cat" for item in ids["cat"]) / 20
    assert metrics["classes"][0]["recall"]["value"] == pytest.approx(cats / (cats + 30))


def test_the_order_of_rows_and_files_and_their_format_change_nothing(project, truth):
    import pandas as pd

    arguments = ("--size", 90, "--seed", 3, "--date", "2027-01-04")
    sample(project, *arguments, out="one.xlsx")
    header, *rows = rows_of(project, "predictions.csv")
    random.Random(0).shuffle(rows)
    project.write("b.csv", as_csv([header, *rows[:400]]))
    pd.DataFrame(rows[400:], columns=header).to_parquet(project.folder / "a.parquet")
    sample(project, *arguments, out="other.xlsx", config={"predictions": {"files": ["b.csv", "a.parquet"]}})
    for ending in ("xlsx", "draw.json"):
        assert Path(f"one.{ending}").read_bytes() == Path(f"other.{ending}").read_bytes()


def test_another_seed_draws_other_items_and_a_larger_draw_holds_the_smaller(project, truth):
    for name, seed, n in (("first", 0, 20), ("other", 1, 20), ("larger", 0, 40)):
        sample(project, "--per-class", n, "--seed", seed, out=f"{name}.csv")
    first, other, larger = (set(drawn(project, name)["dog"]) for name in ("first", "other", "larger"))
    assert len(first & other) < 5 and first < larger


def test_every_item_and_every_pair_of_neighbours_is_equally_likely():
    table = pa.table({"id": [str(n) for n in range(40)], "predicted": ["a"] * 40})
    seen, neighbours = Counter(), 0
    for seed in range(600):
        count_strata(table, Strata(seed=seed, draw=10), tally := Tally())
        chosen = set(map(int, tally.sample.table()["id"].to_pylist()))
        seen.update(chosen)
        neighbours += sum(n + 1 in chosen for n in chosen)
    assert chisquare([seen[n] for n in range(40)]).pvalue > 0.01
    assert neighbours / 600 == pytest.approx(39 * 10 * 9 / (40 * 39), rel=0.06)


def test_the_order_of_the_sheet_says_nothing_of_the_answers(project):
    truth = pile(project, {("rare", "rare"): 60, ("usual", "usual"): 6000})
    sample(project, "--per-class", 50)
    assert 17 <= [truth[row[0]] for row in rows_of(project)[1:51]].count("rare") <= 33


def test_shown_columns_reach_the_sheet_and_never_the_report(project):
    project.write("predictions.csv", 'id,predicted,text,actual\na,x,"secret, 1",leak\nb,y,secret 2,leak\n')
    sample(project, "--per-class", 1, "--show", "text", "--show", "text", "--show-answer")
    header, *rows = rows_of(project)
    assert header == ["id", "text", "predicted", "actual"]
    assert sorted(rows) == [["a", "secret, 1", "x", ""], ["b", "secret 2", "y", ""]]
    fill(project, {"a": "x", "b": "y"})
    assert not re.search(
        "secret|leak", json.dumps(project.build(CONFIG)) + Path("sheet.draw.json").read_text()
    )


def test_strata_follow_the_answers_as_the_config_decides_them(project):
    project.write("predictions.csv", "key,guess,p\n1,a,0.9\n2,A,0.9\n3,a,0.1\n4,pass,0.9\n5,b,0.9\n")
    columns = {"id": "key", "predicted": "guess", "confidence": "p"}
    source = {"files": "predictions.csv", "columns": columns, "abstain": "pass", "min_confidence": 0.5}
    config = CONFIG | {"predictions": source, "classes": ["a", "b", "c"]}
    sample(project, "--per-class", 5, config=config)
    expected = {"a": ["1", "2"], "b": ["5"], None: ["3", "4"]}
    assert {label: sorted(ids) for label, ids in drawn(project).items()} == expected
    fill(project, dict(zip("12345", "aaacb", strict=True)))
    assert project.build(config)["overall"]["coverage"]["value"] == 0.6


def test_the_sheet_has_the_columns_that_the_config_will_look_for(project, truth):
    config = CONFIG | {"spot_check": {"files": "sheet.csv", "columns": {"id": "photo", "actual": "seen"}}}
    sample(project, "--per-class", 1, config=config)
    assert rows_of(project)[0] == ["photo", "seen"]


@pytest.mark.parametrize(("size", "expected"), [(4, 4), (101, 101), (5000, 934)])
def test_size_draws_that_many_and_some_of_every_answer(project, truth, size, expected):
    sample(project, "--size", size)
    assert len(rows_of(project)) - 1 == expected and all(drawn(project).values())


def test_margin_pins_each_precision_even_at_its_worst(project):
    truth = pile(project, {("a", "a"): 1500, ("a", "b"): 1500, ("b", "a"): 100, ("b", "b"): 100})
    sample(project, "--margin", 0.05)
    fill(project, truth)
    for own in project.build(CONFIG)["classes"]:
        assert 0.048 < (own["precision"]["high"] - own["precision"]["low"]) / 2 <= 0.05


def test_it_says_that_a_rare_classs_recall_will_stay_vague(project):
    pile(project, {("fraud", "fraud"): 100, ("legit", "legit"): 9900})
    said = sample(project, "--per-class", 50).out
    assert "little about the recall of 'fraud'." in said
    needed = int(re.search(r"about ([\d,]+) checks", said)[1].replace(",", ""))
    again = sample(project, "--per-class", needed - 100, out="more.csv").out
    assert "little about" not in again
    assert 9 < float(re.search(r"fraud .* ±([\d.]+)\n", again)[1]) < 11


def test_a_further_round_leaves_out_what_was_drawn_and_goes_where_a_verdict_is_open(project):
    cells = {("sure", "sure"): 3000, ("also", "also"): 3000, ("open", "open"): 2700, ("open", "also"): 300}
    truth = pile(project, cells)
    targets = {"targets": {"recall": 0.5}}
    sample(project, "--per-class", 100)
    fill(project, truth)
    before = project.build(CONFIG | targets)
    assert {own["label"] for own in before["classes"] if not own["verdict"]["firm"]} == {"open"}

    sample(project, "--extend", "--size", 300, "--seed", 9, out="second.csv", config=CONFIG | targets)
    second = drawn(project, "second")
    advised = {each["label"]: each["next_checks"] for each in before["spot_check"]["strata"]}
    assert counts(second) == advised == {"open": 300, "sure": 0, "also": 0}
    assert not set(second["open"]) & set(drawn(project)["open"])

    fill(project, truth, "second.csv")
    after = project.build(BOTH_ROUNDS | targets)
    assert by_label(after["spot_check"]["strata"])["open"]["checked"] == 400
    assert after["rows"]["left_out"] == {}


def test_a_further_round_does_not_draw_unfilled_or_deleted_rows_again(project):
    truth = pile(project, {("a", "a"): 9, ("a", "b"): 3, ("b", "b"): 9, ("b", "a"): 3})
    sample(project, "--per-class", 5)
    header, _, unfilled, *rows = fill(project, truth)
    project.write("sheet.csv", as_csv([header, [unfilled[0], ""], *rows]))
    sample(project, "--extend", "--per-class", 99, out="second.csv")
    ids = [item for name in ("sheet", "second") for own in drawn(project, name).values() for item in own]
    assert sorted(ids) == sorted(truth)


def test_a_further_round_by_margin_tops_up(project, truth):
    sample(project, "--margin", 0.1, out="whole.csv")
    sample(project, "--per-class", 10)
    fill(project, truth)
    sample(project, "--extend", "--margin", 0.1, out="second.csv")
    assert drawn(project)["cat"] + drawn(project, "second")["cat"] == drawn(project, "whole")["cat"]


def test_with_every_verdict_firm_a_further_round_writes_nothing(project):
    truth = pile(project, {("a", "a"): 500, ("b", "b"): 500})
    sample(project, "--per-class", 100)
    fill(project, truth)
    assert "No sheet was written" in sample(project, "--extend", "--size", 50, out="second.csv").out
    assert not list(project.folder.glob("second*"))


@pytest.mark.parametrize("name", ["sheet.csv", "sheet.draw.json"])
def test_nothing_is_overwritten(project, truth, name):
    project.write(name, "someone's work")
    assert f"{name}: this file exists" in sample(project, "--per-class", 5, code=2).err
    assert [path.read_text() for path in project.folder.glob("sheet*")] == ["someone's work"]


def columns(**roles):
    return {"predictions": {"files": "predictions.csv", "columns": roles}}


@pytest.mark.parametrize(
    ("arguments", "config", "message"),
    [
        ("", CONFIG, "just one of --per-class"),
        ("--size 9 --margin 0.1", CONFIG, "just one of --per-class"),
        ("--per-class 0", CONFIG, "--per-class 0: write a number of items"),
        ("--size 2000000", CONFIG, "from 1 to 1,000,000"),
        ("--margin 5", CONFIG, "0.05 for 5 points"),
        ("--margin nan", CONFIG, "0.05 for 5 points"),
        ("--size 3", CONFIG, "4 kinds of answer"),
        ("--size 9 --out sheet.ods", CONFIG, "a sheet is .xlsx or .csv"),
        ("--size 9 --show photo", CONFIG, "has no column 'photo'"),
        ("--size 9 --extend", columns(), "--extend needs the sheets"),
        ("--size 9", columns(id="key"), "has no column 'key'"),
        ("--size 9", columns(count="n"), "one row per item"),
        ("--size 9", columns(weight="w"), "one row per item"),
        ("--size 9", {"matrix": {"files": "m.csv", "rows": "actual"}}, "a draw needs `predictions`"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(project, truth, arguments, config, message):
    assert message in sample(project, *arguments.split(), config=config, code=2).err
    assert not list(project.folder.glob("sheet*"))


@pytest.mark.parametrize(
    ("rows", "message"),
    [("1,a\n2,a\n1,b\n", "the id '1' is there more than once"), ("1,a\n,b\n", "the id is empty")],
)
def test_every_item_needs_its_own_id(project, rows, message):
    project.write("predictions.csv", "id,predicted\n" + rows)
    assert message in sample(project, "--per-class", 5, code=2).err


def test_a_model_that_never_answers_can_be_checked(project):
    truth = pile(project, {("", "a"): 5, ("", "b"): 5})
    sample(project, "--size", 10, out="sheet.xlsx")
    fill(project, truth, "sheet.xlsx")
    metrics = project.build(CONFIG | {"spot_check": {"files": "sheet.xlsx"}})
    assert [own["support"] for own in metrics["classes"]] == [5, 5]


def test_the_examples_data_is_what_its_script_writes(project):
    shutil.copytree(ROOT / "configs", "configs")
    subprocess.run([sys.executable, "configs/data/make_banknotes.py"], check=True, capture_output=True)
    made = {path.name: path.read_bytes() for path in Path("configs/data").glob("banknotes*")}
    assert made == {path.name: path.read_bytes() for path in (ROOT / "configs/data").glob("banknotes*")}


def test_typed_ids_are_drawn_as_every_draw_record_holds_them(project):
    ids = pa.array([0, 1500], pa.timestamp("ms"))
    pq.write_table(pa.table({"id": ids, "predicted": ["a", "a"]}), project.folder / "p.parquet")
    sample(project, "--per-class", 2, config={"predictions": {"files": "p.parquet"}})
    assert sorted(drawn(project)["a"]) == ["1970-01-01 00:00:00.000", "1970-01-01 00:00:01.500"]
