"""In: periods, oldest first, from wherever. Out: what is usual, what was not, and what lasted."""

import datetime as dt
from collections.abc import Sequence

import numpy as np

from reportgen.compute.stats.intervals import defined
from reportgen.compute.timeline.periods import Periods
from reportgen.compute.timeline.replay import READY, Replay
from reportgen.compute.timeline.shifts import lasting_shifts
from reportgen.compute.timeline.signals import signals
from reportgen.config.dates import later
from reportgen.result import Result
from reportgen.result.past import Period
from reportgen.result.periods import Reference, Run, Series, Timeline, TimelinePeriod, Trend
from reportgen.result.values import RUNS_SHOWN, Estimate

CLASSES_SHOWN = 4
RATES = ("precision", "recall")


def timeline(
    replay: Replay, wanted: Sequence[str], zone: str | None = None, most: int | None = None
) -> Timeline:
    """Of the last `most` periods, or all. After the classes that changed, those `wanted` get a series."""
    periods, first = replay.periods, max(0, len(replay.periods) - most) if most else 0
    rows = np.flatnonzero(~replay.pending & (periods.accuracy.n > 0))
    rows = rows[rows >= first]
    shifts = lasting_shifts(periods, rows) if len(rows) else []
    found = signals(replay, shifts)
    changed = [signal.label for signal in found if signal.label in periods.each[-1].labels]
    shown = list(dict.fromkeys([*filter(None, changed), *wanted]))[:CLASSES_SHOWN]
    series = [Series(metric, label, _points(periods, metric, label)) for label in shown for metric in RATES]
    listed = _listed(replay)[first:]
    return Timeline(
        periods.every, zone, listed, tuple(shifts), _reference(replay), tuple(found), tuple(series)
    )


def trend(result: Result, runs: Sequence[Period]) -> Trend | None:
    """The `history` field: the last runs of the result's timeline."""
    if not (found := result.timeline):
        return None
    runs, passed = runs[-RUNS_SHOWN:], result.gate.passed if result.gate else None
    listed = [Run(run.start, run.model, run.items, passed if run is runs[-1] else run.passed) for run in runs]
    accuracy = Series("accuracy", None, tuple(run.accuracy for run in runs))
    released = [signal for signal in found.signals if signal.metric != "restated_accuracy"]
    return Trend(tuple(listed), (accuracy, *found.series), tuple(released))


def _listed(replay: Replay) -> tuple[TimelinePeriod, ...]:
    is_gated = replay.rule.max_drop is not None
    columns = replay.unusual.tolist(), replay.band.estimates(), replay.decisions, replay.pending.tolist()
    return tuple(
        TimelinePeriod(
            period.start, period.items, period.labelled_share, period.accuracy, unusual,
            None if band.low is None else band, decision if is_gated else None, period.passed, pending,
            period.accepted,
        )
        for period, unusual, band, decision, pending in zip(replay.periods.each, *columns, strict=True)
    )  # fmt: skip


def _reference(replay: Replay) -> Reference:
    periods, starts = replay.periods, [replay.periods.starts[t] for t in replay.reference]
    ready_on = None
    if not replay.ready:
        missing = READY - len(starts) + (not replay.usable[-1])
        ready_on = later(dt.date.fromisoformat(periods.starts[-1]), missing, periods.every).isoformat()
    first, last = (starts[0], starts[-1]) if starts else (None, None)
    return Reference(len(starts), first, last, ready_on, defined(replay.usual_share[-1]))


def _points(periods: Periods, metric: str, label: str) -> tuple[Estimate, ...]:
    recent = range(len(periods))[-RUNS_SHOWN:]
    return tuple(periods.estimate(t, metric, periods.labels.index(label)) for t in recent)
