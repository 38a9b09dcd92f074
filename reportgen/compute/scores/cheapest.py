"""With two classes and prices: the threshold on the positive class's score that costs least."""

import numpy as np

from reportgen.compute.evaluation import Evaluation
from reportgen.compute.scores.ladder import ClassLadders
from reportgen.compute.stats.intervals import defined, ratio, z_for
from reportgen.result.use import Cheapest


def cheapest(
    model: Evaluation, positive: int, miss: float, false_alarm: float, no_answer: float, now: float
) -> Cheapest | None:
    """None unless there are two classes, and scores for `positive`. `now` is today's cost per 1,000."""
    ladder = ClassLadders(model).get(positive) if len(model.labels) == 2 else None
    if ladder is None or not (steps := int(np.isfinite(ladder.at).sum())):
        return None
    hits, alarms, total = ladder.right[:steps], (ladder.kept - ladder.right)[:steps], ladder.kept.w[-1]
    unscored = no_answer * (total - ladder.kept.w[steps - 1])
    per_1000 = 1000 * (miss * (hits.w[-1] - hits.w) + false_alarm * alarms.w + unscored) / total
    step, counts = int(per_1000.argmin()), model.matrix.quadrants
    # Only the items between the two thresholds change their cost, so only they add doubt.
    moved = (
        abs(hits.w2[step] - counts.hits.w2[positive]),
        abs(alarms.w2[step] - counts.false_calls.w2[positive]),
    )
    error = 1000 * np.sqrt(miss**2 * moved[0] + false_alarm**2 * moved[1]) / total
    return Cheapest(
        model.labels[positive],
        ladder.roundest(step),
        float(per_1000[step]),
        defined(ratio(hits.w[step], ladder.kept.w[step])),
        defined(ratio(hits.w[step], ladder.right.w[-1])),
        clear=bool(now - per_1000[step] > z_for(model.level) * error + 1e-9 * now),
    )
