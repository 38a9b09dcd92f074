"""A query wherever files can stand, on SQLite: each gives what the same rows do in a file."""

import csv
import datetime as dt
import io
import os
import random
import sqlite3
from contextlib import closing
from decimal import Decimal

import pandas as pd
import pytest

import reportgen
from reportgen.config import sql
from reportgen.ingest.sources import drivers
from reportgen.ingest.sources.queries import Spool
from tests.ingest.shortcuts import assert_says, cells, warnings

DATABASE = "sqlite:///scores.db"
MODELS = ["forest", "it's; --"]


def log():
    draw = random.Random(0)
    for n in range(120):
        truth = draw.choice("abc")
        new, old = (truth if draw.random() < right else draw.choice("abc") for right in (0.8, 0.5))
        yield n, f"2027-01-0{n % 3 + 1}", truth, new, old, 2.0**-600 * (n % 4 + 1)


class Scores:
    """A project with a database."""

    def __init__(self, project):
        self.project, self.path, self.exports = project, project.folder / "scores.db", 0
        self.run("create table log (id, day, actual, predicted, old, weight)")
        self.run("insert into log values (?, ?, ?, ?, ?, ?)", list(log()))
        self.run("create table long as select id, actual, predicted, 'forest' as model from log")
        self.run("insert into long select id, actual, old, ? from log", [MODELS[1:]])

    def run(self, statement, rows=((),)):
        with closing(sqlite3.connect(self.path)) as connection, connection:
            connection.executemany(statement, rows)

    def exported(self, query, **keys):
        with closing(sqlite3.connect(self.path)) as connection:
            cursor, text = connection.execute(query), io.StringIO()
            csv.writer(text).writerows([[column[0] for column in cursor.description], *cursor])
        self.exports += 1
        return {"files": self.project.write(f"{self.exports}.csv", text.getvalue()).name, **keys}


def asked(query, **keys):
    return {"database": DATABASE, "query": query, **keys}


@pytest.fixture
def scores(project):
    return Scores(project)


@pytest.fixture
def sent(monkeypatch):
    """Each statement that SQLite is sent, in small batches."""
    statements, connect = [], sqlite3.connect

    def traced(*arguments, **keys):
        connection = connect(*arguments, **keys)
        if keys.get("uri"):
            connection.set_trace_callback(lambda text: text.startswith("select") and statements.append(text))
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    monkeypatch.setattr(drivers, "BATCH_CELLS", 100)
    return statements


def figures(metrics):
    said = {
        "warnings": list(warnings(metrics)),
        "rows_in": [(it["role"], it["rows"]) for it in metrics["inputs"]],
    }
    return {key: value for key, value in metrics.items() if key not in ("report", "inputs")} | said


ALL, ANSWERS, TRUTHS = "select * from log", "select id, predicted from log", "select id, actual from log"
OLD, BY_ID = "select id, actual, old as predicted from log", " order by id"
PAIRS = len({(actual, predicted) for _, _, actual, predicted, *_ in log()})
CROSSTAB = "select actual, sum(old = 'a') a, sum(old = 'b') b, sum(old = 'c') c from log group by 1"
CONFIGS = {
    "counts": lambda of: {
        "predictions": of(
            "select actual, old, count(*) n from log group by 1, 2",
            columns={"predicted": "old", "count": "n"},
        )
    },
    "two passes": lambda of: {"predictions": of(ALL, columns={"weight": "weight", "time": "day"})},
    "truth": lambda of: {"predictions": of(ANSWERS), "truth": of(f"{TRUTHS} order by id desc")},
    "position": lambda of: {
        "predictions": of(ANSWERS + BY_ID),
        "truth": of(TRUTHS + BY_ID, match="position"),
    },
    "baseline": lambda of: {"predictions": of(ALL), "baseline": of(OLD)},
    "baseline column": lambda of: {"predictions": of(ALL), "baseline": {"columns": {"predicted": "old"}}},
    "corrections": lambda of: {
        "predictions": of(ALL),
        "corrections": of("select 1 id, 'a' actual union select 2, 'b'"),
    },
    "matrix": lambda of: {"matrix": of(CROSSTAB, rows="actual")},
    "bare matrix": lambda of: {
        "matrix": of("select 5 a, 1 b union select 2, 7 order by 2", rows="actual", labels="header")
    },
    "classes": lambda of: {
        "predictions": of(ALL),
        "classes": of("select distinct actual label, 'The ' || actual name from log"),
    },
    "spot check": lambda of: {"predictions": of(ANSWERS), "spot_check": of(f"{TRUTHS} where id < 40")},
    "long table": lambda of: {"predictions": of("select * from long", columns={"model": "model"})},
    "models": lambda of: {
        "models": [{"model": "new", **of(ANSWERS)}, {"model": "old", **of(OLD)}],
        "truth": of(TRUTHS),
    },
    "model columns": lambda of: {
        "predictions": of(ALL),
        "models": ["new", {"model": "old", "columns": {"predicted": "old"}}],
    },
    "mixed types": lambda of: {
        "predictions": of(
            "select column1 actual, column2 predicted from (values (1, 1.0), ('1', 2), (2.0, '2'), "
            "('x', null), (null, 1), (9007199254740993, 9007199254740992), ('x', 'x'))"
        )
    },
}


