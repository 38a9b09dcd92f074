"""PDFs by the standards that they claim, and what WeasyPrint has to say of our markup and of the user's."""

import base64
import io
import json
import os
import shutil
import subprocess

import pytest
from PIL import Image

from tests.examples import EXAMPLES
from tests.render.samples import SAMPLES, build

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'


def warnings(folder):
    found = json.loads((folder / "metrics.json").read_bytes())["warnings"]
    return [warning["text"] for warning in found if warning["code"] == "pdf_markup"]


def archived(logo, language, folder):
    if logo.endswith(".svg"):
        (folder / logo).write_text(SVG.format('<circle r="4" cx="4" cy="4" fill="red" opacity=".5"/>'))
    else:
        Image.new({"a.png": "RGBA", "cmyk.jpg": "CMYK"}[logo], (31, 17)).save(folder / logo)
    output = {"archive": True, "logo": logo, "sections": ["summary", "mistakes", "classes"]}
    return build(folder, SAMPLES["2"](folder) | {"language": language, "output": output}, ["json"])


@pytest.mark.parametrize("name", EXAMPLES)
def test_weasyprint_has_no_complaint_about_an_example(example, pango, name):
    assert warnings(example(name, "pdf")) == []


def test_verapdf_passes_every_example_as_pdf_ua_and_the_archive_as_pdf_a(
    example, sample, once, require_fonts
):
    if not shutil.which("verapdf"):
        pytest.skip("veraPDF is not installed; conda-forge has it")
    require_fonts("zh-cn")
    folders = {example(name, "pdf"): "PDF/UA-1" for name in EXAMPLES}
    folders |= {sample(name, "pdf"): "PDF/UA-1" for name in ("1", "1000", "markup")}
    for logo, language in {"a.png": "zh", "a.svg": "en", "cmyk.jpg": "en"}.items():
        folder = once(logo, lambda folder, pair=(logo, language): archived(*pair, folder), "pdf")
        folders[folder] = "PDF/A-3a"
    paths = {str(folder / "report.pdf"): standard for folder, standard in folders.items()}
    done = subprocess.run(  # with no --flavour, each is held to what it claims
        ["verapdf", "--format", "json", *paths],
        capture_output=True,
        env=os.environ | {"JAVA_OPTS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"},  # quicker to start
    )
    found = {
        job["itemDetails"]["name"]: (
            verdict["profileName"].split()[0].upper(),
            verdict["compliant"],
            [rule["description"] for rule in verdict["details"]["ruleSummaries"]],
        )
        for job in json.loads(done.stdout)["report"]["jobs"]
        for verdict in job["validationResult"]
    }
    assert found == {path: (standard.upper(), True, []) for path, standard in paths.items()}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("own/record.html", '<img src="chart.png" alt="a">', "without a base URI"),
        ("own/record.html", '<img src="{picture}">', '"data:image/png;base64,…" has no required alt'),
        ("own/record.html", '<a href="#nowhere">a</a>', "No anchor #nowhere"),
        ("own/extra.css", "h1 {colour: red}", "Ignored `colour: red`, unknown property."),
        ("logo.svg", SVG.format('<image href="mark.png" width="9" height="9"/>'), "mark.png"),
    ],
)
def test_what_the_users_own_files_break_is_a_warning(project, pango, name, content, cause):
    Image.new("RGB", (90, 90)).save(picture := io.BytesIO(), "PNG")
    uri = f"data:image/png;base64,{base64.b64encode(picture.getvalue()).decode()}"
    project.write(name, content.replace("{picture}", uri))
    output = {"sections": "record"} | ({"logo": name} if name == "logo.svg" else {"templates": "own"})
    project.write("report.yaml", SAMPLES["2"](project.folder) | {"output": output})
    outcome = project.run("build", "report.yaml", "--out", "out", "--format", "pdf")
    (warning,) = warnings(project.folder / "out")
    assert outcome.code == 0 and cause in warning and "output.templates" in warning
    assert "WeasyPrint says" in " ".join((outcome.out + outcome.err).split())
