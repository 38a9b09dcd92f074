import io
import json
import tracemalloc

import pandas as pd
import pytest

from reportgen import limits
from reportgen.ingest.formats import records
from reportgen.ingest.formats.table import naming
from reportgen.ingest.formats.text import Text
from tests.ingest.shortcuts import assert_says, cells, lines, read, refusal

FRAME = pd.DataFrame({"actual": ["a", "b", "b"], "predicted": ["a", "a", None]})
CELLS = {("a", "a"): 1, ("b", "a"): 1, ("b", None): 1}
GOOD = '{"actual": "a", "predicted": "a"}'


@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "table"])
def test_each_layout_that_pandas_writes(project, orient):
    assert cells(read(project, FRAME.to_json(orient=orient, indent=2), "p.json")) == CELLS


def test_records_inside_a_wrapper_and_columns_as_lists(project):
    wrapped = {"model": "x", "tags": ["y"], "results": json.loads(FRAME.to_json(orient="records"))}
    assert cells(read(project, json.dumps(wrapped), "p.json")) == CELLS
    columns = {"actual": ["a", "b", "b"], "predicted": ["a", "a", None]}
    assert cells(read(project, json.dumps(columns), "p.json")) == CELLS


def test_two_lists_of_records_are_not_chosen_between(project):
    assert_says(refusal(project, f'{{"train": [{GOOD}], "test": [{GOOD}]}}', "p.json"), "no column 'actual'")


def test_one_record_alone_is_a_table(project):
    content = '{"actual": "a", "predicted": "a", "others": [{"predicted": "b"}]}'
    assert cells(read(project, content, "p.jsonl")) == {("a", "a"): 1}


def test_a_mapping_from_id_to_label_has_the_columns_key_and_value(project):
    project.write("t.json", '{"7": "b", "8": "a"}')
    truth = {"files": "t.json", "columns": {"id": "key", "actual": "value"}}
    metrics = read(project, "id,predicted\n8,a\n7,a\n", top={"truth": truth})
    assert cells(metrics) == {("a", "a"): 1, ("b", "a"): 1}


def test_arrays_of_bare_labels_pair_by_position(project, monkeypatch):
    monkeypatch.setattr(records, "BLOCK", 4)
    monkeypatch.setattr(limits, "ROW_CHARACTERS", 11)
    project.write("t.json", "[123456, 2, 2]")
    metrics = read(
        project, "[123456.0, null, 2]", "p.json", {"truth": {"files": "t.json", "match": "position"}}
    )
    assert cells(metrics) == {("123456", "123456"): 1, ("2", None): 1, ("2", "2"): 1}


def test_nested_fields_and_list_entries_have_dotted_names(project):
    content = lines([{"gold": {"label": 1}, "out": {"p": [0.2, 0.8]}}, {"gold": {"label": 1}, "out": None}])
    metrics = read(project, content, "p.jsonl", columns={"actual": "gold.label", "scores": "out.p.{class}"})
    assert cells(metrics) == {("1", "1"): 1, ("1", None): 1}


def test_values_keep_their_spelling_and_missing_ones_are_empty(project):
    content = """
        {"actual": 3.10, "predicted": "3.10"}
        {"actual": true, "predicted": "true"}
        {"actual": 1, "Predicted": 1.0}

        {"actual": 1, "predicted": NaN}
        {"actual": 1}
        {"actual": null, "predicted": 1}
        {}
    """
    metrics = read(project, "\ufeff" + content, "p.ndjson")
    assert cells(metrics) == {("3.10", "3.10"): 1, ("true", "true"): 1, ("1", "1"): 1, ("1", None): 2}
    assert metrics["rows"]["left_out"] == {"no_truth": 1}


@pytest.mark.parametrize("block", [1, 7, 50])
def test_records_that_span_blocks(project, monkeypatch, block):
    monkeypatch.setattr(records, "BLOCK", block)
    monkeypatch.setattr(limits, "ROW_CHARACTERS", 60)
    assert cells(read(project, FRAME.to_json(orient="records", indent=1), "p.json")) == CELLS


@pytest.mark.parametrize(
    ("content", "phrases"),
    [
        (f'{GOOD}\n{{"actual": "a", "pre', ["line 2", "not valid JSON"]),
        (f"{GOOD}\n{{'actual': 'a'}}\n{GOOD}", ["line 2", "not valid JSON"]),
        (f"[{GOOD},\n{GOOD}", ["line 2", "cut off"]),
        (f"[{GOOD}]\n[{GOOD}]", ["line 2", "not valid JSON"]),
        (f'{GOOD}\n"a"', ["line 2", "expected a record"]),
        (f'{GOOD}\n{{"actual": "a", "predicted": ["a", "b"]}}', ["line 2", "'predicted'", "a list"]),
        (f'{GOOD}\n{{"actual": "a", "actual": "b"}}', ["line 2", "twice"]),
        (GOOD + "\n" + '{"a":' * 200_000, ["line 2", "too deeply"]),
        ("[]", ["no records"]),
        (f"[{GOOD}\n{GOOD}]", ["line 2", "not valid JSON"]),
        (f"[{GOOD},\n{GOOD},]", ["line 2", "not valid JSON"]),
        (f"[{GOOD},\n", ["line 2", "cut off"]),
    ],
    ids=range(12),
)
def test_broken_json_is_refused_with_its_line(project, content, phrases):
    assert_says(refusal(project, content, "p.json"), "p.json", *phrases)


def test_an_array_keeps_what_python_writes_beyond_strict_json(project):
    answers = ["1e5", "NaN", "-Infinity", r'"cut \ud83d"', "0.0000001"]
    records = ",".join(f'{{"actual": "1e5", "predicted": {answer}, "n": {"9" * 5000}}}' for answer in answers)
    read_as = ["1e5", None, "-Infinity", r"cut \ud83d", "0.0000001"]
    metrics = read(project, f"[{records}]", "p.json", {"classes": list(filter(None, read_as))})
    assert cells(metrics) == {("1e5", answer): 1 for answer in read_as}


def test_long_records_are_not_held_decoded_while_their_fields_are_sought():
    rows = [{"label": "a", "embedding": [n] * 500} for n in range(1_000, 1_200)]
    rows[-1] |= {"late": {"tags": ["x", "y"]}}
    source = Text(io.BytesIO(content := lines(rows).encode()), "p.jsonl", "utf-8")
    tracemalloc.start()
    try:
        table = records.Records(source, naming(["label"]), None)
        assert tracemalloc.get_traced_memory()[0] < 5 * len(content)
    finally:
        tracemalloc.stop()
    assert table.header == ["label", *(f"embedding.{n}" for n in range(500)), "late.tags.0", "late.tags.1"]
    (chunk,) = table.chunks([table.find("embedding.499"), table.find("late.tags.1")])
    assert chunk.places.tolist() == list(range(1, 201))
    assert chunk.columns[0].to_pylist() == [str(n) for n in range(1_000, 1_200)]
    assert chunk.columns[1].to_pylist() == [""] * 199 + ["y"]


def test_a_list_entry_and_a_field_of_its_name_are_one_field_twice(project):
    content = lines([{"actual": "a", "p.0": "a", "p": ["b"]}] * 2)
    assert_says(refusal(project, content, "p.jsonl", columns={"predicted": "p.0"}), "p.0")
