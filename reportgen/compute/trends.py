"""What the history adds: a real change since the last run, a slow decline, a shift in volume or mix."""

from collections.abc import Iterator, Sequence

import numpy as np

from reportgen.compute.comparison import stacked
from reportgen.compute.intervals import Rates, ratio, z_for
from reportgen.compute.significance import ALPHA, holm, two_proportion_p, upper_tail
from reportgen.result import Estimate, PastClass, PastRun, Result, Run, Series, Signal, Trend
from reportgen.tally import Floats

RUNS_SHOWN = 30
CLASSES_SHOWN = 4
RUNS_FOR_A_DECLINE = 5
LEAST_CHANGE = 0.01
LEAST_MIX_CHANGE = 0.02
VOLUME_FACTOR = 1.3
ABSENT = PastClass(0, 0, Estimate(), Estimate())

Name = tuple[str, str | None]  # a metric, and its class


def as_past(result: Result) -> PastRun:
    run = Run(
        result.report.date, result.report.model, result.items, result.gate.passed if result.gate else None
    )
    classes = {
        each.label: PastClass(each.support, each.predicted, each.precision, each.recall)
        for each in result.classes
    }
    return PastRun(
        run, result.spot_check is not None or result.report.weighted, result.overall.accuracy, classes
    )


def trend(result: Result, earlier: Sequence[PastRun]) -> Trend:
    runs, labels = [*earlier, as_past(result)], [each.label for each in result.classes]
    names: list[Name] = [
        ("accuracy", None),
        *((metric, label) for label in labels for metric in ("precision", "recall")),
    ]
    signals: list[Signal] = []
    if earlier:
        rates = [_rates(run, names, result.report.interval_level) for run in runs]
        value, n = np.array([each.value for each in rates]), np.array([each.n for each in rates])
        signals = list(_steps(names, value, n, runs[-2].run.date))
        stepped = {(signal.metric, signal.label) for signal in signals}
        signals += [
            each
            for each in _declines(names, value, n, runs[0].run.date)
            if (each.metric, each.label) not in stepped
        ]
        signals.sort(key=lambda signal: signal.after - signal.before)
        signals += [*_volume(runs), *_mix(labels, runs[-2], runs[-1])]
    by_f1 = sorted((each for each in result.classes if each.support), key=lambda each: each.f1.value or 0)
    wanted = [*(signal.label for signal in signals), result.report.positive, *(each.label for each in by_f1)]
    shown = list(dict.fromkeys(label for label in wanted if label is not None))[:CLASSES_SHOWN]
    charted: list[Name] = [
        names[0],
        *((metric, label) for label in shown for metric in ("precision", "recall")),
    ]
    series = (Series(*name, tuple(_point(run, name)[0] for run in runs)) for name in charted)
    return Trend(tuple(run.run for run in runs), tuple(series), tuple(signals))


def _point(run: PastRun, name: Name) -> tuple[Estimate, float | None]:
    metric, label = name
    if label is None:
        return run.accuracy, run.run.items
    own = run.classes.get(label, ABSENT)
    return (own.precision, own.predicted) if metric == "precision" else (own.recall, own.support)


def _rates(run: PastRun, names: list[Name], level: float) -> Rates:
    points = [_point(run, name) for name in names]
    rates = stacked([point[0] for point in points], [point[1] for point in points])
    if not run.estimated:
        return rates
    # An estimate is worth as many items as would give a plain proportion the same interval.
    middle, half = (rates.low + rates.high) / 2, (rates.high - rates.low) / 2
    return Rates(
        rates.value,
        rates.low,
        rates.high,
        np.fmin(rates.n, ratio(z_for(level) ** 2 * middle * (1 - middle), half**2)),
    )


def _steps(names: list[Name], value: Floats, n: Floats, since: str) -> Iterator[Signal]:
    p = two_proportion_p(value[-2], n[-2], value[-1], n[-1])
    for at in np.flatnonzero(
        holm(2 * np.minimum(p, 1 - p)) & (np.abs(value[-1] - value[-2]) >= LEAST_CHANGE)
    ):
        before, after = float(value[-2, at]), float(value[-1, at])
        yield Signal("drop" if after < before else "rise", *names[at], before, after, since)


def _declines(names: list[Name], value: Floats, n: Floats, since: str) -> Iterator[Signal]:
    """Cochran and Armitage's test for a trend, allowing for more night-to-night scatter than chance gives."""
    n = np.where(np.isnan(value), 0, np.nan_to_num(n))
    value, runs = np.nan_to_num(value), np.count_nonzero(n, axis=0)
    time = np.arange(len(value), dtype=np.float64)[:, None]
    time = time - ratio((n * time).sum(0), n.sum(0))
    mean, spread = ratio((n * value).sum(0), n.sum(0)), (n * time**2).sum(0)
    slope = ratio((n * time * value).sum(0), spread)
    scatter = ratio((n * (value - mean - slope * time) ** 2).sum(0), runs - 2)
    p = upper_tail(-slope, ratio(np.fmax(mean * (1 - mean), scatter), spread))
    first, last = (np.clip(mean + slope * time[end], 0, 1) for end in (0, -1))
    # Half the usual allowance: this test is made afresh every night on mostly the same runs.
    for at in np.flatnonzero(
        holm(p, ALPHA / 2) & (runs >= RUNS_FOR_A_DECLINE) & (first - last >= LEAST_CHANGE)
    ):
        third = max(2, len(value) // 3)
        before, after = (
            ratio((n * value)[part, at].sum(), n[part, at].sum())
            for part in (slice(third), slice(-third, None))
        )
        if before > after:
            yield Signal("decline", *names[at], float(before), float(after), since)


def _volume(runs: list[PastRun]) -> Iterator[Signal]:
    """Well away from the usual, and outside all that the last two weeks saw, so that weekends do not count."""
    recent, now = [run.run.items for run in runs[-15:-1]], runs[-1].run.items
    usual = float(np.median(recent))
    is_far = not usual / VOLUME_FACTOR <= now <= usual * VOLUME_FACTOR and abs(now - usual) > 4 * usual**0.5
    if is_far and not 0.9 * min(recent) <= now <= 1.1 * max(recent):
        yield Signal("volume", "items", None, usual, now, runs[-2].run.date)


def _mix(labels: list[str], before: PastRun, now: PastRun) -> Iterator[Signal]:
    """By true class; where those are estimates, by the model's answers, which are counted."""
    metric = "predicted" if before.estimated or now.estimated else "support"
    sizes = [np.full(len(labels), float(run.run.items)) for run in (before, now)]
    a, b = (
        np.array([getattr(run.classes.get(label, ABSENT), metric) for label in labels], float) / run.run.items
        for run in (before, now)
    )
    p = two_proportion_p(a, sizes[0], b, sizes[1])
    large = (np.abs(a - b) >= LEAST_MIX_CHANGE) | (np.maximum(a, b) >= 2 * np.minimum(a, b))
    for at in sorted(
        np.flatnonzero(holm(2 * np.minimum(p, 1 - p)) & large), key=lambda at: -abs(a[at] - b[at])
    ):
        yield Signal("mix", metric, labels[at], float(a[at]), float(b[at]), before.run.date)
