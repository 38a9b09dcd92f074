"""A folder of CSV files read into one frame, and no more."""

import sys
from pathlib import Path

import pandas as pd

files = sorted(Path(sys.argv[1]).glob("*.csv"))
frame = pd.concat([pd.read_csv(file) for file in files], ignore_index=True)
Path(sys.argv[2], "rows.txt").write_text(str(len(frame)))
