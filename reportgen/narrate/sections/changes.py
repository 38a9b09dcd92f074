"""The model against its baseline, and the gate's checks."""

from collections.abc import Iterable, Iterator

from reportgen.narrate import baseline, figures, gaps, gate, heatmaps
from reportgen.narrate.differences import as_printed, in_points
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Entry, Section, Table, Tone, Value
from reportgen.result.changes import Change, ClassChange, Comparison
from reportgen.result.values import Direction

Moved = tuple[str, str | None, Change]  # a metric, its class, and how it changed
TONES: dict[str, Tone] = {"pass": "good", "better": "good", "fail": "bad", "worse": "bad", "unsure": "doubt"}
# “No real change” is said only where the data rules out larger drops than these.
SMALL_OVERALL, SMALL_IN_CLASS = 0.02, 0.05


def section(story: Story) -> Section | None:
    words, comparison, decision = story.words, story.result.comparison, story.result.gate
    checks = _checks(story) if decision else None
    if not comparison:
        heading = words("changes.gate_passed" if decision and decision.passed else "changes.gate_failed")
        return Section("changes", heading, checks=checks) if decision else None
    is_drawn = comparison.cells and not comparison.merged  # its axes are the report's own classes
    moves, more = story.first([*_moved(comparison, "worse"), *_moved(comparison, "better")], 8, 50)
    return Section(
        "changes",
        _headline(story, comparison, "heading"),
        lead=words.joined(_lead(story, comparison)),
        real=[
            *filter(None, [_new_and_missed(story, comparison)]),
            *(_worded(story, *move) for move in moves),
            *more,
        ],
        one_sided=[*baseline.merged_and_apart(story, comparison), *_one_sided(story, comparison)],
        overall=_overall(story, comparison) if comparison.has_figures else None,
        classes=_classes(story, comparison) if comparison.classes and comparison.has_figures else None,
        heatmap=heatmaps.of_change(story, comparison.cells) if is_drawn else None,
        checks_heading=words("changes.checks"),
        checks=checks,
    )


def news(story: Story) -> Sentence:
    """Page one's word on the comparison, and on any unequal treatment."""
    comparison = story.result.comparison
    return story.words.joined([gaps.news(story), _news(story, comparison) if comparison else None])


def _news(story: Story, comparison: Comparison) -> Sentence:
    if comparison.classes_changed:
        return _headline(story, comparison, "news")
    if comparison.periods and comparison.coverage.direction != "worse":  # the timeline tells the rest
        return _new_and_missed(story, comparison)
    missed = None if _outcome(story, comparison) == "new_class" else _new_and_missed(story, comparison)
    headline, traded = _headline(story, comparison, "news"), _traded(story, comparison)
    return story.words.joined([headline, missed, traded, baseline.like_for_like(story, comparison)])


def _moved(comparison: Comparison, direction: Direction) -> list[Moved]:
    changes: list[Moved] = [("accuracy", None, comparison.accuracy), ("coverage", None, comparison.coverage)]
    changes += [
        (name, class_.label, getattr(class_, name))
        for class_ in comparison.classes
        for name in ("recall", "precision")
    ]
    moves = [move for move in changes if move[2].direction == direction]
    return sorted(moves, key=lambda move: -abs(move[2].value or 0))


def _missed_labels(comparison: Comparison) -> list[str]:
    return [new.label for new in comparison.new_and_missed if new.firm]


def _new_and_missed(story: Story, comparison: Comparison) -> Sentence:
    if not (labels := _missed_labels(comparison)):
        return Sentence()
    return story.words("changes.news.new_class", n=len(labels), names=story.names(labels, 3))


def _outcome(story: Story, comparison: Comparison) -> str:
    """The most that the data lets the headline say."""
    if comparison.classes_changed:
        return "classes_changed"
    worse, better = _moved(comparison, "worse"), _moved(comparison, "better")
    if worse:
        return "mixed" if better else "worse"
    if _missed_labels(comparison):
        return "new_class"
    if any(gaps.is_unequal_treatment(gap) and gaps.is_new(gap) for gap in story.result.gaps):
        return "better_overall" if better else "unclear_overall"
    if better:
        return "better" if _rules_out_drops(comparison, comparison.classes) else "better_in_part"
    if comparison.accuracy.value is None:
        return "unknown"
    checks = story.result.gate.checks if story.result.gate else ()
    watched = {
        *comparison.guarded,
        *(check.label for check in checks if check.reason == "noise" and check.kind == "drop"),
    }
    is_settled = (comparison.detectable_recall or 1) <= SMALL_IN_CLASS and _rules_out_drops(
        comparison, [class_ for class_ in comparison.classes if class_.label in watched]
    )
    return "same" if is_settled else "unclear"


