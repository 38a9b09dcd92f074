"""A class's advice follows from its rates."""

import pytest

from tests.narrate.reading import read, read_checked
from tests.narrate.sections.test_summary import EVERY_VERDICT


def test_each_verdict_has_its_advice(project):
    page = read(project, "classes", EVERY_VERDICT)
    page.says("1 of 4 meets both targets", "4个类别中有1个达到两项目标")
    page.says("Trust it when it says “a”, and use it to screen", "判为“a”的可以直接采信，也可以用模型初筛")
    page.says(
        "Trust it when it says “b”, but do not count on it", "判为“b”的可以直接采信，但不能指望模型找全"
    )
    page.says("narrow a pile down to likely “c”", "可先用模型筛出疑似“c”")
    page.says("Sort “d” by hand: the model is wrong too often", "“d”须人工处理：模型错得多")
    page.says(
        "| c | Good for a first pass | 60.0% | 90.0% | 1,000", "| c | 适合做初筛 | 60.0% | 90.0% | 1,000"
    )
    page.says("calls “c”, about 60 really are", "被判为“c”的记录，约60条属实")
    page.says("really are “c”, it finds 90…other 10 as “d”", "实为“c”的记录，能找出90条…其余10条被误判为“d”")
    page.says(
        "right on 900 of 1,500 such answers; found 900 of 1,000",
        "判为此类1,500条，实为此类1,000条，判对900条",
    )
    page.says("never seen to say “b” wrongly", "被判为“b”的记录未见错判")


def test_misses_are_put_down_to_their_causes(project):
    page = read(project, "classes", "a,a,700 / a,,200 / a,b,70 / a,c,30 / b,b,500 / c,c,500")
    page.says(
        "cannot decide on 20 and misjudges 10, most often as “b”", "20条未判定，10条被误判，最常被判为“b”"
    )
    page.says("Missed: 200 unanswered, 100 misjudged", "未判定200条，误判100条")


def test_a_class_that_never_occurs_is_told_from_one_that_is_never_predicted(project):
    page = read(project, "classes", "a,a,500 / b,c,500", classes=["a", "b", "c"])
    page.says("Sort “b” by hand: the model never gives this answer", "“b”须人工处理：模型从未判出过")
    page.says("Nothing can be said of “c”: none of these", "“c”无从评价：这批")


def test_only_a_verdict_within_reach_of_chance_is_provisional(project):
    rows = "a,a,5000 / b,b,84 / b,a,16"
    page = read(project, "classes", rows)
    page.says("provisional; about … more “b” items would probably settle it", "暂定的，再有约…条实为“b”")
    page.never_says("more “a” items", "实为“a”的记录即可确定")
    read(project, "summary", rows).says("Collect more “b” items", "补充“b”的样本")


@pytest.mark.parametrize(
    ("mistakes", "english", "chinese"),
    [
        ("a,b,5 / a,c,5", "the other 10 as “b” and “c”.", "其余10条被误判为“b”和“c”。"),
        ("a,b,3 / a,c,5 / a,d,2", "as various classes, such as “c” and “b”", "被误判为“c”和“b”等多个类别"),
        (
            "a,b,4 / a,c,3 / a,d,2 / a,,1",
            "on 1, and misjudges 9 as various",
            "1条未判定，9条被误判为“b”和“c”等",
        ),
    ],
)
def test_no_class_is_the_usual_mistake_without_a_clear_lead(project, mistakes, english, chinese):
    page = read(project, "classes", f"a,a,90 / {mistakes} / b,b,50 / c,c,50 / d,d,50")
    page.says(english, chinese)
    page.never_says("most often", "最常")


def test_the_heading_counts_provisional_verdicts_apart(project):
    page = read(project, "classes", "a,a,5000 / b,b,84 / b,a,16")
    page.says("1 of 2 meets both targets, and 1 more provisionally", "有1个达到两项目标，另有1个暂定达标")
    read(project, "classes", "a,a,20 / b,b,20").says("2 of 2 provisionally meet", "有2个暂定达到")


@pytest.mark.parametrize(
    ("right", "english", "chinese"),
    [
        (0, "“a” by hand: the model is always wrong", "“a”须人工处理：模型判为这一类的全都错了"),
        (20, "more readily when it is false than when it is true", "实际不是这一类的反而更容易"),
        (48, "hardly more readily when it is true than when it is false", "并不比其他的更容易"),
    ],
)
def test_a_model_below_chance_is_told_from_one_at_chance(project, right, english, chinese):
    page = read(project, "classes", f"a,a,{right} / a,b,{100 - right} / b,b,{right} / b,a,{100 - right}")
    page.says(english, chinese)
    (page.says if right < 40 else page.never_says)("worse than guessing", "不如随机猜测")
    assert page.metrics["classes"][0]["verdict"]["reason"] == "no_better_than_chance"


def test_page_one_and_the_audit_ask_for_the_same_checks(project):
    checks, population = "a,95,5 / b,0,100", {"a": 1000, "b": 1000}
    page = read_checked(project, "summary", checks, population, positive="a")
    more = page.metrics["classes"][0]["verdict"]["more_items"]
    page.says(f"about {more:,} more checks would probably settle it", f"再抽查约{more:,}条，多半就能确定")
    read_checked(project, "audit", checks, population).says(f"Another {more:,} checks", f"再抽查{more:,}条")


def test_more_of_each_class_promises_fewer_verdicts_than_it_may_settle(project):
    page = read(project, "summary", " / ".join(f"{label},{label},30" for label in "abcde"))
    page.says("each class would probably settle at least 4 of", "多半能确定至少4个类别")


def test_more_items_are_asked_for_even_where_no_number_can_be_promised(project):
    page = read(project, "summary", "a,a,5000 / b,b,8 / b,a,2")
    page.says("There are too few to judge “b” by", "“b”的数量太少")


def test_only_a_rate_near_its_target_is_said_to_be_so(project):
    near = "so near its target", "与目标太接近"
    read(project, "classes", "a,a,800 / a,b,200 / b,b,5000").says(*near)
    page = read_checked(project, "classes", "a,98,2 / b,90,10", {"a": 2000, "b": 8000})
    assert page.metrics["classes"][1]["verdict"]["too_close"]
    page.never_says(*near)
