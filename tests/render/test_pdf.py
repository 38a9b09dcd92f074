"""PDFs read back, at every size and in every language."""

import json
import re
from functools import cache

import pytest

from reportgen.narrate.words import catalog, languages
from tests.render.paper import Paper, missing_glyphs
from tests.render.samples import MARKUP, SAMPLES, SCRIPTS, build, named

SIZES = ("1", "2", "10", "25", "56", "1000")
REWORDED = {"manual": "first", "both": "usual", "label": "usual"}  # for a rare class, or the majority
LABELS = {"actual": "true_label", "predicted": "predicted_label"}


@cache
def opened(folder):
    """Any complaint from WeasyPrint fails the test."""
    metrics = json.loads((folder / "metrics.json").read_bytes())
    assert [warning["text"] for warning in metrics["warnings"] if warning["code"] == "pdf_markup"] == []
    return Paper((folder / "report.pdf").read_bytes()), metrics


def squeezed(text):
    return "".join(text.split())


def is_rounded(shown, share):
    digits = shown.removesuffix("%")
    return abs(float(digits) - 100 * share) <= 0.5 * 10 ** -len(digits.partition(".")[2]) + 1e-9


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("size", SIZES)
def test_every_size_prints_cleanly_and_page_one_has_the_stored_figures(sample, require_fonts, size, language):
    require_fonts({"zh": "zh-cn"}.get(language, language))
    paper, metrics = opened(sample(size, "pdf", language))
    assert paper.faults() == {}
    assert metrics["warnings"] == []

    classes, rows = {squeezed(own["name"]): own for own in metrics["classes"]}, paper.rows(1)
    lines = [row for row in rows if len(row) == 4]  # the others are of a verdict each
    assert len(rows) == len(lines) == int(size) if int(size) <= 4 else len(rows) > len(lines)
    assert lines or int(size) <= 10
    for name, verdict, precision, recall in lines:
        own = classes[name]
        use = own["verdict"]["use"]
        wordings = (catalog(language)[f"use.{key}"]["other"] for key in (use, REWORDED.get(use, use)))
        assert verdict.startswith(tuple(map(squeezed, wordings)))
        assert is_rounded(precision, own["precision"]["value"])
        assert is_rounded(recall, own["recall"]["value"])
    # The smallest samples have too few items of their class to draw out of 100.
    drawn = (
        100 * metrics["overall"]["accuracy"]["value"] if int(size) > 2 else metrics["classes"][0]["correct"]
    )
    assert f"{metrics['items']:,}" in paper.text(1)
    assert f"{drawn:.0f}" in [word.text for word in paper.pages[0] if word.size > 15]


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("long names", "en"),
        ("long Chinese names", "zh"),
        ("billion", "en"),
        ("spot check", "en"),
        ("spot check", "zh"),
    ],
)
def test_long_names_and_huge_counts_fit(sample, require_fonts, name, language):
    require_fonts({"zh": "zh-cn"}.get(language, language))
    paper, _ = opened(sample(name, "pdf", language))
    assert paper.faults() == {}
    # Page one has not spilled: the next section opens page two.
    assert paper.pages[1][0].inside("H2")


def test_a_near_perfect_model_is_not_rounded_to_perfect(sample, pango):
    paper, _ = opened(sample("billion", "pdf"))
    assert {row[2] for row in paper.rows(1)} == {"99.99%"}


def test_labels_in_other_scripts_have_their_glyphs(sample, require_fonts):
    require_fonts("ar", "he", "th", "hi", "zh-cn")
    paper, metrics = opened(sample("scripts", "pdf"))
    assert paper.faults() == {}
    assert metrics["warnings"] == []
    assert SCRIPTS["CJK"] in paper.text(1)


def test_a_character_that_no_font_has_gives_a_warning_that_names_a_font(tmp_path, pango):
    paper, metrics = opened(build(tmp_path, named(["\U0003fff0", "plain"], tmp_path), ["pdf"]))
    (warning,) = metrics["warnings"]
    assert warning["code"] == "missing_font"
    assert "U+3FFF0" in warning["text"] and "fonts-noto" in warning["text"]
    assert list(missing_glyphs(paper))


