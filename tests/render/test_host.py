"""A program that calls us finds its process as it left it."""

import json
import logging
import subprocess
import sys

import pytest

from tests.nights import counts
from tests.render.samples import build, named

HOST = """
import logging, signal, sys
import matplotlib
from PIL import ImageFile

def state():
    loggers = map(logging.getLogger, (None, "weasyprint", "fontTools", "matplotlib"))
    return (
        [(log.level, [h for h in log.handlers if type(h) is not logging.NullHandler]) for log in loggers],
        [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)],
        matplotlib.rcParams["lines.linewidth"], matplotlib.rcParams["svg.hashsalt"],
        ImageFile.LOAD_TRUNCATED_IMAGES,
    )

def speak(event, arguments):
    if event == "import" and arguments[0] == "weasyprint.text.ffi":
        print("said meanwhile")

matplotlib.rcParams["lines.linewidth"] = 7
signal.signal(signal.SIGTERM, print)
sys.addaudithook(speak)
before = state()
import reportgen
reportgen.build("report.yaml", out="out")
assert state() == before, (state(), before)
"""


def test_a_build_keeps_the_hosts_output_and_settings(project, pango):
    project.write("p.csv", counts())
    project.write("report.yaml", {"predictions": {"files": "p.csv", "columns": {"count": "n"}}})
    done = subprocess.run([sys.executable, "-c", HOST], capture_output=True, text=True)
    assert (done.returncode, done.stderr, set(done.stdout.splitlines())) == (0, "", {"said meanwhile"})


@pytest.mark.parametrize("silenced", ["level", "disabled", "everywhere"])
def test_a_missing_font_is_noticed_however_logging_is_silenced(
    tmp_path, pango, caplog, monkeypatch, silenced
):
    caplog.set_level(logging.ERROR if silenced == "level" else logging.WARNING, "weasyprint")
    caplog.handler.setLevel(logging.NOTSET)
    monkeypatch.setattr(logging.getLogger("weasyprint"), "disabled", silenced == "disabled")
    config = named(["\U0003fff0", "plain"], tmp_path) | {"output": {"sections": "summary"}}
    logging.disable(logging.CRITICAL if silenced == "everywhere" else logging.NOTSET)
    try:
        out = build(tmp_path, config, ["pdf"])
    finally:
        logging.disable(logging.NOTSET)
    (warning,) = json.loads((out / "metrics.json").read_bytes())["warnings"]
    assert warning["params"]["characters"] == "U+3FFF0"
    assert [record for record in caplog.records if record.name == "weasyprint"] == []
