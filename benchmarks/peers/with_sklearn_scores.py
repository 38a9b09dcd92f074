"""scikit-learn's report on the highest scores, and each class's AUC against the rest."""

import json
import sys
from pathlib import Path

import pandas as pd
from sklearn.metrics import classification_report, roc_auc_score

source, out = sys.argv[1:]
frame = pd.read_csv(source, index_col="id", dtype={"actual": "category"})
actual = frame.pop("actual")
classes = frame.columns.str.removeprefix("p_")
truth = actual.cat.set_categories(classes).cat.codes.to_numpy()
scores = frame.to_numpy()
report = classification_report(
    truth, scores.argmax(axis=1), target_names=classes, output_dict=True, zero_division=0
)
for n, label in enumerate(classes):
    report[label]["roc_auc"] = roc_auc_score(truth == n, scores[:, n])
Path(out, "report.json").write_text(json.dumps(report))
