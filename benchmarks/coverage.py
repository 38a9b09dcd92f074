"""How often a spot check's 95% intervals hold the truth, and how wide they are.

    python -m benchmarks.coverage                  synthetic populations
    python -m benchmarks.coverage --labelled FILE  the whole loop on a labelled CSV file, its truth hidden

Each round is allocated, and each interval computed, by the code that `sample` and `build` run.
The exit code is 1 if any interval holds the truth less than 93% of the time.
"""

import argparse
import csv
import datetime as dt
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.simulated import cells, config, counted
from reportgen import pipeline, sampling
from reportgen.compute.allocation import first_pull
from reportgen.compute.estimators.spot_check import further_pull
from reportgen.compute.evaluation import Evaluation
from reportgen.compute.settings import Settings
from reportgen.config import config_from
from reportgen.config.origin import Origin
from reportgen.tally import NO_ANSWER

FLOOR = 0.93
RATES = ("precision", "recall", "f1", "specificity", "npv")
COLUMNS = {
    "accuracy": "accuracy",
    "accuracy_when_answered": "when answered",
    "precision": "precision",
    "recall": "recall",
    "f1": "F1",
    "specificity": "specificity",
    "npv": "NPV",
    "size": "class size",
}
SETTINGS = Settings.of(config())


@dataclass(frozen=True)
class Scenario:
    name: str
    population: np.ndarray  # items by answer (rows; the last is no answer) and true class (columns)
    rounds: tuple[tuple[str, float], ...]  # a flag of `sample` and its value; all but the first --extend

    @property
    def effort(self):
        return ", then ".join(f"`--{flag.replace('_', '-')} {value}`" for flag, value in self.rounds)


def answered(*rows):
    return np.array([*rows, [0] * len(rows)])


def confused(sizes, recall, unanswered, seed):
    """Each class's mistakes fall unevenly on the other answers."""
    chance, k = np.random.default_rng(seed), len(sizes)
    columns = []
    for c, size in enumerate(sizes):
        mistakes = np.insert(chance.dirichlet([0.5] * (k - 1)), c, 0) * (1 - recall - unanswered)
        columns.append(
            chance.multinomial(size, np.append(mistakes + recall * (np.arange(k) == c), unanswered))
        )
    return np.array(columns).T


