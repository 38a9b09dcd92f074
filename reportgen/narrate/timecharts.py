"""The timeline as charts and as a table."""

import datetime as dt
from collections.abc import Sequence

from reportgen.narrate import figures
from reportgen.narrate.axes import date_axis, rate_axis
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Entry, Line, Mark, MarkKind, Plot, Table, Value
from reportgen.result.periods import Reference, Timeline, TimelinePeriod
from reportgen.result.traffic import Traffic
from reportgen.result.values import Estimate

DOTTED = 45  # more periods than this are drawn as a bare line


def timeline_of(story: Story) -> Timeline | None:
    """A result that was stored without a timeline has its trend stand in, with no usual range."""
    if story.result.timeline or not (trend := story.result.history):
        return story.result.timeline
    accuracy, *series = trend.series
    periods = tuple(
        TimelinePeriod(run.date, run.items, 1, point, False, passed=run.passed)
        for run, point in zip(trend.runs, accuracy.points, strict=True)
    )
    return Timeline(
        "day", None, periods, (), Reference(0, None, None, None, None), trend.signals, tuple(series)
    )


def in_periods(story: Story, timeline: Timeline | Traffic, key: str, /, **params: object) -> Sentence:
    """A message that speaks of days, weeks or months."""
    period, periods = (story.words(f"trends.{noun}.{timeline.every}") for noun in ("period", "periods"))
    return story.words(key, period=period, periods=periods, **params)


def marks(story: Story, timeline: Timeline, period: TimelinePeriod) -> list[MarkKind]:
    """What stands out about that period. A recorded gate counts before one that was worked out since."""
    passed = story.result.passed if period is timeline.periods[-1] else period.passed
    is_low = bool(period.usual and (period.accuracy.value or 0) < (period.usual.value or 0))
    holds: dict[MarkKind, bool] = {
        "low": period.unusual and is_low,
        "high": period.unusual and not is_low,
        "pending": period.labels_pending,
        "failed": passed is False or (passed is None and period.gate == "fail"),
    }
    return [kind for kind, is_so in holds.items() if is_so]


def accuracy_chart(story: Story, timeline: Timeline, height: float) -> Plot:
    """With the usual range as a band, the periods that stand out, and where a shift began."""
    words, periods, days = story.words, timeline.periods, _days(timeline.periods)
    usual = tuple(period.usual or Estimate() for period in periods)
    has_band = any(period.usual for period in periods)
    points = tuple(Estimate(period.accuracy.value) if has_band else period.accuracy for period in periods)
    found = [
        Mark(day, period.accuracy.value, kind)
        for day, period in zip(days, periods, strict=True)
        for kind in marks(story, timeline, period)
    ]
    began = {shift.began for shift in timeline.shifts}
    found += [
        Mark(day, None, "shift") for day, period in zip(days, periods, strict=True) if period.start in began
    ]
    title = in_periods(story, timeline, "trends.chart")
    return Plot(
        title,
        in_periods(story, timeline, "trends.alt", title=story.subject("accuracy", None), n=len(days)),
        date_axis(words, days, timeline.every, 4),
        rate_axis(
            "", [end for point in (*points, *usual) for end in (point.low, point.value, point.high)], most=4
        ),
        (Line("", days, points, dotted=len(days) <= DOTTED),),
        wide=True,
        height=height,
        band=Line(words("trends.usual"), days, usual) if has_band else None,
        marks=tuple(found),
        mark_names=tuple(
            (kind, words(f"trends.mark.{kind}")) for kind in sorted({mark.kind for mark in found})
        ),
        tips=tuple(_tip(story, timeline, period) for period in periods),
    )


def class_chart(story: Story, timeline: Timeline, label: str) -> Plot:
    """A class's rates over the last periods."""
    title, series = story.title(label, 26), [line for line in timeline.series if line.label == label]
    days = _days(timeline.periods[-len(series[0].points) :])
    ends = [end for line in series for point in line.points for end in (point.low, point.value, point.high)]
    return Plot(
        title,
        in_periods(story, timeline, "trends.alt", title=title, n=len(days)),
        date_axis(story.words, days, timeline.every, 1),
        rate_axis("", ends),
        tuple(Line(story.words(f"trends.line_{line.metric}"), days, line.points, True) for line in series),
        height=9,
    )


def table(story: Story, timeline: Timeline) -> Table:
    """Every period, the latest first."""
    shown = timeline.periods[::-1]
    lacks_labels = any(period.labelled_share < 1 for period in shown)
    rows: list[list[Entry]] = [
        [
            story.words.date(period.start),
            finding(story, timeline, period),
            Value(figures.count(period.items)),
            *[Value(figures.percent(period.labelled_share))] * lacks_labels,
            Value(figures.percent(period.accuracy.value, places=1)),
            Value(usual_range(story, period)),
        ]
        for period in shown
    ]
    titles = story.columns("start", "standing", "items", *["labelled"] * lacks_labels, "accuracy_plain")
    return Table([*titles, story.words("trends.usual")], rows, 2)


def finding(story: Story, timeline: Timeline, period: TimelinePeriod) -> Sentence:
    """A period's marks, in words."""
    found = [story.words(f"trends.mark.{kind}") for kind in marks(story, timeline, period)]
    found += [story.words("trends.accepted")] * period.accepted
    return Sentence(((" · ".join(map(str, found)), False),) if found else ())


def usual_range(story: Story, period: TimelinePeriod) -> Sentence | str:
    """With as many places as it takes to show on which side of each end the period fell."""
    if not period.usual:
        return figures.DASH
    low, high = (figures.percent(end, places=1) for end in (period.usual.low, period.usual.high))
    if period.unusual and figures.percent(period.accuracy.value, places=1) in (low, high):
        low, high = (figures.percent(end, places=3) for end in (period.usual.low, period.usual.high))
    return story.words("range.between", low=low, high=high)


def _tip(story: Story, timeline: Timeline, period: TimelinePeriod) -> Sentence:
    words, accuracy = story.words, figures.percent(period.accuracy.value, places=1)
    tip = words("trends.tip", date=words.date(period.start), accuracy=accuracy, n=period.items)
    usual = words("trends.tip_usual", range=usual_range(story, period)) if period.usual else None
    return words.joined([tip, usual, finding(story, timeline, period)])


def _days(periods: Sequence[TimelinePeriod]) -> tuple[float, ...]:
    return tuple(float(dt.date.fromisoformat(period.start).toordinal()) for period in periods)
