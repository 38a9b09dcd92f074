"""The models in their order, as a table."""

from reportgen.narrate import figures
from reportgen.narrate.league import League
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Entry, Table, Text, Tone, Value
from reportgen.result.ranking import RankedModel

TONES: dict[str, Tone] = {"better": "good", "same": "", "worse": "bad"}


def table(league: League) -> Table:
    """Every model, with its marks, its figure and the range of that."""
    words, titles = league.words, league.titles(22)
    header = [words("ranking.column.rank"), words("ranking.column.model"), *mark_columns(league)]
    rows: list[list[Entry]] = [
        [
            str(row.rank),
            titles[row.model],
            *marks(league, row),
            league.figure(row.value.value),
            probable(league, row),
        ]
        for row in league.ranking.models
    ]
    return Table([*header, league.subject, words("column.range")], rows, len(header))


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


def probable(league: League, row: RankedModel) -> Text:
    """The range of its figure."""
    if row.value.low is None or row.value.high is None:
        return ""
    return league.words("range.between", low=league.figure(row.value.low), high=league.figure(row.value.high))
