"""The gate and the baseline on page one. One cause is one sentence, however many checks it fails."""

import re

import pytest

from tests.narrate.front.glance import glance

DROP = {"max_drop": 0.01}
# Of 1,000 a, the baseline found 950 and the model finds 770. The other 180 now go to b.
SLIPPED = "a,a,770,a / a,b,180,a / a,b,50,b / b,b,1000,b / c,c,1000,c"


def test_a_class_that_slipped_is_one_cause(project):
    gate = DROP | {"min": {"accuracy": 0.95}, "classes": {"a": {"recall": 0.85}}}
    page = glance(project, SLIPPED, 1, gate=gate)
    page.says(
        "# Hold the release: it now misses 18 more “a” items in 100, and takes them for “b”.",
        "# 暂缓发布：每100条“a”现在多漏掉18条，被误判为“b”。",
    )
    page.says(
        "finds 77%…against 95% for model 1: a drop of 18 points (probably 16 to 2…); the gate allows 1 point",
        "77%，模型1为95%，下降了18个",
    )
    page.says("really are “a”, with model 1: 95 found, 5 missed", "模型1: 95 找出, 5 漏掉")
    page.says("> Now: 77 found, 23 missed", "> 现在: 77 找出, 23 漏掉")
    page.says("Gate failed. 9 required checks: 5 failed and 4 passed.", "共9项检查：5项未通过和4项通过")
    page.says("1. Find out why more “a” items are now taken for “b”…explains 5 failed", "1. 查明…导致了5项")
    page.says("| a | Failed | 100% | 77% was 95%", "| a | 未通过 | 100% | 77% 原为95%")
    page.says("| b | Failed because of “a” | 81% was 95%", "| b | 受“a”拖累未通过 | 81%")
    page.says("| c | Passed: no clear drop", "| c | 通过：没有明显下降")
    for english, chinese in (
        ("Also failed", "另一项"),
        ("relied on", "可放心"),
        ("rust", "采信"),
        ("2. ", "2. "),
    ):
        page.never_says(english, chinese)


@pytest.mark.parametrize(
    ("lost", "english", "chinese"),
    [
        ("a,b,130,a / a,c,50,a", ", and takes most of those for “b”.", "，其中多数被误判为“b”。"),
        ("a,,180,a", ", and leaves them unanswered.", "，没有得到判定。"),
        ("a,b,90,a / a,c,90,a", ".", "。"),
    ],
)
def test_where_the_misses_go_is_said_only_if_most_go_one_way(project, lost, english, chinese):
    page = glance(project, SLIPPED.replace("a,b,180,a", lost), 1, gate=DROP)
    page.says(f"18 more “a” items in 100{english}", f"多漏掉18条{chinese}")


def test_a_second_cause_has_its_own_line(project):
    page = glance(project, SLIPPED.replace("c,c,1000,c", "c,c,900,c / c,,100,c"), 1, gate=DROP)
    page.says("# Hold the release: it now misses 18 more “a”", "# 暂缓发布：每100条“a”")
    page.says("Also failed: it now misses 10 more “c” items in 100", "另一项未通过：每100条“c”现在多漏掉10条")


def test_a_floor_that_the_baseline_missed_too_is_not_put_down_to_the_drop(project):
    page = glance(project, SLIPPED, 1, gate=DROP | {"min": {"accuracy": 0.99}})
    page.says(
        "Also failed: it gets 92% of the items right, and the gate requires 99%", "判对了92%…门禁要求99%"
    )


def test_a_small_drop_reads_as_over_its_limit_and_adds_up(project):
    page = glance(project, "a,a,93960,a / a,,1040,a / a,,5000,b / b,b,900,b", 1, gate=DROP)
    page.says("misses 1.04 more “a”", "多漏掉1.04条")
    page.says(": 95.00 found, 5.00 missed", "95.00 找出")
    page.says("> Now: 93.96 found, 6.04 missed", "93.96 找出")


def test_verdicts_are_held_back_by_a_gate_that_fails_as_a_whole(project):
    page = glance(project, "a,a,900 / b,b,900", 1, gate={"min": {"accuracy": 0.9, "items": 5000}})
    page.says(
        "# Hold the release: the number of items is 1,800, and the gate requires 5,000.", "# 暂缓发布：…1,800"
    )
    page.says("The classes, only once the gate passes", "门禁通过后才适用")
    page.never_says("rust its", "采信")


@pytest.mark.parametrize(
    ("floor", "english", "chinese"),
    [(0.9, "so chance does not explain", "并非偶然"), (0.86, "could yet", "仍有可能")],
)
def test_a_missed_floor_says_whether_chance_could_explain_it(project, floor, english, chinese):
    page = glance(project, "a,a,850 / a,b,150 / b,b,850 / b,a,150", 1, gate={"min": {"accuracy": floor}})
    page.says(f"probably 83% to 86…%, …{english}", f"83%至86…{chinese}")


BETTER = "a,a,9000,a / a,a,1000,b / b,b,10000,b"


@pytest.mark.parametrize(
    ("rows", "gate", "english", "chinese"),
    [
        (
            BETTER,
            DROP,
            "It can be released: it is better than model 1 on “a” and “b”",
            "可以发布：“a”和“b”优于模型1",
        ),
        (BETTER, None, "Prefer this model: it is better than model 1", "建议改用此模型"),
        (
            SLIPPED,
            None,
            "Do not switch yet: it is worse than model 1 on “a” and “b”",
            "暂勿更换模型：“a”和“b”不如",
        ),
        (
            SLIPPED,
            {"min": {"accuracy": 0.5}},
            "The gate passed, but take a look: it is worse",
            "已通过门禁，但请先",
        ),
        (
            "a,a,9000,a / b,b,9000,b",
            None,
            "Choose on other grounds: there is no real change",
            "请按其他因素取舍",
        ),
        (
            "a,a,47,a / a,b,3,a / b,b,50,b",
            DROP,
            "The gate passed, but take a look: there is no clear",
            "已通过门禁，但",
        ),
        (
            "a,a,900 / b,b,900",
            {"min": {"accuracy": 0.9}},
            "The gate passed: trust its labels",
            "已通过门禁：“a”和“b”",
        ),
    ],
)
def test_what_a_comparison_advises(project, rows, gate, english, chinese):
    glance(project, rows, gate=gate).says(f"# {english}", f"# {chinese}")


def test_the_summary_for_a_pull_request(example):
    summary = (example("release-review", "md") / "summary.md").read_text("utf-8")
    assert "> **Hold the release:** it now misses 18 more “Contract” documents in 100" in summary
    total, *counts = re.search(
        r"(\d+) required checks: (\d+) failed, (\d+) unsure and (\d+) passed", summary
    ).groups()
    assert (int(total), sum(map(int, counts))) == (17, 17)
    assert "| Found before | Found after |" in summary
    assert re.search(r"\| Contract \| Failed \|.*\| 95.0% \| 77.3% \(worse\) \| 400 \|", summary)
