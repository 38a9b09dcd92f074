"""What the benchmark runs, and what each run has to beat."""

import json
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from benchmarks.measure import BENCH, DATA, REPORTGEN, Command

TOPICS = ["billing", "login", "shipping", "refund", "account", "bug", "fraud", "sales", "privacy", "other"]
PEERS = Path(__file__).parent / "peers"
PEER_PYTHON = BENCH / "peers/bin/python"
JSON = ("build", "--format", "json")


@dataclass(frozen=True)
class Peer:
    title: str
    script: str
    file: str
    truth: str | None = None
    exit_code: int = 0
    python: Path = PEER_PYTHON

    def command(self, folder: Path) -> Command:
        files = [DATA / name for name in (self.file, self.truth) if name]
        return [self.python, PEERS / self.script, *files, folder]


@dataclass(frozen=True)
class Ours:
    title: str
    file: str | None
    arguments: tuple[str, ...] = ("build", "--format", "html,pdf")
    columns: dict[str, str] = field(default_factory=dict)
    truth: str | None = None
    keys: dict[str, Any] = field(default_factory=dict)  # more of the config
    reading: dict[str, Any] = field(default_factory=dict)  # more of `predictions`
    exit_code: int = 0

    def command(self, folder: Path) -> Command:
        """Its config is written to the folder, and its output will be."""
        if not self.file:
            return [REPORTGEN, *self.arguments]
        files = DATA / self.file / "*.csv" if (DATA / self.file).is_dir() else DATA / self.file
        config = {"predictions": {"files": str(files), "columns": self.columns, **self.reading}, **self.keys}
        config |= {"truth": {"files": str(DATA / self.truth)}} if self.truth else {}
        (path := folder / "benchmark.yaml").write_text(json.dumps(config), encoding="utf-8")
        out = folder / ("sheet.xlsx" if self.arguments[0] == "sample" else "out")
        return [REPORTGEN, *self.arguments, path, "--out", out]


@dataclass(frozen=True)
class Target:
    """`job` must take at most `most` of `measure`, or `most` times what `against` takes."""

    job: str
    measure: str
    most: float
    against: str | None = None


JOBS: dict[str, Ours | Peer] = {
    "10m": Ours("10M rows to HTML and PDF", "10m.csv"),
    "json": Ours("10M rows to JSON", "10m.csv", JSON),
    "script": Peer("the tuned script, 10M rows", "tuned_script.py", "10m.csv"),
    "pycm": Peer("PyCM, 10M rows", "with_pycm.py", "10m.csv"),
    "floor": Peer(
        "our libraries alone, 10M rows", "libraries_alone.py", "10m.csv", python=Path(sys.executable)
    ),
    "10k": Ours("10k rows to HTML and PDF", "10k.csv"),
    "evidently": Peer("Evidently, 10k rows", "with_evidently.py", "10k.csv"),
    "1k-classes": Ours("1,000 classes, 100k rows, to HTML and PDF", "1k-classes.csv"),
    "pycm-1k": Peer("PyCM, 1,000 classes", "with_pycm.py", "1k-classes.csv"),
    "slices": Ours(
        "10M rows with confidence and two slices",
        "10m.csv",
        columns={"confidence": "confidence"},
        keys={"slices": ["region", "channel"]},
    ),
    "100m": Ours("100M rows to HTML and PDF", "100m.csv"),
    "join": Ours("10M rows joined to 10M by id, to JSON", "10m.csv", JSON, truth="10m-truth.csv"),
    "pandas-join": Peer("that join and count in pandas", "pandas_join.py", "10m.csv", "10m-truth.csv"),
    "scores": Ours(
        "50,000 rows with 1,000 score columns, to JSON", "1k-scores.csv", JSON, {"scores": "p_{class}"}
    ),
    "sklearn-scores": Peer("scikit-learn's report and AUCs", "with_sklearn_scores.py", "1k-scores.csv"),
    "files": Ours("5,000 files of 100 rows, to JSON", "5k-files", JSON),
    "pandas-files": Peer("reading those files with pandas", "pandas_files.py", "5k-files"),
    "help": Ours("`--help`", None, ("--help",)),
    "error": Ours("a config error", "10k.csv", keys={"slics": ["region"]}, exit_code=2),
    "draw": Ours("a spot-check draw from 10M rows", "10m.csv", ("sample", "--per-class", "100")),
    "groups": Ours("10M rows in 1M groups, to HTML and PDF", "10m-log.csv", columns={"group": "customer"}),
    "log": Ours("a log of 10M rows, its time column not read", "10m-log.csv"),
    "time": Ours("that log by day, over 365 days", "10m-log.csv", columns={"time": "time"}),
    "answers": Ours(
        "1M different free-text answers to HTML and PDF",
        "1m-answers.csv",
        keys={"classes": TOPICS},
        reading={"extract": "label", "unlisted": "abstain"},
    ),
    "20k-classes": Ours("20,000 classes, 1M rows, to HTML and PDF", "20k-classes.csv"),
    "tags": Ours("1M items with 3 of 500 labels, to HTML and PDF", "1m-tags.csv", keys={"multi_label": True}),
    "sklearn-tags": Peer("scikit-learn's report on those labels", "with_sklearn_tags.py", "1m-tags.csv"),
}

TARGETS = [
    Target("help", "wall", 0.3),
    Target("error", "wall", 0.3),
    Target("10k", "wall", 0.4, "evidently"),
    Target("10m", "wall", 0.6, "script"),
    Target("10m", "wall", 0.55, "pycm"),
    Target("10m", "memory", 400),
    Target("json", "wall", 0.35, "script"),
    Target("json", "wall", 2, "floor"),
    Target("join", "wall", 0.5, "pandas-join"),
    Target("join", "memory", 800),
    Target("scores", "wall", 0.5, "sklearn-scores"),
    Target("scores", "memory", 800),
    Target("files", "wall", 1, "pandas-files"),
    Target("1k-classes", "wall", 0.5, "pycm-1k"),
    Target("slices", "wall", 2, "10m"),
    Target("100m", "wall", 11, "10m"),
    Target("100m", "memory", 1.25, "10m"),
    Target("draw", "memory", 1000),
    Target("groups", "memory", 1000),
    Target("time", "wall", 1.5, "log"),
    Target("answers", "memory", 500),
    Target("20k-classes", "memory", 1000),
    Target("tags", "wall", 1, "sklearn-tags"),
    Target("tags", "memory", 1000),
]

# What `--help` and `--version` must not import.
HEAVY = {
    "jinja2",
    "matplotlib",
    "numpy",
    "pandas",
    "pyarrow",
    "pydantic",
    "scipy",
    "weasyprint",
}