def test_the_proofreader_sees_the_faults_that_a_stylesheet_plants(tmp_path, pango):
    (tmp_path / "own").mkdir()
    (tmp_path / "own/extra.css").write_text(
        "h1 {margin-left: -1cm} .byline {font-size: 5pt} .why {line-height: .2; width: 9em}"
    )
    config = SAMPLES["2"](tmp_path) | {"output": {"templates": "own", "sections": ["summary"]}}
    paper, _ = opened(build(tmp_path, config, ["pdf"]))
    assert set(paper.faults()) >= {"outside_the_margins", "under_7_points", "overlapping_words"}


def test_markup_is_printed_as_typed(sample, pango):
    paper, _ = opened(sample("markup", "pdf"))
    assert [text for text in MARKUP if squeezed(text) not in paper.text()] == []
    assert paper.pdf.metadata["Title"] == MARKUP[0]


def test_it_is_tagged_and_has_a_language_page_numbers_bookmarks_and_alternatives(sample, pango):
    paper, _ = opened(sample("10", "pdf"))
    assert paper.catalog["Lang"] == b"en"
    assert "pdfuaid" in paper.xmp()
    assert (round(paper.width), round(paper.height)) == (595, 842)
    for page in range(1, len(paper.pages) + 1):
        assert f"Page{page}of{len(paper.pages)}" in paper.text(page)
    assert len(paper.bookmarks()) > 10
    assert [title for _, title, page in paper.bookmarks() if squeezed(title) not in paper.text(page)] == []
    alternatives = [own["alt_text"] for own in paper.elements if own.get("alt_text")]
    assert sum(text.startswith(("Heatmap of 10", "Chart of precision")) for text in alternatives) == 1


def test_the_attached_figures_hold_no_example_and_no_path(sample, pango):
    paper, metrics = opened(sample("markup", "pdf"))
    attached = paper.attachments()["metrics.json"]
    assert json.loads(attached)["classes"] == metrics["classes"]
    for private in (b"-aaaa-bbbb", b".csv", b".yaml", b".sqlite"):
        assert private not in attached
    assert "-aaaa-bbbb" in json.dumps(metrics["examples"])


def test_the_attached_figures_hold_no_free_text_answer(project, pango):
    project.write("p.csv", "actual,predicted\n" + "cat,cat says Ann\ndog,dog says Bob\ndog,ask Cyd\n" * 9)
    reading = {"files": "p.csv", "extract": "label", "unlisted": "abstain"}
    paper, metrics = opened(
        build(project.folder, {"predictions": reading, "classes": ["cat", "dog"]}, ["pdf"])
    )
    for text in ("says Ann", "ask Cyd"):
        assert text in json.dumps(metrics["rows"])
        assert text.encode() not in paper.attachments()["metrics.json"]


def test_a_one_page_brief_on_letter_paper_for_the_archive(tmp_path, pango):
    output = {"page": "Letter", "archive": True, "sections": "summary"}
    paper, _ = opened(build(tmp_path, SAMPLES["10"](tmp_path) | {"output": output}, ["pdf"]))
    assert (len(paper.pages), round(paper.width), round(paper.height)) == (1, 612, 792)
    assert re.search(r"pdfaid:part\W+3", paper.xmp())
    assert paper.faults() == {}


def test_cifar10_is_under_a_megabyte(project, data, pango):
    columns = LABELS | {"scores": "prob_{class}"}
    project.build(
        {"predictions": {"files": str(data / "cifar10/predictions.csv"), "columns": columns}},
        formats="html,pdf",
    )
    assert max(path.stat().st_size for path in (project.folder / "out").glob("report.*")) < 1e6
    assert opened(project.folder / "out")[0].faults() == {}


def test_imagenet_is_short_and_says_what_it_leaves_out(project, data, pango):
    config = {
        "predictions": {"files": str(data / "imagenet/predictions.csv"), "columns": LABELS},
        "classes": {"files": str(data / "imagenet/class_names.csv"), "columns": {"label": "index"}},
    }
    project.build(config, formats="html,pdf")
    out = project.folder / "out"
    paper, _ = opened(out)
    assert len(paper.pages) <= 6 and (out / "report.pdf").stat().st_size <= 2e6
    assert (out / "report.html").stat().st_size < 3e6
    assert "of1,000classesthatmostneedattentionaredescribed" in paper.text()
    assert paper.faults() == {}


@pytest.mark.parametrize(
    ("name", "most"), [("router", 5), ("release-review", 5), ("nightly", 4), ("fruit", 3)]
)
def test_an_example_is_short(example, pango, name, most):
    paper, _ = opened(example(name, "pdf"))
    assert len(paper.pages) <= most
    assert paper.text().count("WhatisnotprintedisintheHTMLreport") == 1
