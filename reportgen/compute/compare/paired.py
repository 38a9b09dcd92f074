"""How the rates changed between two models that answered the same items."""

from dataclasses import dataclass, replace

import numpy as np

from reportgen.compute.compare.changes import Shift, Shifts, reach
from reportgen.compute.estimators.averages import ACTUAL_SHARE, averaged
from reportgen.compute.label_sets import SetMatrix
from reportgen.compute.matrix import Matrix
from reportgen.compute.stats.intervals import Mass, ratio, z_for
from reportgen.compute.stats.significance import mcnemar_mid_p, upper_tail
from reportgen.tally import Flags, Floats

UNSEEN_HEAVY = 3  # so many heavy items can go unseen once in twenty samples


@dataclass(frozen=True)
class Moves:
    """Items that the two models answer differently, all in one direction, and what one more would weigh."""

    mass: Mass
    unseen: Floats

    @property
    def unit(self) -> Floats:
        return self.mass.typical(self.unseen)


class Pairs:
    """`new` and `old` list the same items, each with its own answer. With plain counts every weight is 1."""

    def __init__(self, new: Matrix, old: Matrix, level: float) -> None:
        self.new_items, self.old_items, self.z = new, old, z_for(level)
        self.new, self.old = new, old = new.by_class, old.by_class
        # Per class: right answers lost and gained, and false calls added and removed.
        self.lost, self.removed = self._withdrawn(old, new)
        self.gained, self.added = self._withdrawn(new, old)

    @staticmethod
    def _withdrawn(giver: Matrix, other: Matrix) -> tuple[Moves, Moves]:
        """The right and the wrong answers of one model that the other does not give."""
        moved, usual = giver.predicted != other.predicted, giver.quadrants.total.typical()
        miss, false_call = other.quadrants.unseen_miss, giver.quadrants.unseen_false_call
        if giver.heaviest is not None:  # a design says what an item can weigh, given both its answers
            miss = false_call = np.minimum(miss, false_call)
        else:  # the weights may go by either model's answers
            miss = np.fmax(miss, giver.quadrants.hits.typical())
            false_call = np.fmax(false_call, other.quadrants.rejections.typical())
        right, wrong = (
            Moves(giver.per_class(giver.predicted, moved & kind), np.where(unseen > 0, unseen, usual))
            for kind, unseen in ((giver.right, miss), (~giver.right, false_call))
        )
        return right, wrong

    def _design_effect(self, metric: str, before: Floats, after: Floats) -> Floats:
        """How many times groups widen the variance of each class's change from `before` to `after`."""
        if not (groups := self.new.groups):
            return np.ones(self.new.k)
        from reportgen.compute.stats.groups import indicator

        a, k, every = ACTUAL_SHARE[metric], self.new.k, np.ones(len(self.new.actual), bool)
        slopes, bases = [], []
        for side, rate in ((self.new, after), (self.old, before)):
            base = a * indicator(side.actual, every, k) + (1 - a) * indicator(side.predicted, every, k)
            residuals = indicator(side.actual, side.right, k) - base * np.nan_to_num(rate)
            slopes.append(residuals * np.nan_to_num(ratio(1, base.T @ side.mass.w)))
            bases.append(base)
        return groups.design_effect(slopes[0] - slopes[1], bases[0].maximum(bases[1]))

    @staticmethod
    def _overall_effect(cells: Matrix, slopes: Floats) -> Floats:
        return np.array([cells.groups.of_one(slopes) if cells.groups else 1.0])

    def overlap(self, metric: str) -> float:
        """How many times the variance of a mean's change grows because the classes share their items."""
        new, old = self.new_items, self.old_items
        if not (isinstance(new, SetMatrix) and isinstance(old, SetMatrix)):
            return 1
        after, before = (side.residuals(f"micro_{metric}") for side in (new, old))
        return new.overlap(after[0] - before[0], after[1] - before[1])

    def traded(self) -> tuple[Mass, Mass]:
        """The items that the new model fixes, and those that it breaks."""
        new, old = self.new_items, self.old_items
        return new.weigh(new.right & ~old.right), new.weigh(old.right & ~new.right)

    def shifts(self) -> Shifts:
        was, changed = self.old.quadrants, self.lost.mass + self.gained.mass
        recall, class_effects = self.recall()
        accuracy, effect = self.overall(self.old_items.right, self.new_items.right)
        fixed, broken = self.traded()
        return Shifts(
            accuracy=accuracy,
            coverage=self.overall(self.old_items.answered, self.new_items.answered)[0],
            macro_f1=self._macro_f1(),
            precision=self.precision(),
            recall=recall,
            f1=self._by_delta_method("f1"),
            detectable_accuracy=self._detectable(
                (fixed + broken)[None], was.total[None], self.lost.unit.max(), effect
            ),
            detectable_recall=self._detectable(changed, was.actual, self.lost.unit, class_effects),
        )

    def precision(self) -> Shift:
        """Of each class."""
        return replace(self._by_delta_method("precision"), p_drop=self._precision_p())

    def recall(self) -> tuple[Shift, Floats]:
        """Of each class, with the design effects of the tests."""
        was, now = self.old.quadrants, self.new.quadrants
        before, after = (ratio(side.hits.w, was.actual.w) for side in (was, now))
        effects = self._design_effect("recall", before, after), self._design_effect("recall", before, before)
        return self._share(was.hits, self.lost, self.gained, was.actual, *effects), effects[1]

    def overall(self, before: Flags, after: Flags) -> tuple[Shift, Floats]:
        """The share of all the items that is in these cells, with the design effect of its test."""
        items = self.new_items
        lost = Moves(items.weigh(before & ~after)[None], self.lost.unseen.max(keepdims=True))
        gained = Moves(items.weigh(after & ~before)[None], self.gained.unseen.max(keepdims=True))
        whole, slopes = self.new.quadrants.total[None], after * 1.0 - before
        effects = (
            self._overall_effect(items, slopes - slopes @ items.mass.w / whole.w),
            self._overall_effect(items, slopes),
        )
        return self._share(items.weigh(before)[None], lost, gained, whole, *effects), effects[1]

    def _share(
        self, hits: Mass, lost: Moves, gained: Moves, whole: Mass, effect: Floats, test_effect: Floats
    ) -> Shift:
        """With Bonett and Price's interval, which adds one item to each discordant count.

        The test's design effect is taken about no change, which keeps it sound with few groups.
        """
        size = whole.w + lost.unseen + gained.unseen
        centre = (gained.mass.w + gained.unseen - lost.mass.w - lost.unseen) / size
        squares = lost.mass.w2 + gained.mass.w2 + lost.unseen**2 + gained.unseen**2
        half = (
            self.z
            * np.sqrt(squares - centre**2 * size * np.minimum(lost.unit, gained.unit))
            / size
            * np.sqrt(effect)
        )
        before, after = ratio(hits.w, whole.w), ratio(hits.w - lost.mass.w + gained.mass.w, whole.w)
        # Were nothing changed, the lighter kind of item would be the commoner by as much.
        counts = (moves.mass.w / moves.unit / test_effect for moves in (lost, gained))
        p = mcnemar_mid_p(*counts, chance=gained.unit / (lost.unit + gained.unit))  # type: ignore[misc]
        return Shift(before, after.clip(0, 1), centre - half, centre + half, p)

    def _precision_p(self) -> Floats:
        """A z-test that weighs lost hits against added false calls, at the pooled precision."""
        was, now = self.old.quadrants, self.new.quadrants
        pooled = ratio(was.hits.w + now.hits.w, was.predicted.w + now.predicted.w)
        excess, variance = np.zeros((2, self.new.k))
        for share, worse, better in (
            (1 - pooled, self.lost, self.gained),
            (pooled, self.added, self.removed),
        ):
            gap = worse.mass.w - better.mass.w
            # If the side that falls short is the heavier, its items may only have gone unseen.
            unseen = np.maximum(gap * (better.unit - worse.unit), 0)
            excess += share * gap
            variance += share**2 * (worse.mass.w2 + better.mass.w2 + unseen)
        return upper_tail(excess, variance * self._design_effect("precision", pooled, pooled))

    def _unseen_square(self) -> Floats:
        """By class: the squared weight to allow for a changed answer that was not seen."""
        weights = [moves.unseen for moves in (self.lost, self.gained, self.added, self.removed)]
        return np.min(weights, axis=0) ** 2 + UNSEEN_HEAVY * np.ptp(weights, axis=0) ** 2

    def _by_delta_method(self, metric: str) -> Shift:
        a, was, now = ACTUAL_SHARE[metric], self.old.quadrants, self.new.quadrants
        old_base, new_base = (a * side.actual.w + (1 - a) * side.predicted.w for side in (was, now))
        before, after = ratio(was.hits.w, old_base), ratio(now.hits.w, new_base)

        def influence(is_actual: int, is_predicted: int, rate: Floats, base: Floats) -> Floats:
            return ratio(is_actual * is_predicted - rate * (a * is_actual + (1 - a) * is_predicted), base)

        kinds = {  # really this class, called so by the old model, and by the new: Σw²
            (1, 1, 1): (was.hits - self.lost.mass).w2,
            (1, 0, 0): (was.misses - self.gained.mass).w2,
            (0, 1, 1): (was.false_calls - self.removed.mass).w2,
        }
        # Half an item more of each changed kind keeps the interval open when the models barely differ.
        changed = {
            (1, 1, 0): self.lost,
            (1, 0, 1): self.gained,
            (0, 1, 0): self.removed,
            (0, 0, 1): self.added,
        }
        kinds |= {kind: moves.mass.w2 + moves.unseen**2 / 2 for kind, moves in changed.items()}
        variance = ratio(self._unseen_square(), old_base * new_base)
        for (is_actual, by_old, by_new), squares in kinds.items():
            slope = influence(is_actual, by_new, after, new_base) - influence(
                is_actual, by_old, before, old_base
            )
            variance += squares * slope**2
        half = self.z * np.sqrt(variance * self._design_effect(metric, before, after))
        return Shift(before, after, after - before - half, after - before + half)

    def _macro_f1(self) -> Shift:
        before, after = averaged(self.old, "f1", False), averaged(self.new, "f1", False)
        sizes = self.new.quadrants.actual.w
        steps = ratio(1, sizes * np.count_nonzero(sizes))
        shift = self.smooth(
            before.value, after.value, after.gradient - before.gradient, steps, self.overlap("f1")
        )
        return replace(shift, p_drop=None)

    def smooth(
        self, before: float, after: float, slopes: Floats, steps: Floats | float, overlap: float | None = None
    ) -> Shift:
        """Any figure, by the delta method. `slopes` are those of its change, by each cell's weight.

        As for a share, it allows for two changed answers more than were seen, where they count the most.
        `steps` say how far one of weight 1 moves the figure, in each class or in any.
        With an `overlap`, the slopes are by the classes' cells, and otherwise by the items'.
        """
        unseen = 2 * np.fmax.reduce(self._unseen_square() * steps**2, initial=0)
        cells = self.new_items if overlap is None else self.new
        variance = (cells.mass.w2 @ slopes**2 + unseen) * self._overall_effect(cells, slopes) * (overlap or 1)
        change, half = np.array([after - before]), self.z * np.sqrt(variance)
        p = upper_tail(-change, variance)
        return Shift(np.array([before]), np.array([after]), change - half, change + half, p)

    def _detectable(self, changed: Mass, whole: Mass, unit: Floats, effect: Floats) -> Floats:
        """The drop d at which d·Σw = z·√(Σw² of the changed + d·Σw·unit)."""
        z = reach(self.new.k) * np.sqrt(effect)
        return ratio(z**2 * unit / 2 + z * np.sqrt((z * unit) ** 2 / 4 + changed.w2), whole.w)
