"""Data on which a plausible page one would mislead."""

from dataclasses import replace

import pandas as pd
import pytest

import reportgen
from reportgen.narrate import front
from reportgen.narrate.cards import card
from reportgen.narrate.story import Room, Story
from reportgen.result.values import Estimate
from tests.narrate.front.glance import of_result


def judged(rows, header="actual,predicted", **keys):
    """The result for rows that each end in how often they occur."""
    cells = [row.split(",") for row in rows.split(" / ")]
    frame = pd.DataFrame([row[:-1] for row in cells for _ in range(int(row[-1]))], columns=header.split(","))
    return reportgen.evaluate(frame, **keys)._result


def compared(rows, **keys):
    return judged(rows, "actual,predicted,old", baseline={"columns": {"predicted": "old"}}, **keys)


def days(usual, last, **keys):
    """Twenty days of the same rows, and one more."""
    rows = (
        f"2026-01-{day:02},{row}"
        for day in range(1, 22)
        for row in (usual if day < 21 else last).split(" / ")
    )
    return of_result(judged(" / ".join(rows), "day,actual,predicted", time_column="day", **keys))


def test_unanswered_items_count_against_it_though_none_has_a_label():
    result = judged("a,a,360 / b,a,40 / b,b,400 / ,,200")
    accuracy = result.overall.accuracy
    assert accuracy.value == pytest.approx(760 / 1000)
    assert accuracy.low < accuracy.value < accuracy.high <= result.overall.coverage.value
    of_result(result).says("76 right, 4 wrong, 20 no answer", "76 判对, 4 判错, 20 未判定")


def test_a_gate_passed_on_too_little_is_no_advice_to_release():
    result = compared("a,a,a,3 / b,b,b,3", gate={"max_drop": 0.01})
    of_result(result).says("# The gate passed: there is no clear change", "# 已通过门禁：")
    assert front.page(Story(result)).decision.answer.tone == ""


def test_no_class_is_both_better_and_worse():
    rows = "a,a,a,500 / a,a,b,400 / b,a,b,400 / b,b,b,500"
    page = of_result(compared(rows))
    page.says("worse than the baseline on “…”, and better on other measures", "不如基线，其他指标则更好")
    of_result(compared(rows, gate={"max_drop": 0.01})).never_says("did get better", "确有改善")


def test_no_clear_change_is_not_backed_by_a_range_that_shows_one():
    result = compared("a,a,a,900 / a,b,a,3 / b,b,b,900")
    of_result(result).says("the true change is probably", "真实变化很可能")
    accuracy = replace(result.comparison.accuracy, high=-0.0001)
    page = of_result(replace(result, comparison=replace(result.comparison, accuracy=accuracy)))
    page.says("which could still be chance", "仍可能只是随机波动")


def test_a_figure_that_the_gate_lacks_is_explained():
    page = of_result(judged("a,b,50 / b,b,50", gate={"classes": {"a": {"precision": 0.5}}}))
    page.says("The data lacks the labels or the answers", "数据中缺少")


def test_an_undecided_gap_is_not_put_down_to_a_class():
    gate = {"max_gap": [{"column": "shop", "class": "a", "recall": 0.05}]}
    result = judged("a,a,x,9 / a,a,y,9 / b,b,y,9", "actual,predicted,shop", slices=["shop"], gate=gate)
    of_result(result).says("could not decide on the gap by shop.", "门禁对不同shop之间的差距未能")


EVEN = "a,a,980 / a,b,20 / b,b,980 / b,a,20"


def test_trust_that_will_not_hold_in_use_is_the_last_thing_shed():
    result = judged(EVEN, class_mix={"a": 0.01})
    of_result(result).says("In use, do not take “a” unchecked", "实际使用时，“a”的判定不可直接采信")
    of_result(judged(EVEN, class_mix={"a": 0.4})).never_says("do not take", "不可直接采信")
    pages = [front.page(Story(result, Room(words, "tight"))) for words in range(0, 213, 4)]
    assert any(page.asides and not page.classes for page in pages)
    assert all(page.asides for page in pages if page.steps or page.classes)


