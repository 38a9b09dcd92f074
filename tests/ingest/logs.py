"""A synthetic log with every kind of column, for tests that read the same rows in two ways."""

import numpy as np
import pandas as pd

CLASSES = ["ash", "birch", "cedar", "榆"]


def log(rows=1200, seed=0):
    random = np.random.default_rng(seed)
    actual = random.integers(len(CLASSES), size=rows)
    scores = random.random((rows, len(CLASSES))) + 0.5 * np.eye(len(CLASSES))[actual]
    scores = (scores / scores.sum(axis=1, keepdims=True)).round(3)
    names = np.array(CLASSES)
    return pd.DataFrame(
        {
            "id": [f"t-{n}" for n in range(rows)],
            "actual": np.where(random.random(rows) < 0.02, "", names[actual]),
            "predicted": np.where(random.random(rows) < 0.03, "", names[scores.argmax(axis=1)]),
            "old": np.where(random.random(rows) < 0.6, names[actual], random.choice(names, rows)),
            "region": random.choice(["north", "south", "east"], rows),
            "text": [f"note {n % 97}" for n in range(rows)],
            "weight": random.random(rows).round(3),
        }
        | {f"p_{name}": scores[:, n] for n, name in enumerate(CLASSES)}
    )


def write_parts(project, name, frame, parts):
    """The frame as that many CSV files; returns the glob for them."""
    for n, rows in enumerate(np.array_split(np.arange(len(frame)), parts)):
        project.write(f"{name}/part-{n}.csv", frame.iloc[rows].to_csv(index=False))
    return f"{name}/*.csv"


def findings(metrics):
    """All of metrics.json but the record of the config, which differs between two configs."""
    return {key: value for key, value in metrics.items() if key != "report"}
