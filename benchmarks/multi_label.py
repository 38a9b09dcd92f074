"""How often the 95% intervals of the averages over several labels hold the truth."""

import numpy as np
import pyarrow as pa
from scipy.special import ndtri

from reportgen.compute.estimators import choose
from reportgen.compute.estimators.weighted import Weighted
from reportgen.compute.label_sets import SET_FIGURES, item_cells, whole_cells
from reportgen.compute.matrix import Matrix
from reportgen.compute.stats.intervals import Mass
from reportgen.result.basis import Basis
from tests.label_sets import counted_sets

FIGURES = (*SET_FIGURES, "macro_f1")
CLASSES, POPULATION, LEAST = 12, 400_000, 0.93
# Items, the chance of a miss, the correlation within an item, items a group, and repeats.
SETTINGS = [
    (50, 0.25, 0.8, 1, 1000),
    (500, 0.25, 0.0, 1, 1000),
    (500, 0.25, 0.8, 1, 1000),
    (500, 0.02, 0.8, 1, 1000),
    (2000, 0.25, 0.95, 1, 1000),
    (240, 0.25, 0.8, 6, 300),
]


def draw(rng, items, miss, correlation, group=1):
    """Which labels belong and which are given. Both the labels and the mistakes of an item go together."""

    def latent():
        shared = rng.normal(size=(items // group, 1)).repeat(group, 0)
        return np.sqrt(correlation) * shared + np.sqrt(1 - correlation) * rng.normal(size=(items, CLASSES))

    actual = latent() < ndtri(np.linspace(0.4, 0.1, CLASSES))
    return actual, actual ^ (latent() < ndtri(np.where(actual, miss, miss / 4)))


def truth(actual, given):
    hits, sizes = actual & given, actual * 1 + given
    by_item = np.where(sizes.any(1), 2 * hits.sum(1) / sizes.sum(1).clip(1), 1)
    micro = hits.sum() / np.array([given.sum(), actual.sum(), sizes.sum() / 2])
    return np.array(
        [*micro, by_item.mean(), (actual != given).mean(), (2 * hits.sum(0) / sizes.sum(0)).mean()]
    )


def averages(actual, given, group):
    if group > 1:
        sides = ([set(map(str, np.flatnonzero(row))) for row in side] for side in (actual, given))
        labels, groups = list(map(str, range(CLASSES))), np.arange(len(actual)) // group
        counted = counted_sets(*sides, classes=labels, groups=groups)
        estimator = choose(counted, cells := whole_cells(counted), False, 0.95)
    else:
        at = np.nonzero(actual | given)
        sides = (np.where(side[at], at[1], CLASSES + 1) for side in (actual, given))
        labels = Matrix(CLASSES, *sides, np.full(len(at[0]), -1), Mass.of(np.ones(len(at[0]))))
        kinds = {"hits": actual & given, "false": given & ~actual, "missed": actual & ~given}
        table = pa.table(
            {name: kind.sum(1) for name, kind in kinds.items()} | {"answered": [True] * len(actual)}
        )
        cells = item_cells(table, labels, Mass.of(np.ones(len(actual))))
        estimator = Weighted(Basis(), 0.95, len(actual))
    return estimator.averages(estimator.estimate(cells))


def main():
    rng, lowest = np.random.default_rng(0), 1.0
    print("| Items | Misses | Correlation | Group | " + " | ".join(FIGURES) + " |")
    for items, miss, correlation, group, repeats in SETTINGS:
        real, held = truth(*draw(rng, POPULATION, miss, correlation)), np.zeros(len(FIGURES))
        for _ in range(repeats):
            found = averages(*draw(rng, items, miss, correlation, group), group)
            held += [
                found[name].low <= at <= found[name].high for name, at in zip(FIGURES, real, strict=True)
            ]
        shares = " | ".join(f"{share:.1%}" for share in held / repeats)
        print(f"| {items:,} | {miss:.0%} | {correlation} | {group} | {shares} |", flush=True)
        lowest = min(lowest, held.min() / repeats)
    raise SystemExit(int(lowest < LEAST))


if __name__ == "__main__":
    main()
