"""In: several models' counts and results. Out: their ranking, in the result of the one that is described."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reportgen.compute.matrix import Matrix
from reportgen.compute.ranking.contest import Contest, Duel
from reportgen.compute.ranking.criterion import Criterion
from reportgen.compute.ranking.upsets import against_baseline, class_upsets, slice_upsets
from reportgen.compute.settings import Settings
from reportgen.compute.stats.intervals import defined
from reportgen.result import Result
from reportgen.result.ranking import Disagreement, HardItem, ModelClass, RankedModel, Ranking
from reportgen.result.values import Direction
from reportgen.tally import Counted
from reportgen.tally.candidates import Candidates

DISAGREEMENTS_KEPT = 10


def ranked(
    candidates: Candidates,
    results: Sequence[Result],
    settings: Settings,
    rank_by: str | None = None,
    model: str | None = None,
) -> Result:
    """The result of `model`, or else of the first in rank, with the ranking. Each model has a result."""
    contest = Contest(candidates, results, Criterion.of(rank_by, settings))
    described = contest.order[0] if model is None else list(candidates.names).index(model)
    about = replace(results[described].report, model=candidates.names[described])
    return replace(results[described], report=about, ranking=_ranking(contest))


def _ranking(contest: Contest) -> Ranking:
    candidates, criterion, names = contest.candidates, contest.criterion, contest.names
    leader, runner_up, *_ = dict.fromkeys([*contest.eligible, *contest.order])
    rivals = {names[model]: contest.duel(leader, model) for model in contest.order if model != leader}
    counted = rivals[names[runner_up]].counted
    label = None if criterion.label is None else counted.classes[counted.named[criterion.label]].label
    by = criterion.metric if label is None else f"{label}.{criterion.metric}"
    baseline_by, directions = against_baseline(contest)
    labels = {info.key: info.label for info in counted.classes}
    shows_rows = bool(criterion.settings.columns.example)
    return Ranking(
        by="review" if criterion.is_of_queue else by,
        metric=criterion.metric,
        label=label,
        models=_models(contest, directions, labels),
        pairs=contest.pairs(),
        choice=contest.choice(),
        runner_up=names[runner_up],
        paired=criterion.is_paired,
        shared_items=_shared_items(candidates),
        baseline_by=baseline_by,
        class_upsets=class_upsets(rivals, criterion.settings.level),
        slice_upsets=slice_upsets(contest, rivals),
        disagreements=() if counted.multi_label else _disagreements(rivals[names[runner_up]]),
        hard_items=candidates.hard_items,
        hard_sample=tuple(
            HardItem(
                labels[item.actual], labels.get(item.answer), item.models,
                *((item.id, item.example) if shows_rows else ()),
            )
            for item in candidates.hard_sample
        ),
    )  # fmt: skip


def _models(
    contest: Contest, directions: Sequence[Direction | None], labels: dict[str, str]
) -> tuple[RankedModel, ...]:
    candidates, leaders = contest.candidates, contest.leaders(contest.order)

    return tuple(
        RankedModel(
            model=contest.names[model],
            rank=rank,
            value=contest.values[model],
            tied_with_best=model in leaders,
            items_lacked=candidates.lacking[model],
            shared_value=defined(contest.shared_values[model]),
            passed=gate.passed if (gate := contest.results[model].gate) else None,
            against_baseline=directions[model],
            classes=_classes(contest.results[model], candidates.counted[model], labels),
        )
        for rank, model in enumerate(contest.order, 1)
    )


def _classes(result: Result, counted: Counted, labels: dict[str, str]) -> tuple[ModelClass, ...]:
    """Those that occur, which are the same for every model."""
    return tuple(
        ModelClass(
            labels[info.key], row.precision.value, row.recall.value, row.f1.value,
            row.verdict.use, row.verdict.firm,
        )
        for info, row in zip(counted.classes, result.classes, strict=True)
        if row.support
    )  # fmt: skip


def _shared_items(candidates: Candidates) -> int | None:
    if not any(candidates.lacking):
        return None
    return round(float(Matrix.whole(candidates.shared[0]).mass.items.sum())) if candidates.shared else 0


def _disagreements(duel: Duel) -> tuple[Disagreement, ...]:
    (first, second), labels = duel.sides(), duel.labels
    items, answers = first.mass.items * (first.predicted != second.predicted), [*labels, None]
    return tuple(
        Disagreement(
            labels[first.actual[n]],
            answers[first.predicted[n]],
            answers[second.predicted[n]],
            round(items[n]),
        )
        for n in np.argsort(-items, kind="stable")[:DISAGREEMENTS_KEPT]
        if items[n]
    )
