"""Is the last period ordinary?"""

from collections.abc import Iterator

from reportgen.narrate import figures, timecharts
from reportgen.narrate.front import causes, pictures, release, uses
from reportgen.narrate.front.phrases import headline, name, of_accuracy, sentence, shift
from reportgen.narrate.front.view import Answer
from reportgen.narrate.sections import trends
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.timecharts import in_periods
from reportgen.result.periods import Signal, Timeline

VAGUE = 0.5  # a usual range as wide as this would let nearly any period pass for ordinary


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
    usual, gainer = timeline.periods[-1].usual, leading[-1].label if leading else None
    if usual and (usual.high or 0) - (usual.low or 0) >= VAGUE:
        key = "vague"
    elif leading:
        key = "better" if gainer is None else "better_on"
    else:
        key = "as_usual" if timeline.signals else "ordinary"
    opening = in_periods(story, timeline, f"front.night.{key}", name=name(story, gainer))
    if story.failed or (story.dominant and key in ("ordinary", "as_usual")):
        brief = Sentence()
    elif story.dominant:
        brief = story.words("front.alone", opening=opening)
    else:
        brief = sentence(story, _accuracy(story, timeline), opening)
    return Answer(
        headline(story, uses.clauses(story), opening),
        _why(story, timeline),
        pictures.accuracy_over_time(story, timeline),
        brief=brief,
    )


def _too_early(story: Story) -> Timeline | None:
    """The timeline, if it has no usual range yet."""
    timeline = timecharts.timeline_of(story)
    is_early = timeline and not (trends.is_judged(timeline) or timeline.periods[-1].labels_pending)
    return timeline if is_early else None


def early_falls(story: Story) -> Iterator[Sentence]:
    """A fall that shows before there is a usual range."""
    if (timeline := _too_early(story)) and not story.result.comparison:
        for signal in filter(trends.fell, trends.leading(timeline)[:1]):
            fall = shift(story, signal.metric, signal.label, signal.before, signal.after)
            yield story.words("front.night.early", figure=release.measure(story, fall), was=fall.was)


def not_ready(story: Story) -> Sentence:
    """When there will be a usual range."""
    if (timeline := _too_early(story)) and (ready_on := timeline.reference.ready_on) and story.about.nightly:
        return story.words("front.night.not_ready", ready=story.words.date(ready_on))
    return Sentence()


def _accuracy(story: Story, timeline: Timeline) -> Sentence:
    period = timeline.periods[-1]
    value = figures.percent(period.accuracy.value, places=1)
    return story.words(
        "front.night.outside" if period.unusual else "front.night.within",
        figure=story.words("front.measure.accuracy", value=value),
        range=timecharts.usual_range(story, period),
    )


def _why(story: Story, timeline: Timeline) -> Sentence:
    """It names the period, since the rest of the page may cover many."""
    clause = in_periods(story, timeline, "front.night.dated", clause=_accuracy(story, timeline))
    return of_accuracy(story, sentence(story, clause))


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
    clause = in_periods(story, timeline, "front.night.volume", **counts)
    said = headline(story, [clause], story.words(f"front.open.{way}"))
    is_told = any(check.metric == "items" for check in story.failed)
    return Answer(
        said,
        _why(story, timeline),
        pictures.accuracy_over_time(story, timeline),
        "doubt",
        urgent=True,
        brief=Sentence() if is_told else said,
        told=[("volume",)],
    )


def _pending(story: Story, timeline: Timeline) -> Answer:
    shares = timeline.periods[-1].labelled_share, timeline.reference.labelled_share
    share, usual = map(figures.percent, shares)
    clause = story.words("front.night.pending", share=share, usual=usual)
    said = headline(story, [clause], story.words("front.open.wait_for_labels"))
    why = in_periods(story, timeline, "front.why.pending")
    return Answer(said, why, pictures.accuracy_over_time(story, timeline), "doubt", urgent=True, brief=said)
