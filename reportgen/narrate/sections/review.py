"""What people find when they check the items that the model puts first."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.narrate import figures
from reportgen.narrate.axes import rate_axis
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Axis, Entry, Finding, Line, Plot, Section, Table, Value
from reportgen.result.review import Queue, Review
from reportgen.result.values import Estimate

WORTHWHILE = 0.02  # of the class: a smaller gain from twice the checks is not worth a finding


def section(story: Story) -> Section | None:
    if not (review := story.result.review):
        return None
    return Section(
        "review",
        _heading(story, review),
        lead=story.words.joined(_totals(story, review)),
        chart=_chart(story, review),
        table=table(story, review),
        notes=story.words.joined(_notes(story, review)),
    )


def findings(story: Story) -> Iterator[Finding]:
    if (review := story.result.review) and (twice := _twice(review)):
        gain = (twice.recall.value or 0) - (review.recall.value or 0)
        key = "review.finding_more" if gain >= WORTHWHILE else "review.finding_enough"
        now = figures.percent(review.recall.value)
        text = story.words(key, now=now, **_facts(story, review, twice))
        yield Finding(1, text, "review", ("queue",), review.label)


def checks(review: Review, queue: Queue) -> str:
    """How many items are checked in a period: the capacity, or else the average."""
    return figures.count(queue.capacity) if queue.capacity else _each(review, queue.reviewed)


def per_period(story: Story, review: Review) -> Sentence:
    """Such as "a day"; nothing if all the items are one period."""
    return story.words(f"review.per.{review.per}") if review.per else Sentence()


def _each(review: Review, total: float | None) -> str:
    """A total as an average for one period."""
    if total is None:
        return figures.DASH
    average = total / review.periods
    if 0 < average < 0.1:
        return figures.amount(average)
    return f"{average:.1f}".removesuffix(".0") if average < 10 else figures.count(average)


def _facts(story: Story, review: Review, queue: Queue) -> dict[str, object]:
    return {
        "name": story.name(review.label),
        "n": 1 if checks(review, queue) == "1" else 2,
        "checks": checks(review, queue),
        "per": per_period(story, review),
        "recall": figures.percent(queue.recall.value),
        "money": figures.percent(queue.amount_recall.value),
        "random": figures.percent(queue.recall_at_random),
    }


def _beats_chance(queue: Queue) -> bool:
    return (queue.recall.low or 0) > (queue.recall_at_random or 0)


def _twice(review: Review) -> Queue | None:
    """The larger queue, if it has more to check and it is known what that finds."""
    larger = (queue for queue in review.other_capacities if queue.reviewed > review.reviewed)
    return next((queue for queue in larger if queue.recall.value is not None), None)


def _heading(story: Story, review: Review) -> Sentence:
    if review.recall.value is None or not review.reviewed:
        return story.words("review.heading.plain")
    if not _beats_chance(review):
        return story.words("review.heading.no_better")
    return story.words("review.heading.finds", **_facts(story, review, review))


def _totals(story: Story, review: Review) -> Iterator[Sentence]:
    words, name = story.words, story.name(review.label)
    yield words(f"review.order.{review.by if review.capacity else 'flagged'}", name=name)
    yield words(
        "review.checked",
        span=words(f"review.span.{review.per}", n=review.periods) if review.per else words("review.span.all"),
        reviewed=figures.count(review.reviewed),
        total=figures.count(review.items),
    )
    if review.found is not None and review.support:
        found, support = (figures.count(n, review.estimated) for n in (review.found, review.support))
        yield words("review.found", found=found, support=support, name=name)
    if review.amount_found is not None and review.amount:
        found, amount = (
            "≈" * review.estimated + story.money(n).plain for n in (review.amount_found, review.amount)
        )
        yield words("review.worth", found=found, amount=amount)
    if review.unlabelled:
        yield words(f"review.unlabelled.{review.unlabelled}")


def _notes(story: Story, review: Review) -> Iterator[Sentence]:
    yield story.words("review.assumes")
    if review.estimated and review.found is not None:
        yield story.words("review.estimated")
    if review.no_score:
        yield story.words("review.no_score", n=review.no_score)
    if review.no_amount:
        yield story.words("review.no_amount", n=review.no_amount)


def by_size(review: Review) -> list[Queue]:
    """The queue at each capacity, the smallest first."""
    return sorted([review, *review.other_capacities], key=lambda queue: queue.capacity or 0)


def table(story: Story, review: Review) -> Table:
    """The queue as it is, and at half and twice its capacity."""
    words, has_money = story.words, review.amount_recall.value is not None

    def row(queue: Queue) -> list[Entry]:
        size = (
            "now"
            if queue is review
            else "half"
            if (queue.capacity or 0) < (review.capacity or 0)
            else "twice"
        )
        return [
            words(f"review.size.{size}"),
            Value(checks(review, queue)),
            Value(_each(review, queue.found)),
            story.value(queue.precision, places=0),
            story.value(queue.recall, places=0),
            *[story.value(queue.amount_recall, places=0)] * has_money,
            Value(figures.percent(queue.recall_at_random)),
        ]

    columns = ("queue", "checked", "found", "precision", "recall", *["money"] * has_money, "random")
    params = {"per": per_period(story, review), "name": story.name(review.label)}
    return Table(
        [words(f"review.column.{key}", **params) for key in columns], list(map(row, by_size(review)))
    )


def _chart(story: Story, review: Review) -> Plot | None:
    words, name = story.words, story.name(review.label)
    queues = [queue for queue in by_size(review) if queue.capacity and queue.recall.value is not None]
    if len(queues) < 2:
        return None
    x = (0.0, *(float(queue.capacity or 0) for queue in queues))

    def line(key: str, rates: list[Estimate]) -> Line:
        return Line(words(f"review.chart.{key}", name=name), x, (Estimate(0, 0, 0), *rates), dotted=True)

    lines = [line("class", [queue.recall for queue in queues])]
    if review.amount_recall.value is not None:
        money = line("money", [queue.amount_recall for queue in queues])
        lines.append(replace(money, y=tuple(Estimate(rate.value) for rate in money.y)))
    lines.append(line("random", [Estimate(*[queue.recall_at_random] * 3) for queue in queues]))
    title = words("review.chart.axis", per=per_period(story, review))
    return Plot(
        words("review.chart.title"),
        words("review.chart.alt", name=name),
        Axis(title, 0, x[-1], tuple((at, figures.count(at)) for at in x)),
        rate_axis(words("review.chart.found")),
        tuple(lines),
        wide=True,
        caption=words("review.chart.caption", name=name),
        height=15,
        only="screen",  # the table has the same figures
    )
