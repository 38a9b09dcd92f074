"""Tables that do not mean what they were taken to mean. Each suggested mend is tried."""

import itertools
import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from sklearn.metrics import confusion_matrix
from statsmodels.stats.inter_rater import cohens_kappa

import reportgen
from benchmarks import checks
from reportgen.ingest.checks.pairs import Pairs
from reportgen.ingest.clean.id_codes import id_codes
from reportgen.tally.bounded import IdSample
from tests.ingest.shortcuts import (
    accuracy,
    assert_says,
    config,
    labels,
    read,
    refusal,
    table,
    times,
    warnings,
)

MINUS_ONE = times("45 -1,0 / 5 -1,1 / 45 1,1 / 5 1,0")
BOOLEANS = times("30 True,1 / 10 True,0 / 55 False,0 / 5 False,1")
PROB = table(times("8 0,0,0.1 / 2 0,1,0.6 / 85 1,1,0.9 / 5 1,0,0.4"), "actual,predicted,prob")


def mended(project, metrics, code):
    """The result with the warning's own mend, which must silence it."""
    mend = warnings(metrics)[code]["mend"]
    after = reportgen.build("report.yaml", out="mended", formats=["json"], overrides=mend).to_dict()
    assert code not in warnings(after)
    return after


def test_codings_differ(project):
    metrics = read(project, table(MINUS_ONE))
    assert (accuracy(metrics), list(warnings(metrics))) == (0.45, ["codings_differ"])
    assert_says(
        metrics["warnings"][0]["text"], "90%, not 45%", "`classes: [{label: '-1', aliases: ['0']}, '1']`"
    )
    assert accuracy(mended(project, metrics, "codings_differ")) == 0.9


def test_codings_differ_in_several_classes_beside_slices_and_missing_truth(project):
    rows = times(
        "20 neg,negative,x / 3 neg,neutral,y / 20 pos,positive,y / 9 neutral,neutral,x / "
        "1 ,neutral,x / 2 odd,,x"
    )
    metrics = read(project, table(rows, "actual,predicted,part"), top={"slices": ["part"]})
    assert warnings(metrics)["codings_differ"]["mended_accuracy"] == pytest.approx(49 / 54)
    assert accuracy(mended(project, metrics, "codings_differ")) == pytest.approx(49 / 54)


def test_classes_numbered_from_0_and_from_1(project):
    found = warnings(read(project, table(times("40 1,0 / 40 2,1 / 40 3,2 / 5 1,1"))))["codings_differ"]
    assert (found["case"], found["answers"], found["labels"]) == ("shifted", ["1", "0", "2"], ["2", "1", "3"])


def test_a_baseline_with_other_codes(project):
    content = table(times("40 -1,-1,0 / 40 1,1,1"), "actual,predicted,old")
    metrics = read(project, content, top={"baseline": {"columns": {"predicted": "old"}}})
    assert metrics["warnings"][0]["text"].startswith("In the baseline: The truth and the answers")


@pytest.mark.parametrize("classes", [None, [0, 1], ["True", "False"]])
@pytest.mark.parametrize("form", ["text", "reversed", "typed", "matrix"])
def test_true_is_one(project, form, classes):
    top = {"classes": classes, "positive": "1"}
    if form == "matrix":
        project.write("m.csv", ",0,1\nTrue,10,30\nFalse,55,5\n")
        metrics = project.build({"matrix": {"files": "m.csv", "rows": "actual"}} | top)
    elif form == "typed":
        frame = pd.read_csv(project.write("p.csv", table(BOOLEANS)))
        metrics = read(project, frame.to_parquet(), "p.parquet", top)
    else:
        metrics = read(
            project, table(BOOLEANS, "actual,predicted" if form == "text" else "predicted,actual"), top=top
        )
    assert (accuracy(metrics), list(warnings(metrics)), len(labels(metrics))) == (0.85, ["true_is_one"], 2)
    assert len(metrics["inputs"]) == 1


def test_true_is_not_one_among_other_numbers(project):
    assert_says(refusal(project, table("True,1 / False,0 / False,2")), "share no label")
    assert len(labels(read(project, table("True,True / 1,1 / 0,0")))) == 3


@pytest.mark.parametrize("value", ["-100", "?", "-1", "255", "unlabeled", "NA", "None", "-999.0"])
def test_a_value_that_means_no_truth(project, value):
    metrics = read(project, table(times(f"40 0,0 / 40 1,1 / 120 {value},1")))
    assert (accuracy(metrics), list(warnings(metrics))) == (0.4, ["null_like_truth"])
    assert "no_truth" in metrics["warnings"][0]["text"]
    after = mended(project, metrics, "null_like_truth")
    assert (accuracy(after), after["items"], after["rows"]["left_out"]) == (1, 80, {"no_truth": 120})


