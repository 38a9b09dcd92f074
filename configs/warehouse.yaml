# From a table to a mail, with no script in between. docs/delivery.md goes through it.
#
# The data is synthetic (data/make_warehouse.py). From the top of the checkout:
#
#   reportgen build configs/warehouse.yaml --date 2026-03-02
#
# That judges 28 February, whose labels are in, and fails its gate (exit code 1). To see the mail, start a
# server that prints what it gets (pip install aiosmtpd; python -m aiosmtpd -n), and add --send.
title: Ticket routing
item: {one: ticket, many: tickets}

predictions:
  database: sqlite:///data/warehouse.sqlite
  query: select day, routed_to, solved_by from scored where day > '{date-90d}'
  columns: {time: day, predicted: routed_to, actual: solved_by}

time: {lag: 2}                  # the right team is known two days later
baseline: {history: usual}
gate: {max_drop: 0.02}

output:
  note: The tickets in this example are synthetic.

deliver:
  - mail: {to: lead@example.org, from: reports@example.org, server: "smtp://localhost:8025"}
    when: failed
