"""How often the gate, the slices and the trends raise a false alarm, and how often a true one.

    python -m benchmarks.gate [--nights 1000]

Every night is synthetic and seeded, and goes through the product's compute stage.
"""

import argparse
from functools import partial

import numpy as np
import pyarrow as pa

from benchmarks.simulated import cells, computed, config, model, paired_items, table
from reportgen.compute import Past
from reportgen.compute.compare.periods import signals
from reportgen.result.periods import PastClass, PastRun, Run
from reportgen.result.values import Estimate

GATE = {"max_drop": 0.01}
PAIRED = config(baseline={"files": "none-old.csv"}, gate=GATE)
STORED = config(baseline={"result": "none.json"}, gate=GATE)
SLICED = config(slices=["group"])
PLAIN = config()


def paired_night(rng, classes, per_class=1000, drop=0.0):
    """Two 90% accurate models that differ in correctness on 5% of items."""
    actual, new, old, items = paired_items(rng, [per_class] * classes, 0.9, 0.05, drop)
    return computed(
        classes, {"cells": table(classes, items, actual=actual, predicted=new, baseline=old)}, PAIRED
    )


def stored_night(rng, classes, per_class=1000, drop=0.0, accuracy=0.9, baseline_per_class=None):
    recalls = np.full(classes, accuracy)
    old = rng.multinomial(baseline_per_class or per_class, model(recalls))
    recalls[0] -= drop
    new = rng.multinomial(per_class, model(recalls))
    past = Past(computed(classes, {"cells": cells(old)}, PLAIN))
    return computed(classes, {"cells": cells(new)}, STORED, past)


def gate_fails(night, rng, **keys):
    return not night(rng, **keys).gate.passed


def sliced_report(rng, sizes, accuracy=0.9, drop=0.0, classes=4):
    """Slice "0" is `drop` less accurate than the others."""
    chances = [model([accuracy - drop * (n == 0)] * classes) / classes for n in range(len(sizes))]
    counts = np.array([rng.multinomial(n, own.ravel()) for n, own in zip(sizes, chances, strict=True)])
    counts = counts.reshape(len(sizes), classes, -1)
    value, actual, predicted = np.nonzero(counts)
    keys = {"slice": 0 * value, "value": value.astype(str), "actual": actual, "predicted": predicted}
    tables = {"cells": pa.concat_tables([cells(counts.sum(0)), table(classes, counts[counts > 0], **keys)])}
    return computed(classes, tables, SLICED)


def names_any_slice(rng, **keys):
    found = sliced_report(rng, **keys).slices
    return any(each.weak or any(own.differs for own in each.classes) for each in found)


def names_planted_slice(rng, **keys):
    return any(each.weak and each.value == "0" for each in sliced_report(rng, **keys).slices)


def history(rng, recalls, classes=10, per_class=1000, others=0.9):
    """One run for each of class 0's recalls."""
    runs = []
    for day, recall in enumerate(recalls):
        chances = model([recall] + [others] * (classes - 1)) / classes
        counts = rng.multinomial(classes * per_class, chances.ravel()).reshape(classes, -1)[:, :classes]
        own = {
            str(c): PastClass(real, called, _rate(hits, called), _rate(hits, real))
            for c, (hits, real, called) in enumerate(
                zip(np.diag(counts), counts.sum(1), counts.sum(0), strict=True)
            )
        }
        run = Run(f"night {day + 1}", None, int(counts.sum()), None)
        runs.append(PastRun(run, False, _rate(counts.trace(), counts.sum()), own))
    return runs


def _rate(hits, items):
    return Estimate(hits / items if items else None)


def any_signal(rng, nights=30, others=0.9, **keys):
    return bool(signals(history(rng, [others] * nights, others=others, **keys), 0.95))


def signals_class(rng, recalls, kinds):
    found = signals(history(rng, recalls), 0.95)
    return any((each.metric, each.label) == ("recall", "0") and each.kind in kinds for each in found)


paired, stored = partial(gate_fails, paired_night), partial(gate_fails, stored_night)
UNEVEN = np.geomspace(5, 2000, 50).astype(int)
STEP, SLOPE = [0.9] * 20 + [0.8] * 5, np.linspace(0.9, 0.85, 30)
FALSE_ALARMS = {
    "Gate, paired: 10 classes": partial(paired, classes=10),
    "Gate, paired: 100 classes": partial(paired, classes=100),
    "Gate, paired: 10 classes of 30 items": partial(paired, classes=10, per_class=30),
    "Gate, stored: 10 classes": partial(stored, classes=10),
    "Gate, stored: 100 classes": partial(stored, classes=100),
    "Gate, stored: 99% accurate, 100 items a class against 2,000": partial(
        stored, classes=10, accuracy=0.99, per_class=100, baseline_per_class=2000
    ),
    "Slices: 50 of 200 items": partial(names_any_slice, sizes=[200] * 50),
    "Slices: 50 of 2,000 items": partial(names_any_slice, sizes=[2000] * 50),
    "Slices: 50 of 5 to 2,000 items, 99% accurate": partial(names_any_slice, sizes=UNEVEN, accuracy=0.99),
    "Trends: night 30": any_signal,
    "Trends: night 6": partial(any_signal, nights=6),
    "Trends: night 30, 99% accurate, 50 items a class": partial(any_signal, others=0.99, per_class=50),
}
TRUE_ALARMS = {
    "Gate, paired: one of 10 classes loses 5 points": partial(paired, classes=10, drop=0.05),
    "Gate, paired: the same, 300 items a class": partial(paired, classes=10, per_class=300, drop=0.05),
    "Gate, stored: one of 10 classes loses 5 points": partial(stored, classes=10, drop=0.05),
    "Gate, stored: one of 10 classes loses 10 points": partial(stored, classes=10, drop=0.1),
    "Slices: one of 50, of 200 items each, is 10 points worse": partial(
        names_planted_slice, sizes=[200] * 50, drop=0.1
    ),
    "Trends: one class loses 10 points, that night": partial(
        signals_class, recalls=STEP[:21], kinds=["drop"]
    ),
    "Trends: the same, four nights later": partial(signals_class, recalls=STEP, kinds=["drop"]),
    "Trends: one class slides 5 points in 30 nights": partial(
        signals_class, recalls=SLOPE, kinds=["decline", "drop"]
    ),
    "Trends: the same, and it is called a slow decline": partial(
        signals_class, recalls=SLOPE, kinds=["decline"]
    ),
}


def rate_of(trial, nights):
    rng = np.random.default_rng(0)
    return sum(trial(rng) for _ in range(nights)) / nights


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--nights", type=int, default=1000)
    nights = parser.parse_args().nights
    for heading, trials in (
        ("Nothing changed | False alarms", FALSE_ALARMS),
        ("A real change | Caught", TRUE_ALARMS),
    ):
        print(f"| {heading} |\n|---|--:|")
        for name, trial in trials.items():
            print(f"| {name} | {rate_of(trial, nights):.1%} |", flush=True)
        print()


if __name__ == "__main__":
    main()
