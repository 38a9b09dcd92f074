"""The index as one HTML file, which needs no script and no server."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

import jinja2
from markupsafe import Markup

from reportgen.narrate import figures
from reportgen.narrate.axes import rate_axis
from reportgen.narrate.text import printable
from reportgen.narrate.words import Words
from reportgen.render import palette
from reportgen.render.pages import FOLDER
from reportgen.result import Result
from reportgen.result.values import Count, Day, Estimate

MOST_DOTS = 120  # past this, a dot for each report would hide the line


@dataclass(frozen=True, slots=True)
class Summary:
    date: Day
    title: str
    language: str
    decision: str
    passed: bool | None
    items: Count
    accuracy: Estimate
    usual: Estimate | None


@dataclass(frozen=True, slots=True)
class Entry:
    folder: str  # from the index, with / between its parts
    stamp: str  # of its metrics.json: the size and the time
    checksum: str
    summary: Summary | None  # None if that file cannot be read
    files: tuple[str, ...] = ()


@dataclass(frozen=True)
class Chart:
    """Places are in percent of its width and height, so that its text keeps its size on any screen."""

    title: str
    alt: str
    first: str
    last: str
    rates: list[tuple[float, str]]
    line: list[tuple[float, float]]
    bands: list[list[tuple[float, float]]]  # outlines of the usual range
    dots: list[tuple[float, float]]
    failures: list[tuple[float, float]]


def index_html(entries: Sequence[Entry], last: Result, remembered: bytes) -> bytes:
    """Of entries from the oldest to the newest, in the language and the colour of the last run."""
    about = last.report
    words = Words(about.language, about.item, last.multi_label is not None)
    by_title: dict[str, list[Summary]] = {}
    for summary in filter(None, (entry.summary for entry in entries)):
        by_title.setdefault(summary.title, []).append(summary)
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(FOLDER), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(percent=figures.percent, printable=printable)
    page = environment.get_template("index.html").render(
        words=words,
        language=about.language,
        titles=list(by_title),
        entries=entries[::-1],
        charts=filter(None, (_chart(words, summaries) for summaries in by_title.values())),
        palette=palette,
        accent=palette.readable(about.look.color or palette.ACCENT),
        remembered=Markup(remembered.decode().replace("<", r"\u003c")),
    )
    return page.encode()


def _chart(words: Words, summaries: list[Summary]) -> Chart | None:
    judged = [
        (summary, summary.accuracy.value) for summary in summaries if summary.accuracy.value is not None
    ]
    if len({summary.date for summary, _ in judged}) < 2:
        return None
    days = [dt.date.fromisoformat(summary.date).toordinal() for summary, _ in judged]
    usual = [_ends(summary.usual) for summary, _ in judged]
    rates = [rate for _, rate in judged]
    axis = rate_axis("", [*rates, *(end for ends in usual for end in ends)])
    x, y = _scale(days[0], days[-1]), _scale(axis.high, axis.low)
    line = [(x(day), y(rate)) for day, rate in zip(days, rates, strict=True)]
    stretches = (
        list(run) for known, run in groupby(zip(days, usual, strict=True), lambda at: bool(at[1])) if known
    )
    return Chart(
        title=summaries[0].title,
        alt=words("index.alt", low=figures.percent(min(rates)), high=figures.percent(max(rates))).plain,
        first=words.date(judged[0][0].date),
        last=words.date(judged[-1][0].date),
        rates=[(y(rate), text) for rate, text in axis.ticks],
        line=line,
        bands=[
            [(x(day), y(ends[0])) for day, ends in run] + [(x(day), y(ends[1])) for day, ends in run[::-1]]
            for run in stretches
        ],
        dots=line if len(line) <= MOST_DOTS else [],
        failures=[place for place, (summary, _) in zip(line, judged, strict=True) if summary.passed is False],
    )


def _ends(usual: Estimate | None) -> tuple[float, ...]:
    return (usual.low, usual.high) if usual and usual.low is not None and usual.high is not None else ()


def _scale(start: float, end: float) -> Callable[[float], float]:
    return lambda value: round(100 * (value - start) / (end - start), 2)
