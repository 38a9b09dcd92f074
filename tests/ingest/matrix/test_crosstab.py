import io
import random

import pandas as pd
import pytest

from tests.ingest.shortcuts import assert_accounted, assert_says, by_label, cells, labels, warnings

CELLS = {("a", "a"): 50, ("a", "b"): 2, ("b", "a"): 1, ("b", "b"): 30}
LAID_OUT = {
    "empty corner": ",a,b / a,50,2 / b,1,30",
    "named corner": "actual \\ predicted,a,b / a,50,2 / b,1,30",
    "axes in different orders": ",b,a / a,2,50 / b,30,1",
    "floats": ",a,b / a,50.0,2.0 / b,1.0,3e1",
    "titles and gaps": "Results,, /  / ,,a,b, / ,a,50,2, / ,,,, / ,b,1,30, / ,Source: March,,,",
    "totals": ",a,b,Total / a,50,2,52 / b,1,30,31 / Total,51,32,83",
    "totals first": ",Sum,a,b / Sum,,51,32 / a,52,50,2 / b,31,1,30",
    "total row only": ",a,b / a,50,2 / b,1,30 / TOTAL:,51,32",
    "totals by any name": ",a,b,Razem / a,50,2,52 / b,1,30,31 / Razem,51,32,83",
    "support": ",a,b,support / a,50,2,52 / b,1,30,31",
    "rates": ",a,b,Total,Recall / a,50,2,52,96% / b,1,30,31,97% / Total,51,32,83, / Precision,.98,.94,,.96",
    "remarks": ",a,b,Remarks / a,50,2,checked / b,1,30,",
    "pandas axis names": "predicted,a,b / actual,, / a,50,2 / b,1,30",
    "axis titles": ",,Predicted, / ,,a,b / Actual,a,50,2 / ,b,1,30",
    "prefixed labels": ",Predicted a,Predicted b / Actual a,50,2 / Actual b,1,30",
    "colon labels": ",pred:a,pred:b / true:a,50,2 / true:b,1,30",
    "R write.csv": '"","a","b" / "a",50,2 / "b",1,30',
    "R write.table": "a\tb / a\t50\t2 / b\t1\t30",
    "pivot table": "Count of id,Column Labels,,, / Row Labels,a,b,(blank),Grand Total / a,50,2,,52 / "
    "b,1,30,,31 / (blank),,,, / Grand Total,51,32,,83",
}


def matrix(project, content, rows="actual", name="m.csv", top=None, **keys):
    project.write(name, content.replace(" / ", "\n") if isinstance(content, str) else content)
    return {"matrix": {"files": name, "rows": rows, **keys}, **(top or {})}


@pytest.mark.parametrize("content", LAID_OUT.values(), ids=LAID_OUT)
def test_a_matrix_as_tools_lay_it_out(project, content):
    metrics = project.build(matrix(project, content))
    assert cells(metrics) == CELLS
    assert labels(metrics) == ["a", "b"]
    assert not metrics["warnings"]
    assert_accounted(metrics)


def test_rows_says_which_way_round_it_is(project):
    assert cells(project.build(matrix(project, ",a,b / a,50,1 / b,2,30", "predicted"))) == CELLS


@pytest.mark.parametrize("name", ["named corner", "prefixed labels"])
def test_a_heading_that_contradicts_rows_gets_a_warning(project, name):
    metrics = project.build(matrix(project, LAID_OUT[name], "predicted"))
    assert cells(metrics)["a", "b"] == 1
    assert warnings(metrics)["matrix_rows"]["rows"] == "predicted"


def test_a_matrix_keeps_its_own_order_unless_classes_gives_one(project):
    content = ",z,a / z,1,0 / a,0,1"
    assert labels(project.build(matrix(project, content))) == ["z", "a"]
    assert labels(project.build(matrix(project, content, top={"classes": ["a", "z"]}))) == ["a", "z"]


@pytest.mark.parametrize(
    ("content", "rows", "keys"),
    [
        (",real,fake,No answer / real,800,50,150 / fake,-,9,", "actual", {}),
        (",real,fake / real,800, / fake,50,9 / (no answer),150,", "predicted", {}),
        (",real,fake,? / real,800,50,150 / fake,0,9,0 / ?,0,0,0", "actual", {"abstain": "?"}),
    ],
)
def test_a_no_answer_line_is_not_a_class(project, content, rows, keys):
    metrics = project.build(matrix(project, content, rows, **keys))
    assert labels(metrics) == ["real", "fake"]
    assert by_label(metrics)["real"]["recall"]["value"] == 0.8
    assert by_label(metrics)["real"]["missed"] == {"misjudged": 50, "abstained": 150}
    assert_accounted(metrics)


@pytest.mark.parametrize("rows", ["actual", "predicted"])
def test_a_pivot_tables_blanks_are_no_answer_and_no_truth(project, rows):
    metrics = project.build(matrix(project, ",a,(blank) / a,6,2 / (blank),2,0", rows))
    assert cells(metrics) == {("a", "a"): 6, ("a", None): 2}
    assert metrics["rows"]["labelled_share"] == 0.8
    assert_accounted(metrics)


