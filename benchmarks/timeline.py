"""How often the usual range raises a false alarm, how soon it sees a real change, and how fast it is.

    python -m benchmarks.timeline [--trials 200] [--unlabelled]

Every night is synthetic and seeded, and goes through the product's timeline.
With REPORTGEN_TEST_DATA set, the real year in its flights_log is replayed too.
"""

import argparse
import datetime as dt
import os
import time
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks.simulated import cells, computed, config, model
from reportgen.compute import Past
from reportgen.compute.stats.intervals import ratio
from reportgen.compute.timeline.periods import Periods
from reportgen.compute.timeline.replay import Replay, Rule
from reportgen.compute.timeline.shifts import lasting_shifts
from reportgen.compute.timeline.watch import Watch
from reportgen.result.past import Answers, Period
from reportgen.result.traffic import Confidence
from reportgen.result.values import Estimate

FIRST = dt.date(2027, 1, 1)
SETTLED = 35  # nights before anything is counted or planted
USUAL = config(history={"path": "none.sqlite"}, baseline={"history": "usual"}, gate={"max_drop": 0.01})


def period(counts, start):
    """From a matrix whose rows are actual and whose columns are predicted, then perhaps no answer.

    The rule reads no interval of a counted period, so there are none, which saves most of the time.
    """
    at, hits, k, items = np.nonzero(counts), np.diag(counts), len(counts), int(counts.sum())
    precision, recall = (
        np.column_stack([ratio(hits, base), np.full((k, 2), np.nan), base])
        for base in (counts.sum(0)[:k], counts.sum(1))
    )
    accuracy, labels = Estimate(float(hits.sum() / items)), tuple(map(str, range(k)))
    return Period(
        str(start), items, 1.0, accuracy, labels, precision, recall, np.column_stack([*at, counts[at] * 1.0])
    )


def periods(matrices):
    """One a day."""
    return [period(counts, FIRST + dt.timedelta(day)) for day, counts in enumerate(matrices)]


def nights(rng, days, rows, wobble=0.0, classes=5, mix=False, dip=0.0, likeness=0.0, loss=0.0):
    """A matrix for each day, of classes whose recalls run from 80% to 95%.

    Each recall wobbles by itself, and `likeness` is the correlation of that between neighbouring days.
    With `mix`, each class's share varies by about a third. `loss` comes off the recalls, day by class.
    """
    swings = rng.normal(size=(days, classes))
    for day in range(1, days):
        swings[day] = likeness * swings[day - 1] + np.sqrt(1 - likeness**2) * swings[day]
    weekend = (np.arange(days) + FIRST.weekday()) % 7 >= 5
    recalls = (
        np.resize([0.9, 0.95, 0.85, 0.92, 0.8], classes) + wobble * swings - dip * weekend[:, None] - loss
    )
    shares = rng.dirichlet([8] * classes, days) if mix else np.full((days, classes), 1 / classes)
    return [
        rng.multinomial(rows, (model(recall.clip(0, 1)) * share[:, None]).ravel()).reshape(classes, -1)
        for recall, share in zip(recalls, shares, strict=True)
    ]


def judged(counts, earlier, keys=USUAL):
    """A whole run of the compute stage, on the day after the last of the earlier periods."""
    day = (dt.date.fromisoformat(earlier[-1].start) - FIRST).days + 1 if earlier else 0
    return computed(len(counts), {"cells": cells(counts)}, keys, Past(periods=tuple(earlier)), day)


def replayed(matrices, max_drop=0.01):
    return Replay(Periods(periods(matrices), "day", 0.95), Rule(max_drop))


def false_alarms(rng, days=150, **keys):
    """The shares of nights that fail the gate, and that are called unusual, from the first that can."""
    replay = replayed(nights(rng, days, **keys))
    return np.mean(np.array(replay.decisions[7:]) == "fail"), replay.unusual[7:].mean()


def drop_is_caught(rng, classes=5, **keys):
    """Class 0 loses 5 points, on any day of the week. That night is a whole run of the compute stage."""
    loss = np.zeros((SETTLED + rng.integers(1, 8), classes))
    loss[-1, 0] = 0.05
    *earlier, tonight = nights(rng, len(loss), 100_000, classes=classes, loss=loss, **keys)
    return not judged(tonight, periods(earlier)).gate.passed


