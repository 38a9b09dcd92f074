"""Several labels in one cell are never passed off as classes in silence."""

import pandas as pd
import pytest

import reportgen

SETS = [["a"], ["b"], ["c"], ["a", "b"], ["a", "b"], ["b", "c"], ["a", "c"]]


def found(labels, **keys):
    report = reportgen.evaluate(pd.DataFrame({"actual": labels, "predicted": labels}), **keys)
    return {notice["code"]: notice for notice in report.to_dict()["warnings"]}


@pytest.mark.parametrize(
    "written", ["|".join, ", ".join, ";".join, str, lambda labels: str(labels).replace(",", "")]
)
def test_lists_in_cells_are_noticed_however_they_are_written(written):
    notice = found([written(labels) for labels in SETS])["looks_multi_label"]
    assert (notice["params"]["label"], notice["params"]["n"]) == (written(["a", "b"]), 3)
    assert "`multi_label: true`" in notice["text"]
    mend = {key.rpartition(".")[2]: value for key, value in notice["params"]["mend"].items()}
    labels = [written(labels) for labels in SETS]
    mended = reportgen.evaluate(actual=labels, predicted=labels, **mend).to_dict()
    assert [(row["label"], row["support"]) for row in mended["classes"]] == [("a", 4), ("b", 4), ("c", 3)]
    assert "3 classes are lists of others" in notice["text"]


def test_names_with_commas_and_listed_classes_are_meant():
    assert not found(["tench, Tinca tinca", "hen, chicken", "cock, rooster", "hen", "goldfish"])
    assert not found(["red", "white", "red, white"])
    joined = ["|".join(labels) for labels in SETS]
    assert not found(joined, classes=sorted(set(joined)))


def test_page_one_of_goemotions_warns_before_any_verdict(project, data):
    config = {"predictions": {"files": str(data / "goemotions/joined.csv")}}
    project.build(config, formats="md")
    text = (project.folder / "out/summary.md").read_text(encoding="utf-8")
    assert text.index("seem to have several labels") < text.index("| ")
