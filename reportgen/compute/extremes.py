"""The classes that the model does best and worst on."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from reportgen.compute.estimates import ClassRates


def extremes(rates: ClassRates, labels: Sequence[str], level: float) -> dict[str, Any]:
    """By F1, under their names in the result's `overall`."""
    f1 = np.where(rates.actual > 0, rates.f1.value, np.nan)
    if np.count_nonzero(~np.isnan(f1)) < 2 or np.nanmax(f1) == np.nanmin(f1):
        return {"best": None, "weakest": None}
    return {"best": labels[int(np.nanargmax(f1))], "weakest": labels[int(np.nanargmin(f1))]}
