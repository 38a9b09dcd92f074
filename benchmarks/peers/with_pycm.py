"""PyCM's HTML report."""

import sys

import pandas as pd
from pycm import ConfusionMatrix

source, out = sys.argv[1:]
frame = pd.read_csv(source, usecols=["actual", "predicted"])
matrix = ConfusionMatrix(frame.actual.tolist(), frame.predicted.tolist())
assert matrix.save_html(f"{out}/report")["Status"]
