"""The fastest script we could write with the usual libraries: a text report and one picture."""

import sys
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure
from sklearn.metrics import ConfusionMatrixDisplay, classification_report

source, out = sys.argv[1], Path(sys.argv[2])
frame = pd.read_csv(source, usecols=["actual", "predicted"], dtype="category")
cells = frame.groupby(["actual", "predicted"], observed=True).size().reset_index(name="n")
(out / "report.txt").write_text(classification_report(cells.actual, cells.predicted, sample_weight=cells.n))
figure = Figure()
ConfusionMatrixDisplay.from_predictions(
    cells.actual, cells.predicted, sample_weight=cells.n, ax=figure.subplots()
)
figure.savefig(out / "matrix.png")
