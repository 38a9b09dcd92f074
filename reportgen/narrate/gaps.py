"""Gaps between slices, in people's terms. A gap is reported; a model is never called fair."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from reportgen.compute.stats.intervals import SLACK
from reportgen.config.gate import GAP_METRICS
from reportgen.narrate import baseline, figures, slice_names
from reportgen.narrate.differences import as_printed, in_points
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence, shortened
from reportgen.narrate.view import Entry, Finding, Table, Tone, Value
from reportgen.result.changes import Check
from reportgen.result.gaps import Gap
from reportgen.result.slices import Slice
from reportgen.result.values import Estimate

T = TypeVar("T")
# These compare like with like. The others also move with how common a class is in each slice.
OF_TREATMENT = ("recall", "false_alarms")
HIGH_IS_WORSE = ("false_alarms", "flagged")
SLIGHT_GAP, SLIGHT_RATIO = 0.01, 1.25
NEARLY_WHOLE = 0.07  # how far a ratio may be from the whole number that it is called
GAPS_PRINTED = 6
SPELT_OUT = {2: "two", 3: "three", 4: "four", 5: "five"}


def _ends(story: Story, gap: Gap) -> tuple[Slice, Slice]:
    """The lowest slice and the highest."""
    slices = {group.value: group for group in story.result.slices if group.column == gap.column}
    return slices[gap.lowest], slices[gap.highest]


def _worse_first(gap: Gap, of_lowest: T, of_highest: T) -> tuple[T, T]:
    return (of_highest, of_lowest) if gap.metric in HIGH_IS_WORSE else (of_lowest, of_highest)


def _ratio(gap: Gap) -> float | None:
    """How many times as often the worse slice meets the mistake; None if the better has too few to say."""
    worse, better = _worse_first(gap, gap.lowest_rate, gap.highest_rate)
    if gap.metric not in HIGH_IS_WORSE:
        worse, better = (
            Estimate(1 - (worse.value or 0)),
            Estimate(1 - (better.value or 0), 1 - (better.high or 1)),
        )
    if not better.value or (better.low or 0) < better.value / 2:
        return None
    return (worse.value or 0) / better.value


def _is_slight(gap: Gap) -> bool:
    """Real, but small in points and in proportion."""
    return (gap.gap.value or 0) < SLIGHT_GAP - SLACK and (_ratio(gap) or SLIGHT_RATIO) < SLIGHT_RATIO


def is_unequal_treatment(gap: Gap) -> bool:
    """Whether items that are really alike clearly get different answers."""
    return gap.significant and gap.metric in OF_TREATMENT and not _is_slight(gap)


def is_new(gap: Gap) -> bool:
    """Whether the baseline had no clear gap this way round, and clearly less of one."""
    if not gap.before or gap.before.gap.low is None or gap.before.gap.high is None:
        return False
    return gap.before.gap.low <= 0 and gap.before.gap.high < (gap.gap.low or 0)


def clear(story: Story) -> list[Gap]:
    """The significant gaps, the gravest first, less those that only repeat another or a weak slice."""

    def gravity(gap: Gap) -> tuple[float, ...]:
        kind = 0 if gap.metric in OF_TREATMENT else GAP_METRICS.index(gap.metric)
        return _is_slight(gap), kind, gap.label != story.about.positive, -(gap.gap.value or 0)

    told: list[Gap] = []
    weak = {group.column for group in story.result.slices if group.weak}
    for gap in sorted((gap for gap in story.result.gaps if gap.significant), key=gravity):
        alike = [other for other in told if other.column == gap.column and gap.label in (None, other.label)]
        if gap.metric in OF_TREATMENT or not (alike or (gap.label is None and gap.column in weak)):
            told.append(gap)
    return told


def _how_often(story: Story, gap: Gap) -> Sentence:
    if (ratio := _ratio(gap)) is None or ratio < SLIGHT_RATIO:
        return story.words("gaps.often.more")
    if round(ratio) in SPELT_OUT and abs(ratio / round(ratio) - 1) <= NEARLY_WHOLE:
        return story.words(f"gaps.often.{SPELT_OUT[round(ratio)]}")
    return story.words("gaps.often.times", times=f"{ratio:,.{int(ratio < 9.95)}f}".removesuffix(".0"))


def heading(story: Story, gap: Gap) -> Sentence:
    """What goes wrong, how much more often, and where."""
    group = slice_names.condition(story, _worse_first(gap, *_ends(story, gap))[0])
    name, often = story.name(gap.label), _how_often(story, gap)
    return story.words(f"gaps.heading.{gap.metric}", name=name, often=often, group=group)


def worded(story: Story, gap: Gap) -> Sentence:
    """Its heading, and the evidence."""
    return story.words.joined(
        [story.words("gaps.headline", heading=heading(story, gap)), evidence(story, gap)]
    )


def evidence(story: Story, gap: Gap) -> Sentence:
    """The two figures, and what they were before."""
    words = story.words

    def pair(low: float | None, high: float | None) -> dict[str, str]:
        here, there = _worse_first(gap, *as_printed(low or 0, high or 0)[:2])
        return {"here": here, "there": there}

    other, name = (
        slice_names.condition(story, _worse_first(gap, *_ends(story, gap))[1]),
        story.name(gap.label),
    )
    rates = pair(gap.lowest_rate.value, gap.highest_rate.value)
    sentences = [words(f"gaps.figures.{gap.metric}", name=name, other=other, **rates)]
    if gap.before and (comparison := story.result.comparison):
        key, was = "gaps.before_none" if is_new(gap) else "gaps.before", baseline.name(story, comparison)
        sentences.append(words(key, baseline=was, **pair(gap.before.lowest_rate, gap.before.highest_rate)))
    if gap.metric in ("flagged", "precision"):
        shares = words("gaps.shares", name=name, **pair(*gap.shares)) if gap.shares else Sentence()
        sentences += [words("gaps.follows_share", name=name), shares]
    return words.joined(sentences)


def news(story: Story) -> Sentence:
    """Beside the decision, so that no good news stands there alone."""
    unequal = [gap for gap in clear(story) if is_unequal_treatment(gap)]
    if not unequal:
        return Sentence()
    comparison, new = story.result.comparison, list(filter(is_new, unequal))
    columns = story.words.listed(list(dict.fromkeys(shortened(gap.column, 16) for gap in new or unequal)), 3)
    if new and comparison:
        return story.words("gaps.news_new", columns=columns, baseline=baseline.name(story, comparison))
    return story.words("gaps.news", columns=columns)


def finding(story: Story) -> Finding | None:
    """The gravest gap."""
    if not (gap := next(iter(clear(story)), None)):
        return None
    group, other = (slice_names.condition(story, end) for end in _worse_first(gap, *_ends(story, gap)))
    here, there = _worse_first(gap, *as_printed(gap.lowest_rate.value or 0, gap.highest_rate.value or 0)[:2])
    name = story.name(gap.label)
    text = story.words(
        f"gaps.finding.{gap.metric}", name=name, group=group, other=other, here=here, there=there
    )
    stake, label = (1, gap.label) if is_unequal_treatment(gap) else (0, None)
    return Finding(stake, text, "slices", ("groups", gap.column), label, urgent=True)


def classes(story: Story) -> list[str]:
    """The classes on which the groups were compared."""
    return list(dict.fromkeys(gap.label for gap in story.result.gaps if gap.label is not None))


def compared(story: Story) -> Iterator[Sentence]:
    """What was compared, and how large a gap could hide among those that were not found."""
    words, gaps = story.words, story.result.gaps
    if labels := classes(story):
        yield words("gaps.compared", names=story.names(labels, 4))
    elif gaps:
        yield words("gaps.compared_accuracy")
    open_ = [gap for gap in gaps if not gap.significant]
    bounds, unbounded = [], []
    for metric in GAP_METRICS:
        limits, measure = (
            [gap.at_most for gap in open_ if gap.metric == metric],
            words(f"gaps.measure.{metric}"),
        )
        if None in limits:
            unbounded.append(measure)
        elif limits:
            size = story.points(max(limit or 0 for limit in limits))
            bounds.append(words("gaps.bound", size=size, measure=measure))
    if bounds:
        yield words("gaps.missable", bounds=words.listed(bounds))
    if unbounded:
        yield words("gaps.unbounded", measures=words.listed(unbounded))
    if bounds and any(gap.too_small for gap in open_ if gap.at_most is not None):
        yield words("gaps.too_small")


def table(story: Story) -> Table | None:
    """Every gap that was looked for. Accuracy alone has the slices' own tables."""
    gaps, words = story.result.gaps, story.words
    if all(gap.label is None for gap in gaps):
        return None
    shown, notes = story.first(sorted(gaps, key=lambda gap: not gap.significant), 400)
    has_before = any(gap.before for gap in shown)
    rows = [_row(story, gap)[: 6 + has_before] for gap in shown]
    names = ["slice_column", "measure", "standing", "lowest", "highest", "gap", "gap_before"]
    every = Table(story.columns(*names[: 6 + has_before]), rows, 3, [words("gaps.table_note"), *notes])
    return story.cut(every, min(sum(gap.significant for gap in shown), GAPS_PRINTED))


