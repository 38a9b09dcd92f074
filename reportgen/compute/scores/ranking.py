"""How well the scores rank, and whether they are honest probabilities."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, replace
from typing import Literal

import numpy as np

from reportgen.compute.evaluation import Evaluation
from reportgen.compute.scores.ladder import Answers, ClassLadders, Ladder, mass_of
from reportgen.compute.stats.intervals import Mass, clopper_pearson, proportion, ratio, wilson
from reportgen.result import Result
from reportgen.result.scores import Band, Curve, Scores
from reportgen.result.values import Estimate

CURVES_SHOWN = 5
CURVE_POINTS = 80
TOP_K = (1, 2, 3, 5, 10)
BAND_EDGES = np.array([0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95, 0.99])
LEAST_MISCALIBRATION = 0.02
PRIOR_SLIPS = 2  # how many misranked items the cautious variance of an AUC counts for

Kind = Literal["chances", "votes", "other"]  # of scores: between 0 and 1; only 0 or 1; anything else


def with_scores(result: Result, model: Evaluation, answers: Answers | None, has_confidence: bool) -> Result:
    """`has_confidence` says that the answers' scores have a column of their own."""
    by_class, areas, average, kinds = ClassLadders(model), [], {}, []
    for c in by_class:
        areas.append(_area_and_size(ladder := by_class.outline(c)))
        average[c] = _average_precision(ladder)
        kinds.append(_kind_of_score(ladder))
    auc = dict(zip(by_class, _with_intervals(areas, model.level), strict=True))
    drawable = [c for c in auc if auc[c].value is not None]
    positive = result.report.positive
    drawable.sort(key=lambda c: (model.labels[c] != positive, average[c]))

    calibrated, sole = _calibrated(by_class, kinds, answers, has_confidence)
    calibration = _calibration(calibrated, model.level) if calibrated else ()
    if not drawable and not calibration:
        return result
    classes = tuple(
        replace(row, roc_auc=auc[c], average_precision=Estimate(average[c])) if c in auc else row
        for c, row in enumerate(result.classes)
    )
    # Ranks among some of the model's answers say nothing about its ranking of them all.
    ranks_all = set(np.flatnonzero(model.rates.predicted).tolist()) <= set(by_class)
    top_k = _top_k(model, len(by_class)) if by_class and ranks_all and not model.counted.multi_label else {}
    curves = tuple(_curve(model.labels[c], by_class[c]) for c in drawable[:CURVES_SHOWN])
    summary = Scores(
        # However the classes' errors go together, the mean's is no larger than the mean of theirs.
        Estimate(*map(_mean, zip(*map(astuple, auc.values()), strict=True))),
        Estimate(_mean(average.values())),
        top_k,
        curves,
        calibration,
        None if sole is None else model.labels[sole],
        next(
            (_implied_threshold(model, c, by_class[c]) for c in by_class if model.labels[c] == positive), None
        ),
    )
    return replace(result, classes=classes, scores=summary)


def _implied_threshold(model: Evaluation, c: int, ladder: Ladder) -> float | None:
    """The threshold that gives as many right and wrong answers of the class as there are, if any does."""
    counts = model.matrix.quadrants
    fits = (ladder.kept.seen == counts.predicted.seen[c]) & (ladder.right.seen == counts.hits.seen[c])
    steps = np.flatnonzero(fits & np.isfinite(ladder.at))
    return ladder.roundest(int(steps[0])) if len(steps) and len(model.labels) == 2 else None


def _calibrated(
    by_class: ClassLadders, kinds: list[Kind], answers: Answers | None, has_confidence: bool
) -> tuple[Ladder | None, int | None]:
    """The scores that claim to be chances, and their class if they are those of just one."""
    are_chances = "chances" in kinds and "other" not in kinds
    if are_chances and len(by_class) == 1:
        ((c, ladder),) = by_class.items()
        return ladder, c
    if answers and (are_chances or has_confidence) and _kind_of_score(answers.together) == "chances":
        return answers.together, None
    return None, None


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return sum(known) / len(known) if known else None


def roc_area(ladder: Ladder, level: float) -> Estimate:
    """The AUC, with Wilson's interval at the size that DeLong's variance implies."""
    return _with_intervals([_area_and_size(ladder)], level)[0]


