"""One log with a time column gives the whole timeline."""

import datetime as dt
import json

import numpy as np
import openpyxl
import pandas as pd
import pytest

from tests.ingest.shortcuts import assert_accounted, assert_says, table, warnings

USUAL = {"baseline": {"history": "usual"}, "gate": {"max_drop": 0.01}}


def timed(files="log.csv", columns=None, **keys):
    return {"predictions": {"files": files, "columns": {"time": "time"} | (columns or {})}, **keys}


def counts(metrics):
    periods = metrics["timeline"]["periods"]
    return {
        row["start"]: (row["items"], round(row["items"] * (row["accuracy"]["value"] or 0))) for row in periods
    }


def log(days, bad=(), unlabelled=None, rows=2000):
    """Synthetic counts by day from 1 January 2027. On the `bad` days, class a loses 15 points."""
    rng, lines = np.random.default_rng(0), []
    for day in range(days):
        time, share = dt.date(2027, 1, 1) + dt.timedelta(day), 1 - (unlabelled or {}).get(day, 0)
        for actual, other in ("ab", "ba"):
            right = rng.binomial(rows, 0.9 + rng.normal(0, 0.005) - 0.15 * (day in bad and actual == "a"))
            for predicted, n in ((actual, right), (other, rows - right)):
                lines += [
                    (time, actual, predicted, round(n * share)),
                    (time, "", predicted, n - round(n * share)),
                ]
    frame = pd.DataFrame(lines, columns=["time", "actual", "predicted", "n"])
    return frame[frame.n > 0]


@pytest.fixture(scope="module")
def flights(data):
    return data / "flights_log/predictions.csv.gz", pd.read_csv(data / "flights_log/predictions.csv.gz")


@pytest.mark.parametrize(
    ("zone", "every"),
    [("America/New_York", "day"), ("UTC", "day"), ("America/New_York", "week"), ("UTC", "month")],
)
def test_the_flights_of_each_period_are_those_that_pandas_counts(project, data, flights, zone, every):
    path, frame = flights
    metrics = project.build(timed(str(path), time={"zone": zone, "every": every}))
    local = pd.to_datetime(frame.time, utc=True).dt.tz_convert(zone).dt.tz_localize(None)
    starts = local.dt.to_period(every[0].upper()).dt.start_time.dt.strftime("%Y-%m-%d")
    expected = (frame.actual == frame.predicted).groupby(starts).agg(["size", "sum"])
    assert counts(metrics) == {start: tuple(row) for start, row in expected.iterrows()}
    published = json.loads((data / "flights_log/expected.json").read_text())
    assert metrics["overall"]["accuracy"]["value"] == pytest.approx(published["accuracy"])
    assert (metrics["timeline"]["zone"], metrics["timeline"]["every"], metrics["history"]) == (
        zone,
        every,
        None,
    )


def test_few_days_of_flights_are_unusual_or_fail_and_the_worst_are_among_them(project, flights):
    config = timed(str(flights[0]), time={"zone": "America/New_York"}, **USUAL)
    metrics = project.build(config, "--date", "2013-12-31", formats="html,md,xlsx,junit")
    periods = metrics["timeline"]["periods"]
    assert all(row["unusual"] for row in sorted(periods, key=lambda row: row["accuracy"]["value"])[:5])
    assert sum(row["unusual"] for row in periods) <= 20
    assert 0 < sum(row["gate"] == "fail" for row in periods) <= 15
    assert metrics["items"] == periods[-1]["items"]
    assert_accounted(metrics)