@pytest.mark.parametrize("name", CONFIGS)
def test_a_query_is_sent_once_and_gives_what_its_export_does(project, scores, sent, name):
    metrics = project.build(CONFIGS[name](asked), "--date=2027-01-03")
    assert sorted(sent) == sorted({file["query"] for file in metrics["inputs"]})
    assert figures(metrics) == figures(project.build(CONFIGS[name](scores.exported), "--date=2027-01-03"))


def test_a_baseline_or_a_model_inherits_the_database_unless_it_names_files(project, scores):
    new, old = scores.exported(ALL, encoding="cp1252"), scores.exported(OLD, delimiter=",")
    expected = project.build({"predictions": new, "baseline": old})["comparison"]
    files = {"models": [{"model": "new", **new}, {"model": "old", **old}]}
    ranking = project.build(files | {"predictions": new, "baseline": old})["ranking"]
    for ours, theirs in [(asked(ALL), {"query": OLD}), (asked(ALL), old), (new, asked(OLD))]:
        assert project.build({"predictions": ours, "baseline": theirs})["comparison"] == expected
        models = {"predictions": ours, "models": ["new", {"model": "old", **theirs}], "model": "new"}
        both = project.build(models | {"baseline": theirs})
        assert (both["ranking"], both["comparison"]) == (ranking, expected)
    entries = [{"model": "new", "query": ALL}, {"model": "old", "query": OLD}]
    assert (
        project.build({"predictions": {"database": DATABASE}, "models": entries})["ranking"]
        == project.build(files)["ranking"]
    )


def test_a_models_name_stays_text(project, scores):
    expected = project.build(CONFIGS["long table"](asked))["ranking"]
    config = {"predictions": asked("select * from long where model = '{model}' -- {model}"), "models": MODELS}
    assert project.build(config)["ranking"] == expected
    assert sql.with_model('select "{model}" from t', 'a"b') == 'select "a""b" from t'
    assert sql.with_model("select * from t_{model}", "v2") == "select * from t_v2"


def test_a_date_in_the_query_gives_a_folder_for_each_night(project, scores):
    source = asked(f"{ALL} where day = '{{date}}' and '{{date-1d:%Y}}' < '2028';", days=2)
    project.write("night.yaml", {"predictions": source, "time": {"lag": 1}})
    outcome = project.run("build", "night.yaml", "--format=json", "--date=2027-01-03..2027-01-05")
    assert outcome.code == 2
    assert_says(
        outcome.err, "2027-01-05: night.yaml, line 3: predictions.query", "no rows", "day = '2027-01-04' and"
    )
    folders = sorted(project.folder.glob("output/night/2*"))
    assert [folder.name for folder in folders] == ["2027-01-02", "2027-01-03"]
    result = reportgen.load(folders[0]).to_dict()
    assert (result["items"], result["warnings"]) == (80, [])
    assert [file["query"][-32:] for file in result["inputs"]] == [
        "'2027-01-01' and '2026' < '2028'",
        "'2027-01-02' and '2027' < '2028'",
    ]


@pytest.mark.parametrize("place", ["{date:%Y%m%d}", "log_{date:%Y_%m}", "[{date}]", "' {date}'", "-- {date}"])
def test_a_date_needs_no_quotes_where_it_is_no_arithmetic(place):
    assert sql.bare_date(f"select {place}") is None


def test_mistakes_and_a_draw_are_those_of_the_export_in_any_order(project, scores, sent):
    for name, of, order in [("file", scores.exported, ""), ("query", asked, " order by id desc")]:
        classes = of("select distinct actual as label from log")
        project.write("all.yaml", {"predictions": of(ALL), "classes": classes})
        project.write("new.yaml", {"predictions": of(ANSWERS + order), "classes": classes})
        assert project.run("mistakes", "all.yaml", "--out", f"{name}/wrong.csv").code == 0
        assert project.run("sample", "new.yaml", "--out", f"{name}/drawn.csv", "--size", 30).code == 0
    assert len(sent) == 4
    for sheet in ("wrong.csv", "drawn.csv", "drawn.draw.json"):
        assert (project.folder / "query" / sheet).read_bytes() == (
            project.folder / "file" / sheet
        ).read_bytes()
    drawn = ", ".join(map(str, pd.read_csv("query/drawn.csv")["id"]))
    config = {"predictions": asked(ANSWERS), "spot_check": asked(f"{TRUTHS} where id in ({drawn})")}
    assert "no_draw_record" in warnings(project.build(config))
    (project.folder / "query/drawn.draw.json").rename("drawn.draw.json")
    assert "no_draw_record" not in warnings(project.build(config))


