"""The model against a baseline: on the same items where rows pair up, and rate against rate otherwise."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Any, Literal

import numpy as np

from reportgen.compute import significance
from reportgen.compute.intervals import Rates, defined, ratio, z_for
from reportgen.compute.matrix import Matrix
from reportgen.compute.metrics import METRICS, averaged, class_rates
from reportgen.compute.verdicts import Aims, Judgement
from reportgen.result import (
    CellChange,
    Change,
    ClassChange,
    ClassResult,
    Comparison,
    Direction,
    Estimate,
    Result,
)
from reportgen.tally import Flags, Floats

POWER = 0.8
CELLS_KEPT = 2000


@dataclass(frozen=True)
class Shift:
    """One metric's change for each class, or overall as an array of one."""

    before: Floats
    after: Floats
    low: Floats
    high: Floats
    p_drop: Floats | None = None

    def changes(self, directions: Sequence[Direction] = ()) -> list[Change]:
        p = np.full(len(self.before), np.nan) if self.p_drop is None else self.p_drop
        change = self.after - self.before
        known = np.where(np.isnan(change), np.nan, 1)
        limits = (
            known * np.clip(np.minimum(self.low, change), -1, 1),
            known * np.clip(np.maximum(self.high, change), -1, 1),
        )
        rows = zip(self.before, self.after, change, *limits, known * p, strict=True)
        return [
            Change(
                defined(a),
                defined(b),
                defined(c),
                defined(low),
                defined(high),
                directions[n] if directions else "same",
                defined(own),
            )
            for n, (a, b, c, low, high, own) in enumerate(rows)
        ]


def paired(new: Matrix, old: Matrix, labels: Sequence[str], aims: Aims, level: float) -> Comparison:
    """`new` and `old` list the same groups of items, each with its own answer."""
    z, n = z_for(level), new.items
    lost, gained = n * (old.right & ~new.right), n * (new.right & ~old.right)
    differ = new.predicted != old.predicted
    b, c = (new.per_class(new.actual, each) for each in (lost, gained))
    e, r = (side.per_class(side.predicted, n * (differ & ~side.right)) for side in (new, old))
    was, now = old.count, new.count

    def overall(before: Flags, after: Flags) -> Shift:
        hits, down, up = (np.array([n[rows].sum()]) for rows in (before, before & ~after, after & ~before))
        return _paired_share(hits, down, up, np.array([now.total]), z)

    def by_delta_method(weight: float) -> Shift:
        """Precision (weight 0) or F1 (weight ½): hits/(weight·real + (1 − weight)·called)."""
        bases = [weight * each.real + (1 - weight) * each.called for each in (was, now)]
        before, after = ratio(was.hits, bases[0]), ratio(now.hits, bases[1])
        # Half an item more of each kind keeps the interval open when the two models barely differ.
        kinds = [
            (1, 1, 1, was.hits - b), (1, 1, 0, b + 0.5), (1, 0, 1, c + 0.5), (1, 0, 0, was.real - was.hits - c),
            (0, 1, 1, was.called - was.hits - r), (0, 1, 0, r + 0.5), (0, 0, 1, e + 0.5),
        ]  # fmt: skip
        variance = sum(
            items
            * (
                ratio(real * is_new - after * (weight * real + (1 - weight) * is_new), bases[1])
                - ratio(real * is_old - before * (weight * real + (1 - weight) * is_old), bases[0])
            )
            ** 2
            for real, is_old, is_new, items in kinds
        )
        half = z * np.sqrt(variance + ratio(1, bases[0] * bases[1]))
        return Shift(before, after, after - before - half, after - before + half)

    pooled = ratio(was.hits + now.hits, was.called + now.called)
    shifts = {
        "accuracy": overall(old.right, new.right),
        "coverage": overall(old.answered, new.answered),
        "macro_f1": _paired_macro_f1(new, old, z),
        "precision": replace(by_delta_method(0), p_drop=significance.paired_precision_p(b, c, e, r, pooled)),
        "recall": _paired_share(was.hits, b, c, was.real, z),
        "f1": by_delta_method(0.5),
    }
    uses = [Judgement(class_rates(side, level), aims).use.tolist() for side in (old, new)]
    reach = _reach(len(labels))

    def detectable(discordant: Any, items: Any) -> Floats:
        """The drop d at which d·items = reach·√(discordant + d·items)."""
        return ratio(reach**2 / 2 + reach * np.sqrt(reach**2 / 4 + discordant), items)

    moved: Counter[tuple[int, int]] = Counter()
    for side, sign in ((new, 1), (old, -1)):
        rows = differ & (side.predicted <= side.k)
        for cell in zip(
            side.actual[rows].tolist(), side.predicted[rows].tolist(), n[rows].tolist(), strict=True
        ):
            moved[cell[:2]] += sign * cell[2]
    names = [*labels, None]
    return _assembled(
        shifts, labels, uses,
        [CellChange(labels[i], names[j], items / float(now.real[i])) for (i, j), items in sorted(moved.items())],
        (detectable(lost.sum() + gained.sum(), now.total), detectable(b + c, now.real)),
        source="files", items=int(now.total), baseline_items=int(now.total), fixed=int(c.sum()), broken=int(b.sum()),
    )  # fmt: skip


