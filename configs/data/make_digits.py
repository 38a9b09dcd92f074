"""Writes digits.csv: a naive Bayes model's cross-validated answers on scikit-learn's bundled digits.

The images and their labels are Alpaydin and Kaynak's "Optical Recognition of Handwritten Digits"
(UCI Machine Learning Repository, CC BY 4.0).
"""

from pathlib import Path

import pandas as pd
from sklearn.datasets import load_digits
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import MultinomialNB

images, digits = load_digits(return_X_y=True)
scores = cross_val_predict(MultinomialNB(), images / 4, digits, cv=5, method="predict_proba")
table = pd.DataFrame(scores).add_prefix("p_")
table.insert(0, "digit", digits)
table.to_csv(Path(__file__).with_name("digits.csv"), index_label="image", float_format="%.5g")
