"""Release reviews and nightly runs, through the command."""

import csv
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pdfplumber
import pytest

from tests.nights import CONFIG, day, drawn_counts, metrics

CONFIGS = Path(__file__).parent.parent / "configs"

# id, actual, the new model, the old one: the new one fixes 3 and breaks 40.
ROWS = [
    (f"i{n}", *row)
    for n, row in enumerate(["aaa"] * 100 + ["bbb"] * 100 + ["aba"] * 40 + ["bba"] * 3 + ["baa"] * 7)
]


def table(header, rows):
    return "\n".join([header, *map(",".join, rows)]) + "\n"


def failures(result):
    return {check["name"] for check in result["gate"]["checks"] if check["status"] == "fail"}


@pytest.fixture
def models(project):
    project.write("new.csv", table("id,actual,predicted,old", ROWS))
    project.write("by_id.csv", table("id,predicted", [(row[0], row[3]) for row in reversed(ROWS)]))
    project.write("in_order.csv", table("guess", [row[3] for row in ROWS]))
    return {"predictions": {"files": "new.csv"}, "gate": {"max_drop": 0.01}}


@pytest.mark.parametrize(
    "baseline",
    [
        {"files": "by_id.csv"},
        {"files": "in_order.csv", "match": "position", "columns": {"predicted": "guess"}},
        {"columns": {"predicted": "old"}},
    ],
    ids=["by id", "by position", "another column"],
)
def test_each_way_of_pairing_finds_what_was_fixed_and_broken(project, models, baseline):
    result = project.build(models | {"baseline": baseline | {"model": "1.10"}}, code=1)
    found = result["comparison"]
    assert (found["source"], found["model"], found["fixed"], found["broken"]) == ("files", "1.10", 3, 40)
    assert (found["accuracy"]["before"], found["accuracy"]["after"]) == (240 / 250, 203 / 250)
    assert found["accuracy"]["low"] < -37 / 250 < found["accuracy"]["high"] < 0
    assert failures(result) == {"max_drop.accuracy", "max_drop.a.recall", "max_drop.b.precision"}


def test_items_and_classes_that_only_one_side_has_are_reported(project, models):
    rows = [(row[0], row[3]) for row in ROWS[3:]]
    project.write("by_id.csv", table("id,predicted", [("i2", "retired"), ("gone", "a"), *rows]))
    config = models | {"baseline": {"files": "by_id.csv"}}
    found = project.build(config, code=1)["comparison"]
    assert (found["items"], found["items_only_here"], found["items_only_in_baseline"]) == (248, 2, 1)
    assert found["classes_only_in_baseline"] == ["retired"]
    assert (found["ids_only_here"], found["ids_only_in_baseline"]) == ([], [])
    found = project.build(config, "--set", "predictions.columns.example=id", code=1)["comparison"]
    assert (sorted(found["ids_only_here"]), found["ids_only_in_baseline"]) == (["i0", "i1"], ["gone"])


def test_files_of_unequal_length_cannot_pair_by_position(project, models):
    project.write("short.csv", table("predicted", [row[3] for row in ROWS[1:]]))
    error = project.refuses(models | {"baseline": {"files": "short.csv", "match": "position"}})
    assert "249" in error
    assert "250" in error


def test_thirty_nights_with_a_lasting_drop_from_the_21st(project):
    project.write("report.yaml", CONFIG)
    codes = {}
    for n in range(1, 31):
        recalls = [0.8 if k == 3 and n >= 21 else 0.9 for k in range(10)]
        project.write(f"in/{day(n)}.csv", drawn_counts(n, recalls))
        formats = "pdf" if n == 21 else "json"
        codes[n] = project.run("build", "report.yaml", "--date", day(n), "--format", formats).code
    assert codes == {n: int(n >= 21) for n in range(1, 31)}
    results = {n: metrics(project.folder / "output/job" / day(n)) for n in codes}
    for n in range(21, 31):
        assert results[n]["comparison"]["date"] == day(20)
        assert "max_drop.c3.recall" in failures(results[n])
    signal = results[21]["history"]["signals"][0]
    assert (signal["kind"], signal["metric"], signal["label"]) == ("drop", "recall", "c3")
    assert len(results[30]["history"]["runs"]) == 30
    with pdfplumber.open(f"output/job/{day(21)}/report.pdf") as pdf:
        top = " ".join(pdf.pages[0].extract_text().split()[:120])
    assert "fail" in top.lower()
    assert "c3" in top


def test_the_release_review_example_shows_a_real_fix_and_a_real_break(project):
    result = project.build(CONFIGS / "release-review.yaml", code=1)
    with (
        (CONFIGS / "data/documents-3.1.csv").open() as old,
        (CONFIGS / "data/documents-3.2.csv").open() as new,
    ):
        pairs = [
            (before["predicted"] == after["actual"], after["predicted"] == after["actual"])
            for before, after in zip(csv.DictReader(old), csv.DictReader(new), strict=True)
        ]
    found = result["comparison"]
    assert (found["fixed"], found["broken"]) == (pairs.count((False, True)), pairs.count((True, False)))
    moved = {own["label"]: way for own in found["classes"] if (way := own["recall"]["direction"]) != "same"}
    assert moved == {"Receipt": "better", "Contract": "worse"}


def test_the_nightly_example_does_what_its_comments_say_and_writes_only_to_output(project):
    shutil.copytree(CONFIGS, "configs")
    before = set(Path().rglob("*"))
    text = Path("configs/nightly.yaml").read_text()
    commands = re.findall(r"^# +reportgen (.*)", text, re.MULTILINE)
    outcomes = [project.run(*shlex.split(command)) for command in commands]
    assert [outcome.code for outcome in outcomes] == [1, 1, 0, 0]
    periods = metrics(Path("output/nightly/2026-03-14"))["timeline"]["periods"]
    assert [period["start"] for period in periods if period["unusual"]] == ["2026-02-19"]
    assert [period["start"] for period in periods if period["gate"] == "fail"] == ["2026-03-13", "2026-03-14"]
    assert "failed, accepted" in outcomes[-1].out
    assert Path("output/nightly/2026-03-14/report.pdf").exists()
    assert {path.parts[0] for path in set(Path().rglob("*")) - before} == {"output"}


def test_the_examples_data_is_what_its_script_writes(tmp_path):
    subprocess.run([sys.executable, shutil.copy(CONFIGS / "data/make_releases.py", tmp_path)], check=True)
    written = list(tmp_path.rglob("*.csv"))
    assert len(written) == 44
    for path in written:
        assert path.read_bytes() == (CONFIGS / "data" / path.relative_to(tmp_path)).read_bytes()