def _paired_share(hits: Floats, lost: Floats, gained: Floats, items: Floats, z: float) -> Shift:
    """With Bonett and Price's interval, which adds one item to each discordant count."""
    b, c = (lost + 1) / (items + 2), (gained + 1) / (items + 2)
    half = z * np.sqrt((b + c - (c - b) ** 2) / (items + 2))
    p = significance.mcnemar_mid_p(lost, gained)
    return Shift(ratio(hits, items), ratio(hits - lost + gained, items), c - b - half, c - b + half, p)


def _paired_macro_f1(new: Matrix, old: Matrix, z: float) -> Shift:
    before, after = averaged(old, "f1", False), averaged(new, "f1", False)
    # As for a share, allow for two changed answers more than were seen, in the smallest class.
    unseen = 2 / (new.k * new.count.real[new.count.real > 0].min()) ** 2
    half = z * np.sqrt((new.items * (after.gradient - before.gradient) ** 2).sum() + unseen)
    change = np.array([after.value - before.value])
    return Shift(np.array([before.value]), np.array([after.value]), change - half, change + half)


def unpaired(new: Result, old: Result, source: Literal["result", "history"]) -> Comparison:
    # A class's commonest spelling can change from one night to the next.
    ours = {each.label.lower(): each.label for each in new.classes} | {
        each.label: each.label for each in new.classes
    }
    taken = {each.label for each in old.classes} & {each.label for each in new.classes}
    renamed = {
        each.label: label
        for each in old.classes
        if (label := ours.get(each.label) or ours.get(each.label.lower()))
        and (each.label in taken or label not in taken)
    }
    theirs = {renamed[each.label]: each for each in old.classes if each.label in renamed}
    now = [each for each in new.classes if each.label in theirs]
    was = [theirs[each.label] for each in now]
    labels, widen = (
        [each.label for each in now],
        z_for(new.report.interval_level) / z_for(old.report.interval_level),
    )

    def per_class(classes: list[ClassResult], metric: str) -> Rates:
        sizes = [each.predicted if metric == "precision" else each.support for each in classes]
        return stacked([getattr(each, metric) for each in classes], sizes)

    sides = {metric: (per_class(was, metric), per_class(now, metric)) for metric in METRICS}
    for metric in ("accuracy", "coverage", "macro_f1"):
        sides[metric] = (
            stacked([getattr(old.overall, metric)], [old.items]),
            stacked([getattr(new.overall, metric)], [new.items]),
        )
    shifts = {
        metric: _unpaired_shift(a, b, widen, not metric.endswith("f1")) for metric, (a, b) in sides.items()
    }

    def detectable(before: Rates, after: Rates) -> Floats:
        drop = np.zeros(len(before.value))
        for _ in range(8):  # the variance depends on the drop
            p = np.clip(before.value - drop / 2, 0.001, 0.999)
            drop = _reach(len(labels)) * np.sqrt(p * (1 - p) * (ratio(1, before.n) + ratio(1, after.n)))
        return drop

    shares: dict[tuple[str, str | None], float] = {}
    real = {
        each.label: (a.support, each.support)
        for a, each in zip(was, now, strict=True)
        if a.support and each.support
    }
    for cell in new.confusion:
        if cell.actual in real:
            shares[cell.actual, cell.predicted] = cell.count / real[cell.actual][1]
    for cell in old.confusion:
        if (actual := renamed.get(cell.actual, "")) in real and (
            cell.predicted is None or cell.predicted in renamed
        ):
            key = actual, None if cell.predicted is None else renamed[cell.predicted]
            shares[key] = shares.get(key, 0) - cell.count / real[actual][0]
    comparison = _assembled(
        shifts, labels, [[each.verdict.use for each in side] for side in (was, now)],
        [CellChange(*key, change) for key, change in shares.items()],
        (detectable(*sides["accuracy"]), detectable(*sides["recall"])),
        source=source, items=new.items, baseline_items=old.items, fixed=None, broken=None,
    )  # fmt: skip
    return replace(
        comparison,
        model=old.report.model,
        date=old.report.date,
        classes_only_here=tuple(each.label for each in new.classes if each.label not in theirs),
        classes_only_in_baseline=tuple(each.label for each in old.classes if each.label not in renamed),
    )


