"""Page one is short and true for spot checks, required histories, changed classes and corrections."""

import re

import pytest

from reportgen.narrate import front
from reportgen.narrate.front.phrases import length
from reportgen.narrate.words import languages
from reportgen.render.markdown import summary_md
from tests.narrate.front.cases import KINDS, Case
from tests.narrate.front.glance import in_language, lines, of_result
from tests.narrate.front.test_budget import HEADLINE, PAGE

NAME = r"“(\w+)”"


def number(text):
    return int(text.replace(",", ""))


def is_rounded(shown, share):
    return abs(float(shown) - 100 * share) <= 0.5 * 10 ** -len(shown.partition(".")[2]) + 1e-6


def fits(result):
    for story in (in_language(result, language) for language in languages()):
        page, summary = front.page(story), summary_md(story.result).decode().replace("**", "")
        told = "\n".join(map(str, lines(page)))
        assert length(page.decision.answer.headline) <= HEADLINE
        assert length(told.replace("|", "")) < front.words_on(story, page) <= PAGE
        assert re.findall(r"\bnan\b|\{\w+\}|“”|None\b|\b1 tickets|\b([\d,]+) to \1\.\s", told + summary) == []
        assert page.decision.answer.headline.plain.replace(" ", "") in summary.replace(" ", "")


def has_true_rates(result, text):
    classes = {class_.label: class_ for class_ in result.classes}
    for n, base, label in re.findall(rf"finds ([\d,]+) of ([\d,]+) real {NAME}", text):
        assert (number(n), number(base)) == (classes[label].correct, classes[label].support)
    for n, base, label in re.findall(rf"right on ([\d,]+) of ([\d,]+) {NAME}", text):
        assert (number(n), number(base)) == (classes[label].correct, classes[label].predicted)
    for shown, label in re.findall(rf"finds ([\d.]+)(?: in 100|% of the) real {NAME}", text):
        assert is_rounded(shown, classes[label].recall.value)
    for shown in re.findall(r"gets ([\d.]+)(?: in 100|% of the) tickets right(?! ?, against)", text):
        assert is_rounded(shown, result.overall.accuracy.value)
    for label, n in re.findall(rf"of its {NAME} answers are right \(from only (\d+) seen", text):
        assert int(n) == sum(cell.seen for cell in result.confusion if cell.predicted == label)
    if sum(cell.seen for cell in result.confusion) < 100:
        assert not re.search(r"\d (times? )?in 100 (real|tickets|\()", text)
        assert all("going by only" in line for line in re.findall(r"> Of 100 (?!.*, with ).*", text))


def trusts_rightly(result, text):
    headline = text.splitlines()[0]
    if trust := re.search(r"rust its labels for (“[^;]*)", headline):
        trusted, named = re.findall(NAME, trust[1]), re.findall(NAME, headline)
        for class_ in result.classes:
            assert class_.verdict.can_label or class_.label not in trusted
            assert class_.verdict.can_label or class_.label in named or "the rest" in headline
    assert "The gate passed: do not" not in headline
    assert ("Gate failed" in text) == bool(result.gate and not result.gate.passed)


def tells_its_basis(result, text):
    if audit := result.spot_check:
        blanks = sum(stratum.unfilled + stratum.cannot_tell for stratum in audit.strata)
        assert f"Estimated from the {audit.checked:,} ticket" in text
        assert re.findall(r"([\d,]+) more w\w+ left blank", text) == [f"{blanks:,}"] * bool(blanks)
    if mended := result.corrections:
        n = mended.changed + mended.removed + mended.gained
        assert re.findall(r"([\d,]+) corrected label", text) == [f"{n:,}"] * bool(n)
        for was, now in re.findall(r"took accuracy from ([\d.]+)% to ([\d.]+)%", text):
            assert is_rounded(was, mended.accuracy_before) and is_rounded(now, mended.accuracy_after)
        assert "flatter it" not in text or mended.accuracy_after > mended.accuracy_before
    if comparison := result.comparison:
        assert ("as one class" in text) == bool(comparison.merged and not comparison.classes_changed)
        assert ("match the old classes" in text) == bool(comparison.classes_changed)
        assert "Check the input first" not in text
        for label in {label for labels in comparison.merged.values() for label in labels}:
            assert f"| {label} | Not checked" not in text
    if "# Look into this run: the history" in text:
        assert "1. If the history was lost" in text


def holds(result):
    fits(result)
    text = of_result(result).english
    for claim in (has_true_rates, trusts_rightly, tells_its_basis):
        claim(result, text)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("kind", KINDS)
def test_any_case(tmp_path, kind, seed):
    holds(kind(Case(tmp_path, seed))._result)
