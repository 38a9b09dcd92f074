"""Cells that are lists, very long, or typed ids, in each format that can hold them."""

import json
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from reportgen import limits
from reportgen.config.sources import Reading
from reportgen.ingest.clean import numbers
from reportgen.ingest.formats import Part, open_table
from reportgen.ingest.formats.table import naming
from reportgen.ingest.sources.files import Frame
from tests.ingest.shortcuts import assert_says, config, refusal
from tests.ingest.sources.reading import found

WRITERS = {
    "csv": lambda frame, name: frame.to_csv(name, index=False),
    "jsonl": lambda frame, name: frame.to_json(name, orient="records", lines=True, double_precision=5),
    "json": lambda frame, name: frame.to_json(name, orient="records", double_precision=5),
    "parquet": pd.DataFrame.to_parquet,
    "feather": pd.DataFrame.to_feather,
}


@pytest.mark.parametrize("kind", [*WRITERS, "pandas", "polars", "fixed"])
def test_a_list_of_scores_gets_through_when_numbers_are_expected(project, kind):
    frame = pd.DataFrame({"actual": ["a", "b"], "p": [None, np.array([0.1, 0.9], np.float32)]})
    if kind in WRITERS:
        WRITERS[kind](frame, f"p.{kind}")
        (file,) = found(project, f"p.{kind}")
    elif kind == "fixed":
        file = Frame(pl.from_pandas(frame).cast({"p": pl.Array(pl.Float32, 2)}))
    else:
        file = Frame(frame if kind == "pandas" else pl.from_pandas(frame))
    with open_table(Part(file), Reading(), naming(["p"])) as (table, _):
        table.expect_numbers(["p"])
        (chunk,) = table.chunks([table.find("p")])
    assert numbers.holds_lists(chunk.columns[0])
    np.testing.assert_array_equal(numbers.score_lists(chunk.columns[0]), [[np.nan] * 2, [0.1, 0.9]])


@pytest.mark.parametrize("kind", WRITERS)
def test_a_cell_over_the_limit_is_refused(project, kind):
    frame = pd.DataFrame({"actual": "a", "predicted": ["a", "x" * (limits.ROW_CHARACTERS + 1)]})
    WRITERS[kind](frame, f"p.{kind}")
    message = project.refuses(config(f"p.{kind}", {"classes": ["a"]}, unlisted="abstain"))
    assert_says(message, f"p.{kind}, ", "over 16,000,000 characters")


@pytest.mark.parametrize("above", [0, 200])
def test_so_is_one_of_many_lines(project, above):
    cell = ("x" * 999_999 + "\n") * 16 + "x"
    content = "actual,predicted,note\n" + "a,a,\n" * above + f'a,a,"{cell}"\n'
    assert_says(refusal(project, content), f"line {above + 2}", "over 16,000,000 characters")


MOMENTS = pd.to_datetime(
    ["2027-01-04 00:00:00", "2027-01-04 10:00:00", "2027-01-04 10:00:00.25"], format="ISO8601"
)
IDS = {
    "decimal": pa.array(map(Decimal, (0, 10, 17)), pa.decimal128(38, 9)),
    "ms": pa.array(MOMENTS.as_unit("ms")),
    "ns": pa.array(MOMENTS.as_unit("ns")),
    "zoned": pa.array(MOMENTS.tz_localize("America/New_York")),
    "days": pa.array(pd.date_range("2027-01-04", periods=3)),
}
EXPORTS = {
    "pandas": lambda table: table.to_pandas().to_csv("t.csv"),
    "polars": lambda table: pl.DataFrame(table).write_csv("t.csv"),
    "pyarrow": lambda table: pa.csv.write_csv(table, "t.csv"),
}


@pytest.mark.parametrize("export", EXPORTS)
@pytest.mark.parametrize("ids", IDS)
def test_typed_ids_match_their_csv_export(project, ids, export):
    pq.write_table(pa.table({"id": IDS[ids], "predicted": list("abc")}), "p.parquet")
    EXPORTS[export](pa.table({"id": IDS[ids], "actual": list("abc")}))
    metrics = project.build(config("p.parquet", {"truth": {"files": "t.csv"}}))
    assert (metrics["items"], metrics["overall"]["accuracy"]["value"]) == (3, 1)


def test_decimal_ids_match_whole_numbers(project):
    pq.write_table(pa.table({"id": IDS["decimal"], "predicted": list("abc")}), "p.parquet")
    project.write("t.json", json.dumps({"id": [17, 10, 0], "actual": list("cba")}))
    metrics = project.build(config("p.parquet", {"truth": {"files": "t.json"}}))
    assert (metrics["items"], metrics["overall"]["accuracy"]["value"]) == (3, 1)
