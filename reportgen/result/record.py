"""What was read, what became of each row, and what the figures rest on."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field

from reportgen.config.model import SECTIONS, Color, Item, SectionName
from reportgen.result.classes import Targets
from reportgen.result.values import Count, Day, Label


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
    query: Annotated[str | None, Field(exclude_if=lambda query: query is None)] = None


@dataclass(frozen=True, slots=True)
class Answer:
    text: str
    items: Count


@dataclass(frozen=True, slots=True)
class ExtractedAnswer:
    label: Label
    text: str
    items: Count


@dataclass(frozen=True, slots=True)
class RepeatedTruth:
    """The ids that have several truth rows."""

    rule: Literal["last", "majority"]
    ids: Count
    disagreeing: Count
    tied: Count  # of those, the ones in which no label has the most votes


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
    extracted_answers: tuple[ExtractedAnswer, ...] = ()
    repeated_truth: RepeatedTruth | None = None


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
