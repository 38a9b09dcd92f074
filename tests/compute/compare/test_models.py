import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm
from sklearn import metrics as sk
from statsmodels.stats.proportion import confint_proportions_2indep

from benchmarks.gate import gate_fails, paired_night, rate_of, stored_night
from reportgen.compute import Past
from tests.compute.helpers import as_dict, by_label, evaluated, of_matrix, rows

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

COLUMNS = ("actual", "predicted", "old")
OTHER_COLUMN = {"columns": {"predicted": "old"}}


def paired(groups, **keys):
    return evaluated(rows(groups, COLUMNS), baseline=OTHER_COLUMN, **keys)["comparison"]


def against_stored(new, old, **keys):
    return as_dict(of_matrix(new, Past(of_matrix(old)), baseline={"result": "old.json"}, **keys))[
        "comparison"
    ]


def two_models(rng, items=900):
    actual = rng.choice(list("abc"), items)
    answers = (
        np.where(rng.random(items) < skill, actual, rng.choice([*"abc", ""], items)) for skill in (0.7, 0.8)
    )
    return pd.DataFrame(dict(zip(COLUMNS, (actual, *answers), strict=True))).rename_axis("id").reset_index()


def test_a_paired_comparison_agrees_with_scikit_learn_on_each_side():
    frame = two_models(np.random.default_rng(0))
    found = evaluated(frame, baseline=OTHER_COLUMN)["comparison"]
    new, old = frame.predicted == frame.actual, frame.old == frame.actual
    assert (found["fixed"], found["broken"]) == ((new & ~old).sum(), (old & ~new).sum())
    for side, answers in (("before", frame.old), ("after", frame.predicted)):
        expected = sk.precision_recall_fscore_support(frame.actual, answers, labels=list("abc"))
        for metric, rates in zip(("precision", "recall", "f1"), expected, strict=False):
            assert [own[metric][side] for own in found["classes"]] == pytest.approx(rates)
        assert found["macro_f1"][side] == pytest.approx(expected[2].mean())
        assert found["coverage"][side] == pytest.approx((answers != "").mean())
    shares = (pd.crosstab(frame.actual, own, normalize="index") for own in (frame.predicted, frame.old))
    moved = next(shares) - next(shares)
    cells = {(cell["actual"], cell["predicted"] or ""): cell["change"] for cell in found["cells"]}
    assert cells == pytest.approx({key: change for key, change in moved.stack().items() if change})


def test_pairing_by_id_by_position_and_by_column_give_the_same_comparison(project):
    frame = two_models(np.random.default_rng(1))
    old = frame[["id", "actual"]].assign(predicted=frame.old)
    project.write("new.csv", frame.to_csv(index=False))
    project.write("old.csv", old.to_csv(index=False))
    project.write("shuffled.csv", old.sample(frac=1, random_state=0).to_csv(index=False))
    first, *others = (
        project.build({"predictions": {"files": "new.csv"}, "baseline": baseline})["comparison"]
        for baseline in (OTHER_COLUMN, {"files": "shuffled.csv"}, {"files": "old.csv", "match": "position"})
    )
    assert first["broken"] > 0
    assert others == [first, first]


def test_the_precision_test_weighs_lost_hits_against_added_false_calls():
    groups = {
        ("a", "a", "a"): 300, ("a", "b", "a"): 12, ("a", "a", "b"): 5,
        ("b", "a", "b"): 25, ("b", "b", "a"): 9, ("b", "a", "a"): 20, ("b", "b", "b"): 300,
    }  # fmt: skip
    pooled = (312 + 305) / (341 + 350)
    z = ((1 - pooled) * (12 - 5) + pooled * (25 - 9)) / np.sqrt((1 - pooled) ** 2 * 17 + pooled**2 * 34)
    assert paired(groups)["classes"][0]["precision"]["p_drop"] == pytest.approx(norm.sf(z))


def test_real_changes_are_told_from_noise_and_verdicts_are_given_for_both():
    groups = {
        ("a", "a", "a"): 600, ("a", "", "a"): 300, ("b", "b", "b"): 600, ("b", "b", ""): 300,
        ("c", "c", "c"): 890, ("c", "", "c"): 7, ("c", "c", ""): 3,
    }  # fmt: skip
    found = paired(groups)
    assert [own["recall"]["direction"] for own in found["classes"]] == ["worse", "better", "same"]
    assert [(own["use_before"], own["use_after"]) for own in found["classes"]] == [
        ("both", "label"), ("label", "both"), ("both", "both"),
    ]  # fmt: skip
    assert found["accuracy"]["direction"] == "same"


def test_coverage_needs_as_much_evidence_as_the_gates_own_tests():
    def direction(silenced):
        return paired({("a", "a", "a"): 100, ("b", "b", "b"): 100, ("a", "", "b"): silenced})["coverage"][
            "direction"
        ]

    assert (direction(5), direction(6)) == ("same", "worse")


def test_identical_models_show_no_change_but_do_not_claim_certainty():
    found = paired({("a", "a", "a"): 50, ("a", "b", "b"): 5, ("b", "b", "b"): 50})
    changes = [
        found["accuracy"],
        found["macro_f1"],
        *(found["classes"][0][name] for name in ("precision", "recall", "f1")),
    ]
    for change in changes:
        assert change["low"] < change["value"] == 0 < change["high"]
    assert (found["fixed"], found["broken"], found["cells"]) == (0, 0, [])


