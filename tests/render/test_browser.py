"""The HTML report in Chromium."""

import json
import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.render.samples import MARKUP

PAGES = [
    ("2", "en"),
    ("56", "zh"),
    ("long names", "en"),
    ("long Chinese names", "zh"),
    ("spot check", "en"),
    ("markup", "en"),
]
ROWS = "table.sortable tbody tr:visible"


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser, sample):
    """Opens a sample offline. Any console message, script error or request fails the test."""
    contexts, noise = [], []

    def visited(name, language="en", width=1100, **options):
        address = (sample(name, "html", language) / "report.html").as_uri()
        contexts.append(
            browser.new_context(viewport={"width": width, "height": 800}, offline=True, **options)
        )
        page = contexts[-1].new_page()
        page.on("console", lambda message: noise.append(message.text))
        page.on("pageerror", noise.append)
        page.on("request", lambda request: request.url == address or noise.append(request.url))
        page.goto(address)
        return page

    yield visited
    for context in contexts:
        context.close()
    assert noise == []


def classes(sample, name):
    return json.loads((sample(name, "html", "en") / "metrics.json").read_bytes())["classes"]


def names(page):
    return page.locator(f"{ROWS} td:first-child").all_inner_texts()


@pytest.mark.parametrize(("name", "language"), PAGES)
def test_the_page_does_not_scroll_sideways_on_a_phone(visit, name, language):
    assert visit(name, language, 375).evaluate("document.documentElement.scrollWidth") <= 375


@pytest.mark.parametrize(("name", "language", "width"), [("markup", "en", 1100), ("spot check", "zh", 375)])
def test_axe_finds_nothing_serious(visit, name, language, width):
    if not (axe := os.environ.get("REPORTGEN_TEST_AXE")):
        pytest.skip("REPORTGEN_TEST_AXE does not name axe-core's axe.min.js")
    page = visit(name, language, width)
    page.evaluate(Path(axe).read_text(encoding="utf-8"))
    found = page.evaluate("axe.run()")
    assert len(found["passes"]) > 20
    serious = [own for own in found["violations"] if own["impact"] in ("serious", "critical")]
    assert [(own["id"], own["nodes"][0]["html"]) for own in serious] == []


def test_the_class_table_sorts_both_ways_by_the_unrounded_figure(visit, sample):
    page, recall = visit("56"), {own["name"]: own["recall"]["value"] for own in classes(sample, "56")}
    for descending in (False, True):
        page.locator("table.sortable th button", has_text="recall").click()
        assert [recall[name] for name in names(page)] == sorted(recall.values(), reverse=descending)
    page.locator("table.sortable th button").first.click()
    assert names(page)[:2] == ["garden spider 7", "garden spider 15"]


def test_the_table_lists_every_class_and_filters_by_name_and_verdict(visit, sample):
    page, every = visit("1000"), classes(sample, "1000")
    assert sorted(names(page)) == sorted(own["name"] for own in every)
    page.get_by_label("Find a class").fill("VIOL")
    assert len(names(page)) == 125
    page.get_by_label("Verdict", exact=True).select_option("both")
    wanted = {own["name"] for own in every if "violin" in own["name"] and own["verdict"]["use"] == "both"}
    assert wanted and set(names(page)) == wanted
    assert page.locator("output").inner_text() == f"{len(wanted)} of 1,000 classes shown"


@pytest.mark.parametrize("action", ["hover", "focus"])
def test_a_heatmap_cell_shows_its_counts(visit, sample, action):
    cell, first = visit("10").locator(".cell").first, classes(sample, "10")[0]
    tip = "cell => getComputedStyle(cell, '::after').content"
    assert cell.evaluate(tip) == "none"
    getattr(cell, action)()
    assert f"Really “{first['name']}”, answer “{first['name']}”: {first['correct']:,}," in cell.evaluate(tip)


def test_every_link_leads_somewhere_and_a_verdict_to_its_evidence(visit):
    page = visit("markup")
    assert page.evaluate("[...document.links].every(a => document.getElementById(a.hash.slice(1)))")
    assert page.locator("nav li").count() == page.locator("section").count() > 10
    page.locator("#summary a.badge").nth(2).click()
    assert MARKUP[2] in page.locator("article:target").inner_text()
    assert "Evidence:" in page.locator("article:target").inner_text()


def test_it_reads_in_full_without_javascript(visit):
    page = visit("56", java_script_enabled=False)
    assert len(names(page)) == page.locator("article:visible").count() == 56
    assert not page.locator(".filters").is_visible()


def test_markup_stays_text(visit):
    page = visit("markup")
    assert page.title() == page.locator("h1").inner_text() == MARKUP[0]
    assert page.evaluate("window.ran") is None
    assert page.locator("script").count() == 1
    assert page.locator("i, img:not([src^='data:'])").count() == 0
    assert [text for text in MARKUP if text not in page.locator("#classes").inner_text()] == []
    assert MARKUP[0] in page.locator("#examples").inner_text()


def test_the_policy_blocks_a_script_that_is_not_ours(browser, sample):
    html = (sample("2", "html", "en") / "report.html").read_text(encoding="utf-8")
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.set_content(html.replace("<main>", "<main><script>window.ran = 1</script>"))
        assert page.evaluate("window.ran") is None
