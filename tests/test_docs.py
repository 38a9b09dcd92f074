"""The manual stays true: its configs load, it names every key, and its links lead somewhere."""

import json
import re
import textwrap

import jsonschema
import pytest
import yaml

from reportgen.config import load_config, rules
from reportgen.config.explain import key_paths
from reportgen.config.model import json_schema
from tests.conftest import ROOT

PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
}
CONFIGS = {
    f"{page}:{text.count(chr(10), 0, block.start()) + 1}": textwrap.dedent(block[1])
    for page, text in PAGES.items()
    for block in re.finditer(r"^ *```yaml\n(.*?)^ *```", text, re.MULTILINE | re.DOTALL)
}
SCHEMA = jsonschema.Draft202012Validator(json_schema())


def prose(text):
    return re.sub(r"^ *```.*?^ *```", "", text, flags=re.MULTILINE | re.DOTALL)


def anchors(text):
    headings = re.findall(r"^#+ (.*)", prose(text), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("place", CONFIGS)
def test_a_printed_config_loads_and_fits_the_schema(project, place):
    config = load_config(project.write("report.yaml", CONFIGS[place]))
    assert config.sources
    # An editor sees a date as text, as JSON has no dates.
    SCHEMA.validate(json.loads(json.dumps(yaml.safe_load(CONFIGS[place]), default=str)))


def test_the_schema_refuses_what_the_loader_does():
    assert SCHEMA.is_valid({"predictions": {"files": "p.csv"}, "output": {"formats": "html"}, "classes": [0]})
    for wrong in ({"prediction": {}}, {"targets": {"recall": 90}}, {"matrix": {"files": "m.csv"}}):
        assert not SCHEMA.is_valid(wrong)


def test_every_key_is_in_its_section_of_the_config_page():
    sections = re.split(r"^## ", prose(PAGES["docs/config.md"]), flags=re.MULTILINE)
    general = [section for section in sections if section.startswith(("The report", "Reading files"))]
    missing = []
    for path in key_paths():
        own = [section for section in sections if f"`{path[0]}`" in section.partition("\n")[0]]
        if not re.search(rf"[`.]{path[-1]}`", "".join(own + general)):
            missing.append(".".join(path))
    assert missing == []


def test_the_config_page_lists_exactly_the_pairs_that_conflict():
    section = PAGES["docs/config.md"].partition("## Keys that cannot be combined")[2]
    listed = re.findall(r"^\| `(.+?)` \| `(.+?)` \| (.+)\. \|$", section, re.MULTILINE)
    assert [(key, other, why.lower()) for key, other, why in listed] == rules.CONFLICTS


@pytest.mark.parametrize("page", PAGES)
def test_relative_links_resolve(page):
    text = re.sub(r"`[^`\n]*`", "code", prose(PAGES[page]))
    broken = []
    for link in re.findall(r'(?:\]\(|\b(?:src|href)=")(?![a-z]+:)([^)" ]+)', text):
        name, _, anchor = link.partition("#")
        target = (ROOT / page).parent / name if name else ROOT / page
        if not target.exists() or (anchor and anchor not in anchors(target.read_text(encoding="utf-8"))):
            broken.append(link)
    assert broken == []
