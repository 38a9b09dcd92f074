"""Everything that a report says, as frozen values. metrics.json is this, field for field.

Stored results must open in every later release: add fields with a default, and never rename one.
What is undefined is None. docs/metrics-json.md describes the fields for users.
"""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field

from reportgen.config.model import SECTIONS, Color, Item, SectionName

FORMAT_VERSION = 1
RUNS_SHOWN = 30  # in a trend

CLASS_RATES = ("precision", "recall", "f1", "specificity", "npv")
Use = Literal["both", "label", "screen", "manual", "unknown"]
Reason = Literal[
    "targets", "never_occurs", "never_predicted", "no_better_than_chance",
    "precision_uncertain", "recall_uncertain", "too_uncertain",
]  # fmt: skip
Direction = Literal["worse", "better", "same"]
Status = Literal["pass", "fail", "unsure"]
Amount = int | float  # a count, or an estimate of one
Sparse = Field(exclude_if=lambda own: own is None)


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float | None = None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True, slots=True)
class Targets:
    precision: float
    recall: float


@dataclass(frozen=True, slots=True)
class Verdict:
    use: Use
    firm: bool
    can_label: bool | None
    can_screen: bool | None
    reason: Reason
    more_items: int | None = None  # about how many more would settle it; in a spot check, checks
    too_close: bool = False

    @property
    def provisional(self) -> bool:
        """`unknown` is no verdict yet, so it is neither firm nor provisional."""
        return not self.firm and self.use != "unknown"


@dataclass(frozen=True, slots=True)
class Missed:
    misjudged: Amount | None
    abstained: Amount | None


@dataclass(frozen=True, slots=True)
class Screening:
    """What keeping only this class's calls does to a pile that is 90% this class."""

    purity: float
    lost: float


@dataclass(frozen=True, slots=True)
class ClassResult:
    label: str
    name: str
    support: Amount | None
    predicted: int
    correct: Amount | None
    precision: Estimate
    recall: Estimate
    f1: Estimate
    specificity: Estimate
    npv: Estimate
    missed: Missed
    abstained_share: float | None
    targets: Targets
    verdict: Verdict
    screening: Screening | None = None
    roc_auc: Annotated[Estimate | None, Sparse] = None
    average_precision: Annotated[Estimate | None, Sparse] = None
    support_range: Annotated[Estimate | None, Sparse] = None


@dataclass(frozen=True, slots=True)
class Commonest:
    """What always giving the commonest answer would score."""

    label: str
    accuracy: float


@dataclass(frozen=True, slots=True)
class Overall:
    accuracy: Estimate
    coverage: Estimate
    accuracy_when_answered: Estimate
    macro_precision: Estimate
    macro_recall: Estimate
    macro_f1: Estimate
    weighted_precision: Estimate
    weighted_recall: Estimate
    weighted_f1: Estimate
    kappa: Estimate
    mcc: Estimate
    commonest: Commonest | None
    macro_left_out: dict[str, int]
    best: str | None
    weakest: str | None


@dataclass(frozen=True, slots=True)
class Cell:
    actual: str
    predicted: str | None
    count: Amount
    weight: Annotated[float | None, Sparse] = None
    checked: Annotated[int | None, Sparse] = None

    @property
    def mass(self) -> float:
        return self.count if self.weight is None else self.weight


@dataclass(frozen=True, slots=True)
class Notice:
    code: str
    params: dict[str, Any]
    text: str = ""


@dataclass(frozen=True, slots=True)
class InputFile:
    path: str
    bytes: int | None
    rows: int
    role: str
    sha256: str | None


@dataclass(frozen=True, slots=True)
class Answer:
    text: str
    items: int


@dataclass(frozen=True, slots=True)
class Rows:
    """read + added = judged + the rows left out."""

    read: int
    added: int
    judged: int
    unanswered: int
    left_out: dict[str, int]
    truth_left_out: dict[str, int]
    skipped: dict[str, int]
    truth_by_default: int
    no_answer_causes: dict[str, int]
    unlisted_answers: tuple[Answer, ...]
    labelled_share: float


