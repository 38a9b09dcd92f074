"""evaluate() with a YAML config, and with each kind of baseline."""

import inspect
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from pydantic import create_model

from reportgen import InputError, build, evaluate, load
from reportgen.api import keywords
from reportgen.config.sources import Columns, Predictions, Reading
from tests.conftest import ROOT
from tests.nights import BAD, day, files, night

ROWS = pd.DataFrame({"key": range(8), "label": list("aaaabbbb"), "guess": list("aaabbbba")})
OLD = ROWS.assign(guess=list("baaaabbb"))
OLD_SCORES = pd.get_dummies(OLD.guess).to_numpy() * 0.6 + 0.2
COLUMNS = {"id": "key", "actual": "label", "predicted": "guess"}
NAMED = {"actual": "label", "predicted": "guess"}
JUDGEMENT = ("overall", "classes", "comparison", "gate", "history", "warnings")


def judgement(result):
    return {key: result[key] for key in JUDGEMENT}


def changed(report):
    comparison = report.to_dict()["comparison"]
    return comparison["fixed"], comparison["broken"]


@pytest.mark.parametrize("name", ["release-review", "banknotes", "router"])
def test_a_frame_under_cis_config_gets_cis_report(project, name):
    config = ROOT / "configs" / f"{name}.yaml"
    expected = build(config, out="out", formats=["json"]).to_dict()
    frame = pd.read_csv(config.parent / expected["inputs"][0]["path"])
    assert judgement(evaluate(frame, config=config).to_dict()) == judgement(expected)
    assert [path.name for path in project.folder.iterdir()] == ["out"]


def test_the_history_is_read_and_left_as_it_is(project):
    night(project, 1)
    expected = night(project, 2, BAD, "--no-history", code=1)
    frame, before = pd.read_csv(f"in/{day(2)}.csv"), files(Path())
    Path(f"in/{day(2)}.csv").rename("elsewhere")
    report = evaluate(frame, config="report.yaml", date=day(2))
    Path("elsewhere").rename(f"in/{day(2)}.csv")
    assert judgement(report.to_dict()) == judgement(expected)
    assert files(Path()) == before


def test_keywords_override_the_config_and_none_removes_a_key(project):
    gate = {"min": {"accuracy": 0.9}, "max_drop": 0.1}
    project.write("ci/gate.yaml", {"gate": gate, "title": "Pets", "predictions": {"abstain": "b"}})
    report = evaluate(ROWS, config="ci/gate.yaml", **NAMED, abstain=None, baseline=OLD.guess)
    about = report.to_dict()["report"]
    assert (report.passed, report.metrics["accuracy"], about["title"]) == (False, 0.75, "Pets")
    assert (about["config"], "predictions.abstain" in about["overridden"]) == ("gate.yaml", True)
    assert evaluate(ROWS, config="ci/gate.yaml", **NAMED, gate={"min": {"accuracy": 0.3}}).passed
    assert evaluate(ROWS, config="ci/gate.yaml", **NAMED, gate=None).to_dict()["gate"] is None


def test_what_is_for_files_gives_way_but_still_reads_the_baselines(project):
    reading = {"files": "absent/{date}.csv", "delimiter": ";", "encoding": "utf-16", "days": 2}
    config = {
        "predictions": reading | {"columns": COLUMNS},
        "baseline": {"files": "old/{date}.csv"},
        "engine": {"kind": "dask"},
        "history": {"path": "runs/history.sqlite"},
        "output": {"dir": "site", "formats": "md"},
    }
    path = project.write("ci/gate.yaml", config)
    for n, part in ((1, OLD[4:]), (2, OLD[:4])):
        project.write(f"ci/old/{day(n)}.csv", part.to_csv(sep=";").encode("utf-16"))
    before = set(Path().rglob("*"))
    for rows in (
        {"frame": ROWS},
        {"frame": ROWS.assign(guess="a"), "predicted": ROWS.guess},
        {"actual": ROWS.label, "predicted": ROWS.guess, "id": ROWS.key},
        {"actual": ROWS.label, "scores": pd.get_dummies(ROWS.guess, dtype=float), "id": ROWS.key},
    ):
        report = evaluate(**rows, config=path, date=day(2))
        assert (changed(report), report.to_dict()["report"]["period_start"]) == ((2, 2), None)
    assert set(Path().rglob("*")) == before
    with pytest.raises(InputError, match="`id` needs its values"):
        evaluate(actual=ROWS.label, predicted=ROWS.guess, config=path, date=day(2))


