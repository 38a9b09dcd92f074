"""The HTML report printed from Chromium, and its link to the PDF."""

import io
import re
from collections import Counter

import pdfplumber
import pytest

import reportgen
from tests.render.paper import SIDE, SLACK
from tests.render.samples import SAMPLES


def printed(page):
    """With the browser's own settings, which leave backgrounds out."""
    return pdfplumber.open(io.BytesIO(page.pdf(prefer_css_page_size=True)))


def letters(pdf):
    """Lines break elsewhere, a table's header may come again, and a turned word is read in any order."""
    return Counter(re.findall(r"\w", "".join(char["text"] for page in pdf.pages for char in page.chars)))


def assert_alike(ours, theirs):
    assert abs(len(ours.pages) - len(theirs.pages)) <= 1
    one, other = letters(ours), letters(theirs)
    assert ((one - other) + (other - one)).total() < 0.03 * other.total()
    for page in ours.pages:
        assert max(own["x1"] for own in page.chars + page.images) <= page.width - SIDE + 2 * SLACK


@pytest.mark.parametrize("name", ["router", "nightly"])
def test_a_print_has_what_the_pdf_has_within_the_margins_and_in_colour(open_report, example, pango, name):
    print_ = printed(open_report(example(name, "html")))
    assert_alike(print_, pdfplumber.open(example(name, "pdf") / "report.pdf"))
    fills = {
        rect["non_stroking_color"] for page in print_.pages for rect in page.rects if rect["height"] > 12
    }
    assert any(min(fill) > 0.9 and len(set(fill)) > 1 for fill in fills)  # a box's tint


@pytest.mark.parametrize("name", ["10", "1000"])
def test_a_print_is_the_same_whatever_is_filtered_or_sorted(visit, sample, pango, name):
    page = visit(name)
    before = printed(page)
    assert_alike(before, pdfplumber.open(sample(name, "pdf") / "report.pdf"))
    page.locator("table.sortable th button").last.click()
    page.get_by_label("Find a class").fill("violin")
    shown = page.locator("#classes").inner_text()
    assert [own.extract_text_simple() for own in printed(page).pages] == [
        own.extract_text_simple() for own in before.pages
    ]
    assert page.locator("#classes").inner_text() == shown


def test_the_page_links_to_its_pdf_only_while_that_is_beside_it(project, pango):
    def is_linked(*command):
        assert project.run(*command, "--out", "out").code == 0
        has_link = 'href="report.pdf"' in (project.folder / "out/report.html").read_text("utf-8")
        assert has_link == (project.folder / "out/report.pdf").exists()
        return has_link

    project.write("report.yaml", SAMPLES["1"](project.folder) | {"output": {"sections": "summary"}})
    assert not is_linked("build", "report.yaml", "--format", "html")
    assert is_linked("render", "out", "--format", "pdf")
    assert is_linked("render", "out", "--format", "html")
    assert "report.pdf" not in reportgen.load("out")._repr_html_()
    assert not is_linked("render", "out", "--format", "html", "--language", "zh")
    assert is_linked("build", "report.yaml")
