"""A run with no labels reports its traffic, and never passes for one that was judged."""

import datetime as dt
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

import reportgen
from reportgen.narrate.digest import digest
from reportgen.store.results import load_result
from tests.conftest import ROOT
from tests.ingest.shortcuts import assert_says, warnings

OUT = Path("out")  # in the project's folder, where the tests run
COLUMNS = {"count": "n", "confidence": "sure"}
LOG = {"predictions": {"files": "log.csv", "columns": COLUMNS | {"time": "time"}}, "truth": "none"}
LOG |= {"time": {"window": 1}}
NIGHT = {"predictions": {"files": "{date}.csv", "columns": COLUMNS}, "history": {"path": "h.sqlite"}}
UNLABELLED = NIGHT | {"truth": "none"}
GATED = NIGHT | {"baseline": {"history": "usual"}, "gate": {"max_drop": 0.01}}


def day(n):
    return str(dt.date(2027, 1, 1) + dt.timedelta(n - 1))


def night(n, a=600, b=300, silent=100, sure=0.8, wrong=0):
    """Synthetic counts. `wrong` of the answers a are really b."""
    rows = [("a", "a", a - wrong, sure + 0.1), ("b", "a", wrong, sure + 0.1), ("b", "b", b, sure - 0.2)]
    frame = pd.DataFrame([*rows, ("b", "", silent, None)], columns=["actual", "predicted", "n", "sure"])
    return frame[frame.n > 0].assign(time=day(n))


def write(project, nights):
    project.write("log.csv", pd.concat(nights).to_csv(index=False))
    for frame in nights:
        project.write(f"{frame.time.iloc[0]}.csv", frame.to_csv(index=False))


def built(project, config, date, code=0, formats="json"):
    """The stored result, which opens only if it is sound."""
    project.build(config, "--date", date, code=code, formats=formats)
    return load_result(OUT)


def said(result):
    short = digest(result)
    return " ".join(map(str, (*short.decision, *short.findings, short.basis)))


def test_the_figures_of_each_day_of_flights_are_those_of_pandas(project, data):
    frame = pd.read_csv(data / "flights_log/predictions.csv.gz").drop(columns="actual")
    frame.loc[::17, "predicted"] = None
    project.write("log.csv", frame.to_csv(index=False))
    source = {"files": "log.csv", "columns": {"time": "time", "confidence": "confidence"}}
    config = {"predictions": source, "truth": "none", "time": {"zone": "America/New_York"}}
    metrics = project.build(config, "--date", "2013-12-31")
    traffic, days = metrics["traffic"], frame.time.str[:10]
    expected = {
        ("items", None): frame.groupby(days).size(),
        ("confidence", None): frame.confidence.groupby(days).mean(),
        ("no_answer", None): frame.predicted.isna().groupby(days).mean(),
    } | {
        ("answer", c): (frame.predicted == c).groupby(days).mean() for c in frame.predicted.dropna().unique()
    }
    assert len(traffic["figures"]) == len(expected)
    for row in traffic["figures"]:
        values = [reading["value"] for reading in (*row["earlier"], row["now"])]
        assert values == pytest.approx(expected[row["metric"], row["label"]].tolist())
    whole = {"items": len(frame), "mean": frame.confidence.mean(), "variance": frame.confidence.var(ddof=0)}
    assert traffic["confidence"] == pytest.approx(whole)
    unusual = [period["start"] for period in traffic["periods"] if period["unusual"]]
    assert {"2013-02-09", "2013-03-08"} <= set(unusual)  # two snowstorms
    assert len(unusual) <= 20


