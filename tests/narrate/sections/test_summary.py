"""Page one says what the figures say."""

import json

import pytest

from reportgen.narrate.answer import byline
from reportgen.narrate.story import Story
from reportgen.result import Result
from reportgen.result.values import adapter
from tests.narrate.reading import read, read_checked, read_compared

# Precision and recall: a 100% and 100%, b 100% and 50%, c 60% and 90%, d 40% and 40%.
EVERY_VERDICT = "a,a,1000 / b,b,500 / b,d,500 / c,c,900 / c,d,100 / d,d,400 / d,c,600"


def test_each_class_is_put_to_the_use_that_its_rates_allow(project):
    page = read(project, "summary", EVERY_VERDICT)
    page.says("trusted for 2 of 4 classes: “a” and “b”.", "有2个类别的判定可以直接采信：“a”和“b”。")
    page.says("But it misses too many “b” items", "不过“b”漏得太多")
    page.says("For “c”, use it only to screen", "“c”只能用模型初筛")
    page.says("Sort “d” by hand.", "“d”须人工处理。")
    page.says("“d” cannot be believed: it is right only 40%", "判为“d”的结果不可信：其中只有40%属实")
    page.says("| a | Can be relied on | 100% | 100% | 1,000", "| a | 可放心使用 | 100% | 100% | 1,000")
    page.says("| b | Right when it says so | 100% | 50% |", "| b | 判出即可信 | 100% | 50% |")
    page.says("| c | Good for a first pass | 60% | 90% |", "| c | 适合做初筛 | 60% | 90% |")
    page.says("| d | Do by hand | 40% | 40% |", "| d | 须人工处理 | 40% | 40% |")
    page.says("best on “a”, and worst on “d”", "最好的是“a”，最差的是“d”")
    page.says("right at least 90% of the time…finds at least 80%", "至少90%正确…至少80%能被找出")
    page.never_says("provisional", "暂定")


@pytest.mark.parametrize(
    ("rows", "english", "chinese"),
    [
        (
            "a,a,900 / b,b,900 / c,c,900",
            "can be trusted for all 3 classes",
            "全部3个类别的判定都可以直接采信",
        ),
        (
            "a,a,600 / a,b,400 / b,b,600 / b,c,400 / c,c,600 / c,a,400",
            "Do not take the model's labels unchecked for any class",
            "模型的判定都不可直接采信",
        ),
        ("a,a,2 / b,b,2 / c,c,2", "too little evidence to say", "证据太少，还无法判断"),
    ],
)
def test_the_answer_when_all_classes_are_alike(project, rows, english, chinese):
    page = read(project, "summary", rows)
    page.says(english, chinese)
    page.never_says("cannot be believed", "不可信：")


def test_the_tiles_count_right_wrong_and_unanswered(project):
    page = read(project, "summary", "a,a,400 / a,b,200 / b,b,300 / b,,100")
    page.says("70 in 100 items get the right answer 70.0%, probably 67% to 73%", "70 / 100 判对的")
    page.says("20 in 100 get a wrong answer 200 items", "20 / 100 判错的记录 200条")
    page.says("10 in 100 get no answer 100 items", "10 / 100 未判定的记录 100条")


def test_the_tiles_of_the_class_that_matters_most(project):
    page = read(project, "summary", "a,a,600 / a,b,300 / a,,100 / b,a,200 / b,b,800", positive="a")
    page.says("60 in 100 items that really are “a” are found", "60 / 100 实为“a”的记录被找出")
    page.says(
        "40 in 100 items that really are “a” are missed in all, 100 unanswered and 300 misjudged",
        "40 / 100 实为“a”的记录被漏掉 合计未判定100条，误判300条",
    )
    page.says(
        "25 in 100 items that it calls “a” are false alarms 25.0%, probably 22% to 28%",
        "25 / 100 判为“a”的记录是误报 25.0%，很可能为22%至28%",
    )
    page.says(
        "70 in 100 items get the right answer, 25 a wrong one and 5 none", "70条判对，25条判错，5条未判定"
    )


def test_a_gate_that_is_met_has_passed(project):
    page = read(project, "summary", "a,a,900 / b,b,900", gate={"min": {"accuracy": 0.9}})
    page.says("Gate passed. Its one check was met.", "已通过质量门禁。唯一的一项检查达标。")
    page.never_says("failed gate", "门禁未通过")


def test_a_gate_that_is_missed_has_failed_whatever_the_verdicts(project):
    gate = {"min": {"accuracy": 0.9, "coverage": 0.9, "items": 5000}}
    page = read(project, "summary", "a,a,900 / b,b,900", gate=gate, code=1)
    page.says("do not release this model. 1 of 3 checks failed", "请勿发布此模型。3项检查中有1项未通过")
    page.says("<bad>Failed Items judged: 1,800, below", "<bad>未通过 参与评估的记录数量为1,800，低于")
    page.says("do not overrule the failed gate", "不改变门禁未通过的结果")


