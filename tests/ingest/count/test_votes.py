"""Truth rows that repeat an id, against a count of the votes by hand."""

import random
from collections import Counter

import pytest

from tests.ingest.shortcuts import PREDICTIONS, assert_accounted, assert_says, cells, config, table


def voted(project, truth, predictions, **keys):
    project.write("t.csv", table(truth, "id,actual"))
    project.write("p.csv", table(predictions, "id,predicted"))
    return PREDICTIONS | {"truth": {"files": "t.csv", **keys}}


@pytest.mark.parametrize("seed", range(3))
def test_the_majority_decides_and_ties_are_left_out(project, seed):
    chance = random.Random(seed)
    ballots = {n: chance.choices(["a", "a", "b", "c", "", "?"], k=chance.randrange(6)) for n in range(150)}
    answers = {n: chance.choice("abc") for n in ballots}
    rows = [f"{n},{label}" for n, labels in ballots.items() for label in labels]
    keys = voted(
        project, " / ".join(chance.sample(rows, len(rows))), " / ".join(f"{n},{answers[n]}" for n in answers),
        repeated="majority", no_truth=["?"], default="c",
    )  # fmt: skip
    metrics = project.build(keys)

    expected, fates = Counter(), Counter()
    for n, labels in ballots.items():
        votes = Counter(label for label in labels or "c" if label.isalpha()).most_common()
        fates.update(ids=len(labels) > 1, disagreeing=len(votes) > 1)
        if not votes or (votes[1:] and votes[0][1] == votes[1][1]):
            fates["tied" if votes else "no_truth"] += 1
        else:
            expected[votes[0][0], answers[n]] += 1
    account = metrics["rows"]
    assert cells(metrics) == expected
    assert account["left_out"] == {"no_truth": fates.pop("no_truth"), "tied": fates["tied"]}
    assert account["repeated_truth"] == {"rule": "majority", **fates}
    assert account["truth_left_out"] == {"votes": len(rows) - sum(map(bool, ballots.values()))}
    assert account["labelled_share"] == expected.total() / len(ballots)
    assert_accounted(metrics)


def test_a_tie_outside_the_window_is_left_out_once(project):
    keys = voted(project, "1,a / 1,b / 2,a / 2,b / 3,a / 4,b", "", repeated="majority")
    rows = "1,a,2026-03-01 / 2,a,2026-03-02 / 3,a,2026-03-02 / 4,b,2026-03-02"
    project.write("p.csv", table(rows, "id,predicted,day"))
    keys |= config(columns={"time": "day"}) | {"time": {"window": 1}}
    metrics = project.build(keys, "--date", "2026-03-02")
    assert metrics["rows"]["left_out"] == {"tied": 1, "before_window": 1}
    assert_accounted(metrics)


def test_the_refusal_and_the_record_say_how_many_disagree(project):
    keys = voted(project, "1,a / 1,b / 2,a / 2,A / 3,b / 3, / 4,b", "1,a / 2,a / 3,b / 4,b")
    assert_says(project.refuses(keys), "3 ids repeat", "disagree for 1 of them", "`repeated: majority`")
    repeats = project.build(keys, "--set", "truth.repeated=last")["rows"]["repeated_truth"]
    assert (repeats["rule"], repeats["ids"], repeats["disagreeing"]) == ("last", 3, 1)


def test_when_every_vote_is_tied_the_message_says_so(project):
    keys = voted(project, "1,a / 1,b", "1,a", repeated="majority")
    assert_says(project.refuses(keys), "tied", "nothing to judge")
