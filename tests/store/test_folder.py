import errno
import json
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from reportgen.errors import InputError
from reportgen.store.folder import MARKS, is_ours, publish, write_new
from tests.nights import BAD, CONFIG, GOOD, counts, day, files, night, query

ALL = "html,pdf,md,xlsx,junit"
FOREIGN = {
    "report.html": "<!doctype html><title>Our own report, not reportgen's</title>",
    "report.pdf": "%PDF-1.7 another program's",
    "summary.md": "# Notes\nreportgen's summary holds `<!-- reportgen -->`, as we saw.\nThe end.\n",
    "tables.xlsx": "PK a workbook",
    "junit.xml": "<testsuites name='pytest'/>",
    "metrics.json": '{"accuracy": 0.9}',
}


def test_every_file_that_we_write_is_known_as_ours_and_goes_when_stale(project):
    out = project.folder / "out"
    night(project, 1, formats=ALL)
    assert set(files(out)) == set(MARKS) == set(FOREIGN)
    assert all(map(is_ours, out.iterdir()))
    night(project, 2, formats="md")
    assert set(files(out)) == {"metrics.json", "summary.md"}


def test_files_that_we_did_not_write_stay_even_under_our_names(project):
    theirs = {name: text for name, text in FOREIGN.items() if name != "metrics.json"} | {"notes.txt": "mine"}
    for name, text in theirs.items():
        project.write(f"out/{name}", text)
    night(project, 1)
    night(project, 2)
    left = files(project.folder / "out")
    del left["metrics.json"]
    assert left == {name: text.encode() for name, text in theirs.items()}


@pytest.mark.parametrize("name", FOREIGN)
def test_a_foreign_file_in_our_way_stops_the_build_before_anything_changes(project, name):
    project.write(f"out/{name}", FOREIGN[name])
    project.write(f"in/{day(1)}.csv", counts())
    config = project.write("report.yaml", CONFIG)
    outcome = project.run("build", config, "--date", day(1), "--out", "out", "--format", ALL)
    assert outcome.code == 2
    assert f"out/{name}: reportgen did not write this file" in outcome.err
    assert files(project.folder / "out") == {name: FOREIGN[name].encode()}
    assert not (project.folder / "history.sqlite").exists()


def test_a_link_is_never_ours_and_is_never_written_through(project):
    night(project, 1, formats="md")
    kept, out = (project.folder / "out").rename(project.folder / "kept"), project.folder / "out"
    before = files(kept)
    out.mkdir()
    (out / "summary.md").symlink_to(kept / "summary.md")
    (out / ".metrics.json.reportgen-tmp").symlink_to(kept / "metrics.json")
    night(project, 2)
    assert (out / "summary.md").is_symlink()
    assert files(kept) == before


@pytest.mark.parametrize("tonight", [None, "", "actual,predicted,n\n", "actual,predicted,n\n,cat,5\n"])
def test_a_missing_or_empty_input_leaves_the_folder_and_the_history_as_they_were(project, tonight):
    night(project, 1, formats="md")
    before = files(project.folder / "out")
    if tonight is not None:
        project.write(f"in/{day(2)}.csv", tonight)
    outcome = project.run("build", "report.yaml", "--date", day(2), "--out", "out")
    assert outcome.code == 2
    assert f"in/{day(2)}.csv" in outcome.err
    assert files(project.folder / "out") == before
    assert query("history.sqlite", "SELECT date FROM runs") == [(day(1),)]


def test_render_adds_to_the_same_result_and_replaces_another(project):
    night(project, 1, GOOD, formats="junit")
    assert project.run("render", "out/metrics.json", "--out", "out", "--format", "md").code == 0
    assert set(files(project.folder / "out")) == {"metrics.json", "junit.xml", "summary.md"}
    (project.folder / "out").rename("first")
    night(project, 2, BAD, code=1)
    assert project.run("render", "out/metrics.json", "--out", "first", "--format", "md").code == 0
    assert set(files(project.folder / "first")) == {"metrics.json", "summary.md"}


def test_a_warning_about_fonts_does_not_make_it_another_result(project):
    result = night(project, 1, formats="junit")
    warning = {"code": "missing_font", "params": {"characters": "猫", "font": "Noto"}, "text": ""}
    project.write("out/metrics.json", json.dumps(result | {"warnings": [warning]}))
    assert project.run("render", "out", "--out", "out", "--format", "md").code == 0
    assert set(files(project.folder / "out")) == {"metrics.json", "junit.xml", "summary.md"}


def test_writers_take_turns_and_leave_no_lock_behind(tmp_path):
    inside, most = [], []

    def commit():
        inside.append(None)
        time.sleep(0.01)
        most.append(len(inside))
        inside.pop()

    content = {"metrics.json": b'{"format_version": 1, "report": 0}'}
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: publish(tmp_path, content, False, commit), range(12)))
    assert (most, files(tmp_path)) == ([1] * 12, content)


def test_a_file_system_without_locks_is_still_written_to(project, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.flock", refuse)
    night(project, 1)
    assert set(files(project.folder / "out")) == {"metrics.json"}


def test_new_files_come_all_or_none(tmp_path):
    (tmp_path / "b").write_bytes(b"mine")
    with pytest.raises(InputError, match="will not be replaced"):
        write_new({tmp_path / "a": b"1", tmp_path / "b": b"2"})
    assert files(tmp_path) == {"b": b"mine"}


def test_a_file_that_cannot_be_replaced_leaves_no_result_to_vouch_for_a_mixture(project, monkeypatch):
    """As on Windows, while a viewer has the file open."""
    night(project, 1, formats="md,junit")
    earlier, replace = files(project.folder / "out")["metrics.json"], Path.replace

    def refuse(source, target):
        if target.name == "junit.xml":
            raise PermissionError(errno.EACCES, "Access is denied", str(source), None, str(target))
        return replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refuse)
        outcome = project.run("render", "out", "--out", "out", "--format", "md,junit", "--language", "zh")
    assert outcome.code == 3
    assert "junit.xml: cannot replace it (Access is denied)" in outcome.err
    assert "metrics.json" not in (left := files(project.folder / "out"))
    assert left[".metrics.json.reportgen-old"] == earlier

    assert (
        project.run("render", "out/.metrics.json.reportgen-old", "--out", "out", "--format", "md").code == 0
    )
    assert set(files(project.folder / "out")) == {"metrics.json", "summary.md"}
