"""With no labels, only one thing can be asked: does the model answer as it usually does?"""

from collections.abc import Iterator

from reportgen.narrate import trafficcharts
from reportgen.narrate.front import pictures
from reportgen.narrate.front.phrases import headline, name
from reportgen.narrate.front.view import Answer, Bars, Classes, Picture
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.timecharts import in_periods
from reportgen.narrate.trafficcharts import is_high, printed, usual_range
from reportgen.narrate.view import Entry, Finding, Name, Table, Value
from reportgen.result.traffic import Figure, Traffic
from reportgen.result.values import Estimate

TOLD = 3  # of the unusual figures


def answer(story: Story, traffic: Traffic) -> Answer:
    words, unusual = story.words, [figure for figure in _by_gravity(traffic) if figure.now.unusual]
    picture, caveats, steps = (
        _picture(story, traffic),
        list(_last_labelled(story, traffic)),
        _steps(story, traffic),
    )
    if not unusual:
        is_judged = traffic.reference and not traffic.reference.ready_on
        clause = in_periods(story, traffic, "front.blind.ordinary" if is_judged else "front.blind.unjudged")
        opening = words("front.open.wait_for_labels" if traffic.awaited else "front.open.get_labels")
        why = _all_within(story, traffic) if is_judged else _no_range(story, traffic)
        return Answer(headline(story, [clause], opening), why, picture, caveats=caveats, steps=list(steps))
    first, since = unusual[0], min(figure.since or "" for figure in unusual)
    clause = _unusual(story, first)
    said = headline(story, [words("front.blind.unusual", clause=clause), clause], words("front.open.look"))
    why = words(
        "front.blind.against" if since == traffic.periods[-1].start else "front.blind.against_since",
        value=printed(first.metric, first.now)[0],
        range=usual_range(story, first.metric, first.now),
        since=words.date(since),
    )
    also = [words("front.blind.also", clause=_unusual(story, figure)) for figure in unusual[1:TOLD]]
    also += [words("traffic.more", n=len(unusual) - TOLD)] * (len(unusual) > TOLD)
    caveats += filter(None, [words.joined(also)])
    return Answer(said, why, picture, "doubt", brief=said, caveats=caveats, steps=list(steps))


def _by_gravity(traffic: Traffic) -> list[Figure]:
    """Missing answers come first, since they shift every answer's share."""
    return sorted(traffic.figures, key=lambda row: not (row.now.unusual and row.metric == "no_answer"))


def _unusual(story: Story, figure: Figure) -> Sentence:
    way = "high" if is_high(figure.now) else "low"
    return story.words(f"front.blind.{way}.{figure.metric}", name=name(story, figure.label))


def _all_within(story: Story, traffic: Traffic) -> Sentence:
    kinds = dict.fromkeys(row.metric for row in trafficcharts.in_order(traffic.figures) if row.now.usual)
    checked = story.words.listed([story.words(f"traffic.checked.{kind}") for kind in kinds])
    return story.words("traffic.all_within", checked=checked)


def _no_range(story: Story, traffic: Traffic) -> Sentence:
    if traffic.reference and (ready_on := traffic.reference.ready_on):
        return story.words("front.night.not_ready", ready=story.words.date(ready_on))
    return story.words("front.blind.no_past")


def _last_labelled(story: Story, traffic: Traffic) -> Iterator[Sentence]:
    if last := traffic.last_labelled:
        key = "traffic.last_failed" if last.passed is False else "traffic.last_labelled"
        yield story.words(key, date=story.words.date(last.date))


def _steps(story: Story, traffic: Traffic) -> Iterator[Finding]:
    kinds = set(traffic.periods[-1].unusual)
    keys = ["volume"] * ("items" in kinds) + ["answers"] * bool(kinds - {"items"})
    for key in [*keys, *(["wait"] if traffic.awaited else ["labels", "spot_check"])]:
        text = story.words(f"traffic.step.{key}")
        yield Finding(1, text, "trends" if key in keys else "record", ("traffic", key), urgent=True)


def _answers(traffic: Traffic) -> list[Figure]:
    """The unusual ones, and then the commonest. A model that always answers needs no row for no answer."""
    return [
        figure
        for figure in traffic.figures
        if figure.metric == "answer"
        or (figure.metric == "no_answer" and (figure.now.value or figure.now.unusual))
    ]


def _picture(story: Story, traffic: Traffic) -> Picture:
    """What is most unusual over time, or else the volume; with no past, the commonest answers."""
    if charted := [figure for figure in _by_gravity(traffic) if figure.earlier]:
        return trafficcharts.chart(story, traffic, charted[0], pictures.CHART_HEIGHT)
    shown = sorted(_answers(traffic), key=lambda figure: -(figure.now.value or 0))
    rows = [
        pictures.bar(story, story.title(row.label, 16), Estimate(row.now.value))
        for row in shown[: pictures.BARS]
    ]
    more = len(shown) - len(rows)
    return Bars(story.words("traffic.figures"), rows, note=story.words("front.more", n=more) if more else "")


def classes(story: Story, traffic: Traffic, most: int) -> Classes | None:
    """Each answer's share, unless the picture has them."""
    if not any(figure.earlier for figure in traffic.figures):
        return None
    words, answers, is_judged = story.words, _answers(traffic), traffic.periods[-1].judged

    def row(figure: Figure) -> list[Entry]:
        now = figure.now
        name, share = Name(story.title(figure.label, 26)), Value(printed(figure.metric, now)[0])
        if not is_judged:
            return [name, share]
        standing = Value(trafficcharts.finding(story, now), tone="doubt" if now.unusual else "")
        return [name, standing, share, Value(usual_range(story, figure.metric, now))]

    header = [*story.columns("answer", *["standing"] * is_judged), words("front.column.share")]
    header += [words("trends.usual")] * is_judged
    notes = [words("front.more", n=len(answers) - most)] * (len(answers) > most)
    table = Table(header, list(map(row, answers[:most])), 1 + is_judged, notes)
    return Classes(words("traffic.figures"), None, table if table.rows else None)
