"""Each value of each slice column, and which of them really do worse than the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.compute.estimators.weighted import class_rates, precision, recall
from reportgen.compute.matrix import Matrix, Quadrants
from reportgen.compute.stats.intervals import SLACK, Mass, Rates, proportion
from reportgen.compute.stats.significance import holm, two_proportion_p
from reportgen.compute.verdicts import Aims, Judgement
from reportgen.result import Slice, SliceClass
from reportgen.tally import Counted, Floats, Ints

# The two kinds of finding share one report's 5% chance of a false one.
ALPHA_WEAK = 0.04
ALPHA_DIFFERS = 0.01
LEAST_GAP = 0.01
PAIRS_KEPT = 20_000  # past this many slice-and-class pairs, only those that stand out are stored


@dataclass(frozen=True)
class _Group:
    column: int
    value: str
    matrix: Matrix  # over the classes present only
    present: Ints


def slices(
    counted: Counted, columns: Sequence[str], whole: Matrix, overall: Judgement, level: float
) -> tuple[Slice, ...]:
    groups = _groups(counted)
    right = _stacked([group.matrix.weigh(group.matrix.right) for group in groups])
    answered = _stacked([group.matrix.weigh(group.matrix.answered) for group in groups])
    sizes = _stacked([group.matrix.quadrants.total for group in groups])
    accuracy = proportion(right, sizes, level)
    rest = proportion(whole.weigh(whole.right) - right, whole.quadrants.total - sizes, level)
    weak = holm(_p_lower(accuracy, rest), ALPHA_WEAK) & (rest.value - accuracy.value >= LEAST_GAP - SLACK)

    pairs, labels = sum(len(group.present) for group in groups), [info.label for info in counted.classes]
    accuracies, elsewhere = accuracy.estimates(), rest.estimates()
    coverages = proportion(answered, sizes, level).estimates()
    return tuple(
        Slice(
            column=columns[group.column],
            value=group.value,
            items=int(group.matrix.count.total),
            accuracy=accuracies[n],
            coverage=coverages[n],
            accuracy_elsewhere=elsewhere[n].value,
            weak=bool(weak[n]),
            classes=_classes(group, labels, whole.quadrants, overall, level, pairs),
        )
        for n, group in enumerate(groups)
    )


def _groups(counted: Counted) -> list[_Group]:
    order = [(name, "ascending") for name in ("column", "value", "actual", "predicted")]
    table = counted.tally.tables["slices"].sort_by(order)
    cells, values = Matrix.of(counted, table), table["value"].combine_chunks().dictionary_encode()
    columns, codes = table["column"].to_numpy(), values.indices.to_numpy()
    starts = np.flatnonzero(np.diff(columns) | np.diff(codes)) + 1
    groups = []
    for rows in np.split(np.arange(len(table)), starts):
        part = cells.take(rows)
        present = np.union1d(part.actual, part.predicted[part.answered])
        actual, predicted = (np.searchsorted(present, each) for each in (part.actual, part.predicted))
        matrix = Matrix(len(present), actual, predicted, part.items, part.w, part.w2)
        groups.append(_Group(int(columns[rows[0]]), values[int(rows[0])].as_py(), matrix, present))
    return groups


def _stacked(masses: Sequence[Mass]) -> Mass:
    return Mass(np.array([each.w for each in masses]), np.array([each.w2 for each in masses]))


def _p_lower(own: Rates, rest: Rates) -> Floats:
    return two_proportion_p(rest.value, rest.n, own.value, own.n, exact=True)


def _p_different(here: Quadrants, whole: Quadrants, level: float) -> Floats:
    """Whether precision or recall is higher or lower here than elsewhere, corrected for those four tests."""
    rest = Quadrants(
        whole.hits - here.hits, whole.real - here.real, whole.called - here.called, whole.total - here.total
    )
    sides = [(rate(here, level), rate(rest, level)) for rate in (precision, recall)]
    return 4 * np.min([(_p_lower(own, other), _p_lower(other, own)) for own, other in sides], axis=(0, 1))


def _classes(
    group: _Group, labels: Sequence[str], whole: Quadrants, overall: Judgement, level: float, pairs: int
) -> tuple[SliceClass, ...]:
    at, here = group.present, group.matrix.quadrants
    rates = class_rates(group.matrix, level)
    use = Judgement(rates, Aims(overall.aims.precision[at], overall.aims.recall[at])).use
    other = np.flatnonzero((use != overall.use[at]) & (use != "unknown") & (overall.use[at] != "unknown"))
    differs = np.zeros(len(at), bool)
    if len(other):
        differs[other] = _p_different(here[other], whole[at[other]], level) <= ALPHA_DIFFERS / pairs
    kept = np.flatnonzero(differs | (pairs <= PAIRS_KEPT))
    return tuple(
        map(
            SliceClass,
            [labels[c] for c in at[kept]],
            map(int, rates.real[kept]),
            map(int, rates.called[kept]),
            rates.precision[kept].estimates(),
            rates.recall[kept].estimates(),
            use[kept].tolist(),
            differs[kept].tolist(),
        )
    )
