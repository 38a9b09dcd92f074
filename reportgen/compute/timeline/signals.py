"""What stands out in the last period: a rate, the number of items, or the mix of classes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from reportgen.compute.stats.intervals import SLACK, defined, ratio
from reportgen.compute.stats.significance import holm
from reportgen.compute.stats.usual import usual_counts, usual_rates
from reportgen.compute.timeline.periods import Name, Periods
from reportgen.compute.timeline.replay import BAND_ALPHA, LEAST_CHANGE, Replay
from reportgen.compute.timeline.standing import Standing
from reportgen.result.periods import LastingShift, Signal
from reportgen.result.values import RUNS_SHOWN
from reportgen.tally import Floats, Ints

MIX_ALPHA = 0.01
LEAST_MIX_CHANGE = 0.02
VOLUME_FACTOR = 1.3


def signals(replay: Replay, shifts: Sequence[LastingShift]) -> list[Signal]:
    """The largest fall first, then volume and the mix."""
    if not (standing := replay.standing):
        return []
    if replay.pending[-1]:
        return list(_volume(standing))
    now = {(signal.metric, signal.label): signal for signal in _changes(replay, standing)}
    for signal in _in_force(replay, standing, shifts, now):
        now[signal.metric, signal.label] = signal
    changes = sorted(now.values(), key=lambda signal: signal.after - signal.before)
    return [*(_with_items(replay.periods, signal) for signal in changes), *_volume(standing), *_mix(standing)]


def _changes(replay: Replay, standing: Standing) -> Iterator[Signal]:
    periods, centre, value = replay.periods, standing.usual.centre, standing.value
    limit = min(replay.rule.limit, LEAST_CHANGE)
    columns = np.append(standing.drops(limit), standing.rises(LEAST_CHANGE)).tolist()
    # Before there is a band, a change in accuracy is told by the gate's test.
    is_unusual = replay.unusual[-1] or (
        not replay.ready and 0 in columns and abs(standing.change[-1]) > limit
    )
    if not (columns or is_unusual):
        return
    rows = np.arange(standing.reference[0] + 1, len(periods))
    rows = rows[~replay.pending[rows]]
    if is_unusual:
        signal = _dated(periods, ("accuracy", None), rows, periods.accuracy.value[rows], centre[-1])
        by_mix = None if periods.multi_label else defined(standing.change[-1] - standing.change[0])
        yield replace(signal, by_mix=by_mix)
    names, restated = periods.names(), standing.yardstick.mix.restated(rows).value
    names[0] = "restated_accuracy", None
    for at in columns:
        if at or not (is_unusual and (value[-1] < centre[-1]) == (value[0] < centre[0])):
            yield _dated(periods, names[at], rows, restated[:, at], centre[at])


def _dated(periods: Periods, name: Name, rows: Ints, values: Floats, usual: float) -> Signal:
    """It began where the values came to lie nearer to the last one than to the usual, and stayed so."""
    now = float(values[-1])
    nearer = np.nan_to_num((values - (usual + now) / 2) / (now - usual)).clip(-0.5, 0.2)
    began = int(rows[::-1][np.argmax(np.cumsum(nearer[::-1]))])
    dates = periods.starts[began - 1], periods.starts[began]
    return Signal("drop" if now < usual else "rise", *name, float(usual), now, *dates)


def _in_force(
    replay: Replay, standing: Standing, shifts: Sequence[LastingShift], now: dict[Name, Signal]
) -> Iterator[Signal]:
    """Each figure's latest shift, unless it is old, accepted or mended, or has since been far outdone."""
    periods = replay.periods
    columns = {name: at for at, name in enumerate(periods.names())} | {("accuracy", None): -1}
    for name, shift in {(shift.metric, shift.label): shift for shift in shifts}.items():
        t, change = periods.starts.index(shift.began), shift.after - shift.before
        progress = (standing.value[columns[name]] - shift.before) / change
        if name in now:
            is_news = (now[name].after - now[name].before) * change > 0 and progress < 2
        else:
            is_open = replay.level_began == 0 or t > replay.level_began
            is_news = is_open and progress > 0.25 and (shift.gradual or t > len(periods) - RUNS_SHOWN)
        if is_news and not (shift.gradual and change > 0):
            yield Signal(
                "decline" if shift.gradual else "drop" if change < 0 else "rise", *name, shift.before,
                shift.after, periods.starts[max(t - 1, 0)], shift.began, lasting=True, by_mix=shift.by_mix,
            )  # fmt: skip


def _with_items(periods: Periods, signal: Signal) -> Signal:
    if signal.label is None:
        base = periods.population[-1]
    else:
        counts = periods.predicted if signal.metric == "precision" else periods.actual
        base = counts[-1, periods.labels.index(signal.label)]
    return replace(signal, items=defined(base * abs(signal.after - signal.before)))


def _volume(standing: Standing) -> Iterator[Signal]:
    periods, rows = standing.periods, standing.reference
    now, usual = periods.seen[-1], usual_counts(periods.seen[rows, None], periods.alike(rows, standing.t))
    off = abs(np.log(np.maximum(now, 0.5)) - usual.centre[0])
    if off > max(usual.reach(BAND_ALPHA)[0], np.log(VOLUME_FACTOR)):
        before = float(np.exp(usual.centre[0]).round())
        yield Signal("volume", "items", None, before, float(now), periods.starts[-2], periods.starts[-1])


def _mix(standing: Standing) -> Iterator[Signal]:
    """By true class; where those are estimates, by the model's answers, which are counted."""
    periods, rows = standing.periods, np.append(standing.reference, standing.t)
    by_answer = periods.estimated[rows].any()
    counts = (periods.predicted if by_answer else periods.actual)[rows]
    totals = periods.population[rows, None]
    # Items that come in groups vary more in their mix, as they do in their accuracy.
    shares, sizes = ratio(counts, totals), np.broadcast_to(periods.accuracy.n[rows, None], counts.shape)
    usual = usual_rates(shares[:-1], sizes[:-1], sizes[-1], periods.alike(standing.reference, standing.t))
    before, now = usual.centre, shares[-1]
    large = np.abs(now - before) >= LEAST_MIX_CHANGE - SLACK
    large |= np.maximum(before, now) >= 2 * np.minimum(before, now)
    p = usual.p_fall(now)
    p = usual.p_confirmed(now, p, np.minimum(p, 1 - p) < MIX_ALPHA)
    shifted = np.flatnonzero(holm(2 * np.minimum(p, 1 - p), MIX_ALPHA) & large)
    for c in sorted(shifted, key=lambda c: -abs(now[c] - before[c])):
        metric, (since, began) = "predicted" if by_answer else "support", periods.starts[-2:]
        yield Signal("mix", metric, periods.labels[c], float(before[c]), float(now[c]), since, began)
