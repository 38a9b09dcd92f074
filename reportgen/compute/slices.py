"""Each value of each slice column, and which of them really do worse than the rest."""

from collections.abc import Iterator, Sequence

import numpy as np

from reportgen.compute.evaluation import Evaluation
from reportgen.compute.parts import Part
from reportgen.compute.stats.intervals import SLACK, Rates, defined, difference, ratio
from reportgen.compute.stats.significance import holm, two_proportion_p
from reportgen.compute.verdicts import Judgement
from reportgen.config.slices import Banded
from reportgen.result.slices import Band, Slice, SliceClass
from reportgen.tally import Flags, Floats, Ints

# The two kinds of finding share one report's 5% chance of a false one.
ALPHA_WEAK = 0.04
ALPHA_DIFFERS = 0.01
LEAST_GAP = 0.01
PAIRS_KEPT = 20_000  # past this many slice-and-class pairs, only those that stand out are stored


def slices(model: Evaluation, columns: Sequence[str]) -> tuple[Slice, ...]:
    """Every value of these columns, each against the column's other values."""
    bands = [column.bands if isinstance(column, Banded) else {} for column in columns]
    places = [{name: n - len(names) for n, name in enumerate(names)} for names in bands]
    parts = sorted(model.parts, key=lambda part: (part.column, places[part.column].get(part.value, 0)))
    accuracy = Rates.stacked([part.estimates.accuracy for part in parts])
    sizes = np.array([part.estimates.matrix.quadrants.total.w for part in parts])
    rest = _elsewhere(accuracy, sizes, np.array([part.column for part in parts]), model.estimates.accuracy.n)
    weak = holm(_p_lower(accuracy, rest), ALPHA_WEAK) & (rest.value - accuracy.value >= LEAST_GAP - SLACK)
    return tuple(
        Slice(
            column=str(columns[part.column]),
            value=part.value,
            items=int(part.estimates.classes.total),
            accuracy=part.estimates.accuracy.estimate(),
            coverage=part.estimates.coverage.estimate(),
            accuracy_elsewhere=defined(rest.value[n]),
            weak=bool(weak[n]),
            classes=classes,
            band=Band(*ends) if (ends := bands[part.column].get(part.value)) else None,
        )
        for n, (part, classes) in enumerate(zip(parts, _classes(model, parts), strict=True))
    )


def _elsewhere(rates: Rates, sizes: Floats, families: Ints, most: Floats) -> Rates:
    """For each rate, that of the others in its family together. They are worth no more than all the items."""
    sizes = sizes * (rates.n > 0) * ~np.isnan(rates.value)

    def others(values: Floats) -> Floats:
        return difference(np.bincount(families, values := np.nan_to_num(values))[families], values)

    size = others(sizes)
    value = np.minimum(ratio(others(sizes * rates.value), size), 1)
    return Rates(value, value, value, np.fmin(ratio(size**2, others(ratio(sizes**2, rates.n))), most))


def _p_lower(rates: Rates, rest: Rates) -> Floats:
    return two_proportion_p(rest.value, rest.n, rates.value, rates.n, exact=True)


def _p_different(model: Evaluation, parts: Sequence[Part], tested: Flags) -> Floats:
    """Whether precision or recall is higher or lower here than elsewhere, corrected for those four tests."""
    classes = np.hstack([part.present for part in parts])
    families = np.hstack([part.column * len(model.labels) + part.present for part in parts])
    p = []
    for name, base in (("precision", "predicted"), ("recall", "actual")):
        rates = Rates.stacked([getattr(part.estimates.classes, name) for part in parts])
        sizes = np.hstack([getattr(part.estimates.matrix.quadrants, base).w for part in parts])
        rest = _elsewhere(rates, sizes, families, getattr(model.rates, name).n[classes])
        p += [_p_lower(rates[tested], rest[tested]), _p_lower(rest[tested], rates[tested])]
    return 4 * np.min(p, axis=0)


def _classes(model: Evaluation, parts: Sequence[Part]) -> Iterator[tuple[SliceClass, ...]]:
    uses = [Judgement(part.estimates.classes, model.judgement.targets[part.present]).use for part in parts]
    here, overall = np.hstack(uses), np.hstack([model.judgement.use[part.present] for part in parts])
    differs = (here != overall) & (here != "unknown") & (overall != "unknown")
    differs[differs] = _p_different(model, parts, differs) <= ALPHA_DIFFERS / max(1, len(here))
    for part, use, stands_out in zip(
        parts, uses, np.split(differs, np.cumsum(list(map(len, uses)))), strict=False
    ):
        rates = part.estimates.classes
        is_there = (rates.actual + rates.predicted > 0) | (not model.counted.multi_label)
        kept = np.flatnonzero((stands_out | (len(here) <= PAIRS_KEPT)) & ~np.isnan(rates.actual) & is_there)
        labels = [model.labels[c] for c in part.present[kept]]
        counts = (map(round, items[kept].tolist()) for items in (rates.actual, rates.predicted))
        figures = rates.precision[kept].estimates(), rates.recall[kept].estimates()
        yield tuple(map(SliceClass, labels, *counts, *figures, use[kept].tolist(), stands_out[kept].tolist()))