def slide_is_caught_on(rng, classes=5, **keys):
    """Class 0 loses 0.3 points a night."""
    loss = np.zeros((SETTLED + 25, classes))
    loss[SETTLED:, 0] = 0.003 * np.arange(1, 26)
    decisions = replayed(nights(rng, len(loss), 100_000, classes=classes, loss=loss, **keys)).decisions
    return [*decisions[SETTLED:], "fail"].index("fail") + 1


def shifts_in(matrices):
    return lasting_shifts(Periods(periods(matrices), "day", 0.95), np.arange(len(matrices)))


def claims_a_shift(rng, days=365, **keys):
    return bool(shifts_in(nights(rng, days, **keys)))


def step_is_dated(rng, metric, days=365, **keys):
    """Accuracy loses 5 points, or the recall of class 0 does, at least a fortnight from either end."""
    loss, at = np.zeros((days, 5)), int(rng.integers(14, days - 14))
    loss[at:, : 1 if metric == "recall" else 5] = 0.05
    found = [shift for shift in shifts_in(nights(rng, days, loss=loss, **keys)) if shift.metric == metric]
    return any(abs((dt.date.fromisoformat(shift.began) - FIRST).days - at) <= 2 for shift in found)


def flights(folder):
    """Each day's matrix, by its date in New York."""
    import pandas as pd

    log = pd.read_csv(folder / "flights_log" / "predictions.csv.gz")
    counts = log.groupby([log.time.str[:10], "actual", "predicted"]).size().unstack(fill_value=0)
    return {
        day: rows.droplevel(0).reindex(counts.columns, fill_value=0).to_numpy()
        for day, rows in counts.groupby(level=0)
    }


def flights_replayed(folder, max_drop):
    """The days called unusual, how many of the five worst are among them, and the days that fail."""
    year = Periods([period(counts, day) for day, counts in flights(folder).items()], "day", 0.95)
    replay = Replay(year, Rule(max_drop))
    worst = np.argsort(year.accuracy.value)[:5]
    return int(replay.unusual.sum()), int(replay.unusual[worst].sum()), replay.decisions.count("fail")


def seconds(days, classes):
    """For a whole run of the compute stage, with 100 items a class each night."""
    matrices = nights(np.random.default_rng(0), 30, 100 * classes, 0.005, classes)
    month = periods(matrices)
    earlier = [replace(month[day % 30], start=str(FIRST + dt.timedelta(day))) for day in range(days)]
    began = time.process_time()
    judged(matrices[0], earlier)
    return time.process_time() - began


def results(trial, trials):
    rng = np.random.default_rng(0)
    return np.array([trial(rng) for _ in range(trials)])


TRAFFIC = {"steady": {}, "shifting class shares": {"mix": True}, "a weekend dip of 3 points": {"dip": 0.03}}
WOBBLES = (0, 0.005, 0.01)


