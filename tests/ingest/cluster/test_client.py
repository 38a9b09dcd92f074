"""The Dask engine, on a real scheduler and two workers in processes of their own."""

import gzip
import hashlib
import json
import os
import re
import signal
import sys
from collections import Counter
from contextlib import ExitStack, contextmanager

import distributed
import pandas as pd
import pytest

from reportgen.ingest.clean import rows
from reportgen.ingest.cluster import client as engine
from reportgen.ingest.cluster import shuffle
from reportgen.ingest.formats import delimited, text
from reportgen.ingest.plan import planner
from tests import test_models
from tests.ingest.logs import findings, log, write_parts
from tests.ingest.shortcuts import warnings
from tests.servers import held_port, running, wait_for

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
RICH = {"scores": "p_{class}", "example": "text"}


class Cluster:
    def __init__(self, folder, stack):
        self.folder, self.stack, self.workers = folder, stack, []
        self.scheduler = self.start("scheduler", "--port", 0)
        text = (folder / "scheduler.log").read_text
        self.address = wait_for(lambda: re.search(r"Scheduler at: +(\S+)\n", text()))[1]
        self.engine = {"kind": "dask", "address": self.address}

    def start(self, command, *arguments):
        return self.stack.enter_context(
            running("dask", command, *arguments, *LOOPBACK, log=self.folder / f"{command}.log")
        )

    def client(self):
        return distributed.Client(self.address, set_as_default=False)

    def staff(self, count):
        self.workers = [worker for worker in self.workers if worker.poll() is None]
        while len(self.workers) < count:
            self.workers.append(self.start("worker", self.address, "--nthreads", 1, "--no-nanny"))
        with self.client() as client:
            client.wait_for_workers(count, timeout=90)

    @contextmanager
    def killing(self, module, function, call, pid=None):
        """The first worker to make its `call`th call of that function kills itself, or the process `pid`."""
        mark = self.folder / "killed"
        mark.unlink(missing_ok=True)

        def arm():
            owner, calls = __import__(module, fromlist=[function]), []
            original = getattr(owner, function)

            def fatal(*arguments):
                calls.append(1)
                if len(calls) == call:
                    setattr(owner, function, original)
                    try:
                        mark.touch(exist_ok=False)
                        os.kill(pid or os.getpid(), signal.SIGKILL)
                    except FileExistsError:
                        pass
                return original(*arguments)

            setattr(owner, function, fatal)
            distributed.disarm = lambda: setattr(owner, function, original)

        with self.client() as client:
            client.run(arm)
        yield
        assert mark.exists()
        if self.scheduler.poll() is None:
            with self.client() as client:
                client.run(lambda: distributed.disarm())


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("cluster"), stack)


@pytest.fixture
def cluster(shared_cluster, monkeypatch):
    monkeypatch.setattr(shuffle, "BUCKET_BYTES", 25_000)
    monkeypatch.setattr(rows, "SMALL_FILES", 2)
    shared_cluster.staff(2)
    return shared_cluster


@pytest.fixture
def own_cluster(tmp_path_factory, monkeypatch):
    """A scheduler with no workers yet, for a test to ruin."""
    monkeypatch.setattr(rows, "SMALL_FILES", 2)
    with ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("cluster"), stack)


def plain_config(project):
    return {
        "predictions": {"files": write_parts(project, "log", log(), 6), "columns": RICH},
        "slices": ["region"],
    }


def joined_config(project):
    """Each side lacks some ids and has its own order, and some of the truth is revised."""
    frame = log()
    truth = frame[["id", "actual"]][40:].sample(frac=1, random_state=1)
    truth = pd.concat([truth[:50].assign(actual="ash"), truth])
    old = frame[["id", "old"]][20:-70].sample(frac=1, random_state=2)
    return {
        "predictions": {
            "files": write_parts(project, "new", frame.drop(columns="actual")[:-30], 4),
            "columns": RICH,
        },
        "truth": {
            "files": write_parts(project, "truth", truth, 3),
            "unmatched": "no_answer",
            "repeated": "last",
        },
        "baseline": {"files": write_parts(project, "old", old, 2), "columns": {"predicted": "old"}},
        "slices": ["region"],
    }


def positional_config(project):
    frame = log()
    return {
        "predictions": {"files": write_parts(project, "new", frame[["predicted", "region"]], 3)},
        "truth": {"files": write_parts(project, "truth", frame[["actual", "id"]], 2), "match": "position"},
        "slices": ["region"],
    }


