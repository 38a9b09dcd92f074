"""The usual range on plain sequences of periods. benchmarks/timeline.py has the long simulations."""

import datetime as dt
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from benchmarks import timeline as simulated
from benchmarks.simulated import config
from benchmarks.timeline import judged, nights, period, periods, results
from reportgen.compute.timeline import timeline
from reportgen.compute.timeline.periods import Periods, UsualMix
from reportgen.compute.timeline.replay import Replay, Rule
from reportgen.result.values import Estimate

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

GOOD, BAD = np.array([[950, 50], [100, 900]]), np.array([[700, 300], [100, 900]])
USUAL = {"history": {"path": "none"}, "baseline": {"history": "usual"}, "gate": {"max_drop": 0.01}}


def decisions(sequence, every="day", **rule):
    """A letter for each period: passed, failed or unsure."""
    replay = Replay(Periods(sequence, every, 0.95), Rule(**{"max_drop": 0.01} | rule))
    return "".join(decision[0] for decision in replay.decisions)


def test_a_regression_keeps_failing_and_a_mended_one_passes():
    assert decisions(periods([GOOD] * 9 + [BAD] * 60 + [GOOD])) == "u" * 7 + "pp" + "f" * 60 + "p"


def test_an_acceptance_or_a_date_starts_a_new_level():
    sequence = periods([GOOD] * 9 + [BAD] * 9)
    assert decisions(sequence, since=sequence[9].start)[9:] == "u" * 7 + "pp"
    sequence[9] = replace(sequence[9], accepted=True)
    assert decisions(sequence)[9:] == "f" + "u" * 6 + "pp"


def test_recorded_decisions_change_nothing():
    sequence = periods([GOOD] * 9 + [BAD] * 2)
    assert decisions([replace(each, passed=False) for each in sequence]) == decisions(sequence)


def test_with_no_gate_a_drop_that_holds_for_a_week_becomes_usual():
    assert decisions(periods([GOOD] * 9 + [BAD] * 9), max_drop=None)[9:] == "f" * 7 + "pp"


def test_a_period_under_a_floor_stays_out_of_the_reference():
    sequence = periods([GOOD] * 3 + [BAD] + [GOOD] * 6 + [BAD])
    assert decisions(sequence)[-1] == "p"
    assert decisions(sequence, floors={("recall", "0"): 0.8})[-1] == "f"


@pytest.mark.parametrize(
    ("every", "starts", "ready_on"),
    [
        ("week", [dt.date(2027, 1, 4) + dt.timedelta(weeks=n * n) for n in range(9)], "2027-03-08"),
        ("month", [dt.date(2027, n + 4, 1) for n in range(9)], "2027-11-01"),
    ],
)
def test_weeks_months_and_gaps(every, starts, ready_on):
    sequence = list(map(period, [GOOD] * 8 + [BAD], starts))
    assert decisions(sequence, every) == "u" * 7 + "pf"
    assert timeline(Replay(Periods(sequence[:3], every, 0.95), Rule()), []).reference.ready_on == ready_on


def test_restating_equals_reweighting_the_rows_of_the_matrix():
    usual, now = np.random.default_rng(0).integers(1, 500, (2, 4, 5))
    found = UsualMix(Periods(periods([usual, now]), "day", 0.95), np.array([0])).restated(np.array([1]))
    cells = now / now.sum(1, keepdims=True) * (usual.sum(1) / usual.sum())[:, None]
    hits = np.diag(cells)
    expected = [hits.sum(), *hits / cells.sum(0)[:4], *hits / cells.sum(1), 1 - cells[:, 4].sum()]
    assert found.value[0] == pytest.approx(expected)


def test_a_harder_mix_is_an_unusual_day_that_passes_the_gate_and_is_put_down_to_the_mix():
    usual = np.array([[9500, 400, 100], [3000, 7000, 0], [0, 500, 9500]])
    result = judged(usual * [[1], [5], [1]], periods([usual] * 20))
    fall, volume, mix, *_ = result.timeline.signals
    assert result.gate.passed
    assert result.timeline.periods[-1].unusual
    assert (fall.metric, fall.by_mix) == ("accuracy", pytest.approx(fall.after - fall.before))
    assert (volume.after, mix.label, mix.after) == (70_000, "1", pytest.approx(5 / 7))


