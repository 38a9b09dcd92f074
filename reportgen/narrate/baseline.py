"""What the baseline is called, and how its classes differ from the model's."""

from collections.abc import Iterator

from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.result.changes import Comparison

MOST_SHOWN = 50


def name(story: Story, comparison: Comparison) -> Sentence:
    """For the middle of a sentence."""
    if comparison.periods:
        return story.words("changes.baseline_usual")
    if comparison.source == "history" and comparison.date:
        return story.words("changes.baseline_run", date=story.words.date(comparison.date))
    key = "changes.baseline_model" if comparison.model else "changes.baseline"
    return story.words(key, model=comparison.model)


def merged_and_apart(story: Story, comparison: Comparison) -> Iterator[Sentence]:
    """Each merged class, and each class that is left out."""
    words = story.words
    merged, more = story.first(list(comparison.merged.items()), MOST_SHOWN)
    for label, labels in merged:
        yield words("merge.merged", name=story.name(label), names=story.names(labels, 8))
    yield from more
    apart, more = story.first(sorted(comparison.apart, key=lambda row: -row.items - row.taken), MOST_SHOWN)
    for class_ in apart:
        named = story.name(class_.label)
        items, found, taken = map(story.amount, (class_.items, class_.found, class_.taken))
        left_out = words("merge.apart", name=named, n=class_.items, count=items, found=found)
        mistakes = words("merge.taken", name=named, n=class_.taken, count=taken)
        yield words.joined([left_out if class_.items else None, mistakes if class_.taken else None])
    yield from more
