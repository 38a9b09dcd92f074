"""How well the scores rank, and whether they can be read as chances."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from reportgen.compute.scores.ranking import LEAST_MISCALIBRATION
from reportgen.narrate import figures
from reportgen.narrate.axes import rate_axis
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Entry, Finding, Line, Mark, Plot, Section, Table, Text, Value
from reportgen.result.scores import Band, Curve, Scores
from reportgen.result.values import Estimate

# Confidence is called honest only if, over all items, it is measured this near and cannot be this far off.
NEAR, FAR = 0.03, 0.10


def section(story: Story) -> Section | None:
    if not (scores := story.result.scores):
        return None
    words = story.words
    standing, curves = _standing(scores), list(_curves(story, scores))
    calibration = [_calibration(story, scores)] if len(scores.calibration) > 1 else []
    # Paper has the calibration unless it is sound, and what finding more of the positive class would cost.
    is_sound, of_positive = standing == "honest", int(story.positive is not None)
    printed = [*calibration * (not is_sound), *curves[:of_positive]]
    return Section(
        "scores",
        words(f"scores.heading.{standing}"),
        lead=words.joined([_claim(story, scores), *_ranking(story, scores)]),
        printed=[replace(plot, wide=True) for plot in printed] if len(printed) == 1 else printed,
        others=[*calibration * is_sound, *curves[of_positive:]],
        table=_table(story),
    )


def findings(story: Story) -> Iterator[Finding]:
    scores = story.result.scores
    if scores and scores.calibrated_label is None and (over := _too_sure(scores)):
        stake = sum(map(_gap, over)) / story.population
        worst = max(over, key=_gap)
        claimed, right = figures.percent(worst.claimed), figures.out_of(worst.right.value or 0)
        text = story.words("scores.finding", claimed=claimed, right=right)
        # Halved: a wrong confidence does less harm than a wrong answer.
        yield Finding(stake / 2, text, "scores", ("confidence",))


def _gap(band: Band) -> float:
    return band.items * (band.claimed - (band.right.value or 0))


def _too_sure(scores: Scores) -> list[Band]:
    return [band for band in scores.calibration if band.off and _gap(band) > 0]


def _strays(band: Band) -> bool:
    """Whether the chart shows this band off the line, be it only by the luck of many bands."""
    right = band.right
    is_outside = not (right.low or 0) <= band.claimed <= (right.high or 1)
    return band.off or (is_outside and abs(band.claimed - (right.value or 0)) >= LEAST_MISCALIBRATION)


def _standing(scores: Scores) -> str:
    """What the heading says, which no band of the chart may contradict."""
    if not (bands := scores.calibration):
        area = scores.roc_auc
        return "sorting" if (area.low or 0) > 0.5 else "ranking" if area.value is None else "unsorted"
    proven, shown = (
        {_gap(band) > 0 for band in bands if test(band)} for test in (lambda band: band.off, _strays)
    )
    if not proven:
        return "honest" if not shown and _is_pinned(bands) else "unclear"
    if scores.calibrated_label is not None or proven != shown:
        return "off"
    return "mixed" if len(proven) == 2 else "over" if True in proven else "under"


def _is_pinned(bands: tuple[Band, ...]) -> bool:
    items = sum(band.items for band in bands)
    farthest = sum(
        band.items * max(band.claimed - (band.right.low or 0), (band.right.high or 1) - band.claimed)
        for band in bands
    )
    return abs(sum(map(_gap, bands))) <= NEAR * items and farthest <= FAR * items


def _claim(story: Story, scores: Scores) -> Sentence:
    """The band that is most wrong each way that the heading names, or else the one nearest "90% sure"."""
    if not scores.calibration:
        return Sentence()
    over = _too_sure(scores) if scores.calibrated_label is None else []
    off = over or [band for band in scores.calibration if band.off]
    nearest = min(scores.calibration, key=lambda band: abs(band.claimed - 0.9))
    band = max(off, key=lambda band: abs(_gap(band)), default=nearest)
    bands = [band]
    if _standing(scores) == "mixed":
        bands.append(min((band for band in scores.calibration if band.off), key=_gap))
    return story.words.joined(_band(story, scores, band) for band in bands)


def _band(story: Story, scores: Scores, band: Band) -> Sentence:
    return story.words(
        "scores.claim" if scores.calibrated_label is None else "scores.claim_class",
        name=story.name(scores.calibrated_label),
        claimed=figures.percent(band.claimed),
        right=figures.out_of(band.right.value or 0),
        range=story.probably(band.right, base=100),
    )


def _ranking(story: Story, scores: Scores) -> Iterator[Sentence]:
    positive = story.positive
    if positive and positive.roc_auc and positive.roc_auc.value is not None:
        area, key, name = positive.roc_auc, "scores.ranks_class", story.name(positive.label)
    else:
        area, key, name = scores.roc_auc, "scores.ranks", Sentence()
    if area.value is not None:
        ends = figures.limits(area)
        span = story.words("range.times", low=ends[0], high=ends[1]) if ends else ""
        yield story.words(key, name=name, times=figures.out_of(area.value), range=span)
        if area.high is not None and area.high < 0.5:
            yield story.words("scores.reversed")
    tops = [
        story.words("scores.top", k=k, share=figures.percent(rate.value, places=1))
        for k, rate in scores.top_k.items()
        if k != "1"
    ]
    if tops:
        yield story.words("scores.top_k", tops=story.words.listed(tops))


def _plot(story: Story, name: str, x: str, y: str, lines: list[Line], names: Text = "") -> Plot:
    """The catalog's chart of this name, between two of its axes."""
    title, caption = story.words(f"scores.{name}.title"), story.words(f"scores.{name}.caption")
    alt = story.words(f"scores.{name}.alt", names=names)
    across, up = (rate_axis(story.words(f"scores.axis_{axis}")) for axis in (x, y))
    return Plot(title, alt, across, up, tuple(lines), diagonal=True, caption=caption, height=13)


