"""`baseline.merge`, and what is said when the classes have changed without it. All data is synthetic."""

import re

import numpy as np
import pandas as pd
import pytest
import yaml

import reportgen
from tests.compute.helpers import by_label, evaluated, rows
from tests.narrate.reading import read_built

# The truth, the new model's answer and the old one's. Billing was split, and privacy is new.
TICKETS = rows(
    {
        ("invoice", "invoice", "billing"): 790,
        ("invoice", "refund", "billing"): 30,
        ("invoice", "privacy", "billing"): 360,
        ("invoice", "account", "account"): 20,
        ("refund", "refund", "billing"): 616,
        ("refund", "privacy", "billing"): 264,
        ("technical", "technical", "technical"): 2296,
        ("technical", "technical", "account"): 7,
        ("technical", "account", "technical"): 7,
        ("technical", "account", "account"): 90,
        ("account", "account", "account"): 1700,
        ("account", "invoice", "billing"): 60,
        ("privacy", "privacy", "account"): 380,
        ("privacy", "privacy", "billing"): 95,
        ("privacy", "account", "account"): 25,
    },
    ("actual", "predicted", "old"),
)
SPLIT = {"billing": ["invoice", "refund"]}
PAIRED = {"columns": {"predicted": "old"}, "model": "v1"}
GATE = {"max_drop": 0.01}


def joined(frame):
    """Like for like, by hand."""
    return frame[frame.actual != "privacy"].replace({"invoice": "billing", "refund": "billing"})


def settings(project, baseline, frame=TICKETS, **keys):
    project.write("p.csv", frame.to_csv(index=False))
    return {"predictions": {"files": "p.csv"}, "baseline": baseline, "gate": GATE} | keys


def stored(project, frame=None, **keys):
    """The old model's result, from the days of the old classes."""
    frame = joined(TICKETS) if frame is None else frame
    project.write("old.csv", frame.assign(predicted=frame.old).to_csv(index=False))
    project.build({"model": "v1", "predictions": {"files": "old.csv", **keys}})
    (project.folder / "out/metrics.json").rename(project.folder / "old.json")
    return {"result": "old.json"}


def figures(change):
    return [change[name] for name in ("before", "after", "low", "high")]


def suggested(metrics):
    (warning,) = [warning for warning in metrics["warnings"] if warning["code"] == "classes_changed"]
    return yaml.safe_load(re.search(r"`(merge: .*)`", warning["text"])[1])


def changed(frame, **keys):
    comparison = evaluated(frame, baseline=PAIRED, **keys)["comparison"]
    return comparison["classes_changed"] and comparison["classes_changed"]["merge"]


def test_like_for_like_the_new_model_is_ten_points_worse(project):
    page = read_built(project, "summary", settings(project, PAIRED | {"merge": SPLIT}), code=1)
    page.says("Hold the release", "暂缓发布")
    page.says("“billing” items…for model v1: a drop", "“billing”…模型v1为…下降了")
    page.says("like for like…without “privacy”", "同口径…“privacy”未计入")
    comparison = page.metrics["comparison"]
    assert comparison["accuracy"]["value"] == pytest.approx(-0.1)
    assert comparison["apart"] == [{"label": "privacy", "items": 500, "found": 475, "taken": 624}]
    assert (comparison["items"], comparison["items_only_here"]) == (6240, 0)
    assert page.metrics["classes"] == evaluated(TICKETS)["classes"]


def test_the_changes_say_what_was_merged_and_what_is_apart(project):
    page = read_built(project, "changes", settings(project, PAIRED | {"merge": SPLIT}), code=1)
    page.says("“invoice” and “refund” are taken as one class, called “billing”", "称作“billing”")
    page.says("It fixes 7 items…breaks 631", "有7…有631")
    page.says("its 500 items are not compared…finds 475…“privacy” of 624 items", "500…475…624")


def test_without_merge_nothing_is_claimed_and_the_suggestion_works(project):
    page = read_built(project, "summary", settings(project, PAIRED), code=1)
    page.says("it cannot be compared with model v1", "无法与模型v1比较")
    assert "merge: {billing: [invoice, refund]}" in page.metrics["warnings"][0]["text"]
    page.never_says("better than", "优于")
    page.never_says("fixes", "现在判对了")
    comparison = page.metrics["comparison"]
    assert (comparison["fixed"], comparison["accuracy"]["value"], comparison["classes"]) == (None, None, [])
    mended = project.build(settings(project, PAIRED | suggested(page.metrics)), code=1)
    assert (mended["comparison"]["fixed"], mended["warnings"]) == (7, [])


