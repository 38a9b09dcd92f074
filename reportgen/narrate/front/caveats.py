"""What could overturn the decision, and what the figures rest on."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from reportgen.narrate import corrections, figures, gaps
from reportgen.narrate.front.phrases import headline, names, unbolded
from reportgen.narrate.front.view import Answer
from reportgen.narrate.sections import changes, mix, order, parents
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Finding
from reportgen.narrate.warnings import decisive
from reportgen.result.changes import Comparison

UNUSABLE = ("declined", "empty", "unlisted")  # as opposed to an answer that a cut-off held back
RESTATED = ("precision", "restated_accuracy")  # on a timeline
NOTICEABLE = 0.05  # of the items


def overruled(story: Story, answer: Answer) -> Answer | None:
    """If the figures may be about something else than was meant, that is the decision."""
    words, doubted = story.words, replace(answer, tone="bad" if story.failed else "doubt")
    if notice := next(iter(decisive(story.result)), None):
        step = Finding(math.inf, words("front.step.input"), "record", ("input",), urgent=True)
        why = words("front.why.input", decision=unbolded(answer.headline))
        said, told = words(f"caution.{notice.code}"), [("input", notice.code)]
        return replace(doubted, headline=said, why=why, steps=[step], told=told, is_of_input=True)
    if story.result.overall.coverage.value == 0 and (unusable := _unusable(story)):
        said = headline(story, [words("front.never_answers")], words("front.open.output"))
        why = words("front.why.never_answers", causes=_listed(story, unusable))
        step = Finding(math.inf, words("front.step.no_answers"), "record", ("no_answer",), urgent=True)
        return replace(doubted, headline=said, why=why, steps=[step], told=())
    return None


def _unusable(story: Story) -> dict[str, int]:
    causes = story.result.rows.no_answer_causes
    return {cause: causes[cause] for cause in UNUSABLE if causes.get(cause)}


def _listed(story: Story, unusable: dict[str, int]) -> Sentence:
    ranked = sorted(unusable.items(), key=lambda pair: -pair[1])
    return story.words.listed([story.words(f"caution.cause.{cause}", n=n) for cause, n in ranked])


def of_the_figures(story: Story) -> Iterator[Sentence]:
    """What no good news may stand without, whichever question leads."""
    if not any(check.kind == "gap" for check in story.failed) or any(map(gaps.is_new, story.result.gaps)):
        yield gaps.news(story)
    mended = story.result.corrections
    if mended and corrections.flatters(mended):
        yield story.words("front.flattered")
    if lost := mix.lost(story):
        yield story.words("front.lost_in_use", names=names(story, lost))
    yield _mostly_unanswered(story)


def _mostly_unanswered(story: Story) -> Sentence:
    """If refusals, empty answers and unreadable ones are over half of what the model does not get right."""
    overall, unusable = story.result.overall, _unusable(story)
    right, answered = overall.accuracy.value, overall.coverage.value
    if not unusable or right is None or not answered:
        return Sentence()
    share = (1 - answered) * sum(unusable.values()) / sum(story.result.rows.no_answer_causes.values())
    if round(share, 12) < NOTICEABLE or round(2 * share + right, 12) <= 1:
        return Sentence()
    return story.words("front.mostly_unanswered", right=figures.percent(overall.accuracy_when_answered.value))


def of_near_misses(story: Story) -> Iterator[Sentence]:
    """The families that it can name though not their members, and how far off its grades are."""
    yield from islice(parents.trust(story, parents.families(story)), 1)
    ordinal = story.result.ordinal
    if ordinal and (pattern := order.pattern(ordinal)) not in ("none", "unknown", "unclear"):
        yield story.words("front.sentence", clause=story.words(f"order.heading.{pattern}"))


def basis(story: Story, has_verdicts: bool, has_bars: bool) -> Sentence:
    """The evidence, and then how to read the classes."""
    if story.result.traffic:
        return story.words("front.basis.unlabelled")
    reading = _targets(story, has_bars) if has_verdicts else ()
    return story.words.joined([*_evidence(story), *_comparison(story), *reading])


def _evidence(story: Story) -> Iterator[Sentence]:
    result, words, basis = story.result, story.words, story.basis
    if not basis.plain:
        yield words(f"front.basis.{basis.reason}", n=story.checked)
    if n := sum(stratum.unfilled + stratum.cannot_tell for stratum in story.strata.values()):
        yield words("front.basis.blanks", n=n)
    if basis.groups:
        yield words("front.basis.groups", n=basis.groups)
    left_out = sum(result.rows.left_out.get(cause, 0) for cause in ("no_truth", "revised", "tied"))
    if left_out and not story.estimated:
        yield words("front.basis.left_out", n=left_out)
    if (mended := result.corrections) and (n := mended.changed + mended.removed + mended.gained):
        before, after = mended.accuracy_before, mended.accuracy_after
        if before is None or after is None:
            yield words("corrections.uncompared", n=n)
        else:
            was, now = corrections.told_apart(before, after)
            yield words("front.basis.corrected", n=n, was=was, now=now)
    if (repeats := result.rows.repeated_truth) and repeats.disagreeing:
        yield words("front.basis.disputed", n=repeats.disagreeing)
    timeline = result.timeline
    if (
        timeline
        and timeline.zone
        and timeline.periods[-1].usual
        and result.items > timeline.periods[-1].items
    ):
        yield words(
            "front.basis.scope", first=words.date(story.about.period_start or timeline.periods[0].start)
        )
    is_restated = timeline and any(signal.metric in RESTATED for signal in timeline.signals)
    if is_restated or (result.comparison and result.comparison.periods):
        yield words("front.basis.restated")


def _comparison(story: Story) -> Iterator[Sentence]:
    if not (comparison := story.result.comparison):
        return
    yield from _changed_classes(story, comparison)
    if comparison.source == "files" and story.failed:
        yield story.words("front.basis.paired")
    checks = story.result.gate.checks if story.result.gate and not story.failed else ()
    if n := sum(check.reason == "chance" for check in checks):
        yield story.words("front.basis.chance", n=n)
    reach = comparison.detectable_accuracy
    if reach is not None and not story.failed and comparison.accuracy.direction == "same":
        yield (
            story.words("front.basis.reach", size=story.points(reach))
            if reach < 1
            else story.words("gate.reach_none")
        )


def _changed_classes(story: Story, comparison: Comparison) -> Iterator[Sentence]:
    """The page may name a merged class, which is none of the report's own, so it says what that holds."""
    if comparison.merged:
        moves = (*changes.moved(comparison, "worse"), *changes.moved(comparison, "better"))
        told = [
            *(check.label for check in story.failed),
            *(label for _, label, _ in moves),
            *comparison.merged,
        ]
        labels = next(comparison.merged[label] for label in told if label in comparison.merged)
        key = "front.basis.merged_several" if len(comparison.merged) > 1 else "front.basis.merged"
        yield story.words(key, names=names(story, labels))
    if apart := [class_.label for class_ in comparison.apart if class_.items]:
        yield story.words("front.basis.apart", names=names(story, apart))
    known = {*apart, *changes.missed_labels(comparison)}
    new = [label for label in comparison.classes_only_here if label not in known and story.given.get(label)]
    if new and not comparison.periods:
        yield story.words("front.basis.new", n=len(new), names=names(story, new))


def _targets(story: Story, has_bars: bool) -> Iterator[Sentence]:
    words, about = story.words, story.about
    yield story.with_targets(
        "front.basis.default_targets" if len(about.default_targets) > 1 else "front.basis.targets",
        about.targets,
    )
    if story.targets_raised:
        yield words("front.basis.raised")
    if n := sum(class_.targets != about.targets for class_ in story.result.classes):
        yield words("front.basis.own_targets", n=n)
    if has_bars:
        yield words("front.basis.bars")
    if story.provisional:
        yield words("front.basis.provisional")
