"""Which class is taken for which, and which way round."""

import pytest

from reportgen.narrate.sections import mistakes
from reportgen.narrate.story import Story
from reportgen.store.results import load_result
from tests.ingest.shortcuts import table
from tests.narrate.reading import read, read_built

THREE = "a,a,700 / a,b,300 / b,b,480 / b,a,20 / c,c,420 / c,a,80"


def test_the_commonest_mistake_runs_from_the_truth_to_the_answer(project):
    page = read(project, "mistakes", THREE)
    page.says("commonest mistake is “a” taken for “b”", "把“a”判成“b”")
    page.says("| a | b | 300 | 30.0% | 75.0%", "| a | b | 300 | 30.0% | 75.0%")
    page.says("Really “c”, answer “a”: 80, or 16.0% of the row", "实为“c”，结果为“a”：80条，占该行的16.0%")
    page.says("Really “c”, answer “a”: 80, or 10.0% of the column", "实为“c”，结果为“a”：80条，占该列的10.0%")
    read(project, "summary", THREE).says(
        "why “a” is taken for “b”…300 items…75%", "“a”为何被判成“b”…300条…75%"
    )


@pytest.mark.parametrize(
    ("positive", "other", "alarms", "misses"),
    [("a", "b", (50, 500), (200, 800)), ("b", "a", (200, 800), (50, 500))],
)
def test_false_alarms_and_misses_are_those_of_the_positive_class(project, positive, other, alarms, misses):
    page = read(project, "mistakes", "a,a,600 / a,b,200 / b,b,450 / b,a,50", positive=positive)
    page.says(
        f"False alarms: it said “{positive}” for {alarms[0]} of the {alarms[1]} items…are “{other}”",
        f"误报：实为“{other}”的{alarms[1]}条记录中，有{alarms[0]}条被判为“{positive}”",
    )
    page.says(
        f"Misses: it said “{other}” for {misses[0]} of the {misses[1]} items that really are “{positive}”",
        f"漏报：实为“{positive}”的{misses[1]}条记录中，有{misses[0]}条被判为“{other}”",
    )


def test_a_pair_that_is_confused_both_ways_is_one_finding(project):
    page = read(project, "summary", "a,a,700 / a,b,300 / b,b,800 / b,a,200 / c,c,500")
    page.says(
        "telling “a” from “b”. Mixing them up makes 100% of all wrong answers",
        "区分“a”和“b”。两者相互混淆，占全部错判的100%",
    )
    page.never_says("Find out why", "查明")


def test_the_class_that_most_often_gets_no_answer_is_named(project):
    page = read(project, "summary", "a,a,650 / a,,300 / a,b,50 / b,b,990 / b,,10")
    page.says(
        "30% of “a” items get no answer…300 of its 350 misses",
        "“a”为何有30%未判定…漏掉的350条中，未判定的有300条",
    )
    page.never_says("Do not go by", "不要只看")


def test_an_accuracy_that_one_answer_would_beat_counts_for_little(project):
    page = read(project, "summary", "a,a,850 / a,b,100 / b,b,50")
    page.says(
        "accuracy of 90.0%. Always answering “a” would score 95.0%",
        "不要只看90.0%的准确率。一律判为“a”…95.0%",
    )


@pytest.mark.parametrize(
    ("mistakes", "english", "chinese"),
    [
        ("a,b,12 / c,a,10", "two kinds of mistake, and neither is clearly", "只有两种，看不出哪种更多"),
        ("a,b,12 / c,a,10 / b,c,9", "over 3 mix-ups, and none clearly", "3种混淆中，没有哪一种明显最多"),
        (
            "a,b,12 / c,a,10 / b,c,8 / b,a,10",
            "80% of its wrong answers come from 3…“a” taken for “b”",
            "80%的错判出自3种…“a”判成“b”",
        ),
        ("a,b,40 / b,a,38 / c,a,5", "commonest mistakes are between “a” and “b”", "“a”与“b”相互混淆"),
        ("c,a,1", "The only mistake seen is “c” taken for “a”", "唯一见到的错误是把“c”判成“a”"),
        ("c,c,1", "no wrong answer in this test", "本次测试中模型没有判错过"),
    ],
)
def test_the_heading_names_no_commonest_mistake_without_a_clear_lead(project, mistakes, english, chinese):
    read(project, "mistakes", f"a,a,99 / b,b,99 / c,c,99 / {mistakes}").says(english, chinese)


def test_an_accuracy_within_chance_of_one_answer_is_only_unproven(project):
    page = read(project, "summary", "a,a,85 / a,b,6 / b,b,5 / b,a,4")
    page.says("accuracy of 90.0%. On these items…91.0%", "90.0%的准确率。在这批…91.0%")


@pytest.mark.parametrize(
    ("other", "english", "chinese"),
    [(2, "the commonest is “x”", "最常见的是“x”"), (28, "such as “x”", "例如“x”")],
)
def test_a_stray_answer_is_the_commonest_only_with_a_clear_lead(project, other, english, chinese):
    rows = f"a,a,500 / b,b,500 / a,x,30 / a,y,{other}"
    project.write("p.csv", table(rows, "actual,predicted,n"))
    predictions = {"files": "p.csv", "columns": {"count": "n"}, "unlisted": "abstain"}
    read_built(project, "summary", {"predictions": predictions, "classes": ["a", "b"]}).says(english, chinese)


def test_the_answers_that_went_to_each_class_are_shown(project):
    project.write("p.csv", table("a,It is a,5 / b,Surely not a,3 / b,b!,4", "actual,predicted,n"))
    predictions = {"files": "p.csv", "columns": {"count": "n"}, "extract": "label"}
    project.build({"predictions": predictions, "classes": ["a", "b"]})
    rows = mistakes.section(Story(load_result(project.folder / "out"))).parts["extracted"].rows
    cells = [[str(getattr(cell, "text", cell)) for cell in row] for row in rows]
    assert cells == [["a", "It is a", "5"], ["", "Surely not a", "3"], ["b", "b!", "4"]]


@pytest.mark.parametrize(
    ("wrong", "keys", "is_told"), [(7, {}, False), (70, {}, True), (7, {"positive": "a"}, True)]
)
def test_a_slight_mix_up_is_no_finding(project, wrong, keys, is_told):
    page = read(project, "summary", f"a,a,900 / a,b,{wrong} / b,b,900 / c,c,900", **keys)
    (page.says if is_told else page.never_says)("why “a” is taken for “b”", "“a”为何被判成“b”")
