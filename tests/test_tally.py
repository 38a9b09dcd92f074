import pickle
from collections import Counter

import numpy as np
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from reportgen import tally as tallies
from reportgen.tally import Best, Tally, merged

ROWS = st.lists(
    st.tuples(st.sampled_from("abc"), st.sampled_from(["a", "b", ""]), st.integers(1, 9)), min_size=1
)
BEST = Best(("actual", "predicted"), ("rank", "id"), 2)


def tally_of(rows):
    """`rows` are (id, (actual, predicted, count)); the count also serves as a rank with many ties."""
    tally = Tally()
    for item, (actual, predicted, count) in rows:
        cell = {"actual": [actual], "predicted": [predicted]}
        tally.cells.add(pa.table(cell | {"items": [float(count)]}))
        tally.examples.add(pa.table(cell | {"rank": [count], "id": [item]}), BEST)
        tally.rows["judged"] += 1
    return tally


def rows_of(tally, name):
    return sorted(tuple(row.values()) for row in getattr(tally, name).rows())


@given(ROWS, st.randoms(), st.integers(1, 5))
def test_any_split_in_any_order_merges_to_the_plain_count(rows, random, parts):
    numbered = random.sample(list(enumerate(rows)), len(rows))
    tally = merged(pickle.loads(pickle.dumps(tally_of(numbered[n::parts]))) for n in range(parts))

    ranked = {}
    for item, (actual, predicted, count) in enumerate(rows):
        ranked.setdefault((actual, predicted), []).append((count, item))
    assert rows_of(tally, "cells") == sorted((*cell, sum(n for n, _ in own)) for cell, own in ranked.items())
    assert rows_of(tally, "examples") == sorted(
        (*cell, *best) for cell, own in ranked.items() for best in sorted(own)[:2]
    )
    assert tally.rows == {"judged": len(rows)}


def test_merging_leaves_its_parts_as_they_were():
    part = tally_of([(0, ("a", "a", 3))])
    assert rows_of(merged([part, part]), "cells") == [("a", "a", 6)]
    assert (rows_of(part, "cells"), part.rows) == ([("a", "a", 3)], {"judged": 1})


def test_what_is_held_does_not_grow_with_the_rows():
    tally, most = Tally(), 0
    chunk = pa.table({"label": np.arange(5_000), "items": np.ones(5_000)})
    for _ in range(300):
        tally.cells.add(chunk)
        most = max(most, sum(map(len, tally.cells.pieces)))
    assert most < 300 * len(chunk) / 10
    assert rows_of(tally, "cells") == [(label, 300) for label in range(5_000)]


def test_sums_of_hashes_wrap_round_and_lose_no_bit():
    hashes, tally = [2**64 - 1, 2**63 + 1, 12345], Tally()
    for each in hashes:
        tally.strata.add(pa.table({"predicted": ["a"], "hash": pa.array([each], pa.uint64())}))
    assert rows_of(tally, "strata") == [("a", sum(hashes) % 2**64)]


def test_endless_free_text_is_let_go_but_its_common_answers_are_not(monkeypatch):
    monkeypatch.setattr(tallies.bounded, "TEXTS_KEPT", 10)
    tally = Tally()
    for n in range(1_000):
        tally.unlisted.update(Counter(["not sure", f"ramble {n}"]))
    unlisted = tally.unlisted
    assert len(unlisted) <= 50
    assert unlisted.most_common(1) == [("not sure", 1_000)]
