"""On paper, page one has a short headline, few words and one picture."""

import re
import shutil
import subprocess

import pandas as pd
import pytest

import reportgen
from reportgen.narrate.front.phrases import length
from reportgen.render.pages import Draft
from reportgen.typesetter import load_weasyprint
from tests.examples import EXAMPLES

HEADLINE, PAGE = 25, 220


def holds_on_paper(pdf, html):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    text = subprocess.check_output(["pdftotext", "-l", "1", pdf / "report.pdf", "-"], encoding="utf-8")
    summary = re.search(
        r'<section id="summary".*?</section>', (html / "report.html").read_text("utf-8"), re.S
    )[0]
    headline, basis = (
        re.sub("<.*?>", "", re.search(part, summary, re.S)[1])
        for part in ("<h2>(.*?)</h2>", 'class="basis">.*?<p>(.*?)</p>')
    )
    assert len(text.split()) <= PAGE
    assert length(text) <= PAGE
    assert len(headline.split()) <= HEADLINE
    assert "".join(headline.split()) in "".join(text.split())
    assert "".join(basis.split())[-12:] in "".join(text.split())  # nothing spills onto page two
    assert summary.count('class="picture"') == 1
    assert re.search(r'class="picture">(?:(?!<h2).)*<(svg|img)', summary, re.S)


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example(example, pango, name):
    holds_on_paper(example(name, "pdf"), example(name, "html"))


def test_imagenet(data, pango, tmp_path):
    names = pd.read_csv(data / "imagenet/class_names.csv")
    report = reportgen.evaluate(
        pd.read_csv(data / "imagenet/predictions.csv"),
        actual="true_label",
        predicted="predicted_label",
        classes=[{"label": label, "name": name} for label, name in names.to_numpy()],
        output={"sections": ["summary"]},
    )
    report.save(tmp_path, ["pdf", "html"])
    holds_on_paper(tmp_path, tmp_path)


def test_a_step_fills_its_first_line_at_any_width(pango):
    report = reportgen.evaluate(actual=["a"] * 200 + ["b"] * 200, predicted=["a"] * 150 + ["b"] * 250)
    step = re.search(r'<ol class="steps">\s*<li>(.*?)</li>', Draft(report._result).for_paper())[1]
    widths = range(300, 560)
    html = "".join(f'<p style="font: 12px Noto Sans, sans-serif; width: {n}px">{step}</p>' for n in widths)
    pages = load_weasyprint().HTML(string=f"<style>a {{ white-space: nowrap }}</style>{html}").render().pages
    lines = [box for page in pages for box in page._page_box.descendants() if type(box).__name__ == "LineBox"]
    firsts = [line for line in lines if line.children[0].element_tag == "b"]
    assert len(firsts) == len(widths)
    assert all(line.width > min(n, firsts[-1].width) - 100 for n, line in zip(widths, firsts, strict=True))
