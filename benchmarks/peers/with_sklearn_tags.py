"""scikit-learn's text report on joined labels, binarised into sparse matrices."""

import sys
from pathlib import Path

import pandas as pd
from sklearn.metrics import classification_report
from sklearn.preprocessing import MultiLabelBinarizer

source, out = sys.argv[1:]
frame = pd.read_csv(source, usecols=["actual", "predicted"], keep_default_na=False)
actual, predicted = ([cell.split("|") if cell else [] for cell in frame[side].tolist()] for side in frame)
binariser = MultiLabelBinarizer(sparse_output=True).fit(actual + predicted)
matrices = binariser.transform(actual), binariser.transform(predicted)
text = classification_report(*matrices, target_names=binariser.classes_, zero_division=0)
Path(out, "report.txt").write_text(text)
