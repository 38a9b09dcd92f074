import datetime as dt
import inspect
import pickle
from decimal import Decimal
from enum import Enum
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import typer
from scipy import stats
from sklearn import metrics as sk

import reportgen
from reportgen import cli
from tests.nights import BAD, CONFIG, counts, day, files, night, query

ACTUAL, PREDICTED = [1, 1, 1, 2, 2, 10, 10, 10], [1, 1, 2, 2, 10, 10, 10, 1]
CELLS = [[2, 1, 0], [0, 1, 1], [1, 0, 2]]


@pytest.fixture
def frame():
    return pd.DataFrame({"actual": ACTUAL, "predicted": PREDICTED})


def test_the_public_python_names_are_these():
    """Adding one is a promise for ever; removing one breaks someone."""

    def parameters(function):
        own = inspect.signature(function).parameters.values()
        return str(inspect.Signature([each.replace(annotation=each.empty) for each in own]))

    assert dir(reportgen) == ["InputError", "Report", "__version__", "build", "evaluate", "load"]
    assert all(getattr(reportgen, name) for name in reportgen.__all__)
    public = [name for name in dir(reportgen.Report) if not name.startswith("_")]
    assert public == ["classes", "matrix", "metrics", "passed", "require", "save", "to_dict"]
    functions = reportgen.build, reportgen.load, reportgen.Report.save, reportgen.Report.require
    assert list(map(parameters, functions)) == [
        "(config, *, out=None, formats=None, date=None, overrides=None, history=True)",
        "(path)",
        "(self, folder, formats=('html', 'pdf'))",
        "(self, *, strict=False)",
    ]


def test_the_public_commands_and_flags_are_these():
    commands = typer.main.get_command(cli.app).commands
    assert {name: " ".join(each.opts[0] for each in own.params) for name, own in commands.items()} == {
        "build": "config --out --format --date --set --no-history --send --quiet",
        "check": "config --date --set --quiet",
        "mistakes": "config --out --show --date --set",
        "render": "metrics --out --format --language --quiet",
        "init": "files --out --actual --predicted --encoding --sheet --truth --rows --positive",
        "sample": "config --out --per-class --size --margin --seed --show --show-answer --extend "
        "--date --set",
        "history": "config --accept --model --set",
        "schema": "",
    }


@pytest.mark.parametrize("date", [day(2), dt.date(2027, 1, 2), pd.Timestamp("2027-01-02 23:59")], ids=str)
def test_build_does_what_the_command_does_but_prints_and_raises_nothing(project, capsys, date):
    night(project, 1)
    expected = night(project, 2, BAD, "--no-history", "--set", "model=2.5", code=1)
    report = reportgen.build("report.yaml", formats=["json"], date=date, overrides={"model": 2.5})
    assert report.passed is False
    assert report.to_dict() == expected
    assert files(Path("output/job", day(2))) == files(Path("out"))
    assert query("history.sqlite", "SELECT date FROM runs") == [(day(1),), (day(2),)]
    assert capsys.readouterr() == ("", "")


def test_build_can_leave_the_history_alone(project):
    project.write(f"in/{day(1)}.csv", counts())
    config = project.write("report.yaml", CONFIG)
    assert reportgen.build(config, out=Path("here"), formats=[], date=day(1), history=False).passed
    assert set(files(Path("here"))) == {"metrics.json"}
    assert not Path("history.sqlite").exists()


def test_evaluate_agrees_with_scikit_learn_and_writes_nothing(project, data):
    frame = pd.read_csv(next((data / "hpc_cv").glob("*.csv")))
    before = frame.copy()
    report = reportgen.evaluate(frame, actual="obs", predicted="pred", scores="{class}", slices="Resample")
    labels = list(report.classes.index)
    expected = sk.precision_recall_fscore_support(frame.obs, frame.pred, labels=labels)
    np.testing.assert_allclose(
        report.classes[["precision", "recall", "f1", "support"]].T, expected, atol=1e-12
    )
    assert (
        report.matrix.to_numpy().tolist()
        == sk.confusion_matrix(frame.obs, frame.pred, labels=labels).tolist()
    )
    assert len(report.to_dict()["slices"]) == 10
    pd.testing.assert_frame_equal(frame, before)
    assert not list(project.folder.iterdir())


def arrow(kind):
    return lambda column: pd.Series(pd.arrays.ArrowExtensionArray(pa.array(column).cast(kind)))


