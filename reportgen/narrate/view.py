"""What narration hands to the templates: worded, formatted and ordered, but not yet drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from reportgen.config.model import SectionName
from reportgen.narrate.text import Sentence
from reportgen.result.values import Estimate, Use

Text = Sentence | str
Hue = Literal["right", "wrong", "silent"]
MarkKind = Literal["low", "high", "pending", "failed", "shift", "threshold", "unusual"]
# A verdict as it is told: `first` for a rare class that the model concentrates, `usual` for a majority.
Advice = Use | Literal["first", "usual"]
Tone = Literal["", "good", "bad", "doubt"]
Medium = Literal["", "screen", "paper"]  # where alone a part is shown; a browser prints what paper shows
# A kind of trouble, then the classes or the column that it concerns. Page one tells of each cause once.
Cause = tuple[str, ...]


class Section:
    """A heading, and the parts that its template shows: the one of this name, unless another is given.

    The parts `recipes` and `methods` are for the engineer, and are shown in the last section.
    """

    def __init__(self, name: SectionName, heading: Text, template: str = "", /, **parts: Any) -> None:
        self.name, self.heading, self.parts = name, heading, parts
        self.template = template or f"{name}.html"


@dataclass(frozen=True)
class Finding:
    """Something to do, and one fact behind it. It competes for a place on page one."""

    stake: float  # the share of all items that it concerns, or the like share of the cost
    text: Sentence
    section: SectionName
    cause: Cause
    label: str | None = None
    urgent: bool = False


@dataclass(frozen=True)
class Recipe:
    """For the engineer: a sentence, and any config lines, command or query that it introduces."""

    text: Sentence
    code: str = ""
    only: Medium = ""


def mix_up(actual: str | None, predicted: str | None) -> Cause:
    """The cause of a mistake, which is the same whichever way round two classes are confused."""
    return ("no_answer",) if actual is None or predicted is None else ("mix_up", *sorted((actual, predicted)))


@dataclass(frozen=True, slots=True)
class Badge:
    use: Advice
    text: Text
    provisional: Text = ""
    anchor: str | None = None
    kind = "badge"


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    anchor: str | None = None
    kind = "name"


@dataclass(frozen=True, slots=True)
class Value:
    """A figure with its range beneath, what it sorts by, and perhaps a bar against its target."""

    text: Text
    range: Text = ""
    order: float | None = None
    bar: tuple[Estimate, float] | None = None
    tone: Tone = ""
    kind = "value"


Entry = Text | Badge | Name | Value


@dataclass(frozen=True)
class Table:
    header: Sequence[Text]
    rows: Sequence[Sequence[Entry]]
    text_columns: int = 1
    notes: Sequence[Sentence] = ()
    sortable: bool = False
    only: Medium = ""
    printed: int | None = None  # how many of the rows reach paper
    paper_notes: Sequence[Sentence] = ()


@dataclass(frozen=True, slots=True)
class HeatCell:
    row: int
    column: int
    hue: Hue
    strength: float
    texts: tuple[str, ...]  # ever shorter ways to write its number
    beneath: str
    tip: Text


@dataclass(frozen=True)
class Heatmap:
    title: Sentence
    caption: Sentence
    alt: Sentence
    row_title: Sentence
    column_title: Sentence
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    cells: tuple[HeatCell, ...]
    legend: tuple[tuple[Hue, Sentence], ...]
    groups: tuple[int, ...] = ()  # the sizes of clusters along the diagonal
    bands: tuple[str, ...] = ()  # their names, where those stand in the place of the classes'
    only: Medium = ""


@dataclass(frozen=True)
class Axis:
    title: Text
    low: float
    high: float
    ticks: tuple[tuple[float, str], ...]


@dataclass(frozen=True)
class Line:
    name: Text
    x: tuple[float, ...]
    y: tuple[Estimate, ...]
    dotted: bool = False  # mark each point


@dataclass(frozen=True, slots=True)
class Dot:
    x: float
    y: float
    use: Advice
    name: str  # empty for a dot that goes unnamed


@dataclass(frozen=True, slots=True)
class Mark:
    """A period that stands out, or the point of a curve that is in use."""

    x: float
    y: float | None
    kind: MarkKind


@dataclass(frozen=True)
class Plot:
    title: Text
    alt: Sentence
    x: Axis
    y: Axis
    lines: tuple[Line, ...] = ()
    dots: tuple[Dot, ...] = ()
    corner: tuple[float, float] | None = None  # where the four verdict regions meet
    regions: tuple[tuple[Use, Sentence], ...] = ()
    diagonal: bool = False
    wide: bool = False
    caption: Sentence = field(default_factory=Sentence)
    height: float | None = None  # between the axes, in ems
    band: Line | None = None  # the usual range, behind the lines
    marks: tuple[Mark, ...] = ()
    mark_names: tuple[tuple[MarkKind, Sentence], ...] = ()
    tips: tuple[Text, ...] = ()  # on hover, for each point of the first line
    only: Medium = ""
