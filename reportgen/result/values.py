"""The kinds of value that a result's fields hold, and what a stored one must be."""

from collections.abc import Callable
from dataclasses import dataclass, fields, make_dataclass
from functools import cache
from typing import Annotated, Any, Literal, get_origin

from pydantic import AfterValidator, Field, TypeAdapter, ValidationInfo

from reportgen.config.dates import is_date
from reportgen.errors import quoted

FORMAT_VERSION = 1
RUNS_SHOWN = 30  # in a trend
HISTORY_SHOWN = 400  # in a timeline, which every run stores again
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


def as_json(value: Any, indent: int | None = 1) -> bytes:
    """A result, or another dataclass, as a JSON file."""
    given = {field.name: getattr(value, field.name) for field in fields(value)}
    kind = _without_types(value.__class__, frozenset(name for name in given if given[name] in (None, ())))
    return adapter(kind).dump_json(kind(**given), indent=indent) + b"\n"


@cache
def _without_types(kind: type, empty: frozenset[str]) -> type:
    """Its like, with any type for the empty fields: preparing to write every feature's types takes 0.1 s."""
    types = {field.name: field.type for field in fields(kind)}
    untyped = {name: Any for name in empty if get_origin(types[name]) is not Annotated}  # keeps Sparse
    return make_dataclass(kind.__name__, (types | untyped).items())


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
