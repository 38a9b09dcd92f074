"""One period's figures, from a stored run or from a tally. This is not part of metrics.json."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reportgen.result.traffic import Confidence
from reportgen.result.values import Estimate


@dataclass(frozen=True, eq=False)
class Answers:
    """What is known of a period whether or not it has labels."""

    start: str
    items: int  # with or without a label
    labels: tuple[str, ...]
    counts: NDArray[np.float64]  # the items given each label, then no answer; all 0 if that is not known
    confidence: Confidence | None = None
    accepted: bool = False
    partial: bool = False
    among: float | None = None  # how many items the counts are of, if each may have any number of labels


@dataclass(frozen=True, eq=False)
class Period:
    """As much of a period as the timeline needs. In the arrays, NaN is undefined."""

    start: str  # YYYY-MM-DD
    items: int  # judged
    labelled_share: float
    accuracy: Estimate
    labels: tuple[str, ...]
    # A row for each label: the rate, the ends of its interval, and the items that it is a share of.
    precision: NDArray[np.float64]
    recall: NDArray[np.float64]
    # A row for each cell: the places in `labels` of its truth and its answer, and its weight.
    # The place after the last label is no answer.
    cells: NDArray[np.float64]
    estimated: bool = False  # each rate is worth what its interval says, and not its number of items
    spot_check: bool = False  # most items lack a label by design
    accepted: bool = False
    model: str | None = None
    passed: bool | None = None  # as recorded; the usual range never relies on it
    # Where counts are estimates: for each cell, the items that it stands for, and those of them labelled.
    checks: NDArray[np.float64] | None = None
    partial: bool = False  # not all its days are in, so its number of items says nothing
    answers: Answers | None = None  # of a stored run
    multi_label: bool = False  # an item has any number of labels, and `cells` is empty
