"""The model judged again, with each class taken as its parent on both sides."""

from dataclasses import replace

import numpy as np

from reportgen.compute.compare.merge import Merging
from reportgen.compute.estimates import Estimates
from reportgen.compute.estimators.weighted import Weighted, weighted_estimates
from reportgen.compute.estimators.widened import Presumed
from reportgen.compute.evaluation import Evaluation
from reportgen.compute.stats.intervals import Rates
from reportgen.compute.verdicts import ClassTargets, Judgement
from reportgen.result import Result
from reportgen.result.values import CLASS_RATES
from reportgen.tally import ClassInfo, Flags, Floats, Ints


def with_parents(result: Result, model: Evaluation) -> Result:
    """With the parents' figures and verdicts, if the classes have parents."""
    if not all(info.parent for info in model.counted.classes):
        return result
    judged = ByParent(model)
    parents = judged.classes()
    if result.basis.scaled:  # further checks are planned for the classes, and some may have none yet
        parents = tuple(
            replace(
                row,
                correct=None if row.predicted and row.precision.value is None else row.correct,
                verdict=replace(row.verdict, more_items=None),
            )
            for row in parents
        )
    overall = replace(result.overall, accuracy_by_parent=judged.estimates.accuracy.estimate())
    return replace(result, overall=overall, parents=parents)


class ByParent(Evaluation):
    """Its classes are the parents, each held to the strictest targets of its members."""

    def __init__(self, model: Evaluation) -> None:
        members: dict[str, list[str]] = {}
        for info in model.counted.classes:
            members.setdefault(info.parent or "", []).append(info.label)
        merging = Merging(model.labels, {name: tuple(labels) for name, labels in members.items()}, ())
        self.labels, self.level, self.weighted = merging.labels, model.level, model.weighted
        self.counted = replace(model.counted, classes=[ClassInfo(name, name, name) for name in self.labels])
        homes = merging.places[:-2]
        self.estimates = _as_far_as_known(
            _in_groups(merging.estimates(model.estimates, self.level)), model, homes
        )
        self.estimator = Weighted(model.estimator.basis, self.level, model.estimator.items)
        if model.presumed >= 0:
            self.estimator = Presumed(self.estimator, int(homes[model.presumed]))
            self.estimates = self.estimator.widen(self.estimates)
        self.matrix, self.rates = self.estimates.matrix, self.estimates.classes
        precision, recall = np.zeros((2, len(self.labels)))
        np.maximum.at(precision, homes, model.judgement.targets.precision)
        np.maximum.at(recall, homes, model.judgement.targets.recall)
        self.judgement = Judgement(self.rates, ClassTargets(precision, recall))


def _in_groups(joined: Estimates) -> Estimates:
    """A group may hold several of a parent's classes, so its items can be more alike than any class shows."""
    if not (groups := joined.matrix.groups):
        return joined
    from reportgen.compute.estimators.grouped import in_groups  # only this needs sparse matrices

    measured = in_groups(weighted_estimates(joined.matrix, groups.level), groups)

    def wider(one: Rates, other: Rates) -> Rates:
        return replace(one.covering(other), n=np.fmin(one.n, other.n))

    rates = {
        name: wider(getattr(joined.classes, name), getattr(measured.classes, name)) for name in CLASS_RATES
    }
    classes = replace(joined.classes, **rates)  # type: ignore[arg-type]
    return replace(joined, classes=classes, accuracy=wider(joined.accuracy, measured.accuracy))


def _as_far_as_known(joined: Estimates, model: Evaluation, homes: Ints) -> Estimates:
    """An answer with no labelled item hides its parent's precision, and may hold misses of any parent."""

    def summed(by_class: Floats | Flags) -> Floats:
        return np.bincount(homes, by_class).astype(float)

    def without(rates: Rates, unknown: Flags | bool) -> Rates:
        return Rates(*(np.where(unknown, np.nan, column) for column in vars(rates).values()))

    members = model.rates
    classes = replace(
        joined.classes,
        actual=summed(members.actual),
        predicted=summed(members.predicted),
        total=members.total,
    )
    if joined.complete:
        return replace(joined, classes=classes)
    unchecked = summed((members.predicted > 0) & np.isnan(members.precision.value)) > 0
    rates = {name: without(getattr(classes, name), unchecked | (name != "precision")) for name in CLASS_RATES}
    classes = replace(classes, **rates)  # type: ignore[arg-type]
    return replace(joined, classes=classes, accuracy=without(joined.accuracy, True))
