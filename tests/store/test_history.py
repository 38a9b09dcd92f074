import json
import sqlite3
from contextlib import closing

import pytest

from reportgen.store import history
from tests.nights import BAD, CONFIG, GOOD, counts, day, dump, files, night, query

DB = "history.sqlite"


def listed(project, *arguments):
    outcome = project.run("history", "report.yaml", *arguments)
    assert outcome.code == 0, outcome.err
    return [" ".join(line.split()) for line in outcome.out.splitlines()]


def test_a_run_is_stored_in_tables_that_a_dashboard_can_query(project):
    result = night(project, 1, GOOD, "--set", "model=2.4")
    columns = "name, date, model, items, estimated, accuracy, coverage, gate_passed, accepted"
    assert query(DB, f"SELECT {columns} FROM runs") == [("job", day(1), "2.4", 2000, 0, 0.925, 1, 1, 0)]
    assert query(DB, "SELECT label, support, predicted, precision, recall, verdict FROM classes") == [
        ("cat", 1000, 1050, 950 / 1050, 0.95, "both"),
        ("dog", 1000, 950, 900 / 950, 0.9, "both"),
    ]
    assert json.loads(query(DB, "SELECT metrics_json FROM results")[0][0]) == result
    assert query(DB, "PRAGMA user_version") == [(1,)]


def test_a_rerun_replaces_its_run_and_its_classes(project):
    night(project, 1)
    project.write(f"in/{day(1)}.csv", "actual,predicted,n\nowl,owl,7\n")
    project.build(CONFIG, "--date", day(1))
    assert query(DB, "SELECT id, items FROM runs") == [(1, 7)]
    assert query(DB, "SELECT label FROM classes") == [("owl",)]


def test_each_name_date_and_model_is_a_run_of_its_own(project):
    night(project, 1)
    night(project, 1, GOOD, "--set", "model=b")
    other = night(project, 2, BAD, "--set", "name=other")
    assert other["comparison"] is None
    assert query(DB, "SELECT name, model FROM runs ORDER BY id") == [("job", ""), ("job", "b"), ("other", "")]


def test_no_history_reads_it_and_leaves_it_alone(project):
    night(project, 1, GOOD, "--no-history")
    assert not (project.folder / DB).exists()
    night(project, 1)
    before = (project.folder / DB).read_bytes()
    assert night(project, 2, BAD, "--no-history", code=1)["comparison"]["date"] == day(1)
    assert (project.folder / DB).read_bytes() == before


def test_the_command_lists_the_runs_by_date(project):
    project.write("report.yaml", CONFIG)
    assert listed(project) == ["The history holds no run of this report yet."]
    assert not (project.folder / DB).exists()
    night(project, 2, GOOD, "--set", "model=2.4")
    night(project, 3, BAD, code=1)
    night(project, 1, GOOD, "--set", "gate=null")
    assert listed(project) == [
        "Date Model Gate Items Accuracy",
        "2027-01-01 – no gate 2,000 92.50%",
        "2027-01-02 2.4 passed 2,000 92.50%",
        "2027-01-03 – failed 2,000 80.00%",
        "",
        "For the next run, `previous` is 2027-01-02, model 2.4.",
    ]


def test_an_acceptance_outlives_a_rerun_only_if_the_figures_stand(project):
    night(project, 1)
    night(project, 2, BAD, code=1)
    assert "2027-01-02 – failed, accepted 2,000 80.00%" in listed(project, "--accept", day(2))
    night(project, 2, BAD, code=1)
    assert query(DB, "SELECT accepted FROM runs") == [(0,), (1,)]
    night(project, 2, BAD - 100, code=1)
    assert query(DB, "SELECT accepted FROM runs") == [(0,), (0,)]


