# A synthetic ticket router that earns every verdict. data/make_tickets.py made its predictions.
title: Ticket router
model: "2.4"
item: {one: ticket, many: tickets}

predictions:
  files: data/tickets.csv
  columns:
    id: ticket
    actual: team
    predicted: routed_to
    confidence: confidence  # brings suggested cut-offs
    example: subject        # lets the report quote its most confident mistakes
  abstain: [unknown]

classes: [Billing, Delivery, Refund, Fraud, Complaint, Legal]
targets: {precision: 0.9, recall: 0.8}
slices: [channel]

costs:
  unit: $
  wrong: 6
  by_hand: 2
  mistakes:
    - {actual: Fraud, predicted: Billing, cost: 250}

output:
  note: The tickets in this example are synthetic.