@pytest.mark.parametrize("roles", [{}, {"weight": "w"}, {"group": "customer"}])
def test_a_merge_gives_what_merging_the_rows_would(roles):
    rng = np.random.default_rng(0)
    frame = TICKETS.assign(w=rng.integers(1, 4, len(TICKETS)), customer=np.arange(len(TICKETS)) // 7 % 300)
    ours = evaluated(frame, baseline=PAIRED | {"merge": SPLIT}, **roles)["comparison"]
    by_hand = evaluated(joined(frame), baseline=PAIRED, **roles)["comparison"]
    assert (ours["fixed"], ours["broken"]) == (by_hand["fixed"], by_hand["broken"])
    assert figures(ours["accuracy"]) == pytest.approx(figures(by_hand["accuracy"]), rel=0.02)
    for label, row in by_label(ours["classes"]).items():
        for metric in ("precision", "recall"):
            theirs = by_label(by_hand["classes"])[label][metric]
            assert row[metric]["value"] == pytest.approx(theirs["value"])
            assert row[metric]["low"] == pytest.approx(theirs["low"], abs=0.002)


def test_answers_that_were_labelled_at_different_rates_are_merged_after_they_are_scaled_up():
    hidden = (TICKETS.predicted == "invoice") & (np.arange(len(TICKETS)) % 10 > 0)
    frame = TICKETS.assign(actual=TICKETS.actual.mask(hidden, ""))
    metrics = evaluated(frame, baseline=PAIRED | {"merge": SPLIT}, unlabelled="estimate")
    billing, truth = by_label(metrics["comparison"]["classes"])["billing"], joined(TICKETS)
    said = truth[truth.predicted == "billing"]
    assert billing["precision"]["after"] == pytest.approx((said.actual == "billing").mean())


def test_classes_that_were_joined_are_compared_as_one():
    frame = joined(TICKETS).assign(old=TICKETS.old.mask(TICKETS.old == "billing", TICKETS.actual))
    frame = frame.assign(
        old=frame.old.mask((TICKETS.old == "billing") & (frame.actual == "account"), "refund")
    )
    assert changed(frame) == SPLIT
    comparison = evaluated(frame, baseline=PAIRED | {"merge": SPLIT})["comparison"]
    assert (comparison["fixed"], comparison["broken"]) == (7, 631)


def test_the_baselines_old_answer_is_read_though_classes_does_not_list_it(project):
    classes = ["invoice", "refund", "technical", "account", "privacy"]
    metrics = project.build(settings(project, PAIRED | {"merge": SPLIT}, classes=classes), code=1)
    assert metrics["comparison"]["broken"] == 631


@pytest.mark.parametrize("columns", [{}, {"weight": "w"}])
def test_a_stored_result_is_merged_too(project, columns):
    frame = TICKETS.assign(w=50)
    baseline = stored(project, joined(frame), columns=columns)
    refused = project.build(settings(project, baseline), code=1)
    assert suggested(refused) == {"merge": SPLIT}
    assert refused["comparison"]["accuracy"]["value"] is None
    ours = project.build(settings(project, baseline | suggested(refused)), code=1)["comparison"]
    by_hand = project.build(settings(project, baseline, joined(frame)), code=1)["comparison"]
    assert figures(ours["accuracy"]) == pytest.approx(figures(by_hand["accuracy"]), rel=0.02)
    assert ours["accuracy"]["value"] == pytest.approx(-0.1)
    assert by_label(ours["classes"])["billing"]["recall"]["direction"] == "worse"
    assert [row["label"] for row in ours["apart"]] == ["privacy"]


def test_a_history_goes_on_through_the_change_and_after_it(project):
    def night(day, frame, code, **baseline):
        keys = settings(project, {"history": "previous"} | baseline, frame, history={"path": "h.sqlite"})
        return read_built(project, "summary", keys, "--date", f"2027-01-{day:02}", code=code)

    old = joined(TICKETS).assign(predicted=lambda frame: frame.old)
    night(1, old, 0, merge=SPLIT)
    page = night(2, TICKETS, 1)
    page.says("it cannot be compared with the run of 1 January", "无法与")
    assert page.metrics["timeline"]["signals"] == []
    night(2, TICKETS, 1, merge=SPLIT).says("the run of 1 January…a drop", "2027年1月1日…下降了")
    perfect = TICKETS.assign(predicted=TICKETS.actual)
    night(3, perfect, 0, merge=SPLIT)
    assert night(4, perfect, 0, merge=SPLIT).metrics["comparison"]["accuracy"]["value"] == 0


PLAIN = {("a", "a", "a"): 900, ("b", "b", "b"): 900, ("a", "b", "b"): 100}


@pytest.mark.parametrize(
    ("more", "keys", "merge"),
    [
        ({("a", "a", "typo"): 12}, {}, None),
        ({("a", "c", "c"): 150, ("b", "b", "c"): 50}, {}, None),  # both give a class that is absent tonight
        ({("a", "a", "c"): 150, ("b", "c", "b"): 1}, {"positive": "c"}, None),
        ({("new", "new", "a"): 300}, {}, None),
        ({("a", "a", "c"): 300}, {}, {"c": ["a"]}),
        ({("renamed", "renamed", "c"): 15}, {}, {"c": ["renamed"]}),
        ({("1", "1", "x"): 40, ("2", "2", "x"): 40, ("3", "3", "y"): 40}, {}, {"x": ["1", "2"], "y": ["3"]}),
    ],
)
def test_only_a_real_change_of_classes_stops_the_comparison(more, keys, merge):
    assert changed(rows(PLAIN | more, ("actual", "predicted", "old")), **keys) == merge


def test_a_merge_that_covers_part_of_the_change_is_completed():
    frame = TICKETS.replace({"old": {"technical": "tech"}})
    comparison = evaluated(frame, baseline=PAIRED | {"merge": SPLIT})["comparison"]
    assert comparison["classes_changed"]["merge"] == SPLIT | {"tech": ["technical"]}


@pytest.mark.parametrize("extra", [{}, {("rare", "rare"): 12}])
def test_a_class_that_is_absent_tonight_is_no_change_of_classes(project, extra):
    baseline, frame = stored(project), joined(TICKETS).query("actual != 'billing' and old != 'billing'")
    frame = pd.concat([frame.assign(predicted=frame.old), rows(extra)])
    metrics = reportgen.evaluate(frame, baseline=baseline).to_dict()
    assert metrics["comparison"]["accuracy"]["value"] is not None


@pytest.mark.parametrize(
    ("baseline", "message"),
    [
        ({"merge": {"billing": ["invoice", "refnd"]}}, "'refnd' is a class of neither…Did you mean 'refund'"),
        ({"merge": {"biling": ["invoice", "refund"]}}, "Did you mean 'billing'"),
        ({"merge": SPLIT | {"account": ["Refund"]}}, "merge.account: 'refund' is already merged under"),
        ({"merge": SPLIT | {"account": ["refund"]}}, "merge.account: 'refund' is already merged under"),
        ({"merge": {"billing": "billing"}}, "merges the class with itself"),
        ({"merge": {"billing": []}}, "baseline.merge.billing"),
        ({"merge": ["invoice", "refund"]}, "baseline.merge"),
    ],
)
def test_a_mistake_in_merge_is_named(project, baseline, message):
    refusal = project.refuses(settings(project, PAIRED | baseline))
    assert re.search(".*".join(map(re.escape, message.split("…"))), refusal), refusal


def test_the_usual_range_refuses_a_merge_and_says_what_to_do(project):
    keys = settings(project, {"history": "usual", "merge": SPLIT}, history={"path": "h.sqlite"})
    assert "Set `time.since`" in project.refuses(keys)


def test_the_usual_range_claims_nothing_across_a_change_of_classes(project):
    old = joined(TICKETS).assign(predicted=lambda frame: frame.old)
    for day in range(1, 10):
        keys = settings(project, {"history": "usual"}, TICKETS if day == 9 else old, history={"path": "h.db"})
        metrics = project.build(keys, "--date", f"2027-01-{day:02}", code=int(day == 9))
    assert [check["reason"] for check in metrics["gate"]["checks"]] == ["classes_changed"]
    assert "time.since" in metrics["warnings"][0]["text"]


def test_an_old_class_is_noticed_though_unlisted_answers_count_as_none(project):
    def built(baseline, code):
        config = settings(project, baseline, classes=sorted(set(TICKETS.actual)))
        config["predictions"]["unlisted"] = "abstain"
        return project.build(config, code=code)

    mend = suggested(built(PAIRED, code=1))
    assert mend == {"merge": SPLIT}
    assert built(PAIRED | mend, code=1)["comparison"]["broken"] == 631
    assert built(PAIRED | {"abstain": ["billing"]}, code=0)["comparison"]["classes_changed"] is None


def test_a_merged_answer_is_not_taken_for_swapped_labels_but_swapped_ones_still_are(project):
    def warned(old):
        counts = {(label, label, said): 600 if label == "a" else 200 for label, said in old.items()}
        frame = rows(counts, ("actual", "predicted", "old"))
        result = project.build(settings(project, PAIRED | {"merge": {"ab": ["a", "b"]}}, frame, gate=None))
        return [warning["code"] for warning in result["warnings"]]

    assert warned({"a": "ab", "b": "ab", "c": "c"}) == []
    assert "looks_swapped" in warned({"a": "ab", "b": "ab", "c": "d", "d": "c"})
