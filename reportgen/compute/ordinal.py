"""The size and the direction of mistakes, where the classes run from low to high."""

import numpy as np

from reportgen.compute.estimators.weighted import weighted_estimates
from reportgen.compute.evaluation import Evaluation
from reportgen.compute.matrix import Matrix
from reportgen.compute.stats.intervals import clopper_pearson, defined, proportion, ratio, wilson
from reportgen.config.origin import Origin
from reportgen.result.ordinal import Lean, OfMistakes, Ordinal, Step
from reportgen.result.values import Estimate
from reportgen.tally import Flags

FEWEST_CLASSES = 3


class CellShares:
    """Any cells' share of any others, with an interval that allows for all that accuracy's does."""

    def __init__(self, model: Evaluation) -> None:
        self.matrix, self.level, self.complete = model.matrix, model.level, model.estimates.complete
        plain = weighted_estimates(model.matrix, model.level).accuracy
        self.effect = float(np.fmax(ratio(plain.n, model.estimates.accuracy.n), 1))
        self.presumed = model.matrix.predicted == model.presumed  # nobody looked at these

    def __call__(self, cells: Flags, among: Flags, exact: bool = False) -> Estimate:
        """`exact` widens it to Clopper and Pearson's limits, which keep their level among a few items."""
        matrix, hits, whole = self.matrix, self.matrix.weigh(cells & among), self.matrix.weigh(among)
        if not (self.complete and whole.w):
            return Estimate()
        # Either kind may be the one whose heavy items were not seen.
        sides = (
            proportion(side, whole, self.level, matrix.unseen, matrix.heaviest is not None)
            for side in (hits, whole - hits)
        )
        value = float(hits.w / whole.w)
        size = min(float(side.n) for side in sides) / self._effect(cells, among, value)
        rate = wilson(value, size, self.level)
        rate = rate.covering(clopper_pearson(value, size, self.level)) if exact else rate
        reach = matrix.weigh(among | self.presumed).w
        least = matrix.weigh(cells & among & ~self.presumed).w / reach
        most = matrix.weigh(cells & among | self.presumed).w / reach
        return Estimate(float(rate.value), float(min(rate.low, least)), float(min(max(rate.high, most), 1)))

    def _effect(self, cells: Flags, among: Flags, value: float) -> float:
        """Groups may be alike in the direction of their mistakes though not in their number."""
        if not (groups := self.matrix.groups):
            return self.effect
        return float(np.fmax(self.effect, groups.of_one((cells - value) * among, among)))


def ordinal(model: Evaluation, origin: Origin) -> Ordinal:
    """A step is the answer's place in `classes` less the truth's."""
    matrix, share = model.matrix, CellShares(model)
    if matrix.k < FEWEST_CLASSES:
        message = "with fewer than three classes, no mistake is larger than another. Remove this key."
        raise origin.error(("ordered",), message)
    answered = matrix.answered
    steps, every = (matrix.predicted - matrix.actual) * answered, np.ones_like(answered)
    of_mistakes = OfMistakes(
        *(
            share(cells, steps != 0, exact=True)
            for cells in (steps > 0, abs(steps) == 1, steps == 1, steps == -1)
        )
    )
    amount = float if model.estimator.basis.scaled else int
    return Ordinal(
        share(answered & (abs(steps) <= 1), every),
        share(steps > 0, every),
        share(steps < 0, every),
        share(abs(steps) > 1, every),
        *(_agreement(matrix.take(answered)) if model.estimates.complete else (Estimate(),) * 3),
        of_mistakes=of_mistakes,
        lean=_lean(of_mistakes.too_high),
        steps=tuple(
            Step(step, amount(matrix.weigh(cells).items), share(cells, every))
            for step in np.unique(steps[answered]).tolist()
            if model.estimates.complete
            for cells in [answered & (steps == step)]
        ),
    )


def _lean(too_high: Estimate) -> Lean | None:
    if too_high.low is None or too_high.high is None:
        return None
    return "high" if too_high.low > 0.5 else "low" if too_high.high < 0.5 else None


def _agreement(answered: Matrix) -> tuple[Estimate, Estimate, Estimate]:
    """The mean size of a step, and Cohen's kappa with linear and with quadratic weights.

    What chance would give comes from the two margins, so nothing is dense in classes squared.
    """
    if not (total := answered.mass.w.sum()):
        return Estimate(), Estimate(), Estimate()
    shares, sizes = answered.mass.w / total, abs(answered.predicted - answered.actual)
    actual, predicted = (
        np.bincount(side, shares, answered.k) for side in (answered.actual, answered.predicted)
    )
    (actual_below, actual_above), (predicted_below, predicted_above) = (
        (side.cumsum()[:-1], side[::-1].cumsum()[::-1][1:]) for side in (actual, predicted)
    )
    linear = actual_below @ predicted_above + predicted_below @ actual_above
    places = np.arange(answered.k) - answered.actual[0]  # exactly 0 where only one class occurs
    quadratic = (actual + predicted) @ places**2 - 2 * (actual @ places) * (predicted @ places)
    return (
        Estimate(float(shares @ sizes)),
        Estimate(defined(1 - ratio(shares @ sizes, linear))),
        Estimate(defined(1 - ratio(shares @ sizes**2, quadratic))),
    )
