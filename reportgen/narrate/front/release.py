"""May the model ship? The gate answers that; and without one, the comparison with the baseline."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from reportgen.narrate import baseline, figures, gate, slice_names
from reportgen.narrate.front import causes, pictures
from reportgen.narrate.front.causes import Cause
from reportgen.narrate.front.phrases import Shift, headline, name, names, of_accuracy, sentence, shift
from reportgen.narrate.front.view import Answer, Bar, Bars, Picture
from reportgen.narrate.sections import changes
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence, shortened
from reportgen.narrate.view import Finding, Text, mix_up
from reportgen.result.changes import Change, Check, Comparison
from reportgen.result.values import Estimate

# What each outcome of a comparison advises, where no gate decides.
ADVICE = {
    "better": "switch", "better_in_part": "lean", "same": "either", "unclear": "either",
    "worse": "stay", "new_class": "stay", "mixed": "weigh", "better_overall": "weigh",
    "unclear_overall": "weigh", "unknown": "wait", "classes_changed": "wait",
}  # fmt: skip
OF_DATA = (*gate.COUNTS, "labelled_share")
HARMLESS = ("switch", "lean", "either")
LARGE_CHANGE = 0.05  # in accuracy: until one is ruled out, the two models cannot be called alike


def checks(story: Story) -> Sentence:
    """How the gate went, in counts that add up."""
    if not (found := story.result.gate):
        return Sentence()
    words, counts = story.words, Counter(check.status for check in found.checks)
    parts = [words(f"front.checks.{status}", n=counts[status]) for status in gate.ORDER if counts[status]]
    key = "failed" if not found.passed else "open" if story.result.traffic else "passed"
    key = "clean" if key == "passed" and not counts["unsure"] else key
    return words(f"front.gate.{key}", n=len(found.checks), counts=words.listed(parts))


def undecided(story: Story) -> Sentence:
    """What a gate that passed could not decide."""
    checks = gate.ranked(story)
    unsure = [check for check in checks if check.status == "unsure" and check.reason != "labels_pending"]
    if story.failed or not unsure:
        return Sentence()
    if any(check.reason in ("no_baseline", "not_ready") for check in unsure):
        return story.words("front.gate.no_baseline")
    columns = dict.fromkeys(check.column for check in unsure if check.column is not None)
    gaps = [story.words("front.gate.gap", column=shortened(column, 12)) for column in columns]
    unsure = [check for check in unsure if check.column is None]
    labels = list(dict.fromkeys(check.label for check in unsure if check.label is not None))
    whole = [story.words("changes.whole")] * any(check.label is None for check in unsure)
    parts: list[Text] = [*whole, *gaps, *(name(story, label) for label in labels[:3]), *labels[3:]]
    return story.words("front.gate.undecided", what=story.words.listed(parts, 3))


def failed(story: Story, cause: Cause, otherwise: Picture) -> Answer:
    """For a gate that failed, by its gravest cause. `otherwise` is for a cause with nothing to draw."""
    words, check, comparison, timeline = (
        story.words,
        cause.check,
        story.result.comparison,
        story.result.timeline,
    )
    said = headline(
        story,
        causes.clauses(story, cause),
        words("front.open.look" if story.about.nightly else "front.open.hold"),
    )
    if not ((fall := cause.fall) and comparison):
        picture = _of_gap(story, check) or _against_floor(story, check) or otherwise
        return Answer(
            said, _why_failed(story, check), picture, "bad", urgent=True, steps=_to_mend(story, check)
        )
    is_timed = timeline and comparison.periods
    picture = (
        pictures.over_time(story, timeline, fall)
        if timeline and is_timed
        else pictures.before_and_after(story, fall, baseline.name(story, comparison))
    )
    figure = _moved(story, comparison, fall, gate.change(story, check))
    why = sentence(
        story, words("front.why.allowed", moved=figure, limit=story.points(check.limit, check.limit))
    )
    leak = causes.main_leak(story, fall)
    told = [mix_up(leak.actual, leak.predicted)] if leak and leak.predicted is not None else []
    return Answer(
        said, why, picture, "bad", urgent=True, steps=list(_to_find_out(story, cause, fall)), told=told
    )


def _to_mend(story: Story, check: Check) -> list[Finding]:
    """For a check that failed through no fault of the model's."""
    if check.reason in ("classes_changed", "history"):
        return [_to_restore(story, check.reason)]
    text = story.words("front.alone", opening=story.words("front.open.fewer"))
    return [Finding(1, text, "record", ("volume",), urgent=True)] if check.metric in OF_DATA else []


