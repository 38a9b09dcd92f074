# May a new model ship? It is compared with the one in production, on the same items.
#
#   reportgen build configs/release-review.yaml
#
# The data is synthetic (data/make_releases.py). Model 3.2 reads receipts much better but misses
# more contracts, so the gate fails: the report is written, and the exit code is 1.
title: Document sorter
model: "3.2"
item: {one: document, many: documents}

predictions:
  files: data/documents-3.2.csv
baseline:                       # paired with the predictions by the `id` column
  files: data/documents-3.1.csv
  model: "3.1"

gate:
  min: {accuracy: 0.88, coverage: 0.98}
  classes:
    Invoice: {recall: 0.9}
    Contract: {recall: 0.85}
  max_drop: 0.01                # fail on a drop of over a point, if chance does not explain it

output:
  formats: [html, pdf, md, junit]
  note: The documents in this example are synthetic.