def test_the_truths_files_are_read_unless_the_truth_is_given(project):
    project.write("gold.csv", "id,actual\n0,a\n1,b\n")
    project.write("gate.yaml", {"predictions": {"files": "p.csv"}, "truth": {"files": "gold.csv"}})
    assert evaluate(predicted=["a", "b"], id=[0, 1], config="gate.yaml").metrics["accuracy"] == 1
    assert evaluate(predicted=["a", "b"], actual=["b", "a"], config="gate.yaml").metrics["accuracy"] == 0


def test_a_models_classes_order_its_scores_and_the_configs_keep_their_names(project):
    classes = [{"label": 1, "name": "dog"}, {"label": 0, "name": "cat"}]
    project.write("gate.yaml", {"classes": classes, "predictions": {"columns": COLUMNS}})
    keys = {"actual": [0, 1, 1], "scores": np.eye(2)[[0, 1, 1]], "config": "gate.yaml"}
    report = evaluate(**keys, classes=np.array([0, 1]))
    assert (list(report.classes.name), report.metrics["accuracy"]) == (["dog", "cat"], 1)
    with pytest.raises(InputError, match="nothing says whose each is"):
        evaluate(**keys)


@pytest.mark.parametrize(
    ("config", "keys", "message"),
    [
        ("title: a\ngate: {min: {accuracy: 90}}", {}, "gate.yaml, line 2: gate.min.accuracy"),
        ("title: a", {"targets": {"recall": 90}}, r"evaluate\(\): targets.recall"),
        ("title: a", {"output": {"formats": "md"}}, "save"),
        ("title: [", {}, "not valid YAML"),
        ("a,b\n1,2", {}, "a config is YAML"),
        ("predictions: p.csv", {}, "holds no keys"),
        ("slices: region", {}, "line 1: slices.*no column 'region'"),
        ("matrix: {files: m.csv, rows: actual}", {}, "reads a matrix"),
        ("", {"config": "nowhere.yaml"}, "cannot read the config"),
        ("", {"config": {"title": "a"}}, "path of a YAML file"),
        ("title: a", {"frame": None}, "use build"),
    ],
)
def test_a_mistake_is_placed_in_the_file_or_in_the_call(project, config, keys, message):
    project.write("gate.yaml", config)
    with pytest.raises(InputError, match=message):
        evaluate(**{"frame": ROWS, "config": "gate.yaml", **NAMED} | keys)


@pytest.mark.parametrize(
    "baseline",
    [
        "old",
        OLD.guess,
        list(OLD.guess),
        pl.Series(OLD.guess),
        {"columns": {"predicted": OLD.guess}},
        OLD_SCORES,
    ],
    ids=lambda baseline: type(baseline).__name__,
)
def test_a_baseline_may_be_a_column(baseline):
    assert changed(evaluate(ROWS.assign(old=OLD.guess), **NAMED, classes=["a", "b"], baseline=baseline)) == (
        2,
        2,
    )


@pytest.mark.parametrize(
    "kind", [pd.DataFrame, pl.DataFrame, pa.table, lambda frame: pl.DataFrame(frame).lazy()]
)
def test_a_frame_is_paired_by_id_if_both_have_one_and_else_by_position(kind):
    assert changed(evaluate(ROWS, **NAMED, baseline=kind(OLD))) == (2, 2)
    assert changed(evaluate(ROWS, **COLUMNS, baseline=kind(OLD[::-1]))) == (2, 2)
    assert changed(evaluate(ROWS, **COLUMNS, baseline=kind(OLD[["guess"]]))) == (2, 2)
    assert changed(evaluate(ROWS, **COLUMNS, baseline=kind(OLD[1:]))) == (1, 2)
    with pytest.raises(InputError, match="different orders"):
        evaluate(ROWS, **NAMED, baseline=kind(OLD[::-1].reset_index(drop=True)))


