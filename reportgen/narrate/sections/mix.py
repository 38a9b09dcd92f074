"""Precision and verdicts for the shares of classes expected in use."""

from collections.abc import Iterator

from reportgen.narrate import figures
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Entry, Finding, Section, Table
from reportgen.result import Mix, MixedClass

FAR = 0.1


def section(story: Story) -> Section | None:
    if not (mix := story.result.class_mix):
        return None
    words, notable = story.words, _notable(story, mix)
    changed = [own for own in notable if _is_changed(story, own)]
    first = {own.label for own in notable}
    shown, notes = story.first(sorted(mix.classes, key=lambda own: own.label not in first), 25)
    rows: list[list[Entry]] = [
        [
            story.link(own.label, 20),
            story.badge(measured.verdict.use),
            story.badge(own.verdict.use),
            *(figures.percent(share, places=1) for share in (own.measured_share, own.share)),
            *(story.value(rate, measured.targets.precision) for rate in (measured.precision, own.precision)),
        ]
        for own in shown
        for measured in [story.classes[own.label]]
    ]
    columns = (
        "class",
        "verdict_here",
        "verdict_in_use",
        "share_here",
        "share_in_use",
        "precision_here",
        "precision_in_use",
    )
    accuracy = words(
        "mix.accuracy",
        now=figures.percent(story.result.overall.accuracy.value, places=1),
        then=figures.percent(mix.accuracy, places=1),
    )
    return Section(
        "mix",
        words("mix.heading", n=len(changed), name=story.name(changed[0].label))
        if changed
        else words("mix.heading_same"),
        {
            "lead": words.joined(
                [*(_worded(story, own) for own in notable[:3]), accuracy, words("mix.lead")]
            ),
            "table": Table(story.columns(*columns), rows, 3, notes),
        },
    )


def findings(story: Story) -> Iterator[Finding]:
    for own in _notable(story, story.result.class_mix)[:1] if story.result.class_mix else ():
        # A verdict on page one that will not hold in use must not go unsaid there.
        is_lost = bool(story.classes[own.label].verdict.can_label and not own.verdict.can_label)
        stake = max(own.share, own.measured_share) * abs(_shift(story, own))
        yield Finding(stake, _worded(story, own), "mix", own.label, urgent=is_lost)


def _shift(story: Story, own: MixedClass) -> float:
    return (own.precision.value or 0) - (story.classes[own.label].precision.value or 0)


def _is_changed(story: Story, own: MixedClass) -> bool:
    return own.verdict.use != story.classes[own.label].verdict.use


def _notable(story: Story, mix: Mix) -> list[MixedClass]:
    """The classes whose verdict changes or whose precision moves far; the worst news first."""
    notable = [
        own
        for own in mix.classes
        if own.share and (_is_changed(story, own) or abs(_shift(story, own)) >= FAR)
    ]
    return sorted(
        notable,
        key=lambda own: (
            not (_is_changed(story, own) and _shift(story, own) < 0),
            own.label != story.about.positive,
            _shift(story, own),
        ),
    )


def _worded(story: Story, own: MixedClass) -> Sentence:
    measured = story.classes[own.label]
    return story.words(
        "mix.changed" if _is_changed(story, own) else "mix.shifted",
        name=story.name(own.label),
        verdict=story.words(f"use.{own.verdict.use}"),
        share=figures.percent(own.share),
        measured=figures.percent(own.measured_share),
        now=figures.percent(measured.precision.value, measured.targets.precision),
        then=figures.percent(own.precision.value, measured.targets.precision),
    )
