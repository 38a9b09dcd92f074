"""What outlives a run: metrics.json, the history, draw records and the output folder."""
