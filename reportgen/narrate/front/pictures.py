"""The pictures that carry page one's finding."""

from collections.abc import Sequence
from dataclasses import replace

from reportgen.narrate import figures, timecharts
from reportgen.narrate.axes import date_axis
from reportgen.narrate.front.phrases import Shift, name, target
from reportgen.narrate.front.view import Bar, Bars, Hundred, Part, Picture, Shade, Squares
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Line, Mark, Plot, Text
from reportgen.result.classes import ClassResult
from reportgen.result.periods import Timeline
from reportgen.result.values import Estimate

Share = tuple[Shade, str, float]  # how it is drawn, its key in the catalog, and its size
BARS, CHART_HEIGHT = 6, 14
FEW = 100  # with fewer items than this behind it, a figure "in 100" would claim more than was seen
# What the items are called that count for a rate, and those that count against it.
SIDES = {"recall": ("found", "missed"), "precision": ("right", "wrong"), "coverage": ("answered", "silent")}


def _rests_on(story: Story, of: str, class_: ClassResult | None) -> tuple[int, float | None]:
    """How many items or labels are behind a rate, and what it must not be rounded across."""
    if class_:
        return story.seen(of, [class_.label]), getattr(class_.targets, of)
    if of == "items":
        return story.seen("accuracy", ()), target(story, "accuracy", None)
    return story.seen("recall" if of == "labels_due" else "precision", list(story.classes)), None


def rate_clause(story: Story, of: str, rate: Estimate, class_: ClassResult | None = None) -> Sentence:
    """A known rate: out of 100, or as it was counted, or as an estimate from a few."""
    words, (seen, aim), value = story.words, _rests_on(story, of, class_), rate.value or 0
    split = figures.split([value, 1 - value], seen if story.basis.plain else None, aim)
    if split.counted:
        form, span = "counted", story.probably(rate, aim)
    elif seen >= FEW:
        form, span = "scaled", story.probably(rate, aim, split.base)
    else:
        low, high = figures.limits(rate, aim) or ("", "")
        form, span = "few", words("front.few.range" if low else "front.few.sure", n=seen, low=low, high=high)
    return words(
        f"front.rate.{form}.{of}",
        n=split.parts[0],
        base=split.base,
        share=figures.percent(value, aim),
        name=name(story, class_.label) if class_ else "",
        range=span,
    )


def _if_few(story: Story, title: Sentence, seen: int) -> Sentence:
    return story.words("front.few.title", title=title, n=seen) if 0 < seen < FEW else title


def _hundred(story: Story, of: str, shares: Sequence[Share], class_: ClassResult | None = None) -> Hundred:
    seen, aim = _rests_on(story, of, class_)
    split = figures.split([share for *_, share in shares], seen if story.basis.plain else None, aim)
    parts = [
        Part(shade, n / split.base, f"{n:,}", story.words(f"front.part.{key}", n=n))
        for (shade, key, _), n in zip(shares, split.parts, strict=True)
        if n
    ]
    named = name(story, class_.label) if class_ else ""
    if split.counted:
        return Hundred(story.words(f"front.of_all.{of}", n=seen, name=named), parts, min(seen, 100))
    return Hundred(_if_few(story, story.words(f"front.of.{of}", base=split.base, name=named), seen), parts)


def overall(story: Story) -> Picture:
    """Right, wrong and unanswered, with near misses apart where classes have parents or an order."""
    result, rates = story.result, story.result.overall
    if result.multi_label:
        return _of_labels(story)
    right, answered = rates.accuracy.value, rates.coverage.value
    if right is None or answered is None:
        return _precisions(story)
    near = (result.ordinal.within_one if result.ordinal else rates.accuracy_by_parent) or Estimate()
    close, kind = max(right, near.value or 0), "grade" if result.ordinal else "family"
    answered = max(answered, close)  # estimates need not agree
    shares: list[Share] = [
        ("right", "right", right),
        ("near", f"near_{kind}", close - right),
        ("wrong", "wrong" if near.value is None else f"far_{kind}", answered - close),
        ("silent", "silent", 1 - answered),
    ]
    return Squares([_hundred(story, "items", shares)])


def _of_labels(story: Story) -> Picture:
    rates = story.result.overall
    rows = [
        _hundred(story, of, [("right", good, rate.value), ("wrong", bad, 1 - rate.value)])
        for of, (good, bad), rate in (
            ("labels_due", SIDES["recall"], rates.micro_recall),
            ("labels_given", SIDES["precision"], rates.micro_precision),
        )
        if rate and rate.value is not None
    ]
    return Squares(rows) if rows else _precisions(story)


