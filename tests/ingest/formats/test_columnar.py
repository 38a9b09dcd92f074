import datetime as dt
import io
import uuid
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.ingest.shortcuts import assert_says, cells, read, refusal


def parquet(columns, **options):
    out = io.BytesIO()
    pq.write_table(pa.table(columns), out, **options)
    return out.getvalue()


@pytest.mark.parametrize(
    ("column", "label"),
    [
        (pa.array([7, None], pa.int8()), "7"),
        (pa.array([2**63 + 1, None], pa.uint64()), "9223372036854775809"),
        (pa.array([7.0, float("nan")]), "7"),
        (pa.array([0.1, None], pa.float32()), "0.1"),
        (pa.array([7.0, None], pa.float16()), "7"),
        (pa.array([Decimal("7.00"), None]), "7"),
        (pa.array([True, None]), "true"),
        (pa.array(["é".encode(), None]), "é"),
        (pa.array(["a", ""], pa.large_string()), "a"),
        (pa.array(["a", None]).dictionary_encode(), "a"),
        (pa.array([dt.date(2027, 1, 4), None]), "2027-01-04"),
        (pa.array([uuid.UUID(int=1).bytes, None], pa.uuid()), str(uuid.UUID(int=1))),
    ],
    ids=lambda value: str(getattr(value, "type", "")),
)
def test_a_typed_column_reads_as_its_text_would(project, column, label):
    metrics = read(project, parquet({"actual": [label, label], "predicted": column}), "p.parquet")
    assert cells(metrics) == {(label, label): 1, (label, None): 1}


def test_struct_fields_have_dotted_names(project):
    content = parquet({"actual": ["a", "a"], "out": [{"top": {"label": "a"}}, None], "unused": [[1], [2]]})
    metrics = read(project, content, "p.parquet", columns={"predicted": "out.top.label"})
    assert cells(metrics) == {("a", "a"): 1, ("a", None): 1}


def test_a_single_precision_score_at_the_cut_off_is_answered(project):
    content = parquet({"actual": ["a"], "predicted": ["a"], "p": pa.array([0.9], pa.float32())})
    metrics = read(project, content, "p.parquet", columns={"confidence": "p"}, min_confidence=0.9)
    assert cells(metrics) == {("a", "a"): 1}


@pytest.mark.parametrize(("value", "cause"), [(["a"], "holds lists"), (b"\xff", "neither numbers nor")])
def test_a_column_that_is_no_label_is_refused(project, value, cause):
    message = refusal(project, parquet({"actual": ["a"], "predicted": [value]}), "p.parquet")
    assert_says(message, "p.parquet", "'predicted'", cause)


def test_a_row_is_placed_across_row_groups(project):
    content = parquet({"actual": ["a"] * 9 + ["x"], "predicted": ["a"] * 10}, row_group_size=3)
    assert_says(refusal(project, content, "p.parquet", {"classes": ["a"]}), "p.parquet, row 10")


def test_format_overrides_the_file_name(project):
    content = parquet({"actual": ["a"], "predicted": ["a"]})
    assert_says(refusal(project, content, "p.bin"), "`format`")
    assert read(project, content, "p.bin", format="parquet")["items"] == 1


@pytest.mark.parametrize(
    "key", [{"delimiter": ";"}, {"encoding": "cp1252"}, {"sheet": "x"}, {"header_row": 2}]
)
def test_a_reading_key_without_effect_is_refused(project, key):
    message = refusal(project, parquet({"actual": ["a"], "predicted": ["a"]}), "p.parquet", **key)
    assert_says(message, f"predictions.{next(iter(key))}", "no effect")


def test_a_baseline_in_another_format_need_not_undo_inherited_keys(project):
    project.write("old.parquet", parquet({"id": [1, 2], "predicted": ["a", "a"]}))
    top = {"baseline": {"files": "old.parquet"}}
    metrics = read(project, "id;actual;predicted\n1;a;a\n2;b;b\n", top=top, delimiter=";")
    assert metrics["comparison"]["fixed"] == 1
