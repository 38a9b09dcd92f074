"""What the model's mistakes and silences cost per 1,000 items."""

import numpy as np

from reportgen.compute.evaluation import Evaluation
from reportgen.compute.scores.cheapest import cheapest
from reportgen.compute.stats.intervals import effective_size, ratio
from reportgen.config.model import Costs as Prices
from reportgen.config.origin import Origin
from reportgen.result.use import CostItem, Costs, Mix, NoModel
from reportgen.result.values import Estimate
from reportgen.tally import Floats

LARGEST_KEPT = 10


def costs(
    model: Evaluation, prices: Prices, mix: Mix | None, origin: Origin, positive: int | None = None
) -> Costs:
    """Each cell at its price, with the model's answers taken unchecked. `positive` is that class's place."""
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
    dearest = max(price.max(), prices.wrong, *(mistake.cost for mistake in prices.mistakes))
    span = _cost_range(model, 1000 * price, 1000 * dearest)
    listed = {pair: mistake.cost for pair, mistake in zip(pairs, prices.mistakes, strict=True)}
    best = None
    if positive is not None:
        kinds = (positive, 1 - positive), (1 - positive, positive)
        miss, false_alarm = (listed.get(pair, prices.wrong) for pair in kinds)
        best = cheapest(model, positive, miss, false_alarm, no_answer or 0.0, span.value or 0.0)
    return Costs(
        span.value, by_hand_per_1000, prices.unit, tuple(largest[:LARGEST_KEPT]), at_mix, span,
        _no_model(model, prices.wrong, listed), best,
    )  # fmt: skip


def _no_model(model: Evaluation, wrong: float, listed: dict[tuple[int, int], float]) -> NoModel | None:
    """None if only one class occurs, when always naming it would be right by construction."""
    shares = model.matrix.quadrants.actual.w / model.matrix.quadrants.total.w
    if np.count_nonzero(shares) < 2:
        return None
    price = wrong * (1 - shares)
    for (actual, predicted), cost in listed.items():
        price[predicted] += (cost - wrong) * shares[actual]
    return NoModel(model.labels[int(price.argmin())], 1000 * max(0.0, float(price.min())))


def _cost_range(model: Evaluation, price: Floats, dearest: float) -> Estimate:
    """The mean price, with Fay and Feuer's gamma limits: the upper allows for one more of the dearest."""
    from scipy.special import gammaincinv

    matrix, total, tail = model.matrix, model.matrix.quadrants.total, (1 - model.level) / 2
    mean = float((matrix.mass.w * price / total.w).sum())
    # Whatever makes accuracy less sure than the weights alone would, such as groups, does so to the cost.
    by_weights = effective_size(matrix.weigh(matrix.right), total, matrix.unseen)
    inflation = float(np.fmax(1, ratio(by_weights, model.estimates.accuracy.n)))
    variance = inflation * float(matrix.mass.w2 @ (price - mean) ** 2 / total.w**2)
    one_more = inflation * dearest * float(max(matrix.unseen, total.typical()) / total.w)

    def limit(mean: float, variance: float, share: float) -> float:
        return float(gammaincinv(mean**2 / variance, share) * variance / mean) if mean and variance else mean

    low, high = limit(mean, variance, tail), limit(mean + one_more, variance + one_more**2, 1 - tail)
    return Estimate(mean, min(mean, low), max(mean, min(dearest, high)))
