"""Truth that is in other files."""

import random
from collections import Counter

import pandas as pd
import pytest

from tests.ingest.shortcuts import assert_accounted, assert_says, cells, lines, table


def joined(project, predictions, truth, top=None, **keys):
    project.write("p.csv", table(predictions, "id,predicted"))
    project.write("t.csv", table(truth, "id,actual"))
    return {"predictions": {"files": "p.csv"}, "truth": {"files": "t.csv", **keys}, **(top or {})}


def test_ids_match_as_tools_spell_them_but_keep_their_case(project):
    metrics = project.build(joined(project, "1.0,a /  x ,b / X,a / 01,b", "01,a / X,a / x,b / 1,a"))
    assert cells(metrics) == {("a", "a"): 2, ("b", "b"): 1, ("a", "b"): 1}


def test_long_ids_match_across_formats(project):
    ids = [2**60, 2**60 + 1]
    project.write("p.parquet", pd.DataFrame({"id": ids, "predicted": ["a", "b"]}).to_parquet())
    project.write("t.jsonl", lines([{"id": ids[1], "actual": "b"}, {"id": ids[0], "actual": "a"}]))
    metrics = project.build({"predictions": {"files": "p.parquet"}, "truth": {"files": "t.jsonl"}})
    assert cells(metrics) == {("a", "a"): 1, ("b", "b"): 1}


def test_a_truth_without_a_prediction_needs_a_decision(project):
    config = joined(project, "1,a", "1,a / 2,a")
    assert_says(project.refuses(config), "truth.unmatched", "'2'", "no_answer", "ignore")


def test_truth_that_arrives_late_leaves_rows_out_and_gives_its_share(project):
    metrics = project.build(joined(project, "1,a / 2,a / 3,a / 4,a", "1,a / 2,"))
    assert metrics["rows"]["left_out"] == {"no_truth": 3}
    assert metrics["rows"]["labelled_share"] == 0.25


def test_default_is_the_truth_of_ids_that_the_file_lacks_but_not_of_empty_cells(project):
    metrics = project.build(joined(project, "1,fraud / 2,fraud / 3,ok / 4,ok", "1,fraud / 4,", default="ok"))
    assert cells(metrics) == {("fraud", "fraud"): 1, ("ok", "fraud"): 1, ("ok", "ok"): 1}
    assert metrics["rows"]["truth_by_default"] == 2


def test_a_repeated_id_names_both_places(project):
    assert_says(project.refuses(joined(project, "1,a", "1,a / 1,b")), "'1'", " 2", " 3", "repeated: last")
    assert_says(project.refuses(joined(project, "1,a / 1,a", "1,a")), "p.csv", "under `predictions`")


def test_the_last_revision_is_in_the_last_file_by_number(project):
    config = joined(project, "1,a", "1,b", repeated="last")
    project.write("t-9.csv", table("1,b", "id,actual"))
    project.write("t-10.csv", table("b,1 / a,1", "actual,id"))
    config["truth"]["files"] = "t-*.csv"
    metrics = project.build(config)
    assert cells(metrics) == {("a", "a"): 1}
    assert metrics["rows"]["truth_left_out"] == {"revised": 2}


@pytest.mark.parametrize("keys", [{}, {"unmatched": "no_answer"}, {"unmatched": "ignore", "default": "a"}])
def test_files_that_share_no_id_are_refused(project, keys):
    assert_says(project.refuses(joined(project, "1.jpg,a", "1,a", **keys)), "truth.columns.id", "no id")


def test_an_empty_id_is_refused(project):
    assert_says(project.refuses(joined(project, "1,a / ,a", "1,a")), "p.csv, line 3", "id is empty")


def test_rows_pair_by_position_when_the_files_are_equally_long(project):
    metrics = project.build(joined(project, "9,a / 8,b", "1,a / 2,a", match="position"))
    assert cells(metrics) == {("a", "a"): 1, ("a", "b"): 1}
    message = project.refuses(joined(project, "9,a", "1,a / 2,a", match="position"))
    assert_says(message, "p.csv has 1", "t.csv has 2")


def test_a_slice_column_may_be_in_the_truth_file(project):
    config = joined(project, "1,a / 2,b", "", {"slices": "shop"})
    project.write("t.csv", table("1,a,north / 2,a,south", "id,actual,shop"))
    found = {each["value"]: each["accuracy"]["value"] for each in project.build(config)["slices"]}
    assert found == {"north": 1, "south": 0}


@pytest.mark.parametrize("seed", range(8))
def test_a_random_join_agrees_with_dictionaries(project, seed):
    rng = random.Random(seed)
    unmatched, default = ["ignore", "no_answer"][seed % 2], [None, "c"][seed // 2 % 2]
    said, told = ([(rng.randrange(90), rng.choice(["a", "b", "c", ""])) for _ in range(80)] for _ in range(2))
    texts = [" / ".join(f"{key},{label}" for key, label in rows) for rows in (said, told)]
    config = joined(project, *texts, unmatched=unmatched, default=default, repeated="last")
    config["predictions"]["repeated"] = "last"
    predictions, truths = dict(said), dict(told)
    ids = set(predictions) | (set(truths) if unmatched == "no_answer" else set())
    pairs = [(truths.get(key, default), predictions.get(key) or None) for key in ids]
    metrics = project.build(config)
    assert cells(metrics) == Counter(pair for pair in pairs if pair[0])
    assert_accounted(metrics)
    unused = metrics["rows"]["truth_left_out"]
    assert len(set(predictions) & set(truths)) + metrics["rows"]["added"] + sum(unused.values()) == len(told)
