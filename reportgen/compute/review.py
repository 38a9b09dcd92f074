"""What a review queue delivers. `QueueTable` holds the arithmetic, which needs only the tally's table."""

from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np
import pyarrow as pa

from reportgen.compute.evaluation import Evaluation
from reportgen.compute.matrix import Matrix
from reportgen.compute.stats.intervals import Mass, defined, proportion, ratio
from reportgen.config.origin import Origin
from reportgen.config.review import Review as Rules
from reportgen.result.review import Queue, Review
from reportgen.result.values import Amount, Estimate
from reportgen.tally import Flags, Floats, Ints
from reportgen.tally.coarse import coarse

NEGLIGIBLE = 0.05  # of a stratum, and of a part of the queue: so much may have no labelled item
BY_CHANCE, LEAST_SKEW = 4, 0.01  # in standard errors, and in shares of a stratum's ranks


@dataclass(frozen=True)
class Part:
    """Some of the items, as the labelled ones among them show them. NaN if those cannot."""

    items: Mass
    hits: Mass  # those of the class
    amount: Mass  # the same, each weighing its amount
    heaviest: float  # what one more item might weigh

    def __add__(self, other: "Part") -> "Part":
        sums = self.items + other.items, self.hits + other.hits, self.amount + other.amount
        return Part(*sums, max(self.heaviest, other.heaviest))


@dataclass(frozen=True)
class QueueTable:
    """Rows of sums, by period and then from the top bin down."""

    period: Ints  # counted from 1; 0 holds the items with no time, which no period's queue takes
    bin: Floats
    flagged: Flags
    stratum: Ints  # within which labelled items are like the others
    labelled: Flags
    right: Flags  # truly the class
    mass: Mass
    amount: Mass

    def _by_period(self, values: Floats) -> Floats:
        return np.asarray(np.bincount(self.period, values)[self.period], float)

    def checked(self, capacity: int | None) -> Floats:
        """The share of each row that people get to. The last bin's items share what room is left."""
        if capacity is None:
            return self.flagged.astype(float)
        new_period = np.append(True, self.period[1:] != self.period[:-1])
        new_bin = new_period | np.append(True, self.bin[1:] != self.bin[:-1])
        before, steps = self.mass.w.cumsum() - self.mass.w, new_bin.cumsum() - 1
        ahead = before[new_bin][steps] - before[new_period][new_period.cumsum() - 1]
        share = ratio(capacity - ahead, np.bincount(steps, self.mass.w)[steps])
        return np.asarray(np.nan_to_num(share).clip(0, 1) * (self.period > 0))

    def expansion(self, share: Floats) -> Floats:
        """How many items each row's labelled ones stand for, within this share of the rows; NaN if unknown.

        People label what they check, so a label in the queue stands for nothing outside it.
        """
        sizes, seen = (np.bincount(self.stratum, self.mass.w * share * part) for part in (1, self.labelled))
        unseen = sizes * (seen == 0)
        whole = np.bincount(self.stratum, self.mass.w)
        has_gap = unseen.sum() > NEGLIGIBLE * sizes.sum() or (unseen > NEGLIGIBLE * whole).any()
        if has_gap or any(
            self._follow_rank(share * (self.stratum == h)) for h in np.flatnonzero(seen < sizes)
        ):
            return np.full(len(share), np.nan)
        factors = np.nan_to_num(ratio(sizes, seen) * ratio(sizes.sum(), (sizes - unseen).sum()))
        return np.asarray(factors[self.stratum] * self.labelled)

    def _follow_rank(self, share: Floats) -> bool:
        """Whether the labelled among these items rank apart from the others, by Wilcoxon's test."""
        steps, items = np.unique(coarse(self.bin), return_inverse=True)[1], self.mass.items * share
        sizes, labelled = np.bincount(steps, items), np.bincount(steps, items * self.labelled)
        ranks, seen = (sizes.cumsum() - sizes / 2) / sizes.sum() - 0.5, labelled.sum() / sizes.sum()
        skew, error = abs(labelled @ ranks), np.sqrt(max(0, seen * (1 - seen)) * (sizes @ ranks**2))
        return bool(skew > max(BY_CHANCE * error, LEAST_SKEW * labelled.sum()))

    def part(self, share: Floats) -> Part:
        """This share of each row."""
        factor = self.expansion(share)
        items, amount = (Mass(sums.scaled(factor).sums * share[:, None]) for sums in (self.mass, self.amount))
        heaviest = float(np.fmax.reduce(items.typical(), initial=0))
        return Part(items.sum(), items.where(self.right).sum(), amount.where(self.right).sum(), heaviest)

    def at_random(self, share: Floats) -> Floats:
        """The share of each row that as many checks in each period would reach, if made blindly."""
        return np.nan_to_num(ratio(self._by_period(self.mass.w * share), self._by_period(self.mass.w)))


