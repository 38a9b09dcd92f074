# A synthetic fraud model whose riskiest payments go to people. data/make_payments.py made its scores.
title: Fraud review queue
item: {one: payment, many: payments}

predictions:
  files: data/payments.csv
  columns:
    actual: outcome
    scores: risk    # the chance of Fraud
    time: day
    amount: euros   # adds the share of the money that is found
  threshold: 0.2

classes: [Fraud, Genuine]
positive: Fraud

review: {capacity: 20, per: day, by: amount}  # each day's top 20, by risk times euros

costs:              # brings the cheapest threshold
  unit: €
  wrong: 8          # a false alarm
  mistakes:
    - {actual: Fraud, predicted: Genuine, cost: 160}

output:
  note: The payments in this example are synthetic.