@pytest.mark.parametrize("columns", [{}, {"group": "customer"}], ids=str)
def test_the_same_nights_give_the_same_decisions_from_a_history(project, columns):
    frame = pd.concat([log(20, bad=(12, 18, 19), rows=200).assign(customer=n) for n in range(12)])
    project.write("log.csv", frame.to_csv(index=False))
    for time, night in frame.groupby("time"):
        project.write(f"{time}.csv", night.to_csv(index=False))
    columns = {"count": "n"} | columns
    stored = {
        "predictions": {"files": "{date}.csv", "columns": columns},
        "history": {"path": "h.sqlite"},
        **USUAL,
    }
    theirs = project.build(stored, "--date", "2027-01-01..2027-01-20", code=1)
    ours = project.build(timed(columns=columns, **USUAL), "--date", "2027-01-20", code=1)
    assert [row["start"][-2:] for row in ours["timeline"]["periods"] if row["gate"] == "fail"] == [
        "13",
        "19",
        "20",
    ]
    for here, there in zip(*(metrics["timeline"]["periods"] for metrics in (ours, theirs)), strict=True):
        assert (here["gate"], here["unusual"], here["items"]) == (
            there["gate"],
            there["unusual"],
            there["items"],
        )
    assert [(check["name"], check["status"]) for check in ours["gate"]["checks"]] == [
        (check["name"], check["status"]) for check in theirs["gate"]["checks"]
    ]
    assert ours["basis"]["groups"] == theirs["basis"]["groups"]


def test_the_window_and_the_date_choose_the_main_figures_and_every_row_is_accounted_for(project):
    rows = "a,a,2027-01-01,x / a,b,2027-01-02,x / b,b,2027-01-03,y / a,a,,z / a,b,2027-01-04,z"
    project.write("log.csv", table(rows, "actual,predicted,time,region"))
    whole, last = (
        project.build(timed(slices=["region"], time=time), "--date", "2027-01-03", formats="html")
        for time in ({}, {"window": 2})
    )
    assert (whole["items"], whole["rows"]["left_out"], warnings(whole)) == (
        4,
        {"after_date": 1},
        {"undated": {"n": 1}},
    )
    assert last["rows"]["left_out"] == {"no_time": 1, "after_date": 1, "before_window": 1}
    assert [(part["value"], part["items"]) for part in last["slices"]] == [("x", 1), ("y", 1)]
    assert (last["report"]["period_start"], list(warnings(last))) == ("2027-01-02", ["no_time"])
    assert counts(whole) == counts(last) == {"2027-01-01": (1, 1), "2027-01-02": (1, 0), "2027-01-03": (1, 1)}
    assert_accounted(whole)
    assert_accounted(last)


def test_a_missing_night_does_not_pass_as_the_one_before(project):
    project.write("log.csv", log(10).to_csv(index=False))
    message = project.refuses(timed(columns={"count": "n"}, **USUAL), "--date", "2027-01-11")
    assert_says(
        message, "log.csv", "no row is in the day of 2027-01-11", "the latest is 2027-01-10", "time.lag"
    )


@pytest.mark.parametrize("missing", [0.7, 1])
def test_late_labels_raise_no_alarm_and_a_lag_judges_an_earlier_period(project, missing):
    project.write("log.csv", log(20, bad=(17, 19), unlabelled={18: 0.4, 19: missing}).to_csv(index=False))
    config = timed(columns={"count": "n"}, **USUAL) | {"gate": {"max_drop": 0.01, "min": {"accuracy": 0.88}}}
    late = project.build(config, "--date", "2027-01-20")
    assert [row["labels_pending"] for row in late["timeline"]["periods"][-3:]] == [False, True, True]
    assert {check["reason"] for check in late["gate"]["checks"]} == {"labels_pending"}
    lagged = project.build(config | {"time": {"lag": 2}}, "--date", "2027-01-20", code=1)
    assert (lagged["timeline"]["periods"][-1]["start"], lagged["items"]) == ("2027-01-18", 4000)


def test_a_week_that_is_not_over_is_no_fall_in_volume_and_a_lag_counts_weeks(project):
    project.write("log.csv", log(89).to_csv(index=False))  # to a Tuesday
    config = timed(columns={"count": "n"}, time={"every": "week"}, **USUAL)
    running = project.build(config, "--date", "2027-03-30")
    assert (running["items"], running["timeline"]["signals"]) == (2 * 4000, [])
    before = project.build(config, "--date", "2027-03-30", "--set", "time.lag=1")
    assert (before["items"], before["report"]["period_start"], before["report"]["date"]) == (
        7 * 4000,
        "2027-03-22",
        "2027-03-28",
    )


