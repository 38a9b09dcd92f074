"""How often each 95% interval from full labels holds the truth, and how wide it is.

    python -m benchmarks.intervals [--samples 2000]

Samples are synthetic and seeded. The truth is worked out here, from the population's own table.
A cell is "coverage (mean width in points)"; a per-class rate is that of class 0, the rarest.
"""

import argparse
from collections import defaultdict
from functools import partial

import numpy as np

from benchmarks.simulated import cells, computed, config, model, table
from reportgen.result import Past

PLAIN, STORED = config(), config(baseline={"result": "none.json"})
PAIRED = config(baseline={"columns": {"predicted": "old"}})
WEIGHTED = config(predictions={"files": "none.csv", "columns": {"weight": "w"}})
PER_CLASS = ("precision", "recall", "f1", "specificity", "npv")
AVERAGES = [f"{kind}_{name}" for name in PER_CLASS[:3] for kind in ("macro", "weighted")]
OVERALL = ("accuracy", "coverage", "accuracy_when_answered", *AVERAGES)
CHANGES = ("accuracy", "coverage", "macro_f1", "precision", "recall", "f1")


def truth(shares):
    """Every rate of a population, from its table of shares: rows actual, no answer last."""
    hits, real, called = np.diag(shares), shares.sum(1), shares.sum(0)[:-1]
    rates = {"precision": hits / called, "recall": hits / real, "f1": 2 * hits / (real + called)}
    rejected = 1 - real[0] - called[0] + hits[0]
    return {
        **{name: own[0] for name, own in rates.items()},
        **{f"macro_{name}": own.mean() for name, own in rates.items()},
        **{f"weighted_{name}": own @ real for name, own in rates.items()},
        "specificity": rejected / (1 - real[0]),
        "npv": rejected / (1 - called[0]),
        "accuracy": hits.sum(),
        "coverage": called.sum(),
        "accuracy_when_answered": hits.sum() / called.sum(),
    }


def population(prevalence, recalls, silent=0.0):
    return np.asarray(prevalence)[:, None] / np.sum(prevalence) * model(recalls, silent)


def drawn(rng, shares, items):
    return rng.multinomial(items, shares.ravel() / shares.sum()).reshape(shares.shape)


def result_of(counts, w=None, w2=None, keys=PLAIN, past=None):
    return computed(len(counts), {"cells": cells(counts, w, w2)}, keys if w is None else WEIGHTED, past)


def limits(result):
    overall = {name: getattr(result.overall, name) for name in OVERALL}
    found = {name: getattr(result.classes[0], name) for name in PER_CLASS} | overall
    return {name: (rate.low, rate.high) for name, rate in found.items() if rate.low is not None}


def plain(rng, shares, items):
    return limits(result_of(drawn(rng, shares, items))), truth(shares)


def balanced(rng, shares, per_class):
    counts = rng.multinomial(per_class, shares / shares.sum(1, keepdims=True))
    return limits(result_of(counts)), truth(shares)


def weighted(rng, shares, items, weights):
    """Each cell's items are sampled at one over its weight."""
    counts = drawn(rng, shares / weights, items)
    return limits(result_of(counts, counts * weights, counts * weights**2)), truth(shares)


def loosely_weighted(rng, shares, items):
    """Log-normal weights that have nothing to do with the answers."""
    cell, weights = rng.choice(shares.size, items, p=shares.ravel()), rng.lognormal(0, 1, items)
    sums = (np.bincount(cell, weights**power, shares.size).reshape(shares.shape) for power in (0, 1, 2))
    return limits(result_of(*sums)), truth(shares)


def mixed(rng, shares, per_class):
    """A balanced test set, restated for the population's shares."""
    counts = rng.multinomial(per_class, shares / shares.sum(1, keepdims=True))
    mix = config(class_mix={str(c): share * (1 - 1e-12) for c, share in enumerate(shares.sum(1))})
    precision = result_of(counts, keys=mix).class_mix.classes[0].precision
    return {"precision": (precision.low, precision.high)}, truth(shares)


def changes(result, new, old):
    comparison = result.comparison
    found = {
        name: getattr(comparison if name in OVERALL else comparison.classes[0], name) for name in CHANGES
    }
    after, before = truth(new), truth(old)
    spans = {name: (own.low, own.high) for name, own in found.items() if own.low is not None}
    return spans, {name: after[name] - before[name] for name in CHANGES}


