"""The order, the tests of each pair, and who is named."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from reportgen.compute.estimators import grouped
from reportgen.compute.ranking.criterion import unpaired_lead
from reportgen.compute.stats.significance import holm, holm_adjusted
from reportgen.result.values import Estimate
from tests.rankings import TRUTH, result_of, wrong_on

FEW, MANY = range(20), range(100)


def ranking_of(rank_by=None, rows=None, keys=None, **answers):
    return result_of(TRUTH, answers, rank_by, rows=rows, **(keys or {})).ranking


@pytest.fixture
def digits(data):
    files = {path.stem: pd.read_csv(path) for path in sorted((data / "digits_models").glob("*.csv"))}
    expected = json.loads((data / "digits_models/expected.json").read_text())
    return files["svm"].actual, {name: rows.predicted for name, rows in files.items()}, expected


def test_every_pair_of_the_digits_equals_statsmodels(digits):
    actual, answers, expected = digits
    result = result_of(actual, answers)
    assert [row.model for row in result.ranking.models] == expected["rank_by_accuracy"]
    assert {
        (pair.a, pair.b): (pair.only_a, pair.only_b, pair.p, pair.p_adjusted) for pair in result.ranking.pairs
    } == {
        (pair["a"], pair["b"]): pytest.approx(
            (pair["only_a"], pair["only_b"], pair["p_mid"], pair["p_mid_holm"]), rel=1e-9, abs=0
        )
        for pair in expected["pairs"]
    }
    assert (result.ranking.choice.outcome, result.ranking.choice.models) == ("clear", ("svm",))
    assert result.report.model == "svm"


@pytest.mark.parametrize("rank_by", ["accuracy", "macro_f1"])
def test_without_the_svm_three_are_tied(digits, rank_by):
    actual, answers, expected = digits
    del answers["svm"]
    ranking = result_of(actual, answers, rank_by).ranking
    tied = ("forest_b", "forest_a", "logistic")
    assert (ranking.choice.outcome, ranking.choice.models) == ("tied", tied)
    assert tuple(row.model for row in ranking.models if row.tied_with_best) == tied
    for row in ranking.models:
        assert row.value.value == pytest.approx(expected["models"][row.model][rank_by])


def mean(score, average):
    return lambda y, said, w: score(y, said, average=average, labels=[0, 1, 2], sample_weight=w)


def of_class(score, label):
    return lambda y, said, w: score(y == 1, said == 1, pos_label=label, sample_weight=w)


def cost(y, said, w):
    price = np.select([said == y, said < 0, (y == 1) & (said == 0)], [0, 0.5, 5], 1)
    return -1000 * np.average(price, weights=w)


FIGURES = {
    "accuracy": lambda y, said, w: np.average(y == said, weights=w),
    "coverage": lambda y, said, w: np.average(said >= 0, weights=w),
    "accuracy_when_answered": lambda y, said, w: np.average(y == said, weights=w * (said >= 0)),
    "macro_precision": mean(metrics.precision_score, "macro"),
    "macro_recall": mean(metrics.recall_score, "macro"),
    "macro_f1": mean(metrics.f1_score, "macro"),
    "weighted_f1": mean(metrics.f1_score, "weighted"),
    "1.precision": of_class(metrics.precision_score, True),
    "1.recall": of_class(metrics.recall_score, True),
    "1.f1": of_class(metrics.f1_score, True),
    "1.specificity": of_class(metrics.recall_score, False),
    "1.npv": of_class(metrics.precision_score, False),
    "cost": cost,
}


@pytest.mark.parametrize("rank_by", FIGURES)
def test_a_lead_and_its_range_agree_with_scikit_learn_and_the_jackknife(rank_by):
    rng, figure = np.random.default_rng(1), FIGURES[rank_by]
    y = rng.integers(0, 2, 3000) * rng.integers(1, 3, 3000)
    said = {
        name: np.where(rng.random(3000) < skill, y, rng.integers(-1, 3, 3000))
        for name, skill in (("poor", 0.6), ("good", 0.75))
    }
    prices = {"wrong": 1, "no_answer": 0.5, "mistakes": [{"actual": "1", "predicted": "0", "cost": 5}]}
    answers = {name: [label if label >= 0 else "" for label in labels] for name, labels in said.items()}
    (pair,) = result_of(y, answers, rank_by, costs=prices).ranking.pairs
    (y, good, poor), w = np.unique([y, said["good"], said["poor"]], axis=1, return_counts=True)

    def lead(w):
        return figure(y, good, w) - figure(y, poor, w)

    error = np.sqrt(w @ np.array([lead(w - one) - lead(w) for one in np.eye(len(w))]) ** 2)
    assert (pair.a, pair.lead.value) == ("good", pytest.approx(lead(w)))
    assert (pair.lead.high - pair.lead.low) / 2 == pytest.approx(1.96 * error, rel=0.03)
    assert pair.p < 0.01


def test_adjusted_p_values_decide_as_holm_does():
    for p in np.random.default_rng(0).random((50, 6)) ** 4:
        p[2] = np.nan
        assert ((holm_adjusted(p) <= 0.05) == holm(p)).all()


def test_equal_models_are_tied_and_keep_their_order():
    ranking = ranking_of(y=wrong_on(FEW), x=wrong_on(FEW))
    assert (ranking.choice.models, ranking.pairs[0].p) == (("y", "x"), 1)
    assert 0 < ranking.choice.largest_difference < 0.005


def test_the_default_is_the_f1_of_the_positive_class():
    assert ranking_of(keys={"positive": "b"}, x=wrong_on(FEW), y=wrong_on(MANY)).by == "b.f1"


def test_no_pair_of_models_has_every_rate_widened_for_groups(monkeypatch):
    widened, in_groups = [], grouped.in_groups
    monkeypatch.setattr(grouped, "in_groups", lambda *given: widened.append(1) or in_groups(*given))
    keys = {"predictions": {"files": "none.csv", "columns": {"group": "g"}}}
    answers = {name: wrong_on(range(10 * n)) for n, name in enumerate("abcd")}
    assert len(ranking_of(None, {"group": np.arange(1000) // 20}, keys, **answers).pairs) == 6
    assert len(widened) == len(answers)


def test_copies_of_an_item_in_one_group_are_no_more_evidence():
    answers = {"x": wrong_on(range(40)), "y": wrong_on(range(40, 120))}
    assert ranking_of(**answers).choice.outcome == "clear"
    keys = {"predictions": {"files": "none.csv", "columns": {"group": "g"}}}
    for rank_by in ("accuracy", "macro_f1"):
        assert ranking_of(rank_by, {"group": np.arange(1000) // 20}, keys, **answers).choice.outcome == "tied"


def test_weights_decide_the_order_and_the_counts_stay_items():
    keys = {"predictions": {"files": "none.csv", "columns": {"weight": "w"}}}
    rows = {"weight": np.where(np.arange(1000) < 20, 10, 1)}
    (pair,) = ranking_of(None, rows, keys, x=wrong_on(FEW), y=wrong_on(range(20, 60))).pairs
    assert (pair.a, pair.only_a, pair.only_b, pair.lead.value) == ("y", 20, 40, pytest.approx(160 / 1180))


@pytest.mark.parametrize("rank_by", ["accuracy", "macro_f1", "macro_precision", "accuracy_when_answered"])
def test_leaving_out_its_mistakes_does_not_make_a_model_the_winner(rank_by):
    sly = wrong_on(MANY, lacks=range(90))
    ranking = ranking_of(rank_by, sly=sly, honest=wrong_on(MANY, [500]))
    assert ranking.choice.outcome != "clear"
    assert (ranking.shared_items, ranking.models[0].items_lacked) == (910, 90)


def test_no_winner_where_the_shared_items_give_another_order():
    ranking = ranking_of(whole=wrong_on(FEW), part=wrong_on(lacks=range(800, 1000)))
    assert (ranking.choice.outcome, ranking.choice.models) == ("lacking", ("whole", "part"))
    assert [(row.value.value, row.shared_value) for row in ranking.models] == [(0.98, 0.975), (0.8, 1)]


def test_a_few_lacking_items_do_not_undo_a_clear_lead():
    assert ranking_of("macro_f1", x=wrong_on(FEW, lacks=[999]), y=wrong_on(MANY)).choice.outcome == "clear"


def test_a_model_that_fails_the_gate_is_not_chosen_while_another_passes():
    answers = {"top": wrong_on(range(0, 60, 2)), "safe": wrong_on(range(1, 200, 2))}
    result = result_of(TRUTH, answers, gate={"classes": {"a": {"recall": 0.99}}})
    assert [(row.model, row.passed) for row in result.ranking.models] == [("top", False), ("safe", True)]
    assert (result.ranking.choice.models, result.report.model) == (("safe",), "top")
    assert result_of(TRUTH, answers, model="safe").overall.accuracy.value == 0.9


@pytest.mark.parametrize("rank_by", ["accuracy", "macro_f1", "cost"])
def test_each_model_is_set_against_the_baseline(rank_by):
    answers = {"x": wrong_on(FEW), "y": wrong_on(range(2, 61)), "z": wrong_on(MANY)}
    ranking = ranking_of(rank_by, {"baseline": wrong_on(range(60))}, {"costs": {"wrong": 2}}, **answers)
    assert [row.against_baseline for row in ranking.models] == ["better", "same", "worse"]
    assert ranking.baseline_by == rank_by


def test_a_model_with_no_figure_comes_last():
    ranking = ranking_of("a.precision", never=["b"] * 1000, x=wrong_on(FEW), y=wrong_on(MANY))
    assert [row.model for row in ranking.models] == ["x", "y", "never"]
    assert ranking.choice.models == ("x",)
    assert ranking_of("a.precision", never=["b"] * 1000, x=wrong_on(FEW)).choice.outcome == "unknown"


def test_an_unpaired_lead_equals_newcombes_published_example():
    lead = unpaired_lead(Estimate(56 / 70, 0.6918, 0.8770), Estimate(48 / 80, 0.4905, 0.7004), 0.95)
    assert (lead.low, lead.high) == pytest.approx((0.0524, 0.3339), abs=1e-4)
    assert lead.p < 0.05
