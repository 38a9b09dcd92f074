"""What every estimator gives. All that is concluded rests on these, and never on the kind of evidence."""

from dataclasses import dataclass

from reportgen.compute.matrix import Matrix
from reportgen.compute.stats.intervals import Rates
from reportgen.tally import Floats


@dataclass(frozen=True)
class ClassRates:
    precision: Rates
    recall: Rates
    f1: Rates
    specificity: Rates
    npv: Rates
    # In items; NaN where there is no telling.
    actual: Floats
    predicted: Floats
    total: float


@dataclass(frozen=True)
class Estimates:
    """The figures of one model in one slice."""

    matrix: Matrix  # the labelled cells, scaled to all that they stand for
    classes: ClassRates
    accuracy: Rates
    coverage: Rates
    accuracy_when_answered: Rates
    supports: Rates | None = None  # each class's number of items, where that is estimated
    complete: bool = True  # False if some answer has no labelled item, so that `matrix` lacks a part
    # By class: how many times groups widen a variance, for figures that have no estimate of their own.
    design_effect: Floats | None = None
