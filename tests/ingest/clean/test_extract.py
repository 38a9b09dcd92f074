"""Answers in free text."""

import re

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from reportgen.config.model import ClassSpec
from reportgen.ingest.clean.extract import Finder, first_groups
from reportgen.tally.bounded import Extracted
from tests.conftest import ROOT
from tests.ingest.shortcuts import (
    accuracy,
    assert_accounted,
    assert_says,
    cells,
    config,
    lines,
    read,
    refusal,
    table,
    times,
    warnings,
)

YES_NO = times("20 yes,Yes. / 10 yes,yes / 20 no,no / 10 no,**No** / 3 no,The answer is no")


def found(classes, answer, refusals=()):
    return Finder([ClassSpec(label=label) for label in classes.split(", ")], refusals).find(answer)[0]


@pytest.mark.parametrize(
    ("classes", "answer", "label"),
    [
        *(("A, B, C, D", answer, "B") for answer in ("(B)", "B.", "The answer is B", "答案是Ｂ。", "B) B")),
        ("A, B, C, D", "It is a close call, but C", "C"),
        ("A, B, C, D", "A or B", None),
        ("a, b, c, d", "I'd say c", "c"),
        ("yes, no", "I know nothing", None),
        ("yes, no", "__No__", "no"),
        ("yes, no", "Well...\nYES!", "yes"),
        ("spam, not spam", "NOT  SPAM.", "not spam"),
        ("spam, not_spam", "It is not spam", "not_spam"),
        ("spam, not spam", "not spam, or maybe spam", None),
        ("very good, good news", "very good news", None),
        ("tech, sport", "__label__tech", "tech"),
        ("C, C++, C#", "It is C++.", "C++"),
        ("<=50K, >50K", "income: >50k", ">50K"),
        ("US, us", "the US", "US"),
        ("US, us", "Us?", None),
        ("café, thé", "Un CAFE\u0301, merci", "café"),
        ("да, нет", "Когда? Нет.", "нет"),
        ("是, 不是", "我认为不是。", "不是"),
        ("垃圾邮件, 非垃圾邮件", "这是非垃圾邮件", "非垃圾邮件"),
        ("positive, negative", "结果是positive的", "positive"),
        ("-1, 0, 1", "I say -1.", "-1"),
        ("-1, 0, 1", "I say −1.", "-1"),
        ("0, 1", "tensor(1.0)", "1"),
        ("0, 1", "[1]", "1"),
        ("1, 10", "10 stars", "10"),
        *(("0, 1, 5", answer, None) for answer in ("-1", "0.5", "it is .5", "1,000", "15", "1st")),
    ],
)
def test_an_answer_names_a_class(classes, answer, label):
    assert found(classes, answer) == label


def test_the_manuals_table_holds():
    page = (ROOT / "docs/language-models.md").read_text("utf-8")
    rows = re.findall(r"^\| ([^|`]+) \| `(.+?)` \| (.+?) \|.*\|$", page, re.MULTILINE)
    assert len(rows) == 8
    assert [found(classes, answer) or "unlisted" for classes, answer, _ in rows] == [row[2] for row in rows]


@given(st.lists(st.text("abcXY é中-_.+1'", min_size=1, max_size=5).filter(str.strip), min_size=1), st.text())
def test_any_labels_and_any_answer_give_a_class_or_none(labels, answer):
    classes = [ClassSpec(label=label) for label in labels]
    assert Finder(classes).find(answer + labels[0])[0] in {None, *(spec.label for spec in classes)}


@pytest.mark.parametrize(
    "pattern",
    [r"(?i)answer:\s*(\w+)", r"(?s).*: ((a|b)\w*)", r"[(](?P<x>[^\s)]+)\)", r"([\w\u4e00]{,3})\Z", r"(\d)\D"],
)
def test_a_pattern_reads_as_in_python(pattern):
    answers = ["Answer: 正面", "x: b\nanswer:\u3000café", "(B) 3.", "nothing!"]
    expected = [match[1] if (match := re.search(pattern, answer)) else "" for answer in answers]
    assert first_groups(pattern, answers) == expected


def test_a_pattern_that_would_backtrack_for_ever_ends():
    assert first_groups("^((a+)+)$", ["a" * 5000 + "!"]) == [""]


@pytest.mark.parametrize(
    ("extract", "says"),
    [
        ("label", "needs `classes`"),
        ("labels", "round brackets"),
        ("(a", "not a regular expression"),
        ("(?<=: )(.+)", "Lookarounds"),
        ("\b(a)", "single quotes"),
    ],
)
def test_a_bad_extract_is_refused(project, extract, says):
    assert_says(refusal(project, table("a,a"), extract=extract), "predictions.extract", says)


