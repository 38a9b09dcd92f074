# Which of five synthetic models should sort insurance claims? data/make_models.py made their answers.
title: Choosing a model for claims
item: {one: claim, many: claims}

predictions:        # what the models share
  files: data/claims.csv
  columns: {id: claim, actual: kind, example: subject}

models:
  - {model: transformer, columns: {predicted: transformer}}
  - {model: boosted, columns: {predicted: boosted}}
  - {model: forest, columns: {predicted: forest}}
  - {model: logistic, columns: {predicted: logistic}}
  - {model: keywords, columns: {predicted: keywords}}
rank_by: accuracy   # or macro_f1, Fraud.recall, cost

classes: [Routine, Injury, Theft, Fraud]
slices: [channel]

output:
  note: The claims in this example are synthetic.
