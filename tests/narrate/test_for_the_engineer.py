"""Config lines, commands and the statistician's words stand in the last section, and nowhere before it."""

import re

import pytest

from tests.examples import EXAMPLES
from tests.narrate.reading import lines_of, read, read_printed
from tests.narrate.sections.test_thresholds import CONFIDENCE, CURABLE

TECHNICAL = re.compile(
    r"reportgen |`|\s--[a-z]|\b[a-z]+_[a-z]+:|\bconfig\b|\baliases\b|配置|"
    r"(?i:specificity|kappa|p-value|Holm|特异度)"
)


@pytest.mark.parametrize("name", EXAMPLES)
def test_nothing_technical_comes_before_the_last_section(example, name):
    before, last = (example(name, "html") / "report.html").read_text("utf-8").split('<section id="record"')
    assert "<pre" not in before and "<section" not in last
    assert [line for line in lines_of(before) + lines_of(before, "paper") if TECHNICAL.search(line)] == []
    assert TECHNICAL.search(last)


def test_config_lines_get_a_last_section_where_the_record_is_not_asked_for(project):
    page = read_printed(project, read(project, "thresholds", CURABLE, CONFIDENCE))
    page.says(
        "## For the engineer\n…\n…to the config:\npredictions: min_confidence",
        "## 给工程师\n…\n…\npredictions:",
    )
    page.never_says("Method", "方法")
    read(project, "summary", CURABLE, CONFIDENCE).never_says("## For the engineer", "## 给工程师")


@pytest.mark.parametrize(("stray", "is_a_finding"), [("A,a,5", False), ("a,null,5", True)])
def test_housekeeping_is_no_finding(project, stray, is_a_finding):
    page = read(project, "summary", f"a,a,500 / b,b,500 / {stray}")
    assert page.metrics["warnings"]
    (page.says if is_a_finding else page.never_says)("check the input", "检查输入")
