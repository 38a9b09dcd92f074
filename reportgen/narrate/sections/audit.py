"""A spot check, read as an audit: what was checked, what is really there, and where to check next."""

from collections.abc import Iterator
from functools import reduce

from reportgen.narrate import figures
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Entry, Finding, Recipe, Section, Table, Value
from reportgen.result.basis import Audit, Stratum
from reportgen.result.classes import ClassResult
from reportgen.result.values import Estimate

STRATA_WORDED, STRATA_PRINTED, CLASSES_NAMED = 3, 12, 2
VAGUE_RECALL = 0.25
MISCOUNTED_ITEMS, MISCOUNTED_SHARE = 3, 0.05  # of a class: a smaller miscount is not worth a step


def section(story: Story) -> Section | None:
    if not (audit := story.result.spot_check):
        return None
    words = story.words
    by_errors = sorted(
        audit.strata, key=lambda stratum: -stratum.size * (1 - stratum.correct / max(1, stratum.checked))
    )
    more = sum(stratum.next_checks for stratum in audit.strata)
    can_draw = _is_open(story, audit) and any(file.role == "predictions" for file in story.result.inputs)
    command = f"reportgen sample CONFIG --extend --size {more} --out SHEET"
    return Section(
        "audit",
        _heading(story, audit),
        told=[_worded(story, stratum) for stratum in by_errors[:STRATA_WORDED]],
        table=_table(story, audit, by_errors),
        next=words.joined(_next(story, audit)),
        recipes=[Recipe(words("audit.how"), command)] if can_draw else [],
    )


def _heading(story: Story, audit: Audit) -> Sentence:
    if not (class_ := _misstated(story)):
        return story.words("audit.heading", n=audit.checked, total=story.result.items)
    way = "more" if (class_.support or 0) > class_.predicted else "fewer"
    return story.words(f"audit.heading_{way}", name=story.name(class_.label))


def findings(story: Story) -> Iterator[Finding]:
    if not (audit := story.result.spot_check):
        return
    words, items = story.words, story.result.items
    if unchecked := [stratum for stratum in audit.strata if not stratum.checked]:
        size = sum(stratum.size for stratum in unchecked)
        names = story.names((stratum.label for stratum in unchecked), 3)
        is_answer = any(stratum.label is not None for stratum in unchecked)
        key = "audit.finding_unchecked" if is_answer else "audit.finding_unchecked_silent"
        text = words(key, n=size, names=names)
        yield Finding(size / items, text, "audit", ("evidence",), urgent=True)
    class_ = _misstated(story)
    is_large = class_ and _miscounted(class_) >= max(MISCOUNTED_ITEMS, MISCOUNTED_SHARE * class_.predicted)
    if class_ and is_large and (span := class_.support_range):
        actual, low, high = map(figures.count, (class_.support, span.low, span.high))
        name, claimed = story.name(class_.label), class_.predicted
        key = "audit.finding_size_known" if low == high else "audit.finding_size"
        text = words(key, name=name, claimed=claimed, actual=actual, low=low, high=high)
        yield Finding(_miscounted(class_) / items, text, "audit", ("size", class_.label), class_.label)
    if not unchecked and _is_open(story, audit):
        unsettled = sum(class_.predicted for class_ in story.result.classes if not class_.verdict.firm)
        text = _next_round(story, audit)
        yield Finding(unsettled / items / 4, text, "audit", ("evidence",), story.about.positive)


def _next_round(story: Story, audit: Audit) -> Sentence:
    """The one number of further checks that a report asks for, and what they would bring."""
    more = sum(stratum.next_checks for stratum in audit.strata)
    if settled := [class_.label for class_ in story.by_need if class_.verdict.more_items]:
        return story.words("audit.next_settles", n=more, names=story.names(settled, 3))
    return story.words("audit.next_narrows", n=more)


def _miscounted(class_: ClassResult) -> float:
    return abs((class_.support or 0) - class_.predicted)


