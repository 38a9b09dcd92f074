"""The verdicts on the parents, and where a family can be trusted though its members cannot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from reportgen.narrate import figures
from reportgen.narrate.advice import advice
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence, shortened
from reportgen.narrate.view import Advice, Entry, Name, Section, Table, Value
from reportgen.result.classes import ClassResult

ROWS_PRINTED = 20
NAMED = 4


@dataclass(frozen=True)
class Family:
    parent: ClassResult
    members: list[ClassResult]
    advice: Advice

    @property
    def is_trusted(self) -> bool:
        return self.advice in ("both", "label")

    @property
    def gains(self) -> bool:
        """Whether the parent's answers can be taken, while some member's cannot."""
        given = (member for member in self.members if member.predicted)
        is_short = any(member.verdict.can_label is False for member in given)
        return self.is_trusted and len(self.members) > 1 and is_short


def families(story: Story) -> list[Family]:
    """Each parent with its classes, in the config's order."""
    members: dict[str | None, list[ClassResult]] = {parent.label: [] for parent in story.result.parents}
    for class_ in story.result.classes if members else ():
        members.setdefault(class_.parent, []).append(class_)
    shares = {
        name: sum(story.masses[row.label] for row in rows) / story.total for name, rows in members.items()
    }
    commonest = max(shares.values(), default=0)

    def advised(parent: ClassResult) -> Advice:
        if not story.result.overall.commonest:  # the shares are unknown
            return parent.verdict.use
        return advice(parent, parent.verdict, parent.precision, shares[parent.label], commonest, False)

    return [Family(parent, members[parent.label], advised(parent)) for parent in story.result.parents]


def section(story: Story) -> Section | None:
    if not (found := families(story)):
        return None
    lead = story.words.joined([*trust(story, found), _accuracy(story), _kept_within(story)])
    return Section("parents", _heading(story, found), lead=lead, table=_table(story, found))


def _heading(story: Story, found: Sequence[Family]) -> Sentence:
    trusted = [family for family in found if family.is_trusted]
    if not trusted:
        is_settled = all(family.parent.verdict.firm for family in found if family.parent.support != 0)
        return story.words("parents.heading_none" if is_settled else "parents.heading_none_yet")
    is_firm = all(family.parent.verdict.firm for family in trusted)
    return story.words(
        "parents.heading" if is_firm else "parents.heading_likely", n=len(trusted), total=len(found)
    )


def trust(story: Story, found: Sequence[Family]) -> Iterator[Sentence]:
    """The families that it can name though not their members; those with a firm verdict first."""
    words, gaining = story.words, [family for family in found if family.gains]
    for key, is_firm in (("parents.gain", True), ("parents.gain_likely", False)):
        if chosen := [family for family in gaining if family.parent.verdict.firm == is_firm]:
            names = [words("name", name=shortened(family.parent.name, 20)) for family in chosen]
            members = (member for family in chosen for member in family.members)
            key = f"{key}_alone" if all(member.verdict.can_label is False for member in members) else key
            yield words(key, n=len(chosen), names=words.listed(names, NAMED))


def _accuracy(story: Story) -> Sentence:
    overall = story.result.overall
    if not overall.accuracy_by_parent or overall.accuracy_by_parent.value is None:
        return story.words("parents.unknown")
    return story.words(
        "parents.accuracy",
        family=figures.percent(overall.accuracy_by_parent.value),
        range=story.probably(overall.accuracy_by_parent),
        exact=figures.percent(overall.accuracy.value),
    )


def _kept_within(story: Story) -> Sentence:
    """How many of the wrong answers are another member of the right family."""
    wrong = sum(cell.mass for cell in story.mix_ups)
    if not (wrong and story.result.overall.commonest):
        return Sentence()
    homes: dict[str | None, str | None] = {label: class_.parent for label, class_ in story.classes.items()}
    within = sum(cell.mass for cell in story.mix_ups if homes[cell.actual] == homes[cell.predicted])
    return story.words("parents.within", share=figures.percent(within / wrong))


def _table(story: Story, found: Sequence[Family]) -> Table:
    def rank(family: Family) -> tuple[bool, bool, float]:
        return not family.gains, not family.is_trusted, -(family.parent.precision.value or 0)

    def row(family: Family) -> list[Entry]:
        parent, trusted = family.parent, sum(bool(member.verdict.can_label) for member in family.members)
        return [
            Name(shortened(parent.name, 18)),
            replace(story.badge(family.advice), provisional=story.badge(parent.verdict).provisional),
            story.value(parent.precision, parent.targets.precision, 0),
            story.value(parent.recall, parent.targets.recall, 0),
            Value(story.words("parents.members", trusted=trusted, total=len(family.members))),
            Value(story.amount(parent.support)),
        ]

    shown, notes = story.first(sorted(found, key=rank))
    header = story.columns(
        "parent", "verdict", "precision_family", "recall_family", "members_trusted", "items"
    )
    return story.cut(
        Table(header, list(map(row, shown)), 2, [story.words("parents.note"), *notes]), ROWS_PRINTED
    )
