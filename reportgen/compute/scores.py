"""How well the scores rank, and whether they are honest probabilities."""

import numpy as np

from reportgen.compute.intervals import proportion, ratio
from reportgen.compute.ladder import Ladder
from reportgen.result import Band, Curve, Estimate
from reportgen.tally import Counted

CURVE_POINTS = 80
TOP_K = (1, 2, 3, 5, 10)
BAND_EDGES = np.array([0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95, 0.99])
LEAST_MISCALIBRATION = 0.02


def areas(ladder: Ladder) -> tuple[Estimate, Estimate]:
    """The area under the ROC curve, and average precision. Scores in one bin count as tied."""
    found, alarms = ladder.right_w, ladder.w - ladder.right_w
    if not found[-1]:
        return Estimate(), Estimate()
    gain = np.diff(found, prepend=0)
    precision = float(np.nansum(gain * ratio(found, ladder.w)) / found[-1])
    if ladder.items[-1] == ladder.right_items[-1] or alarms[-1] <= 0:
        return Estimate(), Estimate(min(precision, 1))
    area = float((np.diff(alarms, prepend=0) * (found - gain / 2)).sum() / (found[-1] * alarms[-1]))
    return Estimate(min(max(area, 0), 1)), Estimate(min(precision, 1))


def curve(label: str, ladder: Ladder) -> Curve:
    """Thinned to points evenly spaced along both curves."""
    recall, alarms = (
        ladder.right_w / ladder.right_w[-1],
        (ladder.w - ladder.right_w) / (ladder.w[-1] - ladder.right_w[-1]),
    )
    precision = np.nan_to_num(ratio(ladder.right_w, ladder.w))
    travelled = recall + alarms + np.abs(np.diff(precision, prepend=precision[0])).cumsum()
    steps = np.unique(
        np.searchsorted(travelled, np.linspace(0, travelled[-1], CURVE_POINTS)).clip(max=len(recall) - 1)
    )
    return Curve(
        label, *(tuple(each[steps].clip(0, 1).round(5).tolist()) for each in (recall, precision, alarms))
    )


def top_k(counted: Counted, classes: int, level: float) -> dict[str, Estimate]:
    table = counted.tally.tables["ranks"].sort_by("rank")
    rank, w, w2 = (np.asarray(table[name]) for name in ("rank", "w", "w2"))
    return {
        str(k): proportion(w[rank <= k].sum(), w.sum(), w2.sum(), level).estimate()
        for k in TOP_K
        if k < classes
    }


def is_probability(ladder: Ladder) -> bool:
    scored = ladder.at[np.isfinite(ladder.at)]
    return bool(
        len(scored) and scored.min() >= 0 and scored.max() <= 1 and ((scored > 0) & (scored < 1)).any()
    )


def calibration(ladder: Ladder, level: float) -> tuple[Band, ...]:
    scored = np.isfinite(ladder.at)
    at, bands = ladder.at[scored], np.searchsorted(BAND_EDGES, ladder.at[scored], side="right")
    steps = [np.diff(each, prepend=0)[scored] for each in (ladder.items, ladder.right_w, ladder.w, ladder.w2)]
    items, right, w, w2, claims = (np.bincount(bands, each) for each in (*steps, steps[2] * at))
    claimed, used = ratio(claims, w), np.flatnonzero(w > 0)
    # A band is off only if that survives the number of bands, and is large enough to matter.
    strict = proportion(right, w, w2, 1 - (1 - level) / max(1, len(used)))
    off = ((claimed < strict.low) | (claimed > strict.high)) & (
        np.abs(claimed - strict.value) >= LEAST_MISCALIBRATION
    )
    measured = proportion(right, w, w2, level).estimates()
    return tuple(Band(float(claimed[n]), int(items[n]), measured[n], bool(off[n])) for n in used)
