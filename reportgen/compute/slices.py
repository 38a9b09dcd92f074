"""Each value of each slice column, and which of them really do worse than the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.compute.intervals import Rates, effective_size, proportion, ratio
from reportgen.compute.matrix import Matrix
from reportgen.compute.metrics import ClassRates, class_rates
from reportgen.compute.significance import ALPHA, fisher_p, holm, two_proportion_p
from reportgen.compute.verdicts import Aims, Judgement
from reportgen.result import Estimate, Slice, SliceClass
from reportgen.tally import Counted, Flags, Floats, Ints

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
    sums = np.array(
        [
            (m.w[m.right].sum(), m.w[m.answered].sum(), m.w.sum(), m.w2.sum())
            for m in (g.matrix for g in groups)
        ]
    )
    hits, answered, w, w2 = sums.T
    accuracy = proportion(hits, w, w2, level)
    rest = _rest(whole.mass.hits.sum() - hits, whole.mass.total - w, whole.square.total - w2)
    weak = holm(_p_lower(accuracy, rest, np.ones(len(groups), bool), ALPHA)) & (
        rest.value - accuracy.value >= LEAST_GAP
    )

    pairs = sum(len(group.present) for group in groups)
    classes = [_classes(group, counted, whole, overall, level, pairs) for group in groups]
    rows = zip(
        groups,
        accuracy.estimates(),
        proportion(answered, w, w2, level).estimates(),
        rest.estimates(),
        weak.tolist(),
        classes,
        strict=True,
    )
    return tuple(
        Slice(
            columns[group.column],
            group.value,
            int(group.matrix.count.total),
            right,
            coverage,
            elsewhere.value,
            is_weak,
            own,
        )
        for group, right, coverage, elsewhere, is_weak, own in rows
    )


def _groups(counted: Counted) -> list[_Group]:
    table = counted.tally.tables["slices"].sort_by(
        [(name, "ascending") for name in ("column", "value", "actual", "predicted")]
    )
    cells, values = Matrix.of(counted, table), table["value"].combine_chunks().dictionary_encode()
    columns, codes = table["column"].to_numpy(), values.indices.to_numpy()
    starts = np.flatnonzero(np.diff(columns, prepend=-1) | np.diff(codes, prepend=-1))
    groups = []
    for rows in np.split(np.arange(len(table)), starts[1:]):
        part = cells.take(rows)
        present = np.union1d(part.actual, part.predicted[part.answered])
        actual, predicted = (np.searchsorted(present, each) for each in (part.actual, part.predicted))
        matrix = Matrix(len(present), actual, predicted, part.items, part.w, part.w2)
        groups.append(_Group(int(columns[rows[0]]), values[int(rows[0])].as_py(), matrix, present))
    return groups


def _rest(hits: Floats, w: Floats, w2: Floats) -> Rates:
    n = effective_size(w, w2)
    value = np.where(n > 0.5, np.clip(ratio(hits, w), 0, 1), np.nan)
    return Rates(value, value, value, n)


def _p_lower(own: Rates, rest: Rates, wanted: Flags, level: float) -> Floats:
    """Fisher's exact test, made only where a normal approximation leaves significance possible."""
    p = np.ones(len(wanted))
    for at in np.flatnonzero(
        wanted & (two_proportion_p(rest.value, rest.n, own.value, own.n) < 4 * level**0.5)
    ):
        if not np.isnan(own.value[at] + rest.value[at]):
            p[at] = fisher_p(own.value[at] * own.n[at], own.n[at], rest.value[at] * rest.n[at], rest.n[at])
    return p


def _classes(
    group: _Group, counted: Counted, whole: Matrix, overall: Judgement, level: float, pairs: int
) -> tuple[SliceClass, ...]:
    at, matrix = group.present, group.matrix
    rates: ClassRates = class_rates(matrix, level)
    use = Judgement(rates, Aims(overall.aims.precision[at], overall.aims.recall[at])).use
    other = (use != overall.use[at]) & (use != "unknown") & (overall.use[at] != "unknown")
    allowance = ALPHA / (4 * pairs)  # Bonferroni over two rates, each in two directions
    real = np.zeros(len(at), bool)
    for own, base in ((rates.precision, "called"), (rates.recall, "real")):
        rest = _rest(
            whole.mass.hits[at] - matrix.mass.hits,
            getattr(whole.mass, base)[at] - getattr(matrix.mass, base),
            getattr(whole.square, base)[at] - getattr(matrix.square, base),
        )
        real |= (
            np.minimum(_p_lower(own, rest, other, allowance), _p_lower(rest, own, other, allowance))
            <= allowance
        )
    kept = np.flatnonzero(real | (pairs <= PAIRS_KEPT))
    if not len(kept):
        return ()
    precision: list[Estimate] = rates.precision.estimates()
    recall = rates.recall.estimates()
    return tuple(
        SliceClass(
            counted.classes[at[n]].label,
            int(rates.real[n]),
            int(rates.called[n]),
            precision[n],
            recall[n],
            use[n].item(),
            bool(real[n]),
        )
        for n in kept
    )