def test_answers_that_only_one_model_gives_are_named():
    found = paired({("a", "a", "a"): 9, ("b", "b", "Retired"): 9, ("c", "a", "c"): 9})
    assert (found["classes_only_here"], found["classes_only_in_baseline"]) == (["b"], ["c", "Retired"])
    assert (found["fixed"], found["broken"], found["coverage"]["before"]) == (9, 9, 1)


def test_items_that_only_one_side_has_are_counted_and_left_out_of_the_pairing(project):
    project.write("new.csv", "id,actual,predicted\n1,a,a\n2,b,a\n3,b,b\n4,a,b\n")
    project.write("old.csv", "id,actual,predicted\n1,a,a\n2,b,b\n3,b,b\n8,a,a\n9,a,a\n")
    found = project.build({"predictions": {"files": "new.csv"}, "baseline": {"files": "old.csv"}})[
        "comparison"
    ]
    assert (found["items"], found["items_only_here"], found["items_only_in_baseline"]) == (3, 1, 2)
    assert (found["accuracy"]["before"], found["accuracy"]["after"]) == (1, 2 / 3)


def test_a_baseline_that_shares_no_judged_item_is_refused_and_cannot_pass_the_gate(project):
    project.write("new.csv", "id,actual,predicted\n1,a,a\n2,b,b\n3,,a\n")
    project.write("old.csv", "id,predicted\n3,a\n4,b\n")
    config = {"predictions": {"files": "new.csv"}, "baseline": {"files": "old.csv"}, "gate": {"max_drop": 0}}
    assert "id" in project.refuses(config)


def test_a_stored_result_is_compared_rate_against_rate_with_newcombes_interval():
    found = against_stored([[800, 200], [50, 950]], [[450, 50], [30, 470]])
    recall = found["classes"][0]["recall"]
    assert (recall["low"], recall["high"]) == pytest.approx(
        confint_proportions_2indep(800, 1000, 450, 500, "newcomb")
    )
    assert (recall["direction"], found["classes"][1]["recall"]["direction"]) == ("worse", "same")
    assert (found["source"], found["fixed"], found["items"], found["baseline_items"]) == (
        "result",
        None,
        2000,
        1000,
    )
    cells = {(cell["actual"], cell["predicted"]): cell["change"] for cell in found["cells"]}
    assert cells == pytest.approx({("0", "0"): -0.1, ("0", "1"): 0.1, ("1", "0"): -0.01, ("1", "1"): 0.01})


def test_new_targets_alone_change_no_verdict():
    counts = [[950, 50], [50, 950]]
    found = against_stored(counts, counts, targets={"precision": 0.99})
    assert (found["classes"][0]["use_before"], found["classes"][0]["use_after"]) == ("screen", "screen")


def test_a_stored_results_classes_are_matched_by_label_whatever_their_order_or_case(project):
    old = rows({("Spam", "Spam"): 40, ("Spam", "Gone"): 10, ("ham", "ham"): 50, ("Gone", "ham"): 5})
    new = rows({("spam", "spam"): 30, ("spam", ""): 20, ("ham", "ham"): 50, ("added", "added"): 5})
    project.write("old.csv", old.to_csv(index=False))
    project.write("new.csv", new.to_csv(index=False))
    project.build({"predictions": {"files": "old.csv"}, "classes": ["Spam", "Gone", "ham"]})
    found = project.build({"predictions": {"files": "new.csv"}, "baseline": {"result": "out/metrics.json"}})[
        "comparison"
    ]
    recall = by_label(found["classes"])["spam"]["recall"]
    assert (recall["before"], recall["after"]) == (0.8, 0.6)
    assert (found["classes_only_here"], found["classes_only_in_baseline"]) == (["added"], ["Gone"])
    cells = {(cell["actual"], cell["predicted"]): cell["change"] for cell in found["cells"]}
    assert cells == pytest.approx({("spam", None): 0.4, ("spam", "spam"): -0.2})


def test_a_weighted_result_as_a_baseline_is_worth_its_effective_size_and_not_its_count(project):
    project.write("new.csv", "actual,predicted,n\na,a,8000\na,b,2000\n")
    tonight = {"predictions": {"files": "new.csv", "columns": {"count": "n"}}, "baseline": {"result": "out"}}

    def change(heavy):
        project.write("p.csv", f"actual,predicted,n,w\na,a,900,1\na,b,100,1\na,a,9,{heavy}\na,b,1,{heavy}\n")
        project.build({"predictions": {"files": "p.csv", "columns": {"weight": "w", "count": "n"}}})
        found = project.build(tonight)["comparison"]["accuracy"]
        return pytest.approx(found["value"]), found["direction"]

    assert (change(1), change(1000)) == ((-0.1, "worse"), (-0.1, "same"))


@pytest.mark.parametrize("night", [paired_night, stored_night])
def test_the_drop_said_to_be_detectable_is_caught_about_four_times_in_five(night):
    drop = night(np.random.default_rng(0), classes=10).comparison.detectable_recall
    assert 0.7 <= rate_of(lambda rng: gate_fails(night, rng, classes=10, drop=drop), 60) <= 0.93


@pytest.mark.parametrize("night", [paired_night, stored_night])
def test_the_detectable_drop_grows_for_classes_that_give_way_to_a_guarded_one(night):
    plain, guarded = (
        night(np.random.default_rng(0), 10, guard=guard).comparison for guard in (None, "positive")
    )
    # 19 tests share 2% where 21 shared 4%.
    least = (norm.isf(0.02 / 19) + norm.ppf(0.8)) / (norm.isf(0.04 / 21) + norm.ppf(0.8))
    assert least <= guarded.detectable_accuracy / plain.detectable_accuracy <= least**2 + 1e-9
    assert guarded.detectable_recall > plain.detectable_recall
