"""How the rates changed since a stored result, which has no rows to pair."""

from collections.abc import Collection, Sequence

import numpy as np

from reportgen.compute.compare.changes import Shift, Shifts, reach
from reportgen.compute.estimates import Estimates
from reportgen.compute.stats.intervals import Rates, ratio
from reportgen.compute.stats.significance import two_proportion_p
from reportgen.result.values import Estimate
from reportgen.tally import Floats, Ints


def same_classes(ours: Sequence[str], theirs: Collection[str]) -> dict[str, str]:
    """Their label for each of our classes that they have. Its case can change from one night to the next."""
    exact = set(ours).intersection(theirs)
    spare = {label.lower(): label for label in theirs if label not in exact}
    found = {label: label if label in exact else spare.pop(label.lower(), None) for label in ours}
    return {label: other for label, other in found.items() if other is not None}


def unpaired_shifts(
    new: Estimates, old: Estimates, macro_f1: Sequence[Estimate], in_new: Ints, in_old: Ints
) -> Shifts:
    """`macro_f1` is the old and the new. `in_new` and `in_old` are the places of the shared classes."""
    was, now, means = old.classes, new.classes, Rates.of(macro_f1, [0, 0])
    accuracy, recall = (old.accuracy[None], new.accuracy[None]), (was.recall[in_old], now.recall[in_new])
    return Shifts(
        accuracy=_shift(*accuracy),
        coverage=_shift(old.coverage[None], new.coverage[None]),
        macro_f1=_shift(means[:1], means[1:], is_proportion=False),
        precision=_shift(was.precision[in_old], now.precision[in_new]),
        recall=_shift(*recall),
        f1=_shift(was.f1[in_old], now.f1[in_new], is_proportion=False),
        detectable_accuracy=_detectable(*accuracy, len(in_new)),
        detectable_recall=_detectable(*recall, len(in_new)),
    )


def _shift(before: Rates, after: Rates, is_proportion: bool = True) -> Shift:
    """With Newcombe's interval, which joins the two rates' own."""
    change = after.value - before.value
    low = change - np.hypot(after.value - after.low, before.high - before.value)
    high = change + np.hypot(after.high - after.value, before.value - before.low)
    p = two_proportion_p(before.value, before.n, after.value, after.n) if is_proportion else None
    return Shift(before.value, after.value, low, high, p)


def _detectable(before: Rates, after: Rates, classes: int) -> Floats:
    """The drop d at which d² = z²·p(1 − p)(1/n + 1/m), where p, the pooled rate, falls with d."""
    p, pull = before.value, ratio(after.n, before.n + after.n)
    scale = reach(classes) ** 2 * (ratio(1, before.n) + ratio(1, after.n))
    a, b, c = 1 + scale * pull**2, scale * pull * (2 * p - 1), scale * p * (1 - p)
    drop = (b + np.sqrt(b**2 + 4 * a * c)) / (2 * a)
    return np.where(drop >= p, 1, drop)  # no drop that the rate has room for would show
