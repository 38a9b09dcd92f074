"""The evidence for a ranking: each model against the leader, by class and by slice, and the hard items."""

from dataclasses import dataclass

from reportgen.narrate import figures
from reportgen.narrate.league import League
from reportgen.narrate.story import ADVICE, Story
from reportgen.narrate.text import Sentence, shortened
from reportgen.narrate.view import Badge, Entry, Medium, Name, Recipe, Section, Table, Text, Value
from reportgen.result.ranking import ModelClass, Pair, RankedModel

NAMED_COLUMNS = 6  # more models than this head their columns by rank
ROWS_PRINTED, CLASSES_PRINTED = 4, 12


@dataclass(frozen=True)
class Part:
    heading: Sentence
    lead: Sentence
    table: Table | None = None
    only: Medium = ""


@dataclass(frozen=True)
class GridCell:
    badge: Badge
    rates: tuple[str, str]  # precision and recall, each with a star if it beats the leader's
    beats_leader: bool
    is_provisional: bool


@dataclass(frozen=True)
class Grid:
    """Classes by models."""

    heading: Sentence
    lead: Sentence
    header: list[Text]
    rows: list[tuple[Name, list[GridCell]]]
    legend: list[Badge]
    notes: Sentence
    printed: int = CLASSES_PRINTED


def section(story: Story) -> Section | None:
    if not (league := League.of(story)):
        return None
    words, ranking = story.words, league.ranking
    method = words("ranking.method.paired" if ranking.paired else "ranking.method.unpaired")
    disagreements = [] if story.result.multi_label else [_disagreements(league)]
    parts = _shared(league), _slices(league), *disagreements, _hard_items(league)
    return Section(
        "ranking",
        _heading(league),
        table=_against_leader(league),
        grid=_grid(league),
        parts=[part for part in parts if part],
        recipes=[Recipe(words("ranking.hard.how"))] if ranking.hard_items and not _has_ids(league) else [],
        methods=[method, words("ranking.method.assumes")],
    )


def _heading(league: League) -> Sentence:
    leader, others = league.leader.model, len(league.models) - 1
    beaten = sum(pair.significant and pair.a == leader for pair in league.ranking.pairs)
    key = "none" if not beaten else "all" if beaten == others else "some"
    if league.ranking.shared_items is not None:  # a lead may come from the items that another model lacks
        key = "plain"
    return league.words(f"ranking.heading.{key}", model=league.name(leader), beaten=beaten, n=others)


def _has_ids(league: League) -> bool:
    return any(item.id is not None for item in league.ranking.hard_sample)


def _against_leader(league: League) -> Table:
    words, leader, titles = league.words, league.leader, league.titles(60)
    pairs = {frozenset((pair.a, pair.b)): pair for pair in league.ranking.pairs}

    def row(model: RankedModel) -> list[Entry]:
        first: list[Entry] = [str(model.rank), Name(titles[model.model])]
        pair = pairs[frozenset((leader.model, model.model))]
        sign = 1 if pair.a == model.model else -1
        only_it, only_leader = (pair.only_a, pair.only_b)[::sign]
        counts = map(figures.count, (only_leader, only_it))
        return [*first, _finding(league, pair, sign), _difference(league, pair, sign), *counts]

    keys = "rank", "model", "finding", "cost" if league.is_cost else "points", "only_leader", "only_it"
    header = [words(f"ranking.column.{key}", rank=leader.rank) for key in keys]
    notes = [words("ranking.one_pair")] * (len(titles) > 2)
    return Table(header, [row(model) for model in league.ranking.models if model is not leader], 3, notes)


def _finding(league: League, pair: Pair, sign: int) -> Value:
    """`sign` is 1 if the other model ranks above the leader."""
    if pair.p_adjusted is None:
        return Value(figures.DASH)
    if not pair.significant:
        return Value(league.words("ranking.finding.chance"), tone="doubt")
    if sign < 0 and pair.b in league.ranking.choice.models:
        return Value(league.words("ranking.standing.lacking"), tone="doubt")
    return Value(league.words("ranking.finding.better" if sign > 0 else "ranking.finding.worse"))


def _difference(league: League, pair: Pair, sign: int) -> Value:
    """The other model's figure less the leader's."""
    lead, sign = pair.lead, -sign if league.is_cost else sign
    if lead.value is None or lead.low is None or lead.high is None:
        return Value(figures.DASH)

    def signed(size: float) -> str:
        if not league.is_cost:
            return figures.signed(size)
        return ("+" if size > 0 else "−" if size else "") + figures.amount(abs(size))

    low, high = map(signed, sorted((sign * lead.low, sign * lead.high)))
    return Value(signed(sign * lead.value), league.words("range.between", low=low, high=high))


