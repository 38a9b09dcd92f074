"""The report of a run with no labels: why nothing was judged, and whether the traffic is ordinary."""

from collections.abc import Callable, Iterator

from reportgen.narrate import gate, trafficcharts
from reportgen.narrate.sections import record, trends
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.timecharts import in_periods
from reportgen.narrate.trafficcharts import in_order, is_high, printed, usual_range
from reportgen.narrate.view import Plot, Section, Table
from reportgen.result.traffic import Figure, Traffic

CHANGES_TOLD = 3
ANSWERS_ON_PAPER = 30


def sections(story: Story, traffic: Traffic) -> list[Section]:
    """Those of the config's sections that need no truth."""
    makers: dict[str, Callable[[Story, Traffic], Section | None]] = {
        "summary": summary,
        "trends": _over_time,
        "record": lambda story, _: record.section(story),
    }
    made = (makers[name](story, traffic) for name in story.about.look.sections if name in makers)
    return [section for section in made if section]


def summary(story: Story, traffic: Traffic) -> Section:
    """Page one."""
    return Section(
        "summary",
        story.words("summary.heading"),
        "traffic.html",
        unjudged=unjudged(story, traffic),
        gate=gate.decision(story, story.room.checks),
        news=news(story, traffic),
        note=story.about.look.note,
        charts=[_chart(story, traffic, figure) for figure in _on_page_one(traffic)],
        table_heading=_table_heading(story, traffic),
        table=table(story, traffic, _room(story, traffic)),
        steps=[*steps(story, traffic), *ways_to_a_verdict(story, traffic)],
    )


def unjudged(story: Story, traffic: Traffic) -> list[Sentence]:
    """That there is no verdict, why, and when there last was one."""
    words, why = story.words, [story.words("traffic.why")]
    if last := traffic.last_labelled:
        key = "traffic.last_failed" if last.passed is False else "traffic.last_labelled"
        why.append(words(key, date=words.date(last.date)))
    return [
        in_periods(story, traffic, "traffic.awaited" if traffic.awaited else "traffic.no_labels"),
        words.joined(why),
    ]


def news(story: Story, traffic: Traffic) -> list[Sentence]:
    """Whether the last period is ordinary; then, if it is not, in what."""
    words, reference = story.words, traffic.reference
    if not reference:
        return [words("traffic.no_range"), words("traffic.needs_past")]
    if reference.ready_on:
        when = in_periods(story, traffic, "traffic.ready_on", ready=words.date(reference.ready_on))
        return [words("traffic.no_range"), when]
    if not (unusual := [figure for figure in traffic.figures if figure.now.unusual]):
        kinds = dict.fromkeys(figure.metric for figure in in_order(traffic.figures) if figure.now.usual)
        checked = words.listed([words(f"traffic.checked.{kind}") for kind in kinds])
        return [in_periods(story, traffic, "traffic.ordinary"), words("traffic.all_within", checked=checked)]
    since = min(figure.since or "" for figure in unusual)
    key = "traffic.unusual" if since == traffic.periods[-1].start else "traffic.unusual_since"
    more = [words("traffic.more", n=len(unusual) - CHANGES_TOLD)] * (len(unusual) > CHANGES_TOLD)
    told = [*(_change(story, figure) for figure in unusual[:CHANGES_TOLD]), *more]
    return [in_periods(story, traffic, key, since=words.date(since)), words.joined(told)]


def _change(story: Story, figure: Figure) -> Sentence:
    return story.words(
        f"traffic.{'high' if is_high(figure.now) else 'low'}.{figure.metric}",
        name=story.name(figure.label),
        value=printed(figure.metric, figure.now)[0],
        range=usual_range(story, figure.metric, figure.now),
    )


def steps(story: Story, traffic: Traffic) -> list[Sentence]:
    """What to do about the input, and about what is unusual."""
    words, kinds = story.words, traffic.periods[-1].unusual
    found = [finding.text for finding in record.findings(story) if finding.urgent]
    if "items" in kinds:
        found.append(words("traffic.step.volume"))
    if set(kinds) - {"items"}:
        found.append(words("traffic.step.answers"))
    return found


def ways_to_a_verdict(story: Story, traffic: Traffic) -> list[Sentence]:
    """How to come by labels."""
    ways = ("wait",) if traffic.awaited else ("labels", "spot_check")
    return [in_periods(story, traffic, f"traffic.step.{way}") for way in ways]


def table(story: Story, traffic: Traffic, most: int) -> Table:
    """The last period's figures, with up to `most` answers: the unusual ones, and then the commonest."""
    ordered, total = in_order(list(filter(_has_news, traffic.figures))), len(_answers(traffic))
    notes = [story.words("traffic.some_answers", n=most, total=total)] * (total > most)
    notes += [in_periods(story, traffic, "traffic.partial")] * traffic.periods[-1].partial
    return trafficcharts.figure_table(story, traffic, ordered[: len(ordered) - total + most], notes)


def _has_news(figure: Figure) -> bool:
    """A model that always answers needs no row for its no-answers."""
    return figure.metric != "no_answer" or bool(figure.now.value or figure.earlier or figure.now.unusual)


def _room(story: Story, traffic: Traffic) -> int:
    """How many answers page one lists; fewer beside a chart."""
    return min(story.room.classes, 6) if len(traffic.periods) > 1 else story.room.classes


def _answers(traffic: Traffic) -> list[Figure]:
    return [figure for figure in traffic.figures if figure.metric == "answer"]


def _table_heading(story: Story, traffic: Traffic) -> Sentence:
    if not traffic.reference:
        return story.words("traffic.figures")
    return story.words(
        f"traffic.figures_of.{traffic.every}", date=story.words.date(traffic.periods[-1].start)
    )


def _on_page_one(traffic: Traffic) -> list[Figure]:
    """The chart of what is most unusual, or else of the volume."""
    return [figure for figure in traffic.figures if figure.earlier][:1]


def _chart(story: Story, traffic: Traffic, figure: Figure) -> Plot:
    return trafficcharts.chart(story, traffic, figure, 7 if story.room.spacing == "tight" else 11)


def _over_time(story: Story, traffic: Traffic) -> Section | None:
    """The other charts, the periods, and the answers that page one has no room for."""
    is_timed, most = len(traffic.periods) > 1, ANSWERS_ON_PAPER if story.paper else 1000
    has_more = len(_answers(traffic)) > _room(story, traffic)
    if not (is_timed or has_more):
        return None
    shown = _on_page_one(traffic) if "summary" in story.about.look.sections else []
    charted = [figure for figure in traffic.figures if figure.earlier and figure not in shown]
    accuracy = trends.chart(story)
    return Section(
        "trends",
        in_periods(story, traffic, "traffic.over_time" if is_timed else "traffic.answers"),
        "traffic_trends.html",
        lead=story.words.joined(_lead(story, traffic)),
        charts=[
            *(trafficcharts.chart(story, traffic, figure, 7) for figure in charted),
            *filter(None, [accuracy]),
        ],
        periods_heading=in_periods(
            story, traffic, "trends.standing_out" if story.paper else "trends.every_period"
        ),
        periods=trafficcharts.period_table(story, traffic) if is_timed else None,
        answers_heading=_table_heading(story, traffic) if is_timed else None,
        answers=table(story, traffic, most) if has_more else None,
    )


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
