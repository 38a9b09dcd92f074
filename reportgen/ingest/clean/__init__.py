"""In: cells as they were written. Out: rows of class keys and numbers."""
