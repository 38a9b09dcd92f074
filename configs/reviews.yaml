# A language model that answers in sentences. data/make_reviews.py made its synthetic answers.
title: Review sentiment
item: {one: review, many: reviews}

predictions:
  files: data/reviews.jsonl
  columns: {actual: sentiment, predicted: response}
  extract: label                    # the one class that each answer names
  abstain: [I cannot, I am unable]  # refusals
  unlisted: abstain                 # an answer that names no class, or several

classes:
  - {label: positive, aliases: [favourable]}
  - {label: neutral, aliases: [mixed]}
  - {label: negative, aliases: [not positive]}

slices: [{column: length, edges: [20, 100]}]  # in words

output:
  note: The reviews and the answers in this example are synthetic.
