"""What was done to the truth before the model was judged by it: corrections, and votes."""

from collections.abc import Iterator

from reportgen.narrate import figures
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.result.corrections import Corrections


def before_and_after(story: Story) -> Iterator[Sentence]:
    """The accuracy with and without the corrections, and whether they flatter the model."""
    if not (mended := story.result.corrections):
        return
    words, before, after = story.words, mended.accuracy_before, mended.accuracy_after
    if not (n := mended.changed + mended.removed + mended.gained):
        yield words("corrections.none")
    elif before is None or after is None:
        yield words("corrections.uncompared", n=n)
    else:
        shown = told_apart(before, after)
        yield words("corrections.accuracy", n=n, before=shown[0], after=shown[1])
        if flatters(mended):
            key = "corrections.only_mistakes" if mended.only_mistakes else "corrections.mostly_mistakes"
            yield words(key, mistakes=mended.mistakes_rechecked, rechecked=mended.rechecked)
            if story.result.comparison:
                yield words("corrections.baseline")


def flatters(mended: Corrections) -> bool:
    """Whether accuracy rose, and right answers were rechecked less than half as often as is fair."""
    before, after = mended.accuracy_before, mended.accuracy_after
    if before is None or after is None or after <= before or not (mended.changed or mended.removed):
        return False
    return mended.rechecked - mended.mistakes_rechecked < before * mended.rechecked / 2


def told_apart(before: float, after: float) -> tuple[str, str]:
    """Two rates, with places enough to differ if they do."""
    for places in (1, 2, 3):
        shown = figures.percent(before, places=places), figures.percent(after, places=places)
        if shown[0] != shown[1] or abs(before - after) <= figures.EXACT:
            break
    return shown


def corrections_account(story: Story) -> Iterator[Sentence]:
    """For the record: what became of each correction."""
    if mended := story.result.corrections:
        fates = ("changed", "gained", "removed", "confirmed", "undecided", "unmatched")
        parts = [
            story.words(f"corrections.fate.{fate}", n=n) for fate in fates if (n := getattr(mended, fate))
        ]
        if parts:
            yield story.words("corrections.account", fates=story.words.listed(parts, len(fates)))


def repeated_truth(story: Story) -> Iterator[Sentence]:
    """How many ids have several truth rows, how many of those disagree, and what was done about it."""
    if not (repeats := story.result.rows.repeated_truth):
        return
    if not repeats.disagreeing:
        yield story.words("repeats.agree", n=repeats.ids)
        return
    yield story.words(f"repeats.{repeats.rule}", n=repeats.ids, disagreeing=repeats.disagreeing)
    if tied := story.result.rows.left_out.get("tied"):
        yield story.words("repeats.tied", n=tied)
