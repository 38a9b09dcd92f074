"""What a spot check says is really there."""

import re
import shutil

import pytest

from tests.conftest import ROOT
from tests.narrate.reading import lines_of, read_checked
from tests.spot_checks import counts, drawn

# Really a: 90% of 1,000 and 20% of 3,000, which is 1,500. Really b: 2,500.
CHECKS, POPULATION = "a,90,10 / b,20,80", {"a": 1000, "b": 3000}


def test_the_checks_of_each_answer_are_told(project):
    page = read_checked(project, "audit", CHECKS, POPULATION)
    page.says(
        "3,000 items that it called “b”, 100 were checked: 80 were right, 20 were “a”.",
        "判为“b”的3,000条记录中抽查了100条：80条属实，20条实为“a”",
    )
    page.says("| a | 1,000 | 100 | 90 | ≈1,500", "| a | 1,000 | 100 | 90 | ≈1,500")


@pytest.mark.parametrize(("positive", "english", "chinese"), [("a", "more", "多"), ("b", "fewer", "少")])
def test_the_heading_says_which_way_the_model_miscounts(project, positive, english, chinese):
    read_checked(project, "audit", CHECKS, POPULATION, positive=positive).says(
        f"## There are {english} “{positive}” items than it claims",
        f"## “{positive}”的实际数量比模型判出的{chinese}",
    )


def test_a_report_asks_for_one_round_and_its_command_draws_that_round(project):
    shutil.copytree(ROOT / "configs", project.folder / "configs")
    metrics = project.build(project.folder / "configs/banknotes.yaml", formats="html")
    advised = {row["label"]: row["next_checks"] for row in metrics["spot_check"]["strata"]}
    text = "\n".join(lines_of((project.folder / "out/report.html").read_text("utf-8")))
    assert set(re.findall(r"([\d,]+) more (?:checks|notes)", text)) == {f"{sum(advised.values()):,}"}
    assert "give a firm verdict on “real”." in text
    (command,) = re.findall(r"reportgen (sample .*)", text)
    outcome = project.run(
        *command.replace("CONFIG", "configs/banknotes.yaml").replace("SHEET", "next.csv").split()
    )
    assert outcome.code == 0, outcome.err
    assert counts(drawn(project, "next")) == advised


def test_a_round_that_may_settle_nothing_promises_nothing(project):
    page = read_checked(project, "audit", "a,50,0 / b,0,0", POPULATION)
    page.says("Check 50 more items. That would narrow the ranges", "再抽查50条记录。这样能缩小误差范围")
    page.never_says("firm verdict", "多半就能确定")


@pytest.mark.parametrize(
    ("positive", "english", "chinese"),
    [
        (
            "a",
            "about 1,500 “a” items, not the 1,000 that it claims",
            "“a”请按约1,500条估算，而不是模型判出的1,000条",
        ),
        (
            "b",
            "about 2,500 “b” items, not the 3,000 that it claims",
            "“b”请按约2,500条估算，而不是模型判出的3,000条",
        ),
    ],
)
def test_more_or_fewer_than_it_claims(project, positive, english, chinese):
    read_checked(project, "summary", CHECKS, POPULATION, positive=positive).says(english, chinese)


def test_a_claim_that_the_checks_bear_out_is_not_disputed(project):
    page = read_checked(project, "summary", "a,90,10 / b,10,90", {"a": 1000, "b": 1000})
    page.never_says("that it claims", "而不是模型判出的")
    page = read_checked(project, "audit", "a,90,10 / b,10,90", {"a": 1000, "b": 1000})
    page.says("## 200 of 2,000 items were checked", "## 从2,000条记录中抽查了200条")


def test_clean_checks_are_told_from_none(project):
    page = read_checked(project, "audit", "a,50,0 / b,0,0", POPULATION)
    page.says("called “a”, 50 were checked, and all were right", "判为“a”的1,000条记录中抽查了50条，全部属实")
    page.says("called “b”, none was checked", "判为“b”的3,000条记录一条也没有抽查")
    page = read_checked(project, "summary", "a,50,0 / b,0,0", POPULATION)
    page.says("Check some of the answers “b”…those 3,000", "请抽查结果为“b”的记录。这3,000条")
