"""How often each 95% interval holds the truth when the evidence is not a plain, fully labelled test set.

    python -m benchmarks.designs [--runs 1000] [WORD]

Each row draws synthetic, seeded items from a known population, keeps those that its design would, and
puts them through the product's compute stage with a slice, a baseline, a confidence and a class mix at
once. A cell is the lowest coverage of any interval of that kind. "Gate" is how often the model fails
`max_drop` against a baseline that is just as good. The exit code is 1 if a coverage is under 93%, or
the gate fails over 6% of the time.
"""

import argparse
import sys
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pyarrow as pa

from benchmarks.simulated import computed, config, model, table

FLOOR, MOST_FALSE_ALARMS = 0.93, 0.06
CONFIDENCES = np.array([0.5, 0.7, 0.9, 0.97])
# How right and wrong answers spread over those.
SURE = np.array([[0.45, 0.3, 0.2, 0.05], [0.05, 0.15, 0.3, 0.5]])
KINDS = ("overall", "classes", "slices", "changes", "confidence", "class mix")


@dataclass(frozen=True)
class Population:
    """Two equally good models, which answer independently on a share `redone` of the items."""

    prevalence: tuple[float, ...]
    recalls: tuple[float, ...]
    redone: float = 0.3

    @cached_property
    def shares(self):
        """By region, actual, predicted, the baseline's answer and confidence."""
        k, answers = len(self.recalls), model(self.recalls)[:, :-1]
        joint = answers[:, :, None] * ((1 - self.redone) * np.eye(k) + self.redone * answers[:, None, :])
        joint = joint * (np.array(self.prevalence) / sum(self.prevalence))[:, None, None]
        joint = joint[..., None] * SURE[np.eye(k, dtype=int)][:, :, None, :]
        return np.array([0.8, 0.2])[:, None, None, None, None] * joint

    @cached_property
    def mix(self):
        shares = np.arange(1.0, len(self.recalls) + 1) ** 3
        return shares / shares.sum()

    def keys(self, **columns):
        return config(
            predictions={"files": "none.csv", "columns": {"confidence": "p"} | columns},
            slices=["region"],
            baseline={"columns": {"predicted": "old"}},
            class_mix={str(c): share * (1 - 1e-12) for c, share in enumerate(self.mix)},
            gate={"max_drop": 0.01},
            targets={"precision": 0.93},
        )


def rates_of(matrix):
    """From the definitions; rows are actual."""
    hits, actual, predicted = np.diag(matrix), matrix.sum(1), matrix.sum(0)
    rejections = matrix.sum() - actual - predicted + hits
    with np.errstate(invalid="ignore"):
        rates = {
            "precision": hits / predicted,
            "recall": hits / actual,
            "f1": 2 * hits / (actual + predicted),
            "specificity": rejections / (matrix.sum() - actual),
            "npv": rejections / (matrix.sum() - predicted),
        }
    means = {f"macro_{name}": rates[name].mean() for name in ("precision", "recall", "f1")}
    return rates | means | {"accuracy": hits.sum() / matrix.sum()}


def claims(result, truth, mix):
    """Each interval in the result, as (kind, what it is of, the interval, the truth)."""
    matrix = truth.sum((0, 3, 4))
    new, old = rates_of(matrix), rates_of(truth.sum((0, 2, 4)))
    for name in ("accuracy", "macro_precision", "macro_recall", "macro_f1"):
        yield "overall", name, getattr(result.overall, name), new[name]
    for name in ("accuracy", "macro_f1"):
        yield "changes", name, getattr(result.comparison, name), new[name] - old[name]
    restated = rates_of(matrix / matrix.sum(1, keepdims=True) * mix[:, None])
    for c, (row, change) in enumerate(zip(result.classes, result.comparison.classes, strict=True)):
        for name in ("precision", "recall", "f1", "specificity", "npv"):
            yield "classes", (name, c), getattr(row, name), new[name][c]
        for name in ("precision", "recall", "f1"):
            yield "changes", (name, c), getattr(change, name), new[name][c] - old[name][c]
        if result.class_mix:
            yield "class mix", c, result.class_mix.classes[c].precision, restated["precision"][c]
    for part in result.slices:
        inside = rates_of(truth[int(part.value)].sum((2, 3)))
        yield "slices", part.value, part.accuracy, inside["accuracy"]
        for row, name in ((row, name) for row in part.classes for name in ("precision", "recall")):
            yield "slices", (part.value, name, row.label), getattr(row, name), inside[name][int(row.label)]
    yield from _confidence_claims(result, truth.sum((0, 3)))


def _confidence_claims(result, truth):
    right, given = np.einsum("aab->ab", truth), truth.sum(0)
    for step in result.thresholds.trade_offs if result.thresholds else ():
        kept = step.at <= CONFIDENCES
        yield "confidence", step.at, step.accuracy_when_answered, right[:, kept].sum() / given[:, kept].sum()
    for cut in (cut for cut in (result.thresholds.cut_offs if result.thresholds else ()) if cut.at):
        c, kept = int(cut.label), cut.at <= CONFIDENCES
        yield "confidence", ("cut-off's recall", c), cut.recall, right[c, kept].sum() / truth[c].sum()
    for band in result.scores.calibration if result.scores else ():
        at = np.abs(CONFIDENCES - band.claimed).argmin()
        yield "confidence", ("band", at), band.right, right[:, at].sum() / given[:, at].sum()


