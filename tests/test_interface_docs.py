"""The pages on metrics.json, the commands, Python and nightly runs say what the product does."""

import dataclasses
import datetime as dt
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints

import typer
import yaml

from reportgen import cli, result
from reportgen.config.dates import dated
from reportgen.result.changes import Change
from reportgen.result.classes import Targets, Verdict
from reportgen.result.record import Look
from reportgen.result.values import Estimate, Use
from tests.nights import CONFIG, counts, day, files, query

ROOT = Path(__file__).parent.parent
SHAPES = (Estimate, Targets, Verdict, Change)


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.MULTILINE | re.DOTALL)


def quoted(text):
    return set(re.findall(r"`([^`\n]+)`", text))


def words_of(kind):
    """The names of a type's fields and its codes, at any depth, short of the shapes that recur."""
    if kind in SHAPES:
        return set()
    if dataclasses.is_dataclass(kind):
        return fields_of(kind)
    if get_origin(kind) is Literal:
        return set(get_args(kind))
    return set().union(*map(words_of, get_args(kind)))


def fields_of(kind):
    hints = get_type_hints(kind)
    return set(hints).union(*map(words_of, hints.values()))


def test_every_field_and_code_of_metrics_json_is_described_in_its_section():
    _, shapes, *others = re.split(r"^## ", page("metrics-json.md"), flags=re.MULTILINE)
    sections = {text.split("\n")[0].strip("`"): text for text in others}
    hints = get_type_hints(result.Result)
    assert list(sections) == list(hints)
    assert set().union(*map(fields_of, SHAPES)) - quoted(shapes) == set()
    elsewhere = {*get_args(Use), *words_of(get_type_hints(Look)["sections"]), "A4", "Letter"}
    for name, kind in hints.items():
        assert words_of(kind) - quoted(sections[name]) - elsewhere == set(), name
        described = quoted(" ".join(re.findall(r"^\|(.*?)\|", sections[name], re.MULTILINE)))
        assert described - words_of(kind) == set(), name


def test_every_command_is_listed_with_its_flags():
    rows = dict(re.findall(r"^\| `reportgen (\w+).*\|(.*)\|$", page("python.md"), re.MULTILINE))
    assert {name: quoted(flags) for name, flags in rows.items()} == {
        name: {each.opts[0] for each in command.params if each.opts[0].startswith("--")}
        for name, command in typer.main.get_command(cli.app).commands.items()
    }


def test_the_python_examples_run(project):
    shutil.copytree(ROOT / "configs", "configs")
    names = {}
    exec("\n".join(blocks("python-api.md", "python")), names)
    assert set(files(Path("digits"))) == {"report.html", "metrics.json"}
    columns = {re.sub("_(low|high)$", "", column) for column in names["report"].classes}
    assert columns <= quoted(page("python-api.md"))


def test_the_historys_columns_are_as_described_and_the_sample_query_runs(project):
    project.write(f"in/{day(1)}.csv", counts().replace("cat", "fraud"))
    project.build(CONFIG | {"name": "router"}, "--date", day(1))
    [(date, _, recall, low, high)] = query("history.sqlite", blocks("nightly.md", "sql")[0])
    assert (date, recall, low < recall < high) == (day(1), 0.95, True)
    described = {}
    for table, columns in re.findall(
        r"^\|(.*?)\|(.*?)\|", page("nightly.md").split("### Tables")[1].split("```")[0], re.MULTILINE
    )[2:]:
        if table.strip():
            current = described.setdefault(table.strip(" `"), set())
        current |= quoted(columns)
    tables = query("history.sqlite", "SELECT name FROM sqlite_master WHERE type = 'table'")
    assert described == {
        table: {row[1] for row in query("history.sqlite", f"PRAGMA table_info({table})")}
        for (table,) in tables
    }


def test_the_dates_are_as_described():
    rows = re.findall(r"^\| `(\{date.*\})` \| `(.*)` \|$", page("nightly.md"), re.MULTILINE)
    assert len(rows) == 4
    assert [dated(written, dt.date(2027, 3, 1)) for written, _ in rows] == [path for _, path in rows]


def test_the_recipes_commands_leave_the_files_that_the_recipes_collect(project):
    """The steps that install and cache are the CI server's, and are not run."""
    project.write("job.yaml", blocks("nightly.md", "yaml")[0])
    for date in ("1969-12-31", "1970-01-01"):
        project.write(f"runs/{date}.csv", "actual,predicted\n" + "a,a\nb,b\n" * 500)
    first_run = blocks("nightly.md", "sh")[0].split("#")[0].split()[1:]
    assert project.run(*first_run, "--date", "1969-12-31", "--format", "json").code == 0
    Path(".venv").symlink_to(sys.prefix)
    github, gitlab = map(yaml.safe_load, blocks("nightly.md", "yml"))
    steps = [step.get("run", "") for step in github["jobs"]["report"]["steps"]] + gitlab["report"]["script"]
    commands = [blocks("nightly.md", "cron")[0].split("&&")[1].strip()]
    commands += dict.fromkeys(step for step in steps if step.startswith(("reportgen build", "cat")))
    environment = {
        "PATH": f"{sys.prefix}/bin:{os.defpath}",
        "SOURCE_DATE_EPOCH": "0",
        "REQUIRED": "true",
        "GITHUB_STEP_SUMMARY": "summary",
    }
    subprocess.run(" && ".join(commands), shell=True, check=True, env=os.environ | environment)
    job = gitlab["report"]
    collected = [
        "state/history.sqlite",
        job["artifacts"]["reports"]["junit"],
        "summary",
        "output/router/1970-01-01",
    ]
    assert all(Path(path).stat().st_size for path in collected)
