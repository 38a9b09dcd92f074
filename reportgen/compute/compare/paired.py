"""How the rates changed between two models that answered the same items."""

from dataclasses import replace

import numpy as np

from reportgen.compute.compare.changes import Shift, Shifts, reach
from reportgen.compute.estimators.weighted import REAL_SHARE, averaged
from reportgen.compute.matrix import Matrix
from reportgen.compute.stats.intervals import ratio, z_for
from reportgen.compute.stats.significance import mcnemar_mid_p, paired_precision_p
from reportgen.tally import Flags, Floats


class Pairs:
    """`new` and `old` list the same groups of items, each with its own answer."""

    def __init__(self, new: Matrix, old: Matrix, level: float) -> None:
        self.new, self.old, self.z = new, old, z_for(level)
        moved = new.items * (new.predicted != old.predicted)
        # Per class: right answers lost and gained, and false calls added and removed.
        self.lost, self.gained = (side.per_class(side.actual, moved * side.right) for side in (old, new))
        self.added, self.removed = (
            side.per_class(side.predicted, moved * ~side.right) for side in (new, old)
        )

    def shifts(self) -> Shifts:
        was, now = self.old.count, self.new.count
        pooled = ratio(was.hits + now.hits, was.called + now.called)
        p_precision = paired_precision_p(self.lost, self.gained, self.added, self.removed, pooled)
        changed = self.lost + self.gained
        return Shifts(
            accuracy=self._overall(self.old.right, self.new.right),
            coverage=self._overall(self.old.answered, self.new.answered),
            macro_f1=self._macro_f1(),
            precision=replace(self._by_delta_method("precision"), p_drop=p_precision),
            recall=self._share(was.hits, self.lost, self.gained, was.real),
            f1=self._by_delta_method("f1"),
            detectable_accuracy=self._detectable(changed.sum(keepdims=True), now.real.sum(keepdims=True)),
            detectable_recall=self._detectable(changed, now.real),
        )

    def _overall(self, before: Flags, after: Flags) -> Shift:
        groups = before, before & ~after, after & ~before, np.ones(len(before), bool)
        return self._share(*(self.new.items[rows].sum(keepdims=True) for rows in groups))

    def _share(self, hits: Floats, lost: Floats, gained: Floats, items: Floats) -> Shift:
        """With Bonett and Price's interval, which adds one item to each discordant count."""
        b, c = (lost + 1) / (items + 2), (gained + 1) / (items + 2)
        half = self.z * np.sqrt((b + c - (c - b) ** 2) / (items + 2))
        before, after = ratio(hits, items), ratio(hits - lost + gained, items)
        return Shift(before, after, c - b - half, c - b + half, mcnemar_mid_p(lost, gained))

    def _by_delta_method(self, metric: str) -> Shift:
        a, was, now = REAL_SHARE[metric], self.old.count, self.new.count
        old_base, new_base = (a * each.real + (1 - a) * each.called for each in (was, now))
        before, after = ratio(was.hits, old_base), ratio(now.hits, new_base)

        def influence(is_real: int, is_called: int, rate: Floats, base: Floats) -> Floats:
            return ratio(is_real * is_called - rate * (a * is_real + (1 - a) * is_called), base)

        # Half an item more of each changed kind keeps the interval open when the models barely differ.
        kinds = {  # really this class, called so by the old model, and by the new: items
            (1, 1, 1): was.hits - self.lost,
            (1, 1, 0): self.lost + 0.5,
            (1, 0, 1): self.gained + 0.5,
            (1, 0, 0): was.real - was.hits - self.gained,
            (0, 1, 1): was.called - was.hits - self.removed,
            (0, 1, 0): self.removed + 0.5,
            (0, 0, 1): self.added + 0.5,
        }
        variance = ratio(1, old_base * new_base)
        for (is_real, by_old, by_new), items in kinds.items():
            slope = influence(is_real, by_new, after, new_base) - influence(is_real, by_old, before, old_base)
            variance += items * slope**2
        half = self.z * np.sqrt(variance)
        return Shift(before, after, after - before - half, after - before + half)

    def _macro_f1(self) -> Shift:
        before, after = averaged(self.old, "f1", False), averaged(self.new, "f1", False)
        # As for a share, allow for two changed answers more than were seen, in the smallest class.
        real = self.new.count.real[self.new.count.real > 0]
        unseen = 2 / (len(real) * real.min()) ** 2
        half = self.z * np.sqrt(self.new.items @ (after.gradient - before.gradient) ** 2 + unseen)
        change = np.array([after.value - before.value])
        return Shift(np.array([before.value]), np.array([after.value]), change - half, change + half)

    def _detectable(self, changed: Floats, items: Floats) -> Floats:
        """The drop d at which d·items = z·√(changed + d·items)."""
        z = reach(self.new.k)
        return ratio(z**2 / 2 + z * np.sqrt(z**2 / 4 + changed), items)
