"""A review queue's figures, against a sort of the rows."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import reportgen
from reportgen.config.origin import Origin
from reportgen.config.review import Review
from reportgen.ingest.count.bins import bin_edges
from reportgen.ingest.count.queue import QueuePlan, count_queue
from reportgen.tally import Counts
from tests.compute.helpers import evaluated
from tests.payments import payments, queue_config

PERIODS = {"day": "D", "week": "W-SUN", "month": "M"}


def queue_of(frame, columns=(), **review):
    keys = {"actual": "actual", "scores": "score", "threshold": 0.2, "positive": "fraud"}
    named = {"amount": "amount"} | ({"time_column": "day"} if "per" in review else {}) | dict(columns)
    return evaluated(frame, review=review, **keys, **named)["review"]


def top(frame, capacity, per=None, by="score"):
    """The rows that people would check, and the rows in the last bin of each period."""
    rank = frame.score * (frame.amount.fillna(0).clip(lower=0) if by == "amount" else 1)
    period = pd.to_datetime(frame.day).dt.to_period(PERIODS[per]) if per else 0
    ranked = frame.assign(rank=rank, bin=bin_edges(rank.fillna(-1).to_numpy()), period=period)
    taken = ranked.sort_values("rank", ascending=False).groupby("period").head(capacity)
    return taken, ranked[ranked.bin == ranked.period.map(taken.groupby("period").bin.min())]


@pytest.mark.parametrize(
    ("per", "by"),
    [(None, "score"), (None, "amount"), ("day", "score"), ("week", "amount"), ("month", "score")],
)
def test_the_figures_equal_a_sort_of_the_rows_to_within_one_bin(per, by):
    frame = payments(days=40, each=300)
    found = queue_of(frame, capacity=30, by=by, **{"per": per} if per else {})
    fraud = frame[frame.actual == "fraud"]
    assert [queue["capacity"] for queue in found["other_capacities"]] == [15, 60]
    for queue in (found, *found["other_capacities"]):
        taken, last_bin = top(frame, queue["capacity"], per, by)
        hits, shared = taken[taken.actual == "fraud"], last_bin[last_bin.duplicated("period", keep=False)]
        slack = shared[shared.actual == "fraud"]
        assert len(slack) < len(hits) / 5  # or the check would show little
        assert queue["reviewed"] == len(taken)
        assert queue["found"] == pytest.approx(len(hits), abs=len(slack) + 1e-6)
        assert queue["amount_found"] == pytest.approx(hits.amount.sum(), abs=slack.amount.sum() + 1e-6)
        assert queue["precision"]["value"] == pytest.approx(queue["found"] / len(taken))
        assert queue["recall"]["value"] == pytest.approx(queue["found"] / len(fraud))
        assert queue["amount_recall"]["value"] == pytest.approx(queue["amount_found"] / fraud.amount.sum())


def small(rows):
    return pd.DataFrame(rows, columns=["actual", "score", "amount"])


def test_the_last_bin_is_shared_in_proportion():
    rows = [("fraud", 0.9, 10), ("fraud", 0.5, 40), *[("ok", 0.5, 1)] * 3, ("ok", 0.1, 1), ("fraud", 0.1, 50)]
    found = queue_of(small(rows), capacity=3)
    assert (found["reviewed"], found["found"], found["amount_found"]) == (3, 1.5, 30)
    assert found["recall_at_random"] == pytest.approx(3 / 7)


def test_random_checks_are_made_period_by_period():
    busy, quiet = [("ok", 0.1, 1)] * 9 + [("fraud", 0.9, 1)], [("fraud", 0.9, 1)] * 2
    frame = small(busy + quiet).assign(day=["2026-03-01"] * 10 + ["2026-03-02"] * 2)
    found = queue_of(frame, capacity=4, per="day")
    assert (found["periods"], found["reviewed"], found["found"]) == (2, 6, 3)
    assert found["recall_at_random"] == pytest.approx((0.4 + 2) / 3)


def test_missing_scores_come_last_and_missing_or_negative_amounts_are_worth_nothing():
    rows = [
        ("fraud", None, 70),
        ("fraud", 0.9, None),
        ("fraud", 0.8, -5),
        ("fraud", 0.3, 30),
        ("ok", 0.1, None),
    ]
    found = queue_of(small(rows), capacity=4)
    assert (found["found"], found["amount_found"], found["amount"]) == (3, 30, 100)
    assert (found["no_score"], found["no_amount"]) == (1, 2)
    by_amount = queue_of(small(rows), capacity=1, by="amount")
    assert (by_amount["amount_found"], by_amount["no_amount"]) == (30, 3)


def test_without_a_capacity_all_that_is_flagged_is_checked(project):
    frame = payments()
    flagged, found = frame[frame.score >= 0.2], queue_of(frame)
    hits = flagged[flagged.actual == "fraud"]
    assert (found["capacity"], found["reviewed"], found["found"]) == (None, len(flagged), len(hits))
    assert found["amount_found"] == pytest.approx(hits.amount.sum())

    project.write("m.csv", ",fraud,ok\nfraud,70,30\nok,330,9570\n")
    matrix = {"matrix": {"files": "m.csv", "rows": "actual"}, "positive": "fraud", "review": {}}
    metrics = project.build(matrix)
    found, fraud = metrics["review"], metrics["classes"][0]
    assert (found["reviewed"], found["found"], found["amount_found"]) == (400, 70, None)
    assert (found["precision"], found["recall"]) == (fraud["precision"], fraud["recall"])
    assert found["recall_at_random"] == pytest.approx(0.04)


def test_with_two_classes_the_confidence_orders_the_queue_as_the_score_does():
    frame = payments()
    frame = frame.assign(
        predicted=np.where(frame.score >= 0.5, "fraud", "ok"), sure=np.fmax(frame.score, 1 - frame.score)
    )
    keys = {"actual": "actual", "predicted": "predicted", "confidence": "sure", "positive": "fraud"}
    found = evaluated(frame, review={"capacity": 200}, **keys)["review"]
    assert found["found"] == pytest.approx(queue_of(frame, capacity=200)["found"], abs=1)
    frame.loc[:50, "actual"] = "refund"
    with pytest.raises(reportgen.InputError, match=r"over two classes.*Name a `scores` column"):
        evaluated(frame, review={"capacity": 200}, **keys)


@pytest.mark.parametrize("role", ["count", "weight"])
def test_a_row_that_stands_for_several_items_takes_as_many_places(role):
    frame = payments(days=2).assign(n=lambda rows: 1 + rows.index % 3)
    found = queue_of(frame, {role: "n"}, capacity=80)
    repeated = queue_of(frame.loc[frame.index.repeat(frame.n)], capacity=80)
    for name in ("reviewed", "found", "amount_found", "support", "recall_at_random"):
        assert found[name] == pytest.approx(repeated[name])
    assert (found["recall"]["low"] < repeated["recall"]["low"] - 1e-9) == (role == "weight")


def test_groups_widen_the_ranges():
    frame = payments(days=2)
    copies = pd.concat([frame.assign(customer=frame.index)] * 4)
    grouped, naive = (
        queue_of(copies, columns, capacity=200)["recall"] for columns in ({"group": "customer"}, {})
    )
    assert grouped["value"] == pytest.approx(naive["value"])
    assert grouped["high"] - grouped["low"] > 1.6 * (naive["high"] - naive["low"])


def test_labels_on_the_queue_and_a_few_others_give_the_whole_picture():
    """Leaving the unlabelled out would claim a recall of about 96%."""
    frame, rng, covered, values = payments(days=40), np.random.default_rng(1), 0, []
    exact, in_queue = queue_of(frame, capacity=800), frame.score >= np.sort(frame.score)[-810]
    for _ in range(12):
        known = in_queue | (rng.random(len(frame)) < 0.1)
        found = queue_of(frame.assign(actual=frame.actual.where(known)), capacity=800)
        assert found["estimated"]
        assert found["found"] == pytest.approx(exact["found"], abs=0.1)
        covered += found["recall"]["low"] <= exact["recall"]["value"] <= found["recall"]["high"]
        values.append(found["recall"]["value"])
    assert covered >= 11
    assert np.mean(values) == pytest.approx(exact["recall"]["value"], abs=0.04)


def test_with_no_label_outside_the_queue_its_share_of_the_class_is_unknown():
    frame = payments()
    labelled = frame.assign(actual=frame.actual.where(frame.score >= np.sort(frame.score)[-200]))
    found, exact = queue_of(labelled, capacity=100), queue_of(frame, capacity=100)
    assert (found["found"], found["unlabelled"], found["recall"]["value"]) == (exact["found"], "rest", None)


def test_labels_on_only_the_top_of_the_queue_do_not_stand_for_the_rest_of_it():
    frame = payments(days=20)
    known = (frame.score >= np.sort(frame.score)[-200]) | (frame.index % 10 == 0)
    found = queue_of(frame.assign(actual=frame.actual.where(known)), capacity=600)
    assert (found["found"], found["unlabelled"], found["precision"]["value"]) == (None, "queue", None)


def test_the_table_does_not_grow_with_the_rows():
    frame, counts = payments(days=1, each=50_000), Counts()
    rows = pa.table({"actual": frame.actual, "predicted": frame.actual, "score:0": frame.score})
    count_queue(rows, QueuePlan(Review(capacity=50), "fraud", Origin()), ["fraud"], counts)
    assert len(counts.table()) < 400
    assert sum(counts.table()["items"].to_pylist()) == len(frame)


def test_files_in_parts_and_a_cluster_give_the_same_queue(project):
    frame = payments().sample(frac=1, random_state=0)
    project.write("p.csv", frame.to_csv(index=False))
    for n in range(3):
        project.write(f"parts/{n}.csv", frame[n::3].to_csv(index=False))
    whole = project.build(queue_config(capacity=20, per="day"))["review"]
    for engine in ("local", "dask"):
        config = queue_config("parts/*.csv", capacity=20, per="day") | {"engine": {"kind": engine}}
        found = project.build(config)["review"]
        assert (found["reviewed"], found["found"]) == (whole["reviewed"], whole["found"])
        assert found["amount_found"] == pytest.approx(whole["amount_found"])


@pytest.mark.parametrize(
    ("review", "columns", "message"),
    [
        ({"capacity": 0}, {"scores": "score"}, "review.capacity"),
        ({"capacity": 5}, {}, "review.capacity: the top items are chosen by score"),
        ({"per": "day"}, {}, "review.per: this needs `predictions.columns.time`"),
        (
            {"capacity": 5, "by": "amount"},
            {"scores": "score"},
            "review.by: this needs `predictions.columns.amount`",
        ),
        ({"by": "amount"}, {"amount": "amount"}, "review.by: all that is flagged is checked"),
        ({"capacity": 5, "by": "amount"}, {"scores": "logit", "amount": "amount"}, "a score below 0"),
        ({"capacity": 5}, {"scores": {"ok": "score"}}, "there is no score for"),
    ],
)
def test_a_queue_that_cannot_be_ordered_is_refused(project, review, columns, message):
    project.write("p.csv", "actual,predicted,score,logit,amount\nfraud,fraud,0.9,2,5\nok,ok,0.1,-2,5\n")
    config = {"predictions": {"files": "p.csv", "columns": columns}, "review": review}
    assert message in project.refuses(config | {"positive": "fraud"})


def test_a_queue_needs_a_class_to_look_for(project):
    assert "review: this needs `positive`" in project.refuses(
        {"predictions": {"files": "p.csv"}, "review": {}}
    )
