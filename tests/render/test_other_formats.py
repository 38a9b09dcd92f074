"""summary.md, junit.xml and tables.xlsx, each read back by another library."""

import json
from xml.etree import ElementTree

import openpyxl
import pytest
from markdown_it import MarkdownIt

from tests.render.samples import MARKUP

FORMATS = "md,junit,xlsx"


def metrics(folder):
    return json.loads((folder / "metrics.json").read_bytes())


def markdown(folder):
    parser = MarkdownIt().enable(["table", "strikethrough"])
    blocks = parser.parse((folder / "summary.md").read_text(encoding="utf-8"))
    return [block.children for block in blocks if block.type == "inline"]


def sheets(folder):
    book = openpyxl.load_workbook(folder / "tables.xlsx")
    assert not any(cell.data_type == "f" for sheet in book for row in sheet for cell in row)
    return {sheet.title: list(sheet.values) for sheet in book}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_markdown_keeps_users_text_as_text(sample, language):
    lines = markdown(sample("markup", FORMATS, language))
    assert {token.type for line in lines for token in line} == {"text", "strong_open", "strong_close"}
    texts = ["".join(token.content for token in line) for line in lines]
    assert [text for text in MARKUP if text not in texts] == []
    assert not any("**" in text.replace(MARKUP[2], "") for text in texts)


@pytest.mark.parametrize(("language", "decision"), [("en", "Look into this run"), ("zh", "需要排查")])
def test_markdown_leads_with_the_gate(sample, language, decision):
    assert decision in "".join(token.content for token in markdown(sample("markup", FORMATS, language))[2])


def test_junit_has_one_case_for_each_check(sample):
    folder = sample("markup", FORMATS, "en")
    suite, checks = (
        ElementTree.parse(folder / "junit.xml").find("testsuite"),
        metrics(folder)["gate"]["checks"],
    )
    statuses = {"failure": "fail", "skipped": "unsure", "system-out": "pass"}
    assert [(case.get("name"), statuses[case[0].tag]) for case in suite] == [
        (check["name"], check["status"]) for check in checks
    ]
    assert int(suite.get("failures")) == sum(check["status"] == "fail" for check in checks) > 0


@pytest.mark.parametrize(("language", "caveat"), [("en", "No gate checked"), ("zh", "没有质量门禁")])
def test_junit_without_a_gate_has_one_passing_case_that_says_so(sample, language, caveat):
    root = ElementTree.parse(sample("2", "junit", language) / "junit.xml").getroot()
    ((case,),) = root
    assert (root.get("tests"), root.get("failures"), case.get("name")) == ("1", "0", "report_built")
    assert [(part.tag, caveat in part.text) for part in case] == [("system-out", True)]


def test_the_workbook_has_the_stored_figures(sample):
    folder = sample("markup", FORMATS, "en")
    book, stored = sheets(folder), metrics(folder)
    header, *rows = book["Classes"]
    for row, own in zip(rows, stored["classes"], strict=True):
        cells = dict(zip(header, row, strict=True))
        assert (cells["Class"], cells["Real"]) == (own["name"], own["support"])
        assert cells["Recall, low"] == pytest.approx(own["recall"]["low"], abs=1e-12)
    (_, *answers), *rows = book["Matrix"]
    assert answers == [*MARKUP, "No answer"]
    grid = {
        (row[0], answer): n for row in rows for answer, n in zip([*MARKUP, None], row[1:], strict=True) if n
    }
    assert grid == {(cell["actual"], cell["predicted"]): cell["count"] for cell in stored["confusion"]}
    assert {"Changes", "Gate", "Slices"} < set(book)


def test_with_many_classes_the_workbook_lists_every_class_and_cell_but_no_grid(sample):
    folder = sample("1000", FORMATS, "en")
    book = sheets(folder)
    assert (len(book["Classes"]), len(book["Cells"])) == (1001, len(metrics(folder)["confusion"]) + 1)
    assert "Matrix" not in book
