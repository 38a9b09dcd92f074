"""Where the order does not hold: in a class, in a slice, or against the baseline."""

from collections.abc import Sequence

import numpy as np

from reportgen.compute.compare.paired import Pairs
from reportgen.compute.evaluation import Evaluation
from reportgen.compute.parts import part_cells
from reportgen.compute.ranking.contest import Contest, Duel
from reportgen.compute.stats.significance import holm
from reportgen.result.ranking import ClassUpset, SliceUpset
from reportgen.result.values import Direction

Rivals = dict[str, Duel]  # the leader against each, by the rival's name


def class_upsets(rivals: Rivals, level: float) -> tuple[ClassUpset, ...]:
    """The largest first. Each rival's precision and recall of each class are corrected as one family."""
    found, p = [], []
    for name, duel in rivals.items():
        pairs = Pairs(*duel.sides(), level)  # a drop is from the rival to the leader
        for metric, shift in (("recall", pairs.recall()[0]), ("precision", pairs.precision())):
            assert shift.p_drop is not None
            for c in np.flatnonzero(pairs.new.quadrants.actual.w > 0):
                values = float(shift.before[c]), float(shift.after[c])
                found.append(ClassUpset(name, duel.labels[c], metric, *values))  # type: ignore[arg-type]
                p.append(shift.p_drop[c] if values[0] > values[1] else 1)
    upsets = (found[n] for n in np.flatnonzero(holm(p)))
    return tuple(sorted(upsets, key=lambda upset: upset.leader_value - upset.value))


def slice_upsets(contest: Contest, rivals: Rivals) -> tuple[SliceUpset, ...]:
    """The largest first. Each rival in each slice is one test of a family."""
    criterion, columns = contest.criterion, contest.criterion.settings.slices
    if not (columns and criterion.is_paired):
        return ()
    found, p = [], []
    for name, duel in rivals.items():
        for cells in part_cells(duel.counted):
            (column, value), (ours, theirs) = cells.part, duel.sides(cells)
            values = [criterion.linear(side, duel.counted).value for side in (theirs, ours)]
            is_ahead = criterion.sign * (values[0] - values[1]) > 0
            p.append(criterion.lead(theirs, ours, duel.counted).p / 2 if is_ahead else 1)
            items = round(float(ours.quadrants.total.items))
            found.append(SliceUpset(name, str(columns[column]), value, items, *values))
    upsets = (found[n] for n in np.flatnonzero(holm(p)))
    return tuple(sorted(upsets, key=lambda upset: -abs(upset.value - upset.leader_value)))


def against_baseline(contest: Contest) -> tuple[str | None, Sequence[Direction | None]]:
    """The metric, and how each model stands by it. Without rows to pair, that is accuracy."""
    comparisons, criterion = [result.comparison for result in contest.results], contest.criterion
    known = [comparison for comparison in comparisons if comparison and not comparison.classes_changed]
    if len(known) < len(comparisons):
        return None, [None] * len(comparisons)
    if criterion.is_paired and all(row.source == "files" and not row.merged for row in known):
        metric, tests = criterion.metric, []
        for counted in contest.candidates.counted:
            model = Evaluation(counted, criterion.settings)
            lead = criterion.lead(*model.estimator.pair(model.cells.paired()), counted)
            tests.append((lead.value, lead.p))
        change, p = np.array(tests).T
    else:
        metric = "accuracy"
        change, drop = np.array([(row.accuracy.value, row.accuracy.p_drop) for row in known], float).T
        p = 2 * np.minimum(drop, 1 - drop)
    real = holm(p)
    directions = np.select([real & (change > 0), real & (change < 0)], ["better", "worse"], "same").tolist()
    return metric, [None if np.isnan(size) else way for size, way in zip(change, directions, strict=True)]
