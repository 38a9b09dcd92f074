"""How often a ranking names a winner among equally good models, and how often it finds a true one.

    python -m benchmarks.ranking [--runs 2000]

Every run is synthetic and seeded: 1,000 items of four uneven classes, and models that are 85% accurate.
"""

import argparse

import numpy as np
from scipy.special import ndtri

from benchmarks.simulated import cells, config, counted
from reportgen.compute.matrix import Matrix
from reportgen.compute.ranking.criterion import Criterion
from reportgen.compute.settings import Settings
from reportgen.compute.stats.intervals import Mass
from tests.rankings import result_of

ITEMS, SHARES, ACCURACY = 1000, (0.6, 0.25, 0.12, 0.03), 0.85
SETTINGS, COUNTED = Settings.of(config()), counted(len(SHARES), {"cells": cells(np.eye(len(SHARES)))})


def answers(rng, models, correlation, edge):
    """The truth, and each model's answers. Some items are hard for all; model 0 is better by `edge`."""
    k, accuracy = len(SHARES), ACCURACY + edge * (np.arange(models) == 0)[:, None]
    actual, hardness = rng.choice(k, ITEMS, p=SHARES), rng.normal(size=ITEMS)
    luck = correlation**0.5 * hardness + (1 - correlation) ** 0.5 * rng.normal(size=(models, ITEMS))
    is_usual = rng.random(luck.shape) < correlation  # the same wrong answer as the others give
    slip = np.where(is_usual, rng.integers(1, k, ITEMS), rng.integers(1, k, luck.shape))
    return actual, np.where(luck < ndtri(accuracy), actual, (actual + slip) % k)


def winner(actual, said, rank_by):
    """Most runs end early, to save time: the first cannot win unless it beats the second uncorrected."""
    criterion, ones = Criterion.of(rank_by, SETTINGS), Mass.of(np.ones(ITEMS))
    matrices = (Matrix(len(SHARES), actual, labels, labels, ones) for labels in said)
    first, second, *_ = sorted(matrices, key=lambda matrix: -criterion.linear(matrix, COUNTED).value)
    if criterion.lead(first, second, COUNTED).p > 0.05:
        return None
    choice = result_of(
        actual, dict(zip(map(str, range(len(said))), said, strict=True)), rank_by
    ).ranking.choice
    return choice.models[0] if choice.outcome == "clear" else None


def named(runs, models, correlation, rank_by, edge=0.0):
    """The share of runs with a winner; with an `edge`, with the right one."""
    rng = np.random.default_rng(models)
    winners = [winner(*answers(rng, models, correlation, edge), rank_by) for _ in range(runs)]
    return winners.count("0") / runs if edge else 1 - winners.count(None) / runs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=2000, help="for two equal models; others get fewer")
    runs = parser.parse_args().runs
    print("| Models | Correlation | Lead | Runs | Named, by accuracy | By macro F1 |\n|" + "--:|" * 6)
    cases = [(n, r, 0, runs if n == 2 else runs // 4) for n in (2, 5, 20) for r in (0, 0.8)]
    for models, correlation, edge, n in [*cases, (5, 0.8, 0.05, runs // 40)]:
        shares = (f"{named(n, models, correlation, by, edge):.1%}" for by in ("accuracy", "macro_f1"))
        print(f"| {models} | {correlation} | {100 * edge:g} | {n:,} | {' | '.join(shares)} |", flush=True)


if __name__ == "__main__":
    main()
