"""In: filled-in sheets. Out: the truth of the items that were checked."""
