"""In: what was counted. Out: estimates. Only here does the kind of evidence matter."""

from dataclasses import replace

from reportgen.compute.estimators.protocol import Estimator
from reportgen.compute.estimators.sample import Sample
from reportgen.compute.estimators.spot_check import SpotCheck
from reportgen.compute.estimators.uneven import Uneven, splits_of
from reportgen.compute.estimators.weighted import Weighted
from reportgen.compute.estimators.widened import Presumed
from reportgen.compute.matrix import Matrix
from reportgen.result.basis import Basis
from reportgen.tally import NO_ANSWER, Counted


def choose(counted: Counted, cells: Matrix, weighted: bool, level: float) -> Estimator:
    """The one estimator of a run. `cells` hold all its items."""
    estimator = _of_independent_items(counted, cells, weighted, level)
    if counted.sampling == "no_truth":
        return estimator
    if counted.tally.groups.profiles:
        from reportgen.compute.estimators.grouped import Grouped  # only this needs sparse matrices

        estimator = Grouped(estimator, counted, cells)
    if counted.presumed is not None:
        estimator = Presumed(estimator, [info.key for info in counted.classes].index(counted.presumed))
    return estimator


def _of_independent_items(counted: Counted, cells: Matrix, weighted: bool, level: float) -> Estimator:
    items = int(cells.mass.items.sum())
    if not counted.sampling:
        return Weighted(Basis("weighted", "weights") if weighted else Basis(), level, items)
    basis = Basis("stratified", counted.sampling, scaled=True, population=items)
    if counted.sampling == "no_truth":
        return Uneven(replace(basis, kind="counted"), level, items, Sample(cells))
    if counted.sampling == "uneven_labels":
        sample = Sample(cells, splits_of(cells))
        return Uneven(basis, level, int(sample.checked.sum()), sample, truth_slices=counted.truth_slices)
    keys, blanks = [*(info.key for info in counted.classes), NO_ANSWER], counted.tally.blanks
    by_stratum = [(blanks["unfilled", key], blanks["cannot_tell", key]) for key in keys]
    return SpotCheck(basis, level, items, Sample(cells), by_stratum)
