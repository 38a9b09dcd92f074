"""What leaving unsure items unanswered would buy, overall and for each class short of its precision."""

import numpy as np

from reportgen.compute.evaluation import Evaluation
from reportgen.compute.scores.ladder import Ladder, Ladders
from reportgen.compute.stats.intervals import SLACK, proportion, wilson
from reportgen.result.scores import CutOff, Thresholds, TradeOff

KEPT_SHARES = (0.95, 0.9, 0.8, 0.7, 0.5)


def thresholds(model: Evaluation, answers: Ladders, stated: float | dict[str, float] | None) -> Thresholds:
    """`stated` is the config's `min_confidence`, which the counts already reflect."""
    if isinstance(stated, dict):
        in_force = {model.labels[model.counted.named[label]]: at for label, at in stated.items()}
    else:
        in_force = {} if stated is None else dict.fromkeys(model.labels, stated)
    scored = {c: ladder for c, ladder in answers.by_class.items() if np.isfinite(ladder.at[0])}
    counts = model.matrix.quadrants
    short = ~model.judgement.precision.meets & (counts.actual.w > 0) & (counts.predicted.w > 0)
    unseen = np.column_stack([counts.unseen_false_call, counts.unseen_miss])
    cut_offs = tuple(_cut_off(model, c, ladder, *unseen[c]) for c, ladder in scored.items() if short[c])
    suggested = {cut.label: cut.at for cut in cut_offs if cut.at is not None}
    # One cut-off for all classes means nothing when some classes have no confidence.
    is_whole = len(scored) == len(answers.by_class)
    return Thresholds(
        _trade_offs(model, answers.together, max(in_force.values(), default=-np.inf)) if is_whole else (),
        cut_offs,
        (in_force | suggested) if suggested else {},
    )


def _cut_off(
    model: Evaluation, c: int, ladder: Ladder, unseen_false_call: float, unseen_miss: float
) -> CutOff:
    """The lowest cut-off at which the interval's lower limit meets the target."""
    precision = proportion(ladder.right, ladder.kept, model.level, unseen_false_call)
    enough = np.flatnonzero(
        (precision.low >= model.judgement.targets.precision[c] - SLACK) & (ladder.at > -np.inf)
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


def _trade_offs(model: Evaluation, ladder: Ladder, lowest: float) -> tuple[TradeOff, ...]:
    """A cut-off below `lowest` would let in answers that were never counted, so nothing can be promised."""
    steps = np.unique(np.searchsorted(ladder.kept.w, np.array(KEPT_SHARES) * ladder.kept.w[-1]))[::-1]
    return tuple(
        TradeOff(
            float(ladder.at[step]),
            round(ladder.kept.items[step]),
            round((ladder.kept - ladder.right).items[step]),
            float(ladder.kept.w[step] / model.matrix.quadrants.total.w),
            proportion(ladder.right[step], ladder.kept[step], model.level, model.matrix.unseen).estimate(),
        )
        for step in steps
        if step < len(ladder.at) - 1 and ladder.at[step] >= lowest and ladder.kept.w[step]
    )
