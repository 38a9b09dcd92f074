import datetime as dt
import io
import uuid
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from reportgen.config.sources import Reading
from reportgen.errors import InputError
from reportgen.ingest.formats import Part, columnar, open_table
from reportgen.ingest.formats.table import naming
from reportgen.ingest.formats.typed import plain
from reportgen.ingest.sources.files import Frame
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
        (pa.array([0, None], pa.decimal128(38, 9)), "0"),
        (pa.array([Decimal("1E-9"), None], pa.decimal128(38, 9)), "0.000000001"),
        (pa.array([np.float16(0.9), None], pa.float16()), "0.9"),
        (pa.array([4112.0, None], pa.float16()), "4112"),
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


@pytest.mark.parametrize("kind", [np.float16, np.float32])
def test_a_score_of_few_bits_at_the_cut_off_is_answered(project, kind):
    content = parquet({"actual": ["a"], "predicted": ["a"], "p": np.array([0.9], kind)})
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


@pytest.mark.parametrize("unit", ["ms", "us", "ns"])
@pytest.mark.parametrize(("zone", "offset"), [(None, ""), ("UTC", "+00:00"), ("Asia/Kolkata", "+05:30")])
def test_a_timestamp_is_iso_text_with_its_offset_in_any_unit(unit, zone, offset):
    texts = ["2027-01-04 10:00:00", "2027-01-04 10:00:00.25"]
    moments = pd.to_datetime(texts, format="ISO8601").tz_localize(zone).as_unit(unit)
    assert plain(pa.array(moments)).to_pylist() == [text + offset for text in texts]


@pytest.mark.parametrize("frequency", ["M", "Q", "W", "D"])
def test_periods_read_as_pandas_prints_them(project, frequency):
    periods = pd.Series([*pd.period_range("2026-01-01", periods=2, freq=frequency), None])
    texts = [str(periods[0]), str(periods[1]), None]
    content = pd.DataFrame({"actual": [*texts[:2], texts[0]], "predicted": periods}).to_parquet()
    assert [cell["predicted"] for cell in read(project, content, "p.parquet")["confusion"]].count(None) == 1
    assert columns_of(Frame(pd.read_parquet(io.BytesIO(content))))["predicted"] == texts
    # As a process sees it in which pandas has not registered the type.
    notes = {
        "ARROW:extension:name": "pandas.period",
        "ARROW:extension:metadata": f'{{"freq": "{frequency}"}}',
    }
    assert plain(pa.array(periods).storage, pa.field("p", pa.int64(), metadata=notes)).to_pylist() == texts
    assert plain(pa.array(periods)).to_pylist() == texts


def columns_of(frame):
    with open_table(Part(frame), Reading(), naming(())) as (table, _):
        (chunk,) = table.chunks(range(len(table.header)))
    return {name: column.to_pylist() for name, column in zip(table.header, chunk.columns, strict=True)}


@pytest.mark.parametrize("give", [lambda frame: frame, pa.table, lambda frame: pa.table(frame).to_reader()])
def test_a_frame_is_anything_with_the_arrow_stream_protocol(give):
    texts = ["a label too long to be held in its view", None]
    kinds = {"view": pl.String, "category": pl.Categorical, "enum": pl.Enum(["b", texts[0]])}
    data = {name: pl.Series(texts, dtype=kind) for name, kind in kinds.items()}
    frame = Frame(give(pl.DataFrame(data | {"null": [None, None], "out": [{"label": texts[0]}, None]})))
    for _ in range(2):
        assert columns_of(frame) == dict.fromkeys([*kinds, "out.label"], texts) | {"null": [None, None]}


@pytest.mark.parametrize("data", [pl.Series([1]), pl.LazyFrame({"a": [1]}), [1]], ids=type)
def test_what_is_no_table_is_no_frame(data):
    with pytest.raises(InputError, match="as a table"):
        Frame(data)


def test_a_float_of_32_bits_is_the_decimal_that_numpy_prints_for_it():
    drawn = np.exp(np.random.default_rng(0).uniform(-40, 20, 20_000))
    round_ones = np.float32([*2.0 ** np.arange(-60, 30), *10.0 ** np.arange(-16, 9), 0, 0.9, -0.35])
    values = np.concatenate([drawn, round_ones, np.nextafter(round_ones, -1)], dtype=np.float32)
    assert plain(pa.array(values)).to_pylist() == [float(str(value)) for value in values]


@pytest.mark.parametrize("kind", ["parquet", "arrow", "pandas"])
@pytest.mark.parametrize("in_lists", [False, True])
def test_wide_rows_come_in_chunks_of_few(kind, in_lists, monkeypatch):
    monkeypatch.setattr(columnar, "CHUNK_ROWS", 1000)
    monkeypatch.setattr(columnar, "FEW_BYTES", columnar.FEW_BYTES // 100)
    scores = np.arange(100_000.0).reshape(1000, 100)
    frame = pd.DataFrame({"0": list(scores)}) if in_lists else pd.DataFrame(scores).rename(columns=str)
    table = {
        "parquet": lambda: columnar.Parquet(pa.BufferReader(frame.to_parquet()), "p", None),
        "arrow": lambda: columnar.Arrow.of(pa.table(frame), "p"),
        "pandas": lambda: columnar.DataFrame(frame, "p"),
    }[kind]()
    table.expect_numbers(frame.columns)
    chunks = list(table.chunks(range(frame.shape[1])))
    assert max(len(chunk.places) for chunk in chunks) <= 200
    assert np.concatenate([chunk.places for chunk in chunks]).tolist() == list(range(1, 1001))
    assert (
        np.vstack([np.column_stack([it.to_pylist() for it in c.columns]) for c in chunks]).tolist()
        == scores.tolist()
    )


@pytest.mark.parametrize("kind", ["parquet", "arrow"])
def test_tiny_batches_are_taken_together_and_keep_their_places(kind, monkeypatch):
    monkeypatch.setattr(columnar, "FEW_ROWS", 40)
    rows = pa.table({"n": np.arange(1, 101), "label": pa.array(list("ab" * 50)).dictionary_encode()})
    if kind == "parquet":
        table = columnar.Parquet(pa.BufferReader(parquet(rows, row_group_size=2)), "p", None)
    else:
        table = columnar.Arrow("p", rows.schema, rows.to_batches(2))
    chunks = list(table.chunks([0, 1]))
    assert [len(chunk.places) for chunk in chunks] == [40, 40, 20]
    for chunk in chunks:
        assert chunk.columns[0].to_pylist() == chunk.places.tolist()
        assert chunk.columns[1].to_pylist() == ["ba"[n % 2] for n in chunk.places]
