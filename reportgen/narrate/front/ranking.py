"""Which of several models should be chosen?"""

import math
from collections.abc import Iterator

from reportgen.narrate import figures
from reportgen.narrate.axes import rate_axis
from reportgen.narrate.front.phrases import headline, name, sentence
from reportgen.narrate.front.view import Answer, Bar, Bars
from reportgen.narrate.league import League
from reportgen.narrate.standings import marks, probable
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Axis, Finding, Value
from reportgen.result.ranking import RankedModel

DRAWN = 6


def answer(story: Story) -> Answer | None:
    if not (league := League.of(story)):
        return None
    outcome, said = _decision(league)
    if_tied = Finding(1, story.words("front.step.tied"), "ranking", ("tied",), urgent=True)
    return Answer(
        said,
        _why(league),
        _picture(league),
        "bad" if outcome == "none_passes" else "" if outcome in ("clear", "only") else "doubt",
        urgent=True,
        caveats=list(_caveats(league)),
        steps=[*[if_tied] * (outcome == "tied"), *_rival(league)],
    )


def _rival(league: League) -> Iterator[Finding]:
    """When the model that does better on one class would be the one to take, unless the gate rules it out."""
    story = league.story
    for upset in league.ranking.class_upsets[:1]:
        if league.models[upset.model].passed is not False:
            named, model = name(story, upset.label), league.name(upset.model)
            text = league.words(f"front.step.rival.{upset.metric}", name=named, model=model)
            yield Finding(1, text, "ranking", ("rival",), upset.label, urgent=True)


def checks(league: League) -> Sentence:
    """How many of the models pass the gate, if there is one."""
    if league.leader.passed is None:
        return Sentence()
    return league.words("front.rank.gate", n=_passing(league), total=len(league.models))


def _passing(league: League) -> int:
    return sum(bool(row.passed) for row in league.ranking.models)


def _baseline(league: League) -> Sentence:
    comparison = league.story.result.comparison
    if comparison and comparison.model:
        return league.words("ranking.baseline_model", model=league.story.title(comparison.model, 12))
    return league.words("ranking.baseline")


def _baseline_fails(league: League) -> bool:
    """Whether the baseline is one of the models, and the gate rules out keeping it."""
    comparison = league.story.result.comparison
    row = league.models.get(comparison.model or "") if comparison else None
    return row is not None and row.passed is False


def _decision(league: League) -> tuple[str, Sentence]:
    """A gate that none passes, or a baseline that none beats, comes before any choice between them."""
    words, ranking, passing = league.words, league.ranking, _passing(league)
    directions = {row.against_baseline for row in ranking.models if row.passed is not False}
    outcome: str = ranking.choice.outcome
    if league.leader.passed is False:
        outcome = "none_passes"
    elif directions <= {"same", "worse"} and not _baseline_fails(league):
        outcome = "same" if "same" in directions else "worse"
    elif passing == 1:
        outcome = "only"
    scope = words("front.rank.passing" if 0 < passing < len(ranking.models) else "front.rank.all")
    chosen = ranking.choice.models
    clauses = (
        words(f"front.rank.{outcome}.because", models=models, scope=scope)
        for models in (league.names(chosen), words("front.rank.first", n=len(chosen)))
    )
    opening = words(f"front.rank.{outcome}.do", model=league.name(chosen[0]), baseline=_baseline(league))
    return outcome, headline(league.story, clauses, opening)


def _why(league: League) -> Sentence:
    words, ranking, leader, choice = league.words, league.ranking, league.leader, league.ranking.choice
    model, next_ = league.name(leader.model), league.models[ranking.runner_up]
    if choice.outcome == "lacking":
        if not ranking.shared_items:
            return words("ranking.why.none_shared")
        if overtakers := [other for other in league.overtakers() if other in choice.models]:
            others, shared = league.names(overtakers), ranking.shared_items
            return words(
                "ranking.why.overtaken", model=model, shared=shared, n=len(overtakers), models=others
            )
        return words("ranking.why.narrowed", model=model, shared=ranking.shared_items)
    if next_.value.value is None:
        unknown = [row.model for row in ranking.models if row.value.value is None]
        return words("front.rank.no_figure", n=len(unknown), models=league.names(unknown))
    ours, theirs = league.apart(leader.value.value, next_.value.value)
    span = probable(league, leader)
    lead = words(
        "front.rank.lead",
        model=model,
        ours=ours,
        range=words("front.rank.range", range=span) if span else "",
        theirs=theirs,
        next=league.name(next_.model),
    )
    if choice.outcome == "tied" and choice.largest_difference is not None:
        lead = words("front.rank.level", lead=lead, difference=league.difference(choice.largest_difference))
    return sentence(league.story, lead)