def test_one_night_alone_is_counted_and_nothing_is_judged(project):
    write(project, [night(1)])
    config = {"predictions": NIGHT["predictions"], "truth": "none"}
    result = built(project, config, day(1), formats="html,md,junit,xlsx")
    rows = result.rows
    assert (result.items, rows.read, rows.judged, rows.unanswered, rows.labelled_share) == (1000, 3, 0, 1, 0)
    assert (rows.left_out, result.overall.accuracy.value, result.confusion) == ({"no_truth": 3}, None, ())
    sure = np.repeat([0.9, 0.6], [600, 300])
    assert (result.traffic.confidence.mean, result.traffic.confidence.variance) == pytest.approx(
        (0.8, sure.var())
    )
    assert digest(result).grids[0].rows == [
        ["Items", "1,000", ""],
        ["Average confidence", "0.800", ""],
        ["No answer", "10.0%", "100"],
        ["Answered “a”", "60.0%", "600"],
        ["Answered “b”", "30.0%", "300"],
    ]
    assert_says(said(result), "Get labels before you judge it", "no verdict", "no earlier runs")
    assert_says(said(result), "add labels", "checked by hand")
    body = (OUT / "report.html").read_text().partition("<main>")[2].partition("</main>")[0]
    assert not [word for word in ("badge", "<figure", "–", "Glossary", "Left out") if word in body]
    assert "the model was not judged" in (OUT / "junit.xml").read_text()
    assert openpyxl.load_workbook(OUT / "tables.xlsx").sheetnames == ["Traffic"]


@pytest.mark.parametrize(
    ("tonight", "sentence"),
    [
        ({}, "the day's traffic is ordinary"),
        (
            {"a": 300, "b": 150, "silent": 50},
            "fewer items than usual,.* 500, against a usual range of 769 to 1,300",
        ),
        (
            {"a": 1200, "b": 600, "silent": 200},
            "more items than usual,.* 2,000, against a usual range of 769 to 1,300",
        ),
        ({"a": 540, "b": 270, "silent": 190}, "more items than usual get no answer.* 19.0%"),
        ({"silent": 0}, "fewer items than usual get no answer.* 0%"),
        ({"sure": 0.7}, "less confident than usual.* 0.700"),
        ({"sure": 0.9}, "more confident than usual.* 0.900"),
        ({"a": 400, "b": 500}, "“b” more often than usual.* 50.0%"),
        ({"a": 900, "b": 0}, "“a” more often than usual.* 90.0%.*Also, it answers “b” less often"),
    ],
)
def test_what_is_unusual_is_said(project, tonight, sentence):
    write(project, [*map(night, range(1, 15)), night(15, **tonight)])
    text = said(built(project, LOG, day(15)))
    assert re.search(sentence, text), text
    assert ("Look into this run" in text) == bool(tonight) == ("unusual on 1 of 8 days" in text)
    assert ("all the data arrived" in text) == ("items than usual," in sentence)
    assert ("ordinary on all 8 days" in text) == (not tonight)


def test_a_history_gives_what_a_time_column_does(project):
    write(project, [night(n, a=600 + 7 * (n % 3), sure=0.8 - 0.1 * (n > 9)) for n in range(1, 12)])
    assert "ready on 8 January 2027" in said(built(project, LOG, day(3)))
    stored, timed = built(project, UNLABELLED, f"{day(1)}..{day(11)}"), built(project, LOG, day(11))
    assert stored.traffic == timed.traffic
    assert "unusual since 10 January 2027" in said(stored)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_format_is_drawn_again_from_the_stored_result(project, language, tmp_path):
    write(project, [*map(night, range(1, 10)), night(10, a=100)])
    built(project, LOG | {"language": language, "gate": {"min": {"items": 900}}}, day(10), code=1)
    formats = ["html", "md", "xlsx", "junit", *["pdf"] * (language == "en")]
    paths = reportgen.load(OUT).save(tmp_path / "again", formats)
    assert len(paths) == len(formats) + 1
    assert (tmp_path / "again/report.html").read_text().count("<figure") == 4


