"""Labels that exist mostly for some answers, and truth that is only presumed."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk
from statsmodels.stats.proportion import proportion_confint

from benchmarks.designs import AT_RANDOM
from tests.compute.helpers import by_label, evaluated, rows, scored_frame
from tests.ingest.shortcuts import warnings
from tests.spot_checks import audited

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

# All 1,000 flagged payments are reviewed, and 1% of the rest.
PAYMENTS = {
    ("fraud", "fraud"): 900,
    ("ok", "fraud"): 100,
    ("fraud", "ok"): 6,
    ("ok", "ok"): 984,
    ("", "ok"): 98_010,
}
PROVE = {"classes": {"fraud": {"recall": 0.95}}, "prove_floors": True}


def counted(cells, columns=("actual", "predicted"), **keys):
    return evaluated(
        pd.DataFrame([(*cell, n) for cell, n in cells.items()], columns=[*columns, "n"]), count="n", **keys
    )


@pytest.mark.parametrize("layout", ["blank cells", "a truth file"])
def test_recall_is_estimated_for_all_the_payments_and_proves_no_floor(project, layout):
    frame = rows(PAYMENTS).rename_axis("id")
    project.write("p.csv", frame.to_csv())
    project.write("t.csv", frame.actual[frame.actual != ""].to_csv())
    config = {"predictions": {"files": "p.csv"}, "positive": "fraud", "gate": PROVE}
    metrics = project.build(
        config | ({"truth": {"files": "t.csv"}} if "file" in layout else {}), formats="md", code=1
    )
    fraud = by_label(metrics["classes"])["fraud"]
    assert list(fraud["recall"].values()) == pytest.approx([0.6, 0.41, 0.8], abs=0.01)
    assert (fraud["support"], fraud["predicted"], fraud["verdict"]["firm"]) == (1500, 1000, False)
    # With every such answer labelled, precision is as sure as it would be with full labels, and no surer.
    assert (fraud["precision"]["low"], fraud["precision"]["high"]) == pytest.approx(
        proportion_confint(900, 1000, method="wilson")
    )
    assert (metrics["items"], metrics["basis"]["kind"], metrics["basis"]["population"]) == (
        1990,
        "stratified",
        100_000,
    )
    assert warnings(metrics)["uneven_labels"] == {
        "least_labelled": 990,
        "least_items": 99_000,
        "most_labelled": 1000,
        "most_items": 1000,
    }
    summary = (project.folder / "out/summary.md").read_text(encoding="utf-8")
    assert "Estimated from the 1,990 items with a label" in summary
    assert "left out" not in summary
    assert "Check the input" not in summary


def test_leave_out_judges_only_the_labelled_and_estimate_needs_no_warning():
    left, asked = (counted(PAYMENTS, unlabelled=how) for how in ("leave_out", "estimate"))
    assert (left["classes"][0]["recall"]["value"], left["basis"]["kind"]) == (900 / 906, "counted")
    assert (asked["classes"][0]["recall"]["value"], asked["warnings"]) == (pytest.approx(0.6), [])


def test_with_no_miss_among_the_labelled_it_is_the_interval_that_moves():
    metrics = counted(PAYMENTS | {("fraud", "ok"): 0})
    assert metrics["classes"][0]["recall"]["value"] == 1 and metrics["classes"][0]["recall"]["low"] < 0.75


@pytest.mark.parametrize("how", ["auto", "estimate"])
def test_an_answer_with_no_labelled_item_leaves_recall_unknown_and_fails_its_floor(how):
    cells = {("fraud", "fraud"): 900, ("ok", "fraud"): 100, ("", "ok"): 99_000}
    metrics = counted(cells, unlabelled=how, gate={"classes": {"fraud": {"recall": 0.1}}})
    fraud = metrics["classes"][0]
    assert (fraud["precision"]["value"], fraud["recall"]["value"], metrics["gate"]["passed"]) == (
        0.9,
        None,
        False,
    )
    assert warnings(metrics)["unlabelled_answers"] == {"labels": ["ok"], "n": 99_000}


def test_a_difference_too_small_to_move_a_figure_changes_nothing():
    cells = {("a", "a"): 810_000, ("b", "a"): 90_000, ("", "a"): 100_000}
    cells |= {("b", "b"): 819_000, ("a", "b"): 91_000, ("", "b"): 90_000}
    assert counted(cells) == counted(cells, unlabelled="leave_out")


def test_labels_missing_at_random_are_seldom_taken_for_uneven():
    rng = np.random.default_rng(0)
    assert sum(trial(rng) for trial in AT_RANDOM.values() for _ in range(40)) <= 3


def test_weights_that_already_scale_the_labelled_up_are_not_applied_twice():
    def recall(unlabelled, reviewed):
        weights = {"fraud": 1, "ok": reviewed}
        cells = {(*cell, weights[cell[1]] if cell[0] else unlabelled): n for cell, n in PAYMENTS.items()}
        return counted(cells, ("actual", "predicted", "w"), weight="w")["classes"][0]["recall"]["value"]

    assert [recall(0, 100), recall(100, 100), recall(1, 1)] == pytest.approx([0.6] * 3)
    assert recall(2, 2) == pytest.approx(900 / (900 + 1200))


def test_it_reaches_slices_scores_and_cut_offs(project):
    rng = np.random.default_rng(0)
    frame = scored_frame(rng, 20_000)
    seen = frame[(frame.predicted == "a") | (rng.random(len(frame)) < 0.1)]
    weights = seen.predicted.map(frame.predicted.value_counts() / seen.predicted.value_counts())
    metrics = evaluated(frame.assign(actual=seen.actual), scores="p_{class}", slices=["region"])
    auc = sk.roc_auc_score(seen.actual == "a", seen.p_a, sample_weight=weights)
    assert metrics["classes"][0]["roc_auc"]["value"] == pytest.approx(auc, abs=1e-3)
    for cut in metrics["thresholds"]["cut_offs"]:
        kept = (seen.predicted == cut["label"]) & (seen.sure >= cut["at"])
        assert cut["recall"]["value"] == pytest.approx(
            sk.recall_score(seen.actual == cut["label"], kept, sample_weight=weights)
        )
    for part in metrics["slices"]:
        inside, recall = frame[frame.region == part["value"]], part["classes"][0]["recall"]
        assert part["items"] == len(inside)
        assert recall["low"] < (inside.predicted[inside.actual == "a"] == "a").mean() < recall["high"] < 0.95
    assert len(metrics["slices"]) == 3 and metrics["thresholds"]["cut_offs"]


def test_a_slice_that_only_the_truth_file_holds_is_estimated_by_the_weights(project):
    frame = rows(PAYMENTS).rename_axis("id").assign(team=lambda rows: rows.index % 2)
    project.write("p.csv", frame.predicted.to_csv())
    project.write("t.csv", frame[frame.actual != ""].drop(columns="predicted").to_csv())
    metrics = project.build(
        {"predictions": {"files": "p.csv"}, "truth": {"files": "t.csv"}, "slices": ["team"]}
    )
    assert [(part["value"], part["classes"][0]["recall"]["value"]) for part in metrics["slices"]] == [
        (team, pytest.approx(0.6)) for team in "01"
    ]


def test_when_people_reviewed_what_the_baseline_flagged_that_is_what_is_scaled_up():
    cells = {
        ("fraud", "fraud", "fraud"): 600, ("fraud", "ok", "fraud"): 300, ("ok", "ok", "fraud"): 100,
        ("fraud", "fraud", "ok"): 40, ("", "fraud", "ok"): 360,
        ("fraud", "ok", "ok"): 20, ("ok", "ok", "ok"): 9840, ("", "ok", "ok"): 88_740,
    }  # fmt: skip
    metrics = counted(cells, ("actual", "predicted", "old"), baseline={"columns": {"predicted": "old"}})
    recall = metrics["comparison"]["classes"][0]["recall"]
    assert (recall["before"], recall["after"]) == pytest.approx((900 / 1500, 1000 / 1500))
    assert metrics["classes"][0]["recall"]["value"] == pytest.approx(recall["after"])


def test_such_a_night_is_stored_and_is_a_baseline_with_its_own_variance(project):
    def night(day, misses, code=0):
        cells = PAYMENTS | {("fraud", "ok"): misses, ("ok", "ok"): 990 - misses}
        project.write(
            "p.csv", "actual,predicted,n\n" + "".join(f"{a},{p},{n}\n" for (a, p), n in cells.items())
        )
        config = {
            "predictions": {"files": "p.csv", "columns": {"count": "n"}},
            "history": {"path": "h.sqlite"},
            "baseline": {"history": "previous"},
            "gate": {"max_drop": 0.01},
        }
        return project.build(config, "--date", f"2027-01-0{day}", code=code)["comparison"]

    night(1, 6)
    assert night(2, 10)["classes"][0]["recall"]["value"] == pytest.approx(900 / 1900 - 0.6)
    assert night(3, 60, code=1)["classes"][0]["recall"]["direction"] == "worse"


@pytest.mark.parametrize("missed", [0, 3])
def test_a_default_truth_proves_no_recall_unless_a_miss_could_have_been_seen(project, missed):
    frame = rows(
        {("fraud", "fraud"): 900, ("ok", "fraud"): 50, ("fraud", "ok"): missed, ("", "ok"): 9000}
    ).rename_axis("id")
    project.write("p.csv", frame.predicted.to_csv())
    project.write("t.csv", frame.actual[frame.actual != ""].to_csv())
    config = {"predictions": {"files": "p.csv"}, "truth": {"files": "t.csv", "default": "ok"}, "gate": PROVE}
    metrics = project.build(config, formats="html", code=int(not missed))
    fraud = metrics["classes"][0]
    assert fraud["recall"]["value"] == 900 / (900 + missed)
    assert ("default_hides_misses" in warnings(metrics), fraud["verdict"]["firm"]) == (
        not missed,
        bool(missed),
    )
    assert fraud["verdict"]["can_label"]


def test_a_spot_checks_limits_hold_either_outcome_of_what_the_checker_could_not_tell(project):
    population = {"a": 2000, "b": 8000}
    sheet = {
        ("a", "a"): 85,
        ("b", "a"): 5,
        ("cannot tell", "a"): 10,
        ("a", "b"): 3,
        ("b", "b"): 90,
        ("cannot tell", "b"): 7,
    }
    project.write("sheet.csv", rows(sheet).to_csv(index=False))
    ours = project.build({"spot_check": {"files": "sheet.csv", "population": population}}, formats="html")
    assert ours["classes"][0]["precision"]["value"] == pytest.approx(85 / 90)
    best, worst = (
        audited(
            project,
            population,
            {
                "a": {"a": 85 + 10 * right, "b": 15 - 10 * right},
                "b": {"a": 10 - 7 * right, "b": 90 + 7 * right},
            },
        )
        for right in (1, 0)
    )
    for path in (
        lambda m: m["overall"]["accuracy"],
        lambda m: m["classes"][0]["precision"],
        lambda m: m["classes"][0]["recall"],
    ):
        assert path(ours)["low"] == pytest.approx(path(worst)["low"])
        assert path(ours)["high"] >= path(best)["high"] - 1e-12
