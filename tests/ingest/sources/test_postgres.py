"""Both ways to PostgreSQL, against a real server and its own CSV export."""

import select
import socket
import sys
import traceback
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

import reportgen
from reportgen.config import sql
from reportgen.ingest.sources import drivers
from tests.ingest.shortcuts import assert_says, cells, warnings
from tests.postgres import PASSWORD, Server
from tests.servers import held_port, wait_for

TYPED = """
create type team as enum ('billing', 'fraud', 're, "fund"');
create domain grade as smallint check (value >= 0);
create table typed as select
    n, md5(n::text)::uuid as id, (n % 3)::int2 as small, (n % 4 % 3)::int4 as medium,
    9007199254740992 + n % 3 as large, 9007199254740992 + n % 2 as large_too, (n % 3)::grade as grade,
    nullif(n % 5, 4) > 1 as flag, nullif(n % 7, 6) > 2 as flag_too, (n % 3)::numeric(6, 2) as exact,
    (n % 4 % 3)::float8 as double, (n % 10 / 10.0)::real as single, (n % 9 / 8.0)::numeric as share,
    (enum_range(null::team))[n % 4 + 1] as team, (enum_range(null::team))[n % 5 + 1]::char(12) as padded,
    md5((n % 3)::text)::uuid as uuid, md5((n % 2)::text)::uuid as uuid_too, date '2026-03-01' + n % 9 as day,
    timestamp '2026-03-01' + n * interval '61.0005 min' as naive, interval '1 day' * (n % 2) as span,
    timestamptz '2026-03-01 00:00+05:30' + n * interval '1 hour' as zoned,
    (enum_range(null::team))[1 : n % 4] as teams, (array['fraud', 'billing'])[1 : n % 3] as words,
    to_jsonb((enum_range(null::team))[1 : n % 3]) as document, array[0.5, n % 7 / 7.0, 0.6]::real[] as scores
from generate_series(1, 200) as n;
create table kept as select 'a' as actual, 'a' as predicted;
create sequence counter;
create function wipe() returns text language sql as 'delete from kept returning actual';
"""
SECRETS = (PASSWORD, quote(PASSWORD, safe=""), "s3cr")


@pytest.fixture(scope="module")
def server(postgres):
    postgres.run(TYPED)
    return postgres


@pytest.fixture(params=["postgresql", "postgresql+psycopg"])
def scheme(request, server, monkeypatch):
    monkeypatch.setenv("WAREHOUSE", server.address(request.param))
    return request.param


def asking(query, top=None, **keys):
    return {"predictions": {"database": "${WAREHOUSE}", "query": query, **keys}, **(top or {})}


def figures(metrics):
    return {key: value for key, value in metrics.items() if key not in ("report", "inputs")}


def failure(project, config, code):
    project.write("report.yaml", config)
    outcome = project.run("build", "report.yaml", "--format", "json")
    assert outcome.code == code, outcome.err
    assert not (project.folder / "output").exists()
    assert [secret for secret in SECRETS if secret in outcome.out + outcome.err] == []
    return outcome.err


SLICES = ["small", "large", "exact", "double", "single", "flag", "team", "padded", "uuid", "day", "span"]
ZONE = {"time": {"zone": "America/New_York"}}


@pytest.mark.parametrize(
    ("columns", "keys", "top"),
    [
        (
            {"actual": "small", "predicted": "medium", "time": "day", "weight": "share"},
            {},
            {"slices": SLICES},
        ),
        ({"actual": "large", "predicted": "large_too", "time": "naive", "group": "id"}, {}, ZONE),
        ({"actual": "flag", "predicted": "flag_too", "time": "zoned", "confidence": "share"}, {}, ZONE),
        ({"actual": "exact", "predicted": "double", "confidence": "single"}, {"min_confidence": 0.7}, {}),
        ({"actual": "team", "predicted": "padded", "count": "n"}, {}, {}),
        ({"actual": "uuid", "predicted": "uuid_too"}, {}, {}),
        ({"actual": "grade", "scores": "scores"}, {}, {"classes": [0, 1, 2]}),
        ({"actual": "teams", "predicted": "words"}, {}, {"multi_label": True}),
        ({"actual": "document", "predicted": "words"}, {}, {"multi_label": True}),
    ],
    ids=lambda value: value.get("actual", ""),
)
def test_every_type_gives_what_the_csv_export_does(project, server, monkeypatch, columns, keys, top):
    query, keys, date = "select * from typed order by n", keys | {"columns": columns}, "--date=2026-03-12"
    project.write("export.csv", server.export(query))
    expected = project.build({"predictions": {"files": "export.csv", **keys}, **top}, date)
    assert expected["items"] > 100
    for scheme in ("postgresql", "postgresql+psycopg"):
        monkeypatch.setenv("WAREHOUSE", server.address(scheme))
        assert figures(project.build(asking(query, top, **keys), date)) == figures(expected)


