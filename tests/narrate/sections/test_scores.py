"""Confidence is called too high or too low as the answers bear it out."""

import pytest

from tests.narrate.reading import read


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
    warning = ("Do not read its confidence as the chance", "不要把置信度当作判对的概率")
    at_80_percent(project, "summary", 300).says(*warning)
    at_80_percent(project, "summary", 490).never_says(*warning)
