"""What leaving unsure items unanswered would buy, overall and for each class short of its precision."""

from collections.abc import Mapping

import numpy as np

from reportgen.compute.evaluation import Evaluation
from reportgen.compute.scores.ladder import Answers, Ladder
from reportgen.compute.stats.intervals import SLACK, proportion, wilson
from reportgen.compute.verdicts import FEW_ITEMS
from reportgen.result.scores import CutOff, Thresholds, TradeOff

KEPT_SHARES = (0.95, 0.9, 0.8, 0.7, 0.5)
LEAST_KEPT = 1 / 3  # of what is found of a class now; a cut-off that keeps less gives the class up


def thresholds(
    model: Evaluation, ladders: Answers | Mapping[int, Ladder], stated: float | dict[str, float] | None
) -> Thresholds:
    """`stated` is the config's `min_confidence`, which the counts already reflect.

    With several labels on an item, it is `threshold`, and the ladders are of each class's own score.
    """
    answers, by_class = (ladders, ladders.by_class) if isinstance(ladders, Answers) else (None, ladders)
    if isinstance(stated, dict):
        in_force = {model.labels[model.counted.named[label]]: at for label, at in stated.items()}
    else:
        in_force = {} if stated is None else dict.fromkeys(model.labels, stated)
    counts = model.matrix.quadrants
    short = ~model.judgement.precision.meets & (counts.actual.w > 0) & (counts.predicted.w > 0)
    unseen = np.column_stack([counts.unseen_false_call, counts.unseen_miss])
    cut_offs = tuple(
        _cut_off(model, c, ladder, *unseen[c])
        for c in by_class
        if short[c] and _is_scored(ladder := by_class[c])
    )
    recalls = dict(zip(model.labels, model.rates.recall.value.tolist(), strict=True))
    suggested = {
        cut.label: cut.at for cut in cut_offs if cut.at is not None and not gives_up(cut, recalls[cut.label])
    }
    # One cut-off for all classes means nothing when some classes have no confidence.
    return Thresholds(
        _trade_offs(model, answers, max(in_force.values(), default=-np.inf))
        if answers and all(map(_is_scored, by_class.values())) and not model.counted.multi_label
        else (),
        cut_offs,
        (in_force | suggested) if suggested else {},
    )


def _is_scored(ladder: Ladder) -> bool:
    return bool(np.isfinite(ladder.at[0]))


def gives_up(cut: CutOff, recall_now: float | None) -> bool:
    """Whether the cut-off buys its precision by throwing away most of what is found of the class."""
    return cut.at is not None and (cut.recall.value or 0) < LEAST_KEPT * (recall_now or 0)


def _cut_off(
    model: Evaluation, c: int, ladder: Ladder, unseen_false_call: float, unseen_miss: float
) -> CutOff:
    """The lowest cut-off at which the interval's lower limit meets the target."""
    precision = proportion(ladder.right, ladder.kept, model.level, unseen_false_call)
    enough = np.flatnonzero(
        (precision.low >= model.judgement.precision_needed[c] - SLACK) & (ladder.at > -np.inf)
    )
    if not len(enough):
        return CutOff(model.labels[c], None)
    step = enough[-1]
    found = proportion(ladder.right[step], model.matrix.quadrants.actual[c], model.level, unseen_miss)
    return CutOff(
        model.labels[c],
        float(ladder.at[step]),
        round(ladder.kept.items[step]),
        round(ladder.right.items[step]),
        precision[step].estimate(),
        wilson(found.value, np.fmin(found.n, model.rates.recall.n[c]), model.level).estimate(),
    )


def _trade_offs(model: Evaluation, answers: Answers, lowest: float) -> tuple[TradeOff, ...]:
    """A cut-off below `lowest` would let in answers that were never counted, so nothing can be promised."""
    ladder, floors = answers.together, _floors(model, answers)
    steps = np.unique(np.searchsorted(ladder.kept.w, np.array(KEPT_SHARES) * ladder.kept.w[-1]))[::-1]
    return tuple(
        TradeOff(
            float(ladder.at[step]),
            round(ladder.kept.items[step]),
            round((ladder.kept - ladder.right).items[step]),
            float(ladder.kept.w[step] / model.matrix.quadrants.total.w),
            proportion(ladder.right[step], ladder.kept[step], model.level, model.matrix.unseen).estimate(),
            tuple(label for label, floor in floors.items() if floor < ladder.at[step]),
        )
        for step in steps
        if step < len(ladder.at) - 1 and ladder.at[step] >= lowest and ladder.kept.w[step]
    )


def _floors(model: Evaluation, answers: Answers) -> dict[str, float]:
    """For each class that is found often enough to tell, the highest cut-off that does not give it up."""
    return {
        model.labels[c]: float(ladder.at[np.searchsorted(ladder.right.w, LEAST_KEPT * ladder.right.w[-1])])
        for c, ladder in answers.by_class.items()
        if ladder.right.seen[-1] >= FEW_ITEMS
    }
