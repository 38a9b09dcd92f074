"""Page one for several models: which to choose, why, and the picture of their order."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from reportgen.narrate import figures
from reportgen.narrate.axes import rate_axis
from reportgen.narrate.league import League
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Axis, Text, Tone, Value
from reportgen.result.ranking import RankedModel

TONES: dict[str, Tone] = {"better": "good", "same": "", "worse": "bad"}


@dataclass(frozen=True)
class Standing:
    rank: int
    name: str
    marks: list[Value]  # its standing, and then any gate and baseline
    figure: str
    range: Text
    bar: tuple[float, float, float] | None  # low, value and high, as shares of the picture's width
    leads: bool


@dataclass(frozen=True)
class Standings:
    decision: Sentence
    why: Sentence
    caveats: Sentence
    header: list[Sentence]  # of the rank, the name and the marks
    axis: Axis
    range_title: Sentence
    rows: list[Standing]
    notes: Sentence
    described: Sentence

    @property
    def answer(self) -> list[Sentence]:
        """As paragraphs, the decision first."""
        return list(filter(None, (self.decision, self.why, self.caveats)))

    @property
    def cells(self) -> list[list[str]]:
        """The picture as a table of text: a header and rows, with the figure and its range last."""
        rows = (
            [str(row.rank), row.name, *(str(mark.text) for mark in row.marks), row.figure, str(row.range)]
            for row in self.rows
        )
        return [[*map(str, self.header), str(self.axis.title), self.range_title.plain], *rows]


def standings(story: Story) -> Standings | None:
    """None for a report of one model."""
    if not (league := League.of(story)):
        return None
    words, ranking = story.words, league.ranking
    decision, *why = _decision(league)
    columns, axis = mark_columns(league), _axis(league)
    titles = league.titles(22 if len(columns) < 3 else 19)
    rows = [
        Standing(
            row.rank, titles[row.model], marks(league, row), league.figure(row.value.value),
            _range(league, row), _bar(axis, row), row.model in ranking.choice.models,
        )
        for row in ranking.models
    ]  # fmt: skip
    upsets = (
        *map(league.class_upset, ranking.class_upsets[:1]),
        *map(league.slice_upset, ranking.slice_upsets[:1]),
    )
    return Standings(
        decision,
        words.joined([*why, *_gate(league), *_baseline(league)]),
        words.joined([*upsets, *_gaps(league)]),
        [words("ranking.column.rank"), words("ranking.column.model"), *columns],
        axis,
        words("column.range"),
        rows,
        words.joined([words("ranking.bars"), words("ranking.paired") if ranking.paired else None]),
        words("ranking.described", model=league.name(story.about.model or league.leader.model)),
    )


def _decision(league: League) -> list[Sentence]:
    """The decision, and then why. A gate that none passes, or a baseline that none beats, comes first."""
    words, ranking, leader = league.words, league.ranking, league.leader
    outcome, passes = ranking.choice.outcome, sum(bool(row.passed) for row in ranking.models)
    scope = "passing" if 0 < passes < len(ranking.models) else "all"
    subjects = {"model": league.name(leader.model), "models": league.names(ranking.choice.models)}
    why = list(_why(league, scope)) if passes != 1 else [words("ranking.why.only_pass", **subjects)]
    directions = {row.against_baseline for row in ranking.models if row.passed is not False}
    if leader.passed is False:
        veto = words("ranking.decision.none_passes")
    elif directions <= {"same", "worse"}:
        key = "same" if "same" in directions else "worse"
        veto = words(f"ranking.decision.{key}.{scope}", baseline=_baseline_name(league))
    else:
        return [words(f"ranking.decision.{outcome}", **subjects), *why]
    return [veto, *([words("ranking.why.level", **subjects)] if outcome == "tied" else []), *why]


def _why(league: League, scope: str) -> Iterator[Sentence]:
    words, ranking, leader, choice = league.words, league.ranking, league.leader, league.ranking.choice
    name = league.name(leader.model)
    if choice.outcome == "clear":
        ours, theirs = league.apart(leader.value.value, league.models[ranking.runner_up].value.value)
        yield words(f"ranking.why.clear.{scope}", model=name)
        next_ = league.name(ranking.runner_up)
        yield words("ranking.why.lead", subject=league.subject, ours=ours, theirs=theirs, next=next_)
    elif choice.outcome == "tied":
        if scope == "passing":
            yield words("ranking.why.tied_passing")
        if choice.largest_difference is not None:
            yield words("ranking.why.tied", difference=league.difference(choice.largest_difference))
    elif choice.outcome == "lacking":
        if not ranking.shared_items:
            yield words("ranking.why.none_shared")
        elif overtakers := [model for model in league.overtakers() if model in choice.models]:
            others, shared = league.names(overtakers), ranking.shared_items
            yield words("ranking.why.overtaken", model=name, shared=shared, n=len(overtakers), models=others)
        else:
            yield words("ranking.why.narrowed", model=name, shared=ranking.shared_items)


def _gate(league: League) -> Iterator[Sentence]:
    if above := [row.model for row in league.ranking.models[: league.leader.rank - 1]]:
        yield league.words("ranking.higher_but_fails", n=len(above), models=league.names(above))


def _baseline_name(league: League) -> Sentence:
    comparison = league.story.result.comparison
    if comparison and comparison.model:
        return league.words("ranking.baseline_model", model=league.story.title(comparison.model, 20))
    return league.words("ranking.baseline")


def _baseline(league: League) -> Iterator[Sentence]:
    words, ranking = league.words, league.ranking
    if better := [row.model for row in ranking.models if row.against_baseline == "better"]:
        yield words(
            "ranking.beat", n=len(better), models=league.names(better), baseline=_baseline_name(league)
        )
    if ranking.baseline_by not in (None, ranking.metric):
        yield words("ranking.baseline_by_accuracy")


def _gaps(league: League) -> Iterator[Sentence]:
    models = league.ranking.models
    if lacking := [row.model for row in models if row.items_lacked]:
        yield league.words("ranking.lack", n=len(lacking), models=league.names(lacking))
    if unknown := [row.model for row in models if row.value.value is None]:
        yield league.words("ranking.no_figure", n=len(unknown), models=league.names(unknown))


def mark_columns(league: League) -> list[Sentence]:
    """The headings of `marks`."""
    keys = ["standing", *["gate"] * (league.leader.passed is not None)]
    keys += ["baseline"] * bool(league.ranking.baseline_by)
    return [league.words(f"ranking.column.{key}") for key in keys]


def marks(league: League, row: RankedModel) -> list[Value]:
    """A model's standing, and then how it fares at any gate and against any baseline."""
    words, choice, found = league.words, league.ranking.choice, [Value("")]
    if row.model in choice.models and choice.outcome != "unknown":
        is_narrowed = row.passed and not all(other.passed for other in league.ranking.models)
        key = "best_passing" if choice.outcome == "clear" and is_narrowed else choice.outcome
        found = [
            Value(words(f"ranking.standing.{key}"), tone="good" if choice.outcome == "clear" else "doubt")
        ]
    if row.passed is not None:
        found.append(Value(words("status.pass")) if row.passed else Value(words("status.fail"), tone="bad"))
    if league.ranking.baseline_by:
        way = row.against_baseline
        found.append(
            Value(words(f"ranking.direction.{way}"), tone=TONES[way]) if way else Value(figures.DASH)
        )
    return found


def _range(league: League, row: RankedModel) -> Text:
    if row.value.low is None or row.value.high is None:
        return ""
    return league.words("range.between", low=league.figure(row.value.low), high=league.figure(row.value.high))


def _axis(league: League) -> Axis:
    values = (row.value for row in league.ranking.models)
    ends = [end for value in values for end in (value.low, value.value, value.high) if end is not None]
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


def _bar(axis: Axis, row: RankedModel) -> tuple[float, float, float] | None:
    """Each tick stands in the middle of an equal share of the width."""
    if (value := row.value.value) is None:
        return None
    ticks, ends = len(axis.ticks), (row.value.low, value, row.value.high)
    low, at, high = (
        (0.5 + (ticks - 1) * ((value if end is None else end) - axis.low) / (axis.high - axis.low)) / ticks
        for end in ends
    )
    return low, at, high
