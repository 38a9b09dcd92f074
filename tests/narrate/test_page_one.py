"""What a reader is told, through the command."""

import html
import re

import numpy as np
import pandas as pd
import pytest

import reportgen
from reportgen.narrate.words import languages
from tests.conftest import ROOT
from tests.ingest.shortcuts import config, table


def sections(project, config, *arguments):
    project.build(config, *arguments, formats="html")
    return text_by_section((project.folder / "out/report.html").read_text(encoding="utf-8"))


def text_by_section(page):
    found = re.findall(r'<section id="(\w+)"[^>]*>(.*?)</section>', page, re.DOTALL)
    return {name: " ".join(html.unescape(re.sub(r"<[^>]+>", "", body)).split()) for name, body in found}


def example(name):
    return ROOT / f"configs/{name}.yaml"


def grouped(project, rows, header="actual,predicted,n", **top):
    project.write("p.csv", table(rows, header))
    return sections(project, config(top=top, columns={"count": "n"}))


def test_the_fruit(project):
    told = sections(project, example("fruit"))
    assert list(told) == ["summary", "mistakes", "classes", "record"]
    assert "91 in 100 fruits right (probably 87 to 93)" in told["summary"]
    assert "Default targets" in told["summary"]


def test_the_banknotes(project):
    told = sections(project, example("banknotes"))
    assert told["summary"].startswith("Do not believe it when it says “fake”")
    assert (
        "Of the 8,000 notes that it called “fake”, 100 were checked: 10 were right, 90 were “real”"
        in told["audit"]
    )


def test_both_causes_of_a_miss_are_given(project):
    told = grouped(project, "real,real,800 / real,,150 / real,fake,50 / fake,fake,500")
    assert (
        "it finds 80 (probably 77 to 82). It cannot decide on 15, and takes 5 for “fake”." in told["classes"]
    )


def test_the_positive_class_leads_and_two_classes_get_misses_and_false_alarms(project):
    told = grouped(project, "ok,ok,99700 / ok,fraud,100 / fraud,fraud,50 / fraud,ok,150", positive="fraud")
    assert told["summary"].index("what it calls “fraud” first") < told["summary"].index("“ok”")
    assert "25 found, 75 missed" in told["summary"]
    assert "False alarms: it said “fraud” for 100 of the 99,800" in told["mistakes"]


def test_a_planted_weak_slice_is_named(project):
    rows = [
        f"{actual},{answer},{n},shop {shop}"
        for shop in range(12)
        for right in [300 if shop == 7 else 470]
        for actual, answer, n in (("a", "a", right), ("a", "b", 500 - right), ("b", "b", 480), ("b", "a", 20))
    ]
    told = grouped(project, " / ".join(rows), "actual,predicted,n,shop", slices=["shop"])
    assert re.findall(r"shop \d+", told["summary"]) == ["shop 7"]


def test_the_share_that_has_a_truth_is_given_when_much_has_none(project):
    told = grouped(project, "a,a,300 / b,b,100 / ,a,450 / ,b,150")
    assert "60% have none and were left out" in told["summary"]


def test_without_the_example_key_no_rows_content_reaches_any_output(project):
    project.write(
        "p.csv", table("a,b,secret-1,secret,0.9 / b,b,secret-2,secret,0.8", "actual,predicted,id,text,p")
    )
    project.build(config(columns={"confidence": "p", "id": "id"}), formats="html,md,junit")
    assert [path.name for path in (project.folder / "out").iterdir() if b"secret" in path.read_bytes()] == []


@pytest.mark.parametrize("name", ["router", "digits", "banknotes"])
def test_no_english_sentence_is_left_in_a_chinese_report(project, name):
    told = sections(project, example(name), "--set", "language=zh", "--set", "output.note=null")
    told.pop("examples", None)
    assert re.findall(r"\b(?:the|of|is|and|it|are)\b", " ".join(told.values())) == []


@pytest.mark.parametrize("seed", range(12))
def test_any_small_odd_result_is_told_in_whole_sentences(seed):
    rng = np.random.default_rng(seed)
    labels, items = list("abcd")[: seed % 4 + 1], rng.choice([3, 12, 400])
    actual = rng.choice(labels, items)
    answers = [
        np.where(rng.random(items) < rng.random(), actual, rng.choice([*labels, ""], items)) for _ in "12"
    ]
    frame = pd.DataFrame(
        {
            "actual": actual,
            "new": answers[0],
            "old": answers[1],
            "p": rng.random(items),
            "group": actual[::-1],
        }
    )
    keys = {
        "classes": labels,
        "positive": "a" if seed % 3 else None,
        "baseline": {"columns": {"predicted": "old"}},
        "gate": {"min": {"macro_f1": 0.5}, "max_drop": 0.01},
        "costs": {"wrong": 3, "no_answer": 1},
        "slices": ["group"],
    }
    for language in languages():
        report = reportgen.evaluate(frame, predicted="new", confidence="p", language=language, **keys)
        text = " ".join(text_by_section(html.unescape(report._repr_html_())).values())
        assert len(text) > 1000
        assert re.findall(r"\bnan\b|\binf\b|\{\w+\}|\*\*|\b1 items|None\b(?! of)", text) == []