def test_with_no_answers_there_is_one_thing_to_do():
    page = of_result(judged("a,,90 / b,,10", costs={"wrong": 3, "no_answer": 1}))
    page.says("1. Find out why no item got an answer", "1. 查明为什么没有一条")
    page.never_says("2. ", "2. ")


def test_there_is_always_something_to_do():
    perfect = "a,a,900 / b,b,900"
    of_result(judged(perfect)).says("1. Check it again on new items", "1. 定期用新的记录复查")
    failed = of_result(judged(perfect, gate={"min": {"accuracy": 0.9999}, "prove_floors": True}))
    failed.says("1. Mend what failed", "1. 解决未通过的问题")


def test_the_first_step_is_the_headlines():
    rows = "a,a,a,x,500 / a,b,a,y,300 / a,a,a,y,200 / b,b,b,x,500 / b,b,b,y,500"
    keys = {"baseline": {"columns": {"predicted": "old"}}, "slices": ["shop"], "gate": {"max_drop": 0.01}}
    page = of_result(judged(rows, "actual,predicted,old,shop", positive="a", **keys))
    page.says("1. Find out why more “a” items", "1. 查明为什么更多“a”")
    page.says("2. Look into the items where shop", "2. ")


def ranked(rows, **keys):
    models = [{"model": name, "columns": {"predicted": name}} for name in "AB"]
    return of_result(judged(rows, "actual,A,B", models=models, **keys))


def test_tied_models_leave_a_way_to_choose():
    ranked("a,a,a,90 / b,b,b,90").says("1. Of those that are tied, take the cheapest", "1. 在并列的模型中")
    ranked("a,a,a,50 / a,a,b,40 / b,b,b,90").never_says("that are tied", "在并列的模型中")


def test_a_baseline_that_fails_the_gate_is_not_to_be_kept():
    rows = "a,a,a,500 / a,a,b,300 / b,b,b,60 / b,a,b,40"
    page = ranked(rows, baseline={"model": "A"}, gate={"classes": {"b": {"recall": 0.9}}})
    page.says("# Choose “B”: it is the only model that passes", "# 建议选用“B”")


def test_a_day_is_ordinary_only_against_a_range_that_could_show_otherwise():
    few, many = "a,a,1 / b,b,1", "a,a,190 / a,b,10 / b,b,200"
    days(few, few).says("# Hard to tell if this day is ordinary", "# 难以判断这一天是否正常")
    page = days(many, many)
    page.says("# An ordinary day", "# 平常的一天")
    page.says("This day it gets 97.5% of the items right", "这一天判对了97.5%")


def test_missing_data_is_told_beside_a_failed_gate():
    page = days("a,a,190 / a,b,10 / b,b,200", "a,a,19 / a,b,1 / b,b,20", gate={"min": {"accuracy": 0.99}})
    page.says(
        "Check that all the data arrived: this day's number of items is 40", "到齐：这一天的记录数量为40"
    )


def test_the_squares_add_up_where_a_stored_accuracy_exceeds_the_share_answered():
    result = judged("a,a,360 / b,a,40 / b,b,400 / ,,200")
    overall = replace(result.overall, accuracy=Estimate(0.95))
    of_result(replace(result, overall=overall)).says(
        "Of 100 items: 95 right, 5 no answer", "95 判对, 5 未判定"
    )


def test_a_card_promises_no_perfection_without_a_range():
    story = Story(judged("a,a,900 / b,b,900"))
    class_ = story.classes["a"]
    assert "100% of the time (probably" in card(story, class_, [], "").answers.plain
    assert "100%" not in card(story, replace(class_, precision=Estimate(1.0)), [], "").answers.plain


