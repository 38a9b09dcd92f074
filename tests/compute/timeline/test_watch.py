"""The usual range of traffic is quiet on ordinary nights, and sees a real change."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.timeline import CHANGES, UNLABELLED, change_is_seen, unlabelled_nights, unusual_share
from reportgen.compute.timeline.watch import CONFIDENCE, ITEMS, Watch


@pytest.fixture
def rng():
    return np.random.default_rng(1)


def scaled(night, factor):
    return replace(night, items=int(night.items * factor), counts=night.counts * factor)


@pytest.mark.parametrize("traffic", UNLABELLED.values(), ids=UNLABELLED)
def test_ordinary_nights_are_seldom_unusual(rng, traffic):
    assert unusual_share(rng, days=300, rows=100_000, **traffic) <= 0.04


@pytest.mark.parametrize("change", CHANGES)
def test_a_real_change_is_seen_on_its_first_night(rng, change):
    assert all(change_is_seen(rng, change, rows=100_000, weekend=0.6) for _ in range(3))


def test_a_figure_is_unusual_exactly_when_it_is_outside_the_range_shown(rng):
    watch = Watch(unlabelled_nights(rng, 60, 300, classes=20, wobble=0.5, change="items"), "day")
    for t, value in enumerate(watch.values):
        _, low, high = watch.range(t, np.arange(len(value)))
        assert ((value > high + 1e-9) * 1 - (value < low - 1e-9)).tolist() == watch.sides[t].tolist()
    assert watch.sides.any()


def test_one_wild_night_does_not_hide_the_next(rng):
    nights = unlabelled_nights(rng, 36, 10_000, change="items")
    nights[15] = scaled(nights[15], 0.001)
    assert np.flatnonzero(Watch(nights, "day").sides[:, ITEMS]).tolist() == [15, 35]


def test_a_change_that_holds_for_a_week_or_is_accepted_becomes_usual(rng):
    nights = [scaled(night, 1 + 2 * (t >= 30)) for t, night in enumerate(unlabelled_nights(rng, 45, 10_000))]
    assert np.flatnonzero(Watch(nights, "day").sides[:, ITEMS]).tolist() == list(range(30, 37))
    assert not Watch(nights, "day", since=nights[30].start).sides[:, ITEMS].any()
    nights[30] = replace(nights[30], accepted=True)
    assert np.flatnonzero(Watch(nights, "day").sides[:, ITEMS]).tolist() == [30]


def test_a_figure_needs_seven_periods_of_its_own(rng):
    nights = unlabelled_nights(rng, 20, 10_000, change="confidence")
    assert Watch(nights, "day").sides[-1, CONFIDENCE] == -1
    watch = Watch([*(replace(night, confidence=None) for night in nights[:-1]), nights[-1]], "day")
    assert watch.judged.tolist() == [False] * 7 + [True] * 13
    assert not watch.sides[-1].any()
