"""What the history adds: a real change since the last run, a lasting fall, a shift in volume or mix."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import stdtr

from reportgen.compute.compare.unpaired import same_classes
from reportgen.compute.stats.intervals import SLACK, Rates, ratio
from reportgen.compute.stats.significance import holm, two_proportion_p, upper_tail
from reportgen.result import Result
from reportgen.result.periods import PastClass, PastRun, Run, Series, Signal, Trend
from reportgen.result.values import Estimate
from reportgen.tally import Flags, Floats

CLASSES_SHOWN = 4
# The three kinds of test share one night's 5% chance of a false signal.
ALPHA_STEP = 0.03
ALPHA_FALL = 0.01
ALPHA_MIX = 0.01
RUNS_FOR_A_FALL = 5
STEP_ADVANTAGE = 4  # how much better than a line, in variances, a step must fit to be called one
LEAST_CHANGE = 0.01
LEAST_MIX_CHANGE = 0.02
VOLUME_FACTOR = 1.3
VOLUME_RUNS = 14
ABSENT = PastClass(0, 0, Estimate(), Estimate())

Name = tuple[str, str | None]  # a metric, and its class


def as_past(result: Result) -> PastRun:
    about, passed = result.report, result.gate.passed if result.gate else None
    classes = {
        row.label: PastClass(row.support, row.predicted, row.precision, row.recall) for row in result.classes
    }
    run = Run(about.date, about.model, result.items, passed)
    return PastRun(run, not result.basis.exact, result.overall.accuracy, classes)


def trend(result: Result, earlier: Sequence[PastRun]) -> Trend:
    labels = [row.label for row in result.classes]
    runs = [*(_respelt(run, labels) for run in earlier), as_past(result)]
    found = signals(runs, result.report.interval_level)
    by_f1 = sorted((row for row in result.classes if row.support), key=lambda row: row.f1.value or 0)
    wanted = [*(signal.label for signal in found), result.report.positive, *(row.label for row in by_f1)]
    shown = [label for label in dict.fromkeys(wanted) if label is not None and label in runs[-1].classes]
    series = (
        Series(*name, tuple(_point(run, name)[0] for run in runs)) for name in _names(shown[:CLASSES_SHOWN])
    )
    return Trend(tuple(run.run for run in runs), tuple(series), tuple(found))


def signals(runs: Sequence[PastRun], level: float) -> list[Signal]:
    """What stands out in the last of these runs, the largest fall first."""
    if len(runs) < 2:
        return []
    names, dates = _names(list(runs[-1].classes)), [run.run.date for run in runs]
    value, n = np.array([_measured(run, names, level) for run in runs]).swapaxes(0, 1)
    steps = list(_steps(names, value, n, dates[-2]))
    stepped = {(signal.metric, signal.label) for signal in steps}
    falls = [row for row in _falls(names, value, n, dates) if (row.metric, row.label) not in stepped]
    changes = sorted(steps + falls, key=lambda signal: signal.after - signal.before)
    return [*changes, *_volume(runs), *_mix(runs[-2], runs[-1])]


def _respelt(run: PastRun, labels: Sequence[str]) -> PastRun:
    ours = {theirs: label for label, theirs in same_classes(labels, run.classes).items()}
    return replace(run, classes={ours.get(label, label): own for label, own in run.classes.items()})


def _names(labels: Sequence[str]) -> list[Name]:
    return [("accuracy", None), *((metric, label) for label in labels for metric in ("precision", "recall"))]


def _point(run: PastRun, name: Name) -> tuple[Estimate, float | None]:
    metric, label = name
    if label is None:
        return run.accuracy, run.run.items
    own = run.classes.get(label, ABSENT)
    return (own.precision, own.predicted) if metric == "precision" else (own.recall, own.support)


def _measured(run: PastRun, names: Sequence[Name], level: float) -> tuple[Floats, Floats]:
    """Each rate, and the number of items behind it: 0 where it is undefined."""
    points, items = zip(*(_point(run, name) for name in names), strict=True)
    rates = Rates.of(points, np.array(items, float))
    n = rates.sized_by_width(level).n if run.estimated else rates.n
    return np.nan_to_num(rates.value), np.where(np.isnan(rates.value), 0, np.nan_to_num(n))


def _changed(before: Floats, n_before: Floats, after: Floats, n_after: Floats, alpha: float) -> Flags:
    p = two_proportion_p(before, n_before, after, n_after)
    return holm(2 * np.minimum(p, 1 - p), alpha)


def _steps(names: Sequence[Name], value: Floats, n: Floats, since: str) -> Iterator[Signal]:
    large = np.abs(value[-1] - value[-2]) >= LEAST_CHANGE - SLACK
    for at in np.flatnonzero(_changed(value[-2], n[-2], value[-1], n[-1], ALPHA_STEP) & large).tolist():
        before, after = float(value[-2, at]), float(value[-1, at])
        yield Signal("drop" if after < before else "rise", *names[at], before, after, since)


@dataclass(frozen=True)
class _Fit:
    """Each rate's weighted regression on one shape over the runs."""

    p: Floats  # for a fall
    scatter: Floats  # the variance, per item, that the fit leaves; no less than chance gives
    residual: Floats
    first: Floats
    last: Floats

    @classmethod
    def of(cls, shape: Floats, value: Floats, n: Floats) -> "_Fit":
        """A fall must beat both chance (Cochran and Armitage's test) and the scatter between runs."""
        x = shape[:, None] - ratio(shape @ n, n.sum(0))
        mean, spread = ratio((n * value).sum(0), n.sum(0)), (n * x**2).sum(0)
        slope = ratio((n * x * value).sum(0), spread)
        residual, freedom = (n * (value - mean - slope * x) ** 2).sum(0), np.count_nonzero(n, axis=0) - 2
        scatter, chance = ratio(residual, freedom), mean * (1 - mean)
        by_scatter = stdtr(freedom, slope * np.sqrt(spread / np.maximum(scatter, 1e-30)))
        p = np.maximum(upper_tail(-slope, ratio(chance, spread)), by_scatter)
        first, last = (np.clip(mean + slope * x[end], 0, 1) for end in (0, -1))
        return cls(np.nan_to_num(p, nan=1), np.fmax(scatter, chance), residual, first, last)


