"""Small files are counted together and middling ones on threads, and each is checked and recorded by name."""

import hashlib

import pytest

from reportgen.ingest.clean import rows
from reportgen.ingest.count import parts
from tests.ingest.logs import findings, log, write_parts
from tests.ingest.shortcuts import assert_says, cells, table


def test_together_they_give_what_they_give_one_by_one(project, monkeypatch):
    frame = log(600).drop(columns="id")
    files = [write_parts(project, "log", frame[:500], 12), "more.parquet", "last.csv"]
    project.write("more.parquet", frame[500:550].to_parquet())
    project.write("last.csv", frame[550:].iloc[:, ::-1].to_csv(index=False, sep=";"))
    columns = {"confidence": "p_ash", "example": "text"}
    config = {"predictions": {"files": files, "columns": columns}, "slices": ["region"]}
    monkeypatch.setattr(rows, "SMALL_FILES", 5)
    together = project.build(config)
    assert [file["rows"] for file in together["inputs"]] == [42] * 8 + [41] * 4 + [50, 50]
    for file in together["inputs"]:
        assert file["sha256"] == hashlib.sha256((project.folder / file["path"]).read_bytes()).hexdigest()
    monkeypatch.setattr(rows, "SMALL_FILE", 0)
    assert findings(project.build(config)) == findings(together)  # several at a time, on threads
    monkeypatch.setattr(parts, "MIDDLING_FILE", 0)
    assert findings(project.build(config)) == findings(together)


@pytest.mark.parametrize("small", [rows.SMALL_FILE, 0], ids=["together", "on threads"])
@pytest.mark.parametrize("later", ["x,a,0.5", "a,a", 'a,a,"1'])
def test_the_first_bad_file_is_named_whatever_is_wrong_with_a_later_one(project, monkeypatch, later, small):
    monkeypatch.setattr(rows, "SMALL_FILE", small)
    for n, last in enumerate(["a,a,0.5", "b,b,high", later]):
        project.write(f"p-{n}.csv", table(f"a,b,0.5 / {last}", "actual,predicted,p"))
    config = {"predictions": {"files": "p-*.csv", "columns": {"confidence": "p"}}, "classes": ["a", "b"]}
    assert_says(project.refuses(config), "p-1.csv, line 3", "'high' is not a number")


def test_one_files_numbers_do_not_settle_how_anothers_are_read(project):
    project.write("p-1.csv", table("a;a;2.5 / b;b;1.500", "actual;predicted;size"))
    project.write("p-2.csv", table("a;a;1.500", "actual;predicted;size"))
    config = {"predictions": {"files": "p-*.csv"}, "slices": [{"column": "size", "edges": [2]}]}
    assert_says(project.refuses(config), "p-2.csv, line 2", "thousands or a decimal")


def test_each_files_own_header_and_delimiter_count(project):
    project.write("p-1.csv", table("a,b"))
    project.write("p-2.csv", table("a,b", "predicted,actual"))
    project.write("p-3.csv", "Title\n" + table("a, x\ta", "actual\tpredicted"))
    assert cells(project.build({"predictions": {"files": "p-*.csv"}})) == {
        ("a", "b"): 1, ("b", "a"): 1, ("a, x", "a"): 1,
    }  # fmt: skip
