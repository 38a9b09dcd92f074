"""In: what was counted. Out: estimates. Only here does the kind of evidence matter."""
