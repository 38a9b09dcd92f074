"""Labels that exist mostly for some answers, as when people review what the model flags.

Within one answer, the labelled items are taken to be like the rest. Nothing in the data can show that.
"""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow.compute as pc

from reportgen.compute.estimates import Estimates
from reportgen.compute.estimators.sample import Sample, Splits
from reportgen.compute.estimators.stratified import Stratified
from reportgen.compute.estimators.weighted import Weighted, weighted_estimates
from reportgen.compute.matrix import Matrix
from reportgen.compute.stats.intervals import Rates, ratio, wilson
from reportgen.compute.stats.significance import two_proportion_p
from reportgen.result.values import CLASS_RATES, Estimate
from reportgen.tally import NO_ANSWER, ClassInfo, Counted, Flags, Floats, Tally

ALPHA = 0.004  # the chance of taking labels that are missing at random for uneven ones
LEAST_MOVE = 0.005


@dataclass
class Uneven(Stratified):
    """As with full labels, and unlike a spot check, the items at hand stand for others like them.

    So the limits are a spot check's, widened to those of the same items with weights.
    """

    def _of_sample(self, sample: Sample) -> Estimates:
        drawn = sample.estimates(self.level)
        weighted = weighted_estimates(drawn.matrix, self.level)

        def both(of_these: Rates, of_any: Rates) -> Rates:
            shift = of_any.value - of_these.value  # nothing, unless the items have weights of their own
            low, high = ((limit + shift).clip(0, 1) for limit in (of_these.low, of_these.high))
            rates = Rates(of_any.value + 0 * shift, low, high, np.fmin(of_these.n, of_any.n))
            return rates.covering(of_any)

        rates = {
            name: both(getattr(drawn.classes, name), getattr(weighted.classes, name)) for name in CLASS_RATES
        }
        everything = sample.cells.mass.sum()
        answered = sample.cells.weigh(sample.cells.answered)  # which is known of every item
        # Unanswered items are not right, even if none has a label and so the matrix holds none.
        held = drawn.matrix.mass.sum().w
        kept = ratio(held, held + sample.cells.weigh(sample.checked[sample.strata] == 0).w)
        right = weighted.accuracy
        right = replace(right, value=right.value * kept, low=right.low * kept, high=right.high * kept)
        return replace(
            drawn,
            classes=replace(drawn.classes, **rates),  # type: ignore[arg-type]
            accuracy=both(drawn.accuracy, right),
            coverage=wilson(
                ratio(answered.w, everything.w), ratio(everything.w, everything.typical()), self.level
            ),
            accuracy_when_answered=both(drawn.accuracy_when_answered, weighted.accuracy_when_answered),
        )

    def averages(self, estimates: Estimates) -> dict[str, Estimate]:
        return Weighted.averages(self, estimates) if estimates.complete else super().averages(estimates)


def splits_of(cells: Matrix) -> Splits:
    """Within the model's answers, the baseline's that are labelled at another rate.

    People often reviewed what the model in production flagged, and that is now the baseline.
    """
    paired = cells.take(cells.baseline >= 0)
    pairs, rows = np.unique(np.column_stack([paired.predicted, paired.baseline]), axis=0, return_inverse=True)
    sizes, labelled = (
        mass.by(rows, len(pairs)).items for mass in (paired.mass, paired.mass.where(paired.actual < paired.k))
    )
    all_labelled, all_sizes = (
        np.bincount(pairs[:, 0], n)[pairs[:, 0]].astype(float) for n in (labelled, sizes)
    )
    apart = _stand_out(labelled, sizes, all_labelled, all_sizes)
    # What is labelled less than the rest stays with it, so that chance leaves no small stratum unlabelled.
    is_higher = labelled * all_sizes > all_labelled * sizes
    return [(int(predicted), int(baseline)) for predicted, baseline in pairs[apart & is_higher]]


def _stand_out(labelled: Floats, sizes: Floats, all_labelled: Floats, all_sizes: Floats) -> Flags:
    """Whose labelled share differs from the others' by more than chance, among so many."""
    share, others = ratio(labelled, sizes), ratio(all_labelled - labelled, all_sizes - sizes)
    p = two_proportion_p(others, all_sizes - sizes, share, sizes)
    return np.asarray(2 * np.minimum(p, 1 - p) <= ALPHA / max(1, int(np.count_nonzero(sizes))))


def is_uneven(tally: Tally) -> bool:
    """Whether the labelled share differs between answers both significantly and enough to move a figure."""
    table = tally.cells.table()
    columns = (table[name].unique().drop_null().to_pylist() for name in ("actual", "predicted"))
    classes = [
        ClassInfo(key, key, key) for key in sorted({key for keys in columns for key in keys} - {NO_ANSWER})
    ]
    cells = Matrix.whole(Counted(tally, table, classes, (), {}))
    sample = Sample(cells, splits_of(cells))
    # A truth with no prediction is labelled by definition, which says nothing of who labels what.
    added = tally.pairings["added"] * (np.arange(len(sample.sizes)) == cells.k)
    sizes, labelled = sample.sizes - added, sample.checked - added
    apart = _stand_out(labelled, sizes, labelled.sum(), sizes.sum())
    if (
        not apart.any() or pc.any(pc.is_nan(table["w"])).as_py()
    ):  # weights that come with the truth are for this
        return False
    if not labelled[apart].all():
        return True
    usual = ratio(sizes[~apart].sum(), labelled[~apart].sum())
    expansion = np.nan_to_num(np.where(apart, ratio(sizes, labelled), usual), nan=1)
    # Weights that already scale the labelled items up to each answer's number need no more.
    weights = ratio(cells.mass.where(sample.is_labelled).by(sample.strata, len(sizes)).w, sample.checked)
    return all(
        _moves(sample, factor) for factor in (expansion, np.nan_to_num(ratio(expansion, weights), nan=1))
    )


def _moves(sample: Sample, expansion: Floats) -> bool:
    """Each recall is given one more miss, since with none seen it is the interval that would move."""
    figures = []
    for matrix in (sample.scaled(np.ones(len(expansion))), sample.scaled(expansion)):
        counts = matrix.quadrants
        recall = ratio(counts.hits.w, counts.actual.w + counts.unseen_miss)
        figures.append(
            [*recall, *ratio(counts.hits.w, counts.predicted.w), ratio(counts.hits.w.sum(), counts.total.w)]
        )
    return bool((np.ptp(figures, axis=0) >= LEAST_MOVE).any())