def test_accuracy_is_no_comfort_where_one_class_is_nearly_everything():
    rare = "a,a,380 / a,b,4 / b,b,8 / b,a,8"
    hollow = "says little of the other classes, as 96% of the items are “a”", "96%的记录都是“a”，这说明不了"
    days(rare, rare).says(*hollow)
    of_result(compared("a,a,a,960 / b,b,b,20 / b,a,a,20")).says(*hollow)
    of_result(judged("a,a,920 / b,b,40 / c,c,40")).says("always answering “a” would get 92%", "也能判对92%")
    days(EVEN, EVEN).never_says("says little", "说明不了")


def test_a_headline_leaves_no_class_to_be_taken_as_trusted():
    rows = "a,a,900 / b,b,900 / c,b,400 / c,c,400 / c,,400 / d,d,2"
    of_result(judged(rows)).says("# Trust…confirm “b”; do not trust “d” yet.", "# …须人工确认；“d”尚无结论。")


def test_a_handful_is_told_as_it_was_counted():
    result = judged("a,a,7 / a,b,1 / b,b,9", positive="a")
    page = of_result(result)
    page.says("finds 7 of 8 real “a” items (probably 53% to 99%)", "实为“a”的8条中找出了7条")
    page.says("Of the 8 items that really are “a”: 7 found, 1 missed", "实为“a”的8条记录中: 7 找出, 1 漏掉")
    page.never_says("100 items", "每100")
    assert [row.squares for row in front.page(Story(result)).decision.answer.picture.rows] == [8, 7]
    of_result(compared("a,a,a,7 / b,b,a,2")).says("Now, going by only 9 seen", "现在（仅依据9条）")


def test_a_few_unanswered_items_are_not_worth_a_step():
    of_result(judged("a,a,1000 / a,,11 / b,b,3600")).never_says("get no answer", "为何有")
    of_result(judged("a,a,100 / a,,11 / b,b,3600")).says("get no answer. It misses no others", "遗漏全在于此")


def test_a_rival_that_is_better_on_one_class_is_a_step_unless_it_fails_the_gate():
    rows = "a,a,a,700 / a,a,b,200 / b,b,b,50 / b,a,b,50"
    ranked(rows).says("1. If finding “b” items matters most, consider “B”", "1. 如果最看重找全“b”，可考虑“B”")
    ranked(rows, gate={"min": {"accuracy": 0.9}}).never_says("consider", "可考虑")


def test_classes_to_do_by_hand_are_a_step_when_no_mistake_stands_out():
    wrong = (f"c{n},c{(n + step) % 30},10" for n in range(30) for step in range(1, 21))
    rows = " / ".join([*wrong, *(f"c{n},c{n},200" for n in range(30)), "y,y,1000 / z,z,1000"])
    of_result(judged(rows)).says(
        "1. Send its answers for the 30 “Do by hand” classes…86% of its answers, and 100%",
        "1. 把判为那30个…占全部判定的86%，占全部错判的100%",
    )


def test_models_are_not_called_alike_while_a_large_change_is_possible():
    of_result(compared("a,a,a,9 / a,b,a,3 / b,b,b,9")).says("# Do not decide by this yet", "# 暂勿据此决定")
    of_result(compared("a,a,a,900 / a,b,a,3 / b,b,b,900")).says("# Choose on other", "# 请按其他因素")


def test_a_merged_class_is_one_cause_and_its_parts_share_its_fate():
    rows = "a,a,old,500 / a,c,old,400 / c,c,c,900"
    baseline = {"columns": {"predicted": "old"}, "merge": {"old": ["a"]}}
    page = of_result(judged(rows, "actual,predicted,old", baseline=baseline, gate={"max_drop": 0.01}))
    page.says("| a | Failed as “old”", "| a | 按“old”计未通过")
    page.says("takes “old” and “a” as one class", "把“old”和“a”视为同一类")
    page.never_says("Also failed", "另一项未通过")
