"""The HTML report in Chromium."""

import json
import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

import reportgen
from tests.examples import EXAMPLES
from tests.render.browser import DESKTOP, PHONE
from tests.render.samples import MARKUP

PAGES = [
    ("2", "en"),
    ("56", "zh"),
    ("long names", "en"),
    ("long Chinese names", "zh"),
    ("spot check", "en"),
    ("markup", "en"),
]
AT_EITHER_WIDTH = ("router", "nightly")
ROWS = "table.sortable tbody tr:visible"
TIP = "spot => getComputedStyle(spot, '::after').content"
PLACE = "spot => ({ x: spot.offsetLeft, y: spot.offsetTop })"
IS_IN_SIGHT = """element => {
    const { x, y, height } = element.getClientRects()[0];
    return element.contains(document.elementFromPoint(x + 3, y + height / 2));
}"""
CUT_OFF = """[...document.querySelectorAll(".canvas")]
    .filter(canvas => canvas.getBoundingClientRect().right > innerWidth)
    .map(canvas => canvas.querySelector("img").alt)"""
NAMES_SCROLLED_AWAY = """[...document.querySelectorAll(".scroll:has(td)")].flatMap(box => {
    box.scrollLeft = box.scrollWidth;
    const row = box.querySelector("tbody tr"), name = row.querySelector(".name") ?? row.cells[0];
    const frame = box.getBoundingClientRect(), { left, right } = name.getBoundingClientRect();
    const leavesRoom = !box.scrollLeft || right < frame.right - 100;
    return left > frame.left - 1 && leavesRoom ? [] : [box.querySelector("thead").textContent];
})"""
BROKEN_WORDS = """[...document.querySelectorAll("th")].flatMap(header => {
    const text = document.createTreeWalker(header, NodeFilter.SHOW_TEXT).nextNode(), range = new Range();
    const words = new Intl.Segmenter("zh", { granularity: "word" }).segment(text?.data ?? "");
    return [...words].filter(({ index, segment }) => {
        range.setStart(text, index);
        range.setEnd(text, index + segment.length);
        return /\\p{Script=Han}/u.test(segment) && range.getClientRects().length > 1;
    }).map(word => word.segment);
})"""
AXE = """axe.run({ resultTypes: ["violations"] }).then(({ passes, violations }) => [
    passes.length,
    violations.filter(own => ["serious", "critical"].includes(own.impact))
        .map(own => [own.id, own.nodes[0].html]),
])"""


def classes(sample, name):
    return json.loads((sample(name, "html", "en") / "metrics.json").read_bytes())["classes"]


def names(page):
    return page.locator(f"{ROWS} td:first-child").all_inner_texts()


