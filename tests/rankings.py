"""Several models' answers, put through the compute stage."""

import datetime as dt

import numpy as np

from benchmarks.simulated import config
from reportgen import settings
from reportgen.compute import Past, compute
from reportgen.compute.ranking import ranked
from reportgen.compute.settings import Settings
from tests.candidates import candidates_of


def result_of(actual, answers, rank_by=None, model=None, rows=None, **keys):
    """`rows` are further arguments of `candidates_of`, and `keys` those of the config."""
    rows = rows or {}
    if "baseline" in rows:
        keys["baseline"] = {"files": "old.csv", "model": "live"}
    candidates, stated = candidates_of(actual, answers, **rows), config(**keys)
    about = settings.about(stated, dt.date(2027, 1, 1))
    results = [compute(counted, Settings.of(stated), about, Past()) for counted in candidates.counted]
    return ranked(candidates, results, Settings.of(stated), rank_by, model)


TRUTH = np.array(["a", "b"] * 500)  # even places are a


def wrong_on(*places, lacks=()):
    """Answers to TRUTH that are wrong at these ranges of places."""
    said = TRUTH.astype(object)
    for at in map(list, places):
        said[at] = np.where(TRUTH[at] == "a", "b", "a")
    said[list(lacks)] = None
    return said
