"""How well the scores rank, and whether they are honest probabilities."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from reportgen.compute.core import Core
from reportgen.compute.scores.ladder import Ladder, Ladders
from reportgen.compute.stats.intervals import Mass, clopper_pearson, proportion, ratio
from reportgen.result import Band, Curve, Estimate, Result, Scores

CURVES_SHOWN = 5
CURVE_POINTS = 80
TOP_K = (1, 2, 3, 5, 10)
BAND_EDGES = np.array([0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95, 0.99])
LEAST_MISCALIBRATION = 0.02


def with_scores(result: Result, core: Core, answers: Ladders | None, has_confidence: bool) -> Result:
    """`has_confidence` says that the answers' scores have a column of their own."""
    table = core.counted.tally.tables.get("scores")
    scores = Ladders.of(core.counted, table) if table else None
    by_class = scores.by_class if scores else {}
    auc = {c: _roc_area(ladder) for c, ladder in by_class.items()}
    average = {c: _average_precision(ladder) for c, ladder in by_class.items()}
    drawable = [c for c in auc if auc[c] is not None]
    drawable.sort(key=lambda c: (core.labels[c] != result.report.positive, average[c]))

    calibration: tuple[Band, ...] = ()
    sole, are_probabilities = None, scores is not None and _is_probability(scores.together)
    if are_probabilities and len(by_class) == 1:
        [(c, ladder)] = by_class.items()
        calibration, sole = _calibration(ladder, core.level), core.labels[c]
    elif answers and (are_probabilities or has_confidence) and _is_probability(answers.together):
        calibration = _calibration(answers.together, core.level)
    if not drawable and not calibration:
        return result
    classes = tuple(
        replace(own, roc_auc=Estimate(auc[c]), average_precision=Estimate(average[c])) if c in auc else own
        for c, own in enumerate(result.classes)
    )
    # Ranks among some of the model's answers say nothing about its ranking of them all.
    ranks_all = set(np.flatnonzero(core.matrix.count.called).tolist()) <= set(by_class)
    top_k = _top_k(core, len(by_class)) if by_class and ranks_all else {}
    curves = tuple(_curve(core.labels[c], by_class[c]) for c in drawable[:CURVES_SHOWN])
    summary = Scores(_mean(auc.values()), _mean(average.values()), top_k, curves, calibration, sole)
    return replace(result, classes=classes, scores=summary)


def _mean(values: Iterable[float | None]) -> Estimate:
    known = [value for value in values if value is not None]
    return Estimate(sum(known) / len(known) if known else None)


def _roc_area(ladder: Ladder) -> float | None:
    """Scores in one bin count as tied."""
    found, alarms = ladder.right.w, (ladder.kept - ladder.right).w
    if not found[-1] or not alarms[-1]:
        return None
    area = np.trapezoid(np.append(0, found / found[-1]), np.append(0, alarms / alarms[-1]))
    return float(np.clip(area, 0, 1))


def _average_precision(ladder: Ladder) -> float | None:
    found = ladder.right.w
    if not found[-1]:
        return None
    return min(1.0, float(np.nansum(np.diff(found, prepend=0) * ratio(found, ladder.kept.w)) / found[-1]))


def _curve(label: str, ladder: Ladder) -> Curve:
    """Thinned to points evenly spaced along both curves."""
    right, kept = ladder.right[ladder.kept.w > 0], ladder.kept[ladder.kept.w > 0]
    wrong = (kept - right).w
    recall, precision, alarms = right.w / right.w[-1], right.w / kept.w, wrong / wrong[-1]
    travelled = recall + alarms + np.abs(np.diff(precision, prepend=precision[0])).cumsum()
    marks = np.searchsorted(travelled, np.linspace(0, travelled[-1], CURVE_POINTS))
    steps = np.unique(marks.clip(max=len(recall) - 1))
    points = (tuple(each[steps].clip(0, 1).round(5).tolist()) for each in (recall, precision, alarms))
    return Curve(label, *points)


def _top_k(core: Core, classes: int) -> dict[str, Estimate]:
    table = core.counted.tally.tables["ranks"].sort_by("rank")
    rank, mass = np.asarray(table["rank"]), Mass(np.asarray(table["w"]), np.asarray(table["w2"]))
    return {
        str(k): proportion(mass[rank <= k].sum(), mass.sum(), core.level).estimate()
        for k in TOP_K
        if k < classes
    }


def _is_probability(ladder: Ladder) -> bool:
    """Between 0 and 1, and not merely votes of 0 or 1."""
    scored = ladder.at[np.isfinite(ladder.at)]
    return bool(((scored >= 0) & (scored <= 1)).all() and ((scored > 0) & (scored < 1)).any())


def _calibration(ladder: Ladder, level: float) -> tuple[Band, ...]:
    scored = np.isfinite(ladder.at)
    at = ladder.at[scored]

    def per_band(running: np.ndarray, factor: np.ndarray | int = 1) -> np.ndarray:
        steps = np.diff(running, prepend=0)[scored]
        return np.bincount(np.searchsorted(BAND_EDGES, at, side="right"), steps * factor)

    right, kept = (Mass(per_band(each.w), per_band(each.w2)) for each in (ladder.right, ladder.kept))
    measured, used = proportion(right, kept, level), np.flatnonzero(kept.w > 0)
    claimed = ratio(per_band(ladder.kept.w, at), kept.w)
    # A band is off only if that survives the number of bands, and is large enough to matter.
    strict = clopper_pearson(measured.value, measured.n, 1 - (1 - level) / max(1, len(used)))
    off = (claimed < strict.low) | (claimed > strict.high)
    off &= np.abs(claimed - measured.value) >= LEAST_MISCALIBRATION
    items, estimates = per_band(ladder.items), measured.estimates()
    return tuple(Band(float(claimed[n]), int(items[n]), estimates[n], bool(off[n])) for n in used)