def test_no_truth_in_a_truth_file_and_with_a_threshold(project):
    project.write("t.csv", table("1,0 / 2,1 / 3,?", "id,actual"))
    top = {"truth": {"files": "t.csv", "no_truth": "?"}, "positive": 1}
    metrics = read(
        project, table("1,.1 / 2,.9 / 3,.9", "id,p"), top=top, columns={"scores": "p"}, threshold=0.5
    )
    assert (accuracy(metrics), metrics["items"]) == (1, 2)


def test_no_truth_and_classes(project):
    content, top = table("0,0 / 1,1 / -100,1"), {"classes": [0, 1]}
    assert_says(refusal(project, content, top=top), "'-100'", "`no_truth`")
    assert read(project, content, top=top, no_truth=[-100])["items"] == 2
    assert_says(
        refusal(project, content, top=top, no_truth=[1]), "predictions.no_truth", "also one of `classes`"
    )


def test_swapped_scores(project):
    content = table(times("30 0,0.9 / 30 1,0.1"), "actual,p")
    metrics = read(project, content, top={"positive": 1}, columns={"scores": "p"}, threshold=0.5)
    found = warnings(metrics)["looks_swapped"]
    assert (found["accuracy"], found["chance"], found["mended_accuracy"]) == (0, 0.5, 1)
    assert "`positive`" in metrics["warnings"][0]["text"]


@pytest.mark.parametrize("size", [2, 3, 40])
def test_swapped_labels(project, size):
    rows = " / ".join(f"18 c{n},c{(n + 1) % size} / 1 c{n},c{n}" for n in range(size)) + " / 1 c0,c1"
    found = warnings(read(project, table(times(rows))))["looks_swapped"]
    assert (found["answer"], found["label"], len(found["answers"])) == ("c1", "c0", size)


@pytest.mark.parametrize("seed", range(5))
def test_the_test_against_chance_and_the_best_relabelling(seed):
    actual, predicted = np.random.default_rng(seed).choice(4, (2, 60), p=[0.5, 0.2, 0.2, 0.1])
    counts = confusion_matrix(actual, predicted)
    pairs = Pairs(list("abcd"), *np.nonzero(counts), counts[counts > 0].astype(float))
    assert pairs.z == pytest.approx(cohens_kappa(counts).z_value)
    best = max(counts[order, range(4)].sum() for order in itertools.permutations(range(4)))
    assert pairs.relabelled(pairs.best_relabelling()).right == pytest.approx(best / 60)


def test_the_score_of_the_other_class(project):
    metrics = read(project, PROB, top={"positive": 0}, columns={"scores": "prob"})
    assert list(warnings(metrics)) == ["scores_reversed"]
    assert_says(metrics["warnings"][0]["text"], "`scores: {'1': prob}`")
    mended(project, metrics, "scores_reversed")
    assert not read(project, PROB, top={"positive": 1}, columns={"scores": "prob"})["warnings"]


def test_score_columns_in_another_order(project):
    content = table(
        times("20 a,a,.8,.1,.1 / 20 b,b,.1,.1,.8 / 20 c,c,.1,.8,.1"), "actual,predicted,p_a,p_b,p_c"
    )
    assert warnings(read(project, content, columns={"scores": "p_{class}"}))["scores_reversed"]["labels"] == [
        "b",
        "c",
    ]


def test_a_class_score_taken_for_the_confidence(project):
    content = table(times("40 0,0,0.1 / 9 0,1,0.6 / 85 1,1,0.9 / 9 1,0,0.4"), "actual,predicted,prob")
    found = warnings(read(project, content, columns={"confidence": "prob"}))["scores_reversed"]
    assert (found["case"], found["labels"]) == ("confidence", ["0"])


def test_repeated_ids_and_the_last_of_each(project):
    rows = " / ".join(f"t{n},a,{'a' if turn == 2 or n < 3 else 'b'}" for turn in range(3) for n in range(30))
    metrics = read(project, table(rows, "ID,actual,predicted"))
    found = warnings(metrics)["repeated_ids"]
    assert (metrics["items"], found["ids"], found["rows"]) == (90, 30, 90)
    assert_says(metrics["warnings"][0]["text"], "`group: id`", "`repeated: last`")
    mended(project, metrics, "repeated_ids")
    last = project.build(config(repeated="last"))
    assert (last["items"], accuracy(last), last["rows"]["left_out"], last["warnings"]) == (
        30,
        1,
        {"revised": 60},
        [],
    )


@pytest.mark.parametrize("name", ["p.parquet", "p.jsonl"])
def test_ids_that_cannot_be_read_are_passed_over(project, name):
    frame = pd.DataFrame({"id": [b"\xff", b"\xfe"], "actual": ["a", "b"], "predicted": ["a", "b"]})
    records = '{"id": 1, "actual": "a", "predicted": "a"}\n{"id": [2], "actual": "b", "predicted": "b"}\n'
    metrics = read(project, records if name == "p.jsonl" else frame.to_parquet(), name)
    assert (metrics["items"], metrics["warnings"]) == (2, [])


