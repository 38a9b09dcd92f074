"""The part of a result that every report has: classes, overall rates and cells."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from reportgen.compute.estimators import choose
from reportgen.compute.estimators.averages import ACTUAL_SHARE
from reportgen.compute.extremes import extremes
from reportgen.compute.label_sets import SetMatrix, whole_cells
from reportgen.compute.parts import Part, parts
from reportgen.compute.settings import Settings
from reportgen.compute.stats.intervals import defined, ratio
from reportgen.compute.swaps import hits_and_swaps
from reportgen.compute.verdicts import ClassTargets, Judgement, screening
from reportgen.result.classes import Cell, ClassResult, Commonest, Missed, Overall, Targets
from reportgen.result.values import CLASS_RATES, Amount, Estimate
from reportgen.tally import Counted, Floats


class Evaluation:
    """The model on all the items: counted, estimated and judged."""

    def __init__(self, counted: Counted, settings: Settings) -> None:
        self.counted, self.level, self.weighted = counted, settings.level, bool(settings.columns.weight)
        self.labels = [info.label for info in counted.classes]
        self.cells = whole_cells(counted)
        self.estimator = choose(counted, self.cells, self.weighted, self.level)
        self.estimates = self.estimator.estimate(self.cells)
        self.matrix, self.rates = self.estimates.matrix, self.estimates.classes
        stated = np.array([(info.precision_target, info.recall_target) for info in counted.classes], float)
        usual = settings.targets.precision, settings.targets.recall
        self.judgement = Judgement(self.rates, ClassTargets(*np.where(np.isnan(stated), usual, stated).T))

    @cached_property
    def presumed(self) -> int:
        """The answer whose items were presumed right; -1 if there is none."""
        keys = [info.key for info in self.counted.classes]
        return -1 if self.counted.presumed is None else keys.index(self.counted.presumed)

    @cached_property
    def averages(self) -> dict[str, Estimate]:
        return self.estimator.averages(self.estimates)

    @cached_property
    def parts(self) -> list[Part]:
        """The model in each slice."""
        return list(parts(self.counted, self.estimator))

    def _amounts(self, values: Floats) -> Sequence[Amount | None]:
        return list(map(defined if self.estimator.basis.scaled else int, values.tolist()))

    def classes(self) -> tuple[ClassResult, ...]:
        rates, counts, targets = self.rates, self.matrix.quadrants, self.judgement.targets
        verdicts = self.judgement.verdicts(self.estimator.to_settle(self.estimates, self.judgement))
        estimates = {name: getattr(rates, name).estimates() for name in CLASS_RATES}
        unchecked = (rates.predicted > 0) & (counts.predicted.seen == 0)
        support, correct = (
            self._amounts(rates.actual),
            self._amounts(np.where(unchecked, np.nan, counts.hits.items)),
        )
        known = 1 if self.estimates.complete else np.nan
        misses = (
            self._amounts(kind.items * known) for kind in (counts.misses - counts.abstained, counts.abstained)
        )
        missed, silent = list(map(Missed, *misses)), ratio(counts.abstained.w, counts.actual.w) * known
        ranges = self.estimates.supports.estimates() if self.estimates.supports else [None] * len(self.labels)
        return tuple(
            ClassResult(
                info.label, info.name, support[c], int(rates.predicted[c]), correct[c],
                **{name: by_class[c] for name, by_class in estimates.items()},
                missed=missed[c],
                abstained_share=defined(silent[c]),
                targets=Targets(float(targets.precision[c]), float(targets.recall[c])),
                verdict=verdicts[c],
                screening=screening(estimates["recall"][c].value, estimates["specificity"][c].value),
                support_range=ranges[c],
                parent=info.parent,
            )
            for c, info in enumerate(self.counted.classes)
        )  # fmt: skip

    def overall(self) -> Overall:
        shares = ratio(self.matrix.quadrants.actual.w, self.matrix.quadrants.total.w)
        commonest = Commonest(self.labels[int(shares.argmax())], float(shares.max()))
        figures: dict[str, Any] = self.averages | extremes(self.rates, self.labels, self.level)
        return Overall(
            self.estimates.accuracy.estimate(),
            self.estimates.coverage.estimate(),
            self.estimates.accuracy_when_answered.estimate(),
            **figures,
            commonest=commonest if self.estimates.complete and not self.counted.multi_label else None,
            macro_left_out={
                name: int(np.isnan(getattr(self.rates, name).value).sum()) for name in ACTUAL_SHARE
            },
        )

    def confusion(self) -> tuple[Cell, ...]:
        matrix, columns, scaled = self.matrix, [*self.labels, None], self.estimator.basis.scaled
        if isinstance(matrix, SetMatrix):
            matrix = hits_and_swaps(self.counted, matrix)
        seen, nothing = list(map(int, matrix.mass.seen.tolist())), [None] * len(matrix.actual)
        return tuple(
            map(
                Cell,
                map(self.labels.__getitem__, matrix.actual.tolist()),
                map(columns.__getitem__, matrix.predicted.tolist()),
                matrix.mass.items.tolist() if scaled else seen,
                matrix.mass.w.tolist() if self.weighted else nothing,
                seen if scaled else nothing,
            )
        )