def test_answers_that_extract_would_read_give_a_warning(project):
    keys = {"top": {"classes": ["yes", "no"]}, "unlisted": "abstain"}
    metrics = read(project, table(YES_NO), **keys)
    assert accuracy(metrics) == pytest.approx(30 / 63)
    assert warnings(metrics)["extract_would_read"]["n"] == 33
    assert "`extract: label`" in metrics["warnings"][0]["text"]
    metrics = read(project, table(YES_NO), extract="label", **keys)
    assert (accuracy(metrics), metrics["warnings"]) == (1, [])
    assert [tuple(answer.values()) for answer in metrics["rows"]["extracted_answers"]] == [
        ("yes", "Yes.", 20), ("yes", "yes", 10), ("no", "no", 20), ("no", "**No**", 10),
        ("no", "The answer is no", 3),
    ]  # fmt: skip


@pytest.mark.parametrize("extract", ["label", r"(?i)it is (?:a )?(\w+)"])
def test_refusals_empty_and_unreadable_answers_are_counted_apart(project, extract):
    answers = ["It is a cat", "It is a kitty.", "It is unknown.", "unknown", "", "Timeout", "It is a fish"]
    content = lines({"actual": "cat", "predicted": answer} for answer in answers)
    classes = [{"label": "cat", "aliases": ["kitty"]}, "dog"]
    metrics = read(
        project,
        content,
        "p.jsonl",
        {"classes": classes},
        extract=extract,
        abstain="unknown",
        unlisted="abstain",
    )
    assert metrics["rows"]["no_answer_causes"] == {"declined": 2, "empty": 1, "unlisted": 2}
    assert cells(metrics)["cat", "cat"] == 2
    assert_accounted(metrics)


def test_an_unreadable_answer_stops_the_run_unless_it_may_abstain(project):
    content = table("a,It is a / b,Hm")
    assert_says(refusal(project, content, extract="is (.)"), "line 3", "does not match", "unlisted: abstain")
    message = refusal(project, content, top={"classes": ["a", "b"]}, extract="label")
    assert_says(message, "line 3", "names none", "unlisted: abstain")


def test_names_count_and_a_baseline_inherits(project):
    project.write("old.csv", table("1,A dog / 2,A dog", "id,predicted"))
    top = {
        "classes": [{"label": 0, "name": "cat"}, {"label": 1, "name": "dog"}],
        "baseline": {"files": "old.csv"},
    }
    metrics = read(project, table("1,0,A cat / 2,1,Dog!", "id,actual,predicted"), top=top, extract="label")
    change = metrics["comparison"]["accuracy"]
    assert (accuracy(metrics), change["before"]) == (1, 0.5)
    assert [answer["text"] for answer in metrics["rows"]["extracted_answers"]] == ["A cat", "Dog!"]


@pytest.mark.parametrize("keys", [None, {}, {"unlisted": "abstain"}])
@pytest.mark.parametrize(
    ("form", "labels"),
    [("__label__{}", ["tech", "sport"]), ("tensor({})", "01"), ("b'{}'", ["cat", "b"]), ("[{}]", "01"),
     ("LABEL_{}", "01"), ("['{}']", ["Cat", "Dog"]), ("tensor([{}.])", "01")],
)  # fmt: skip
def test_a_refusal_offers_an_extract_that_works(project, form, labels, keys):
    content = table(" / ".join(f"{label},{form.format(label)}" for label in labels))
    top, keys = None if keys is None else {"classes": list(labels)}, keys or {}
    offered = re.search("`(extract: .*?)`", " ".join(refusal(project, content, top=top, **keys).split()))
    assert accuracy(read(project, content, top=top, **keys, **yaml.safe_load(offered[1]))) == 1


@pytest.mark.parametrize("extract", [None, "label"])
@pytest.mark.parametrize(
    "rows", ["cat,error / dog,error", "cat,500 / dog,503", "cat,No cat here / dog,error"]
)
def test_an_outage_fails_the_gate(project, rows, extract):
    project.write("p.csv", table(rows))
    top = {"classes": ["cat", "dog"], "gate": {"min": {"coverage": 0.9}}}
    metrics = project.build(config(top=top, unlisted="abstain", extract=extract), formats="html,md", code=1)
    assert metrics["overall"]["coverage"]["value"] == (0.5 if extract and "here" in rows else 0)


def test_a_long_answer_is_quoted_where_it_names_its_class(project):
    content = table(f"a,{'Well. ' * 300}So it is not a")
    (answer,) = read(project, content, top={"classes": ["a", "b"]}, extract="label")["rows"][
        "extracted_answers"
    ]
    assert answer["text"].endswith("So it is not a")
    assert len(answer["text"]) <= 80


def test_the_answers_kept_are_bounded_and_a_rare_class_keeps_its_own():
    kept = Extracted()
    kept.update({("rare", "once"): 1, ("common", "often"): 9})
    for start in range(0, 120_000, 30_000):
        kept.update({("common", str(n)): 2 for n in range(start, start + 30_000)})
    assert len(kept) <= 50_000
    assert (kept["rare", "once"], kept["common", "often"]) == (1, 9)
