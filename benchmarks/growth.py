"""Make one thing ten times its usual size. Exits 1 if time or memory grows faster than the job does.

Each is built at three sizes. The cost of the least is taken off the other two, so that starting up and
reading the rows cannot hide what grows. docs/performance.md gives the method.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from benchmarks.measure import Cost, print_table, yes_or_no
from benchmarks.speed import cost_of
from benchmarks.targets import Ours

TOLERANCE = 1.5  # for sorting, the processor's caches, and noise
NOISE = {"cpu": 0.5, "memory": 30}  # seconds and megabytes: a smaller difference of two runs counts as this


@dataclass(frozen=True)
class Dimension:
    title: str
    least: int
    usual: int
    build: Callable[[int], Ours]
    job: Callable[[int], int] = lambda size: size  # how much there is to do

    @property
    def sizes(self) -> tuple[int, int, int]:
        return self.least, self.usual, 10 * self.usual


def of_models(models: int) -> Ours:
    listed = [{"model": f"model_{n}", "columns": {"predicted": f"model_{n}"}} for n in range(models)]
    if models == 1:
        return Ours("", "models-20.csv", columns={"predicted": "model_0"})
    return Ours("", "models-20.csv", keys={"models": listed})


DIMENSIONS = {
    "rows": Dimension("rows", 10_000, 3_000_000, lambda n: Ours("", f"rows-{n}.csv")),
    "classes": Dimension("classes", 100, 1_000, lambda n: Ours("", f"classes-{n}.csv")),
    "scores": Dimension(
        "score columns", 10, 100, lambda n: Ours("", f"scores-{n}.csv", columns={"scores": "p_{class}"})
    ),
    "slices": Dimension(
        "slice values", 10, 100, lambda n: Ours("", f"keys-{n}.csv", keys={"slices": ["key"]})
    ),
    "periods": Dimension("days", 36, 365, lambda n: Ours("", f"days-{n}.csv", columns={"time": "time"})),
    "models": Dimension("models, and their pairs", 1, 2, of_models, lambda n: n + n * (n - 1) // 2),
    "groups": Dimension(
        "groups", 1_000, 100_000, lambda n: Ours("", f"keys-{n}.csv", columns={"group": "key"})
    ),
    "both": Dimension(
        "days and groups together",
        10,
        40,
        lambda n: Ours("", f"visits-{n}.csv", columns={"time": "time", "group": "key"}),
    ),
}


def jobs() -> Iterator[Ours]:
    return (dimension.build(size) for dimension in DIMENSIONS.values() for size in dimension.sizes)


def measured(dimension: Dimension, formats: str) -> tuple[list[str], bool]:
    """Noise only adds to a cost. So a miss is measured again, and the lowest of each figure counts."""
    builds = [
        replace(dimension.build(size), arguments=("build", "--format", formats)) for size in dimension.sizes
    ]
    costs = list(map(cost_of, builds))
    if not judged(dimension, costs)[1]:
        costs = [Cost(*map(min, cost, cost_of(build))) for cost, build in zip(costs, builds, strict=True)]
    row, holds = judged(dimension, costs)
    print(" | ".join(row), file=sys.stderr)
    return row, holds


def judged(dimension: Dimension, costs: list[Cost]) -> tuple[list[str], bool]:
    """A row of the table, and whether it holds."""
    least, usual, tenfold = map(dimension.job, dimension.sizes)
    job = (tenfold - least) / (usual - least)
    cells = [dimension.title, " / ".join(f"{size:,}" for size in dimension.sizes), f"{job:.0f} ×"]
    holds = True
    for name, digits, unit in (("cpu", 1, "s"), ("memory", 0, "MB")):
        low, middle, high = values = [getattr(cost, name) for cost in costs]
        growth = max(0, high - low) / max(middle - low, NOISE[name])
        cells += [" / ".join(f"{value:,.{digits}f}" for value in values) + f" {unit}", f"{growth:.1f} ×"]
        holds &= growth <= TOLERANCE * job
    return [*cells, yes_or_no(holds)], holds


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.growth", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(DIMENSIONS)}; all by default")
    parser.add_argument("--format", default="html,pdf")
    arguments = parser.parse_args()
    if set(arguments.names) - set(DIMENSIONS):
        parser.error(f"the names are {', '.join(DIMENSIONS)}")
    rows = [measured(DIMENSIONS[name], arguments.format) for name in arguments.names or DIMENSIONS]
    print_table(
        ["what grows", "sizes", "the job grows", "CPU time", "grows", "peak memory", "grows", "holds"],
        (cells for cells, _ in rows),
    )
    return int(not all(holds for _, holds in rows))


if __name__ == "__main__":
    sys.exit(main())