@dataclass(frozen=True)
class Delivery:
    """The figures of a queue that is run at `capacity`, and of what another capacity would give."""

    table: QueueTable
    capacity: int | None
    level: float

    @cached_property
    def checked(self) -> Floats:
        return self.table.checked(self.capacity)

    @cached_property
    def inside(self) -> Part:
        return self.table.part(self.checked)

    @cached_property
    def outside(self) -> Part:
        return self.table.part(1 - self.checked)

    @cached_property
    def whole(self) -> Part:
        return self.inside + self.outside

    def at(self, capacity: int | None) -> Queue:
        """With this capacity in each period."""
        table, share = self.table, self.table.checked(capacity)
        further = np.fmax(share - self.checked, 0)
        taken = self.inside + table.part(further) if further.any() else table.part(share)
        blind = table.at_random(share) * table.right
        blind *= sum(side * table.expansion(side) for side in (self.checked, 1 - self.checked))
        whole, unseen = self.whole, self.outside.heaviest
        return Queue(
            capacity,
            _items(table.mass.w @ share) or 0,
            _items(taken.hits.w),
            defined(taken.amount.w),
            self._share(taken.hits, taken.items, taken.heaviest),
            self._share(taken.hits, whole.hits, unseen),
            self._share(taken.amount, whole.amount, unseen * float(ratio(whole.amount.w, whole.hits.w))),
            defined(ratio(table.mass.w @ blind, whole.hits.w).clip(0, 1)),
            defined(ratio(table.amount.w @ blind, whole.amount.w).clip(0, 1)),
        )

    def _share(self, part: Mass, whole: Mass, unseen: float) -> Estimate:
        return proportion(part, whole, self.level, unseen).estimate()


def review(model: Evaluation, rules: Rules, positive: int, has_amounts: bool, origin: Origin) -> Review:
    """The queue for the class at place `positive`, at its capacity and at half and twice that."""
    tally, capacity = model.counted.tally, rules.capacity
    if capacity and not tally.scores and len(model.labels) > 2:
        message = "with over two classes, `confidence` does not tell each item's score for `positive`."
        raise origin.error(("review", "capacity"), f"{message} Name a `scores` column.")
    rows = _in_order(tally.queue.table()) if tally.queue else None
    table = _of_cells(model, positive) if rows is None else _of_rows(model, rows, positive)
    delivery = Delivery(_widened(table, model, positive), capacity, model.level)
    sizes = [capacity, *(n for n in (capacity // 2, 2 * capacity) if n)] if capacity else [None]
    queues = map(delivery.at, sizes)
    queue, *others = (one if has_amounts else replace(one, amount_found=None) for one in queues)
    inside, whole = delivery.inside, delivery.whole
    priced = True if rows is None else np.asarray(rows["priced"])
    return Review(
        **{field.name: getattr(queue, field.name) for field in fields(queue)},
        label=model.labels[positive],
        per=rules.per,
        by=rules.by,
        periods=max(1, int(table.period.max())),
        items=_items(table.mass.w.sum()) or 0,
        support=_items(whole.hits.w),
        amount=defined(whole.amount.w) if has_amounts else None,
        estimated=bool(table.mass.w[~table.labelled].any()),
        unlabelled="queue" if np.isnan(inside.hits.w) else "rest" if np.isnan(whole.hits.w) else None,
        no_score=int(table.mass.items[table.bin == -np.inf].sum()),
        no_amount=int(table.mass.items @ (np.logical_not(priced) & (table.right | (rules.by == "amount")))),
        other_capacities=tuple(others),
    )


def _items(total: Floats) -> Amount | None:
    """Rounded, so that the order in which rows were added leaves no trace."""
    if (items := defined(np.round(total, 6))) is None:
        return None
    return int(items) if items.is_integer() else items


def _in_order(rows: pa.Table) -> pa.Table:
    keys = [
        name for name in ("predicted", "baseline", "labelled", "right", "priced") if name in rows.schema.names
    ]
    return rows.sort_by(
        [("period", "ascending"), ("bin", "descending"), *((key, "ascending") for key in keys)]
    )


def _evidence(model: Evaluation, cells: Matrix, labelled: Flags) -> tuple[Ints, Flags]:
    """Each row's stratum, and whether it is labelled. A truth that was merely presumed is no label."""
    keys, strata = [info.key for info in model.counted.classes], model.estimator.expansion(cells)
    presumed = cells.predicted == (
        -1 if model.counted.presumed is None else keys.index(model.counted.presumed)
    )
    return np.unique(np.where(presumed, -1, strata), return_inverse=True)[1], labelled & ~presumed


def _of_rows(model: Evaluation, rows: pa.Table, positive: int) -> QueueTable:
    cells, timed = Matrix.of(model.counted, rows), np.asarray(rows["period"].is_valid())
    period = np.zeros(len(rows), np.int64)
    period[timed] = 1 + np.unique(np.asarray(rows["period"].drop_null()), return_inverse=True)[1]
    bins, labelled, right = (np.asarray(rows[name]) for name in ("bin", "labelled", "right"))
    amount = Mass.of(rows["items"], rows["amount"], rows["amount2"])
    strata, labelled = _evidence(model, cells, labelled)
    return QueueTable(period, bins, cells.predicted == positive, strata, labelled, right, cells.mass, amount)


def _of_cells(model: Evaluation, positive: int) -> QueueTable:
    """Counts alone show what checking all that is flagged finds."""
    cells, n = model.cells, len(model.cells.actual)
    flagged, right = cells.predicted == positive, cells.actual == positive
    strata, labelled = _evidence(model, cells, cells.actual < cells.k)
    period, amount = np.ones(n, np.int64), Mass.of(np.zeros(n))
    return QueueTable(period, np.zeros(n), flagged, strata, labelled, right, cells.mass, amount)


def _widened(table: QueueTable, model: Evaluation, positive: int) -> QueueTable:
    """Items that come in groups vary as fewer, heavier ones would."""
    if (effects := model.estimates.design_effect) is None:
        return table
    factors = np.array([1, 1, 1, effects[positive]])
    return replace(table, mass=Mass(table.mass.sums * factors), amount=Mass(table.amount.sums * factors))
