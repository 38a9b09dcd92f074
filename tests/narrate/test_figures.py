import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from reportgen.narrate import figures

COUNTS = st.integers(0, 30) | st.integers(0, 10**9)
TARGETS = st.sampled_from([0.5, 0.8, 0.9, 0.955, 0.999])


@pytest.mark.parametrize(
    ("share", "target", "shown"),
    [
        (0, None, "0%"),
        (1, None, "100%"),
        (0.905, None, "91%"),
        (0.9999, None, "99.99%"),
        (0.0004, None, "0.04%"),
        (1 - 1e-9, None, ">99.999%"),
        (0.7996, None, "80%"),
        (0.7996, 0.8, "79.96%"),
        (0.8, 0.8, "80%"),
        (None, None, "–"),
    ],
)
def test_percentages(share, target, shown):
    assert figures.percent(share, target) == shown


@settings(max_examples=500)
@given(COUNTS, COUNTS, TARGETS)
@example(7996, 2004, 0.8)
def test_a_percentage_is_near_is_never_falsely_all_or_nothing_and_stays_on_its_side(hits, misses, target):
    share = hits / max(1, hits + misses)
    shown = float(figures.out_of(share, target).lstrip("<>"))
    assert abs(shown - 100 * share) <= 0.5 + 1e-9
    assert (shown == 0, shown == 100) == (share == 0, share == 1)
    assert (shown >= round(100 * target, 6)) == (share >= target)


@settings(max_examples=500)
@given(st.tuples(COUNTS, COUNTS, COUNTS).filter(any), st.booleans(), TARGETS)
def test_parts_add_up_and_none_vanishes(counts, counted, target):
    shares = [n / sum(counts) for n in counts]
    split = figures.split(shares, sum(counts) if counted else None, target)
    assert sum(split.parts) == split.base
    assert [part > 0 for part in split.parts] == [n > 0 for n in counts]
    assert all(
        abs(part - share * split.base) < 1.001 for part, share in zip(split.parts, shares, strict=True)
    )
    assert (split.parts[0] / split.base >= target) == (shares[0] >= target)


def test_a_drop_reads_as_over_its_limit_only_if_it_is():
    assert [figures.points(drop, 0.01) for drop in (0.01, 0.01004, 0.00996)] == ["1", "1.004", "1"]
