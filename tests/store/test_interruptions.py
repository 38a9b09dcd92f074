"""Real processes that are killed, run out of room, or race each other."""

import itertools
import json
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from reportgen import InputError, load
from tests.nights import CONFIG, GOOD, counts, day, dump, files, metrics, night, query

FORMATS = "md"


@pytest.fixture(scope="module")
def spawn():
    command = [sys.executable, "-B", Path(__file__).with_name("forker.py")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as forker:

        def run(*jobs):
            print(json.dumps(jobs), file=forker.stdin, flush=True)
            return json.loads(forker.stdout.readline())

        yield run


def job(folder, n, *arguments, out="out", **mishap):
    command = ["build", "report.yaml", "--date", day(n), "--out", out, "--format", FORMATS, *arguments]
    return {"folder": str(folder), "arguments": command, **mishap}


class Rerun:
    """Night 2 is built again from new input, over a report with one format more."""

    def __init__(self, project, spawn, first):
        self.folder, self.spawn = project.folder, spawn
        self.out, self.history, self.saved = (
            self.folder / name for name in ("out", "history.sqlite", "saved")
        )
        night(project, 1, formats=f"{FORMATS},junit")
        night(project, 2, formats=f"{FORMATS},junit")
        if first:
            self.history.unlink()
        project.write("out/notes.txt", "mine")
        project.write(f"in/{day(2)}.csv", counts(GOOD + 1))
        shutil.copytree(self.out, self.saved)
        self.database = None if first else self.history.read_bytes()
        self.old = self.state()
        assert self.attempt()[0] == 0
        self.new = self.state()
        assert all(old != new for old, new in zip(self.old, self.new, strict=True))

    def state(self):
        assert query(self.history, "PRAGMA integrity_check") == [("ok",)]
        return {name: own for name, own in files(self.out).items() if name[0] != "."}, dump(self.history)

    def leftovers(self):
        """Every byte, hidden files and the journal too. Many steps, such as a query, change none."""
        return files(self.out), files(self.folder)

    def attempt(self, **mishap):
        shutil.rmtree(self.out)
        shutil.copytree(self.saved, self.out)
        self.history.unlink(missing_ok=True)
        self.history.with_name("history.sqlite-journal").unlink(missing_ok=True)
        if self.database:
            self.history.write_bytes(self.database)
        return self.spawn(job(self.folder, 2, **mishap))[0]

    def require_whole(self):
        report, history = self.state()
        assert history in (self.old[1], self.new[1])
        for name, content in report.items():
            assert content in (self.old[0].get(name), self.new[0].get(name)), name
        assert set(report) >= set(self.new[0]) - {"metrics.json"}
        if history == self.old[1]:
            assert report == self.old[0]
        if "metrics.json" in report:
            assert report in (self.old[0], self.new[0])
        else:
            assert files(self.out)[".metrics.json.reportgen-old"] == self.old[0]["metrics.json"]
            with pytest.raises(InputError, match=r"was stopped while it did.*reportgen-old"):
                load(self.out)

    def require_mended_by_the_next_run(self, project):
        project.build(self.folder / "report.yaml", "--date", day(2), formats=FORMATS)
        if [warning["code"] for warning in metrics(self.out)["warnings"]] == ["empty_history"]:
            self.require_mended_by_the_next_run(project)  # a first run that is killed leaves 0 bytes
        assert (files(self.out), dump(self.history)) == self.new


@pytest.mark.parametrize("first", [False, True], ids=["replacing a run", "creating the history"])
def test_a_build_killed_at_each_write_leaves_everything_whole(project, spawn, first):
    rerun, seen, mended = Rerun(project, spawn, first), set(), []
    for step in itertools.count(1):
        code, said = rerun.attempt(step=step, signal=signal.SIGKILL)
        if code == 0:
            break
        assert code == -signal.SIGKILL, said
        left = rerun.leftovers()
        if left in mended:
            continue
        mended.append(left)
        rerun.require_whole()
        seen.add(tuple(now == new for now, new in zip(rerun.state(), rerun.new, strict=True)))
        rerun.require_mended_by_the_next_run(project)
    assert seen == {(False, False), (False, True), (True, True)}


@pytest.mark.parametrize(("number", "code"), [(signal.SIGTERM, -signal.SIGTERM), (signal.SIGINT, 130)])
def test_a_polite_stop_leaves_all_of_the_old_or_all_of_the_new(project, spawn, number, code):
    rerun, seen = Rerun(project, spawn, first=False), set()
    for step in itertools.count(1, 3):
        if (found := rerun.attempt(step=step, signal=number)[0]) == 0:
            break
        assert found == code
        assert rerun.state() == rerun.old or files(rerun.out) == rerun.new[0]  # no lock is left
        seen.add([rerun.old, rerun.new].index(rerun.state()))
    assert seen == {0, 1}


@pytest.mark.parametrize("fatal", [False, True], ids=["full disk", "killed within a write"])
def test_a_write_that_stops_part_way_changes_nothing(project, spawn, fatal):
    rerun, culprits = Rerun(project, spawn, first=False), set()
    for size in [0, 100, *range(2000, 200_000, 4096)]:
        code, said = rerun.attempt(size=size, fatal=fatal)
        if code == 0:
            break
        assert code == (-signal.SIGXFSZ if fatal else 3), said
        if not fatal:
            assert set(files(rerun.out)) == set(rerun.old[0])
            culprits.add(said.split(": ")[1])
        assert rerun.state() == rerun.old
    assert rerun.state() == rerun.new
    assert fatal or culprits == {"out", "history.sqlite"}


def test_the_next_run_undoes_a_commit_that_was_cut_off(project, spawn):
    rerun = Rerun(project, spawn, first=False)
    assert rerun.attempt(size=len(rerun.database) - 100, fatal=True)[0] == -signal.SIGXFSZ
    assert (project.folder / "history.sqlite-journal").exists()
    rerun.require_mended_by_the_next_run(project)


def test_four_at_once_on_a_new_history_all_land(project, spawn):
    project.write("report.yaml", CONFIG)
    for n in range(1, 5):
        project.write(f"in/{day(n)}.csv", counts(GOOD + n))
    history = project.folder / "history.sqlite"
    for _ in range(4):
        history.unlink(missing_ok=True)
        outcomes = spawn(*(job(project.folder, n, out=f"out{n}") for n in range(1, 5)))
        assert [code for code, _ in outcomes] == [0] * 4, outcomes
        stored = query(history, "SELECT metrics_json FROM runs JOIN results ON run_id = id ORDER BY date")
        assert [json.loads(text) for (text,) in stored] == [
            metrics(project.folder / f"out{n}") for n in range(1, 5)
        ]
        assert query(history, "SELECT count(*) FROM classes") == [(8,)]


def test_four_at_once_on_one_night_and_folder_leave_one_whole_run(project, spawn):
    night(project, 1)
    out, history = project.folder / "out", project.folder / "history.sqlite"
    for _ in range(4):
        outcomes = spawn(*(job(project.folder, 1, "--set", f"title=Runner{n}") for n in range(4)))
        assert [code for code, _ in outcomes] == [0] * 4, outcomes
        assert set(files(out)) == {"metrics.json", "summary.md"}
        assert metrics(out)["report"]["title"] in (out / "summary.md").read_text()
        assert [json.loads(text) for (text,) in query(history, "SELECT metrics_json FROM results")] == [
            metrics(out)
        ]


def test_four_at_once_are_all_in_the_index(project, spawn):
    project.write("report.yaml", CONFIG)
    for n in range(1, 5):
        project.write(f"in/{day(n)}.csv", counts(GOOD + n))
    root, command = project.folder / "output/job", ["build", "report.yaml", "--format", "json", "--date"]
    for _ in range(2):
        shutil.rmtree(root, ignore_errors=True)
        outcomes = spawn(
            *({"folder": str(project.folder), "arguments": [*command, day(n)]} for n in range(1, 5))
        )
        assert [code for code, _ in outcomes] == [0] * 4, outcomes
        assert set(files(root)) == {"index.html"}
        listed = re.findall(
            r'href="([\d-]+)/metrics.json"', (root / "index.html").read_text(encoding="utf-8")
        )
        assert listed == [day(n) for n in (4, 3, 2, 1)]
