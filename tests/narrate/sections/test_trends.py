"""The timeline is called what its figures did."""

import re

import openpyxl
import pytest

from tests.narrate.reading import Reading, read_built, read_printed
from tests.nights import day

CONFIG = {
    "predictions": {"files": "{date}.csv", "columns": {"count": "n"}},
    "history": {"path": "history.sqlite"},
}
GATED = CONFIG | {"baseline": {"history": "usual"}, "gate": {"max_drop": 0.01}}


def night(found=0.9, a=1000, b=1000, unlabelled=0):
    """So many items of a and of b. All of b is found, and what is missed of a gets no answer."""
    rows = f"a,a,{round(found * a)}\na,,{a - round(found * a)}\nb,b,{b}\n"
    return f"actual,predicted,n\n{rows},a,{unlabelled // 4}\n,,{unlabelled // 4}\n,b,{unlabelled // 2}\n"


WEEK = [night()] * 7


def replayed(project, nights, section="summary", config=CONFIG, code=0):
    for n, content in enumerate(nights, 1):
        project.write(f"{day(n)}.csv", content)
    project.build(config, "--date", f"{day(1)}..{day(len(nights) - 1)}")
    return read_built(project, section, config, "--date", day(len(nights)), code=code)


def test_an_ordinary_day(project):
    page = replayed(project, [*WEEK, night(0.895)])
    page.says("## An ordinary day: trust its labels", "## 平常的一天：“a”和“b”的判定")
    page.says(
        "94.8% of the items right, within the usual range of 9…% to 9", "判对了94.8%的记录，在9…的正常范围内"
    )
    page.never_says("unusual", "异常")


def test_an_unusual_day_says_where_and_how_many_items_in_every_format(project):
    page = replayed(project, [*WEEK, night(0.7)], config=GATED, code=1)
    english = "Look into this run: it now misses 20 more “a” items in 100, and leaves them unanswered."
    page.says(f"## {english}", "## 本次结果需要排查：每100条“a”现在多漏掉20条")
    page.says("An unusually bad day.", "这一天明显差于平时。")
    page.says("“a” items found, day by day", "“a”找出的比例")
    assert all(
        key in (project.folder / "en/report.html").read_text("utf-8")
        for key in ("usually 90%</div>", "now 70%")
    )
    page.says("Find out what changed for “a” around 8 January 2027", "查明2027年1月8日前后“a”")
    outcome = project.run("render", "out/metrics.json", "--out", "all", "--format", "html,md,xlsx")
    assert english in outcome.out
    markdown = (project.folder / "all/summary.md").read_text("utf-8")
    assert "**An unusually bad day.**" in markdown
    assert "under its usual range on 1 of 1 days, on 8 January 2027" in markdown
    *_, last = openpyxl.load_workbook("all/tables.xlsx")["Timeline"].values
    assert (last[0].day, *last[1:5]) == (8, "Unusually low · Gate failed", 2000, 1, 0.85)
    evidence = read_built(project, "trends", GATED, "--date", day(8), code=1)
    evidence.says(
        "70.0%, against a usual 90.0%, or about 200 more missed",
        "为70.0%，平时为90.0%，相当于本次多漏判约200条",
    )
    evidence.says("85.0%, against a usual 95.0%…explains little or none", "为85.0%，平时为95.0%…几乎解释不了")
    tips = re.findall(r'data-tip="(.*?)"', (project.folder / "en/report.html").read_text("utf-8"))
    assert len(set(tips)) == 8
    assert tips[-1].startswith("8 January 2027: 85.0% right, of 2,000 items. Usual range: 9")


def test_an_unusually_good_day(project):
    page = replayed(project, [*WEEK, night(0.99)], "trends")
    page.says("## An unusually good day", "## 这一天明显好于平时")
    page.says("99.0%, against a usual 90.0%, or about 90 fewer missed", "少漏判约90条")
    page.says("8 January 2027…Unusually high…2,000…99.5%", "2027年1月8日…异常偏高…2,000…99.5%")


@pytest.mark.parametrize(
    ("days", "english", "chinese"),
    [
        (
            3,
            "Worse than usual since 8 January 2027: it finds 70% of the “a” items, against a usual 90%",
            "2027年1月8日以来一直差于平时",
        ),
        (
            6,
            "A lasting fall since 8 January 2027: it finds 70% of the “a” items, against a usual 90%",
            "2027年1月8日起持续偏低",
        ),
    ],
)
def test_since_when(project, days, english, chinese):
    page = replayed(project, WEEK + [night(0.7)] * days)
    page.says(english, chinese)
    first = page.metrics["history"]["signals"][0]
    assert [first[key] for key in ("kind", "metric", "label", "since")] == ["drop", "recall", "a", day(7)]


