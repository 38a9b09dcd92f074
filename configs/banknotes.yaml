# A spot check, on synthetic data. Nobody knows the truth about 10,000 sorted banknotes, so 100 of
# those called real and 100 of those called fake were drawn at random and checked.
# docs/spot-checks.md walks through it.
title: Banknote sorter (synthetic data)
item: {one: note, many: notes}
classes: [real, fake]

predictions:
  files: data/banknotes.csv

spot_check:
  files: data/banknotes-checked.csv
