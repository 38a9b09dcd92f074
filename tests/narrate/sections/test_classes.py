"""A class's advice follows from its rates."""

from tests.narrate.reading import read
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
    page.says("| c | Screen only | 60.0% | 90.0% | 1,000", "| c | 只可初筛 | 60.0% | 90.0% | 1,000")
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
    page.says("provisional; about … more “b” items would settle it", "暂定的，再有约…条实为“b”")
    page.never_says("more “a” items", "实为“a”的记录即可确定")
    read(project, "summary", rows).says("Collect more “b” items", "补充“b”的样本")
