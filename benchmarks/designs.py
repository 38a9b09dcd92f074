"""How often each 95% interval holds the truth when the evidence is not a plain, fully labelled test set.

    python -m benchmarks.designs [--runs 1000] [WORD]

Each row draws synthetic, seeded items from a known population, keeps those that its design would, and
puts them through the product's compute stage with a slice, a baseline, a confidence and a class mix at
once. A cell is the lowest coverage of any interval of that kind. "Gate" is how often the model fails
`max_drop` against a baseline that is just as good. "Slice" is how often one of two equal slices is named.
The exit code is 1 if a coverage is under 93%, or either of those is over 6%.
"""

import argparse
import sys
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product

import numpy as np
import pandas as pd
import pyarrow as pa

import reportgen
from benchmarks.simulated import computed, config, counted, model, table
from reportgen.compute.estimators.uneven import is_uneven

FLOOR, MOST_FALSE_ALARMS = 0.93, 0.06
CONFIDENCES = np.array([0.5, 0.7, 0.9, 0.97])
# How right and wrong answers spread over those.
SURE = np.array([[0.45, 0.3, 0.2, 0.05], [0.05, 0.15, 0.3, 0.5]])
REGIONS = np.array([0.8, 0.2])
KINDS = ("overall", "classes", "slices", "changes", "confidence", "class mix")


