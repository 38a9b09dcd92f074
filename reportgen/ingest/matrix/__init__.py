"""In: a ready confusion matrix. Out: a Tally."""