def test_a_boolean_is_spelt_out_for_a_config_that_does_so(project, scheme):
    query = "select flag as actual, share from typed where flag is not null"
    metrics = project.build(asking(query, {"positive": True}, columns={"scores": "share"}, threshold=0.5))
    rows = [(n % 5 > 1, n % 9 >= 4) for n in range(1, 201) if n % 5 != 4]
    assert cells(metrics) == Counter((str(flag).lower(), str(high).lower()) for flag, high in rows)


@pytest.mark.parametrize(("kind", "warned"), [("int", True), ("text", False)])
def test_a_boolean_meets_its_other_spellings(project, server, kind, warned):
    query = f"select flag as actual, flag::{kind} as predicted from typed where flag is not null"
    metrics = project.build(asking(query, database=server.url))
    assert cells(metrics) == {("t", "t"): 80, ("f", "f"): 80}
    assert list(warnings(metrics)) == ["true_is_one"] * warned


def test_a_null_set_of_labels_is_not_known_and_an_empty_one_is_none(project, scheme):
    query = "select *, array['a'] as predicted from (values (array['a']), ('{}'), (null)) as v (actual)"
    rows = project.build(asking(query, {"multi_label": True}, unlabelled="leave_out"))["rows"]
    assert (rows["judged"], rows["left_out"]) == (2, {"no_truth": 1})


def test_only_the_date_is_filled_in(project, scheme):
    query = """-- it's the night's; all of it
        select '{date-1d}' as actual, '{"a": {"b": "50%s; :x"}}'::jsonb #>> '{a,b}' as predicted
        where '{date:%Y}' like '20%' and '{"a": 1}'::jsonb ? 'a' and $q$ into; $q$ <> all('{dates,date}')
        union all values (E'it\\'s;', 'it''s;'); -- done"""
    metrics = project.build(asking(query), "--date", "2027-03-01")
    assert cells(metrics) == {("2027-02-28", "50%s; :x"): 1, ("it's;", "it's;"): 1}


@pytest.mark.parametrize(
    "query",
    [
        "delete from kept returning *",
        "with gone as (delete from kept returning *) select * from gone",
        "select * into copied from kept",
        "commit; delete from kept returning *",
        "set transaction read write; delete from kept returning *",
        "select * from kept; drop table kept",
        "select * from kept) q; commit; delete from kept; select * from (select * from kept",
        "select wipe() as actual, 'a' as predicted",
        "select nextval('counter') as actual, 1 as predicted",
        "select set_config('transaction_read_only', 'off', true) as actual, wipe() as predicted",
    ],
)
def test_a_query_that_writes_is_refused_and_changes_nothing(project, server, scheme, monkeypatch, query):
    assert "only reads" in failure(project, asking(query), 2)
    if scheme == "postgresql" or ";" not in query:  # the connection holds without the look at the text
        monkeypatch.setattr(sql, "problem", lambda query: None)
        failure(project, asking(query), 2)
    state = "select count(*), to_regclass('copied'), (select is_called from counter) from kept"
    assert server.run(state) == "1||f\n"


@pytest.mark.parametrize(
    ("at_the_end", "code", "says"),
    [
        ("pg_terminate_backend(pg_backend_pid())", 3, "cut off after"),
        ("1 / (n - n) = 0", 2, "division by zero"),
    ],
)
def test_a_query_that_stops_half_way_is_no_short_report(project, scheme, monkeypatch, at_the_end, code, says):
    monkeypatch.setattr(drivers, "BATCH_BYTES", 10_000)
    monkeypatch.setattr(drivers, "BATCH_CELLS", 2_000)
    query = f"""select n % 2 as actual, n % 2 as predicted from generate_series(1, 30000) as n
                where case when n = 20000 then {at_the_end} else true end"""
    assert_says(failure(project, asking(query), code), "predictions.query", says)


