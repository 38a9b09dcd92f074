"""Every example's report, as text. `make snapshots` writes them afresh: then read the diff."""

import os
import re
import shutil
from pathlib import Path

import pytest

import reportgen
from reportgen.narrate.words import languages
from tests.examples import EXAMPLES
from tests.narrate.reading import lines_of, rendered

SNAPSHOTS = Path(__file__).parent / "snapshots"
SENTENCE_END = re.compile(r"(?<=[^\d\s]\.) (?=[A-Z“])|(?<=\d\.) (?=[A-Z])|(?<=。)(?=[^”*])")


def steady(text):
    """Without what changes while the meaning does not: the version, checksums and a float's last digits."""
    text = text.replace(f"reportgen {reportgen.__version__}", "reportgen VERSION")
    text = re.sub(r"\d\.\d{9,}", lambda number: f"{float(number[0]):.8g}", text)
    return re.sub(r"\b[0-9a-f]{16}\b", "CHECKSUM", text)


def as_text(folder):
    page = lines_of((folder / "report.html").read_text("utf-8"))
    summary = (folder / "summary.md").read_text("utf-8").splitlines()
    lines = [*page, "## summary.md", *filter(None, summary)]
    sentences = (line if line.startswith("|") else SENTENCE_END.sub("\n", line) for line in lines)
    return steady("\n".join(sentences).replace("\n## ", "\n\n## ")) + "\n"


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_reads_as_it_did(project, example, name):
    shutil.copytree(example(name, "json"), project.folder / "out")
    for language in languages():
        text, snapshot = (
            as_text(rendered(project, language, "html,md")),
            SNAPSHOTS / f"{name}.{language}.txt",
        )
        if os.environ.get("REPORTGEN_WRITE_SNAPSHOTS"):
            snapshot.write_text(text, "utf-8")
        assert text == snapshot.read_text("utf-8"), "If the change is meant, run `make snapshots`."


def test_no_snapshot_outlives_its_example():
    assert {path.name.rsplit(".", 2)[0] for path in SNAPSHOTS.iterdir()} <= set(EXAMPLES)
