"""MySQL's drivers against a real MariaDB server and its own export. `make test-mysql` runs these."""

import csv
import getpass
import io
import os
import shutil
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import pytest

from reportgen.config import sql
from reportgen.ingest.sources import drivers
from tests.ingest.shortcuts import assert_says, cells
from tests.ingest.sources.test_postgres import asking, failure, figures
from tests.postgres import PASSWORD
from tests.servers import held_port, wait_for

pytestmark = pytest.mark.mysql

PATH = os.pathsep.join((os.environ["PATH"], "/usr/sbin"))
STREAMING = {"mysql+pymysql": "pymysql", "mariadb+mysqldb": "MySQLdb"}  # each with its module
BUFFERING = {"mysql+mysqlconnector": "mysql.connector", "mariadb+mariadbconnector": "mariadb"}
TABLES = f"""
create database w; use w;
create user reader@'127.0.0.1' identified by '{PASSWORD}'; grant all on *.* to reader@'127.0.0.1';
create table typed (
    n int, flag boolean, flag_too boolean, large bigint unsigned, exact decimal(6, 2), wide double,
    single float, team enum('billing', 'fraud', 're, "fund"'), teams set('a', 'b'), uuid uuid, day date,
    stamp timestamp(3), naive datetime, span time, year year, document json, padded int(4) zerofill,
    word text character set utf8mb4
);
insert into typed select
    seq, nullif(seq % 3, 2), seq % 2, 18446744073709551610 + seq % 3, seq % 3, seq % 3 * 1e20, seq % 10 / 10,
    nullif(seq % 4 + 1, 4), seq % 4, concat('123e4567-e89b-12d3-a456-42661417400', seq % 3),
    date '2026-03-01' + interval seq % 9 day, timestamp '2026-03-01 00:00:00' + interval seq * 3600.5 second,
    timestamp '2026-03-01 00:00:00' + interval seq hour, sec_to_time(seq % 6 * 20000), 2020 + seq % 2,
    json_array('a', 'b'), seq % 3, elt(seq % 3 + 1, 'é', '工单', '😀')
from seq_1_to_200;
create table bits (actual bit(1), predicted boolean); insert into bits values (1, true), (0, false);
create table kept engine InnoDB as select 'a' as actual, 'a' as predicted;
create table isam engine MyISAM as select * from kept;
create sequence counter nocache;
delimiter //
create function wipe() returns text begin delete from kept; return 'a'; end//
create function wipe_isam() returns text begin
    set session transaction read write; delete from isam; return 'a';
end//
create function cut_off(what text) returns int begin
    if what = 'query' then kill query connection_id(); else kill connection_id(); end if; return sleep(1);
end//
"""


@dataclass(frozen=True)
class Server:
    """Its user may do anything, so that only reportgen stands between a query and a write."""

    port: int
    folder: Path

    def address(self, scheme, password=PASSWORD):
        return f"{scheme}://reader:{quote(password, safe='')}@127.0.0.1:{self.port}/w"

    def run(self, statements, *flags):
        command = [
            "mariadb",
            "--no-defaults",
            "-uroot",
            "-Ssocket",
            "--default-character-set=utf8mb4",
            *flags,
        ]
        done = subprocess.run(
            command, input=statements, cwd=self.folder, capture_output=True, encoding="utf-8"
        )
        assert not done.returncode, done.stderr
        return done.stdout

    def export(self, query):
        """The query's rows as the server's own client prints them, as CSV."""
        lines, text = self.run(query, "w", "--raw").splitlines(), io.StringIO()
        csv.writer(text).writerows(line.replace("NULL", "").split("\t") for line in lines)
        return text.getvalue()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    if not (program := shutil.which("mariadbd", path=PATH)):
        pytest.skip("MariaDB is not installed: there is no mariadbd on PATH or in /usr/sbin")
    folder = tmp_path_factory.mktemp("mariadb")
    (folder / "exports").mkdir()
    shared = ["--no-defaults", f"--datadir={folder / 'data'}", f"--user={getpass.getuser()}"]
    install = ["mariadb-install-db", *shared, "--skip-test-db", "--auth-root-authentication-method=normal"]
    subprocess.run(install, check=True, capture_output=True)
    with held_port() as port:
        own = [f"--port={port}", "--bind-address=127.0.0.1", f"--socket={folder / 'socket'}"]
    own += [f"--secure-file-priv={folder / 'exports'}", "--net-write-timeout=1", "--log-error=log"]
    with subprocess.Popen([program, *shared, *own]) as process:
        try:
            wait_for((folder / "socket").exists)
            (server := Server(port, folder)).run(TABLES)
            yield server
        finally:
            process.kill()


@pytest.fixture(params=list(STREAMING))
def scheme(request, server, monkeypatch):
    pytest.importorskip((STREAMING | BUFFERING)[request.param])
    monkeypatch.setenv("WAREHOUSE", server.address(request.param))
    return request.param


with_every_driver = pytest.mark.parametrize("scheme", list(STREAMING | BUFFERING), indirect=True)


def test_every_cell_is_spelt_as_in_the_export(server, scheme):
    query = "select * from typed order by n"
    with drivers.connected(server.address(scheme), Path(), False) as run:
        rows = [row for batch in run(query) for row in batch.to_pylist()]
    exported = list(csv.DictReader(io.StringIO(server.export(query))))
    assert [{name: cell or "" for name, cell in row.items()} for row in rows] == exported