def test_a_frame_takes_the_place_of_the_query(project, scores):
    frame = pd.read_csv(scores.exported(ALL)["files"])
    unset = {"database": "${NO_SUCH}", "query": ALL}
    path = project.write("report.yaml", {"predictions": unset, "baseline": {"query": OLD}})
    old = frame.assign(predicted=frame["old"])
    expected = project.build(project.write("x.yaml", CONFIGS["baseline"](asked)))
    assert (
        reportgen.evaluate(frame, config=path, baseline=old).to_dict()["comparison"] == expected["comparison"]
    )
    project.write("report.yaml", {"predictions": unset, "baseline": asked(OLD)})
    assert reportgen.evaluate(frame, config=path).to_dict()["comparison"] == expected["comparison"]


def test_the_path_is_relative_to_the_config_and_may_hold_any_mark(project, scores):
    config = project.write("deep/report.yaml", {"predictions": asked(ALL, database="sqlite:///a b?#%41.db")})
    scores.path.rename(path := config.with_name("a b?#%41.db"))
    assert sum(cells(project.build(config)).values()) == 120
    assert project.build({"predictions": asked(ALL, database=f"sqlite:///{path}")})["items"] == 120


def test_a_file_in_wal_mode_is_read_where_nothing_can_be_made_beside_it(project, scores, monkeypatch):
    with closing(sqlite3.connect(scores.path)) as connection:
        connection.execute("pragma journal_mode = wal")
    path = scores.path.rename(project.folder / ("x" * 255))  # no room for -wal; root would ignore a chmod
    config = {"predictions": asked(ALL, database=f"sqlite:///{path.name}")}
    assert project.build(config)["items"] == 120
    texts = drivers._texts
    monkeypatch.setattr(drivers, "_texts", lambda cells: os.utime(path, (1, 1)) or texts(cells))
    outcome = project.run("check", project.write("report.yaml", config))
    assert outcome.code == 3
    assert_says(outcome.err, "changed while it was read")


@pytest.mark.parametrize(
    "query",
    [
        "delete from log returning *",
        "with x as (select 1) update log set actual = 'a' returning *",
        "drop table log",
        "select * from log; delete from log",
        "attach 'other.db' as other",
        "vacuum into 'other.db'",
        "pragma user_version = 7",
        "pragma journal_mode = wal",
    ],
)
def test_a_query_that_writes_is_refused_and_changes_nothing(project, scores, monkeypatch, query):
    before = scores.path.read_bytes()
    assert "only reads" in project.refuses({"predictions": asked(query)})
    monkeypatch.setattr(sql, "problem", lambda query: None)  # the connection holds without it
    project.refuses({"predictions": asked(query)})
    assert scores.path.read_bytes() == before
    assert sorted(path.name for path in project.folder.iterdir()) == ["report.yaml", "scores.db"]


def test_any_other_database_gives_its_rows_through_sqlalchemy(project, scores, monkeypatch):
    expected = project.build({"predictions": asked(ALL)})
    monkeypatch.setattr(drivers, "connected", lambda url, *_: drivers._sqlalchemy(url, "sqlite", False))
    query = f"{ALL} where day like '2027%' and ':name' <> '?'"
    assert figures(project.build({"predictions": asked(query)})) == figures(expected)
    row = [True, Decimal("0E-9"), b"a", b"\xff", ["é", 1], dt.datetime(2027, 1, 2, 3), None]
    assert drivers._texts(row).to_pylist() == [
        "true",
        "0.000000000",
        "a",
        "ff",
        '["é", 1]',
        "2027-01-02 03:00:00",
        None,
    ]


def test_a_failure_is_met_again_by_a_later_pass():
    def batches():
        raise reportgen.InputError("lost")
        yield

    rows = Spool(batches())
    for _ in range(2):
        with pytest.raises(reportgen.InputError, match="lost"):
            list(rows)


URL = "postgresql://reader:s3cr3t@db.invalid/name"
BY_MODEL = asked("select * from long where model = {model}")