def stacked(estimates: Sequence[Estimate], sizes: Sequence[float | None]) -> Rates:
    value, low, high = (
        np.array([(each.value, each.low, each.high) for each in estimates], float).reshape(-1, 3).T
    )
    return Rates(value, low, high, np.array(sizes, float))


def _unpaired_shift(before: Rates, after: Rates, widen: float, is_proportion: bool) -> Shift:
    """With Newcombe's interval, which joins the two rates' own."""
    change = after.value - before.value
    low = change - np.hypot(after.value - after.low, widen * (before.high - before.value))
    high = change + np.hypot(after.high - after.value, widen * (before.value - before.low))
    p = significance.two_proportion_p(before.value, before.n, after.value, after.n) if is_proportion else None
    return Shift(before.value, after.value, low, high, p)


def _reach(classes: int) -> float:
    """How many standard errors a drop needs, to be caught four times in five among 2K + 1 tests."""
    return NormalDist().inv_cdf(1 - significance.ALPHA / (2 * classes + 1)) + NormalDist().inv_cdf(POWER)


def _directions(shifts: Sequence[Shift]) -> list[Direction]:
    p = np.concatenate([np.asarray(each.p_drop) for each in shifts])
    change = np.concatenate([each.after - each.before for each in shifts])
    p = np.where(np.isnan(change), np.nan, p)
    worse, better = significance.holm(p) & (change < 0), significance.holm(1 - p) & (change > 0)
    return ["worse" if down else "better" if up else "same" for down, up in zip(worse, better, strict=True)]


def _assembled(
    shifts: dict[str, Shift], labels: Sequence[str], uses: list[list[Any]], cells: list[CellChange],
    detectable: tuple[Floats, Floats], **facts: Any,
) -> Comparison:  # fmt: skip
    k = len(labels)
    directions = _directions([shifts["accuracy"], shifts["precision"], shifts["recall"]])
    per_class = (
        shifts["precision"].changes(directions[1 : k + 1]),
        shifts["recall"].changes(directions[k + 1 :]),
        shifts["f1"].changes(),
    )
    recalls = detectable[1][~np.isnan(detectable[1])]
    return Comparison(
        model=None,
        date=None,
        accuracy=shifts["accuracy"].changes(directions[:1])[0],
        coverage=shifts["coverage"].changes(_directions([shifts["coverage"]]))[0],
        macro_f1=shifts["macro_f1"].changes()[0],
        classes=tuple(ClassChange(*row) for row in zip(labels, *per_class, *uses, strict=True)),
        cells=tuple(
            sorted((cell for cell in cells if cell.change), key=lambda cell: -abs(cell.change))[:CELLS_KEPT]
        ),
        detectable_accuracy=defined(np.minimum(detectable[0], 1).item()),
        detectable_recall=min(float(np.median(recalls)), 1) if len(recalls) else None,
        **facts,
    )