def _curves(story: Story, scores: Scores) -> Iterator[Plot]:
    if not (curves := scores.curves):
        return

    def line(curve: Curve, x: tuple[float, ...], y: tuple[float, ...]) -> Line:
        return Line(story.title(curve.label, 12), x, tuple(map(Estimate, y)))

    names = story.names(curve.label for curve in curves)
    some = story.only("scores.some", curves) if len(curves) > 1 else []
    lines = [line(curve, curve.recall, curve.precision) for curve in curves]
    plot = _plot(story, "pr", "found", "right", lines, names)
    caption, (on_pr, on_roc) = story.words.joined([plot.caption, *some]), _as_used(story, curves)
    yield replace(plot, diagonal=False, caption=caption, **on_pr)
    lines = [line(curve, (0, *curve.false_alarms), (0, *curve.recall)) for curve in curves]
    yield replace(_plot(story, "roc", "alarms", "found", lines, names), **on_roc)


def _as_used(story: Story, curves: tuple[Curve, ...]) -> list[dict[str, Any]]:
    """For each of the two charts, the mark of where the positive class stands now."""
    if not (class_ := story.positive) or curves[0].label != class_.label:
        return [{}, {}]
    recall, alarms = class_.recall.value or 0, 1 - (class_.specificity.value or 0)
    at = story.threshold
    name = (
        story.words("scores.as_used")
        if at is None
        else story.words("scores.threshold", at=figures.cut_off(at))
    )
    return [
        {} if y is None else {"marks": (Mark(x, y, "threshold"),), "mark_names": (("threshold", name),)}
        for x, y in ((recall, class_.precision.value), (alarms, recall))
    ]


def _calibration(story: Story, scores: Scores) -> Plot:
    bands, outcome = scores.calibration, "outcome" if scores.calibrated_label is None else "outcome_class"
    line = Line("", tuple(band.claimed for band in bands), tuple(band.right for band in bands), dotted=True)
    return _plot(story, "calibration", "claimed", outcome, [line])


def _area(area: Estimate) -> Value:
    ends = ""
    if area.low is not None and area.high is not None:
        high = 1 if area.high > 0.9995 else area.high  # a limit may be rounded outwards
        ends = f"{figures.decimal(area.low)}–{figures.decimal(high)}"
    return Value(figures.decimal(area.value), ends, area.value)


def _table(story: Story) -> Table | None:
    scored = [class_ for class_ in story.result.classes if class_.roc_auc and class_.average_precision]
    if not scored:
        return None
    scored.sort(key=lambda class_: (class_.average_precision or Estimate()).value or 0)
    shown, notes = story.first(scored)
    rows: list[list[Entry]] = [
        [
            story.link(class_.label, 14),
            *(_area(area or Estimate()) for area in (class_.roc_auc, class_.average_precision)),
        ]
        for class_ in shown
    ]
    header = story.columns("class", "roc_auc", "average_precision")
    return Table(header, rows, 1, [story.words("scores.areas"), *notes], only="screen")
