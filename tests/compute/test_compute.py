"""Every feature at once, on tiny and lopsided inputs."""

import numpy as np
import pandas as pd
import pytest

from benchmarks.timeline import period
from reportgen import InputError
from reportgen.compute import Past
from tests.compute.helpers import as_dict, evaluated, of_matrix

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def assert_sound(part, most=1):
    """Wherever a value has limits, they hold it."""
    if isinstance(part, dict) and "high" in part and part["low"] is not None:
        assert -1 <= part["low"] <= part["value"] <= part["high"] <= most
    for key, each in (
        part.items() if isinstance(part, dict) else enumerate(part) if isinstance(part, list) else ()
    ):
        assert_sound(each, np.inf if key == "per_1000_range" else 1)


def test_odd_rows_give_a_sound_result_or_a_message():
    rng, built = np.random.default_rng(0), 0
    for trial in range(ROUNDS := 60):
        items = rng.choice([1, 2, 5, 40])
        choices = {
            "actual": list("abc"), "predicted": [*"abc", ""], "old": [*"abc", ""], "region": ["x", "y", ""],
            "n": [1, 3, 10**9], "w": [0, 1e-9, 0.1, 1, 1e9], "sure": [np.nan, 0, 0.3, 0.9, 1],
            "p_a": [0, 0.5, 1], "p_b": [0, 0.5, 1], "p_c": [0, 0.5, -3],
        }  # fmt: skip
        frame = pd.DataFrame({name: rng.choice(rng.choice(own, 3), items) for name, own in choices.items()})
        keys = [
            {"weight": "w", "confidence": "sure", "example": "region"},
            {"baseline": {"columns": {"predicted": "old"}}, "gate": {"max_drop": 0}},
            {"class_mix": {frame.actual[0]: rng.choice([0, 0.001, 1])}},
        ][trial % 3]
        common = {
            "count": "n",
            "scores": "p_{class}",
            "slices": ["region"],
            "costs": {"wrong": 2, "by_hand": 1},
        } | ({"positive": "a", "review": {"capacity": 3}, "amount": "p_c"} if trial % 2 else {})
        try:
            assert_sound(evaluated(frame, classes=list("abc"), **common, **keys))
        except InputError:
            continue
        built += 1
    assert built > 0.8 * ROUNDS


@pytest.mark.parametrize("baseline", ["previous", "usual"])
@pytest.mark.parametrize("sizes", [[0, 0, 0, 1, 20, 10**12], [0, 0, 1, 2]])
def test_odd_histories_give_a_sound_result(baseline, sizes):
    rng, runs, previous = np.random.default_rng(0), [], None
    keys = {"history": {"path": "h.sqlite"}, "baseline": {"history": baseline}, "gate": {"max_drop": 0}}
    for day in range(50):
        k = rng.integers(1, 4)
        counts = rng.choice(sizes, (k, k + 1))
        if counts.any():
            past = Past(previous if baseline == "previous" else None, runs[-rng.integers(1, 30) :])
            previous = of_matrix(counts, past, day, **keys)
            assert_sound(as_dict(previous))
            runs.append(period(counts, previous.report.date))