def gate_table(trials):
    print("| Traffic | Wobble | False alarms, 1,000 rows | 100,000 | Unusual | Drop caught | Slide: night |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for (name, traffic), wobble in product([*TRAFFIC.items(), ("10 classes", {"classes": 10})], WOBBLES):
        keys = traffic | {"wobble": wobble}
        small, large = (
            results(partial(false_alarms, rows=rows, **keys), trials // 8).mean(0) for rows in (1000, 100_000)
        )
        caught = results(partial(drop_is_caught, **keys), trials).mean()
        slide = np.median(results(partial(slide_is_caught_on, **keys), trials // 4))
        figures = f"{small[0]:.1%} | {large[0]:.1%} | {large[1]:.1%} | {caught:.1%} | {slide:g}"
        print(f"| {name} | {100 * wobble:g} | {figures} |", flush=True)


def shift_table(trials):
    print("\n| Rows | Likeness | A shift in a steady year | Step in accuracy dated | In one class |")
    print("|--:|--:|--:|--:|--:|")
    for rows, likeness in product((1000, 100_000), (0, 0.5, 0.8)):
        keys = {"rows": rows, "wobble": 0.01, "likeness": likeness}
        false = results(partial(claims_a_shift, **keys), trials).mean()
        overall, by_class = (
            results(partial(step_is_dated, metric=metric, **keys), trials // 2).mean()
            for metric in ("accuracy", "recall")
        )
        print(f"| {rows:,} | {likeness} | {false:.1%} | {overall:.0%} | {by_class:.0%} |", flush=True)


def unlabelled_nights(rng, days, rows, classes=5, wobble=0.05, weekend=1.0, change=None):
    """Volume and each answer's share vary by `wobble` of themselves, and confidence by a tenth of that.

    The shares fall off as 1/rank, and 3% get no answer. A weekend has `weekend` times the volume, and of
    the first answer. The last night has the `change`, one of CHANGES.
    """
    usual, found = (
        np.append(0.97 / np.arange(1, classes + 1) / np.sum(1 / np.arange(1, classes + 1)), 0.03),
        [],
    )
    for day in range(days):
        start, now = FIRST + dt.timedelta(day), change if day == days - 1 else None
        dip, shares = weekend if start.weekday() >= 5 else 1, usual * rng.lognormal(0, wobble, classes + 1)
        shares[[0, 1, -1]] *= dip, 2 if now == "answer" else 1, 3 if now == "no_answer" else 1
        items = rng.poisson(rows * dip * rng.lognormal(0, wobble) * (0.5 if now == "items" else 1))
        mean = rng.normal(0.85 - 0.05 * (now == "confidence"), np.hypot(wobble / 10, 0.15 / np.sqrt(items)))
        counts, labels = rng.multinomial(items, shares / shares.sum()), tuple(map(str, range(classes)))
        found.append(Answers(str(start), items, labels, counts * 1.0, Confidence(items, mean, 0.15**2)))
    return found


CHANGES = {
    "items": "Half the volume",
    "answer": "An answer doubles",
    "no_answer": "No-answers triple",
    "confidence": "Confidence falls by 0.05",
}
UNLABELLED = {
    "no wobble": {"wobble": 0},
    "wobble": {},
    "wobble, weekend dip": {"weekend": 0.6},
    "wobble, 200 classes": {"classes": 200},
}


def unusual_share(rng, days=150, **traffic):
    """Of the ordinary nights that have a usual range."""
    watch = Watch(unlabelled_nights(rng, days, **traffic), "day")
    return watch.sides[watch.judged].any(1).mean()


def change_is_seen(rng, change, **traffic):
    """On its first night, in the figure that changed, on any day of the week."""
    watch = Watch(unlabelled_nights(rng, 29 + rng.integers(7), change=change, **traffic), "day")
    return bool(watch.sides[-1, watch.names.index((change, "1" if change == "answer" else None))])


def unlabelled_table(trials):
    print(f"\n| No labels | Rows | False alarms | {' | '.join(CHANGES.values())} |\n|---{'|--:' * 6}|")
    for (name, traffic), rows in product(UNLABELLED.items(), (1000, 100_000)):
        false = results(partial(unusual_share, rows=rows, **traffic), trials // 10).mean()
        seen = (
            results(partial(change_is_seen, change=change, rows=rows, **traffic), trials // 5).mean()
            for change in CHANGES
        )
        print(f"| {name} | {rows:,} | {false:.1%} | {' | '.join(f'{n:.0%}' for n in seen)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--trials", type=int, default=200)
    parser.add_argument("--unlabelled", action="store_true", help="only the nights with no labels")
    arguments = parser.parse_args()
    unlabelled_table(trials := arguments.trials)
    if arguments.unlabelled:
        return
    gate_table(trials)
    shift_table(trials)
    if folder := os.environ.get("REPORTGEN_TEST_DATA"):
        print("\n| flights_log, max_drop | Unusual | Of the five worst | Failed |\n|--:|--:|--:|--:|")
        for limit in (0.01, 0.02):
            print(f"| {limit} | {' | '.join(map(str, flights_replayed(Path(folder), limit)))} |")
    print("\n| Periods | Classes | Seconds |\n|--:|--:|--:|")
    for days, classes in product((365, 3650), (10, 1000)):
        print(f"| {days:,} | {classes:,} | {seconds(days, classes):.1f} |", flush=True)


if __name__ == "__main__":
    main()