@dataclass(frozen=True, slots=True)
class Stratum:
    label: str | None
    size: int
    checked: int
    correct: int
    unfilled: int
    cannot_tell: int
    next_checks: int  # this stratum's share of a suggested further round


@dataclass(frozen=True, slots=True)
class Audit:
    checked: int
    strata: tuple[Stratum, ...]


@dataclass(frozen=True, slots=True)
class Change:
    before: float | None
    after: float | None
    value: float | None
    low: float | None
    high: float | None
    direction: Direction = "same"  # after correcting for the number of tests
    p_drop: float | None = None


@dataclass(frozen=True, slots=True)
class ClassChange:
    label: str
    precision: Change
    recall: Change
    f1: Change
    use_before: Use
    use_after: Use


@dataclass(frozen=True, slots=True)
class CellChange:
    actual: str
    predicted: str | None
    change: float  # in the share of the true class


@dataclass(frozen=True, slots=True)
class Comparison:
    source: Literal["files", "result", "history"]
    model: str | None
    date: str | None
    items: int
    baseline_items: int
    fixed: int | None
    broken: int | None
    accuracy: Change
    coverage: Change
    macro_f1: Change
    classes: tuple[ClassChange, ...]
    cells: tuple[CellChange, ...]
    # The smallest drops that the gate's tests would catch four times in five.
    detectable_accuracy: float | None
    detectable_recall: float | None
    items_only_here: int = 0
    items_only_in_baseline: int = 0
    ids_only_here: tuple[str, ...] = ()
    ids_only_in_baseline: tuple[str, ...] = ()
    classes_only_here: tuple[str, ...] = ()
    classes_only_in_baseline: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    status: Status
    kind: Literal["floor", "drop"]
    metric: str
    label: str | None
    limit: float
    value: Amount | None  # the measured value, or the drop
    low: float | None = None
    reason: Literal["measured", "unproven", "undefined", "no_items", "noise", "no_baseline"] = "measured"


@dataclass(frozen=True, slots=True)
class GateResult:
    passed: bool
    checks: tuple[Check, ...]


@dataclass(frozen=True, slots=True)
class Run:
    date: str
    model: str | None
    items: int
    passed: bool | None


@dataclass(frozen=True, slots=True)
class Series:
    metric: str
    label: str | None
    points: tuple[Estimate, ...]  # one per run


@dataclass(frozen=True, slots=True)
class Signal:
    kind: Literal["drop", "rise", "decline", "volume", "mix"]
    metric: str
    label: str | None
    before: float
    after: float
    since: str


@dataclass(frozen=True, slots=True)
class Trend:
    runs: tuple[Run, ...]
    series: tuple[Series, ...]
    signals: tuple[Signal, ...]


@dataclass(frozen=True, slots=True)
class SliceClass:
    label: str
    support: int
    predicted: int
    precision: Estimate
    recall: Estimate
    use: Use
    differs: bool  # the verdict is not the overall one, and chance does not explain it


@dataclass(frozen=True, slots=True)
class Slice:
    column: str
    value: str
    items: int
    accuracy: Estimate
    coverage: Estimate
    accuracy_elsewhere: float | None
    weak: bool
    classes: tuple[SliceClass, ...]


@dataclass(frozen=True, slots=True)
class CutOff:
    label: str
    at: float | None  # None when no cut-off meets the target
    predicted: int | None = None
    correct: int | None = None
    precision: Estimate = field(default_factory=Estimate)
    recall: Estimate = field(default_factory=Estimate)


@dataclass(frozen=True, slots=True)
class TradeOff:
    at: float
    answered: int
    wrong: int
    coverage: float
    accuracy_when_answered: Estimate


