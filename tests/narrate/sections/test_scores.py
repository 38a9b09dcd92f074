"""Confidence is called too high or too low as the answers bear it out."""

import pytest

from tests.narrate.reading import read, read_built


def at_80_percent(project, section, right):
    rows = f"a,a,{right},0.8 / b,a,{500 - right},0.8 / b,b,{right},0.8 / a,b,{500 - right},0.8"
    return read(project, section, rows, {"p": "confidence"})


@pytest.mark.parametrize(
    ("right", "english", "chinese"),
    [
        (300, "It is surer than it should be", "模型过于自信"),
        (400, "No sign that its confidence misleads", "没有迹象表明置信度会误导人"),
        (490, "It is right more often than it claims", "模型比它自己估计的更准"),
    ],
)
def test_claimed_confidence_against_how_often_it_is_right(project, right, english, chinese):
    page = at_80_percent(project, "scores", right)
    page.says(f"## {english}", f"## {chinese}")
    page.says(f"about 80% sure, it is right {right // 5} times", f"约80%的把握时，每100条判对{right // 5}条")


def test_page_one_warns_only_of_too_much_confidence(project):
    warning = (
        "Do not read its confidence as a probability…80% sure, it is right",
        "不要把置信度当作判对的概率",
    )
    at_80_percent(project, "summary", 300).says(*warning)
    at_80_percent(project, "summary", 490).never_says(*warning)


@pytest.mark.parametrize(
    ("rows", "english", "chinese"),
    [
        (
            "a,a,400,0.6 / b,a,100,0.6 / b,b,350,0.9 / a,b,150,0.9",
            "too high in places and too low",
            "有时偏高，有时偏低",
        ),
        ("a,a,6,0.6 / b,a,4,0.6 / b,b,7,0.9 / a,b,2,0.9", "not yet clear whether", "目前还看不准"),
        (
            "a,a,70,0.6 / b,a,30,0.6 / b,b,350,0.9 / a,b,150,0.9",
            "should not be read as chances",
            "不能当作概率",
        ),
    ],
)
def test_the_heading_never_contradicts_the_curve(project, rows, english, chinese):
    read(project, "scores", rows, {"p": "confidence"}).says(f"## …{english}", f"## …{chinese}")


@pytest.mark.parametrize("is_reversed", [False, True])
def test_the_auc_has_a_range_and_scores_that_run_the_wrong_way_are_called_so(project, is_reversed):
    low, high = (0.9, 0.1) if is_reversed else (0.1, 0.9)
    project.write("p.csv", "actual,p\n" + f"0,{low}\n1,{high}\n" * 30)
    predictions = {"files": "p.csv", "columns": {"scores": {"1": "p"}}, "threshold": 0.5}
    page = read_built(project, "scores", {"predictions": predictions, "positive": "1"})
    if is_reversed:
        page.says("higher 0 times in 100 (probably 0 to 11)", "有0次（很可能为0至11次）")
    else:
        page.says("| 1 | 1.000 0.8…–1.000", "| 1 | 1.000 0.8…–1.000")
    (page.says if is_reversed else page.never_says)("run the wrong way", "方向反了")


def test_a_heading_that_names_both_ways_has_a_figure_for_each(project):
    page = read(
        project, "scores", "a,a,400,0.6 / b,a,100,0.6 / b,b,350,0.9 / a,b,150,0.9", {"p": "confidence"}
    )
    page.says(
        "90% sure, it is right 70…60% sure, it is right 80",
        "90%的把握时，每100条判对70…60%的把握时，每100条判对80",
    )


@pytest.mark.parametrize(
    ("high", "english", "chinese"),
    [(9, "better than guessing", "能力胜过随机猜测"), (-9, "not shown to beat", "还看不出")],
)
def test_scores_that_are_no_chances_are_headed_by_how_they_sort(project, high, english, chinese):
    project.write("p.csv", "actual,p\n" + f"0,{-high}\n1,{high}\n" * 30)
    predictions = {"files": "p.csv", "columns": {"scores": {"1": "p"}}, "threshold": 0}
    read_built(project, "scores", {"predictions": predictions, "positive": "1"}).says(
        f"## …{english}", f"## …{chinese}"
    )
