"""Everything that a report says, as frozen values. metrics.json is this, field for field.

Stored results must open in every later release: add fields with a default, and never rename one.
A field's type says what a stored value must be. It is checked on loading, so only certainties go there.
What is undefined is None. docs/metrics-json.md describes the fields for users.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, TypeAdapter, ValidationInfo

from reportgen.config.dates import is_date
from reportgen.config.model import SECTIONS, Color, Item, SectionName
from reportgen.errors import quoted

FORMAT_VERSION = 1
RUNS_SHOWN = 30  # in a trend
STYLESHEET = "extra.css"  # among a look's templates
ROUNDING = 1e-9

CLASS_RATES = ("precision", "recall", "f1", "specificity", "npv")
Use = Literal["both", "label", "screen", "manual", "unknown"]
Reason = Literal[
    "targets", "never_occurs", "never_predicted", "no_better_than_chance",
    "precision_uncertain", "recall_uncertain", "too_uncertain",
]  # fmt: skip
Direction = Literal["worse", "better", "same"]
Status = Literal["pass", "fail", "unsure"]
Amount = int | float  # a count, or an estimate of one
Sparse = Field(exclude_if=lambda value: value is None)

adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def as_json(value: object, indent: int | None = 1) -> bytes:
    """A result, or another dataclass, as a JSON file."""
    return adapter(type(value)).dump_json(value, indent=indent) + b"\n"


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float | None = None
    low: float | None = None
    high: float | None = None


def _must_be(what: str, holds: Callable[[Any], bool]) -> AfterValidator:
    def checked(value: Any) -> Any:
        if not holds(value):
            raise ValueError(f"this is not {what}")
        return value

    return AfterValidator(checked)


def _is_rate(rate: Estimate) -> bool:
    return all(n is None or -ROUNDING <= n <= 1 + ROUNDING for n in (rate.value, rate.low, rate.high))


def _listed(label: str, loading: ValidationInfo) -> str:
    if loading.context and label not in loading.context:
        raise ValueError(f"{quoted(label)} is missing from `classes`")
    return label


_COUNT = _must_be("a count", lambda n: -ROUNDING <= n < 2**63)
Count = Annotated[int, _COUNT]
Items = Annotated[Amount, _COUNT]
Rate = Annotated[Estimate, _must_be("a rate between 0 and 1", _is_rate)]
Day = Annotated[str, _must_be("a date", is_date)]
# Of one of this result's classes. The gate and the trend may speak of a class that only an earlier run has.
Label = Annotated[str, AfterValidator(_listed)]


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
    support: Items | None
    predicted: Count
    correct: Items | None
    precision: Rate
    recall: Rate
    f1: Rate
    specificity: Rate
    npv: Rate
    missed: Missed
    abstained_share: float | None
    targets: Targets
    verdict: Verdict
    screening: Screening | None = None
    roc_auc: Annotated[Rate | None, Sparse] = None
    average_precision: Annotated[Rate | None, Sparse] = None
    support_range: Annotated[Estimate | None, Sparse] = None


@dataclass(frozen=True, slots=True)
class Commonest:
    """What always giving the commonest answer would score."""

    label: Label
    accuracy: float


@dataclass(frozen=True, slots=True)
class Overall:
    accuracy: Rate
    coverage: Rate
    accuracy_when_answered: Rate
    macro_precision: Rate
    macro_recall: Rate
    macro_f1: Rate
    weighted_precision: Rate
    weighted_recall: Rate
    weighted_f1: Rate
    kappa: Estimate
    mcc: Estimate
    commonest: Commonest | None
    macro_left_out: dict[str, int]
    best: Label | None
    weakest: Label | None


@dataclass(frozen=True, slots=True)
class Cell:
    actual: Label
    predicted: Label | None
    count: Items
    weight: Annotated[float | None, Sparse] = None
    checked: Annotated[Count | None, Sparse] = None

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
    items: Count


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
    label: Label | None
    size: Count
    checked: Count
    correct: Count
    unfilled: int
    cannot_tell: int
    next_checks: int  # this stratum's share of a suggested further round


@dataclass(frozen=True, slots=True)
class Audit:
    checked: Count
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
    label: Label
    precision: Change
    recall: Change
    f1: Change
    use_before: Use
    use_after: Use


@dataclass(frozen=True, slots=True)
class CellChange:
    actual: Label
    predicted: Label | None
    change: float  # in the share of the true class


@dataclass(frozen=True, slots=True)
class Comparison:
    source: Literal["files", "result", "history"]
    model: str | None
    date: Day | None
    items: Count
    baseline_items: int
    fixed: Count | None
    broken: Count | None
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
    date: Day
    model: str | None
    items: Count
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
    since: Day


@dataclass(frozen=True, slots=True)
class Trend:
    runs: tuple[Run, ...]
    series: tuple[Series, ...]
    signals: tuple[Signal, ...]


@dataclass(frozen=True, slots=True)
class SliceClass:
    label: Label
    support: Count
    predicted: Count
    precision: Rate
    recall: Rate
    use: Use
    differs: bool  # the verdict is not the overall one, and chance does not explain it


@dataclass(frozen=True, slots=True)
class Slice:
    column: str
    value: str
    items: Count
    accuracy: Rate
    coverage: Rate
    accuracy_elsewhere: float | None
    weak: bool
    classes: tuple[SliceClass, ...]


@dataclass(frozen=True, slots=True)
class CutOff:
    label: Label
    at: float | None  # None when no cut-off meets the target
    predicted: Count | None = None
    correct: Count | None = None
    precision: Rate = field(default_factory=Estimate)
    recall: Rate = field(default_factory=Estimate)


@dataclass(frozen=True, slots=True)
class TradeOff:
    at: float
    answered: int
    wrong: int
    coverage: float
    accuracy_when_answered: Rate


@dataclass(frozen=True, slots=True)
class Thresholds:
    trade_offs: tuple[TradeOff, ...]
    cut_offs: tuple[CutOff, ...]
    min_confidence: dict[str, float]  # the config value that applies every cut-off


@dataclass(frozen=True, slots=True)
class Curve:
    label: Label
    recall: tuple[float, ...]
    precision: tuple[float, ...]
    false_alarms: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Band:
    claimed: float
    items: Count
    right: Rate
    off: bool


@dataclass(frozen=True, slots=True)
class Scores:
    roc_auc: Rate
    average_precision: Rate
    top_k: dict[str, Estimate]
    curves: tuple[Curve, ...]
    calibration: tuple[Band, ...]
    calibrated_label: Label | None  # set when the bands are of one class's score, not of the answer's


@dataclass(frozen=True, slots=True)
class Example:
    actual: Label
    predicted: Label
    id: str
    confidence: float | None
    text: str


@dataclass(frozen=True, slots=True)
class MixedClass:
    label: Label
    measured_share: float
    share: float
    precision: Rate
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class Mix:
    accuracy: float
    classes: tuple[MixedClass, ...]


@dataclass(frozen=True, slots=True)
class CostItem:
    actual: Label | None  # None, with `predicted`, for all the unanswered items together
    predicted: Label | None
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
    date: Day
    item: Item | None
    targets: Targets
    version: str
    language: str
    default_targets: tuple[str, ...]
    interval_level: Annotated[float, Field(gt=0, lt=1)]
    positive: Label | None
    weighted: bool
    nightly: bool
    period_start: Day | None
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
    items: Annotated[Count, Field(gt=0)]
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

    @property
    def passed(self) -> bool:
        """False only if there is a gate and it failed."""
        return self.gate is None or self.gate.passed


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
    inputs: tuple[InputFile, ...] = ()  # the files read for this that belong in the record
