"""What is said of parents and of order, and how the heatmap is arranged for them."""

from itertools import pairwise

import pytest

from reportgen import evaluate
from reportgen.narrate import heatmaps
from reportgen.narrate.sections import order, parents
from reportgen.narrate.story import Story
from reportgen.render.drawing import FULL
from reportgen.render.heatmap import draw_heatmap
from reportgen.store.results import load_result
from tests.ingest.shortcuts import config, table
from tests.narrate.reading import read

CLASSES = [{"label": label, "parent": parent} for label, parent in zip("abcd", "xyxy", strict=True)]
ORDERED = {"classes": list("abcde"), "ordered": True}
MIXED = "a,a,600 / a,c,400 / c,c,600 / c,a,400 / b,b,1000 / d,d,950 / d,a,50"


def story_of(project, rows, **keys):
    project.write("p.csv", table(rows, "actual,predicted,n"))
    project.build(config(top=keys, columns={"count": "n"}))
    return Story(load_result(project.folder / "out"))


def test_a_family_is_trusted_though_its_members_are_not(project):
    gain = (
        "Trust it to name the family “x”, but not the class within it",
        "“x”判到大类可以采信，细分到具体类别则不可采信",
    )
    page = read(project, "parents", MIXED, classes=CLASSES)
    page.says(*gain)
    page.says("can be trusted for 2 of the 2 families", "2个大类中，有2个的判定可以采信")
    page.says("family right for 99% of items…exact class for 79%", "大类判对的记录占99%…具体类别判对的占79%")
    page.says("94% stay within the right family", "有94%仍落在正确的大类里")
    page.says(
        "| x | Can be relied on | 98% 97–98 | 100%…| 0 of 2 | 2,000",
        "| x | 可放心使用 | 98% 97–98 | 100%…| 0/2",
    )
    page.never_says("“y”", "“y”")
    read(project, "summary", MIXED, classes=CLASSES).says(*gain)


@pytest.mark.parametrize(
    ("rows", "heading", "first"),
    [
        (
            "a,a,700 / c,a,400 / c,c,600 / b,b,900",
            "can be trusted for 2 of",
            "though not every class within it",
        ),
        (
            "a,a,30 / c,a,30 / b,a,4 / b,b,900",
            "provisionally be trusted for 2 of",
            "Provisionally, it can be",
        ),
        ("a,a,500 / a,b,500 / b,b,500 / b,a,500", "does not make its answers reliable", "right for 50%"),
        ("a,a,3 / b,b,3", "No family's answers are yet shown", "right for 100%"),
    ],
)
def test_the_families_trust_is_claimed_as_far_as_it_is_shown(project, rows, heading, first):
    story = story_of(project, rows, classes=CLASSES)
    assert heading in parents.section(story).heading.plain
    assert first in parents.section(story).parts["lead"].plain


@pytest.mark.parametrize(
    ("counts", "heading", "lean"),
    [
        ((0, 10, 80, 10), "it is usually one grade too high", "It leans high"),
        ((10, 80, 10, 0), "it is usually one grade too low", "It leans low"),
        ((0, 30, 45, 25), "usually one grade off, and more often too high than too low", "It leans high"),
        ((25, 45, 30, 0), "usually one grade off, and more often too low than too high", "It leans low"),
        ((0, 45, 55, 0), "it is usually one grade off", "not show a lean"),
        ((10, 0, 10, 80), "two or more grades off, and more often too high than too low", "It leans high"),
        ((80, 10, 0, 10), "two or more grades off, and more often too low than too high", "It leans low"),
        ((50, 0, 0, 50), "it is usually two or more grades off", "not show a lean"),
        ((0, 0, 50, 50), "it is more often too high than too low", "It leans high"),
        ((50, 50, 0, 0), "it is more often too low than too high", "It leans low"),
        ((0, 0, 5, 0), "no clear size or direction", "not show a lean"),
        ((0, 0, 0, 0), "was seen to be too high or too low", "more than one grade off"),
    ],
)
def test_the_size_and_direction_of_mistakes_are_claimed_only_beyond_chance(project, counts, heading, lean):
    wrong = (f"c,{answer},{n}" for answer, n in zip("abde", counts, strict=True) if n)
    section = order.section(story_of(project, " / ".join(["c,c,100", *wrong]), **ORDERED))
    assert section.heading.plain.endswith(heading)
    assert lean in section.parts["lead"].plain


def test_the_order_in_both_languages(project):
    rows = "c,c,700 / c,d,200 / c,a,30 / c,,70"
    page = read(project, "order", rows, **ORDERED)
    page.says("from “a”, the lowest, to “e”, the highest", "最低为“a”，最高为“e”")
    page.says(
        "about 90 get the right grade or…3 a grade further off, and 7 no answer",
        "约90条判对或只差一级，3条相差更多，7条未判定",
    )
    page.says("87% are too high…It leans high", "偏高的占87%…倾向于判高")
    page.says("| 1 grade too high | 200 | 20.0%", "| 高了1级 | 200 | 20.0%")
    page.says("| 2 grades too low | 30 | 3.0%", "| 低了2级 | 30 | 3.0%")
    page = read(
        project,
        "summary",
        "c,c,700 / c,b,200 / c,e,100",
        code=1,
        gate={"min": {"kappa_linear": 0.5}},
        **ORDERED,
    )
    page.says("(linear kappa): 0.000, below the gate's floor of 0.5", "线性加权Kappa…0.000…0.5")


def test_the_heatmap_goes_by_parent_unless_there_is_an_order(project):
    by_parent = heatmaps.frame(story_of(project, MIXED, classes=CLASSES), [])
    assert (by_parent.labels, by_parent.groups) == (list("acbd"), (2, 2))
    assert heatmaps.frame(story_of(project, MIXED, classes=CLASSES, ordered=True), []).labels == list("abcd")
    story = story_of(project, "50,9,30 / 3,40,20", classes=list(range(60)), ordered=True)
    assert heatmaps.frame(story, story.mix_ups).labels == ["3", "9", "40", "50"]


def test_many_classes_are_drawn_under_their_parents_names_and_none_overlap(project):
    classes = [{"label": n, "parent": f"big{n % 2}" if n < 90 else f"small{n}"} for n in range(100)]
    story = story_of(project, "0,0,5 / 1,2,5", classes=classes)
    chart = heatmaps.by_row(story, heatmaps.frame(story, story.mix_ups))
    names = [label for label in draw_heatmap(chart, FULL).labels if label.style == "end"]
    assert (len(chart.rows), [label.text for label in names[:2]]) == (100, ["big0", "big1"])
    assert all(lower.top - upper.top >= 1.2 - 1e-9 for upper, lower in pairwise(names))


def test_markdown_and_the_workbook_have_both(tmp_path):
    from openpyxl import load_workbook

    report = evaluate(actual=list("aabb") * 50, predicted=list("abbc") * 50, classes=CLASSES, ordered=True)
    report.save(tmp_path, ["md", "xlsx"])
    text = (tmp_path / "summary.md").read_text()
    assert "When wrong, it is usually one grade too high." in text
    book = load_workbook(tmp_path / "tables.xlsx")
    assert list(book["Families"].values)[1][:2] == ("x", "a, c")
    assert [row[:3] for row in book["Grades off"].values][1:] == [(0, 100, 0.5), (1, 100, 0.5)]
