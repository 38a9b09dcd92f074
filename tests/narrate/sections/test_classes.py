"""A class's advice follows from its rates."""

import pytest

import reportgen
from reportgen.narrate.sections import classes
from reportgen.narrate.story import Story
from tests.narrate.front.test_uses import EVERY_VERDICT
from tests.narrate.reading import read, read_checked, read_printed


def test_each_verdict_has_its_advice(project):
    page = read(project, "classes", EVERY_VERDICT)
    page.says("1 of 4 meets both targets", "4个类别中有1个达到两项目标")
    page.says(
        "right at least 90% of the time…find at least 80%…only defaults", "至少90%属实…至少找出80%…默认值"
    )
    page.says("| a | Take its answer unchecked, and count on it", "| a | 判定可直接采用，也可以指望")
    page.says("| b | Take its answer unchecked, but do not count on it", "| b | 判定可直接采用，但不能指望")
    page.says("| c | Let it narrow the pile", "| c | 先让模型缩小范围")
    page.says("| d | Leave these to people", "| d | 交给人工处理")
    page.says(
        "| c | Good for a first pass | 60.0% | 90.0% | 1,000", "| c | 适合做初筛 | 60.0% | 90.0% | 1,000"
    )
    page.says("calls “c”, about 60 really are", "被判为“c”的记录，约60条属实")
    page.says("really are “c”, it finds 90…other 10 for “d”", "实为“c”的记录，能找出90条…其余10条被误判为“d”")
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
    page.says("are “b”…\nIt never gives this answer", "实为“b”…\n模型从未判出过")
    page.says("calls “c”…\nNone of these items really is one", "判为“c”…\n这批记录中没有真正属于")


def test_only_a_verdict_within_reach_of_chance_is_provisional(project):
    rows = "a,a,5000 / b,b,84 / b,a,16"
    page = read(project, "classes", rows)
    page.says("could change the verdict, as it could for “b”.", "结论可能改变，“b”属于")
    page.says("About … more “b” items would probably give a firm verdict", "再有约…条实为“b”")
    page.never_says("more “a” items", "实为“a”的记录即可确定")
    read(project, "summary", rows).says("Collect more “b” items", "补充“b”的样本")


