"""The model against its baseline, and the gate's checks."""

from collections.abc import Iterator

from reportgen.narrate import figures, gate, heatmaps
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Entry, Section, Table, Tone, Value
from reportgen.result.changes import Change, Comparison
from reportgen.result.values import Direction

Moved = tuple[str, str | None, Change]  # a metric, its class, and how it changed
TONES: dict[str, Tone] = {"pass": "good", "better": "good", "fail": "bad", "worse": "bad", "unsure": "doubt"}


def section(story: Story) -> Section | None:
    words, comparison, decision = story.words, story.result.comparison, story.result.gate
    checks = _checks(story) if decision else None
    if not comparison:
        heading = words("changes.gate_passed" if decision and decision.passed else "changes.gate_failed")
        return Section("changes", heading, checks=checks) if decision else None
    moves, more = story.first([*_moved(comparison, "worse"), *_moved(comparison, "better")], 8, 50)
    return Section(
        "changes",
        _headline(story, comparison, "heading"),
        lead=words.joined(_lead(story, comparison)),
        real=[*(_worded(story, *move) for move in moves), *more],
        one_sided=list(_one_sided(story, comparison)),
        overall=_overall(story, comparison),
        classes=_classes(story, comparison) if comparison.classes else None,
        heatmap=heatmaps.of_change(story, comparison.cells) if comparison.cells else None,
        checks_heading=words("changes.checks"),
        checks=checks,
    )


def news(story: Story) -> Sentence:
    """Page one's word on the comparison."""
    if not (comparison := story.result.comparison):
        return Sentence()
    return story.words.joined([_headline(story, comparison, "news"), _traded(story, comparison)])


def _moved(comparison: Comparison, direction: Direction) -> list[Moved]:
    changes: list[Moved] = [("accuracy", None, comparison.accuracy), ("coverage", None, comparison.coverage)]
    changes += [
        (name, class_.label, getattr(class_, name))
        for class_ in comparison.classes
        for name in ("recall", "precision")
    ]
    moves = [move for move in changes if move[2].direction == direction]
    return sorted(moves, key=lambda move: -abs(move[2].value or 0))


def _baseline(story: Story, comparison: Comparison) -> Sentence:
    if comparison.source == "history" and comparison.date:
        return story.words("changes.baseline_run", date=story.words.date(comparison.date))
    return story.words(
        "changes.baseline_model" if comparison.model else "changes.baseline", model=comparison.model
    )


def _headline(story: Story, comparison: Comparison, form: str) -> Sentence:
    def where(direction: Direction) -> Sentence:
        changes = _moved(comparison, direction)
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


def _worded(story: Story, metric: str, label: str | None, change: Change) -> Sentence:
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
            first_ids = words("changes.ids", ids=words.listed(ids)) if ids else None
            yield words.joined([words(f"changes.items_only_{side}", n=n), first_ids])
        if labels := getattr(comparison, f"classes_only_{side}"):
            yield words(f"changes.{kind}_only_{side}", names=story.names(labels, 12))


def _change(story: Story, change: Change) -> Value:
    points, low, high = map(figures.signed, (change.value, change.low, change.high))
    ends = "" if change.low is None else story.words("range.between", low=low, high=high)
    if change.direction == "same":
        return Value(points, ends, change.value)
    text = story.words(f"changes.mark_{change.direction}", points=points)
    return Value(text, ends, change.value, tone=TONES[change.direction])


def _overall(story: Story, comparison: Comparison) -> Table:
    rows: list[list[Entry]] = []
    for metric in ("accuracy", "coverage", "macro_f1"):
        change = getattr(comparison, metric)
        before, after = figures.percent(change.before, places=1), figures.percent(change.after, places=1)
        rows.append([story.subject(metric, None), before, after, _change(story, change)])
    return Table(story.columns("measure", "before", "now", "change"), rows)


def _classes(story: Story, comparison: Comparison) -> Table:
    ranked = sorted(
        comparison.classes,
        key=lambda class_: (
            class_.precision.direction == class_.recall.direction == "same",
            class_.use_before == class_.use_after,
            class_.f1.value or 0,
        ),
    )
    shown, notes = story.first(ranked, 20)
    rows: list[list[Entry]] = [
        [
            story.link(class_.label, 26),
            story.words("changes.unchanged")
            if class_.use_before == class_.use_after
            else story.badge(class_.use_before),
            story.badge(class_.use_after, class_.label),
            *(_change(story, change) for change in (class_.precision, class_.recall, class_.f1)),
        ]
        for class_ in shown
    ]
    if changed := sum(class_.use_before != class_.use_after for class_ in comparison.classes):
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
        [Value(story.words(f"status.{check.status}"), tone=TONES[check.status]), gate.worded(story, check)]
        for check in shown
    ]
    return Table(story.columns("result", "check"), rows, 2, notes)
