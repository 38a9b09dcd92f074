"""Everything that a report says, as frozen values. metrics.json is this, field for field.

Stored results must open in every later release: add fields with a default, and never rename one.
A field's type says what a stored value must be. It is checked on loading, so only certainties go there.
What is undefined is None. docs/metrics-json.md describes the fields for users.
"""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from reportgen.result.basis import Audit, Basis
from reportgen.result.changes import Comparison, GateResult
from reportgen.result.classes import Cell, ClassResult, Overall
from reportgen.result.corrections import Corrections
from reportgen.result.gaps import Gap
from reportgen.result.label_sets import LabelSets
from reportgen.result.ordinal import Ordinal
from reportgen.result.past import Period
from reportgen.result.periods import Timeline, Trend
from reportgen.result.ranking import Ranking
from reportgen.result.record import About, InputFile, Notice, Rows
from reportgen.result.review import Review
from reportgen.result.scores import Example, Scores, Thresholds
from reportgen.result.slices import Slice
from reportgen.result.traffic import Traffic
from reportgen.result.use import Costs, Mix
from reportgen.result.values import Count


@dataclass(frozen=True, slots=True)
class Result:
    format_version: int
    report: About
    items: Annotated[Count, Field(gt=0)]
    overall: Overall
    classes: Annotated[tuple[ClassResult, ...], Field(min_length=1)]
    confusion: tuple[Cell, ...]
    warnings: tuple[Notice, ...]
    inputs: tuple[InputFile, ...]
    rows: Rows
    basis: Basis = field(default_factory=Basis)
    spot_check: Audit | None = None
    comparison: Comparison | None = None
    gate: GateResult | None = None
    history: Trend | None = None
    slices: tuple[Slice, ...] = ()
    thresholds: Thresholds | None = None
    scores: Scores | None = None
    examples: tuple[Example, ...] = ()
    class_mix: Mix | None = None
    costs: Costs | None = None
    review: Review | None = None
    threshold: float | None = None  # at or above this score, the answer is `positive`
    timeline: Timeline | None = None
    gaps: tuple[Gap, ...] = ()
    corrections: Corrections | None = None
    ranking: Ranking | None = None
    traffic: Traffic | None = None  # in the place of every judgement, when there are no labels
    parents: tuple[ClassResult, ...] = ()
    ordinal: Ordinal | None = None
    # With this, a cell off the diagonal holds the items that lack one label and wrongly got another.
    multi_label: LabelSets | None = None

    @property
    def passed(self) -> bool:
        """False only if there is a gate and it failed."""
        return self.gate is None or self.gate.passed


@dataclass(frozen=True)
class Past:
    """What was stored before this run."""

    baseline: Result | None = None
    periods: tuple[Period, ...] | None = None  # oldest first; None without a history
    inputs: tuple[InputFile, ...] = ()  # the files read for this that belong in the record
    has_standard: bool = False  # some earlier run passed its gate, had none, or was accepted
    warnings: tuple[Notice, ...] = ()
    was_labelled: bool = False  # the history holds this very run already, with labels
