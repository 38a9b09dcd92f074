import pytest

from tests.ingest.shortcuts import accuracy, assert_says, table, times, warnings
from tests.starter.shortcuts import built, init, made, switch_on, written


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("actual,predicted,cnt", "a,a,900 / a,b,10 / b,a,10 / b,b,80"),
        ("actual,predicted,cnt,percent", "a,a,900,90 / a,b,10,1 / b,a,10,1 / b,b,80,8"),
        ("actual,predicted,0", "a,a,900 / a,b,10 / b,a,10 / b,b,80"),
        ("label,prediction,count(1)", "0,0,900 / 0,1,10 / 1,0,10 / 1,1,80"),
        ("region,actual,predicted,n", "n,a,a,500 / s,a,a,400 / n,a,b,10 / s,b,a,10 / n,b,b,40 / s,b,b,40"),
    ],
)
def test_rows_that_are_already_counted_get_their_count(project, header, rows):
    metrics = built(project, init(project, table(rows, header)))
    assert (metrics["items"], accuracy(metrics), warnings(metrics)) == (1000, 0.98, {})


def test_a_number_beside_single_items_is_only_offered_as_a_count(project):
    rows = " / ".join(f"{n},a,{'ab'[n % 2]},{n % 5 + 1}" for n in range(20))
    assert built(project, init(project, table(rows, "id,actual,predicted,count")))["items"] == 20
    assert "# count: count" in written(project)


def test_a_confidence_that_would_stop_the_build_is_only_offered(project, monkeypatch):
    monkeypatch.setattr("reportgen.starter.preview.ROWS", 10)
    outcome = init(
        project, table(times("10 a,a,0.9 / 10 b,b,0.8 / 1 b,a,high"), "actual,predicted,confidence")
    )
    assert built(project, outcome)["items"] == 21
    assert "# confidence: confidence" in written(project)
    assert_says(outcome.out, "'high' is not a number")


def log(header, *moments):
    return table(
        " / ".join(f"a,a,{moment} / b,a,{moment}" for moment in moments), f"actual,predicted,{header}"
    )


@pytest.mark.parametrize(
    ("header", "moments"),
    [
        ("scored_at", ["2020-01-01T10:00:00Z", "2020-01-02T10:00:00+01:00"]),
        ("when", ["2020-01-01", "2020-01-02"]),
        ("ts", ["1577872800", "1577959200"]),
        ("day,birth_date", ["2020-01-01,1990-05-05", "2020-01-02,1991-05-05"]),
    ],
)
def test_the_one_time_column_is_set_and_a_gate_on_the_usual_range_offered(project, header, moments):
    assert built(project, init(project, log(header, *moments)))["items"] == 4
    assert made(project).predictions.columns.time == header.split(",")[0]
    assert project.build(switch_on(project), "--date", "2020-01-02")["gate"]
    assert (made(project).baseline.history, made(project).history) == ("usual", None)


@pytest.mark.parametrize(
    ("header", "moments"),
    [
        ("day", ["2020-01-01", "2099-01-01"]),
        ("day", ["03/04/2020", "04/04/2020"]),
        ("opened,closed", ["2020-01-01,2020-01-03", "2020-01-02,2020-01-03"]),
        ("birth_date", ["1990-05-05", "1991-05-05"]),
    ],
)
def test_a_time_that_is_in_doubt_or_changes_a_figure_is_only_offered(project, header, moments):
    outcome = init(project, log(header, *moments))
    assert built(project, outcome)["items"] == 4
    assert f"# time: {header.split(',')[0]}" in written(project)
    assert "`time`" in outcome.out


@pytest.mark.parametrize(("header", "cell"), [("account", "1577872800"), ("time", "0.25"), ("day", "3")])
def test_a_number_is_not_taken_for_a_time(project, header, cell):
    assert init(project, log(header, cell)).code == 0
    assert "time:" not in written(project)
