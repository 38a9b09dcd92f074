# A report for each night, with trends and a gate against the last good night.
#
# The data is synthetic (data/make_releases.py) and covers 1 to 14 March 2026. Replay it from the
# top of the checkout; a real job leaves --date out, and reads today's file.
#
#   for day in 01 02 03 04 05 06 07 08 09 10 11 12 13; do
#     reportgen build configs/nightly.yaml --date 2026-03-$day --format json --quiet
#   done
#   reportgen build configs/nightly.yaml --date 2026-03-14
#   reportgen history configs/nightly.yaml
#
# From the 13th the model misses many wet parcels. That night fails its gate (exit code 1), and so
# does the 14th, since a failed night does not become the standard unless you accept it:
#
#   reportgen history configs/nightly.yaml --accept 2026-03-13
title: Parcel damage check
model: "7"
item: {one: parcel, many: parcels}

predictions:
  files: "data/parcels/{date}.csv"
  columns: {count: parcels}     # each row stands for that many parcels

history: {path: ../output/nightly/history.sqlite}
baseline: {history: previous}
gate:
  min: {accuracy: 0.9, items: 3000}
  max_drop: 0.02
