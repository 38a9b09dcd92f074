import gc
import json
import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest
import typer
import yaml
from hypothesis import settings

from reportgen import cli, load
from tests.examples import example, once  # noqa: F401 - fixtures
from tests.postgres import postgres  # noqa: F401 - a fixture

ROOT = Path(__file__).parent.parent
LONGEST = (
    "render/test_browser.py",
    "ingest/cluster/test_client.py",
    "render/test_pdf.py",
    "store/test_interruptions.py",
    "render/test_conformance.py",
    "render/test_print.py",
)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

typer.main.get_command = cache(typer.main.get_command)  # or each of thousands of runs builds the parser anew


def pytest_collection_modifyitems(items):
    """The longest files start first, so that no worker is left with one at the end."""
    places = {ROOT / "tests" / name: place for place, name in enumerate(LONGEST)}
    items.sort(key=lambda item: places.get(item.path, len(places)))


def pytest_collection_finish():
    """Every library is loaded by now, and the collector would walk through them all again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_sessionfinish(session):
    """With REPORTGEN_TEST_ALL set, as .ci/run does, a test that skips fails the run."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("REPORTGEN_TEST_ALL") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def data():
    """The folder of public prediction files and published tables."""
    folder = os.environ.get("REPORTGEN_TEST_DATA")
    if not folder:
        pytest.skip("REPORTGEN_TEST_DATA does not name the folder of public data")
    return Path(folder).resolve()


@dataclass
class Outcome:
    code: int
    out: str
    err: str


class Project:
    """A user's folder: write files into it, and run the command there."""

    def __init__(self, folder, capsys):
        self.folder, self.capsys = folder, capsys

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict):
            content = yaml.safe_dump(content, sort_keys=False, allow_unicode=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def run(self, *arguments):
        self.capsys.readouterr()
        code = cli.run([str(argument) for argument in arguments])
        return Outcome(code, *self.capsys.readouterr())

    def build(self, config, *arguments, formats="json", code=0):
        """Build from YAML text or a dict, into out/, and return metrics.json."""
        path = config if isinstance(config, Path) else self.write("report.yaml", config)
        outcome = self.run("build", path, "--out", "out", "--format", formats, *arguments)
        assert outcome.code == code, outcome.err
        load(self.folder / "out")  # whatever we write must open again
        return json.loads((self.folder / "out/metrics.json").read_text(encoding="utf-8"))

    def refuses(self, config, *arguments):
        """The message of a build that must end with exit code 2 and write nothing."""
        self.write("report.yaml", config)
        outcome = self.run("build", "report.yaml", "--out", "refused", "--format", "json", *arguments)
        assert outcome.code == 2, outcome
        assert not (self.folder / "refused").exists()
        return outcome.err


@pytest.fixture
def project(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("REPORTGEN_DEBUG", "1")
    return Project(tmp_path, capsys)
