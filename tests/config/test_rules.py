"""What a config is refused for, and what it is not."""

import pandas as pd
import pytest

from reportgen import evaluate
from reportgen.config import load_config, rules
from reportgen.errors import InputError
from tests.ingest.shortcuts import assert_says

P = "predictions: {files: p.csv}\n"
M = "matrix: {files: m.csv, rows: actual}\n"
VALUES = {
    "predictions": {"files": "p.csv"},
    "matrix": {"files": "m.csv", "rows": "actual"},
    "truth": {"files": "t.csv"},
    "corrections": {"files": "c.csv"},
    "spot_check": {"files": "s.csv"},
    "spot_check.population": {"a": 5},
    "baseline": {"result": "old.json"},
    "baseline.history": "previous",
    "history": {"path": "h.sqlite"},
    "class_mix": {"a": 0.5},
    "classes.numbered_from": 0,
    "predictions.threshold": 0.5,
    "gate.max_drop": 0.01,
    "time.zone": "UTC",
    "time.every": "week",
    "time.window": 7,
    "time.order": "day_first",
}


def problems(project, keys):
    """Every problem of a config with these keys, not only the first."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rules, "problems", lambda config: ())
        config = load_config(project.write("r.yaml", "title: x"), {key: VALUES.get(key, "x") for key in keys})
    return list(rules.problems(config))


@pytest.mark.parametrize(("key", "other", "why"), rules.CONFLICTS)
def test_a_pair_is_refused_with_its_reason_and_neither_key_alone(project, key, other, why):
    found = (key, f"this cannot be combined with `{other}`: {why}. Remove one of them.")
    assert found in problems(project, [key, other])
    assert found not in problems(project, [key]) + problems(project, [other])


@pytest.mark.parametrize(("key", "other", "why"), rules.NEEDS)
def test_a_key_needs_its_partner(project, key, other, why):
    found = (key, f"this needs `{other}`, because {why}. Add it.")
    assert found in problems(project, [key])
    assert found not in problems(project, [key, other])


@pytest.mark.parametrize(
    ("text", "key", "cause"),
    [
        ("title: x", "r.yaml", "nothing to read"),
        ("matrix: {files: m.csv}", "matrix.rows", "`actual` or `predicted`"),
        ("matrix: {rows: actual}", "matrix.files", "missing"),
        ("predictions: {files: p.csv, days: 7}", "predictions.days", "no {date}"),
        ("predictions: {files: '{date-1}.csv'}", "predictions.files", "{date-30d}"),
        ("predictions: {files: p.csv, unlisted: abstain}", "predictions.unlisted", "needs `classes`"),
        ("predictions: {files: p.csv, min_confidence: 0.5}", "predictions.min_confidence", "`confidence`"),
        ("predictions: {files: p.csv, columns: {count: n, weight: n}}", "columns.weight", "twice"),
        (
            "predictions: {files: p.csv, columns: {actual: a}}\ntruth: {files: t.csv}",
            "columns.actual",
            "Move",
        ),
        (P + "truth: {files: t.csv, match: position, default: a}", "truth.default", "about ids"),
        (P + "truth: {files: t.csv, match: position, columns: {id: x}}", "truth.columns.id", "about ids"),
        (P + "classes: []", "classes", "empty"),
        (P + "baseline: {model: old}", "baseline", "the model itself"),
        (P + "baseline: {result: old.json, encoding: cp1252}", "baseline.encoding", "no files"),
        (P + "baseline: {threshold: 0.5}", "baseline.threshold", "`scores`"),
        (M + "baseline: {files: old.csv}", "baseline", "no rows to pair"),
        (P + "gate: {}", "gate", "never fail"),
        (P + "gate: {max_drop: 0.01}", "gate.max_drop", "needs `baseline`"),
        (P + "gate: {min: {items: 5}, classes: {a: {}}}", "gate.classes.a", "no floor"),
        (P + "gate: {min: {items: 5}, prove_floors: true}", "gate.prove_floors", "interval"),
        (M + "spot_check: {population: {a: 5}, sheet: x}", "spot_check.sheet", "no sheet is read"),
        (P + "class_mix: {a: 0.7, b: 0.7}", "class_mix", "more than 1"),
        (P + "engine: {address: x}", "engine.address", "kind: dask"),
        (M + "engine: {kind: dask}", "engine.kind", "prediction files"),
        (P + "slices: [shop, Shop]", "slices", "twice"),
    ],
)
def test_a_key_that_could_have_no_effect_is_refused(project, text, key, cause):
    with pytest.raises(InputError) as caught:
        load_config(project.write("r.yaml", text))
    assert_says(str(caught.value), f"{key}: ", cause)


def test_a_baseline_inherits_the_keys_that_it_does_not_set(project):
    text = """
        predictions: {files: p.csv, encoding: cp1252, abstain: [x], columns: {id: key, predicted: new}}
        baseline: {files: old.csv, abstain: null, columns: {predicted: old}}
    """
    config = load_config(project.write("r.yaml", text))
    read = config.baseline.inheriting(config.predictions)
    assert (read.files, read.encoding, read.abstain) == (("old.csv",), "cp1252", ())
    assert (read.columns.id, read.columns.predicted) == ("key", "old")


GROUPED = "predictions: {files: '{date}.xlsx', sheet: new, columns: {count: n}}\n"


@pytest.mark.parametrize("match", ["id", "position"])
@pytest.mark.parametrize("rows", ["files: old.csv", "sheet: old", "sheet: null", "days: 2"])
def test_grouped_rows_are_not_paired_with_other_rows(project, rows, match):
    message = project.refuses(GROUPED + f"baseline: {{{rows}, match: {match}}}")
    assert_says(message, "line 1: predictions.columns.count: grouped rows")


@pytest.mark.parametrize("rows", [{"files": "old.csv"}, {"sheet": "old"}, {"days": 2}])
def test_grouped_rows_of_a_frame_are_not_paired_either(rows):
    frame = pd.DataFrame({"actual": ["a", "b"], "predicted": ["a", "a"], "n": [9, 1]})
    with pytest.raises(InputError, match="grouped rows"):
        evaluate(frame, count="n", baseline=rows | {"match": "position"})


@pytest.mark.parametrize("rows", ["", "sheet: new, ", "files: '{date}.xlsx', "])
def test_grouped_rows_may_hold_both_answers(project, rows):
    config = load_config(
        project.write("r.yaml", GROUPED + f"baseline: {{{rows}columns: {{predicted: old}}}}")
    )
    assert config.joins == {}


@pytest.mark.parametrize(
    "keys",
    [
        *(["spot_check", key] for key in ("baseline", "slices", "class_mix", "predictions.columns.example")),
        ["spot_check", "baseline.files"],
        ["spot_check", "history", "baseline.history"],
        *(["predictions.columns.weight", key] for key in ("baseline", "baseline.files", "class_mix")),
    ],
)
def test_sound_combinations_load(project, keys):
    assert problems(project, ["predictions", *keys]) == []
