"""Chromium, and a report opened in it."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

DESKTOP, PHONE = 1100, 375


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def open_report(browser):
    """Opens a folder's report offline. Any console message, script error or request fails the test."""
    contexts, noise = [], []

    def opened(folder, width=DESKTOP, **options):
        address, viewport = (folder / "report.html").as_uri(), {"width": width, "height": 800}
        contexts.append(browser.new_context(viewport=viewport, offline=True, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: noise.append(message.text))
        page.on("pageerror", noise.append)
        page.on("request", lambda request: request.url.startswith(address) or noise.append(request.url))
        page.goto(address)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert noise == []


@pytest.fixture
def visit(open_report, sample):
    """Opens one of the samples."""

    def visited(name, language="en", width=DESKTOP, **options):
        return open_report(sample(name, "html", language), width, **options)

    return visited
