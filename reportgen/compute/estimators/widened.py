"""Estimators that wrap another, and widen its intervals for a doubt that it knows nothing of."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reportgen.compute.estimates import Estimates
from reportgen.compute.estimators.protocol import Estimator
from reportgen.compute.matrix import Matrix
from reportgen.compute.stats.intervals import Rates, ratio
from reportgen.compute.verdicts import Judgement
from reportgen.result.basis import Audit
from reportgen.result.values import Estimate
from reportgen.tally import Floats


class Widened(ABC):
    def __init__(self, inner: Estimator) -> None:
        self.inner, self.basis, self.level, self.items = inner, inner.basis, inner.level, inner.items

    @abstractmethod
    def widen(self, estimates: Estimates) -> Estimates: ...

    def estimate(self, cells: Matrix) -> Estimates:
        return self.widen(self.inner.estimate(cells))

    def estimate_pair(self, cells: Matrix) -> tuple[Estimates, Estimates]:
        return self.inner.estimate_pair(cells)

    def pair(self, cells: Matrix) -> tuple[Matrix, Matrix]:
        return self.inner.pair(cells)

    def averages(self, estimates: Estimates) -> dict[str, Estimate]:
        return self.inner.averages(estimates)

    def expansion(self, cells: Matrix) -> Floats:
        return self.inner.expansion(cells)

    def to_settle(self, estimates: Estimates, judgement: Judgement) -> Floats:
        return self.inner.to_settle(estimates, judgement)

    def audit(self, estimates: Estimates, judgement: Judgement, labels: Sequence[str]) -> Audit | None:
        return self.inner.audit(estimates, judgement, labels)


class Presumed(Widened):
    """Nobody looked at the items with one answer: they were presumed right, and any of them may be a miss."""

    def __init__(self, inner: Estimator, answer: int) -> None:
        super().__init__(inner)
        self.answer = answer

    def widen(self, estimates: Estimates) -> Estimates:
        matrix, rates, counts = estimates.matrix, estimates.classes, estimates.matrix.quadrants
        is_presumed = (np.arange(matrix.k) if matrix.places is None else matrix.places[:-1]) == self.answer
        hidden = float(counts.predicted.w[is_presumed].sum())
        hits, rejections = counts.hits.w - hidden * is_presumed, counts.rejections.w - hidden * ~is_presumed

        def down_to(rate: Rates, top: Floats, bottom: Floats) -> Rates:
            return replace(rate, low=np.minimum(rate.low, np.nan_to_num(ratio(top, bottom)).clip(0, 1)))

        actual = counts.actual.w + np.where(is_presumed, -hidden, hidden)
        classes = replace(
            rates,
            precision=down_to(rates.precision, hits, counts.predicted.w),
            recall=down_to(rates.recall, hits, actual),
            f1=down_to(rates.f1, 2 * hits, actual + counts.predicted.w),
            specificity=down_to(rates.specificity, rejections, counts.total.w - actual),
            npv=down_to(rates.npv, rejections, counts.total.w - counts.predicted.w),
        )
        return replace(
            estimates,
            classes=classes,
            accuracy=down_to(estimates.accuracy, hits.sum(), counts.total.w),
            accuracy_when_answered=down_to(
                estimates.accuracy_when_answered, hits.sum(), counts.predicted.w.sum()
            ),
        )

    def averages(self, estimates: Estimates) -> dict[str, Estimate]:
        return {name: Estimate(mean.value) for name, mean in self.inner.averages(estimates).items()}

    def to_settle(self, estimates: Estimates, judgement: Judgement) -> Floats:
        return np.zeros(estimates.matrix.k)  # more of the same would settle nothing
