"""A short run of benchmarks/claims.py: what the report says is true of the population."""

from functools import partial

import numpy as np
import pytest

from benchmarks import claims

HARD = (0.99, 0.83)  # a recall three points from its target


@pytest.mark.parametrize(
    "trial",
    [partial(claims.more_items, rates=HARD), claims.many_classes, claims.prices, claims.confidence],
    ids=["more_items", "many_classes", "prices", "confidence"],
)
def test_sentences_are_true_in_most_of_the_runs_that_print_them(trial):
    shares = {
        sentence: np.mean(truths)
        for sentence, (truths, _) in claims.tried([trial], 40).items()
        if len(truths) >= 8
    }
    assert shares
    assert min(shares.values()) >= claims.LEAST_TRUE, shares
