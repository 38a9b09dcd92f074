"""The history: what it calls out, and a chart of each rate over the runs."""

import datetime as dt
from collections.abc import Iterator
from itertools import pairwise

from reportgen.narrate import figures
from reportgen.narrate.axes import rate_axis
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Axis, Finding, Line, Plot, Section
from reportgen.result.periods import Signal, Trend

FALLS = ("drop", "decline")


def section(story: Story) -> Section | None:
    words, trend = story.words, story.result.history
    if not trend or len(trend.runs) < 2:
        return None
    kinds = {signal.kind for signal in trend.signals}
    kind = next((kind for kind in (*FALLS, "rise", "volume", "mix") if kind in kinds), "steady")
    signals, more = story.first(trend.signals, 8, 50)
    labels = dict.fromkeys(series.label for series in trend.series if series.label is not None)
    return Section(
        "trends",
        words(f"trends.heading.{kind}", n=len(trend.runs)),
        lead=words.joined(_lead(story, trend)),
        signals=[*(_worded(story, signal) for signal in signals), *more],
        overall=_plot(story, trend, None),
        classes=[_plot(story, trend, label) for label in labels],
    )


def news(story: Story) -> list[Sentence]:
    """The worst fall, and on a first night the reason why there is no trend."""
    if not (trend := story.result.history):
        return []
    if len(trend.runs) == 1:
        return [story.words("trends.first")]
    falls = [signal for signal in trend.signals if signal.kind in FALLS]
    if not falls:
        return [] if story.result.comparison or trend.signals else [story.words("trends.no_news")]
    comparison, gate = story.result.comparison, story.result.gate
    is_compared = comparison and comparison.date == falls[0].since and falls[0].kind == "drop"
    return [] if is_compared and gate and not gate.passed else [_worded(story, falls[0])]


def findings(story: Story) -> Iterator[Finding]:
    signals = story.result.history.signals if story.result.history else ()
    in_news = news(story)
    for kind in ("decline", "volume", "mix"):
        signal = next((signal for signal in signals if signal.kind == kind), None)
        if signal and (text := _worded(story, signal)) not in in_news:
            stake = abs(signal.after - signal.before) / (story.result.items if kind == "volume" else 1)
            yield Finding(stake, text, "trends", signal.label, urgent=True)


def _lead(story: Story, trend: Trend) -> Iterator[Sentence]:
    words = story.words
    yield words("trends.lead", n=len(trend.runs), since=words.date(trend.runs[0].date))
    if failed := sum(run.passed is False for run in trend.runs):
        yield words("trends.failed", n=failed)
    changed = [now for before, now in pairwise(trend.runs) if now.model != before.model]
    if changed and changed[-1].model:
        yield words("trends.model", model=changed[-1].model, date=words.date(changed[-1].date))
    if len({series.label for series in trend.series}) - 1 < len(story.classes):
        yield words("trends.some_classes")


def _worded(story: Story, signal: Signal) -> Sentence:
    words = story.words
    if signal.kind == "volume":
        key = "trends.fewer" if signal.after < signal.before else "trends.more"
        return words(key, before=figures.count(signal.before), after=figures.count(signal.after))
    before, after = (figures.percent(rate, places=1) for rate in (signal.before, signal.after))
    if signal.kind == "mix":
        return words(f"trends.mix_{signal.metric}", name=story.name(signal.label), before=before, after=after)
    return words(
        f"trends.{signal.kind}",
        subject=story.subject(signal.metric, signal.label),
        before=before,
        after=after,
        points=story.points(signal.after - signal.before),
        since=words.date(signal.since),
    )


def _plot(story: Story, trend: Trend, label: str | None) -> Plot:
    """A class's rates over the runs; with no label, the accuracy."""
    title = story.subject("accuracy", None) if label is None else story.title(label, 26)
    series, wide = [line for line in trend.series if line.label == label], label is None
    days = tuple(float(dt.date.fromisoformat(run.date).toordinal()) for run in trend.runs)
    values = [
        value for line in series for point in line.points for value in (point.low, point.value, point.high)
    ]
    return Plot(
        title,
        story.words("trends.alt", title=title, n=len(days)),
        _date_axis(story, days, 7 if wide else 3),
        rate_axis("", values),
        tuple(
            Line("" if wide else story.words(f"trends.line_{line.metric}"), days, line.points, dotted=True)
            for line in series
        ),
        wide=wide,
    )


def _date_axis(story: Story, days: tuple[float, ...], most_steps: int) -> Axis:
    step = -(-int(days[-1] - days[0]) // most_steps) or 1
    ticks = tuple(
        (float(day), story.words.date(dt.date.fromordinal(day).isoformat(), short=True))
        for day in range(int(days[-1]), int(days[0]) - 1, -step)
    )
    return Axis("", days[0], max(days[-1], days[0] + 1), ticks)
