"""The figures of a run with no labels, as they are printed, charted and tabled."""

import datetime as dt
import math
from collections.abc import Sequence

from reportgen.narrate import figures
from reportgen.narrate.axes import date_axis, rate_axis
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.timecharts import DOTTED, in_periods
from reportgen.narrate.view import Axis, Entry, Line, Mark, Plot, Table, Value
from reportgen.result.traffic import Figure, Metric, Reading, Traffic, TrafficPeriod
from reportgen.result.values import Estimate

SHARES = ("answer", "no_answer")


def is_high(reading: Reading) -> bool:
    """Whether it is over its usual value."""
    return bool(reading.usual and (reading.value or 0) > (reading.usual.value or 0))


def printed(metric: Metric, reading: Reading) -> list[str]:
    """The value, the usual one and the ends of its range, with places enough to tell them apart."""
    usual = reading.usual or Estimate()
    for more in range(4):
        shown = [
            _number(metric, value, more) for value in (reading.value, usual.value, usual.low, usual.high)
        ]
        if not (reading.unusual and shown[0] in shown[1:]):
            break
    return shown


def _number(metric: Metric, value: float | None, more: int) -> str:
    if metric == "items" or value is None:
        return figures.count(value)
    return figures.percent(value, places=1 + more) if metric in SHARES else f"{value:,.{3 + more}f}"


def usual_range(story: Story, metric: Metric, reading: Reading) -> Sentence | str:
    """Empty if there is none."""
    low, high = printed(metric, reading)[2:]
    return story.words("range.between", low=low, high=high) if reading.usual else ""


def subject(story: Story, figure: Figure) -> Sentence:
    """What the figure is called."""
    return story.words(f"traffic.subject.{figure.metric}", name=story.name(figure.label))


def finding(story: Story, reading: Reading) -> Sentence:
    """Where a reading stands, in a word or two."""
    key = (
        ("high" if is_high(reading) else "low")
        if reading.unusual
        else "usual"
        if reading.usual
        else "unknown"
    )
    return story.words(f"traffic.standing.{key}")


def figure_table(story: Story, traffic: Traffic, shown: Sequence[Figure], notes: Sequence[Sentence]) -> Table:
    """The last period's figures. What is usual has its columns only once it is known."""
    words, last = story.words, traffic.periods[-1]

    def row(figure: Figure) -> list[Entry]:
        now, (value, usual, *_) = figure.now, printed(figure.metric, figure.now)
        items = figures.count(last.items * (now.value or 0)) if figure.metric in SHARES else ""
        measured = Value(value, tone="doubt" if now.unusual else ""), Value(items)
        if not last.judged:
            return [subject(story, figure), *measured]
        expected = Value(usual if now.usual else ""), Value(usual_range(story, figure.metric, now))
        return [subject(story, figure), finding(story, now), *measured, *expected]

    header = story.columns("measure", *["standing"] * last.judged, "value")
    header.append(words("traffic.count"))
    header += [words("traffic.usually"), words("trends.usual")] * last.judged
    return Table(header, list(map(row, shown)), 1 + last.judged, notes)


def period_finding(story: Story, period: TrafficPeriod) -> Sentence:
    """What was unusual in it."""
    return story.words.listed([story.words(f"traffic.kind.{metric}") for metric in period.unusual])


def period_table(story: Story, traffic: Traffic) -> Table:
    """Every period, the latest first."""
    charted = [figure for figure in in_order(traffic.figures) if figure.earlier][:5]

    def cell(figure: Figure, t: int) -> Value:
        reading = figure.earlier[t] if t < len(figure.earlier) else figure.now
        return Value(printed(figure.metric, reading)[0], tone="doubt" if reading.unusual else "")

    rows: list[list[Entry]] = [
        [
            story.words.date(period.start),
            period_finding(story, period),
            *(cell(figure, t) for figure in charted),
        ]
        for t, period in reversed(list(enumerate(traffic.periods)))
    ]
    header = [
        *story.columns("start"),
        story.words("traffic.unusual_in"),
        *(subject(story, f) for f in charted),
    ]
    return Table(header, rows, 2)


def in_order(some: Sequence[Figure]) -> list[Figure]:
    """For a table: the figures of the whole, and then the answers as they came."""
    return sorted(
        some, key=lambda figure: ("items", "confidence", "no_answer", "answer").index(figure.metric)
    )


def chart(story: Story, traffic: Traffic, figure: Figure, height: float) -> Plot:
    """One figure over time, with its usual range as a band."""
    words, readings, title = story.words, (*figure.earlier, figure.now), subject(story, figure)
    days = tuple(float(dt.date.fromisoformat(period.start).toordinal()) for period in traffic.periods)
    usual = tuple(reading.usual or Estimate() for reading in readings)
    marks = tuple(
        Mark(day, at.value, "unusual") for day, at in zip(days, readings, strict=True) if at.unusual
    )
    ends = [reading.value for reading in readings] + [end for band in usual for end in (band.low, band.high)]
    known = [end for end in ends if end is not None]

    def tip(period: TrafficPeriod, reading: Reading) -> Sentence:
        said = words("traffic.tip", date=words.date(period.start), value=printed(figure.metric, reading)[0])
        band = usual_range(story, figure.metric, reading)
        return words.joined([said, words("trends.tip_usual", range=band) if band else None])

    return Plot(
        in_periods(story, traffic, "traffic.chart", subject=title),
        in_periods(story, traffic, "trends.alt", title=title, n=len(days)),
        date_axis(words, days, traffic.every, 4),
        rate_axis("", known, 0.01, 4) if figure.metric in SHARES else _axis(known, figure.metric == "items"),
        (Line("", days, tuple(Estimate(reading.value) for reading in readings), len(days) <= DOTTED),),
        wide=True,
        height=height,
        band=Line(words("trends.usual"), days, usual) if any(reading.usual for reading in readings) else None,
        marks=marks,
        mark_names=(("unusual", words("traffic.mark")),) if marks else (),
        tips=tuple(map(tip, traffic.periods, readings)),
    )


def _axis(values: Sequence[float], is_count: bool) -> Axis:
    """Round numbers that take in all the values. Counts start at 0."""
    low, high = 0 if is_count else min(values), max(values)
    span = max(high - low, 4 if is_count else abs(high) / 50 or 1)
    power = math.floor(math.log10(span / 4))
    step = next(unit * 10.0**power for unit in (1, 2, 5, 10) if unit * 10.0**power >= span / 4)
    first = math.floor(low / step)
    ticks = [n * step for n in range(first, max(math.ceil(high / step), first + 1) + 1)]
    return Axis("", ticks[0], ticks[-1], tuple((tick, f"{tick:,.{max(0, -power)}f}") for tick in ticks))
