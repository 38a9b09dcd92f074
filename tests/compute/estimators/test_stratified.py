import csv
import json

import numpy as np
import pyarrow as pa
import pytest
from sklearn import metrics as oracle

from benchmarks import coverage
from reportgen.ingest.count.strata import count_strata
from reportgen.ingest.plan.model import Strata
from reportgen.tally import Tally
from tests.conftest import ROOT
from tests.spot_checks import audited, by_label

UNKNOWN = {"value": None, "low": None, "high": None}


def near(*figures, digits=4):
    return pytest.approx(dict(zip(UNKNOWN, figures, strict=True)), abs=0.5 * 10**-digits)


def two_strata(project, first, second, checks=100, **keys):
    """2,000 called a and 8,000 called b; of the checks in each, so many are truly a."""
    checked = {"a": {"a": first, "b": checks - first}, "b": {"a": second, "b": checks - second}}
    return audited(project, {"a": 2000, "b": 8000}, checked, **keys)


def test_the_worked_example_of_the_method(project):
    metrics = two_strata(project, 90, 3)
    own = metrics["classes"][0]
    assert own["recall"] == near(0.8824, 0.7251, 0.9727)
    assert own["f1"] == near(2 * 1800 / 4040, 0.7941, 0.9424)
    assert metrics["overall"]["accuracy"] == near(0.956, 0.9117, 0.9802)


def test_the_published_land_cover_example(project, data):
    table = json.loads((data / "tables/olofsson2014.json").read_text())
    given, published, exact = table["inputs"], table["published"], table["recomputed"]
    names, rows = given["classes"], given["counts_rows_predicted_cols_true"]
    checked = {name: dict(zip(names, row, strict=True)) for name, row in zip(names, rows, strict=True)}
    metrics = audited(project, dict(zip(names, given["stratum_sizes"], strict=True)), checked)
    classes = metrics["classes"]
    assert metrics["overall"]["accuracy"]["value"] == pytest.approx(exact["overall"])
    for ours, theirs in (("precision", "users"), ("recall", "producers")):
        values = [own[ours]["value"] for own in classes]
        assert values == pytest.approx(exact[theirs])
        assert [round(value, 2) for value in values] == published[theirs]
    assert [round(own["support"] * given["hectares_per_unit"]) for own in classes] == published["area_ha"]


def test_the_banknotes_called_fake_cannot_be_believed(project):
    metrics = project.build(ROOT / "configs/banknotes.yaml")
    real, fake = metrics["classes"]
    assert (metrics["items"], metrics["spot_check"]["checked"], metrics["warnings"]) == (10_000, 200, [])
    assert fake["precision"]["value"] == pytest.approx(0.1)
    assert real["recall"]["value"] == pytest.approx(1960 / 9160)
    assert (fake["verdict"]["use"], fake["verdict"]["can_label"]) == ("manual", False)
    assert (real["verdict"]["use"], real["verdict"]["can_screen"]) == ("label", False)
    assert [(own["support"], own["predicted"]) for own in (real, fake)] == [(9160, 2000), (840, 8000)]
    assert {"actual": "real", "predicted": "fake", "count": 7200, "checked": 90} in metrics["confusion"]