def test_a_shift_that_was_mended_stays_on_record(project):
    page = replayed(project, WEEK + [night(0.7)] * 6 + WEEK, "trends")
    page.says("8 January 2027. “a”…down from 90.0% to 70.0%", "2027年1月8日：“a”…从90.0%降至70.0%")
    assert [shift["began"] for shift in page.metrics["timeline"]["shifts"]] == [day(8)] * 2 + [day(14)] * 2


def test_a_slow_decline(project):
    page = replayed(project, [night(0.95 - 0.015 * n) for n in range(14)])
    page.says(
        "A slow decline since about 1 January…76% of the “a” items, against a usual 95%",
        "约从2027年1月1日起缓慢下滑",
    )


@pytest.mark.parametrize(
    ("found", "english", "chinese"),
    [
        (0.6, "The mix of classes explains all or nearly all of that…hard", "几乎全是类别构成所致：难判"),
        (
            0.5,
            "the fall would be 5 points; a harder mix accounts for the other 15 points",
            "降幅为5个…其余15个…难判",
        ),
    ],
)
def test_a_fall_is_split_between_the_mix_and_the_model(project, found, english, chinese):
    page = replayed(project, [*[night(0.6)] * 7, night(found, a=1600, b=400)])
    (page.says if found == 0.6 else page.never_says)(
        "## Look at the inputs first…harder mix", "## 请先查看输入数据"
    )
    page.says("mix of classes changed. “a” makes up 80.0%…against 50.0%", "“a”占全部记录的80.0%，此前为50.0%")
    read_built(project, "trends", CONFIG, "--date", day(8)).says(english, chinese)


@pytest.mark.parametrize(
    ("size", "english", "chinese"),
    [
        (
            200,
            "## Check that all the data arrived: …is 400, against about 2,000",
            "是否到齐：这一天的记录数量为400，平时约为2,000",
        ),
        (
            4000,
            "counted twice: …is 8,000, against about 2,000",
            "是否重复：这一天的记录数量为8,000，平时约为2,000",
        ),
    ],
)
def test_a_change_in_volume(project, size, english, chinese):
    page = replayed(project, [*WEEK, night(a=size, b=size)])
    page.says(english, chinese)
    page.says("within the usual range", "正常范围内")


def test_a_quiet_weekend_is_no_change_in_volume(project):
    small = night(a=200, b=200)
    page = replayed(project, [night(), small, small, *WEEK[:5], small])
    page.says("An ordinary day", "平常的一天")


@pytest.mark.parametrize("config", [CONFIG, GATED])
def test_the_first_days_claim_nothing_and_say_when_they_will(project, config):
    page = replayed(project, [night(0.9), night(0.7)], config=config)
    page.says("will be ready on 8 January 2027", "最早于2027年1月8日可用")
    page.says("Worse than earlier: …70% of the “a” items, against 90%", "“a”能找出70%，此前为90%")
    page.never_says("unusual", "差于平时")


def test_labels_that_are_still_arriving(project):
    config = GATED | {"gate": {"max_drop": 0.01, "min": {"accuracy": 0.9}}}
    page = replayed(project, [*WEEK, night(0.5, 300, 300, unlabelled=1400)], config=config)
    page.says(
        "## Wait for the labels: 30% of the items have one so far, against a usual 100%",
        "目前30%的记录有标注，平时为100%",
    )
    checks = read_built(project, "changes", config, "--date", day(8))
    checks.says("under the gate's floor, which does not count", "暂不计为未通过")
    page.never_says("all the data arrived", "数据是否到齐")


@pytest.mark.parametrize("sections", [["changes"], ["changes", "trends"]])
def test_paper_gives_a_fall_from_the_usual_range_once(project, sections):
    nights = [content.replace("a,,", "a,b,") for content in (*WEEK, night(0.7))]
    replayed(project, nights, config=GATED, code=1)
    metrics = project.build(GATED | {"output": {"sections": sections}}, "--date", day(8), code=1)
    page = read_printed(project, Reading("", "", metrics))
    assert len(re.findall(r"“a” items found.*70\.0%", page.english)) == 1
