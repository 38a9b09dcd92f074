"""The part of a result that every report has: classes, overall rates and cells."""

from collections.abc import Sequence

import numpy as np

from reportgen.compute import allocation
from reportgen.compute.estimators.stratified import SpotCheck
from reportgen.compute.estimators.weighted import METRICS, class_rates, overall_rates
from reportgen.compute.matrix import Matrix
from reportgen.compute.stats.intervals import defined, ratio
from reportgen.compute.verdicts import Aims, Judgement, screening
from reportgen.config import Config
from reportgen.result import (
    CLASS_RATES,
    Amount,
    Audit,
    Cell,
    ClassResult,
    Commonest,
    Missed,
    Overall,
    Stratum,
    Targets,
)
from reportgen.tally import NO_ANSWER, Counted, Floats

DEFAULT_TARGETS = Targets(precision=0.9, recall=0.8)


def targets_of(config: Config) -> Targets:
    stated = config.targets.model_dump(exclude_none=True)
    return Targets(*(stated.get(name, getattr(DEFAULT_TARGETS, name)) for name in ("precision", "recall")))


def stratum_sizes(counted: Counted) -> Floats:
    population = counted.population or {}
    return np.array(
        [population.get(key, 0) for key in (*(info.key for info in counted.classes), NO_ANSWER)], float
    )


class Core:
    """Full labels and a spot check differ here, and nowhere after."""

    def __init__(self, counted: Counted, config: Config) -> None:
        self.counted, self.level = counted, config.interval_level
        self.labels = [info.label for info in counted.classes]
        self.weighted = bool(config.predictions and config.predictions.columns.weight)
        self.matrix = Matrix.of(counted, counted.tally.tables["cells"]).in_order()
        self.spot = (
            SpotCheck(self.matrix, stratum_sizes(counted), self.level)
            if counted.population is not None
            else None
        )
        self.population = self.spot.scaled if self.spot else self.matrix
        self.complete = not self.spot or self.spot.complete
        self.rates = self.spot.rates if self.spot else class_rates(self.matrix, self.level)
        usual = targets_of(config)
        stated = np.array([(each.precision_target, each.recall_target) for each in counted.classes], float)
        aims = Aims(*np.where(np.isnan(stated), (usual.precision, usual.recall), stated).T)
        self.judgement = Judgement(self.rates, aims)

    def amounts(self, values: Floats, known: bool = True) -> Sequence[Amount | None]:
        if not known:
            return [None] * len(values)
        return [defined(each) for each in values] if self.spot else list(map(int, values.tolist()))

    def classes(self) -> tuple[ClassResult, ...]:
        rates, count, mass = self.rates, self.population.count, self.population.mass
        more = (
            self.spot.checks_to_settle(self.judgement)
            if self.spot
            else self.judgement.items_to_settle(self.level)
        )
        verdicts = self.judgement.verdicts(more)
        estimates = {name: getattr(rates, name).estimates() for name in CLASS_RATES}
        unchecked = np.isnan(rates.precision.value) & (rates.called > 0) & bool(self.spot)
        support, correct = self.amounts(rates.real), self.amounts(np.where(unchecked, np.nan, count.hits))
        misjudged = self.matrix.per_class(
            self.matrix.actual, self.population.items * (self.matrix.answered & ~self.matrix.right)
        )
        missed = list(
            map(Missed, self.amounts(misjudged, self.complete), self.amounts(count.abstained, self.complete))
        )
        silent, aims = ratio(mass.abstained, mass.real * self.complete), self.judgement.aims
        ranges = self.spot.supports.estimates() if self.spot else [None] * len(self.labels)
        return tuple(
            ClassResult(
                info.label, info.name, support[c], int(rates.called[c]), correct[c],
                **{name: own[c] for name, own in estimates.items()},
                missed=missed[c],
                abstained_share=defined(silent[c]),
                targets=Targets(float(aims.precision[c]), float(aims.recall[c])),
                verdict=verdicts[c],
                screening=screening(estimates["recall"][c].value, estimates["specificity"][c].value),
                support_range=ranges[c],
            )
            for c, info in enumerate(self.counted.classes)
        )  # fmt: skip

    def overall(self) -> Overall:
        mass, f1 = self.population.mass, np.where(self.rates.real > 0, self.rates.f1.value, np.nan)
        ranked = np.count_nonzero(~np.isnan(f1)) > 1 and np.nanmax(f1) > np.nanmin(f1)
        commonest = Commonest(self.labels[int(mass.real.argmax())], float(mass.real.max() / mass.total))
        return Overall(
            **(self.spot.overall_rates() if self.spot else overall_rates(self.matrix, self.level)),
            commonest=commonest if self.complete else None,
            macro_left_out={name: int(np.isnan(getattr(self.rates, name).value).sum()) for name in METRICS},
            best=self.labels[int(np.nanargmax(f1))] if ranked else None,
            weakest=self.labels[int(np.nanargmin(f1))] if ranked else None,
        )

    def cells(self) -> tuple[Cell, ...]:
        matrix, columns = self.matrix, [*self.labels, None]
        counts, nothing = list(map(int, matrix.items.tolist())), [None] * len(matrix.items)
        return tuple(
            map(
                Cell,
                map(self.labels.__getitem__, matrix.actual.tolist()),
                map(columns.__getitem__, matrix.predicted.tolist()),
                self.population.items.tolist() if self.spot else counts,
                matrix.w.tolist() if self.weighted else nothing,
                counts if self.spot else nothing,
            )
        )

    def audit(self) -> Audit | None:
        if not (spot := self.spot):
            return None
        blank, correct = self.counted.tally.noted("blank"), [*self.matrix.count.hits, 0]
        budget = max(int(spot.checked.sum()), 20)
        further = allocation.spread(budget, spot.pull(self.judgement), spot.sizes, spot.checked)
        names = [*((info.key, info.label) for info in self.counted.classes), (NO_ANSWER, None)]
        strata = (
            Stratum(
                label, int(spot.sizes[h]), int(spot.checked[h]), int(correct[h]),
                blank.get(("unfilled", key), 0), blank.get(("cannot_tell", key), 0), int(further[h]),
            )
            for h, (key, label) in enumerate(names)
            if spot.sizes[h]
        )  # fmt: skip
        return Audit(int(spot.checked.sum()), tuple(strata))
