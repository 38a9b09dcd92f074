"""Every language has every message, and the code has a use for each."""

import ast
import re

import pytest

from reportgen.narrate.words import catalog, languages
from tests.conftest import ROOT

ENGLISH = catalog("en")
NOUNS = {"item", "items", "Items", "measure"}
OTHERS = [language for language in languages() if language != "en"]


def placeholders(forms):
    return {name for text in forms.values() for name in re.findall(r"\{(\w+)\}", text)} - NOUNS


def strings_in_the_code():
    """Each string of the source and the templates, with `*` for what an f-string fills in."""
    for path in (ROOT / "reportgen").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.JoinedStr):
                yield "".join(part.value if isinstance(part, ast.Constant) else "*" for part in node.values)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield node.value
            elif isinstance(node, ast.keyword | ast.AnnAssign):
                yield getattr(node, "arg", None) or getattr(getattr(node, "target", None), "id", "")
    for path in (ROOT / "templates").iterdir():
        yield from re.findall(r"""["']([\w.]+)["']""", path.read_text(encoding="utf-8"))


STRINGS = set(strings_in_the_code())
PATTERNS = [
    re.compile(re.escape(text).replace(r"\*", "(.+)"))
    for text in STRINGS
    if re.search(r"\w.?\*|\*.?\w", text)
]


def can_be_spelled(text):
    """Whether the code holds this text, or an f-string and whatever would fill it in."""
    matches = (pattern.fullmatch(text) for pattern in PATTERNS)
    return text in STRINGS or any(match and all(map(can_be_spelled, match.groups())) for match in matches)


def test_no_message_is_unused():
    assert not can_be_spelled("column.never_asked_for")
    assert [key for key in ENGLISH if not can_be_spelled(key)] == []


def test_no_message_that_the_code_names_is_missing():
    sources = [*(ROOT / "reportgen").rglob("*.py"), *(ROOT / "templates").iterdir()]
    text = "".join(path.read_text(encoding="utf-8") for path in sources)
    named = set(re.findall(r"""words\(\s*["']([\w.]+)["']""", text))
    named |= {f"warning.{code}" for code in re.findall(r'Notice\(\s*"(\w+)"', text)}
    assert len(named) > 150
    assert named - set(ENGLISH) == set()


@pytest.mark.parametrize("language", OTHERS)
def test_a_language_has_the_same_messages_as_english(language):
    assert set(catalog(language)) ^ set(ENGLISH) == set()


@pytest.mark.parametrize("language", OTHERS)
def test_a_translation_has_the_same_placeholders(language):
    """Only `n` may come and go, as a plural form can stand for it."""
    differing = {
        key: placeholders(forms) ^ placeholders(ENGLISH[key])
        for key, forms in catalog(language).items()
        if placeholders(forms) | {"n"} != placeholders(ENGLISH[key]) | {"n"}
        or ("n" in placeholders(forms) - placeholders(ENGLISH[key]) and len(ENGLISH[key]) == 1)
    }
    assert differing == {}


@pytest.mark.parametrize("language", languages())
def test_bold_marks_come_in_pairs(language):
    assert [
        key for key, forms in catalog(language).items() if any(t.count("**") % 2 for t in forms.values())
    ] == []
