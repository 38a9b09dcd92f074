"""The history: what it calls out, and a chart of each rate over the runs."""

import datetime as dt
from collections.abc import Iterator, Sequence

from reportgen.narrate import figures
from reportgen.narrate.axes import rate_axis
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Axis, Finding, Line, Plot, Section, Text
from reportgen.result import Series, Signal, Trend

FALLS = ("drop", "decline")


def section(story: Story) -> Section | None:
    words, trend = story.words, story.result.history
    if not trend or len(trend.runs) < 2:
        return None
    kinds = {signal.kind for signal in trend.signals}
    kind = next((each for each in (*FALLS, "rise", "volume", "mix") if each in kinds), "steady")
    signals, more = story.first(trend.signals, 8, 50)
    labels = list(dict.fromkeys(own.label for own in trend.series if own.label is not None))
    overall = [own for own in trend.series if own.label is None]
    return Section(
        "trends",
        words(f"trends.heading.{kind}", n=len(trend.runs)),
        {
            "lead": words.joined(_lead(story, trend)),
            "signals": [*(_worded(story, signal) for signal in signals), *more],
            "overall": _plot(story, trend, story.subject("accuracy", None), overall, wide=True),
            "classes": [
                _plot(
                    story, trend, story.title(label, 26), [own for own in trend.series if own.label == label]
                )
                for label in labels
            ],
        },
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
    told = news(story)
    for kind in ("decline", "volume", "mix"):
        signal = next((own for own in signals if own.kind == kind), None)
        if signal and (text := _worded(story, signal)) not in told:
            stake = abs(signal.after - signal.before) / (story.result.items if kind == "volume" else 1)
            yield Finding(stake, text, "trends", signal.label, urgent=True)


def _lead(story: Story, trend: Trend) -> Iterator[Sentence]:
    words = story.words
    yield words("trends.lead", n=len(trend.runs), since=words.date(trend.runs[0].date))
    if failed := sum(run.passed is False for run in trend.runs):
        yield words("trends.failed", n=failed)
    changed = [
        now for before, now in zip(trend.runs, trend.runs[1:], strict=False) if now.model != before.model
    ]
    if changed and changed[-1].model:
        yield words("trends.model", model=changed[-1].model, date=words.date(changed[-1].date))
    if len({own.label for own in trend.series}) - 1 < len(story.classes):
        yield words("trends.some_classes")


def _worded(story: Story, signal: Signal) -> Sentence:
    words = story.words
    if signal.kind == "volume":
        key = "trends.fewer" if signal.after < signal.before else "trends.more"
        return words(key, before=figures.count(signal.before), after=figures.count(signal.after))
    before, after = (figures.percent(each, places=1) for each in (signal.before, signal.after))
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


def _plot(story: Story, trend: Trend, title: Text, series: Sequence[Series], wide: bool = False) -> Plot:
    days = tuple(float(dt.date.fromisoformat(run.date).toordinal()) for run in trend.runs)
    step = -(-int(days[-1] - days[0]) // (7 if wide else 3)) or 1
    ticks = tuple(
        (float(day), story.words.date(dt.date.fromordinal(day).isoformat(), short=True))
        for day in range(int(days[-1]), int(days[0]) - 1, -step)
    )
    values = [
        value for own in series for point in own.points for value in (point.low, point.value, point.high)
    ]
    return Plot(
        title,
        story.words("trends.alt", title=title, n=len(days)),
        Axis("", days[0], max(days[-1], days[0] + 1), ticks),
        rate_axis("", values),
        tuple(
            Line("" if wide else story.words(f"trends.line_{own.metric}"), days, own.points, dotted=True)
            for own in series
        ),
        wide=wide,
    )
