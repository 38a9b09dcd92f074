"""Wherever a sentence or a table lists the parts of a whole, they add up as printed."""

import re
from decimal import Decimal

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import reportgen
from reportgen.narrate import figures
from reportgen.narrate.sections import audit, classes, costs, order
from reportgen.narrate.story import Story
from tests.ingest.shortcuts import config, table
from tests.spot_checks import audited

LABELS = "abcde"
COUNTS = st.sampled_from([0, 0, 1, 2, 3, 7, 40, 333, 5000])
GRIDS = st.lists(st.lists(COUNTS, min_size=6, max_size=6), min_size=5, max_size=5)
FEW = settings(max_examples=25, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])


def numbers(sentence):
    """Its counts, without ranges and percentages."""
    text = re.sub(r"\(probably[^)]*\)|[\d.]+%", "", str(sentence).replace("What remains", "1"))
    return [Decimal(number.replace(",", "")) for number in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]


def assert_cards_add_up(story):
    for card in classes.section(story).parts["cards"]:
        for sentence in (card.answers, card.real_ones):
            whole, *parts = numbers(sentence) or [0]
            assert whole == sum(parts), str(sentence)
        if "Missed" in str(card.evidence):
            _, _, found, real, unanswered, misjudged, *_ = numbers(card.evidence)
            assert real == found + unanswered + misjudged, str(card.evidence)


@FEW
@given(GRIDS, st.sampled_from([0.013, 1, 7.77, 250]))
def test_cards_grades_and_costs(project, grid, price):
    cells = [
        f"{actual},{answer},{n + (actual == answer)}"
        for actual, row in zip(LABELS, grid, strict=True)
        for answer, n in zip([*LABELS, ""], row, strict=True)
    ]
    project.write("p.csv", table(" / ".join(cells), "actual,predicted,n"))
    keys = {
        "classes": list(LABELS),
        "ordered": True,
        "costs": {"wrong": price, "no_answer": 1, "by_hand": 333.333},
    }
    project.build(config(top=keys, columns={"count": "n"}))
    story = Story(reportgen.load("out")._result)
    assert_cards_add_up(story)
    for sentence in re.findall(r"Of [\d,]+ items, about[^.]*", str(order.section(story).parts["lead"])):
        whole, *parts = numbers(sentence)
        assert whole == sum(parts), sentence

    priced = costs.section(story)
    saved, _, cost, by_hand, *_ = (
        Decimal(n.replace(",", "")) for n in re.findall(r"\d[\d,]*(?:\.\d+)?", str(priced.parts["lead"]))
    )
    assert cost + saved == by_hand or cost < 100
    if priced.parts["table"] and cost >= 100:
        amounts = [Decimal(str(row[2]).replace(",", "")) for row in priced.parts["table"].rows]
        assert sum(amount for amount in amounts if amount >= 1) == cost


@FEW
@given(GRIDS, st.integers(1, 37))
def test_a_spot_check(project, grid, times):
    checked = {
        answer: {actual: n + (actual == answer) for actual, n in zip(LABELS, row, strict=False)}
        for answer, row in zip(LABELS, grid, strict=True)
    }
    audited(project, {answer: times * sum(row.values()) + 3 for answer, row in checked.items()}, checked)
    story = Story(reportgen.load("out")._result)
    assert_cards_add_up(story)
    for sentence in audit.section(story).parts["told"]:
        _, whole, *parts = numbers(sentence)
        assert whole == sum(parts) or str(sentence).endswith(("all were right.", "and was right."))


@given(st.lists(st.floats(1e-3, 1e6), min_size=1, max_size=8), st.integers(0, 10**6))
def test_a_whole_is_shared_out_to_within_one_of_each_exact_part(amounts, total):
    parts = figures.apportioned(amounts, total)
    assert sum(parts) == total
    assert all(
        abs(part - amount * total / sum(amounts)) < 1 for part, amount in zip(parts, amounts, strict=True)
    )