def _rules_out_drops(comparison: Comparison, classes: Iterable[ClassChange]) -> bool:
    """Whether the ranges leave room for only small drops, in accuracy and in these classes."""
    lows = (change.low for class_ in classes for change in (class_.precision, class_.recall))
    return (
        comparison.accuracy.low is not None
        and comparison.accuracy.low >= -SMALL_OVERALL
        and all(low >= -SMALL_IN_CLASS for low in lows if low is not None)
        and not comparison.new_and_missed
    )


def _headline(story: Story, comparison: Comparison, form: str) -> Sentence:
    def where(direction: Direction) -> Sentence:
        if labels := [label for _, label, _ in _moved(comparison, direction) if label is not None]:
            return story.names(dict.fromkeys(labels), 3)
        return story.words(
            "changes.whole" if comparison.accuracy.direction == direction else "changes.answered"
        )

    missed = _missed_labels(comparison)
    return story.words(
        f"changes.{form}.{_outcome(story, comparison)}",
        baseline=baseline.name(story, comparison),
        worse=where("worse"),
        better=where("better"),
        n=len(missed),
        names=story.names(missed, 3),
    )


def _traded(story: Story, comparison: Comparison) -> Sentence:
    if comparison.fixed is None:
        return Sentence()
    fixed, broken = story.amount(comparison.fixed), story.amount(comparison.broken)
    return story.words("changes.traded", n=comparison.fixed, fixed=fixed, broken=broken)


def _lead(story: Story, comparison: Comparison) -> Iterator[Sentence]:
    if comparison.classes_changed:
        yield baseline.classes_changed(story)
    elif comparison.accuracy.value is None:
        yield story.words("changes.unknown")
    if not comparison.has_figures:
        return
    key = "changes.paired" if comparison.source == "files" else "changes.unpaired"
    counts = {"n": comparison.items, "before": comparison.baseline_items, "periods": comparison.periods}
    yield story.words(
        "changes.against_usual" if comparison.periods else key,
        baseline=baseline.name(story, comparison),
        **counts,
    )
    yield _traded(story, comparison)
    yield story.words("changes.noise")
    if 0 < len(comparison.guarded) < len(comparison.classes) / 2:
        yield story.words("changes.guarded", names=story.names(comparison.guarded, 3))
    yield gate.reach(story)


def _worded(story: Story, metric: str, label: str | None, change: Change) -> Sentence:
    before, after, size = as_printed(change.before or 0, change.after or 0)
    return story.words(
        f"changes.{change.direction}",
        subject=story.subject(metric, label),
        points=in_points(story, size),
        before=before,
        after=after,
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


def _change(story: Story, change: Change, size: str | None = None) -> Value:
    points, low, high = map(figures.signed, (change.value, change.low, change.high))
    points = points[0] + size if size and points != "0" else points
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
        size = None
        if change.value is not None:
            before, after, size = as_printed(change.before, change.after)
        rows.append([story.subject(metric, None), before, after, _change(story, change, size)])
    return Table(story.columns("measure", "before", "now", "change"), rows)


def _classes(story: Story, comparison: Comparison) -> Table:
    ranked = sorted(
        comparison.classes,
        key=lambda class_: (
            class_.precision.direction == class_.recall.direction == "same",
            class_.label not in comparison.guarded,
            class_.use_before == class_.use_after,
            class_.f1.value or 0,
        ),
    )
    shown, notes = story.first(ranked, 20 if len(ranked) <= 20 else 14)
    rows: list[list[Entry]] = [
        [
            story.link(class_.label, 26),
            story.words("changes.unchanged")
            if class_.use_before == class_.use_after
            else story.badge(class_.use_before, class_.label, linked=False),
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
        check for check in checks if check.status != "pass" or check.kind != "drop" or check.label is None
    ]
    shown, notes = story.first(listed, 30)
    notes += filter(None, [gate.chance(story)])
    if others := sum(check.reason != "chance" for check in checks) - len(listed):
        notes.append(story.words("changes.other_checks", n=others))
    rows: list[list[Entry]] = [
        [Value(story.words(f"status.{check.status}"), tone=TONES[check.status]), gate.worded(story, check)]
        for check in shown
    ]
    return Table(story.columns("result", "check"), rows, 2, notes)
