"""In: clean rows, joined to their truth and baseline. Out: a Tally."""