def _precisions(story: Story) -> Bars:
    """For when the overall figures are unknown: the commonest answers, and how often each is right."""
    shown = sorted(story.result.classes, key=lambda class_: -class_.predicted)[:BARS]
    rows = [bar(story, story.title(row.label, 16), row.precision, row.targets.precision) for row in shown]
    return Bars(story.words("front.bars.precisions"), rows)


def of_class(story: Story, class_: ClassResult) -> Picture:
    """What it finds and misses, and its false alarms."""
    rows = []
    if (found := class_.recall.value) is not None:
        silent = 0 if story.result.multi_label else class_.abstained_share or 0
        shares: list[Share] = [
            ("right", "found", found),
            ("wrong", "misjudged" if silent else "missed", max(0, 1 - found - silent)),
            ("silent", "silent", silent),
        ]
        rows.append(_hundred(story, "recall", shares, class_))
    if class_.precision.value is not None and class_ is not story.sole:
        rows.append(false_alarms(story, class_))
    return Squares(rows) if rows else overall(story)


def false_alarms(story: Story, class_: ClassResult) -> Hundred:
    """For a class whose precision is known."""
    right = class_.precision.value or 0
    shares: list[Share] = [("right", "right", right), ("wrong", "false_alarms", 1 - right)]
    return _hundred(story, "precision", shares, class_)


def before_and_after(story: Story, moved: Shift, earlier: Sentence) -> Squares:
    """One rate, for the baseline of that name and now."""
    words, (good, bad) = story.words, SIDES.get(moved.metric, ("right", "not_right"))
    of = words(
        f"front.of.{moved.metric if moved.label else 'items'}", base=100, name=name(story, moved.label)
    )

    def hundred(title: Sentence, figure: str) -> Hundred:
        share = float(figures.exactly(figure)) / 100
        parts = [
            Part("right", share, figure, words(f"front.part.{good}")),
            Part("wrong", 1 - share, f"{100 - figures.exactly(figure):f}", words(f"front.part.{bad}")),
        ]
        return Hundred(title, [part for part in parts if part.share])

    model = story.title(story.about.model, 20) if story.about.model and not story.about.nightly else None
    now = words("front.now_model", model=model) if model else words("front.now")
    now = _if_few(story, now, story.seen(moved.metric, story.members(moved.label)))
    return Squares(
        [hundred(words("front.before", of=of, baseline=earlier), moved.was), hundred(now, moved.now)]
    )


def bar(story: Story, title: Text, rate: Estimate, aim: float | None = None, leads: bool = True) -> Bar:
    """A rate as a bar from zero, with its range."""
    if (value := rate.value) is None:
        return Bar(title, figures.DASH, "", None)
    ends = figures.limits(rate, aim)
    low, high = (value if end is None else end for end in (rate.low, rate.high))
    told = story.words("range.between", low=f"{ends[0]}%", high=f"{ends[1]}%") if ends else ""
    return Bar(title, figures.percent(value, aim), told, (low, value, high), leads)


def accuracy_over_time(story: Story, timeline: Timeline) -> Plot:
    """With the usual band."""
    return timecharts.accuracy_chart(story, timeline, CHART_HEIGHT)


def over_time(story: Story, timeline: Timeline, fall: Shift) -> Picture:
    """The figure that fell. A class's has no band, so its usual level is a line."""
    if fall.label is None:
        return accuracy_over_time(story, timeline)
    series = [line for line in timeline.series if (line.metric, line.label) == ("recall", fall.label)]
    if fall.metric != "recall" or not series or len(series[0].points) < 2:
        return before_and_after(story, fall, story.words("changes.baseline_usual"))
    chart = timecharts.class_chart(story, replace(timeline, series=tuple(series)), fall.label)
    words, line = story.words, chart.lines[0]
    usual = Line(words("front.usually", rate=fall.was), line.x, (Estimate(fall.before),) * len(line.x))
    last = line.y[-1].value
    return replace(
        chart,
        title=timecharts.in_periods(story, timeline, "front.chart", name=name(story, fall.label)),
        x=date_axis(words, line.x, timeline.every, 3),
        lines=(line, usual),
        marks=(Mark(line.x[-1], last, "low"),),
        mark_names=(("low", words("front.latest", rate=figures.percent(last, places=fall.places))),),
        wide=True,
        height=CHART_HEIGHT,
    )