def multi_label_config(project):
    frame = log()
    truth = frame[["id"]].assign(actual=frame.actual + "|" + frame.old)[40:].sample(frac=1, random_state=1)
    return {
        "multi_label": True,
        "predictions": {"files": write_parts(project, "new", frame.drop(columns="actual")[:-30], 3)},
        "truth": {"files": write_parts(project, "truth", truth, 2), "unmatched": "no_answer"},
        "slices": ["region"],
    }


def failure(project, config):
    """The message of a build that must end with exit code 3 and write nothing."""
    outcome = project.run(
        "build", project.write("report.yaml", config), "--out", "failed", "--format", "json"
    )
    assert outcome.code == 3, outcome
    assert not (project.folder / "failed").exists()
    assert "Traceback" not in outcome.err
    return outcome.err


@pytest.mark.parametrize("make", [plain_config, joined_config, positional_config, multi_label_config])
def test_results_equal_the_local_engines(project, cluster, make):
    config = make(project)
    local = project.build(config)
    assert local["slices"]
    assert findings(project.build(config | {"engine": cluster.engine})) == findings(local)


def test_weights_add_up_to_the_same_last_digit(project, cluster):
    config = plain_config(project)
    config["predictions"]["columns"] = {"weight": "weight"}
    assert findings(project.build(config | {"engine": cluster.engine})) == findings(project.build(config))


def test_one_parquet_file_is_shared_out_by_row_groups(project, cluster, monkeypatch):
    log().to_parquet("log.parquet", row_group_size=100)
    config = {"predictions": {"files": "log.parquet", "columns": RICH}}
    whole = project.build(config)
    monkeypatch.setattr(planner, "PARQUET_PART_ROWS", 200)
    monkeypatch.setattr(rows, "SMALL_FILE", 0)
    with cluster.client() as client, distributed.get_task_stream(client) as stream:
        assert findings(project.build(config | {"engine": cluster.engine})) == findings(whole)
    assert sum("caught" in str(task["key"]) for task in stream.data) == 6


@pytest.fixture
def cutting(cluster):
    """Sections of a few thousand bytes, here and on the workers."""

    def resize(*sizes):
        from reportgen.ingest.clean import rows
        from reportgen.ingest.formats import delimited, text

        text.BLOCK, delimited.SECTION_BLOCKS, rows.SMALL_FILE = sizes

    usual = text.BLOCK, delimited.SECTION_BLOCKS, rows.SMALL_FILE
    with cluster.client() as client:
        resize(1_000, 2, 0)
        client.run(resize, 1_000, 2, 0)
        yield client
        resize(*usual)
        client.run(resize, *usual)


def large_csv(notes=("plain", "two\nlines", 'a "quote"\n\nand more')):
    """With no ids, so that an example is known by its line."""
    frame = log().drop(columns="id")
    frame["text"] += [notes[n % len(notes)] for n in range(len(frame))]
    return "\ufeffTitle\r\n" + frame.to_csv(index=False, lineterminator="\r\n")


def shared_out(project, cluster, client, config):
    """How many tasks each worker ran, for a build whose result is the local one."""
    with distributed.get_task_stream(client) as stream:
        metrics = project.build(config | {"engine": cluster.engine})
    assert findings(metrics) == findings(project.build(config))
    return Counter(task["worker"] for task in stream.data if "caught" in str(task["key"]))


def test_one_csv_file_is_shared_out_and_adds_up_to_the_same_last_digit(project, cluster, cutting):
    project.write("log.csv", large_csv().encode())
    config = {
        "predictions": {"files": "log.csv", "columns": RICH | {"weight": "weight"}},
        "slices": ["region"],
    }
    tasks = shared_out(project, cluster, cutting, config)
    assert len(tasks) == 2 and tasks.total() > 6


def test_a_cut_that_falls_inside_a_cell_changes_nothing(project, cluster, cutting):
    """An inch mark turns the count of quotes round."""
    content = large_csv(["\n" * 60]).replace(",north,", ',5" north,', 1)
    project.write("log.csv", content.encode())
    config = {"predictions": {"files": "log.csv", "columns": RICH}}
    assert shared_out(project, cluster, cutting, config).total() > 3


@pytest.mark.parametrize(("name", "encoding"), [("log.csv.gz", "utf-8"), ("log.csv", "utf-16")])
def test_a_file_that_cannot_be_cut_is_one_task(project, cluster, cutting, name, encoding):
    content = large_csv().encode(encoding)
    project.write(name, gzip.compress(content) if name.endswith("gz") else content)
    config = {"predictions": {"files": name, "encoding": encoding}}
    assert shared_out(project, cluster, cutting, config).total() == 1