def test_an_estimate_counts_for_what_its_interval_is_worth():
    *earlier, last = periods([GOOD * 100] * 9 + [np.array([[880, 120], [100, 900]]) * 100])
    precision, recall = (
        rates[:, [0, 0, 0, 3]] + [0, -0.1, 0.08, 0] for rates in (last.precision, last.recall)
    )
    vague = replace(
        last, estimated=True, accuracy=Estimate(0.89, 0.8, 0.95), precision=precision, recall=recall
    )
    assert (decisions([*earlier, last])[-1], decisions([*earlier, vague])[-1]) == ("f", "p")


def test_pending_labels_raise_no_alarm_and_stay_out_of_the_reference_until_they_are_usual():
    sequence = periods([GOOD] * 28 + [BAD] * 20)
    sequence[28:] = [replace(each, labelled_share=0.4) for each in sequence[28:]]
    replay = Replay(Periods(sequence, "day", 0.95), Rule(0.01))
    assert np.flatnonzero(replay.pending)[[0, -1]].tolist() == [28, 43]
    assert not replay.unusual[replay.pending].any()
    assert "".join(decision[0] for decision in replay.decisions[28:]) == "u" * 16 + "f" * 4


def test_a_period_with_no_label_at_all_is_pending():
    sequence = periods([GOOD] * 10)
    blank = np.full((2, 4), [np.nan, np.nan, np.nan, 0])
    for t in (8, 9):
        empty = {"accuracy": Estimate(), "precision": blank, "recall": blank, "cells": np.zeros((0, 3))}
        sequence[t] = replace(sequence[t], items=0, labelled_share=0, **empty)
    found = timeline(Replay(Periods(sequence, "day", 0.95), Rule(0.01)), ["0"])
    assert [(each.labels_pending, each.gate) for each in found.periods[7:]] == [(False, "pass")] + [
        (True, "unsure")
    ] * 2
    assert found.signals == ()


def test_a_spot_check_is_not_late():
    sequence = periods([GOOD] * 9 + [BAD])
    assert decisions([*sequence[:-1], replace(sequence[-1], labelled_share=0.01, spot_check=True)])[-1] == "f"


def test_a_new_class_that_is_wholly_missed_fails_and_keeps_failing():
    new = np.array([[950, 50, 0], [100, 900, 0], [10, 10, 0]])
    result = judged(new, periods([GOOD] * 9 + [new] * 30))
    assert [check.reason for check in result.gate.checks if check.status == "fail"] == ["new_class"]
    assert [each.gate for each in result.timeline.periods[9:]] == ["fail"] * 31


def test_a_guarded_class_needs_less_evidence():
    usual = np.diag([40] + [90] * 59) + np.roll(np.diag([4] + [10] * 59), 1, axis=1)
    tonight = usual.copy()
    tonight[0, :2] = 33, 11
    for keys, passed in ((USUAL, True), (USUAL | {"positive": "0"}, False)):
        result = judged(tonight, periods([usual] * 30), config(**keys))
        assert (result.gate.passed, result.timeline.periods[-1].gate == "pass") == (passed, passed)


def test_each_nights_gate_is_what_the_replay_later_finds():
    loss = np.zeros((34, 5))
    loss[20:, 0] = np.random.default_rng(3).uniform(0, 0.08, 14)
    matrices = nights(np.random.default_rng(3), 34, 20_000, 0.01, mix=True, loss=loss)
    sequence = periods(matrices)
    nightly = "".join("pf"[not judged(matrices[t], sequence[:t]).gate.passed] for t in range(20, 34))
    assert set(nightly) == {"p", "f"}
    assert nightly == decisions(sequence)[20:]


@pytest.mark.parametrize("traffic", [{"rows": 1000}, {"rows": 100_000, "mix": True, "dip": 0.03}])
def test_ordinary_nights_seldom_fail_or_are_called_unusual(traffic):
    failed, unusual = results(partial(simulated.false_alarms, wobble=0.01, days=120, **traffic), 3).mean(0)
    assert failed <= 0.03
    assert unusual <= 0.02


def test_a_drop_is_caught_at_once_and_a_slide_soon_despite_a_weekend_dip():
    assert results(partial(simulated.drop_is_caught, wobble=0.005, dip=0.03), 6).all()
    assert np.median(results(partial(simulated.slide_is_caught_on, wobble=0.005), 5)) <= 12


@pytest.mark.parametrize("max_drop", [0.01, 0.02])
def test_a_real_year(data, max_drop):
    unusual, of_the_five_worst, failed = simulated.flights_replayed(data, max_drop)
    assert (unusual <= 20, of_the_five_worst, failed <= 15) == (True, 5, True)