def _to_restore(story: Story, reason: str) -> Finding:
    """How to have something to compare with again."""
    return Finding(1, story.words(f"front.step.{reason}"), "record", (reason,), urgent=True)


def _why_failed(story: Story, check: Check) -> Sentence:
    words = story.words
    if check.reason in ("classes_changed", "history"):
        return words(f"front.why.{check.reason}")
    if check.metric in OF_DATA and check.reason != "unproven":
        return words("front.why.little_data")
    if check.kind == "floor" and check.value is None:
        return words("front.why.undefined")
    if check.kind != "floor" or check.reason == "unproven":
        return gate.worded(story, check)
    rate = _estimate(story, check)
    if not (ends := figures.limits(rate, check.limit)) or check.metric.startswith("kappa"):
        return gate.worded(story, check)
    is_clear = (rate.high or 0) < check.limit
    return words("front.why.short" if is_clear else "front.why.nearly", low=ends[0], high=ends[1])


def _estimate(story: Story, check: Check) -> Estimate:
    holders = (
        [story.classes.get(check.label)] if check.label else [story.result.overall, story.result.ordinal]
    )
    rates = (getattr(holder, check.metric, None) for holder in holders)
    return next((rate for rate in rates if isinstance(rate, Estimate)), Estimate(check.value))


def _of_gap(story: Story, check: Check) -> Bars | None:
    subject = check.column, check.label, check.metric
    if not (
        gap := next(
            (gap for gap in story.result.gaps if (gap.column, gap.label, gap.metric) == subject), None
        )
    ):
        return None
    groups = {group.value: group for group in story.result.slices if group.column == gap.column}
    rows = [
        pictures.bar(story, shortened(slice_names.value(story, groups[value]), 14), rate)
        for value, rate in ((gap.lowest, gap.lowest_rate), (gap.highest, gap.highest_rate))
    ]
    return Bars(story.subject(check.metric, check.label), rows)


def _against_floor(story: Story, check: Check) -> Bars | None:
    if check.kind != "floor" or check.value is None:
        return None
    measured, required = story.words("front.bars.measured"), story.words("front.bars.required")
    (value, floor), scale = causes.floor_figures(check), max(1, check.value, check.limit)
    if check.metric in gate.COUNTS or check.metric.startswith("kappa"):
        at = max(0, check.value) / scale
        first = Bar(measured, value, "", (at, at, at))
    else:
        first = pictures.bar(story, measured, _estimate(story, check), check.limit)
    at = max(0, check.limit) / scale
    return Bars(
        story.subject(check.metric, check.label), [first, Bar(required, floor, "", (at, at, at), False)]
    )


def _to_find_out(story: Story, cause: Cause, fall: Shift) -> Iterator[Finding]:
    words, leak = story.words, causes.main_leak(story, fall)
    if leak and leak.predicted is not None:
        action = words("front.step.leak", name=name(story, fall.label), taken=name(story, leak.predicted))
    else:
        action = words("front.step.class" if fall.label else "front.step.whole", name=name(story, fall.label))
    n = 1 + len(cause.effects)
    fact = words("front.step.explains", n=n) if n > 1 else None
    # The timeline's finding, if there is one, knows the date as well.
    yield Finding(
        0.99, words.joined([action, fact]), "changes", ("fall", fall.label or ""), fall.label, urgent=True
    )


def _moved(story: Story, comparison: Comparison, moved: Shift, change: Change | None) -> Sentence:
    """A clause with a rate now and before, and the range of the change."""
    span = Sentence()
    if change and change.low is not None and change.high is not None and change.low * change.high > 0:
        ends = sorted((abs(change.low), abs(change.high)))
        low, high = (figures.out_of(min(end, 1), places=moved.places) for end in ends)
        if low != high and ends[0] - 0.005 <= float(moved.size) / 100 <= ends[1] + 0.005:
            span = story.words("front.moved.range", low=low, high=high)
    way = "level" if moved.size == "0" else "down" if moved.after < moved.before else "up"
    return story.words(
        f"front.moved.{way}",
        figure=measure(story, moved),
        size=story.words("points", n=1 if moved.size == "1" else 2, points=moved.size),
        range=span,
        before=story.words(
            "front.moved.usual" if comparison.periods else "front.moved.before",
            was=moved.was,
            baseline=baseline.name(story, comparison),
        ),
    )


def measure(story: Story, moved: Shift) -> Sentence:
    """A clause with the rate as it is now."""
    key = moved.metric if moved.label or moved.metric == "coverage" else "accuracy"
    return story.words(f"front.measure.{key}", value=f"{moved.now}%", name=name(story, moved.label))