@dataclass(frozen=True)
class Population:
    """Two equally good models, which answer independently on a share `redone` of the items."""

    prevalence: tuple[float, ...]
    recalls: tuple[float, ...]
    redone: float = 0.3
    difficulties: tuple[float, ...] = (1,)  # a kind of group makes so many times the mistakes

    def joint(self, prevalence, shared, new, old):
        """By actual, predicted, the baseline's answer and confidence, for these three difficulties."""
        k = len(self.recalls)
        both, ours, theirs = (model(1 - (1 - np.array(self.recalls)) * d)[:, :-1] for d in (shared, new, old))
        joint = (1 - self.redone) * both[:, :, None] * np.eye(k) + self.redone * ours[:, :, None] * theirs[
            :, None, :
        ]
        joint = joint * (prevalence / prevalence.sum())[:, None, None]
        return joint[..., None] * SURE[np.eye(k, dtype=int)][:, :, None, :]

    @cached_property
    def kinds(self):
        """Equally common kinds of group, which differ in their classes and in how each model does on them."""
        tilts = [np.array(self.prevalence, float) * (1 + 2 * row) for row in np.eye(len(self.recalls))]
        tilts = tilts if self.difficulties[1:] else [np.array(self.prevalence, float)]
        return np.array([self.joint(*kind) for kind in product(tilts, *[self.difficulties] * 3)])

    @cached_property
    def shares(self):
        """By region, and then as `joint`."""
        return REGIONS[:, None, None, None, None] * self.kinds.mean(0)

    @cached_property
    def mix(self):
        shares = np.arange(1.0, len(self.recalls) + 1) ** 3
        return shares / shares.sum()

    @cached_property
    def features(self):
        return {
            "slices": ["region"],
            "baseline": {"columns": {"predicted": "old"}},
            "class_mix": {str(c): share * (1 - 1e-12) for c, share in enumerate(self.mix)},
            "gate": {"max_drop": 0.01},
            "targets": {"precision": 0.93},
        }

    def keys(self, **columns):
        return config(
            predictions={"files": "none.csv", "columns": {"confidence": "p"} | columns}, **self.features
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


def uneven(rng, population, items, share, axis=2):
    """All that the model (axis 2) or the baseline (axis 3) flags is labelled, and a share of the rest."""
    counts = drawn(rng, population.shares, items)
    shares = np.expand_dims([1, *[share] * (counts.shape[1] - 1)], tuple({0, 1, 2, 3, 4} - {axis}))
    labelled = rng.binomial(counts, shares)
    tally = tables(labelled, counts - labelled)
    return computed(counts.shape[1], tally, population.keys(), sampling="uneven_labels"), population.shares


def grouped(rng, population, groups, size, spread=0.0, share=1.0, named=True):
    """Of log-normal sizes, each in one region. `share` of the items not called class 0 are labelled."""
    sizes = np.ceil(size * rng.lognormal(-(spread**2) / 2, spread, groups)).astype(int)
    kinds = population.kinds[rng.integers(len(population.kinds), size=groups)]
    counts = rng.multinomial(sizes, kinds.reshape(groups, -1)).reshape(kinds.shape)
    group, actual, predicted, old, confidence = at = np.nonzero(counts)
    frame = pd.DataFrame({"group": group, "actual": actual.astype(str), "predicted": predicted, "old": old})
    frame = frame.assign(p=CONFIDENCES[confidence], region=rng.choice(2, groups, p=REGIONS)[group])
    labelled = rng.binomial(counts[at], np.where(predicted == 0, 1, share))
    frame = pd.concat([frame.assign(n=labelled), frame.assign(actual="", n=counts[at] - labelled)])
    keys = {"group": "group"} if named else {}
    report = reportgen.evaluate(frame[frame.n > 0], count="n", confidence="p", **population.features, **keys)
    return report._result, population.shares


FOUR = Population((1, 2, 3, 4), (0.8, 0.85, 0.9, 0.95))
FRAUD = Population((0.015, 0.985), (0.6, 0.999))
EVEN = Population((1, 1), (0.9, 0.8))
CUSTOMERS = Population((1, 2, 3), (0.8, 0.85, 0.9), difficulties=(0.2, 0.5, 2.3))
DESIGNS = {
    "Spot check: 4 classes, 50 checks each": partial(spot_check, population=FOUR, items=20_000, checks=50),
    "Spot check: 4 classes, a third checked": partial(spot_check, population=FOUR, items=3000, checks=250),
    "Spot check: 2 classes, 100 checks each": partial(spot_check, population=EVEN, items=10_000, checks=100),
    "Spot check: rare class, 500 checks each": partial(spot_check, population=FRAUD, items=10**5, checks=500),
    "Weights: by true class": partial(thinned, population=FRAUD, items=3000, axis=1, weights=[1.0, 50]),
    "Weights: by answer": partial(thinned, population=FRAUD, items=2000, axis=2, weights=[1.0, 100]),
    "Weights: unrelated": partial(loosely_weighted, population=FOUR, items=2000, spread=1),
    "Weights: heavy-tailed": partial(loosely_weighted, population=FOUR, items=2000, spread=2),
    **{
        f"Uneven labels: 100% against {share:.0%}": partial(
            uneven, population=FRAUD, items=10**5, share=share
        )
        for share in (0.01, 0.1, 0.5)
    },
    "Uneven labels: 4 classes, 100% against 10%": partial(uneven, population=FOUR, items=5000, share=0.1),
    "Uneven labels: by the baseline's answer": partial(
        uneven, population=FRAUD, items=10**5, share=0.1, axis=3
    ),
    **{
        f"Groups: {groups:,}, {kind}": partial(
            grouped, population=CUSTOMERS, groups=groups, size=size, spread=spread
        )
        for groups, size in ((20, 100), (200, 30), (2000, 5))
        for kind, spread in (("equal", 0), ("very unequal", 1.5))
    },
    "Groups: 200, with uneven labels": partial(grouped, population=CUSTOMERS, groups=200, size=60, share=0.2),
}
# What the same data gives when `group` is left out. It is shown, and held to nothing.
UNNAMED = {"Groups: 200, not named": partial(grouped, population=CUSTOMERS, groups=200, size=30, named=False)}


def taken_as_uneven(rng, population, items, share):
    """Whether `unlabelled: auto` estimates, though labels are missing at random."""
    counts = drawn(rng, population.shares, items)
    labelled = rng.binomial(counts, share)
    return is_uneven(counted(counts.shape[1], tables(labelled, counts - labelled)).tally)


AT_RANDOM = {
    f"{name}, {items:,} items, {share:.0%} labelled": partial(
        taken_as_uneven, population=population, items=items, share=share
    )
    for name, population in (("4 classes", FOUR), ("rare class", FRAUD))
    for items, share in ((300, 0.5), (5000, 0.05), (10**5, 0.01), (10**5, 0.9))
}


def measure(design, runs):
    """By kind, the lowest coverage and what it is of; then how often the gate failed or a slice was named."""
    rng, held, failed, named = np.random.default_rng(0), defaultdict(list), 0, 0
    for _ in range(runs):
        result, truth = design(rng)
        failed += not result.gate.passed
        named += any(part.weak or any(row.differs for row in part.classes) for part in result.slices)
        for kind, name, interval, true in claims(result, truth, design.keywords["population"].mix):
            if interval.low is not None and not np.isnan(true):
                held[kind, name].append(interval.low - 1e-9 <= true <= interval.high + 1e-9)
    lowest = {}
    for (kind, name), hits in held.items():
        if 2 * len(hits) >= runs:  # what is seldom printed is too rough to rank
            lowest[kind] = min(lowest.get(kind, (1, "")), (float(np.mean(hits)), str(name)))
    return lowest, failed / runs, named / runs


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--where", action="store_true", help="name the interval that covers least")
    parser.add_argument("word", nargs="?", default="", help="only the rows that hold this")
    options, missed = parser.parse_args(), False
    print(f"| Design | {' | '.join(KINDS)} | Gate | Slice |\n|---|{'--:|' * (len(KINDS) + 2)}")
    for name, design in (DESIGNS | UNNAMED).items():
        if options.word in name:
            lowest, *alarms = measure(design, options.runs)
            cells = {
                kind: f"{100 * held:.1f}" + f" {of}" * options.where for kind, (held, of) in lowest.items()
            }
            row = [name, *(cells.get(kind, "–") for kind in KINDS), *(f"{rate:.1%}" for rate in alarms)]
            print(f"| {' | '.join(row)} |", flush=True)
            missed |= name in DESIGNS and (min(lowest.values())[0] < FLOOR or max(alarms) > MOST_FALSE_ALARMS)
    if options.word in "at random":
        print("\n| Labels missing at random | `auto` changes nothing |\n|---|--:|")
        for name, trial in AT_RANDOM.items():
            rng = np.random.default_rng(0)
            changed = np.mean([trial(rng) for _ in range(options.runs)])
            print(f"| {name} | {1 - changed:.1%} |", flush=True)
            missed |= changed > 0.01
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