def _caveats(league: League) -> Iterator[Sentence]:
    words, ranking = league.words, league.ranking
    if above := [row.model for row in ranking.models[: league.leader.rank - 1]]:
        yield words("ranking.higher_but_fails", n=len(above), models=league.names(above))
    if lacking := [row.model for row in ranking.models if row.items_lacked]:
        yield words("ranking.lack", n=len(lacking), models=league.names(lacking))
    if ranking.baseline_by not in (None, ranking.metric):
        yield words("ranking.baseline_by_accuracy")
    yield from map(league.class_upset, ranking.class_upsets[:1])
    yield from map(league.slice_upset, ranking.slice_upsets[: not ranking.class_upsets])


def _picture(league: League) -> Bars:
    """The first few, among which are the chosen ones, however many above them fail the gate."""
    words, ranking, titles = league.words, league.ranking, league.titles(14)
    kept = sorted(ranking.models, key=lambda row: row.model not in ranking.choice.models)[:DRAWN]
    shown, axis = sorted(kept, key=lambda row: row.rank), _axis(league, kept)
    rows = [
        Bar(
            titles[row.model],
            league.figure(row.value.value),
            probable(league, row),
            _places(axis, row),
            row.model in ranking.choice.models and row.passed is not False,
            _mark(league, row),
        )
        for row in shown
    ]
    more = len(ranking.models) - len(shown)
    notes = [words("front.rank.more", n=more) if more else None, _overlap(league)]
    return Bars(league.subject, rows, [text for _, text in axis.ticks], words.joined(notes))


def _overlap(league: League) -> Sentence | None:
    """Where the picture would seem to contradict a clear lead."""
    first, second = league.leader.value, league.models[league.ranking.runner_up].value
    overlaps = max(first.low or 0, second.low or 0) <= min(first.high or 0, second.high or 0)
    is_paired_lead = league.ranking.paired and league.ranking.choice.outcome == "clear"
    return league.words("ranking.paired") if overlaps and is_paired_lead else None


def _mark(league: League, row: RankedModel) -> Value | None:
    """The one thing to know of a model."""
    words = league.words
    if row.passed is False:
        return Value(words("front.rank.mark.fails"), tone="bad")
    if row.against_baseline in ("better", "worse"):
        return Value(
            words(f"front.rank.mark.{row.against_baseline}"),
            tone="good" if row.against_baseline == "better" else "bad",
        )
    standing = marks(league, row)[0]
    return standing if standing.text else None


def _axis(league: League, rows: list[RankedModel]) -> Axis:
    ends = [
        end for row in rows for end in (row.value.low, row.value.value, row.value.high) if end is not None
    ]
    if not league.is_cost:
        return rate_axis(league.subject, ends, least_span=0.01, most=4)
    low, high = min(ends, default=0), max(ends, default=0)
    span = (high - low) or high or 1
    for step in (size * 10.0 ** math.floor(math.log10(span / 4)) for size in (1, 2, 5, 10, 20)):
        first = math.floor(low / step)
        last = max(math.ceil(high / step), first + 1)
        if last - first <= (4 if high < 100_000 else 3):
            break
    ticks = tuple((n * step, figures.amount(n * step)) for n in range(first, last + 1))
    return Axis(league.subject, first * step, last * step, ticks)


def _places(axis: Axis, row: RankedModel) -> tuple[float, float, float] | None:
    if (value := row.value.value) is None:
        return None
    ticks, ends = len(axis.ticks), (row.value.low, value, row.value.high)
    low, at, high = (
        (0.5 + (ticks - 1) * ((value if end is None else end) - axis.low) / (axis.high - axis.low)) / ticks
        for end in ends
    )
    return low, at, high
