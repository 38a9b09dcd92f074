"""What the mistakes cost, against doing everything by hand."""

from collections import defaultdict
from collections.abc import Iterator

from reportgen.narrate import figures
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Entry, Finding, Section, Table, mix_up
from reportgen.result.use import Cheapest, CostItem, Costs
from reportgen.result.values import Estimate

CAUSES_SHOWN = 4
WORTH_MOVING = 0.02  # of the cost


def section(story: Story) -> Section | None:
    words, costs = story.words, story.result.costs
    if not costs:
        return None
    if costs.per_1000 is None:
        return Section("costs", words("costs.heading_unknown"), lead=words("costs.unknown"))
    return Section(
        "costs",
        words("costs.heading", cost=story.money(costs.per_1000)),
        lead=words.joined(
            [_against_hand(story, costs), _range(story, costs), words("costs.lead"), _at_mix(story, costs)]
        ),
        table=_table(story, costs, costs.per_1000) if costs.per_1000 else None,
        alternatives=words.joined([_against_no_model(story, costs), *_cheapest(story, costs)]),
    )


def _table(story: Story, costs: Costs, total: float) -> Table:
    """The largest causes and the rest, which add up to the cost as it is printed."""
    shown = costs.largest[:CAUSES_SHOWN]
    causes: list[list[Entry]] = [[_cause(story, cause), story.money(cause.each)] for cause in shown]
    amounts = [cause.per_1000 for cause in shown]
    if (rest := total - sum(amounts)) > 1e-9 * total:
        causes.append([story.words("costs.rest"), ""])
        amounts.append(rest)
    parts, shares = figures.amounts(amounts), figures.apportioned(amounts, 100)
    rows = [
        [
            *cause,
            story.money(part or amount),
            f"{share}%" if 0 < share < 100 else figures.percent(amount / total),
        ]
        for cause, amount, part, share in zip(causes, amounts, parts, shares, strict=True)
    ]
    return Table(story.columns("cause", "cost_each", "cost_per_1000", "of_cost"), rows)


def findings(story: Story) -> Iterator[Finding]:
    costs = story.result.costs
    if not costs or not costs.per_1000 or not costs.largest:
        return
    missed, top = 1 - (story.result.overall.accuracy.value or 0), costs.largest[0]
    if (by_hand := costs.by_hand_per_1000) is not None and by_hand < costs.per_1000:
        is_loss = _side(costs, by_hand) == "loses"
        yield Finding(missed, _against_hand(story, costs), "costs", ("no_gain",), urgent=is_loss)
    if (best := costs.cheapest) and _is_worth_moving(costs):
        advice = story.words(f"costs.finding_move.{_move(story, best)}", name=story.name(best.label))
        text = story.words.joined([advice, _saving(story, costs, best)])
        yield Finding(2 * missed, text, "costs", ("threshold", best.label), best.label)
    if costs.no_model and _side(costs, costs.no_model.per_1000) == "loses":
        yield Finding(missed, _against_no_model(story, costs), "costs", ("no_gain",), urgent=True)
    share = min(1, top.per_1000 / costs.per_1000)
    key = "costs.finding_silent" if top.actual is None else "costs.finding"
    if not story.clear_firsts([cause.per_1000 for cause in costs.largest], _seen(story, costs)):
        key = "costs.finding_silent_even" if top.actual is None else "costs.finding_even"
    text = story.of_pair(key, top, share=figures.percent(share), cost=story.money(costs.per_1000))
    # Where mistakes have prices, the dearest outranks the commonest.
    yield Finding(missed, text, "costs", mix_up(top.actual, top.predicted), story.concerned(top))


def _seen(story: Story, costs: Costs) -> list[float]:
    """The items that each of the largest causes rests on."""
    seen: dict[tuple[str | None, str | None], float] = defaultdict(float)
    for cell in story.result.confusion:
        seen[None if cell.predicted is None else cell.actual, cell.predicted] += cell.seen
    return [seen[cause.actual, cause.predicted] for cause in costs.largest]


def _side(costs: Costs, other: float) -> str:
    """Whether the model surely saves or loses against another cost."""
    span = costs.per_1000_range or Estimate(costs.per_1000, costs.per_1000, costs.per_1000)
    return "loses" if other < (span.low or 0) else "saves" if other > (span.high or 0) else "even"


def _cause(story: Story, cause: CostItem) -> Sentence:
    return story.of_pair("costs.cause_silent" if cause.actual is None else "costs.cause", cause)


def _range(story: Story, costs: Costs) -> Sentence:
    if not (span := costs.per_1000_range) or span.low is None or span.high is None or span.low == span.high:
        return Sentence()
    return story.words("costs.range", low=story.money(span.low), high=story.money(span.high))


def _at_mix(story: Story, costs: Costs) -> Sentence:
    cost = costs.per_1000_at_mix
    return Sentence() if cost is None else story.words("costs.at_mix", cost=story.money(cost))


def _against_hand(story: Story, costs: Costs) -> Sentence:
    if costs.by_hand_per_1000 is None or costs.per_1000 is None:
        return Sentence()
    saved = figures.as_shown(costs.by_hand_per_1000) - figures.as_shown(costs.per_1000)
    return story.words(
        f"costs.{_side(costs, costs.by_hand_per_1000)}",
        cost=story.money(costs.per_1000),
        by_hand=story.money(costs.by_hand_per_1000),
        difference=story.money(abs(saved)),
    )


def _against_no_model(story: Story, costs: Costs) -> Sentence:
    if not costs.no_model or costs.per_1000 is None:
        return Sentence()
    return story.words(
        f"costs.no_model.{_side(costs, costs.no_model.per_1000)}",
        name=story.name(costs.no_model.label),
        cost=story.money(costs.per_1000),
        without=story.money(costs.no_model.per_1000),
    )


def _is_worth_moving(costs: Costs) -> bool:
    """Whether the cheapest threshold clearly beats the answers as they are, and beats having no model."""
    best, without = costs.cheapest, costs.no_model.per_1000 if costs.no_model else 0
    return bool(
        best and best.clear and best.per_1000 < (1 - WORTH_MOVING) * min(costs.per_1000 or 0, without)
    )


def _move(story: Story, best: Cheapest) -> str:
    in_use = story.threshold
    return "set" if in_use is None or in_use == best.at else "lower" if best.at < in_use else "raise"


def _saving(story: Story, costs: Costs, best: Cheapest) -> Sentence:
    now, then = story.money(costs.per_1000 or 0), story.money(best.per_1000)
    return story.words("costs.cheapest.effect", now=now, cost=then)


def _cheapest(story: Story, costs: Costs) -> Iterator[Sentence]:
    if not (best := costs.cheapest):
        return
    words, now = story.words, story.classes[best.label]
    facts = {
        "name": story.name(best.label),
        "at": figures.cut_off(best.at),
        "cost": story.money(best.per_1000),
    }
    if not _is_worth_moving(costs):
        is_useless = costs.no_model and best.per_1000 >= (1 - WORTH_MOVING) * costs.no_model.per_1000
        yield words("costs.cheapest.useless" if is_useless else "costs.cheapest.stay", **facts)
        return
    advice = words(f"costs.cheapest.{_move(story, best)}", now=figures.cut_off(story.threshold or 0), **facts)
    yield words.joined([advice, _saving(story, costs, best)])
    found, found_now, right = map(figures.percent, (best.recall, now.recall.value, best.precision))
    yield words("costs.cheapest.confirm", found=found, found_now=found_now, right=right, **facts)
