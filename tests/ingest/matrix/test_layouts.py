import pytest

from reportgen.config.sources import Reading
from reportgen.ingest.matrix.crosstab import looks_like_matrix
from tests.ingest.shortcuts import assert_accounted, assert_says, cells
from tests.ingest.sources.reading import found


def matrix(project, text, name="m.csv", classes=None, **keys):
    project.write(name, text.replace(" / ", "\n") + "\n")
    return {"matrix": {"files": name, "rows": "actual", **keys}} | ({"classes": classes} if classes else {})


def expected(a, b):
    return {(a, a): 50, (a, b): 2, (b, a): 1, (b, b): 30}


@pytest.mark.parametrize(
    ("column", "row"),
    [
        ("Predict {}", "True {}"),
        ("predicted.as.{}", "{}"),
        ("Predicted as {}", "Actual {}"),
        ("Predicted.{}", "Observed.{}"),
        ("{} (predicted)", "{} (true)"),
        ("{}_pred", "{}_true"),
        ("预测为{}", "实际为{}"),
    ],
)
@pytest.mark.parametrize("labels", [("oak", "ash"), ("-1", "1")])
def test_an_axis_word_is_no_part_of_a_label(project, column, row, labels):
    text = ",{},{} / {},50,2 / {},1,30".format(*map(column.format, labels), *map(row.format, labels))
    assert cells(project.build(matrix(project, text))) == expected(*labels)


@pytest.mark.parametrize(
    "text",
    ["a,b / 50,2 / 1,30", "Title / pred_a;pred_b / 50;2 / 1;30", "a,b,Total / 50,2,52 / 1,30,31"],
)
def test_labels_in_the_header_alone(project, text):
    metrics = project.build(matrix(project, text, labels="header"))
    assert cells(metrics) == expected("a", "b")
    assert_accounted(metrics)


def test_counts_that_equal_the_header_are_counts(project):
    metrics = project.build(matrix(project, "0,1 / 5,2 / 0,1", labels="header"))
    assert cells(metrics) == {("0", "0"): 5, ("0", "1"): 2, ("1", "1"): 1}


BARE = [
    ("m.csv", "50,2 / 1,30"),
    ("m.txt", "5.0e+01 2.0e+00 / 1.0e+00 3.0e+01"),
    ("m.txt", "[[50  2] /  [ 1 30]]"),
    ("m.txt", "50\t2 / 1\t30"),
    ("m.json", "[[50, 2], [1, 30]]"),
]


@pytest.mark.parametrize(("name", "text"), BARE)
def test_bare_counts_take_the_classes_in_order_or_else_numbers(project, name, text):
    assert cells(project.build(matrix(project, text, name, labels="none"))) == expected("0", "1")
    assert cells(project.build(matrix(project, text, name, ["z", "a"], labels="none"))) == expected("z", "a")


@pytest.mark.parametrize(
    ("name", "text"), [*BARE, ("m.csv", "a,b / 50,2 / 1,30"), ("m.csv", "0,1 / 50,2 / 1,30")]
)
@pytest.mark.parametrize("classes", [None, ["a", "b"]])
def test_a_matrix_without_labels_is_refused_with_the_key(project, name, text, classes):
    assert_says(project.refuses(matrix(project, text, name, classes)), "`matrix.labels: none`")


@pytest.mark.parametrize(
    ("text", "keys", "cause"),
    [
        ("0,1 / 50,2 / 1,30", {"labels": "none"}, "3 rows of 2"),
        (",0,1 / 0,50,2 / 1,1,30", {"labels": "none"}, "look like labels"),
        ("50,2 / 1,30", {"labels": "none", "classes": ["a", "b", "c"]}, "lists 3"),
        (",a,b / a,50,2 / b,1,30", {"labels": "header"}, "remove the key"),
        ("50,2 / 1,30", {"labels": "header"}, "2 labels and 1 rows"),
        ("50,2 / 1,30", {"header_row": "none"}, "`matrix.labels: none`"),
    ],
)
def test_a_layout_that_does_not_fit_is_refused(project, text, keys, cause):
    assert_says(project.refuses(matrix(project, text, **keys)), cause)


@pytest.mark.parametrize(
    ("text", "found_to_be"),
    [
        (",a,b / a,50,2 / b,1,30", ("both", None)),
        ("predicted \\ actual,a,b,Total / a,50,2,52 / b,1,30,31", ("both", "predicted")),
        (",Predict 0,Predict 1 / True 0,50,2 / True 1,1,30", ("both", "actual")),
        ("a,b / 50,2 / 1,30", ("header", None)),
        ("0,1 / 50,2 / 1,30", ("header", None)),
        ("50,2 / 1,30", ("none", None)),
        ("50,2,1 / 1,30,2 / 2,1,9", ("none", None)),
        ("actual,predicted / 0,1 / 1,1", None),
        ("actual,predicted,n / a,a,50 / a,b,2 / b,b,30", None),
        ("actual,a,b / a,0.9,0.1 / b,0.2,0.8 / a,0.6,0.4 / b,0.3,0.7", None),
        ("actual,0,1" + " / 0,1,0 / 1,0,1" * 500, None),
    ],
    ids=range(11),
)
def test_a_matrix_is_known_by_its_shape(project, text, found_to_be):
    matrix(project, text)
    assert looks_like_matrix(found(project, "m.csv")[0], Reading()) == found_to_be
