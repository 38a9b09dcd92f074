"""What the model's mistakes and silences cost per 1,000 items."""

import numpy as np

from reportgen.compute.evaluation import Evaluation
from reportgen.config.model import Costs as Prices
from reportgen.config.origin import Origin
from reportgen.result.use import CostItem, Costs, Mix

LARGEST_KEPT = 10


def costs(model: Evaluation, prices: Prices, mix: Mix | None, origin: Origin) -> Costs:
    """Each cell at its price, with the model's answers taken unchecked."""
    matrix, labels, named = model.matrix, model.labels, model.counted.named
    by_hand = prices.no_answer if prices.by_hand is None else prices.by_hand
    no_answer = by_hand if prices.no_answer is None else prices.no_answer
    if no_answer is None and not matrix.answered.all():
        message = "some items have no answer. Say what each of those costs."
        raise origin.error(("costs", "no_answer"), message)
    price = np.select([matrix.right, matrix.answered], [0.0, prices.wrong], no_answer or 0.0)
    pairs = [(named[mistake.actual], named[mistake.predicted]) for mistake in prices.mistakes]
    for n, ((actual, predicted), mistake) in enumerate(zip(pairs, prices.mistakes, strict=True)):
        if actual == predicted or (actual, predicted) in pairs[:n]:
            cause = "a right answer is no mistake" if actual == predicted else "this pair is already listed"
            raise origin.error(("costs", "mistakes", n), f"{cause}. Remove it.")
        price[(matrix.actual == actual) & (matrix.predicted == predicted)] = mistake.cost

    by_hand_per_1000 = None if by_hand is None else 1000 * by_hand
    if not model.estimates.complete:
        return Costs(None, by_hand_per_1000, prices.unit, ())
    per_1000 = 1000 * matrix.mass.w * price / matrix.quadrants.total.w
    items = [
        CostItem(labels[matrix.actual[n]], labels[matrix.predicted[n]], float(price[n]), float(per_1000[n]))
        for n in np.argsort(-per_1000 * matrix.answered, kind="stable")[:LARGEST_KEPT]
        if matrix.answered[n]
    ]
    items.append(CostItem(None, None, no_answer or 0.0, float(per_1000[~matrix.answered].sum())))
    largest = sorted((item for item in items if item.per_1000), key=lambda item: -item.per_1000)
    at_mix = None
    if mix:
        growth = np.array([row.share / row.measured_share if row.share else 0 for row in mix.classes])
        at_mix = float(per_1000 @ growth[matrix.actual])
    return Costs(float(per_1000.sum()), by_hand_per_1000, prices.unit, tuple(largest[:LARGEST_KEPT]), at_mix)
