"""People review what the model flags: what the report says, with a queue and without one."""

import re
import shutil
import subprocess
import sys

import numpy as np
import openpyxl
import pandas as pd
import pytest

from tests.conftest import ROOT
from tests.narrate.reading import lines_of, read, read_built, rendered
from tests.payments import model_config, payments, queue_config

# It finds 71% of the fraud in the 4% of the payments that it flags.
FLAGS = "fraud,fraud,710 / fraud,ok,290 / ok,fraud,3290 / ok,ok,95710"
PRICES = {"wrong": 5, "mistakes": [{"actual": "fraud", "predicted": "ok", "cost": 100}]}


def whole_report(project):
    pages = ((rendered(project, language) / "report.html").read_text("utf-8") for language in ("en", "zh"))
    return ["\n".join(lines_of(page)) for page in pages]


def write(project, frame):
    project.write("p.csv", frame.to_csv(index=False))
    return frame


def test_the_headline_is_what_the_queue_delivers(project):
    frame = write(project, payments(days=5, each=5000, share=0.01))
    taken, fraud = frame.sort_values("score").groupby("day").tail(200), frame[frame.actual == "fraud"]
    hits = taken[taken.actual == "fraud"]
    share, money = f"{len(hits) / len(fraud):.0%}", f"{hits.amount.sum() / fraud.amount.sum():.0%}"
    project.write("report.yaml", queue_config(capacity=200, per="day"))
    outcome = project.run("build", "report.yaml", "--out", "out", "--format", "json,md,xlsx")
    headline = (
        f"Check the top 200 items a day: that catches {share} of all “fraud”, and {money} of the money in it."
    )
    assert outcome.code == 0
    assert outcome.out.split("\n\n")[1].replace("\n", " ").startswith(headline)
    assert "4% for as many random checks" in outcome.out
    assert "\n  Twice " in outcome.out

    summary = (project.folder / "out/summary.md").read_text("utf-8")
    assert headline in summary.replace("**", "")
    assert re.search(
        rf"\| Half \| 100 .*\n\| As now \| 200 .* {share} \| {money} \| 4% \|\n\| Twice \| 400 ", summary
    )
    sheet = openpyxl.load_workbook(project.folder / "out/tables.xlsx")["Review queue"]
    assert [row[:2] for row in sheet.values][1:] == [(100, 500), (200, 1000), (400, 2000)]

    english, chinese = whole_report(project)
    assert f"每天复核排在最前的200条记录：可找出全部“fraud”的{share}" in chinese
    assert "The threshold in use is 0.2" in english
    assert not re.search("by hand|Trust it", english)
    assert "Threshold in use, 0.2" in (project.folder / "en/report.html").read_text("utf-8")


def test_without_a_capacity_the_queue_is_what_it_flags(project):
    page = read(project, "summary", FLAGS, positive="fraud", review={})
    page.says(
        "Check what it flags, 4,000 items: that catches 71% of all “fraud”.",
        "复核模型标出的记录（4,000条）…71%",
    )
    page.says(
        "68% to 74%, against 4% for as many random checks",
        "68%至74%…能找出4%",
    )
    page.never_says("not shown to catch more", "还不能证明")


def test_a_queue_no_better_than_chance_or_an_empty_one_says_so(project):
    blind = "fraud,fraud,5 / fraud,ok,95 / ok,fraud,400 / ok,ok,9500"
    read(project, "summary", blind, positive="fraud", review={}).says("not shown to catch more", "还不能证明")
    page = read(project, "summary", "fraud,ok,95 / ok,ok,9500", positive="fraud", review={})
    page.says("queue yet: it is empty", "队列是空的")


def test_a_queue_whose_misses_are_unknown_claims_no_share(project):
    frame = payments()
    write(project, frame.assign(actual=frame.actual.where(frame.score > 0.05)))
    page = read_built(project, "summary", queue_config(capacity=100))
    page.says("how much of all “fraud” it catches is not known", "能找出多少“fraud”尚不清楚")
    page.never_says("100 found", "100 找出")
    page.says("label a random sample of the rest", "请从其余记录中随机抽样标注")


@pytest.mark.parametrize(("capacity", "more"), [(50, True), (2000, False)])
def test_twice_the_checks_are_advised_only_if_they_find_more(project, capacity, more):
    write(project, payments())
    page = read_built(project, "summary", queue_config(capacity=capacity))
    (page.says if more else page.never_says)("Consider twice the checks", "把复核量加倍")
    (page.never_says if more else page.says)("Do not add checks", "不必增加复核量")


