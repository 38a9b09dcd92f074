"""The part of a config that the figures and the conclusions depend on."""

from dataclasses import dataclass

from reportgen.config import Config, model
from reportgen.config.gate import Gate
from reportgen.config.origin import Origin
from reportgen.config.periods import Time
from reportgen.config.review import Review
from reportgen.config.sources import Baseline, Columns
from reportgen.result.classes import Targets

DEFAULT_TARGETS = {"precision": 0.9, "recall": 0.8}


@dataclass(frozen=True)
class Settings:
    origin: Origin
    level: float
    targets: Targets
    positive: str | None
    columns: Columns
    min_confidence: float | dict[str, float] | None
    baseline: Baseline | None
    gate: Gate | None
    slices: tuple[str, ...]
    class_mix: dict[str, float] | None
    costs: model.Costs | None
    time: Time
    history_required: bool
    review: Review | None
    threshold: float | None
    unlabelled: bool = False
    ordered: bool = False
    thresholds: dict[str, float] | None = None  # in the place of `threshold`, where each class has its own

    @classmethod
    def of(cls, config: Config) -> "Settings":
        source, targets = config.predictions, DEFAULT_TARGETS | config.targets.model_dump(exclude_none=True)
        threshold = source.threshold if source else None
        return cls(
            config.origin, config.interval_level, Targets(**targets), config.positive,
            source.columns if source else Columns(), source.min_confidence if source else None,
            config.baseline, config.gate, config.slices, config.class_mix, config.costs,
            config.time, bool(config.history and config.history.required),
            config.review, None if isinstance(threshold, dict) else threshold,
            thresholds=threshold if isinstance(threshold, dict) else None,
            unlabelled=config.unlabelled, ordered=config.ordered,
        )  # fmt: skip

    @property
    def against_usual(self) -> bool:
        """Whether the baseline is the usual range."""
        return self.baseline is not None and self.baseline.history == "usual"
