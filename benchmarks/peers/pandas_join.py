"""Predictions joined to their truth by id, and counted. It reads only what it needs, and checks no id."""

import sys

import pandas as pd

source, truth, out = sys.argv[1:]
answers = pd.read_csv(source, usecols=["id", "predicted"], dtype={"predicted": "category"})
labels = pd.read_csv(truth, usecols=["id", "actual"], dtype={"actual": "category"})
joined = answers.merge(labels, on="id", how="left")
joined.groupby(["actual", "predicted"], observed=True, dropna=False).size().to_json(f"{out}/counts.json")