def _with_intervals(areas: Sequence[tuple[float, float]], level: float) -> list[Estimate]:
    area, size = np.reshape(areas, (-1, 2)).T
    return wilson(area, size, level).estimates()


def _area_and_size(ladder: Ladder) -> tuple[float, float]:
    """Both are NaN unless there are items of the class and others.

    DeLong's variance comes from the misranked items, so it is 0 at an AUC of 1 and unreliable near it.
    It is therefore pooled with a cautious one, which prevails while such items are few.
    """
    real, others = ladder.right[-1], (ladder.kept - ladder.right)[-1]
    if not real.w or not others.w:
        return np.nan, np.nan
    area, variance = delong(ladder)
    # Beside far heavier items, the sum of squares of light ones can cancel to nothing.
    sizes = np.array([np.fmin(ratio(side.w**2, side.w2), side.items) for side in (real, others)])
    # Both variances are per unit of area × (1 − area), and so the reciprocals of sizes.
    cautious, slips = (1 / sizes).sum() / 2, sizes.min() * area * (1 - area)
    pooled = (sizes.min() * variance + PRIOR_SLIPS * cautious) / (slips + PRIOR_SLIPS)
    return area, 1 / pooled


def delong(ladder: Ladder) -> tuple[float, float]:
    """The AUC and DeLong's variance of it, with weights. Scores in one bin count as tied."""
    real, others = (
        Mass(np.diff(side.sums, axis=0, prepend=0)) for side in (ladder.right, ladder.kept - ladder.right)
    )
    # For each step, the share of the other side that its items are rightly ranked against.
    outranked = 1 - (others.w.cumsum() - others.w / 2) / others.w.sum()
    outranking = (real.w.cumsum() - real.w / 2) / real.w.sum()
    area, variance = float(np.clip(real.w @ outranked / real.w.sum(), 0, 1)), 0.0
    for side, placements in ((real, outranked), (others, outranking)):
        pairs = side.w.sum() ** 2 - side.w2.sum()  # n(n − 1), without weights
        variance += float(np.nan_to_num(ratio(side.w2 @ (placements - area) ** 2, pairs)))
    return area, max(0.0, variance)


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
    points = (tuple(rate[steps].clip(0, 1).round(5).tolist()) for rate in (recall, precision, alarms))
    return Curve(label, *points)


def _top_k(model: Evaluation, classes: int) -> dict[str, Estimate]:
    table = model.counted.tally.ranks.table().sort_by("rank")
    rank, mass, unseen = np.asarray(table["rank"]), mass_of(model, table), model.matrix.unseen
    tops = (k for k in TOP_K if k < classes)
    return {
        str(k): proportion(mass[rank <= k].sum(), mass.sum(), model.level, unseen).estimate() for k in tops
    }


def _kind_of_score(ladder: Ladder) -> Kind:
    scored = ladder.at[np.isfinite(ladder.at)]
    if ((scored < 0) | (scored > 1)).any():
        return "other"
    return "chances" if ((scored > 0) & (scored < 1)).any() else "votes"


def _calibration(ladder: Ladder, level: float) -> tuple[Band, ...]:
    scored = np.isfinite(ladder.at)
    at, bands = ladder.at[scored], np.searchsorted(BAND_EDGES, ladder.at[scored], side="right")
    steps = [
        Mass(np.diff(running.sums, axis=0, prepend=0)[scored]) for running in (ladder.right, ladder.kept)
    ]
    right, kept = (step.by(bands, bands.max() + 1) for step in steps)
    heaviest = np.zeros(len(kept.w))
    np.fmax.at(heaviest, bands, steps[1].typical())
    measured, used = proportion(right, kept, level, heaviest), np.flatnonzero(kept.w > 0)
    claimed = ratio(np.bincount(bands, steps[1].w * at), kept.w)
    # A band is off only if that survives the number of bands, and is large enough to matter.
    strict = clopper_pearson(measured.value, measured.n, 1 - (1 - level) / max(1, len(used)))
    off = (claimed < strict.low) | (claimed > strict.high)
    off &= np.abs(claimed - measured.value) >= LEAST_MISCALIBRATION
    estimates = measured.estimates()
    return tuple(Band(float(claimed[n]), round(kept.items[n]), estimates[n], bool(off[n])) for n in used)