def assert_whole_on_a_phone(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE
    assert page.evaluate(CUT_OFF) == []
    assert page.evaluate(NAMES_SCROLLED_AWAY) == []


@pytest.mark.parametrize(("name", "language"), PAGES)
def test_on_a_phone_charts_are_whole_and_row_names_stay(visit, name, language):
    assert_whole_on_a_phone(visit(name, language, PHONE))


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_fits_a_phone_and_axe_finds_nothing_serious(open_report, example, name):
    if not (axe := os.environ.get("REPORTGEN_TEST_AXE")):
        pytest.skip("REPORTGEN_TEST_AXE does not name axe-core's axe.min.js")
    page = open_report(example(name, "html"))
    page.evaluate(Path(axe).read_text(encoding="utf-8"))
    for width in (DESKTOP, PHONE) if name in AT_EITHER_WIDTH else (PHONE,):
        page.set_viewport_size({"width": width, "height": 800})
        passed, serious = page.evaluate(AXE)
        assert passed > 20 and serious == []
    assert_whole_on_a_phone(page)
    sizes = page.locator(".canvas:visible").evaluate_all("all => all.map(c => getComputedStyle(c).fontSize)")
    assert all(float(size.removesuffix("px")) >= 9 for size in sizes)


def test_a_chinese_header_breaks_between_words_only(visit):
    page = visit("long Chinese names", "zh", PHONE)
    assert page.evaluate(BROKEN_WORDS) == []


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


@pytest.mark.parametrize("width", [DESKTOP, PHONE])
def test_the_search_is_within_reach_filters_the_cards_and_has_a_way_back(visit, width):
    page = visit("1000", width=width)
    search = page.get_by_label("Find a class")
    expect(search).to_be_in_viewport()
    search.fill("violin 99")
    assert names(page) == ["violin 996"] and page.locator("article:visible").count() == 1
    assert page.locator("output").inner_text() == "1 of 1,000 classes shown"
    link = page.locator(f"{ROWS} a")
    assert link.evaluate(IS_IN_SIGHT)
    search.fill("")
    link.get_by_text("violin 996").click()
    assert page.locator("article:target h3").evaluate(IS_IN_SIGHT) and search.evaluate(IS_IN_SIGHT)
    page.locator("article:target").get_by_text("Back to the table").click()
    expect(link.get_by_text("violin 996")).to_be_focused()
    assert link.get_by_text("violin 996").evaluate(IS_IN_SIGHT)


def test_a_link_to_a_card_that_is_filtered_out_clears_the_filter(visit):
    page = visit("10")
    page.get_by_label("Find a class").fill("no such class")
    assert page.locator("article:visible").count() == 0
    page.locator("#summary a[href^='#class-']").first.click()
    assert page.locator("article:target h3").evaluate(IS_IN_SIGHT)
    assert page.get_by_label("Find a class").input_value() == "" and len(names(page)) == 10


def test_after_back_the_table_agrees_with_the_filter(visit):
    page = visit("56")
    page.get_by_label("Find a class").fill("violin")
    page.goto("about:blank")
    page.go_back()
    expect(page.get_by_label("Find a class")).to_have_value("violin")
    expect(page.locator(ROWS)).to_have_count(7)


def test_sorting_shows_the_top_of_the_table(visit):
    page = visit("56")
    page.locator(ROWS).last.scroll_into_view_if_needed()
    page.locator("table.sortable th button").last.dispatch_event("click")
    assert page.locator(f"{ROWS} a").first.evaluate(IS_IN_SIGHT)


def test_a_heatmap_cell_shows_its_counts_under_the_pointer_even_without_javascript(visit, sample):
    cell, first = visit("10", java_script_enabled=False).locator(".cell").first, classes(sample, "10")[0]
    assert cell.evaluate(TIP) == "none"
    cell.hover()
    assert f"Really “{first['name']}”, answer “{first['name']}”: {first['correct']:,}," in cell.evaluate(TIP)


def test_a_heatmap_is_one_tab_stop_with_arrow_keys_and_escape(visit):
    page = visit("10")
    chart, focused = page.locator("#mistakes .canvas").first, page.locator(":focus")
    chart.locator(".cell").first.focus()
    for key, axis, way in [("Right", "x", 1), ("Down", "y", 1), ("Left", "x", -1), ("Up", "y", -1)]:
        before = focused.evaluate(PLACE)
        page.keyboard.press(f"Arrow{key}")
        assert way * (focused.evaluate(PLACE)[axis] - before[axis]) > 0
        assert focused.evaluate(TIP) == f'"{focused.get_attribute("aria-label")}"'
    tip = focused.evaluate(TIP)
    page.keyboard.press("Escape")
    assert focused.evaluate(TIP) == "none"
    page.keyboard.press("Tab")
    assert chart.locator(":focus").count() == 0
    page.keyboard.press("Shift+Tab")
    assert focused.evaluate(TIP) == tip


def test_a_timelines_days_are_read_with_the_keyboard(open_report, example):
    page = open_report(example("nightly", "html"))
    days, focused = (
        page.locator(".canvas:visible:has(.period)").first.locator(".period"),
        page.locator(":focus"),
    )
    assert days.evaluate_all("all => all.filter(day => day.tabIndex === 0).length") == 1
    days.first.focus()
    for key, day in [("End", "14 Mar"), ("ArrowLeft", "13 Mar"), ("Home", "1 Feb")]:
        page.keyboard.press(key)
        assert day in focused.evaluate(TIP).replace("\xa0", " ")
    page.keyboard.press("Escape")
    assert focused.evaluate(TIP) == "none"


def test_in_a_notebook_a_link_stays_within_the_report(browser, sample, tmp_path):
    notebook = tmp_path / "notebook.html"
    notebook.write_text(
        '<meta charset="utf-8">' + reportgen.load(sample("10", "html"))._repr_html_(), "utf-8"
    )
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto(notebook.as_uri())
        page.frames[1].locator("nav a[href='#classes']").click()
        expect(page.frames[1].locator("#classes:target")).to_be_visible()


def test_every_link_leads_somewhere_and_a_class_to_its_evidence(visit):
    page = visit("markup")
    assert page.evaluate("[...document.links].every(a => document.getElementById(a.hash.slice(1)))")
    assert page.locator("nav li").count() == page.locator("section").count() > 10
    page = visit("25")  # the other's page one is too full of caveats to list classes
    link = page.locator("#summary a[href^='#class-']").first
    link.click()
    assert link.inner_text()[:8] in page.locator("article:target").inner_text()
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
