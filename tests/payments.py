"""Synthetic payments with a rare fraud class, which a score concentrates but does not separate."""

import numpy as np
import pandas as pd


def payments(days=10, each=500, share=0.02, separation=2.4, seed=0):
    rng, n = np.random.default_rng(seed), days * each
    is_fraud = rng.random(n) < share
    odds = share / (1 - share) * np.exp(separation * (rng.normal(separation * is_fraud) - separation / 2))
    return pd.DataFrame(
        {
            "day": pd.date_range("2026-01-20", periods=days).strftime("%Y-%m-%d").repeat(each),
            "actual": np.where(is_fraud, "fraud", "ok"),
            "score": odds / (1 + odds),
            "amount": rng.lognormal(3.5 + is_fraud, 0.8).round(2),
        }
    )


def model_config(files="p.csv", threshold=0.2, **columns):
    predictions = {"files": files, "columns": {"scores": "score"} | columns, "threshold": threshold}
    return {"predictions": predictions, "positive": "fraud"}


def queue_config(files="p.csv", **review):
    return model_config(files, amount="amount", **{"time": "day"} if "per" in review else {}) | {
        "review": review
    }