def test_a_later_file_can_settle_the_order_of_day_and_month(project):
    project.write("log-1.csv", table("a,a,03/04/2027 / b,b,05/04/2027", "actual,predicted,time"))
    assert_says(project.refuses(timed("log-*.csv")), "log-1.csv, line 2", "'03/04/2027'", "order: day_first")
    stated = project.build(timed("log-*.csv", time={"order": "month_first"}), "--date", "2028-01-01")
    assert list(counts(stated)) == ["2027-03-04", "2027-05-04"]
    project.write("log-2.csv", table("a,a,13/04/2027", "actual,predicted,time"))
    assert list(counts(project.build(timed("log-*.csv"), "--date", "2028-01-01"))) == [
        "2027-04-03",
        "2027-04-05",
        "2027-04-13",
    ]


def test_typed_times_in_parquet_a_workbook_and_a_join(project):
    moments = pd.to_datetime(["2027-01-02 03:00", "2027-01-02 06:00"])
    frame = pd.DataFrame({"id": [1, 2], "actual": ["a", "b"], "predicted": ["a", "b"], "time": moments})
    frame.to_parquet(project.folder / "naive.parquet")
    frame.assign(time=moments.tz_localize("UTC")).to_parquet(project.folder / "aware.parquet")
    frame.assign(time=moments.date).to_parquet(project.folder / "dates.parquet")
    book = openpyxl.Workbook()
    for row in [list(frame), *frame.astype(object).to_numpy().tolist()]:
        book.active.append(row)
    book.save(project.folder / "log.xlsx")

    def days(file, **keys):
        config = timed(file, time={"zone": "America/New_York"}, **keys)
        return list(counts(project.build(config, "--date", "2027-02-01")))

    assert days("naive.parquet") == days("dates.parquet") == days("log.xlsx") == ["2027-01-02"]
    assert (
        days("aware.parquet")
        == days("aware.parquet", truth={"files": "log.xlsx"})
        == ["2027-01-01", "2027-01-02"]
    )


def test_each_period_is_estimated_where_labels_are_uneven(project):
    day = "fraud,fraud,900,{0} / ok,fraud,100,{0} / fraud,ok,6,{0} / ok,ok,984,{0} / ,ok,98010,{0}"
    project.write(
        "log.csv", table(" / ".join(map(day.format, ("2027-01-01", "2027-01-02"))), "actual,predicted,n,time")
    )
    periods = project.build(timed(columns={"count": "n"}), "--date", "2027-01-02")["timeline"]["periods"]
    assert [(row["items"], row["accuracy"]["value"]) for row in periods] == [(1990, pytest.approx(0.993))] * 2


@pytest.mark.parametrize(
    ("time", "said"),
    [
        ({"zone": "America/NewYork"}, "did you mean America/New_York"),
        ({"zone": "../x"}, "not a time zone"),
        ({"window": 0}, "window"),
    ],
)
def test_mistakes_in_the_keys(project, time, said):
    assert_says(project.refuses(timed(time=time)), said)


def test_the_keys_of_a_time_column_need_one(project):
    assert_says(
        project.refuses({"predictions": {"files": "p.csv"}, "time": {"every": "week"}}),
        "predictions.columns.time",
    )


def test_page_one_says_when_its_figures_cover_more_than_the_day_judged(project):
    project.write("log.csv", log(10).to_csv(index=False))
    for time, first in (({}, 1), ({"window": 3}, 8), ({"window": 1}, None)):
        project.build(timed(columns={"count": "n"}, time=time), "--date", "2027-01-10", formats="md")
        text = (project.folder / "out/summary.md").read_text()
        assert f"go back to {first} January 2027." in text if first else "go back to" not in text
