"""The keys of `gate`."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Literal, get_args

from pydantic import Field, create_model

from reportgen.config.fields import Count, Label, Section, Share, Text, listed
from reportgen.config.origin import Key
from reportgen.errors import quoted, suggestion

GapMetric = Literal["recall", "false_alarms", "precision", "flagged", "accuracy"]
GAP_METRICS: tuple[GapMetric, ...] = get_args(GapMetric)


class Floors(Section):
    accuracy: Share | None = None
    accuracy_when_answered: Share | None = None
    coverage: Share | None = None
    macro_precision: Share | None = None
    macro_recall: Share | None = None
    macro_f1: Share | None = None
    weighted_f1: Share | None = None
    accuracy_by_parent: Share | None = None
    within_one: Share | None = None
    kappa_linear: Share | None = None
    kappa_quadratic: Share | None = None
    micro_precision: Share | None = None
    micro_recall: Share | None = None
    micro_f1: Share | None = None
    samples_f1: Share | None = None
    items: Count | None = None
    labelled_share: Share | None = None


class ClassFloors(Section):
    precision: Share | None = None
    recall: Share | None = None
    f1: Share | None = None
    specificity: Share | None = None
    npv: Share | None = None
    support: Count | None = None


ORDINAL_FLOORS = ("within_one", "kappa_linear", "kappa_quadratic")
UNRANKED = ("items", "labelled_share", "accuracy_by_parent", *ORDINAL_FLOORS)
RANKED_RATES = tuple(key for key in Floors.model_fields if key not in UNRANKED)
MULTI_LABEL_RATES = ("micro_precision", "micro_recall", "micro_f1", "samples_f1")
RANKED_CLASS_RATES = ("precision", "recall", "f1")


def ranked_class(rank_by: str | None) -> str | None:
    """The class in a figure such as fraud.recall."""
    label, _, rate = (rank_by or "").rpartition(".")
    return label if label and rate in RANKED_CLASS_RATES else None


if TYPE_CHECKING:
    _OfAClass = Section
else:  # Python has no way to write a field named `class`
    _OfAClass = create_model("_OfAClass", __base__=Section, **{"class": (Label | None, None)})


class GapLimits(_OfAClass):
    column: Text
    recall: Share | None = None
    false_alarms: Share | None = None
    precision: Share | None = None
    flagged: Share | None = None
    accuracy: Share | None = None

    @property
    def label(self) -> str | None:
        """The key `class`."""
        label: str | None = getattr(self, "class")
        return label

    @property
    def limits(self) -> dict[GapMetric, float]:
        """Those that are set."""
        return {metric: limit for metric in GAP_METRICS if (limit := getattr(self, metric)) is not None}

    def column_among(self, slices: Sequence[str]) -> str | None:
        """The column as `slices` spells it."""
        return next((str(name) for name in slices if name.lower() == self.column.lower()), None)


class Gate(Section):
    min: Floors = Field(default_factory=Floors)
    classes: dict[Label, ClassFloors] = Field(default_factory=dict)
    prove_floors: bool = False
    """The interval's lower limit must clear each floor."""
    max_drop: Share | None = None
    max_gap: Annotated[tuple[GapLimits, ...], listed(GapLimits)] = ()
    """How far apart the values of a slice column may be."""


def gap_problems(gate: Gate, slices: Sequence[str], positive: str | None) -> Iterator[tuple[Key, str]]:
    """Each key under `max_gap` that is refused, and why."""
    seen: set[tuple[str, str | None, str]] = set()
    for n, entry in enumerate(gate.max_gap):
        key, label = ("gate", "max_gap", n), entry.label or positive
        if entry.column_among(slices) is None:
            hint = f"{suggestion(entry.column, slices, 'slices')} Add it there." if slices else ""
            hint = hint or f"Add `slices: [{quoted(entry.column)}]`."
            yield (*key, "column"), f"{quoted(entry.column)} is not in `slices`. {hint}"
        if not entry.limits:
            yield key, "the entry has no limit. Add one, such as `recall: 0.1` or `false_alarms: 0.01`."
        for metric in entry.limits:
            if metric != "accuracy" and label is None:
                yield key, f"`{metric}` is about one class. Name it under `class`, or set `positive`."
            subject = entry.column.lower(), None if metric == "accuracy" else label, metric
            if subject in seen:
                yield (*key, metric), "an earlier entry sets the same limit. Keep one."
            seen.add(subject)