def _row(story: Story, gap: Gap) -> list[Entry]:
    words = story.words
    low, high, size = as_printed(gap.lowest_rate.value or 0, gap.highest_rate.value or 0)
    lowest, highest = (shortened(slice_names.value(story, group), 14) for group in _ends(story, gap))
    tone: Tone = "bad" if is_unequal_treatment(gap) else "doubt"

    def ranged(text: str, estimate: Estimate) -> Value:
        ends = (figures.signed(end).removeprefix("+") for end in (estimate.low, estimate.high))
        return Value(text, words("range.between", low=next(ends), high=next(ends)), estimate.value)

    was = gap.before.gap if gap.before else None
    return [
        shortened(gap.column, 14),
        story.subject(gap.metric, gap.label),
        Value(words("gaps.mark"), tone=tone) if gap.significant else "",
        Value(low, lowest),
        Value(high, highest),
        ranged(size, gap.gap),
        ranged(figures.signed(was.value).removeprefix("+"), was) if was else figures.DASH,
    ]


def check(story: Story, check: Check) -> Sentence:
    """One check of `max_gap` as a sentence."""
    words, subject = story.words, story.subject(check.metric, check.label)
    column, limit = shortened(check.column or "", 16), story.points(check.limit, check.limit)
    gap = _of_check(story.result.gaps, check)
    if gap is None or (check.reason == "too_few" and gap.at_most is None):
        return words("gaps.check.unknown", subject=subject, column=column)
    if check.status != "fail":
        key = "within" if check.status == "pass" else check.reason
        size, most = story.points(gap.widest, check.limit), story.points(gap.at_most or 0, check.limit)
        text = words(f"gaps.check.{key}", subject=subject, column=column, size=size, most=most, limit=limit)
        return words.joined([text, words("gaps.too_small") if gap.too_small and key != "noise" else None])
    low, high, printed = as_printed(gap.lowest_rate.value or 0, gap.highest_rate.value or 0)
    is_over = float(printed.lstrip("<>")) > 100 * check.limit + SLACK
    size = in_points(story, printed) if is_over else story.points(gap.gap.value or 0, check.limit)
    (here, there), (group, other) = _worse_first(gap, low, high), _worse_first(gap, *_ends(story, gap))
    return words(
        "gaps.check.over", subject=subject, here=here, there=there, size=size, limit=limit,
        group=slice_names.condition(story, group), other=slice_names.condition(story, other),
    )  # fmt: skip


def _of_check(gaps: Sequence[Gap], check: Check) -> Gap | None:
    subject = check.column, check.label, check.metric
    return next((gap for gap in gaps if (gap.column, gap.label, gap.metric) == subject), None)
