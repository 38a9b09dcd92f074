import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from statsmodels.stats.proportion import proportion_confint

from reportgen.compute.stats.intervals import wilson
from tests.compute.helpers import evaluated, of_matrix, rows

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def judged(hits, missed, false_calls, rejected=100_000, **keys):
    return of_matrix([[hits, missed], [false_calls, rejected]], **keys).classes[0]


@pytest.mark.parametrize(
    ("counts", "use", "firm", "can_label", "can_screen", "reason"),
    [
        ((950, 50, 20), "both", True, True, True, "targets"),
        ((600, 400, 10), "label", True, True, False, "targets"),
        ((950, 50, 500), "screen", True, False, True, "targets"),
        ((500, 500, 500), "manual", True, False, False, "targets"),
        # Exactly on both targets, and one item short of each.
        ((720, 180, 80), "both", False, True, True, "targets"),
        ((720, 181, 80), "label", False, True, False, "targets"),
        ((720, 180, 81), "screen", False, False, True, "targets"),
        ((720_000_000, 180_000_000, 80_000_000, 10**10), "both", False, True, True, "targets"),
        ((720_000_000, 180_000_001, 80_000_000, 10**10), "label", False, True, False, "targets"),
        ((0, 0, 30), "unknown", False, None, None, "never_occurs"),
        ((0, 0, 0), "unknown", False, None, None, "never_occurs"),
        ((0, 50, 0), "manual", True, False, False, "never_predicted"),
        ((0, 9, 0), "manual", False, False, False, "never_predicted"),
        # Always giving one answer earns nothing, once there are ten other items to show it.
        ((900, 0, 100, 0), "manual", True, False, False, "no_better_than_chance"),
        ((900, 0, 10, 0), "manual", False, False, False, "no_better_than_chance"),
        ((900, 0, 9, 0), "both", True, True, True, "targets"),
        ((9, 0, 900, 0), "manual", False, False, None, "recall_uncertain"),
        ((10, 0, 900, 0), "manual", True, False, False, "no_better_than_chance"),
        # Exactly 1.25 times as often, and just under.
        ((9000, 0, 80, 20), "both", False, True, True, "targets"),
        ((9000, 0, 81, 19), "manual", False, False, False, "no_better_than_chance"),
        # One rate is too uncertain, and the other is clear.
        ((4, 1, 200), "manual", False, False, None, "recall_uncertain"),
        ((5, 95, 0), "manual", False, None, False, "precision_uncertain"),
        ((4, 1, 0), "unknown", False, None, None, "too_uncertain"),
        # Ten items, but an interval over 40 points wide; twenty, and it is narrow enough.
        ((8, 2, 0), "unknown", False, None, None, "too_uncertain"),
        ((16, 4, 0), "both", False, True, True, "targets"),
    ],
)
def test_the_first_rule_that_fits_decides(counts, use, firm, can_label, can_screen, reason):
    verdict = judged(*counts).verdict
    assert (verdict.use, verdict.firm, verdict.reason) == (use, firm, reason)
    assert (verdict.can_label, verdict.can_screen) == (can_label, can_screen)


@pytest.mark.parametrize(
    ("counts", "targets", "expected"),
    [
        ((7, 2, 0), {"precision": 0.5}, ("label", True, None)),
        ((8, 0, 1), {"recall": 0.5}, ("screen", None, True)),
    ],
)
def test_a_clear_rate_that_meets_its_target_decides_beside_an_uncertain_one(counts, targets, expected):
    verdict = judged(*counts, targets=targets).verdict
    assert (verdict.use, verdict.can_label, verdict.can_screen) == expected
    assert not verdict.firm


def by_the_book(hits, missed, false_calls, rejected, targets):
    """The rules of docs/verdicts.md, one class at a time."""
    real, others = hits + missed, false_calls + rejected

    def standing(n, target):
        if not n:
            return False, False, False
        low, high = (interval := wilson(hits / n, n, 0.95)).low, interval.high
        straddles = low < target <= high
        return hits / n >= target, straddles, straddles and (n < 10 or high - low > 0.4)

    if not real:
        return "unknown"
    if real >= 10 and others >= 10 and 4 * hits * others < 5 * false_calls * real:
        return "manual"
    p_meets, p_open, p_uncertain = standing(hits + false_calls, targets["precision"])
    r_meets, r_open, r_uncertain = standing(real, targets["recall"])
    if r_uncertain:
        return "unknown" if p_open or not hits + false_calls else "label" if p_meets else "manual"
    if p_uncertain:
        return "unknown" if r_open else "screen" if r_meets else "manual"
    return [["manual", "screen"], ["label", "both"]][p_meets][r_meets]


