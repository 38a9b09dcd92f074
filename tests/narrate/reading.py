"""A report as its reader meets it: plain lines of text, in English and in Chinese."""

import json
import re
from dataclasses import dataclass
from html.parser import HTMLParser

from tests.ingest.shortcuts import config, table

BLOCKS = {"h1", "h2", "h3", "p", "li", "tr", "pre", "figcaption", "summary"}


class _Reader(HTMLParser):
    """A line for each block and table row. Of a chart, its description and its heatmap cells."""

    def __init__(self, medium):
        super().__init__()
        self.lines, self.open_tag = [], None
        self.other_medium, self.hidden = "on-paper" if medium == "screen" else "on-screen", []

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if self.hidden or self.other_medium in attributes.get("class", "").split():
            self.hidden += [tag] * (self.hidden[:1] in ([], [tag]))
        elif tag in BLOCKS:
            self.lines.append("## " if tag == "h2" else "")
            self.open_tag = tag
        elif tag == "img":
            self.lines.append(f"[{attributes['alt']}]")
        elif attributes.get("role") == "img":
            self.lines.append(f"[{attributes['aria-label']}] ")
            self.open_tag = tag
        elif self.open_tag:
            tone = attributes.get("class") if tag == "b" else None
            self.lines[-1] += f"<{tone}>" if tone in ("good", "bad", "doubt") else ""
            self.lines[-1] += {"td": " | ", "th": " | ", "small": " ", "br": " "}.get(tag, "")

    def handle_endtag(self, tag):
        if self.hidden:
            self.hidden = self.hidden[: len(self.hidden) - (tag == self.hidden[0])]
        elif tag == self.open_tag:
            self.open_tag = None

    def handle_data(self, data):
        if self.open_tag and not self.hidden:
            self.lines[-1] += data


def lines_of(page, medium="screen"):
    """The text of an HTML report in that medium, less its contents and the charts' copies for a phone."""
    reader = _Reader(medium)
    reader.feed(
        re.sub(
            r'<nav.*?</nav>|<div class="chart on-phone">.*?\n</div></div>',
            "",
            page[page.index("<body>") :],
            flags=re.DOTALL,
        )
    )
    return [" ".join(line.split()) for line in reader.lines if line.strip()]


def rendered(project, language, formats="html"):
    """The folder into which the result in out/ has been rendered again."""
    arguments = ("--language", language, "--format", formats, "--out", language)
    outcome = project.run("render", "out/metrics.json", *arguments)
    assert outcome.code == 0, outcome.err
    return project.folder / language


@dataclass
class Reading:
    """One section in both languages. In a phrase, `…` stands for any text within the line."""

    english: str
    chinese: str
    metrics: dict

    def says(self, english, chinese):
        for phrase, text in ((english, self.english), (chinese, self.chinese)):
            assert _holds(text, phrase), f"{phrase!r} is not in:\n{text}"

    def never_says(self, english, chinese):
        for phrase, text in ((english, self.english), (chinese, self.chinese)):
            assert not _holds(text, phrase), f"{phrase!r} is in:\n{text}"


def _holds(text, phrase):
    return re.search(".*".join(map(re.escape, phrase.split("…"))), text)


def read_built(project, section, settings, *arguments, code=0):
    """Build a config, and read one section of its report."""
    metrics = project.build(settings | {"output": {"sections": [section]}}, *arguments, code=code)
    return _reading(project, metrics)


def read_printed(project, page):
    """Read the section that was built last again, as it is printed."""
    return _reading(project, page.metrics, "paper")


def _reading(project, metrics, medium="screen"):
    pages = ((rendered(project, language) / "report.html").read_text("utf-8") for language in ("en", "zh"))
    return Reading(*("\n".join(lines_of(page, medium)) for page in pages), metrics)


def read(project, section, rows, extra=None, code=0, **keys):
    """Read a section for rows of `actual,predicted,n`. `extra` gives further columns, and any role."""
    extra = extra or {}
    project.write("p.csv", table(rows, ",".join(["actual,predicted,n", *extra])))
    columns = {"count": "n"} | {role: name for name, role in extra.items() if role}
    return read_built(project, section, config(top=keys, columns=columns), code=code)


def read_compared(project, section, rows, code=0, **keys):
    """Read a section for rows of `actual,predicted,n,the baseline's answer`."""
    baseline = {"columns": {"predicted": "old"}}
    return read(project, section, rows, {"old": None}, code, baseline=baseline, **keys)


def read_checked(project, section, rows, population, **keys):
    """Read a section for a spot check, from rows of `predicted,really a,really b`."""
    project.write("checks.csv", table(rows, ",a,b"))
    settings = {"matrix": {"files": "checks.csv", "rows": "predicted"}}
    return read_built(project, section, settings | {"spot_check": {"population": population}} | keys)


def read_scaled(project, page):
    """Read the section that was built last again, as if its counts were estimates from a spot check."""
    basis = {"kind": "stratified", "reason": "spot_check", "scaled": True}
    project.write("out/metrics.json", json.dumps(page.metrics | {"basis": basis}))
    return _reading(project, page.metrics)
