"""The same counting, on Dask."""
