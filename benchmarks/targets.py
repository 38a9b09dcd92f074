"""What the benchmark runs, and what each run has to beat."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

TOPICS = ["billing", "login", "shipping", "refund", "account", "bug", "fraud", "sales", "privacy", "other"]


@dataclass(frozen=True)
class Peer:
    title: str
    script: str
    file: str


@dataclass(frozen=True)
class Ours:
    title: str
    file: str
    command: tuple[str, ...] = ("build", "--format", "html,pdf")
    columns: dict[str, str] = field(default_factory=dict)
    truth: str | None = None
    keys: dict[str, Any] = field(default_factory=dict)  # more of the config
    reading: dict[str, Any] = field(default_factory=dict)  # more of `predictions`

    def config(self, folder: Path) -> dict[str, Any]:
        config = {
            "predictions": {"files": str(folder / self.file), "columns": self.columns, **self.reading},
            **self.keys,
        }
        return config | ({"truth": {"files": str(folder / self.truth)}} if self.truth else {})


@dataclass(frozen=True)
class Target:
    """`job` must take at most `most` of `measure`, or `most` times what `against` takes."""

    job: str
    measure: str
    most: float
    against: str | None = None


JOBS: dict[str, Ours | Peer] = {
    "10m": Ours("10M rows to HTML and PDF", "10m.csv"),
    "json": Ours("10M rows to JSON", "10m.csv", ("build", "--format", "json")),
    "script": Peer("the tuned script, 10M rows", "tuned_script.py", "10m.csv"),
    "pycm": Peer("PyCM, 10M rows", "with_pycm.py", "10m.csv"),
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
    "join": Ours("10M predictions joined to 10M rows of truth", "10m.csv", truth="10m-truth.csv"),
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
    Target("10m", "wall", 1, "script"),
    Target("10m", "wall", 0.7, "pycm"),
    Target("10m", "memory", 500),
    Target("json", "wall", 0.6, "script"),
    Target("10k", "wall", 0.5, "evidently"),
    Target("1k-classes", "wall", 0.5, "pycm-1k"),
    Target("slices", "wall", 2, "10m"),
    Target("100m", "wall", 11, "10m"),
    Target("100m", "memory", 1.25, "10m"),
    Target("join", "memory", 1000),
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
    "babel",
    "duckdb",
    "jinja2",
    "matplotlib",
    "numpy",
    "pandas",
    "pyarrow",
    "pydantic",
    "scipy",
    "weasyprint",
}