def _misstated(story: Story) -> ClassResult | None:
    """The class whose size the model's answers misstate most, unless the class that matters most is one."""
    found = [
        class_
        for class_ in story.result.classes
        for span in [class_.support_range or Estimate()]
        if span.low is not None
        and span.high is not None
        and not span.low - 0.5 <= class_.predicted <= span.high + 0.5
    ]
    return max(found, key=lambda class_: (class_ is story.positive, _miscounted(class_)), default=None)


def _is_open(story: Story, audit: Audit) -> bool:
    """Whether some verdict is not firm, and there is something left to check for it."""
    is_firm = all(class_.verdict.firm for class_ in story.result.classes)
    return not is_firm and any(stratum.next_checks for stratum in audit.strata)


def _worded(story: Story, stratum: Stratum) -> Sentence:
    """What the checks of one answer found, in parts that add up to them."""
    words, counts = (
        story.words,
        {"size": stratum.size, "n": stratum.checked, "name": story.name(stratum.label)},
    )
    if stratum.label is None:
        return words("audit.told_silent", **counts)
    if not stratum.checked:
        return words("audit.told_unchecked", **counts)
    if stratum.correct == stratum.checked:
        return words("audit.told_clean", **counts)
    cells = [cell for cell in story.mix_ups if cell.predicted == stratum.label and cell.checked]
    named = cells[: CLASSES_NAMED + (len(cells) == CLASSES_NAMED + 1)]
    rest = stratum.checked - stratum.correct - sum(cell.checked or 0 for cell in named)
    parts = [
        *[words("audit.part.right", n=stratum.correct)] * bool(stratum.correct),
        *(words("audit.part.class", n=cell.checked, name=story.name(cell.actual)) for cell in named),
        *[words("audit.part.rest", n=rest)] * bool(rest),
    ]
    return words(
        "audit.told",
        **counts,
        parts=reduce(lambda first, then: words("audit.part.then", first=first, then=then), parts),
    )


def _table(story: Story, audit: Audit, by_errors: list[Stratum]) -> Table:
    """For each answer: how often it was given, its checks, and how many of that class there really are."""
    words, strata = story.words, list(audit.strata if len(audit.strata) <= STRATA_PRINTED else by_errors)
    strata += [Stratum(label, 0, 0, 0, 0, 0, 0) for label in story.classes if label not in story.strata]
    shown, notes = story.first(strata)
    blanks = [name for name in ("unfilled", "cannot_tell") if any(getattr(row, name) for row in strata)]
    is_open = _is_open(story, audit)

    def row(stratum: Stratum) -> list[Entry]:
        class_ = None if stratum.label is None else story.classes[stratum.label]
        counts = [stratum.size, stratum.checked, stratum.correct if class_ else None]
        counts += [getattr(stratum, name) for name in blanks]
        return [
            story.link(class_.label) if class_ else story.title(None),
            *map(figures.count, counts),
            _real_size(story, class_) if class_ else figures.DASH,
            *[figures.count(stratum.next_checks)] * is_open,
        ]

    header = story.columns(
        "answer", "claimed", "checked", "correct", *blanks, "real", *["next_checks"] * is_open
    )
    notes = [words("audit.estimates"), *[words("audit.blanks")] * bool(blanks), *notes]
    return story.cut(Table(header, list(map(row, shown)), 1, notes), STRATA_PRINTED)


def _real_size(story: Story, class_: ClassResult) -> Value:
    span = class_.support_range
    if not span or span.low is None or span.low == span.high:
        return Value(story.amount(class_.support))
    ends = story.words("range.between", low=figures.count(span.low), high=figures.count(span.high))
    return Value(story.amount(class_.support), ends)


def _next(story: Story, audit: Audit) -> Iterator[Sentence]:
    if not _is_open(story, audit):
        yield story.words("audit.next_none")
        return
    yield _next_round(story, audit)
    vague = [
        class_.label
        for class_ in story.by_need
        if (class_.recall.high or 0) - (class_.recall.low or 0) > VAGUE_RECALL
    ]
    if vague:
        yield story.words("audit.rare", names=story.names(vague, 3))