@pytest.mark.parametrize("keys", [{}, {"positive": "fraud"}])
def test_a_rare_class_that_the_model_concentrates_is_not_left_to_handwork(project, keys):
    page = read(project, "summary", FLAGS, **keys)
    page.says("check what it calls “fraud” first", "判为“fraud”的请优先人工复核")
    page.says("| ok | Just the usual answer", "| ok | 本就占多数")
    assert [row["verdict"]["use"] for row in page.metrics["classes"]] == ["manual", "both"]
    project.build({"predictions": {"files": "p.csv", "columns": {"count": "n"}}} | keys)
    english, chinese = whole_report(project)
    assert not re.search("by hand|rust it|can be trusted|Can be relied on", english)
    assert not re.search("须人工处理|直接采信", chinese.replace("采信：", ""))


def test_a_rare_class_that_it_hardly_concentrates_is_still_for_people(project):
    rows = "fraud,fraud,300 / fraud,ok,700 / ok,fraud,15000 / ok,ok,84000"
    read(project, "summary", rows).says("sort “fraud” and “ok” by hand", "“fraud”和“ok”须人工处理")


def test_a_majority_class_keeps_the_praise_that_the_model_earns(project):
    rows = "fraud,fraud,970 / fraud,ok,30 / ok,fraud,20 / ok,ok,98980"
    page = read(project, "summary", rows)
    page.says("Trust its labels for “fraud” and “ok”", "“fraud”和“ok”的判定可直接采信")
    page.never_says("usual answer", "本就占多数")


def test_among_several_classes_the_majority_is_not_trusted_for_being_common(project):
    page = read(project, "summary", "a,a,9700 / b,b,50 / b,a,50 / a,b,40 / c,c,50 / c,a,50 / a,c,40")
    page.says("always answering “a” would get 98%", "一律判为“a”也能判对98%")
    page.says("## Have people check its “b” and “c” answers first.", "## 判为“b”和“c”的请优先复核")


def test_an_answer_that_is_mostly_wrong_is_never_trusted_whatever_the_targets(project):
    keys = {"positive": "fraud", "targets": {"precision": 0.15, "recall": 0.7}}
    fraud = read(project, "summary", FLAGS, **keys).metrics["classes"][0]
    assert (fraud["verdict"]["use"], fraud["verdict"]["can_label"]) == ("screen", False)
    assert fraud["targets"]["precision"] == 0.15
    project.build({"predictions": {"files": "p.csv", "columns": {"count": "n"}}} | keys)
    fresh = whole_report(project)
    assert "Trust it" not in fresh[0]
    assert "right at least 50% of the time" in fresh[0]
    assert "an answer that is mostly wrong always needs a check" in fresh[0]

    stored = (project.folder / "out/metrics.json").read_text("utf-8")
    trusting = stored.replace('"use": "screen"', '"use": "both"').replace(
        '"can_label": false', '"can_label": true'
    )
    assert trusting != stored
    project.write("out/metrics.json", trusting)
    assert whole_report(project) == fresh


def test_a_cut_off_that_gives_up_the_class_is_not_advised(project):
    write(project, payments(days=200, share=0.01))
    config = model_config(threshold=0.03) | {"targets": {"precision": 0.7}}
    page = read_built(project, "thresholds", config)
    (cut,), fraud = page.metrics["thresholds"]["cut_offs"], page.metrics["classes"][0]
    assert 0 < cut["recall"]["value"] < fraud["recall"]["value"] / 3
    assert page.metrics["thresholds"]["min_confidence"] == {}
    page.says(f"not advised…finds just {100 * cut['recall']['value']:.0f} in 100", "不建议设置")
    page.never_says("min_confidence", "min_confidence")
    read_built(project, "summary", config).never_says("A cut-off would", "设置阈值后")


def test_one_cut_off_for_all_says_which_class_it_gives_up(project):
    frame = payments()
    answers = np.where(frame.score >= 0.5, "fraud", "ok")
    write(project, frame.assign(predicted=answers, sure=np.fmax(frame.score, 1 - frame.score)))
    page = read_built(
        project, "thresholds", {"predictions": {"files": "p.csv", "columns": {"confidence": "sure"}}}
    )
    page.says("gives up most of the “fraud” items", "现在能找出的“fraud”大部分都会被放弃")