@pytest.mark.parametrize(
    ("config", "says"),
    [
        (
            {"predictions": asked(ALL, files="p.csv")},
            "predictions.files: `database` and `query` take the place",
        ),
        ({"predictions": asked(ALL, encoding="utf-8")}, "predictions.encoding: this says how to read a file"),
        ({"predictions": asked(ALL), "baseline": {"query": OLD, "sheet": "a"}}, "baseline.sheet: this says"),
        (
            {"predictions": asked(ALL), "models": ["a", {"model": "b", "format": "csv"}]},
            "models[1].format: this",
        ),
        (
            {"predictions": asked(ALL), "models": ["a", {"model": "b", **asked(OLD, files="x")}]},
            "models[1].files",
        ),
        ({"predictions": {"database": DATABASE}}, "predictions.query: this key is missing"),
        ({"predictions": asked(ALL), "truth": {"query": ALL}}, "truth.database: this key is missing"),
        ({"predictions": asked(ALL, days=2)}, "predictions.days: `query` has no {date}"),
        ({"predictions": asked(ALL + " where day = '{date-3}'")}, "write the date as"),
        ({"predictions": asked(ALL + " where day>{date-7d}")}, "arithmetic. Write '{date-7d}'."),
        ({"predictions": asked(ALL + " where day = {date:%Y/%m}")}, "Write '{date:%Y/%m}'."),
        ({"predictions": asked(ALL, database="sqlite:///{date}.db")}, "only in `query`"),
        ({"predictions": asked("log")}, "this starts with 'log'"),
        ({"predictions": asked("select * from lag")}, "(no such table: lag)"),
        ({"predictions": asked(ALL, database="${NO_SUCH}")}, "NO_SUCH is not set"),
        ({"predictions": asked(ALL, database="scores.db")}, "Write sqlite:///path"),
        ({"predictions": asked(ALL, database="sqlite://scores.db")}, "three slashes"),
        ({"predictions": asked(ALL, database="sqlite:///other.db")}, "there is no file 'other.db'"),
        ({"predictions": asked(ALL, database="sqlite:///report.yaml")}, "that it is an SQLite file"),
        ({"predictions": asked(ALL), "engine": {"kind": "dask"}}, "Remove `engine`"),
        ({"predictions": asked(ALL, repeated="last")}, "keeps the later row, and a database"),
        (
            {
                "predictions": asked(ALL + BY_ID),
                "truth": asked(f"select * from ({ALL}{BY_ID})", match="position"),
            },
            "truth.query: the rows are paired by position",
        ),
        ({"matrix": asked(CROSSTAB, rows="actual", labels="none")}, "`order by`"),
        ({"predictions": asked(ALL), "classes": asked(ALL), "ordered": True}, "classes.query: `ordered`"),
        ({"predictions": BY_MODEL}, "List them in `models`"),
        ({"predictions": BY_MODEL, "models": MODELS}, 'models[1]: the name "it\'s; --" would be read as SQL'),
        ({"predictions": BY_MODEL, "models": ["a", "b\\"]}, "cannot be put into SQL"),
        ({"predictions": asked(ALL), "baseline": {"history": "usual", "query": ALL}}, "baseline.query"),
        (
            {"spot_check": asked(ALL, population={"a": 1}), "matrix": asked(CROSSTAB, rows="actual")},
            "spot_check.database",
        ),
        ({"predictions": asked(ALL, database=URL.replace("t@", "t@s3cr3t@"))}, "Write that as %40"),
        ({"predictions": asked(ALL, database="sqlite:///other.db?password=s3cr3t")}, "no file 'other.db'"),
        ({"predictions": asked("select timeout from log")}, "no such column: timeout"),
        ({"predictions": asked(ALL, columns={"scores": "p"}), "classes": asked(ALL)}, "a list in `scores`"),
        ({"predictions": {"files": URL}}, "Name it as `database`"),
        ({"predictions": URL}, "this takes keys and values"),
        ({"predictions": {URL: ALL}}, "unknown key"),
    ],
)
def test_refusals(project, scores, config, says):
    message = project.refuses(config)
    assert_says(message, says)
    assert "s3cr3t" not in message
    assert sorted(path.name for path in project.folder.iterdir()) == ["report.yaml", "scores.db"]


@pytest.mark.parametrize(
    "override", [URL, f"database:{URL}?a=b", f"predictions={URL}", f"predictions=[{URL}"]
)
def test_a_mistaken_override_shows_no_password(project, override):
    assert "s3cr3t" not in project.refuses({"predictions": asked(ALL)}, "--set", override)


@pytest.mark.parametrize(
    ("query", "keys", "items"),
    [
        ("select actual, predicted, count(*) as count from log group by 1, 2", {}, 120),
        ("select actual, predicted, COUNT(*) from log group by 1, 2", {}, 120),
        ("select actual, predicted, 2 n, count(*) count from log group by 1, 2", {"count": "n"}, 2 * PAIRS),
        ("select actual, predicted, count(*) count from log group by 1, 2", {"weight": "count"}, PAIRS),
        ("select id, actual, predicted, 5 count from log group by id", {}, 120),
        ("select actual, predicted, 5 count from log", {}, 120),
    ],
)
def test_the_count_of_a_query_that_groups_needs_no_naming(project, scores, query, keys, items):
    assert project.build({"predictions": asked(query, columns=keys)})["items"] == items
