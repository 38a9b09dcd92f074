"""Short ways from a matrix or a DataFrame to a result."""

import json

import numpy as np
import pandas as pd
from scipy.stats import chi2
from statsmodels.stats.proportion import proportion_confint

import reportgen
from benchmarks.simulated import cells, computed, config
from reportgen.result.values import as_json


def of_matrix(counts, past=None, day=0, **keys):
    """Rows are actual, and columns predicted, then perhaps no answer. The labels are "0", "1" and so on."""
    return computed(len(counts), {"cells": cells(counts)}, config(**keys), past, day)


def mended_wilson(hits, n, level=0.95):
    """statsmodels' limits, with Brown, Cai and DasGupta's Poisson ones at a few events from either end."""
    low, high = proportion_confint(hits, n, 1 - level, "wilson")
    few = range(1, 4 if n > 50 else 3)
    if hits in few:
        low = min(low, chi2.ppf(1 - level, 2 * hits) / 2 / n)
    if n - hits in few:
        high = max(high, 1 - chi2.ppf(1 - level, 2 * (n - hits)) / 2 / n)
    return low, high


def as_dict(result):
    return json.loads(as_json(result))


def evaluated(frame, **keys):
    return reportgen.evaluate(pd.DataFrame(frame), **keys).to_dict()


def rows(groups, columns=("actual", "predicted")):
    """A DataFrame that holds each key of `groups` as many times as its value says."""
    return pd.DataFrame([row for row, times in groups.items() for _ in range(times)], columns=list(columns))


def by_label(entries):
    return {each["label"]: each for each in entries}


def values(entries, metric):
    return np.array([each[metric]["value"] for each in entries], float)


def scored_frame(rng, items=600, labels="abcd", skill=2.0):
    """Synthetic answers with a probability per class, a confidence, a weight and a region."""
    truth = rng.integers(len(labels), size=items)
    logits = rng.normal(size=(items, len(labels))) + skill * np.eye(len(labels))[truth]
    chances = np.exp(skill * logits) / np.exp(skill * logits).sum(1, keepdims=True)
    names = np.array(list(labels))
    return pd.DataFrame(
        {
            "id": [f"item-{n}" for n in range(items)],
            "actual": names[truth],
            "predicted": names[chances.argmax(1)],
            "sure": chances.max(1),
            "w": rng.integers(1, 9, items) / 4,
            "region": rng.choice(["north", "south", ""], items),
            **{f"p_{label}": chances[:, c] for c, label in enumerate(labels)},
        }
    )


REAL = {
    "cifar10": ("predictions.csv", "true_label", "predicted_label", "prob_{class}"),
    "20news": ("predictions.parquet", "true_label", "predicted_label", "prob_{class}"),
    "hpc_cv": ("hpc_cv.csv", "obs", "pred", "{class}"),
    "two_class_example": ("two_class_example.csv", "truth", "predicted", "{class}"),
}


def real_set(data, name):
    """A public data set as (its rows, with `actual` and `predicted`; its `predictions` section)."""
    file, actual, predicted, scores = REAL[name]
    path = data / name / file
    frame = pd.read_parquet(path) if path.suffix == ".parquet" else pd.read_csv(path)
    section = {"files": str(path), "columns": {"actual": actual, "predicted": predicted, "scores": scores}}
    return frame.assign(actual=frame[actual], predicted=frame[predicted]), section
