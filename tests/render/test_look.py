"""The user's own logo, colour, font, sections and templates."""

import io
import re
import socket

import pytest
from PIL import Image

from tests.ingest.shortcuts import assert_says, config, table
from tests.render.paper import Paper


@pytest.fixture(autouse=True)
def predictions(project):
    project.write("p.csv", table("a,a / a,b / b,b / c,c"))


def html(project, **output):
    project.build(config(top={"output": output}), formats="html")
    return (project.folder / "out/report.html").read_text(encoding="utf-8")


def png():
    content = io.BytesIO()
    Image.new("RGB", (31, 17), "red").save(content, "PNG")
    return content.getvalue()


def test_sections_are_chosen_and_ordered(project):
    page = html(project, sections=["record", "summary", "costs"])
    assert re.findall(r'<section id="(\w+)"', page) == ["record", "summary"]
    assert set(re.findall(r'href="#([\w-]+)"', page)) <= {"record", "summary"}


def test_the_look_travels_in_metrics_json(project):
    project.write("logo.png", png())
    project.write("own/record.html", "<h2>Ours: {{ heading }}</h2>")
    page = html(project, logo="logo.png", color="#7a1f5c", font="Gill Sans", note="a <b> c", templates="own")
    assert_says(page, "data:image/png;base64,", "#7a1f5c", '"Gill Sans"', "a &lt;b&gt; c", "Ours: For the")
    for name in ("logo.png", "own/record.html", "p.csv"):
        (project.folder / name).unlink()
    assert project.run("render", "out/metrics.json", "--out", "again", "--format", "html").code == 0
    assert (project.folder / "again/report.html").read_text(encoding="utf-8") == page


def test_a_font_name_cannot_leave_its_string(project):
    page = html(project, font='x"; } </style><p>out')
    assert page.count("</style>") == 1 and 'x";' not in page


def test_a_template_has_the_documented_names(project):
    project.write(
        "own/summary.html",
        "<p>{{ metrics.items }} items, {{ metrics.overall.accuracy.value | percent(1) }}</p>{{ original }}",
    )
    assert_says(html(project, templates="own"), "<p>4 items, 75.0%</p>", "<h2>The classes</h2>")


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("sumary.html", "", "Did you mean 'summary.html'"),
        ("summary.html", "\n{% if %}", "summary.html, line 2"),
        ("summary.html", "{{ metric }}", "'metric' is undefined"),
        ("summary.html", "{% include '../p.csv' %}", "../p.csv"),
        ("summary.html", "{{ heading.__class__.__name__ }}", "unsafe"),
    ],
)
def test_a_bad_template_is_refused(project, name, source, cause):
    project.write(f"own/{name}", source)
    message = project.refuses(config(top={"output": {"templates": "own"}}), "--format", "html")
    assert_says(message, "output.templates", cause)


@pytest.mark.parametrize(("name", "cause"), [("absent.png", "cannot read"), ("text.png", "is not a PNG")])
def test_a_bad_logo_is_refused(project, name, cause):
    project.write("text.png", "not a picture")
    assert_says(project.refuses(config(top={"output": {"logo": name}})), "output.logo", cause)


def test_a_pdf_loads_no_file_and_no_address_that_a_template_or_logo_names(project, pango):
    picture, secret = project.write("picture.png", png()).as_uri(), project.write("secret.txt", "x").as_uri()
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/a.png"
        images = (
            f'<image href="{picture}" width="9" height="9"/><image href="{address}" width="9" height="9"/>'
        )
        project.write("logo.svg", f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{images}</svg>')
        project.write(
            "own/summary.html",
            f'<img src="{picture}" alt="a"><img src="{address}" alt="b">'
            f'<link rel="attachment" href="{secret}">',
        )
        output = {"templates": "own", "logo": "logo.svg", "sections": "summary"}
        project.build(config(top={"output": output}), formats="pdf")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    paper = Paper((project.folder / "out/report.pdf").read_bytes())
    assert paper.pdf.images == []
    assert list(paper.attachments()) == ["metrics.json"]
