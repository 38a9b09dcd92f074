"""How often a gap between slices is claimed where there is none, and how often a real one is found.

    python -m benchmarks.gaps [--runs 400]

Every run is synthetic and seeded, and goes through the product's compute stage.
"""

import argparse
import sys
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa

import reportgen
from benchmarks.simulated import computed, config, table

SLICED = config(slices=["region"], positive="1")
USUAL, WORSE = (0.96, 0.01), (0.52, 0.031)  # recall, and false alarms
MOST_FALSE, LEAST_FOUND = 0.06, 0.9


def chances(recall, false_alarms, share=0.04):
    """Of each truth and answer; class 1 is the rare one."""
    return np.array([[1 - false_alarms, false_alarms], [1 - recall, recall]]) * [[1 - share], [share]]


def counted(rng, sizes, rates, labelled=1.0):
    """With `labelled` under 1, only that share of the items that are not flagged has a truth."""
    counts = np.zeros((len(sizes), 3, 2), int)
    for n, (size, rate) in enumerate(zip(sizes, rates, strict=True)):
        counts[n, :2] = rng.multinomial(size, chances(*rate).ravel()).reshape(2, 2)
    hidden = rng.binomial(counts[:, :2, 0], 1 - labelled)
    counts[:, :2, 0] -= hidden
    counts[:, 2, 0] = hidden.sum(1)
    (region, actual, predicted), whole = np.nonzero(counts), counts.sum(0)
    cells = pa.concat_tables(
        [
            table(2, whole[whole > 0], actual=np.nonzero(whole)[0], predicted=np.nonzero(whole)[1]),
            table(
                2, counts[counts > 0], slice=region * 0, value=list(map(str, region)), actual=actual,
                predicted=predicted,
            ),
        ]
    )  # fmt: skip
    return computed(2, {"cells": cells}, SLICED, sampling="uneven_labels" if labelled < 1 else None).gaps


def grouped(rng, customers, size, rates, named=True):
    """Each customer is in one region. They differ in how much of class 1 they have, and in how hard it is."""
    regions = np.arange(customers * len(rates)) % len(rates)
    hard, shares = rng.choice([0.2, 1.8], len(regions)), rng.choice([0.005, 0.005, 0.11], len(regions))
    kinds = [
        chances(1 - (1 - rates[region][0]) * times, rates[region][1] * times, share).ravel()
        for region, times, share in zip(regions, hard, shares, strict=True)
    ]
    counts = rng.multinomial(size, kinds).reshape(-1, 2, 2)
    customer, actual, predicted = np.nonzero(counts)
    columns = {"customer": customer, "actual": actual, "predicted": predicted, "region": regions[customer]}
    frame = pd.DataFrame(columns | {"n": counts[counts > 0]})
    roles = {"count": "n"} | ({"group": "customer"} if named else {})
    return reportgen.evaluate(frame, positive="1", slices=["region"], **roles)._result.gaps


def equal(sizes, labelled=1.0, rate=(0.8, 0.02)):
    return partial(counted, sizes=sizes, rates=[rate] * len(sizes), labelled=labelled)


EQUAL = {
    "2 slices of 20,000": equal([20_000] * 2),
    "2 slices of 500": equal([500] * 2),
    "8 slices of 5,000": equal([5000] * 8),
    "30 slices, of 20 to 20,000": equal(np.geomspace(20, 20_000, 30).astype(int)),
    "4 slices of 20,000, a tenth of the unflagged labelled": equal([20_000] * 4, 0.1),
    "2 slices of 20,000, a hundredth of the unflagged labelled": equal([20_000] * 2, 0.01),
    "2 slices of 200 customers with 100 items each": partial(
        grouped, customers=200, size=100, rates=[(0.8, 0.02)] * 2
    ),
    "4 slices of 15 customers with 300 items each": partial(
        grouped, customers=15, size=300, rates=[(0.8, 0.02)] * 4
    ),
}
UNEQUAL = {
    "2 slices of 20,000": partial(counted, sizes=[20_000] * 2, rates=[USUAL, WORSE]),
    "one of 8 slices of 20,000": partial(counted, sizes=[20_000] * 8, rates=[USUAL] * 7 + [WORSE]),
    "2 slices of 20,000, a tenth of the unflagged labelled": partial(
        counted, sizes=[20_000] * 2, rates=[USUAL, WORSE], labelled=0.1
    ),
    "2 slices of 200 customers with 100 items each": partial(
        grouped, customers=200, size=100, rates=[USUAL, WORSE]
    ),
}
# What the same data gives when `group` is left out. It is shown, and held to nothing.
UNNAMED = partial(grouped, customers=200, size=100, rates=[(0.8, 0.02)] * 2, named=False)


def claimed(design, runs):
    """The share of runs with any significant gap."""
    rng = np.random.default_rng(0)
    return np.mean([any(gap.significant for gap in design(rng)) for _ in range(runs)])


def found(design, runs):
    """The share of runs in which the gaps in recall and in false alarms are both significant."""
    rng = np.random.default_rng(0)
    metrics = ({gap.metric for gap in design(rng) if gap.significant} for _ in range(runs))
    return np.mean([{"recall", "false_alarms"} <= significant for significant in metrics])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=400)
    runs, missed = parser.parse_args().runs, False
    print("| Equal slices | A gap is claimed |\n|---|---|")
    for name, design in EQUAL.items():
        missed |= (share := claimed(design, runs)) > MOST_FALSE
        print(f"| {name} | {share:.1%} |", flush=True)
    print(f"| 2 slices of 200 customers, with `group` left out | {claimed(UNNAMED, runs // 4):.1%} |")
    print("\n| Recall 52% against 96%, false alarms 3.1% against 1.0% | Both are found |\n|---|---|")
    for name, design in UNEQUAL.items():
        missed |= (share := found(design, runs // 4)) < LEAST_FOUND
        print(f"| {name} | {share:.1%} |", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
