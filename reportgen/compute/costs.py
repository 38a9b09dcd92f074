"""What the model's mistakes and silences cost per 1,000 items."""

from collections.abc import Sequence

import numpy as np

from reportgen.compute.matrix import Matrix
from reportgen.config import Config
from reportgen.result import CostItem, Costs

LARGEST_KEPT = 10


def costs(
    config: Config, named: dict[str, int], matrix: Matrix, labels: Sequence[str], complete: bool
) -> Costs:
    prices = config.costs
    assert prices
    by_hand = prices.no_answer if prices.by_hand is None else prices.by_hand
    no_answer = by_hand if prices.no_answer is None else prices.no_answer
    if no_answer is None and not matrix.answered.all():
        raise config.origin.error(
            ("costs", "no_answer"), "some items have no answer. Say what each of those costs."
        )
    each = np.where(matrix.right | ~matrix.answered, 0.0, prices.wrong)
    pairs = [(named[mistake.actual], named[mistake.predicted]) for mistake in prices.mistakes]
    for n, ((actual, predicted), mistake) in enumerate(zip(pairs, prices.mistakes, strict=True)):
        if actual == predicted or (actual, predicted) in pairs[:n]:
            cause = "a right answer is no mistake" if actual == predicted else "this pair is already listed"
            raise config.origin.error(("costs", "mistakes", n), f"{cause}. Remove it.")
        each[(matrix.actual == actual) & (matrix.predicted == predicted)] = mistake.cost
    by_hand_per_1000 = None if by_hand is None else 1000 * by_hand
    if not complete:
        return Costs(None, by_hand_per_1000, prices.unit, ())
    per_1000 = 1000 * matrix.w * each / matrix.mass.total
    silence = float(1000 * matrix.w[~matrix.answered].sum() * (no_answer or 0) / matrix.mass.total)
    items = [
        CostItem(labels[matrix.actual[n]], labels[matrix.predicted[n]], float(each[n]), float(per_1000[n]))
        for n in np.argsort(-per_1000, kind="stable")[:LARGEST_KEPT]
        if per_1000[n]
    ] + [CostItem(None, None, no_answer or 0, silence)] * bool(silence)
    largest = sorted(items, key=lambda item: -item.per_1000)[:LARGEST_KEPT]
    return Costs(float(per_1000.sum()) + silence, by_hand_per_1000, prices.unit, tuple(largest))
