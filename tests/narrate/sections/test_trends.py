"""The history is called what its figures did."""

import pytest

from tests.narrate.reading import read_built
from tests.nights import day

CONFIG = {"predictions": {"files": "p.csv", "columns": {"count": "n"}}, "history": {"path": "history.sqlite"}}


def night(found=0.9, a=1000, b=1000):
    """So many items of a and of b. All of b is found, and what is missed of a gets no answer."""
    return f"actual,predicted,n\na,a,{round(found * a)}\na,,{a - round(found * a)}\nb,b,{b}\n"


def replayed(project, nights, section="trends"):
    for n, content in enumerate(nights, 1):
        project.write("p.csv", content)
        if n < len(nights):
            project.build(CONFIG, "--date", day(n))
    return read_built(project, section, CONFIG, "--date", day(len(nights)))


def test_a_drop(project):
    page = replayed(project, [night(0.9), night(0.7)])
    page.says("## It has got worse", "## 模型表现变差了")
    page.says(
        "A real drop…“a”…down 20 points, from 90.0% to 70.0%", "实质下降。“a”…从90.0%降至70.0%，下降20个"
    )


def test_a_rise(project):
    page = replayed(project, [night(0.7), night(0.9)])
    page.says("## It has got better", "## 模型表现变好了")
    page.says("A real gain…“a”…up 20 points, from 70.0% to 90.0%", "实质提升。“a”…从70.0%升至90.0%，上升20个")


def test_a_wobble(project):
    replayed(project, [night(0.9), night(0.895)]).says(
        "## No real change over the last 2", "2次评估没有实质变化"
    )


@pytest.mark.parametrize(
    ("found", "english", "chinese"),
    [
        (0.7, "A real drop after 1 January", "1月1日之后出现实质下降"),
        (0.9, "No real change since", "相比没有实质变化"),
    ],
)
def test_page_one_has_the_news(project, found, english, chinese):
    replayed(project, [night(0.9), night(found)], "summary").says(english, chinese)


def test_a_slow_decline(project):
    page = replayed(project, [night(0.95 - 0.015 * n) for n in range(8)])
    page.says("## It is slowly getting worse", "## 模型表现在缓慢下滑")
    page.says(
        "A slow decline…“a”…average of 9…% in the first runs to 8", "缓慢下滑。“a”…平均9…%降至最近几次的8"
    )


@pytest.mark.parametrize(
    ("size", "english", "chinese"),
    [
        (200, "Far fewer items than usual: 400, against about 2,000", "少得多：本次400条，平时约2,000条"),
        (4000, "Far more items than usual: 8,000, against about 2,000", "多得多：本次8,000条，平时约2,000条"),
    ],
)
def test_a_change_in_volume(project, size, english, chinese):
    replayed(project, [*[night()] * 4, night(a=size, b=size)]).says(english, chinese)


def test_a_change_in_the_mix(project):
    page = replayed(project, [night(1), night(1, a=1600, b=400)])
    page.says("## The mix of classes has shifted", "## 类别构成有明显变化")
    page.says("“a” makes up 80.0% of the items, against 50.0%", "“a”占全部记录的80.0%，上次为50.0%")
