"""With several labels on an item: the sheet of mistakes against Python's sets, and reading it back."""

import json

import numpy as np
import openpyxl
import pandas as pd
import pytest

from reportgen.ingest.clean.labels import Labels
from reportgen.ingest.clean.sets import as_cell, labels_of
from tests.ingest.shortcuts import accuracy, assert_says, config, read, table, warnings
from tests.test_mistakes import listing, sheet

N, SETS = 70, {"multi_label": True}


def drawn(seed):
    random = np.random.default_rng(seed)
    return [{label for label in ("a", "b c", "É") if random.random() < 0.3} for _ in range(N)]


ACTUAL, PREDICTED, OLD, MENDED = map(drawn, range(4))
MENDED[10:20] = PREDICTED[10:20]


def cell(labels, none=""):
    return ";".join(sorted(labels)) or none


def write(project, actual=ACTUAL, **top):
    sets = {"actual": actual, "predicted": PREDICTED, "old": OLD}
    frame = pd.DataFrame({"id": range(N)} | {name: map(cell, each) for name, each in sets.items()})
    frame.loc[0, "predicted"] = "?"
    project.write("p.csv", frame.assign(side=frame.id % 2).to_csv(index=False))
    top |= SETS | {"baseline": {"columns": {"predicted": "old"}}, "slices": ["side"]}
    return config(top=top, separator=";", abstain=["?"])


@pytest.mark.parametrize(("language", "fixed", "broken"), [("en", "fixed", "broken"), ("zh", "改对", "改错")])
def test_each_item_that_is_not_wholly_right_is_listed(project, language, fixed, broken):
    said = listing(project, write(project, language=language), out="m.xlsx")
    wrong = [n for n in range(1, N) if ACTUAL[n] != PREDICTED[n]]
    gained = [n for n in range(1, N) if ACTUAL[n] == PREDICTED[n] != OLD[n]]
    expected = []
    for n in [*wrong, 0, *gained]:
        true, given = ACTUAL[n], PREDICTED[n] if n else set()
        sets = [cell(true, "[]"), cell(given, "[]" if n else ""), cell(true - given), cell(given - true)]
        change = fixed if n in gained else broken if OLD[n] == true else ""
        expected.append([str(n), *sets, cell(OLD[n], "[]"), change, ""])
    listed = sheet("m.xlsx")
    assert " ".join(listed) == "id recorded predicted missed wrongly_given baseline change actual"
    assert listed.to_numpy().tolist() == expected
    assert_says(said, f"{len(wrong) + 1} mistakes", f"adds {len(gained)} as fixed")
    (rule,) = openpyxl.load_workbook("m.xlsx").worksheets[0].data_validations.dataValidation
    assert rule.type is None
    assert_says(rule.prompt, "“;”", "[]")


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("en", "{:.1%} of the items are wholly right before corrections, and {:.1%} after."),
        ("zh", "在更正前占{:.1%}，更正后占{:.1%}。"),
    ],
)
def test_corrections_give_the_figures_of_a_mended_file(project, language, sentence):
    cells = {n: cell(MENDED[n], "[]") for n in range(30)} | {30: "", 31: "cannot tell"}
    cells |= {1: json.dumps(sorted(MENDED[1])), 2: " É ;A;a"}
    mended = [*MENDED[:2], {"a", "É"}, *MENDED[3:30], *ACTUAL[30:]]
    project.write("c.csv", pd.DataFrame(cells.items(), columns=["id", "actual"]).to_csv(index=False))
    direct = project.build(write(project, mended))
    settings = write(project, corrections={"files": "c.csv"}, language=language)
    metrics = project.build(settings, formats="json,html")
    for part in ("overall", "classes", "multi_label", "slices", "comparison"):
        assert metrics[part] == direct[part], part
    before, after = (sum(sets[n] == PREDICTED[n] for n in range(1, N)) / N for sets in (ACTUAL, mended))
    found = metrics["corrections"]
    assert (found["accuracy_before"], found["accuracy_after"]) == pytest.approx((before, after))
    assert accuracy(metrics) == pytest.approx(after) != before
    assert found["changed"] == sum(old != new for old, new in zip(ACTUAL, mended, strict=True))
    pages = "".join(page.read_text(encoding="utf-8") for page in project.folder.rglob("*.html"))
    assert sentence.format(before, after) in pages


