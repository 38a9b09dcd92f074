"""What the model's scores add: ranking, calibration and cut-offs."""