def test_random_classes_get_the_verdict_that_the_rules_spell_out():
    rng, seen = np.random.default_rng(0), set()
    for _ in range(300):
        counts = rng.choice([0, 1, 2, 4, 9, 10, 16, 40, 300], 4).tolist()
        targets = dict(zip(("precision", "recall"), rng.choice([0.5, 0.8, 0.9], 2).tolist(), strict=True))
        if any(counts):
            seen.add(use := judged(*counts, targets=targets).verdict.use)
            assert use == by_the_book(*counts, targets), (counts, targets)
    assert len(seen) == 5


@given(st.tuples(*[st.integers(0, 120)] * 4))
def test_the_items_said_to_settle_a_verdict_do_so_if_its_rates_hold(counts):
    assume(real := counts[0] + counts[1])
    verdict = judged(*counts).verdict
    assert verdict.firm + verdict.too_close + (verdict.more_items is not None) <= 1
    if verdict.more_items:
        enough = -(-(real + verdict.more_items) // real)
        assert judged(*(enough * n for n in counts)).verdict.firm


def test_the_items_to_settle_give_nine_chances_in_ten_wherever_the_rate_may_lie():
    more, rng = judged(415, 85, 0).verdict.more_items, np.random.default_rng(0)
    found = 415 + rng.binomial(more, rng.beta(415.5, 85.5, 20_000))
    low, high = proportion_confint(found, 500 + more, 0.05, "wilson")
    assert np.mean((low >= 0.8) | (high < 0.8)) == pytest.approx(0.9, abs=0.02)


@pytest.mark.parametrize("counts", [(8, 2, 0), (80, 20, 0), (805, 195, 0), (9000, 0, 80, 20)])
def test_a_rate_on_its_limit_is_too_close_to_call(counts):
    verdict = judged(*counts).verdict
    assert (verdict.too_close, verdict.more_items) == (True, None)


def test_a_single_class_is_judged_and_is_neither_best_nor_weakest():
    result = of_matrix([[95, 5]])
    own = result.classes[0]
    assert (own.verdict.use, own.specificity.value, own.screening) == ("both", None, None)
    assert result.overall.best is result.overall.weakest is None


def test_every_class_of_a_model_that_answers_nothing_is_manual():
    result = evaluated(rows({("a", ""): 30, ("b", ""): 30}))
    assert [(own["verdict"]["use"], own["verdict"]["reason"]) for own in result["classes"]] == [
        ("manual", "never_predicted")
    ] * 2


def test_a_class_that_never_occurs_is_not_the_weakest():
    assert of_matrix([[900, 50, 50], [400, 600, 0], [0, 0, 0]]).overall.weakest == "1"


def test_a_classs_own_target_overrides_only_that_one():
    frame = rows({("a", "a"): 850, ("a", "b"): 150, ("b", "b"): 850, ("b", "a"): 150})
    classes = [{"label": "a", "targets": {"precision": 0.8}}, "b"]
    a, b = evaluated(frame, classes=classes, targets={"recall": 0.7})["classes"]
    assert (a["targets"], a["verdict"]["use"]) == ({"precision": 0.8, "recall": 0.7}, "both")
    assert (b["targets"], b["verdict"]["use"]) == ({"precision": 0.9, "recall": 0.7}, "screen")


def test_weights_that_sum_exactly_to_the_target_meet_it():
    frame = rows({("a", "a"): 80, ("a", "b"): 20, ("b", "b"): 500}).assign(w=0.1)
    assert evaluated(frame, weight="w")["classes"][0]["verdict"]["use"] == "both"


def test_screening_is_what_filtering_a_pile_of_nine_in_ten_would_give():
    screening = judged(855, 45, 20, 80).screening  # these counts are such a pile
    assert (screening.purity, screening.lost) == pytest.approx((855 / 875, 0.05))
    assert judged(855, 45, 2000, 8000).screening.purity == pytest.approx(855 / 875)