@pytest.mark.parametrize(
    "keys",
    [
        {"predictions": {"files": "p.csv", "columns": {"weight": "w", "group": "g"}}},
        {
            "predictions": {"files": "p.csv"},
            "models": [{"model": name, "columns": {"predicted": name}} for name in ("predicted", "old")],
            "model": "old",
        },
    ],
)
def test_a_sheet_filled_in_with_the_answers_leaves_no_mistake(project, keys):
    frame = pd.DataFrame({"id": range(N), "w": np.arange(N) % 3 + 1, "g": np.arange(N) // 2})
    for name, sets in (("actual", ACTUAL), ("predicted", PREDICTED), ("old", OLD)):
        frame[name] = [json.dumps(sorted(labels)) for labels in sets]
    project.write("p.csv", frame.to_csv(index=False))
    listing(project, SETS | keys)
    project.write("c.csv", sheet().assign(actual=sheet().predicted).to_csv(index=False))
    metrics = project.build(SETS | keys | {"corrections": {"files": "c.csv"}})
    right, weights = (
        (frame.actual == frame.old, None) if "model" in keys else (frame.actual == frame.predicted, frame.w)
    )
    assert metrics["corrections"]["accuracy_before"] == pytest.approx(np.average(right, weights=weights))
    assert accuracy(metrics) == 1


@pytest.mark.parametrize("top", [{}, {"classes": ["a", "b c", "É"]}])
@pytest.mark.parametrize(
    ("text", "phrases"),
    [("a;none", ["'none' is not a class", "`;`", "`[]`"]), ("['a'", ["not a whole list"])],
)
def test_a_slip_in_a_correction_is_refused(project, top, text, phrases):
    project.write("c.csv", table(f"3,{text}", "id,actual"))
    message = project.refuses(write(project, corrections={"files": "c.csv"}, **top))
    assert_says(message, "c.csv", "line 2", *phrases)


@pytest.mark.parametrize("labels", [[], ["a"], ["a", "b"], ["a|b", "c"], ["[x]"], ["(a", "b,c)"], ["0", "1"]])
def test_a_cell_of_the_sheet_reads_back_as_its_labels(labels):
    assert labels_of(as_cell(labels, "|"), "|", Labels()) == labels


@pytest.mark.parametrize(("default", "labels"), [("[]", set()), ("É;a", {"a", "É"})])
def test_a_default_truth_is_that_of_the_ids_with_no_row(project, default, labels):
    actual = [labels if n % 3 else ACTUAL[n] for n in range(N)]
    settings = write(project, actual)
    direct, frame = project.build(settings), pd.read_csv("p.csv", keep_default_na=False)
    project.write("p.csv", frame.drop(columns="actual").to_csv(index=False))
    project.write("t.csv", frame[["id", "actual"]][::3].to_csv(index=False))
    settings |= {"truth": {"files": "t.csv", "default": default}}
    metrics = project.build(settings)
    assert (metrics["overall"], metrics["classes"]) == (direct["overall"], direct["classes"])
    assert accuracy(metrics) == pytest.approx(sum(actual[n] == PREDICTED[n] for n in range(1, N)) / N)
    project.write(
        "t.csv", frame[["id", "actual"]][[given != labels for given in PREDICTED]][1:].to_csv(index=False)
    )
    project.folder.joinpath("out").rename("earlier")
    assert_says(project.refuses(settings), "truth.default", "recall would be overstated")


@pytest.mark.parametrize("slip", ["cat.", "ｃａｔ"])
def test_labels_that_look_alike_are_pointed_out(project, slip):
    metrics = read(project, table(f"cat|dog,dog|{slip} / dog,cat"), top=SETS)
    assert set(warnings(metrics)["similar_labels"]["spellings"]) == {"cat", slip}