def _grid(league: League) -> Grid:
    story, words, ranking = league.story, league.words, league.ranking
    upsets = {(upset.model, upset.label, upset.metric) for upset in ranking.class_upsets}
    classes = [{row.label: row for row in model.classes} for model in ranking.models]
    labels = [row.label for row in league.leader.classes]
    if len(labels) > CLASSES_PRINTED:
        beaten, f1 = (
            {label for _, label, _ in upsets},
            {row.label: row.f1 or 0 for row in league.leader.classes},
        )
        labels.sort(key=lambda label: (label != ranking.label, label not in beaten, f1[label]))
    shown, left_out = story.first(labels, 200)

    def cell(model: str, row: ModelClass) -> GridCell:
        stars = [(model, row.label, metric) in upsets for metric in ("precision", "recall")]
        precision, recall = (
            figures.DASH if rate is None else figures.out_of(rate) + "*" * star
            for rate, star in zip((row.precision, row.recall), stars, strict=True)
        )
        badge = story.badge(row.use, row.label, linked=False)
        return GridCell(badge, (precision, recall), any(stars), not row.firm and row.use != "unknown")

    is_named = len(ranking.models) <= NAMED_COLUMNS
    rows = [
        (
            story.link(label, 20 if is_named else 12),
            [cell(model, of_model[label]) for model, of_model in zip(league.models, classes, strict=True)],
        )
        for label in shown
    ]
    header = league.titles(16).values() if is_named else (str(row.rank) for row in ranking.models)
    used = {entry.badge.use for _, entries in rows for entry in entries}
    leader = league.name(league.leader.model)
    notes = [words("ranking.grid.note"), words("ranking.grid.marked", model=leader) if upsets else None]
    if any(entry.is_provisional for _, entries in rows for entry in entries):
        notes.append(words("ranking.grid.provisional"))
    return Grid(
        words("ranking.grid.upset" if upsets else "ranking.grid.no_upset", model=leader),
        words.joined(map(league.class_upset, ranking.class_upsets[:3])),
        [*story.columns("class"), *header],
        rows,
        [story.badge(use) for use in ADVICE if use in used],
        words.joined([*notes, None if is_named else words("ranking.grid.by_rank"), *left_out]),
    )


def _shared(league: League) -> Part | None:
    words, ranking, titles = league.words, league.ranking, league.titles(30)
    if ranking.shared_items is None:
        return None
    values = [row.shared_value for row in ranking.models if row.shared_value is not None]
    holds = values == sorted(values, reverse=not league.is_cost) and not league.overtakers()
    key = "none" if not values else "same" if holds else "differs"
    rows = [
        [
            Name(titles[row.model]), figures.count(row.items_lacked),
            league.figure(row.value.value), league.figure(row.shared_value),
        ]
        for row in ranking.models
    ]  # fmt: skip
    keys = "model", "lacked", "on_all", "on_shared"
    header = [words(f"ranking.column.{key}", shared=ranking.shared_items) for key in keys]
    return Part(words(f"ranking.shared.{key}"), words("ranking.shared.lead"), Table(header, rows))  # type: ignore[arg-type]


def _slices(league: League) -> Part | None:
    story, words, ranking, titles = league.story, league.words, league.ranking, league.titles(20)
    if not (story.result.slices and ranking.paired):
        return None
    leader = league.name(league.leader.model)
    if not ranking.slice_upsets:
        return Part(words("ranking.slices.none", model=leader), words("ranking.slices.lead"))
    upsets, left_out = story.first(ranking.slice_upsets)
    rows: list[list[Entry]] = [
        [
            league.where(row),
            Name(titles[row.model]),
            figures.count(row.items),
            *league.apart(row.value, row.leader_value),
        ]
        for row in upsets
    ]
    better, its = words("ranking.column.better"), words("ranking.column.its_figure")
    header: list[Text] = [*story.columns("group"), better, *story.columns("items"), its, leader]
    table = story.cut(Table(header, rows, 2, left_out), 2 * ROWS_PRINTED)
    return Part(words("ranking.slices.some", model=leader), words("ranking.slices.lead"), table)


def _disagreements(league: League) -> Part:
    story, words, ranking = league.story, league.words, league.ranking
    names = {"model": league.name(league.leader.model), "next": league.name(ranking.runner_up)}
    if not ranking.disagreements:
        return Part(words("ranking.disagree.none", **names), Sentence())

    def answer(label: str | None, actual: str) -> Value:
        text = story.title(label, 16)
        return Value(words("ranking.right", answer=text), tone="good") if label == actual else Value(text)

    rows: list[list[Entry]] = [
        [
            Name(story.title(row.actual, 16)), answer(row.leader, row.actual),
            answer(row.runner_up, row.actual), figures.count(row.items),
        ]
        for row in ranking.disagreements
    ]  # fmt: skip
    says = (words("ranking.column.says", model=name) for name in names.values())
    table = Table([*story.columns("really"), *says, *story.columns("items")], rows, 3)
    return Part(words("ranking.disagree.some", **names), words("ranking.disagree.lead"), table, "screen")


def _hard_items(league: League) -> Part:
    story, words, ranking = league.story, league.words, league.ranking
    if not ranking.hard_items:
        return Part(words("ranking.hard.none"), Sentence())
    sample, has_rows = ranking.hard_sample, _has_ids(league)
    rows: list[list[Entry]] = [
        [
            *([shortened(item.id or "", 12), shortened(item.text or "", 60)] if has_rows else []),
            story.title(item.actual, 16), story.title(item.answer, 16),
            words("ranking.hard.votes", votes=item.models, total=len(ranking.models)),
        ]
        for item in sample
    ]  # fmt: skip
    header = story.columns(*["id", "example"] * has_rows, "recorded")
    header += [words("ranking.column.commonest"), words("ranking.column.votes")]
    notes = [words("ranking.hard.first")] * (len(sample) < ranking.hard_items)
    table = story.cut(Table(header, rows, len(header) - 1, notes), ROWS_PRINTED) if rows else None
    return Part(words("ranking.hard.some", n=ranking.hard_items), words("ranking.hard.lead"), table)