def test_accepting_needs_the_model_only_when_several_failed_that_day(project):
    night(project, 1)
    night(project, 2, BAD, "--set", "model=a", code=1)
    night(project, 2, BAD, code=1)
    night(project, 2, GOOD, "--set", "model=c")
    outcome = project.run("history", "report.yaml", "--accept", day(2))
    assert (outcome.code, "2 runs failed" in outcome.err, "--model" in outcome.err) == (2, True, True)
    listed(project, "--accept", day(2), "--model", "")
    assert query(DB, "SELECT id FROM runs WHERE accepted") == [(3,)]
    listed(project, "--accept", day(2), "--model", "a")
    listed(project, "--accept", day(1))
    assert query(DB, "SELECT id FROM runs WHERE accepted") == [(2,), (3,)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--accept", day(9)], "no run of 'job' on 2027-01-09"),
        (["--accept", day(1), "--model", "x"], "no run of model 'x'"),
        (["--accept", "yesterday"], "YYYY-MM-DD"),
        (["--accept", ""], "YYYY-MM-DD"),
        (["--model", "x"], "Add --accept"),
        (["--set", "history=null", "--set", "baseline=null", "--set", "gate=null"], "keeps no history"),
    ],
)
def test_the_command_refuses_what_it_cannot_do(project, arguments, message):
    night(project, 1)
    outcome = project.run("history", "report.yaml", *arguments)
    assert outcome.code == 2
    assert message in outcome.err


def sql(script):
    def damage(path):
        with closing(sqlite3.connect(path)) as db:
            db.executescript(script)

    return damage


def another_programs(path):
    path.unlink()
    sql("CREATE TABLE runs (id, note)")(path)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: path.write_text("date,accuracy\n2027-01-01,0.9\n"), "not a history"),
        (lambda path: path.write_bytes(path.read_bytes()[:6000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(path.stat().st_size, b"x")), "damaged"),
        (another_programs, "another program"),
        (sql("PRAGMA user_version = 2"), "newer reportgen"),
        (sql("DROP TABLE classes"), "no such table: classes"),
        (sql("ALTER TABLE runs DROP COLUMN gate_passed"), "damaged"),
        (sql("DELETE FROM results"), "no row in `results`"),
        (sql("UPDATE results SET metrics_json = substr(metrics_json, 1, 99)"), "cut off"),
        (sql("UPDATE results SET metrics_json = CAST(x'ff' AS TEXT)"), "damaged"),
        (sql("UPDATE runs SET items = 'many'"), "wrong kind"),
        (sql("UPDATE runs SET date = '1/1/2027'"), "damaged"),
        (sql("UPDATE classes SET recall = '95%'"), "wrong kind"),
    ],
)
def test_a_damaged_foreign_or_newer_database_is_refused_and_left_alone(project, damage, message):
    night(project, 1)
    project.write(f"in/{day(2)}.csv", counts())
    damage(project.folder / DB)
    before = files(project.folder)
    error = project.refuses(CONFIG, "--date", day(2))
    assert error.startswith(f"error: {DB}")
    assert message in error
    assert files(project.folder) == before


def test_an_empty_file_is_a_new_history(project):
    project.write(DB, "")
    assert night(project, 1)["comparison"] is None
    assert query(DB, "SELECT date FROM runs") == [(day(1),)]


def test_a_history_restored_from_a_dump_goes_on(project):
    night(project, 1)
    script = dump(DB)
    (project.folder / DB).unlink()
    sql(script)(DB)
    assert night(project, 2, BAD, code=1)["comparison"]["date"] == day(1)


def test_a_dashboards_own_views_and_a_deleted_run_do_no_harm(project):
    night(project, 1)
    night(project, 2, 990)
    sql("CREATE VIEW mine AS SELECT date FROM runs; DELETE FROM runs WHERE id = 2")(DB)
    assert night(project, 3)["comparison"]["date"] == day(1)
    assert query(DB, "SELECT * FROM mine") == [(day(1),), (day(3),)]
    assert query(DB, "SELECT recall FROM classes WHERE label = 'cat'") == [(0.95,), (0.95,)]


def test_a_history_that_stays_locked_leaves_the_report_as_it_was(project, monkeypatch):
    night(project, 1)
    before = files(project.folder / "out")
    project.write(f"in/{day(2)}.csv", counts())
    monkeypatch.setattr(history, "WAIT_SECONDS", 0)
    with closing(sqlite3.connect(DB)) as other:
        other.execute("BEGIN IMMEDIATE")
        outcome = project.run("build", "report.yaml", "--date", day(2), "--out", "out", "--format", "json")
    assert outcome.code == 3
    assert "locked" in outcome.err
    assert files(project.folder / "out") == before
