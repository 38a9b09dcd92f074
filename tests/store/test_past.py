import datetime as dt
import hashlib

import pytest

from reportgen import settings
from reportgen.config import Config
from reportgen.store.past import recall
from tests.nights import BAD, CONFIG, GOOD, counts, day, files, night

PINNED = CONFIG | {"baseline": {"history": day(2)}}
WEIGHTED = CONFIG | {"predictions": {"files": "in/{date}.csv", "columns": {"weight": "n"}}}
UNGATED = {"baseline": None, "gate": None}
STORED = {"predictions": CONFIG["predictions"], "gate": CONFIG["gate"]}


def compared_with(result):
    return result["comparison"] and (result["comparison"]["date"], result["comparison"]["model"])


def test_the_first_night_passes_and_says_that_it_had_no_baseline(project):
    result = night(project, 1)
    assert [(check["status"], check["reason"]) for check in result["gate"]["checks"]] == [
        ("unsure", "no_baseline")
    ]
    assert result["comparison"] is None


def test_a_failed_night_is_not_the_standard_until_it_is_accepted(project):
    night(project, 1)
    assert compared_with(night(project, 2, BAD, code=1)) == (day(1), None)
    assert compared_with(night(project, 3, BAD, code=1)) == (day(1), None)
    assert project.run("history", "report.yaml", "--accept", day(3)).code == 0
    assert compared_with(night(project, 4, BAD)) == (day(3), None)


def test_previous_is_of_any_model_and_says_which(project):
    night(project, 1, GOOD, "--set", "model=old")
    result = night(project, 5, BAD, "--set", "model=new", code=1)
    assert compared_with(result) == (day(1), "old")
    assert result["comparison"]["source"] == "history"
    assert result["comparison"]["classes"][0]["recall"]["value"] == pytest.approx(-0.25)


def test_a_backfill_sees_only_what_came_before_it(project):
    night(project, 1)
    night(project, 5)
    result = night(project, 3)
    assert compared_with(result) == (day(1), None)
    assert [run["date"] for run in result["history"]["runs"]] == [day(1), day(3)]
    assert compared_with(night(project, 6)) == (day(5), None)


def test_a_rerun_is_never_its_own_baseline_and_gives_the_same_bytes(project):
    night(project, 1)
    night(project, 2, GOOD - 1)
    first = files(project.folder / "out")
    night(project, 3)
    night(project, 2, GOOD - 1)
    assert files(project.folder / "out") == first


def test_within_a_day_runs_keep_the_order_of_their_first_recording(project):
    night(project, 1, GOOD, "--set", "model=z")
    assert compared_with(night(project, 1, GOOD, "--set", "model=a")) == (day(1), "z")
    assert compared_with(night(project, 1, GOOD, "--set", "model=z")) is None
    assert compared_with(night(project, 2)) == (day(1), "a")


def held_to(config):
    """The date and model of the baseline that a run on the ninth would get."""
    loaded = Config.model_validate(config)
    about = recall(settings.lookback(loaded, dt.date.fromisoformat(day(9)))).baseline.report
    return about.date, about.model


def test_previous_may_be_estimated_but_a_counted_run_prefers_a_counted_one(project):
    night(project, 1, config=WEIGHTED | UNGATED)
    assert held_to(CONFIG) == held_to(WEIGHTED) == (day(1), None)
    night(project, 2, config=CONFIG | UNGATED)
    assert held_to(WEIGHTED) == (day(2), None)
    night(project, 3, config=WEIGHTED | UNGATED)
    assert held_to(WEIGHTED) == (day(3), None)
    assert f"`previous` is {day(3)}" in project.run("history", "report.yaml").out
    assert compared_with(night(project, 4)) == (day(2), None)


def test_on_a_pinned_day_a_counted_run_prefers_a_counted_one(project):
    night(project, 2, GOOD, "--set", "model=counted", config=CONFIG | UNGATED)
    night(project, 2, GOOD, "--set", "model=weighted", config=WEIGHTED | UNGATED)
    assert held_to(PINNED) == (day(2), "counted")
    assert held_to(WEIGHTED | {"baseline": PINNED["baseline"]}) == (day(2), "weighted")


def test_a_date_pins_the_baseline_even_to_a_failed_run(project):
    night(project, 1)
    night(project, 2, BAD, code=1)
    night(project, 3)
    assert compared_with(night(project, 4, BAD, config=PINNED)) == (day(2), None)


def test_a_pinned_date_must_have_a_run_except_on_that_day(project):
    project.write(f"in/{day(3)}.csv", counts())
    error = project.refuses(PINNED, "--date", day(3))
    assert "baseline.history: there is no run of 'job' on 2027-01-02" in error
    assert compared_with(night(project, 2, config=PINNED)) is None
    assert compared_with(night(project, 3, BAD, config=PINNED, code=1)) == (day(2), None)


def test_the_trend_has_one_point_a_day_and_prefers_this_model(project):
    for n, model in [(1, "a"), (1, "b"), (2, "b"), (2, "c"), (3, "b")]:
        night(project, n, GOOD, "--set", f"model={model}")
    runs = night(project, 3, GOOD, "--set", "model=a")["history"]["runs"]
    assert [(run["date"], run["model"]) for run in runs] == [(day(1), "a"), (day(2), "c"), (day(3), "a")]


def test_a_class_that_vanishes_tonight_is_named_and_its_floor_is_unsure(project):
    config = CONFIG | {"gate": {"max_drop": 0.01, "classes": {"cat": {"recall": 0.9}}}}
    night(project, 1, config=config)
    project.write(f"in/{day(2)}.csv", "actual,predicted,n\ndog,dog,900\ncats,cats,9\n")
    checks = project.build(config, "--date", day(2))["gate"]["checks"]
    assert {check["name"]: check["status"] for check in checks if check["reason"] == "no_items"} == {
        "cat.recall": "unsure",
        "max_drop.cat.recall": "unsure",
    }


def test_a_night_that_lost_a_class_can_be_the_next_ones_baseline(project):
    night(project, 1)
    project.write(f"in/{day(2)}.csv", "actual,predicted,n\ndog,dog,900\nowl,owl,9\n")
    signals = project.build(CONFIG, "--date", day(2))["history"]["signals"]
    assert ("mix", "cat") in [(signal["kind"], signal["label"]) for signal in signals]
    assert night(project, 3, code=1)["comparison"]["classes_only_here"] == ["cat"]


@pytest.mark.parametrize("stated", ["kept/metrics.json", "kept", "{date-1d:kept}/metrics.json"])
def test_a_stored_result_is_a_baseline_and_joins_the_record(project, stated):
    night(project, 1, GOOD, "--set", "model=old")
    content = ((project.folder / "out").rename("kept") / "metrics.json").read_bytes()
    result = night(project, 2, BAD, config=STORED | {"baseline": {"result": stated}}, code=1)
    assert compared_with(result) == (day(1), "old")
    assert (result["comparison"]["source"], result["comparison"]["fixed"]) == ("result", None)
    stored = result["inputs"][-1]
    assert stored["path"].startswith("kept")
    assert (stored["role"], stored["bytes"], stored["rows"]) == ("baseline", len(content), 2000)
    assert stored["sha256"] == hashlib.sha256(content).hexdigest()


def test_a_missing_stored_result_points_at_its_key(project):
    project.write(f"in/{day(2)}.csv", counts())
    error = project.refuses(STORED | {"baseline": {"result": "{date-1d}/metrics.json"}}, "--date", day(2))
    assert "baseline.result: 2027-01-01/metrics.json: cannot read it" in error
