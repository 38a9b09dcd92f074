"""How well the scores rank, and whether they can be read as chances."""

from collections.abc import Iterator

from reportgen.narrate import figures
from reportgen.narrate.axes import rate_axis
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Entry, Finding, Line, Plot, Section, Table
from reportgen.result import Band, Estimate, Scores


def section(story: Story) -> Section | None:
    if not (scores := story.result.scores):
        return None
    words = story.words
    plots = [*_curves(story, scores), *([_calibration(story, scores)] if len(scores.calibration) > 1 else [])]
    return Section(
        "scores",
        words(f"scores.heading.{_standing(scores)}"),
        {
            "lead": [*filter(None, [_claim(story, scores), words.joined(_ranking(story, scores))])],
            "plots": plots,
            "table": _table(story),
        },
    )


def findings(story: Story) -> Iterator[Finding]:
    if (scores := story.result.scores) and _standing(scores) == "over":
        stake = sum(_gap(band) for band in scores.calibration if band.off) / story.result.items
        # Halved: a wrong confidence does less harm than a wrong answer.
        yield Finding(
            stake / 2, story.words.joined([story.words("scores.finding"), _claim(story, scores)]), "scores"
        )


def _gap(band: Band) -> float:
    return band.items * (band.claimed - (band.right.value or 0))


def _standing(scores: Scores) -> str:
    if not scores.calibration:
        return "ranking"
    if not (off := [band for band in scores.calibration if band.off]):
        return "honest"
    return "off" if scores.calibrated_label is not None else "over" if sum(map(_gap, off)) > 0 else "under"


def _claim(story: Story, scores: Scores) -> Sentence:
    """The band that is most wrong, or else the one nearest "90% sure"."""
    if not scores.calibration:
        return Sentence()
    off = [
        band for band in scores.calibration if band.off and (_gap(band) > 0 or _standing(scores) != "over")
    ]
    band = (
        max(off, key=lambda band: abs(_gap(band)))
        if off
        else min(scores.calibration, key=lambda band: abs(band.claimed - 0.9))
    )
    return story.words(
        "scores.claim" if scores.calibrated_label is None else "scores.claim_class",
        name=story.name(scores.calibrated_label),
        claimed=figures.percent(band.claimed),
        right=figures.out_of(band.right.value or 0),
        range=story.probably(band.right, base=100),
    )


def _ranking(story: Story, scores: Scores) -> Iterator[Sentence]:
    own = story.positive if story.positive and story.positive.roc_auc else None
    if own and own.roc_auc and own.roc_auc.value is not None:
        yield story.words(
            "scores.ranks_class", name=story.name(own.label), times=figures.out_of(own.roc_auc.value)
        )
    elif scores.roc_auc.value is not None:
        yield story.words("scores.ranks", times=figures.out_of(scores.roc_auc.value))
    tops = [
        story.words("scores.top", k=k, share=figures.percent(rate.value, places=1))
        for k, rate in scores.top_k.items()
        if k != "1"
    ]
    if tops:
        yield story.words("scores.top_k", tops=story.words.listed(tops))


def _curves(story: Story, scores: Scores) -> Iterator[Plot]:
    words = story.words
    if not scores.curves:
        return
    names = story.names(own.label for own in scores.curves)
    found = rate_axis(words("scores.axis_found"))
    some = words("scores.some", n=len(scores.curves)) if 1 < len(scores.curves) < len(story.classes) else None
    yield Plot(
        words("scores.pr.title"),
        words("scores.pr.alt", names=names),
        found,
        rate_axis(words("scores.axis_right")),
        tuple(
            Line(story.title(own.label, 12), own.recall, tuple(map(Estimate, own.precision)))
            for own in scores.curves
        ),
        caption=words.joined([words("scores.pr.caption"), some]),
    )
    yield Plot(
        words("scores.roc.title"),
        words("scores.roc.alt", names=names),
        rate_axis(words("scores.axis_alarms")),
        found,
        tuple(
            Line(story.title(own.label, 12), (0, *own.false_alarms), tuple(map(Estimate, (0, *own.recall))))
            for own in scores.curves
        ),
        diagonal=True,
        caption=words("scores.roc.caption"),
    )


def _calibration(story: Story, scores: Scores) -> Plot:
    words, bands = story.words, scores.calibration
    outcome = "scores.axis_outcome" if scores.calibrated_label is None else "scores.axis_outcome_class"
    return Plot(
        words("scores.calibration.title"),
        words("scores.calibration.alt"),
        rate_axis(words("scores.axis_claimed")),
        rate_axis(words(outcome)),
        (Line("", tuple(band.claimed for band in bands), tuple(band.right for band in bands), dotted=True),),
        diagonal=True,
        caption=words("scores.calibration.caption"),
    )


def _table(story: Story) -> Table | None:
    scored = [own for own in story.result.classes if own.roc_auc and own.average_precision]
    if not scored:
        return None
    scored.sort(key=lambda own: (own.average_precision or Estimate()).value or 0)
    shown, notes = story.first(scored, 10)
    rows: list[list[Entry]] = [
        [
            story.link(own.label, 14),
            *(figures.decimal(area.value if area else None) for area in (own.roc_auc, own.average_precision)),
        ]
        for own in shown
    ]
    columns = ("class", "roc_auc", "average_precision")
    return Table(story.columns(*columns), rows, 1, [story.words("scores.areas"), *notes])
