"""Parents and order: against scikit-learn, published figures, and each kind of evidence."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import cohen_kappa_score, precision_recall_fscore_support

from reportgen import InputError, evaluate

GRADES = list("abcdef")
CLASSES = [{"label": label, "parent": "xyz"[n // 2]} for n, label in enumerate(GRADES)]
BOTH = {"classes": CLASSES, "ordered": True}


def judged(actual, predicted, **keys):
    names = np.array([*GRADES, ""])
    frame = pd.DataFrame({"actual": names[actual], "predicted": names[predicted]})
    return evaluate(frame, **BOTH | keys)


def width(rate):
    return rate["high"] - rate["low"]


def test_cifar100_equals_its_expected_figures(project, data):
    folder = data / "cifar100"
    expected = json.loads((folder / "expected.json").read_text())
    classes = {"files": str(folder / "classes.csv"), "columns": {"parent": "parent"}}
    result = project.build({"predictions": {"files": str(folder / "predictions.csv.gz")}, "classes": classes})
    for name in ("accuracy", "accuracy_by_parent", "macro_f1"):
        assert result["overall"][name]["value"] == pytest.approx(expected[name], abs=1e-12)
    parents = result["parents"]
    assert np.mean([row["f1"]["value"] for row in parents]) == pytest.approx(expected["macro_f1_by_parent"])
    assert sum(row["missed"]["misjudged"] for row in parents) == expected["mistakes_across_parents"]
    assert sum(row["correct"] for row in parents) - expected["correct"] == expected["mistakes_within_parent"]


def test_diamonds_equal_their_expected_figures(project, data):
    folder = data / "diamonds_ordinal"
    expected = json.loads((folder / "expected.json").read_text())
    keys = {"classes": expected["order"], "ordered": True}
    order = project.build({"predictions": {"files": str(folder / "predictions.csv.gz")}} | keys)["ordinal"]
    for name in ("within_one", "too_high", "too_low", "mean_steps", "kappa_linear", "kappa_quadratic"):
        assert order[name]["value"] == pytest.approx(expected[name], abs=1e-12)
    assert {str(row["step"]): row["items"] for row in order["steps"]} == expected["items_by_step"]
    assert order["lean"] == "high"


@pytest.mark.parametrize("seed", range(12))
def test_figures_equal_scikit_learns_with_weights_no_answers_and_absent_classes(seed):
    random = np.random.default_rng(seed)
    actual = random.choice(random.choice(6, 4, replace=False), 80)
    predicted = np.where(
        random.random(80) < 0.1 * (seed % 3), 6, (actual + random.integers(-2, 3, 80)).clip(0, 5)
    )
    weight = random.lognormal(size=80) if seed % 2 else np.ones(80)
    metrics = judged(actual, predicted, **({"weight": weight} if seed % 2 else {})).metrics
    given, steps = predicted < 6, predicted - actual
    for kind in ("linear", "quadratic"):
        kappa = cohen_kappa_score(
            actual[given], predicted[given], labels=range(6), weights=kind, sample_weight=weight[given]
        )
        assert metrics[f"kappa_{kind}"] == pytest.approx(kappa)
    assert metrics["mean_steps"] == pytest.approx(np.average(abs(steps[given]), weights=weight[given]))
    shares = {"within_one": abs(steps) <= 1, "too_high": steps > 0, "too_low": steps < 0}
    for name, cells in (shares | {"accuracy_by_parent": actual // 2 == predicted // 2}).items():
        assert metrics[name] == pytest.approx(np.average(cells & given, weights=weight))
    expected = precision_recall_fscore_support(
        actual // 2, predicted // 2, labels=range(3), sample_weight=weight, zero_division=np.nan
    )
    found = [
        [metrics.get(f"{parent}.{rate}", np.nan) for parent in "xyz"]
        for rate in ("precision", "recall", "f1")
    ]
    np.testing.assert_allclose(found, expected[:3])


def test_without_the_keys_there_is_nothing():
    result = judged([0, 1], [0, 2], classes=GRADES, ordered=False).to_dict()
    assert (result["parents"], result["ordinal"]) == ([], None)
    assert "accuracy_by_parent" not in result["overall"]
    assert "parent" not in result["classes"][0]


def test_a_kappa_is_undefined_where_one_class_is_all_there_is():
    assert judged([3] * 7, [3] * 7).to_dict()["ordinal"]["kappa_quadratic"]["value"] is None


def test_a_lean_of_a_few_groups_or_a_few_heavy_items_is_not_claimed():
    actual, predicted = np.full(400, 2), np.repeat([3, 1, 2], [120, 80, 200])
    alone, grouped = (
        judged(actual, predicted, **keys).to_dict() for keys in ({}, {"group": np.arange(400) // 20})
    )
    assert (alone["ordinal"]["lean"], grouped["ordinal"]["lean"]) == ("high", None)
    assert width(grouped["parents"][1]["recall"]) > 3 * width(alone["parents"][1]["recall"])
    heavy = judged(
        actual, np.repeat([3, 1, 2], [100, 100, 200]), weight=np.repeat([100, 1], [2, 398])
    ).to_dict()
    assert heavy["ordinal"]["too_high"]["value"] > 2 * heavy["ordinal"]["too_low"]["value"]
    assert heavy["ordinal"]["lean"] is None


def test_uneven_labels_are_scaled_up():
    actual, predicted = np.repeat([[0, 2, 6, 3, 5], [0, 0, 0, 3, 3]], [80, 20, 900, 90, 10], axis=1)
    result = judged(actual, predicted, unlabelled="estimate").to_dict()
    assert result["ordinal"]["too_low"]["value"] == pytest.approx(210 / 1100)
    assert result["overall"]["accuracy_by_parent"]["value"] == pytest.approx(890 / 1100)
    assert width(result["ordinal"]["too_low"]) > 0.12  # a hundred labels, not a thousand
    assert (result["parents"][0]["predicted"], result["parents"][0]["support"]) == (1000, pytest.approx(800))


def test_an_answer_that_nobody_checked_leaves_the_figures_unknown(project):
    project.write("checks.csv", ",a,b,c\na,40,8,2\nc,0,5,45\n")
    keys = {"matrix": {"files": "checks.csv", "rows": "predicted"}, "gate": {"min": {"within_one": 0.5}}}
    population = {"spot_check": {"population": {"a": 1000, "b": 500, "c": 100}}}
    result = project.build(keys | population | BOTH, formats="html,xlsx,md", code=1)
    first, second, _ = result["parents"]
    assert (first["precision"]["value"], first["predicted"], first["verdict"]["use"]) == (
        None,
        1500,
        "unknown",
    )
    assert (second["precision"]["value"], second["recall"]["value"]) == (pytest.approx(0.9), None)
    assert result["overall"]["accuracy_by_parent"]["value"] is None
    assert (result["ordinal"]["within_one"]["value"], result["ordinal"]["lean"]) == (None, None)


def test_answers_that_were_presumed_right_prove_nothing(project):
    project.write("p.csv", "id,predicted\n" + "".join(f"{n},{'c' if n < 100 else 'a'}\n" for n in range(400)))
    project.write("t.csv", "id,actual\n" + "".join(f"{n},{'c' if n < 70 else 'b'}\n" for n in range(100)))
    result = project.build(
        {"predictions": {"files": "p.csv"}, "truth": {"files": "t.csv", "default": "a"}} | BOTH
    )
    assert result["ordinal"]["lean"] is None
    assert result["ordinal"]["within_one"]["low"] <= 0.25
    assert not result["parents"][0]["verdict"]["firm"]


def test_a_parent_is_held_to_its_strictest_member():
    classes = [CLASSES[0] | {"targets": {"precision": 0.99}}, *CLASSES[1:]]
    parents = judged([0, 2], [0, 2], classes=classes).to_dict()["parents"]
    assert [row["targets"]["precision"] for row in parents] == [0.99, 0.9, 0.9]


@pytest.mark.parametrize("floor", ["accuracy_by_parent", "within_one", "kappa_linear", "kappa_quadratic"])
def test_the_gate_holds_each_floor(floor):
    rows = [0, 1, 2, 3, 4, 5], [0, 0, 2, 5, 4, 5]
    value = judged(*rows).metrics[floor]
    assert [judged(*rows, gate={"min": {floor: value + by}}).passed for by in (0, 0.01)] == [True, False]


def test_each_of_several_models_is_held_to_the_floors():
    frame = pd.DataFrame({"actual": GRADES * 9, "near": list("bbddff") * 9, "far": list("abcdaa") * 9})
    result = evaluate(frame, models=["near", "far"], gate={"min": {"within_one": 0.9}}, **BOTH).to_dict()
    assert {row["model"]: row["passed"] for row in result["ranking"]["models"]} == {
        "near": True,
        "far": False,
    }
    assert len(result["parents"]) == 3


def with_parents(*parents):
    return {
        "classes": [{"label": label, "parent": parent} for label, parent in zip("abc", parents, strict=True)]
    }


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (with_parents("x", None, "y"), "has no parent, though other classes have"),
        (with_parents("x", "x", "A"), "is also a class"),
        (with_parents("x", "X", "y"), "Write it one way"),
        (with_parents("x", "x", "x"), "every class has the same parent"),
        (
            with_parents("x", "x", "y") | {"multi_label": True},
            "adding labels up by `parent` is not supported",
        ),
        ({"classes": GRADES, "ordered": True, "multi_label": True}, "neither too high nor too low"),
        ({"ordered": True}, "this needs `classes`, to give the order"),
        ({"ordered": True, "classes": ["a", "b"]}, "fewer than three classes"),
        ({"gate": {"min": {"within_one": 0.9}}}, "Add `ordered: true`"),
        ({"gate": {"min": {"accuracy_by_parent": 0.9}}}, "no class has a parent"),
        (BOTH | {"truth": "none"}, "none is too high or too low"),
        ({"classes": {"files": "c.csv", "columns": {"parent": "family"}}}, "c.csv, line 3"),
    ],
)
def test_what_has_no_meaning_is_refused(project, keys, message):
    project.write("p.csv", "actual,predicted\na,a\nb,a\n")
    project.write("c.csv", "label,family\na,x\nb,\nc,y\n")
    assert message in project.refuses({"predictions": {"files": "p.csv"}} | keys)


def test_python_gets_the_same_refusal():
    with pytest.raises(InputError, match="List them from low to high"):
        evaluate(actual=["a"], predicted=["a"], ordered=True)