def cost_per_1000(frame, at):
    flagged, fraud = frame.score >= at, frame.actual == "fraud"
    return 1000 * (5 * (flagged & ~fraud) + 100 * (~flagged & fraud)).mean()


@pytest.mark.parametrize(
    ("at", "english", "chinese"),
    [
        (0.5, "Lower the threshold", "从0.5降到"),
        (0.002, "Raise the threshold", "从0.002提到"),
        (0.05, "not clearly", "不必调整"),
    ],
)
def test_the_cheapest_threshold_is_that_of_a_search_over_the_rows(project, at, english, chinese):
    frame = write(project, payments().assign(score=lambda rows: rows.score.round(3)))
    page = read_built(project, "costs", model_config(threshold=at) | {"costs": PRICES})
    costs = page.metrics["costs"]
    least = min(cost_per_1000(frame, edge) for edge in frame.score.unique())
    assert costs["cheapest"]["per_1000"] == pytest.approx(least)
    assert cost_per_1000(frame, costs["cheapest"]["at"]) == pytest.approx(least)
    assert costs["no_model"] == {"label": "ok", "per_1000": pytest.approx(cost_per_1000(frame, 2))}
    page.says(english, chinese)
    page.says("every item “ok” would cost", "一律当作“ok”")


@pytest.mark.parametrize(
    ("at", "english", "chinese"), [(0.5, "more readily", "放宽"), (0.002, "less readily", "收紧")]
)
def test_a_cheaper_threshold_is_told_by_its_effect(project, at, english, chinese):
    write(project, payments())
    page = read_built(project, "summary", model_config(threshold=at) | {"costs": PRICES})
    page.says(f"say “fraud” {english}. Mistakes would then cost", f"{chinese}判为“fraud”的标准")


def test_a_model_that_costs_more_than_none_is_told_on_page_one(project):
    page = read(project, "summary", FLAGS, costs={"wrong": 5})
    page.says("Do not use it as it is…“ok” would cost 50 per 1,000, against 179", "不要照现状使用模型…50…179")


def test_the_threshold_shows_in_answers_that_come_from_their_own_column(project):
    frame = payments()
    config = {"predictions": {"files": "p.csv", "columns": {"scores": "score"}}, "positive": "fraud"}
    write(project, frame.assign(predicted=np.where(frame.score >= 0.3, "fraud", "ok")))
    read_built(project, "classes", config).says("amount to a threshold of 0.3:", "相当于阈值为0.3：")
    write(project, frame.assign(predicted=np.where(frame.amount >= 150, "fraud", "ok")))
    read_built(project, "classes", config).never_says("threshold", "阈值为")


def test_the_example_is_what_its_generator_writes_and_equals_a_sort(project):
    data = ROOT / "configs/data"
    subprocess.run([sys.executable, shutil.copy(data / "make_payments.py", project.folder)], check=True)
    assert (project.folder / "payments.csv").read_bytes() == (data / "payments.csv").read_bytes()
    frame = pd.read_csv(data / "payments.csv").eval("worth = risk * euros")
    hits = frame.sort_values("worth").groupby("day").tail(20).query("outcome == 'Fraud'")
    found = project.build(ROOT / "configs/payments.yaml")["review"]
    assert (found["reviewed"], found["found"], found["amount_found"]) == (280, len(hits), hits.euros.sum())


@pytest.mark.parametrize(("slipped", "is_earned"), [(50, True), (450, False)])
def test_a_majority_answer_that_is_given_sparingly_must_still_beat_its_base_rate(project, slipped, is_earned):
    rows = f"ok,ok,60000 / ok,fraud,39000 / fraud,ok,{slipped} / fraud,fraud,{1000 - slipped}"
    page = read(project, "classes", rows)
    (page.says if is_earned else page.never_says)("| ok | Take its answer unchecked", "| ok | 判定可直接采用")


def test_a_default_truth_that_hides_the_misses_gives_no_share(project):
    frame = payments().rename_axis("id").reset_index()
    write(project, frame.drop(columns="actual"))
    project.write("t.csv", frame.query("score >= 0.2")[["id", "actual"]].to_csv(index=False))
    config = queue_config() | {"classes": ["fraud", "ok"], "truth": {"files": "t.csv", "default": "ok"}}
    page = read_built(project, "summary", config)
    page.says("how much of all “fraud” it catches is not known", "能找出多少“fraud”尚不清楚")
    page.never_says("100 found", "100 找出")
    assert page.metrics["review"]["found"] == len(frame.query("score >= 0.2 and actual == 'fraud'"))