def test_ids_that_repeat_across_files_in_the_named_column(project):
    for name in "ab":
        project.write(f"{name}.csv", table(f"1,a,a / {name},b,b / ,a,b / ,b,a", "key,actual,predicted"))
    found = warnings(project.build(config("?.csv", columns={"id": "key"})))["repeated_ids"]
    assert (found["rows"], found["ids"]) == (4, 3)


@pytest.mark.parametrize("form", ["{}", "scans/2026/{:07}/page-one.jpeg", None])
def test_the_sample_of_ids_stays_small_and_merges(form):
    ids = pa.array([form.format(n) for n in range(100_000)] if form else range(100_000))
    assert len(np.unique(id_codes(ids))) == len(ids)
    whole, parts = IdSample(), [IdSample(), IdSample()]
    for part, chunk in zip([*parts, parts[0]], (ids[:70_000], ids[70_000:], ids[50_000:]), strict=True):
        whole.add(id_codes(chunk))
        part.add(id_codes(chunk))
    parts[0].update(parts[1])
    assert np.array_equal(parts[0].rows, whole.rows)
    assert len(whole.rows) <= 10_000
    assert len(whole.rows) * whole.scale == pytest.approx(100_000, rel=0.04)
    assert whole.rows.mean() == pytest.approx(1.5, abs=0.02)


@pytest.mark.parametrize(
    ("header", "rows", "column"),
    [
        ("actual,predicted,cnt", "a,a,900 / a,b,10 / b,a,10 / b,b,80", "cnt"),
        ("actual,predicted,percent,tickets", "a,a,90,900 / a,b,1,10 / b,a,1,10 / b,b,8,80", "tickets"),
        (",actual,predicted,0", "0,a,a,900 / 1,a,b,10 / 2,b,a,10 / 3,b,b,80", "0"),
        ("day,actual,predicted,n", "1,a,a,450 / 2,a,a,450 / 1,a,b,10 / 2,b,a,10 / 1,b,b,80", "n"),
    ],
)
def test_rows_that_are_totals(project, header, rows, column):
    metrics = read(project, table(rows, header))
    assert warnings(metrics)["looks_counted"]["column"] == column
    after = mended(project, metrics, "looks_counted")
    assert (after["items"], accuracy(after)) == (1000, 0.98)


def test_a_poor_models_totals_by_region_with_thousands(project):
    rows = [f'{",".join(keys)},"1,{n}00"' for n, keys in enumerate(itertools.product("ns", "ab", "ab"))]
    metrics = read(project, table(" / ".join(rows), "region,actual,predicted,count"))
    assert mended(project, metrics, "looks_counted")["items"] == 10_800


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("actual,predicted,age", "a,a,31 / a,b,45 / b,a,28 / b,b,60"),
        ("text,actual,predicted,count", "v,a,a,9 / w,a,a,9 / x,a,b,3 / y,b,b,4 / z,b,b,7"),
    ],
)
def test_rows_that_are_items(project, header, rows):
    assert not read(project, table(rows, header))["warnings"]


@pytest.mark.parametrize(("row", "column"), [("Semi-synthetic", "Semi.synthetic"), ("2 (old)", "X2..old.")])
def test_a_header_as_r_writes_it(project, row, column):
    project.write("m.csv", f",Natural,{column}\nNatural,9,1\n{row},2,8\n")
    found = warnings(project.build({"matrix": {"files": "m.csv", "rows": "actual"}}))
    assert set(found["similar_labels"]["spellings"]) == {row, column}


def test_honest_models_rarely_get_a_warning():
    outcomes = [checks.false_warnings(items, 30) for items in (20, 200)]
    assert sum(warned for _, warned, _ in outcomes) <= 1 < 50 < sum(judged for judged, *_ in outcomes)


@pytest.mark.parametrize(
    ("file", "actual", "predicted", "more"),
    [
        ("cifar10/predictions.csv", "true_label", "predicted_label", {"scores": "prob_{class}"}),
        ("20news/predictions.parquet", "true_label", "predicted_label", {"scores": "prob_{class}"}),
        ("hpc_cv/hpc_cv.csv", "obs", "pred", {"scores": "{class}"}),
        ("two_class_example/two_class_example.csv", "truth", "predicted", {"scores": "{class}"}),
        ("flights_log/predictions.csv.gz", "actual", "predicted", {"confidence": "confidence"}),
        ("imagenet/predictions.csv", "true_label", "predicted_label", {}),
        ("cifar100/predictions.csv.gz", "actual", "predicted", {}),
        ("diamonds_ordinal/predictions.csv.gz", "actual", "predicted", {}),
        ("digits_models/naive_bayes.csv", "actual", "predicted", {}),
    ],
)
def test_public_files_get_no_warning(project, data, file, actual, predicted, more):
    columns = {"actual": actual, "predicted": predicted} | more
    found = warnings(project.build(config(str(data / file), columns=columns)))
    assert not found.keys() & {*checks.CODES, "similar_labels"}, json.dumps(found)