BANKNOTES = answered([1960, 40], [7200, 800])
RARE = answered([9000, 1000], [990, 989_010])
NEAR_PERFECT = answered([29_970, 20, 10], [50, 49_920, 30], [5, 25, 19_970])
ON_TARGET = answered([9000, 1000], [2250, 37_750])  # precision 0.9 and recall 0.8, the default targets
ONE_ON_TARGET = answered([45_000, 5000], [100, 199_900])  # every other rate is far from its target
TEN = confused([50_000 // 2**c + 100 for c in range(10)], 0.85, 0.04, seed=1)
SMALL = np.array([[52, 5, 3], [4, 33, 3], [1, 2, 22], [3, 4, 3]])

SCENARIOS = [
    Scenario("banknotes", BANKNOTES, (("per_class", 100),)),
    Scenario("banknotes", BANKNOTES, (("per_class", 10),)),
    Scenario("1% rare class", RARE, (("per_class", 200),)),
    Scenario("1% rare class", RARE, (("size", 5000),)),
    Scenario("99.9% right", NEAR_PERFECT, (("per_class", 100),)),
    Scenario("99.9% right", NEAR_PERFECT, (("margin", 0.02),)),
    Scenario("10 uneven classes", TEN, (("size", 1000),)),
    Scenario("135 items", SMALL, (("per_class", 20),)),
    Scenario("banknotes", BANKNOTES, (("per_class", 100), ("size", 400))),
    Scenario("1% rare class", RARE, (("per_class", 200), ("size", 3000))),
    Scenario("99.9% right", NEAR_PERFECT, (("per_class", 30), ("size", 300))),
    Scenario("10 uneven classes", TEN, (("per_class", 30), ("size", 1000))),
    Scenario("two rates on target", ON_TARGET, (("per_class", 100), ("size", 400))),
    Scenario("two rates on target", ON_TARGET, (("per_class", 50), ("per_class", 500))),
    Scenario("one rate on target", ONE_ON_TARGET, (("per_class", 400), ("size", 5000))),
]


def true_values(population):
    """By (metric, class), from the definitions. A class's size is given as a share of all the items."""
    k, whole = population.shape[1], population.sum()
    hits, called, real = population.diagonal(), population.sum(1)[:k], population.sum(0)
    rejected = whole - called - real + hits
    with np.errstate(invalid="ignore"):
        per_class = {
            "precision": hits / called,
            "recall": hits / real,
            "f1": 2 * hits / (called + real),
            "specificity": rejected / (whole - real),
            "npv": rejected / (whole - called),
            "size": real / whole,
        }
    return {
        ("accuracy", None): hits.sum() / whole,
        ("accuracy_when_answered", None): hits.sum() / called.sum(),
    } | {(name, c): value for name, values in per_class.items() for c, value in enumerate(values)}


def intervals(overall, classes, items):
    """A result's limits, keyed as true_values is."""
    found = {(name, None): getattr(overall, name) for name in ("accuracy", "accuracy_when_answered")}
    for c, own in enumerate(classes):
        found |= {(name, c): getattr(own, name) for name in RATES} | {("size", c): own.support_range}
    return {
        key: np.array([each.low, each.high]) / (items if key[0] == "size" else 1)
        for key, each in found.items()
        if each.low is not None
    }


def estimated(checked, sizes):
    """What `build` makes of these checked counts, laid out as a population is."""
    k = checked.shape[1]
    table = cells(np.vstack([checked.T, sizes - checked.sum(1)]), k=k)
    return Evaluation(counted(k, {"cells": table}, "spot_check"), SETTINGS)


def simulated(scenario, runs, stop_when_firm=False):
    chance, population = np.random.default_rng(0), scenario.population
    sizes = population.sum(1).astype(float)

    def wanted(effort, model):
        request, checked = sampling.Request(Path(), **dict([effort])), model.estimator.whole.checked
        pull = (
            further_pull(model.estimator.whole, model.judgement.targets, 0.95)
            if checked.any()
            else first_pull(sizes)
        )
        return sampling.allocate(request, model.estimator.whole, sizes - checked, pull, 0.95)

    first = wanted(scenario.rounds[0], estimated(0 * population, sizes))
    for _ in range(runs):
        checked, model = 0 * population, None
        for effort in scenario.rounds:
            for h, n in enumerate(wanted(effort, model) if model else first):
                checked[h] += chance.multivariate_hypergeometric(population[h] - checked[h], int(n))
            model = estimated(checked, sizes)
            if stop_when_firm and model.judgement.firm.all():
                break
        yield intervals(model.overall(), model.classes(), sizes.sum())


def replayed(rows, labels, per_class, seeds):
    """Draw a sheet, fill it in and build, through files. `rows` are (id, actual, predicted)."""
    truth, date = {item: actual for item, actual, _ in rows}, dt.date(2027, 1, 1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _write(folder / "predictions.csv", [("id", "predicted"), *((row[0], row[2]) for row in rows)])
        keys = {"predictions": {"files": "predictions.csv"}, "spot_check": {"files": "sheet.csv"}}
        replay = config_from({"name": "replay", "classes": labels} | keys, Origin(folder=folder))
        for seed in seeds:
            sheet = folder / "sheet.csv"
            sampling.draw(replay, sampling.Request(sheet, per_class=per_class, seed=seed), date)
            drawn = [row["id"] for row in _read(sheet)]
            _write(sheet, [("id", "actual"), *((item, truth[item]) for item in drawn)])
            result = pipeline.evaluate(replay, date)
            yield intervals(result.overall, result.classes, result.items)
            for path in folder.glob("sheet.*"):
                path.unlink()


def population_of(rows, labels):
    counts = Counter((predicted, actual) for _, actual, predicted in rows)
    return np.array([[counts[answer, label] for label in labels] for answer in (*labels, NO_ANSWER)])


def _read(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def _write(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)


def measured(runs, population):
    """By metric: the lowest coverage of any class, among the runs that gave it limits; and the mean width."""
    truth, given, held, widths = true_values(population), Counter(), Counter(), Counter()
    for run in runs:
        for key, (low, high) in run.items():
            given[key] += 1
            held[key] += bool(low - 1e-12 <= truth[key] <= high + 1e-12)
            widths[key] += high - low
    keys = {name: [key for key in given if key[0] == name] for name in COLUMNS}
    return {
        name: (min(held[key] / given[key] for key in own), np.mean([widths[key] / given[key] for key in own]))
        for name, own in keys.items()
        if own
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--runs", type=int, help="spot checks per row: 4,000, or 1,000 with --labelled")
    parser.add_argument("--labelled", type=Path, metavar="FILE")
    parser.add_argument("--columns", nargs=3, default=["id", "actual", "predicted"], metavar="NAME")
    parser.add_argument("--per-class", type=int, default=50)
    parser.add_argument("--stop-when-firm", action="store_true", help="no second round if no verdict is open")
    options = parser.parse_args()
    if options.labelled:
        rows = [[row[name] for name in options.columns] for row in _read(options.labelled)]
        labels = sorted({label for row in rows for label in row[1:]} - {NO_ANSWER})
        own = Scenario(
            options.labelled.name, population_of(rows, labels), (("per_class", options.per_class),)
        )
        trials = [(own, replayed(rows, labels, options.per_class, range(options.runs or 1000)))]
    else:
        chosen = [each for each in SCENARIOS if each.rounds[1:] or not options.stop_when_firm]
        trials = [(each, simulated(each, options.runs or 4000, options.stop_when_firm)) for each in chosen]

    print(f"| population | checks | {' | '.join(COLUMNS.values())} |\n{'|---' * (len(COLUMNS) + 2)}|")
    lowest = 1.0
    for scenario, runs in trials:
        figures = measured(runs, scenario.population).values()
        row = " | ".join(f"{100 * coverage:.1f} ({100 * width:.1f})" for coverage, width in figures)
        print(f"| {scenario.name} | {scenario.effort} | {row} |", flush=True)
        lowest = min(lowest, *(coverage for coverage, _ in figures))
    print(f"\nCoverage in %, and in brackets the width in points. The lowest coverage is {lowest:.1%}.")
    return int(lowest < FLOOR)


if __name__ == "__main__":
    sys.exit(main())
