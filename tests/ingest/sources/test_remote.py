"""Files behind URLs, from an S3 server and a web server that these tests start."""

import base64
import gzip
import hashlib
import http.server
import os
import re
import sys
import threading
import zipfile
from functools import cache

import boto3
import pytest
import s3fs
from botocore.loaders import JSONFileLoader

from reportgen.errors import InputError
from reportgen.ingest.plan import planner
from reportgen.ingest.sources import remote
from tests.ingest.logs import findings, log, write_parts
from tests.ingest.shortcuts import warnings
from tests.ingest.sources.reading import found, read_while
from tests.servers import held_port, running, wait_for

KEY, SECRET, TOKEN = "DUMMYKEYID0123456789", "dummy/secret+0123456789", "dummy-token-0123456789"
FORMATS = "html,pdf,md,xlsx,junit"
load_once = cache(JSONFileLoader().load_file)  # or every session parses the descriptions of AWS anew


@pytest.fixture(scope="module")
def endpoint(tmp_path_factory):
    output = tmp_path_factory.mktemp("s3") / "server.log"
    with running("moto.server", "--host", "127.0.0.1", "--port", 0, log=output):
        yield wait_for(lambda: re.search(r"Running on (http://127\.0\.0\.1:\d+)\s", output.read_text()))[1]


@pytest.fixture
def bucket(endpoint, monkeypatch, tmp_path):
    """An empty bucket, and an environment that knows of no other account or server."""
    for name in [name for name in os.environ if name.startswith(("AWS_", "FSSPEC_"))]:
        monkeypatch.delenv(name)
    settings = {
        "AWS_ENDPOINT_URL": endpoint,
        "AWS_ACCESS_KEY_ID": KEY,
        "AWS_SECRET_ACCESS_KEY": SECRET,
        "AWS_SESSION_TOKEN": TOKEN,
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "AWS_MAX_ATTEMPTS": "1",
        "NO_PROXY": "127.0.0.1",
    }
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(s3fs.S3FileSystem, "retries", 1)
    monkeypatch.setattr(JSONFileLoader, "load_file", staticmethod(load_once))
    s3fs.S3FileSystem.clear_instance_cache()
    bucket = boto3.Session().resource("s3", endpoint_url=endpoint).create_bucket(Bucket="logs")
    yield bucket
    bucket.objects.all().delete()


