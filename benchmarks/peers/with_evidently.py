"""Evidently's classification preset, as HTML."""

import sys

import pandas as pd
from evidently import DataDefinition, Dataset, MulticlassClassification, Report
from evidently.presets import ClassificationPreset

source, out = sys.argv[1:]
frame = pd.read_csv(source, usecols=["actual", "predicted"])
roles = MulticlassClassification(target="actual", prediction_labels="predicted")
dataset = Dataset.from_pandas(frame, data_definition=DataDefinition(classification=[roles]))
Report([ClassificationPreset()]).run(dataset).save_html(f"{out}/report.html")
