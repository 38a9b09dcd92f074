"""Better, worse or the same, and each check of the gate."""

import json
from dataclasses import replace

import numpy as np
import pytest

import reportgen
from benchmarks.gate import paired_night
from reportgen.compute.compare.gate import judge_gate
from reportgen.config.gate import Gate
from reportgen.narrate.digest import digest
from reportgen.narrate.sections import changes
from reportgen.narrate.story import Story
from reportgen.result.changes import Change
from tests.narrate.reading import read, read_compared, read_printed, read_scaled

WORSE = "a,a,690,a / a,,200,a / a,a,10, / a,,100, / b,b,1000,b"  # recall of a: 89% before, 70% now
BETTER = "a,a,690,a / a,a,200, / a,,10,a / a,,100, / b,b,1000,b"
SAME = "a,a,900,a / a,a,10, / a,,12,a / b,b,1000,b"
MIXED = "a,a,800,a / a,,200,a / b,b,700,b / b,b,300,"


def test_a_fall_is_worse(project):
    page = read_compared(project, "changes", WORSE)
    page.says("## Worse than the baseline on “a”", "## 与基线相比，“a”变差")
    page.says(
        "“a” items found (recall) | 89.0% | 70.0% | <bad>−19.0 worse",
        "（召回率） | 89.0% | 70.0% | <bad>−19.0 变差",
    )
    page.says("The verdict changed for “a”;", "“a”的结论变了")
    page.says("fixes 10 items…breaks 200", "有10条记录原先没判对，现在判对了；有200条原先判对")
    page.says("(accuracy) | 94.5% | 85.0% | <bad>−9.5 worse", "| 94.5% | 85.0% | <bad>−9.5 变差")
    page.says("| a | Can be relied on | Right when it says so |", "| a | 可放心使用 | 判出即可信 |")
    page.says("Really “a”, answer “a”: −19.0 points", "实为“a”，结果为“a”：−19.0个百分点")
    page.never_says("<good>", "<good>")


def test_a_rise_is_better(project):
    page = read_compared(project, "changes", BETTER)
    page.says("## Better than the baseline on “a”", "## 与基线相比，“a”变好")
    page.says(
        "(recall) | 70.0% | 89.0% | <good>+19.0 better", "（召回率） | 70.0% | 89.0% | <good>+19.0 变好"
    )
    page.says("fixes 200 items…breaks 10", "有200条记录原先没判对，现在判对了；有10条原先判对")
    page.says("| 85.0% | 94.5% | <good>+9.5 better", "| 85.0% | 94.5% | <good>+9.5 变好")
    page.never_says("<bad>", "<bad>")


def test_a_wobble_is_no_change(project):
    page = read_compared(project, "changes", SAME)
    page.says("## No real change from the baseline", "## 与基线相比没有实质变化")
    page.never_says("<bad>", "<bad>")


def test_a_trade_names_the_loser_and_the_winner(project):
    page = read_compared(project, "changes", MIXED)
    page.says("Worse than the baseline on “a”, better on “b”", "“a”变差，“b”变好")
    read_compared(project, "summary", MIXED).says("on “a”, and better on “b”", "“a”不如基线，“b”则更好")


def test_floors_are_met_missed_or_unproven(project):
    gate = {
        "min": {"accuracy": 0.95, "coverage": 0.9},
        "classes": {"a": {"recall": 0.78}},
        "prove_floors": True,
    }
    page = read(project, "changes", "a,a,80 / a,b,20 / b,b,100", gate=gate, code=1)
    page.says("## The gate failed", "## 未通过质量门禁")
    page.says("<bad>Failed |…90.0%, below the gate's floor of 95%", "<bad>未通过 |…90.0%，低于下限95%")
    page.says("<good>Passed |…100%, which meets the gate's floor of 90%", "<good>通过 |…100%，达到下限90%")
    page.says(
        "<bad>Failed |…80.0%, but it could be as low as 71.1%, so the floor of 78% is not proven",
        "<bad>未通过 |…80.0%，但实际可能低至71.1%，不足以证明达到下限78%",
    )
    page = read(project, "changes", "a,a,80 / b,b,100", gate={"min": {"accuracy": 0.95}})
    page.says("## The gate passed", "## 已通过质量门禁")


def test_a_drop_is_within_or_beyond_what_is_allowed(project):
    page = read_compared(project, "changes", WORSE, gate={"max_drop": 0.1}, code=1)
    page.says(
        "Failed |…down 19 points, more than the 10 points allowed.",
        "未通过 |…下降19个百分点，超过允许的10个百分点。",
    )
    page.says("Passed |…down 9.5 points, within the 10 points", ">通过 |…下降9.5个百分点，未超过允许的10个")
    page = read_compared(project, "changes", BETTER, gate={"max_drop": 0.1})
    page.says("Passed |…(accuracy): no drop.", ">通过 |…没有下降。")
    page = read_compared(project, "changes", SAME, gate={"max_drop": 0.0})
    page.says("<doubt>Unsure |…but this could be chance", "<doubt>存疑 |…但可能只是随机波动")


