"""evaluate() with arrays, and with frames other than pandas'."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse
from sklearn import metrics as sk
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression

from reportgen import InputError, evaluate

ACTUAL, PREDICTED = [1, 1, 1, 2, 2, 10, 10, 10], [1, 1, 2, 2, 10, 10, 10, 1]
CELLS = sk.confusion_matrix(ACTUAL, PREDICTED).tolist()
REGION = list("nnsnsnss")
COLUMNS = {"label": ACTUAL, "guess": PREDICTED, "region": REGION}


class Tensor:
    def __init__(self, values):
        self.values = values

    def __array__(self, dtype=None, copy=None):
        if self.values is None:
            raise RuntimeError("Use tensor.detach().numpy() instead")
        return np.asarray(self.values)


def cells(report):
    return report.matrix.to_numpy().tolist()


ARRAYS = {
    "list": list,
    "tuple": tuple,
    "generator": iter,
    "numpy": np.array,
    "numpy text": lambda values: np.array(values).astype(str),
    "numpy bytes": lambda values: np.array(values).astype("S"),
    "numpy StringDType": lambda values: np.array(values).astype(np.dtypes.StringDType()),
    "numpy objects": lambda values: np.array(values, object),
    "column vector": lambda values: np.array(values, "float32")[:, None],
    "nested lists": lambda values: [[value] for value in values],
    "Series": pd.Series,
    "Index": pd.Index,
    "Categorical": pd.Categorical,
    "one-column frame": lambda values: pd.DataFrame({"y": values}),
    "polars": pl.Series,
    "polars text": lambda values: pl.Series(values).cast(pl.String),
    "polars categories": lambda values: pl.Series(values).cast(pl.String).cast(pl.Categorical),
    "polars frame": lambda values: pl.DataFrame({"y": values}),
    "arrow": pa.array,
    "arrow chunks": lambda values: pa.chunked_array([values[:3], values[3:]]),
    "arrow dictionary": lambda values: pa.array(values).dictionary_encode(),
    "tensor": Tensor,
    "list of tensors": lambda values: list(map(Tensor, values)),
    "unmasked": np.ma.array,
}


@pytest.mark.parametrize("kind", ARRAYS)
def test_any_array_gives_scikit_learns_matrix(kind):
    report = evaluate(actual=ARRAYS[kind](ACTUAL), predicted=ARRAYS[kind](PREDICTED))
    assert (list(report.classes.index), cells(report)) == (["1", "2", "10"], CELLS)


@pytest.mark.parametrize(
    "gapped",
    [
        lambda values, at: [None if n == at else value for n, value in enumerate(values)],
        lambda values, at: [np.nan if n == at else str(value) for n, value in enumerate(values)],
        lambda values, at: np.ma.array(values, mask=np.arange(8) == at),
        lambda values, at: np.ma.array(np.array(values, str), mask=np.arange(8) == at),
        lambda values, at: np.ma.array(np.array(values, object), mask=np.arange(8) == at),
        lambda values, at: np.ma.array(np.array(values, "float16"), mask=np.arange(8) == at)[:, None],
        lambda values, at: list(np.ma.array(values, mask=np.arange(8) == at)),
        lambda values, at: pl.Series(values).scatter(at, None),
        lambda values, at: pa.array(values, mask=np.arange(8) == at),
    ],
)
def test_a_gap_is_no_truth_or_no_answer(gapped):
    report = evaluate(actual=gapped(ACTUAL, 0), predicted=gapped(PREDICTED, 7))
    assert cells(report) == [[1, 1, 0, 0], [0, 1, 1, 0], [0, 0, 2, 1]]
    assert report.to_dict()["rows"]["left_out"] == {"no_truth": 1}


def test_a_gap_does_not_round_large_labels():
    labels = [2**60, 2**60 + 1]
    for predicted in ([*labels, None], np.ma.array([*labels, 0], mask=[0, 0, 1])):
        assert cells(evaluate(actual=[*labels, 2**60], predicted=predicted)) == [[1, 0, 1], [0, 1, 0]]


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame(COLUMNS, index=list("hgfedcba")),
        pl.DataFrame(COLUMNS).with_columns(pl.col("region").cast(pl.Categorical)),
        pl.LazyFrame(COLUMNS),
        pa.table(COLUMNS),
        pa.record_batch(COLUMNS),
    ],
    ids=lambda frame: type(frame).__module__ + type(frame).__name__,
)
def test_any_frame_works_alone_and_beside_arrays(frame):
    alone = evaluate(frame, actual="label", predicted="guess", slices="region")
    beside = evaluate(frame, actual="label", predicted=np.array(PREDICTED), slices="region")
    assert cells(alone) == CELLS
    assert [(part["value"], part["items"]) for part in alone.to_dict()["slices"]] == [("n", 4), ("s", 4)]
    assert beside.to_dict() == alone.to_dict()


def test_a_stream_and_nested_fields_work_beside_arrays():
    table = pa.table({"row": [{"truth": {"label": label}} for label in ACTUAL]})
    assert cells(evaluate(table.to_reader(), actual="row.truth.label", predicted=PREDICTED)) == CELLS


def test_an_array_leaves_the_frames_column_of_that_name_alone():
    frame = pd.DataFrame({"actual": ACTUAL, "Predicted": ACTUAL})
    report = evaluate(frame, predicted=PREDICTED, baseline="Predicted")
    assert (cells(report), report.to_dict()["comparison"]["broken"]) == (CELLS, 3)
    assert frame.to_dict("list") == {"actual": ACTUAL, "Predicted": ACTUAL}


def test_every_role_as_an_array_is_as_in_a_frame():
    rng, n = np.random.default_rng(0), 300
    roles = {role: rng.integers(3, size=n) for role in ("actual", "predicted")}
    roles |= {"confidence": rng.random(n), "weight": rng.random(n), "group": rng.integers(40, size=n)}
    roles |= {"id": np.arange(n), "example": [f"text {k}" for k in range(n)], "count": rng.integers(1, 4, n)}
    report = evaluate(**roles)
    assert report.to_dict() == evaluate(pd.DataFrame(roles), **{role: role for role in roles}).to_dict()
    weights = roles["weight"] * roles["count"]
    expected = sk.accuracy_score(roles["actual"], roles["predicted"], sample_weight=weights)
    assert report.metrics["accuracy"] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("slices", "names"),
    [
        (REGION, ["slice"]),
        (np.array(REGION), ["slice"]),
        (Tensor(REGION), ["slice"]),
        (pd.Series(REGION, name="region"), ["region"]),
        (pl.Series("area", REGION), ["area"]),
        ({"area": REGION, "zone": np.array(REGION)}, ["area", "zone"]),
        (pd.DataFrame({"area": REGION, "zone": REGION}), ["area", "zone"]),
        ([pd.Series(REGION, name="area"), REGION], ["area", "slice"]),
    ],
)
@pytest.mark.parametrize("frame", [None, pd.DataFrame(COLUMNS)], ids=["alone", "beside"])
def test_slices_take_values(frame, slices, names):
    found = evaluate(frame, actual=ACTUAL, predicted=PREDICTED, slices=slices).to_dict()["slices"]
    assert [(part["column"], part["value"], part["accuracy"]["value"]) for part in found] == [
        (name, value, accuracy) for name in names for value, accuracy in (("n", 1), ("s", 0.25))
    ]


@pytest.mark.parametrize("kind", [list, tuple, set, iter, np.array, pd.Index, pd.Series])
def test_slices_still_take_names(kind):
    report = evaluate(pd.DataFrame(COLUMNS), actual="label", predicted="guess", slices=kind(["region"]))
    assert {part["column"] for part in report.to_dict()["slices"]} == {"region"}


def test_bands_take_values():
    bands = {"column": pd.Series(range(8), name="age"), "edges": np.array([2])}
    for slices in (bands, [bands]):
        found = evaluate(actual=ACTUAL, predicted=PREDICTED, slices=slices).to_dict()["slices"]
        assert [(part["column"], part["value"], part["items"]) for part in found] == [
            ("age", "under 2", 2),
            ("age", "2 or more", 6),
        ]


def test_the_keys_of_predictions_apply_to_arrays():
    answers = ["It is a cat.", "A dog, I think", "Dog", "cat"]
    keys = {"classes": ["cat", "dog"], "extract": "label", "no_truth": [-100], "unlabelled": "leave_out"}
    assert cells(evaluate(actual=["cat", "cat", "dog", -100], predicted=answers, **keys)) == [[1, 1], [0, 1]]


def test_times_and_amounts_may_be_arrays():
    days = pd.date_range("2024-01-04", periods=2).repeat(4)
    report = evaluate(
        actual=ACTUAL, predicted=PREDICTED, time_column=days, positive=10, amount=range(8), review={}
    )
    result = report.to_dict()
    assert [period["accuracy"]["value"] for period in result["timeline"]["periods"]] == [0.75, 0.5]
    assert (result["review"]["amount_found"], report.metrics["review_precision"]) == (5 + 6, 2 / 3)


def test_series_pair_by_position_unless_their_indexes_say_otherwise():
    held_out = pd.Series(ACTUAL, index=[70, 3, 12, 9, 41, 5, 66, 0])
    for predicted in (PREDICTED, pd.Series(PREDICTED), pd.Series(PREDICTED, held_out.index)):
        assert cells(evaluate(actual=held_out, predicted=predicted)) == CELLS
    for keys in (
        {"actual": pd.Series(ACTUAL), "predicted": pd.Series(PREDICTED)[::-1]},
        {"actual": held_out, "predicted": pd.Series(PREDICTED, held_out.index).sort_index()},
        {"actual": pd.Series(ACTUAL), "predicted": held_out, "weight": held_out.sort_index()},
        {"frame": held_out.rename_axis("id").to_frame("actual"), "predicted": held_out.sort_index()},
        {"actual": held_out, "predicted": PREDICTED, "slices": held_out.sort_index()},
    ):
        with pytest.raises(InputError, match="different indexes"):
            evaluate(**keys)


def fitted(labels):
    x, y = make_classification(300, n_informative=4, n_classes=len(labels), random_state=0)
    y = np.array(labels)[y]
    model = LogisticRegression().fit(x, y)
    return y, model.predict(x), model.predict_proba(x), model.classes_


@pytest.mark.parametrize("labels", [[10, 2, -2], [True, False], ["b", "B", "a b"], [0.0, 1.0]], ids=str)
def test_predict_proba_gives_scikit_learns_figures(labels):
    y, predicted, scores, classes = fitted(labels)
    report = evaluate(actual=y, scores=scores, classes=classes)
    assert cells(report) == sk.confusion_matrix(y, predicted).tolist()
    for label, column in zip(classes, scores.T, strict=True):
        assert report.metrics[f"{label}.roc_auc"] == pytest.approx(
            sk.roc_auc_score(y == label, column), abs=1e-3
        )


@pytest.mark.parametrize(
    "shaped",
    [
        lambda scores, classes: {"scores": scores[:, ::-1], "classes": classes[::-1]},
        lambda scores, classes: {"scores": scores.tolist(), "classes": pl.Series(classes)},
        lambda scores, classes: {"scores": list(scores), "classes": iter(classes)},
        lambda scores, classes: {"scores": Tensor(scores.astype("float32")), "classes": Tensor(classes)},
        lambda scores, classes: {"scores": pd.Series(list(scores)), "classes": classes},
        lambda scores, classes: {"scores": pl.Series(scores), "classes": classes},
        lambda scores, classes: {"scores": pd.DataFrame(scores), "classes": classes},
        lambda scores, classes: {"scores": pd.DataFrame(scores, columns=classes)},
        lambda scores, classes: {"scores": pd.DataFrame(scores, columns=classes), "classes": classes[::-1]},
        lambda scores, classes: {"scores": pl.DataFrame(scores, schema=list(map(str, classes)))},
        lambda scores, classes: {"scores": dict(zip(classes, scores.T, strict=True))},
    ],
)
def test_scores_in_any_shape_go_to_the_right_classes(shaped):
    y, predicted, scores, classes = fitted([1, 2, 3])
    matrix = evaluate(actual=y, **shaped(scores, classes)).matrix.sort_index().sort_index(axis=1)
    assert matrix.to_numpy().tolist() == sk.confusion_matrix(y, predicted).tolist()


def test_one_score_is_the_positive_classs():
    y, predicted, scores, _ = fitted([0, 1])
    for answer in ({"threshold": 0.5}, {"predicted": predicted}, {"predicted": scores[:, 1] > 0.5}):
        report = evaluate(actual=y, scores=scores[:, 1], positive=1, **answer)
        assert cells(report) == sk.confusion_matrix(y, predicted).tolist()
        assert report.metrics["1.roc_auc"] == pytest.approx(sk.roc_auc_score(y, scores[:, 1]), abs=1e-3)
    assert cells(evaluate(actual=y == 1, predicted=predicted)) == cells(report)


def test_true_is_one_in_a_column_of_any_name_and_type():
    frame = pd.DataFrame({0: pd.Categorical([1, 0, 1])})
    assert cells(evaluate(frame, actual=0, predicted=[True, None, False])) == [[0, 0, 1], [1, 1, 0]]


def test_a_row_with_no_scores_has_no_answer():
    for gap in (None, [np.nan, np.nan]):
        assert cells(evaluate(actual=[0, 1], scores=[[0.8, 0.2], gap], classes=[0, 1])) == [
            [1, 0, 0],
            [0, 0, 1],
        ]


def test_one_hot_labels_are_decoded():
    hot, guessed = pd.get_dummies(ACTUAL), pd.get_dummies(PREDICTED).to_numpy(float)
    assert cells(evaluate(actual=hot, predicted=PREDICTED)) == CELLS
    for actual in (hot.to_numpy(int), sparse.csr_matrix(hot.to_numpy(float))):
        assert cells(evaluate(actual=actual, predicted=guessed, classes=[1, 2, 10])) == CELLS
    assert cells(evaluate(actual=hot.to_numpy(), scores=guessed, classes=[1, 2, 10])) == CELLS


SCORES = np.full((8, 3), 1 / 3)
BY_SCORES = {"predicted": None, "scores": SCORES}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"predicted": PREDICTED[1:]}, "`actual` has 8 rows, but `predicted` has 7"),
        ({"frame": pl.DataFrame(COLUMNS)[1:]}, "`frame` has 7 rows, but `actual` has 8"),
        ({"slices": REGION[1:]}, "`slices` has 7"),
        ({"frame": pd.DataFrame(COLUMNS), "slices": REGION[1:]}, "`slices` has 7"),
        ({"actual": []}, "`actual` is empty"),
        ({"actual": set(ACTUAL)}, "no order"),
        ({"actual": dict(enumerate(ACTUAL))}, "not a dict"),
        ({"slices": np.array(1)}, "shape"),
        ({"actual": "label"}, "`actual` needs its values"),
        ({"actual": None}, "`actual` needs its values"),
        ({"predicted": None}, "`predicted` needs its values"),
        ({"actual": None, "predicted": None}, "needs a pandas or polars"),
        ({"predicted": Tensor(None)}, "detach"),
        ({"predicted": np.array(1)}, r"shape is \(\)"),
        ({"predicted": np.ones((8, 2, 2))}, r"shape is \(8, 2, 2\)"),
        ({"predicted": np.ones((8, 2, 2)).tolist()}, "three dimensions"),
        ({"predicted": [[1], [1, 2]] * 4}, "holds lists"),
        ({"predicted": [np.ones(1), np.ones(2)] * 4}, "holds lists"),
        ({"predicted": SCORES}, "Give them as `scores`"),
        ({"predicted": SCORES[:, 0]}, "look like scores"),
        ({"actual": np.ones((8, 3))}, "row 1 marks 3 classes"),
        ({"actual": np.eye(8)[:, :3]}, "row 4 marks 0 classes"),
        ({"actual": np.eye(8)}, "nothing says whose each is"),
        ({"weight": SCORES}, "`weight` has 3 columns"),
        (BY_SCORES, "classes=model.classes_"),
        (BY_SCORES | {"classes": [1, 2]}, "3 columns, but `classes` lists 2"),
        (BY_SCORES | {"classes": {1, 2, 10}}, "no order"),
        (BY_SCORES | {"classes": [1, 2, 2]}, "two columns for one class"),
        (BY_SCORES | {"classes": [1, 2, 3]}, "'10' is not one of `classes`"),
        ({"scores": pd.DataFrame(SCORES, columns=list("abc")), "classes": [1, 2, 10]}, "not the `classes`"),
        ({"scores": pd.DataFrame(SCORES, columns=list("abc"))}, "'1' is not one of `classes`"),
        ({"scores": SCORES[:, 0]}, "`positive`"),
        ({"predicted": None, "scores": SCORES[:, 0], "positive": 1}, "threshold=0.5"),
        ({"sample_weight": ACTUAL}, "Did you mean 'weight'"),
        *(
            ({"frame": other}, f"or an Arrow table, not {type(other).__name__}")
            for other in (
                object(),
                3,
                pd.DataFrame,
                COLUMNS,
                ACTUAL,
                SCORES,
                pd.Series([1]),
                pl.Series([1]),
                pa.array([1]),
            )
        ),
    ],
)
def test_arrays_that_cannot_be_judged_get_the_cause(keys, message):
    with pytest.raises(InputError, match=message):
        evaluate(**{"actual": ACTUAL, "predicted": PREDICTED} | keys)
