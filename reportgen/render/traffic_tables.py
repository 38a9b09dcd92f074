"""The rows of tables.xlsx for a run with no labels. `rate` marks a number as a percentage."""

import datetime as dt
from collections.abc import Callable, Iterator, Sequence

from reportgen.narrate import trafficcharts
from reportgen.narrate.digest import digest
from reportgen.narrate.story import Story
from reportgen.result.traffic import Figure, Reading, Traffic
from reportgen.result.values import Estimate

Rate = Callable[[float], float]
Row = Sequence[object]


def figure_rows(story: Story, traffic: Traffic, rate: Rate) -> Iterator[Row]:
    """Every figure of the last period, and then page one's sentences."""
    titles = story.columns("measure", "standing", "value")
    yield [*titles, story.words("traffic.usually"), *story.columns("usual_low", "usual_high")]
    for figure in trafficcharts.in_order(traffic.figures):
        name = story.words(
            f"traffic.subject.{figure.metric}", name=story.titles.get(figure.label or "", figure.label)
        )
        yield [name, trafficcharts.finding(story, figure.now), *_numbers(figure, figure.now, rate)]
    yield []
    short = digest(story.result)
    yield from ([line] for line in (short.title, short.byline, *short.decision, short.basis))


def period_rows(story: Story, traffic: Traffic, rate: Rate) -> Iterator[Row]:
    """The charted figures of every period, a row for each."""
    titles = story.columns("start", "measure", "standing", "value")
    yield [*titles, story.words("traffic.usually"), *story.columns("usual_low", "usual_high")]
    for figure in trafficcharts.in_order([figure for figure in traffic.figures if figure.earlier]):
        name = trafficcharts.subject(story, figure)
        for period, reading in zip(traffic.periods, (*figure.earlier, figure.now), strict=True):
            start = dt.date.fromisoformat(period.start)
            yield [start, name, trafficcharts.finding(story, reading), *_numbers(figure, reading, rate)]


def _numbers(figure: Figure, reading: Reading, rate: Rate) -> list[float | None]:
    usual, kind = reading.usual or Estimate(), rate if figure.metric in trafficcharts.SHARES else float
    return [None if n is None else kind(n) for n in (reading.value, usual.value, usual.low, usual.high)]
