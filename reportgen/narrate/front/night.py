"""Is the last period ordinary?"""

from reportgen.narrate import figures, timecharts
from reportgen.narrate.front import causes, pictures, release, uses
from reportgen.narrate.front.phrases import headline, sentence, shift
from reportgen.narrate.front.view import Answer
from reportgen.narrate.sections import trends
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.timecharts import in_periods
from reportgen.result.periods import Signal, Timeline


def answer(story: Story) -> Answer | None:
    """None unless the period was held to a usual range, or waits for its labels."""
    if not (timeline := story.result.timeline):
        return None
    if timeline.periods[-1].labels_pending:
        return _pending(story, timeline)
    if not trends.is_judged(timeline):
        return None
    leading = trends.leading(timeline)
    if leading and trends.fell(leading[0]):
        return _fallen(story, timeline, leading[0])
    if volume := next((signal for signal in timeline.signals if signal.kind == "volume"), None):
        return _volume(story, timeline, volume)
    key = "better" if leading else "as_usual" if timeline.signals else "ordinary"
    opening = in_periods(story, timeline, f"front.night.{key}")
    return Answer(
        headline(story, uses.clauses(story), opening),
        sentence(story, _accuracy(story, timeline)),
        pictures.accuracy_over_time(story, timeline),
        brief=Sentence() if story.failed else sentence(story, _accuracy(story, timeline), opening),
    )


def too_early(story: Story) -> list[Sentence]:
    """For a timeline with no usual range: when it will have one, and any fall that shows already."""
    timeline = timecharts.timeline_of(story)
    if not timeline or trends.is_judged(timeline) or timeline.periods[-1].labels_pending:
        return []
    said, ready_on = [], timeline.reference.ready_on
    for signal in filter(trends.fell, [] if story.result.comparison else trends.leading(timeline)[:1]):
        fall = shift(story, signal.metric, signal.label, signal.before, signal.after)
        said.append(story.words("front.night.early", figure=release.measure(story, fall), was=fall.was))
    if ready_on and story.about.nightly:
        said.append(story.words("front.night.not_ready", ready=story.words.date(ready_on)))
    return said


def _accuracy(story: Story, timeline: Timeline) -> Sentence:
    period = timeline.periods[-1]
    value = figures.percent(period.accuracy.value, places=1)
    return story.words(
        "front.night.outside" if period.unusual else "front.night.within",
        figure=story.words("front.measure.accuracy", value=value),
        range=timecharts.usual_range(story, period),
    )


def _fallen(story: Story, timeline: Timeline, signal: Signal) -> Answer:
    words, fall = story.words, shift(story, signal.metric, signal.label, signal.before, signal.after)
    since = words.date(signal.began or signal.since)
    when = in_periods(story, timeline, f"front.night.{trends.kind(timeline, signal)}", since=since)
    figure = words("front.night.against", figure=release.measure(story, fall), was=fall.was)
    if signal.metric == "accuracy" and not signal.lasting and timeline.periods[-1].unusual:
        figure = _accuracy(story, timeline)
    by_mix = (signal.by_mix or 0) / (signal.after - signal.before)
    if by_mix > 1 - trends.SMALL_PART:
        opening, clauses = words("front.open.inputs"), [words("front.night.harder")]
    else:
        opening = words("front.open.passed_look" if story.result.gate else "front.open.look")
        clauses = list(causes.of_fall(story, fall))
    return Answer(
        headline(story, clauses, opening),
        sentence(story, figure, when),
        pictures.over_time(story, timeline, fall),
        "doubt",
        urgent=True,
        brief=words("front.alone", opening=when)
        if _is_told(story, signal)
        else sentence(story, figure, when),
    )


def _is_told(story: Story, signal: Signal) -> bool:
    """Whether the gate failed on that very figure."""
    return any((check.kind, check.label) == ("drop", signal.label) for check in story.failed)


def _volume(story: Story, timeline: Timeline, signal: Signal) -> Answer:
    way = "fewer" if signal.after < signal.before else "more"
    counts = {"before": figures.count(signal.before), "after": figures.count(signal.after)}
    return Answer(
        headline(story, [story.words("front.night.volume", **counts)], story.words(f"front.open.{way}")),
        sentence(story, _accuracy(story, timeline)),
        pictures.accuracy_over_time(story, timeline),
        "doubt",
        urgent=True,
        told=[("volume",)],
    )


def _pending(story: Story, timeline: Timeline) -> Answer:
    shares = timeline.periods[-1].labelled_share, timeline.reference.labelled_share
    share, usual = map(figures.percent, shares)
    clause = story.words("front.night.pending", share=share, usual=usual)
    said = headline(story, [clause], story.words("front.open.wait_for_labels"))
    why = in_periods(story, timeline, "front.why.pending")
    return Answer(said, why, pictures.accuracy_over_time(story, timeline), "doubt", urgent=True, brief=said)
