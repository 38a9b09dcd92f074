"""Each period's volume, answers and confidence against the usual range of the periods before it.

A figure is unusual exactly when it is outside its range, so a chart and its words cannot disagree.
"""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from reportgen.compute.stats.intervals import SLACK, ratio
from reportgen.compute.stats.usual import UsualRates, usual_counts, usual_range, usual_rates
from reportgen.compute.timeline.periods import united
from reportgen.compute.timeline.replay import READY, reference_for
from reportgen.compute.timeline.signals import LEAST_MIX_CHANGE, VOLUME_FACTOR
from reportgen.result.past import Answers
from reportgen.result.periods import Every
from reportgen.result.traffic import Metric
from reportgen.tally import Flags, Floats, Ints

ITEMS, CONFIDENCE, NO_ANSWER, FIRST_ANSWER = range(4)  # the columns
ALPHA = 0.002  # at each end, for each of the first three
ANSWERS_ALPHA = 0.004  # at each end, for all the answers together
LEAST_ITEMS = 5  # of a rise in a share
LEAST_CONFIDENCE_CHANGE = 0.1  # in standard deviations of one item's, so that any scale will do


class Watch:
    """`values` and `sides` have a row for each period and a column for each of `names`."""

    def __init__(self, periods: Sequence[Answers], every: Every, since: str | None = None) -> None:
        self.periods, starts = periods, [period.start for period in periods]
        labels, places = united([period.labels for period in periods])
        self.names: list[tuple[Metric, str | None]] = [
            ("items", None),
            ("confidence", None),
            ("no_answer", None),
        ]
        self.names += [("answer", label) for label in labels]
        self.values, self.sizes = np.zeros((2, len(periods), len(self.names)))
        self._variances = np.zeros(len(periods))
        for t, (period, at) in enumerate(zip(periods, places, strict=True)):
            self._fill(t, period, np.append(at[:-1] + FIRST_ANSWER, NO_ANSWER))
        self._weekend = ~np.is_busday(np.array(starts, "datetime64[D]")) if every == "day" else None
        # What a period adds to later ranges: one wild night would otherwise hide the next for weeks.
        self._tamed = self.values.copy()
        self.sides = np.zeros(self.values.shape, np.int8)  # -1 under the range, 1 over it
        self.references: list[Ints] = []
        self.judged = np.zeros(len(periods), bool)
        self._run(bisect_left(starts, since or ""))

    def _fill(self, t: int, period: Answers, columns: Ints) -> None:
        values, sizes, counted = self.values[t], self.sizes[t], period.among or period.counts.sum()
        values[columns], sizes[NO_ANSWER:] = ratio(period.counts, counted), counted
        if sure := period.confidence:
            values[CONFIDENCE], sizes[CONFIDENCE], self._variances[t] = sure.mean, sure.items, sure.variance
        values[sizes == 0] = np.nan
        values[ITEMS], sizes[ITEMS] = period.items, not period.partial

    def _run(self, since: int) -> None:
        earlier: list[int] = []
        streaks, every_column = np.zeros(len(self.names), int), np.arange(len(self.names))
        for t, period in enumerate(self.periods):
            if t == since:
                earlier, streaks = [], 0 * streaks
            self.references.append(reference_for(earlier, t))
            centre, low, high = self.range(t, every_column, rough=True)
            value, self.judged[t] = self.values[t], not np.isnan(centre).all()
            self.sides[t] = (value > high + SLACK).astype(int) - (value < low - SLACK)
            self._tamed[t] = np.where(self.sides[t], value.clip(low, high), value)
            streaks = np.where(streaks * self.sides[t] > 0, streaks, 0) + self.sides[t]
            earlier.append(t)
            if period.accepted or np.abs(streaks).max() == READY:  # a new level
                earlier, streaks = earlier[-1 if period.accepted else -READY :], 0 * streaks
                self._tamed[earlier] = self.values[earlier]

    def range(self, t: int, columns: Ints, rough: bool = False) -> Floats:
        """Three rows: the usual value and the ends of its range; NaN with too few periods to go by.

        With `rough`, which saves most of the time, a share that is plainly ordinary gets 0 to 1.
        """
        rows, found = self.references[t], np.full((3, len(self.names)), np.nan)
        has_enough = (np.count_nonzero(self.sizes[rows], axis=0) >= READY) & (self.sizes[t] > 0)
        columns = columns[has_enough[columns]]
        for column, find in ((ITEMS, self._of_items), (CONFIDENCE, self._of_confidence)):
            if column in columns:
                found[:, column] = find(t, rows[self.sizes[rows, column] > 0])
        if len(shares := columns[columns >= NO_ANSWER]):
            found[:, shares] = self._of_shares(t, rows[self.sizes[rows, NO_ANSWER] > 0], shares, rough)
        return found

    def _alike(self, t: int, rows: Ints) -> Flags | None:
        return None if self._weekend is None else self._weekend[rows] == self._weekend[t]

    def _of_items(self, t: int, rows: Ints) -> Floats:
        usual = usual_counts(self._tamed[rows, ITEMS, None], self._alike(t, rows))
        reach = max(usual.sized(np.exp(usual.centre)).reach(ALPHA)[0], np.log(VOLUME_FACTOR))
        return np.asarray(np.exp(usual.centre + reach * np.array([0, -1, 1])).round())

    def _of_confidence(self, t: int, rows: Ints) -> Floats:
        values, sizes = self._tamed[rows, CONFIDENCE, None], self.sizes[rows, CONFIDENCE, None]
        per_item = float(np.average(self._variances[rows], weights=sizes[:, 0]))
        usual = usual_range(values, sizes, self.sizes[t, [CONFIDENCE]], per_item, self._alike(t, rows))
        reach = max(usual.reach(ALPHA)[0], LEAST_CONFIDENCE_CHANGE * np.sqrt(per_item))
        return np.asarray(usual.centre + reach * np.array([0, -1, 1]))

    def _of_shares(self, t: int, rows: Ints, columns: Ints, rough: bool) -> Floats:
        at, size, value = np.ix_(rows, columns), self.sizes[t, columns], self.values[t, columns]
        usual = usual_rates(self._tamed[at], self.sizes[at], size, self._alike(t, rows))
        # Only the answers seen by then share the error rate, so later periods change no earlier decision.
        seen = np.count_nonzero((self.values[np.append(rows, t), FIRST_ANSWER:] > 0).any(0))
        alpha, centre = np.where(columns == NO_ANSWER, ALPHA, ANSWERS_ALPHA / max(int(seen), 1)), usual.centre
        low = centre - np.minimum(LEAST_MIX_CHANGE, centre / 2)
        high = centre + np.maximum(np.minimum(LEAST_MIX_CHANGE, centre), (LEAST_ITEMS - 0.5) / size)
        is_far = np.abs(value - centre) > 2 * np.sqrt(usual.variance)
        wanted = is_far & ((value < low) | (value > high)) if rough else np.ones(len(columns), bool)
        if rough:
            low, high = np.where(wanted, low, 0), np.where(wanted, high, 1)
        ends = UsualRates(*(field[wanted] for field in vars(usual).values())).limits(alpha[wanted])
        low[wanted], high[wanted] = np.fmin(low[wanted], ends[0]), np.fmax(high[wanted], ends[1])
        return np.array([centre, low, high]).clip(0, 1)
