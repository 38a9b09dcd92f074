"""What a plan reads, and which keys it passes over."""

import datetime as dt

import pytest

from reportgen import pipeline
from reportgen.config import load_config
from reportgen.config.candidates import each_alone
from reportgen.ingest.classes.listed import listed_classes
from reportgen.ingest.plan.model import Strata
from reportgen.ingest.plan.planner import idle_warnings, make_plan
from reportgen.ingest.sources.queries import one_run
from reportgen.narrate.words import Words
from tests.conftest import ROOT

DAY = dt.date(2026, 3, 1)
ROWS = """id,actual,guess,old,sure,p_a,p_b,q_a,q_b,text,shop
1,a,a,b,0.9,0.9,0.1,0.2,0.8,x,north
2,a,b,a,0.6,0.4,0.6,0.7,0.3,y,south
3,b,b,b,0.7,0.3,0.7,0.4,0.6,z,north
4,b,a,b,0.8,0.8,0.2,0.1,0.9,w,south
"""
BY_LABEL = {"predictions.columns.predicted": "guess"}
BY_SCORES = {"predictions.columns.scores": "p_{class}"}
SAME_ROWS = BY_LABEL | {"baseline.columns.predicted": "old"}
OWN_ROWS = SAME_ROWS | {"baseline.files": "old.csv"}
EVERYTHING = BY_SCORES | {
    "predictions.columns.confidence": "sure",
    "predictions.columns.example": "text",
    "slices": "shop",
}
TRUTH = {"truth.files": "old.csv", "truth.columns.actual": "actual"}
SPOT_CHECK = {"spot_check.files": "sheet.csv"}


def configured(project, keys):
    project.write("p.csv", ROWS)
    project.write("old.csv", ROWS)
    return load_config(project.write("r.yaml", "predictions: {files: p.csv}"), keys)


def planned(config, strata=None):
    with one_run(config):
        return make_plan(config, listed_classes(config.classes, config.origin, DAY, []), DAY, {}, strata)


def idle(config):
    plan = planned(config, Strata() if config.spot_check else None) if config.predictions else None
    return [params["key"] for _, params in idle_warnings(config, plan)]


@pytest.mark.parametrize("baseline", [SAME_ROWS, OWN_ROWS, OWN_ROWS | {"baseline.match": "position"}])
def test_a_spot_check_reads_all_but_the_truth(project, baseline):
    full = planned(configured(project, EVERYTHING | baseline))
    spot = planned(configured(project, EVERYTHING | baseline | SPOT_CHECK), Strata())
    assert (spot.slices, spot.score_keys, list(spot.sides)) == (("shop",), ["a", "b"], list(full.sides))
    assert spot.sides["predictions"].fields == {"id": "id", "example": "text", "slice:0": "shop"}
    assert spot.sides["predictions"].answers[0].confidence == "sure"
    for role, side in full.sides.items():
        assert spot.sides[role].answers == side.answers


@pytest.mark.parametrize(
    ("keys", "read"),
    [
        (SAME_ROWS, {"guess"}),
        (OWN_ROWS, {"guess"}),
        ({}, {"p_a", "p_b"}),
        (BY_LABEL | {"predictions.min_confidence": 0.7}, {"guess", "sure", "p_a", "p_b"}),
    ],
)
def test_a_draw_reads_only_the_answer_the_id_and_what_is_shown(project, keys, read):
    plan = planned(configured(project, EVERYTHING | keys), Strata(draw=5, show=["actual"]))
    assert (list(plan.sides), plan.slices) == (["predictions"], ())
    assert set(plan.sides["predictions"].columns) == {"id", "actual", *read}


