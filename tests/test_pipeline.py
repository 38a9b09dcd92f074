import datetime as dt
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import reportgen
from tests.nights import counts, day, files

CONFIGS = Path(__file__).parent.parent / "configs"
ALL = "html,pdf,md,xlsx,junit"


def dated(pattern, **keys):
    return {"predictions": {"files": pattern, "columns": {"count": "n"}, **keys}}


@pytest.mark.parametrize(
    ("pattern", "path"),
    [
        ("{date}.csv", "2028-03-01.csv"),
        ("{date-1d}.csv", "2028-02-29.csv"),
        ("{date+31d}.csv", "2028-04-01.csv"),
        ("{date:%Y/%m/%d}/*.csv", "2028/03/01/part.csv"),
        ("{date-61d:%Y}/p{date-61d:%m%d}.csv", "2027/p1231.csv"),
    ],
)
def test_the_date_picks_the_files(project, pattern, path):
    project.write(path, counts())
    result = project.build(dated(pattern), "--date", "2028-03-01")
    assert (result["report"]["date"], result["inputs"][0]["path"]) == ("2028-03-01", path)


def test_days_reads_a_period_and_needs_every_day_of_it(project):
    for n in range(2, 7):
        project.write(f"{day(n)}.csv", counts(900 + n))
    result = project.build(dated("{date}.csv", days=3), "--date", day(5))
    assert (result["items"], result["report"]["period_start"]) == (6000, day(3))
    assert result["classes"][0]["correct"] == 903 + 904 + 905
    assert f"{day(1)}.csv" in project.refuses(dated("{date}.csv", days=3), "--date", day(3))
    project.write(f"{day(4)}.csv", "actual,predicted,n\n")
    assert f"{day(4)}.csv" in project.refuses(dated("{date}.csv", days=3), "--date", day(5))


def test_the_date_is_the_flag_or_else_source_date_epoch_or_else_today(project, monkeypatch):
    project.write("p.csv", counts())
    monkeypatch.delenv("SOURCE_DATE_EPOCH", raising=False)
    before = dt.date.today().isoformat()
    assert before <= project.build(dated("p.csv"))["report"]["date"] <= dt.date.today().isoformat()
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1699999999")
    assert project.build(dated("p.csv"))["report"]["date"] == "2023-11-14"
    assert project.build(dated("p.csv"), "--date", day(1))["report"]["date"] == day(1)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "yesterday")
    assert "SOURCE_DATE_EPOCH" in project.refuses(dated("p.csv"), "--date", day(1))


def test_the_record_names_every_input_the_config_and_our_version(project):
    inputs = {
        "predictions": ("new.csv", "id,predicted\n1,a\n2,b\n3,b\n"),
        "truth": ("gold/all.csv", "id,actual\n1,a\n2,b\n3,a\n"),
        "baseline": ("old.csv", "id,predicted\n2,a\n1,a\n"),
    }
    expected = [
        {
            "path": path,
            "bytes": len(text),
            "rows": text.count("\n") - 1,
            "role": role,
            "sha256": hashlib.sha256(project.write(path, text).read_bytes()).hexdigest(),
        }
        for role, (path, text) in inputs.items()
    ]
    result = project.build({role: {"files": path} for role, (path, _) in inputs.items()})
    assert result["inputs"] == expected
    about, config = result["report"], (project.folder / "report.yaml").read_bytes()
    assert (about["config"], about["config_sha256"]) == ("report.yaml", hashlib.sha256(config).hexdigest())
    assert about["version"] == reportgen.__version__
    assert str(project.folder) not in str(result)


def test_the_same_inputs_give_the_same_bytes_and_so_does_render(project):
    """In other processes, folders, time zones and locales, and at other times."""

    def run(folder, *arguments, **environment):
        command = [sys.executable, "-m", "reportgen", *arguments, "--out", "out", "--format", ALL]
        environment = (
            os.environ | {"SOURCE_DATE_EPOCH": "1800000000", "PYTHONHASHSEED": "random"} | environment
        )
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (int(arguments[0] == "build"), "")
        return {name: hashlib.sha256(own).hexdigest() for name, own in files(Path(folder, "out")).items()}

    for folder in ("here", "there"):
        shutil.copytree(CONFIGS, folder)
    first = run("here", "build", "release-review.yaml", TZ="WEST+11")
    assert len(first) == 6
    assert (
        run("there", "build", project.folder / "there/release-review.yaml", TZ="EAST-13", LC_ALL="C") == first
    )
    project.write("alone/kept.json", Path("here/out/metrics.json").read_bytes())
    assert run("alone", "render", "kept.json") == first


def test_render_goes_where_the_build_went_and_can_change_the_language(project):
    project.write(f"{day(1)}.csv", counts() + "Cat,cat,1\n")
    english = project.build(dated("{date}.csv"), "--date", day(1))
    assert project.run("render", "out/metrics.json", "--language", "zh", "--format", "md").code == 0
    chinese = reportgen.load(f"output/report/{day(1)}").to_dict()
    assert chinese["report"]["language"] == "zh"
    assert chinese["warnings"][0]["text"] != english["warnings"][0]["text"]
    assert chinese["classes"] == english["classes"]
    assert "--language" in project.run("render", "out/metrics.json", "--language", "tlh").err
