"""A spot check, read as an audit: what was checked, what is really there, and where to check next."""

from collections.abc import Iterator

from reportgen.narrate import figures
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Entry, Finding, Section, Table, Value
from reportgen.result.basis import Audit, Stratum
from reportgen.result.classes import Cell, ClassResult
from reportgen.result.values import Estimate

STRATA_WORDED = 6
VAGUE_RECALL = 0.25


def section(story: Story) -> Section | None:
    if not (audit := story.result.spot_check):
        return None
    words = story.words
    by_errors = sorted(
        audit.strata, key=lambda stratum: -stratum.size * (1 - stratum.correct / max(1, stratum.checked))
    )
    largest = {cell.predicted: cell for cell in reversed(story.mix_ups)}
    can_draw = any(file.role == "predictions" for file in story.result.inputs) and _most_useful(story, audit)
    return Section(
        "audit",
        words("audit.heading", n=audit.checked, total=story.result.items),
        told=[_worded(story, stratum, largest.get(stratum.label)) for stratum in by_errors[:STRATA_WORDED]],
        strata=_strata(story, audit, by_errors),
        sizes_heading=words("audit.sizes"),
        sizes=_sizes(story),
        next_heading=words("audit.next_heading"),
        next=words.joined(_next(story, audit)),
        further=sum(stratum.next_checks for stratum in audit.strata) if can_draw else 0,
    )


def findings(story: Story) -> Iterator[Finding]:
    if not (audit := story.result.spot_check):
        return
    words, items = story.words, story.result.items
    if unchecked := [stratum for stratum in audit.strata if not stratum.checked]:
        size = sum(stratum.size for stratum in unchecked)
        names = story.names((stratum.label for stratum in unchecked), 3)
        text = words("audit.finding_unchecked", n=size, names=names)
        yield Finding(size / items, text, "audit", ("evidence",), urgent=True)
    yield from _misstated(story)
    if not unchecked and _most_useful(story, audit):
        unsettled = sum(class_.predicted for class_ in story.result.classes if not class_.verdict.firm)
        text = _next_round(story, audit)
        yield Finding(unsettled / items / 4, text, "audit", ("evidence",), story.about.positive)


def _next_round(story: Story, audit: Audit) -> Sentence:
    """The one number of further checks that a report asks for, and what they would bring."""
    more = sum(stratum.next_checks for stratum in audit.strata)
    if settled := [class_.label for class_ in story.by_need if class_.verdict.more_items]:
        return story.words("audit.next_settles", n=more, names=story.names(settled, 3))
    return story.words("audit.next_narrows", n=more)


def _misstated(story: Story) -> list[Finding]:
    """The class whose size the model's answers misstate most, unless the class that matters most is one."""
    found = []
    for class_ in story.result.classes:
        span, support, claimed = class_.support_range or Estimate(), class_.support or 0, class_.predicted
        if span.low is None or span.high is None or span.low - 0.5 <= claimed <= span.high + 0.5:
            continue
        actual, low, high = map(figures.count, (support, span.low, span.high))
        name, stake = story.name(class_.label), abs(support - claimed) / story.result.items
        text = story.words(
            "audit.finding_size", name=name, claimed=claimed, actual=actual, low=low, high=high
        )
        found.append(Finding(stake, text, "audit", ("size", class_.label), class_.label))
    return sorted(found, key=lambda finding: (finding.label != story.about.positive, -finding.stake))[:1]


def _most_useful(story: Story, audit: Audit) -> list[Stratum]:
    if all(class_.verdict.firm for class_ in story.result.classes):
        return []
    useful = [stratum for stratum in audit.strata if stratum.next_checks]
    return sorted(useful, key=lambda stratum: -stratum.next_checks)[:3]


def _worded(story: Story, stratum: Stratum, commonest: Cell | None) -> Sentence:
    counts = {
        "size": stratum.size,
        "n": stratum.checked,
        "correct": stratum.correct,
        "name": story.name(stratum.label),
    }
    if stratum.label is None:
        return story.words("audit.told_silent", **counts)
    if not stratum.checked:
        return story.words("audit.told_unchecked", **counts)
    if not commonest:
        return story.words("audit.told_clean", **counts)
    return story.words("audit.told", **counts, wrong=commonest.checked, actual=story.name(commonest.actual))


def _strata(story: Story, audit: Audit, by_errors: list[Stratum]) -> Table:
    shown, notes = story.first(audit.strata if len(audit.strata) <= 25 else by_errors, 25)
    optional = [
        name
        for name in ("unfilled", "cannot_tell", "next_checks")
        if any(getattr(stratum, name) for stratum in audit.strata)
    ]
    rows: list[list[Entry]] = [
        [
            story.title(stratum.label),
            *(
                figures.count(n)
                for n in (stratum.size, stratum.checked, None if stratum.label is None else stratum.correct)
            ),
            *(figures.count(getattr(stratum, name)) for name in optional),
        ]
        for stratum in shown
    ]
    if any(stratum.unfilled or stratum.cannot_tell for stratum in audit.strata):
        notes.append(story.words("audit.blanks"))
    columns = ("answer", "items", "checked", "correct", *optional)
    return Table(story.columns(*columns), rows, 1, notes)


def _sizes(story: Story) -> Table:
    classes = story.result.classes
    shown, notes = story.first(classes if len(classes) <= 25 else story.by_need, 25)

    def actual(class_: ClassResult) -> Value:
        span = class_.support_range
        if not span or span.low is None or span.low == span.high:
            return Value(story.amount(class_.support))
        ends = story.words("range.between", low=figures.count(span.low), high=figures.count(span.high))
        return Value(story.amount(class_.support), ends)

    rows: list[list[Entry]] = [
        [story.link(class_.label), figures.count(class_.predicted), actual(class_)] for class_ in shown
    ]
    return Table(story.columns("class", "claimed", "real"), rows, 1, [story.words("audit.estimates"), *notes])


def _next(story: Story, audit: Audit) -> Iterator[Sentence]:
    words = story.words
    if not (best := _most_useful(story, audit)):
        yield words("audit.next_none")
        return
    shares = [
        words("audit.next_share", n=stratum.next_checks, name=story.name(stratum.label)) for stratum in best
    ]
    yield words(
        "audit.next", n=sum(stratum.next_checks for stratum in audit.strata), shares=words.listed(shares)
    )
    vague = [
        class_.label
        for class_ in story.by_need
        if (class_.recall.high or 0) - (class_.recall.low or 0) > VAGUE_RECALL
    ]
    if vague:
        yield words("audit.rare", names=story.names(vague, 3))