@pytest.mark.parametrize("bad", [b"ash,ash", b"ash,\xe9", b'ash,ash,ash,north,"x,1,0,0,0,0'])
def test_a_fault_deep_in_a_cut_file_has_the_same_line(project, cluster, cutting, bad):
    lines = large_csv(["plain"]).encode().split(b"\r\n")
    project.write("log.csv", b"\r\n".join([*lines[:700], bad, *lines[700:1000], b"ash", *lines[1000:]]))
    config = {"predictions": {"files": "log.csv"}}
    message = project.refuses(config | {"engine": cluster.engine})
    assert "line 701" in message and message == project.refuses(config)


def test_a_cut_file_that_grows_meanwhile_is_read_again_by_one_worker(project, cluster, cutting, monkeypatch):
    path, sections = project.write("log.csv", large_csv().encode()), engine.Run.sections

    def growing(*arguments):
        yield from sections(*arguments)
        with path.open("ab") as file:
            file.write(b"ash,ash,ash,north,x,1,0,0,0,0\r\n")

    monkeypatch.setattr(engine.Run, "sections", growing)
    metrics = project.build({"predictions": {"files": "log.csv"}, "engine": cluster.engine})
    assert "file_grew" in warnings(metrics)
    assert metrics["inputs"][0]["rows"] == 1201
    assert metrics["inputs"][0]["sha256"] == hashlib.sha256(path.read_bytes()).hexdigest()


def test_a_join_whose_buckets_are_mostly_empty(project, cluster, monkeypatch):
    monkeypatch.setattr(shuffle, "BUCKET_BYTES", 4)
    project.write("new.csv", "id,predicted\n1,a\n2,b\n3,a\n")
    project.write("truth.csv", "id,actual\n2,b\n1.0,b\n4,a\n")
    config = {"predictions": {"files": "new.csv"}, "truth": {"files": "truth.csv", "unmatched": "no_answer"}}
    metrics = project.build(config | {"engine": cluster.engine})
    assert metrics["overall"]["accuracy"]["value"] == pytest.approx(1 / 3)
    assert findings(metrics) == findings(project.build(config))


def test_votes_corrections_and_the_list_of_mistakes_are_the_same(project, cluster):
    project.write("mended.csv", log()[100:160].assign(actual="birch").to_csv(index=False))
    config = joined_config(project) | {"corrections": {"files": "mended.csv"}}
    config["truth"]["repeated"] = "majority"
    metrics = project.build(config)
    assert metrics["rows"]["left_out"]["tied"] > 0 < metrics["corrections"]["changed"]
    assert findings(project.build(config | {"engine": cluster.engine})) == findings(metrics)
    for name, extra in (("local", {}), ("dask", {"engine": cluster.engine})):
        assert (
            project.run("mistakes", project.write("r.yaml", config | extra), "--out", f"{name}.csv").code == 0
        )
    assert (project.folder / "dask.csv").read_bytes() == (project.folder / "local.csv").read_bytes()


def test_a_spot_check_draws_and_scores_the_same_items(project, cluster):
    frame = log()
    config = {"predictions": {"files": write_parts(project, "log", frame.drop(columns="actual"), 6)}}
    for name, extra in (("local", {}), ("dask", {"engine": cluster.engine})):
        path = project.write("report.yaml", config | extra)
        outcome = project.run(
            "sample", path, "--out", f"{name}/sheet.csv", "--per-class", 15, "--show", "text"
        )
        assert outcome.code == 0, outcome.err
    local, dask = (
        {file.name: file.read_bytes() for file in (project.folder / name).iterdir()}
        for name in ("local", "dask")
    )
    assert len(local) == 2  # the sheet and its record
    assert dask == local

    sheet = pd.read_csv("dask/sheet.csv", dtype=str)
    assert len(sheet) == 5 * 15
    sheet.assign(actual=sheet.id.map(frame.set_index("id").actual)).to_csv("dask/sheet.csv", index=False)
    config["spot_check"] = {"files": "dask/sheet.csv"}
    assert findings(project.build(config | {"engine": cluster.engine})) == findings(project.build(config))


@pytest.mark.parametrize(
    ("make", "module", "function"),
    [(plain_config, "count.parts", "counter_of"), (joined_config, "cluster.shuffle", "join_and_count")],
)
def test_a_worker_killed_midway_changes_nothing(project, cluster, make, module, function):
    config = make(project)
    with cluster.killing(f"reportgen.ingest.{module}", function, call=2):
        metrics = project.build(config | {"engine": cluster.engine})
    assert {worker.poll() for worker in cluster.workers} == {None, -signal.SIGKILL}
    assert findings(metrics) == findings(project.build(config))


