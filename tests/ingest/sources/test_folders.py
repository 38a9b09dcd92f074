import gzip

import pandas as pd
import pyarrow as pa
import pyarrow.dataset as ds
import pytest

from reportgen.ingest.sources.folders import is_hidden
from tests.ingest.shortcuts import assert_accounted, assert_says, cells, config, lines, table, warnings

RIGHT = {"id": 1, "actual": "a", "predicted": "a"}


@pytest.mark.parametrize(
    ("path", "pattern", "hidden"),
    [
        ("out/_temporary/0/p.csv", "out/**/*.csv", True),
        ("out/.p.csv", "out/*", True),
        ("_runs/_runs/p.csv", "_runs/**/*.csv", True),
        ("_runs/p.csv", "_runs/*.csv", False),
        ("../.cache/p.csv", "../.cache/*.csv", False),
        ("a/_final/p.csv", "*/_final/*.csv", False),
        ("out/_p1.csv", "out/_p*.csv", False),
        ("out/_day=1/p.csv", "out", False),
    ],
)
def test_a_name_is_hidden_only_where_a_wildcard_found_it(path, pattern, hidden):
    assert is_hidden(path, pattern) == hidden


@pytest.mark.parametrize("pattern", ["out", "out/", "out/**/*.csv", "out/**"])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_unfinished_work_is_left_out_and_the_report_says_so(project, pattern, language):
    for name in ("part-0.csv", "_temporary/0/part-0.csv", ".spark-staging-1/part-0.csv"):
        project.write(f"runs/out/{name}", table("a,a / a,b"))
    metrics = project.build(config(f"runs/{pattern}", {"language": language}))
    assert metrics["items"] == 2
    assert warnings(metrics) == {"hidden_files": {"n": 2, "file": "runs/out/.spark-staging-1/part-0.csv"}}
    assert ".spark-staging-1" in metrics["warnings"][0]["text"]


def test_a_hidden_file_is_read_when_it_is_named(project):
    project.write("runs/_p.csv", table("a,a"))
    assert_says(project.refuses(config("runs/*.csv")), "no file matches", "'runs/_p.csv'")
    project.write("runs/p.csv", table("a,b"))
    metrics = project.build(config(["runs/*.csv", "runs/_p.csv"]))
    assert (metrics["items"], warnings(metrics)) == (2, {})


@pytest.mark.parametrize(
    ("name", "nothing"),
    [
        ("0.json", b""),
        ("0.json", b"[]\n"),
        ("0.json.gz", gzip.compress(b"")),
        ("0.csv", b"\n"),
        ("0.parquet", b""),
    ],
    ids=range(5),
)
def test_markers_and_empty_parts_are_no_obstacle(project, name, nothing):
    for marker in ("_SUCCESS", "._SUCCESS.crc", ".1.json.crc", "_committed_12", ".DS_Store"):
        project.write(f"runs/{marker}", b"crc\0")
    project.write(f"runs/{name}", nothing)
    assert_says(project.refuses(config("runs/*")), name)
    project.write("runs/1.json", lines([RIGHT]))
    metrics = project.build(config("runs/*"))
    assert (metrics["items"], warnings(metrics)) == (1, {"empty_files": {"n": 1}})
    assert_accounted(metrics)


@pytest.mark.parametrize("silent", ["0", "2"])
@pytest.mark.parametrize("columns", [{}, {"scores": "p.{class}"}])
def test_a_json_part_whose_answers_are_all_null_has_no_answers(project, silent, columns):
    answer = {"p": {"a": 0.9, "b": 0.1}} if columns else {"predicted": "a"}
    project.write("runs/1.json", lines([{"actual": "a", **answer}]))
    project.write(f"runs/{silent}.json", lines([{"actual": "a"}] * 2))
    metrics = project.build(config("runs", columns=columns))
    assert cells(metrics) == {("a", "a"): 1, ("a", None): 2}
    assert warnings(metrics)["field_absent"]["file"] == f"runs/{silent}.json"


def test_a_field_that_no_part_has_or_that_one_renamed_is_refused(project):
    project.write("runs/0.json", lines([RIGHT]))
    project.write("runs/1.json", lines([{"id": 2, "actual": "a", "guess": "a"}]))
    assert_says(project.refuses(config("runs")), "runs/1.json has no column 'predicted'")
    assert_says(project.refuses(config("runs", columns={"actual": "gold"})), "no column 'gold'")


@pytest.mark.parametrize("pattern", ["runs", "runs/*/*/*", "runs/**/part-0.*"])
@pytest.mark.parametrize("kind", ["parquet", "csv", "feather"])
def test_partitions_read_as_pyarrow_wrote_them(project, kind, pattern):
    frame = pd.DataFrame(
        {
            "actual": ["a/b", "a/b", "é =", None] * 3,
            "predicted": ["a/b", None, "é ="] * 4,
            "region": ["N+", "50%"] * 6,
        }
    )
    keys = {"partitioning": ["region", "actual"], "partitioning_flavor": "hive"}
    ds.write_dataset(pa.table(frame), "runs", format=kind, **keys)
    frame.to_csv("p.csv", index=False)
    parts, whole = (project.build(config(files, {"slices": ["region"]})) for files in (pattern, "p.csv"))
    for key in ("confusion", "slices"):
        assert parts[key] == whole[key]
    assert parts["rows"]["left_out"] == {"no_truth": 3}


def test_a_partition_gives_way_to_a_column_and_is_no_score(project):
    project.write("actual=b/p_day=1/p.json", lines([{"actual": "a", "p_a": 0.9, "p_b": 0.1}]))
    metrics = project.build(config("*/*/p.json", columns={"scores": "p_{class}"}))
    assert cells(metrics) == {("a", "a"): 1}


def test_matrices_in_partitions_add_up(project):
    for day in (1, 2):
        project.write(f"runs/day={day}/m.csv", ",a,b\na,5,1\nb,2,7\n")
    assert project.build({"matrix": {"files": "runs", "rows": "actual"}})["items"] == 30


def test_a_delta_table_is_not_read_as_a_folder(project):
    project.write("runs/part-0.json", lines([RIGHT]))
    project.write("runs/_delta_log/0.json", "{}")
    assert_says(project.refuses(config("runs")), "Delta table", "deleted rows")