@pytest.mark.parametrize(
    ("mistakes", "english", "chinese"),
    [
        ("a,b,5 / a,c,5", "the other 10 for “b” and “c”.", "其余10条被误判为“b”和“c”。"),
        ("a,b,3 / a,c,5 / a,d,2", "for various classes, such as “c” and “b”", "被误判为“c”和“b”等多个类别"),
        (
            "a,b,4 / a,c,3 / a,d,2 / a,,1",
            "on 1, and takes 9 for various",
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
        (0, "it is always wrong", "模型判为这一类的全都错了"),
        (20, "more readily when it is false than when it is true", "实际不是这一类的反而更容易"),
        (48, "hardly more readily when it is true than when it is false", "并不比其他的更容易"),
    ],
)
def test_a_model_below_chance_is_told_from_one_at_chance(project, right, english, chinese):
    page = read(project, "classes", f"a,a,{right} / a,b,{100 - right} / b,b,{right} / b,a,{100 - right}")
    page.says(english, chinese)
    (page.says if right < 40 else page.never_says)("worse than guessing", "不如随机猜测")
    assert page.metrics["classes"][0]["verdict"]["reason"] == "no_better_than_chance"


def test_more_of_each_class_promises_fewer_verdicts_than_it_may_settle(project):
    page = read(project, "summary", " / ".join(f"{label},{label},30" for label in "abcde"))
    page.says("each class would probably settle at least 4 of", "多半能确定至少4个类别")


def test_more_items_than_anyone_would_label_are_not_asked_for(project):
    page = read(project, "summary", " / ".join(f"c{n},c{n},30" for n in range(150)))
    page.never_says("Test it on more", "多半能确定")


def test_more_items_are_asked_for_even_where_no_number_can_be_promised(project):
    page = read(project, "summary", "a,a,5000 / b,b,8 / b,a,2")
    page.says("There are too few to judge “b” by", "“b”的数量太少")


def test_only_a_rate_near_its_target_is_said_to_be_so(project):
    near = "so near its target", "与目标太接近"
    read(project, "classes", "a,a,800 / a,b,200 / b,b,5000").says(*near)
    page = read_checked(project, "classes", "a,98,2 / b,90,10", {"a": 2000, "b": 8000})
    assert page.metrics["classes"][1]["verdict"]["too_close"]
    page.never_says(*near)


@pytest.mark.parametrize(
    ("mistakes", "english", "chinese"),
    [
        ("b,a,200", "The other 20 are “b”.", "其余20条实为“b”。"),
        ("b,a,95 / c,a,105", "The other 20 are “c” and “b”.", "其余20条实为“c”和“b”。"),
        ("b,a,20 / c,a,180", "The other 20 are most often “c”.", "其余20条中，实为“c”的最多。"),
        (
            "b,a,70 / c,a,60 / d,a,70",
            "20 are of various classes, such as “b” and “d”",
            "20条实为“b”和“d”等多个类别",
        ),
    ],
)
def test_a_card_says_what_is_wrongly_given_its_answer(project, mistakes, english, chinese):
    page = read(project, "classes", f"a,a,800 / a,d,50 / {mistakes} / b,b,500 / c,c,500 / d,d,500")
    page.says(f"calls “a”, about 80 really are…{english}", f"被判为“a”的记录，约80条属实…{chinese}")
    page.says("really are “a”, it finds 94…other 6 for “d”", "实为“a”的记录，能找出94条…6条被误判为“d”")


@pytest.mark.parametrize(
    ("others", "english", "chinese"),
    [
        (
            8600,
            "In 100 items there are about 10 “a”, and it flags 13",
            "每100条记录中约有10条是“a”，模型会标出13条",
        ),
        (
            98600,
            "In 1,000 items there are about 10 “a”, and it flags 13",
            "每1,000条记录中约有10条是“a”，模型会标出13条",
        ),
    ],
)
def test_a_first_pass_is_told_at_the_real_share_of_the_class(project, others, english, chinese):
    page = read(project, "classes", f"a,a,900 / a,b,100 / b,a,400 / b,b,{others}")
    page.says(english, chinese)
    page.never_says("already 90%", "已占90%")


def test_advice_for_ten_classes_stands_once_and_paper_describes_those_in_need(project):
    rows = " / ".join(f"c{n},c{n},900" for n in range(10)) + " / weak,weak,500 / weak,,500"
    page = read(project, "classes", rows)
    assert (page.english.count("count on it to find them."), page.english.count("that really are")) == (1, 11)
    page.says("It does worst on “weak”.", "表现最差的是“weak”。")
    page = read_printed(project, page)
    page.says("| c0, c1, …c9 | Take its answer", "| c0、c1…c9 | 判定可直接采用")
    page.says("The 3 of 11 classes that most need attention…\nweak", "最需要关注的3个。\nweak")
    assert page.english.count("that really are") == 3


def test_the_only_class_gets_no_advice_to_trust_its_answer(project):
    page = read(project, "classes", "a,a,950 / a,,50")
    page.says("but not whether its answer can be trusted", "看不出判得准不准")
    page.never_says("unchecked", "直接采用")


def test_a_card_keeps_to_100_near_a_target_and_beside_a_slight_part(project):
    page = read(project, "classes", "a,a,899 / b,a,101 / a,b,48 / a,,3 / b,b,5000")
    page.says(
        "Of 100 items that it calls “a”, about 89.9…The other 10.1 are",
        "每100条被判为“a”…约89.9条…其余10.1条",
    )
    page.says("Of 100 that really are “a”, it finds 95…the other 5 for “b”", "每100条实为“a”…95条…其余5条")


@pytest.mark.parametrize(("checks", "is_told"), [("a,98,2 / b,90,10", True), ("a,92,8 / b,1,99", False)])
def test_a_verdict_that_may_be_guesswork_says_why_it_is_provisional(project, checks, is_told):
    page = read_checked(project, "classes", checks, {"a": 2000, "b": 8000})
    assert not page.metrics["classes"][0]["verdict"]["firm"]
    (page.says if is_told else page.never_says)("not yet sure that the model beats", "还不能肯定模型")


def test_the_chart_keeps_its_lowest_dot_clear_of_the_regions_names(example):
    chart = classes.section(Story(reportgen.load(example("router", "json"))._result)).parts["chart"]
    lowest = min(dot.y for dot in chart.dots)
    assert (
        chart.height * (lowest - chart.y.low) / (chart.y.high - chart.y.low) > 2.1
    )  # ems: a name and half a dot