@dataclass(frozen=True, slots=True)
class Thresholds:
    trade_offs: tuple[TradeOff, ...]
    cut_offs: tuple[CutOff, ...]
    min_confidence: dict[str, float]  # the config value that applies every cut-off


@dataclass(frozen=True, slots=True)
class Curve:
    label: str
    recall: tuple[float, ...]
    precision: tuple[float, ...]
    false_alarms: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Band:
    claimed: float
    items: int
    right: Estimate
    off: bool


@dataclass(frozen=True, slots=True)
class Scores:
    roc_auc: Estimate
    average_precision: Estimate
    top_k: dict[str, Estimate]
    curves: tuple[Curve, ...]
    calibration: tuple[Band, ...]
    calibrated_label: str | None  # set when the bands are of one class's score, not of the answer's


@dataclass(frozen=True, slots=True)
class Example:
    actual: str
    predicted: str
    id: str
    confidence: float | None
    text: str


@dataclass(frozen=True, slots=True)
class MixedClass:
    label: str
    measured_share: float
    share: float
    precision: Estimate
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class Mix:
    accuracy: float
    classes: tuple[MixedClass, ...]


@dataclass(frozen=True, slots=True)
class CostItem:
    actual: str | None  # None, with `predicted`, for all the unanswered items together
    predicted: str | None
    each: float
    per_1000: float


@dataclass(frozen=True, slots=True)
class Costs:
    per_1000: float | None
    by_hand_per_1000: float | None
    unit: str | None
    largest: tuple[CostItem, ...]
    per_1000_at_mix: float | None = None  # at the shares of `class_mix`


@dataclass(frozen=True, slots=True)
class Look:
    """The `output` keys that shape the report, with the files that they name read in."""

    page: Literal["A4", "Letter"] = "A4"
    archive: bool = False
    color: Color | None = None
    font: str | None = None
    logo: Annotated[str, Field(pattern=r"^data:image/")] | None = None
    note: str | None = None
    sections: tuple[SectionName, ...] = SECTIONS
    templates: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class About:
    name: str
    title: str
    model: str | None
    date: Annotated[str, Field(pattern=r"^\d{4}-\d\d-\d\d$")]
    item: Item | None
    targets: Targets
    version: str
    language: str
    default_targets: tuple[str, ...]
    interval_level: float
    positive: str | None
    weighted: bool
    nightly: bool
    period_start: str | None
    config: str | None
    config_sha256: str | None
    overridden: tuple[str, ...]
    look: Look


@dataclass(frozen=True, slots=True)
class Basis:
    """Which estimator turned the counts into figures, and why."""

    kind: Literal["counted", "weighted", "stratified"] = "counted"
    reason: Literal["labels", "weights", "spot_check"] = "labels"
    scaled: bool = False  # the counts are estimates for all the items, from those that have a truth

    @property
    def exact(self) -> bool:
        """Whether each rate is a ratio of the counts shown, and rests on as many independent items."""
        return self.kind == "counted"


@dataclass(frozen=True, slots=True)
class Result:
    format_version: int
    report: About
    items: int
    overall: Overall
    classes: Annotated[tuple[ClassResult, ...], Field(min_length=1)]
    confusion: tuple[Cell, ...]
    warnings: tuple[Notice, ...]
    inputs: tuple[InputFile, ...]
    rows: Rows
    basis: Basis = Basis()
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


@dataclass(frozen=True, slots=True)
class PastClass:
    support: float | None
    predicted: int
    precision: Estimate
    recall: Estimate


@dataclass(frozen=True, slots=True)
class PastRun:
    """As much of an earlier result as trends need."""

    run: Run
    estimated: bool
    accuracy: Estimate
    classes: dict[str, PastClass]


@dataclass(frozen=True)
class Past:
    """What was stored before this run."""

    baseline: Result | None = None
    runs: tuple[PastRun, ...] | None = None  # None without a history
