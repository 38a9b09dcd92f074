"""What a report says of items with any number of labels."""

import pytest

from reportgen.narrate.words import catalog
from tests.narrate.reading import read, read_built

# 500 labels belong and 380 are given, of which 300 are right; 150 of the 350 items are wholly right.
ROWS = "a|b,b|a,100 / a,a,50 / a|b,a|c,50 / b,c,30 / b,,70 / a,,50"


def test_page_one_gives_the_three_figures(project):
    page = read(project, "summary", ROWS, multi_label=True)
    page.says("[Of 100 true labels: 60 found, 40 missed]", "应有的标签中: 60 找出")
    page.says("[Of 100 labels that it gives: 79 right, 21 wrong]", "给出的标签中: 79 判对")
    page.says("finds 60 in 100 true labels…79 in 100 of its own", "能找出60条…有79条属实")
    page.says(
        "why 34% of the items get no label at all. Each of them should",
        "34%…没有得到任何标签。它们本来都应该有",
    )
    page.says("misses “b”. That is 150 items…75% of all missed", "“b”为何被漏标…150…75%")
    page.says("wrongly gives “c”…80 items…100% of all wrong", "“c”为何被错标…80…100%")


def test_no_class_is_singled_out_among_many_that_fail_alike(project):
    rows = " / ".join(f"c{n},c{(n + 1) % 20},{10 + n % 2}" for n in range(20))
    page = read(project, "summary", rows, multi_label=True)
    page.never_says("Find out why it", "为何被")


def test_the_mistakes_are_the_wrong_labels_of_items_that_lack_one(project):
    page = read(project, "mistakes", ROWS, multi_label=True)
    page.says("It missed 200 labels, and gave 80 that", "漏标200个标签，错标80个")
    page.says("gives 1.09 labels per item on average, where 1.43", "应有1.43个标签，模型给出1.09")
    page.says("Missed “b”, wrongly given “c”: 80, or 53%", "漏标“b”、错标“c”：80…53%")
    page.says("Missed “b”, with no wrong label: 70, or 47%", "漏标“b”、没有错标：70…47%")
    page.says("“c” given where “b” is missed", "漏标“b”的同时错标了“c”")
    page.never_says("confusion matrix", "混淆矩阵")


def test_a_card_says_missed_and_not_misjudged(project):
    page = read(project, "classes", ROWS, multi_label=True)
    page.says("“b”, it finds 40…misses the other 60. Some of those wrongly get “c”", "其余60…被漏标。…“c”")
    page.says(
        "“c”…The other 80 get it wrongly, at times in the place of “b”", "其余80条是错标，有的同时漏掉了“b”"
    )
    page.never_says("misjudges", "误判")


def test_the_thresholds_that_it_advises_give_what_it_says(project):
    rows = [f"{'a' * (n % 100 > 70 or n % 100 == 55)},{n % 100 / 100},0.1" for n in range(400)]
    project.write("p.csv", "\n".join(["actual,p_a,p_b", *rows]))
    source = {"files": "p.csv", "columns": {"scores": "p_{class}"}, "threshold": 0.5}
    page = read_built(project, "thresholds", {"multi_label": True, "predictions": source})
    page.says("Another threshold would make its “a” labels", "调整阈值后，“a”")
    page.never_says("min_confidence", "min_confidence")
    advice = page.metrics["thresholds"]
    assert advice["min_confidence"]["b"] == 0.5
    after = project.build(
        {"multi_label": True, "predictions": source | {"threshold": advice["min_confidence"]}}
    )
    assert after["classes"][0]["precision"] == advice["cut_offs"][0]["precision"]
    assert after["classes"][0]["precision"]["low"] >= 0.9 > page.metrics["classes"][0]["precision"]["value"]


def test_models_are_ranked_and_gated_by_a_figure_over_all_labels(project):
    project.write("p.csv", "actual,x,y,n\na|b,a,a|b,60\na|b,a,,40\n")
    models = [{"model": name, "columns": {"predicted": name}} for name in "yx"]
    settings = {"multi_label": True, "predictions": {"files": "p.csv", "columns": {"count": "n"}}}
    settings |= {"models": models, "rank_by": "samples_f1", "gate": {"min": {"micro_f1": 0.7}}}
    ranking = project.build(settings | {"model": "y"})["ranking"]
    found = [(row["model"], row["value"]["value"], row["passed"]) for row in ranking["models"]]
    assert found == [("x", pytest.approx(2 / 3), False), ("y", pytest.approx(0.6), True)]
    assert (ranking["pairs"][0]["only_a"], ranking["pairs"][0]["only_b"]) == (0, 60)


def test_each_variant_has_a_message_to_stand_in_for():
    messages = catalog("en")
    variants = [key.removeprefix("multi_label.") for key in messages if key.startswith("multi_label.")]
    assert variants
    assert set(variants) - set(messages) == set()