def test_a_gate_that_could_not_decide_says_so(project):
    page = read_compared(project, "summary", "a,a,47,a / a,b,3,a / b,b,50,b", gate={"max_drop": 0.01})
    page.says("Gate passed, but 3 of 5 checks could not be decided", "已通过质量门禁，但5项检查中有3项存疑")


def test_page_one_says_what_the_figures_rest_on(project):
    page = read(project, "summary", "a,a,90 / b,b,90 / ,a,1 / ,b,1")
    page.says("2 more rows were left out", "另有2行")
    page.never_says("estimates", "估计")
    page.never_says("weighted", "加权")
    page = read(project, "summary", "a,a,90,2 / b,b,90,1", {"w": "weight"})
    page.says("Rates are weighted", "比率已按抽样权重加权")
    page = read_checked(project, "summary", "a,90,10 / b,20,80", {"a": 1000, "b": 3000})
    page.says("4,000 items · 200 checked", "4,000条记录 · 抽查200条")
    page.says("estimates for all 4,000 items, from the 200", "根据抽查的200条，对全部4,000条")
    page.says("| a |…| ≈1,500", "| a |…| ≈1,500")


def test_only_firm_verdicts_are_counted_as_trusted(project):
    page = read(project, "summary", "a,a,900 / b,b,20 / c,c,20")
    page.says(
        "trusted for 1 of 3 classes: “a”. Provisionally, that also goes for “b” and “c”.",
        "有1个类别的判定可以直接采信：“a”。“b”和“c”暂定也可采信。",
    )
    page = read(project, "summary", "a,a,20 / b,b,20 / c,c,20")
    page.says("can provisionally be trusted for 3 of 3", "有3个类别的判定暂定可以采信")
    page.never_says("can be trusted for", "可以直接采信")


def test_the_second_of_two_classes_is_marked_provisional_too(project):
    page = read(project, "summary", "a,a,900 / b,b,20", positive="a")
    page.says("Trust it when it says “b”…This verdict is provisional", "判为“b”的…此结论是暂定的")


def test_the_best_and_weakest_are_named_only_where_they_stand_apart(project):
    page = read(project, "summary", "a,a,92 / a,b,8 / b,b,90 / b,c,10 / c,c,88 / c,a,12")
    page.never_says("The model does", "表现最")
    assert page.metrics["overall"]["best"] is page.metrics["overall"]["weakest"] is None
    page = read(project, "summary", "a,a,500 / b,b,500 / c,c,500 / d,d,300 / d,,200")
    page.says("The model does worst on “d”.", "表现最差的是“d”。")
    assert (page.metrics["overall"]["best"], page.metrics["overall"]["weakest"]) == (None, "d")
    page = read(project, "summary", "a,a,500 / b,b,500 / c,c,300 / c,d,200 / d,d,310 / d,c,190")
    page.says("best on “a” and “b”…worst on “c” and “d”", "最好的是“a”和“b”，最差的是“c”和“d”")


def test_the_worst_of_many_classes_heads_those_that_need_attention(project):
    middling = (f"c{n},c{n},700 / c{n},c{(n + 1) % 20},300" for n in range(20))
    page = read(project, "summary", " / ".join([*middling, "z,z,40 / z,,160 / y,y,20"]))
    for text in (page.english, page.chinese):
        assert [line for line in text.splitlines() if line.startswith("| ")][1].startswith("| z |")
    page.says("1 Can be relied on 1 provisional", "1 可放心使用 其中1个暂定")


def test_a_class_below_chance_is_named_among_several(project):
    page = read(project, "summary", "a,b,100 / b,a,100 / c,c,100")
    page.says("On “a” and “b” it does worse than guessing", "对“a”和“b”的判定还不如随机猜测")
    page.says("“a” cannot be believed: it was never right", "判为“a”的结果不可信：没有一次属实")


def test_the_byline_of_uneven_labels_gives_all_the_items_and_those_labelled(project):
    metrics = read_checked(project, "summary", "a,90,10 / b,20,80", {"a": 1000, "b": 3000}).metrics
    basis = {"kind": "stratified", "reason": "uneven_labels", "scaled": True, "population": 4000}
    metrics |= {"basis": basis, "items": 200, "spot_check": None}
    for language, expected in (
        ("en", ["4,000 items", "200 labelled"]),
        ("zh", ["4,000条记录", "已标注200条"]),
    ):
        metrics["report"]["language"] = language
        story = Story(adapter(Result).validate_json(json.dumps(metrics)))
        assert [part.plain for part in byline(story)[:2]] == expected