def test_the_report_is_that_of_the_export(project, server, scheme):
    query, date = "select * from typed order by n desc -- it's 100% :all", "--date=2026-03-12"
    columns = {"actual": "flag", "predicted": "flag_too", "time": "stamp", "confidence": "single"}
    top = {"slices": ["large", "exact", "wide", "team", "teams", "uuid", "span", "padded", "word"]}
    project.write("export.csv", server.export(query))
    expected = project.build({"predictions": {"files": "export.csv", "columns": columns}, **top}, date)
    assert expected["items"] > 100
    assert figures(project.build(asking(query, top, columns=columns), date)) == figures(expected)


@pytest.mark.parametrize(
    "query",
    [
        "select * from bits",
        "with b as (select * from bits) select * from b where '50%' like '%'",
        "(select * from bits order by actual limit 1) union all (select 1, 1) order by 1;",
    ],
)
def test_a_bit_is_a_number_in_any_form_of_select(project, scheme, query):
    assert cells(project.build(asking(query))) == {("0", "0"): 1, ("1", "1"): 1}


@with_every_driver
@pytest.mark.parametrize("parameters", ["", "?autocommit=true"])
@pytest.mark.parametrize(
    "query",
    [
        "delete from isam returning *",
        "select wipe() as actual, 'a' as predicted",
        "select wipe_isam() as actual, 'a' as predicted",
        "select nextval(counter) as actual, 1 as predicted",
        "select * from kept into outfile 'FILE'",
        "select * /*! into outfile 'FILE' */ from kept",
        "select * from kept a, kept b # tonight's\n into outfile 'FILE'",
        "select 1) into outfile 'FILE' #",
        "select * from kept # tonight's\n; commit; delete from isam where actual <> ''",
        "select 'it\\'s'; commit; delete from isam where actual <> ''",
    ],
)
def test_a_query_that_writes_is_refused_and_changes_nothing(
    project, server, scheme, monkeypatch, query, parameters
):
    monkeypatch.setattr(sql, "problem", lambda query: None)  # the connection holds without that look
    query = query.replace("FILE", str(server.folder / "exports/rows"))
    message = failure(project, asking(query, database="${WAREHOUSE}" + parameters), 2)
    assert_says(message, "database refused")
    state = "select count(*), max(next_not_cached_value) from kept, isam, counter"
    assert (server.run(state, "w", "-N"), list(server.folder.glob("exports/*"))) == ("1\t1\n", [])


@with_every_driver
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("at_the_end", "code", "says"),
    [
        ("cut_off('connection')", 3, "Try again"),
        ("cut_off('query')", 3, "Try again"),
        ("exp(seq)", 2, "out of range"),
    ],
)
def test_a_query_that_stops_half_way_is_no_short_report(project, scheme, monkeypatch, at_the_end, code, says):
    monkeypatch.setattr(drivers, "BATCH_CELLS", 2_000)
    query = f"select 1 as actual, if(seq = 20000, {at_the_end}, 1) as predicted from seq_1_to_30000"
    assert_says(failure(project, asking(query), code), "predictions.query", says)


def test_the_server_waits_while_another_input_is_read(server, scheme, monkeypatch):
    monkeypatch.setattr(drivers, "BATCH_CELLS", 10)
    with drivers.connected(server.address(scheme), Path(), False) as run:
        first = next(batches := run("select repeat('a', 100000) from seq_1_to_500"))
        time.sleep(2)  # longer than this server's net_write_timeout
        assert len(first) + sum(map(len, batches)) == 500


@pytest.mark.filterwarnings("error")
def test_rows_stream_and_no_connection_outlives_a_run_that_stops_early(project, server, scheme):
    query = "select seq as endless from seq_1_to_1000000000000"
    assert "has no column 'actual'" in failure(project, asking(query), 2)
    others = "select count(*) from information_schema.processlist where user = 'reader'"
    assert wait_for(lambda: server.run(others, "-N") == "0\n", 20)


@pytest.mark.parametrize(
    ("query", "says"),
    [
        ("select * from kept where actual = '{date:%C}'", ["no rows", "kept where actual = '20'"]),
        ("select actul from kept", ["(Unknown column 'actul'", "select actul from"]),
        ("select * from kept a, kept b", ["both called 'actual'"]),
    ],
)
def test_a_bad_query_is_shown(project, scheme, query, says):
    assert_says(failure(project, asking(query), 2), *says)


@with_every_driver
def test_no_password_is_written_or_shown(project, server, scheme):
    config = asking("select * from kept", {"history": {"path": "out/history.sqlite"}})
    project.build(config, "--set", f"predictions.database={server.address(scheme)}", formats="json,md,html")
    assert [path for path in project.folder.glob("out/*") if b"s3cr" in path.read_bytes()] == []
    wrong = asking("select * from kept", database=server.address(scheme, "s3cr@t"))
    assert_says(failure(project, wrong, 2), "cannot open the database", "Access denied")


@with_every_driver
def test_a_server_out_of_reach_is_no_fault_of_the_input(project, scheme):
    with held_port() as port:
        url = f"{scheme}://reader:s3cr@127.0.0.1:{port}/w"
        assert_says(failure(project, asking("select 1", database=url), 3), "failed to answer")
