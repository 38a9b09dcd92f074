"""How often the gate and the slices raise a false alarm, and how often a true one.

    python -m benchmarks.gate [--nights 1000]

Every night is synthetic and seeded, and goes through the product's compute stage.
"""

import argparse
from functools import partial

import numpy as np
import pyarrow as pa

from benchmarks.simulated import cells, computed, config, model, paired_items, table
from reportgen.compute import Past
from reportgen.narrate.front.release import compared
from reportgen.narrate.story import Story

GATE = {"max_drop": 0.01}
# Floors of 0 never fail, so naming these classes only guards them.
GUARDS = {
    None: {"gate": GATE},
    "positive": {"gate": GATE, "positive": "0"},
    "named": {"gate": GATE | {"classes": {label: {"recall": 0} for label in "123"}}, "positive": "0"},
}
PAIRED = {name: config(baseline={"files": "none-old.csv"}, **keys) for name, keys in GUARDS.items()}
STORED = {name: config(baseline={"result": "none.json"}, **keys) for name, keys in GUARDS.items()}
SLICED = config(slices=["group"])
PLAIN = config()


def paired_night(rng, classes, per_class=1000, drop=0.0, guard=None):
    """Two 90% accurate models that differ in correctness on 5% of items."""
    actual, new, old, items = paired_items(rng, [per_class] * classes, 0.9, 0.05, drop)
    return computed(
        classes, {"cells": table(classes, items, actual=actual, predicted=new, baseline=old)}, PAIRED[guard]
    )


def stored_night(rng, classes, per_class=1000, drop=0.0, accuracy=0.9, baseline_per_class=None, guard=None):
    recalls = np.full(classes, accuracy)
    old = rng.multinomial(baseline_per_class or per_class, model(recalls))
    recalls[0] -= drop
    new = rng.multinomial(per_class, model(recalls))
    past = Past(computed(classes, {"cells": cells(old)}, PLAIN))
    return computed(classes, {"cells": cells(new)}, STORED[guard], past)


def gate_fails(night, rng, **keys):
    return not night(rng, **keys).gate.passed


def rare_class_collapses(rng, is_paired, guard):
    """Class 0, with 10 items among 150 classes of 100, goes from 9 found to none."""
    actual, new, old, items = paired_items(rng, [0] + [100] * 149, 0.9, 0.05)
    actual, new, old, items = map(np.append, (actual, new, old, items), ([0, 0], [1, 1], [0, 1], [9, 1]))
    if is_paired:
        tables = {"cells": table(150, items, actual=actual, predicted=new, baseline=old)}
        result = computed(150, tables, PAIRED[guard])
    else:
        was, now = ({"cells": table(150, items, actual=actual, predicted=side)} for side in (old, new))
        result = computed(150, now, STORED[guard], Past(computed(150, was, PLAIN)))
    return any(check.status == "fail" and check.name == "max_drop.0.recall" for check in result.gate.checks)


def unsure_checks(night, rng, **keys):
    return sum(check.status == "unsure" for check in night(rng, **keys).gate.checks)


def headline_truth(nights):
    """For each headline on the comparison: the nights that printed it, and the share when it was true.

    In half of the nights the models are equal. In the rest one class gains or loses 5 to 10 points.
    """
    rng, truths = np.random.default_rng(0), {}
    for _ in range(nights):
        drop = rng.choice([0, 0, -1, 1]) * rng.uniform(0.05, 0.1)
        if rng.random() < 0.5:
            result = stored_night(rng, 10, rng.choice([30, 300, 3000]), drop)
        else:  # paired models cannot gain more than they differ by
            result = paired_night(rng, 10, rng.choice([30, 300, 3000]), drop := max(drop, 0))
        text = compared(Story(result)).headline.plain
        claims = {
            "No real change": ("no real change" in text, drop == 0),
            "Worse": ("is worse" in text, drop > 0),
            "Better": ("is better" in text, drop < 0),
            "not clearly worse anywhere": ("not clearly worse anywhere" in text, drop <= 0),
        }
        for claim, (is_said, is_true) in claims.items():
            if is_said:
                truths.setdefault(claim, []).append(is_true)
    return {claim: (len(held), np.mean(held)) for claim, held in truths.items()}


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


paired, stored = partial(gate_fails, paired_night), partial(gate_fails, stored_night)
UNEVEN = np.geomspace(5, 2000, 50).astype(int)
FALSE_ALARMS = {
    "Gate, paired: 10 classes": partial(paired, classes=10),
    "Gate, paired: 100 classes": partial(paired, classes=100),
    "Gate, paired: 10 classes of 30 items": partial(paired, classes=10, per_class=30),
    "Gate, stored: 10 classes": partial(stored, classes=10),
    "Gate, stored: 100 classes": partial(stored, classes=100),
    "Gate, stored: 99% accurate, 100 items a class against 2,000": partial(
        stored, classes=10, accuracy=0.99, per_class=100, baseline_per_class=2000
    ),
    **{
        f"Gate, {kind}: {classes} classes of {size:,} items{guards}": partial(
            trial, classes=classes, per_class=size, guard=guard
        )
        for kind, trial in (("paired", paired), ("stored", stored))
        for classes, size, guard, guards in (
            (10, 1000, "positive", ", `positive`"),
            (10, 1000, "named", ", `positive` and 3 named"),
            (150, 300, None, ""),
            (150, 300, "positive", ", `positive`"),
            (150, 300, "named", ", `positive` and 3 named"),
        )
    },
    "Slices: 50 of 200 items": partial(names_any_slice, sizes=[200] * 50),
    "Slices: 50 of 2,000 items": partial(names_any_slice, sizes=[2000] * 50),
    "Slices: 50 of 5 to 2,000 items, 99% accurate": partial(names_any_slice, sizes=UNEVEN, accuracy=0.99),
}
TRUE_ALARMS = {
    "Gate, paired: one of 10 classes loses 5 points": partial(paired, classes=10, drop=0.05),
    "Gate, paired: the same, 300 items a class": partial(paired, classes=10, per_class=300, drop=0.05),
    "Gate, stored: one of 10 classes loses 5 points": partial(stored, classes=10, drop=0.05),
    "Gate, stored: one of 10 classes loses 10 points": partial(stored, classes=10, drop=0.1),
    **{
        f"Gate, {kind}: `positive`, 10 items among 150 classes, falls from 90% to 0%": partial(
            rare_class_collapses, is_paired=kind == "paired", guard="positive"
        )
        for kind in ("paired", "stored")
    },
    "Slices: one of 50, of 200 items each, is 10 points worse": partial(
        names_planted_slice, sizes=[200] * 50, drop=0.1
    ),
}
UNSURE = {
    f"{kind}: {classes} classes of 100 items{', `positive`' if guard else ''}": partial(
        unsure_checks, night, classes=classes, per_class=100, guard=guard
    )
    for kind, night in (("Paired", paired_night), ("Stored", stored_night))
    for classes, guard in ((10, None), (150, None), (150, "positive"))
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
    print("| Nothing changed | Unsure checks a night |\n|---|--:|")
    for name, trial in UNSURE.items():
        print(f"| {name} | {rate_of(trial, nights):.1f} |", flush=True)
    print("\n| Headline | Printed | True |\n|---|--:|--:|")
    for claim, (printed, true) in headline_truth(nights).items():
        print(f"| {claim} | {printed} | {true:.0%} |")


if __name__ == "__main__":
    main()
