"""Precision and verdicts restated for the class shares expected in production."""

import numpy as np

from reportgen.compute.estimators.restated import restated
from reportgen.compute.evaluation import Evaluation
from reportgen.compute.verdicts import Judgement
from reportgen.config.origin import Origin
from reportgen.result.use import Mix, MixedClass
from reportgen.tally import Floats

ROUNDING = 0.0101  # three shares written as 0.33 are the whole


def mix(model: Evaluation, stated: dict[str, float], origin: Origin) -> Mix | None:
    """None while some answer has no labelled item, since no class's recall is known then."""
    if not model.estimates.complete:
        return None
    measured = model.matrix.quadrants.actual.w / model.matrix.quadrants.total.w
    shares = _expected_shares(measured, stated, model.counted.named, origin)
    rates = restated(model.estimates, shares, model.level)
    verdicts = Judgement(rates, model.judgement.targets).verdicts(np.zeros(len(shares)))
    columns = measured.tolist(), shares.tolist(), rates.precision.estimates(), verdicts
    accuracy = min(1.0, float(np.nansum(shares * rates.recall.value) / shares.sum()))
    return Mix(accuracy, tuple(map(MixedClass, model.labels, *columns)))


def _expected_shares(
    measured: Floats, stated: dict[str, float], named: dict[str, int], origin: Origin
) -> Floats:
    shares, rest = np.zeros(len(measured)), measured.copy()
    for label, share in stated.items():
        c = named[label]
        if share and not measured[c]:
            message = "this class has no items here, so how the model treats it is unknown. Remove it."
            raise origin.error(("class_mix", label), message)
        shares[c], rest[c] = share, 0
    if rest.any():
        left = 1 - shares.sum()
        return np.asarray(shares + (left if left > 1e-12 else 0) * rest / rest.sum())
    if abs(shares.sum() - 1) > ROUNDING:
        message = f"every class is listed, but the shares add up to {shares.sum():g}. Make them add up to 1."
        raise origin.error(("class_mix",), message)
    return np.asarray(shares / shares.sum())
