"""The sections of a run with no labels."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from reportgen.narrate import timecharts, trafficcharts
from reportgen.narrate.sections import record, summary
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.timecharts import in_periods
from reportgen.narrate.trafficcharts import in_order
from reportgen.narrate.view import Section, Table
from reportgen.result.traffic import Figure, Traffic

ANSWERS_ON_PAPER = 30


def sections(story: Story, traffic: Traffic) -> list[Section]:
    """Those of the config's sections that need no truth."""
    makers: dict[str, Callable[[Story, Traffic], Section | None]] = {
        "summary": lambda story, _: summary.section(story),
        "trends": _over_time,
        "record": lambda story, _: record.section(story),
    }
    made = (makers[name](story, traffic) for name in story.about.look.sections if name in makers)
    return [section for section in made if section]


def table(story: Story, traffic: Traffic, most: int) -> Table:
    """The last period's figures, with up to `most` answers: the unusual ones, and then the commonest."""
    ordered, total = in_order(list(filter(_has_news, traffic.figures))), len(_answers(traffic))
    notes = [story.words("traffic.some_answers", n=most, total=total)] * (total > most)
    notes += [in_periods(story, traffic, "traffic.partial")] * traffic.periods[-1].partial
    return trafficcharts.figure_table(story, traffic, ordered[: len(ordered) - total + most], notes)


def _has_news(figure: Figure) -> bool:
    """A model that always answers needs no row for its no-answers."""
    return figure.metric != "no_answer" or bool(figure.now.value or figure.earlier or figure.now.unusual)


def _answers(traffic: Traffic) -> list[Figure]:
    return [figure for figure in traffic.figures if figure.metric == "answer"]


def _table_heading(story: Story, traffic: Traffic) -> Sentence:
    if not traffic.reference:
        return story.words("traffic.figures")
    return story.words(
        f"traffic.figures_of.{traffic.every}", date=story.words.date(traffic.periods[-1].start)
    )


def _over_time(story: Story, traffic: Traffic) -> Section | None:
    """The other charts, the periods, and every figure of the last one."""
    is_timed = len(traffic.periods) > 1
    charted = [figure for figure in traffic.figures if figure.earlier]
    timeline = timecharts.timeline_of(story)
    accuracy = timeline and len(timeline.periods) > 1 and timecharts.accuracy_chart(story, timeline, 8.5)
    return Section(
        "trends",
        in_periods(story, traffic, "traffic.over_time" if is_timed else "traffic.answers"),
        "traffic_trends.html",
        lead=story.words.joined(_lead(story, traffic)),
        charts=[
            *(trafficcharts.chart(story, traffic, figure, 7) for figure in charted),
            *([accuracy] if accuracy else []),
        ],
        periods_heading=in_periods(story, traffic, "trends.every_period"),
        periods=trafficcharts.period_table(story, traffic) if is_timed else None,
        answers_heading=_table_heading(story, traffic) if is_timed else None,
        answers=_in_each_medium(table(story, traffic, 1000), table(story, traffic, ANSWERS_ON_PAPER)),
    )


def _in_each_medium(screen: Table, paper: Table) -> list[Table]:
    return [screen] if screen == paper else [replace(screen, only="screen"), replace(paper, only="paper")]


def _lead(story: Story, traffic: Traffic) -> Iterator[Sentence]:
    words, reference = story.words, traffic.reference
    if reference and reference.first and reference.last and not reference.ready_on:
        first, last = words.date(reference.first), words.date(reference.last)
        yield in_periods(story, traffic, "traffic.reference", n=reference.periods, first=first, last=last)
    yield recap(story, traffic)


def recap(story: Story, traffic: Traffic) -> Sentence:
    """How often the traffic has been unusual."""
    if len(judged := [period for period in traffic.periods if period.judged]) < 2:
        return Sentence()
    n, since = sum(bool(period.unusual) for period in judged), story.words.date(judged[0].start)
    return in_periods(
        story, traffic, "traffic.recap" if n else "traffic.never", n=n, total=len(judged), since=since
    )
