"""What leaving unsure items unanswered would buy, overall and for each class short of its precision."""

import numpy as np

from reportgen.compute.core import Core
from reportgen.compute.scores.ladder import Ladder, Ladders
from reportgen.compute.stats.intervals import SLACK, proportion
from reportgen.result import CutOff, Thresholds, TradeOff

KEPT_SHARES = (0.95, 0.9, 0.8, 0.7, 0.5)


def thresholds(core: Core, answers: Ladders, stated: float | dict[str, float] | None) -> Thresholds:
    """`stated` is the config's `min_confidence`, which the counts already reflect."""
    if isinstance(stated, dict):
        in_force = {core.labels[core.counted.named[label]]: at for label, at in stated.items()}
    else:
        in_force = {} if stated is None else dict.fromkeys(core.labels, stated)
    scored = {c: ladder for c, ladder in answers.by_class.items() if np.isfinite(ladder.at[0])}
    short = ~core.judgement.precision.meets & (core.matrix.mass.real > 0) & (core.matrix.mass.called > 0)
    own = core.matrix.quadrants
    unseen = own.unseen_weight(own.misses), own.unseen_weight(own.false_calls)
    cut_offs = tuple(
        _cut_off(core, c, ladder, unseen[0][c], unseen[1][c]) for c, ladder in scored.items() if short[c]
    )
    suggested = {each.label: each.at for each in cut_offs if each.at is not None}
    # One cut-off for all classes means nothing when some classes have no confidence.
    is_whole = len(scored) == len(answers.by_class)
    return Thresholds(
        _trade_offs(core, answers.together, max(in_force.values(), default=-np.inf)) if is_whole else (),
        cut_offs,
        (in_force | suggested) if suggested else {},
    )


def _cut_off(core: Core, c: int, ladder: Ladder, unseen_false_call: float, unseen_miss: float) -> CutOff:
    """The lowest cut-off at which the interval's lower limit meets the target."""
    precision = proportion(ladder.right, ladder.kept, core.level, unseen_false_call)
    enough = np.flatnonzero(
        (precision.low >= core.judgement.aims.precision[c] - SLACK) & (ladder.at > -np.inf)
    )
    if not len(enough):
        return CutOff(core.labels[c], None)
    step = enough[-1]
    return CutOff(
        core.labels[c],
        float(ladder.at[step]),
        int(ladder.items[step]),
        int(ladder.right_items[step]),
        precision[step].estimate(),
        proportion(ladder.right[step], core.matrix.quadrants.real[c], core.level, unseen_miss).estimate(),
    )


def _trade_offs(core: Core, ladder: Ladder, lowest: float) -> tuple[TradeOff, ...]:
    """A cut-off below `lowest` would let in answers that were never counted, so nothing can be promised."""
    steps = np.unique(np.searchsorted(ladder.kept.w, np.array(KEPT_SHARES) * ladder.kept.w[-1]))[::-1]
    return tuple(
        TradeOff(
            float(ladder.at[step]),
            int(ladder.items[step]),
            int(ladder.items[step] - ladder.right_items[step]),
            float(ladder.kept.w[step] / core.matrix.mass.total),
            proportion(ladder.right[step], ladder.kept[step], core.level).estimate(),
        )
        for step in steps
        if step < len(ladder.at) - 1 and ladder.at[step] >= lowest and ladder.kept.w[step]
    )
