"""The figure that models are ranked by: its value for one model, and the test of a lead in it."""

from dataclasses import dataclass

import numpy as np

from reportgen.compute.compare.changes import Shift
from reportgen.compute.compare.paired import Pairs
from reportgen.compute.estimators.averages import ACTUAL_SHARE, AVERAGES, averaged
from reportgen.compute.evaluation import Evaluation
from reportgen.compute.label_sets import SET_FIGURES, SetMatrix, whole_cells
from reportgen.compute.matrix import Matrix
from reportgen.compute.review import review
from reportgen.compute.settings import Settings
from reportgen.compute.stats.distributions import normal_cdf
from reportgen.compute.stats.intervals import defined, ratio, z_for
from reportgen.result import Result
from reportgen.result.review import Review
from reportgen.result.values import Estimate
from reportgen.tally import Counted, Floats


@dataclass(frozen=True)
class Lead:
    """How much better one model is than another, with a two-sided p. NaN is unknown."""

    value: float
    low: float
    high: float
    p: float

    def estimate(self) -> Estimate:
        return Estimate(*map(defined, (self.value, self.low, self.high)))


@dataclass(frozen=True)
class Linear:
    """A figure, and how it moves with the cells."""

    value: float
    gradient: Floats  # by each cell's weight
    step: float  # about the most that one changed answer of weight 1 moves it


@dataclass(frozen=True)
class Criterion:
    metric: str
    label: str | None  # as the config writes it
    settings: Settings

    @classmethod
    def of(cls, rank_by: str | None, settings: Settings) -> "Criterion":
        """By default accuracy, or the F1 of `positive` if there is one."""
        if rank_by is None:
            return cls("f1" if settings.positive else "accuracy", settings.positive, settings)
        if rank_by == "review" and settings.review:
            metric = "review_amount" if settings.review.by == "amount" else "review"
            return cls(metric, settings.positive, settings)
        label, _, metric = rank_by.rpartition(".")
        return cls(metric, label or None, settings)

    @property
    def sign(self) -> int:
        """1 where more is better."""
        return -1 if self.metric == "cost" else 1

    @property
    def is_of_queue(self) -> bool:
        return self.metric in ("review", "review_amount")

    @property
    def is_paired(self) -> bool:
        """Whether two models' joint counts show it. A queue of all that is flagged finds the recall."""
        rules = self.settings.review
        return not (self.is_of_queue and rules and (rules.capacity or rules.by == "amount"))

    @property
    def rewards_silence(self) -> bool:
        """Whether giving no answer in place of a wrong one can improve it."""
        return self.metric not in ("accuracy", "coverage", "recall", "macro_recall", "micro_recall")

    def estimate(self, result: Result, counted: Counted) -> Estimate:
        """As a report of that model alone gives it."""
        if self.metric == "cost" and result.costs:
            return result.costs.per_1000_range or Estimate(result.costs.per_1000)
        if self.is_of_queue and result.review:
            return self._found(result.review)
        figures = result.overall if self.label is None else result.classes[counted.named[self.label]]
        estimate: Estimate = getattr(figures, self.metric)
        return estimate

    def value(self, counted: Counted) -> float:
        """On these counts alone."""
        if self.is_paired or not self.settings.review:
            return self.linear(whole_cells(counted), counted).value
        model, place = Evaluation(counted, self.settings), counted.named[self.label or ""]
        found = self._found(review(model, self.settings.review, place, True, self.settings.origin))
        return np.nan if found.value is None else found.value

    def _found(self, queue: Review) -> Estimate:
        return queue.amount_recall if self.metric == "review_amount" else queue.recall

    def lead(self, first: Matrix, second: Matrix, counted: Counted) -> Lead:
        """Of the first over the second. They list the same items, cell for cell."""
        pairs, at = Pairs(second, first, self.settings.level), 0
        if self.metric == "accuracy":
            shift = pairs.overall(first.right, second.right)[0]
        elif self.metric == "coverage":
            shift = pairs.overall(first.answered, second.answered)[0]
        elif self.metric in ("recall", "review"):
            shift, at = pairs.recall()[0], counted.named[self.label or ""]
        else:
            before, after = (self.linear(side, counted) for side in (first, second))
            slopes, step = after.gradient - before.gradient, max(before.step, after.step)
            overlap = (
                pairs.overlap(AVERAGES[self.metric][0])
                if self.metric in AVERAGES
                else 1
                if self.label
                else None
            )
            shift = pairs.smooth(self.sign * before.value, self.sign * after.value, slopes, step, overlap)
        return _lead_in(shift, at)

    def linear(self, matrix: Matrix, counted: Counted) -> Linear:
        if self.metric in AVERAGES:
            return _mean(matrix.by_class, *AVERAGES[self.metric])
        matrix = matrix.by_class if self.label else matrix
        top, bottom, most = self._terms(matrix, counted)
        scale = float(ratio(1, bottom @ matrix.mass.w))
        value = float(top @ matrix.mass.w) * scale
        return Linear(value, np.nan_to_num((top - value * bottom) * scale), most * scale)

    def _terms(self, matrix: Matrix, counted: Counted) -> tuple[Floats, Floats, float]:
        """What each cell adds above the line and below it, and the most that an item can add above."""
        every, named = np.ones(len(matrix.actual)), counted.named
        if self.metric in SET_FIGURES and isinstance(matrix, SetMatrix):
            return *matrix.terms(self.metric), 1
        if self.metric == "cost" and (prices := self.settings.costs):
            silence = (prices.by_hand if prices.no_answer is None else prices.no_answer) or 0.0
            price = np.select([matrix.right, matrix.answered], [0.0, prices.wrong], silence)
            for mistake in prices.mistakes:
                is_it = matrix.actual == named[mistake.actual]
                price[is_it & (matrix.predicted == named[mistake.predicted])] = mistake.cost
            dearest = max(price.max(), prices.wrong, *(mistake.cost for mistake in prices.mistakes))
            return 1000 * price, every, 1000 * dearest
        place = -1 if self.label is None else named[self.label]
        actual, predicted = every * (matrix.actual == place), every * (matrix.predicted == place)
        hit, rejection = actual * predicted, (1 - actual) * (1 - predicted)
        top, bottom = {
            "accuracy": (every * matrix.right, every),
            "coverage": (every * matrix.answered, every),
            "accuracy_when_answered": (every * matrix.right, every * matrix.answered),
            "precision": (hit, predicted),
            "recall": (hit, actual),
            "review": (hit, actual),
            "f1": (hit, (actual + predicted) / 2),
            "specificity": (rejection, 1 - actual),
            "npv": (rejection, 1 - predicted),
        }[self.metric]
        return top, bottom, 1


