"""What leaving unsure items unanswered would buy, overall and for each class short of its precision."""

from collections.abc import Sequence

import numpy as np

from reportgen.compute.intervals import SLACK, proportion
from reportgen.compute.ladder import Ladder
from reportgen.compute.matrix import Matrix
from reportgen.compute.verdicts import Judgement
from reportgen.result import CutOff, Thresholds, TradeOff

KEPT_SHARES = (0.95, 0.9, 0.8, 0.7, 0.5)


def thresholds(
    each: dict[int, Ladder], together: Ladder, matrix: Matrix, judgement: Judgement, labels: Sequence[str],
    in_force: dict[str, float], level: float,
) -> Thresholds:  # fmt: skip
    short = [
        c
        for c in each
        if not judgement.precision.meets[c] and matrix.mass.real[c] and np.isfinite(each[c].at[0])
    ]
    cut_offs = [_cut_off(labels[c], each[c], judgement.aims.precision[c], matrix, c, level) for c in short]
    suggested = {own.label: own.at for own in cut_offs if own.at is not None}
    # One cut-off for all classes means nothing when some classes have no confidence.
    is_whole = all(np.isfinite(ladder.at[0]) for ladder in each.values())
    return Thresholds(
        _trade_offs(together, matrix, level) if is_whole else (),
        tuple(cut_offs),
        (in_force | suggested) if suggested else {},
    )


def _cut_off(label: str, ladder: Ladder, target: float, matrix: Matrix, c: int, level: float) -> CutOff:
    """The lowest cut-off at which the interval's lower limit meets the target."""
    precision = proportion(ladder.right_w, ladder.w, ladder.w2, level)
    enough = np.flatnonzero((precision.low >= target - SLACK) & np.isfinite(ladder.at))
    if not len(enough):
        return CutOff(label, None)
    step = enough[-1]
    return CutOff(
        label,
        float(ladder.at[step]),
        int(ladder.items[step]),
        int(ladder.right_items[step]),
        proportion(ladder.right_w[step], ladder.w[step], ladder.w2[step], level).estimate(),
        proportion(ladder.right_w[step], matrix.mass.real[c], matrix.square.real[c], level).estimate(),
    )


def _trade_offs(ladder: Ladder, matrix: Matrix, level: float) -> tuple[TradeOff, ...]:
    last = len(ladder.at) - 1
    steps = np.minimum(np.searchsorted(ladder.w, np.array(KEPT_SHARES) * ladder.w[-1]), last)
    return tuple(
        TradeOff(
            float(ladder.at[step]),
            int(ladder.items[step]),
            int(ladder.items[step] - ladder.right_items[step]),
            float(ladder.w[step] / matrix.mass.total),
            proportion(ladder.right_w[step], ladder.w[step], ladder.w2[step], level).estimate(),
        )
        for step in np.unique(steps[steps < last])[::-1]
    )
