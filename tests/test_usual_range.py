"""A nightly job held to its usual range, through the command."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.nights import BAD, CONFIG, GOOD, counts, day, metrics, night, query

USUAL = CONFIG | {"baseline": {"history": "usual"}}
REQUIRED = {"history": {"path": "history.sqlite", "required": True}}


def filled_in(project, nights, *arguments, config=USUAL):
    """Build a range of dates; None is a night with no file."""
    for n, found in enumerate(nights, 1):
        if found:
            project.write(f"in/{day(n)}.csv", counts(found))
    dates = f"{day(1)}..{day(len(nights))}"
    return project.run(
        "build", project.write("report.yaml", config), "--date", dates, "--format", "json", *arguments
    )


def test_a_drop_fails_against_the_usual_range_until_it_is_accepted(project):
    assert filled_in(project, [GOOD] * 7 + [BAD]).code == 1
    result = night(project, 9, BAD, config=USUAL, code=1)
    recall = result["comparison"]["classes"][0]["recall"]
    assert (recall["before"], recall["after"]) == pytest.approx((0.95, 0.7))
    assert (result["comparison"]["periods"], result["comparison"]["baseline_items"]) == (7, 14_000)
    assert [period["unusual"] for period in result["timeline"]["periods"]] == [False] * 7 + [True] * 2
    assert f"nothing before {day(9)} counts" in project.run("history", "report.yaml", "--accept", day(9)).out
    result = night(project, 10, BAD, config=USUAL)
    assert [(check["status"], check["reason"]) for check in result["gate"]["checks"]] == [
        ("unsure", "not_ready")
    ]
    assert result["timeline"]["reference"]["ready_on"] == day(16)


def test_since_starts_a_new_level(project):
    assert filled_in(project, [GOOD] * 7 + [BAD] * 8, config=USUAL | {"time": {"since": day(8)}}).code == 0
    assert metrics(Path("output/job", day(15)))["timeline"]["reference"]["first"] == day(8)


def test_weighted_nights_are_stored_with_their_weights(project):
    config = USUAL | {"predictions": {"files": "in/{date}.csv", "columns": {"count": "n", "weight": "w"}}}
    for n in range(1, 9):
        project.write(f"in/{day(n)}.csv", "actual,predicted,n,w\na,a,90,1\na,b,10,3\nb,b,80,5\nb,a,20,2\n")
    found = project.build(config, "--date", f"{day(1)}..{day(8)}")["comparison"]
    precision = found["classes"][0]["precision"]
    assert (precision["before"], precision["after"]) == pytest.approx((90 / 130, 90 / 130))


def test_a_history_of_format_1_serves_as_the_usual_range(project):
    with closing(sqlite3.connect("history.sqlite")) as db:
        db.executescript(
            (Path(__file__).parent / "fixtures/format-1/history.sql").read_text(encoding="utf-8")
        )
    cells = query("history.sqlite", "SELECT metrics_json ->> 'confusion' FROM results")[-1][0]
    rows = (f"{cell['actual']},{cell['predicted'] or ''},{cell['count']}\n" for cell in json.loads(cells))
    project.write("p.csv", "actual,predicted,n\n" + "".join(rows))
    config = USUAL | {"name": "router", "predictions": {"files": "p.csv", "columns": {"count": "n"}}}
    found = project.build(config, "--date", f"{day(8)}..{day(14)}")["timeline"]
    assert (found["reference"]["first"], found["reference"]["periods"]) == (day(7), 7)
    assert [period["items"] for period in found["periods"][:4]] == [599, 599, 899, 899]
    assert found["periods"][-1]["gate"] == "pass"


@pytest.mark.parametrize(
    ("nights", "code"), [([GOOD, BAD, GOOD], 0), ([GOOD, GOOD, BAD], 1), ([GOOD, None, BAD], 2)]
)
def test_a_range_of_dates_goes_on_to_its_end(project, nights, code):
    outcome = filled_in(project, nights, "--quiet", config=CONFIG)
    assert (outcome.code, outcome.out) == (code, "")
    built = [day(n) for n, found in enumerate(nights, 1) if found]
    assert [date for (date,) in query("history.sqlite", "SELECT date FROM runs")] == built
    assert sorted(path.name for path in Path("output/job").iterdir()) == [*built, "index.html"]
    assert (f"{day(2)}: " in outcome.err) == (nights[1] != GOOD)


@pytest.mark.parametrize(
    ("dates", "message"),
    [(f"{day(2)}..{day(1)}", "ends before it begins"), (f"{day(1)}..", "is not a date")],
)
def test_a_bad_range(project, dates, message):
    assert message in project.refuses(USUAL, "--date", dates)


@pytest.mark.parametrize("config", [USUAL, CONFIG, {"name": "job", "predictions": CONFIG["predictions"]}])
def test_a_lost_history_fails_until_a_run_is_accepted(project, config):
    config = config | REQUIRED
    night(project, 1, GOOD, "--set", "history.required=false", config=config)
    night(project, 2, config=config)
    Path("history.sqlite").unlink()
    for n in (3, 4):
        first = night(project, n, BAD, config=config, code=1, formats="junit,html")["gate"]["checks"][0]
        assert (first["name"], first["status"]) == ("history.required", "fail")
    project.run("history", "report.yaml", "--accept", day(4))
    night(project, 5, BAD, config=config)


def test_a_history_cut_to_nothing_gives_a_warning_that_quiet_does_not_hide(project):
    assert filled_in(project, [GOOD], "--quiet").err == ""
    Path("history.sqlite").write_bytes(b"")
    assert (
        "warning: The history file history.sqlite was there but empty"
        in filled_in(project, [GOOD], "--quiet").err
    )


def test_a_lag_judges_an_earlier_day(project):
    project.write(f"in/{day(7)}.csv", counts())
    config = project.write("report.yaml", USUAL | {"time": {"lag": 3}})
    assert project.run("build", config, "--date", day(10), "--format", "json").code == 0
    assert metrics(Path("output/job", day(7)))["timeline"]["periods"][-1]["start"] == day(7)
    assert query("history.sqlite", "SELECT date FROM runs") == [(day(7),)]


@pytest.mark.parametrize(
    ("time", "message"),
    [
        ({"lag": 1}, "no earlier day to read"),
        ({"since": day(1)}, "needs `history`"),
        ({"since": "1/2/27"}, "not a date"),
    ],
)
def test_a_time_key_that_could_do_nothing_is_refused(project, time, message):
    project.write("p.csv", counts())
    assert message in project.refuses({"predictions": {"files": "p.csv"}, "time": time})


def test_a_late_night_is_judged_when_it_is_built_again(project):
    filled_in(project, [GOOD] * 7)
    project.write(f"in/{day(8)}.csv", counts(BAD) + ",cat,1600\n,dog,2400\n")
    assert project.build(USUAL, "--date", day(8))["timeline"]["periods"][-1]["labels_pending"]
    assert night(project, 9, config=USUAL)["comparison"]["periods"] == 7
    night(project, 8, BAD, config=USUAL, code=1)
    eighth = night(project, 9, config=USUAL)["timeline"]["periods"][7]
    assert (eighth["labels_pending"], eighth["unusual"], eighth["passed"]) == (False, True, False)


@pytest.mark.parametrize(("flagged", "reviewed", "code"), [(200, 1, 1), (800, 0.3, 0)])
def test_with_labels_mostly_for_flagged_items_fewer_flags_are_not_late_labels(
    project, flagged, reviewed, code
):
    def rows(found, share):
        """Of 1,000 cats and 9,000 dogs. That share of the flagged is labelled, and 5% of the rest."""
        labelled = {
            "cat,cat": found * share,
            "dog,cat": 100 * share,
            "cat,dog": (1000 - found) / 20,
            "dog,dog": 445,
        }
        unlabelled = {",cat": (found + 100) * (1 - share), ",dog": (9900 - found) * 0.95}
        return "actual,predicted,n\n" + "".join(
            f"{cell},{round(n)}\n" for cell, n in (labelled | unlabelled).items()
        )

    for n in range(1, 9):
        project.write(f"in/{day(n)}.csv", rows(800, 1) if n < 8 else rows(flagged, reviewed))
    result = project.build(USUAL, "--date", f"{day(1)}..{day(8)}", code=code)
    assert result["basis"]["reason"] == "uneven_labels"
    assert result["timeline"]["periods"][-1]["labels_pending"] == (reviewed < 1)
