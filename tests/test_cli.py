import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from reportgen import pipeline
from reportgen.errors import SetupError
from tests.nights import counts, files

COMMAND = Path(sys.executable).with_name("reportgen")
CONFIG = {"predictions": {"files": "p.csv", "columns": {"count": "n"}}}
FAILING = CONFIG | {"gate": {"min": {"accuracy": 0.99}}}
BUILD = ["build", "report.yaml", "--out", "out", "--format", "json"]


@pytest.fixture(autouse=True)
def inputs(project):
    project.write("p.csv", counts())
    project.write("report.yaml", CONFIG)


def test_a_failed_gate_exits_1_and_still_writes_the_report(project):
    assert project.build(FAILING, code=1)["gate"]["passed"] is False
    assert project.build(FAILING, "--set", "gate.min.accuracy=0.925")["gate"]["passed"] is True


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Usage"),
        (["biuld"], "build"),
        (["build"], "CONFIG"),
        (["build", "nowhere.yaml"], "nowhere.yaml"),
        (["build", "report.yaml", "--qiuet"], "--quiet"),
        (["build", "report.yaml", "--format", "html,pfd"], "Did you mean 'pdf'?"),
        (["build", "report.yaml", "--format", ""], "not a format"),
        (["build", "report.yaml", "--out", "p.csv"], "not a folder"),
        (["build", "report.yaml", "--set", "model"], "key.path=value"),
        (["build", "report.yaml", "--set", "modle=2"], "Did you mean 'model'?"),
        (["build", "report.yaml", "--set", "gate.max_drop=0.01"], "needs `baseline`"),
        *(
            (["build", "report.yaml", "--date", text], "YYYY-MM-DD")
            for text in ("", "20270105", "2027-1-5", "2027-02-30", "2027-W01-1", "01/05/2027", "0027-01-05")
        ),
    ],
)
def test_a_mistake_on_the_command_line_exits_2_and_writes_nothing(project, arguments, message):
    outcome = project.run(*arguments)
    assert outcome.code == 2
    assert message in outcome.out + outcome.err
    assert {path.name for path in project.folder.iterdir()} == {"p.csv", "report.yaml"}


class Panic(BaseException):
    """As a library written in Rust raises."""


@pytest.mark.parametrize(
    "error",
    [KeyError("k"), EOFError(), MemoryError(), OSError(5, "I/O"), SetupError("no"), SystemExit(1), Panic()],
    ids=lambda error: type(error).__name__,
)
def test_no_crash_reads_as_a_failed_gate(project, monkeypatch, error):
    def crash(*_):
        raise error

    monkeypatch.delenv("REPORTGEN_DEBUG")
    monkeypatch.setattr(pipeline, "compute", crash)
    outcome = project.run(*BUILD)
    assert outcome.code == 3
    assert "Traceback" not in outcome.err


def test_a_reader_that_stops_early_does_not_change_the_exit_code(project):
    project.write("report.yaml", FAILING)
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([COMMAND, *BUILD], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_log_that_cannot_be_written_changes_no_exit_code(project):
    with project.write("log", "").open() as unwritable:
        assert subprocess.run([COMMAND, "build", "no.yaml"], stderr=unwritable).returncode == 2
        assert subprocess.run([COMMAND, *BUILD], stdout=unwritable, stderr=unwritable).returncode == 0
        project.write("report.yaml", FAILING)
        assert subprocess.run([COMMAND, *BUILD], stdout=unwritable, stderr=unwritable).returncode == 1


def test_a_terminal_without_unicode_still_gets_its_summary(project):
    project.write("p.csv", counts().replace("cat", "猫"))
    done = subprocess.run(
        [COMMAND, *BUILD], capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert done.returncode == 0
    assert rb"\u732b" in done.stdout


def test_set_overrides_any_key_and_is_noted_in_the_record(project):
    pairs = ["model=2.10", "targets.recall=0.96", "classes=[dog, cat]", "title=a=b: c"]
    result = project.build(CONFIG, *(part for pair in pairs for part in ("--set", pair)))
    about = result["report"]
    assert (about["model"], about["targets"]["recall"], about["title"]) == ("2.10", 0.96, "a=b: c")
    assert [own["label"] for own in result["classes"]] == ["dog", "cat"]
    assert about["overridden"] == ["model", "targets.recall", "classes", "title"]


def test_formats_come_from_the_flag_or_else_the_config(project):
    project.write("report.yaml", CONFIG | {"output": {"formats": ["junit"]}})
    assert project.run(*BUILD[:4]).code == 0
    assert set(files(project.folder / "out")) == {"metrics.json", "junit.xml"}
    assert project.run(*BUILD[:4], "--format", "MD, json", "--format", "xlsx").code == 0
    assert set(files(project.folder / "out")) == {"metrics.json", "summary.md", "tables.xlsx"}


def test_check_reads_the_inputs_and_writes_nothing(project):
    project.write("report.yaml", FAILING | {"history": {"path": "state/h.db"}})
    project.write("p.csv", counts() + ",dog,1\n")
    outcome = project.run("check", "report.yaml")
    assert outcome.code == 0
    assert "2,000 items in 2 classes, 1 row left out" in outcome.out
    assert {path.name for path in project.folder.iterdir()} == {"p.csv", "report.yaml"}
    project.write("p.csv", counts() + "dog,dog,many\n")
    outcome = project.run("check", "report.yaml")
    assert outcome.code == 2
    assert "p.csv, line 6" in outcome.err


def test_schema_prints_json(project):
    assert "predictions" in json.loads(project.run("schema").out)["properties"]