def compared(story: Story) -> Answer | None:
    """For a comparison that no failed gate overrules."""
    if not (comparison := story.result.comparison) or story.result.ranking:
        return None
    words, outcome = story.words, changes.outcome(story, comparison)
    is_news = outcome in ("classes_changed", "new_class") or comparison.coverage.direction == "worse"
    if comparison.periods and not is_news:  # the timeline tells the rest
        return None
    is_harmless, clauses = ADVICE[outcome] in HARMLESS, list(_outcome(story, comparison, outcome))
    why, picture = _evidence(story, comparison)
    is_told = outcome == "new_class" or any(check.reason == "new_class" for check in story.failed)
    is_untold = changes.missed_labels(comparison) and not is_told
    caveats = [sentence(story, next(_outcome(story, comparison, "new_class")))] if is_untold else []
    brief = sentence(story, clauses[0])
    if any(check.kind == "drop" for check in story.failed):
        gains = changes.where(story, comparison, "better", partial(_named, story, 3))
        brief = words("front.gains", where=gains) if changes.gains(comparison) else Sentence()
    is_open = bool(undecided(story))
    is_good = outcome == "better" or (story.result.gate and outcome != "unclear")
    return Answer(
        headline(story, clauses, words(f"front.open.{_opening(story, comparison, outcome, is_open)}")),
        why,
        picture,
        "doubt" if is_open or not is_harmless else "good" if is_good else "",
        urgent=not is_harmless and not comparison.periods,
        brief=brief,
        caveats=caveats,
        steps=[_to_restore(story, outcome)]
        if outcome == "classes_changed"
        else _to_explain(story, comparison),
    )


def _to_explain(story: Story, comparison: Comparison) -> list[Finding]:
    """The largest real drop, which the reason tells of."""
    steps = []
    for _, label, _ in changes.moved(comparison, "worse")[:1]:
        text = story.words("front.step.class" if label else "front.step.whole", name=name(story, label))
        steps.append(Finding(0.99, text, "changes", ("fall", label or ""), label, urgent=True))
    return steps


def _opening(story: Story, comparison: Comparison, outcome: str, is_open: bool) -> str:
    advice = ADVICE[outcome]
    if story.result.gate and (is_open or advice not in HARMLESS):
        return "passed_look"
    if story.about.nightly:
        return "carry_on" if advice in HARMLESS else "look"
    if not story.result.gate:
        reach = max(-(comparison.accuracy.low or 0), comparison.accuracy.high or 0)
        return "wait" if advice == "either" and reach > LARGE_CHANGE else advice
    return "passed" if outcome == "unclear" else "release"


def _named(story: Story, most: int, labels: Sequence[str]) -> Sentence:
    return names(story, labels, most) if most else story.words("front.some_classes", n=len(labels))


def _outcome(story: Story, comparison: Comparison, outcome: str) -> Iterator[Sentence]:
    missed = changes.missed_labels(comparison)
    for most in (3, 0):
        yield story.words(
            f"front.compared.{outcome}",
            baseline=baseline.name(story, comparison) if most else story.words("changes.baseline"),
            worse=changes.where(story, comparison, "worse", partial(_named, story, most)),
            better=changes.where(story, comparison, "better", partial(_named, story, most)),
            names=names(story, missed, max(2, most)),
        )


def _evidence(story: Story, comparison: Comparison) -> tuple[Sentence, Picture]:
    """Of the largest real drop; or else of accuracy, unless only a class has gained."""
    gains: Sequence[changes.Moved] = changes.moved(comparison, "better")
    overall = "accuracy", None, comparison.accuracy
    metric, label, change = [
        *changes.moved(comparison, "worse"),
        *(gains if comparison.accuracy.direction == "same" else ()),
        overall,
    ][0]
    if change.before is None or change.after is None:
        key = "classes_changed" if comparison.classes_changed else "unknown"
        return story.words(f"front.why.{key}"), pictures.overall(story)
    moved = shift(story, metric, label, change.before, change.after)
    clause = _moved(story, comparison, moved, change if change.direction != "same" else None)
    if change.direction == "same" and change.low is not None and change.high is not None:
        low, high = figures.signed(change.low), figures.signed(change.high)
        # A range that leaves out no change would contradict the headline, which allows for many figures.
        key = "chance" if change.low <= 0 <= change.high else "borderline"
        clause = story.words(f"front.moved.{key}", moved=clause, low=low, high=high)
    why = sentence(story, clause)
    why = of_accuracy(story, why) if (metric, change.direction) == ("accuracy", "same") else why
    return why, pictures.before_and_after(story, moved, baseline.name(story, comparison))