@pytest.mark.parametrize(
    "classes", [["all", "some"], ["some", "all"], ["yes", "no", "abstain"], ["recall", "refund"], ["y", "n"],
                ["true positive", "true negative"], ["actual cost", "other"]]
)  # fmt: skip
def test_a_class_may_have_a_name_that_means_something_else(project, classes):
    content = " / ".join([",".join(["", *classes]), *(label + ",5" * len(classes) for label in classes)])
    assert labels(project.build(matrix(project, content))) == classes


def test_a_class_that_is_only_predicted_keeps_its_counts(project):
    assert cells(project.build(matrix(project, ",a,error / a,5,1"))) == {("a", "a"): 5, ("a", "error"): 1}


def test_listing_a_class_keeps_it_from_being_taken_for_totals(project):
    content = ",a,b,total / a,1,0,1 / b,0,1,1 / total,1,1,2"
    assert project.build(matrix(project, content, top={"classes": ["a", "b", "total"]}))["items"] == 8


def test_several_matrices_add_up(project):
    matrix(project, ",b,a / b,29,0 / a,0,49", name="m2.csv")
    config = matrix(project, ",a,b / a,1,2 / b,1,1", name="m1.csv")
    config["matrix"]["files"] = "m*.csv"
    assert cells(project.build(config)) == CELLS


@pytest.mark.parametrize(
    ("content", "phrases"),
    [
        (",a,b / a,0.9,0.1 / b,0.2,0.8", ["line 2", "'0.9'", "not shares"]),
        (",a,b / a,90%,10% / b,20%,80%", ["line 2", "percentage"]),
        (",a,b / a,5,2 / b,-1,3", ["line 3", "column 'a'", "negative"]),
        (",a,b / a,5,2 / b,NaN,3", ["line 3", "not a count"]),
        (",a,b,Total / a,5,2,8 / b,1,3,4", ["line 2", "total is 8", "add up to 7"]),
        (",a,b,c / a,1,0,1 / b,0,1,1 / c,1,1,2", ["line 4", "'c'", "`Total`", "`classes`"]),
        (",a,b,recall / a,5,0,1 / b,0,3,1", ["'recall'", "a rate or"]),
        (",a,b / a,5,2 / a,1,3", ["line 3", "twice"]),
        (",a,b, / a,5,2,1 / b,1,3,1", ["header", "without a label"]),
        (",a,b / a,5,2 / b,1,3 / ,6,5", ["line 4", "without a label"]),
        (",a,b,no answer / a,5,2,1 / b,1,3,0 / no answer,0,0,0 / c,1", ["line 5", "2 cells"]),
        (",a,b / a,5,2 / b,1,3 / no answer,1,0", ["matrix.rows", "other way round"]),
        ("5,1,0 / 1,3,0 / 0,1,7", ["labels in its first row"]),
        ("0,1,2 / 2,1,0 / 1,3,0 / 0,1,7", ["labels in its first row"]),
        ("a,b / 5,2 / 1,3", ["labels in its first row"]),
        (",X0,X1 / 0,5,2 / 1,1,3", ["share no label", "`aliases`"]),
        ("actual,predicted,n / a,a,5 / a,b,2 / b,b,3", ["`count` column"]),
        (",a,b / a,0,0 / b,0,0", ["no items"]),
    ],
)
def test_what_is_no_matrix_of_counts_is_refused(project, content, phrases):
    assert_says(project.refuses(matrix(project, content)), "m.csv", *phrases)


def as_bytes(write):
    out = io.BytesIO()
    write(out)
    return out.getvalue()


@pytest.mark.parametrize("seed", range(12))
def test_a_random_crosstab_reads_back_from_every_format(project, seed):
    """Small whole-number labels are the hard case: counts look just like them."""
    rng = random.Random(seed)
    classes = rng.choice([[0, 1], [0, 1, 2, 3], [1, 2, 3], ["a", "NA", "x, y"], [True, False]])
    pairs = [(label, label) for label in classes]
    pairs += [(rng.choice(classes), rng.choice(classes)) for _ in range(rng.choice([2, 40]))]
    frame = pd.DataFrame(pairs, columns=["actual", "predicted"])
    expected = {(str(a).lower(), str(p).lower()): n for (a, p), n in frame.value_counts().items()}
    crosstab = pd.crosstab(frame.actual, frame.predicted, margins=seed % 2 == 1).rename(columns=str)
    crosstab = crosstab.rename(index=str) if seed % 2 else crosstab
    files = {
        "m.csv": crosstab.to_csv(sep=rng.choice(",;\t"), index_label=rng.choice(["", "actual"])).encode(),
        "m.jsonl": crosstab.reset_index().to_json(orient="records", lines=True).encode(),
        "m.parquet": as_bytes(crosstab.to_parquet),
        "m.xlsx": as_bytes(crosstab.to_excel),
    }
    for name, content in files.items():
        metrics = project.build(matrix(project, content, name=name))
        assert {(a.lower(), p.lower()): n for (a, p), n in cells(metrics).items()} == expected, name
        assert_accounted(metrics)
