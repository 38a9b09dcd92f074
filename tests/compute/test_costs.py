import pytest

from reportgen import InputError
from tests.compute.helpers import evaluated, rows

GROUPS = {
    ("ok", "ok"): 1800,
    ("ok", "fraud"): 60,
    ("ok", ""): 40,
    ("fraud", "fraud"): 90,
    ("fraud", "ok"): 10,
}
MISSED_FRAUD = {"actual": "fraud", "predicted": "ok", "cost": 200}
PRICES = {"wrong": 5, "no_answer": 1, "mistakes": [MISSED_FRAUD]}


def test_costs_are_per_thousand_items_with_the_largest_first():
    found = evaluated(rows(GROUPS), costs=PRICES)["costs"]
    assert (found["per_1000"], found["by_hand_per_1000"]) == ((10 * 200 + 60 * 5 + 40) / 2, 1000)
    assert [tuple(item.values()) for item in found["largest"]] == [
        ("fraud", "ok", 200, 1000), ("ok", "fraud", 5, 150), (None, None, 1, 20),
    ]  # fmt: skip


def test_an_unanswered_item_costs_what_doing_it_by_hand_does():
    found = evaluated(rows(GROUPS), costs={"wrong": 0, "by_hand": 3})["costs"]
    assert (found["per_1000"], found["by_hand_per_1000"], len(found["largest"])) == (60, 3000, 1)


def test_weights_and_an_expected_mix_restate_the_cost_alike():
    frame = rows(GROUPS).assign(w=lambda own: own.actual.map({"fraud": 0.01 / 100, "ok": 0.99 / 1900}))
    expected = 1000 * (0.01 * 0.1 * 200 + 0.99 * (60 * 5 + 40) / 1900)
    assert evaluated(frame, costs=PRICES, weight="w")["costs"]["per_1000"] == pytest.approx(expected)
    mixed = evaluated(frame, costs=PRICES, class_mix={"fraud": 0.01})["costs"]
    assert (mixed["per_1000"], mixed["per_1000_at_mix"]) == pytest.approx((1170, expected))


def test_a_perfect_model_costs_nothing():
    found = evaluated(rows({("a", "a"): 3, ("b", "b"): 3}), costs={"wrong": 5})["costs"]
    assert (found["per_1000"], found["by_hand_per_1000"], found["largest"]) == (0, None, [])


@pytest.mark.parametrize(
    ("prices", "cause"),
    [
        ({"wrong": 5}, "some items have no answer"),
        (PRICES | {"mistakes": [MISSED_FRAUD] * 2}, "already listed"),
        (PRICES | {"mistakes": [MISSED_FRAUD | {"predicted": "fraud"}]}, "no mistake"),
    ],
)
def test_prices_that_are_missing_or_contradict_are_refused(prices, cause):
    with pytest.raises(InputError, match=cause):
        evaluated(rows(GROUPS), costs=prices)
