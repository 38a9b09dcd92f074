# The smallest kind of input: a confusion matrix that already exists.
title: Fruit sorter
item: {one: fruit, many: fruits}

matrix:
  files: data/fruit.csv
  rows: predicted  # each row is what the model said, and each column what it really was