def _mean(matrix: Matrix, metric: str, by_support: bool) -> Linear:
    mean, a, counts = averaged(matrix, metric, by_support), ACTUAL_SHARE[metric], matrix.quadrants
    steps = ratio(mean.shares, a * counts.actual.w + (1 - a) * counts.predicted.w)
    # A class that never occurs scores 0 for as long as it is said at all, however many answers change.
    return Linear(mean.value, mean.gradient, float(np.fmax.reduce(steps[counts.actual.w > 0], initial=0)))


def _lead_in(shift: Shift, at: int) -> Lead:
    assert shift.p_drop is not None
    value, p = float(shift.before[at] - shift.after[at]), float(shift.p_drop[at])
    low, high = np.minimum(-shift.high[at], value), np.maximum(-shift.low[at], value)
    return Lead(value, float(low), float(high), np.nan if np.isnan(value) else 2 * min(p, 1 - p))


def unpaired_lead(first: Estimate, second: Estimate, level: float) -> Lead:
    """From the two ranges alone, by Newcombe's method. It errs wide for models that go wrong together."""
    (a, a_low, a_high), (b, b_low, b_high) = np.array(
        [(side.value, side.low, side.high) for side in (first, second)], float
    )
    below, above = np.hypot(a - a_low, b_high - b), np.hypot(a_high - a, b - b_low)
    p = 2 * normal_cdf(-z_for(level) * ratio(abs(a - b), below if a > b else above))
    return Lead(float(a - b), float(a - b - below), float(a - b + above), float(p))
