# A real model: naive Bayes on scikit-learn's bundled digits. data/make_digits.py made its predictions.
title: Handwritten digits
model: naive Bayes
item: {one: image, many: images}

predictions:
  files: data/digits.csv
  columns:
    actual: digit
    scores: "p_{class}"  # with no `predicted` column, the highest score is the answer
