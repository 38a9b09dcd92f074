"""Judges a scikit-learn model, logs its metrics to an MLflow store in a folder, and reads them back."""

import os
import sys
from pathlib import Path

os.environ["MLFLOW_DISABLE_TELEMETRY"] = "true"

import mlflow
from sklearn.datasets import load_iris
from sklearn.naive_bayes import GaussianNB

import reportgen

iris = load_iris()
names = iris.target_names[iris.target]
model = GaussianNB().fit(iris.data, names)
report = reportgen.evaluate(actual=names, predicted=model.predict(iris.data))

mlflow.set_tracking_uri(f"sqlite:///{Path(sys.argv[1], 'mlflow.db').as_posix()}")
with mlflow.start_run() as run:
    mlflow.log_metrics(report.metrics)
logged = mlflow.get_run(run.info.run_id).data.metrics
assert logged == report.metrics
assert logged["accuracy"] == model.score(iris.data, names)
print(f"MLflow {mlflow.__version__} holds all {len(logged)} metrics.")
