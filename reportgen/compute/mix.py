"""Precision and verdicts restated for the class shares expected in production."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reportgen.compute.intervals import Rates
from reportgen.compute.matrix import Matrix
from reportgen.compute.spot_check import as_rates
from reportgen.compute.totals import share, total
from reportgen.compute.verdicts import Judgement
from reportgen.result import Mix, MixedClass
from reportgen.tally import Floats

ENDLESS = 1e18  # production is a stream, so no finite-population correction applies


def expected_shares(real: Floats, stated: dict[int, float], labels: Sequence[str]) -> Floats:
    """Raises ValueError, with what to tell the user, if the data cannot support these shares."""
    shares, rest = np.zeros(len(real)), real.copy()
    for c, own in stated.items():
        if own and not real[c]:
            raise ValueError(
                f"{labels[c]!r} has no items here, so how the model treats it is unknown. Remove it."
            )
        shares[c], rest[c] = own, 0
    if rest.any():
        return np.asarray(shares + max(0, 1 - shares.sum()) * rest / rest.sum())
    if abs(shares.sum() - 1) > 0.005:
        raise ValueError(
            f"every class is listed, but the shares add up to {shares.sum():g}. Make them add up to 1."
        )
    return np.asarray(shares / shares.sum())


def mixed_precision(matrix: Matrix, shares: Floats, level: float) -> Rates:
    """The test set is a sample stratified by true class, so a spot check's intervals apply."""
    by_column = np.argsort(matrix.predicted, kind="stable")
    starts = np.searchsorted(matrix.predicted[by_column], np.arange(matrix.k + 1))
    spans = []
    for c in range(matrix.k):
        rows, own = by_column[starts[c] : starts[c + 1]], np.arange(matrix.k) == c
        calls = matrix.per_class(matrix.actual[rows], matrix.items[rows])
        spans.append(
            share(*(total(shares * ENDLESS * part, matrix.count.real, calls, level) for part in (own, ~own)))
        )
    return as_rates(spans, matrix.count.called)


def mix(matrix: Matrix, measured: Judgement, shares: Floats, labels: Sequence[str], level: float) -> Mix:
    precision = mixed_precision(matrix, shares, level)
    judgement = Judgement(replace(measured.rates, precision=precision), measured.aims)
    verdicts = judgement.verdicts(np.zeros(matrix.k))
    rows = zip(
        labels,
        (matrix.count.real / matrix.count.total).tolist(),
        shares.tolist(),
        precision.estimates(),
        verdicts,
        strict=True,
    )
    return Mix(
        float(np.nansum(shares * measured.rates.recall.value)), tuple(MixedClass(*row) for row in rows)
    )
