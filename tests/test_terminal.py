import os
import pty
import re
import subprocess
import sys
import unicodedata
from contextlib import suppress

import pytest

from reportgen import terminal
from tests.conftest import ROOT
from tests.nights import counts

CONFIG = {"predictions": {"files": "p.csv", "columns": {"count": "n"}}}
BUILD = ["build", "report.yaml", "--out", "out", "--format", "json"]
NASTY = "a\x1b[2J\x1b]0;x\x07\x9b1m\u202e\x08[bold]z"


@pytest.fixture(autouse=True)
def inputs(project):
    project.write("p.csv", counts())
    project.write("report.yaml", CONFIG)


def test_a_build_shows_each_class_and_the_paths_and_no_progress_when_short(project):
    outcome = project.run(*BUILD)
    assert re.search(r"^ +cat .*95", outcome.out, re.MULTILINE)
    assert re.search(r"^ +dog .*90", outcome.out, re.MULTILINE)
    assert outcome.out.endswith("out/metrics.json\n")
    assert outcome.err == ""


def test_quiet_says_nothing_unless_there_is_a_warning_or_a_failed_gate(project, monkeypatch):
    monkeypatch.setattr(terminal, "LOG_EVERY_SECONDS", 0)
    outcome = project.run(*BUILD, "--quiet")
    assert (outcome.code, outcome.out, outcome.err) == (0, "", "")
    outcome = project.run(*BUILD, "--quiet", "--set", "gate.classes.dog.recall=0.95")
    assert (outcome.code, outcome.out) == (1, "")
    assert "dog" in outcome.err
    project.write("p.csv", counts() + "Cat,cat,1\n")
    outcome = project.run(*BUILD, "--quiet")
    assert (outcome.code, outcome.out) == (0, "")
    assert outcome.err.startswith("warning: ")


def test_sentences_are_wrapped_on_a_terminal_only(project, monkeypatch):
    whole = project.run(*BUILD).out
    monkeypatch.setenv("COLUMNS", "70")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    wrapped = project.run(*BUILD).out
    assert wrapped.split() == whole.split()
    sentences = [line for line in wrapped.splitlines() if not line.startswith("  ")]
    assert max(map(len, sentences)) <= 70 < max(map(len, whole.splitlines()))


def test_a_log_gets_plain_lines_of_progress(project, monkeypatch):
    monkeypatch.setattr(terminal, "LOG_EVERY_SECONDS", 0)
    lines = project.run(*BUILD).err.splitlines()
    assert lines[-1] == "Reading p.csv: 4 rows (100%)"
    assert all(re.fullmatch(r"Reading p\.csv: \d rows \(\d+%\)", line) for line in lines)


def test_a_terminal_gets_a_bar_that_is_cleared_afterwards(project):
    project.write("[red]\x1b]0;x.csv", counts())
    script = "from reportgen import cli, terminal; terminal.BAR_AFTER_SECONDS = 0; cli.main()"
    command = [sys.executable, "-c", script, *BUILD, "--set", "predictions.files=*x.csv"]
    screen, line = pty.openpty()
    environment = {"TERM": "xterm", "COLUMNS": "100", "PYTHONUTF8": "1", "PYTHONPATH": str(ROOT)}
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=line, env=environment) as process:
        os.close(line)
        shown = b""
        with suppress(OSError):  # how a terminal says that the other end has gone
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    text = shown.decode()
    assert process.returncode == 0
    assert r"Reading [red]\x1b]0;x.csv: 4 rows" in text and "\x1b]0;" not in text
    assert "━" in text
    assert "\x1b[?25h" in text  # the cursor is back
    assert text.endswith("\x1b[2K")


def test_control_codes_in_users_text_never_reach_the_terminal(project):
    project.write("p.csv", counts().replace("cat", NASTY) + f"{NASTY.upper()},dog,1\n")
    gate = {"classes": {NASTY: {"recall": 0.99}}}
    config = CONFIG | {
        "title": NASTY,
        "model": NASTY,
        "item": NASTY,
        "gate": gate,
        "history": {"path": "h.db"},
    }
    project.write("report.yaml", config)
    project.write("odd.csv", f"id,actual,predicted,{NASTY}\n1,a,{NASTY},x\n2,{NASTY},{NASTY},y\n")
    project.write("odd.yaml", {"predictions": {"files": "odd.csv"}})
    for code, arguments in [
        (1, BUILD),
        (1, [*BUILD, "--quiet"]),
        (0, ["check", "report.yaml"]),
        (0, ["history", "report.yaml"]),
        (0, ["render", "out", "--out", NASTY, "--format", "json"]),
        (0, ["sample", "odd.yaml", "--out", "sheet.csv", "--per-class", "1"]),
        (2, [*BUILD, "--set", "positive=owl"]),
        (2, ["build", f"{NASTY}.yaml"]),
    ]:
        outcome = project.run(*arguments)
        assert outcome.code == code, outcome
        text = outcome.out + outcome.err
        assert "[bold]z" in text, arguments
        assert {each for each in text if unicodedata.category(each) in ("Cc", "Cf")} == {"\n"}, arguments


def test_columns_line_up_with_wide_characters(project):
    project.write("report.yaml", CONFIG | {"history": {"path": "h.db"}})
    for model in ("模型甲", "abcdef"):
        project.run(*BUILD, "--set", f"model={model}")
    _, wide, narrow = project.run("history", "report.yaml").out.splitlines()[:3]
    assert wide.replace("模型甲", "abcdef") == narrow


@pytest.mark.parametrize(("right", "wrong", "shown"), [(999_999, 1, "99.99%"), (1, 999_999, "0.01%")])
def test_the_history_never_rounds_to_all_or_nothing(project, right, wrong, shown):
    project.write("p.csv", f"actual,predicted,n\na,a,{right}\nb,a,{wrong}\n")
    project.build(CONFIG | {"history": {"path": "h.db"}})
    assert project.run("history", "report.yaml").out.splitlines()[1].endswith(f" {shown}")
