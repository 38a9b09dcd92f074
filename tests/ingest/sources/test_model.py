"""Files that change while they are read."""

import pandas as pd
import pytest

from reportgen.errors import InputError
from reportgen.ingest.clean.rows import RowReader
from reportgen.ingest.formats import text
from tests.ingest.shortcuts import PREDICTIONS, warnings
from tests.ingest.sources.reading import found, read_while

HEADER, ROW = "actual,predicted\n", "a,a\n"
OLD = HEADER + ROW * 30_000


def append(path):
    with path.open("a") as file:
        file.write(ROW)


@pytest.mark.parametrize(
    "new",
    [
        HEADER + "a,b\n" * 30_000,
        HEADER + "a,b\n" * 40_000,
        HEADER + "a,b\n",
        HEADER + "a,b,c,d,e\n" * 30_000,
        HEADER + ROW * 2000 + "a,b\n" + ROW * 27_999,
        HEADER + ROW * 2000 + "a,b\n" + ROW * 30_000,
    ],
    ids=["as long", "longer", "shorter", "bad rows", "one row", "one row and more"],
)
def test_a_file_that_is_overwritten_is_refused(project, monkeypatch, new):
    monkeypatch.setattr(text, "BLOCK", 20_000)
    path = project.write("p.csv", OLD)
    with pytest.raises(InputError, match=r"p\.csv: the file was overwritten"):
        read_while(found(project, "p.csv")[0], lambda: path.write_text(new))


def test_a_file_that_is_swapped_whole_while_open_is_read_as_it_was(project):
    path, new = project.write("p.csv", OLD), project.write("new.csv", HEADER)
    assert read_while(found(project, "p.csv")[0], lambda: new.replace(path)) == []


def test_a_parquet_file_that_is_replaced_between_two_reads_is_refused(project):
    pd.DataFrame({"actual": ["a"], "predicted": ["a"]}).to_parquet("p.parquet")
    (file,) = found(project, "p.parquet")
    pd.DataFrame({"actual": ["b"], "predicted": ["a"]}).to_parquet("p.parquet")
    with pytest.raises(InputError, match="overwritten"):
        read_while(file, lambda: None)


def test_a_file_that_only_grew_gets_a_warning(project, monkeypatch):
    path = project.write("p.csv", OLD)
    assert read_while(found(project, "p.csv")[0], lambda: append(path)) == [("file_grew", {"file": "p.csv"})]
    monkeypatch.setattr(RowReader, "require_same_scores", lambda *_: append(path))
    assert warnings(project.build(PREDICTIONS)) == {"file_grew": {"file": "p.csv"}}
