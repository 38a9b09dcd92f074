import io

import pandas as pd
import pytest

from tests.ingest.shortcuts import assert_says, config, labels, read, table

ROWS = table("0,0 / 2,2 / 2,0")
NAMES = pd.DataFrame({"label": [0.0, 1.0, 2.0], "name": ["ash", "birch, silver", "cedar"]})


def workbook():
    out = io.BytesIO()
    NAMES.to_excel(out)
    return out.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "keys"),
    [
        ("n.csv", NAMES.to_csv, {}),
        ("n.jsonl", lambda: NAMES.to_json(orient="records", lines=True), {}),
        ("n.parquet", NAMES.to_parquet, {}),
        ("n.xlsx", workbook, {}),
        ("n.json", NAMES.name.to_json, {"columns": {"label": "key", "name": "value"}}),
        ("n.json", lambda: NAMES.name.to_json(orient="values"), {"numbered_from": 0}),
        ("n.txt", lambda: "ash\nbirch, silver\ncedar\n\n", {"numbered_from": 0}),
        ("n.csv", NAMES.name.to_csv, {"numbered_from": 0}),
    ],
)
def test_class_names_come_from_any_format(project, name, content, keys):
    project.write(name, content())
    metrics = read(project, ROWS, top={"classes": {"files": name, **keys}})
    found = [(each["label"], each["name"], each["support"]) for each in metrics["classes"]]
    assert found == [("0", "ash", 1), ("1", "birch, silver", 0), ("2", "cedar", 2)]
    assert [each["rows"] for each in metrics["inputs"] if each["role"] == "classes"] == [3]


def test_a_text_file_lists_the_labels_in_order(project):
    project.write("n.txt", "2\n0\n3\n3.0\n")
    assert labels(read(project, ROWS, top={"classes": {"files": "n.txt"}})) == ["2", "0", "3", "3.0"]


def test_classes_of_one_name_are_told_apart_by_their_labels(project):
    project.write("n.csv", "label,name\n0,crane\n1,\n2,crane\n")
    metrics = read(project, ROWS, top={"classes": {"files": "n.csv"}})
    assert [each["name"] for each in metrics["classes"]] == ["crane (0)", "1", "crane (2)"]


@pytest.mark.parametrize(
    ("name", "content", "keys", "phrases"),
    [
        ("n.csv", "label,name\n0,ash\n0,elm\n", {}, ["n.csv, line 3", "already"]),
        ("n.csv", "label,name\n0,ash\n,elm\n", {}, ["n.csv, line 3", "needs a label"]),
        ("n.csv", "index,name\n0,ash\n", {}, ["classes.columns.label", "'index', 'name'"]),
        ("n.txt", "ash\n\ncedar\n", {"numbered_from": 0}, ["n.txt, line 2", "shift"]),
        ("n.txt", "ash\nbirch\ncedar\n", {"numbered_from": 1}, ["p.csv, line 2", "'0' is not one of"]),
        ("n.txt", "\n".join(map(str, range(50_001))), {}, ["line 50001", "over 50,000 classes"]),
    ],
    ids=range(6),
)
def test_a_faulty_list_of_classes_is_refused(project, name, content, keys, phrases):
    project.write(name, content)
    project.write("p.csv", ROWS)
    assert_says(project.refuses(config(top={"classes": {"files": name, **keys}})), *phrases)