@pytest.mark.parametrize("seed", range(3))
def test_every_figure_is_scikit_learns_with_each_check_weighted_by_its_stratum(project, seed):
    chance, labels = np.random.default_rng(seed), ["a", "b", "c"]
    answers = [*labels, "no answer"]
    table, sizes = chance.integers(1, 30, (4, 3)), chance.integers(100, 10**6, 4)
    checked = {
        answer: dict(zip(labels, row, strict=True)) for answer, row in zip(answers, table, strict=True)
    }
    metrics = audited(project, dict(zip(answers, sizes.tolist(), strict=True)), checked)

    actual, predicted = np.tile(labels, 4), np.repeat(answers, 3)
    weights = {"sample_weight": (table * (sizes / table.sum(1))[:, None]).ravel()}
    scores = oracle.precision_recall_fscore_support
    (tn, fp), (fn, _) = oracle.multilabel_confusion_matrix(
        actual, predicted, labels=labels, **weights
    ).transpose(1, 2, 0)
    names = ("precision", "recall", "f1", "support_range", "specificity", "npv")
    expected = (*scores(actual, predicted, labels=labels, **weights), tn / (tn + fp), tn / (tn + fn))
    for name, values in zip(names, expected, strict=True):
        assert [own[name]["value"] for own in metrics["classes"]] == pytest.approx(values)
    overall = metrics["overall"]
    assert overall["accuracy"]["value"] == pytest.approx(oracle.accuracy_score(actual, predicted, **weights))
    assert overall["coverage"] == near(*[sizes[:3].sum() / sizes.sum()] * 3, digits=12)
    unlimited = {"kappa": oracle.cohen_kappa_score, "mcc": oracle.matthews_corrcoef}
    unlimited = {name: score(actual, predicted, **weights) for name, score in unlimited.items()}
    for kind in ("macro", "weighted"):
        means = scores(actual, predicted, labels=labels, average=kind, **weights)
        unlimited |= {f"{kind}_{name}": mean for name, mean in zip(names[:3], means, strict=False)}
    for name, value in unlimited.items():
        assert overall[name] == near(value, None, None, digits=9)
    for own in metrics["classes"]:
        assert own["correct"] + sum(own["missed"].values()) == pytest.approx(own["support"])


def test_a_census_has_intervals_of_no_width(project):
    metrics = audited(project, {"a": 31, "b": 17}, {"a": {"a": 28, "b": 3}, "b": {"a": 6, "b": 11}})
    rates = [own[name] for own in metrics["classes"] for name in (*coverage.RATES, "support_range")]
    assert all(len(set(rate.values())) == 1 for rate in (*rates, metrics["overall"]["accuracy"]))
    assert not any(stratum["next_checks"] for stratum in metrics["spot_check"]["strata"])


def test_an_unchecked_stratum_makes_what_depends_on_it_unknown(project):
    checked = {"a": {"a": 99, "b": 1}, "b": {"a": 5, "b": 45}}
    metrics = audited(project, {"a": 2000, "b": 8000, "c": 500}, checked)
    a, _, c = metrics["classes"]
    assert a["precision"]["value"] == pytest.approx(0.99)
    assert a["recall"] == a["f1"] == c["precision"] == metrics["overall"]["accuracy"] == UNKNOWN
    assert metrics["overall"]["macro_precision"] == metrics["overall"]["kappa"] == UNKNOWN
    assert a["support"] is c["support"] is c["correct"] is a["missed"]["misjudged"] is None
    assert (a["verdict"]["can_label"], a["verdict"]["can_screen"]) == (True, None)
    assert c["verdict"]["use"] == "unknown"
    assert max(metrics["spot_check"]["strata"], key=lambda each: each["next_checks"])["label"] == "c"


def test_unchecked_silence_leaves_the_accuracy_of_the_answers_known(project):
    checked = {"a": {"a": 9, "b": 1}, "b": {"a": 2, "b": 8}}
    overall = audited(project, {"a": 100, "b": 100, "no answer": 50}, checked)["overall"]
    assert overall["accuracy_when_answered"]["value"] == pytest.approx(0.85)
    assert overall["accuracy"]["value"] == pytest.approx(0.68)  # no answer is never right


def test_a_class_that_no_check_found_may_still_exist_and_gets_further_checks(project):
    metrics = audited(project, {"a": 500, "b": 8000}, {"a": {"a": 0, "b": 1}, "b": {"a": 0, "b": 100}})
    own = metrics["classes"][0]
    assert own["recall"] == UNKNOWN and own["support"] == 0 and own["support_range"]["high"] > 100
    assert by_label(metrics["spot_check"]["strata"])["a"]["next_checks"] > 0


