"""Synthetic tallies for the simulations, put through the product's own compute stage."""

import datetime as dt

import numpy as np
import pyarrow as pa

from reportgen.compute import Past, compute
from reportgen.compute.settings import Settings
from reportgen.config import config_from
from reportgen.config.origin import Origin
from reportgen.result.record import About, Look
from reportgen.tally import WHOLE, ClassInfo, Counted, Tally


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


def table(k, items, w=None, w2=None, **columns):
    """A table of cells. `actual`, `predicted` and `baseline` are class numbers, with k for none."""
    keys, size = pa.array([*map(str, range(k)), ""]), len(items)
    for name in columns.keys() & {"actual", "predicted", "baseline", "label"}:
        columns[name] = keys.take(columns[name])
    whole = {"slice": np.full(size, WHOLE), "value": [""] * size} if "actual" in columns else {}
    sums = {"items": items, "w": items if w is None else w, "w2": items if w2 is None else w2}
    return pa.table(whole | columns | {name: np.asarray(column, float) for name, column in sums.items()})


def cells(counts, w=None, w2=None, k=None):
    """From a dense matrix: rows actual, then perhaps no truth; columns predicted, then perhaps no answer."""
    at = np.nonzero(counts := np.asarray(counts))
    sums = (None if column is None else column[at] for column in (counts, w, w2))
    return table(k or len(counts), *sums, actual=at[0], predicted=at[1])


def counted(k, tables, sampling=None):
    """What ingest would make of these tables, by their names in the tally. Class c has the label str(c)."""
    named, tally = {str(c): c for c in range(k)}, Tally()
    for name, rows in tables.items():
        getattr(tally, name).add(rows)
    tally.items["judged"] = 1  # so that all of them count as labelled
    classes = [ClassInfo(label, label, label) for label in named]
    return Counted(tally, tally.cells.table(), classes, (), named, sampling=sampling)


def computed(k, tables, keys, past=None, day=0, sampling=None):
    """The Result for these tables, under the config `keys`."""
    settings = Settings.of(keys)
    about = About(
        name="simulated", title="", model=None, date=str(dt.date(2027, 1, 1) + dt.timedelta(day)), item=None,
        targets=settings.targets, version="", language="en", default_targets=(),
        interval_level=settings.level, positive=None, weighted=False, nightly=False,
        period_start=None, config=None, config_sha256=None, overridden=(), look=Look(),
    )  # fmt: skip
    return compute(counted(k, tables, sampling), settings, about, past or Past())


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
