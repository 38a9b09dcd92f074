"""With nothing else to decide, page one says what the model can be used for."""

import pytest

from tests.narrate.front.glance import glance
from tests.narrate.reading import read, read_checked

# Precision and recall: a 100% and 100%, b 100% and 50%, c 60% and 90%, d 40% and 40%.
EVERY_VERDICT = "a,a,1000 / b,b,500 / b,d,500 / c,c,900 / c,d,100 / d,d,400 / d,c,600"


def test_each_class_is_put_to_the_use_that_its_rates_allow(project):
    page = read(project, "summary", EVERY_VERDICT)
    page.says(
        "## Do not believe it when it says “d”; trust its labels for “a” and “b”; have people confirm “c”.",
        "## 判为“d”的不可信；“a”和“b”的判定可直接采信；“c”须人工确认。",
    )
    page.says(
        "“d” is right 40 times in 100 (probably 37 to 43), and it gets 70 in 100", "有40条属实…判对70条"
    )
    page.says("that it calls “d”: 40 right, 60 false alarms]", "判为“d”的记录中: 40 判对, 60 误报]")
    page.says("| a | Can be relied on | 100% | 100%", "| a | 可放心使用 | 100% | 100%")
    page.says("| b | Right when it says so | 100% | 50%", "| b | 判出即可信 | 100% | 50%")
    page.says("| c | Good for a first pass | 60% | 90%", "| c | 适合做初筛 | 60% | 90%")
    page.says("| d | Do by hand | 40% | 40%", "| d | 须人工处理 | 40% | 40%")
    page.says("Default targets: 90% right, 80% found", "默认目标：90%属实，找出80%")
    page.never_says("provisional", "暂定")
    page.never_says("no answer", "未判定")


@pytest.mark.parametrize(
    ("rows", "english", "chinese"),
    [
        (
            "a,a,900 / b,b,900 / c,c,900",
            "Trust its labels for all 3 classes.",
            "全部3个类别的判定都可直接采信。",
        ),
        ("a,a,20 / b,b,20 / c,c,20", "Provisionally, trust its labels for all 3", "全部3个类别的判定暂定"),
        (
            "a,a,900 / b,b,20 / c,c,20",
            "Trust its labels for “a”, provisionally for “b” and “c”.",
            "“a”…，“b”和“c”暂定",
        ),
        (
            "a,a,900 / b,b,500 / b,,400",
            "Trust…“a” and “b”; expect it to miss many “b” items.",
            "“a”和“b”…但“b”漏得太多",
        ),
        (
            "a,a,900 / b,b,900 / c,c,2",
            "Trust…“a” and “b”; do not trust “c” yet.",
            "“a”和“b”…“c”尚无结论",
        ),
        (
            "a,a,600 / a,b,400 / b,b,600 / b,a,400",
            "Take none…unchecked; sort “a” and “b” by hand",
            "判定一律不可",
        ),
        ("a,a,2 / b,b,2 / c,c,2", "Do not rely on it yet; there is too little evidence", "暂勿依赖此模型"),
        ("a,a,90 / a,,10", "Test it on other classes too; these items are all “a”", "请再用其他类别测试"),
    ],
)
def test_the_headline_follows_the_verdicts(project, rows, english, chinese):
    glance(project, rows).says(f"# {english}", f"# {chinese}")


@pytest.mark.parametrize(
    ("found", "alarms", "english", "chinese"),
    [
        (950, 10, "Rely on it for “a”", "“a”可放心交给模型"),
        (600, 10, "Trust it when it says “a”, but do not count on it", "判为“a”的可以采信，但不能"),
        (950, 400, "Use it as a first pass for “a”", "可用它初筛“a”"),
        (
            600,
            400,
            "Sort “a” by hand, as it is wrong too often and misses too many",
            "“a”须人工处理，模型错得多",
        ),
        (810, 10, "Provisionally, rely on it for “a”", "（暂定）“a”可放心"),
    ],
)
def test_the_class_that_matters_most_leads(project, found, alarms, english, chinese):
    rows = f"a,a,{found} / a,b,{1000 - found} / b,a,{alarms} / b,b,{1000 - alarms}"
    glance(project, rows, positive="a").says(f"# {english}", f"# {chinese}")


def test_a_rare_class_has_its_misses_and_false_alarms_drawn(project):
    page = glance(project, "ok,ok,99700 / ok,x,100 / x,x,50 / x,ok,140 / x,,10")
    page.says("# Have people check what it calls “x” first", "# 判为“x”的请优先人工复核")
    page.says(
        "finds 25 in 100…(probably 20 to 31)…right 33 times in 100", "找出25条（很可能为20至31条）…33条属实"
    )
    page.says("really are “x”: 25 found, 70 misjudged, 5 no answer", "25 找出, 70 误判, 5 未判定")
    page.says("it calls “x”: 33 right, 67 false alarms", "33 判对, 67 误报")


