"""The whole population's metrics from items checked within each of the model's answers."""

from dataclasses import replace

import numpy as np

from reportgen.compute.estimators.weighted import METRICS, ClassRates, agreement, averaged
from reportgen.compute.matrix import Matrix
from reportgen.compute.stats.intervals import Rates, defined, ratio
from reportgen.compute.stats.totals import Span, share, total
from reportgen.compute.verdicts import LEAST_LIFT, Judgement
from reportgen.result import CLASS_RATES, Estimate
from reportgen.tally import Flags, Floats

WARINESS = 5  # a further round judges at 99% what the report judges at 95%
LEAST_SLOPE = 0.05  # a recall seen as 0 or 1 still depends on every stratum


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
        hits = np.bincount(self.matrix.predicted[rows], self.matrix.items[rows], len(self.sizes))
        return hits.astype(np.float64)

    def _class_rates(self) -> tuple[ClassRates, Rates]:
        k, whole = self.matrix.k, float(self.sizes.sum())
        spans: dict[str, list[Span]] = {name: [] for name in (*CLASS_RATES, "real")}
        for c in range(k):
            own, hits, called = np.arange(k + 1) == c, self.hits(c), float(self.sizes[c])
            found, missed = (total(self.sizes * part, self.checked, hits, self.level) for part in (own, ~own))
            rejected = missed.rest_of(whole - called)
            spans["precision"].append(found.over(called))
            spans["recall"].append(share(found, missed))
            spans["f1"].append(share(found, missed.plus(called)).over(0.5))
            spans["specificity"].append(share(rejected, found.rest_of(called)))
            spans["npv"].append(rejected.over(whole - called))
            spans["real"].append(total(self.sizes, self.checked, hits, self.level).over(1))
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
        """Averages, kappa and MCC get no limits: no interval for them has been checked for this design."""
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
                mean = averaged(self.scaled, metric, kind == "weighted")
                rates[f"{kind}_{metric}"] = Estimate(defined(mean.value))
        known = ("accuracy", "coverage", "accuracy_when_answered")
        return {name: rate if self.complete or name in known else Estimate() for name, rate in rates.items()}

    def checks_to_settle(self, judgement: Judgement) -> Floats:
        """Roughly: an interval shrinks with the square root of the checks that it rests on."""

        def more(reach: Floats, gap: Floats, checks: Floats, most: Floats) -> Floats:
            return np.fmin(checks * (ratio(reach, np.abs(gap)) ** 2 - 1), most)

        def reach(rates: Rates, downwards: Flags) -> Floats:
            return np.where(downwards, rates.value - rates.low, rates.high - rates.value)

        k, left = self.matrix.k, self.sizes - self.checked
        own, every = (self.checked[:k], left[:k]), (self.checked.sum(), left.sum())
        needed = np.zeros(k)
        for (rates, target, standing), base in zip(judgement.both(), (own, every), strict=True):
            gap = rates.value - target
            needed = np.fmax(needed, np.where(standing.open, more(reach(rates, gap >= 0), gap, *base), 0))
        # What else can keep a verdict open is whether the class is told apart better than by chance.
        recall, specificity = self.rates.recall, self.rates.specificity
        gap = recall.value - LEAST_LIFT * (1 - specificity.value)
        doubt = reach(recall, gap >= 0) + LEAST_LIFT * reach(specificity, gap >= 0)
        needed = np.fmax(needed, np.where(doubt > np.abs(gap), more(doubt, gap, *every), 0))
        # With a stratum unchecked there is no interval to go by.
        return needed * self.complete

    def pull(self, judgement: Judgement) -> Floats:
        """Each stratum's weight in the variances of the rates that keep a verdict open.

        Checks in proportion to the square roots of these make the sum of those variances least.
        A verdict that is only just firm counts as open. Otherwise the luckiest rounds would be the very
        ones never added to, and a rate that lies on its target would be covered only 91% of the time.
        """
        wary = SpotCheck(self.matrix, self.sizes, 1 - (1 - self.level) / WARINESS)
        judgement = Judgement(wary.rates, judgement.aims)
        strata, pull = np.arange(len(self.sizes)), np.zeros(len(self.sizes))
        worth_checking = (judgement.reason != "never_occurs") | judgement.precision.open
        for c in np.flatnonzero(~judgement.firm & worth_checking).tolist():
            p = (self.hits(c) + 0.5) / (self.checked + 1)
            recall, real = self.rates.recall.value[c], self.rates.real[c]
            # With neither rate open, the doubt is whether the class beats chance, and that rests on both.
            if judgement.precision.open[c] or not judgement.recall.open[c]:
                pull[c] += p[c] * (1 - p[c])
            if real > 0 and (judgement.recall.open[c] or not judgement.precision.open[c]):
                slope = np.maximum(np.where(strata == c, 1 - recall, recall), LEAST_SLOPE) / real
                pull += (slope * self.sizes) ** 2 * p * (1 - p)
        pull[(self.checked == 0) & (self.sizes > 0)] = max(pull.max(), 0.25)
        return np.asarray(pull * (self.checked < self.sizes))