@pytest.fixture
def site():
    """Serves `site.content` at any path, to those who give the password or the token."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_HEAD(self):
            basic = "Basic " + base64.b64encode(f"{KEY}:{TOKEN}".encode()).decode()
            allowed = self.headers["Authorization"] == basic or self.path.endswith(f"={TOKEN}")
            span = re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers["Range"] or "")
            body = server.content[int(span[1]) : int(span[2]) + 1] if span else server.content
            fails = not allowed or (server.failing and self.command == "GET")
            self.send_response(server.status or (403 if fails else 206 if span else 200))
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            return body

        def do_GET(self):
            body = self.do_HEAD()
            server.sent += len(body)
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.content, server.failing, server.sent = log().to_csv(index=False).encode(), False, 0
        server.status = None
        server.host = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def upload(bucket, project, pattern):
    for path in project.folder.glob(pattern):
        bucket.put_object(Key=path.relative_to(project.folder).as_posix(), Body=path.read_bytes())
    return f"s3://logs/{pattern}"


def as_if_local(metrics):
    inputs = [each | {"path": each["path"].removeprefix("s3://logs/")} for each in metrics["inputs"]]
    return findings(metrics) | {"inputs": inputs}


def outage(project, url):
    outcome = project.run("build", project.write("report.yaml", {"predictions": {"files": url}}))
    assert outcome.code == 3, outcome
    return outcome.err


def assert_no_credentials(text):
    assert not [secret for secret in (KEY, SECRET, TOKEN) if secret in text]


def everything_written(folder):
    for path in folder.iterdir():
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                yield from (archive.read(name) for name in archive.namelist())
        yield path.read_bytes()


def test_a_glob_and_a_join_on_s3_read_as_local_files_do(project, bucket):
    frame = log()
    new = write_parts(project, "day=1/team@2", frame.drop(columns="actual"), 11)
    project.write("truth[1].csv.gz", gzip.compress(frame[["id", "actual"]].to_csv(index=False).encode()))
    local = project.build({"predictions": {"files": new}, "truth": {"files": "truth[1].csv.gz"}})
    upload(bucket, project, "truth*")
    config = {
        "predictions": {"files": upload(bucket, project, new)},
        "truth": {"files": "s3://logs/truth[1].csv.gz"},
    }
    assert as_if_local(project.build(config)) == findings(local)


@pytest.mark.parametrize("name", ["log.parquet", "log.xlsx", "log.feather", "log.csv.zip"])
def test_formats_that_need_seeking_read_from_s3(project, bucket, monkeypatch, name):
    monkeypatch.setattr(remote, "BLOCK", 10_000)
    monkeypatch.setattr(planner, "PARQUET_PART_ROWS", 400)
    frame = log()
    frame.to_parquet("log.parquet", row_group_size=200)
    frame.to_excel("log.xlsx", index=False)
    frame.to_feather("log.feather")
    frame.to_csv("log.csv.zip", index=False)
    metrics = project.build({"predictions": {"files": upload(bucket, project, name)}})
    assert as_if_local(metrics) == findings(project.build({"predictions": {"files": name}}))
    assert metrics["inputs"][0]["sha256"] == hashlib.sha256((project.folder / name).read_bytes()).hexdigest()


def test_dates_are_filled_in(project, bucket):
    for day, row in (("2027/01/03", "a,a"), ("2027/01/04", "a,b"), ("2027/01/05", "b,b")):
        bucket.put_object(Key=f"{day}/log.csv", Body=f"actual,predicted\n{row}\n")
    config = {"predictions": {"files": "s3://logs/{date:%Y/%m/%d}/*.csv", "days": 2}}
    metrics = project.build(config, "--date", "2027-01-04")
    assert [each["path"] for each in metrics["inputs"]] == [f"s3://logs/2027/01/0{n}/log.csv" for n in (3, 4)]


def test_workers_read_s3_with_the_credentials_in_their_environment(project, bucket):
    files = upload(bucket, project, write_parts(project, "log", log(), 3))
    config = {"predictions": {"files": files}}
    assert findings(project.build(config | {"engine": {"kind": "dask"}})) == findings(project.build(config))


def test_a_bad_file_on_s3_is_named_with_its_line(project, bucket):
    bucket.put_object(Key="log.csv", Body="actual,predicted\na,a\nb,b,b\n")
    assert "s3://logs/log.csv, line 3:" in project.refuses({"predictions": {"files": "s3://logs/log.csv"}})


@pytest.mark.parametrize(
    "url", ["s3://logs/none.csv", "s3://logs/none/*.csv", "s3://logs/da", "s3://none/log.csv"]
)
def test_a_url_that_matches_no_file_says_so(project, bucket, url):
    bucket.put_object(Key="day/log.csv", Body="actual,predicted\na,a\n")
    assert f"no file matches '{url}'" in project.refuses({"predictions": {"files": url}})


@pytest.mark.parametrize("url", ["s3://logs/log.csv", "s3://logs/*.csv"])
def test_a_server_that_does_not_answer_is_not_taken_for_a_missing_file(project, bucket, monkeypatch, url):
    with held_port() as port:
        monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{port}")
        message = outage(project, url)
    assert f"{url}: the server is out of service or out of reach (EndpointConnectionError)" in message
    assert_no_credentials(message)


def test_credentials_in_an_s3_url_are_refused_and_not_repeated(project, bucket):
    message = project.refuses({"predictions": {"files": f"s3://{KEY}:{SECRET}@logs/log.csv"}})
    assert "s3://logs/log.csv: the URL holds credentials" in message
    assert_no_credentials(message)


def test_no_output_holds_a_credential(project, bucket, site):
    bucket.put_object(Key="log.csv", Body=site.content)
    urls = [
        "s3://logs/log.csv",
        f"http://{KEY}:{TOKEN}@{site.host}/a.csv",
        f"http://{site.host}/b.csv?sig={TOKEN}",
    ]
    config = {"predictions": {"files": urls}, "history": {"path": "out/history.sqlite"}}
    project.write("report.yaml", config | {"gate": {"min": {"items": 1}}})
    outcome = project.run("build", "report.yaml", "--out", "out", "--format", FORMATS)
    assert outcome.code == 0, outcome.err
    written = [content.decode(errors="replace") for content in everything_written(project.folder / "out")]
    assert any(f"http://{site.host}/b.csv" in text for text in written)
    assert_no_credentials("".join([outcome.out, outcome.err, *written]))


@pytest.mark.parametrize("url", [f"http://{KEY}:{TOKEN}@HOST/a.csv", f"http://HOST/a.csv?sig={TOKEN}"])
def test_a_read_that_fails_does_not_repeat_the_credentials(project, site, url):
    site.failing = True
    message = project.refuses({"predictions": {"files": url.replace("HOST", site.host)}})
    assert f"http://{site.host}/a.csv: cannot read it" in message
    assert_no_credentials(message)


def test_a_text_file_is_fetched_once_for_counts_and_checksum(project, site, monkeypatch):
    monkeypatch.setattr(remote, "BLOCK", 100_000)
    site.content = b"actual,predicted,text\n" + (b"a,a," + b"x" * 995 + b"\n") * 20_000
    metrics = project.build({"predictions": {"files": f"http://{site.host}/a.csv?sig={TOKEN}"}})
    assert metrics["inputs"][0]["sha256"] == hashlib.sha256(site.content).hexdigest()
    assert site.sent < 1.5 * len(site.content)  # the first block is also read for its header


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("s3://logs/day=1/team@2/part-?.csv", "s3://logs/day=1/team@2/part-?.csv"),
        ("s3://logs/run-?/day=1/a.csv", "s3://logs/run-?/day=1/a.csv"),
        ("sftp://me:p@ss/w?o=rd@host/a.csv", "sftp://host/a.csv"),
        ("https://token@host/a.csv?X-Amz-Credential=key/2027&sig=s", "https://host/a.csv"),
        ("https://host:8443/a.csv?user=me@home&sig=s", "https://host:8443/a.csv"),
        ("simplecache::https://me:word@host/a.csv", "simplecache::https://host/a.csv"),
        ("what?a=b@c.csv", "what?a=b@c.csv"),
    ],
)
def test_a_shown_url_loses_its_secrets_and_nothing_else(url, shown):
    assert remote.public(url) == shown


@pytest.mark.parametrize("missing", ["fsspec", "s3fs"])
def test_without_the_extra_the_message_gives_the_install_line(project, bucket, monkeypatch, missing):
    monkeypatch.delitem(sys.modules["fsspec.registry"]._registry, "s3", raising=False)
    monkeypatch.setitem(sys.modules, missing, None)
    outcome = project.run(
        "check", project.write("report.yaml", {"predictions": {"files": "s3://logs/a.csv"}})
    )
    assert outcome.code == 3
    assert "pip install '.[s3]'" in outcome.err


def test_urls_that_differ_only_in_their_query_are_named_apart(project, site):
    site.content = gzip.compress(b"actual,predicted\na,a\n")
    url = f"http://{site.host}/a.csv.gz"
    metrics = project.build({"predictions": {"files": [f"{url}?part={n}&sig={TOKEN}" for n in (1, 2)]}})
    assert [(file["path"], file["rows"]) for file in metrics["inputs"]] == [(url, 1), (f"{url} (2)", 1)]


@pytest.mark.parametrize("url", ["s3://logs/a.csv", "s3://logs/*.csv", f"http://HOST/a.csv?sig={TOKEN}"])
@pytest.mark.parametrize("status", [500, 503])
def test_an_outage_is_not_the_inputs_fault(project, bucket, site, monkeypatch, url, status):
    site.status, site.content = status, b""
    monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://{site.host}")
    message = outage(project, url.replace("HOST", site.host))
    assert f"(HTTP {status}). Try again later" in message
    assert_no_credentials(message)


@pytest.mark.parametrize("pattern", ["out", "out/", "out/**/*.csv", "out/**"])
def test_a_folder_on_s3_has_its_partitions_and_not_its_unfinished_work(project, bucket, pattern):
    for key in ("actual=a/1.csv", "actual=b/1.csv", ".spark-staging-1/actual=a/1.csv", "_temporary/0/1.csv"):
        bucket.put_object(Key=f"out/{key}", Body=f"predicted,note\na,{key}\n")
    for key in ("out/", "out/_SUCCESS", "out/actual=a/", "out/actual=a/0.csv", "out/actual=a_$folder$"):
        bucket.put_object(Key=key, Body=b"")
    metrics = project.build({"predictions": {"files": f"s3://logs/{pattern}"}})
    assert (metrics["items"], metrics["overall"]["accuracy"]["value"]) == (2, 0.5)
    assert warnings(metrics)["hidden_files"]["n"] == 2


@pytest.mark.parametrize("rows", [10, 20, 30])
def test_an_object_that_is_replaced_while_it_is_read_is_refused(project, bucket, rows):
    bucket.put_object(Key="p.csv", Body="actual,predicted\n" + "a,a\n" * 20)
    with pytest.raises(InputError, match="overwritten"):
        read_while(
            found(project, "s3://logs/p.csv")[0],
            lambda: bucket.put_object(Key="p.csv", Body="actual,predicted\n" + "a,b\n" * rows),
        )
