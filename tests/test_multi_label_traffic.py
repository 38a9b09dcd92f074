"""With several labels on an item and no truth, each label's share is held to its usual range."""

import numpy as np
import pandas as pd
import pytest

from tests.ingest.shortcuts import config

DAYS, N = pd.date_range("2026-03-02", periods=9).strftime("%Y-%m-%d"), 300
UNLABELLED = {"multi_label": True, "truth": "none"}


def log():
    """On the last day `wrong` is given far more often. Every twentieth item has no answer."""
    random, rows = np.random.default_rng(0), []
    for day in DAYS:
        shares = {"a": 0.7, "b": 0.6, "wrong": 0.6 if day == DAYS[-1] else 0.2}
        for n in range(N):
            labels = [label for label, share in shares.items() if random.random() < share]
            rows.append((day, "|".join(labels) if n % 20 else "?"))
    return pd.DataFrame(rows, columns=["day", "predicted"])


def assert_watched(metrics, frame):
    shares = frame.predicted.str.get_dummies().groupby(frame.day).mean()
    found = {row["label"] or row["metric"]: row for row in metrics["traffic"]["figures"]}
    assert set(found) == {"items", "no_answer", "a", "b", "wrong"}
    assert [name for name, row in found.items() if row["now"]["unusual"]] == ["wrong"]
    assert found.pop("items")["now"]["value"] == N
    for name, row in found.items():
        values = [reading["value"] for reading in (*row["earlier"], row["now"])]
        assert values == pytest.approx(shares["?" if name == "no_answer" else name].tolist())


@pytest.mark.parametrize(
    ("language", "phrase"), [("en", "it gives “wrong” more often"), ("zh", "给出“wrong”标签的比例高于平时")]
)
def test_by_a_time_column(project, language, phrase):
    project.write("p.csv", (frame := log()).to_csv(index=False))
    settings = config(top=UNLABELLED | {"language": language}, abstain="?", columns={"time": "day"})
    metrics = project.build(settings, "--date", DAYS[-1])
    assert_watched(metrics, frame)
    given = frame.predicted.str.get_dummies().drop(columns=["?", ""], errors="ignore").sum().to_dict()
    assert {row["label"]: row["predicted"] for row in metrics["classes"]} == given
    assert (metrics["items"], metrics["overall"]["coverage"]["value"]) == (len(frame), pytest.approx(0.95))
    said = project.run(
        "build", "report.yaml", "--date", DAYS[-1], "--out", "all", "--format", "html,xlsx"
    ).out
    assert phrase in said
    assert "reportgen sample" not in said


def test_by_a_history_in_which_some_runs_had_labels(project):
    frame = log()
    for n, day in enumerate(DAYS):
        project.write("p.csv", frame[frame.day == day].assign(actual="a|b").to_csv(index=False))
        top = ({"multi_label": True} if n < 3 else UNLABELLED) | {"history": {"path": "runs.sqlite"}}
        metrics = project.build(config(top=top, abstain="?"), "--date", day)
    assert_watched(metrics, frame)
