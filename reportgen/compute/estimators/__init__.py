"""In: what was counted. Out: estimates. Only here does the kind of evidence matter."""

from reportgen.compute.estimators.protocol import Estimator
from reportgen.compute.estimators.spot_check import SpotCheck
from reportgen.compute.estimators.stratified import Sample
from reportgen.compute.estimators.weighted import Weighted
from reportgen.compute.matrix import Matrix
from reportgen.result.basis import Basis
from reportgen.tally import NO_ANSWER, Counted


def choose(counted: Counted, cells: Matrix, weighted: bool, level: float) -> Estimator:
    """The one estimator of a run. `cells` hold all its items."""
    if counted.sampling:
        keys, blanks = [*(info.key for info in counted.classes), NO_ANSWER], counted.tally.blanks
        by_stratum = [(blanks["unfilled", key], blanks["cannot_tell", key]) for key in keys]
        return SpotCheck(Basis("stratified", counted.sampling, scaled=True), level, Sample(cells), by_stratum)
    return Weighted(Basis("weighted", "weights") if weighted else Basis(), level)