def test_further_checks_go_to_the_other_answer_when_a_rare_classs_recall_is_open(project):
    checked = {"rare": {"rare": 198, "usual": 2}, "usual": {"rare": 0, "usual": 200}}
    metrics = audited(project, {"rare": 10_000, "usual": 990_000}, checked)
    assert metrics["classes"][0]["verdict"]["reason"] == "recall_uncertain"
    assert [each["next_checks"] for each in metrics["spot_check"]["strata"]] == [100, 300]


@pytest.mark.parametrize(
    ("first", "second"), [(95, 0), (99, 4), (98, 90)], ids=["precision", "recall", "chance"]
)
def test_the_checks_said_to_settle_a_verdict_are_the_round_suggested_and_do_so(project, first, second):
    sizes, shares = {"a": 500, "b": 2000}, {"a": first / 100, "b": second / 100}

    def after(checks):
        hits = {answer: round(shares[answer] * n) for answer, n in checks.items()}
        return audited(
            project, sizes, {answer: {"a": n, "b": checks[answer] - n} for answer, n in hits.items()}
        )

    metrics = after({"a": 100, "b": 100})
    further = {stratum["label"]: stratum["next_checks"] for stratum in metrics["spot_check"]["strata"]}
    assert metrics["classes"][0]["verdict"]["more_items"] == sum(further.values()) <= 2300
    assert after({answer: 100 + n for answer, n in further.items()})["classes"][0]["verdict"]["firm"]


def test_a_floor_that_cannot_be_proven_fails(project):
    floors = {"min": {"accuracy": 0.9, "macro_f1": 0.5}, "prove_floors": True}
    checks = two_strata(project, 90, 3, gate=floors, code=1)["gate"]["checks"]
    assert {check["metric"]: check["status"] for check in checks} == {"accuracy": "pass", "macro_f1": "fail"}


@pytest.mark.parametrize(
    "n",
    [2, *(pytest.param(n, marks=pytest.mark.simulation) for n in (4, 7, 9, 14))],
    ids=lambda n: coverage.SCENARIOS[n].name,
)
def test_simulated_intervals_hold_the_truth(n):
    """A small run of benchmarks/coverage.py. Of 200, a 95% interval covers under 90% once in 1,000 times."""
    scenario = coverage.SCENARIOS[n]
    figures = coverage.measured(coverage.simulated(scenario, 200), scenario.population)
    assert figures.keys() == coverage.COLUMNS.keys()
    assert all(held >= 0.9 and width < 0.4 for held, width in figures.values()), figures


@pytest.mark.simulation
def test_on_cifar10_the_intervals_hold_the_full_data_value_over_1000_seeds(data):
    """The draw and the estimates in memory; the first seeds also through files, to show that they agree."""
    with (data / "cifar10/predictions.csv").open() as file:
        rows = [row[:3] for row in csv.reader(file)][1:]
    ids, actual, predicted = zip(*rows, strict=True)
    labels = sorted(set(actual))
    population, table = coverage.population_of(rows, labels), pa.table({"id": ids, "predicted": predicted})
    by_id = {row[0]: row for row in rows}

    def run(seed):
        count_strata(table, Strata(seed=seed, draw=50), tally := Tally())
        chosen = tally.sample.table()["id"].to_pylist()
        checked = coverage.population_of(map(by_id.get, chosen), labels)
        estimates = coverage.estimated(checked, population.sum(1)).estimates
        accuracy, rates = estimates.accuracy.estimate(), vars(estimates.classes)
        found = {
            (name, c): (rates[name].low[c], rates[name].high[c]) for name in coverage.RATES for c in range(10)
        }
        return found | {("accuracy", None): (accuracy.low, accuracy.high)}

    runs = list(map(run, range(1000)))
    for own, whole in zip(runs, coverage.replayed(rows, labels, 50, range(2)), strict=False):
        assert all(tuple(whole[key]) == pytest.approx(limits) for key, limits in own.items())
    assert coverage.true_values(population)["accuracy", None] == oracle.accuracy_score(actual, predicted)
    figures = coverage.measured(runs, population)
    assert all(held >= 0.93 and width < 0.2 for held, width in figures.values()), figures