def _falls(names: Sequence[Name], value: Floats, n: Floats, dates: Sequence[str]) -> Iterator[Signal]:
    """A slow decline, or a step down before the last run that has lasted."""
    if len(dates) < RUNS_FOR_A_FALL:
        return
    time, starts = np.arange(len(dates), dtype=np.float64), range(2, len(dates) - 1)
    line = _Fit.of(time, value, n)
    steps = [_Fit.of((time >= start).astype(np.float64), value, n) for start in starts]
    p_steps = np.array([step.p for step in steps])
    p = 2 * np.minimum(line.p, len(steps) * p_steps.min(0))  # half of the allowance for row shape
    third = max(2, len(dates) // 3)
    fell = holm(p, ALPHA_FALL) & (np.count_nonzero(n, axis=0) >= RUNS_FOR_A_FALL)
    for at in np.flatnonzero(fell).tolist():
        best = int(np.nanargmin([step.residual[at] for step in steps]))
        step, counted = steps[best], np.flatnonzero(n[:, at])
        if line.residual[at] - step.residual[at] > STEP_ADVANTAGE * step.scatter[at]:
            fit, since = step, dates[starts[best] - 1]
            signal = Signal("drop", *names[at], float(step.first[at]), float(step.last[at]), since)
        else:
            ends = counted[:third], counted[-third:]
            before, after = (float(np.average(value[end, at], weights=n[end, at])) for end in ends)
            fit, signal = line, Signal("decline", *names[at], before, after, dates[counted[0]])
        latest = value[counted[-1], at], n[counted[-1], at]
        noise = 2 * np.sqrt(fit.last[at] * (1 - fit.last[at]) / latest[1])
        recovered = latest[0] > max(fit.last[at] + noise, (signal.before + signal.after) / 2)
        if signal.before - signal.after >= LEAST_CHANGE - SLACK and not recovered:
            yield signal


def _volume(runs: Sequence[PastRun]) -> Iterator[Signal]:
    """Well away from the usual, and outside all that two weeks saw, so that weekends do not count."""
    recent, now = [run.run.items for run in runs[-VOLUME_RUNS - 1 : -1]], runs[-1].run.items
    usual = float(np.median(recent))
    is_far = not usual / VOLUME_FACTOR <= now <= usual * VOLUME_FACTOR and abs(now - usual) > 4 * usual**0.5
    if is_far and not 0.9 * min(recent) <= now <= 1.1 * max(recent):
        yield Signal("volume", "items", None, usual, now, runs[-2].run.date)


def _mix(before: PastRun, now: PastRun) -> Iterator[Signal]:
    """By true class; where those are estimates, by the model's answers, which are counted."""
    metric = "predicted" if before.estimated or now.estimated else "support"
    labels = list(now.classes | before.classes)
    n_a, n_b = (np.full(len(labels), float(run.run.items)) for run in (before, now))
    a, b = (
        np.array([getattr(run.classes.get(label, ABSENT), metric) for label in labels], float) / run.run.items
        for run in (before, now)
    )
    large = (np.abs(a - b) >= LEAST_MIX_CHANGE - SLACK) | (np.maximum(a, b) >= 2 * np.minimum(a, b))
    shifted = np.flatnonzero(_changed(a, n_a, b, n_b, ALPHA_MIX) & large)
    for at in sorted(shifted, key=lambda at: -abs(a[at] - b[at])):
        yield Signal("mix", metric, labels[at], float(a[at]), float(b[at]), before.run.date)
