# Several labels on one item. data/make_articles.py made the synthetic articles and scores.
title: Article topics
item: {one: article, many: articles}
multi_label: true

predictions:
  files: data/articles.csv
  columns: {actual: topics, scores: "score_{class}"}  # topics are joined by |
  threshold: 0.5                                      # a topic is given at this score or above

slices: [length]

output:
  note: The articles and the scores in this example are synthetic.