def test_a_line_that_goes_dead_without_a_word_is_no_short_report(project, server, scheme, monkeypatch):
    def relay(listener, left=600_000):
        with listener.accept()[0] as client, socket.create_connection(("127.0.0.1", server.port)) as database:
            while left > 0 and (ready := select.select([client, database], [], [], 30)[0]):
                if not (data := ready[0].recv(8192)):
                    return relay(listener)  # ADBC first connects for the server's types
                (database if ready[0] is client else client).sendall(data)
                left -= len(data)
        return None

    monkeypatch.setattr(drivers, "BATCH_BYTES", 10_000)
    monkeypatch.setattr(drivers, "BATCH_CELLS", 2_000)
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as thread:
        listener.settimeout(30)
        thread.submit(relay, listener)
        monkeypatch.setenv("WAREHOUSE", Server(listener.getsockname()[1]).address(scheme))
        query = "select n % 2 as actual, n % 2 as predicted from generate_series(1, 100000) as n"
        assert_says(failure(project, asking(query), 3), "cut off after")


@pytest.mark.parametrize(
    ("query", "says"),
    [
        ("select * from kept where actual = '{date:%C}'", ["no rows", "kept where actual = '20'"]),
        (
            "select actul from kept",
            ['(column "actul" does not exist; Perhaps you meant', "select actul from"],
        ),
        ("select actual from kept", ["${WAREHOUSE} (select actual from kept) has no column 'predicted'"]),
        ("select * from kept a, kept b", ["both called 'actual'"]),
    ],
)
def test_a_bad_query_is_shown(project, scheme, query, says):
    assert_says(failure(project, asking(query), 2), *says)


@pytest.mark.parametrize("password", ["s3cr%40t", "s3cr%zz", "s3cr t"])
def test_a_wrong_password_is_in_no_message_or_traceback(project, server, scheme, password):
    url = f"{scheme}://reader:{password}@127.0.0.1:{server.port}/postgres"
    message = failure(project, asking("select * from kept", database=url), 2)
    assert_says(message, "predictions.database: cannot open the database")
    with pytest.raises(reportgen.InputError) as raised:
        reportgen.build("report.yaml")
    assert raised.value.__context__ is None
    assert "s3cr" not in "".join(traceback.format_exception(raised.value))


@pytest.mark.parametrize(
    "form", ["//reader:{}@127.0.0.1:{}/postgres", "//reader@127.0.0.1:{1}/postgres?password={0}"]
)
def test_no_password_is_written(project, server, form):
    url = "postgresql:" + form.format(SECRETS[1], server.port)
    config = asking("select * from kept", {"history": {"path": "out/history.sqlite"}})
    metrics = project.build(config, "--set", f"predictions.database={url}", formats="json,md,html")
    path = f"postgresql://127.0.0.1:{server.port}/postgres (select * from kept)"
    assert (metrics["inputs"][0]["path"], metrics["inputs"][0]["query"]) == (path, "select * from kept")
    assert [path for path in project.folder.glob("out/*") if b"s3cr" in path.read_bytes()] == []


@pytest.mark.parametrize(("listening", "says"), [(False, "refused"), (True, "timeout")])
def test_a_server_out_of_reach_is_no_fault_of_the_input(project, scheme, monkeypatch, listening, says):
    monkeypatch.setattr(drivers, "CONNECT_SECONDS", 1)
    with held_port(listening) as port:
        monkeypatch.setenv("WAREHOUSE", f"{scheme}://reader:s3cr@127.0.0.1:{port}/postgres")
        assert_says(failure(project, asking("select 1"), 3), "failed to answer", says)


def test_no_connection_outlives_a_run_that_stops_early(project, server, scheme):
    query = "select generate_series(1, 1000000000) as endless"
    assert "has no column 'actual'" in failure(project, asking(query), 2)
    others = "select count(*) from pg_stat_activity where query ~ 'endless|FETCH' and pid <> pg_backend_pid()"
    assert wait_for(lambda: server.run(others) == "0\n", 20)


@pytest.mark.parametrize(
    ("scheme", "module", "command"),
    [
        ("postgres", "adbc_driver_postgresql", "pip install '.[postgres]'"),
        ("postgresql+psycopg", "sqlalchemy", "pip install '.[sql]'"),
        ("postgresql+psycopg", "psycopg", "pip install 'psycopg[binary]'"),
        ("mysql+pymysql", "pymysql", "pip install pymysql"),
        ("nothing", "nothing", "knows no nothing://"),
    ],
)
def test_a_missing_driver_is_named_with_its_install_command(project, monkeypatch, scheme, module, command):
    monkeypatch.setitem(sys.modules, module, None)
    with held_port() as port:
        url = f"{scheme}://reader:s3cr@127.0.0.1:{port}/name"
        assert_says(failure(project, asking("select 1", database=url), 3), command)