@pytest.mark.parametrize(
    ("make", "file", "extra", "cause"),
    [
        (plain_config, "log/part-3.csv", "t-x,ash\n", "line 202: the row has 2 cells"),
        (plain_config, "log/part-4.csv", "t-x,ash,ash,ash,north,x,1,high,0,0,0\n", "'high' is not a number"),
        (joined_config, "truth/part-1.csv", ",ash\n", "the id is empty"),
        (joined_config, "old/part-1.csv", "t-500,ash\nt-400,ash\n", "the id 't-400' is also in"),
        (positional_config, "truth/part-1.csv", "ash,t-x\n", "has 1,201"),
    ],
)
def test_a_bad_file_gives_the_same_message_as_locally(project, cluster, make, file, extra, cause):
    config = make(project)
    project.write(file, (project.folder / file).read_text(encoding="utf-8") + extra)
    message = project.refuses(config)
    assert cause in message
    assert project.refuses(config | {"engine": cluster.engine}) == message


def test_of_two_bad_files_the_first_is_named(project, cluster):
    config = plain_config(project) | {"engine": cluster.engine}
    project.write("log/part-2.csv", log(30_000).to_csv(index=False) + "t-x,ash\n")
    project.write("log/part-3.csv", "")
    assert "log/part-2.csv, line 30002" in project.refuses(config)


def test_a_worker_with_another_version_is_named(project, cluster):
    def claim(version):
        import reportgen

        reportgen.__version__ = version

    with cluster.client() as client:
        worker = min(client.nthreads())
        client.run(claim, "0.0.0", workers=[worker])
        try:
            message = failure(project, plain_config(project) | {"engine": cluster.engine})
        finally:
            client.run(claim, engine.__version__)
    assert f"{worker} has reportgen 0.0.0" in message


@pytest.mark.parametrize("listening", [False, True])
def test_an_unreachable_scheduler_is_a_clear_error(project, monkeypatch, listening):
    monkeypatch.setattr(engine, "CONNECT_SECONDS", 0.5)
    with held_port(listening) as port:
        address = f"tcp://127.0.0.1:{port}"
        message = failure(project, plain_config(project) | {"engine": {"kind": "dask", "address": address}})
    assert f"No Dask scheduler at {address} answers" in message


def test_a_cluster_that_has_no_workers_or_loses_them_all_is_a_clear_error(project, own_cluster, monkeypatch):
    monkeypatch.setattr(engine, "WORKER_SECONDS", 0.5)
    config = plain_config(project) | {"engine": own_cluster.engine}
    assert "has no workers" in failure(project, config)
    own_cluster.staff(1)
    with own_cluster.killing("reportgen.ingest.count.parts", "counter_of", call=2):
        assert "has no workers" in failure(project, config)


def test_a_scheduler_that_dies_midway_is_a_clear_error(project, own_cluster, monkeypatch):
    monkeypatch.setattr(engine, "CONNECT_SECONDS", 2)
    own_cluster.staff(1)
    with own_cluster.killing(
        "reportgen.ingest.count.parts", "counter_of", call=2, pid=own_cluster.scheduler.pid
    ):
        assert "went away" in failure(project, plain_config(project) | {"engine": own_cluster.engine})


def test_with_no_address_a_local_cluster_is_started(project):
    config = plain_config(project)
    project.write("dask.yaml", config | {"engine": {"kind": "dask"}})
    arguments = ("build", "dask.yaml", "--out", "dask", "--format", "json", "--quiet")
    with running("reportgen", *arguments, log=project.folder / "command.log") as command:
        assert command.wait(120) == 0
    assert "distributed" not in (project.folder / "command.log").read_text()
    assert findings(json.loads((project.folder / "dask/metrics.json").read_bytes())) == findings(
        project.build(config)
    )


def test_without_the_extra_the_message_gives_the_install_line(project, monkeypatch):
    monkeypatch.delitem(sys.modules, engine.__name__)
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "pip install '.[dask]'" in failure(project, plain_config(project) | {"engine": {"kind": "dask"}})


@pytest.mark.parametrize("layout", ["files", "columns", "long"])
def test_several_models_are_ranked_as_on_one_machine(project, cluster, layout):
    test_models.write_layouts(project, tables := test_models.synthetic())
    project.write("truth.csv", tables["ash"][["id", "actual"]].to_csv(index=False))
    config = test_models.LAYOUTS[layout] | {"truth": {"files": "truth.csv"}, "slices": ["fold"]}
    assert findings(project.build(config | {"engine": cluster.engine})) == findings(project.build(config))