def test_a_gate_never_passes_the_model(project):
    write(project, [night(1)])
    result = built(project, UNLABELLED | {"gate": {"min": {"items": 900, "coverage": 0.8}}}, day(1))
    assert [(check.name, check.status) for check in result.gate.checks if check.status != "pass"] == [
        ("model_judged", "unsure")
    ]
    assert_says(said(result), "The gate did not judge the model", "no approval")
    with pytest.raises(AssertionError, match="did not judge the model"):
        reportgen.load(OUT).require()
    failed = built(project, UNLABELLED | {"gate": {"min": {"coverage": 0.95}}}, day(1), code=1)
    assert_says(
        said(failed), "1 failed", "it answers 90% of the items, and the gate requires 95%", "no verdict"
    )
    for key in ({"gate": {"min": {"accuracy": 0.9}}}, {"slices": ["time"]}):
        assert_says(project.refuses(UNLABELLED | key), "no answer is right or wrong")


def test_a_period_that_awaits_its_labels_says_so(project):
    write(project, [*map(night, range(1, 10)), night(10).assign(actual="")])
    config = GATED | {"predictions": LOG["predictions"], "slices": ["time"], "positive": "a"}
    text = said(built(project, config, day(10), formats="html,xlsx,junit"))
    assert_says(text, "Wait for the labels", "those of 9 January 2027", "traffic is ordinary", "again")
    for floor in ({"items": 500}, {"labelled_share": 0.5}):
        built(project, config | {"gate": {"min": floor}}, day(10), code=1)


@pytest.mark.parametrize("baseline", ["usual", "previous"])
def test_nights_without_labels_clear_no_regression(project, baseline):
    write(project, [night(n, wrong=200 * (n > 8)) for n in range(1, 13)])
    gated = GATED | {"baseline": {"history": baseline}}
    built(project, gated, f"{day(1)}..{day(9)}", code=1)
    between = built(project, UNLABELLED, day(10))
    assert_says(said(between), "9 January 2027, failed the gate", "traffic is ordinary")
    built(project, UNLABELLED | {"gate": {"min": {"items": 5000}}}, day(11), code=1)
    with closing(sqlite3.connect(project.folder / "h.sqlite")) as db, db:
        db.execute("UPDATE runs SET accepted = 1 WHERE date = ?", [day(11)])
    after = built(project, gated, day(12), code=1, formats="html")
    assert [(row.items, row.labels_pending) for row in after.timeline.periods[-3:-1]] == [(0, True)] * 2


def test_a_night_without_labels_is_no_baseline_and_replaces_none(project):
    write(project, list(map(night, (1, 2, 3))))
    built(project, UNLABELLED, day(1))
    stored = OUT.rename(project.folder / "unlabelled")
    for baseline in ({"history": day(1)}, {"result": str(stored)}):
        assert_says(project.refuses(GATED | {"baseline": baseline}, "--date", day(2)), "had no labels")
    built(project, NIGHT | {"history": {"path": "h.sqlite", "required": True}}, day(2), code=1)
    built(project, NIGHT, day(2))
    assert "labelled_run_kept" in warnings(project.build(UNLABELLED, "--date", day(2)))
    assert built(project, GATED | {"baseline": {"history": "previous"}}, day(3)).comparison.date == day(2)


def test_a_history_of_the_first_format_serves_for_the_traffic(project):
    with closing(sqlite3.connect(project.folder / "h.sqlite")) as db:
        db.executescript((ROOT / "tests/fixtures/format-1/history.sql").read_text(encoding="utf-8"))
        runs = dict(db.execute("SELECT date, items FROM runs ORDER BY date, id"))
    write(project, [night(400)])
    result = built(project, UNLABELLED | {"name": "router"}, day(400), formats="html")
    assert [period.start for period in result.traffic.periods] == [*runs, day(400)]
    assert result.traffic.last_labelled.date == max(runs)


def test_a_night_with_no_answer_at_all(project):
    write(project, [*map(night, range(1, 8)), night(8, a=0, b=0, silent=1000)])
    assert_says(project.refuses(UNLABELLED, "--date", day(8)), "no row has an answer", "`classes`")
    result = built(project, UNLABELLED, f"{day(1)}..{day(8)}", formats="md")
    assert_says(said(result), "it gave no usable answer at all", "1,000 empty answers")