def paired(rng, old, other, items, redone):
    """The new model answers as `other` does on a share `redone` of items, and as the old on the rest."""
    k, answers = len(old), other / other.sum(1, keepdims=True)
    joint = old[:, :, None] * ((1 - redone) * np.eye(k + 1) + redone * answers[:, None, :])
    counts = drawn(rng, joint, items)
    actual, before, after = np.nonzero(counts)
    pairs = table(k, counts[counts > 0], actual=actual, predicted=after, baseline=before)
    return changes(computed(k, {"cells": pairs}, PAIRED), joint.sum(1), old)


def stored(rng, old, other, items):
    new, before = (drawn(rng, shares, items) for shares in (other, old))
    return changes(result_of(new, keys=STORED, past=Past(result_of(before))), other, old)


RARE = [0.01, 0.33, 0.33, 0.33]
ordinary = population([1] * 4, [0.8, 0.85, 0.9, 0.95])
silent = population([1] * 4, [0.6, 0.7, 0.8, 0.9], silent=0.5)
rare, rare_worse = population(RARE, [0.7, 0.97, 0.97, 0.97]), population(RARE, [0.4, 0.96, 0.96, 0.96], 0.3)
perfect, perfect_worse = population([1] * 4, [0.998] * 4), population([1] * 4, [0.98] * 4, 0.3)
many = population([1] * 300, np.linspace(0.6, 0.95, 300))
long_tail = population(1 / np.arange(30, 0, -1) ** 1.5, np.linspace(0.5, 0.95, 30))
fraud = population([0.01, 0.99], [0.8, 0.998])
by_truth, by_answer = np.array([[1.0] * 3, [100.0] * 3]), np.array([[1.0, 100.0, 100.0]] * 2)

GROUPS = {
    "Full labels": {
        "40 items": partial(plain, shares=ordinary, items=40),
        "1,000 items": partial(plain, shares=ordinary, items=1000),
        "no answers": partial(plain, shares=silent, items=400),
        "rare class": partial(plain, shares=rare, items=1000),
        "near-perfect": partial(plain, shares=perfect, items=1000),
        "many classes": partial(plain, shares=many, items=3000),
        "many, balanced": partial(balanced, shares=many, per_class=10),
        "many, tiny": partial(plain, shares=many, items=1200),
        "long tail": partial(plain, shares=long_tail, items=1000),
    },
    "Weights": {
        "unrelated": partial(loosely_weighted, shares=silent, items=1000),
        "unrelated, near-perfect": partial(loosely_weighted, shares=perfect, items=1000),
        "by true class": partial(weighted, shares=fraud, items=2000, weights=by_truth),
        "by answer": partial(weighted, shares=fraud, items=2000, weights=by_answer),
    },
    "class_mix": {
        "even": partial(mixed, shares=ordinary, per_class=200),
        "rare class": partial(mixed, shares=rare, per_class=200),
        "rare, near-perfect": partial(mixed, shares=fraud, per_class=200),
        "long tail": partial(mixed, shares=long_tail, per_class=50),
    },
    "Change": {
        "paired, 100 items": partial(paired, old=ordinary, other=silent, items=100, redone=0.3),
        "paired, 2,000 items": partial(paired, old=ordinary, other=silent, items=2000, redone=0.3),
        "paired, rare class": partial(paired, old=rare, other=rare_worse, items=1000, redone=0.5),
        "paired, near-perfect": partial(paired, old=perfect, other=perfect_worse, items=1000, redone=0.2),
        "stored, 400 items": partial(stored, old=ordinary, other=silent, items=400),
        "stored, rare class": partial(stored, old=rare, other=rare_worse, items=1000),
        "stored, near-perfect": partial(stored, old=perfect, other=perfect_worse, items=1000),
    },
}


def measure(trial, samples):
    """Each rate's (coverage, mean width), over the samples that define it."""
    rng, seen = np.random.default_rng(0), defaultdict(list)
    for _ in range(samples):
        spans, true = trial(rng)
        for name, (low, high) in spans.items():
            if not np.isnan(low):
                seen[name].append((low - 1e-12 <= true[name] <= high + 1e-12, high - low))
    return {name: tuple(np.mean(own, axis=0).tolist()) for name, own in seen.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--samples", type=int, default=2000)
    samples = parser.parse_args().samples
    for heading, trials in GROUPS.items():
        results = [measure(trial, samples) for trial in trials.values()]
        print(f"| {heading} | {' | '.join(trials)} |\n|---|{'--:|' * len(trials)}")
        for name in dict.fromkeys(name for own in results for name in own):
            row = (
                f"{100 * own[name][0]:.1f} ({100 * own[name][1]:.1f})" if name in own else "–"
                for own in results
            )
            print(f"| `{name}` | {' | '.join(row)} |", flush=True)
        print()


if __name__ == "__main__":
    main()
