"""What the program imports, which is most of the time that a small run takes."""

import json
import subprocess
import sys

import pytest

import reportgen
from tests.nights import counts

PROGRAM = """
import json, sys
from reportgen.cli import run
code = run(sys.argv[1:])
print(json.dumps([code, list(sys.modules)]))
"""
FOR_COUNTING = {"numpy", "pyarrow"}
FOR_SOME_RUNS = {
    "apprise", "dask", "fsspec", "jinja2", "matplotlib", "pandas", "PIL", "pyarrow.dataset", "scipy",
    "sqlalchemy", "weasyprint", "xlsxwriter",
}  # fmt: skip


def started(*arguments):
    """The exit code, what was printed, and the modules that were loaded."""
    done = subprocess.run([sys.executable, "-c", PROGRAM, *arguments], capture_output=True, encoding="utf-8")
    *printed, last = done.stdout.splitlines()
    code, modules = json.loads(last)
    return code, "\n".join(printed) + done.stderr, set(modules)


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (["--help"], "Exit codes"),
        (["build", "--help"], "--no-history"),
        (["--version"], f"reportgen {reportgen.__version__}"),
    ],
)
def test_help_and_version_load_no_heavy_library(arguments, shown):
    code, printed, modules = started(*arguments)
    assert code == 0
    assert shown in printed
    assert not modules & {"yaml", "reportgen.config", *FOR_COUNTING, *FOR_SOME_RUNS}


@pytest.mark.parametrize(
    ("command", "config", "shown"),
    [
        ("build", "titel: x", "Did you mean 'title'?"),
        ("check", "title: [", "not valid YAML"),
        ("sample --out s.csv", "targets: {recall: 90}", "0.9 for 90%"),
        ("mistakes --out s.csv", "gate: {max_drop: 0.01}", "needs `baseline`"),
        ("history", "time: {zone: Europe/Pariss}", "Europe/Paris?"),
    ],
)
def test_a_mistake_in_the_config_is_told_before_any_heavy_library_loads(project, command, config, shown):
    project.write("report.yaml", f"predictions: {{files: p.csv}}\n{config}")
    code, printed, modules = started(*command.split(), "report.yaml")
    assert code == 2
    assert shown in printed
    assert not modules & {*FOR_COUNTING, *FOR_SOME_RUNS}


def test_a_plain_json_build_loads_only_numpy_and_arrow(project):
    project.write("p.csv", counts())
    project.write("report.yaml", {"predictions": {"files": "p.csv", "columns": {"count": "n"}}})
    code, _, modules = started("build", "report.yaml", "--format", "json")
    assert code == 0
    assert modules & {*FOR_COUNTING, *FOR_SOME_RUNS} == FOR_COUNTING


def test_a_column_that_needs_pandas_is_read_although_arrow_was_loaded_without_it(project):
    import pandas as pd

    months = pd.PeriodIndex(["2026-01", "2026-02"] * 20, freq="M")
    times = pd.date_range("2026-01-01 00:00:00.000000001", periods=40, freq="D")
    pd.DataFrame({"actual": months, "predicted": months, "at": times}).to_parquet("p.parquet")
    project.write("report.yaml", {"predictions": {"files": "p.parquet", "columns": {"time": "at"}}})
    code, printed, _ = started("build", "report.yaml", "--format", "json", "--date", "2026-03-01")
    assert code == 0, printed
    assert "2026-02" in printed
