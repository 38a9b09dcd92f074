"""What do people find when they check the items that the model puts first?"""

from reportgen.narrate import figures
from reportgen.narrate.front import pictures
from reportgen.narrate.front.phrases import headline, name, sentence
from reportgen.narrate.front.view import Answer, Bars, Picture
from reportgen.narrate.sections import review
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.result.review import Review
from reportgen.result.values import Estimate


def answer(story: Story) -> Answer | None:
    if not (queue := story.result.review):
        return None
    words, named, checks = story.words, name(story, queue.label), review.checks(queue, queue)
    facts = {
        "name": named,
        "n": 1 if checks == "1" else 2,
        "checks": checks,
        "per": review.per_period(story, queue),
        "recall": figures.percent(queue.recall.value),
        "money": figures.percent(queue.amount_recall.value),
    }
    if not queue.reviewed or queue.support == 0 or queue.recall.value is None:
        key = "empty" if not queue.reviewed else "absent" if queue.support == 0 else "unknown"
        said = headline(story, [words(f"front.queue.{key}", **facts)], words("front.open.queue_unproven"))
        lack = queue.unlabelled or "rest"
        why = words(f"front.queue.unlabelled.{lack}" if key == "unknown" else "front.why.own_answers")
        return Answer(said, why, _of_unknown(story, queue), "doubt", brief=said)
    beats_chance = (queue.recall.low or 0) > (queue.recall_at_random or 0)
    if beats_chance:
        opening = words("front.queue.top" if queue.capacity else "front.queue.flagged", **facts)
        keys = ["finds_money"] * (queue.amount_recall.value is not None) + ["finds"]
    else:
        opening, keys = words("front.open.queue_unproven"), ["no_better"]
    clauses = [words(f"front.queue.{key}", **facts) for key in keys]
    return Answer(
        headline(story, clauses, opening),
        _why(story, queue),
        _picture(story, queue),
        "" if beats_chance else "doubt",
        brief=sentence(story, clauses[-1], opening),
        told=[] if beats_chance else [("queue",)],
    )


def _why(story: Story, queue: Review) -> Sentence:
    low, high = figures.limits(queue.recall) or ("", "")
    key = "front.queue.against_random" if low else "front.queue.random"
    clause = story.words(key, low=low, high=high, random=figures.percent(queue.recall_at_random))
    return sentence(story, clause)


def _picture(story: Story, queue: Review) -> Bars:
    words = story.words
    rows = [pictures.bar(story, words("front.bars.queue"), queue.recall)]
    if queue.amount_recall.value is not None:
        rows.append(pictures.bar(story, words("front.bars.money"), queue.amount_recall))
    rows.append(
        pictures.bar(story, words("front.bars.random"), Estimate(queue.recall_at_random), leads=False)
    )
    return Bars(words("front.bars.caught", name=name(story, queue.label)), rows)


def _of_unknown(story: Story, queue: Review) -> Picture:
    """Where the queue's misses are unknown so are the model's, whatever its labelled items suggest."""
    if not queue.reviewed or queue.support == 0:
        return pictures.of_class(story, story.classes[queue.label])
    named = name(story, queue.label)
    rates = ("yield", queue.precision), ("caught", queue.recall)
    rows = [pictures.bar(story, story.words(f"front.bars.{key}", name=named), rate) for key, rate in rates]
    return Bars(story.words("front.bars.known"), rows)
