"""What `when: changed` speaks of: a gate that turned, a new verdict, a new lasting shift."""

import datetime as dt
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from reportgen.compute.stats.steps import LASTING
from reportgen.config.dates import later
from reportgen.deliver.earlier import Earlier
from reportgen.narrate.advice import with_applied_targets
from reportgen.narrate.sections import trends
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.result import Result
from reportgen.result.classes import ClassResult
from reportgen.result.periods import Every, LastingShift

# A verdict answers two questions, each by one rate against its target.
QUESTIONS = {"precision": "can_label", "recall": "can_screen"}
MOST_NAMED = 5

Classes = dict[str, ClassResult]


def news(result: Result, earlier: Earlier) -> list[Sentence]:
    """Against the last date's report; a date that is built again is also held to the report it replaces.

    So a second try after a failed delivery has the same news, and a mended night says that it is mended.
    """
    story, replaced = Story(result), earlier.replaced
    if replaced and (said := _since(story, lambda: chain([replaced], earlier.reports()))):
        return said
    return _since(story, earlier.reports)


def _since(story: Story, reports: Callable[[], Iterator[Result]]) -> list[Sentence]:
    result, words, said = story.result, story.words, []
    if not next(reports(), None):
        return [words("deliver.first")]
    if result.gate and (previous := turned_from(result, reports())):
        way, date = "cleared" if result.passed else "failed", previous.report.date
        kind = "rebuilt" if date == result.report.date else "gate"
        said.append(words(f"deliver.{kind}.{way}", date=words.date(date)))
    verdicts, shifts = new_verdicts(result, reports()), new_shifts(result, reports())
    said += [_verdict(story, *change) for change in verdicts[:MOST_NAMED]]
    said += [words("deliver.more_verdicts", n=len(verdicts) - MOST_NAMED)] * (len(verdicts) > MOST_NAMED)
    said += [
        words("deliver.shift", shift=trends.shift_sentence(story, shift)) for shift in shifts[:MOST_NAMED]
    ]
    return said + [words("deliver.more_shifts", n=len(shifts) - MOST_NAMED)] * (len(shifts) > MOST_NAMED)


def turned_from(result: Result, reports: Iterator[Result]) -> Result | None:
    """The report since which the gate has turned. A night that lacks its labels clears no judged failure."""
    previous = next(reports)
    if _lacks_labels(result) and result.passed:
        return previous if _lacks_labels(previous) and not previous.passed else None
    decided = next(
        (each for each in chain([previous], reports) if not (_lacks_labels(each) and each.passed)), previous
    )
    previous = previous if _lacks_labels(decided) else decided
    return previous if previous.passed != result.passed else None


def _lacks_labels(result: Result) -> bool:
    return bool(result.traffic or (result.timeline and result.timeline.periods[-1].labels_pending))


def _verdict(story: Story, label: str, then: Result | None) -> Sentence:
    name, now = story.name(label), _advice(story, label)
    if then is None:
        return story.words("deliver.first_verdict", name=name, now=now)
    before = _advice(Story(then), label, story)
    date = story.words.date(then.report.date)
    return story.words("deliver.verdict", name=name, now=now, before=before, date=date)


def _advice(of: Story, label: str, told_in: Story | None = None) -> Sentence:
    """As that report had it, in tonight's language."""
    words = (told_in or of).words
    text = words(f"use.{of.advice[label]}")
    return words("use.marked", verdict=text) if of.classes[label].verdict.provisional else text


def new_verdicts(result: Result, reports: Iterable[Result]) -> list[tuple[str, Result | None]]:
    """Each class with a new verdict, and the report that had its old one, if any.

    An answer that is clear tonight is held to the latest that was clear, so chance cannot carry one to and
    fro across its target. If none was, it is held to the latest that differed, whose range must lie apart.
    """
    tonight = _classes(result)
    open_ = {(label, rate) for label in tonight for rate in QUESTIONS if _is_clear(tonight[label], rate)}
    answered: set[tuple[str, str]] = set()
    differed: dict[tuple[str, str], tuple[Result, ClassResult]] = {}
    changed: dict[str, Result | None] = {}
    for report in reports:
        classes = _classes(report)
        for question in sorted(open_):
            label, rate = question
            if not (then := classes.get(label)) or _answer(then, rate) is None:
                continue
            answered.add(question)
            differs = _answer(then, rate) != _answer(tonight[label], rate)
            if _is_clear(then, rate):
                open_.remove(question)
                if differs and then.verdict.use != tonight[label].verdict.use:
                    changed.setdefault(label, report)
            elif differs:
                differed.setdefault(question, (report, then))
        if not open_:
            break
    for label, rate in sorted(open_):
        if old := differed.get((label, rate)):
            if _lie_apart(old[1], tonight[label], rate):
                changed.setdefault(label, old[0])
        elif not any((label, either) in answered for either in QUESTIONS):
            changed[label] = None
    return [(label, changed[label]) for label in tonight if label in changed]


def _classes(result: Result) -> Classes:
    return {} if result.traffic else {row.label: row for row in with_applied_targets(result).classes}


def _answer(class_: ClassResult, rate: str) -> bool | None:
    return getattr(class_.verdict, QUESTIONS[rate])


def _is_clear(class_: ClassResult, rate: str) -> bool:
    """The verdict is firm, or at least this rate's whole range is on the side of the answer."""
    estimate, target = getattr(class_, rate), getattr(class_.targets, rate)
    if (answer := _answer(class_, rate)) is None or estimate.low is None:
        return answer is not None and class_.verdict.firm
    return class_.verdict.firm or (estimate.low >= target if answer else estimate.high < target)


def _lie_apart(then: ClassResult, now: ClassResult, rate: str) -> bool:
    one, other = getattr(then, rate), getattr(now, rate)
    is_apart = None not in (one.low, other.low) and (one.high < other.low or other.high < one.low)
    return is_apart and then.verdict.use != now.verdict.use


def new_shifts(result: Result, reports: Iterable[Result]) -> list[LastingShift]:
    """Those that none of the reports had. One near the limit of detection may come and go."""
    if not (timeline := result.timeline):
        return []
    shifts = list(timeline.shifts)
    for report in reports:
        known = report.timeline.shifts if report.timeline else ()
        shifts = [new for new in shifts if not any(_is_same(new, old, timeline.every) for old in known)]
        if not shifts:
            break
    return shifts


def _is_same(new: LastingShift, old: LastingShift, every: Every) -> bool:
    """As nights are added, a step's date may move a little, and a slope may be taken for steps."""
    first, last = sorted(dt.date.fromisoformat(shift.began) for shift in (new, old))
    is_alike = len({(shift.metric, shift.label, shift.after < shift.before) for shift in (new, old)}) == 1
    return is_alike and (new.gradual or old.gradual or last < later(first, LASTING, every))
