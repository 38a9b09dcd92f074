"""Truth that is in other files."""

import errno
import random
import tempfile
from collections import Counter

import pandas as pd
import pyarrow as pa
import pytest

from reportgen.ingest.count import buckets
from reportgen.ingest.formats import text
from tests.ingest.logs import findings, log
from tests.ingest.shortcuts import assert_accounted, assert_says, cells, lines, table


def joined(project, predictions, truth, top=None, **keys):
    project.write("p.csv", table(predictions, "id,predicted"))
    project.write("t.csv", table(truth, "id,actual"))
    return {"predictions": {"files": "p.csv"}, "truth": {"files": "t.csv", **keys}, **(top or {})}


def on_disk(monkeypatch, bucket_bytes=500):
    """Several runs and buckets, from few rows."""
    monkeypatch.setattr(text, "BLOCK", 400)
    monkeypatch.setattr(buckets, "RUN_BYTES", 1_000)
    monkeypatch.setattr(buckets, "FIRST_CUT", 3)
    monkeypatch.setattr(buckets, "BUCKET_BYTES", bucket_bytes)


def test_ids_match_as_tools_spell_them_but_keep_their_case(project):
    metrics = project.build(joined(project, "1.0,a /  x ,b / X,a / 01,b", "01,a / X,a / x,b / 1,a"))
    assert cells(metrics) == {("a", "a"): 2, ("b", "b"): 1, ("a", "b"): 1}


@pytest.mark.parametrize("in_buckets", [False, True])
def test_ids_that_are_numbers_pair_with_the_same_among_text_and_with_no_other(
    project, monkeypatch, in_buckets
):
    if in_buckets:
        on_disk(monkeypatch)
    numbers = [*range(300), 10**18 - 1]
    said = " / ".join(f"{n},a" for n in [*numbers, 10**18, 2**70])
    for n, other in enumerate(["007", "0x10", "+7", "-0", "7e0", "７"]):
        project.write(f"t-{n}.csv", table(f"{other},b / {1000 + n},b", "id,actual"))
    project.write("t-9.csv", table(f"{10**18},a", "id,actual"))
    config = joined(project, said, " / ".join(f"{n},a" for n in [2**70, *reversed(numbers)]))
    config["truth"]["files"] = "t*.csv"
    assert_says(project.refuses(config), "12 of the ids", "'+7', '-0', '007', '0x10', '1000'")
    config["truth"]["unmatched"] = "no_answer"
    assert cells(project.build(config)) == {("a", "a"): 303, ("b", None): 12}


def test_buckets_take_the_room_of_their_rows_however_many_are_empty():
    rows = pa.table({"id": [1, 2] * 5_000, "text": ["some text"] * 10_000})
    batches = buckets.cut(rows, "id", 64)
    assert sum(map(len, batches)) == len(rows)
    assert sum(map(pa.ipc.get_record_batch_size, batches)) < 1.2 * rows.nbytes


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
    message = project.refuses(joined(project, "1.jpg,a", "1,a", **keys))
    assert_says(message, "truth.columns.id", "no id", "('1') is among the predictions ('1.jpg')")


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
def test_a_random_join_agrees_with_dictionaries(project, monkeypatch, seed):
    if seed >= 4:
        on_disk(monkeypatch)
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


@pytest.mark.parametrize("bucket_bytes", [1_000, 100_000], ids=["cut twice", "cut once"])
def test_buckets_on_disk_give_what_memory_gives(project, monkeypatch, bucket_bytes):
    """With votes, ids that each side lacks, and a second join by position."""
    frame = log(300)
    votes = [frame[20:], frame[100:140].assign(actual="ash"), frame[120:160]]
    project.write(
        "t.csv", pd.concat(votes)[["id", "actual"]].sample(frac=1, random_state=0).to_csv(index=False)
    )
    project.write("p.csv", frame[:-20].drop(columns="actual").to_csv(index=False))
    project.write("old.csv", frame[:-20][["old", "region"]].to_csv(index=False))
    config = {
        "predictions": {"files": "p.csv", "columns": {"confidence": "p_ash", "example": "text"}},
        "truth": {"files": "t.csv", "unmatched": "no_answer", "repeated": "majority"},
        "baseline": {"files": "old.csv", "match": "position", "columns": {"predicted": "old"}},
        "slices": ["region"],
    }
    in_memory = project.build(config)
    assert in_memory["rows"]["added"] and in_memory["rows"]["left_out"]["tied"]
    strict = config | {"truth": {"files": "t.csv"}}
    message = project.refuses(strict)
    assert_says(message, "'t-100'", "60 ids repeat")
    on_disk(monkeypatch, bucket_bytes)
    assert findings(project.build(config)) == findings(in_memory)
    assert project.refuses(strict) == message


def test_a_full_disk_is_named_and_nothing_is_left_on_it(project, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    on_disk(monkeypatch)
    (folder := project.folder / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setattr(pa.ipc, "new_file", full)
    rows = " / ".join(f"{n},a" for n in range(200))
    outcome = project.run("check", project.write("report.yaml", joined(project, rows, rows)))
    assert outcome.code == 3
    assert_says(outcome.err, "ran out of room", "No space left", f"works in {folder}:", "TMPDIR")
    assert not list(folder.iterdir())
