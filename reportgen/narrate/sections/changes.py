"""The model against its baseline, and the gate's checks."""

from collections.abc import Iterator

from reportgen.narrate import figures, gate, heatmaps
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Entry, Section, Table, Value
from reportgen.result import Change, Comparison, Direction

Moved = tuple[str, str | None, Change]  # a metric, its class, and how it changed


def section(story: Story) -> Section | None:
    words, comparison, decision = story.words, story.result.comparison, story.result.gate
    checks = _checks(story) if decision else None
    if not comparison:
        heading = words("changes.gate_passed" if decision and decision.passed else "changes.gate_failed")
        return Section("changes", heading, {"checks": checks}) if decision else None
    real, more = story.first([*moved(comparison, "worse"), *moved(comparison, "better")], 8, 50)
    return Section(
        "changes",
        _headline(story, comparison, "heading"),
        {
            "lead": words.joined(_lead(story, comparison)),
            "real": [*(_moved(story, *each) for each in real), *more],
            "one_sided": list(_one_sided(story, comparison)),
            "overall": _overall(story, comparison),
            "classes": _classes(story, comparison) if comparison.classes else None,
            "heatmap": heatmaps.of_change(story, comparison.cells) if comparison.cells else None,
            "checks_heading": words("changes.checks"),
            "checks": checks,
        },
    )


def news(story: Story) -> Sentence:
    if not (comparison := story.result.comparison):
        return Sentence()
    return story.words.joined([_headline(story, comparison, "news"), _traded(story, comparison)])


def moved(comparison: Comparison, direction: Direction) -> list[Moved]:
    changes: list[Moved] = [("accuracy", None, comparison.accuracy), ("coverage", None, comparison.coverage)]
    changes += [
        (name, own.label, getattr(own, name))
        for own in comparison.classes
        for name in ("recall", "precision")
    ]
    return sorted(
        (each for each in changes if each[2].direction == direction),
        key=lambda each: -abs(each[2].value or 0),
    )


def _baseline(story: Story, comparison: Comparison) -> Sentence:
    if comparison.source == "history" and comparison.date:
        return story.words("changes.baseline_run", date=story.words.date(comparison.date))
    return story.words(
        "changes.baseline_model" if comparison.model else "changes.baseline", model=comparison.model
    )


def _headline(story: Story, comparison: Comparison, form: str) -> Sentence:
    def where(direction: Direction) -> Sentence:
        changes = moved(comparison, direction)
        if labels := list(dict.fromkeys(label for _, label, _ in changes if label is not None)):
            return story.names(labels, 3)
        return story.words("changes.whole") if changes else Sentence()

    worse, better = where("worse"), where("better")
    key = "mixed" if worse and better else "worse" if worse else "better" if better else "same"
    return story.words(
        f"changes.{form}.{key}", baseline=_baseline(story, comparison), worse=worse, better=better
    )


def _traded(story: Story, comparison: Comparison) -> Sentence:
    if comparison.fixed is None:
        return Sentence()
    fixed, broken = story.amount(comparison.fixed), story.amount(comparison.broken)
    return story.words("changes.traded", n=comparison.fixed, fixed=fixed, broken=broken)


def _lead(story: Story, comparison: Comparison) -> Iterator[Sentence]:
    key = "changes.paired" if comparison.source == "files" else "changes.unpaired"
    yield story.words(
        key, n=comparison.items, before=comparison.baseline_items, baseline=_baseline(story, comparison)
    )
    yield _traded(story, comparison)
    yield story.words("changes.noise")
    yield gate.reach(story)


def _moved(story: Story, metric: str, label: str | None, change: Change) -> Sentence:
    return story.words(
        f"changes.{change.direction}",
        subject=story.subject(metric, label),
        points=story.points(change.value or 0),
        before=figures.percent(change.before, places=1),
        after=figures.percent(change.after, places=1),
    )


def _one_sided(story: Story, comparison: Comparison) -> Iterator[Sentence]:
    words, kind = story.words, "paired" if comparison.source == "files" else "stored"
    for side in ("here", "in_baseline"):
        if n := getattr(comparison, f"items_only_{side}"):
            ids = getattr(comparison, f"ids_only_{side}")
            yield words.joined(
                [
                    words(f"changes.items_only_{side}", n=n),
                    words("changes.ids", ids=words.listed(ids)) if ids else None,
                ]
            )
        if labels := getattr(comparison, f"classes_only_{side}"):
            yield words(f"changes.{kind}_only_{side}", names=story.names(labels, 12))


def _change(story: Story, change: Change) -> Value:
    ends = (
        ""
        if change.low is None
        else story.words("range.between", low=figures.signed(change.low), high=figures.signed(change.high))
    )
    if change.direction == "same":
        return Value(figures.signed(change.value), ends, change.value)
    text = story.words(f"changes.mark_{change.direction}", points=figures.signed(change.value))
    return Value(text, ends, change.value, tone="bad" if change.direction == "worse" else "good")


def _overall(story: Story, comparison: Comparison) -> Table:
    rows: list[list[Entry]] = [
        [
            story.subject(metric, None),
            *(figures.percent(each, places=1) for each in (change.before, change.after)),
            _change(story, change),
        ]
        for metric in ("accuracy", "coverage", "macro_f1")
        for change in [getattr(comparison, metric)]
    ]
    return Table(story.columns("measure", "before", "now", "change"), rows)


def _classes(story: Story, comparison: Comparison) -> Table:
    ranked = sorted(
        comparison.classes,
        key=lambda own: (
            own.precision.direction == own.recall.direction == "same",
            own.use_before == own.use_after,
            own.f1.value or 0,
        ),
    )
    shown, notes = story.first(ranked, 20)
    rows: list[list[Entry]] = [
        [
            story.link(own.label, 26),
            story.words("changes.unchanged")
            if own.use_before == own.use_after
            else story.badge(own.use_before),
            story.badge(own.use_after, own.label),
            *(_change(story, change) for change in (own.precision, own.recall, own.f1)),
        ]
        for own in shown
    ]
    if changed := sum(own.use_before != own.use_after for own in comparison.classes):
        notes = [story.words("changes.verdicts", n=changed), *notes]
    columns = ("class", "verdict_before", "verdict_now", "precision_change", "recall_change", "f1_change")
    return Table(story.columns(*columns), rows, 3, [story.words("changes.ranges"), *notes])


def _checks(story: Story) -> Table:
    checks = gate.ranked(story)
    # A passed drop check says no more than the table of changes does.
    listed = [
        check for check in checks if check.status != "pass" or check.kind == "floor" or check.label is None
    ]
    shown, notes = story.first(listed, 30)
    if len(listed) < len(checks):
        notes.append(story.words("changes.other_checks", n=len(checks) - len(listed)))
    rows: list[list[Entry]] = [
        [
            Value(
                story.words(f"status.{check.status}"),
                tone="good" if check.status == "pass" else "bad" if check.status == "fail" else "doubt",
            ),
            gate.worded(story, check),
        ]
        for check in shown
    ]
    return Table(story.columns("result", "check"), rows, 2, notes)
