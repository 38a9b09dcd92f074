"""The model against its baseline, and the gate's checks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from reportgen.narrate import baseline, figures, gaps, gate, heatmaps
from reportgen.narrate.differences import as_printed
from reportgen.narrate.sections import trends
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Entry, Section, Table, Tone, Value
from reportgen.result.changes import Change, ClassChange, Comparison
from reportgen.result.values import Direction

Moved = tuple[str, str | None, Change]  # a metric, its class, and how it changed
TONES: dict[str, Tone] = {"pass": "good", "better": "good", "fail": "bad", "worse": "bad", "unsure": "doubt"}
# “No real change” is said only where the data rules out larger drops than these.
SMALL_OVERALL, SMALL_IN_CLASS = 0.02, 0.05
CHANGES_PRINTED, CHECKS_PRINTED, PASSES_PRINTED = 8, 10, 4


def section(story: Story) -> Section | None:
    words, comparison, decision = story.words, story.result.comparison, story.result.gate
    checks = _checks(story) if decision else None
    if not comparison:
        heading = words("changes.gate_passed" if decision and decision.passed else "changes.gate_failed")
        return Section("changes", heading, checks=checks) if decision else None
    moves = [*moved(comparison, "worse"), *moved(comparison, "better")]
    is_drawn = comparison.cells and not comparison.merged  # its axes are the report's own classes
    heatmap = heatmaps.of_change(story, comparison.cells) if is_drawn else None
    return Section(
        "changes",
        _headline(story, comparison),
        lead=words.joined(_lead(story, comparison)),
        table=_figures(story, comparison, moves) if comparison.has_figures else None,
        one_sided=[*baseline.merged_and_apart(story, comparison), *_one_sided(story, comparison)],
        checks_heading=words("changes.checks"),
        checks=checks,
        classes=_classes(story, comparison) if comparison.classes and comparison.has_figures else None,
        heatmap=heatmap and replace(heatmap, only="" if moves else "screen"),
        methods=list(_guarded(story, comparison)),
    )


def moved(comparison: Comparison, direction: Direction) -> list[Moved]:
    """What really got better, or worse: the largest change first."""
    changes: list[Moved] = [("accuracy", None, comparison.accuracy), ("coverage", None, comparison.coverage)]
    changes += [
        (name, class_.label, getattr(class_, name))
        for class_ in comparison.classes
        for name in ("recall", "precision")
    ]
    moves = [move for move in changes if move[2].direction == direction]
    return sorted(moves, key=lambda move: -abs(move[2].value or 0))


def missed_labels(comparison: Comparison) -> list[str]:
    """The classes that are new since the baseline, and surely missed altogether."""
    return [new.label for new in comparison.new_and_missed if new.firm]


def _new_and_missed(story: Story, comparison: Comparison) -> Sentence:
    if not (labels := missed_labels(comparison)):
        return Sentence()
    return story.words("changes.new_class", n=len(labels), names=story.names(labels, 3))


def outcome(story: Story, comparison: Comparison) -> str:
    """The most that the data lets the headline say."""
    if comparison.classes_changed:
        return "classes_changed"
    worse, better = moved(comparison, "worse"), moved(comparison, "better")
    if worse:
        return "mixed" if better else "worse"
    if missed_labels(comparison):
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


def gains(comparison: Comparison) -> list[Moved]:
    """What got better, less the classes that paid for it in their other rate."""
    worse = {label for _, label, _ in moved(comparison, "worse") if label is not None}
    return [move for move in moved(comparison, "better") if move[1] not in worse]


def where(
    story: Story, comparison: Comparison, direction: Direction, named: Callable[[list[str]], Sentence]
) -> Sentence:
    """The classes that moved that way, or else the figure. No class is named for both ways."""
    moves = gains(comparison) if direction == "better" else moved(comparison, direction)
    if labels := list(dict.fromkeys(label for _, label, _ in moves if label is not None)):
        return named(labels)
    if comparison.accuracy.direction == direction:
        return story.words("changes.whole")
    return story.words("changes.answered" if moves else "changes.other_measures")


def _headline(story: Story, comparison: Comparison) -> Sentence:
    missed, named = missed_labels(comparison), partial(story.names, most=3)
    return story.words(
        f"changes.heading.{outcome(story, comparison)}",
        baseline=baseline.name(story, comparison),
        worse=where(story, comparison, "worse", named),
        better=where(story, comparison, "better", named),
        n=len(missed),
        names=story.names(missed, 3),
    )


def _traded(story: Story, comparison: Comparison) -> Sentence:
    if comparison.fixed is None:
        return Sentence()
    fixed, broken = story.amount(comparison.fixed), story.amount(comparison.broken)
    return story.words("changes.traded", n=comparison.fixed, fixed=fixed, broken=broken)


def _lead(story: Story, comparison: Comparison) -> Iterator[Sentence]:
    if outcome(story, comparison) != "new_class":
        yield _new_and_missed(story, comparison)
    if comparison.classes_changed:
        yield story.words("changes.not_compared")
    elif comparison.accuracy.value is None:
        yield story.words("changes.unknown")
    if not comparison.has_figures:
        return
    key = "changes.paired" if comparison.source == "files" else "changes.unpaired"
    counts = {"n": comparison.items, "before": comparison.baseline_items}
    yield story.words(
        "changes.against_usual" if comparison.periods else key,
        baseline=baseline.name(story, comparison),
        **counts,
    )
    yield _traded(story, comparison)
    if changed := [class_.label for class_ in comparison.classes if class_.use_before != class_.use_after]:
        yield story.words("changes.verdicts", names=story.names(changed))
    yield gate.reach(story)


def _guarded(story: Story, comparison: Comparison) -> Iterator[Sentence]:
    if comparison.has_figures and 0 < len(comparison.guarded) < len(comparison.classes) / 2:
        yield story.words("changes.guarded", names=story.names(comparison.guarded, 3))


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
    if change.value and change.before is not None and change.after is not None and points != "0":
        points = points[0] + as_printed(change.before, change.after)[2]
    ends = "" if change.low is None else story.words("range.between", low=low, high=high)
    if change.direction == "same":
        return Value(points, ends, change.value)
    text = story.words(f"changes.mark_{change.direction}", points=points)
    return Value(text, ends, change.value, tone=TONES[change.direction])


def _figures(story: Story, comparison: Comparison, moves: list[Moved]) -> Table:
    """Accuracy, and whatever really changed. The screen has the other overall figures too."""
    real, notes = story.first([move for move in moves if move[0] != "accuracy"], 50)
    steady: list[Moved] = [("coverage", None, comparison.coverage), ("macro_f1", None, comparison.macro_f1)]
    shown = [("accuracy", None, comparison.accuracy), *real, *(row for row in steady if row not in moves)]
    rows: list[list[Entry]] = []
    for metric, label, change in shown:
        ends = figures.percent(change.before, places=1), figures.percent(change.after, places=1)
        if change.before is not None and change.after is not None:
            ends = as_printed(change.before, change.after)[:2]
        rows.append([story.subject(metric, label), *ends, _change(story, change)])
    notes = [story.words("changes.ranges"), *notes]
    table = Table(story.columns("measure", "before", "now", "change"), rows, 1, notes, printed=1 + len(real))
    if _is_in_trends(story, comparison, real):
        return story.cut(table, 0)
    if (rest := len(real) - CHANGES_PRINTED) > 0:
        return replace(
            table, printed=1 + CHANGES_PRINTED, paper_notes=[story.words("left_out.unprinted", n=rest)]
        )
    return table


def _is_in_trends(story: Story, comparison: Comparison, moves: Sequence[Moved]) -> bool:
    """Whether the timeline's section prints each of these changes from the usual range."""
    timeline = story.result.timeline
    if not (moves and comparison.periods and timeline and "trends" in story.about.look.sections):
        return False
    printed = {(signal.metric, signal.label) for signal in timeline.signals[: trends.SIGNALS_PRINTED]}
    return printed >= {move[:2] for move in moves}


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
    shown, notes = story.first(ranked)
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
    columns = ("class", "verdict_before", "verdict_now", "precision_change", "recall_change", "f1_change")
    return Table(story.columns(*columns), rows, 3, notes, only="screen")


def _checks(story: Story) -> Table:
    checks = gate.ranked(story)
    # A passed drop check says no more than the table of changes does.
    listed = [
        check for check in checks if check.status != "pass" or check.kind != "drop" or check.label is None
    ]
    shown, notes = story.first(listed)
    notes += filter(None, [gate.chance(story)])
    unmet = sum(check.status != "pass" for check in shown)
    if len(checks) > min(len(listed), unmet or PASSES_PRINTED):
        passed = sum(check.status == "pass" for check in checks)
        notes.append(story.words("changes.checks_passed", passed=passed, total=len(checks)))
    rows: list[list[Entry]] = [
        [Value(story.words(f"status.{check.status}"), tone=TONES[check.status]), gate.worded(story, check)]
        for check in shown
    ]
    table = Table(story.columns("result", "check"), rows, 2, notes)
    if unmet > CHECKS_PRINTED:
        return story.cut(table, CHECKS_PRINTED)
    return replace(table, printed=unmet or PASSES_PRINTED)
