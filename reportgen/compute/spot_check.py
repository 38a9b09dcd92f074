"""The whole population's metrics from items checked within each of the model's answers."""

from dataclasses import replace

import numpy as np

from reportgen.compute.intervals import Rates, defined, ratio
from reportgen.compute.matrix import Matrix
from reportgen.compute.metrics import METRICS, ClassRates, agreement, averaged
from reportgen.compute.totals import Span, share, total
from reportgen.compute.verdicts import Judgement
from reportgen.result import Estimate
from reportgen.tally import Floats


def as_rates(spans: list[Span], n: Floats, top: float = 1) -> Rates:
    value, low, high = np.clip(np.array(spans, dtype=np.float64).T, 0, top)
    return Rates(value, low, high, n)


class SpotCheck:
    """Strata are the classes as predicted, and then no answer."""

    def __init__(self, checked: Matrix, sizes: Floats, level: float) -> None:
        self.matrix, self.sizes, self.level = checked, sizes, level
        self.checked = np.bincount(checked.predicted, checked.items, checked.k + 1).astype(np.float64)
        self.complete = bool((self.checked > 0)[sizes > 0].all())
        estimates = checked.items * sizes[checked.predicted] / self.checked[checked.predicted]
        self.scaled = replace(checked, items=estimates, w=estimates, w2=estimates)
        self.rates, self.supports = self._class_rates()

    def hits(self, c: int) -> Floats:
        """How many checked items of each stratum truly are class c. The matrix is in order."""
        rows = slice(*np.searchsorted(self.matrix.actual, [c, c + 1]))
        return np.bincount(self.matrix.predicted[rows], self.matrix.items[rows], len(self.sizes)).astype(
            np.float64
        )

    def _class_rates(self) -> tuple[ClassRates, Rates]:
        k, whole = self.matrix.k, float(self.sizes.sum())
        spans: dict[str, list[Span]] = {name: [] for name in (*METRICS, "specificity", "npv", "real")}
        for c in range(k):
            own, hits, called = np.arange(k + 1) == c, self.hits(c), float(self.sizes[c])
            found, missed = (total(self.sizes * part, self.checked, hits, self.level) for part in (own, ~own))
            rejected = missed.rest_of(whole - called)
            spans["precision"].append(found.over(called))
            spans["recall"].append(share(found, missed))
            spans["f1"].append(share(found, missed.plus(called)).over(0.5))
            spans["specificity"].append(share(rejected, found.rest_of(called)))
            spans["npv"].append(rejected.over(whole - called))
            spans["real"].append(total(self.sizes, self.checked, hits, self.level))
        seen = self.matrix.count
        supports = as_rates(spans["real"], seen.real, np.inf)
        rates = ClassRates(
            precision=as_rates(spans["precision"], seen.called),
            recall=as_rates(spans["recall"], seen.real),
            f1=as_rates(spans["f1"], seen.real),
            specificity=as_rates(spans["specificity"], seen.others),
            npv=as_rates(spans["npv"], seen.not_called),
            real=supports.value,
            called=self.sizes[:k],
            total=whole,
        )
        return rates, supports

    def overall_rates(self) -> dict[str, Estimate]:
        """Averages, kappa and MCC have no interval that has been checked for this design, so they get none."""
        k = self.matrix.k
        whole, answered = float(self.sizes.sum()), float(self.sizes[:k].sum())
        right = total(self.sizes[:k], self.checked[:k], self.matrix.count.hits, self.level)
        rates = {
            "accuracy": Estimate(*map(defined, right.over(whole))),
            "coverage": Estimate(*[answered / whole] * 3),
            "accuracy_when_answered": Estimate(*map(defined, right.over(answered))),
        } | agreement(self.scaled.mass)
        for metric in METRICS:
            for kind in ("macro", "weighted"):
                rates[f"{kind}_{metric}"] = Estimate(
                    defined(averaged(self.scaled, metric, kind == "weighted").value)
                )
        known = ("accuracy", "coverage", "accuracy_when_answered")
        return {name: rate if self.complete or name in known else Estimate() for name, rate in rates.items()}

    def checks_to_settle(self, judgement: Judgement) -> Floats:
        """Roughly: an interval shrinks with the square root of the checks that it rests on."""
        k, more = self.matrix.k, np.zeros(self.matrix.k)
        left = self.sizes - self.checked
        bases = [(self.checked[:k], left[:k]), (np.full(k, self.checked.sum()), np.full(k, left.sum()))]
        for (rates, target, standing), (checks, most) in zip(judgement.both(), bases, strict=True):
            reach = np.where(rates.value >= target, rates.value - rates.low, rates.high - rates.value)
            needed = checks * (ratio(reach, np.abs(rates.value - target)) ** 2 - 1)
            more = np.fmax(more, np.where(standing.open, np.minimum(needed, most), 0))
        return more

    def pull(self, judgement: Judgement) -> Floats:
        """Each stratum's weight in the variances of the rates that keep a verdict open.

        Checks in proportion to the square roots of these make the sum of those variances least.
        """
        pull = np.zeros(len(self.sizes))
        for c in np.flatnonzero(~judgement.firm & (judgement.reason != "never_occurs")).tolist():
            p = (self.hits(c) + 0.5) / (self.checked + 1)
            recall, real = self.rates.recall.value[c], self.rates.real[c]
            if judgement.precision.open[c] or not judgement.recall.open[c]:
                pull[c] += p[c] * (1 - p[c])
            if real > 0 and (judgement.recall.open[c] or not judgement.precision.open[c]):
                slope = np.where(np.arange(len(pull)) == c, max(1 - recall, 0.05), max(recall, 0.05)) / real
                pull += (slope * self.sizes) ** 2 * p * (1 - p)
        pull[(self.checked == 0) & (self.sizes > 0)] = max(pull.max(), 0.25)
        return np.asarray(pull * (self.checked < self.sizes))
