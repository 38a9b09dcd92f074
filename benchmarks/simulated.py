"""Synthetic tallies for the simulations, put through the product's own compute stage."""

import datetime as dt

import numpy as np
import pyarrow as pa

from reportgen.compute import Past, compute
from reportgen.compute.core import targets_of
from reportgen.config import config_from
from reportgen.config.origin import Origin
from reportgen.result import About, Look
from reportgen.tally import ClassInfo, Counted, Tally


def model(recalls, silent=0.0):
    """Each true class's chances of each answer, with no answer last. Mistakes spread evenly."""
    recalls = np.asarray(recalls, float)
    k, missed = len(recalls), 1 - recalls
    chances = np.repeat((missed * (1 - silent) / (k - 1))[:, None], k, axis=1)
    np.fill_diagonal(chances, recalls)
    return np.column_stack([chances, missed * silent])


def config(**keys):
    return config_from(
        {"name": "simulated", "predictions": {"files": "none.csv"}, **keys}, Origin("simulated")
    )


def table(k, items, **columns):
    """A tally table. `actual`, `predicted` and `baseline` are class numbers, with k for no answer."""
    keys = pa.array([*map(str, range(k)), ""])
    for name in columns.keys() & {"actual", "predicted", "baseline"}:
        columns[name] = keys.take(columns[name])
    return pa.table(columns | dict.fromkeys(("items", "w", "w2"), np.asarray(items, float)))


def cells(counts):
    """From a dense matrix: rows actual, columns predicted, and then perhaps no answer."""
    counts = np.asarray(counts)
    actual, predicted = np.nonzero(counts)
    return table(len(counts), counts[actual, predicted], actual=actual, predicted=predicted)


def computed(k, tables, settings, past=None, day=0):
    """The Result for these tables. Class c has the label str(c)."""
    named = {str(c): c for c in range(k)}
    counted = Counted(Tally(tables), [ClassInfo(label, label, label) for label in named], (), named)
    about = About(
        name="simulated", title="", model=None, date=str(dt.date(2027, 1, 1) + dt.timedelta(day)), item=None,
        targets=targets_of(settings), version="", language="en", default_targets=(),
        interval_level=settings.interval_level, positive=None, weighted=False, nightly=False,
        period_start=None, config=None, config_sha256=None, overridden=(), look=Look(),
    )  # fmt: skip
    return compute(counted, settings, about, past or Past())


def paired_items(rng, sizes, accuracy, differ, drop=0.0):
    """Groups of items as (actual, the new model's answer, the baseline's, how many).

    Both models are right with chance `accuracy`, and only one of them is on `differ` of the items.
    The new one also loses `drop` of class 0.
    """
    k = len(sizes)
    actual = np.repeat(np.arange(k), sizes)
    luck = rng.random(len(actual))
    old_right = luck < accuracy
    lost = differ / 2 + drop * (actual == 0)
    new_right = (luck >= lost) & (luck < accuracy + differ / 2)
    new, old = (
        np.where(right, actual, (actual + rng.integers(1, k, len(actual))) % k)
        for right in (new_right, old_right)
    )
    groups, items = np.unique((actual * k + new) * k + old, return_counts=True)
    return *np.unravel_index(groups, (k, k, k)), items
