"""How far off the mistakes are, and which way the model leans."""

from collections.abc import Iterator

from reportgen.narrate import figures
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Entry, Section, Table, Value
from reportgen.result.ordinal import Ordinal, Step
from reportgen.result.values import Estimate

SHARES = ("within_one", "far_off", "too_high", "too_low")
MEANS = ("mean_steps", "kappa_linear", "kappa_quadratic")
FARTHEST = 5  # larger steps share a row


def section(story: Story) -> Section | None:
    if not (ordinal := story.result.ordinal):
        return None
    words, (lowest, *_, highest) = story.words, story.classes
    scale = words(
        "order.scale", lowest=story.name(lowest), highest=story.name(highest), total=len(story.classes)
    )
    return Section(
        "order",
        words(f"order.heading.{pattern(ordinal)}"),
        lead=words.joined([scale, _near(story, ordinal), *_lean(story, ordinal)]),
        steps=_steps(story, ordinal) if ordinal.steps else None,
    )


def pattern(ordinal: Ordinal) -> str:
    """The most that can be said of the mistakes. “Usually” needs more than half of them, beyond chance."""
    mistakes = ordinal.of_mistakes
    if ordinal.within_one.value is None:
        return "unknown"
    if mistakes.too_high.value is None:
        return "none"
    if ordinal.lean and _is_most(mistakes.one_too_high if ordinal.lean == "high" else mistakes.one_too_low):
        return f"one_{ordinal.lean}"
    is_far = mistakes.one_off.high is not None and mistakes.one_off.high < 0.5
    if size := "near" if _is_most(mistakes.one_off) else "far" if is_far else "":
        return f"{size}_{ordinal.lean}" if ordinal.lean else size
    return ordinal.lean or "unclear"


def _is_most(share: Estimate) -> bool:
    return share.low is not None and share.low > 0.5


def _near(story: Story, ordinal: Ordinal) -> Sentence:
    if ordinal.within_one.value is None:
        return story.words("order.unknown")
    is_silent = any(cell.predicted is None for cell in story.result.confusion)
    near, far = ordinal.within_one.value, ordinal.far_off.value or 0
    split = figures.split([near, far, max(0, 1 - near - far) * is_silent])
    key = "order.near_silent" if is_silent else "order.near" if far else "order.near_all"
    return story.words(key, base=split.base, near=split.parts[0], far=split.parts[1], silent=split.parts[2])


def _lean(story: Story, ordinal: Ordinal) -> Iterator[Sentence]:
    if (too_high := ordinal.of_mistakes.too_high).value is not None:
        yield story.words(
            "order.direction", share=figures.percent(too_high.value), range=story.probably(too_high)
        )
        yield story.words(f"order.lean.{ordinal.lean or 'unclear'}")


def _steps(story: Story, ordinal: Ordinal) -> Table:
    rows: dict[int, list[Step]] = {}
    for step in reversed(ordinal.steps):
        rows.setdefault(max(-FARTHEST, min(step.step, FARTHEST)), []).append(step)

    def row(size: int, steps: list[Step]) -> list[Entry]:
        side = "right" if size == 0 else "high" if size > 0 else "low"
        is_pooled = any(step.step != size for step in steps)
        share = steps[0].share if len(steps) == 1 else Estimate(sum(step.share.value or 0 for step in steps))
        return [
            story.words(f"order.or_more.{side}" if is_pooled else f"order.step.{side}", n=abs(size)),
            Value(story.amount(sum(step.items for step in steps))),
            *_ranged(story, share),
        ]

    notes = [story.words("order.weighted")] * story.about.weighted
    header = story.columns("answer", "items", "of_all", "range")
    return Table(header, [row(*entry) for entry in rows.items()], 1, notes)


def _ranged(story: Story, share: Estimate) -> list[Entry]:
    shown = story.value(share)
    return [Value(shown.text), Value(shown.range)]