def test_a_frame_is_paired_by_an_index_or_an_array_of_ids():
    new, old = (frame.rename(columns={"key": "id", "guess": "predicted"}) for frame in (ROWS, OLD[::-1]))
    assert changed(evaluate(new.set_index("id"), actual="label", baseline=old.set_index("id"))) == (2, 2)
    for frame in (None, new.assign(id=0, predicted="a")):
        report = evaluate(frame, actual=ROWS.label, predicted=ROWS.guess, id=ROWS.key, baseline=old)
        assert changed(report) == (2, 2)


def test_a_frame_takes_the_place_of_the_baselines_files_alone(project):
    baseline = {"files": "absent.csv", "model": "3.1", "columns": {"id": "n", "predicted": "old"}}
    project.write("gate.yaml", {"predictions": {"columns": COLUMNS}, "baseline": baseline})
    old = OLD[::-1].rename(columns={"key": "n", "guess": "old"})
    report = evaluate(ROWS, config="gate.yaml", baseline=old)
    assert (changed(report), report.to_dict()["comparison"]["model"]) == ((2, 2), "3.1")
    stored = {"predictions": {"columns": COLUMNS}, "baseline": {"result": "absent.json"}}
    assert changed(evaluate(ROWS, config=project.write("gate.yaml", stored), baseline=OLD)) == (2, 2)


def test_a_report_is_a_baseline_as_its_stored_result_is(project):
    old = evaluate(actual=list("ab") * 100, predicted=list("ab") * 100, model="1")
    old.save("old", [])
    keys = {"actual": list("ab") * 100, "predicted": list("abaa") * 50, "gate": {"max_drop": 0.01}}
    report = evaluate(**keys, baseline=old)
    assert (report.passed, report.metrics["accuracy_change"]) == (False, -0.25)
    assert judgement(report.to_dict()) == judgement(evaluate(**keys, baseline={"result": "old"}).to_dict())
    assert load(report.save("new", ["html"])[-1]).to_dict() == report.to_dict()


def test_the_configs_merge_holds_for_a_baseline_that_is_given(project):
    path = project.write("gate.yaml", {"baseline": {"result": "absent.json", "merge": {"a": ["a"]}}})
    with pytest.raises(InputError, match="merges the class with itself"):
        evaluate(ROWS, **NAMED, config=path, baseline=OLD)


@pytest.mark.parametrize(
    ("baseline", "message"),
    [
        (object(), "takes a column's name, an array"),
        (Path("metrics.json"), r"load\(\)"),
        ("nowhere", "no column 'nowhere'"),
        ("predicted", "the model's answers are read from"),
        (OLD.guess[::-1], "different indexes"),
        (OLD[::-1], "different indexes.*name it as `id`"),
        (pl.DataFrame(OLD[1:]), "`baseline` has 7"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_baseline_that_cannot_be_paired_is_refused(baseline, message):
    with pytest.raises(InputError, match=message):
        evaluate(ROWS.rename(columns={"guess": "predicted"}), actual="label", baseline=baseline)


def test_the_keywords_follow_the_configs_models(monkeypatch):
    taken = keywords.dotted_keys()
    assert {f"predictions.columns.{role}" for role in Columns.model_fields} <= set(taken.values())
    assert {*Predictions.model_fields} - {*Reading.model_fields, "columns"} <= set(taken)
    named = set(inspect.signature(evaluate).parameters)
    assert named - set(taken) == {"frame", "config", "date", "keys"}
    assert [name for name in named if f"{name}: " not in evaluate.__doc__] == []
    monkeypatch.setattr(keywords, "Columns", create_model("More", __base__=Columns, model=(str, None)))
    taken = keywords.dotted_keys()
    assert (taken["model"], taken["model_column"]) == ("model", "predictions.columns.model")
    with pytest.raises(InputError, match="`model_column`"):
        evaluate(ROWS, **NAMED, model=ROWS.guess)
    with pytest.raises(InputError, match="`time_column`"):
        evaluate(ROWS, **NAMED, time="day")
