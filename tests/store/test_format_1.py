"""What format 1 stored must open in every later release. Never edit or regenerate these fixtures.

They are the product's own output, from synthetic data.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import reportgen
from reportgen.result.basis import Basis
from reportgen.store.history import History
from reportgen.store.results import load_result
from tests.nights import day, files, query

FIXTURES = Path(__file__).parent.parent / "fixtures/format-1"
RESULTS = ["full.json", "spot-check.json", "weighted.json"]


def stored(name):
    return json.loads((FIXTURES / name).read_bytes())


def known_part(now, then):
    """`now` without the fields that were added since."""
    if isinstance(then, dict):
        return {key: known_part(now[key], part) for key, part in then.items()}
    if isinstance(then, list):
        return [known_part(*pair) for pair in zip(now, then, strict=True)]
    return now


def test_between_them_the_fixtures_use_every_section():
    results = [stored(name) for name in RESULTS]
    assert [key for key in results[0] if not any(result[key] for result in results)] == []


@pytest.mark.parametrize("name", RESULTS)
def test_a_stored_result_opens_whole_and_renders(project, name):
    then = stored(name)
    assert known_part(reportgen.load(FIXTURES / name).to_dict(), then) == then
    outcome = project.run("render", FIXTURES / name, "--out", "out", "--format", "html,md,xlsx,junit")
    assert outcome.code == 0, outcome.err
    drawn = files(project.folder / "out")
    assert len(drawn) == 5
    assert then["report"]["title"] in drawn["report.html"].decode()


@pytest.mark.parametrize(
    ("name", "basis"),
    [
        ("full.json", Basis("counted", "labels", scaled=False)),
        ("spot-check.json", Basis("stratified", "spot_check", scaled=True)),
        ("weighted.json", Basis("weighted", "weights", scaled=False)),
    ],
)
def test_a_result_without_a_basis_gets_its_own_from_a_file_and_from_the_history(tmp_path, name, basis):
    assert "basis" not in stored(name)
    result = load_result(FIXTURES / name)
    assert result.basis == basis
    history = History(tmp_path / "history.sqlite", "job")
    history.record(result)
    with closing(sqlite3.connect(history.path)) as db, db:
        db.execute("UPDATE results SET metrics_json = ?", [json.dumps(stored(name))])
    (entry,) = history.entries()
    assert (history.result(entry).basis, entry.estimated) == (basis, name != "full.json")


def test_a_stored_history_lists_its_runs_and_takes_the_next(project):
    with closing(sqlite3.connect("history.sqlite")) as db:
        db.executescript((FIXTURES / "history.sql").read_text(encoding="utf-8"))
    for (text,) in query("history.sqlite", "SELECT metrics_json FROM results"):
        then = json.loads(text)
        assert known_part(reportgen.load(project.write("run.json", text)).to_dict(), then) == then
    project.write("p.csv", "actual,predicted\n" + "billing,billing\nrefund,refund\n" * 100)
    config = {
        "name": "router",
        "predictions": {"files": "p.csv"},
        "history": {"path": "history.sqlite"},
        "baseline": {"history": "previous"},
    }
    result = project.build(config, "--date", day(8), formats="html")
    assert result["comparison"]["date"] == day(7)
    assert result["comparison"]["accuracy"]["before"] == then["overall"]["accuracy"]["value"]
    assert [(run["model"], run["passed"]) for run in result["history"]["runs"]] == [
        ("2.3", True),
        ("2.4", True),
        ("2.4", False),
        (None, None),
    ]
    assert "failed, accepted" in project.run("history", "report.yaml").out
