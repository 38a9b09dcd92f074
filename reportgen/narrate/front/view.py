"""What page one is made of."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Finding, Plot, Table, Text, Tone, Value

SPARSE = 7  # lines of classes, steps and asides
Shade = Literal["right", "near", "wrong", "silent"]


@dataclass(frozen=True)
class Part:
    shade: Shade
    share: float
    figure: str
    name: Sentence


@dataclass(frozen=True)
class Hundred:
    """A hundred squares, or one for each of fewer items, filled by parts that add up to the whole."""

    title: Sentence
    parts: Sequence[Part]
    squares: int = 100


@dataclass(frozen=True)
class Squares:
    rows: Sequence[Hundred]
    kind = "squares"


@dataclass(frozen=True)
class Bar:
    name: Text
    figure: str
    range: Text
    places: tuple[float, float, float] | None  # low, value and high, as shares of the picture's width
    leads: bool = True
    mark: Value | None = None


@dataclass(frozen=True)
class Bars:
    """Bars from zero; or with `ticks`, dots along an axis, each tick amid an equal share of the width."""

    title: Text
    rows: Sequence[Bar]
    ticks: Sequence[str] = ()
    note: Text = ""
    kind = "bars"


Picture = Squares | Bars | Plot


@dataclass(frozen=True)
class Answer:
    """The answer to one of the questions that a report can be asked. One of them leads the page."""

    headline: Sentence
    why: Sentence
    picture: Picture
    tone: Tone = ""
    urgent: bool = False  # it leads, even if another question would otherwise come first
    brief: Sentence = field(default_factory=Sentence)  # what is left of it when another leads
    caveats: Sequence[Sentence] = ()
    steps: Sequence[Finding] = ()
    told: Sequence[tuple[str, ...]] = ()  # the causes that no finding need repeat
    is_of_input: bool = False  # the input is in doubt, and so is every finding that rests on it


@dataclass(frozen=True)
class Classes:
    heading: Sentence
    tally: Table | None  # a row for each verdict, where the classes are too many for one each
    table: Table | None


@dataclass(frozen=True)
class Decision:
    """The top of the page, which is the same in every format."""

    checks: Sentence  # how the gate went
    answer: Answer
    further: Sequence[Sentence]  # the causes of a failed gate that the headline does not tell
    caveats: Sequence[Sentence]  # what could change the decision
    remarks: Sequence[Sentence]  # what could not


@dataclass(frozen=True)
class Page:
    decision: Decision
    asides: Sequence[Sentence]
    classes: Classes | None
    steps: Sequence[Finding]
    basis: Sentence

    @property
    def is_sparse(self) -> bool:
        """Whether it has so few lines that it can be set larger."""
        tables = (self.classes.tally, self.classes.table) if self.classes else ()
        picture = self.decision.answer.picture
        is_tall = isinstance(picture, Plot) or len(picture.rows) > (5 if isinstance(picture, Bars) else 1)
        lines = sum(len(table.rows) for table in tables if table) + len(self.steps) + len(self.asides)
        return lines + 2 * is_tall <= SPARSE
