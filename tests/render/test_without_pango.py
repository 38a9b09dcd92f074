"""Exit code 3 changes nothing, and hides no failed gate."""

import sys

import pytest

import reportgen
from reportgen.errors import SetupError
from tests.nights import BAD, counts, day, dump, files, metrics, night, query


@pytest.fixture(autouse=True)
def first_night(project, monkeypatch):
    night(project, 1, formats="md")
    project.write("no_pango/weasyprint.py", "raise OSError('cannot load library libpango-1.0-0')")
    monkeypatch.syspath_prepend(project.folder / "no_pango")
    monkeypatch.delitem(sys.modules, "weasyprint", raising=False)
    monkeypatch.setattr("platform.system", lambda: "Darwin")


def stored(project):
    return files(project.folder / "out"), dump("history.sqlite")


@pytest.mark.parametrize("command", [["build", "report.yaml", "--date", day(2)], ["render", "out"]])
def test_nothing_is_replaced_or_recorded_and_the_advice_works(project, command):
    before = stored(project)
    project.write(f"in/{day(2)}.csv", counts())
    outcome = project.run(*command, "--out", "out")
    assert (outcome.code, stored(project)) == (3, before)
    assert "brew install pango" in outcome.err and "--format html" in outcome.err
    assert project.run(*command, "--out", "out", "--format", "html").code == 0


def test_python_raises_and_writes_nothing(project):
    before = stored(project)
    with pytest.raises(SetupError, match="Pango"):
        reportgen.build("report.yaml", out="out", date=day(1))
    with pytest.raises(SetupError, match="Pango"):
        reportgen.load("out").save("saved")
    assert stored(project) == before and not (project.folder / "saved").exists()


def test_a_failed_gate_is_written_and_recorded_without_its_pdf(project):
    project.write(f"in/{day(2)}.csv", counts(BAD))
    outcome = project.run("build", "report.yaml", "--date", day(2), "--out", "out", "--quiet")
    assert outcome.code == 1
    assert "Gate failed" in outcome.err and "brew install pango" in outcome.err
    assert set(files(project.folder / "out")) == {"metrics.json", "report.html"}
    assert [warning["code"] for warning in metrics(project.folder / "out")["warnings"]] == ["no_pdf"]
    assert query("history.sqlite", "SELECT gate_passed FROM runs ORDER BY date") == [(1,), (0,)]
    assert not reportgen.build("report.yaml", out="out", date=day(2)).passed


def test_the_warning_goes_once_the_pdf_is_drawn(pango, project, monkeypatch):
    night(project, 2, BAD, code=1, formats="pdf")
    monkeypatch.undo()
    reportgen.load(project.folder / "out").save(project.folder / "out", ["pdf"])
    assert metrics(project.folder / "out")["warnings"] == []
