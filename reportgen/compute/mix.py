"""Precision and verdicts restated for the class shares expected in production."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from reportgen.compute.core import Core
from reportgen.compute.estimators.stratified import as_rates
from reportgen.compute.matrix import Matrix
from reportgen.compute.stats.intervals import Rates
from reportgen.compute.stats.totals import share, total
from reportgen.compute.verdicts import Judgement
from reportgen.config import Config
from reportgen.result import Mix, MixedClass
from reportgen.tally import Floats

ENDLESS = 1e18  # production is a stream, so no finite-population correction applies
ROUNDING = 0.0101  # three shares written as 0.33 are the whole


def mix(core: Core, config: Config) -> Mix | None:
    if not config.class_mix:
        return None
    measured, shares = core.rates, _expected_shares(core, config, config.class_mix)
    precision, specificity = mixed_rates(core.matrix, shares, core.level)
    real = measured.real * (shares > 0)
    rates = replace(measured, precision=precision, specificity=specificity, real=real)
    verdicts = Judgement(rates, core.judgement.aims).verdicts(np.zeros(len(shares)))
    columns = (measured.real / measured.total).tolist(), shares.tolist(), precision.estimates(), verdicts
    accuracy = min(1.0, float(np.nansum(shares * measured.recall.value) / shares.sum()))
    return Mix(accuracy, tuple(map(MixedClass, core.labels, *columns)))


def _expected_shares(core: Core, config: Config, stated: dict[str, float]) -> Floats:
    real = core.matrix.count.real
    shares, rest = np.zeros(len(real)), real.copy()
    for label, own in stated.items():
        c = core.counted.named[label]
        if own and not real[c]:
            message = "this class has no items here, so how the model treats it is unknown. Remove it."
            raise config.origin.error(("class_mix", label), message)
        shares[c], rest[c] = own, 0
    if rest.any():
        left = 1 - shares.sum()
        return np.asarray(shares + (left if left > 1e-12 else 0) * rest / rest.sum())
    if abs(shares.sum() - 1) > ROUNDING:
        message = f"every class is listed, but the shares add up to {shares.sum():g}. Make them add up to 1."
        raise config.origin.error(("class_mix",), message)
    return np.asarray(shares / shares.sum())


def mixed_rates(matrix: Matrix, shares: Floats, level: float) -> tuple[Rates, Rates]:
    """Precision and specificity. The test set is a sample stratified by true class, like a spot check."""
    sizes, precision, specificity = shares * ENDLESS, [], []
    for c, calls in enumerate(_columns(matrix)):
        own = np.arange(matrix.k) == c
        right, wrong = (total(sizes * part, matrix.count.real, calls, level) for part in (own, ~own))
        others = float(sizes[~own].sum())
        precision.append(share(right, wrong))
        specificity.append(wrong.rest_of(others).over(others))
    return as_rates(precision, matrix.count.called), as_rates(specificity, matrix.count.others)


def _columns(matrix: Matrix) -> Iterator[Floats]:
    """For each class, how many items of every true class were called it."""
    order = np.argsort(matrix.predicted, kind="stable")
    starts = np.searchsorted(matrix.predicted[order], np.arange(1, matrix.k + 1))
    for rows in np.split(order, starts)[: matrix.k]:
        yield matrix.per_class(matrix.actual[rows], matrix.items[rows])
