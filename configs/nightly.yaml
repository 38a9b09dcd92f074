# A report for each night, with a timeline and a gate against the usual range of earlier nights.
#
# The data is synthetic (data/make_releases.py) and covers 1 February to 14 March 2026. Replay it from
# the top of the checkout; a real job leaves --date out, and reads today's file.
#
#   reportgen build configs/nightly.yaml --date 2026-02-01..2026-03-13 --format json
#   reportgen build configs/nightly.yaml --date 2026-03-14
#   reportgen history configs/nightly.yaml
#
# On 19 February a storm brings many hard parcels: an unusual day, but the model is no worse, so the
# gate passes. From 13 March the model misses many wet parcels. That night fails its gate (exit
# code 1), and so does the 14th, since a failed night does not become the standard unless you accept it:
#
#   reportgen history configs/nightly.yaml --accept 2026-03-13
title: Parcel damage check
model: "7"
item: {one: parcel, many: parcels}

predictions:
  files: "data/parcels/{date}.csv"
  columns: {count: parcels}     # each row stands for that many parcels

history: {path: ../output/nightly/history.sqlite}
baseline: {history: usual}
gate:
  min: {accuracy: 0.9, items: 3000}
  max_drop: 0.02

output:
  note: The parcels in this example are synthetic.
