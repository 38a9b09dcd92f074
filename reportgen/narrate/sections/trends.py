"""The timeline: whether the last period is ordinary, and if not since when, where, and by how many items."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from reportgen.narrate import figures, timecharts
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.timecharts import in_periods, timeline_of
from reportgen.narrate.view import Finding, Section
from reportgen.result.periods import LastingShift, Signal, Timeline

FALLS = ("drop", "decline")
RATES = (*FALLS, "rise")
SIGNALS_PRINTED, CHARTS_PRINTED = 5, 2
SMALL_PART = 0.05  # of a change: a part under this is not worth a figure


def section(story: Story) -> Section | None:
    if not (timeline := timeline_of(story)) or len(timeline.periods) < 2:
        return None
    signals, more = story.first(timeline.signals, 50)
    told = {(signal.metric, signal.label, signal.began) for signal in signals if signal.lasting}
    earlier = [shift for shift in timeline.shifts if (shift.metric, shift.label, shift.began) not in told]
    shifts, more_shifts = story.first(earlier[::-1], 50)
    labels = dict.fromkeys(series.label for series in timeline.series if series.label is not None)
    moved = [*(signal.label for signal in signals), *(shift.label for shift in shifts)]
    printed = [label for label in dict.fromkeys(moved) if label in labels][:CHARTS_PRINTED]
    charts = [
        timecharts.class_chart(story, timeline, label)
        for label in sorted(labels, key=lambda label: label not in printed)
    ]
    return Section(
        "trends",
        _heading(story, timeline),
        signals=[*_listed(story, timeline, signals), *more],
        signals_printed=SIGNALS_PRINTED,
        lead=story.words.joined(_lead(story, timeline)),
        charts=[timecharts.accuracy_chart(story, timeline, 11)],
        shifts_heading=story.words("trends.shifts"),
        shifts=[*(shift_sentence(story, shift) for shift in shifts), *more_shifts],
        table_heading=in_periods(story, timeline, "trends.every_period"),
        table=timecharts.table(story, timeline),
        classes_note=story.words.joined(_about_classes(story, timeline, len(labels))),
        printed_charts=charts[: len(printed)],
        other_charts=charts[len(printed) :],
    )


def recap(story: Story) -> Sentence:
    """What the chart shows, for a format that has none."""
    if not (timeline := timeline_of(story)) or not (judged := [p for p in timeline.periods if p.usual]):
        return Sentence()
    low = [period.start for period in judged if "low" in timecharts.marks(story, timeline, period)]
    since = story.words.date(judged[0].start)
    if not low:
        return in_periods(story, timeline, "trends.none_low", since=since)
    latest = story.words.date(low[-1])
    return in_periods(
        story, timeline, "trends.some_low", n=len(low), total=len(judged), since=since, latest=latest
    )


def findings(story: Story) -> Iterator[Finding]:
    if not (timeline := timeline_of(story)) or timeline.reference.ready_on:
        return
    for lead in filter(fell, leading(timeline)[:1]):
        if lead.label is not None and lead.began:
            name, since = story.name(lead.label), story.words.date(lead.began)
            text = story.words("trends.find_out", name=name, since=since)
            yield Finding(1, text, "trends", ("fall", lead.label), lead.label, urgent=True)
    for sort in ("decline", "volume", "mix"):
        signal = next((signal for signal in timeline.signals if signal.kind == sort), None)
        if signal and signal not in leading(timeline):
            stake = abs(signal.after - signal.before) / (story.result.items if sort == "volume" else 1)
            cause = ("fall", signal.label or "") if sort == "decline" else (sort,)
            yield Finding(stake, _to_look_into(story, signal), "trends", cause, signal.label, urgent=True)


def _to_look_into(story: Story, signal: Signal) -> Sentence:
    words = story.words
    if signal.kind == "volume":
        before, after = figures.count(signal.before), figures.count(signal.after)
        way = "fewer" if signal.after < signal.before else "more"
        return words(f"trends.finding.{way}", before=before, after=after)
    if signal.kind == "mix":
        return words.joined([words("trends.finding.mix"), _mix(story, signal)])
    key = "trends.finding.decline" if signal.label is None else "trends.finding.decline_in_class"
    return words(key, name=story.name(signal.label), since=words.date(signal.began or signal.since))


def _mix(story: Story, signal: Signal) -> Sentence:
    before, after, _ = _as_printed(signal.before, signal.after)
    return story.words(
        f"trends.mix_{signal.metric}", name=story.name(signal.label), before=before, after=after
    )


def _listed(story: Story, timeline: Timeline, signals: Sequence[Signal]) -> Iterator[Sentence]:
    """Each opens with what kind of change it is, unless the heading or the one above has just said so."""
    lead = leading(timeline)[:1]
    kinds = [(kind(timeline, signal), signal.kind, signal.began) for signal in (*lead, *signals)]
    for n, signal in enumerate(signals, len(lead)):
        yield _worded(story, timeline, signal, opens=n == 0 or kinds[n] != kinds[n - 1])


def fell(signal: Signal) -> bool:
    """Whether a rate went down, at once or slowly."""
    return signal.kind in FALLS


def is_judged(timeline: Timeline) -> bool:
    """Whether the last period was held to a usual range."""
    return timeline.periods[-1].usual is not None and not timeline.periods[-1].labels_pending


def leading(timeline: Timeline) -> list[Signal]:
    """The largest fall, or else the largest rise, and then accuracy if that moved too."""
    changes = [signal for signal in timeline.signals if signal.kind in RATES]
    first = list(filter(fell, changes))[:1] or changes[-1:]
    return [*first, *(signal for signal in changes if signal.metric == "accuracy" and signal not in first)]


def kind(timeline: Timeline, signal: Signal) -> str:
    """What to call a change in a rate."""
    way = "drop" if fell(signal) else "rise"
    if timeline.periods[-1].usual is None:
        return f"early_{way}"
    if signal.kind == "decline":
        return "decline"
    if signal.lasting:
        return f"lasting_{way}"
    return f"{'unusual' if signal.began == timeline.periods[-1].start else 'continued'}_{way}"


def _heading(story: Story, timeline: Timeline) -> Sentence:
    if not story.result.timeline:
        return in_periods(story, timeline, "trends.chart")
    changes, kinds = leading(timeline), [signal.kind for signal in timeline.signals]
    if not is_judged(timeline):
        key = "pending" if timeline.periods[-1].labels_pending else "early"
    else:
        key = kind(timeline, changes[0]) if changes else kinds[0] if kinds else "ordinary"
    began = changes[0].began if changes else None
    return in_periods(
        story, timeline, f"trends.heading.{key}", since=story.words.date(began) if began else ""
    )


def labels_pending(story: Story, timeline: Timeline) -> Sentence:
    """Why the last period raises no alarm."""
    now, usual = map(
        figures.percent, (timeline.periods[-1].labelled_share, timeline.reference.labelled_share)
    )
    return in_periods(story, timeline, "trends.pending", share=now, usual=usual)


def not_ready(story: Story, timeline: Timeline) -> Sentence:
    """When there will be a usual range."""
    if not (ready_on := timeline.reference.ready_on):
        return Sentence()
    return in_periods(story, timeline, "trends.not_ready", ready=story.words.date(ready_on))


def _worded(story: Story, timeline: Timeline, signal: Signal, opens: bool = True) -> Sentence:
    """`opens` is False for a change that goes on from another, and needs no bold words of its own."""
    words, is_early = story.words, timeline.periods[-1].usual is None
    if signal.kind == "volume":
        key = "early_volume" if is_early else "fewer" if signal.after < signal.before else "more"
        return words(f"trends.{key}", before=figures.count(signal.before), after=figures.count(signal.after))
    if signal.kind == "mix":
        return words.joined([None if is_early or not opens else words("trends.mix"), _mix(story, signal)])
    before, after, size = _as_printed(signal.before, signal.after)
    named, since = kind(timeline, signal), words.date(signal.began or signal.since)
    form = "early" if is_early else "level" if signal.lasting else "now"
    subject = _subject(story, signal.metric, signal.label)
    opening = (
        None if is_early or not opens else in_periods(story, timeline, f"trends.opening.{named}", since=since)
    )
    told = words(
        f"trends.figures.{form}", subject=subject, before=before, after=after, cost=_cost(story, signal)
    )
    return words.joined([opening, told, _causes(story, signal, size)])


def _subject(story: Story, metric: str, label: str | None) -> Sentence:
    """Precision is compared at the usual mix of classes, so it may differ from the figure in the tables."""
    subject = story.subject("accuracy" if label is None else metric, label)
    is_restated = story.result.timeline and metric in ("precision", "restated_accuracy")
    return story.words("trends.restated", subject=subject) if is_restated else subject


def _cost(story: Story, signal: Signal) -> Sentence:
    """The change in items, as a clause."""
    if not (items := round(signal.items or 0)):
        return Sentence()
    way, what = "more" if fell(signal) else "fewer", "missed" if signal.metric == "recall" else "wrong"
    return story.words(f"trends.cost.{way}_{what}", n=round(items, min(0, 2 - len(str(items)))))


def _as_printed(before: float, after: float) -> tuple[str, str, float]:
    """Two rates, and the change between them as they are printed."""
    places = 1 if abs(after - before) >= 0.002 else 3
    ends = [figures.out_of(rate, places=places) for rate in (before, after)]
    return f"{ends[0]}%", f"{ends[1]}%", (float(ends[1].lstrip("<>")) - float(ends[0].lstrip("<>"))) / 100


def _causes(story: Story, change: Signal | LastingShift, size: float) -> Sentence:
    """A change in accuracy, split into the part due to the mix of classes and the part due to the model."""
    if change.by_mix is None or not size:
        return Sentence()
    if change.by_mix / size < SMALL_PART:
        return story.words("trends.cause.model")
    if change.by_mix / size > 1 - SMALL_PART:
        return story.words("trends.cause.harder" if size < 0 else "trends.cause.easier")
    by_mix = round(change.by_mix, 3 if abs(size) >= 0.01 else 5)
    key = "trends.cause.both_harder" if size < 0 else "trends.cause.both_easier"
    return story.words(key, mix=story.points(by_mix), model=story.points(size - by_mix))


def shift_sentence(story: Story, shift: LastingShift) -> Sentence:
    """When a lasting shift began, and from what to what."""
    before, after, size = _as_printed(shift.before, shift.after)
    way = "down" if shift.after < shift.before else "up"
    key = f"trends.shift.slow_{way}" if shift.gradual else f"trends.shift.{way}"
    subject, began = _subject(story, shift.metric, shift.label), story.words.date(shift.began)
    told = story.words(key, subject=subject, since=began, before=before, after=after)
    return story.words.joined([told, _causes(story, shift, size)])


def _lead(story: Story, timeline: Timeline) -> Iterator[Sentence]:
    words, reference, periods = story.words, timeline.reference, timeline.periods
    if periods[-1].labels_pending:
        yield labels_pending(story, timeline)
    yield not_ready(story, timeline)
    if periods[-1].usual and reference.first and reference.last:
        first, last = words.date(reference.first), words.date(reference.last)
        yield in_periods(story, timeline, "trends.reference", n=reference.periods, first=first, last=last)
    yield recap(story)
    if failed := sum("failed" in timecharts.marks(story, timeline, period) for period in periods):
        yield in_periods(story, timeline, "trends.failed", n=failed)
    runs = story.result.history.runs if story.result.history else ()
    changed = [now for before, now in pairwise(runs) if now.model != before.model]
    if changed and changed[-1].model:
        yield words("trends.model", model=changed[-1].model, date=words.date(changed[-1].date))


def _about_classes(story: Story, timeline: Timeline, charted: int) -> Iterator[Sentence]:
    if charted:
        yield in_periods(story, timeline, "trends.class_charts", n=len(timeline.series[0].points))
    if 0 < charted < len(story.classes):
        yield story.words("trends.some_classes")
