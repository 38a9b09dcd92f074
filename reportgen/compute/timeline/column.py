"""The periods of a time column, as a history of one run for each would give them back."""

import copy
import datetime as dt
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.compute.evaluation import Evaluation
from reportgen.compute.label_sets import period_cells
from reportgen.compute.parts import parts
from reportgen.compute.timeline.periods import period_of
from reportgen.compute.verdicts import Judgement
from reportgen.config import dates
from reportgen.result.past import Answers, Period
from reportgen.result.periods import Every
from reportgen.result.traffic import Confidence
from reportgen.result.values import Estimate
from reportgen.tally import NO_TRUTH, PERIOD, Counted, Floats


def column_periods(model: Evaluation, every: Every, date: str, accepted: Collection[str]) -> list[Period]:
    """Oldest first, up to the report's date. `accepted` are the dates of the runs that someone accepted."""
    labelled, items = Counter[str](), Counter[str]()
    cells = model.counted.tally.cells.table().filter(pc.field("slice") == PERIOD)
    sums = cells.append_column("known", pc.not_equal(cells["actual"], NO_TRUTH))
    for row in sums.group_by(["value", "known"]).aggregate([("items", "sum")]).to_pylist():
        items[row["value"]] += int(row["items_sum"])
        labelled[row["value"]] += int(row["items_sum"]) * row["known"]

    found = {part.value: part for part in parts(model.counted, model.estimator, periods=True)}
    basis, starts, periods = model.estimator.basis, sorted(items), []
    for start in starts:
        share = labelled[start] / items[start]
        if not (part := found.get(start)) or not share:
            unknown = np.tile([np.nan, np.nan, np.nan, 0], (len(model.labels), 1))
            periods.append(
                Period(start, 0, 0, Estimate(), tuple(model.labels), unknown, unknown, np.zeros((0, 3)))
            )
        elif start == starts[-1]:  # the one that is judged has every class of the report
            periods.append(
                period_of(
                    start, model.estimator.estimate(part.cells), model.labels, basis, share, labelled[start]
                )
            )
        else:
            labels = [model.labels[c] for c in part.present]
            periods.append(period_of(start, part.estimates, labels, basis, share, labelled[start]))

    partial, levels = _partial(starts, every, date), _starts_of(accepted, every)
    return [
        replace(period, partial=period.start in partial, accepted=period.start in levels)
        for period in periods
    ]


def column_answers(counted: Counted, every: Every, date: str, accepted: Collection[str]) -> list[Answers]:
    """The same periods, with every item's answer whether or not it has a label."""
    cells = counted.cells.filter(pc.field("slice") == PERIOD)
    labels = tuple(info.label for info in counted.classes)
    starts = sorted(cells["value"].unique().to_pylist())
    counts, items = answer_counts(counted, PERIOD, starts)
    partial, levels, sure = _partial(starts, every, date), _starts_of(accepted, every), confidences(counted)
    return [
        Answers(start, int(n), labels, row, sure.get(start), start in levels, start in partial, n)
        for start, row, n in zip(starts, counts, items, strict=True)
    ]


def answer_counts(counted: Counted, part: int, values: Sequence[str]) -> tuple[Floats, Floats]:
    """For each of these values of a slice: the items given each label and then no answer, and all of them."""
    k = len(counted.classes)

    def by(table: pa.Table, column: str) -> Floats:
        table, counts = table.filter(pc.field("slice") == part), np.zeros((len(values), k + 2))
        at = pc.index_in(table["value"], pa.array(values)).to_numpy(), counted.places(table[column])
        np.add.at(counts, at, table["items"].to_numpy())
        return counts

    counts = by(counted.cells, "predicted")
    items = counts.sum(1)
    if sets := counted.multi_label:
        counts[:, :k] = by(sets.classes.filter(pc.field("predicted")), "label")[:, :k]
    return counts[:, : k + 1], items


def confidences(counted: Counted) -> dict[str, Confidence]:
    """By the start of each period, and under the empty key for all the report's items."""
    return {
        row["value"]: Confidence(int(n), mean := row["w"] / n, max(row["w2"] / n - mean**2, 0))
        for row in counted.tally.sureness.rows()
        if (n := row["items"])
    }


def _partial(starts: Sequence[str], every: Every, date: str) -> set[str]:
    """The weeks or months that may lack some of their days: the first, and one that is not over."""
    running = dates.period_start(dt.date.fromisoformat(date) + dt.timedelta(days=1), every).isoformat()
    return set() if every == "day" else {running, starts[0]}


def _starts_of(days: Collection[str], every: Every) -> set[str]:
    return {dates.period_start(dt.date.fromisoformat(day), every).isoformat() for day in days}


def in_period(model: Evaluation, start: str) -> Evaluation:
    """The model in that period alone, for when the main figures cover more."""
    if (cells := period_cells(model.counted, start)) is None:
        return model
    part = copy.copy(model)
    part.cells = cells
    part.estimates = model.estimator.estimate(part.cells)
    part.matrix, part.rates = part.estimates.matrix, part.estimates.classes
    part.judgement = Judgement(part.rates, model.judgement.targets)
    return part