@pytest.mark.parametrize(
    ("keys", "key", "value"),
    [
        (BY_SCORES, "predictions.abstain", "unknown"),
        (BY_SCORES | {"classes": ["a", "b"]}, "predictions.unlisted", "abstain"),
        (OWN_ROWS | {"baseline.match": "position"}, "predictions.repeated", "last"),
        (BY_LABEL | TRUTH, "predictions.columns.actual", "old"),
        (SAME_ROWS, "baseline.match", "position"),
        (SAME_ROWS, "baseline.delimiter", ";"),
        (SAME_ROWS, "baseline.header_row", 2),
        (SAME_ROWS, "baseline.days", 2),
        (SAME_ROWS, "baseline.columns.actual", "guess"),
        (OWN_ROWS, "baseline.columns.actual", "absent"),
        (OWN_ROWS | {"baseline.match": "position"}, "baseline.repeated", "last"),
        (OWN_ROWS, "baseline.unlisted", "abstain"),
        (OWN_ROWS, "baseline.threshold", 0.5),
        (OWN_ROWS, "baseline.min_confidence", 0.85),
        (OWN_ROWS, "baseline.columns.confidence", "sure"),
        (OWN_ROWS, "baseline.columns.scores", "q_{class}"),
        (BY_LABEL | {"baseline.columns.scores": "q_{class}"}, "baseline.abstain", "b"),
        (BY_LABEL | {"baseline.columns.scores": "q_{class}"}, "baseline.threshold", 0.75),
    ],
)  # fmt: skip
def test_a_key_that_warns_changes_no_figure(project, keys, key, value):
    without, with_key = configured(project, keys), configured(project, keys | {key: value})
    assert (idle(without), idle(with_key)) == ([], [key])
    before, after = (pipeline.evaluate(config, DAY) for config in (without, with_key))
    assert (before.confusion, before.comparison) == (after.confusion, after.comparison)


def test_a_spot_check_warns_of_scores_that_it_cannot_find(project):
    keys = BY_LABEL | SPOT_CHECK | {"predictions.columns.scores": "{class}"}
    assert idle(configured(project, keys)) == ["predictions.columns.scores"]


@pytest.mark.parametrize("baseline", [{"files": "p.csv"}, {"columns": {"id": "text"}}])
def test_a_model_compared_with_itself_warns(project, baseline):
    assert idle(configured(project, BY_LABEL | {"baseline": baseline})) == ["baseline"]


@pytest.mark.parametrize(
    "keys",
    [
        BY_LABEL | {"predictions.abstain": "b", "predictions.columns.id": "text", "output.page": "Letter"},
        BY_SCORES | {"predictions.abstain": "b", "baseline.columns.predicted": "old"},
        OWN_ROWS | {"predictions.repeated": "last", "baseline.repeated": "last", "baseline.delimiter": ","},
        OWN_ROWS | {"baseline.min_confidence": 0.7, "baseline.columns.confidence": "sure"},
        OWN_ROWS | {"baseline.min_confidence": 0.7, "baseline.columns.scores": "q_{class}"},
        OWN_ROWS
        | {"baseline.columns.actual": "actual", "baseline.unlisted": "abstain", "classes": ["a", "b"]},
        BY_LABEL | {"baseline.columns.scores": "q_a", "baseline.threshold": 0.5, "positive": "a"},
    ],
)
def test_a_key_that_is_used_or_harmless_does_not_warn(project, keys):
    assert idle(configured(project, keys)) == []


@pytest.mark.parametrize("path", sorted((ROOT / "configs").glob("*.yaml")), ids=lambda path: path.stem)
def test_no_example_warns(path):
    assert not any(map(idle, each_alone(load_config(path))))


@pytest.mark.parametrize("rows", ["actual,predicted\na,a\nb,a\n", "actual,score\n1,0.9\n0,0.4\n"])
def test_a_config_from_init_does_not_warn(project, rows):
    assert project.run("init", project.write("p.csv", rows), "--out", "r.yaml").code == 0
    assert idle(load_config(project.folder / "r.yaml")) == []


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_warning_names_the_key(project, language):
    ((code, params),) = idle_warnings(configured(project, {"predictions.repeated": "last"}), None)
    assert "predictions.repeated" in Words(language, None)(f"warning.{code}", **params).plain
