"""The model against the usual range of earlier periods, at their mix of classes."""

from dataclasses import replace

import numpy as np

from reportgen.compute.compare.changes import DROP_ALPHA, POWER, Shift, Shifts, cell_changes
from reportgen.compute.compare.class_lists import in_sizes
from reportgen.compute.compare.models import assembled, missed_classes, not_compared
from reportgen.compute.estimates import Estimates
from reportgen.compute.estimators.weighted import weighted_estimates
from reportgen.compute.evaluation import Evaluation
from reportgen.compute.label_sets import of_totals
from reportgen.compute.matrix import Matrix
from reportgen.compute.settings import Settings
from reportgen.compute.stats.distributions import normal_quantile
from reportgen.compute.stats.intervals import Mass, ratio
from reportgen.compute.timeline.replay import Replay
from reportgen.compute.timeline.standing import ERROR_SHARE, Standing
from reportgen.compute.verdicts import Judgement
from reportgen.result.changes import CellChange, Comparison
from reportgen.tally import Floats, Ints

SURE_TO_OCCUR = 5  # expected items


def against_usual(model: Evaluation, settings: Settings, replay: Replay) -> Comparison | None:
    """For the last period, which is the model's. None while the range is not ready, or its labels are not."""
    if not (standing := replay.standing) or not replay.ready or replay.pending[-1]:
        return None
    periods, shared, k = replay.periods, standing.shared, len(model.labels)
    old, labels = _pooled(standing, model.level), [periods.labels[c] for c in shared]
    if changed := in_sizes(model.labels, model.estimates, periods.labels, old, {}):
        items = int(model.rates.total), int(periods.items[standing.reference].sum())
        return replace(not_compared(changed, "history", *items), periods=len(standing.reference))
    targets = model.judgement.targets[np.arange(periods.k).clip(max=k - 1)]
    before, after = Judgement(old.classes, targets).use[shared].tolist(), model.judgement.use[shared].tolist()
    places = np.append(np.where(np.arange(periods.k) < k, np.arange(periods.k), k + 1), k)
    shifts, new = _shifts(standing, model.level), model.estimates
    cells: tuple[CellChange, ...] = ()
    if new.complete and not periods.multi_label:
        actual, predicted = places[old.matrix.actual], places[old.matrix.predicted]
        cells = cell_changes(
            new.matrix, replace(old.matrix, k=k, actual=actual, predicted=predicted), model.labels
        )
    # A class that is too rare to turn up in every period is not missing from this one.
    expected = standing.yardstick.mix.shares * periods.accuracy.n[-1] >= SURE_TO_OCCUR
    return replace(
        assembled(shifts, labels, before, after, "history", new, old, replay.rule.guarded),
        model=settings.baseline.model if settings.baseline else None,
        periods=len(standing.reference),
        baseline_items=int(periods.items[standing.reference].sum()),
        cells=cells,
        new_and_missed=missed_classes(model, standing.yardstick.occurs[:k]),
        classes_only_here=tuple(
            periods.labels[c] for c in np.flatnonzero(standing.here & ~standing.yardstick.present)
        ),
        classes_only_in_baseline=tuple(periods.labels[c] for c in np.flatnonzero(expected & ~standing.here)),
    )


def _pooled(standing: Standing, level: float) -> Estimates:
    """The reference periods as one, worth as many items as they are together."""
    periods, rows = standing.periods, standing.reference
    if periods.multi_label:
        worth = periods.accuracy.n[rows].sum()
        scale = worth / periods.items[rows].sum()
        real, given = (counts[rows].sum(0) * scale for counts in (periods.actual, periods.predicted))
        hits = real * np.nan_to_num(periods.pooled_recall(rows))
        precision = ratio(
            np.nansum(periods.predicted[rows] * periods.precision.value[rows], 0) * scale, given
        )
        given = np.where(precision > 0, ratio(hits, precision), given)
        return weighted_estimates(of_totals(hits, real, given, worth), level)
    actual, predicted, mass = periods.pooled_cells(rows)
    items = mass * (periods.accuracy.n[rows].sum() / mass.sum())
    return weighted_estimates(
        Matrix(periods.k, actual, predicted, np.full(len(mass), -1), Mass.of(items)), level
    )


def _shifts(standing: Standing, level: float) -> Shifts:
    usual, k = standing.usual, standing.periods.k
    low, high = usual.change_limits(standing.value, level)
    drop = usual.reach(ERROR_SHARE * DROP_ALPHA / len(standing.tests)) + normal_quantile(POWER) * np.sqrt(
        usual.variance
    )
    detectable = np.where(drop >= usual.centre, 1, drop)

    def shift(at: Ints) -> Shift:
        return Shift(usual.centre[at], standing.value[at], low[at], high[at], standing.p_drop[at])

    accuracy, precision, recall = np.array([0]), 1 + standing.shared, 1 + k + standing.shared
    before, after = (_f1(rates[precision], rates[recall]) for rates in (usual.centre, standing.value))
    known = ~np.isnan(before + after)
    means = (ratio([side[known].sum()], known.sum()) for side in (before, after))
    return Shifts(
        shift(accuracy), shift(np.array([-2])), _untested(*means), shift(precision), shift(recall),
        _untested(before, after), detectable[accuracy], detectable[recall], ERROR_SHARE,
    )  # fmt: skip


def _f1(precision: Floats, recall: Floats) -> Floats:
    return np.where(recall == 0, 0, ratio(2 * precision * recall, precision + recall))


def _untested(before: Floats, after: Floats) -> Shift:
    return Shift(before, after, before * np.nan, before * np.nan)
