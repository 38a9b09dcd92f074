"""What a paired and an unpaired comparison share: changes, and which of them are more than noise."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from reportgen.compute.matrix import Matrix
from reportgen.compute.stats.distributions import normal_quantile
from reportgen.compute.stats.intervals import defined, ratio
from reportgen.compute.stats.significance import error_shares, holm
from reportgen.result.changes import CellChange, Change, ClassChange
from reportgen.result.values import Direction, Use
from reportgen.tally import Flags, Floats

# Together, a 5% chance of calling equal models different. A missed drop costs more than a missed rise.
DROP_ALPHA, RISE_ALPHA = 0.04, 0.01
POWER = 0.8
CELLS_KEPT = 2000
NEW_CLASS_ITEMS = 20  # missing all of fewer items than this may be bad luck


@dataclass(frozen=True)
class Shift:
    """One metric's change for each class, or overall as an array of one."""

    before: Floats
    after: Floats
    low: Floats
    high: Floats
    p_drop: Floats | None = None

    def changes(self) -> list[Change]:
        change = self.after - self.before
        low, high = np.minimum(self.low, change).clip(-1, 1), np.maximum(self.high, change).clip(-1, 1)
        p = np.where(np.isnan(change), np.nan, np.nan if self.p_drop is None else self.p_drop)
        rows = np.column_stack([self.before, self.after, change, low, high, p]).tolist()
        return [
            Change(before, after, value, low, high, "same", p)
            for before, after, value, low, high, p in (map(defined, row) for row in rows)
        ]


@dataclass(frozen=True)
class Shifts:
    accuracy: Shift
    coverage: Shift
    macro_f1: Shift
    precision: Shift
    recall: Shift
    f1: Shift
    # The smallest drops that the gate's tests would catch four times in five, were no class guarded.
    detectable_accuracy: Floats
    detectable_recall: Floats
    share: float = 1  # of the error rates, for all the tests together

    def unknown(self) -> "Shifts":
        """With no figure at all."""
        overall, by_class = (Shift(*[like.before * np.nan] * 4) for like in (self.accuracy, self.recall))
        return Shifts(
            overall, overall, overall, by_class, by_class, by_class, overall.before, by_class.before
        )

    def tested(
        self, labels: Sequence[str], before: Sequence[Use], after: Sequence[Use], guarded: Flags
    ) -> tuple[Change, tuple[ClassChange, ...]]:
        """Accuracy and the classes, whose 2K + 1 tests are corrected as one family."""
        accuracy, *rest = _directed(
            self.accuracy.changes() + self.precision.changes() + self.recall.changes(), guarded, self.share
        )
        precision, recall = rest[: len(labels)], rest[len(labels) :]
        return accuracy, tuple(map(ClassChange, labels, precision, recall, self.f1.changes(), before, after))

    def tested_coverage(self, guarded: Flags) -> Change:
        """The gate does not cover it, so it is held to the strictest level in that family."""
        return _directed(self.coverage.changes(), share=self.share * error_shares(guarded).min())[0]

    def detectable(self, guarded: Flags) -> tuple[float | None, float | None]:
        """In accuracy, and in the median class's recall, at each test's share of the error rate."""
        classes = len(self.recall.before)
        stretch = _reach_at(error_shares(guarded)) / reach(classes)
        stretch = np.maximum(stretch, stretch**2)  # a drop grows with the reach, or at most with its square
        return (
            _median_drop(self.detectable_accuracy, stretch[:1], self.accuracy.before),
            _median_drop(self.detectable_recall, stretch[1 + classes :], self.recall.before),
        )


def guarded_tests(labels: Sequence[str], guarded: Collection[str]) -> Flags:
    """Which of the 2K + 1 tests are of a guarded class: accuracy, then precisions, then recalls."""
    return np.array([False, *[label in guarded for label in labels] * 2])


def new_and_missed(
    is_new: Flags, items: Floats, predicted: Floats, recall: Floats, n: Floats
) -> tuple[Flags, Flags]:
    """The sizeable new classes of which nothing is found, and those of them with the labels to be sure."""
    missed = is_new & ((recall == 0) | (predicted == 0)) & (items >= NEW_CLASS_ITEMS)
    return missed, missed & (n.round() >= NEW_CLASS_ITEMS)


def _median_drop(drops: Floats, stretch: Floats, before: Floats) -> float | None:
    """1 stands for a drop larger than the rate has room for."""
    drops = np.where((drops >= 1) | (drops * stretch > before), 1, drops * stretch)
    known = drops[~np.isnan(drops)]
    return min(float(np.median(known)), 1.0) if len(known) else None


def _directed(changes: Sequence[Change], guarded: Flags | None = None, share: float = 1) -> list[Change]:
    p, value = np.array([(change.p_drop, change.value) for change in changes], float).T
    worse = holm(p, share * DROP_ALPHA, guarded) & (value < 0)
    better = holm(1 - p, share * RISE_ALPHA, guarded) & (value > 0)
    directions: list[Direction] = np.select([worse, better], ["worse", "better"], "same").tolist()
    return [
        replace(change, direction=direction) for change, direction in zip(changes, directions, strict=True)
    ]


def reach(classes: int) -> float:
    """How many standard errors a drop needs, to be caught four times in five among 2K + 1 tests."""
    return float(_reach_at(1 / (2 * classes + 1)))


def _reach_at(share: Floats | float) -> Floats:
    return np.asarray(normal_quantile(POWER) - normal_quantile(DROP_ALPHA * share))


def cell_changes(new: Matrix, old: Matrix, labels: Sequence[str]) -> tuple[CellChange, ...]:
    """The largest changes in a cell's share of its true class, among the new side's classes."""
    k, names = new.k, [*labels, None]
    actuals = [side.quadrants.actual.w for side in (new, old)]
    in_both = np.append((actuals[0] > 0) & (actuals[1] > 0), False)
    sides = [side.take(in_both[np.minimum(side.actual, k)] & (side.predicted <= k)) for side in (new, old)]
    keys = [side.actual * (k + 1) + side.predicted for side in sides]
    cells = np.union1d(*keys)
    actual, predicted = np.divmod(cells, k + 1)
    now, was = (
        ratio(np.bincount(np.searchsorted(cells, key), side.mass.w, len(cells)), size[actual])
        for key, side, size in zip(keys, sides, actuals, strict=True)
    )
    change = now - was
    return tuple(
        CellChange(labels[actual[n]], names[predicted[n]], float(change[n]))
        for n in np.argsort(-np.abs(change), kind="stable")[:CELLS_KEPT]
        if change[n]
    )