KINDS = {
    **{
        name: lambda column, name=name: column.astype(name)
        for name in "int8 uint64 float16 float32 float64 Int64 Float32 object category int64[pyarrow]".split()  # noqa: SIM905
    },
    **{
        f"text as {name}": lambda column, name=name: column.astype(str).astype(name)
        for name in ("object", "str", "string[python]", "string[pyarrow]", "category")
    },
    "large_string": arrow(pa.large_string()),
    "string_view": lambda column: arrow(pa.string_view())(column.astype(str)),
    "dictionary": lambda column: pd.Series(
        pd.arrays.ArrowExtensionArray(pa.array(column).dictionary_encode())
    ),
    "chunked": lambda column: pd.concat([column[:3].astype(str), column[3:].astype(str)]),
    "unused categories": lambda column: pd.Categorical(column, [10, 7, 2, 1], ordered=True),
    "sparse": lambda column: column.astype(pd.SparseDtype(int, 1)),
    "big-endian": lambda column: column.to_numpy().astype(">i4"),
    "bytes": lambda column: column.astype(str).str.encode("ascii"),
    "decimal": lambda column: column.map(Decimal),
    "numpy scalars": lambda column: pd.Series(list(column.to_numpy()), dtype=object),
    "mixed": lambda column: pd.Series(
        [(int, str, float)[n % 3](x) for n, x in enumerate(column)], dtype=object
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_labels_of_any_dtype_match_plain_integers(frame, kind):
    matrix = reportgen.evaluate(frame.assign(predicted=KINDS[kind](frame.predicted))).matrix
    assert (list(matrix.columns), matrix.to_numpy().tolist()) == (["1", "2", "10"], CELLS)


@pytest.mark.parametrize(
    ("values", "dtype"),
    [
        ([1, 2, None], "float64"),
        ([1, 2, None], "Int64"),
        ([1, 2, None], "double[pyarrow]"),
        ([True, False, None], "boolean"),
        ([True, False, None], "object"),
        (["a", "b", np.nan], "object"),
        (["a", "b", pd.NA], "object"),
        (["a", 2, pd.NaT], "object"),
        (["a", "b", None], "string"),
        (["a", "b", None], "category"),
        (["2027-01-01", "2027-01-02", None], "datetime64[ns]"),
        (["2027-01", "2027-02", None], "period[M]"),
        (pd.cut([1, 7, np.nan], [0, 5, 10]), None),
    ],
    ids=str,
)
def test_a_missing_value_of_any_dtype_is_no_answer_or_no_truth(values, dtype):
    column = pd.Series(values, dtype=dtype)
    actual, predicted = (column[rows].reset_index(drop=True) for rows in ([0, 1, 1, 2], [0, 1, 2, 0]))
    report = reportgen.evaluate(pd.DataFrame({"actual": actual, "predicted": predicted}))
    result = report.to_dict()
    assert (result["items"], result["rows"]["unanswered"], result["rows"]["left_out"]) == (
        3,
        1,
        {"no_truth": 1},
    )
    assert result["overall"]["accuracy"]["value"] == 2 / 3
    assert list(report.matrix.columns[2:]) == ["(no answer)"]


def test_periods_intervals_and_enums_are_labelled_as_they_print():
    for column in (
        pd.period_range("2027-01", periods=2, freq="M"),
        pd.cut([1, 7], [0, 5, 10]),
        list(Enum("Pet", "CAT DOG")),
    ):
        report = reportgen.evaluate(pd.DataFrame({"actual": column, "predicted": column}))
        assert list(report.classes.index) == [str(each) for each in column]


@pytest.mark.parametrize(("dtype", "positive"), [(bool, True), (int, 1), (int, np.int64(1)), (float, 1.0)])
def test_python_values_name_classes_and_a_32_bit_score_meets_its_threshold(dtype, positive):
    frame = pd.DataFrame({"y": np.array([1, 1, 0, 0], dtype), "p": np.array([0.9, 0.2, 0.1, 0.3], "float32")})
    report = reportgen.evaluate(frame, actual="y", scores="p", threshold=0.9, positive=positive)
    assert report.matrix.to_numpy().tolist() == [[2, 0], [1, 1]]


def test_numbered_columns_a_named_index_and_an_array_of_classes_work(frame):
    numbered = pd.DataFrame(frame.to_numpy())
    assert reportgen.evaluate(numbered, actual=0, predicted=1).matrix.to_numpy().tolist() == CELLS
    assert reportgen.evaluate(frame.set_index("actual")).matrix.to_numpy().tolist() == CELLS
    grouped = frame.value_counts().to_frame("n")
    assert reportgen.evaluate(grouped, count="n").matrix.to_numpy().tolist() == CELLS
    for classes in (np.array([10, 2, 1]), pd.Index([10, 2, 1]), (10, 2, 1)):
        assert list(reportgen.evaluate(frame, classes=classes).classes.index) == ["10", "2", "1"]


def test_a_series_gives_the_class_mix(frame):
    mix = reportgen.evaluate(frame, class_mix=pd.Series([1, 1, 1, 2]).value_counts(normalize=True))
    assert mix.to_dict()["class_mix"]["accuracy"] == pytest.approx(0.75 * 2 / 3 + 0.25 / 2)


def test_evaluate_takes_a_baseline_column_a_gate_and_truth_from_a_file(project, frame):
    report = reportgen.evaluate(
        frame.assign(old=ACTUAL), baseline={"columns": {"predicted": "old"}}, gate={"min": {"accuracy": 0.7}}
    )
    assert (report.to_dict()["comparison"]["broken"], report.passed) == (3, False)
    frame.actual.rename_axis("id").to_csv("gold.csv")
    answers = frame[["predicted"]].rename_axis("id")[::-1]
    assert reportgen.evaluate(answers, truth={"files": Path("gold.csv")}).matrix.to_numpy().tolist() == CELLS


def test_the_table_of_classes_has_nan_for_what_is_undefined():
    frame = pd.DataFrame({"actual": ["a", "a", "b", "b"], "predicted": ["a", "a", "a", "?"]})
    own = reportgen.evaluate(frame, abstain="?").classes.loc["b"]
    assert np.isnan([own.precision, own.precision_low, own.precision_high]).all()
    assert (own.support, own.predicted, own.recall, own.misjudged, own.abstained) == (2, 0, 0, 1, 1)
    assert own.recall_high == pytest.approx(
        1 - stats.chi2.ppf(0.05, 4) / 4
    )  # the Poisson limit for 2 misses of 2


def test_a_spot_checks_matrix_holds_estimates(project):
    project.write("m.csv", ",a,b\na,90,10\nb,3,97\n")
    config = {
        "matrix": {"files": "m.csv", "rows": "predicted"},
        "spot_check": {"population": {"a": 2000, "b": 8000}},
    }
    report = reportgen.build(project.write("c.yaml", config), formats="json")
    np.testing.assert_allclose(report.matrix, [[1800, 240], [200, 7760]])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda frame: reportgen.evaluate("p.csv"), "use build"),
        (lambda frame: reportgen.evaluate(frame[:0]), "no rows"),
        (lambda frame: reportgen.evaluate(pd.DataFrame()), "actual"),
        (lambda frame: reportgen.evaluate(frame, actual="actaul"), "Did you mean 'actual'"),
        (lambda frame: reportgen.evaluate(frame, predcited="x"), "Did you mean 'predicted'"),
        (lambda frame: reportgen.evaluate(frame, history={"path": "h"}), "built from files"),
        (lambda frame: reportgen.evaluate(frame, output={"dir": "x"}), "save"),
        (lambda frame: reportgen.evaluate(frame, targets={"recall": 80}), "targets.recall"),
        (lambda frame: reportgen.evaluate(frame.assign(predicted=[[1]] * 8)), "holds lists"),
        (lambda frame: reportgen.evaluate(pd.concat([frame, frame], axis=1)), "both called"),
        (lambda frame: reportgen.evaluate(frame).save("out", ["docx"]), "not a format"),
        (lambda frame: reportgen.build(frame), "use evaluate"),
        (lambda frame: reportgen.build("nowhere.yaml"), "nowhere.yaml"),
        (lambda frame: reportgen.load("nowhere.json"), "nowhere.json"),
    ],
)
def test_what_the_user_can_mend_is_an_input_error(project, frame, call, message):
    with pytest.raises(reportgen.InputError, match=message):
        call(frame)
    assert not list(project.folder.iterdir())


def test_a_report_survives_saving_loading_and_pickling(project, frame):
    report = reportgen.evaluate(frame, name="pets")
    assert report.save("a", ["md"]) == [Path("a/summary.md"), Path("a/metrics.json")]
    report.save("a", "junit")
    assert set(files(Path("a"))) == {"summary.md", "junit.xml", "metrics.json"}
    for again in (reportgen.load("a/metrics.json"), reportgen.load("a"), pickle.loads(pickle.dumps(report))):
        assert again.to_dict() == report.to_dict()
        assert repr(again) == "<Report 'pets': 8 items, 3 classes>"


def test_a_notebook_shows_the_whole_report_in_one_frame(project, frame):
    report, tags = reportgen.evaluate(frame, title='"><script>'), []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(report._repr_html_())
    [(tag, attributes)] = tags
    assert (tag, attributes["sandbox"]) == ("iframe", "allow-scripts")
    assert attributes["srcdoc"] == report.save("out", ["html"])[0].read_text(encoding="utf-8")
