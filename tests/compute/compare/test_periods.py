import datetime as dt
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from benchmarks.gate import FALSE_ALARMS, history, rate_of
from benchmarks.simulated import model
from reportgen.compute import Past
from reportgen.compute.compare.periods import as_past, signals
from reportgen.result.values import Estimate
from tests.compute.helpers import of_matrix

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

USUAL = np.array([[900, 100], [100, 900]])


def recall_signals(recalls, **keys):
    found = signals(history(np.random.default_rng(0), recalls, **keys), 0.95)
    return [each for each in found if (each.metric, each.label) == ("recall", "0")]


def trend_of(*nights):
    runs = [as_past(of_matrix(counts, day=day)) for day, counts in enumerate(nights[:-1])]
    return of_matrix(nights[-1], Past(None, runs), day=len(runs)).history


def kinds(*nights):
    return [(each.kind, each.label) for each in trend_of(*nights).signals]


@pytest.mark.parametrize(("after", "kind"), [(0.8, "drop"), (0.98, "rise")])
def test_a_step_is_called_out_on_its_night(after, kind):
    [signal] = recall_signals([0.9] * 20 + [after])
    assert (signal.kind, signal.since) == (kind, "night 20")
    assert (signal.before, signal.after) == pytest.approx((0.9, after), abs=0.03)


@pytest.mark.parametrize("nights", [2, 5, 10])
def test_a_step_that_lasts_stays_a_drop_with_its_date_and_its_two_levels(nights):
    [signal] = recall_signals([0.9] * 20 + [0.8] * nights)
    assert (signal.kind, signal.since) == ("drop", "night 20")
    assert (signal.before, signal.after) == pytest.approx((0.9, 0.8), abs=0.02)


def test_a_slide_that_no_single_night_shows_is_a_decline():
    [signal] = recall_signals(np.linspace(0.92, 0.84, 30))
    assert (signal.kind, signal.since) == ("decline", "night 1")
    assert signal.before - signal.after == pytest.approx(0.055, abs=0.015)


def test_a_fall_that_has_been_mended_and_a_slow_rise_are_no_news():
    assert recall_signals([0.9] * 10 + [0.8] * 18 + [0.9] * 2) == []
    assert recall_signals(np.linspace(0.84, 0.92, 30)) == []


def test_rates_that_wander_from_night_to_night_are_no_decline():
    def declines(rng):
        runs = history(rng, rng.normal(0.85, 0.03, 8), classes=2, per_class=100_000)
        return any(each.since != "night 7" for each in signals(runs, 0.95))

    assert rate_of(declines, 100) <= 0.03


def test_a_change_under_a_point_is_no_news_however_certain():
    assert kinds(USUAL * 10**6, np.array([[895, 105], [100, 900]]) * 10**6) == []


def test_an_estimate_counts_for_what_its_interval_is_worth_and_not_for_its_population():
    def runs(estimated):
        run = as_past(of_matrix(USUAL * 1000))
        return [
            replace(run, estimated=estimated, accuracy=Estimate(p, p - 0.05, p + 0.05)) for p in (0.9, 0.87)
        ]

    assert [each.kind for each in signals(runs(False), 0.95)] == ["drop"]
    assert signals(runs(True), 0.95) == []


def test_volume_is_called_out_when_it_leaves_what_two_weeks_saw():
    week = [USUAL] * 5 + [USUAL // 4] * 2
    assert kinds(*week, *week[:6]) == []
    assert kinds(*week, USUAL * 11 // 10) == []
    for tonight in (USUAL // 10, USUAL * 2):
        [signal] = trend_of(*week, tonight).signals
        assert (signal.kind, signal.before, signal.after) == ("volume", 2000, tonight.sum())


def test_a_shift_in_the_mix_of_classes_is_called_out():
    found = trend_of(np.diag([1000, 1000, 1000]), np.diag([1500, 1000, 500])).signals
    assert {each.label: each.after for each in found if each.kind == "mix"} == {"0": 1 / 2, "2": 1 / 6}


def test_a_class_that_vanishes_is_a_shift_in_the_mix():
    assert ("mix", "2") in kinds(np.diag([1000, 1000, 30]), np.diag([1000, 1000]))


def test_a_label_that_changes_case_is_the_same_class(project):
    config = {"predictions": {"files": "p.csv"}, "history": {"path": "h.sqlite"}}
    for day, spam in (("2027-01-01", "Spam"), ("2027-01-02", "spam")):
        project.write("p.csv", "actual,predicted\n" + f"{spam},{spam}\nham,ham\n" * 200)
        found = project.build(config, "--date", day)["history"]
    assert found["signals"] == []
    assert all(point["value"] == 1 for series in found["series"] for point in series["points"])


def test_charts_lead_with_the_class_that_changed_and_have_a_point_for_every_run():
    tonight = np.diag([1000] * 6)
    tonight[4, 4:] = 700, 300
    found = trend_of(np.diag([1000] * 4), np.diag([1000] * 6), tonight)
    assert [(each.metric, each.label) for each in found.series[:3]] == [
        ("accuracy", None),
        ("precision", "4"),
        ("recall", "4"),
    ]
    assert [point.value for point in found.series[2].points] == [None, 1, 0.7]


@pytest.mark.parametrize("name", [name for name in FALSE_ALARMS if name.startswith("Trends")])
def test_quiet_nights_seldom_raise_a_signal(name):
    assert rate_of(FALSE_ALARMS[name], 150) <= 0.06


def test_a_lasting_drop_from_night_21_is_named_that_night_and_keeps_failing(project):
    config = {
        "predictions": {"files": "{date}.csv", "columns": {"count": "n"}},
        "history": {"path": "h.sqlite"},
        "baseline": {"history": "previous"},
        "gate": {"max_drop": 0.01},
    }
    rng, path = np.random.default_rng(0), project.write("report.yaml", config)
    for night in range(1, 31):
        day = dt.date(2027, 1, night).isoformat()
        counts = pd.DataFrame(rng.multinomial(1000, model([0.9 - 0.1 * (night >= 21)] + [0.9] * 9))[:, :10])
        project.write(f"{day}.csv", counts.stack().rename_axis(["actual", "predicted"]).rename("n").to_csv())
        if night < 21:
            project.run("build", path, "--date", day, "--format", "json")
        else:
            result = project.build(path, "--date", day, code=1)
            first = result["history"]["signals"][0]
            assert [first[key] for key in ("kind", "metric", "label", "since")] == [
                "drop",
                "recall",
                "0",
                "2027-01-20",
            ]
            assert result["comparison"]["date"] == "2027-01-20"
