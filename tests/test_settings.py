from pathlib import Path

import pytest

from reportgen.settings import default_folder
from tests.nights import counts, day

PLAIN = {"predictions": {"files": "p.csv", "columns": {"count": "n"}}}
DATED = {"predictions": {"files": "{date}.csv", "columns": {"count": "n"}}}


@pytest.fixture(autouse=True)
def inputs(project):
    for name in ("p.csv", f"{day(5)}.csv"):
        project.write(f"configs/{name}", counts())


def build(project, config, *arguments):
    project.write("configs/job.yaml", config)
    return project.run("build", "configs/job.yaml", "--date", day(5), "--format", "json", *arguments)


@pytest.mark.parametrize(
    ("config", "arguments", "folder"),
    [
        (PLAIN, [], "output/job"),
        (PLAIN | {"name": "../up/猫"}, [], "output/_up_猫"),
        (DATED, [], "output/job/2027-01-05"),
        (PLAIN | {"history": {"path": "h.db"}}, [], "output/job/2027-01-05"),
        (PLAIN | {"output": {"dir": "reports"}}, [], "configs/reports"),
        (DATED | {"output": {"dir": "reports"}}, [], "configs/reports/2027-01-05"),
        (DATED | {"output": {"dir": "r/{date:%Y/%m}"}}, [], "configs/r/2027/01"),
        (PLAIN | {"output": {"dir": "~/r"}}, [], "home/r"),
        (DATED | {"output": {"dir": "reports"}}, ["--out", "a/b"], "a/b"),
    ],
)
def test_where_a_report_lands(project, monkeypatch, config, arguments, folder):
    monkeypatch.setenv("HOME", str(project.folder / "home"))
    assert build(project, config, *arguments).code == 0
    assert list(Path().rglob("metrics.json")) == [Path(folder, "metrics.json")]


def test_the_history_lies_relative_to_the_config_in_a_folder_that_is_made_for_it(project):
    assert build(project, PLAIN | {"history": {"path": "state/h.db"}}).code == 0
    assert (project.folder / "configs/state/h.db").is_file()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"history": {"path": "h-{date}.db"}}, "history.path"),
        ({"history": {"path": "s3://bucket/h.db"}}, "path on this machine"),
        ({"history": {"path": "."}}, "this is a folder"),
        ({"history": {"path": "p.csv/h.db"}}, "not a folder"),
        ({"output": {"dir": "s3://bucket/reports"}}, "path on this machine"),
        ({"output": {"dir": "{date-1}"}}, "{date-30d}"),
        ({"output": {"dir": "p.csv/reports"}}, "not a folder"),
        ({"baseline": {"result": "{date-1 d}.json"}}, "{date-30d}"),
    ],
)
def test_a_path_that_cannot_work_is_refused(project, keys, message):
    outcome = build(project, PLAIN | keys)
    assert outcome.code == 2
    assert message in outcome.err
    assert [path.name for path in project.folder.iterdir()] == ["configs"]


def test_long_names_that_differ_at_the_end_get_folders_of_their_own():
    north, south = (default_folder("𠮷" * 900 + end) for end in ("north", "south"))
    assert north != south
    assert len(north.name.encode()) <= 255
