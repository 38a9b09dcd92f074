"""Precision and verdicts for the shares of classes expected in use."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.narrate import figures
from reportgen.narrate.advice import advice
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Advice, Entry, Finding, Section, Table
from reportgen.result.use import Mix, MixedClass

FAR = 0.1
ROWS_PRINTED = 8


def section(story: Story) -> Section | None:
    if not (mix := story.result.class_mix):
        return None
    words, notable = story.words, _notable(story, mix)
    now = figures.percent(story.result.overall.accuracy.value, places=1)
    accuracy = words("mix.accuracy", now=now, then=figures.percent(mix.accuracy, places=1))
    lead = words.joined([*(_worded(story, mixed) for mixed in notable[:3]), accuracy, words("mix.lead")])
    return Section("mix", _heading(story, mix, notable), lead=lead, table=_table(story, mix, notable))


def _heading(story: Story, mix: Mix, notable: list[MixedClass]) -> Sentence:
    if changed := [mixed for mixed in notable if _is_changed(story, mixed)]:
        key = "mix.heading" if all(_is_firm(story, mixed) for mixed in changed) else "mix.heading_likely"
        return story.words(key, n=len(changed), name=story.name(changed[0].label))
    is_firm = all(_is_firm(story, mixed) for mixed in mix.classes if mixed.share)
    return story.words("mix.heading_same" if is_firm else "mix.heading_same_likely")


def _is_firm(story: Story, mixed: MixedClass) -> bool:
    return mixed.verdict.firm and story.classes[mixed.label].verdict.firm


def lost(story: Story) -> list[str]:
    """The classes whose answers can be taken unchecked here, but not at the shares expected in use."""
    return [
        mixed.label
        for mixed in (_notable(story, story.result.class_mix) if story.result.class_mix else ())
        if story.classes[mixed.label].verdict.can_label and not mixed.verdict.can_label
    ]


def findings(story: Story) -> Iterator[Finding]:
    for mixed in _notable(story, story.result.class_mix)[:1] if story.result.class_mix else ():
        is_lost = mixed.label in lost(story)
        stake = max(mixed.share, mixed.measured_share) * abs(_shift(story, mixed))
        yield Finding(
            stake, _worded(story, mixed), "mix", ("share", mixed.label), mixed.label, urgent=is_lost
        )


def _advice(story: Story, mixed: MixedClass) -> Advice:
    """What is advised at the expected shares."""
    class_, mix = story.classes[mixed.label], story.result.class_mix
    if not _is_changed(story, mixed) or not mix:
        return story.advice[mixed.label]
    commonest = max(other.share for other in mix.classes)
    return advice(class_, mixed.verdict, mixed.precision, mixed.share, commonest, class_ is story.positive)


def _shift(story: Story, mixed: MixedClass) -> float:
    return (mixed.precision.value or 0) - (story.classes[mixed.label].precision.value or 0)


def _is_changed(story: Story, mixed: MixedClass) -> bool:
    return mixed.verdict.use != story.classes[mixed.label].verdict.use


def _notable(story: Story, mix: Mix) -> list[MixedClass]:
    """The classes whose verdict changes or whose precision moves far; the worst news first."""

    def rank(mixed: MixedClass) -> tuple[bool, bool, float]:
        shift = _shift(story, mixed)
        return not (_is_changed(story, mixed) and shift < 0), mixed.label != story.about.positive, shift

    expected = (mixed for mixed in sorted(mix.classes, key=rank) if mixed.share)
    return [mixed for mixed in expected if _is_changed(story, mixed) or abs(_shift(story, mixed)) >= FAR]


def _worded(story: Story, mixed: MixedClass) -> Sentence:
    measured = story.classes[mixed.label]
    changed = "mix.changed_likely" if mixed.verdict.provisional else "mix.changed"
    return story.words(
        changed if _is_changed(story, mixed) else "mix.shifted",
        name=story.name(mixed.label),
        verdict=story.words(f"use.{_advice(story, mixed)}"),
        share=figures.percent(mixed.share),
        now=figures.percent(measured.precision.value, measured.targets.precision),
        then=figures.percent(mixed.precision.value, measured.targets.precision),
    )


def _table(story: Story, mix: Mix, notable: list[MixedClass]) -> Table:
    first = {mixed.label for mixed in notable}
    shown, notes = story.first(sorted(mix.classes, key=lambda mixed: mixed.label not in first))
    rows: list[list[Entry]] = [
        [
            story.link(mixed.label, 20),
            story.badge(measured.verdict, mixed.label, linked=False),
            replace(story.badge(_advice(story, mixed)), provisional=story.badge(mixed.verdict).provisional),
            *(figures.percent(share, places=1) for share in (mixed.measured_share, mixed.share)),
            *(
                story.value(rate, measured.targets.precision)
                for rate in (measured.precision, mixed.precision)
            ),
        ]
        for mixed in shown
        for measured in [story.classes[mixed.label]]
    ]
    verdicts, shares = ("verdict_here", "verdict_in_use"), ("share_here", "share_in_use")
    header = story.columns("class", *verdicts, *shares, "precision_here", "precision_in_use")
    return story.cut(Table(header, rows, 3, notes), ROWS_PRINTED)