def test_near_misses_are_drawn_apart(project):
    classes = [{"label": "a", "parent": "p"}, {"label": "b", "parent": "p"}, {"label": "c", "parent": "q"}]
    rows = "a,a,200 / a,b,200 / b,b,250 / b,c,10 / c,c,300 / c,,40"
    page = glance(project, rows, classes=classes)
    page.says(
        "75 right, 20 right family only, 1 wrong family, 4 no answer", "75 判对, 20 仅大类正确, 1 大类也错"
    )
    page.says("Trust it to name the family “p”", "“p”判到大类可以采信")
    page = glance(project, rows.replace("b,c,10", "a,c,10"), classes=list("abc"), ordered=True)
    page.says("75 right, 20 one grade off, 1 further off", "75 判对, 20 差一级, 1 差得更多")
    page.says("usually one grade too high", "高")


def test_many_classes_are_counted_and_the_worst_comes_first(project):
    middling = (f"c{n},c{n},700 / c{n},c{(n + 1) % 20},300" for n in range(20))
    page = glance(project, " / ".join([*middling, "z,z,40 / z,c1,160 / c2,z,10 / y,y,20"]))
    page.says(
        "# Provisionally, trust its labels for “y”; have people check the rest.", "# “y”…其余须人工核对"
    )
    page.says("| Can be relied on | provisionally y", "| 可放心使用 | 暂定：y")
    page.says("| Do by hand | 20 classes", "| 须人工处理 | 20个")
    assert next(line for line in page.english.splitlines() if line.count("|") == 4).startswith("| z |")


def test_one_line_says_what_the_figures_rest_on(project):
    page = glance(project, "a,a,90 / b,b,90 / ,a,1 / ,b,1")
    page.says("2 rows were left out", "有2行未计入")
    page.never_says("Estimated", "估计")
    read(project, "summary", "a,a,90,2 / b,b,90,1", {"w": "weight"}).says("Rates are weighted", "比率已加权")
    page = read_checked(project, "summary", "a,90,10 / b,20,80", {"a": 1000, "b": 3000})
    page.says("4,000 items · 200 checked", "4,000条记录 · 抽查200条")
    page.says("Estimated from the 200 items that were checked", "根据抽查的200条记录估计")


def test_a_doubt_about_the_input_is_the_decision_and_housekeeping_is_not_told(project):
    rows = "-1,0,45 / -1,yes,5 / Yes,yes,45 / yes,0,5"
    page = glance(project, rows, positive="yes")
    page.says("# Check the input first: the truth and the answers", "# 请先检查输入：真实类别和模型判定")
    page.says("any figure here may be wrong. As the input stands: …“yes”", "任何数字都可能有误…“yes”")
    page.says("1. Read the warning", "1. 请阅读关于输入的警告")
    page.never_says("Yes", "Yes")


def test_not_answering_is_named_only_if_it_explains_most_of_the_loss(project):
    keys = {"source": {"abstain": "sorry", "unlisted": "abstain"}, "classes": ["a", "b"]}
    page = glance(project, "a,a,36 / b,b,36 / a,b,8 / a,sorry,12 / b,Error,8", **keys)
    page.says("It loses more by not answering…90% are right", "失分主要来自未判定…90%")
    for rows in ("a,a,40 / b,b,40 / a,b,10 / b,,10", "a,a,48 / b,b,48 / b,,4"):
        glance(project, rows, **keys).never_says("not answering", "失分主要")
    page = glance(project, "a,error,30 / b,error,30", **keys)
    page.says("# Mend the model's output first", "# 请先修复模型的输出")
    page.says("60 unreadable answers", "无法识别60条")


def test_a_class_below_chance_is_called_so(project):
    page = glance(project, "a,a,10 / a,b,45 / a,c,45 / b,b,700 / b,a,300 / c,c,700 / c,a,300", positive="a")
    page.says("# Sort “a” by hand, as it does worse than guessing.", "# “a”须人工处理，模型还不如随机猜测。")


def test_the_reason_names_a_trusted_class_that_is_often_missed(project):
    page = glance(project, "a,a,900 / b,b,600 / b,c,100 / b,,300 / c,c,100")
    page.says("gets 80 in 100 items right…, but finds only 60% of the “b” items", "判对80条…但“b”只找出60%")
    page.says("> Of 100 items: 80 right, 5 wrong, 15 no answer", "80 判对, 5 判错, 15 未判定")