def tables(labelled, unlabelled=0, w=None, w2=None):
    """The tally of these counts, which are laid out as a Population's shares."""
    k = labelled.shape[1]
    rest = (unlabelled + 0 * labelled).sum(1, keepdims=True)
    counts = np.concatenate([labelled, rest], axis=1)
    region, actual, predicted, baseline, confidence = at = np.nonzero(counts)
    sums = [None if each is None else np.concatenate([each, rest], axis=1)[at] for each in (labelled, w, w2)]
    keys = {"actual": actual, "predicted": predicted, "baseline": baseline}
    by_region = table(k, *sums, slice=0 * region, value=region.astype(str), **keys)
    scored = {"label": predicted, "predicted": predicted, "baseline": baseline}
    scored |= {"bin": CONFIDENCES[confidence], "right": actual == predicted}
    return {
        "cells": pa.concat_tables([table(k, *sums, **keys), by_region]),
        "confidence": table(k, *sums, **scored).filter(actual < k),
    }


def drawn(rng, shares, items):
    return rng.multinomial(items, shares.ravel() / shares.sum()).reshape(shares.shape)


def spot_check(rng, population, items, checks):
    """So many of each answer are checked. The truth is that of the items at hand."""
    counts = drawn(rng, population.shares, items)
    checked = np.zeros_like(counts)
    for h in range(counts.shape[2]):
        pile = counts[:, :, h]
        checked[:, :, h] = rng.multivariate_hypergeometric(pile.ravel(), min(checks, pile.sum())).reshape(
            pile.shape
        )
    return computed(
        counts.shape[1], tables(checked, counts - checked), population.keys(), sampling="spot_check"
    ), counts


def thinned(rng, population, items, axis, weights):
    """Items are kept at one over a weight that goes by their true class (axis 1) or their answer (axis 2)."""
    weights = np.expand_dims(weights, tuple({0, 1, 2, 3, 4} - {axis}))
    counts = drawn(rng, population.shares / weights, items)
    tally = tables(counts, 0, counts * weights, counts * weights**2)
    return computed(counts.shape[1], tally, population.keys(weight="w")), population.shares


def loosely_weighted(rng, population, items, spread):
    """Log-normal weights that have nothing to do with the answers."""
    shares = population.shares
    cell, weights = rng.choice(shares.size, items, p=shares.ravel()), rng.lognormal(0, spread, items)
    counts, w, w2 = (
        np.bincount(cell, weights**power, shares.size).reshape(shares.shape) for power in (0, 1, 2)
    )
    return computed(shares.shape[1], tables(counts, 0, w, w2), population.keys(weight="w")), shares


FOUR = Population((1, 2, 3, 4), (0.8, 0.85, 0.9, 0.95))
FRAUD = Population((0.015, 0.985), (0.6, 0.999))
EVEN = Population((1, 1), (0.9, 0.8))
DESIGNS = {
    "Spot check: 4 classes, 50 checks each": partial(spot_check, population=FOUR, items=20_000, checks=50),
    "Spot check: 4 classes, a third checked": partial(spot_check, population=FOUR, items=3000, checks=250),
    "Spot check: 2 classes, 100 checks each": partial(spot_check, population=EVEN, items=10_000, checks=100),
    "Spot check: rare class, 500 checks each": partial(spot_check, population=FRAUD, items=10**5, checks=500),
    "Weights: by true class": partial(thinned, population=FRAUD, items=3000, axis=1, weights=[1.0, 50]),
    "Weights: by answer": partial(thinned, population=FRAUD, items=2000, axis=2, weights=[1.0, 100]),
    "Weights: unrelated": partial(loosely_weighted, population=FOUR, items=2000, spread=1),
}


def measure(design, runs):
    """By kind, the lowest coverage and what it is of; and how often the gate failed."""
    rng, held, failed = np.random.default_rng(0), defaultdict(list), 0
    for _ in range(runs):
        result, truth = design(rng)
        failed += not result.gate.passed
        for kind, name, interval, true in claims(result, truth, design.keywords["population"].mix):
            if interval.low is not None and not np.isnan(true):
                held[kind, name].append(interval.low - 1e-9 <= true <= interval.high + 1e-9)
    lowest = {}
    for (kind, name), hits in held.items():
        if 2 * len(hits) >= runs:  # what is seldom printed is too rough to rank
            lowest[kind] = min(lowest.get(kind, (1, "")), (float(np.mean(hits)), str(name)))
    return lowest, failed / runs


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--where", action="store_true", help="name the interval that covers least")
    parser.add_argument("word", nargs="?", default="", help="only the rows that hold this")
    options, missed = parser.parse_args(), False
    print(f"| Design | {' | '.join(KINDS)} | Gate |\n|---|{'--:|' * (len(KINDS) + 1)}")
    for name in (name for name in DESIGNS if options.word in name):
        lowest, failed = measure(DESIGNS[name], options.runs)
        cells = {kind: f"{100 * held:.1f}" + f" {of}" * options.where for kind, (held, of) in lowest.items()}
        print(f"| {name} | {' | '.join(cells.get(kind, '–') for kind in KINDS)} | {failed:.1%} |", flush=True)
        missed |= min(lowest.values())[0] < FLOOR or failed > MOST_FALSE_ALARMS
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