def test_estimated_counts_are_marked(project):
    page = read_scaled(project, read_compared(project, "changes", WORSE))
    page.says("fixes ≈10 items…breaks ≈200", "有≈10条记录原先没判对，现在判对了；有≈200条")


def test_the_heatmap_colours_a_change_by_whether_it_is_for_the_better(project):
    read_compared(project, "changes", "a,a,800,a / a,b,200,a / b,b,700,b / b,b,300,a")
    # The page holds the colours only inside a picture.
    heatmap = changes.section(Story(reportgen.load("out")._result)).parts["heatmap"]
    hues = {(heatmap.rows[cell.row], heatmap.columns[cell.column]): cell.hue for cell in heatmap.cells}
    assert hues == {("a", "a"): "wrong", ("a", "b"): "wrong", ("b", "b"): "right", ("b", "a"): "right"}


def test_little_data_does_not_show_that_nothing_changed(project):
    page = read_compared(project, "summary", "a,a,17,a / a,b,3,a / b,b,20,b")
    page.says("no clear change from the baseline…cannot rule one out", "没有明显变化…不能排除")
    page.never_says("o real change", "没有实质变化")
    page = read_compared(project, "summary", "a,a,700,a / a,a,200, / b,b,7,b / b,,3,b")
    page.says("better than the baseline on “a”, though not every drop", "不能排除某些方面有所下降")


def test_answering_more_often_is_not_called_better_as_a_whole(project):
    wrong = " / ".join(f"a,c{c},2, / c{c},c{c},50,c{c}" for c in range(10))
    page = read_compared(project, "changes", f"a,a,500,a / {wrong}")
    page.says("## Better than the baseline on the share of items that get an answer", "给出判定的比例变好")


@pytest.mark.parametrize(
    ("before", "after", "items", "said"),
    [
        (380, 309, 400, "| 95.0% | 77.3% | <bad>−17.7 worse"),
        (287, 232, 300, "| 95.7% | 77.3% | <bad>−18.4 worse"),
        (300, 240, 300, "| 100% | 80.0% | <bad>−20.0 worse"),
    ],
)
def test_a_change_adds_up_as_printed(project, before, after, items, said):
    rows = f"a,a,{after},a / a,,{before - after},a / a,,{items - before}, / b,b,100,b"
    assert said in read_compared(project, "changes", rows).english


def test_drops_that_chance_gives_are_counted_and_not_listed(project):
    rows = " / ".join(f"c{c},c{c},90,c{c} / c{c},,{4 - c % 2 * 2},c{c} / c{c},c{c},3," for c in range(20))
    page = read_compared(project, "summary", rows, gate={"max_drop": 0.01})
    page.says("10 drops over the limit pass", "有10项降幅超限")
    page = read_compared(project, "changes", rows, gate={"max_drop": 0.01})
    page.says(
        "In 10 checks of a class the drop is over the 1 point allowed", "有10项针对单个类别的检查，降幅虽超过"
    )
    page.never_says("(recall): down", "（召回率）下降")
    total = len(page.metrics["gate"]["checks"])
    page.says(f"passed {total} of {total} checks", f"共{total}项检查，通过{total}项")


def test_a_new_class_that_is_wholly_missed_is_the_news(project):
    project.write("old.json", json.dumps(read(project, "changes", "a,a,9000 / b,b,9000").metrics))
    keys = {"baseline": {"result": "old.json"}, "gate": {"max_drop": 0.01}}
    page = read(project, "summary", "a,a,9000 / b,b,9000 / c,,20", code=1, **keys)
    page.says("“c” is new since the baseline, and the model misses all 20", "新类别，其20条记录模型全部漏判")
    page.never_says("o real change", "没有实质变化")


def test_a_comparison_without_figures_says_so():
    result = paired_night(np.random.default_rng(0), 3)
    blank = Change(None, None, None, None, None)
    classes = tuple(replace(row, precision=blank, recall=blank) for row in result.comparison.classes)
    result = replace(result, comparison=replace(result.comparison, accuracy=blank, classes=classes))
    result = replace(result, gate=judge_gate(Gate(max_drop=0.01), result, {}))
    assert "cannot be compared" in digest(result).headline.plain
    assert [(check.status, check.reason) for check in result.gate.checks] == [("unsure", "undefined")]
    assert changes.section(Story(result)).parts["classes"] is None


def test_paper_has_every_failed_check_and_real_change_and_counts_the_rest(project):
    gate = {"max_drop": 0.1, "min": {"accuracy": 0.5, "coverage": 0.5, "macro_f1": 0.5}}
    page = read_printed(project, read_compared(project, "changes", WORSE, gate=gate, code=1))
    page.says("(recall) | 89.0% | 70.0%", "（召回率） | 89.0% | 70.0%")
    page.says("Failed | “a” items found", "未通过 | “a”被找出")
    total = len(page.metrics["gate"]["checks"])
    page.says(f"passed {total - 1} of {total} checks", f"共{total}项检查，通过{total - 1}项")
    page.never_says("Verdict before", "原结论")
