"""A spot check, read as an audit: what was checked, what is really there, and where to check next."""

from collections.abc import Iterator

from reportgen.narrate import figures
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Entry, Finding, Section, Table, Value
from reportgen.result import Audit, Cell, ClassResult, Stratum

STRATA_TOLD = 6
VAGUE_RECALL = 0.25


def section(story: Story) -> Section | None:
    if not (audit := story.result.spot_check):
        return None
    words = story.words
    by_errors = sorted(audit.strata, key=lambda own: -own.size * (1 - own.correct / max(1, own.checked)))
    largest: dict[str | None, Cell] = {
        cell.predicted: cell for cell in story.result.confusion if cell.predicted is None
    }
    largest |= {cell.predicted: cell for cell in reversed(story.mix_ups)}
    can_draw = any(own.role == "predictions" for own in story.result.inputs) and _most_useful(story, audit)
    return Section(
        "audit",
        words("audit.heading", n=audit.checked, total=story.result.items),
        {
            "told": [_told(story, own, largest.get(own.label)) for own in by_errors[:STRATA_TOLD]],
            "strata": _strata(story, audit, by_errors),
            "sizes_heading": words("audit.sizes"),
            "sizes": _sizes(story),
            "next_heading": words("audit.next_heading"),
            "next": words.joined(_next(story, audit)),
            "further": sum(own.next_checks for own in audit.strata) if can_draw else 0,
        },
    )


def findings(story: Story) -> Iterator[Finding]:
    if not (audit := story.result.spot_check):
        return
    if unchecked := [own for own in audit.strata if not own.checked]:
        size = sum(own.size for own in unchecked)
        names = story.words.listed([story.name(own.label) for own in unchecked], 3)
        yield Finding(
            size / story.result.items,
            story.words("audit.finding_unchecked", n=size, names=names),
            "audit",
            urgent=True,
        )
    if misstated := [own for own in story.result.classes if _is_misstated(own)]:
        own = max(misstated, key=lambda own: (own is story.positive, abs((own.support or 0) - own.predicted)))
        assert own.support is not None and own.support_range
        text = story.words(
            "audit.finding_more" if own.support > own.predicted else "audit.finding_fewer",
            name=story.name(own.label), claimed=own.predicted, real=figures.count(own.support),
            low=figures.count(own.support_range.low), high=figures.count(own.support_range.high),
        )  # fmt: skip
        yield Finding(abs(own.support - own.predicted) / story.result.items, text, "audit", own.label)
    if not unchecked and (best := _most_useful(story, audit)):
        unsettled = sum(own.predicted for own in story.result.classes if not own.verdict.firm)
        text = story.words(
            "audit.finding_next", names=story.words.listed([story.name(own.label) for own in best])
        )
        yield Finding(unsettled / story.result.items / 4, text, "audit", story.about.positive)


def _is_misstated(own: ClassResult) -> bool:
    span = own.support_range
    return bool(
        span
        and span.low is not None
        and span.high is not None
        and not span.low - 0.5 <= own.predicted <= span.high + 0.5
    )


def _most_useful(story: Story, audit: Audit) -> list[Stratum]:
    if all(own.verdict.firm for own in story.result.classes):
        return []
    return sorted((own for own in audit.strata if own.next_checks), key=lambda own: -own.next_checks)[:3]


def _told(story: Story, own: Stratum, commonest: Cell | None) -> Sentence:
    counts = {"size": own.size, "n": own.checked, "correct": own.correct, "name": story.name(own.label)}
    if own.label is None:
        return story.words("audit.told_silent", **counts)
    if not own.checked:
        return story.words("audit.told_unchecked", **counts)
    if not commonest:
        return story.words("audit.told_clean", **counts)
    return story.words("audit.told", **counts, wrong=commonest.checked, actual=story.name(commonest.actual))


def _strata(story: Story, audit: Audit, by_errors: list[Stratum]) -> Table:
    shown, notes = story.first(audit.strata if len(audit.strata) <= 25 else by_errors, 25)
    optional = [
        name
        for name in ("unfilled", "cannot_tell", "next_checks")
        if any(getattr(own, name) for own in audit.strata)
    ]
    rows: list[list[Entry]] = [
        [
            story.title(own.label),
            *(figures.count(n) for n in (own.size, own.checked, None if own.label is None else own.correct)),
            *(figures.count(getattr(own, name)) for name in optional),
        ]
        for own in shown
    ]
    if any(own.unfilled or own.cannot_tell for own in audit.strata):
        notes.append(story.words("audit.blanks"))
    columns = ("answer", "items", "checked", "correct", *optional)
    return Table(story.columns(*columns), rows, 1, notes)


def _sizes(story: Story) -> Table:
    classes = story.result.classes
    shown, notes = story.first(classes if len(classes) <= 25 else story.by_need, 25)

    def real(own: ClassResult) -> Value:
        span = own.support_range
        if not span or span.low is None or span.low == span.high:
            return Value(story.amount(own.support))
        ends = story.words("range.between", low=figures.count(span.low), high=figures.count(span.high))
        return Value(story.amount(own.support), ends)

    rows: list[list[Entry]] = [
        [story.link(own.label), figures.count(own.predicted), real(own)] for own in shown
    ]
    return Table(
        story.columns("class", "claimed", "real"),
        rows,
        1,
        [story.words("audit.estimates"), *notes],
    )


def _next(story: Story, audit: Audit) -> Iterator[Sentence]:
    words = story.words
    if not (best := _most_useful(story, audit)):
        yield words("audit.next_none")
        return
    shares = [words("audit.next_share", n=own.next_checks, name=story.name(own.label)) for own in best]
    yield words("audit.next", n=sum(own.next_checks for own in audit.strata), shares=words.listed(shares))
    vague = [
        own.label for own in story.by_need if (own.recall.high or 0) - (own.recall.low or 0) > VAGUE_RECALL
    ]
    if vague:
        yield words("audit.rare", names=story.names(vague, 3))
