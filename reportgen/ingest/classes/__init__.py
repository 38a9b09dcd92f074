"""Which classes there are: as listed, as found, and whether they make sense."""
